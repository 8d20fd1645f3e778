"""Importing this registers `cardcomic_couple` and `cardcomic_koop` with OpenSpiel.

It needs the `openspiel` extra. Get a game from `pyspiel.load_game`.
"""

# ruff: noqa: E402
from cardcomic.core._extras import require

require("pyspiel", "openspiel")

from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from typing import Any, ClassVar, Final

import numpy as np
import pyspiel
from attrs import asdict, fields

import cardcomic
from cardcomic import koop
from cardcomic._games import GAMES
from cardcomic._numbers import whole
from cardcomic.adapters._couple import most_rounds
from cardcomic.adapters._encoding import Encoding
from cardcomic.adapters._episode import Setup
from cardcomic.core import CardcomicError, ErrorCode, IllegalAction, Match, SetupError
from cardcomic.core._errors import quoted
from cardcomic.core._seats import check_seat, game_over
from cardcomic.couple._internal import COOPERATIVE_PLAYERS, MOST_PRESENT
from cardcomic.hexgrid import Hex, Shape, Tile
from cardcomic.koop._internal import ROUNDS, SEATS, SLOTS, STEPS, most

__all__: list[str] = []

_Type: Final = pyspiel.GameType
_TITLES: Final = {"couple": "Horrible Couple", "koop": "KÖ-ØP"}
_STARTER: Final = "starter"
# A parameter has one type, so it cannot be a number or None.
_NONE: Final = -1
# Parameters travel in a string like `name(key=value,key=value)`, with no way to escape these.
_PUNCTUATION: Final = "(),=\n"
_SEED_BYTES: Final = 8
_BYTE_VALUES: Final = 256


def _defaults(game: str) -> dict[str, Any]:
    """A game's parameters: its table, and every house rule."""
    rules = asdict(GAMES[game].Rules())
    table = {"players": 2, "pack": _STARTER} | ({"vacated": 0} if game == "couple" else {})
    return table | {name: _NONE if value is None else value for name, value in rules.items()}


def _pack(game: str, path: str) -> Any:
    if path == _STARTER:
        return None
    if game == "koop" and path.startswith(f"{_STARTER}:"):
        return koop.Pack.shipped(path.partition(":")[2])
    if any(mark in path for mark in _PUNCTUATION):
        raise SetupError(
            f"OpenSpiel cannot save a game whose pack path has any of ( ) , =, as {quoted(path)} "
            "does. Rename the file, or give a relative path."
        )
    from cardcomic import packs

    return packs.load_koop(path) if game == "koop" else packs.load_couple(path)


def _game_type(game: str, utility: Any, seats: int = 2) -> Any:
    return _Type(
        short_name=f"cardcomic_{game}",
        long_name=_TITLES[game],
        dynamics=_Type.Dynamics.SEQUENTIAL,
        chance_mode=_Type.ChanceMode.EXPLICIT_STOCHASTIC,
        information=_Type.Information.IMPERFECT_INFORMATION,
        utility=utility,
        reward_model=_Type.RewardModel.TERMINAL,
        max_num_players=max(MOST_PRESENT, seats) if game == "couple" else 2,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_defaults(game),
    )


def _extent(setup: Setup) -> tuple[int, int, int, float | None]:
    """The least and the most that a seat can get, the most moves, and what payoffs sum to."""
    if isinstance(setup.rules, koop.Rules):
        limit = most(setup.pack)
        # Both choose a page and say that they are ready, and one says whose page is left. A step
        # has a hint, its cards and an end.
        each_round = 2 * len(SEATS) + 1 + STEPS * (2 + SLOTS) + limit.keys
        # Both choose a Need, and pick a dial for each Key.
        moves = len(SEATS) * (1 + limit.keys) + ROUNDS * each_round + limit.bags
        return *limit.meatballs, moves, None
    rounds = most_rounds(setup.seats, setup.pack, setup.rules)
    # A round is a Response, a card from all but the judge, the picks, and perhaps a redraw by all.
    redraws = setup.seats if "redraw" in setup.encoding.actions else 0
    picks = setup.seats if "vote" in setup.encoding.fields else 1
    moves = rounds * (setup.seats + picks + redraws)
    return (0, rounds, moves, None) if setup.seats == COOPERATIVE_PLAYERS else (0, 1, moves, 1.0)


