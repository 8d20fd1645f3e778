"""One game in an environment: its views, rewards, pictures and final `info`."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any, Final, Literal, TypeAlias, get_args

from gymnasium import logger

from cardcomic import couple, koop
from cardcomic.core import CardcomicError, Match, SetupError
from cardcomic.core._errors import quoted

Reward: TypeAlias = Literal["score", "dense"]
RenderMode: TypeAlias = Literal["ansi", "human", "svg"]

RENDER_MODES: Final = get_args(RenderMode)
_BONUS: Final = 0.25


class Episode:
    def __init__(self, match: Match[Any], reward: Reward) -> None:
        self.match, self._reward = match, reward
        self._views: dict[int | None, Any] = {}

    def view(self, seat: int | None) -> Any:
        if seat not in self._views:
            self._views[seat] = self.match.state.view(seat)
        return self._views[seat]

    def advance(self, after: Match[Any], mover: int) -> Sequence[float]:
        """Goes on to the match after one move, and gives each seat's reward for that move."""
        before, first = self.view(mover), self.match.action_count == 0
        self.match, self._views = after, {}
        if self._reward == "dense":
            return _dense(before, self.view(mover), first)
        result = after.state.result
        return result.payoffs if result else (0.0,) * len(before.names)

    def score_parts(self) -> dict[str, Any]:
        """The result as plain values, fit for any logger."""
        result = self.match.state.result
        parts: tuple[str, ...] = ("winners", "scores", "best_streak", "rounds")
        if isinstance(result, koop.Result):
            parts = ("meatballs", "from_pages", "from_needs", "from_baggage", "builds", "needs_met")
        words = {"ending": result.ending.value, "rating": result.rating and result.rating.value}
        return words | {part: getattr(result, part) for part in parts}


def check_options(reward: object, render_mode: object) -> None:
    if reward not in get_args(Reward):
        raise SetupError(f"reward is 'score' or 'dense', not {quoted(reward)}.")
    if render_mode is not None and render_mode not in RENDER_MODES:
        raise SetupError(
            f"render_mode is 'ansi', 'human', 'svg' or None, not {quoted(render_mode)}."
        )


def start_in(options: object) -> object:
    """The state that `reset`'s options name. Both libraries want other options ignored."""
    if not isinstance(options, Mapping):
        return None
    for name, value in options.items():
        if name != "start" and isinstance(value, couple.State | koop.State):
            message = f"reset() ignores the option {quoted(name)}. Did you mean 'start'?"
            warnings.warn(message, stacklevel=3)
    return options.get("start")


def begun(episode: Episode | None) -> Episode:
    if episode is None:
        raise CardcomicError("No game has been dealt yet: call reset() first.")
    return episode


def rendered(episode: Episode | None, seat: int | None, mode: str | None) -> str | None:
    from cardcomic.render import svg, text

    if mode is None:
        logger.warn("render() draws nothing unless env() was given a render_mode.")
        return None
    view = begun(episode).view(seat)
    if mode == "human":
        print(text(view))
        return None
    return svg(view) if mode == "svg" else text(view)


def _dense(before: Any, after: Any, first: bool) -> list[float]:
    """By seat, what a move earned, and a bonus. It reads only what the whole table sees.

    The first move also earns the score that the game started with.
    """
    if isinstance(after, koop.View):
        reward = _meatballs(after) - (0 if first else _meatballs(before))
        if after.builder is not None and len(after.build) > len(before.build):
            reward += _BONUS * (_sound_cards(after) - _sound_cards(before))
        return [reward] * len(after.names)
    return [
        _payoff(after, seat) - (0 if first else _payoff(before, seat)) + _BONUS * (new > old)
        for seat, (old, new) in enumerate(zip(before.scores, after.scores, strict=True))
    ]


def _meatballs(view: koop.View) -> float:
    return float(view.result.meatballs if view.result else view.meatballs)


def _sound_cards(view: koop.View) -> int:
    """The placed cards that are no reason for the furniture to fall apart."""
    unsound = set()
    for fault in view.lasting_faults:
        unsound.add(fault.cell)
        if fault.direction is not None:
            unsound.add(fault.cell.neighbor(fault.direction))
    return sum([not (tile.is_key or cell in unsound) for cell, tile in view.build.items()])


def _payoff(view: couple.View, seat: int) -> float:
    return view.result.payoffs[seat] if view.result else float(view.best_streak)
