"""From what the caller wrote to named teams, and their trial before any game is played."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from inspect import signature
from typing import Any, TypeAlias

from attrs import frozen

from cardcomic.arena import _notation
from cardcomic.arena._recipe import Recipe
from cardcomic.bots import Bot
from cardcomic.core import SetupError
from cardcomic.core._errors import quoted
from cardcomic.core._seats import is_text

Maker: TypeAlias = str | Callable[..., Bot[Any, Any]]
Entry: TypeAlias = Maker | tuple[Maker, Maker]
"""One entrant of `run`: text, a bot's class, a function that makes a bot, or a pair of those."""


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
            raise SetupError(f"Two entrants are called {quoted(name)}.")
    return tuple([entrant(entry, game, name) for name, entry in named])


def entrant(entry: Any, game: str, name: str | None = None) -> Entrant:
    name = name or _name(entry)
    members = entry if isinstance(entry, tuple) else (entry,)
    with _entering(name):
        team = tuple([recipe for member in members for recipe in _recipes(member, game)])
        if not 1 <= len(team) <= 2:
            raise SetupError(f"a team is two bots, not {len(team)}")
    return Entrant(name, team)


def try_out(who: Entrant) -> None:
    """Makes each of its bots once. None of their code has run before this."""
    with _entering(who.name):
        for recipe in who.team:
            _try_out(recipe)


@contextmanager
def _entering(name: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        cause = str(error) if isinstance(error, SetupError) else f"{type(error).__name__}: {error}"
        raise SetupError(f"Cannot enter {quoted(name)}: {cause.rstrip('.')}.") from error


def _recipes(member: Any, game: str) -> tuple[Recipe, ...]:
    if isinstance(member, str):
        return _notation.team(member, game)
    return (Recipe(_name(member), member),)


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


def _name(entry: object) -> str:
    if isinstance(entry, str):
        return entry.strip()
    if isinstance(entry, tuple):
        return "+".join(map(_name, entry))
    if isinstance(entry, partial):
        options = [f"{k}={getattr(v, '__name__', repr(v))}" for k, v in entry.keywords.items()]
        return f"{_name(entry.func)}({', '.join(options)})"
    return str(getattr(entry, "__name__", type(entry).__name__))
