"""One game at one keyboard: who is asked, and what each of them is shown."""

from contextlib import suppress
from typing import Any, Final

from cardcomic import CardcomicError, CautionCode, IllegalAction, Match, bots, couple, koop, render
from cardcomic._words import Locale, Phrasebook, phrasebook
from cardcomic.cli._options import BOT_MARK
from cardcomic.cli._saves import Save
from cardcomic.cli._streams import is_unread
from cardcomic.cli._typed import help_for, typed_action

# The screen, then what has scrolled off it.
_CLEAR: Final = "\x1b[H\x1b[2J\x1b[3J"
_QUIT: Final = ("quit", "q", "exit")
# The other cautions are everyday prices, which the table shows.
_GRAVE: Final = (
    CautionCode.DOOMS_BUILD,
    CautionCode.ENDS_GAME,
    CautionCode.RISKS_ARGUMENT,
    CautionCode.TOO_FEW_CARDS,
)


class _Quit(Exception):
    pass


class Keyboard:
    def __init__(self, save: Save, *, seed: int | str | None, locale: Locale) -> None:
        self._save = save
        self._seed = seed
        self._locale = locale
        self._book = phrasebook(locale)
        self._bots: dict[int, bots.Bot[Any, Any]] = {}
        self._looking: int | None = None
        self._start = save.match.action_count
        self._told: dict[int | None, int] = {}

    @property
    def _match(self) -> Match[Any]:
        return self._save.match

    def play(self) -> None:
        """Until the game ends or a player quits. Each move is saved before anything follows it."""
        _edit_lines_without_history()
        try:
            with suppress(_Quit):
                while self._match.state.to_move:
                    self._save.update(self._moved(), self._book)
        finally:
            self._hide()
        if self._match.state.is_over:
            people = self._people()
            self._show(people[0] if len(people) == 1 else None)

    def wants_rematch(self) -> bool:
        with suppress(_Quit):
            return _agrees(self._book.say("terminal.rematch"), self._book)
        return False

    def _people(self) -> list[int]:
        names = self._match.state.names
        return [seat for seat, name in enumerate(names) if not name.endswith(BOT_MARK)]

    def _moved(self) -> Match[Any]:
        state, people = self._match.state, self._people()
        for seat in state.to_move:
            if seat not in people:
                return self._match.apply(self._bot(seat).choose(state.view(seat)))
        # Whoever has the keyboard answers first, which spares a pass.
        seat = self._looking if self._looking in state.to_move else state.to_move[0]
        assert seat is not None
        if seat != self._looking and (len(people) > 1 or self._looking is not None):
            print(_CLEAR * (self._looking is not None), end="", flush=True)
            self._looking = None
            self._show_highlights()
            line = _asked(self._book.say("terminal.pass", player=state.names[seat]), self._book)
            # Somebody may come to the table while the keyboard is on its way.
            if state.game == "couple" and line.lower().partition(" ")[0] in ("back", "join"):
                return self._tried(state.view(None), line) or self._match
        self._looking, first_look = seat, seat not in self._told
        self._show(seat)
        if first_look:
            print(render.paragraph(self._book.say("terminal.welcome")))
        return self._answered(state.view(seat))

    def _bot(self, seat: int) -> bots.Bot[Any, Any]:
        if seat not in self._bots:
            kind = bots.Planner if self._match.state.game == "koop" else bots.TasteBot
            self._bots[seat] = kind(None if self._seed is None else f"{self._seed} {seat}")
        return self._bots[seat]

    def _answered(self, view: Any) -> Match[Any]:
        while True:
            line = _asked(f"{view.names[view.seat]}>", self._book)
            match line.lower().split():
                case [] | ["help" | "?"]:
                    print(help_for(view, self._book))
                case ["rules"]:
                    lines = render.rules(view, locale=self._locale).splitlines()
                    print(*map(render.paragraph, lines), sep="\n")
                case ["look"]:
                    print(render.text(view, locale=self._locale))
                case ["look", "0" | "1" | "2" as slot] if view.game == "koop":
                    print(render.text(view, selected=int(slot), locale=self._locale))
                case _:
                    if (after := self._tried(view, line)) is not None:
                        return after

    def _tried(self, view: Any, line: str) -> Match[Any] | None:
        try:
            action = typed_action(view, line, self._book)
            after = self._match.apply(action)
            warning = self._warning(view, action, after)
        except CardcomicError as error:
            reason = self._described(error) if isinstance(error, IllegalAction) else str(error)
            print(render.paragraph(self._book.say("terminal.refused", reason=reason)))
            return None
        if warning and not _agrees(self._book.say("terminal.confirm", warning=warning), self._book):
            return None
        return after

    def _warning(self, view: Any, action: Any, after: Match[Any]) -> str:
        """Why a player might regret an action. A name that would confuse the table is refused."""
        if isinstance(action, couple.Stop | koop.Stop):
            return self._book.say("terminal.stop")
        warnings = [self._book.say("terminal.leave")] * isinstance(action, couple.Leave)
        if isinstance(action, couple.Rename | koop.Rename) and action.name.endswith(BOT_MARK):
            warnings.append(self._book.say("terminal.to_bot"))
        if isinstance(action, couple.Away):
            table = after.state.view(None)
            if not {*self._people()} & {*table.present} - {*table.away}:
                warnings.append(self._book.say("terminal.only_bots"))
        # A newcomer has no seat yet, and somebody who comes back is not the one who typed.
        for caution in self._match.state.view(getattr(action, "player", None)).cautions(action):
            if caution.code is CautionCode.NAME_LOOKS_ALIKE:
                raise CardcomicError(self._described(caution))
            if caution.code in _GRAVE and not caution.details.get("already"):
                warnings.append(self._described(caution))
        return self._book.paragraph(warnings)

    def _described(self, value: Any) -> str:
        return render.describe(value, locale=self._locale)

    def _show(self, seat: int | None) -> None:
        """What has happened since this seat last looked, then its table."""
        view = self._match.state.view(seat)
        print()
        for event in self._news(seat):
            # The table itself shows this round's furniture.
            if isinstance(event, koop.Inspected) and event.verdict.round != view.round:
                print(render.text(event.verdict, locale=self._locale))
            else:
                print(render.paragraph(self._narrated(event), lead="> "))
        print(f"\n{render.text(view, locale=self._locale)}\n")
        self._told[seat] = self._match.action_count

    def _show_highlights(self) -> None:
        """For the whole room, while the keyboard is passed: finished comics and furniture."""
        for event in self._news(None):
            if isinstance(event, couple.Picked):
                print(render.paragraph(self._narrated(event)))
                print(render.text(event.comic, locale=self._locale), end="\n\n")
            elif isinstance(event, koop.Inspected):
                print(render.text(event.verdict, locale=self._locale), end="\n\n")
        self._told[None] = self._match.action_count

    def _narrated(self, event: Any) -> str:
        return render.narrate(event, self._match.state.names, locale=self._locale)

    def _news(self, seat: int | None) -> tuple[Any, ...]:
        events: tuple[Any, ...] = self._match.events(seat, self._told.get(seat, self._start))
        if self._told.get(seat) == 0:
            # These begin with the deal, which the seat has been told of.
            return events[len(Match(self._match.initial).events(seat)) :]
        return events

    def _hide(self) -> None:
        if self._looking is not None and len(self._people()) > 1:
            print(_CLEAR, end="", flush=True)
        self._looking = None


def _agrees(question: str, book: Phrasebook) -> bool:
    return _asked(question, book).lower() in ("y", "yes", *book.say("terminal.yes").split())


def _asked(prompt: str, book: Phrasebook) -> str:
    if is_unread():
        raise _Quit
    try:
        line = input(render.paragraph(prompt) + " ").strip()
    except EOFError:
        print()
        raise _Quit from None
    except KeyboardInterrupt:
        print()
        raise
    except UnicodeDecodeError:
        print(book.say("terminal.not_text"))
        return ""
    if line.lower() in _QUIT:
        raise _Quit
    return line


def _edit_lines_without_history() -> None:
    """The up arrow must not bring back the last player's secret choice."""
    with suppress(ImportError):
        import readline

        readline.set_auto_history(False)
