"""Players write their own card (C14). Seat 0 judges, and seat 1 holds c5 to c9."""

import pickle

import pytest
from attrs import evolve

from cardcomic import Match, dumps, loads
from cardcomic.couple import (
    Away,
    Back,
    Card,
    Leave,
    Pick,
    Redraw,
    Skip,
    Submit,
    Submitted,
    WriteIn,
    new_game,
    rematch,
)
from tests.couple import insides
from tests.couple.strategies import AWKWARD_TEXTS
from tests.couple.tables import (
    after,
    game,
    hand,
    keeping_all,
    pack,
    refusal,
    to_pick,
    to_submit,
    won_by,
)
from tests.secrecy import differences, event_outputs, outputs

START = to_submit(game(4, write_ins=1))
MINE = WriteIn(1, "c6", "My own")


def test_the_text_is_shown_and_the_card_is_spent():
    assert START.view(1).may_write and MINE not in START.legal_actions(1)
    state = to_pick(START.apply(MINE))
    view = state.view(1)
    assert view.played == Card("written-1-1", "My own")
    assert view.played in state.view(None).shown
    assert (hand(state, 1), view.write_ins_left, view.may_write) == ("c5 c7 c8 c9", 0, False)
    later = won_by(state, 2)
    assert (hand(later, 1), later.view(None).seen.compromises) == ("c5 c7 c8 c9 c20", ("c15",))
    assert [later.view(seat).seen.write_ins.spent for seat in (1, 2)] == [("c6",), ()]


def test_a_winning_one_is_a_point_and_each_player_has_only_so_many():
    state = to_submit(won_by(won_by(START.apply(MINE), 1), 2))
    assert [card.text for card in state.view(None).points[1]] == ["My own"]
    assert refusal(state, WriteIn(1, "c5", "Again")).code == "no_write_ins"
    assert state.why_not(WriteIn(0, "c1", "Mine too")) is None
    assert loads(dumps(state)) == state
    assert pickle.dumps(loads(dumps(state)).view(1)) == pickle.dumps(state.view(1))
    again = rematch(state)
    assert again.view(1).write_ins_left == 1
    assert "written-1-1" not in again.earlier[0] and "c6" not in again.earlier[0]


def test_the_spent_card_comes_back_with_the_discards_but_the_write_in_never():
    state = to_submit(game(3, (7, 21, 21), write_ins=1, redraw="always")).apply(MINE)
    state = won_by(state, 2)
    state = keeping_all(state.apply(Redraw(0, state.hands[0])))
    assert state.recycled.face_down[1] == ("c6",) and not state.recycled.face_up
    assert sorted(sum(insides.places(state).values(), ())) == sorted(state.pack._by_id)
    assert state.view(1).write_ins_left == 0


@pytest.mark.parametrize("then", [[Away(1), Back(1)], [Skip(0)], [Leave(0)]])
def test_withdrawn_it_is_refunded_but_not_once_it_was_shown(then):
    state = after(START, MINE, *then)
    assert (state.view(1).write_ins_left, hand(state, 1)) == (1, "c5 c6 c7 c8 c9")
    assert after(to_pick(START.apply(MINE)), *then).view(1).write_ins_left == 0


@pytest.mark.parametrize(
    ("state", "action", "code"),
    [
        (to_submit(game(4)), MINE, "no_write_ins"),
        (to_submit(game(2, write_ins=1)), MINE, "no_write_ins"),
        (game(4, write_ins=1), MINE, "wrong_phase"),
        (START, WriteIn(0, "c0", "The judge's"), "not_your_turn"),
        (START, WriteIn(1, "c0", "Not my card"), "card_not_in_hand"),
        *[
            (START, WriteIn(1, "c6", text), "bad_text")
            for text in ["", " \n", "\u200b\u3164", "\x1b", "x" * 201, "\ud800", None, 7]
        ],
    ],
)
def test_refusals(state, action, code):
    assert refusal(state, action).code == state.view(action.player).why_not(action).code == code


