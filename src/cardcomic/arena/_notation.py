"""Entrants as text: `Planner`, `my_bots:Careful(depth=2)`, `Planner+GreedyBuilder`.

It is read by Python's parser, and never evaluated.
"""

import ast
import os
import re
from typing import Any, Final

from cardcomic.arena._recipe import Recipe
from cardcomic.core import SetupError

# Each built-in bot, and the one game that it plays if it does not play both.
BUILT_IN: Final = {
    "RandomBot": None,
    "GreedyBuilder": "koop",
    "Planner": "koop",
    "TasteBot": "couple",
    "SearchBot": None,
    "TextBot": None,
}
_LONGEST: Final = 500
_LITERALS: Final = {"true": "True", "false": "False", "none": "None", "null": "None"}
_STRING_OR_COLON: Final = re.compile(
    r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|(?<=\w):(?=[^\W\d])"""
)
# Stands in for the colon of `module:Class`, which makes the whole an attribute.
_COLON: Final = ".__colon__."
_FORM: Final = "write Name or module:Class, any options as Name(option=value), and a team as A+B"


def team(text: str, game: str) -> tuple[Recipe, ...]:
    if len(text) > _LONGEST:
        raise SetupError(f"an entrant is at most {_LONGEST} characters")
    try:
        source = _STRING_OR_COLON.sub(lambda found: found[1] or _COLON, text.strip())
        node = ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError):
        raise SetupError(_FORM) from None
    members: list[ast.expr] = []
    while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        members, node = [node.right, *members], node.left
    return tuple([_recipe(member, game) for member in (node, *members)])


def _recipe(node: ast.expr, game: str) -> Recipe:
    written = _text(node)
    options: dict[str, Any] = {}
    if isinstance(node, ast.Call):
        if node.args:
            raise SetupError("options need their names, as in SearchBot(budget=200)")
        for option in node.keywords:
            if option.arg == "seed":
                raise SetupError("the arena gives each bot its seed")
            if option.arg is None or option.arg in options:
                raise SetupError("write each option once, as option=value")
            options[option.arg] = _value(option.value, game)
        node = node.func
    name = _text(node)
    if re.fullmatch(r"[\w.]+:[\w.]+", name):
        if name.partition(":")[0].endswith(".py"):
            raise SetupError("name the module without .py, as in my_bots:Careful")
        return Recipe(written, name, tuple(options.items()), os.getcwd())
    if not isinstance(node, ast.Name):
        raise SetupError(_FORM)
    return Recipe(written, f"cardcomic.bots:{_built_in(name, game)}", tuple(options.items()))


def _text(node: ast.expr) -> str:
    return ast.unparse(node).replace(_COLON, ":")


def _value(node: ast.expr, game: str) -> Any:
    if isinstance(node, ast.Name) and (meant := _LITERALS.get(node.id.lower())):
        raise SetupError(f"an option's value is Python, so write {meant}, not {node.id}")
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError):
        return _recipe(node, game)


def _built_in(name: str, game: str) -> str:
    players = [bot for bot, only in BUILT_IN.items() if only in (None, game)]
    for bot in players:
        if bot.casefold() == name.casefold():
            return bot
    raise SetupError(
        f"{name} is not a built-in bot for {game}; those are {', '.join(players)}. "
        "Name your own as module:Class, and put a text option in quotes"
    )
