"""What code that knows no particular game can rely on."""

from typing import TYPE_CHECKING, Any, Literal, Protocol, Self, TypeVar

from cardcomic.core._cautions import Caution
from cardcomic.core._errors import IllegalAction

if TYPE_CHECKING:
    # With defaults, a bare `GameView` is no unknown type to pyright. Python 3.11 has none.
    import typing_extensions

    A = typing_extensions.TypeVar("A", default=Any)
    V_co = typing_extensions.TypeVar("V_co", covariant=True, default=Any)
    E_co = typing_extensions.TypeVar("E_co", covariant=True, default=Any)
else:
    A = TypeVar("A")
    V_co = TypeVar("V_co", covariant=True)
    E_co = TypeVar("E_co", covariant=True)


class GameAction(Protocol):
    """An action of either game."""

    @property
    def player(self) -> int | None:
        """Whose it is. Only `Join` is nobody's yet."""

    @property
    def token(self) -> str:
        """A short text that `view.parse` reads back."""


class GameResult(Protocol):
    """The result of either game."""

    @property
    def ending(self) -> str:
        """Why the game ended."""

    @property
    def payoffs(self) -> tuple[float, ...]:
        """A number for each seat; more is better."""


class GameView(Protocol[A]):
    """A view of either game, generic in its actions. See the games' `View` for each member."""

    @property
    def game(self) -> Literal["couple", "koop"]: ...
    @property
    def player(self) -> int | None: ...
    @property
    def seat(self) -> int: ...
    @property
    def names(self) -> tuple[str, ...]: ...
    @property
    def phase(self) -> str: ...
    @property
    def to_move(self) -> tuple[int, ...]: ...
    @property
    def turn(self) -> int: ...
    @property
    def result(self) -> GameResult | None: ...
    def legal_actions(self) -> tuple[A, ...]: ...
    def default_action(self) -> A | None: ...
    def why_not(self, action: A) -> IllegalAction | None: ...
    def cautions(self, action: A) -> tuple[Caution, ...]: ...
    def label(self, action: A) -> str: ...
    def parse(self, token: str) -> A: ...
    def sample(self, seed: int | str | None = None) -> "GameState[A, Self, Any]": ...


class GameState(Protocol[A, V_co, E_co]):
    """A state of either game, generic in its actions, views and events.

    See the games' `State` for each member.
    """

    @property
    def game(self) -> Literal["couple", "koop"]: ...
    @property
    def names(self) -> tuple[str, ...]: ...
    @property
    def phase(self) -> str: ...
    @property
    def to_move(self) -> tuple[int, ...]: ...
    @property
    def turn(self) -> int: ...
    @property
    def is_over(self) -> bool: ...
    @property
    def result(self) -> GameResult | None: ...
    def legal_actions(self, player: int | None = ...) -> tuple[A, ...]: ...
    def apply(self, action: A) -> Self: ...
    def why_not(self, action: A) -> IllegalAction | None: ...
    def view(self, player: int | None) -> V_co: ...
    def events(self, action: A, player: int | None) -> tuple[E_co, ...]: ...
    def opening_events(self, player: int | None) -> tuple[E_co, ...]: ...
