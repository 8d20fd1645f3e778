"""The games as OpenSpiel registers them, and their observers."""

from collections.abc import Mapping
from typing import Any, ClassVar, Final

import numpy as np
import pyspiel

import cardcomic
from cardcomic import koop
from cardcomic.adapters._encodings.couple_encoding import most_rounds
from cardcomic.adapters._openspiel.parameters import defaults, setup_for
from cardcomic.adapters._openspiel.state import BYTE_VALUES, SEED_BYTES, State
from cardcomic.adapters._openspiel.wording import private_line, view_line
from cardcomic.adapters._setup import Setup
from cardcomic.adapters.encoding import Encoding
from cardcomic.core import CardcomicError
from cardcomic.couple._internal import COOPERATIVE_PLAYERS, MOST_PRESENT
from cardcomic.koop import _internal as koop_internal
from cardcomic.koop._internal import ROUNDS, SEATS, SLOTS, STEPS

_Type: Final = pyspiel.GameType
_TITLES: Final = {"couple": "Horrible Couple", "koop": "KÖ-ØP"}


def _game_type(game: str, utility: Any) -> Any:
    return _Type(
        short_name=f"cardcomic_{game}",
        long_name=_TITLES[game],
        dynamics=_Type.Dynamics.SEQUENTIAL,
        chance_mode=_Type.ChanceMode.EXPLICIT_STOCHASTIC,
        information=_Type.Information.IMPERFECT_INFORMATION,
        utility=utility,
        reward_model=_Type.RewardModel.TERMINAL,
        max_num_players=MOST_PRESENT if game == "couple" else 2,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=defaults(game),
    )


def _extent(setup: Setup) -> tuple[int, int, int, float | None]:
    """The least and the most that a seat can get, the most moves, and what payoffs sum to."""
    if isinstance(setup.rules, koop.Rules):
        most = koop_internal.most(setup.pack)
        # Both choose a page and say that they are ready, and one says whose page is left. A step
        # has a hint, its cards and an end.
        each_round = 2 * len(SEATS) + 1 + STEPS * (2 + SLOTS) + most.keys
        # Both choose a Need, and pick a dial for each Key.
        moves = len(SEATS) * (1 + most.keys) + ROUNDS * each_round + most.bags
        return *most.meatballs, moves, None
    rounds = most_rounds(setup.players, setup.pack, setup.rules)
    # A round is a Response, a card from all but the judge, a pick, and perhaps a redraw by all.
    redraws = setup.players if "redraw" in setup.encoding.actions else 0
    moves = rounds * (setup.players + 1 + redraws)
    return (0, rounds, moves, None) if setup.players == COOPERATIVE_PLAYERS else (0, 1, moves, 1.0)


class Game(pyspiel.Game):  # type: ignore[misc]
    """Either game, from `pyspiel.load_game`.

    Attributes:
        encoding: What its actions and observation tensors mean.
    """

    _name: ClassVar[str]
    encoding: Encoding[Any, Any]

    def __init__(self, parameters: Mapping[str, Any]) -> None:
        self._setup = setup_for(self._name, parameters)
        self.encoding = self._setup.encoding
        least, most, moves, total = _extent(self._setup)
        info = pyspiel.GameInfo(
            num_distinct_actions=self.encoding.action_count,
            max_chance_outcomes=BYTE_VALUES,
            num_players=self._setup.players,
            min_utility=least,
            max_utility=most,
            utility_sum=total,
            max_game_length=moves,
        )
        utility = _Type.Utility.IDENTICAL if total is None else _Type.Utility.CONSTANT_SUM
        super().__init__(_game_type(self._name, utility), info, parameters)

    def new_initial_state(self, start: object = None) -> State:
        """The state before the deal or, with no chance nodes, at a game's state or its JSON."""
        state = State(self)
        if isinstance(start, str):
            start = cardcomic.loads(start, packs=[self._setup.pack])
        if start is not None:
            state._start_from(self._setup.new_match(None, start))
        return state

    def max_chance_nodes_in_history(self) -> int:
        return SEED_BYTES

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "Observer":
        # Asked for the default observer, the C++ side passes the parameters alone.
        if isinstance(iig_obs_type, dict):
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise CardcomicError("These games' observers take no parameters.")
        default = pyspiel.IIGObservationType(perfect_recall=False)
        return Observer(self.encoding, iig_obs_type or default)

    # OpenSpiel's own pickling would bring the game back without its Python attributes.
    def __reduce__(self) -> tuple[Any, ...]:
        return _load, (self._name, self.get_parameters())


def _load(game: str, parameters: Mapping[str, Any]) -> Any:
    register()  # a worker process may not have imported the adapter
    return pyspiel.load_game(f"cardcomic_{game}", parameters)


class CoupleGame(Game):
    _name = "couple"


class KoopGame(Game):
    _name = "koop"


def register() -> None:
    # What is registered must be a class. OpenSpiel lets go of it after Python has shut down, and
    # freeing a function at that point aborts the process.
    pyspiel.register_game(_game_type("koop", _Type.Utility.IDENTICAL), KoopGame)
    # This utility depends on the number of players: a loaded game has the precise one.
    pyspiel.register_game(_game_type("couple", _Type.Utility.GENERAL_SUM), CoupleGame)


class Observer:
    """A seat's view, its secrets alone, or the spectator's view.

    With perfect recall, and for the secrets alone, there is a string but no tensor.
    """

    def __init__(self, encoding: Encoding[Any, Any], kind: Any) -> None:
        self._encoding, self._recalls = encoding, kind.perfect_recall
        self._spectates = kind.private_info == pyspiel.PrivateInfoType.NONE
        self._secrets_alone = not kind.public_info
        if kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS or (
            self._secrets_alone and (self._recalls or self._spectates)
        ):
            raise CardcomicError(
                "An observer sees what is public, with the secrets of one player or of none, or "
                "else one player's present secrets alone."
            )
        has_tensor = not (self._recalls or self._secrets_alone)
        self.tensor = np.zeros(encoding.observation_size, np.float32) if has_tensor else None
        self.dict = {}
        if self.tensor is not None:
            for name, at in encoding.fields.items():
                self.dict[name] = self.tensor[at.min() : at.max() + 1].reshape(at.shape or (1,))

    def set_from(self, state: State, player: int) -> None:
        if self.tensor is not None:
            view = self._view(state, player)
            self.tensor[:] = self._encoding.observe(view) if view else 0

    def string_from(self, state: State, player: int) -> str:
        if self._secrets_alone:
            view = self._view(state, player)
            return private_line(view, state.view(None)) if view else ""
        if self._recalls or state.is_chance_node():
            return state._recall(None if self._spectates else player)
        return view_line(self._view(state, player))

    def _view(self, state: State, player: int) -> Any:
        return None if state.is_chance_node() else state.view(None if self._spectates else player)
