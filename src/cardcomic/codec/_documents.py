"""Whole documents: a body inside `{"format": ..., "game": ..., "kind": ..., KIND: ...}`."""

from collections.abc import Iterable, Sequence
from enum import Enum
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final, Literal, TypeAlias, TypeVar, overload

from attrs import astuple

from cardcomic import couple, koop
from cardcomic._words import phrasebook
from cardcomic.codec._expect import GAMES, HOMES, KINDS, Expected, expected
from cardcomic.codec._forms import COUNT, Choice, Locale, Nullable, Write
from cardcomic.codec._game import Game, body_form
from cardcomic.codec._read import check_known, member, reader
from cardcomic.codec._text import MOST_ACTION_BYTES, MOST_BYTES, check_limits, parse
from cardcomic.codec._write import NoPlace, writer
from cardcomic.core import (
    CardcomicError,
    FormatError,
    GameAction,
    GameResult,
    GameState,
    GameView,
    Match,
)
from cardcomic.core._errors import quoted
from cardcomic.core._saving import fault, inside
from cardcomic.core._seats import LEFT_OUT, same_number

if TYPE_CHECKING:
    from typing_extensions import TypeForm

T = TypeVar("T")

FORMATS: Final = (1, 2)

_Event: TypeAlias = couple.Event | koop.Event
_Savable: TypeAlias = (
    GameState[Any, Any, Any]
    | GameView[Any]
    | GameResult
    | Match[Any]
    | GameAction
    | koop.Scoresheet
    | _Event
    | Sequence[_Event]
)
_Packs: TypeAlias = Iterable[couple.Pack | koop.Pack]


def dumps(
    value: _Savable,
    /,
    *,
    format: Literal[1, 2] | None = None,
    locale: str | PathLike[str] | None = None,
) -> str:
    """A state, view, action, event, result, match, scoresheet, or sequence of events, as JSON.

    A value gives the same text in every process. It is one line of ASCII without `<`, so it
    is harmless in a terminal or a `<script>` element. A state or a match holds every secret.

    Args:
        value: What to write.
        format: By default 1, or 2 for a value that format 1 cannot hold.
        locale: The language of labels and of format 2's other words: `"de"`, or the path of a
            translator's catalogue.

    Raises:
        FormatError: For any other value, one that `format=1` cannot hold, a `Rules` subclass with
            fields of its own, or a value that `loads` would refuse for its size or types.
    """
    if format is not None:
        format = checked_format(format)
    if locale is not None:
        phrasebook(locale)  # An unknown one is refused even if this value has no words.
        locale = locale if isinstance(locale, str) else Path(locale)
    if isinstance(value, list | tuple) and not value:
        # Nothing says which game an empty list of events is from.
        return f'{{"format":{format or 1},"game":null,"kind":"events","events":[]}}'
    game, kind = HOMES.get(type(value)) or _home(value)
    if format == 2:
        return _written(value, game, kind, 2, locale)
    try:
        return _written(value, game, kind, 1, locale)
    except FormatError as error:
        refusal = error
    # What is wrong in both formats is not blamed on the first.
    text = _written(value, game, kind, 2, locale)
    if format == 1:
        raise FormatError(f"{refusal.args[0]}; use format=2", refusal.path)
    return text


def checked_format(format: object) -> Literal[1, 2]:
    if not any(same_number(format, known) for known in FORMATS):
        raise CardcomicError(f"format is 1 or 2, not {quoted(format)}.")
    return 1 if format == 1 else 2


def _home(value: object) -> tuple[Game, str]:
    if isinstance(value, Match) and type(value.state) in HOMES:
        return HOMES[type(value.state)][0], "match"
    if isinstance(value, list | tuple):
        homes = {HOMES.get(type(item)) for item in value}
        for game in GAMES.values():
            if homes == {(game, "event")}:
                return game, "events"
        raise FormatError("a list can be saved only if it holds events of one game")
    raise FormatError(
        "only a state, view, action, event, result, match or scoresheet can be saved, "
        f"not {quoted(value)}"
    )


