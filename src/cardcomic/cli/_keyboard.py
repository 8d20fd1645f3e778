"""One game at one keyboard: who is asked, what each of them is shown, and what they may type."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Final

from attrs import evolve

from cardcomic import CardcomicError, ErrorCode, IllegalAction, couple, koop, render
from cardcomic._words import Locale, Phrasebook, phrasebook
from cardcomic.cli import _review
from cardcomic.cli._bots import Bots
from cardcomic.cli._options import BOT_MARK
from cardcomic.cli._saves import Save
from cardcomic.core._names import MAX_NAME
from cardcomic.core._tokens import token_name
from cardcomic.hosting import Notice, Screen, Table

# The screen, then what has scrolled off it.
_CLEAR: Final = "\x1b[H\x1b[2J\x1b[3J"
_QUIT: Final = ("quit", "q", "exit")
# One keyboard needs no host, and asks the room for its consent aloud.
_UNTOLD: Final = ("new_host", "proposed_undo", "proposed_stop", "stopped")
_NUMBERS: Final = re.compile(r"\[?[0-9]{1,9}\]?([ ,]+\[?[0-9]{1,9}\]?)*")


class Quit(Exception):
    """Somebody wants to leave the keyboard."""


class Keyboard:
    """A person's user at the table is their seat's number. The table has no clock."""

    def __init__(self, save: Save, *, seed: int | str | None, locale: Locale) -> None:
        self._save = save
        self._locale = locale
        self._book = phrasebook(locale)
        self._bots = Bots(seed)
        self._looking: str | None = None
        self._sit_down()

    def _sit_down(self) -> None:
        match = self._save.match
        names = enumerate(match.state.names)
        users = [None if name.endswith(BOT_MARK) else str(seat) for seat, name in names]
        self._table = Table.open(match, users)
        self._start = self._table.screen(None).cursor if match.action_count else None
        self._cursors: dict[str | None, str] = {}

    @property
    def _people(self) -> list[str]:
        return [user for user in self._table.users if user is not None]

    def play(self) -> None:
        """Until the game ends or a player quits. A move is saved before anything follows it."""
        with suppress(ImportError):
            import readline

            readline.set_auto_history(False)  # The up arrow must not recall a secret choice.
        try:
            with suppress(Quit):
                while not self._table.match.state.is_over:
                    self._step()
        finally:
            if self._looking is not None and len(self._people) > 1:
                print(_CLEAR, end="", flush=True)
        if self._table.match.state.is_over:
            self._show(self._people[0] if len(self._people) == 1 else None)

    def rematch(self) -> Table | None:
        """The next game of the evening, if somebody is left to play it."""
        playing = self._table.playing
        if not playing or self._table.why_not(playing[0], "rematch"):
            return None
        return _agreed(self._table, playing[0], "rematch")

    def _step(self) -> None:
        # If everybody is away, nobody is left at this keyboard to call them back.
        table = self._table.play_bots(self._bots, now=0, unattended=True)
        if table is self._table:
            table = self._turn()
        self._save.update(table.match, self._book)
        self._table = table
        if table.match.state.is_over and not table.playing:
            self._sit_down()  # They return for the result.

    def _turn(self) -> Table:
        state = self._table.match.state
        # Whoever has the keyboard answers first, which spares a pass.
        awaited = [str(seat) for seat in state.to_move]
        user = self._looking if self._looking in awaited else awaited[0]
        assert user is not None
        if user != self._looking and (len(self._people) > 1 or self._looking is not None):
            print("" if self._looking is None else _CLEAR, end="", flush=True)
            self._looking = None
            self._show_highlights()
            line = ask(self._book.say("terminal.pass", player=state.names[int(user)]), self._book)
            # Somebody may come to the table while the keyboard is on its way.
            if line.lower().partition(" ")[0] in ("back", "join"):
                return self._tried(None, line) or self._table
        self._looking, first_look = user, user not in self._cursors
        view = self._show(user).view
        if first_look:
            print(render.paragraph(self._book.say("terminal.welcome")))
        while True:
            line = ask(f"{view.names[view.seat]}>", self._book)
            if shown := list(self._looked_up(view, line)):
                print(*shown, sep="\n")
            elif table := self._tried(user, line):
                return table

    def _looked_up(self, view: Any, line: str) -> Iterator[str]:
        """The answer to a line that changes nothing."""
        match line.lower().split():
            case [] | ["help" | "?"]:
                yield from _help(view, self._book)
            case ["rules"]:
                lines = render.rules(view, locale=self._locale).splitlines()
                yield from map(render.paragraph, lines)
            case ["look"]:
                yield render.text(view, locale=self._locale)
            case ["look", "0" | "1" | "2" as slot] if view.game == "koop":
                yield render.text(view, selected=int(slot), locale=self._locale)
            case ["advice"] if view.game == "koop":
                yield from _review.advice(view, self._locale)
            case ["advice" | "review"]:
                key = "review_later" if view.game == "koop" else "no_advice"
                yield render.paragraph(self._book.say(f"terminal.{key}"))

    def _tried(self, user: str | None, line: str) -> Table | None:
        table, book = self._table, self._book
        try:
            sender, text = _message(table, user, line, book)
            after = _agreed(table, sender, text)
        except CardcomicError as error:
            reason = render.describe(error, locale=self._locale)
            print(render.paragraph(book.say("terminal.refused", reason=reason)))
            return None
        # A stop has a warning of its own, which mentions `quit`.
        cautions = () if text == "stop" else table.cautions(sender, text)
        warnings = [render.describe(it, locale=self._locale) for it in cautions if it.grave]
        if text in ("stop", "leave") or (text == "undo" and len(self._people) > 1):
            warnings.insert(0, book.say(f"terminal.{text}"))
        if not after.playing:
            warnings.append(book.say("terminal.only_bots"))
        question = book.say("terminal.confirm", warning=book.paragraph(warnings))
        return None if warnings and not is_yes(ask(question, book), book) else after

    def _screen(self, user: str | None) -> Screen:
        screen = self._table.screen(user, since=self._cursors.get(user, self._start))
        self._cursors[user] = screen.cursor
        return screen

    def _show(self, user: str | None) -> Screen:
        """What has happened since this user last looked, then their table."""
        screen = self._screen(user)
        view: Any = screen.view
        print()
        for item in screen.news:
            # The table itself shows this round's furniture.
            if isinstance(item, koop.Inspected) and item.verdict.round != view.round:
                print(render.text(item.verdict, locale=self._locale))
            elif not (isinstance(item, Notice) and item.kind in _UNTOLD):
                print(render.paragraph(self._narrated(item), lead="> "))
        print(f"\n{render.text(view, locale=self._locale)}\n")
        return screen

    def _show_highlights(self) -> None:
        """For the whole room, while the keyboard is passed: finished comics and furniture."""
        for event in self._screen(None).events:
            if isinstance(event, couple.Picked):
                print(render.paragraph(self._narrated(event)))
                print(render.text(event.comic, locale=self._locale), end="\n\n")
            elif isinstance(event, koop.Inspected):
                print(render.text(event.verdict, locale=self._locale), end="\n\n")

    def _narrated(self, item: Any) -> str:
        return render.narrate(item, self._table.match.state.names, locale=self._locale)


def _agreed(table: Table, user: str, text: str) -> Table:
    """The table after a message. Whoever has the keyboard speaks for the room."""
    if text == "leave" and table.seat(user) in _sent(table, user, text).screen(None).bots:
        # A save tells a bot's seat by its name.
        name = table.match.state.names[int(user)][: MAX_NAME - len(BOT_MARK)]
        table = _sent(table, user, f"rename {name}{BOT_MARK}")
    others = table.playing if text in ("undo", "stop", "rematch") else ()
    for sender in dict.fromkeys([user, *others]):
        table = _sent(table, sender, text)
    return table


def _sent(table: Table, user: str, text: str) -> Table:
    return table.send(user, text, stamp=table.stamp, now=0)


def _message(table: Table, user: str | None, line: str, book: Phrasebook) -> tuple[str, str]:
    """Who sends what to the table for a typed line."""
    view: Any = table.match.state.view(table.seat(user))
    verb, _, rest = line.partition(" ")
    verb = verb.lower()
    if verb == "back":
        return _who_is_back(table, rest, book), "back"
    if verb in ("join", "rename"):
        if not rest:
            token = f"{verb} {book.say('terminal.help.name')}"
            raise CardcomicError(book.say("terminal.whole_move", token=token))
        if token_name(line).endswith(BOT_MARK):
            raise CardcomicError(book.say("terminal.bot_name", mark=BOT_MARK.strip()))
        return (user if verb == "rename" and user else str(len(view.names))), line
    assert user is not None
    if verb in ("away", "leave", "undo") and not rest:
        return user, verb
    return user, _typed_move(view, line, book).token


def _who_is_back(table: Table, name: str, book: Phrasebook) -> str:
    """Somebody who is away is never asked, so whoever has the keyboard types this for them."""
    screen = table.screen(None)
    away = {seat: " ".join(screen.view.names[seat].split()) for seat in screen.away}
    if not away:
        raise CardcomicError(book.say("terminal.not_away"))
    name = " ".join(name.split()).casefold()
    seats = [seat for seat in away if name in ("", away[seat].casefold())]
    if len(seats) != 1:
        raise CardcomicError(book.say("terminal.who_is_back", away=book.series(away.values())))
    return str(seats[0])


def _typed_move(view: Any, line: str, book: Phrasebook) -> Any:
    """A token, or the numbers that the table puts on cards."""
    moves = view.legal_actions()
    verbs = list(dict.fromkeys(move.token.split()[0] for move in moves))
    if view.game == "couple" and view.may_write:
        verbs.append("write")
    cards = view.choices or (view.hand if view.game == "couple" else ())
    verb, _, rest = line.partition(" ")
    # `submit 1` means a number too, unless a card has that id.
    if (
        cards
        and verb.lower() in {*verbs} - {"write"}
        and not {card.id for card in cards} & {*rest.split()}
    ):
        line = rest if _NUMBERS.fullmatch(rest) else line
    if not _NUMBERS.fullmatch(line):
        try:
            return view.parse(line)
        except IllegalAction as error:
            if error.code is not ErrorCode.BAD_TOKEN or verb.lower() in (*verbs, "write"):
                raise
            raise CardcomicError(book.say("terminal.not_a_move", verbs=", ".join(verbs))) from None
    if not cards:
        raise CardcomicError(book.say("terminal.whole_move", token=moves[0].token))
    numbers = [int(word) for word in re.findall("[0-9]+", line)]
    if not all(1 <= number <= len(cards) for number in numbers):
        raise CardcomicError(book.say("terminal.numbers", last=len(cards)))
    ids = [cards[number - 1].id for number in numbers]
    if view.phase is couple.Phase.REDRAW:
        return couple.Redraw(view.seat, ids)
    if len(ids) > 1:
        raise CardcomicError(book.say("terminal.one_card"))
    return evolve(moves[0], card=ids[0])


def _help(view: Any, book: Phrasebook) -> Iterator[str]:
    name, text = book.say("terminal.help.name"), book.say("terminal.help.text")
    is_couple = view.game == "couple"
    is_contest = is_couple and not view.cooperative
    commands = [
        ("rules", "rules", True),
        ("look", "look", True),
        ("look 1", "rotations", not is_couple),
        ("advice", "advice", not is_couple),
        ("1 4", "redraw", view.phase is couple.Phase.REDRAW),
        (f"write 1 {text}", "write", is_couple and view.may_write),
        ("skip", "skip", is_couple and not view.why_not(couple.Skip(view.seat))),
        ("undo", "undo", True),
        (f"join {name}", "join", is_contest),
        ("away", "away", True),
        (f"back {name}", "back", True),
        ("leave", "leave", True),
        (f"rename {name}", "rename", True),
        ("quit", "quit", True),
        ("stop", "stop", True),
    ]
    yield book.say("terminal.help")
    for typed, key, applies in commands:
        if applies:
            yield f"  {typed:<13} {book.say(f'terminal.help.{key}')}"


def is_yes(answer: str, book: Phrasebook) -> bool:
    return answer.lower() in ("y", "yes", *book.say("terminal.yes").split())


def ask(prompt: str, book: Phrasebook) -> str:
    sys.stdout.flush()
    if getattr(sys.stdout, "unread", False):  # Nobody would see the question.
        raise Quit
    try:
        line = input(render.paragraph(prompt) + " ").strip()
    except EOFError:
        print()
        raise Quit from None
    except KeyboardInterrupt:
        print()
        raise
    except UnicodeDecodeError:
        print(book.say("terminal.not_text"))
        return ""
    if line.lower() in _QUIT:
        raise Quit
    return line
