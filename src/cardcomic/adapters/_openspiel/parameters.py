"""OpenSpiel's flat parameters, turned into a pack and house rules."""

from collections.abc import Mapping
from typing import Any, Final

from attrs import asdict

from cardcomic import koop
from cardcomic.adapters._setup import GAMES, Setup, set_up
from cardcomic.core import SetupError
from cardcomic.core._errors import quoted

_STARTER: Final = "starter"
# A parameter has one type, so it cannot be a number or None.
_NONE: Final = -1
# Parameters travel in a string like `name(key=value,key=value)`, with no way to escape these.
_PUNCTUATION: Final = "(),=\n"


def defaults(game: str) -> dict[str, Any]:
    rules = asdict(GAMES[game].Rules())
    return {"players": 2, "pack": _STARTER} | {
        name: _NONE if value is None else value for name, value in rules.items()
    }


def setup_for(game: str, parameters: Mapping[str, Any]) -> Setup:
    rules = dict(parameters)
    players, path = rules.pop("players"), rules.pop("pack")
    for name, default in asdict(GAMES[game].Rules()).items():
        if default is None and rules[name] == _NONE:
            rules[name] = None
    return set_up(game, players, _pack(game, path), GAMES[game].Rules(**rules))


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
