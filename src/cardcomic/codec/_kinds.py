"""The kinds of document: which one a value is, and which ones `loads(expect=...)` lets in."""

from types import UnionType
from typing import Any, Final, NamedTuple, Union, get_args, get_origin

from cardcomic import core
from cardcomic._games import AnyState, AnyView
from cardcomic.codec import _couple, _hosting, _koop
from cardcomic.codec._layout import Layout
from cardcomic.core import CardcomicError, FormatError, Match
from cardcomic.core._errors import quoted

LAYOUTS: Final = {layout.game: layout for layout in (_couple.LAYOUT, _koop.LAYOUT)}
for _layout in LAYOUTS.values():
    _hosting.add_table(_layout)
KINDS: Final = tuple({kind: None for layout in LAYOUTS.values() for kind in layout.kinds})


class Expected(NamedTuple):
    """A kind of document, and the classes that its value, or each of its events, may have."""

    game: str
    kind: str
    classes: tuple[object, ...]


# One for each class. A match or a table is in both games, and goes by the state that it holds.
_ALL: Final = [
    Expected(layout.game, kind, (cls,))
    for layout in LAYOUTS.values()
    for kind, hint in layout.kinds.items()
    if kind != "events"
    for cls in get_args(hint) or [hint]
]
_BY_CLASS: Final = {each.classes[0]: each for each in _ALL}
_PROTOCOLS: Final[dict[object, str]] = {
    core.GameState: "state",
    AnyState: "state",
    core.GameView: "view",
    AnyView: "view",
    core.GameResult: "result",
}


def home(value: Any) -> tuple[Layout, str]:
    """A value's game and kind."""
    if isinstance(value, list | tuple):
        homes = {it and (it.game, it.kind) for it in map(_BY_CLASS.get, map(type, value))}
        for layout in LAYOUTS.values():
            if homes == {(layout.game, "event")}:
                return layout, "events"
        raise FormatError("a list can be saved only if it holds events of one game")
    found = _BY_CLASS.get(type(value))
    if found and found.kind in ("match", "table"):
        match = value if isinstance(value, Match) else value.match
        state = _BY_CLASS.get(type(match.state))
        found = state and found._replace(game=state.game)
    if not found:
        raise FormatError(f"only one of {', '.join(KINDS)} can be saved, not {quoted(value)}")
    return LAYOUTS[found.game], found.kind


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
    if origin is Match and parts not in ((), (Any,)):
        states = expected(parts[0])
        is_of_states = all(each.kind == "state" for each in states)
        return [Expected(each.game, "match", (Match,)) for each in states if is_of_states]
    if origin is tuple and parts[1:] == (...,):
        events = expected(parts[0])
        if all(each.kind == "event" for each in events):
            classes = tuple(cls for each in events for cls in each.classes)
            return [Expected(each.game, "events", classes) for each in events]
    if origin in _PROTOCOLS:
        # `GameView[koop.Action]` is one game's; `GameView[Any]` is either's.
        games = _games_named(expect) or LAYOUTS.keys()
        return [each for each in _ALL if each.kind == _PROTOCOLS[origin] and each.game in games]
    return [each for each in _ALL if each.classes == (origin,)]


def _games_named(hint: object) -> set[str]:
    if hint in _BY_CLASS:
        return {_BY_CLASS[hint].game}
    return {game for part in get_args(hint) for game in _games_named(part)}
