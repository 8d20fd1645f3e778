"""The refusals that are Horrible Couple's own. The conformance suite has those of both games."""

import json

import pytest

from cardcomic.couple import (
    Away,
    Back,
    ChooseResponse,
    Join,
    Leave,
    Pick,
    Redraw,
    Rename,
    Stop,
    Submit,
)
from tests.couple.tables import at, refusal

RESPONSE, SUBMIT, PICK = [at(4, phase=phase) for phase in ("response", "submit", "pick")]
REDRAW = at(2, phase="redraw")
LEFT, AWAY = SUBMIT.apply(Leave(3)), SUBMIT.apply(Away(3))
MOVES = [ChooseResponse(3, "r0"), Submit(3, "c15"), Pick(3, "c5"), Redraw(3)]
# In the judge's hand, in another's, in the deck, of the other kinds, and in no pack.
ELSEWHERE = ["c1", "c11", "c60", "r9", "q0", "no such card", ""]


@pytest.mark.parametrize(
    ("state", "action", "code", "details"),
    [
        *[
            (LEFT, action, "seat_left", {"player": 3})
            for action in [*MOVES, Stop(3), Leave(3), Away(3), Back(3), Rename(3, "Ed")]
        ],
        *[(AWAY, action, "seat_away", {"player": 3}) for action in [*MOVES, Away(3)]],
        (AWAY, Back(2), "not_away", {"player": 2}),
        (AWAY, Away(2), "too_few_players", {"fewest": 3}),
        (REDRAW, Away(0), "too_few_players", {"fewest": 2}),
        (REDRAW, Redraw(1, ["c6", "c7", "c7"]), "repeated_card", {"card": "c7"}),
        (REDRAW, Join("Cy"), "no_joining", {}),
        (SUBMIT, Join("Bo"), "name_taken", {"name": "Bo"}),
        (AWAY, Rename(0, "Di"), "name_taken", {"name": "Di"}),
        (at(8), Join("Ivy"), "table_full", {"most": 8}),
        (SUBMIT, Pick(0, "c5"), "wrong_phase", {"phase": "submit"}),
        (
            SUBMIT.apply(Submit(1, "c5")).apply(Join("Ed")),
            Submit(4, "c20"),
            "not_your_turn",
            {"awaited": ["Cy", "Di"], "to_move": [2, 3]},
        ),
    ],
)
def test_each_has_its_code_and_details(state, action, code, details):
    error = refusal(state, action)
    assert (error.code, json.loads(json.dumps(error.details))) == (code, details)


@pytest.mark.parametrize(
    ("state", "make", "code"),
    [
        (RESPONSE, lambda card: ChooseResponse(0, card), "card_not_offered"),
        (SUBMIT, lambda card: Submit(1, card), "card_not_in_hand"),
        (PICK, lambda card: Pick(0, card), "card_not_offered"),
        (REDRAW, lambda card: Redraw(1, ["c6", card]), "card_not_in_hand"),
    ],
)
class TestAWrongCard:
    def test_it_is_refused_alike_wherever_it_is(self, state, make, code):
        errors = [refusal(state, make(card)) for card in ELSEWHERE]
        assert {error.code for error in errors} == {code}
        assert len({(str(error), repr(error.details)) for error in errors}) == 1

    @pytest.mark.parametrize("card", [5, None, ["c5"], b"c5", SUBMIT.view(1).hand[0]])
    def test_it_is_no_id(self, state, make, code, card):
        error = refusal(state, make(card))
        assert (error.code, error.details["field"]) == ("wrong_type", "card")


@pytest.mark.parametrize("cards", ["c6", "", 6, None])
def test_discards_that_are_no_list(cards):
    assert refusal(REDRAW, Redraw(1, cards)).details == {"field": "cards", "found": repr(cards)}


@pytest.mark.parametrize("named", [Join, lambda name: Rename(1, name)])
def test_a_name_is_text_of_1_to_80_characters(named):
    assert SUBMIT.why_not(named("x" * 80)) is None
    assert {refusal(SUBMIT, named(name)).code for name in ("", " ", "x" * 81)} == {"bad_name"}
    assert {refusal(SUBMIT, named(name)).code for name in (4, ["Ed"])} == {"wrong_type"}
