"""What each seat is told, event by event."""

import pytest
from hypothesis import given

from cardcomic import Match
from cardcomic.couple import (
    ChooseResponse,
    Dealt,
    Discarded,
    GameEnded,
    Join,
    Joined,
    Leave,
    Left,
    Pick,
    Picked,
    Redraw,
    Reshuffled,
    ResponseChosen,
    ResponsesOffered,
    Revealed,
    RoundStarted,
    RoundVoided,
    Scored,
    Stop,
    Stopped,
    StreakBroken,
    Submit,
    Submitted,
    WentAway,
)
from tests.couple.strategies import matches
from tests.couple.tables import (
    after,
    card,
    cards,
    game,
    guessed,
    keeping_all,
    to_pick,
    to_submit,
    viewers,
    won_by,
)

each_viewer = pytest.mark.parametrize("me", [0, 1, 2, None])
each_partner = pytest.mark.parametrize("me", [0, 1, None])


def private(me, owner, words):
    return cards(words) if me == owner else ()


def dealt(me, seat, words):
    return Dealt(seat, len(words.split()), private(me, seat, words))


def new_round(me, number, judge):
    offer = " ".join(f"r{3 * (number - 1) + n}" for n in range(3))
    return (
        RoundStarted(number, judge, card(f"q{number - 1}")),
        ResponsesOffered(judge, private(me, judge, offer)),
    )


def outcome(state, action):
    return state.apply(action).view(None)


def reshuffles(state, action):
    return [event.deck for event in state.events(action, None) if isinstance(event, Reshuffled)]


@each_viewer
class TestCompetitive:
    def test_the_opening_deal(self, me):
        assert game(3).opening_events(me) == (
            dealt(me, 0, "c0 c1 c2 c3 c4"),
            dealt(me, 1, "c5 c6 c7 c8 c9"),
            dealt(me, 2, "c10 c11 c12 c13 c14"),
            *new_round(me, 1, 0),
        )
        assert to_submit(game(3)).opening_events(me) == ()

    def test_a_response(self, me):
        assert game(3).events(ChooseResponse(0, "r2"), me) == (ResponseChosen(0, card("r2")),)

    def test_the_first_card_and_the_last(self, me):
        state, first, last = to_submit(game(3)), Submit(2, "c11"), Submit(1, "c7")
        assert state.events(first, me) == (Submitted(2, card("c11") if me == 2 else None),)
        state = state.apply(first)
        assert state.events(last, me) == (
            Submitted(1, card("c7") if me == 1 else None),
            Revealed(outcome(state, last).shown),
        )

    def test_a_pick(self, me):
        state, pick = to_pick(game(3)), Pick(0, "c10")
        assert state.events(pick, me) == (
            Picked(outcome(state, pick).last_round),
            Scored(2, 1),
            dealt(me, 1, "c15"),
            dealt(me, 2, "c16"),
            *new_round(me, 2, 1),
        )

    def test_the_winning_pick(self, me):
        state, pick = to_pick(won_by(game(3, points_to_win=2), 2)), Pick(1, "c11")
        end = outcome(state, pick)
        assert state.events(pick, me) == (
            Picked(end.last_round),
            Scored(2, 2),
            GameEnded(end.result),
        )

    def test_a_stop(self, me):
        state = to_pick(game(3))
        assert state.events(Stop(1), me) == (Stopped(1), GameEnded(outcome(state, Stop(1)).result))

    def test_an_arrival(self, me):
        assert to_pick(game(3)).events(Join("Di"), me) == (Joined(3, "Di"),)

    @pytest.mark.parametrize("reach", [to_submit, to_pick])
    def test_a_departure_that_changes_nothing_else(self, me, reach):
        assert reach(game(4)).events(Leave(2), me) == (Left(2),)

    def test_a_departure_that_opens_the_judging(self, me):
        state = after(to_submit(game(4)), Submit(1, "c5"), Submit(3, "c15"))
        assert state.events(Leave(2), me) == (Left(2), Revealed(outcome(state, Leave(2)).shown))

    def test_a_leavers_card_wins(self, me):
        state, pick = to_pick(game(4)).apply(Leave(2)), Pick(0, "c10")
        assert state.events(pick, me) == (
            Picked(outcome(state, pick).last_round),
            dealt(me, 1, "c20"),
            dealt(me, 3, "c21"),
            *new_round(me, 2, 1),
        )

    def test_a_void_round_deals_only_to_the_newcomer_if_cards_were_not_shown(self, me):
        state = after(to_submit(game(3)), Submit(1, "c5"), Join("Di"))
        assert state.events(Leave(0), me) == (
            Left(0),
            RoundVoided(1),
            dealt(me, 3, "c15 c16 c17 c18 c19"),
            *new_round(me, 2, 1),
        )

    def test_a_void_round_replaces_shown_cards(self, me):
        assert to_pick(game(4)).events(Leave(0), me) == (
            Left(0),
            RoundVoided(1),
            dealt(me, 1, "c20"),
            dealt(me, 2, "c21"),
            dealt(me, 3, "c22"),
            *new_round(me, 2, 1),
        )

    def test_a_void_round_with_no_cards_for_another(self, me):
        state = game(4, (1, 3, 20), points_to_win=1)
        result = outcome(state, Leave(0)).result
        assert result.ending == "out_of_cards"
        assert state.events(Leave(0), me) == (Left(0), RoundVoided(1), GameEnded(result))

    def test_a_departure_that_ends_the_game(self, me):
        state = game(3)
        assert state.events(Leave(0), me) == (Left(0), GameEnded(outcome(state, Leave(0)).result))

    def test_every_deck_is_reshuffled_before_it_is_dealt_from(self, me):
        state = to_pick(game(3, (1, 3, 16), when_empty="reshuffle", max_rounds=2))
        pick = Pick(0, "c10")
        assert state.events(pick, me) == (
            Picked(outcome(state, pick).last_round),
            Scored(2, 1),
            Reshuffled("compromises"),
            Reshuffled("questions"),
            Reshuffled("responses"),
            dealt(me, 1, "c15"),
            dealt(me, 2, "c5"),
            RoundStarted(2, 1, card("q0")),
            ResponsesOffered(1, private(me, 1, "r0 r1 r2")),
        )


