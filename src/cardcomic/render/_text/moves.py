"""KÖ-ØP's moves as tokens, with the ruinous ones set apart."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Final

from cardcomic import koop
from cardcomic._words import Phrasebook
from cardcomic.render._narration.koop_events import language_name
from cardcomic.render._text.lines import paragraph

INDENT: Final = "  "
_WARNINGS: Final = ("dooms_build", "risks_argument", "ends_game")


def listed(
    book: Phrasebook, view: koop.View, *, joined: bool = True, doomed_places: bool = True
) -> list[str]:
    """The seat's moves, indented and wrapped, between headings and notes that are neither.

    Args:
        book: The words.
        view: Whose moves.
        joined: Whether tokens that differ in one word are written once, with `a|b`.
        doomed_places: If not, one sentence stands for all the placements that doom the furniture.
    """
    by_warning: dict[str, list[koop.Action]] = {warning: [] for warning in ("", *_WARNINGS)}
    for move in view.legal_actions():
        by_warning[_warning(view, move)].append(move)
    notes = []
    places = [move for move in view.legal_actions() if isinstance(move, koop.Place)]
    if places:
        notes.append(book.say("text.koop.place", token=places[0].token.split()[0]))
    if book.catalogue and any(hasattr(move, "language") for move in view.legal_actions()):
        words = [f"`{word}` = {language_name(book, word)}" for word in koop.Language]
        notes.append(book.say("text.moves.languages", words=book.series(words)))
    others: list[koop.Action]
    others = [move for move in by_warning["dooms_build"] if not isinstance(move, koop.Place)]
    if not doomed_places and others != by_warning["dooms_build"]:
        by_warning["dooms_build"] = others
        notes.insert(0, book.say("text.moves.other_placements"))
    lines = []
    for warning, moves in by_warning.items():
        if moves:
            tokens = [move.token for move in moves]
            lines.append(book.say(f"text.moves.{warning}" if warning else "text.moves"))
            lines += _rows(_joined(tokens) if joined else tokens)
    if any("|" in line for line in lines):
        notes.append(book.say("text.moves.either"))
    return lines + notes


def _warning(view: koop.View, move: koop.Action) -> str:
    """Furniture that is lost already is the prompt's to tell of, and no move's fault."""
    for caution in view.cautions(move):
        if caution.code in _WARNINGS and not caution.details.get("already"):
            return caution.code
    return ""


def _joined(tokens: list[str]) -> list[str]:
    """`place 0 1,0 2` and `place 0 1,0 5` become `place 0 1,0 2|5`, and so on for each word."""
    moves = [token.split() for token in tokens]
    for place in 3, 2, 1:
        choices: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
        for words in moves:
            choices[(*words[:place], *words[place + 1 :])] += words[place : place + 1]
        moves = [
            [*rest[:place], "|".join(some), *rest[place:]] if some else [*rest]
            for rest, found in choices.items()
            for some in _few_at_a_time(found)
        ]
    return [" ".join(words) for words in moves]


def _few_at_a_time(words: list[str]) -> list[list[str]]:
    """So that a token fits on a line."""
    groups: list[list[str]] = [[]]
    for word in words:
        if groups[-1] and len("|".join([*groups[-1], word])) > 48:
            groups.append([])
        groups[-1].append(word)
    return groups


def _rows(tokens: Iterable[str]) -> list[str]:
    """A paragraph for each kind of move. No-break spaces keep each token on one line."""
    kinds: defaultdict[str, list[str]] = defaultdict(list)
    for token in tokens:
        kinds[token.split()[0]].append(token.replace(" ", "\xa0"))
    rows = [row for some in kinds.values() for row in paragraph("; ".join(some), INDENT)]
    return [row.replace("\xa0", " ") for row in rows]
