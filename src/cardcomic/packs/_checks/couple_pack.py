"""Checking comic cards: counts, table sizes, repeats and images."""

import re
from pathlib import PurePosixPath
from typing import Final

from cardcomic import couple
from cardcomic.core._errors import quoted
from cardcomic.couple._internal import KINDS, PLAYER_COUNTS, cards_needed
from cardcomic.packs._readers import images
from cardcomic.packs._readers.source import Source
from cardcomic.packs._report import Findings, counted

# Control characters, a lost letter, or UTF-8 that was once read as Windows-1252.
_GARBLED: Final = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffd]|[ÂÃ][¡-¿]|â€|ðŸ")


def check_couple(source: Source[couple.Pack], found: Findings) -> None:
    has = tuple(len(getattr(source.pack, kind)) for kind in KINDS)
    found.facts.append(f"Horrible Couple: {_cards(has)}.")
    _check_tables(source.name, has, found)
    if source.pack.has_copies:
        found.facts.append(
            'It has copies, so play it with copies="alike": in a cooperative game, any copy of '
            "the partner's card is then a right guess."
        )
    first: dict[tuple[str, str | None], str] = {}
    for _, card, place in source.cards():
        face = " ".join(card.text.casefold().replace("’", "'").split()).rstrip(".!"), card.image
        if _GARBLED.search(card.text):
            found.warnings.append(f"{place}: {quoted(card.text)} seems garbled by some program")
        if first.setdefault(face, place) != place:
            shown = quoted(card.text or card.image)
            found.warnings.append(f"{place}: {shown} repeats {first[face]}")


def check_images(source: Source[couple.Pack], found: Findings) -> None:
    shown = {(card.image, place): None for _, card, place in source.cards() if card.image}
    if source.folder is None:
        if shown:
            found.warnings.append(f"{source.name}: its images are not looked for; pass folder=")
        return
    for image, place in shown:
        if images.escapes(source.folder, image):
            found.problems.append(f"{place}: {images.leads_outside(image)}")
        elif not images.exists(source.folder, image):
            found.problems.append(f"{place}: image: {quoted(image)} is missing")
        elif PurePosixPath(image).suffix.lower() not in images.SUFFIXES:
            kinds = ", ".join(images.SUFFIXES)
            found.warnings.append(f"{place}: image: {quoted(image)} is none of {kinds}")


def _check_tables(name: str, has: tuple[int, ...], found: Findings) -> None:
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
        found.warnings.append(f"{name}: too small to play without another pack; {more}")


def _cards(counts: tuple[int, ...]) -> str:
    return ", ".join(map(counted, counts, ("Question", "Response", "Compromise")))