@each_partner
class TestCooperative:
    def test_decoys_are_not_dealt_to_anyone(self, me):
        state, submit = to_submit(game(2)), Submit(1, "c6")
        assert state.events(submit, me) == (
            Submitted(1, card("c6") if me == 1 else None),
            Revealed(outcome(state, submit).shown),
        )

    def test_a_right_guess(self, me):
        state, pick = to_pick(keeping_all(guessed(game(2), "y"))), Pick(1, "c0")
        assert state.events(pick, me) == (Picked(outcome(state, pick).last_round), Scored(0, 2))

    @pytest.mark.parametrize(("guesses", "decoy"), [("", "c10"), ("yy", "c16")])
    def test_a_wrong_guess(self, me, guesses, decoy):
        state, pick = to_pick(keeping_all(guessed(game(2), guesses))), Pick(0, decoy)
        assert state.events(pick, me) == (
            Picked(outcome(state, pick).last_round),
            StreakBroken(len(guesses)),
        )

    def test_a_redraw(self, me):
        state, first = guessed(game(2), "y"), Redraw(1, ["c8"])
        assert state.events(first, me) == (Discarded(1, 1, private(me, 1, "c8")),)
        assert state.apply(first).events(Redraw(0, ["c3", "c1"]), me) == (
            Discarded(0, 2, private(me, 0, "c1 c3")),
            dealt(me, 0, "c12 c13"),
            dealt(me, 1, "c14 c15"),
            *new_round(me, 2, 1),
        )

    def test_keeping_every_card(self, me):
        assert guessed(game(2), "y").apply(Redraw(1)).events(Redraw(0), me) == (
            Discarded(0, 0, ()),
            dealt(me, 1, "c12"),
            *new_round(me, 2, 1),
        )

    def test_leaving_between_rounds_voids_none(self, me):
        state = guessed(game(2), "y")
        assert state.events(Leave(1), me) == (Left(1), GameEnded(outcome(state, Leave(1)).result))

    def test_a_deck_rebuilt_for_decoys(self, me):
        state, submit = to_submit(keeping_all(guessed(game(2, (9, 27, 13)), "y"))), Submit(0, "c0")
        assert state.events(submit, me)[1:] == (
            Reshuffled("compromises"),
            Revealed(outcome(state, submit).shown),
        )


