"""`view.sample`: a state that agrees with all that the seat knows, and with nothing else."""

import random
from collections import Counter
from itertools import permutations

import pytest
from attrs import evolve
from hypothesis import given, settings, strategies as st

import cardcomic
from cardcomic import SetupError, koop
from cardcomic.hexgrid import Tile
from tests.koop import playouts, scenes, strategies
from tests.koop.hidden import secrets
from tests.koop.invariants import check_cards
from tests.koop.scenes import (
    BLANK,
    GIFTS,
    ROW,
    ROW_WITH_A_KEY,
    TIME,
    TOUCH,
    VIEWERS,
    WORDS,
    building,
    cost,
    game,
    ids,
    inspected,
    play,
    public,
    until,
)

T, G, TW, TG = (TOUCH,), (GIFTS,), (TOUCH, WORDS), (TOUCH, GIFTS)
FIXED = {"pairing": "fixed"}
STARTER = koop.Pack.starter()


def samples(state, viewer, count=40):
    view = state.view(viewer)
    return [secrets(view.sample(seed)) for seed in range(count)]


def check_sample(state, viewer, seed):
    view = state.view(viewer)
    sample = view.sample(seed)
    assert sample.view(viewer) == view
    assert public(sample) == public(state)
    check_cards(sample)
    return sample


def test_in_every_phase_a_sample_is_a_valid_state_with_the_same_view():
    for number, match in enumerate(playouts.corpus()):
        steps = playouts.steps(match)
        for state, _ in steps if number < 7 else steps[-1:]:
            for viewer in VIEWERS:
                check_sample(state, viewer, state.turn)


