"""The one reading of a game's classes, which the writer, the reader and the schemas all follow.

A field is a key, and a class in the `Action` or `Event` union has a tag. So a new house rule,
action, event or field is saved with no change to the codec. Each game's file adds only what the
annotations cannot say, such as which properties clients are sent.
"""

import re
from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import cache, reduce
from inspect import signature
from operator import attrgetter, or_
from types import NoneType, UnionType
from typing import Any, Final, Literal, NewType, Union, get_args, get_origin, get_type_hints

import attrs
from attrs import Factory, define, frozen

TAG: Final = "type"
REQUIRED: Final = object()

# A plain `int` is a count, which is never negative.
Signed = NewType("Signed", int)

_SCALARS: Final[dict[object, str]] = {
    int: "integer",
    Signed: "integer",
    str: "string",
    float: "number",
    bool: "boolean",
    dict[str, Any]: "object",
}

# The migrations. By game and class, the value of a key that a stored document leaves out, where
# that is not today's default: a game plays on by the rules that it began with.
_LEFT_OUT: Final[dict[tuple[str, str], dict[str, object]]] = {
    ("couple", "Rules"): {"copies": "distinct"},
    ("couple", "State"): {"zero_wins": True},
    ("koop", "Rules"): {"first_piece": "any"},
    ("koop", "Fault"): {"needs": 0, "has": 0},
}


@frozen(kw_only=True)
class Notes:
    """What a class's annotations do not say about its keys.

    A function stands for the key of its own name, with the type that it returns. If it has a
    `locale` parameter, it gives words for a player.

    Attributes:
        name: Its name in the schemas, if not the class's.
        derived: Properties and functions that spare a client the rules. Loading ignores them.
        stored: Properties and functions that are saved in place of the `replaced` fields.
        replaced: Fields that have no key, since `make` gets them back from the others.
        signed: The keys whose number may be negative.
        make: Builds and checks the value from its keys, if the class itself does not.
    """

    name: str = ""
    derived: tuple[str | Callable[..., object], ...] = ()
    stored: tuple[str | Callable[..., object], ...] = ()
    replaced: tuple[str, ...] = ()
    signed: tuple[str, ...] = ()
    make: Callable[..., object] | None = None


@frozen(kw_only=True)
class Conversion:
    """A value that is saved as one of the type `to`. With a `name`, the schemas name it."""

    to: object
    simplify: Callable[[Any], object]
    restore: Callable[[Any], object]
    name: str = ""


@frozen(kw_only=True)
class Key:
    """One key of a JSON object. If it is `worded`, `get` takes the locale too."""

    name: str
    type: object
    get: Callable[..., object]
    default: object = REQUIRED
    derived: bool = False
    worded: bool = False


@define(eq=False, kw_only=True)
class Layout:
    """How one game's values lie in JSON.

    Attributes:
        game: Its name in a document.
        kinds: For each kind of document, the type of its body.
        unions: The name of each union whose classes are told apart by a tag.
        closed: The classes in which an unknown key is refused in any kind of document.
        with_pack: Gives a loaded view its pack, if that is among these or is shipped.
        aliases: Types that stand for others, such as a type variable for the game's actions.
    """

    game: str
    kinds: dict[str, Any]
    unions: dict[object, str]
    closed: set[type]
    with_pack: Callable[[Any, Iterable[Any]], object]
    notes: dict[type, Notes] = Factory(dict)
    conversions: dict[object, Conversion] = Factory(dict)
    aliases: dict[object, object] = Factory(dict)

    def name(self, cls: type) -> str:
        return self.notes.get(cls, Notes()).name or cls.__name__


@cache
def form(layout: Layout, hint: Any) -> tuple[Any, ...]:
    """What a type is in JSON: a word for its kind, and then its parts."""
    hint = layout.aliases.get(hint, hint)
    origin, parts = get_origin(hint), get_args(hint)
    if hint in _SCALARS:
        return (_SCALARS[hint],)
    if hint in layout.conversions:
        return "converted", layout.conversions[hint]
    if hint in layout.unions:
        return "tagged", {tag(layout, cls): cls for cls in parts}
    if isinstance(hint, type) and issubclass(hint, StrEnum):
        return "choice", {str(member): member for member in hint}
    if isinstance(hint, type) and attrs.has(hint):
        return "record", hint
    if origin is Literal:
        return "choice", {option: option for option in parts}
    if origin is tuple and set(parts) <= {parts[0], ...}:
        return "array", parts[0], None if ... in parts else len(parts)
    if origin in (Union, UnionType) and NoneType in parts:
        return "nullable", reduce(or_, [part for part in parts if part is not NoneType])
    if origin in (Union, UnionType) and parts[1:] == (str,):
        return "id or record", parts[0]
    if isinstance(origin, type) and attrs.has(origin):
        return form(layout, origin)
    raise TypeError(f"{hint} has no form in JSON.")


@cache
def tag(layout: Layout, cls: type) -> str | None:
    """A class's name in snake case, if it is one of a union's."""
    if any(cls in get_args(union) for union in layout.unions):
        return re.sub("(?<=.)(?=[A-Z])", "_", layout.name(cls)).lower()
    return None


@cache
def keys(layout: Layout, cls: Any) -> dict[str, Key]:
    notes = layout.notes.get(cls, Notes())
    left_out = _LEFT_OUT.get((layout.game, layout.name(cls)), {})
    found = [
        Key(
            name=field.alias,
            type=get_type_hints(cls)[field.name] if isinstance(field.type, str) else field.type,
            get=attrgetter(field.name),
            default=left_out.get(field.alias, _default(field.default)),
        )
        for field in attrs.fields(cls)
        # A private field that takes no part in `==` is a cache, or a link to the pack.
        if field.init and (field.eq or field.name[0] != "_") and field.alias not in notes.replaced
    ]
    found += [_computed(cls, source, derived=False) for source in notes.stored]
    found += [_computed(cls, source, derived=True) for source in notes.derived]
    return {key.name: _signed(key) if key.name in notes.signed else key for key in found}


def _default(default: Any) -> object:
    if default is attrs.NOTHING:
        return REQUIRED
    return default.factory() if hasattr(default, "takes_self") else default


def _computed(cls: type, source: str | Callable[..., object], *, derived: bool) -> Key:
    function = getattr(cls, source).fget if isinstance(source, str) else source
    return Key(
        name=source if isinstance(source, str) else source.__name__,
        type=get_type_hints(function)["return"],
        get=function,
        derived=derived,
        worded="locale" in signature(function).parameters,
    )


def _signed(key: Key) -> Key:
    return attrs.evolve(key, type=Signed if key.type is int else Signed | None)
