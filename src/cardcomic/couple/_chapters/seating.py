"""Table actions: people stop, leave and join, in any phase."""

from typing import Final

from attrs import evolve

from cardcomic.core import ErrorCode, IllegalAction
from cardcomic.core._errors import quoted
from cardcomic.core._names import name_problem, same_name
from cardcomic.core._seats import check_seat, replaced, without, wrong_type
from cardcomic.couple._actions import Join, Leave, Stop
from cardcomic.couple._chapters.rounds import discard_face_down, ended, open_round, unplayed
from cardcomic.couple._chapters.submit import reveal
from cardcomic.couple._result import Ending
from cardcomic.couple._rules import FEWEST_COMPETING, MOST_PRESENT, MOST_SEATS
from cardcomic.couple._state import State

# A lone card would name its author.
_FEWEST_ANSWERS: Final = 2


def check_present(state: State, seat: object) -> None:
    check_seat(seat, state.names)
    if seat not in state._round.table.present:
        raise IllegalAction(ErrorCode.SEAT_LEFT, "You have left this game.")


def stop(state: State, action: Stop) -> State:
    return ended(state, Ending.STOPPED, state.turn + 1)


def leave(state: State, action: Leave) -> State:
    state = _vacated(state, action.player)
    round_ = state._round
    # One partner alone is below this minimum too.
    if len(round_.table.present) < FEWEST_COMPETING:
        return ended(state, Ending.ABANDONED, state.turn + 1)
    if action.player == round_.judge or (
        not state._shown and len(round_.answering) < _FEWEST_ANSWERS
    ):
        return _voided(state)
    return state if state.to_move else reveal(state, round_, state._played)


def _vacated(state: State, seat: int) -> State:
    """The leaver's hand is discarded, but a shown card stays: removing it would name its author."""
    round_ = state._round
    card = state._played[seat] if state._shown else None
    hand = round_.hands[seat]
    return evolve(
        state,
        round=evolve(
            round_,
            table=evolve(round_.table, present=without(round_.table.present, seat)),
            past=discard_face_down(round_.past, seat, without(hand, card) if card else hand),
            answering=tuple([other for other in round_.answering if other != seat]),
            hands=replaced(round_.hands, seat, (card,) if card else ()),
        ),
        played=replaced(state._played, seat, card),
        to_move=tuple([other for other in state.to_move if other != seat]),
    )


def _voided(state: State) -> State:
    """Cards not yet shown return to hands, all else is discarded, and the next seat judges."""
    round_ = state._round
    past, judge = round_.past, round_.judge
    assert round_.question
    rejected = tuple([card for card in round_.offer if card != state._response])
    past = evolve(
        past,
        questions=(*past.questions, round_.question),
        responses=(*past.responses, state._response) if state._response else past.responses,
        rejected=replaced(past.rejected, judge, past.rejected[judge] + rejected),
        face_up=past.face_up + state._shown,
    )
    hands = unplayed(state) if state._shown else list(round_.hands)
    return open_round(round_, past, hands, state.turn + 1)


def join(state: State, action: Join) -> State:
    round_, name = state._round, action.name
    table, past = round_.table, round_.past
    if type(name) is not str:
        raise wrong_type("name", name)
    if table.cooperative:
        raise IllegalAction(ErrorCode.NO_JOINING, "Nobody can join a couple's cooperative game.")
    if problem := name_problem(name):
        raise problem
    if any(same_name(table.names[seat], name) for seat in table.present):
        raise IllegalAction(ErrorCode.NAME_TAKEN, f"{quoted(name)} is already at the table.")
    if len(table.present) == MOST_PRESENT or len(table.names) == MOST_SEATS:
        raise IllegalAction(ErrorCode.TABLE_FULL, "The table is full.")
    rebuilt = past.rebuilt and evolve(
        past.rebuilt, face_down=(*past.rebuilt.face_down, ()), drawn=(*past.rebuilt.drawn, 0)
    )
    round_ = evolve(
        round_,
        table=evolve(table, names=(*table.names, name), present=(*table.present, len(table.names))),
        past=evolve(
            past,
            points=(*past.points, ()),
            rejected=(*past.rejected, ()),
            face_down=(*past.face_down, ()),
            rebuilt=rebuilt,
        ),
        hands=(*round_.hands, ()),
    )
    return evolve(state, round=round_, played=(*state._played, None))
