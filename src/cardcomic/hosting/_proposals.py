"""What needs everybody's consent: an undo, a stop or a rematch."""

from collections.abc import Callable
from typing import Any, Final

from attrs import evolve

from cardcomic import couple, koop
from cardcomic.core import ErrorCode, IllegalAction, Match, SetupError
from cardcomic.core._errors import illegal
from cardcomic.couple import _internal as couple_internal
from cardcomic.hosting._record import SEATING, Record, Seat, aside, verb
from cardcomic.hosting._screen import NoticeKind, ProposalKind
from cardcomic.koop import _internal as koop_internal


def propose(record: Record, seat: int, kind: ProposalKind) -> Record:
    """Agrees to the open proposal, or makes another in its place."""
    if kind == record.proposal:
        return evolve(record, agreed=tuple(dict.fromkeys((*record.agreed, seat))))
    notice, carry_out = _KINDS[kind]
    carry_out(record, seat)  # Nobody is asked to agree to what would be refused.
    if record.playing != [seat]:
        record = record.noted(notice, seat)
    return evolve(record, proposal=kind, agreed=(seat,))


def decline(record: Record, seat: int) -> Record:
    if record.proposal is None:
        raise illegal(ErrorCode.NO_PROPOSAL, "table.refusal.no_proposal")
    return _closed(record).noted("declined", seat)


def after_move(record: Record) -> Record:
    """An undo was proposed for the move before this one."""
    return _closed(record).noted("lapsed") if record.proposal == "undo" else record


def settled(record: Record) -> Record:
    """Only those who are playing count, so a departure can carry a proposal or end it."""
    if record.proposal is None:
        return record
    agreed = tuple(seat for seat in record.agreed if seat in record.playing)
    if not agreed or (record.proposal == "stop" and record.match.state.is_over):
        return _closed(record).noted("lapsed")
    if len(agreed) < len(record.playing):
        return evolve(record, agreed=agreed)
    _, carry_out = _KINDS[record.proposal]
    try:
        return carry_out(_closed(record), agreed[0])
    except IllegalAction:  # Somebody has come or gone since it was proposed.
        return _closed(record).noted("lapsed")


def _closed(record: Record) -> Record:
    return evolve(record, proposal=None, agreed=())


def _stop(record: Record, seat: int) -> Record:
    points = (*record.undo_points, record.match.action_count)
    stop = record.match.state.view(seat).parse("stop")
    return evolve(record.noted("stopped", seat).applied(stop), undo_points=points)


def _undo(record: Record, seat: int) -> Record:
    """Takes back a person's last move, and the bots' moves since. Who sits where stays as it is."""
    if not record.undo_points:
        raise illegal(ErrorCode.NOTHING_TO_UNDO)
    match, point = record.match, record.undo_points[-1]
    undone = match.actions[point:]
    for _ in undone:
        match = match.undo()
    record = evolve(
        record,
        match=match,
        position=record.position + 1,
        undo_points=record.undo_points[:-1],
        notices=tuple(evolve(notice, at=min(notice.at, point)) for notice in record.notices),
    ).noted("undone", undone[0].player)
    for action in undone:
        if verb(action) in SEATING:
            record = record.applied(action)
    # A finished game was not told of those who came back.
    for other in aside(record.match):
        if other in record.playing:
            record = record.applied(couple.Back(other))
    return record


def _rematch(record: Record, seat: int) -> Record:
    old: Any = record.match.state
    state, old_seats = _next_game(record, old)
    seats = [record.seats[number] for number in old_seats]
    return Record(
        match=Match(state),
        seats=tuple(Seat(user=it.user, away=it.away, given_up=it.given_up) for it in seats),
        host=record.host,
        kicked=record.kicked,
        move_seconds=record.move_seconds,
        position=record.position + 1,
        # One number is passed over, so that even the newest cursor is known to be the old game's.
        first_notice=record.first_notice + len(record.notices) + 1,
        last_result=old.result or record.last_result,
        last_names=old.names if old.result else record.last_names,
    ).noted("rematch")


def _next_game(record: Record, state: couple.State | koop.State) -> tuple[Any, tuple[int, ...]]:
    """The rematch, and the old number of each of its seats."""
    if isinstance(state, koop.State):
        return koop_internal.next_game(state), (0, 1)
    leaving = [number for number, seat in enumerate(record.seats) if seat.given_up]
    away = [number for number, seat in enumerate(record.seats) if seat.away]
    try:
        return couple_internal.next_game(state, leaving=leaving, away=away)
    except SetupError:
        raise illegal(ErrorCode.NO_REMATCH, "table.refusal.no_rematch") from None


_KINDS: Final[dict[ProposalKind, tuple[NoticeKind, Callable[[Record, int], Record]]]] = {
    "undo": ("proposed_undo", _undo),
    "stop": ("proposed_stop", _stop),
    "rematch": ("proposed_rematch", _rematch),
}
