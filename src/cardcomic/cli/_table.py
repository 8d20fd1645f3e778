"""One game at one keyboard: who is asked, and what each of them is shown."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Final

from cardcomic import CardcomicError, Match, couple, koop, render
from cardcomic.cli._streams import is_unread
from cardcomic.cli._typed import help_for, second_thought, typed_action

# The screen, then what has scrolled off it.
_CLEAR: Final = "\x1b[H\x1b[2J\x1b[3J"
_QUIT: Final = ("quit", "q", "exit")
_YES: Final = ("y", "yes")


class _Quit(Exception):
    pass


class Table:
    def __init__(
        self, match: Match[Any], bots: Mapping[int, Any], save: Callable[[Match[Any]], None]
    ) -> None:
        self.match = match
        self._bots = bots
        self._save = save
        self._looking: int | None = None
        self._start = match.action_count
        self._told: dict[int | None, int] = {}

    def play(self) -> None:
        """Until the game ends or a player quits. Each move is saved before anything follows it."""
        _edit_lines_without_history()
        try:
            with suppress(_Quit):
                while self.match.state.to_move:
                    self.match = self._moved()
                    self._save(self.match)
        finally:
            self._hide()
        if self.match.state.is_over:
            people = self._people()
            self._show(people[0] if len(people) == 1 else None)

    def _people(self) -> list[int]:
        return [seat for seat in range(len(self.match.state.names)) if seat not in self._bots]

    def _moved(self) -> Match[Any]:
        state = self.match.state
        for seat in state.to_move:
            if seat in self._bots:
                return self.match.apply(self._bots[seat].choose(state.view(seat)))
        # Whoever has the keyboard answers first, which spares a pass.
        seat = self._looking if self._looking in state.to_move else state.to_move[0]
        assert seat is not None
        if seat != self._looking and len(self._people()) > 1:
            self._hide()
            self._show_highlights()
            _asked(f"Pass the keyboard to {state.names[seat]}, then press Enter.")
        self._looking = seat
        self._show(seat)
        return self._answered(state.view(seat))

    def _answered(self, view: Any) -> Match[Any]:
        while True:
            line = _asked(f"{view.names[view.seat]}>")
            match line.lower().split():
                case [] | ["help" | "?"]:
                    print(help_for(view))
                case ["look"]:
                    print(render.text(view))
                case ["look", "0" | "1" | "2" as slot]:
                    print(render.text(view, selected=int(slot)))
                case _:
                    if (after := self._tried(view, line)) is not None:
                        return after

    def _tried(self, view: Any, line: str) -> Match[Any] | None:
        try:
            action = typed_action(view, line)
            after = self.match.apply(action)
        except CardcomicError as error:
            print(render.paragraph(f"{error} (Type help, or try again.)"))
            return None
        if warning := second_thought(view, action, after.state.view(view.seat)):
            return after if _asked(f"{warning} Go ahead? [y/N]").lower() in _YES else None
        return after

    def _show(self, seat: int | None) -> None:
        """What has happened since this seat last looked, then its table."""
        view = self.match.state.view(seat)
        print()
        for event in self._news(seat):
            # The table itself shows this round's furniture.
            if isinstance(event, koop.Inspected) and event.verdict.round != view.round:
                print(render.text(event.verdict))
            else:
                print(render.paragraph(render.narrate(event, view.names), lead="> "))
        print(f"\n{render.text(view)}\n")
        self._told[seat] = self.match.action_count

    def _show_highlights(self) -> None:
        """For the whole room, while the keyboard is passed: finished comics and furniture."""
        names = self.match.state.names
        for event in self._news(None):
            if isinstance(event, couple.Picked):
                sentence = render.paragraph(render.narrate(event, names))
                print(sentence, render.text(event.comic), "", sep="\n")
            elif isinstance(event, koop.Inspected):
                print(render.text(event.verdict), "", sep="\n")
        self._told[None] = self.match.action_count

    def _news(self, seat: int | None) -> tuple[Any, ...]:
        events: tuple[Any, ...] = self.match.events(seat, self._told.get(seat, self._start))
        if self._told.get(seat) == 0:
            # These begin with the deal, which the seat has been told of.
            return events[len(Match(self.match.initial).events(seat)) :]
        return events

    def _hide(self) -> None:
        if self._looking is not None and len(self._people()) > 1:
            print(_CLEAR, end="", flush=True)
        self._looking = None


def _asked(prompt: str) -> str:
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
        print("That was not text in this terminal's encoding.")
        return ""
    if line.lower() in _QUIT:
        raise _Quit
    return line


def _edit_lines_without_history() -> None:
    """The up arrow must not bring back the last player's secret choice."""
    with suppress(ImportError):
        import readline

        readline.set_auto_history(False)
