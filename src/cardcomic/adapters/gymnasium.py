"""One seat of either game as a Gymnasium environment. It needs the `gymnasium` extra.

Importing it registers `cardcomic/Couple-v0` and `cardcomic/Koop-v0` for `gymnasium.make`, which
takes the arguments of `env`.
"""

# ruff: noqa: E402
from cardcomic.core._extras import require

require("gymnasium", "gymnasium")

from collections.abc import Callable
from dataclasses import replace
from inspect import iscoroutinefunction
from typing import Any, Final, Literal, SupportsIndex, TypeAlias, get_args, overload

import numpy as np
from gymnasium import Env, register, spaces, spec
from numpy.typing import NDArray

from cardcomic import bots, couple, koop
from cardcomic._numbers import whole
from cardcomic.adapters._encoding import A, V
from cardcomic.adapters._episode import METADATA, Episode, RenderMode, Reward, Setup, Table
from cardcomic.bots._internal import seeded_maker
from cardcomic.core import CardcomicError, SetupError
from cardcomic.core._errors import quoted

__all__ = ["Environment", "env"]

Partner: TypeAlias = str | Callable[..., bots.Bot[Any, Any]] | bots.Bot[Any, Any]
OnIllegal: TypeAlias = Literal["end", "default"]
Observation: TypeAlias = NDArray[np.float32]

_IDS: Final = {"couple": "cardcomic/Couple-v0", "koop": "cardcomic/Koop-v0"}
_USUAL_PARTNERS: Final = {"couple": "TasteBot", "koop": "GreedyBuilder"}


