"""Whole documents: a body inside `{"format": ..., "game": ..., "kind": ..., KIND: ...}`."""

import json
from collections.abc import Iterable, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, Final, Literal, Protocol, TypeAlias, TypeVar, overload

from cardcomic import couple, koop
from cardcomic._games import GameAction, GameEvent
from cardcomic._words import phrasebook
from cardcomic.codec._kinds import KINDS, LAYOUTS, Expected, expected, home
from cardcomic.codec._read import Reader, check_known
from cardcomic.codec._text import MOST_ACTION_BYTES, MOST_BYTES, check_limits, parse
from cardcomic.codec._write import Writer
from cardcomic.core import (
    CardcomicError,
    FormatError,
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

FORMAT: Final = 2
# The kinds that are only shown, to which a later release may add keys that this one ignores.
_SHOWN: Final = ("view", "event", "events", "result")


class _Hosted(Protocol):
    @property
    def match(self) -> Match[Any]: ...


_Savable: TypeAlias = (
    GameState[Any, Any, Any]
    | GameView[Any]
    | GameResult
    | Match[Any]
    | _Hosted
    | GameAction
    | koop.Scoresheet
    | GameEvent
    | Sequence[GameEvent]
)
_Packs: TypeAlias = Iterable[couple.Pack | koop.Pack]


def dumps(
    value: _Savable, /, *, format: Literal[2] = 2, locale: str | PathLike[str] | None = None
) -> str:
    """A state, view, action, event, result, match, table, scoresheet or list of events, as JSON.

    A value gives the same text in every process. It is one line of ASCII without `<`, so it is
    harmless in a terminal or a `<script>` element. A state, match or table holds every secret.

    Args:
        value: What to write.
        format: 2, the only one that is written.
        locale: The language of labels, prompts and other words: `"de"`, or the path of a
            translator's catalogue.

    Raises:
        FormatError: For any other value, or one that `loads` would refuse for its size or types.
    """
    check_format(format)
    if locale is not None:
        phrasebook(locale)  # An unknown one is refused even if this value has no words.
    if isinstance(value, list | tuple) and not value:
        # Nothing says which game an empty list of events is from.
        return _text(game=None, kind="events", body=[])
    layout, kind = home(value)
    try:
        body = Writer(layout, locale).write(value, layout.kinds[kind])
    except FormatError as error:
        raise inside(f"$.{kind}", error) from None
    return _text(game=layout.game, kind=kind, body=body)


def _text(game: str | None, kind: str, body: object) -> str:
    document = {"format": FORMAT, "game": game, "kind": kind, kind: body}
    text = json.dumps(document, separators=(",", ":")).replace("<", "\\u003c")
    if len(text) > MOST_ACTION_BYTES:
        check_limits(text, MOST_BYTES)
    return text


def check_format(format: object) -> None:
    if not same_number(format, FORMAT):
        raise CardcomicError(
            f"format is 2, not {quoted(format)}. Format 2 has every key of format 1, "
            "which is read but not written."
        )


@overload
def loads(text: str | bytes, /, *, packs: _Packs = ()) -> Any: ...
@overload
def loads(text: str | bytes, /, *, expect: "TypeForm[T]", packs: _Packs = ()) -> T: ...
def loads(text: str | bytes, /, *, expect: Any = LEFT_OUT, packs: _Packs = ()) -> Any:
    """The value that `dumps` wrote in any release so far. The text may come from a stranger.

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


def _read(data: Any, wanted: list[Expected] | None, packs: _Packs) -> object:
    # The envelope is the same in both games.
    envelope = Reader(LAYOUTS["couple"], closed=True)
    format = envelope.member(data, "format", int)
    if not 1 <= format <= FORMAT:
        advice = "; a newer release of cardcomic may read it" if format > FORMAT else ""
        raise fault(f"this release reads formats 1 and 2, not {format}{advice}", "format")
    name = envelope.member(data, "game", Literal[tuple(LAYOUTS)] | None)
    kind = envelope.member(data, "kind", Literal[KINDS])
    check_known(data, ("format", "game", "kind", kind))
    if name is None and (kind != "events" or data.get(kind) != []):
        raise fault("may be null only for an empty list of events", "game")
    options = None if wanted is None else _narrowed(wanted, name, kind)
    if name is None:
        return ()
    layout = LAYOUTS[name]
    if kind not in layout.kinds:
        raise fault(f"{name} has no {kind}", "kind")
    value = Reader(layout, closed=kind not in _SHOWN).member(data, kind, layout.kinds[kind])
    items = value if kind == "events" else (value,)
    if options is not None and not any(set(map(type, items)) <= {*classes} for classes in options):
        raise fault("is not of the expected type", kind)
    try:
        return layout.with_pack(value, packs) if kind == "view" else value
    except FormatError as error:
        raise inside(".view", error) from None


def _narrowed(wanted: list[Expected], name: str | None, kind: str) -> list[tuple[object, ...]]:
    games = {each.game: None for each in wanted if each.kind == kind}
    if not games:
        kinds = " or ".join({each.kind: None for each in wanted})
        raise fault(f"must be {kinds} here, not {kind}", "kind")
    if name is not None and name not in games:
        raise fault(f"must be {' or '.join(games)} here, not {name}", "game")
    return [each.classes for each in wanted if (each.game, each.kind) == (name, kind)]
