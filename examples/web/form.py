"""The form for a new game. The values that it may offer are asked of the library."""

from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any, get_args, get_type_hints

import attrs

from cardcomic import CardcomicError, SetupError, couple, koop, render
from cardcomic.hosting import Table

from .games import RULES, Shelf

SHAPE = (
    'A new game is JSON with "game", a list of "names", and "rounds" (a whole number or null).'
    ' It may have house "rules", "move_seconds" and a "locale".'
)
# The rules of Horrible Couple that make a difference in only one of its modes.
ONLY_IN = {
    "points_to_win": "contest",
    "next_judge": "contest",
    "redraw": "contest",
    "judging": "contest",
    "write_ins": "contest",
    "high_score": "partners",
    "copies": "partners",
}


def options() -> dict[str, object]:
    counts = _accepted(couple.new_game, range(20))
    partners = [count for count in counts if couple.new_game(count).view(None).cooperative]
    return {
        "seats": {
            "contest": [count for count in counts if count not in partners],
            "partners": partners,
            "koop": _accepted(koop.new_game, range(20)),
        },
        "rules": {game: house_rules(rules()) for game, rules in RULES.items()},
        "locales": render.LOCALES,
    }


def house_rules(rules: couple.Rules | koop.Rules) -> list[dict[str, object]]:
    """A field for each rule, with the values that its type and its validator allow."""
    types = get_type_hints(type(rules))

    def values(name: str, usual: object) -> dict[str, object]:
        if isinstance(usual, bool | str):
            return {"choices": get_args(types[name]) or (False, True)}
        numbers = _accepted(lambda number: attrs.evolve(rules, **{name: number}), range(1000))
        return {"min": numbers[0], "max": numbers[-1]}

    return [
        {"name": name, "usual": usual, "only": ONLY_IN.get(name), **values(name, usual)}
        for name, usual in attrs.asdict(rules).items()
    ]


def _accepted(attempt: Callable[[int], object], numbers: range) -> list[int]:
    accepted: list[int] = []
    for number in numbers:
        with suppress(SetupError):
            attempt(number)
            accepted.append(number)
    return accepted


def _all(values: list[Any], kind: type) -> bool:
    return all(isinstance(value, kind) for value in values)


def read(form: Any, shelf: Shelf) -> Table | dict[str, object]:
    """The table that a form asks for, or else why not, with what the page needs to mark a field."""
    locale = "en"
    try:
        match form:
            case {"game": str(game), "names": [*typed], "rounds": int() | None as rounds}:
                rules, wanted = form.get("rules", {}), form.get("locale", locale)
            case _:
                raise SetupError(SHAPE)
        if not (_all([rules], dict) and _all(typed, str) and wanted in render.LOCALES):
            raise SetupError(SHAPE)
        locale = wanted
        if rounds is not None:
            if game == "koop":
                raise SetupError("Only Horrible Couple takes a number of rounds.")
            rules["max_rounds"] = rounds
        state = shelf.new_game(game, _with_bots(typed), rules)
        users = [f"user {seat}" if name.strip() else None for seat, name in enumerate(typed)]
        return Table.open(state, users, move_seconds=form.get("move_seconds"))
    except CardcomicError as error:
        return {
            "error": render.describe(error, locale=locale),
            "code": getattr(error, "code", None),
            "details": error.details,
        }


def _with_bots(typed: list[str]) -> list[str]:
    """A bot takes each empty seat, under a name that no person has."""
    names = [name.strip() for name in typed]
    for seat, name in enumerate(names):
        taken = {other.casefold() for other in names}
        names[seat] = name or next(f"Bot {n}" for n in count(seat + 1) if f"bot {n}" not in taken)
    return names