@settings(max_examples=settings().max_examples // 5)
@given(strategies.matches(), st.integers() | st.text())
def test_a_sample_can_be_saved_and_played_to_the_end(match, seed):
    for viewer in VIEWERS:
        sample = check_sample(match.state, viewer, seed)
        assert cardcomic.loads(cardcomic.dumps(sample)) == sample
        check_cards(playouts.played(sample, random.Random(0), care=0).state)


def test_the_seed_decides_the_sample():
    view = building(game()).view(0)
    assert view.sample(1) == view.sample(1)
    assert len({view.sample(seed) for seed in (1, 2, "1", None, None)}) == 5
    with pytest.raises(SetupError, match="seed"):
        view.sample(1.5)


def test_the_games_own_seed_does_not_bring_the_game_back():
    state = koop.new_game(2, seed=7)
    assert secrets(state.view(0).sample(7)).pages != secrets(state).pages


def test_the_partners_need_can_be_any_that_this_seat_has_not_seen():
    state = until(koop.new_game(2, shuffle=False), "pages")
    drawn = samples(state, 1, 120)
    unseen = set(STARTER.needs) - set(STARTER.needs[2:4])
    assert {hidden.kept_needs[0] for hidden in drawn} == unseen
    assert {need for hidden in drawn for need in hidden.needs[:2]} == unseen
    assert {hidden.kept_needs[1] for hidden in drawn} == {STARTER.needs[2]}


def test_the_spectator_knows_neither_need_until_the_end():
    state = until(game(), "pages")
    assert len({hidden.kept_needs for hidden in samples(state, None, 100)}) == 4 * 3
    revealed = {tuple(ids(hidden.kept_needs)) for hidden in samples(play(state, "stop"), None)}
    assert revealed == {("n0", "n2")}


def test_a_page_kept_in_secret_is_drawn_afresh_from_the_unseen():
    state = play(until(inspected(game()), "pages"), "1: page p6")
    drawn = samples(state, 0, 80)
    unseen = {"p3", "p6", "p7", "p8", "p9", "p10", "p11"}
    assert {hidden.kept_pages[0] for hidden in drawn} == {None}
    assert {hidden.kept_pages[1].id for hidden in drawn} == unseen
    for place in 3, 7, 8, 11:
        assert {hidden.pages[place].id for hidden in drawn} == unseen


@pytest.mark.parametrize(
    ("setup", "picks"),
    [({}, set(koop.Language)), ({"below_zero": "forbid"}, {TOUCH, GIFTS})],
    ids=["lose", "forbid"],
)
@pytest.mark.parametrize("seat", [0, 1])
def test_a_pending_pick_can_be_any_that_was_legal(setup, picks, seat):
    state = play(inspected(game(**setup), *ROW_WITH_A_KEY), f"{seat}: compromise touch")
    for viewer in VIEWERS:
        drawn = samples(state, viewer)
        assert {hidden.picks[seat] for hidden in drawn} == ({TOUCH} if viewer == seat else picks)
        assert {hidden.picks[1 - seat] for hidden in drawn} == {None}


def test_a_pending_pick_may_date_from_before_a_bag_let_some_dial_pay():
    state = inspected(game(hardship=[cost(2)], below_zero="forbid"), *ROW_WITH_A_KEY)
    state = play(state, "0: compromise time", "1: bag gifts")
    assert {hidden.picks[0] for hidden in samples(state, 1)} == set(koop.Language)
    assert cardcomic.loads(cardcomic.dumps(state)) == state


@pytest.mark.parametrize("pack", [{}, FIXED], ids=["shuffled", "fixed"])
@pytest.mark.parametrize(
    ("backs", "hint"),
    [
        ([T, G, G, T, TW, *[G] * 7], "count touch"),
        ([T, TW, G, T, TG, *[G] * 7], "count touch"),
        ([G, T, T, TW, TW, *[G] * 7], "count words"),
        ([TW, T, G, T, *[G] * 8], "point 0"),
    ],
    ids=["one", "two", "none", "point"],
)
def test_the_builders_hand_can_be_exactly_what_the_hint_and_the_deck_allow(backs, hint, pack):
    def told(hand):
        verb, target = hint.split()
        return hand[0] if verb == "point" else sum(target in back for back in hand)

    possible = {hand for hand in permutations(backs, 3) if told(hand) == told(backs[:3])}
    state = play(until(game(backs=backs, pack=pack), "hint"), hint)
    assert {hidden.backs[:3] for hidden in samples(state, 0, 250)} == possible
    assert {hidden.backs[:3] for hidden in samples(state, 1, 5)} == {tuple(backs[:3])}


def test_overlapping_counts_that_leave_one_deal():
    # Step 2 needs all three cards with Words, so step 1's Touch cards must be the plain ones.
    backs = [T, T, T, TW, TW, TW, *[G] * 6]
    state = play(until(game(backs=backs), "hint"), "count touch", "end", "count words")
    assert {hidden.backs for hidden in samples(state, None)} == {tuple(backs)}


def test_a_flip_and_a_count_are_kept_together():
    state = play(until(game(), "hint"), "count touch", *ROW, "end", "flip -1,0")
    for hidden in samples(state, 0):
        assert [TOUCH in back for back in hidden.backs[:3]] == [True, False, True]
        assert hidden.backs[1] == G


def test_k4_a_printed_front_gives_its_back_away():
    fronts = [Tile("......", 1), Tile("......", 2), Tile("......", 3)]
    for pack, gives_away in ({}, False), (FIXED, True):
        state = until(game(fronts=fronts, pack=pack), "hint")
        assert ({hidden.backs[:3] for hidden in samples(state, 0)} == {(T, G, TW)}) is gives_away


def test_printed_fronts_decide_which_cards_make_up_a_count():
    fronts = [Tile("......", 1), BLANK, BLANK, Tile("......", 1)]
    state = game(fronts=fronts, backs=[G, T, G, (TIME,), *[G] * 8], pack=FIXED)
    drawn = samples(play(until(state, "hint"), "count touch"), 0)
    assert {hidden.backs[:3] for hidden in drawn} == {
        (first, *rest) for first in (G, (TIME,)) for rest in [(T, G), (G, T)]
    }


@pytest.mark.parametrize("pairing", ["shuffled", "fixed"])
def test_the_waiting_stacks_vary_over_the_whole_deck(pairing):
    state = until(koop.new_game(2, pack=evolve(STARTER, pairing=pairing), shuffle=False), "hint")
    drawn = samples(state, 1, 150)
    for card in 3, 11:
        assert {hidden.fronts[card] for hidden in drawn} == {hex.front for hex in STARTER.hexes}
        assert {hidden.backs[card] for hidden in drawn} == {hex.back for hex in STARTER.hexes}


def exact_odds(view):
    """By enumeration, how likely each row of backs is for the unknown cards that hints bear on."""
    fixed = view.pack.pairing == "fixed"
    deck = Counter((card.back, card.front if fixed else None) for card in view.pack.hexes)
    rows = {(): 1}
    for card in view.dealt:
        front = card.tile if fixed else None
        rows = {
            (*row, face): ways * (deck[face] - row.count(face))
            for row, ways in rows.items()
            for face in deck
            if face[1] == front and card.back in (None, face[0]) and deck[face] > row.count(face)
        }
        for hint in view.hints:
            if hint.language and (hint.step, 2) == (card.step, card.slot):
                rows = {
                    row: ways
                    for row, ways in rows.items()
                    if sum(hint.language in back for back, _ in row[-3:]) == hint.count
                }
    total = sum(rows.values())
    return {tuple([back for back, _ in row]): ways / total for row, ways in rows.items()}


ONE, TWO = Tile("......", 1), Tile("......", 2)


@pytest.mark.parametrize("pack", [{}, FIXED], ids=["shuffled", "fixed"])
@pytest.mark.parametrize(
    ("viewer", "moves"),
    [
        (None, ["count touch", "end", "count words"]),
        (None, ["count words", "end", "count words"]),
        (None, ["count gifts", "place 1 0,0 0", "end", "flip 0,0"]),
        (0, ["count touch", "end", "point 0", "end", "count words"]),
    ],
    ids=["overlapping", "twice", "flipped", "builder"],
)
def test_every_deal_that_fits_is_equally_likely(viewer, moves, pack):
    backs = [T, G, TW, TW, G, T, G, TW, T, TW, G, G, G]
    fronts = [ONE, ONE, TWO, ONE, BLANK, TWO, TWO, ONE, BLANK, BLANK, ONE, BLANK, BLANK]
    state = play(until(game(fronts=fronts, backs=backs, pack=pack), "hint"), *moves)
    odds, count = exact_odds(state.view(viewer)), 1500
    drawn = Counter(
        hidden.backs[: len(next(iter(odds)))] for hidden in samples(state, viewer, count)
    )
    assert set(drawn) <= set(odds)
    assert len(odds) > 3
    # Chi-squared, within four standard deviations of its mean.
    spread = sum((drawn[row] - count * p) ** 2 / (count * p) for row, p in odds.items())
    assert spread < len(odds) + 4 * (2 * len(odds)) ** 0.5


def test_a_later_count_changes_the_odds_of_an_earlier_hand():
    state = until(koop.new_game(2, seed=49), "hint")
    state = play(state, "count words", "end", "point 0", "end", "count gifts")
    view = state.view(state.to_move[0])
    exact = sum(p for row, p in exact_odds(view).items() if GIFTS in row[0])
    drawn = sum(GIFTS in hidden.backs[0] for hidden in samples(state, view.seat, 1500)) / 1500
    assert exact == pytest.approx(0.082, abs=0.001)
    assert drawn == pytest.approx(exact, abs=0.025)


def test_one_count_is_spread_evenly_over_the_slots():
    state = play(until(game(), "hint"), "count words")
    slots = Counter(
        [WORDS in back for back in hidden.backs[:3]].index(True)
        for hidden in samples(state, 0, 300)
    )
    # 100 each are expected, with a standard deviation of 8.
    assert all(70 <= slots[slot] <= 130 for slot in range(3))


@pytest.mark.parametrize("shuffle", [True, False])
def test_future_shuffles_are_drawn_afresh_too(shuffle):
    view = building(koop.new_game(2, seed=1, shuffle=shuffle)).view(1)
    later = [secrets(until(until(view.sample(seed), "pages"), "hint")) for seed in range(10)]
    assert len({hidden.fronts for hidden in later}) == len({hidden.backs for hidden in later}) == 10


def test_a_hidden_pick_may_have_come_before_or_after_the_partners_bag():
    # No dial can pay 2, so any may be named; after the Bag, only Touch.
    start = scenes.game(hardship=[scenes.cost(2)], below_zero="forbid")
    state = scenes.inspected(start, *scenes.ROW_WITH_A_KEY)
    assert hidden_picks(scenes.play(state, "1: bag touch", "0: compromise touch")) == {
        *koop.Language
    }
    # Here Time could pay even before its Bag, and Words never could.
    start = scenes.game(hardship=[scenes.dial(scenes.TIME, 1)], below_zero="forbid")
    state = scenes.inspected(start, *scenes.ROW_WITH_A_KEY)
    assert hidden_picks(scenes.play(state, "1: bag time", "0: compromise time")) == {
        "touch",
        "gifts",
        "time",
    }


def test_a_hidden_pick_is_the_only_dial_that_could_ever_pay():
    start = scenes.game(hardship=[scenes.cost(2), scenes.dial(scenes.TIME, 2)], below_zero="forbid")
    state = scenes.inspected(start, *scenes.ROW_WITH_A_KEY)
    assert hidden_picks(scenes.play(state, "1: bag time", "0: compromise time")) == {"time"}


def hidden_picks(state):
    return {state.view(1).sample(seed).view(0).pick for seed in range(60)}
