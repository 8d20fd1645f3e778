"""What the adapters share: a game's settings, a game played by indices, and an environment."""

import warnings
from collections.abc import Mapping, Sequence
from functools import cached_property
from io import BytesIO
from typing import Any, Final, Generic, Literal, TypeAlias, get_args

import numpy as np
from attrs import evolve
from numpy.typing import NDArray

from cardcomic import couple, koop
from cardcomic._games import GAMES
from cardcomic._numbers import whole
from cardcomic.adapters._couple import CoupleEncoding
from cardcomic.adapters._encoding import A, Encoding, V
from cardcomic.adapters._koop import KoopEncoding
from cardcomic.core import CardcomicError, IllegalAction, Match, SetupError
from cardcomic.core._errors import quoted
from cardcomic.core._extras import require
from cardcomic.koop._internal import most

Reward: TypeAlias = Literal["score", "dense"]
RenderMode: TypeAlias = Literal["ansi", "human", "svg", "rgb_array"]

METADATA: Final = {"render_modes": list(get_args(RenderMode)), "render_fps": 1}
_ROUND_CAP: Final = 20
_BONUS: Final = 0.25
# A video needs frames of one size, and a picture's height depends on the table.
_FRAME: Final = (840, 840)


class Setup:
    """A game with its settings. `start` is the state that episodes begin from, or None to deal."""

    def __init__(
        self, game: str, players: int, pack: Any, rules: Any, start: Any = None, vacated: int = 0
    ) -> None:
        check_choice("game", game, list(GAMES))
        self.game = game
        if start is None:
            # One deal checks the arguments, and fills in their defaults.
            state = GAMES[game].new_game(whole(players), seed=0, pack=pack, rules=rules)
        else:
            state = self._checked(start)
            # 2 is the default, so it says nothing.
            if players not in (2, len(state.names), len(getattr(state, "present", state.names))):
                raise SetupError(f"The state to start from has {len(state.names)} seats.")
            for name, given in ("pack", pack), ("rules", rules):
                if given not in (None, getattr(state, name)):
                    raise SetupError(f"The state to start from has its own {name}: give no other.")
        self.seats, self.pack, self.rules = len(state.names) + vacated, state.pack, state.rules
        if _lacks_cap(state):
            # A record stays in reach.
            cap = state.view(None).rounds + _ROUND_CAP + (state.rules.high_score or 0)
            self.rules = evolve(state.rules, max_rounds=cap)
        if game == "koop":
            self.encoding: Encoding[Any, Any] = KoopEncoding(pack=self.pack, rules=self.rules)
        else:
            self.encoding = CoupleEncoding(self.seats, pack=self.pack, rules=self.rules)
        self.start = None if start is None else self.fitted(start)

    def __deepcopy__(self, memo: object) -> "Setup":
        return self

    def deal(self, seed: int | str | None) -> Any:
        return GAMES[self.game].new_game(self.seats, seed=seed, pack=self.pack, rules=self.rules)

    def fitted(self, start: object) -> Any:
        """The state under this setup's round cap, if the encoding can read it."""
        state = self._checked(start)
        if _lacks_cap(state) and evolve(self.rules, max_rounds=None) == state.rules:
            played, cap = state.view(None).rounds, self.rules.max_rounds
            if played >= cap:
                raise SetupError(
                    f"The state to start from has played {played} rounds; the cap is {cap}."
                )
            state = evolve(state, rules=self.rules)
        if other := self.encoding._misfit(state.view(None)):
            raise SetupError(
                f"The state to start from has another {other} than this game. Use env(start=...), "
                "or OpenSpiel's parameters, where vacated counts the seats that were left."
            )
        return state

    def _checked(self, start: Any) -> Any:
        if not isinstance(start, GAMES[self.game].State):
            raise SetupError(f"start is a {self.game}.State, not {quoted(start)}.")
        if start.is_over:
            raise SetupError("The state to start from is over, so nobody has a move.")
        return start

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


def check_choice(name: str, given: object, choices: Sequence[str | None]) -> None:
    if not isinstance(given, str | None) or given not in choices:
        *others, last = map(repr, choices)
        raise SetupError(f"{name} is {', '.join(others)} or {last}, not {quoted(given)}.")


