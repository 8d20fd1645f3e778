"""Everything that can happen at a table, and what then follows by itself.

A message, a bot's move or a time-out changes the record. `settled` then replaces an absent host,
carries out a proposal that has everybody's consent, and sets the clocks, in that order.
"""

from typing import Final

from attrs import evolve

from cardcomic import couple
from cardcomic._games import AnyView, GameAction
from cardcomic.core import Caution, ErrorCode, IllegalAction
from cardcomic.core._errors import illegal
from cardcomic.core._tokens import bad_token, bare, token_name, unwrapped
from cardcomic.couple._internal import timeout_action
from cardcomic.hosting import _proposals as proposals, _seating as seating, _showing as showing
from cardcomic.hosting._record import SEATING, Record, verb

_MOST_TEXT: Final = 4096
# How each command is written. Any other text is a move.
_FORMS: Final = {
    "join": "join NAME",
    "rename": "rename NAME",
    "away": "away, away SEAT",
    "bot": "bot, bot SEAT",
    "kick": "kick SEAT",
} | {word: word for word in ("leave", "back", "undo", "stop", "rematch", "no")}


def received(record: Record, user: str, text: str, stamp: str) -> Record:
    command, rest = _command(record, user, text)
    if command == "join" and rest:
        return seating.join(record, user, text)
    if command in ("away", "bot", "kick") and rest:
        return _by_host(record, user, command, rest)
    if command and bool(rest) != (command in ("join", "rename", "kick")):
        raise bad_token(text, _FORMS[command])
    seat = record.seat_of(user)
    if seat is None:
        if user == record.host and command in ("away", "leave"):
            return evolve(record, host=None)
        raise illegal(ErrorCode.WRONG_PLAYER, "table.refusal.no_seat")
    match command:
        case "rename":
            return record.applied(record.match.state.view(seat).parse(text))
        case "leave":
            return seating.leave(record, seat)
        case "away" | "bot":
            return seating.go_away(record, seat, to_bot=command == "bot")
        case "back":
            if not record.seats[seat].away:
                raise illegal(ErrorCode.NOT_AWAY, "table.refusal.not_away")
            return seating.come_back(record, seat)
        case "no":
            return proposals.decline(seating.come_back(record, seat), seat)
        case "undo" | "stop" | "rematch":
            if command == "undo":
                _check_stamp(record, stamp)
            return proposals.propose(seating.come_back(record, seat), seat, command)
    _check_stamp(record, stamp)
    action = record.match.state.view(seat).parse(text)
    if refusal := record.match.state.why_not(action):
        raise refusal
    return _moved(seating.come_back(record, seat), seat, action)


def _command(record: Record, user: str, text: str) -> tuple[str | None, str]:
    """The command that a text gives, or `None` for a move; and the words that follow it."""
    if isinstance(text, str) and len(text) > _MOST_TEXT:
        raise illegal(ErrorCode.BAD_TOKEN, "table.refusal.too_long", most=_MOST_TEXT)
    words = unwrapped(text).split() if isinstance(text, str) else []
    first = bare(words[0]).lower() if words else ""
    if first in _FORMS:
        return first, token_name(text).strip()
    # However a game lets people spell `stop`, it must not get past the table as a move.
    spelled = verb(_parsed(record.match.state.view(record.seat_of(user)), text, first))
    return (spelled if spelled in _FORMS else None), ""


def _parsed(view: AnyView, text: str, first: str) -> GameAction:
    """A first word that the game does not know is answered with the table's commands as well."""
    try:
        return view.parse(text)
    except IllegalAction as error:
        if error.code is not ErrorCode.BAD_TOKEN:
            raise
        forms = {form.partition(" ")[0]: form for form in str(error.details["forms"]).split(", ")}
        if first in forms:
            raise
        moves = [form for word, form in forms.items() if word not in _FORMS]
        raise bad_token(text, ", ".join([*moves, *_FORMS.values()])) from None


