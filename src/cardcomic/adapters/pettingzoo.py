"""Both games as PettingZoo AEC environments. It needs the `pettingzoo` extra."""

from typing import Any, Literal, overload

from cardcomic import couple, koop
from cardcomic.core._extras import require as _require

_require("pettingzoo", "pettingzoo")

from cardcomic.adapters._episode import RenderMode, Reward  # noqa: E402
from cardcomic.adapters._pettingzoo import Environment  # noqa: E402
from cardcomic.adapters._setup import set_up  # noqa: E402

__all__ = ["Environment", "env"]


@overload
def env(
    game: Literal["couple"],
    players: int = 2,
    *,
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
    pack: couple.Pack | koop.Pack | None = None,
    rules: couple.Rules | koop.Rules | None = None,
    start: couple.State | koop.State | None = None,
    reward: Reward = "score",
    render_mode: RenderMode | None = None,
) -> Environment[Any, Any]:
    """An environment whose agents `player_0`, `player_1`, ... are the seats.

    Args:
        game: Which game.
        players: How many. In Horrible Couple, two cooperate and three to eight compete.
        pack: The cards; by default, the starter pack.
        rules: House rules; by default, the rulebook's. A cooperative game of Horrible Couple
            without `max_rounds` ends after 20 rounds, plus its `high_score`.
        start: A state, such as a position, that every episode starts from instead of a new deal.
            It brings its own players, pack and rules.
        reward: `"score"` pays `result.payoffs` at the end. `"dense"` pays the same as it is
            earned, and 0.25 more for each sound card in the build or each point.
        render_mode: What `render` does.

    Raises:
        SetupError: For a bad argument.
    """
    return Environment(set_up(game, players, pack, rules, start), reward, render_mode)
