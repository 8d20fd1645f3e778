"""The shapes that JSON values take.

Each game lists its records once (`_couple`, `_koop`), with the names that format 1 gives them;
their types are read from the classes. The writer, the reader, the JSON Schemas and the TypeScript
declarations are all made from these forms, so they cannot disagree.
"""

from collections.abc import Callable, Mapping
from enum import StrEnum
from types import NoneType, UnionType
from typing import Any, Final, Literal, TypeAlias, Union, get_args, get_origin, get_type_hints

from attrs import frozen


@frozen
class Scalar:
    """A JSON scalar, under its JSON Schema name. Integers are not negative unless `signed`."""

    type: Literal["string", "integer", "number", "boolean"]
    signed: bool = False


@frozen
class Choice:
    """One of some strings: the members of an enum, which has a `name`, or literals."""

    options: tuple[str, ...]
    name: str = ""


@frozen
class Nullable:
    item: "Form"


@frozen
class Many:
    """A tuple, as an array; of any length unless it has a `size`."""

    item: "Form"
    size: int | None = None


@frozen(eq=False)
class Field:
    """One key of a record.

    Attributes:
        key: Its name in JSON.
        form: Its value's form.
        source: The attribute that holds the value, or a function of the object.
        derived: Whether it only spares a client some rules, and must agree with the other keys.
        write: A quicker way from the object to this value's text.
    """

    key: str
    form: "Form"
    source: str | Callable[[Any], object]
    derived: bool = False
    write: Callable[[Any], str] | None = None


@frozen(eq=False)
class Record:
    """An object with exactly these keys, after `"type"` if it has a `tag`.

    Attributes:
        make: Builds the value. It is passed, by key, the fields that are not derived, and any
            derived one that it names as a parameter.
        lasting: Whether one object turns up in many views, so that its text is worth keeping.
    """

    name: str
    cls: type
    fields: tuple[Field, ...]
    make: Callable[..., Any]
    tag: str | None = None
    lasting: bool = False


@frozen(eq=False)
class Tagged:
    """One of several records, told apart by their tags."""

    name: str
    records: tuple[Record, ...]


@frozen(eq=False)
class IdOr:
    """A record, or a string that names a well-known one."""

    record: Record


@frozen(eq=False)
class Converted:
    """A value that is saved as a simpler one. `write` is a quicker way to the same text."""

    name: str
    cls: type
    form: "Form"
    simplify: Callable[[Any], object]
    restore: Callable[[Any], object]
    write: Callable[[Any], str] | None = None


Form: TypeAlias = Scalar | Choice | Nullable | Many | Record | Tagged | IdOr | Converted

TEXT: Final = Scalar("string")
COUNT: Final = Scalar("integer")
SIGNED: Final = Scalar("integer", signed=True)
TAG: Final = "type"


class Catalogue:
    """One game's forms, by the classes that they stand for."""

    def __init__(self) -> None:
        self._forms: dict[object, Form] = {
            str: TEXT,
            int: COUNT,
            float: Scalar("number", signed=True),
            bool: Scalar("boolean"),
        }

    def choice(self, name: str, enum: type[StrEnum]) -> None:
        self._forms[enum] = Choice(tuple(enum), name)

    def converted(self, form: Converted) -> None:
        self._forms[form.cls] = form

    def record(
        self,
        name: str,
        cls: type,
        keys: str,
        *,
        derived: str = "",
        special: Mapping[str, Form | Field] | None = None,
        make: Callable[..., Any] | None = None,
        tag: str | None = None,
        lasting: bool = False,
    ) -> Record:
        """Lists a class. A key is the attribute of the same name, unless `special` has a `Field`.

        So if an attribute is ever renamed, its key stays and gets such a `Field`.
        """
        fields = []
        for key in (*keys.split(), *derived.split()):
            form = (special or {}).get(key) or self.form(_annotation(cls, key))
            is_derived = key in derived.split()
            fields.append(form if isinstance(form, Field) else Field(key, form, key, is_derived))
        self._forms[cls] = record = Record(name, cls, tuple(fields), make or cls, tag, lasting)
        return record

    def tagged(self, name: str, union: object) -> Tagged:
        records = [self._forms[cls] for cls in get_args(union)]
        tagged = Tagged(name, tuple([form for form in records if isinstance(form, Record)]))
        self._forms[union] = tagged
        return tagged

    def form(self, annotation: object) -> Form:
        if annotation in self._forms:
            return self._forms[annotation]
        origin, parts = get_origin(annotation), get_args(annotation)
        if origin is Literal:
            return Choice(parts)
        if origin is tuple and set(parts) <= {parts[0], ...}:
            return Many(self.form(parts[0]), None if ... in parts else len(parts))
        if origin in (Union, UnionType) and parts[1:] == (NoneType,):
            return Nullable(self.form(parts[0]))
        raise TypeError(f"{annotation} has no form in JSON.")


def _annotation(cls: type, attribute: str) -> object:
    member = getattr(cls, attribute, None)
    if isinstance(member, property):
        return get_type_hints(member.fget)["return"]
    return cls.__annotations__[attribute]
