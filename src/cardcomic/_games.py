"""The games by name, for code that serves both."""

from typing import Any, Final

from cardcomic import couple, koop

# Each module has `new_game`, `position`, `rematch`, `State`, `View`, `Rules`, `Pack` and `Stop`.
GAMES: Final[dict[str, Any]] = {"couple": couple, "koop": koop}
