"""A Griffe extension that shows attrs classes in the reference as their users see them.

Each class gets its constructor, each field its default in place of the call to `field`, and the
lines under "Attributes:" go to the fields that they describe.
"""

import re
from typing import Any

import griffe

ATTRIBUTES = re.compile(r"\n\nAttributes:\n(?: .*\n?)+")


class AttrsFields(griffe.Extension):
    def on_class_members(self, *, cls: griffe.Class, **_: Any) -> None:
        hand_out_descriptions(cls)
        for decorator in cls.decorators:
            if decorator.callable_path in ("attrs.frozen", "attrs.define"):
                unwrap_fields(cls, keywords(decorator.value).get("kw_only") == "True")
        for member in own_attributes(cls):
            # What `__init__` assigns to an attribute is not its default.
            if member.labels == {"instance-attribute"}:
                member.value = None
            member.labels -= {"instance-attribute", "class-attribute"}


def own_attributes(cls: griffe.Class) -> list[griffe.Attribute]:
    return [it for it in cls.members.values() if isinstance(it, griffe.Attribute)]


def keywords(call: object) -> dict[str, str | griffe.Expr]:
    arguments = call.arguments if isinstance(call, griffe.ExprCall) else ()
    return {it.name: it.value for it in arguments if isinstance(it, griffe.ExprKeyword)}


def hand_out_descriptions(cls: griffe.Class) -> None:
    if cls.docstring is None:
        return
    for section in cls.docstring.parse("google"):
        if isinstance(section, griffe.DocstringSectionAttributes):
            for line in section.value:
                if line.name not in cls.members:
                    cls.set_member(line.name, griffe.Attribute(line.name, lineno=cls.lineno))
                member = cls.get_member(line.name)
                member.docstring = griffe.Docstring(line.description, parent=member)
    cls.docstring.value = ATTRIBUTES.sub("\n", cls.docstring.value).strip()


def unwrap_fields(cls: griffe.Class, all_by_keyword: bool) -> None:
    fields = [it for it in own_attributes(cls) if "instance-attribute" in it.labels]
    positional: list[griffe.Parameter] = []
    named: list[griffe.Parameter] = []
    for field in fields:
        options = {}
        if isinstance(field.value, griffe.ExprCall) and field.value.canonical_path == "attrs.field":
            options = keywords(field.value)
            field.value = options.get("default")
        by_keyword = all_by_keyword or options.get("kw_only") == "True"
        kind = griffe.ParameterKind["keyword_only" if by_keyword else "positional_or_keyword"]
        (named if by_keyword else positional).append(
            griffe.Parameter(
                field.name, annotation=field.annotation, kind=kind, default=field.value
            )
        )
    # A class with private fields, such as a state or a view, is not for users to construct.
    if "__init__" not in cls.members and not any(field.is_private for field in fields):
        parameters = griffe.Parameters(griffe.Parameter("self"), *positional, *named)
        cls.set_member("__init__", griffe.Function("__init__", parameters=parameters))
