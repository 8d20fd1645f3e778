"""Labels for buttons, and tokens for chat."""

from contextlib import suppress

import pytest
from hypothesis import given, strategies as st

from cardcomic import IllegalAction
from cardcomic.couple import (
    Action,
    Card,
    ChooseResponse,
    Join,
    Leave,
    Pack,
    Pick,
    Redraw,
    Stop,
    Submit,
    new_game,
)
from tests.couple.strategies import matches
from tests.couple.tables import game, guessed, pack, to_pick, to_submit

RESPONSE = game(3)
SUBMIT = to_submit(RESPONSE)
PICK = to_pick(RESPONSE)
REDRAW = guessed(game(2), "y")
FORMS = "respond CARD, submit CARD, pick CARD, redraw CARD..., stop, leave, join NAME"


def holding(*first):
    """A couple between rounds, of whom seat 0 holds these Compromises."""
    rest = pack()
    cards = Pack(rest.questions, rest.responses, first + rest.compromises[len(first) :])
    return guessed(new_game(2, pack=cards, shuffle=False, seed=0), "y")


@pytest.mark.parametrize(
    ("state", "seat", "action", "token", "label"),
    [
        (RESPONSE, 0, ChooseResponse(0, "r1"), "respond r1", "Panel r1"),
        (SUBMIT, 1, Submit(1, "c6"), "submit c6", "Panel c6"),
        (PICK, 0, Pick(0, "c10"), "pick c10", "Panel c10"),
        (REDRAW, 1, Redraw(1), "redraw", "Keep every card"),
        (REDRAW, 1, Redraw(1, ["c7"]), "redraw c7", "Discard: Panel c7"),
        (REDRAW, 0, Redraw(0, ["c3", "c1"]), "redraw c1 c3", "Discard: Panel c1 | Panel c3"),
        (SUBMIT, 2, Stop(2), "stop", "Stop the game"),
        (SUBMIT, 2, Leave(2), "leave", "Leave the table"),
        (SUBMIT, None, Join("Di  Anne"), "join Di  Anne", "Join as Di  Anne"),
    ],
)
def test_each_action_has_a_token_and_a_label(state, seat, action, token, label):
    view = state.view(seat)
    assert (action.token, view.label(action), view.parse(token)) == (token, label, action)


def test_a_picture_without_a_caption_is_labelled_by_its_file():
    view = holding(Card("a", image="art/a.png"), Card("b", "Words", "art/b.png")).view(0)
    assert view.label(Redraw(0, ["a", "b"])) == "Discard: art/a.png | Words"


def test_a_card_out_of_sight_is_labelled_by_its_id_alone():
    assert SUBMIT.view(1).label(Submit(2, "c10")) == "c10"
    assert RESPONSE.view(None).label(ChooseResponse(0, "r0")) == "r0"


def test_what_is_no_action_has_no_label():
    with pytest.raises(IllegalAction, match=r"^Horrible Couple has no such action: 'stop'\."):
        SUBMIT.view(1).label("stop")


def test_typed_tokens_may_be_untidy():
    assert SUBMIT.view(1).parse("  SUBMIT \t c6 \n") == Submit(1, "c6")
    assert REDRAW.view(1).parse("Redraw c8  c6") == Redraw(1, ["c6", "c8"])
    assert SUBMIT.view(None).parse("  Join Di") == Join("Di")


def test_a_token_belongs_to_whoever_sends_it():
    action = SUBMIT.view(2).parse(Submit(1, "c5").token)
    assert action == Submit(2, "c5")
    assert SUBMIT.why_not(action).code == "card_not_in_hand"


@pytest.mark.parametrize(
    "token",
    ["", " ", "dance", "submit", "pick a b", "respond", "stop it", "leave 1", "join", 5, None],
)
def test_what_is_no_token(token):
    with pytest.raises(IllegalAction) as caught:
        SUBMIT.view(1).parse(token)
    assert caught.value.code == "bad_token"
    assert str(caught.value) == f"{token!r} is not a move. Write: {FORMS}."


def test_a_token_has_at_most_99_characters():
    view = SUBMIT.view(1)
    assert view.parse("stop".ljust(99)) == Stop(1)
    with pytest.raises(IllegalAction, match="is not a move"):
        view.parse("stop".ljust(100))


@pytest.mark.parametrize("token", ["respond r0", "submit c5", "pick c5", "redraw", "stop", "leave"])
def test_a_spectator_may_only_join(token):
    with pytest.raises(IllegalAction, match=r"^A spectator has no moves\.$") as caught:
        SUBMIT.view(None).parse(token)
    assert caught.value.code == "wrong_player"


def test_only_short_plain_ids_are_spelled_out():
    assert Pick(0, "Ab-9_" + "x" * 12).token == "pick Ab-9_xxxxxxxxxxxx"
    for id in "x" * 18, "two words", "é", "#1", "-":
        word = Pick(0, id).token.removeprefix("pick ")
        assert (word[0], len(word)) == ("#", 17)


names = st.text(min_size=1, max_size=80).filter(str.strip)
odd_ids = names | st.sampled_from(["a" * 17, "b" * 17, "c" * 500, "c" * 501, "stop", "#", "-"])


@given(st.lists(odd_ids.filter(lambda id: id[0] not in "qr"), min_size=5, max_size=5, unique=True))
def test_any_five_ids_fit_in_a_token(ids):
    view = holding(*[Card(id + "z" * id[1:].isdigit(), "Text") for id in ids]).view(0)
    assert len(view.legal_actions()) == 32
    for action in view.legal_actions():
        assert len(action.token) < 100
        assert view.parse(action.token) == action


@given(names)
def test_any_name_fits_in_a_token(name):
    assert SUBMIT.view(None).parse(Join(name).token) == Join(name)


@given(matches(most=30))
def test_every_listed_move_survives_its_token(match):
    for seat in match.state.to_move:
        view = match.state.view(seat)
        for action in view.legal_actions():
            assert len(action.token) < 100
            assert view.parse(action.token) == action
            assert view.label(action).strip()


words = st.sampled_from(
    ["respond", "submit", "pick", "redraw", "stop", "leave", "join", "c5", "c6", "r0", "#"]
)
near_tokens = st.lists(words | st.text(max_size=4), max_size=4).map(" ".join)


@given(st.lists(near_tokens | st.text(st.characters(), max_size=120) | st.binary(), max_size=10))
def test_the_parser_gives_an_action_or_a_refusal(tokens):
    for state, seat in (RESPONSE, 0), (SUBMIT, 1), (PICK, None), (REDRAW, 1):
        for token in tokens:
            with suppress(IllegalAction):
                action = state.view(seat).parse(token)
                assert isinstance(action, Action)
                assert getattr(action, "player", seat) == seat
                state.apply(action)


@pytest.mark.parametrize("action", [Submit(0, 7), Redraw(0, [7]), Redraw(0, 7)])
def test_a_label_for_a_malformed_action_is_refused(action):
    with pytest.raises(IllegalAction) as caught:
        game().view(0).label(action)
    assert caught.value.code == "wrong_type"
