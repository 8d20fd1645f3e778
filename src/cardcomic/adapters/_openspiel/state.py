"""A game in progress, as OpenSpiel sees it.

OpenSpiel clones a state by deep-copying its attributes and saves it by pickling them, so they are
few, and all but one small dict are immutable.
"""

from collections.abc import Callable
from typing import Any, Final

import pyspiel

from cardcomic._numbers import whole
from cardcomic.adapters._openspiel.wording import event_lines, view_line
from cardcomic.adapters._setup import Setup
from cardcomic.core import CardcomicError, ErrorCode, IllegalAction, Match
from cardcomic.core._errors import quoted
from cardcomic.core._seats import check_seat, game_over

SEED_BYTES: Final = 8
BYTE_VALUES: Final = 256
_OUTCOMES: Final = [(byte, 1 / BYTE_VALUES) for byte in range(BYTE_VALUES)]


class State(pyspiel.State):  # type: ignore[misc]
    """Eight chance nodes pick a seed, which settles every shuffle; then the seats move in turn."""

    def __init__(self, game: Any) -> None:
        super().__init__(game)
        self._seed = b""
        self._match: Match[Any] | None = None
        # Only in a state that was given or resampled: all that the spectator had seen by then.
        self._public_past: str | None = None
        # By seat, a number of actions, and all that it had seen after them.
        self._recalled: dict[int | None, tuple[int, str]] = {}

    @property
    def _setup(self) -> Setup:
        setup: Setup = self.get_game()._setup
        return setup

    def _start_from(self, match: Match[Any]) -> None:
        self._match, self._public_past = match, view_line(match.state.view(None))

    def view(self, player: int | None) -> Any:
        """The game's own `View` for a seat, for bots and pictures. `None` is the spectator."""
        if self._match is None:
            raise CardcomicError("Nothing is dealt until the opening chance nodes are past.")
        return self._match.state.view(None if player is None else whole(player))

    def current_player(self) -> Any:
        if self._match is None:
            return pyspiel.PlayerId.CHANCE
        to_move = self._match.state.to_move
        return to_move[0] if to_move else pyspiel.PlayerId.TERMINAL

    def is_terminal(self) -> bool:
        return self._match is not None and self._match.state.is_over

    def returns(self) -> list[float]:
        result = self._match and self._match.state.result
        return list(result.payoffs) if result else [0.0] * self._setup.players

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return list(_OUTCOMES) if self._match is None else []

    def _legal_actions(self, player: int) -> list[int]:
        view = self.view(player)
        return sorted(self._setup.encoding._indices(view, view.legal_actions()))

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"seed byte {action}"
        return self._setup.encoding.describe(action)

    def _apply_action(self, action: int) -> None:
        if self._match is None:
            if not 0 <= action < BYTE_VALUES:
                raise IllegalAction(
                    ErrorCode.NOT_AN_ACTION,
                    f"Chance outcomes run from 0 to {BYTE_VALUES - 1}, not {quoted(action)}.",
                )
            self._seed += bytes([action])
            if len(self._seed) == SEED_BYTES:
                self._match = self._setup.new_match(int.from_bytes(self._seed))
        elif self.is_terminal():
            raise game_over()
        else:
            view = self.view(self.current_player())
            self._match = self._setup.after(self._match, view, action)

    def _recall(self, player: int | None) -> str:
        """All that a seat has seen, in order. It is worked out only when asked for."""
        match = self._match
        if match is None:
            return _heading(player) + f"seed bytes: {len(self._seed)}\n"
        done, text = self._recalled.get(player) or (0, self._opening(match, player))
        if done < match.action_count:
            events = match.events(player, since=done)
            if not done:
                events = events[len(match.initial.opening_events(player)) :]
            text += event_lines(events)
        self._recalled[player] = match.action_count, text
        return _heading(player) + text

    def _opening(self, match: Match[Any], player: int | None) -> str:
        if self._public_past is None:
            return event_lines(match.initial.opening_events(player))
        # What another seat really saw would give the true deal away. It gets the public past
        # instead, and what it would know in this deal.
        return self._public_past + ("" if player is None else view_line(match.initial.view(player)))

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "State":
        """A state with the same information state for `player`, and every unknown drawn afresh.

        It keeps nothing of the true deal, so its `history()` starts empty.
        """
        fresh: State = self.get_game().new_initial_state()
        # A sampler need not have more than 32 good bits.
        seed = b"".join([int(sampler() * 2**32 % 2**32).to_bytes(4) for _ in range(2)])
        if self._match is None:
            for byte in seed[: len(self._seed)]:
                fresh.apply_action(byte)
            return fresh
        check_seat(player, self._match.state.names)
        fresh._seed = seed
        fresh._match = Match(self.view(player).sample(int.from_bytes(seed)))
        fresh._public_past = self._recall(None).removeprefix(_heading(None))
        fresh._recalled = {player: (0, self._recall(player).removeprefix(_heading(player)))}
        return fresh

    def __str__(self) -> str:
        """Enough to tell states apart, secrets included."""
        lines = [f"seed {self._seed.hex()}"]
        if self._match is not None:
            if self._public_past is not None:
                start = self._match.initial
                lines = [f"resampled with {lines[0]}" if self._seed else "given"]
                lines += [view_line(start.view(seat)).strip() for seat in range(len(start.names))]
            lines += [f"{action.player}: {action.token}" for action in self._match.actions]
        return "\n".join(lines)


def _heading(player: int | None) -> str:
    return "spectator\n" if player is None else f"player {player}\n"
