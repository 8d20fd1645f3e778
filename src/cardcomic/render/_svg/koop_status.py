"""What lies beside the furniture: dials, supply, Hardship, hints and the final score."""

import math
from collections.abc import Iterable
from typing import Final

from cardcomic._words import ENGLISH
from cardcomic.koop import Language, Result, View
from cardcomic.render import _koop_captions as captions
from cardcomic.render._svg import art_icons as icons, koop_cards as cards
from cardcomic.render._svg.lettering import label, paragraph
from cardcomic.render._svg.tree import (
    MUTED,
    Block,
    disc,
    el,
    framed,
    grid,
    named,
    share,
    stack,
)

_NOTCHES: Final = 10
_UNLIT: Final = "#dfe3ec"


def dials(view: View, width: float) -> Block:
    inner = width - 24
    each = share(inner, len(Language), 0)
    row = grid([_dial(view, language, each) for language in Language], inner, len(Language), 0)
    return framed(stack([row, _supply(view, inner)], 8), width)


def _dial(view: View, language: Language, width: float) -> Block:
    x, value, needed = width / 2, view.dials[language], view.needed[language]
    ring = []
    for notch in range(_NOTCHES):
        angle, lit = 2 * math.pi * notch / _NOTCHES, notch < value
        spot = x + 21.5 * math.sin(angle), 25 - 21.5 * math.cos(angle)
        ring.append(disc(*spot, 3.2 if lit else 2, icons.COLORS[language] if lit else _UNLIT))
    name = f"{language.full_name}: {value}"
    parts = [
        icons.language(language, x, 25, 15.5),
        label(language.title(), x, 59, 11, fill=MUTED, bold=False),
        label(str(value), x, 77, 21),
    ]
    # After the Heart to Heart, a Need that was met has left the dials.
    shows_need = view.need is not None and view.result is None
    if shows_need and needed:
        name += f"; your Need asks for {needed}"
        parts.append(label(f"need {needed}", x, 97, 12, room=width - 2))
        if value >= needed:
            parts.append(icons.tick(x + 18, 77, 6.5))
    return Block(named(name, *ring, *parts), 104 if shows_need else 88)


def _supply(view: View, width: float) -> Block:
    keys, bags = ENGLISH.count("keys", view.keys), ENGLISH.count("bags", view.bags)
    node = named(
        f"{keys} and {bags} left",
        el("line", x2=width, stroke=_UNLIT),
        icons.key(width / 4 - 28, 19, 11),
        label(keys, width / 4 - 10, 19, 14, anchor="start"),
        icons.bag(3 * width / 4 - 32, 19, 12),
        label(bags, 3 * width / 4 - 14, 19, 14, anchor="start"),
    )
    return Block(node, 28)


def hardship(view: View, width: float) -> Block:
    heading = paragraph("Hardship", width - 24, 12, fill=MUTED, bold=True)
    return framed(stack([heading, cards.hardship(view.hardship, width - 24, 13, 150)], 3), width)


def notes(heading: str, lines: Iterable[str], width: float) -> Block | None:
    entries = [paragraph(line, width - 24, 13) for line in lines]
    if not entries:
        return None
    return framed(stack([paragraph(heading, width, 12, fill=MUTED, bold=True), *entries], 4), width)


def score(view: View, result: Result, width: float) -> Block:
    inner = width - 24
    parts = [
        Block(
            el(
                "g",
                label(str(meatballs), inner / 6, 14, 24),
                label(part, inner / 6, 36, 13, fill=MUTED, bold=False),
            ),
            46,
        )
        for part, meatballs in captions.score(result)
    ]
    total = el(
        "g",
        label(str(result.meatballs), inner / 2 + 4, 24, 46, anchor="end"),
        icons.meatball(inner / 2 + 32, 24, 20),
        label(result.rating, inner / 2, 66, 22),
    )
    lines = [paragraph(line, inner, 14) for line in captions.revealed_needs(view, result)]
    heading = Block(named(captions.prompt(view), total), 82)
    return framed(stack([heading, grid(parts, inner, 3, 0), *lines], 6), width)