class Game(pyspiel.Game):  # type: ignore[misc]
    """Either game, from `pyspiel.load_game`.

    Attributes:
        encoding: What its actions and observation tensors mean.
    """

    _name: ClassVar[str]
    encoding: Encoding[Any, Any]

    def __init__(self, parameters: Mapping[str, Any]) -> None:
        game, players, vacated = self._name, parameters["players"], parameters.get("vacated", 0)
        if vacated < 0 or (vacated and players == COOPERATIVE_PLAYERS):
            raise SetupError(f"vacated counts the seats left in a contest, and is not {vacated}.")
        rules = {
            name: None if default is None and parameters[name] == _NONE else parameters[name]
            for name, default in asdict(GAMES[game].Rules()).items()
        }
        pack = _pack(game, parameters["pack"])
        self._setup = Setup(game, players, pack, GAMES[game].Rules(**rules), vacated=vacated)
        self.encoding = self._setup.encoding
        worst, best, moves, total = _extent(self._setup)
        info = pyspiel.GameInfo(
            num_distinct_actions=self.encoding.action_count,
            max_chance_outcomes=_BYTE_VALUES,
            num_players=self._setup.seats,
            min_utility=worst,
            max_utility=best,
            utility_sum=total,
            max_game_length=moves,
        )
        utility = _Type.Utility.IDENTICAL if total is None else _Type.Utility.CONSTANT_SUM
        super().__init__(_game_type(self._name, utility, self._setup.seats), info, parameters)

    def new_initial_state(self, start: object = None) -> "State":
        """The state before the deal or, with no chance nodes, at a game's state or its JSON."""
        state = State(self)
        if isinstance(start, str):
            start = cardcomic.loads(start, packs=[self._setup.pack])
        if start is not None:
            state._match = Match(self._setup.fitted(start))
            state._public_past = _view_line(state.view(None))
        return state

    def max_chance_nodes_in_history(self) -> int:
        return _SEED_BYTES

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
    # Unpickling this function imports the adapter, which a worker process may not have done.
    return pyspiel.load_game(f"cardcomic_{game}", parameters)


class CoupleGame(Game):
    _name = "couple"


class KoopGame(Game):
    _name = "koop"


