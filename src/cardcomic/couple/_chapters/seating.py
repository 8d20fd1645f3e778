"""Table actions (C9, C10, C16): people stop, skip, come, go and change their names."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardcomic.core import ErrorCode
from cardcomic.core._errors import illegal
from cardcomic.core._names import new_name
from cardcomic.core._seats import check_seat, replaced, wrong_phase, wrong_type
from cardcomic.couple._actions import Away, Back, Join, Leave, Rename, Skip, Stop
from cardcomic.couple._chapters import between_rounds, endings, gameplay, hands
from cardcomic.couple._result import Ending
from cardcomic.couple._rules import FEWEST_ANSWERS, MOST_PRESENT, MOST_SEATS, Phase

if TYPE_CHECKING:
    from cardcomic.couple._state import State


def check_present(state: State, seat: object) -> None:
    if check_seat(seat, state.names) not in state.present:
        raise illegal(ErrorCode.SEAT_LEFT, "couple.refusal.seat_left", player=seat)


def check_playing(state: State, seat: object) -> None:
    check_present(state, seat)
    if seat in state.away:
        raise illegal(ErrorCode.SEAT_AWAY, "couple.refusal.seat_away", player=seat)


def stop(state: State, action: Stop) -> State:
    return endings.ended(state, Ending.STOPPED)


def skip(state: State, action: Skip) -> State:
    """C16: a contest's judge may call off the round. Partners could dodge a miss that way."""
    if state.cooperative:
        raise illegal(ErrorCode.NO_SKIPPING, "couple.refusal.no_skipping")
    if state.question is None:
        raise wrong_phase("couple", state.phase)
    if action.player != state.judge:
        raise illegal(ErrorCode.NOT_THE_JUDGE, "couple.refusal.not_the_judge", judge=state.judge)
    return gameplay.voided(state)


def leave(state: State, action: Leave) -> State:
    seat, fewest = action.player, endings.fewest_players(state.cooperative)
    state = _withdrawn(state, seat)
    # C9: the hand is discarded, all but a card that has been shown.
    state = hands.discarded(state, seat, hands.unplayed(state)[seat], to_move=state.to_move)
    state = state._changed(present=_except(state.present, seat), away=_except(state.away, seat))
    if len(state.playing) < fewest:
        state = state._changed(away=())  # C10: the away seats are called back.
    if len(state.present) < fewest:
        return endings.ended(state, Ending.ABANDONED)
    return _carried_on(state, seat)


def go_away(state: State, action: Away) -> State:
    seat, fewest = action.player, endings.fewest_players(state.cooperative)
    check_playing(state, seat)
    # C10: somebody must always be able to move.
    if len(state.playing) <= fewest:
        raise illegal(ErrorCode.TOO_FEW_PLAYERS, "couple.refusal.too_few_players", fewest=fewest)
    state = state._changed(away=tuple(sorted((*state.away, seat))))
    return _carried_on(_withdrawn(state, seat), seat)


def come_back(state: State, action: Back) -> State:
    """C10: the seat plays from the next round."""
    if action.player not in state.away:
        raise illegal(ErrorCode.NOT_AWAY, "couple.refusal.not_away", player=action.player)
    return state._changed(away=_except(state.away, action.player))


def _withdrawn(state: State, seat: int) -> State:
    """The seat is awaited no longer."""
    return gameplay.withdrawn(state, seat)._changed(
        answering=_except(state.answering, seat), to_move=_except(state.to_move, seat)
    )


def _carried_on(state: State, gone: int) -> State:
    """What follows by itself when a seat has dropped out of the round."""
    if state.phase is Phase.REDRAW:
        return state if state.to_move else between_rounds.next_round(state)
    # C9: the round is void without its judge, or if fewer than two cards can come in.
    if gone == state.judge or (not state.shown and len(state.answering) < FEWEST_ANSWERS):
        return gameplay.voided(state)
    return state if state.to_move else gameplay.all_in(state)


def join(state: State, action: Join) -> State:
    """C9: a newcomer takes a seat that nobody has had, and plays from the next round."""
    seat, recycled = len(state.names), state.recycled
    if not isinstance(action.name, str):
        raise wrong_type("name", action.name)
    if state.cooperative:
        raise illegal(ErrorCode.NO_JOINING, "couple.refusal.no_joining")
    name = _new_name(state, seat, action.name)
    if len(state.present) >= MOST_PRESENT:
        raise illegal(ErrorCode.TABLE_FULL, "couple.refusal.table_full", most=MOST_PRESENT)
    if seat >= MOST_SEATS:
        raise illegal(ErrorCode.TABLE_FULL, "couple.refusal.no_seat_left", most=MOST_SEATS)
    if recycled:
        recycled = recycled._changed(
            face_down=(*recycled.face_down, ()), drawn=(*recycled.drawn, 0)
        )
    return state._changed(
        names=(*state.names, name),
        present=(*state.present, seat),
        hands=(*state.hands, ()),
        played=(*state.played, None),
        points=(*state.points, ()),
        rejected=(*state.rejected, ()),
        face_down=(*state.face_down, ()),
        recycled=recycled,
    )


def rename(state: State, action: Rename) -> State:
    """C10: the rules for a new name apply."""
    name = _new_name(state, action.player, action.name)
    return state._changed(names=replaced(state.names, action.player, name))


def _new_name(state: State, seat: int, name: str) -> str:
    others = {other: state.names[other] for other in _except(state.present, seat)}
    return new_name(name, seat, others)


def _except(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return tuple(other for other in seats if other != seat)
