"""From values to JSON text.

A server writes a view for every seat after every move, so each record gets a function compiled
for it, as attrs does for `__init__`, and the text of cards and the like is kept. The text depends
on the value alone: never on what is kept, nor on the order of a set or a dict.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from json.encoder import encode_basestring_ascii
from typing import Any, Final, TypeAlias

from cardcomic.codec._forms import (
    TAG,
    Choice,
    Converted,
    Form,
    IdOr,
    Many,
    Nullable,
    Record,
    Scalar,
    Tagged,
)

Write: TypeAlias = Callable[[Any], str]

quote: Final[Write] = encode_basestring_ascii

MOST_KEPT: Final = 4096
LONGEST_KEPT: Final = 4096

_SCALARS: Final[dict[str, Write]] = {
    "string": quote,
    "integer": int.__repr__,
    "number": float.__repr__,
    "boolean": {True: "true", False: "false"}.__getitem__,
}


@cache
def writer(form: Form) -> Write:
    match form:
        case Scalar(kind):
            return _SCALARS[kind]
        case Choice():
            return quote
        case Nullable(item):
            write = writer(item)
            return lambda value: "null" if value is None else write(value)
        case Many(item):
            return _array(item)
        case Record():
            return kept(_compiled(form)) if form.lasting else _compiled(form)
        case Tagged(_, records):
            by_class = {record.cls: writer(record) for record in records}
            return lambda value: by_class[type(value)](value)
        case IdOr(record):
            write = writer(record)
            return lambda value: quote(value) if isinstance(value, str) else write(value)
        case Converted(_, _, inner, simplify):
            write = writer(inner)
            return form.write or (lambda value: write(simplify(value)))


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


def _array(item: Form) -> Write:
    write, join = writer(item), ",".join

    def array(values: tuple[object, ...]) -> str:
        return f"[{join(map(write, values))}]" if values else "[]"

    # Seats, counts and languages: the same few short tuples all the time.
    if isinstance(item, Choice) or (isinstance(item, Scalar) and item.type == "integer"):
        return lru_cache(maxsize=1024)(array)
    return array


def _compiled(record: Record) -> Write:
    names: dict[str, Any] = {}
    lines = ["def write(x):"]
    members = [f'"{TAG}":"{record.tag}"'] if record.tag else []
    for n, field in enumerate(record.fields):
        form = field.form.item if isinstance(field.form, Nullable) else field.form
        names[f"write{n}"], names[f"get{n}"] = field.write or writer(form), field.source
        value = f"x.{field.source}" if isinstance(field.source, str) else f"get{n}(x)"
        if field.write:
            lines.append(f"v{n} = write{n}(x)")
        elif form is not field.form:
            lines.append(f"v{n} = 'null' if (v := {value}) is None else write{n}(v)")
        elif isinstance(form, Many):
            lines.append(f"v{n} = write{n}(v) if (v := {value}) else '[]'")
        else:
            lines.append(f"v{n} = write{n}({value})")
        members.append(f'"{field.key}":{{v{n}}}')
    lines.append("return f'{{" + ",".join(members) + "}}'")
    exec(compile("\n    ".join(lines), f"<writer of {record.name}>", "exec"), names)
    write: Write = names["write"]
    return write
