"""Well-formed documents that could not be played. Each refusal has its place."""

import pytest

from cardcomic import couple, koop, loads
from cardcomic.hexgrid import Hex
from tests.codec.documents import Copy, body, matches, one_more, refused, shorter, tampered


def cases(*rows):
    return pytest.mark.parametrize(("changes", "place"), rows, ids=[row[1] for row in rows])


def places(value, changes, **options):
    return {refused(value, changes, **options).split(": ")[0]}


def half_submitted():
    """Three players in round 2: seat 1 judges, seat 2 has submitted, and seat 0 has not."""
    state = couple.new_game(["Ana", "Bo", "Cy"], seed=1)
    while (state.view(None).round, state.phase) != (2, "submit"):
        state = state.apply(state.legal_actions()[0])
    return state.apply(state.legal_actions(2)[0])


def half_built():
    """The starter pack in step 1: seat 1 has counted, and seat 0 has placed its three cards."""
    state = koop.position(phase="hint", left=0, seed=1, rules=koop.Rules(placement="free"))
    state = state.apply(koop.CountHint(1, koop.Language.TIME))
    for slot in range(3):
        state = state.apply(koop.Place(0, slot, Hex(slot, 0), 0))
    return state


@cases(
    ({"hands[1][0]": Copy("hands[0][0]")}, "hands[1][0]"),
    ({"hands[0][0]": Copy("decks.compromises[0]")}, "hands[0][0]"),
    ({"hands[0][0]": "ace of spades"}, "hands[0][0]"),
    ({"question": Copy("offer[0]")}, "question"),
    ({"decks.responses": shorter}, "decks.responses"),
    ({"hands": shorter}, "hands"),
    ({"played[0]": Copy("hands[1][0]")}, "played[0]"),
    ({"played[1]": Copy("hands[1][0]")}, "played"),
    ({"response": Copy("decks.responses[0]")}, "response"),
    ({"to_move": [0, 2]}, "to_move"),
    ({"to_move": []}, "to_move"),
    ({"judge": 3}, "judge"),
    ({"phase": "pick"}, "phase"),
    ({"phase": "over"}, "result"),
    ({"names[1]": " "}, "names[1]"),
    ({"rules.points_to_win": 0}, "rules.points_to_win"),
    ({"last_round.question.text": "Forged"}, "last_round.question"),
    ({"chance.key": "00"}, "chance.key"),
    ({"pack": "couple-starter-0"}, "pack"),
)
def test_a_state_of_horrible_couple(changes, place):
    assert places(half_submitted(), changes) == {place}


@cases(
    ({"hand[1]": Copy("hand[0]")}, "hand[1]"),
    ({"hand": shorter}, "hand"),
    ({"player": None}, "hand"),
    ({"hand[0].image": "../secret.png"}, "hand[0].image"),
    ({"question.text": "Forged"}, "question"),
    ({"deck_sizes[2]": one_more}, "deck_sizes[2]"),
    ({"pack": "starter"}, "pack"),
)
def test_a_view_of_horrible_couple(changes, place):
    assert places(half_submitted().view(0), changes) == {place}


@cases(
    ({"dials.gifts": -1}, "dials.gifts"),
    ({"round": 4}, "round"),
    ({"step": 0}, "step"),
    ({"left": 2}, "left"),
    ({"to_move": [1]}, "to_move"),
    ({"phase": "hint"}, "phase"),
    ({"hardship": "none"}, "hardship"),
    ({"needs[0]": Copy("needs[1]")}, "needs[0]"),
    ({"page_offers[2][0][0]": Copy("pages[0]")}, "page_offers"),
    ({"picks[0]": "time"}, "picks"),
    ({"dealt": shorter}, "dealt"),
    ({"dealt[11].tile.borders": "++++++"}, "dealt[11].tile"),
    ({"dealt[11].cell": [5, 5]}, "dealt[11].cell"),
    ({"dealt[0].cell": None}, "build"),
    ({"build[1].cell": Copy("build[0].cell")}, "build[1]"),
    ({"build[2].cell": [2**50, 0]}, "build[2]"),
    ({"build[0].tile.borders": "+"}, "build[0].tile.borders"),
    ({"hints[0].count": lambda count: (count + 1) % 4}, "hints[0]"),
)
def test_a_state_of_koop(changes, place):
    assert places(half_built(), changes) == {place}


@cases(
    ({"dials.time": -1}, "dials.time"),
    ({"player": 2}, "player"),
    ({"rejected_need": Copy("need")}, "need"),
    ({"need.line": "Forged"}, "need"),
    ({"shape": shorter}, "shape"),
    ({"legal_actions": shorter}, "legal_actions"),
    ({"dealt[0].back": ["time"]}, "dealt"),
)
def test_a_view_of_koop(changes, place):
    assert places(half_built().view(0), changes) == {place}


@pytest.mark.parametrize("game", [couple, koop], ids=["couple", "koop"])
def test_an_illegal_move_in_a_history(game):
    match = matches(game)[0]
    assert refused(match, {"actions[5].player": 9}).startswith(
        "actions[5]: is illegal (unknown_seat): "
    )
    twice = {"actions": lambda actions: [actions[0], *actions]}
    assert refused(match, twice).startswith("actions[1]: is illegal")
    after_the_end = {"actions": lambda actions: [*actions, actions[-1]]}
    assert refused(match, after_the_end).startswith(
        f"actions[{match.action_count}]: is illegal (game_over)"
    )
    assert refused(match, {"initial.to_move": []}).startswith("initial.to_move: ")


def test_a_score_that_could_not_be_written_again():
    huge = {"result.from_pages": 2**53 - 1, "result.from_needs": 2, "result.from_baggage": 0}
    assert places(matches(koop)[0].state, huge) == {"result"}


def test_an_embedded_pack_is_checked_like_any_other():
    state = matches(couple)[0].initial
    assert refused(state, {"pack.responses[1].id": "r0"}).startswith("pack.responses[1]")
    assert refused(state, {"pack.questions[2].text": ""}).startswith("pack.questions[2].text: ")
    state = matches(koop)[0].initial
    assert refused(state, {"pack.hexes": lambda hexes: hexes[:11]}).startswith("pack: ")
    assert refused(state, {"pack.hexes[3].back": []}).startswith("pack.hexes[3].back: ")


def test_a_view_is_held_to_its_custom_pack_once_that_is_offered():
    view = matches(couple)[0].initial.view(0)
    assert loads(tampered(view, {"question.text": "Forged"})).question.text == "Forged"
    assert refused(view, {"question.text": "Forged"}, packs=[view.pack]).startswith("question: ")


def test_a_label_may_be_worded_differently():
    view = half_submitted().view(0)
    assert loads(tampered(view, {"legal_actions[0].label": "Reworded"})) == view


def test_an_edit_that_makes_another_possible_game_loads():
    state = half_submitted()
    mine, theirs = body(state)["hands"][0][0], body(state)["hands"][1][0]
    other = loads(tampered(state, {"hands[0][0]": theirs, "hands[1][0]": mine}))
    assert other.view(0).hand[0].id == theirs
    assert other.view(1).hand[0].id == mine


def test_stored_names_are_taken_as_they_are():
    assert loads(tampered(half_submitted(), {"names[1]": "Ana"})).names == ("Ana", "Ana", "Cy")