def _by_host(record: Record, user: str, command: str, word: str) -> Record:
    if user != record.host:
        raise illegal(ErrorCode.NOT_HOST, "table.refusal.not_host")
    seat = seating.named_seat(record, word)
    if command == "kick":
        if seat == record.seat_of(user):  # A slip of the finger would lock them out for good.
            raise illegal(ErrorCode.WRONG_PLAYER, "table.refusal.own_seat")
        return seating.kick(record, seat)
    return seating.go_away(record.noted("sent_away", seat), seat, to_bot=command == "bot")


def cautions(record: Record, user: str, text: str) -> tuple[Caution, ...]:
    """The game's cautions for an accepted text. Those for a departure are all public."""
    command, rest = _command(record, user, text)
    state, seat, action = record.match.state, record.seat_of(user), None
    if command in ("away", "kick") and rest:
        seat = seating.named_seat(record, rest)
    if command in ("away", "kick", "leave") and seat is not None:
        action = seating.way_out(record, seat, "away" if command == "away" else "leave")
    elif command in (None, "join", "rename", "stop"):
        action = state.view(seat).parse(text)
    return () if action is None else state.view(seat).cautions(action)


def bot_seats(record: Record, *, unattended: bool = False) -> list[int]:
    """Bots do not play to an empty room, unless they are told to."""
    playing = record.playing
    if not playing and not unattended:
        return []
    return [seat for seat in record.match.state.to_move if seat not in playing]


def bot_moved(record: Record, action: GameAction, stamp: str, asked: list[int]) -> Record:
    _check_stamp(record, stamp)
    # Identity comes first: a refusal by the rules could describe a person's hand.
    seat = getattr(action, "player", None)
    if type(seat) is not int or seat not in asked:
        raise illegal(ErrorCode.WRONG_PLAYER, "table.refusal.no_bot_asked")
    after = record.applied(action)
    if verb(action) in (*SEATING, "stop"):
        raise illegal(ErrorCode.WRONG_PLAYER, "table.refusal.bot_command")
    return proposals.after_move(after)


def timed_out(record: Record, now: float) -> Record:
    """However late the call, each person misses one deadline: the next runs from `now`."""
    late = [n for n, seat in enumerate(record.seats) if seat.due is not None and seat.due <= now]
    position = record.position
    for seat in late:
        again = record.seats[seat].missed
        record = record.noted("timed_out", seat).with_seat(seat, missed=True, due=None)
        # Another's time-out may have ended the phase. An answer to a proposal has no default.
        action = _timeout_action(record, seat) if record.position == position else None
        # A bot does better than the default, but must not pick the winner for an idle judge.
        if action and (not again or verb(action) == "skip"):
            record = _moved(record, seat, action)
        if again:
            record = seating.go_away(record, seat)
    return record


def _timeout_action(record: Record, seat: int) -> GameAction | None:
    view = record.match.state.view(seat)
    return timeout_action(view) if isinstance(view, couple.View) else view.default_action()


def _moved(record: Record, seat: int, action: GameAction) -> Record:
    points = (*record.undo_points, record.match.action_count)
    record = proposals.after_move(record).applied(action).with_seat(seat, due=None)
    return evolve(record, undo_points=points)


def _check_stamp(record: Record, stamp: str) -> None:
    if not isinstance(stamp, str) or stamp != showing.stamp(record):
        raise illegal(ErrorCode.STALE)


def settled(before: Record, record: Record, now: float) -> Record:
    record = seating.with_a_host(record, before.seat_of(before.host))
    record = proposals.settled(record)
    return with_clocks(record, now, afresh=record.position != before.position)


def with_clocks(record: Record, now: float, *, afresh: bool) -> Record:
    """A person's time runs from the moment at which the table begins to wait for them."""
    if record.move_seconds is None:
        return record
    timed = record.awaited
    for number, seat in enumerate(record.seats):
        if number in timed and (afresh or seat.due is None):
            record = record.with_seat(number, due=now + record.move_seconds)
        elif number not in timed and seat.due is not None:
            record = record.with_seat(number, due=None)
    return record