@pytest.mark.parametrize(
    ("sizes", "decks"), [((1, 6, 70), ["questions"]), ((2, 5, 70), ["responses"]), ((2, 6, 70), [])]
)
def test_only_the_deck_that_ran_out_is_announced(sizes, decks):
    assert reshuffles(to_pick(game(3, sizes, when_empty="reshuffle")), Pick(0, "c5")) == decks


def test_each_rebuild_is_announced_once():
    state = to_pick(won_by(game(3, (7, 21, 21)), 1, 2, 0, 1))
    assert reshuffles(state, Pick(1, state.view(2).played.id)) == []
    state = to_pick(won_by(state, 2))
    assert reshuffles(state, Pick(2, state.view(0).played.id)) == ["compromises"]


def test_a_newcomer_saw_the_earlier_actions_as_a_spectator():
    match = Match(game(3)).apply(ChooseResponse(0, "r0")).apply(Join("Di"))
    assert match.events(3) == match.events(None)


class Frontend:
    """A table drawn from one seat's events alone."""

    def __init__(self, me):
        self.me, self.hand, self.sizes, self.pending = me, set(), {}, {}
        self.question = self.response = self.result = None
        self.shown = ()

    def sit_down(self, view):
        """At a position in mid-round, which has no opening events."""
        self.hand, self.sizes = set(view.hand), dict(enumerate(view.hand_sizes))
        self.question, self.response, self.shown = view.question, view.response, view.shown

    def hear(self, event):
        match event:
            case Dealt(seat, count, faces):
                assert len(faces) == (count if seat == self.me else 0)
                self.hand.update(faces)
                self.sizes[seat] = self.sizes.get(seat, 0) + count
            case RoundStarted(_, _, question):
                self.question = question
            case ResponseChosen(_, response):
                self.response = response
            case Submitted(seat, face, spent):
                assert (face is not None) == (seat == self.me)
                face = spent or face
                self.hand.discard(face)
                self.sizes[seat] -= 1
                self.pending[seat] = face
            case Revealed(faces):
                self.shown, self.pending = faces, {}
            case Discarded(seat, count, faces):
                self.hand.difference_update(faces)
                self.sizes[seat] -= count
            case Left(seat):
                self.sizes[seat] = 0
                self.pending.pop(seat, None)
                if seat == self.me:
                    self.hand.clear()
            case WentAway(seat) if seat in self.pending:
                face = self.pending.pop(seat)
                self.sizes[seat] += 1
                self.hand.update([face] if face else [])
            case Picked() | RoundVoided():
                for seat, face in self.pending.items():
                    self.sizes[seat] += 1
                    self.hand.update([face] if face else [])
                self.question, self.response, self.shown, self.pending = None, None, (), {}
            case GameEnded(result):
                self.result = result


@given(matches())
def test_events_alone_keep_a_table_up_to_date(match):
    for me in 0, len(match.state.names) - 1, None:
        table = Frontend(me)
        if match.initial.phase != "response":
            table.sit_down(match.initial.view(me if me in viewers(match.initial) else None))
        for moment in match.replay():
            player = me if me is not None and me < len(moment.state.names) else None
            for event in moment.last_events(player):
                table.hear(event)
            view = moment.state.view(player)
            assert table.hand == set(view.hand)
            assert [table.sizes.get(n, 0) for n in range(len(view.names))] == [*view.hand_sizes]
            assert (table.question, table.response) == (view.question, view.response)
            assert (table.shown, table.result) == (view.shown, view.result)
