"""From what the caller wrote to named teams, and who sits where.

Text such as `my_bots:Careful(depth=2)+Planner` is read by Python's parser, and never evaluated.
"""

import ast
import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from importlib import invalidate_caches
from inspect import signature
from itertools import combinations, permutations
from pkgutil import resolve_name
from typing import Any, Final, TypeAlias

from attrs import Factory, frozen

from cardcomic.arena._calls import error_line
from cardcomic.bots import Bot
from cardcomic.bots._internal import seeding
from cardcomic.core import SetupError
from cardcomic.core._errors import quoted
from cardcomic.core._seats import is_text

Maker: TypeAlias = str | Callable[..., Bot[Any, Any]]
Entry: TypeAlias = Maker | tuple[Maker, Maker]
"""One entrant of `run`: text, a bot's class, a function that makes a bot, or a pair of those."""


# Each built-in bot, and the one game that it plays if it does not play both.
_BUILT_IN: Final = {
    "RandomBot": None,
    "GreedyBuilder": "koop",
    "Planner": "koop",
    "TasteBot": "couple",
    "SearchBot": None,
    "TextBot": None,
    "StandIn": None,
}
_LONGEST: Final = 500
_LITERALS: Final = {"true": "True", "false": "False", "none": "None", "null": "None"}
_STRING_OR_COLON: Final = re.compile(
    r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|(?<=\w):(?=[^\W\d])"""
)
# Stands in for the colon of `module:Class`, which makes the whole an attribute.
_COLON: Final = ".__colon__."
_FORM: Final = "write Name or module:Class, any options as Name(option=value), and a team as A+B"


@frozen
class Recipe:
    """A class or function, or its `module:name` and a folder to look in, with keyword options."""

    name: str
    target: str | Callable[..., Any]
    options: dict[str, Any] = Factory(dict)
    folder: str | None = None

    @property
    def is_built_in(self) -> bool:
        """Whether it runs no code but the library's."""
        target = self.target
        home = target if isinstance(target, str) else getattr(target, "__module__", "")
        inner = [value for value in self.options.values() if isinstance(value, Recipe)]
        return str(home).startswith("cardcomic.") and all(each.is_built_in for each in inner)

    def found(self) -> Any:
        if not isinstance(self.target, str):
            return self.target
        # It stays on the path, since a bot may import its neighbours in the middle of a game.
        if self.folder and self.folder not in sys.path:
            sys.path.append(self.folder)
        if self.target.partition(":")[0] not in sys.modules:
            invalidate_caches()
        return resolve_name(self.target)

    def resolved(self) -> Any:
        options = {
            name: value.resolved() if isinstance(value, Recipe) else value
            for name, value in self.options.items()
        }
        return partial(self.found(), **options) if options else self.found()

    def bot(self, seed: int) -> Bot[Any, Any]:
        bot: Bot[Any, Any] = seeding(self.resolved())(seed)
        return bot


@frozen
class Entrant:
    name: str
    team: tuple[Recipe, ...]


def entrants(entries: Sequence[Any] | Mapping[str, Any], game: str) -> tuple[Entrant, ...]:
    if isinstance(entries, Mapping):
        named = list(entries.items())
    elif isinstance(entries, Sequence) and not isinstance(entries, str):
        named = [(_name(entry), entry) for entry in entries]
    else:
        raise SetupError(f"entrants is a list, or a dict by name, not {quoted(entries)}.")
    if not named:
        raise SetupError("The arena needs at least one entrant.")
    names = [name for name, _ in named]
    for name in names:
        if not is_text(name) or not name.strip():
            raise SetupError(f"An entrant's name is text, not {quoted(name)}.")
        if names.count(name) > 1:
            raise SetupError(
                f"Two entrants are called {quoted(name)}. In Python, a dict names them."
            )
    return tuple(entrant(entry, game, name) for name, entry in named)


def entrant(entry: Any, game: str, name: str | None = None) -> Entrant:
    name = name or _name(entry)
    members = entry if isinstance(entry, tuple) else (entry,)
    with _entering(name):
        team = tuple(recipe for member in members for recipe in _recipes(member, game))
        if not 1 <= len(team) <= 2:
            raise SetupError(f"a team is two bots, not {len(team)}")
    return Entrant(name, team)


def _name(entry: object) -> str:
    if isinstance(entry, str):
        return entry.strip()
    if isinstance(entry, tuple):
        return "+".join(map(_name, entry))
    if isinstance(entry, partial):
        options = [f"{k}={getattr(v, '__name__', repr(v))}" for k, v in entry.keywords.items()]
        return f"{_name(entry.func)}({', '.join(options)})"
    return str(getattr(entry, "__name__", type(entry).__name__))


@contextmanager
def _entering(name: str) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        cause = str(error) if type(error) is SetupError else error_line(error)
        raise cannot_enter(name, cause) from error


def cannot_enter(name: str, cause: str) -> SetupError:
    return SetupError(f"Cannot enter {quoted(name)}: {cause.rstrip('.')}.")


def _recipes(member: Any, game: str) -> tuple[Recipe, ...]:
    if not isinstance(member, str):
        return (Recipe(_name(member), member),)
    if len(member) > _LONGEST:
        raise SetupError(f"an entrant is at most {_LONGEST} characters")
    try:
        source = _STRING_OR_COLON.sub(lambda found: found[1] or _COLON, member.strip())
        node = ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError):
        raise SetupError(_FORM) from None
    members: list[ast.expr] = []
    while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        members, node = [node.right, *members], node.left
    return tuple(_recipe(each, game) for each in (node, *members))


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
        return Recipe(written, name, options, os.getcwd())
    if not isinstance(node, ast.Name):
        raise SetupError(_FORM)
    players = [bot for bot, only in _BUILT_IN.items() if only in (None, game)]
    for bot in players:
        if bot.casefold() == name.casefold():
            return Recipe(written, f"cardcomic.bots:{bot}", options)
    raise SetupError(
        f"{name} is not a built-in bot for {game}; those are {', '.join(players)}. "
        "Name your own as module:Class, and put a text option in quotes"
    )


