"""Rules for the tabletop games Horrible Couple (`couple`) and KÖ-ØP (`koop`)."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from cardcomic.core import (
    CardcomicError,
    Caution,
    CautionCode,
    ErrorCode,
    FormatError,
    GameResult,
    GameState,
    GameView,
    IllegalAction,
    Match,
    PackError,
    PackWarning,
    SetupError,
    _notebook,
)

__version__ = "2.0.0"

__all__ = [
    "AnyMatch",
    "CardcomicError",
    "Caution",
    "CautionCode",
    "ErrorCode",
    "FormatError",
    "GameAction",
    "GameEvent",
    "GameResult",
    "GameState",
    "GameView",
    "IllegalAction",
    "Match",
    "PackError",
    "PackWarning",
    "SetupError",
    "couple",
    "dumps",
    "hexgrid",
    "koop",
    "loads",
]

_notebook.draw = lambda view: _import_module("cardcomic.render").svg(view)

if TYPE_CHECKING:
    from cardcomic import couple, hexgrid, koop
    from cardcomic._games import AnyMatch, GameAction, GameEvent
    from cardcomic.codec import dumps, loads
else:
    _HOMES = dict.fromkeys(["AnyMatch", "GameAction", "GameEvent"], "_games")
    _HOMES |= dict.fromkeys(["dumps", "loads"], "codec")

    def __getattr__(name):
        # Importing the package costs nothing for the game or the codec that goes unused.
        if name in _HOMES:
            globals()[name] = value = getattr(_import_module(f"cardcomic.{_HOMES[name]}"), name)
            return value
        if name in ("couple", "koop", "hexgrid", "bots", "render", "codec", "packs", "hosting"):
            return _import_module(f"cardcomic.{name}")
        raise AttributeError(f"module 'cardcomic' has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})