def _lacks_cap(state: Any) -> bool:
    """Partners play Horrible Couple until one says stop, which an agent cannot."""
    return state.game == "couple" and state.cooperative and state.rules.max_rounds is None


class Episode:
    """One game in an environment. Each view, and each list of moves, is worked out once."""

    def __init__(self, setup: Setup, start: Any, seed: int | str | None, reward: Reward) -> None:
        """From a state that fits the setup, or else from a new deal."""
        self.state = start or setup.deal(seed)
        self._encoding = setup.encoding
        self._is_dealt, self._is_dense = start is None, reward == "dense"
        self._match: Match[Any] = Match(self.state)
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
        # A position may hold more than play from a deal can reach.
        return observation if self._is_dealt else np.minimum(observation, self._encoding.high)

    def mask(self, is_asked: bool) -> NDArray[np.int8]:
        """The legal indices of the first seat that is awaited, or none for a seat not asked."""
        if not (is_asked and self.state.to_move):
            return self._encoding._mask(())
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


class Table(Generic[V, A]):
    """What a PettingZoo and a Gymnasium environment have in common."""

    encoding: Encoding[V, A]
    _viewer: int | None = None

    def __init__(self, setup: Setup, reward: Reward, render_mode: RenderMode | None) -> None:
        check_choice("reward", reward, get_args(Reward))
        check_choice("render_mode", render_mode, [*get_args(RenderMode), None])
        self._setup, self._reward, self.encoding = setup, reward, setup.encoding
        self.render_mode: str | None = render_mode

    @cached_property
    def _episode(self) -> Episode:
        """`reset` puts an episode in this one's place."""
        raise CardcomicError("No game has been dealt yet: call reset() first.")

    @property
    def match(self) -> Match[Any]:
        """This episode's game so far, to save or replay. It holds every secret."""
        return self._episode.match

    def _start_in(self, options: object) -> Any:
        """The state that `reset`'s options name, or else the setup's own, if it has one."""
        named = options if isinstance(options, Mapping) else {}
        # Both libraries want other options ignored.
        for name, value in named.items():
            if name != "start" and isinstance(value, couple.State | koop.State):
                message = f"reset() ignores the option {quoted(name)}. Did you mean 'start'?"
                warnings.warn(message, stacklevel=3)
        start = named.get("start")
        return self._setup.start if start is None else self._setup.fitted(start)

    def render(self) -> Any:
        """The table as `"ansi"` text, an `"svg"` or an `"rgb_array"`; `"human"` prints the text.

        It is the agent's view in Gymnasium, and the spectator's in PettingZoo.
        """
        from cardcomic import render  # Training needs none of it.

        if self.render_mode is None:
            warnings.warn("render() draws nothing without env()'s render_mode.", stacklevel=2)
            return None
        view = self._episode.view(self._viewer)
        if self.render_mode == "human":
            print(render.text(view))
            return None
        if self.render_mode == "rgb_array":
            picture = require("PIL.Image", "png").open(BytesIO(render.png(view, scale=1)))
            pad = require("PIL.ImageOps", "png").pad
            return np.array(pad(picture.convert("RGB"), _FRAME, color="white", centering=(0.5, 0)))
        return render.svg(view) if self.render_mode == "svg" else render.text(view)


def _dense(before: Any, after: Any, is_first: bool) -> list[float]:
    """By seat, what a move earned, and a bonus. It reads only what the whole table sees.

    The first move also earns the score that the game started with.
    """
    if after.game == "koop":
        reward = float(after.meatballs - (0 if is_first else before.meatballs))
        if after.builder is not None and len(after.build) > len(before.build):
            reward += _BONUS * (_sound_cards(after) - _sound_cards(before))
        return [reward] * len(after.names)
    rewards = []
    for seat, (old, new) in enumerate(zip(before.scores, after.scores, strict=True)):
        earned = _payoff(after, seat) - (0 if is_first else _payoff(before, seat))
        rewards.append(earned + _BONUS if new > old else earned)
    return rewards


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
