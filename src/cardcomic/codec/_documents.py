"""Whole documents: a body inside `{"format": 1, "game": ..., "kind": ..., KIND: ...}`."""

from collections.abc import Iterable, Sequence
from functools import cache
from types import UnionType
from typing import (
    TYPE_CHECKING,
    Any,
    Final,
    TypeAlias,
    TypeVar,
    Union,
    get_args,
    get_origin,
    overload,
)

from cardcomic import couple, koop
from cardcomic.codec import _couple, _koop
from cardcomic.codec._forms import COUNT, Choice, Converted, Form, Nullable, Record, Tagged
from cardcomic.codec._read import check_keys, member, reader
from cardcomic.codec._shared import FORMAT, Game
from cardcomic.codec._text import MOST_ACTION_BYTES, MOST_BYTES, check_limits, parse
from cardcomic.codec._write import Write, writer
from cardcomic.core import CardcomicError, FormatError, GameResult, GameState, GameView, Match
from cardcomic.core._errors import quoted
from cardcomic.core._saving import fault, inside
from cardcomic.core._seats import LEFT_OUT

if TYPE_CHECKING:
    from typing_extensions import TypeForm

T = TypeVar("T")

GAMES: Final = {game.name: game for game in (_couple.GAME, _koop.GAME)}
KINDS: Final = tuple(_couple.GAME.forms)

_Event: TypeAlias = couple.Event | koop.Event
_Savable: TypeAlias = (
    GameState[Any, Any, Any]
    | GameView[Any]
    | GameResult
    | Match[Any]
    | couple.Action
    | koop.Action
    | _Event
    | Sequence[_Event]
)
_Packs: TypeAlias = Iterable[couple.Pack | koop.Pack]
# A game, a kind of document, and the classes that its value (or each of its events) may have.
_Wanted: TypeAlias = tuple[str, str, tuple[type, ...]]


def _classes(form: Form) -> list[type]:
    if isinstance(form, Tagged):
        return [record.cls for record in form.records]
    return [form.cls] if isinstance(form, Record | Converted) and form.cls is not Match else []


_HOMES: Final = {
    cls: (game.name, kind)
    for game in GAMES.values()
    for kind, form in game.forms.items()
    for cls in _classes(form)
}
# Nothing says which game an empty list of events is from.
_NO_EVENTS: Final = f'{{"format":{FORMAT},"game":null,"kind":"events","events":[]}}'


def dumps(value: _Savable, /) -> str:
    """A state, view, action, event, result, match, or list or tuple of events, as JSON.

    A value gives the same text in every process. It is one line of ASCII without `<`, so it
    is harmless in a terminal or a `<script>` element. A state or a match holds every secret.

    Raises:
        FormatError: For any other value, or one that `loads` would refuse for its size or types.
    """
    if isinstance(value, list | tuple) and not value:
        return _NO_EVENTS
    game, kind = _HOMES.get(type(value)) or _home(value)
    opening, write = _envelope(game, kind)
    try:
        text = f"{opening}{write(value)}}}".replace("<", "\\u003c")
    except (TypeError, AttributeError, KeyError, ValueError) as error:
        raise FormatError("holds a value of the wrong type", f"$.{kind}") from error
    # Actions check nothing when they are made, so anything could be inside; and True == 1.
    if kind == "action" and repr(loads(text)) != repr(value):
        raise FormatError("holds a value of the wrong type", "$.action")
    if len(text) > MOST_ACTION_BYTES:
        check_limits(text)
    return text


def _home(value: object) -> tuple[str, str]:
    if isinstance(value, Match) and type(value.state) in _HOMES:
        return _HOMES[type(value.state)][0], "match"
    if isinstance(value, list | tuple):
        homes = {_HOMES.get(type(item)) for item in value}
        for game in GAMES:
            if homes == {(game, "event")}:
                return game, "events"
        raise FormatError("a list can be saved only if it holds events of one game")
    raise FormatError(
        f"only a state, view, action, event, result or match can be saved, not {quoted(value)}"
    )


@cache
def _envelope(game: str, kind: str) -> tuple[str, Write]:
    opening = f'{{"format":{FORMAT},"game":"{game}","kind":"{kind}","{kind}":'
    return opening, writer(GAMES[game].forms[kind])


