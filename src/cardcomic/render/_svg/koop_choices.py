"""KÖ-ØP's moves that are not on a hex: cards to keep, pages to join, and buttons."""

from collections.abc import Iterator
from typing import Final, TypeAlias

from cardcomic import koop
from cardcomic._words import ENGLISH
from cardcomic.render._furniture import Furniture
from cardcomic.render._narration import koop_events as narration
from cardcomic.render._svg import art_icons as icons, koop_cards as cards
from cardcomic.render._svg.furniture import plan
from cardcomic.render._svg.lettering import label
from cardcomic.render._svg.page import NARROW, button, section
from cardcomic.render._svg.tree import (
    INK,
    LINE,
    MUTED,
    WHITE,
    Block,
    at,
    box,
    grid,
    named,
    share,
    stack,
)

_NamesLanguage: TypeAlias = koop.CountHint | koop.Compromise | koop.TakeBag

_BY_LANGUAGE: Final[dict[type[_NamesLanguage], str]] = {
    koop.CountHint: "Count a language",
    koop.Compromise: "Pick a dial to lower",
    koop.TakeBag: "Take a Bag to raise a dial, at the cost of Baggage",
}


def offer(view: koop.View, width: float) -> Block | None:
    """The Needs or pages to choose from, the one that was kept, or the two ways to join pages."""
    columns, height = (1, 136) if width == NARROW else (2, 170)
    each = share(width, columns)
    if view.phase is koop.Phase.ARRANGE:
        heading = "Two ways to join the pages"
        faces = [_joined(view, left, each, height) for left in range(len(view.pages))]
    elif view.choices:
        heading = "Needs, after the Hardship" if view.phase is koop.Phase.NEEDS else "Manual Pages"
        faces = [_keepable(view, card, each, height) for card in view.choices]
    elif kept := {koop.Phase.NEEDS: view.need, koop.Phase.PAGES: view.kept_page}.get(view.phase):
        heading, faces = "You kept", [_keepable(view, kept, each, height)]
    else:
        return None
    return section(heading, grid(faces, width, columns), width)


def buttons(view: koop.View, width: float) -> Iterator[Block | None]:
    moves = view.legal_actions()
    each = share(width, len(koop.Language), 6)
    for kind, heading in _BY_LANGUAGE.items():
        row = [_language_button(view, move, each) for move in moves if isinstance(move, kind)]
        yield section(heading, grid(row, width, len(koop.Language), 6), width)
    for move in moves:
        if isinstance(move, koop.EndStep | koop.Ready):
            yield button(view.label(move), move.token, width)


def _keepable(view: koop.View, card: koop.Need | koop.Page, width: float, height: float) -> Block:
    if isinstance(card, koop.Need):
        needed = view.hardship.needed(card)
        face = cards.need(needed, card.line, width - 24, height)
        name = narration.symbols(ENGLISH, needed)
        return _card(view, name, face, width, koop.KeepNeed(view.seat, card.id))
    face = cards.manual_page(card, width - 24, height)
    name = narration.pages(ENGLISH, [card])
    return _card(view, name, face, width, koop.KeepPage(view.seat, card.id))


def _joined(view: koop.View, left: int, width: float, height: float) -> Block:
    first, second, inner = view.pages[left], view.pages[1 - left], width - 24
    name, starter = first.name + second.name, f"{view.names[left]} builds first"
    parts = [
        cards.named_worth(name, first.meatballs + second.meatballs, inner),
        plan(Furniture(koop.furniture(first, second)), inner, height - 50),
        Block(label(starter, inner / 2, 8, 13, room=inner, fill=MUTED), 16),
    ]
    move = koop.ChooseLeft(view.to_move[0], left)
    return _card(view, f"{name}: {starter}", stack(parts, 6), width, move)


def _card(view: koop.View, name: str, face: Block, width: float, move: koop.Action) -> Block:
    live, height = move in view.legal_actions(), face.height + 24
    node = named(
        name,
        box(width, height, INK, y=3) if live else None,
        box(width, height, WHITE, stroke=INK if live else LINE, stroke_width=1 + live),
        at(12, 12, face.node),
        token=move.token if live else None,
    )
    return Block(node, height + 3)


def _language_button(view: koop.View, move: _NamesLanguage, width: float) -> Block:
    fatal = isinstance(move, koop.Compromise) and move.language in view.cannot_pay
    node = named(
        view.label(move),
        box(width, 54, WHITE, stroke=INK, stroke_width=2),
        icons.language(move.language, width / 2, 20, 14),
        label("ends game" if fatal else move.language.title(), width / 2, 44, 11, room=width - 4),
        icons.warning(width / 2 + 16, 11, 8) if fatal else None,
        token=move.token,
    )
    return Block(node, 54)
