"""The PettingZoo environment."""

from typing import Any, Generic, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from cardcomic._numbers import whole
from cardcomic.adapters import _episode
from cardcomic.adapters._encodings.base import A, Encoding, V
from cardcomic.adapters._episode import Episode, RenderMode, Reward, begun
from cardcomic.adapters._setup import Setup
from cardcomic.core import CardcomicError, Match
from cardcomic.core._errors import quoted


class Environment(AECEnv[str, dict[str, NDArray[Any]], Any], Generic[V, A]):  # type: ignore[misc]
    """Either game as a PettingZoo AEC environment. Get one from `env`: the constructor is private.

    It is generic in the game's view and action: `Environment[koop.View, koop.Action]`.

    Attributes:
        encoding: What its observations and actions mean.
        state_space: The bounds of `state()`.
    """

    encoding: Encoding[V, A]
    state_space: spaces.Box

    def __init__(self, setup: Setup, reward: Reward, render_mode: RenderMode | None) -> None:
        super().__init__()
        _episode.check_options(reward, render_mode)
        self._setup, self._reward = setup, reward
        self._seats = {f"player_{seat}": seat for seat in range(setup.players)}
        self._episode: Episode | None = None
        self._seed: int | str | None = None
        self._deals = 0

        self.encoding = setup.encoding
        self.render_mode = render_mode
        self.metadata = {
            "name": f"cardcomic_{setup.game}_v0",
            "render_modes": list(_episode.RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        self.agent_selection = self.possible_agents[0]
        self.observation_spaces = {agent: self._observation_space() for agent in self._seats}
        self.action_spaces = {
            agent: spaces.Discrete(self.encoding.action_count) for agent in self._seats
        }
        bounds = np.tile([self.encoding.low, self.encoding.high], setup.players)
        self.state_space = spaces.Box(bounds[0], bounds[1], dtype=np.float32)

    def _observation_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(self.encoding.low, self.encoding.high, dtype=np.float32),
            action_mask=spaces.Box(0, 1, (self.encoding.action_count,), np.int8),
        )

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
        match = self._setup.new_match(deal, _episode.start_in(options))
        self._episode, self._seed, self._deals = Episode(match, self._reward), first, deals
        self.agents = list(self._seats)
        self.agent_selection = self.agents[match.state.to_move[0]]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        if self.render_mode == "human":
            self.render()

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        """The selected agent, again and again, until every agent has taken its last step."""
        begun(self._episode)
        return super().agent_iter(max_iter)

    @property
    def match(self) -> Match[Any]:
        """This episode's game so far, to save or replay. It holds every secret."""
        return begun(self._episode).match

    def state(self) -> NDArray[np.float32]:
        """Every agent's observation, end to end, for a centralised critic. It holds secrets."""
        return np.concatenate([self.encoding.observe(self.view(agent)) for agent in self._seats])

    def view(self, agent: str | None) -> V:
        """The game's own `View` for an agent, for bots and pictures. `None` is the spectator."""
        seat = None if agent is None else self._seat(agent)
        view: V = begun(self._episode).view(seat)
        return view

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """An agent's `"observation"`, and its `"action_mask"`: all 0 unless it is selected."""
        view, encoding = self.view(agent), self.encoding
        selected = agent == self.agent_selection
        mask = encoding.mask(view) if selected else np.zeros(encoding.action_count, np.int8)
        return {"observation": encoding.observe(view), "action_mask": mask}

    def step(self, action: SupportsIndex | None) -> None:
        """Take the selected agent's action; once the game is over, `None`.

        Raises:
            IllegalAction: For an action outside the mask. Nothing changes.
        """
        episode, agent = begun(self._episode), self.agent_selection
        if not self.agents:
            raise CardcomicError("The game is over and every agent has left: call reset().")
        if episode.match.state.is_over:
            self._was_dead_step(action)
            return
        seat = self._seats[agent]
        after = self._setup.after(episode.match, episode.view(seat), action)
        rewards = episode.advance(after, seat)

        self._cumulative_rewards[agent] = 0.0
        self.rewards = dict(zip(self.agents, rewards, strict=True))
        self._accumulate_rewards()
        if to_move := after.state.to_move:
            self.agent_selection = self.agents[to_move[0]]
        else:
            # Also at a round cap: agents see it coming, and the score is paid there.
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {agent: episode.score_parts() for agent in self.agents}
            self.agent_selection = self.agents[0]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The spectator's view: `"ansi"` gives text, `"svg"` a picture, and `"human"` prints."""
        return _episode.rendered(self._episode, None, self.render_mode)

    def close(self) -> None:
        """Nothing is held open, so this does nothing."""

    def _seat(self, agent: str) -> int:
        if not isinstance(agent, str) or agent not in self._seats:
            raise CardcomicError(
                f"There is no agent {quoted(agent)}: they are {', '.join(self._seats)}."
            )
        return self._seats[agent]
