"""Each way to break a rule has its own code, and a message for the player."""

import pytest
from hypothesis import given, strategies as st

from cardcomic import CardcomicError, IllegalAction, koop
from cardcomic.couple import ChooseResponse, Join, Leave, Pick, Redraw, Stop, Submit
from tests.couple.strategies import matches
from tests.couple.tables import game, guessed, refusal, to_pick, to_submit

RESPONSE = game(4)
SUBMIT = to_submit(RESPONSE)
PICK = to_pick(RESPONSE)
REDRAW = guessed(game(2), "y")
OVER = SUBMIT.apply(Stop(0))
MOVES = [
    (RESPONSE, ChooseResponse(0, "r0")),
    (SUBMIT, Submit(1, "c5")),
    (PICK, Pick(0, "c5")),
    (REDRAW, Redraw(1, ["c6"])),
]
SEATED = [*MOVES, (SUBMIT, Stop(1)), (SUBMIT, Leave(1))]
# In the judge's hand, in another's, in the deck, of the other kinds, and in no pack.
ELSEWHERE = ["c1", "c11", "c60", "r9", "q0", "no such card", ""]


def by(seat, action):
    rest = [getattr(action, name) for name in action.__match_args__[1:]]
    return type(action)(seat, *rest)


@pytest.mark.parametrize(("state", "action"), [*SEATED, (SUBMIT, Join("Ed"))])
def test_nothing_stands_against_a_legal_action(state, action):
    assert state.why_not(action) is None


@pytest.mark.parametrize(
    ("value", "named"),
    [
        ("submit c5", "'submit c5'"),
        (None, "None"),
        (3, "3"),
        ((1, "c5"), "a value of type tuple"),
        ({"player": 1}, "a value of type dict"),
        (koop.Ready(1), "a value of type koop.Ready"),
    ],
)
@pytest.mark.parametrize("state", [SUBMIT, OVER])
def test_what_is_no_action(state, value, named):
    advice = " view.parse turns a token into one." * isinstance(value, str)
    message = f"Horrible Couple has no such action: {named}.{advice}"
    assert refusal(state, value) == ("not_an_action", message)


def test_the_other_games_stop_is_no_action():
    assert refusal(SUBMIT, koop.Stop(0))[0] == "not_an_action"


@pytest.mark.parametrize("action", [*[action for _, action in SEATED], Join("Ed")])
def test_nothing_is_accepted_after_the_end(action):
    assert refusal(OVER, action) == ("game_over", "The game is over.")


@pytest.mark.parametrize(("state", "action"), SEATED)
class TestSeats:
    @pytest.mark.parametrize("seat", [True, False, 1.0, 0.0, "1", None, [1]])
    def test_a_seat_of_the_wrong_type(self, state, action, seat):
        named = "a value of type list" if seat == [1] else repr(seat)
        message = f"A seat is a whole number, not {named}."
        assert refusal(state, by(seat, action)) == ("wrong_type", message)

    def test_a_seat_that_does_not_exist(self, state, action):
        last = len(state.names) - 1
        for seat in -1, last + 1:
            message = f"There is no seat {seat}: the seats are 0 to {last}."
            assert refusal(state, by(seat, action)) == ("unknown_seat", message)
        assert refusal(state, by(10**5000, action))[0] == "unknown_seat"

    def test_a_seat_that_was_left(self, state, action):
        left = SUBMIT.apply(Leave(3))
        assert refusal(left, by(3, action)) == ("seat_left", "You have left this game.")


@pytest.mark.parametrize(
    ("state", "now"),
    [
        (RESPONSE, "the judge is choosing a Response"),
        (SUBMIT, "Compromises are being passed to the judge"),
        (PICK, "the judge is picking a Compromise"),
        (REDRAW, "the partners are choosing what to discard"),
    ],
)
def test_a_move_of_another_phase(state, now):
    for other, action in MOVES:
        if other is not state:
            assert refusal(state, action) == ("wrong_phase", f"That cannot be done now: {now}.")


@pytest.mark.parametrize(
    ("state", "action", "awaited"),
    [
        (RESPONSE, ChooseResponse(1, "r0"), "'Ana'"),
        (SUBMIT, Submit(0, "c0"), "'Bo', 'Cy', 'Di'"),
        (SUBMIT.apply(Submit(1, "c5")), Submit(1, "c6"), "'Cy', 'Di'"),
        (SUBMIT.apply(Join("Ed")), Submit(4, "c20"), "'Bo', 'Cy', 'Di'"),
        (PICK, Pick(1, "c5"), "'Ana'"),
        (REDRAW.apply(Redraw(0)), Redraw(0, ["c0"]), "'Bo'"),
    ],
)
def test_a_seat_that_is_not_awaited(state, action, awaited):
    message = f"It is not your move: the game is waiting for {awaited}."
    assert refusal(state, action) == ("not_your_turn", message)


