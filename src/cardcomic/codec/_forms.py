"""The shapes that JSON values take.

`_classes` works the forms out from the games' classes, and `_format_1` narrows them to the first
format. The writer, the reader and the schemas are all made from them, so they cannot disagree.
"""

from collections.abc import Callable
from enum import Enum, auto
from pathlib import Path
from typing import Any, Final, Literal, TypeAlias

from attrs import frozen

Locale: TypeAlias = str | Path | None
Write: TypeAlias = Callable[[Any], str]

NO_DEFAULT: Final = object()


@frozen
class Scalar:
    """A plain JSON value, under its JSON Schema name. Only `signed` integers may be negative."""

    type: Literal["string", "integer", "number", "boolean", "object"]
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


class Style(Enum):
    """Which of a record's keys are written, and how strictly they are read."""

    EXACT = auto()
    """Format 1: every key and no other. Derived keys must agree with the rest."""
    STORED = auto()
    """What a game goes on from: no derived keys and no defaults. An unknown key is refused."""
    SHOWN = auto()
    """What a client shows: every key. Readers ignore those that are derived or unknown."""


@frozen(eq=False, kw_only=True)
class Field:
    """One key of a record.

    Attributes:
        key: Its name in JSON.
        form: Its value's form.
        source: The attribute that holds the value, or a function of the object.
        default: The value that it has if the key is left out.
        derived: Whether it follows from the other keys, and only spares a client some rules.
        worded: Whether it is words for a player. Its `source` then takes the locale too.
        quick: Makes a quicker way from the object to this key's text in format 1.
    """

    key: str
    form: "Form"
    source: str | Callable[..., object]
    default: object = NO_DEFAULT
    derived: bool = False
    worded: bool = False
    quick: "Callable[[Form, Locale], Write] | None" = None


@frozen(eq=False, kw_only=True)
class Record:
    """An object with these keys, after `"type"` if it has a `tag`.

    Attributes:
        unwritten: The class's other fields. Those that are not derived must be at their defaults.
        make: Builds the value from the keys that are not derived.
        lasting: Whether one object turns up in many views, so that its text is worth keeping.
        house_rules: Whether this is a game's `Rules`.
    """

    name: str
    cls: type
    style: Style
    fields: tuple[Field, ...]
    unwritten: tuple[Field, ...]
    make: Callable[..., Any]
    tag: str | None
    lasting: bool
    house_rules: bool


@frozen(eq=False)
class Tagged:
    """One of several records, told apart by their tags."""

    name: str
    records: tuple[Record, ...]


@frozen(eq=False)
class IdOr:
    """A record, or a string that names a well-known one."""

    record: Record


@frozen(kw_only=True)
class Converted:
    """A value that is saved as a simpler one."""

    name: str
    form: "Form"
    simplify: Callable[[Any], object]
    restore: Callable[[Any], object]
    lasting: bool


Form: TypeAlias = Scalar | Choice | Nullable | Many | Record | Tagged | IdOr | Converted

TEXT: Final = Scalar("string")
COUNT: Final = Scalar("integer")
TAG: Final = "type"


def parts(form: Form) -> list[Form]:
    """The forms directly inside this one."""
    match form:
        case Nullable(item) | Many(item) | IdOr(item) | Converted(form=item):
            return [item]
        case Record():
            return [field.form for field in form.fields]
        case Tagged():
            return list(form.records)
    return []
