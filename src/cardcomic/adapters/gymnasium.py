"""One seat of either game as a Gymnasium environment. It needs the `gymnasium` extra.

Importing it registers `cardcomic/Couple-v0` and `cardcomic/Koop-v0` for `gymnasium.make`, which
takes the arguments of `env`.
"""

from dataclasses import replace
from typing import Any, Literal, overload

from cardcomic import couple, koop
from cardcomic.core._extras import require as _require

_library = _require("gymnasium", "gymnasium")

from cardcomic.adapters._episode import RenderMode, Reward  # noqa: E402
from cardcomic.adapters._gymnasium import Environment, Partner, is_made  # noqa: E402
from cardcomic.adapters._setup import set_up  # noqa: E402

__all__ = ["Environment", "env"]

_IDS = {"couple": "cardcomic/Couple-v0", "koop": "cardcomic/Koop-v0"}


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
        render_mode: What `render` does.

    Raises:
        SetupError: For a bad argument.
    """
    setup = set_up(game, players, pack, rules, start)
    made: Environment[Any, Any] = Environment(setup, seat, partner, reward, render_mode)
    table = {"game": game, "players": players, "pack": pack, "rules": rules, "start": start}
    agent = {"partner": partner, "seat": seat, "reward": reward, "render_mode": render_mode}
    # Gymnasium's tools make copies from the spec. `reset` cannot seed a bot that is made already.
    spec = _library.spec(_IDS[game])
    made.spec = replace(spec, kwargs=table | agent, nondeterministic=is_made(partner))
    return made


for _game, _id in _IDS.items():
    _library.register(_id, f"{__name__}:env", kwargs={"game": _game})