@pytest.mark.parametrize(
    "text", [*AWKWARD_TEXTS[:-1], "x" * 200, " spaced  out. ", '"Quoted"', "2"]
)
def test_the_text_stays_as_it_was_typed(text):
    view, action = START.view(1), WriteIn(1, "c6", text)
    assert view.parse(action.token) == view.parse(f"Write 2 {text}") == action
    assert view.label(action).isprintable() or "\u200d" in text
    match = loads(dumps(Match(START).apply(action)))
    assert match.state.view(1).played.text == text
    assert match.decisions(1)[0][1] == action


def test_a_token_with_no_text_or_too_much_is_refused_for_that():
    for token in "write 2", "write 2 " + "x" * 5000:
        assert refusal(START, START.view(1).parse(token)).code == "bad_text"


def test_its_id_is_none_of_the_packs():
    cards = evolve(pack(), questions=[Card("written-1-1", "?"), *pack().questions])
    state = to_pick(
        to_submit(new_game(4, pack=cards, rules=START.rules, shuffle=False)).apply(MINE)
    )
    assert state.view(1).played.id not in cards._by_id
    assert loads(dumps(state)) == state


def test_nobody_votes_for_their_own():
    state = to_pick(to_submit(game(3, write_ins=1, judging="vote")).apply(MINE))
    assert state.legal_actions(1) == state.view(1).legal_actions() == (Pick(1, "c10"),)
    assert refusal(state, Pick(1, "written-1-1")).code == "own_card"


def test_the_author_sees_the_spent_card_but_not_in_the_repr():
    (event,) = START.events(MINE, 1)
    assert event.spent.id == MINE.card
    assert repr(event) == f"Submitted(player=1, card={event.card!r})"


class TestSecrecy:
    @pytest.mark.parametrize("player", [0, 3, None])
    def test_until_the_cards_are_shown_it_is_a_submission_like_any_other(self, player):
        plain = Submit(1, "c9")
        assert event_outputs(START, MINE, player) == event_outputs(START, plain, player)
        assert START.events(MINE, player) == (Submitted(1, None),)
        for then in [], [Leave(1)], [Skip(0)]:
            twins = [outputs(after(START, it, *then), player) for it in (MINE, plain)]
            assert differences(*twins) == []

    @pytest.mark.parametrize("player", [0, 3, None])
    @pytest.mark.parametrize(
        "other",
        [
            [WriteIn(1, "c9", "My own"), Submit(2, "c10")],  # another card is spent
            [WriteIn(2, "c6", "My own"), Submit(1, "c10")],  # by another seat
        ],
    )
    def test_of_who_wrote_a_losing_one_and_which_card_was_spent(self, other, player):
        start = to_submit(game(4, (9, 27, 28), write_ins=1, redraw="always"))
        swaps = {"c6": "c10", "c10": "c6"} if other[0].player == 2 else {}
        twins = after(start, MINE, Submit(2, "c10")), after(insides.exchanged(start, swaps), *other)
        for action in [Submit(3, "c15"), Pick(0, "c15"), Leave(1), Redraw(0), Redraw(2)]:
            assert event_outputs(twins[0], action, player) == event_outputs(
                twins[1], action, player
            )
            twins = [state.apply(action) for state in twins]
            assert differences(*[outputs(state, player) for state in twins]) == []

    @pytest.mark.parametrize("texts", [("A", "B"), ("Same", "Same")])
    def test_ids_and_order_follow_neither_seats_nor_arrival(self, texts):
        first = set()
        for seed in range(12):
            start = to_submit(game(3, write_ins=1, seed=seed))
            one = after(start, WriteIn(1, "c5", texts[0]), WriteIn(2, "c10", texts[1]))
            other = after(start, WriteIn(2, "c10", texts[0]), WriteIn(1, "c5", texts[1]))
            assert pickle.dumps(one.view(0)) == pickle.dumps(other.view(0))
            first.add(one.view(1).played.id)
        assert len(first) == (2 if texts[0] == texts[1] else 1)


def test_a_sample_gives_a_write_in_to_any_seat_that_may_have_one_left():
    state = to_submit(won_by(won_by(START.apply(MINE), 1), 2))
    view = to_pick(state.apply(WriteIn(0, "c1", "Second"))).view(2)
    samples = [view.sample(seed) for seed in range(30)]
    assert {sample.write_ins.writing[0].player for sample in samples} == {0, 3}
    assert {sample.view(1).write_ins_left for sample in samples} == {0}
    assert len({sample.write_ins.spent[0].card for sample in samples}) > 9