@overload
def loads(text: str | bytes, /, *, packs: _Packs = ()) -> Any: ...
@overload
def loads(text: str | bytes, /, *, expect: "TypeForm[T]", packs: _Packs = ()) -> T: ...
def loads(text: str | bytes, /, *, expect: Any = LEFT_OUT, packs: _Packs = ()) -> Any:
    """The value that `dumps` wrote. The text may come from a stranger.

    Args:
        text: JSON, as a string or in UTF-8.
        expect: What to accept, which is also the result's type: a class such as `koop.State`,
            a union such as `koop.Action`, `Match`, `Match[koop.State]`, or
            `tuple[koop.Event, ...]`. Always give it for a stranger's text.
        packs: Custom packs, among which a view finds its own. Without it a view can do all but
            `sample` and `pack`. States and matches carry their pack with them.

    Raises:
        FormatError: If the text is past a limit, malformed, from a newer format, not what was
            expected, or impossible under the rules. Its `path` says where.
    """
    wanted = None if expect is LEFT_OUT else _wanted(expect)
    packs = _checked_packs(packs)
    only_actions = wanted is not None and all(kind == "action" for _, kind, _ in wanted)
    data = parse(text, MOST_ACTION_BYTES if only_actions else MOST_BYTES)
    try:
        return _read(data, wanted, packs)
    except FormatError as error:
        raise inside("$", error) from None


def _checked_packs(packs: _Packs) -> _Packs:
    for pack in (packs := tuple(packs) if isinstance(packs, Iterable) else (None,)):
        if not isinstance(pack, couple.Pack | koop.Pack):
            raise CardcomicError("packs is a list of couple.Pack or koop.Pack objects.")
    return packs


def _wanted(expect: object) -> list[_Wanted]:
    origin, parts = get_origin(expect), get_args(expect)
    if origin in (Union, UnionType):
        return [wanted for part in parts for wanted in _wanted(part)]
    if expect is Match or (origin is Match and parts == (Any,)):
        return [(game, "match", (Match,)) for game in GAMES]
    if origin is Match and all(kind == "state" for _, kind, _ in _wanted(parts[0])):
        return [(game, "match", (Match,)) for game, _, _ in _wanted(parts[0])]
    if origin is tuple and parts[1:] == (...,):
        events = _wanted(parts[0])
        if all(kind == "event" for _, kind, _ in events):
            classes = tuple([cls for _, _, (cls,) in events])
            return [(game, "events", classes) for game, _, _ in events]
    if isinstance(expect, type) and expect in _HOMES:
        return [(*_HOMES[expect], (expect,))]
    name = expect.__name__ if isinstance(expect, type) else quoted(expect)
    raise CardcomicError(f"expect is a type that dumps can write, such as koop.Action, not {name}.")


def _read(data: Any, wanted: list[_Wanted] | None, packs: _Packs) -> object:
    version = member(data, "format", reader(COUNT))
    if version != FORMAT:
        advice = "; a newer release of cardcomic may read it" if version > FORMAT else ""
        raise fault(f"this release reads format {FORMAT}, not {version}{advice}", "format")
    name = member(data, "game", reader(Nullable(Choice(tuple(GAMES)))))
    kind = member(data, "kind", reader(Choice(KINDS)))
    check_keys(data, ("format", "game", "kind", kind))
    if name is None and (kind != "events" or data[kind] != []):
        raise fault("may be null only for an empty list of events", "game")
    options = None if wanted is None else _narrowed(wanted, name, kind)
    if name is None:
        return ()
    value = member(data, kind, lambda body: _body(GAMES[name], kind, body, packs))
    items = value if kind == "events" else (value,)
    if options is not None and not any(set(map(type, items)) <= {*classes} for classes in options):
        raise fault("is not of the expected type", kind)
    return value


def _narrowed(wanted: list[_Wanted], name: str | None, kind: str) -> list[tuple[type, ...]]:
    games = {game: None for game, other, _ in wanted if other == kind}
    if not games:
        kinds = " or ".join({other: None for _, other, _ in wanted})
        raise fault(f"must be {kinds} here, not {kind}", "kind")
    if name is not None and name not in games:
        raise fault(f"must be {' or '.join(games)} here, not {name}", "game")
    return [classes for game, other, classes in wanted if (game, other) == (name, kind)]


def _body(game: Game, kind: str, body: object, packs: _Packs) -> object:
    value = reader(game.forms[kind])(body)
    return game.with_pack(value, packs) if kind == "view" else value
