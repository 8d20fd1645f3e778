"""The Gymnasium environment."""

from collections.abc import Callable
from inspect import iscoroutinefunction
from typing import Any, Final, Generic, SupportsIndex, TypeAlias

import numpy as np
from gymnasium import Env, spaces
from numpy.typing import NDArray

from cardcomic import bots
from cardcomic._numbers import whole
from cardcomic.adapters import _episode
from cardcomic.adapters._encodings.base import A, Encoding, V
from cardcomic.adapters._episode import Episode, RenderMode, Reward, begun
from cardcomic.adapters._setup import Setup
from cardcomic.bots._bot import seeding
from cardcomic.core import CardcomicError, Match, SetupError
from cardcomic.core._errors import quoted

Partner: TypeAlias = str | Callable[..., bots.Bot[Any, Any]] | bots.Bot[Any, Any]
Observation: TypeAlias = NDArray[np.float32]

_USUAL_PARTNERS: Final = {"couple": bots.TasteBot, "koop": bots.GreedyBuilder}


class Environment(Env[Observation, SupportsIndex], Generic[V, A]):
    """One seat of either game, as a Gymnasium environment. Get one from `env`.

    It is generic in the game's view and action. Its constructor is private.

    Attributes:
        encoding: What its observations and actions mean.
        seat: Where the agent sits.
    """

    metadata = {"render_modes": list(_episode.RENDER_MODES), "render_fps": 1}  # noqa: RUF012
    encoding: Encoding[V, A]
    seat: int

    def __init__(
        self,
        setup: Setup,
        seat: int,
        partner: Partner | None,
        reward: Reward,
        render_mode: RenderMode | None,
    ) -> None:
        _episode.check_options(reward, render_mode)
        self.seat = whole(seat)
        if type(self.seat) is not int or not 0 <= self.seat < setup.players:
            raise SetupError(f"seat is from 0 to {setup.players - 1}, not {quoted(seat)}.")
        self._setup, self._reward = setup, reward
        self._partner = _checked_partner(partner, setup.game)
        self._bots: dict[int, Any] = {}
        self._episode: Episode | None = None
        self._may_step = False
        self._unpaid = 0.0
        self._illegal_actions = 0

        self.encoding = setup.encoding
        self.render_mode = render_mode
        self.observation_space = spaces.Box(self.encoding.low, self.encoding.high, dtype=np.float32)
        self.action_space = spaces.Discrete(self.encoding.action_count)

    @property
    def match(self) -> Match[Any]:
        """This episode's game so far, to save or replay. It holds every secret."""
        return begun(self._episode).match

    def view(self) -> V:
        """The game's own `View` for the agent's seat, for bots and pictures."""
        view: V = begun(self._episode).view(self.seat)
        return view

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now, as SB3-contrib's `MaskablePPO` asks for it."""
        return self.encoding.mask(self.view()).astype(np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begin a new game, with new partners, and play on to the agent's first move.

        Args:
            seed: Deals the game that `new_game` deals for it, and fixes the partners' dice and
                the different games that later calls without a seed deal.
            options: `{"start": state}` plays this episode from that state. Others are ignored,
                with a warning if they hold a state.
        """
        seed = None if seed is None else whole(seed)
        super().reset(seed=seed)
        deal, *seeds = self.np_random.integers(2**63, size=1 + self._setup.players).tolist()
        match = self._setup.new_match(deal if seed is None else seed, _episode.start_in(options))
        self._episode, self._may_step = Episode(match, self._reward), False
        self._unpaid, self._illegal_actions = 0.0, 0
        self._bots = {
            seat: _new_bot(self._partner, seeds[seat] % 2**32)
            for seat in range(self._setup.players)
            if seat != self.seat
        }
        self._tell_bots()
        self._let_bots_move()
        self._may_step = True
        return self._show()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Take the agent's action, then the partners' until the agent has a move again.

        An action outside the mask is replaced by `view.default_action()`, and counted in
        `info["illegal_actions"]`.

        Raises:
            IllegalAction: For what is outside the action space. Nothing changes.
        """
        view: Any = self.view()
        if not self._may_step:
            raise CardcomicError("The episode is over: call reset().")
        self.encoding.describe(action)
        self._may_step = False
        # From a given state, the partners may have ended the game before the agent's first move.
        if not view.result:
            if self.encoding.mask(view)[int(action)]:
                self._apply(self.encoding.decode(view, action))
            else:
                self._illegal_actions += 1
                self._apply(view.default_action())
            self._let_bots_move()
        observation, info = self._show()
        if terminated := self.match.state.is_over:
            info |= begun(self._episode).score_parts()
        reward, self._unpaid, self._may_step = self._unpaid, 0.0, not terminated
        return observation, reward, terminated, False, info

    def render(self) -> Any:
        """The agent's view: `"ansi"` gives text, `"svg"` a picture, and `"human"` prints."""
        return _episode.rendered(self._episode, self.seat, self.render_mode)

    def _show(self) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        view = self.view()
        info = {"action_mask": self.encoding.mask(view), "illegal_actions": self._illegal_actions}
        return self.encoding.observe(view), info

    def _let_bots_move(self) -> None:
        episode = begun(self._episode)
        while (awaited := episode.match.state.to_move) and awaited[0] != self.seat:
            bot, view = self._bots[awaited[0]], episode.view(awaited[0])
            # `apply` alone would let a bot stop the game, or move for the agent.
            if (action := bot.choose(view)) not in view.legal_actions():
                raise CardcomicError(
                    f"The partner {type(bot).__name__} chose {action!r}, which is not one of "
                    "view.legal_actions()."
                )
            self._apply(action)

    def _apply(self, action: Any) -> None:
        episode = begun(self._episode)
        self._unpaid += episode.advance(episode.match.apply(action), action.player)[self.seat]
        self._tell_bots()

    def _tell_bots(self) -> None:
        for seat, bot in self._bots.items():
            observe = getattr(bot, "observe", None)
            if callable(observe) and (events := self.match.last_events(seat)):
                observe(events)


def is_made(partner: object) -> bool:
    """Whether it is a bot, and not something that makes bots."""
    return hasattr(partner, "choose") and not isinstance(partner, type)


def _new_bot(partner: Any, seed: int) -> Any:
    return partner if is_made(partner) else seeding(partner)(seed)


def _checked_partner(partner: object, game: str) -> Any:
    found = _USUAL_PARTNERS[game] if partner is None else partner
    if isinstance(found, str) and found in bots.__all__:
        found = getattr(bots, found)
    cause = None
    try:
        bot = _new_bot(found, 0)
        if any(map(iscoroutinefunction, [bot.choose, getattr(bot, "observe", None)])):
            raise SetupError(
                f"The partner {type(bot).__name__} is async, but an environment awaits nothing. "
                "Give it plain choose and observe methods, which may call asyncio.run."
            )
        if callable(bot.choose):
            return found
    except (TypeError, AttributeError) as error:
        cause = error
    raise SetupError(
        "partner is a bot, its class, a function that makes one from a seed alone, or the name of "
        f"a built-in bot, not {quoted(partner)}."
    ) from cause