class Environment(Table[V, A], Env[Observation, SupportsIndex]):
    """One seat of either game, as a Gymnasium environment. Get one from `env`.

    It is generic in the game's view and action. Its constructor is private.

    Attributes:
        encoding: What its observations and actions mean.
        seat: Where the agent sits.
    """

    metadata = METADATA
    seat: int

    def __init__(
        self,
        setup: Setup,
        seat: int,
        partner: Partner | None,
        reward: Reward,
        on_illegal: OnIllegal,
        render_mode: RenderMode | None,
    ) -> None:
        super().__init__(setup, reward, render_mode)
        if on_illegal not in get_args(OnIllegal):
            raise SetupError(f"on_illegal is 'end' or 'default', not {quoted(on_illegal)}.")
        self.seat = self._viewer = whole(seat)
        self._check_seat(setup.start)
        self._on_illegal = on_illegal
        self._partner = _checked(_USUAL_PARTNERS[setup.game] if partner is None else partner)
        self.observation_space = spaces.Box(self.encoding.low, self.encoding.high, dtype=np.float32)
        self.action_space = spaces.Discrete(self.encoding.action_count)

    def view(self) -> V:
        """The game's own `View` for the agent's seat, for bots and pictures."""
        view: V = self._episode.view(self.seat)
        return view

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now, as SB3-contrib's `MaskablePPO` asks for it."""
        return self._episode.mask(self._may_step).view(np.bool_)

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
        deal, *seeds = self.np_random.integers(2**63, size=1 + self._setup.seats).tolist()
        self._check_seat(start := self._start_in(options))
        self._episode = Episode(self._setup, start, deal if seed is None else seed, self._reward)
        self._may_step = False  # and so it stays if a partner raises
        self._paid, self._unpaid, self._illegal_actions = 0.0, 0.0, 0
        make = seeded_maker("partner", self._partner)
        self._bots = {n: make(seed % 2**32) for n, seed in enumerate(seeds) if n != self.seat}
        self._tell_bots()
        self._let_bots_move()
        self._may_step = True
        return self._show()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Take the agent's action, then the partners' until the agent has a move again.

        `env`'s `on_illegal` says what an action outside the mask does.

        Raises:
            IllegalAction: For what is outside the action space. Nothing changes.
        """
        episode = self._episode
        if not self._may_step:
            raise CardcomicError("The episode is over: call reset().")
        index = self.encoding._index(action)
        self._may_step = False  # and so it stays if a partner raises
        # From a given state, the partners may have ended the game before the agent's first move.
        if episode.state.to_move:
            if (move := episode.move(index)) is None:
                self._illegal_actions += 1
                if self._on_illegal == "end":
                    return self._forfeit(index)
                move = episode.view(self.seat).default_action()
            self._play(move)
            self._let_bots_move()
        terminated = episode.state.is_over
        self._may_step = not terminated
        observation, info = self._show()
        if terminated:
            info |= episode.score_parts()
        reward, self._unpaid = self._unpaid, 0.0
        self._paid += reward
        return observation, reward, terminated, False, info

    def _forfeit(self, index: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """The last step after an illegal action. Its reward and the return trail all legal play."""
        reward = self._episode.worst_return() - 1 - max(self._paid, 0.0)
        refusal = self._setup.refusal(self.view(), index)
        observation, info = self._show()
        info |= {"ending": "illegal_action", "code": refusal.code.value, "reason": str(refusal)}
        return observation, reward, True, False, info

    def _check_seat(self, start: object) -> None:
        seats = set(range(self._setup.seats))
        if isinstance(start, couple.State):
            seats = set(start.present) - set(start.away)
        if type(self.seat) is not int or self.seat not in seats:
            raise SetupError(f"seat is one of those in play, {seats}, not {quoted(self.seat)}.")

    def _show(self) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        mask = self._episode.mask(self._may_step)
        info = {"action_mask": mask, "illegal_actions": self._illegal_actions}
        return self._episode.observe(self.seat), info

    def _let_bots_move(self) -> None:
        episode = self._episode
        while (awaited := episode.state.to_move) and awaited[0] != self.seat:
            bot, view = self._bots[awaited[0]], episode.view(awaited[0])
            # `apply` alone would let a bot stop the game, or move for the agent.
            if (move := bot.choose(view)) not in view.legal_actions():
                raise CardcomicError(
                    f"The partner {type(bot).__name__} chose {move!r}, which is not one of "
                    "view.legal_actions()."
                )
            self._play(move)

    def _play(self, move: Any) -> None:
        if rewards := self._episode.play(move):
            self._unpaid += rewards[self.seat]
        self._tell_bots()

    def _tell_bots(self) -> None:
        for seat, bot in self._bots.items():
            observe = getattr(bot, "observe", None)
            if callable(observe) and (events := self.match.last_events(seat)):
                observe(events)


def _checked(partner: object) -> object:
    """A bot or what makes one, once a trial has shown that it does."""
    found = getattr(bots, str(partner)) if partner in bots.__all__ else partner
    cause = None
    try:
        bot = seeded_maker("partner", found)(0)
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


@overload
def env(
    game: Literal["couple"],
    players: int = 2,
    *,
    partner: Partner | None = None,
    seat: int = 0,
    pack: couple.Pack | None = None,
    rules: couple.Rules | None = None,
    start: couple.State | None = None,
    reward: Reward = "score",
    on_illegal: OnIllegal = "end",
    render_mode: RenderMode | None = None,
) -> Environment[couple.View, couple.Action]: ...
@overload
def env(
    game: Literal["koop"],
    players: int = 2,
    *,
    partner: Partner | None = None,
    seat: int = 0,
    pack: koop.Pack | None = None,
    rules: koop.Rules | None = None,
    start: koop.State | None = None,
    reward: Reward = "score",
    on_illegal: OnIllegal = "end",
    render_mode: RenderMode | None = None,
) -> Environment[koop.View, koop.Action]: ...
def env(
    game: Literal["couple", "koop"],
    players: int = 2,
    *,
    partner: Partner | None = None,
    seat: int = 0,
    pack: couple.Pack | koop.Pack | None = None,
    rules: couple.Rules | koop.Rules | None = None,
    start: couple.State | koop.State | None = None,
    reward: Reward = "score",
    on_illegal: OnIllegal = "end",
    render_mode: RenderMode | None = None,
) -> Environment[Any, Any]:
    """An environment in which the agent takes one seat, and bots take the others.

    Args:
        game: Which game.
        players: How many seats. In Horrible Couple, two cooperate and three to eight compete.
        partner: The bot in every other seat; by default `GreedyBuilder` or `TasteBot`. Give its
            class, a function that makes it or a built-in bot's name, and each seat of each episode
            gets a new one, called with `seed=` if it takes one. A bot that is made already plays
            them all, with its own dice. If it has `observe(events)`, it is told what it saw.
            Neither that nor `choose` may be `async`.
        seat: The agent's.
        pack: As in `cardcomic.adapters.pettingzoo.env`.
        rules: The same.
        start: The same.
        reward: The same. A step pays for the partners' moves too.
        on_illegal: What an action outside the mask does. `"end"` ends the episode with a return
            below that of any legal play, and `info` has the `code` and the `reason`. `"default"`
            plays `view.default_action()` instead. `info["illegal_actions"]` counts them.
        render_mode: What `render` does.

    Raises:
        SetupError: For a bad argument.
    """
    arguments = dict(locals())
    setup = Setup(game, players, pack, rules, start)
    made: Environment[Any, Any] = Environment(setup, seat, partner, reward, on_illegal, render_mode)
    # Gymnasium's tools make copies from the spec. `reset` cannot seed a bot that is made already.
    is_made = hasattr(partner, "choose") and not isinstance(partner, type)
    made.spec = replace(spec(_IDS[game]), kwargs=arguments, nondeterministic=is_made)
    return made


# Gymnasium reads the render modes from the entry point, before it calls it.
env.metadata = METADATA  # type: ignore[attr-defined]
for _game, _id in _IDS.items():
    register(_id, f"{__name__}:env", kwargs={"game": _game})