def _text(node: ast.expr) -> str:
    return ast.unparse(node).replace(_COLON, ":")


def _value(node: ast.expr, game: str) -> Any:
    if isinstance(node, ast.Name) and (meant := _LITERALS.get(node.id.lower())):
        raise SetupError(f"an option's value is Python, so write {meant}, not {node.id}")
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError):
        return _recipe(node, game)


def try_out(who: Entrant) -> None:
    """Makes each of its bots once. None of their code has run before this."""
    with _entering(who.name):
        for recipe in who.team:
            _try_out(recipe)


def _try_out(recipe: Recipe) -> None:
    maker = recipe.found()
    if hasattr(maker, "choose") and not isinstance(maker, type):
        raise SetupError(
            "every game needs a new bot, so give its class or a function that makes it"
        )
    if not callable(maker):
        raise SetupError(f"an entrant is a name, a class or a function, not {quoted(maker)}")
    if missing := _missing(recipe.resolved()):
        raise SetupError(
            f"it needs {', '.join(missing)}, but gets only a seed and its options. An entrant is "
            "a class with a method choose(view), or a function that makes such a bot"
        )
    if not callable(getattr(recipe.bot(0), "choose", None)):
        raise SetupError("a bot needs a method choose(view)")


def _missing(maker: Callable[..., object]) -> list[str]:
    try:
        parameters = signature(maker).parameters.values()
    except ValueError:
        return []
    named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    return [p.name for p in named if p.default is p.empty and p.name != "seed"]


def lineups(
    field: Sequence[Entrant], opponent: Entrant | None, players: int, cross_play: bool
) -> dict[str, tuple[Recipe, ...]]:
    """By the name in the report, the bots from the entrant's seat onwards.

    A lineup plays each deal once from each of its places, so a lone bot partners itself once.
    """
    for who in (*field, opponent) if opponent else field:
        if len(who.team) > 1 and (cross_play or players > 2):
            why = "cross-play makes the teams" if cross_play else f"{players} players compete"
            raise SetupError(f"{quoted(who.name)} is a team, but {why}.")
    if not cross_play:
        others = opponent.team * (players - 1) if opponent else ()
        return {who.name: who.team + others for who in field}
    names = [who.name for who in field]
    found = {who.name: who.team * (players if players > 2 else 1) for who in field}
    # Partners play in both orders already.
    for one, other in permutations(field, 2) if players > 2 else combinations(field, 2):
        name = pairing(names, one.name, other.name, players)
        if name in found:
            raise SetupError(f"Cross-play needs the name {quoted(name)} twice: rename an entrant.")
        found[name] = one.team + other.team * (players - 1)
    return found


def pairing(names: Sequence[str], one: str, other: str, players: int) -> str:
    """The name that cross-play files the games of two entrants under."""
    if one == other:
        return one
    if players > 2:
        return f"{one} vs {other}"
    return "+".join(sorted([one, other], key=names.index))
