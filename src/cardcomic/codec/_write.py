"""From values to JSON text.

A server writes a view for every seat after every move, so each record gets a function compiled
for it, as attrs does for `__init__`, and the text of cards and the like is kept. The text depends
on the value alone: never on what is kept, nor on the order of a set or a dict.
"""

import json
from collections.abc import Callable
from functools import cache, lru_cache, partial
from inspect import get_annotations
from json.encoder import encode_basestring_ascii
from typing import Any, Final

from cardcomic.codec._forms import (
    NO_DEFAULT,
    TAG,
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
    parts,
)
from cardcomic.codec._text import LARGEST_NUMBER
from cardcomic.core import FormatError
from cardcomic.core._errors import quoted
from cardcomic.core._seats import whole

quote: Final[Write] = encode_basestring_ascii

MOST_KEPT: Final = 4096
LONGEST_KEPT: Final = 4096

_SCALARS: Final[dict[str, Write]] = {
    "string": quote,
    "number": float.__repr__,
    "boolean": {True: "true", False: "false"}.__getitem__,
    "object": partial(json.dumps, separators=(",", ":"), sort_keys=True),
}


class NoPlace(Exception):
    """A form has no place for a part of the value, which the message names."""


class _Listed(dict[object, Any]):
    """The choices or the classes that a form has a place for."""

    def __missing__(self, key: object) -> Any:
        raise NoPlace(quoted(key))


def writer(form: Form, locale: Locale = None) -> Write:
    return _writer(form, locale if _has_words(form) else None)


@cache
def _has_words(form: Form) -> bool:
    is_worded = isinstance(form, Record) and any(field.worded for field in form.fields)
    return is_worded or any(map(_has_words, parts(form)))


@lru_cache(maxsize=4096)
def _writer(form: Form, locale: Locale) -> Write:
    match form:
        case Scalar("integer"):
            return partial(_integer, _least(form))
        case Scalar(kind):
            return _SCALARS[kind]
        case Choice(options):
            return _Listed({option: quote(option) for option in options}).__getitem__
        case Nullable(item):
            write = writer(item, locale)
            return lambda value: "null" if value is None else write(value)
        case Many():
            return _array(form, locale)
        case Record():
            write = _compiled(form, locale)
            return kept(write) if form.lasting and can_keep(locale) else write
        case Tagged(_, records):
            by_class = _Listed({record.cls: writer(record, locale) for record in records})
            return lambda value: by_class[type(value)](value)
        case IdOr(record):
            write = writer(record, locale)
            return lambda value: quote(value) if isinstance(value, str) else write(value)
        case Converted(form=inner, simplify=simplify):
            write = writer(inner, locale)
            converting: Write = lambda value: write(simplify(value))  # noqa: E731
            return kept(converting) if form.lasting and can_keep(locale) else converting


def can_keep(locale: Locale) -> bool:
    """Only English is kept: a translator may change their catalogue between two calls."""
    return locale is None


def kept(write: Write) -> Write:
    """`write`, remembering its text for each frozen object; hashing one would cost as much."""
    # An entry holds its object, so that no other can come to have the same id.
    texts: dict[int, tuple[str, object]] = {}

    def remembering(value: object) -> str:
        if found := texts.get(id(value)):
            return found[0]
        text = write(value)
        if len(text) <= LONGEST_KEPT:
            if len(texts) >= MOST_KEPT:
                texts.clear()
            texts[id(value)] = text, value
        return text

    return remembering


def _least(form: Scalar) -> int:
    return -LARGEST_NUMBER if form.signed else 0


def _integer(least: int, value: Any) -> str:
    number = whole(value)
    if type(number) is not int or not least <= number <= LARGEST_NUMBER:
        raise NoPlace(quoted(value))
    return str(number)


def _array(form: Many, locale: Locale) -> Write:
    write, join, size = writer(form.item, locale), ",".join, form.size

    def array(values: tuple[object, ...]) -> str:
        if size is not None and len(values) != size:
            raise NoPlace(f"{len(values)} entries in place of {size}")
        return f"[{join(map(write, values))}]"

    # Seats, counts and languages: the same few short tuples all the time.
    match form.item:
        case Choice() | Scalar("integer"):
            return lru_cache(maxsize=1024)(array)
    return array


def _compiled(record: Record, locale: Locale) -> Write:
    names: dict[str, Any] = {"locale": locale, "check": _checker(record)}
    lines = ["def write(x):", *["check(x)"] * (names["check"] is not None)]
    members = [f',"{TAG}":"{record.tag}"'] if record.tag else []
    for n, field in enumerate(record.fields):
        names[f"get{n}"], names[f"default{n}"] = field.source, field.default
        if field.quick and record.style is Style.EXACT:
            names[f"write{n}"] = field.quick(field.form, locale)
            lines.append(f"v{n} = write{n}(x)")
        else:
            form = field.form.item if isinstance(field.form, Nullable) else field.form
            names[f"write{n}"] = writer(form, locale)
            lines.append(f"v = {_getting(field, n)}")
            lines.append(f"v{n} = {_writing(field.form, n)}")
        member = f',"{field.key}":{{v{n}}}'
        if record.style is Style.STORED and field.default is not NO_DEFAULT:
            lines.append(f"v{n} = '' if v == default{n} else f'{member}'")
            member = f"{{v{n}}}"
        members.append(member)
    body = "".join(members)
    if body.startswith(","):
        lines.append(f"return f'{{{{{body[1:]}}}}}'")
    else:
        lines.append(f"return '{{' + f'{body}'[1:] + '}}'")
    exec(compile("\n    ".join(lines), f"<writer of {record.name}>", "exec"), names)
    write: Write = names["write"]
    return write


def _getting(field: Field, n: int) -> str:
    if isinstance(field.source, str):
        return f"x.{field.source}"
    return f"get{n}(x, locale)" if field.worded else f"get{n}(x)"


def _writing(form: Form, n: int) -> str:
    """The code for the text of `v`, which spares the commonest values a call."""
    match form:
        case Nullable(item):
            return f"'null' if v is None else {_writing(item, n)}"
        case Scalar("integer"):
            return f"v if type(v) is int and 0 <= v < 1_000_000 else write{n}(v)"
        case Many(size=None):
            return f"'[]' if v == () else write{n}(v)"
    return f"write{n}(v)"


def _checker(record: Record) -> Callable[[Any], None] | None:
    """Refuses an object that holds more than the record's keys would."""
    defaults = [(str(it.source), it) for it in record.unwritten if not it.derived]

    def check(value: Any) -> None:
        if record.house_rules and type(value) is not record.cls:
            _check_subclass(value, record)
        for attribute, field in defaults:
            if getattr(value, attribute) != field.default:
                raise NoPlace(f"{record.name}.{field.key}")

    return check if defaults or record.house_rules else None


def _check_subclass(rules: object, record: Record) -> None:
    def fields(cls: type) -> set[str]:
        annotated = [name for base in cls.__mro__ for name in get_annotations(base)]
        return {*annotated, *[it.name for it in getattr(cls, "__attrs_attrs__", ())]}

    if own := {*fields(type(rules)), *getattr(rules, "__dict__", ())} - fields(record.cls):
        raise FormatError(
            f"{type(rules).__name__} has house rules of its own, which a save would lose: "
            + ", ".join(sorted(own))
        )