def _written(value: Any, game: Game, kind: str, format: int, locale: Locale) -> str:
    opening, write = _envelope(game, kind, format, locale)
    try:
        text = f"{opening}{write(value)}}}".replace("<", "\\u003c")
    except NoPlace as error:
        raise FormatError(f"format {format} cannot hold {error}", f"$.{kind}") from None
    except CardcomicError:
        raise
    except (TypeError, AttributeError, KeyError, ValueError) as error:
        raise FormatError("holds a value of the wrong type", f"$.{kind}") from error
    # Actions check nothing when they are made, so anything could be inside.
    if kind == "action" and not _same_action(loads(text), value):
        raise FormatError("holds a value of the wrong type", "$.action")
    if len(text) > MOST_ACTION_BYTES:
        check_limits(text, MOST_BYTES)
    return text


@lru_cache(maxsize=256)
def _envelope(game: Game, kind: str, format: int, locale: Locale) -> tuple[str, Write]:
    if not (form := body_form(game, kind, format)):
        raise FormatError(f"format {format} cannot hold a {kind}", f"$.{kind}")
    opening = f'{{"format":{format},"game":"{game.name}","kind":"{kind}","{kind}":'
    return opening, writer(form, locale)


def _same_action(loaded: Any, action: Any) -> bool:
    """A plain string equals an enum's member, but `apply` tells them apart."""
    pairs = zip(astuple(loaded, recurse=False), astuple(action, recurse=False), strict=True)
    return all(one is other if isinstance(one, Enum) else one == other for one, other in pairs)


@overload
def loads(text: str | bytes, /, *, packs: _Packs = ()) -> Any: ...
@overload
def loads(text: str | bytes, /, *, expect: "TypeForm[T]", packs: _Packs = ()) -> T: ...
def loads(text: str | bytes, /, *, expect: Any = LEFT_OUT, packs: _Packs = ()) -> Any:
    """The value that `dumps` wrote, in either format. The text may come from a stranger.

    Args:
        text: JSON, as a string or in UTF-8.
        expect: What to accept, which is also the result's type: a class such as `koop.State`,
            a union such as `koop.Action`, a protocol such as `GameView[Any]`, `Match`,
            `Match[koop.State]`, or `tuple[koop.Event, ...]`. Always give it for a stranger's text.
        packs: Custom packs, among which a view finds its own. Without it a view can do all but
            `sample` and `pack`. States and matches carry their pack with them.

    Raises:
        FormatError: If the text is past a limit, malformed, from a newer release, not what was
            expected, or not playable. Its `path` says where.
    """
    wanted = None if expect is LEFT_OUT else expected(expect)
    packs = _checked_packs(packs)
    only_actions = wanted is not None and all(each.kind == "action" for each in wanted)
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


_read_format: Final = reader(COUNT)
_read_game: Final = reader(Nullable(Choice(tuple(GAMES))))
_read_kind: Final = reader(Choice(KINDS))


def _read(data: Any, wanted: list[Expected] | None, packs: _Packs) -> object:
    format = member(data, "format", _read_format)
    if format not in FORMATS:
        advice = "; a newer release of cardcomic may read it" if format > max(FORMATS) else ""
        raise fault(f"this release reads formats 1 and 2, not {format}{advice}", "format")
    name, kind = member(data, "game", _read_game), member(data, "kind", _read_kind)
    check_known(data, ("format", "game", "kind", kind))
    if name is None and (kind != "events" or data.get(kind) != []):
        raise fault("may be null only for an empty list of events", "game")
    options = None if wanted is None else _narrowed(wanted, name, kind)
    if name is None:
        return ()
    game = GAMES[name]
    if not (form := kind in game.kinds and body_form(game, kind, format)):
        raise fault(f"format {format} of {name} has no {kind}", "kind")
    read = reader(form)
    value = member(
        data, kind, (lambda it: game.with_pack(read(it), packs)) if kind == "view" else read
    )
    items = value if kind == "events" else (value,)
    if options is not None and not any(set(map(type, items)) <= {*classes} for classes in options):
        raise fault("is not of the expected type", kind)
    return value


def _narrowed(wanted: list[Expected], name: str | None, kind: str) -> list[tuple[object, ...]]:
    games = {each.game.name: None for each in wanted if each.kind == kind}
    if not games:
        kinds = " or ".join({each.kind: None for each in wanted})
        raise fault(f"must be {kinds} here, not {kind}", "kind")
    if name is not None and name not in games:
        raise fault(f"must be {' or '.join(games)} here, not {name}", "game")
    return [each.classes for each in wanted if (each.game.name, each.kind) == (name, kind)]
