"""The public names, their signatures and the command line are those in `public_api.txt`.

After a deliberate change, run `python tests/test_public_api.py` with every extra installed, and
read the diff: a name that the manual shows goes only with an upgrade step in the changelog.
"""

import argparse
import ast
import difflib
import enum
import functools
import inspect
import re
import sys
import types
import typing
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path

import attrs
import pytest

import cardcomic
from cardcomic import cli, couple, koop

PINNED = Path(__file__).with_name("public_api.txt")
COMMAND_LINE = "the command line"
NEEDS = {
    "cardcomic.adapters.encoding": "numpy",
    "cardcomic.adapters.gymnasium": "gymnasium",
    "cardcomic.adapters.openspiel": "pyspiel",
    "cardcomic.adapters.pettingzoo": "pettingzoo",
}
# Only the library makes these, so their constructors may change.
NOT_CONSTRUCTED = {
    "Caution",
    *(f"{game}.{name}" for game in ("couple", "koop") for name in ("State", "View")),
    *(f"arena.{name}" for name in ("Report", "Record", "Failure", "Estimate")),
    *(f"adapters.{name}" for name in ("Encoding", "Environment")),
}
UNSET = ("None", "False", "[]")
OPERATORS = {"__add__", "__sub__", "__lt__", "__contains__", "__getitem__", "__iter__", "__len__"}
UNIONS = {
    f"{game.__name__.split('.')[1]}.{name}": set(typing.get_args(getattr(game, name)))
    for game in (couple, koop)
    for name in ("Action", "Event")
}


def public_modules():
    root = Path(cardcomic.__file__).parent
    paths = [path.relative_to(root.parent).with_suffix("").parts for path in root.rglob("*.py")]
    names = [".".join(parts).removesuffix(".__init__") for parts in paths]
    return sorted(name for name in names if "._" not in name)


def is_ours(value):
    return getattr(value, "__module__", "").startswith("cardcomic")


def class_name(cls):
    """`couple.Pack`, wherever inside `couple` it is defined."""
    package = cls.__module__.split(".")[1] if is_ours(cls) else "core"
    return cls.__name__ if package in ("core", "_words") else f"{package}.{cls.__name__}"


def type_text(hint, scope):
    """An annotation in one spelling: `repr` differs between Pythons."""
    hint = getattr(hint, "__forward_arg__", hint)
    if isinstance(hint, str):
        try:
            return type_text(eval(hint, scope), scope)
        except (NameError, TypeError):  # Such as a class that is generic only in newer releases.
            return hint.removeprefix("spaces.")
    if hint is None or hint is types.NoneType:
        return "None"
    if hint is ...:
        return "..."
    if isinstance(hint, list):
        return f"[{', '.join(type_text(part, scope) for part in hint)}]"
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Literal:
        return f"Literal[{', '.join(sorted(map(repr, parts)))}]"
    if origin in (typing.Union, types.UnionType):
        rest, names = set(parts), []
        for name, members in UNIONS.items():
            if members <= rest:
                rest, names = rest - members, [*names, name]
        names += [type_text(part, scope) for part in rest]
        return " | ".join(sorted(names, key=lambda name: (name == "None", name)))
    if origin is None:
        return class_name(hint) if isinstance(hint, type) else hint.__name__
    # How NumPy spells an array's shape depends on its release.
    if origin.__name__ in ("ndarray", "NDArray"):
        return "ndarray"
    return f"{type_text(origin, scope)}[{', '.join(type_text(part, scope) for part in parts)}]"


def scope_of(value):
    """The names that its annotations can use, those imported only for type checkers included."""
    module = sys.modules[value.__module__]
    return {"couple": couple, "koop": koop} | vars(import_module(module.__package__)) | vars(module)


class Verbatim(str):
    __repr__ = str.__str__


def signature(function, *, bound=False, typed=True):
    found, scope = inspect.signature(function), scope_of(function)

    def written(hint):
        return (
            Verbatim(type_text(hint, scope)) if typed and hint is not found.empty else found.empty
        )

    parameters = [it.replace(annotation=written(it.annotation)) for it in found.parameters.values()]
    return str(
        inspect.Signature(parameters[bound:], return_annotation=written(found.return_annotation))
    )


def function_lines(name, function, bound=False):
    for form in typing.get_overloads(function) or [function]:
        yield f"def {name}{signature(form, bound=bound)}"


def assigned_in(cls):
    """The attributes that a class's methods set on `self`."""
    for node in ast.walk(ast.parse(inspect.getsource(cls))):
        match node:
            case ast.Attribute(value=ast.Name(id="self"), attr=name, ctx=ast.Store()):
                yield name