class State(pyspiel.State):  # type: ignore[misc]
    """Eight chance nodes pick a seed, which settles every shuffle; then the seats move in turn.

    OpenSpiel clones a state by deep-copying its attributes and saves it by pickling them, so they
    are few, and all but one small dict are immutable.
    """

    def __init__(self, game: Any) -> None:
        super().__init__(game)
        self._seed = b""
        self._match: Match[Any] | None = None
        # Only in a state that was given or resampled: all that the spectator had seen by then.
        self._public_past: str | None = None
        # By seat, a number of actions, and all that it had seen after them.
        self._recalled: dict[int | None, tuple[int, str]] = {}

    @property
    def _setup(self) -> Setup:
        setup: Setup = self.get_game()._setup
        return setup

    def view(self, player: int | None) -> Any:
        """The game's own `View` for a seat, for bots and pictures. `None` is the spectator."""
        if self._match is None:
            raise CardcomicError("Nothing is dealt until the opening chance nodes are past.")
        return self._match.state.view(None if player is None else whole(player))

    def current_player(self) -> Any:
        if self._match is None:
            return pyspiel.PlayerId.CHANCE
        to_move = self._match.state.to_move
        return to_move[0] if to_move else pyspiel.PlayerId.TERMINAL

    def is_terminal(self) -> bool:
        return self._match is not None and self._match.state.is_over

    def returns(self) -> list[float]:
        result = self._match and self._match.state.result
        return list(result.payoffs) if result else [0.0] * self._setup.seats

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [] if self._match else [(byte, 1 / _BYTE_VALUES) for byte in range(_BYTE_VALUES)]

    def _legal_actions(self, player: int) -> list[int]:
        view = self.view(player)
        return sorted(self._setup.encoding._indices(view, view.legal_actions()))

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"seed byte {action}"
        return self._setup.encoding.describe(action)

    def _apply_action(self, action: int) -> None:
        if self._match is None:
            if not 0 <= action < _BYTE_VALUES:
                raise IllegalAction(
                    ErrorCode.NOT_AN_ACTION,
                    f"Chance outcomes run from 0 to {_BYTE_VALUES - 1}, not {quoted(action)}.",
                )
            if self.get_game().get_parameters().get("vacated"):
                raise SetupError("A deal has no vacated seat: give new_initial_state a state.")
            self._seed += bytes([action])
            if len(self._seed) == _SEED_BYTES:
                self._match = Match(self._setup.deal(int.from_bytes(self._seed)))
        elif self.is_terminal():
            raise game_over()
        else:
            setup, view = self._setup, self.view(self.current_player())
            try:
                self._match = self._match.apply(setup.encoding.decode(view, action))
            except IllegalAction:
                raise setup.refusal(view, action) from None

    def _recall(self, player: int | None) -> str:
        """All that a seat has seen, in order. It is worked out only when asked for."""
        match = self._match
        if match is None:
            return f"seed bytes: {len(self._seed)}\n"
        done, text = self._recalled.get(player) or (0, self._opening(match, player))
        if done < match.action_count:
            events = match.events(player, since=done)
            if not done:
                events = events[len(match.initial.opening_events(player)) :]
            text += _event_lines(events)
        self._recalled[player] = match.action_count, text
        return text

    def _opening(self, match: Match[Any], player: int | None) -> str:
        if (past := self._public_past) is None:
            return _event_lines(match.initial.opening_events(player))
        # What another seat really saw would give the true deal away. It gets the public past
        # instead, and what it would know in this deal.
        return past if player is None else past + _view_line(match.initial.view(player))

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "State":
        """A state with the same information state for `player`, and every unknown drawn afresh.

        It keeps nothing of the true deal, so its `history()` starts empty.
        """
        fresh: State = self.get_game().new_initial_state()
        # A sampler need not have more than 32 good bits.
        seed = b"".join([int(sampler() * 2**32 % 2**32).to_bytes(4) for _ in range(2)])
        if self._match is None:
            for byte in seed[: len(self._seed)]:
                fresh.apply_action(byte)
            return fresh
        check_seat(player, self._match.state.names)
        fresh._seed = seed
        fresh._match = Match(self.view(player).sample(int.from_bytes(seed)))
        fresh._public_past = self._recall(None)
        fresh._recalled = {player: (0, self._recall(player))}
        return fresh

    def __str__(self) -> str:
        """Enough to tell states apart, secrets included."""
        lines = [f"seed {self._seed.hex()}"]
        if self._match is not None:
            if self._public_past is not None:
                start = self._match.initial
                lines = [f"resampled with {lines[0]}" if self._seed else "given"]
                lines += [_view_line(start.view(seat)).strip() for seat in range(len(start.names))]
            lines += [f"{action.player}: {action.token}" for action in self._match.actions]
        return "\n".join(lines)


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
        seat, is_dealt = None if self._spectates else player, not state.is_chance_node()
        if self.tensor is not None:
            self.tensor[:] = self._encoding.observe(state.view(seat)) if is_dealt else 0

    def string_from(self, state: State, player: int) -> str:
        seat, is_dealt = None if self._spectates else player, not state.is_chance_node()
        if self._secrets_alone:
            return _view_line(state.view(seat), without=state.view(None)) if is_dealt else ""
        if is_dealt and not self._recalls:
            return _view_line(state.view(seat))
        return ("spectator\n" if seat is None else f"player {seat}\n") + state._recall(seat)


def _event_lines(events: Iterable[object]) -> str:
    return "".join(f"{_words(event)}\n" for event in events)


def _view_line(view: Any, without: Any = None) -> str:
    """A view, or the parts of it that differ in the view `without`."""
    names = _field_names(view) + (["dealt"] if view.game == "koop" else [])
    parts = {name: _words(getattr(view, name)) for name in names}
    own = [name for name in names if not without or parts[name] != _words(getattr(without, name))]
    return " ".join(f"{name}={parts[name]}" for name in own) + "\n"


def _field_names(value: Any) -> list[str]:
    return [field.name for field in fields(type(value)) if not field.name.startswith("_")]


def _words(value: Any) -> str:
    """An exact, compact string: two values that differ are worded differently."""
    if isinstance(value, Enum):
        return str(value.value)
    if value is None or isinstance(value, int | float | str):
        return repr(value)
    if isinstance(value, tuple | Shape):
        return f"[{' '.join(map(_words, value))}]"
    if isinstance(value, Hex):
        return f"{value.q},{value.r}"
    if isinstance(value, Tile):
        return f"{value.borders}{value.connections}"
    if isinstance(value, Mapping):
        return f"{{{' '.join([f'{_words(key)}:{_words(item)}' for key, item in value.items()])}}}"
    if hasattr(value, "id"):
        return repr(value.id)
    parts = [_words(getattr(value, name)) for name in _field_names(value)]
    return f"{type(value).__name__}({' '.join(parts)})"


# What is registered must be a class. OpenSpiel lets go of it after Python has shut down, and
# freeing a function at that point aborts the process.
pyspiel.register_game(_game_type("koop", _Type.Utility.IDENTICAL), KoopGame)
# This utility depends on the number of players: a loaded game has the precise one.
pyspiel.register_game(_game_type("couple", _Type.Utility.GENERAL_SUM), CoupleGame)
