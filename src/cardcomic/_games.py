"""The games by name, and the types of code that serves both."""

from typing import Any, Final, Protocol, TypeAlias

from cardcomic import couple, koop
from cardcomic.core import GameState, GameView, Match

# Each module has `new_game`, `position`, `rematch`, `State`, `View`, `Rules`, `Pack` and `Stop`.
GAMES: Final[dict[str, Any]] = {"couple": couple, "koop": koop}

GameAction: TypeAlias = couple.Action | koop.Action
"""An action of either game. It has a `token`, and a `player` that is `None` only in a `Join`."""
GameEvent: TypeAlias = couple.Event | koop.Event
"""An event of either game."""


class AnyView(GameView[Any], Protocol):
    """A view of either game. What it gives is a `GameAction`, and it takes any back."""

    def legal_actions(self) -> tuple[GameAction, ...]: ...
    def default_action(self) -> GameAction | None: ...
    def parse(self, token: str) -> GameAction: ...


class AnyState(GameState[Any, AnyView, GameEvent], Protocol):
    """A state of either game, likewise."""

    def legal_actions(self, player: int | None = ...) -> tuple[GameAction, ...]: ...


AnyMatch: TypeAlias = Match[AnyState]
"""A match of either game."""


def is_move(view: GameView[Any], action: object) -> bool:
    """Whether a bot may play this: a listed move or an accepted write-in, but no table action."""
    if isinstance(action, couple.WriteIn):
        return view.why_not(action) is None
    return action in view.legal_actions()