def member_lines(name, owner):
    member, hints = vars(owner).get(name), inspect.get_annotations(owner)
    if isinstance(member, property | functools.cached_property):
        getter = member.fget if isinstance(member, property) else member.func
        return [f"property {name}{signature(getter, bound=True).removeprefix('()')}"]
    if isinstance(member, staticmethod | classmethod):
        lines = function_lines(name, inspect.unwrap(member), isinstance(member, classmethod))
        return [f"{type(member).__name__} {line}" for line in lines]
    if inspect.isfunction(member):
        # attrs writes the comparisons.
        return [f"def {name}"] if name == "__lt__" else function_lines(name, member, True)
    if name in hints:
        return [f"{name}: {type_text(hints[name], scope_of(owner))}"]
    return [name]


def constructor(cls):
    if class_name(cls) in NOT_CONSTRUCTED or not is_ours(cls.__init__):
        return ""
    # The fields have the types; what attrs puts in its own `__init__` depends on its release.
    generated = attrs.has(cls) and not hasattr(cls, "__attrs_init__")
    return signature(cls.__init__, bound=True, typed=not generated).removesuffix(" -> None")


def class_lines(name, cls):
    bases = [it for it in cls.__mro__[1:] if it not in (object, typing.Generic)]
    nearest = [it for it in bases if not any(it in other.__mro__[1:] for other in bases)]
    derives = f" is {', '.join(map(class_name, nearest))}" if nearest else ""
    if issubclass(cls, enum.Enum):
        yield f"class {name}{derives}"
        yield from (f"    {key} = {member.value!r}" for key, member in cls.__members__.items())
    else:
        yield f"class {name}{constructor(cls)}{derives}"
    owners = {}
    for owner in filter(is_ours, reversed(cls.__mro__)):
        owners |= dict.fromkeys([*vars(owner), *inspect.get_annotations(owner)], owner)
        owners = dict.fromkeys(assigned_in(owner), owner) | owners
    for member in sorted(owners.keys() - getattr(cls, "__members__", {}).keys()):
        if not member.startswith("_") or member in OPERATORS:
            yield from (f"    {line}" for line in member_lines(member, owners[member]))


def module_lines(module):
    for name in sorted(module.__all__):
        value = getattr(module, name)
        if module is not cardcomic and value is getattr(cardcomic, name, None):
            yield f"{name} = cardcomic.{name}"
        elif inspect.ismodule(value):
            yield f"module {name}"
        elif members := typing.get_args(value):
            yield f"union {name}"
            yield from sorted(f"    {class_name(member)}" for member in members)
        elif inspect.isclass(value):
            yield from class_lines(name, value)
        elif callable(value):
            yield from function_lines(name, value)
        elif isinstance(value, Mapping):
            yield f"mapping {name}"
            yield from (f"    {key!r}" for key in sorted(value))
        else:
            yield f"{name} = {value!r}"


def command_lines(parser, words):
    yield words
    commands = {}
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            commands = action.choices
        elif action.dest != "help":
            facts = {
                "takes": {None: 1, 0: None}.get(action.nargs, action.nargs),
                "choices": action.choices and list(action.choices),
                "default": None if action.nargs == 0 else action.default,
                "required": action.required if action.option_strings else None,
            }
            known = ", ".join(
                f"{key} {fact}" for key, fact in facts.items() if str(fact) not in UNSET
            )
            flags = " ".join(action.option_strings) or action.dest.upper()
            yield f"    {flags}: {known or 'a switch'}"
    for name in sorted(commands):
        yield from command_lines(commands[name], f"{words} {name}")


def described(section):
    if section == COMMAND_LINE:
        return list(command_lines(cli._main.parser(), "cardcomic"))
    module = import_module(section)
    return list(module_lines(module)) if hasattr(module, "__all__") else []


def pinned():
    parts = re.split(r"^\[(.+)\]$", PINNED.read_text(encoding="utf-8"), flags=re.MULTILINE)
    pairs = zip(parts[1::2], parts[2::2], strict=True)
    return {section: text.strip().splitlines() for section, text in pairs}


SECTIONS = [*public_modules(), COMMAND_LINE]


def test_no_public_module_has_come_or_gone():
    assert list(pinned()) == SECTIONS


@pytest.mark.parametrize("section", SECTIONS)
def test_it_is_as_pinned(section):
    if needed := NEEDS.get(section):
        pytest.importorskip(needed, reason=f"{section} needs {needed}, from an extra")
    changes = difflib.unified_diff(
        pinned()[section], described(section), "pinned", "now", lineterm=""
    )
    if report := "\n".join(changes):
        pytest.fail(f"{report}\n\n{__doc__}", pytrace=False)


if __name__ == "__main__":
    blocks = ["\n".join([f"[{section}]", *described(section)]) for section in SECTIONS]
    heading = "# The public interface. Written by `python tests/test_public_api.py`."
    PINNED.write_text("\n\n".join([heading, *blocks]) + "\n", encoding="utf-8", newline="\n")
