import pickle
from functools import cache
from random import Random

import pytest

from cardcomic import CardcomicError, Match, couple, koop, render
from cardcomic.bots import GreedyBuilder, Planner, RandomBot, review
from cardcomic.hexgrid import Tile
from tests.bots.playing import played_out
from tests.koop import playouts, scenes


def last_round(seed):
    dials = dict.fromkeys(["touch", "gifts", "words", "service", "time"], 2)
    return Match(koop.position(["Ana", "Bo"], seed=seed, round=3, phase="pages", dials=dials))


@cache
def greedy_game():
    return played_out(Match(koop.new_game(2, seed=2)), GreedyBuilder(1))


@pytest.mark.parametrize("seed", range(4))
def test_a_planted_doom_comes_first(seed):
    honest = played_out(last_round(seed), Planner())
    dooms = [
        (before, move)
        for before, (view, _) in zip(honest.replay(), honest.decisions(), strict=False)
        for move in view.legal_actions()
        if any(caution.grave for caution in view.cautions(move))
    ]
    before, move = Random(seed).choice(dooms)
    first, *others = review(played_out(before.apply(move), Planner()))
    assert (first.at, first.played, first.player) == (before.action_count, move, move.player)
    assert first.cost > 3
    assert not others


@pytest.mark.parametrize("conventions", [True, False])
def test_nobody_is_blamed_for_following_the_conventions_or_for_ignoring_them(conventions):
    start = koop.new_game(2, seed=1, pack=koop.Pack.shipped("hints"))
    match = played_out(Match(start), Planner(conventions=conventions))
    assert review(match) == ()
    other = Planner(conventions=not conventions)
    assert any(other.choose(view) != move for view, move in match.decisions())


def test_notes_come_costliest_first_and_a_seat_gets_its_own():
    match, notes = greedy_game(), review(greedy_game())
    assert [note.cost for note in notes] == sorted((note.cost for note in notes), reverse=True)
    for note in notes:
        assert match.actions[note.at] == note.played != note.best
        assert note.best in note.view.legal_actions()
        assert note.cost >= 0.01
    assert review(match, 1) == tuple(note for note in notes if note.player == 1) != ()


def test_a_note_holds_nothing_but_what_its_mover_saw():
    """The same move in another deal that the mover cannot tell apart gets the same note."""
    moments = list(greedy_game().replay())
    for note in review(greedy_game())[:6]:
        states = moments[note.at].state, note.view.sample(1), note.view.sample(2)
        assert states[0] != states[1]
        again = [review(Match(state).apply(note.played)) for state in states]
        assert again[0] == again[1] == again[2] == pickle.loads(pickle.dumps(again[1]))
        assert (again[1][0].cost, str(again[1][0])) == (note.cost, str(note))


def test_table_actions_count_for_the_index_but_are_not_judged():
    state = scenes.inspected(scenes.game(), *scenes.ROW_WITH_A_KEY)
    match = Match(state).apply(koop.Rename(0, "Cy")).apply(koop.Compromise(0, scenes.TIME))
    (note,) = review(match.apply(koop.Stop(1)))
    assert note.at == 1
    assert "threw the game away" in str(note)


def test_a_note_says_what_went_wrong_in_each_language():
    fronts = [Tile("+.....", 0)]
    game = scenes.game(fronts=fronts, pages={0: {"meatballs": 5}}, hardship=[scenes.keys(-2)])
    state = scenes.building(game)
    (note,) = review(Match(state).apply(scenes.action(state, "place 0 0,0 0")))
    english, german = (render.describe(note, locale=locale) for locale in (None, "de"))
    assert english.startswith("Round 1, step 1: card 0 on 0,0 (turned 0) left a cell that nothing")
    assert f"about {round(note.cost)} Meatballs." in english
    assert english.endswith("kept the furniture sound.")
    assert german.startswith("Runde 1, Schritt 1")
    assert f"etwa {round(note.cost)} Fleischbällchen" in german


def test_any_game_under_any_rules_can_be_reviewed_and_worded():
    kinds = set()
    for seed in range(6):
        dice = Random(seed)
        pack, rules = playouts.random_pack(dice), playouts.random_rules(dice)
        start = Match(koop.new_game(2, seed=seed, pack=pack, rules=rules))
        for note in review(played_out(start, RandomBot(seed))):
            assert "{" not in render.describe(note, locale="de") + str(note)
            kinds.add(type(note.played))
    assert len(kinds) >= 5


def test_what_cannot_be_reviewed_is_refused():
    for match, player in [
        (Match(couple.new_game(2, seed=1)), None),
        (koop.new_game(2, seed=1), None),
        (last_round(1), 2),
    ]:
        with pytest.raises(CardcomicError):
            review(match, player)
    assert review(last_round(1)) == ()