@pytest.mark.parametrize("card", ELSEWHERE)
def test_a_wrong_card_is_refused_alike_wherever_it_is(card):
    assert refusal(RESPONSE, ChooseResponse(0, card)) == (
        "card_not_offered",
        "That card is not one of your three Responses.",
    )
    assert refusal(PICK, Pick(0, card)) == (
        "card_not_offered",
        "That card is not among the Compromises shown.",
    )
    not_held = "card_not_in_hand", "That card is not in your hand."
    assert refusal(SUBMIT, Submit(1, card)) == not_held
    assert refusal(REDRAW, Redraw(1, ["c6", card])) == not_held


@pytest.mark.parametrize(
    ("card", "named"),
    [
        (5, "5"),
        (None, "None"),
        (["c5"], "a value of type list"),
        (b"c5", "a value of type bytes"),
        (SUBMIT.view(1).hand[0], "a value of type couple.Card"),
    ],
)
def test_a_card_of_the_wrong_type(card, named):
    expected = "wrong_type", f"A card is named by its id, a string, not {named}."
    assert refusal(RESPONSE, ChooseResponse(0, card)) == expected
    assert refusal(SUBMIT, Submit(1, card)) == expected
    assert refusal(PICK, Pick(0, card)) == expected
    assert refusal(REDRAW, Redraw(1, ["c6", card])) == expected


@pytest.mark.parametrize("cards", ["c6", "", 6, None])
def test_discards_that_are_no_list(cards):
    message = f"The cards to discard are a list of ids, not {cards!r}."
    assert refusal(REDRAW, Redraw(1, cards)) == ("wrong_type", message)


def test_a_card_discarded_twice():
    assert refusal(REDRAW, Redraw(1, ["c6", "c7", "c6"])) == (
        "repeated_card",
        "A card can be discarded only once.",
    )


@pytest.mark.parametrize(
    ("state", "name", "code", "message"),
    [
        (REDRAW, "Cy", "no_joining", "Nobody can join a couple's cooperative game."),
        (SUBMIT, "Bo", "name_taken", "'Bo' is already at the table."),
        (SUBMIT, "", "bad_name", "A name is text of 1 to 80 characters, not ''."),
        (SUBMIT, " ", "bad_name", "A name is text of 1 to 80 characters, not ' '."),
        (SUBMIT, 4, "wrong_type", "A name is a string, not 4."),
        (SUBMIT, ["Ed"], "wrong_type", "A name is a string, not a value of type list."),
    ],
)
def test_a_refused_newcomer(state, name, code, message):
    assert refusal(state, Join(name)) == (code, message)


def test_a_name_has_at_most_80_characters():
    assert SUBMIT.why_not(Join("x" * 80)) is None
    assert refusal(SUBMIT, Join("x" * 81))[0] == "bad_name"


@pytest.mark.parametrize("state", [SUBMIT, OVER])
@pytest.mark.parametrize(
    ("seat", "code"),
    [(4, "unknown_seat"), (-1, "unknown_seat"), (True, "wrong_type"), ("1", "wrong_type")],
)
def test_asking_about_a_bad_seat(state, seat, code):
    for ask in state.view, state.legal_actions, state.opening_events:
        with pytest.raises(IllegalAction) as caught:
            ask(seat)
        assert caught.value.code == code


def test_the_spectator_has_no_seat():
    with pytest.raises(CardcomicError, match=r"^A spectator has no seat\.$"):
        _ = SUBMIT.view(None).seat


def test_a_refusal_as_a_value_holds_no_frames():
    assert SUBMIT.why_not(Submit(1, "c0")).__traceback__ is None


junk = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 8) | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)


@given(matches(most=20), st.lists(st.tuples(junk, junk), min_size=1, max_size=4))
def test_junk_raises_nothing_but_illegal_action(match, pairs):
    state = match.state
    for first, second in pairs:
        for seat in first, *state.to_move:
            for kind in ChooseResponse, Submit, Pick, Redraw:
                action = kind(seat, second)
                if state.why_not(action) is None:
                    assert type(seat) is int
                    assert action in state.legal_actions(seat)
        assert state.why_not(first).code == "not_an_action"
