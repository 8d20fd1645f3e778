"""Horrible Couple's labels and tokens. The conformance suite has what holds for both games."""

import pytest
from hypothesis import given, strategies as st

from cardcomic import IllegalAction
from cardcomic.couple import (
    Away,
    Back,
    Card,
    ChooseResponse,
    Join,
    Leave,
    Pack,
    Pick,
    Redraw,
    Rename,
    Stop,
    Submit,
    position,
)
from tests.couple.tables import at, pack

RESPONSE, SUBMIT, PICK = [at(3, phase=phase) for phase in ("response", "submit", "pick")]
REDRAW = at(2, phase="redraw")


def holding(*first):
    """The view of a partner between rounds, who holds these Compromises."""
    cards = pack() + Pack(compromises=first)
    return position(2, pack=cards, phase="redraw", hands={0: first}).view(0)


ACTIONS = [
    (RESPONSE, 0, ChooseResponse(0, "r1"), "respond r1", ["Panel r1"]),
    (SUBMIT, 1, Submit(1, "c6"), "submit c6", ["Panel c6"]),
    (PICK, 0, Pick(0, "c14"), "pick c14", ["Panel c14"]),
    (REDRAW, 1, Redraw(1), "redraw", []),
    (REDRAW, 0, Redraw(0, ["c3", "c1"]), "redraw c1 c3", ["Panel c1", "Panel c3"]),
    (SUBMIT, 2, Stop(2), "stop", []),
    (SUBMIT, 2, Leave(2), "leave", []),
    (SUBMIT, 2, Away(2), "away", []),
    (SUBMIT, 2, Back(2), "back", []),
    (SUBMIT, None, Join("Di  Anne"), "join Di  Anne", ["Di  Anne"]),
    (SUBMIT, 2, Rename(2, "Cy Jr."), "rename Cy Jr.", ["Cy Jr."]),
]


@pytest.mark.parametrize(("state", "seat", "action", "token", "named"), ACTIONS)
def test_each_action_has_a_token_and_a_label(state, seat, action, token, named):
    view = state.view(seat)
    assert (action.token, view.parse(token)) == (token, action)
    assert all(words in view.label(action) for words in named)


def test_no_two_labels_are_the_same():
    assert len({state.view(seat).label(action) for state, seat, action, *_ in ACTIONS}) == len(
        ACTIONS
    )


def test_a_picture_without_a_caption_is_not_labelled_by_its_path():
    view = holding(Card("a", image="art/kayak.png"), Card("b", "Words", "art/sofa.png"))
    label = view.label(Redraw(0, ["a", "b"]))
    assert "kayak" in label and "Words" in label
    assert "art/" not in label and "sofa" not in label


def test_a_card_out_of_sight_is_labelled_by_its_id_alone():
    assert SUBMIT.view(1).label(Submit(2, "c10")) == "c10"
    assert RESPONSE.view(None).label(ChooseResponse(0, "r0")) == "r0"


@pytest.mark.parametrize(
    ("typed", "action"),
    [
        *[
            (typed, Submit(1, "c6"))
            for typed in (
                "  SUBMIT \t c6 \n",
                "`submit c6`",
                "[submit c6].",
                "submit `c6`",
                "Submit: (c6).",
                "**submit c6**",
                "submit c6 .",
            )
        ],
        *[
            (typed, Redraw(1, ["c6", "c8"]))
            for typed in ("Redraw c8  c6", "redraw c8, c6.", "redraw c6,c8", "redraw ['c6', 'c8']")
        ],
        ("redraw []", Redraw(1)),
        ("Away.", Away(1)),
        ("`rename Bo (2)`", Rename(1, "Bo (2)")),
        ("  Join Di", Join("Di")),
    ],
)
def test_moves_as_people_and_models_type_them(typed, action):
    assert REDRAW.view(1).parse(typed) == action


def test_a_card_may_be_named_by_its_place():
    assert RESPONSE.view(0).parse("respond 3") == ChooseResponse(0, "r2")
    assert SUBMIT.view(1).parse("submit [2].") == Submit(1, "c6")
    assert PICK.view(0).parse("pick 1") == PICK.legal_actions()[0]
    assert REDRAW.view(0).parse("redraw 1, 4") == Redraw(0, ["c0", "c3"])
    assert SUBMIT.view(1).parse("submit 6") == Submit(1, "6")


def test_but_not_where_ids_are_numbers():
    assert holding(Card("2", "Text")).parse("redraw 2 3") == Redraw(0, ["2", "3"])


def test_a_token_belongs_to_whoever_sends_it():
    action = SUBMIT.view(2).parse(Submit(1, "c5").token)
    assert action == Submit(2, "c5")
    assert SUBMIT.why_not(action).code == "card_not_in_hand"


@pytest.mark.parametrize("token", ["submit", "pick a b", "away 1", "join", "rename", "respond ."])
def test_a_verb_with_the_wrong_number_of_words(token):
    with pytest.raises(IllegalAction) as caught:
        SUBMIT.view(1).parse(token)
    assert caught.value.code == "bad_token"


def test_only_short_plain_ids_are_spelled_out():
    assert Pick(0, "Ab-9_" + "x" * 12).token == "pick Ab-9_xxxxxxxxxxxx"
    for id in "x" * 18, "two words", "é", "#1", "-":
        word = Pick(0, id).token.removeprefix("pick ")
        assert (word[0], len(word)) == ("#", 17)


names = st.text(min_size=1, max_size=80).filter(str.strip)
odd_ids = names | st.sampled_from(["a" * 17, "b" * 17, "x" * 500, "x" * 501, "stop", "#", "-", ","])


@given(st.lists(odd_ids.filter(lambda id: id[0] not in "qrc"), min_size=5, max_size=5, unique=True))
def test_any_five_ids_fit_in_a_token(ids):
    view = holding(*[Card(id, "Text") for id in ids])
    assert len(view.legal_actions()) == 32
    for action in view.legal_actions():
        assert len(action.token) < 100
        assert view.parse(action.token) == action


@given(names)
def test_any_name_fits_in_a_token(name):
    for action in Join(name), Rename(1, name):
        assert SUBMIT.view(1).parse(action.token) == action


@pytest.mark.parametrize("action", [Submit(0, 7), Redraw(0, [7]), Redraw(0, 7)])
def test_a_label_for_a_malformed_action_is_refused(action):
    with pytest.raises(IllegalAction) as caught:
        SUBMIT.view(0).label(action)
    assert caught.value.code == "wrong_type"


def test_a_place_after_an_at_sign_is_read_even_where_ids_are_numbers():
    numbered = [Card(str(30 - n), "A card") for n in range(30)]
    cards = Pack(pack().questions, pack().responses, numbered[::-1][1:] + numbered[-1:])
    view = position(2, pack=cards, shuffle=False, phase="redraw").view(0)
    assert view.parse("redraw @1 @3") == Redraw(0, ["2", "4"])
    assert view.parse("redraw 3") == Redraw(0, ["3"])


def test_a_label_cannot_steer_a_terminal():
    loud = [Card(f"r{n}", "\x1b[31mred\nline") for n in range(9)]
    view = position(2, pack=Pack(pack().questions, loud, pack().compromises)).view(0)
    assert view.label(view.legal_actions()[0]) == "\\x1b[31mred line"
    assert view.label(Join("\x1b[2J")).isprintable()
