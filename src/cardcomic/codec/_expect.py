"""The kinds of document, and those that `loads(expect=...)` lets in."""

from types import UnionType
from typing import Any, Final, NamedTuple, Union, get_args, get_origin

from cardcomic import core
from cardcomic.codec import _couple, _koop
from cardcomic.codec._game import Game
from cardcomic.core import CardcomicError, Match
from cardcomic.core._errors import quoted

GAMES: Final = {game.name: game for game in (_couple.GAME, _koop.GAME)}
KINDS: Final = tuple({kind: None for game in GAMES.values() for kind in game.kinds})

# The game and the kind of document of each class. A match or a list goes by what it holds.
HOMES: Final[dict[object, tuple[Game, str]]] = {
    cls: (game, kind)
    for game in GAMES.values()
    for kind, annotation in game.kinds.items()
    if kind not in ("match", "events")
    for cls in get_args(annotation) or [annotation]
}

_PROTOCOLS: Final[dict[object, str]] = {
    core.GameState: "state",
    core.GameView: "view",
    core.GameAction: "action",
    core.GameResult: "result",
}


class Expected(NamedTuple):
    """A kind of document, and the classes that its value, or each of its events, may have."""

    game: Game
    kind: str
    classes: tuple[object, ...]


def expected(expect: object) -> list[Expected]:
    if found := _expected(expect):
        return found
    name = expect.__name__ if isinstance(expect, type) else quoted(expect)
    raise CardcomicError(f"expect is a type that dumps can write, such as koop.Action, not {name}.")


def _expected(expect: Any) -> list[Expected]:
    expect = getattr(expect, "__value__", expect)  # The alias of a `type` statement.
    origin, parts = get_origin(expect) or expect, get_args(expect)
    if origin in (Union, UnionType):
        return [each for part in parts for each in expected(part)]
    if not isinstance(origin, type):
        return []
    if origin is Match:
        states = expected(core.GameState if parts in ((), (Any,)) else parts[0])
        if all(each.kind == "state" for each in states):
            return [Expected(each.game, "match", (Match,)) for each in states]
    if origin is tuple and parts[1:] == (...,):
        events = expected(parts[0])
        if all(each.kind == "event" for each in events):
            classes = tuple([cls for each in events for cls in each.classes])
            return [Expected(each.game, "events", classes) for each in events]
    if origin in _PROTOCOLS:
        # `GameView[koop.Action]` is one game's; `GameView[Any]` is either's.
        games = _games_named(expect) or set(GAMES.values())
        return [
            Expected(game, kind, (cls,))
            for cls, (game, kind) in HOMES.items()
            if kind == _PROTOCOLS[origin] and game in games
        ]
    return [Expected(*HOMES[origin], (origin,))] if origin in HOMES else []


def _games_named(annotation: object) -> set[Game]:
    if annotation in HOMES:
        return {HOMES[annotation][0]}
    return {game for part in get_args(annotation) for game in _games_named(part)}
