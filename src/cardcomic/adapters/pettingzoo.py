"""Both games as PettingZoo AEC environments. It needs the `pettingzoo` extra."""

# ruff: noqa: E402
from cardcomic.core._extras import require

require("pettingzoo", "pettingzoo")

from typing import Any, Literal, SupportsIndex, overload

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from cardcomic import couple, koop
from cardcomic._numbers import whole
from cardcomic.adapters._encoding import A, V
from cardcomic.adapters._episode import METADATA, Episode, RenderMode, Reward, Setup, Table
from cardcomic.core import CardcomicError
from cardcomic.core._errors import quoted

__all__ = ["Environment", "env"]


class Environment(Table[V, A], AECEnv[str, dict[str, NDArray[Any]], Any]):  # type: ignore[misc]
    """Either game as a PettingZoo AEC environment. Get one from `env`: the constructor is private.

    It is generic in the game's view and action: `Environment[koop.View, koop.Action]`.

    Attributes:
        encoding: What its observations and actions mean.
        state_space: The bounds of `state()`.
    """

    state_space: spaces.Box

    def __init__(self, setup: Setup, reward: Reward, render_mode: RenderMode | None) -> None:
        super().__init__(setup, reward, render_mode)
        self._seats = {f"player_{seat}": seat for seat in range(setup.seats)}
        self._no_rewards = dict.fromkeys(self._seats, 0.0)
        self._seed: int | str | None = None
        self._deals = 0

        name = f"cardcomic_{setup.game}_v0"
        self.metadata = METADATA | {"name": name, "is_parallelizable": False}
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        self.agent_selection = self.possible_agents[0]
        low, high, count = self.encoding.low, self.encoding.high, self.encoding.action_count
        self.observation_spaces, self.action_spaces = {}, {}
        for agent in self._seats:
            seen, mask = spaces.Box(low, high), spaces.Box(0, 1, (count,), np.int8)
            self.observation_spaces[agent] = spaces.Dict(observation=seen, action_mask=mask)
            self.action_spaces[agent] = spaces.Discrete(count)
        self.state_space = spaces.Box(np.tile(low, setup.seats), np.tile(high, setup.seats))

    def observation_space(self, agent: str) -> spaces.Dict:
        """A `Dict` of `"observation"` and `"action_mask"`."""
        self._seat(agent)
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        """The encoding's action indices."""
        self._seat(agent)
        return self.action_spaces[agent]

    def reset(self, seed: SupportsIndex | str | None = None, options: object = None) -> None:
        """Begin a new game.

        Args:
            seed: Deals the game that `new_game` deals for it, and fixes the different games that
                later calls without a seed deal.
            options: `{"start": state}` plays this episode from that state. Others are ignored,
                with a warning if they hold a state.
        """
        first: Any = self._seed if seed is None else whole(seed)  # type: ignore[arg-type]
        deals = self._deals + 1 if seed is None else 0
        deal = f"{first!r}/{deals}" if deals and first is not None else first
        self._episode = Episode(self._setup, self._start_in(options), deal, self._reward)
        self._seed, self._deals = first, deals
        self.agents = list(self._seats)
        self.agent_selection = self.agents[self._episode.state.to_move[0]]
        self.rewards = self._no_rewards.copy()
        self._cumulative_rewards = self._no_rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        if self.render_mode == "human":
            self.render()

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        """The selected agent, again and again, until every agent has taken its last step."""
        _ = self._episode  # Before `reset`, a loop that did nothing would hide the mistake.
        return super().agent_iter(max_iter)

    def state(self) -> NDArray[np.float32]:
        """Every agent's observation, end to end, for a centralised critic. It holds secrets."""
        return np.concatenate([self._episode.observe(seat) for seat in self._seats.values()])

    def view(self, agent: str | None) -> V:
        """The game's own `View` for an agent, for bots and pictures. `None` is the spectator."""
        seat = None if agent is None else self._seat(agent)
        view: V = self._episode.view(seat)
        return view

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """An agent's `"observation"`, and its `"action_mask"`: all 0 unless it is selected."""
        seat, episode = self._seat(agent), self._episode
        mask = episode.mask(agent == self.agent_selection)
        return {"observation": episode.observe(seat), "action_mask": mask}

    def step(self, action: SupportsIndex | None) -> None:
        """Take the selected agent's action; once the game is over, `None`.

        Raises:
            IllegalAction: For an action outside the mask. Nothing changes.
        """
        episode, agent = self._episode, self.agent_selection
        if not self.agents:
            raise CardcomicError("The game is over and every agent has left: call reset().")
        if not episode.state.to_move:
            self._was_dead_step(action)
            return
        index = self.encoding._index(action)
        if (move := episode.move(index)) is None:
            raise self._setup.refusal(self.view(agent), index)

        self._cumulative_rewards[agent] = 0.0
        if rewards := episode.play(move):
            self.rewards = dict(zip(self.agents, rewards, strict=True))
            self._accumulate_rewards()
        else:
            self.rewards = self._no_rewards.copy()
        if to_move := episode.state.to_move:
            self.agent_selection = self.agents[to_move[0]]
        else:
            # Also at a round cap: agents see it coming, and the score is paid there.
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {agent: episode.score_parts() for agent in self.agents}
            self.agent_selection = self.agents[0]
        if self.render_mode == "human":
            self.render()

    def close(self) -> None:
        """Nothing is held open, so this does nothing."""

    def _seat(self, agent: str) -> int:
        if not isinstance(agent, str) or agent not in self._seats:
            raise CardcomicError(
                f"There is no agent {quoted(agent)}: they are {', '.join(self._seats)}."
            )
        return self._seats[agent]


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
            It brings its own seats, pack and rules.
        reward: `"score"` pays `result.payoffs` at the end. `"dense"` pays the same as it is
            earned, and 0.25 more for each sound card in the build or each point.
        render_mode: What `render` does. `"rgb_array"` needs the `png` extra.

    Raises:
        SetupError: For a bad argument.
    """
    return Environment(Setup(game, players, pack, rules, start), reward, render_mode)
