"""The PettingZoo environment."""

from typing import Any, Final, Generic, SupportsIndex

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from cardcomic import couple
from cardcomic.adapters._encodings.base import A, Encoding, V, plain
from cardcomic.adapters._rewards import dense, score_parts
from cardcomic.adapters._table import set_up
from cardcomic.core import CardcomicError, GameResult, GameState, IllegalAction, SetupError
from cardcomic.core._errors import quoted

_REWARDS: Final = ("score", "dense")
_RENDER_MODES: Final = ("ansi", "human", "svg")


class Environment(AECEnv, Generic[V, A]):  # type: ignore[misc]
    """Either game as a PettingZoo AEC environment. Get one from `env`: the constructor is private.

    It is generic in the game's view and action: `Environment[koop.View, koop.Action]`.

    Attributes:
        encoding: What its observations and actions mean.
    """

    encoding: Encoding[V, A]

    def __init__(
        self, game: str, players: int, pack: Any, rules: Any, reward: str, render_mode: str | None
    ) -> None:
        super().__init__()
        if reward not in _REWARDS:
            raise SetupError(f"reward is 'score' or 'dense', not {quoted(reward)}.")
        if render_mode is not None and render_mode not in _RENDER_MODES:
            raise SetupError(
                f"render_mode is 'ansi', 'human', 'svg' or None, not {quoted(render_mode)}."
            )
        self._table = set_up(game, players, pack, rules)
        self._dense = reward == "dense"
        self._seats = {f"player_{seat}": seat for seat in range(self._table.players)}
        self._state: GameState[Any, Any, Any] | None = None
        self._views: dict[int | None, V] = {}
        self._seed: int | str | None = None
        self._deals = 0

        self.encoding = self._table.encoding
        self.render_mode = render_mode
        self.metadata = {
            "name": f"cardcomic_{game}_v0",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        self.agent_selection = self.possible_agents[0]
        self.observation_spaces = {agent: self._observation_space() for agent in self._seats}
        self.action_spaces = {
            agent: spaces.Discrete(self.encoding.action_count) for agent in self._seats
        }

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
        """Deal a new game.

        Args:
            seed: Deals the game that `new_game` deals for it, and fixes the different games that
                later calls without a seed deal.
            options: Ignored.
        """
        given = plain(seed)
        if given is not None:
            state = self._table.deal(seed=given)
            self._seed, self._deals = given, 0
        elif self._seed is not None:
            self._deals += 1
            state = self._table.deal(seed=f"{self._seed!r}/{self._deals}")
        else:
            state = self._table.deal(seed=None)
        self._state, self._views = state, {}
        self.agents = list(self._seats)
        self.agent_selection = self.agents[state.to_move[0]]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        if self.render_mode == "human":
            self.render()

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        """The selected agent, again and again, until every agent has taken its last step."""
        self._playing()
        return super().agent_iter(max_iter)

    def view(self, agent: str | None) -> V:
        """The game's own `View` for an agent, for bots and pictures. `None` is the spectator."""
        seat = None if agent is None else self._seat(agent)
        if seat not in self._views:
            self._views[seat] = self._playing().view(seat)
        return self._views[seat]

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
        state, agent = self._playing(), self.agent_selection
        if not self.agents:
            raise CardcomicError("The game is over and every agent has left: call reset().")
        if state.is_over:
            self._was_dead_step(action)
            return
        view = self.view(agent)
        try:
            state = state.apply(self.encoding.decode(view, action))  # type: ignore[arg-type]
        except IllegalAction as reason:
            raise self._table.refusal(view.seat, action, reason) from None
        self._state, self._views = state, {}

        self._cumulative_rewards[agent] = 0.0
        # The score comes in one piece at the end, and until then every reward stays 0.
        if self._dense:
            self._pay(dense(view, self.view(agent)))
        elif state.result:
            self._pay(state.result.payoffs)
        if state.result:
            self._finish(state.result)
        self.agent_selection = self.agents[state.to_move[0] if state.to_move else 0]
        if self.render_mode == "human":
            self.render()

    def _pay(self, rewards: Any) -> None:
        self.rewards = dict(zip(self.agents, rewards, strict=True))
        self._accumulate_rewards()

    def _finish(self, result: GameResult) -> None:
        capped = result.ending is couple.Ending.MAX_ROUNDS
        self.terminations = dict.fromkeys(self.agents, not capped)
        self.truncations = dict.fromkeys(self.agents, capped)
        self.infos = {agent: score_parts(result) for agent in self.agents}

    def render(self) -> str | None:
        """The spectator's view: `"ansi"` gives text, `"svg"` a picture, and `"human"` prints."""
        from cardcomic.render import svg, text

        if self.render_mode is None:
            logger.warn("render() draws nothing unless env() was given a render_mode.")
            return None
        picture = (svg if self.render_mode == "svg" else text)(self.view(None))
        if self.render_mode != "human":
            return picture
        print(picture)
        return None

    def close(self) -> None:
        """Nothing is held open, so this does nothing."""

    def _seat(self, agent: str) -> int:
        if not isinstance(agent, str) or agent not in self._seats:
            raise CardcomicError(
                f"There is no agent {quoted(agent)}: they are {', '.join(self._seats)}."
            )
        return self._seats[agent]

    def _playing(self) -> GameState[Any, Any, Any]:
        if self._state is None:
            raise CardcomicError("No game has been dealt yet: call reset() first.")
        return self._state
