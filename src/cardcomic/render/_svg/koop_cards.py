"""The faces of Needs, Manual Pages and Hardships, for the table and for print."""

from collections.abc import Mapping

from cardcomic.koop import Hardship, Language, Page
from cardcomic.render import _koop_captions as captions
from cardcomic.render._furniture import Furniture
from cardcomic.render._svg import art_icons as icons
from cardcomic.render._svg.furniture import plan
from cardcomic.render._svg.lettering import label, paragraph
from cardcomic.render._svg.tree import MUTED, Block, at, el, grid, share, stack


def need(symbols: Mapping[Language, int], line: str, width: float, height: float) -> Block:
    wanted = [(language, count) for language, count in symbols.items() if count]
    pitch = min(32, 0.62 * height / max(len(wanted), 1))
    node = el("g")
    for row, (language, count) in enumerate(wanted):
        y = pitch * (row + 0.5)
        node.append(icons.language(language, 14, y, 0.43 * pitch))
        words = f"{count} {language.full_name}"
        node.append(label(words, 34, y, 15, room=width - 34, anchor="start"))
    room = height - pitch * len(wanted) - 6
    aloud = paragraph(
        f"“{line}”" if line else "", width, 13, height=room, centered=True, fill=MUTED
    )
    node.append(at(0, height - aloud.height, aloud.node))
    return Block(node, height)


def named_worth(name: str, meatballs: int, width: float) -> Block:
    """A name, with its Meatballs at the other end of the line."""
    words = paragraph(name, width - 50, 19, height=28, bold=True)
    node = el(
        "g",
        at(0, 11 - words.height / 2, words.node),
        label(str(meatballs), width - 25, 11, 17, anchor="end"),
        icons.meatball(width - 10, 11, 10),
    )
    return Block(node, 22)


def manual_page(page: Page, width: float, height: float, *, both_sides: bool = False) -> Block:
    heading = named_worth(page.name, page.meatballs, width)
    rule = paragraph(captions.effects(page), width, 13, height=height / 4, centered=True, bold=True)
    room = height - heading.height - 6 - (rule.height + 6 if rule.height else 0)
    if not both_sides:
        return stack([heading, plan(Furniture.half(page.cells), width, room), rule], 6)
    half = share(width, 2)
    sides = [
        stack(
            [
                plan(Furniture.half(cells), half, room - 16),
                paragraph(side, half, 11, centered=True, fill=MUTED),
            ],
            2,
        )
        for side, cells in (("on the left", page.cells), ("on the right", page.on_right))
    ]
    return stack([heading, grid(sides, width, 2), rule], 6)


def hardship(card: Hardship, width: float, size: float, height: float) -> Block:
    """The name, and the card's own words or else its effects."""
    words = card.text or captions.effects(card)
    name = paragraph(card.name, width, size + 3, height=0.3 * height, bold=True)
    return stack([name, paragraph(words, width, size, height=0.7 * height - 4)], 4)
