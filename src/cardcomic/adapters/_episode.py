"""What the three adapters share: a game's settings, and one game played by action indices."""

import warnings
from collections.abc import Mapping, Sequence
from io import BytesIO
from typing import Any, Final, Literal, TypeAlias, get_args

import numpy as np
from attrs import evolve, frozen
from numpy.typing import NDArray

from cardcomic import couple, koop
from cardcomic._games import GAMES
from cardcomic._numbers import whole
from cardcomic.adapters._couple import CoupleEncoding
from cardcomic.adapters._encoding import Encoding
from cardcomic.adapters._koop import KoopEncoding
from cardcomic.core import CardcomicError, IllegalAction, Match, SetupError
from cardcomic.core._errors import quoted
from cardcomic.core._extras import require
from cardcomic.koop._internal import most

Reward: TypeAlias = Literal["score", "dense"]
RenderMode: TypeAlias = Literal["ansi", "human", "svg", "rgb_array"]

RENDER_MODES: Final = get_args(RenderMode)
_ROUND_CAP: Final = 20
_BONUS: Final = 0.25
# A video needs frames of one size, and a picture's height depends on the table.
_FRAME: Final = (840, 840)


@frozen(kw_only=True)
class Setup:
    """A game with its settings. `start` is the state that episodes begin from, or None to deal."""

    game: str
    seats: int
    pack: Any
    rules: Any
    encoding: Encoding[Any, Any]
    start: Any = None

    def __deepcopy__(self, memo: object) -> "Setup":
        return self

    def deal(self, seed: int | str | None) -> Any:
        return GAMES[self.game].new_game(self.seats, seed=seed, pack=self.pack, rules=self.rules)

    def fitted(self, start: object) -> Any:
        """The state under this setup's round cap, if the encoding can read it."""
        state = _checked_start(self.game, start)
        if _lacks_cap(state) and evolve(self.rules, max_rounds=None) == state.rules:
            played, cap = state.view(None).rounds, self.rules.max_rounds
            if played >= cap:
                raise SetupError(
                    f"The state to start from has played {played} rounds; the cap is {cap}."
                )
            state = evolve(state, rules=self.rules)
        if other := self.encoding._misfit(state.view(None)):
            raise SetupError(f"The state to start from has another {other} than this game.")
        return state

    def refusal(self, view: Any, index: int) -> IllegalAction:
        """Why an index is outside a view's mask, in the rules' own terms."""
        try:
            reason = view.why_not(self.encoding.decode(view, index))
        except IllegalAction as empty_slot:
            reason = empty_slot
        words = self.encoding.describe(index)
        message = f"Action {index} ({words}) is outside player {view.seat}'s mask. {reason}"
        refusal = IllegalAction(reason.code, message)
        refusal.details = reason.details
        return refusal


def set_up(game: str, players: int, pack: Any, rules: Any, start: object = None) -> Setup:
    check_choice("game", game, list(GAMES))
    if start is None:
        # One deal checks the arguments, and fills in their defaults.
        state = GAMES[game].new_game(whole(players), seed=0, pack=pack, rules=rules)
    else:
        state = _checked_start(game, start)
        seats = len(state.names)
        present = len(state.view(None).present) if game == "couple" else seats
        # 2 is the default, so it says nothing.
        if players not in (2, seats, present):
            raise SetupError(f"The state to start from has {seats} seats.")
        for name, given in ("pack", pack), ("rules", rules):
            if given not in (None, getattr(state, name)):
                raise SetupError(f"The state to start from has its own {name}: give no other.")
    seats, pack, rules = len(state.names), state.pack, state.rules
    if _lacks_cap(state):
        # A record stays in reach.
        cap = state.view(None).rounds + _ROUND_CAP + (rules.high_score or 0)
        rules = evolve(rules, max_rounds=cap)
    encoding: Encoding[Any, Any]
    if game == "koop":
        encoding = KoopEncoding(pack=pack, rules=rules)
    else:
        encoding = CoupleEncoding(seats, pack=pack, rules=rules)
    setup = Setup(game=game, seats=seats, pack=pack, rules=rules, encoding=encoding)
    return setup if start is None else evolve(setup, start=setup.fitted(start))


def check_choice(name: str, given: object, choices: Sequence[str | None]) -> None:
    if not isinstance(given, str | None) or given not in choices:
        *others, last = map(repr, choices)
        raise SetupError(f"{name} is {', '.join(others)} or {last}, not {quoted(given)}.")


def check_options(reward: object, render_mode: object) -> None:
    check_choice("reward", reward, get_args(Reward))
    check_choice("render_mode", render_mode, [*RENDER_MODES, None])


def _checked_start(game: str, start: Any) -> Any:
    if not isinstance(start, GAMES[game].State):
        raise SetupError(f"start is a {game}.State, not {quoted(start)}.")
    if start.is_over:
        raise SetupError("The state to start from is over, so nobody has a move.")
    return start


def _lacks_cap(state: Any) -> bool:
    """Partners play Horrible Couple until one says stop, which an agent cannot."""
    partners = state.game == "couple" and state.view(None).cooperative
    return partners and state.rules.max_rounds is None


def start_in(options: object) -> object:
    """The state that `reset`'s options name. Both libraries want other options ignored."""
    if not isinstance(options, Mapping):
        return None
    for name, value in options.items():
        if name != "start" and isinstance(value, couple.State | koop.State):
            message = f"reset() ignores the option {quoted(name)}. Did you mean 'start'?"
            warnings.warn(message, stacklevel=3)
    return options.get("start")


