"""One game at one keyboard: who is asked, and what each of them is shown."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Final

from cardcomic import CardcomicError, Match, koop, render
from cardcomic.cli._typed import HELP, typed_action
from cardcomic.core._terminal import safe
from cardcomic.render._text_lines import paragraph

# The screen, then what has scrolled off it.
_CLEAR: Final = "\x1b[H\x1b[2J\x1b[3J"
_QUIT: Final = ("quit", "q", "exit")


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
                self._save(self.match)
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
            _asked(f"Pass the keyboard to {state.names[seat]}, then press Enter. ")
        self._looking = seat
        self._show(seat)
        return self._answered(state.view(seat))

    def _answered(self, view: Any) -> Match[Any]:
        while True:
            line = _asked(f"{view.names[view.seat]}> ")
            if line.lower() in ("", "help", "?"):
                print(HELP)
            elif line.lower() == "look":
                print(render.text(view))
            else:
                try:
                    after = self.match.apply(typed_action(view, line))
                except CardcomicError as error:
                    print(*paragraph(f"{error} (Type help, or try again.)"), sep="\n")
                else:
                    self._told[None] = self.match.action_count
                    return after

    def _show(self, seat: int | None) -> None:
        """What has happened since this seat last looked, then its table."""
        view = self.match.state.view(seat)
        print()
        for event in self._news(seat):
            print(*paragraph(render.narrate(event, view.names), "> "), sep="\n")
            if isinstance(event, koop.Inspected):
                print(render.text(event.verdict))
        print(f"\n{render.text(view)}\n")
        self._told[seat] = self.match.action_count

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
    try:
        line = input(safe(prompt)).strip()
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
