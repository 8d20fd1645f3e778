"""From a game's classes to their forms, which are format 2.

Every field of a class is a key, and every class in the `Action` and `Event` unions has a tag. So a
new house rule, action, event, enum member or field is saved with no change to the codec. A game's
file adds only what the annotations cannot say, such as which properties clients are sent.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from functools import reduce
from inspect import signature
from operator import or_
from types import NoneType, UnionType
from typing import Any, Final, Literal, Union, get_args, get_origin, get_type_hints

import attrs
from attrs import Factory, frozen

from cardcomic.codec._format_1 import is_count
from cardcomic.codec._forms import (
    NO_DEFAULT,
    TEXT,
    Choice,
    Converted,
    Field,
    Form,
    IdOr,
    Locale,
    Many,
    Nullable,
    Record,
    Scalar,
    Style,
    Tagged,
    Write,
)

_SCALARS: Final[dict[object, Form]] = {
    str: TEXT,
    float: Scalar("number", signed=True),
    bool: Scalar("boolean"),
    dict[str, Any]: Scalar("object"),
}


@frozen(kw_only=True)
class Notes:
    """What a class's annotations do not say about its record.

    A function stands for the key of its own name, with the type that it returns. If it has a
    `locale` parameter, it gives words for a player.

    Attributes:
        name: Its name in the schemas, if not the class's.
        derived: The properties and functions that clients are sent besides the fields.
        stored: The properties and functions that are saved in place of the `replaced` fields.
        replaced: Fields that have no key, since `make` gets them back from the `stored` ones.
        make: Builds the value from its keys, if the class itself does not.
        quick: By key, `Field.quick`.
    """

    name: str = ""
    derived: tuple[str | Callable[..., object], ...] = ()
    stored: tuple[str | Callable[..., object], ...] = ()
    replaced: tuple[str, ...] = ()
    make: Callable[..., object] | None = None
    quick: Mapping[str, Callable[[Form, Locale], Write]] = Factory(dict)


class Forms:
    """One game's forms, by the annotations that they stand for. Each is made on first use.

    Attributes:
        notes: By class.
        aliases: Annotations that stand for others, such as a type variable for the game's actions.
        lasting: The annotations whose objects turn up in many views.
    """

    def __init__(self, game: str, *, rules: type, actions: object) -> None:
        self.notes: dict[type, Notes] = {}
        self.aliases: dict[object, object] = {}
        self.lasting: set[object] = {rules}
        self._game, self._rules = game, rules
        self._always_stored = {rules, actions, *get_args(actions)}
        self._unions: dict[object, str] = {}
        self._conversions: dict[object, tuple[object, str, Any, Any]] = {}
        self._forms: dict[tuple[object, Style], Form] = {}

    def tag(self, name: str, union: object) -> None:
        """Gives each class of a union a tag: its name in snake case."""
        self._unions[union] = name

    def convert(
        self,
        annotation: object,
        *,
        to: object,
        simplify: Callable[[Any], object],
        restore: Callable[[Any], object],
        name: str = "",
    ) -> None:
        self._conversions[annotation] = to, name, simplify, restore

    def of(self, annotation: object, style: Style, *, signed: bool = True) -> Form:
        annotation = self.aliases.get(annotation, annotation)
        if annotation is int:
            return Scalar("integer", signed)
        if annotation in _SCALARS:
            return _SCALARS[annotation]
        if annotation in self._always_stored:
            style = Style.STORED
        if (annotation, style) in self._forms:
            return self._forms[annotation, style]
        if named := self._named(annotation, style):
            return self._forms.setdefault((annotation, style), named)
        return self._composed(annotation, style, signed)

    def _named(self, annotation: object, style: Style) -> Form | None:
        if annotation in self._conversions:
            simpler, name, simplify, restore = self._conversions[annotation]
            return Converted(
                name=name,
                form=self.of(simpler, style),
                simplify=simplify,
                restore=restore,
                lasting=annotation in self.lasting,
            )
        if annotation in self._unions:
            return Tagged(self._unions[annotation], self._records(get_args(annotation), style))
        if isinstance(annotation, type) and issubclass(annotation, StrEnum):
            return Choice(tuple(annotation), annotation.__name__)
        if isinstance(annotation, type) and attrs.has(annotation):
            return self._record(annotation, style)
        return None

    def _composed(self, annotation: object, style: Style, signed: bool) -> Form:
        origin, parts = get_origin(annotation), get_args(annotation)
        if origin is Literal and all(isinstance(part, str) for part in parts):
            return Choice(parts)
        if origin is tuple and set(parts) <= {parts[0], ...}:
            size = None if ... in parts else len(parts)
            return Many(self.of(parts[0], style, signed=signed), size)
        if origin in (Union, UnionType) and NoneType in parts:
            others = reduce(or_, [part for part in parts if part is not NoneType])
            return Nullable(self.of(others, style, signed=signed))
        if origin in (Union, UnionType) and parts[1:] == (str,):
            return IdOr(*self._records(parts[:1], style))
        if isinstance(origin, type) and attrs.has(origin):
            return self.of(origin, style)
        raise TypeError(f"{annotation} has no form in JSON.")

    def _records(self, classes: Iterable[type], style: Style) -> tuple[Record, ...]:
        forms = [self.of(cls, style) for cls in classes]
        return tuple([form for form in forms if isinstance(form, Record)])

    def _record(self, cls: type, style: Style) -> Record:
        notes = self.notes.get(cls, Notes())
        name = notes.name or cls.__name__

        def field(key: str, annotation: object, **details: Any) -> Field:
            form = self.of(annotation, style, signed=not is_count(self._game, name, key))
            return Field(key=key, form=form, quick=notes.quick.get(key), **details)

        def computed(source: str | Callable[..., object], *, derived: bool) -> Field:
            function = _getter(cls, source) if isinstance(source, str) else source
            return field(
                source if isinstance(source, str) else source.__name__,
                get_type_hints(function)["return"],
                source=source,
                derived=derived,
                worded="locale" in signature(function).parameters,
            )

        stored = [
            field(it.alias, _annotation(cls, it), source=it.name, default=_default(it))
            for it in attrs.fields(cls)
            # A field that takes no part in `==` is a cache, or a link to the pack.
            if it.init and it.eq and it.alias not in notes.replaced
        ]
        stored += [computed(source, derived=False) for source in notes.stored]
        derived = [computed(source, derived=True) for source in notes.derived]
        is_tagged = any(cls in get_args(union) for union in self._unions)
        return Record(
            name=name,
            cls=cls,
            style=style,
            fields=(*stored, *derived) if style is Style.SHOWN else tuple(stored),
            unwritten=() if style is Style.SHOWN else tuple(derived),
            make=notes.make or cls,
            tag=re.sub("(?<=.)(?=[A-Z])", "_", name).lower() if is_tagged else None,
            lasting=cls in self.lasting,
            house_rules=cls is self._rules,
        )


def _getter(cls: type, name: str) -> Any:
    return getattr(cls, name).fget


def _annotation(cls: type, attribute: "attrs.Attribute[Any]") -> object:
    is_quoted = isinstance(attribute.type, str)
    return get_type_hints(cls)[attribute.name] if is_quoted else attribute.type


def _default(attribute: "attrs.Attribute[Any]") -> object:
    default: Any = attribute.default
    if default is attrs.NOTHING:
        return NO_DEFAULT
    return default.factory() if hasattr(default, "takes_self") else default
