"""The form for a new game. What it may offer is asked of the library, not written here."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, get_args, get_type_hints

import attrs

from cardcomic import SetupError, couple, koop, render

from .games import Shelf, State, warnings

SHAPE = (
    'A new game is JSON with "game", a list of "names", and "rounds" (a whole number or null).'
    ' It may have house "rules" and a "locale".'
)


def options(shelf: Shelf) -> dict[str, object]:
    counts = _accepted(couple.new_game, range(20))
    partners = [count for count in counts if couple.new_game(count).view(None).cooperative]
    return {
        "seats": {
            "contest": [count for count in counts if count not in partners],
            "partners": partners,
            "koop": _accepted(koop.new_game, range(20)),
        },
        "rules": {game: house_rules(shelf.usual_rules(game)) for game in ("couple", "koop")},
        "locales": render.LOCALES,
    }


def house_rules(rules: couple.Rules | koop.Rules) -> list[dict[str, object]]:
    """A field for each rule, with the values that its type and its validator allow."""
    types = get_type_hints(type(rules))

    def field(name: str, usual: object) -> dict[str, object]:
        if isinstance(usual, bool | str):
            return {"name": name, "usual": usual, "choices": get_args(types[name]) or (False, True)}
        numbers = _accepted(lambda number: attrs.evolve(rules, **{name: number}), range(1000))
        return {"name": name, "usual": usual, "min": numbers[0], "max": numbers[-1]}

    return [field(name, usual) for name, usual in attrs.asdict(rules).items()]


def _accepted(attempt: Callable[[int], object], numbers: range) -> list[int]:
    accepted: list[int] = []
    for number in numbers:
        with suppress(SetupError):
            attempt(number)
            accepted.append(number)
    return accepted


def _all(values: list[Any], kind: type) -> bool:
    return all(isinstance(value, kind) for value in values)


def read(form: Any, shelf: Shelf) -> tuple[State, list[int]]:
    """The game that a form asks for, and the seats that people have. Bots take the others."""
    match form:
        case {"game": str(game), "names": [*typed], "rounds": int() | None as rounds}:
            rules, locale = form.get("rules", {}), form.get("locale", "en")
        case _:
            raise SetupError(SHAPE)
    if not (_all([rules], dict) and _all(typed, str) and locale in render.LOCALES):
        raise SetupError(SHAPE)
    if rounds is not None:
        if game == "koop":
            raise SetupError("Only Horrible Couple takes a number of rounds.")
        rules["max_rounds"] = rounds
    names: list[str] = [name.strip() or f"Bot {seat + 1}" for seat, name in enumerate(typed)]
    state = shelf.new_game(game, names, rules)
    rename = couple.Rename if game == "couple" else koop.Rename
    for seat, name in enumerate(names):
        warnings(state.view(seat), rename(seat, name), locale)  # raises for a look-alike
    return state, [seat for seat, name in enumerate(typed) if name.strip()]
