"""People come, go and idle. The game is asked first; where it cannot do without them, bots play."""

from attrs import evolve

from cardcomic import couple
from cardcomic._games import GameAction
from cardcomic.core import ErrorCode
from cardcomic.core._errors import illegal, shown
from cardcomic.hosting._record import Record, Seat, aside, present


def join(record: Record, user: str, text: str) -> Record:
    if record.seat_of(user) is not None:
        raise illegal(ErrorCode.ALREADY_SEATED, "table.refusal.already_seated")
    if user in record.kicked:
        raise illegal(ErrorCode.KICKED, "table.refusal.kicked")
    if record.action(None, "join NAME") is None:
        raise illegal(ErrorCode.NO_JOINING, "table.refusal.no_joining")
    record = record.applied(record.match.state.view(None).parse(text))
    return evolve(record, seats=(*record.seats, Seat(user=user)))


def way_out(record: Record, seat: int, token: str) -> GameAction | None:
    """The game's own `away` or `leave`, if it has one, allows it, and would go on after it."""
    state, action = record.match.state, record.action(seat, token)
    if action is None or state.why_not(action) or state.apply(action).is_over:
        return None
    return action


def leave(record: Record, seat: int) -> Record:
    user, is_over = record.seats[seat].user, record.match.state.is_over
    if action := way_out(record, seat, "leave"):
        before, record = aside(record.match), record.applied(action)
        # The game may have called others back, who are no more there than they were.
        for other in before:
            if other != seat and other not in aside(record.match) and record.seats[other].away:
                record = record.noted("stand_in", other)
    elif user is None and not is_over:
        raise illegal(ErrorCode.TOO_FEW_PLAYERS, "table.refusal.bot_needed")
    else:
        record = record.noted("left" if is_over else "replaced", seat)
    record = record.with_seat(seat, user=None, away=False, missed=False, given_up=True)
    return evolve(record, host=None) if user == record.host else record


def kick(record: Record, seat: int) -> Record:
    if (user := record.seats[seat].user) is not None:
        record = evolve(record, kicked=(*record.kicked, user))
    return leave(record.noted("kicked", seat), seat)


def go_away(record: Record, seat: int, *, to_bot: bool = False) -> Record:
    name = record.match.state.names[seat]
    if record.seats[seat].user is None:
        raise illegal(ErrorCode.WRONG_PLAYER, "table.refusal.is_a_bot", player=name)
    if record.seats[seat].away:
        raise illegal(ErrorCode.SEAT_AWAY, "table.refusal.seat_away", player=name)
    record = record.with_seat(seat, away=True)
    if not to_bot and (action := way_out(record, seat, "away")):
        return record.applied(action)
    return record.noted("away" if record.match.state.is_over else "stand_in", seat)


def come_back(record: Record, seat: int) -> Record:
    """Somebody has shown that they are there, whether or not they were away."""
    was_away = record.seats[seat].away
    record = record.with_seat(seat, away=False, missed=False)
    if not was_away:
        return record
    if seat in aside(record.match) and not record.match.state.is_over:
        return record.applied(couple.Back(seat))
    return record.noted("back", seat)


def named_seat(record: Record, word: str) -> int:
    """The seat that a host means by its number or its player's name."""
    names, seats = record.match.state.names, present(record.match)
    by_name = {" ".join(names[seat].casefold().split()): seat for seat in seats}
    known = by_name | {str(seat): seat for seat in seats}
    if (found := known.get(" ".join(word.casefold().split()))) is None:
        listed = ", ".join(f"{seat} ({names[seat]})" for seat in seats)
        raise illegal(
            ErrorCode.UNKNOWN_SEAT, "table.refusal.unknown_seat", found=shown(word), seats=listed
        )
    return found


def with_a_host(record: Record, last_seat: int | None) -> Record:
    """A host who is away or gone from `last_seat` is replaced by the next person, if any plays."""
    seat, playing = record.seat_of(record.host), record.playing
    if not playing or (record.host is not None and (seat is None or seat in playing)):
        return record
    heir = next((n for n in playing if last_seat is not None and n > last_seat), playing[0])
    return evolve(record, host=record.seats[heir].user).noted("new_host", heir)
