"""Checking a pack, or several that are played together."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Final

from attrs import frozen

from cardcomic import couple, koop
from cardcomic.core._errors import PackError, quoted
from cardcomic.core._terminal import safe
from cardcomic.couple._internal import KINDS, PLAYER_COUNTS, cards_needed
from cardcomic.packs._check_koop import check_koop
from cardcomic.packs._files import FilePath
from cardcomic.packs._load import read_source
from cardcomic.packs._remarks import Findings, counted
from cardcomic.packs._source import (
    AnySource,
    P,
    Source,
    added,
    image_findings,
    is_couple,
    is_koop,
    source_of,
)
from cardcomic.packs._words import Options

# Control characters, a lost letter, or UTF-8 that was once read as Windows-1252.
_GARBLED: Final = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffd]|[ÂÃ][¡-¿]|â€|ðŸ")


@frozen(kw_only=True)
class Report:
    """What `check` found. `str(report)` is what `cardcomic pack check` prints.

    Attributes:
        problems: What keeps the pack from loading or spoils a game, each as `place: cause`.
        warnings: What may be meant but deserves a look, and what the reader passed over.
        facts: Counts and other figures, in words.
        players: The table sizes at which the pack can start a game under the default rules.
        highest_score: For KÖ-ØP, a score that no game can pass. Otherwise `None`.
    """

    problems: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    facts: tuple[str, ...] = ()
    players: tuple[int, ...] = ()
    highest_score: int | None = None

    @property
    def ok(self) -> bool:
        """Whether there are no problems. There may be warnings."""
        return not self.problems

    def __str__(self) -> str:
        lines = [
            *self.facts,
            *[f"warning: {warning}" for warning in self.warnings],
            *[f"problem: {problem}" for problem in self.problems],
            f"{counted(len(self.problems), 'problem')}, {counted(len(self.warnings), 'warning')}.",
        ]
        return "\n".join(map(safe, lines))


def check(
    pack: FilePath | couple.Pack | koop.Pack,
    /,
    *more: FilePath | couple.Pack | koop.Pack,
    folder: FilePath | None = None,
    kind: str | None = None,
    kinds: Mapping[str, str | None] | None = None,
    columns: Mapping[str, str | int | None] | None = None,
    encoding: str | None = None,
) -> Report:
    """Finds every problem of a pack at once. A bad file gives a report too, not an error.

    `kind`, `kinds`, `columns` and `encoding` are those of `load_couple`.

    Args:
        pack: A file or folder, or a pack of either game.
        more: Expansions. All are checked as the one pack that they add up to.
        folder: Where the images of packs that are already loaded lie. Without it, they are
            not looked for.

    Raises:
        PackError: If an option is wrong.
    """
    options, found = Options(kind, kinds, columns, encoding), Findings()
    sources: list[AnySource] = []
    for given in (pack, *more):
        if isinstance(given, couple.Pack | koop.Pack):
            sources.append(source_of(given, None if folder is None else Path(folder)))
        elif not isinstance(given, str | os.PathLike):
            raise TypeError(f"check takes paths and packs, not {type(given).__name__}.")
        else:
            try:
                sources.append(read_source(given, options))
            except PackError as error:
                found.problems += error.problems
    for source in sources:
        found.problems += source.problems
        found.warnings += source.notes
    # A file of which nothing could be read is not also too small.
    _check_together([it for it in sources if it.size or not it.problems], found)
    # The copies of a card share its place, and so its findings.
    return Report(
        problems=tuple(map(str, dict.fromkeys(found.problems))),
        warnings=tuple(map(str, dict.fromkeys(found.warnings))),
        facts=tuple(found.facts),
        players=found.players,
        highest_score=found.highest_score,
    )


def _check_together(sources: Sequence[AnySource], found: Findings) -> None:
    comics, boxes = list(filter(is_couple, sources)), list(filter(is_koop, sources))
    for missing, odd in map(image_findings, comics):
        found.problems += missing
        found.warnings += odd
    if comics and boxes:
        found.problems.append(
            f"{boxes[0].name}: is for KÖ-ØP, but {comics[0].name} is for Horrible Couple"
        )
    elif comics:
        _check_couple(_added(comics, found), found)
    elif boxes:
        check_koop(_added(boxes, found), found)


def _added(sources: Sequence[Source[P]], found: Findings) -> Source[P]:
    before = len(found.problems)
    total = added(sources, found.problems)
    shared = sum(source.size for source in sources) - total.size
    if shared and len(found.problems) == before:
        found.facts.append(f"In more than one pack, and kept once: {counted(shared, 'card')}.")
    return total


def _check_couple(source: Source[couple.Pack], found: Findings) -> None:
    _check_size(source, found)
    first: dict[tuple[str, str | None], str] = {}
    for _, card, place in source.cards():
        face = " ".join(card.text.casefold().replace("’", "'").split()).rstrip(".!"), card.image
        if _GARBLED.search(card.text):
            found.warnings.append(f"{place}: {quoted(card.text)} seems garbled by some program")
        if first.setdefault(face, place) != place:
            shown = quoted(card.text or card.image)
            found.warnings.append(f"{place}: {shown} repeats {first[face]}")


def _check_size(source: Source[couple.Pack], found: Findings) -> None:
    has = tuple(len(getattr(source.pack, kind)) for kind in KINDS)
    found.facts.append(f"Horrible Couple: {_cards(has)}.")
    needs = {players: cards_needed(players, couple.Rules()) for players in PLAYER_COUNTS}
    found.players = tuple(
        players for players, needed in needs.items() if all(map(int.__le__, needed, has))
    )
    short = [players for players in needs if players not in found.players]
    more = f"{short[0]} players need {_cards(needs[short[0]])}" if short else ""
    if found.players:
        sizes = " to ".join(map(str, sorted({found.players[0], found.players[-1]})))
        found.facts.append(f"Enough for {sizes} players{more and '; ' + more}.")
    else:
        found.warnings.append(f"{source.name}: too small to play without another pack; {more}")


def _cards(counts: tuple[int, ...]) -> str:
    return ", ".join(map(counted, counts, ("Question", "Response", "Compromise")))