class Episode:
    """One game in an environment. Each view, and each list of moves, is worked out once."""

    def __init__(self, setup: Setup, seed: int | str | None, start: object, reward: Reward) -> None:
        """From the given state, or else the setup's own, or else a new deal."""
        given = setup.start if start is None else setup.fitted(start)
        self.state = state = given or setup.deal(seed)
        self._encoding = setup.encoding
        self._is_dealt, self._is_dense = given is None, reward == "dense"
        self._match: Match[Any] = Match(state)
        self._actions: list[Any] = []
        self._views: dict[int | None, Any] = {}
        # The awaited seat's moves, and their indices.
        self._listed: tuple[tuple[Any, ...], list[int]] | None = None
        self._followers: dict[int, Any] = {}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_followers": {}}

    @property
    def match(self) -> Match[Any]:
        """Few episodes are ever asked for their history, so it is replayed on demand."""
        for action in self._actions[self._match.action_count :]:
            self._match = self._match.apply(action)
        return self._match

    def view(self, seat: int | None) -> Any:
        if seat not in self._views:
            self._views[seat] = self.state.view(seat)
        return self._views[seat]

    def observe(self, seat: int) -> NDArray[np.float32]:
        # Taken out while it writes, so that an interruption leaves nothing half written.
        follower = self._followers.pop(seat, None) or self._encoding._follower()
        observation: NDArray[np.float32] = follower(self.view(seat))
        self._followers[seat] = follower
        return observation if self._is_dealt else self._encoding._clipped(observation)

    def mask(self) -> NDArray[np.int8]:
        """The legal indices of the first seat that is awaited."""
        _, indices = self._listed or self._list_moves()
        return self._encoding._mask(indices)

    def move(self, index: int) -> Any:
        """The move with an index in that mask, or else `None`."""
        moves, indices = self._listed or self._list_moves()
        return moves[indices.index(index)] if index in indices else None

    def _list_moves(self) -> tuple[tuple[Any, ...], list[int]]:
        view = self.view(self.state.to_move[0])
        moves = view.legal_actions()
        self._listed = moves, self._encoding._indices(view, moves)
        return self._listed

    def play(self, move: Any) -> Sequence[float] | None:
        """Make a legal move, and give each seat's reward for it, or `None` for no reward."""
        before = self.view(move.player) if self._is_dense else None
        self.state = state = self.state.apply(move)
        self._views, self._listed = {}, None
        self._actions.append(move)
        if before:
            return _dense(before, self.view(move.player), is_first=len(self._actions) == 1)
        payoffs: Sequence[float] | None = state.result and state.result.payoffs
        return payoffs

    def worst_return(self) -> float:
        """No legal play from this episode's start earns less."""
        start = self._match.initial.view(None)
        if start.game == "couple":
            return 0
        # A given state may bring debts, and cards whose bonus can be lost.
        debts = min(start.meatballs, 0) - _BONUS * len(start.build)
        return float(most(start.pack).meatballs[0] + debts)

    def score_parts(self) -> dict[str, Any]:
        """The result as plain values, fit for any logger."""
        result = self.state.result
        parts: tuple[str, ...] = ("winners", "scores", "best_streak", "rounds")
        if isinstance(result, koop.Result):
            parts = ("meatballs", "from_pages", "from_needs", "from_baggage", "builds", "needs_met")
        words = {"ending": result.ending.value, "rating": result.rating and result.rating.value}
        return words | {part: getattr(result, part) for part in parts}


def begun(episode: Episode | None) -> Episode:
    if episode is None:
        raise CardcomicError("No game has been dealt yet: call reset() first.")
    return episode


def _dense(before: Any, after: Any, is_first: bool) -> list[float]:
    """By seat, what a move earned, and a bonus. It reads only what the whole table sees.

    The first move also earns the score that the game started with.
    """
    if after.game == "koop":
        reward = _meatballs(after) - (0 if is_first else _meatballs(before))
        if after.builder is not None and len(after.build) > len(before.build):
            reward += _BONUS * (_sound_cards(after) - _sound_cards(before))
        return [reward] * len(after.names)
    rewards = []
    for seat, (old, new) in enumerate(zip(before.scores, after.scores, strict=True)):
        earned = _payoff(after, seat) - (0 if is_first else _payoff(before, seat))
        rewards.append(earned + _BONUS if new > old else earned)
    return rewards


def _meatballs(view: koop.View) -> float:
    return float(view.result.meatballs if view.result else view.meatballs)


def _sound_cards(view: koop.View) -> int:
    """The placed cards that are no reason for the furniture to fall apart."""
    unsound = set()
    for fault in view.lasting_faults:
        unsound.add(fault.cell)
        if fault.direction is not None:
            unsound.add(fault.cell.neighbor(fault.direction))
    return sum(not (tile.is_key or cell in unsound) for cell, tile in view.build.items())


def _payoff(view: couple.View, seat: int) -> float:
    return view.result.payoffs[seat] if view.result else float(view.best_streak)


def rendered(episode: Episode | None, seat: int | None, mode: str | None) -> Any:
    from cardcomic import render  # Training needs none of it.

    if mode is None:
        warnings.warn("render() draws nothing unless env() was given a render_mode.", stacklevel=3)
        return None
    view = begun(episode).view(seat)
    if mode == "human":
        print(render.text(view))
        return None
    if mode == "rgb_array":
        picture = require("PIL.Image", "png").open(BytesIO(render.png(view, scale=1)))
        pad = require("PIL.ImageOps", "png").pad
        return np.array(pad(picture.convert("RGB"), _FRAME, color="white", centering=(0.5, 0)))
    return render.svg(view) if mode == "svg" else render.text(view)
