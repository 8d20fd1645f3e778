"""The one way from a table to a screen. It reads secrets only through a seat's view and events."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Final

from cardcomic._games import AnyMatch, GameEvent
from cardcomic.core import ErrorCode
from cardcomic.core._errors import illegal, shown
from cardcomic.hosting._record import Record, aside, present
from cardcomic.hosting._screen import Notice, Offer, Proposal, Screen

# How many notices and actions have been told, and the stamp at the time.
_CURSOR: Final = re.compile(r"([0-9a-f]{1,16})\.([0-9a-f]{1,16})\.[0-9a-f]{1,16}")


def stamp(record: Record) -> str:
    return f"{record.position:x}"


def deadline(record: Record) -> float | None:
    return min((seat.due for seat in record.seats if seat.due is not None), default=None)


def screen(record: Record, user: str | None, since: str | None) -> Screen:
    match, seat = record.match, record.seat_of(user)
    told, notices = _unheard(record, since)
    away = tuple(number for number, each in enumerate(record.seats) if each.away)
    offers = _offers(record, seat)
    # Somebody who is away is not called for every move that their stand-in makes.
    moved_on = seat in record.playing and (since or "").rpartition(".")[2] != stamp(record)
    heard = record.first_notice + len(record.notices)
    return Screen(
        view=match.state.view(seat),
        stamp=stamp(record),
        cursor=f"{heard:x}.{match.action_count:x}.{stamp(record)}",
        news=tuple(_news(match, seat, told, notices)),
        from_start=told is None,
        is_urgent=bool((offers or seat in record.awaited) and (notices or moved_on)),
        is_paused=not record.playing and not match.state.is_over,
        away=away,
        stand_ins=tuple(n for n in away if n not in aside(match) and not match.state.is_over),
        bots=tuple(number for number in present(match) if record.seats[number].user is None),
        host=record.seat_of(record.host),
        is_host=user is not None and user == record.host,
        proposal=_proposal(record),
        offers=tuple(Offer(token=token) for token in offers),
        deadline=deadline(record),
        last_result=record.last_result,
        last_names=record.last_names,
    )


def _unheard(record: Record, since: str | None) -> tuple[int | None, list[Notice]]:
    """How many actions a cursor has been told of, and the notices that it has not.

    The count is `None` for a cursor of another game or table, which has not heard of the deal.
    """
    if since is None:
        return None, list(record.notices)
    found = isinstance(since, str) and _CURSOR.fullmatch(since)
    if not found:
        raise illegal(ErrorCode.WRONG_TYPE, "table.refusal.cursor", found=shown(since))
    heard = int(found[1], 16) - record.first_notice
    if not 0 <= heard <= len(record.notices):
        return None, list(record.notices)
    notices = list(record.notices[heard:])
    # An undo leaves a notice at the place that it went back to. All after that is new.
    told = min([int(found[2], 16), *(notice.at for notice in notices)])
    return (told, notices) if told <= record.match.action_count else (None, list(record.notices))


def _news(
    match: AnyMatch, seat: int | None, told: int | None, notices: list[Notice]
) -> Iterator[GameEvent | Notice]:
    while notices and notices[0].kind == "rematch":
        yield notices.pop(0)  # It announces the deal.
    for moment in islice(match.replay(), 0 if told is None else told + 1, None):
        while notices and notices[0].at < moment.action_count:
            yield notices.pop(0)
        # A latecomer saw the earlier moves as a spectator.
        seated = seat is not None and seat < len(moment.state.names)
        yield from moment.last_events(seat if seated else None)
    yield from notices


def _proposal(record: Record) -> Proposal | None:
    if record.proposal is None:
        return None
    names, mover = record.match.state.names, None
    if record.proposal == "undo":
        mover = record.match.actions[record.undo_points[-1]].player
    return Proposal(
        kind=record.proposal,
        agreed=tuple(names[seat] for seat in record.agreed),
        awaited=tuple(names[seat] for seat in record.playing if seat not in record.agreed),
        mover=None if mover is None else names[mover],
    )


def _offers(record: Record, seat: int | None) -> tuple[str, ...]:
    if seat is None or seat in record.agreed:
        return ()
    if record.seats[seat].away:
        return ("back",)
    if record.proposal:
        return record.proposal, "no"
    return ("rematch",) if record.match.state.is_over else ()
