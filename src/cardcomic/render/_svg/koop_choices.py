"""KÖ-ØP's choices before Assembly: the Need and the page to keep, and how to join the pages."""

from typing import Final

from cardcomic import koop
from cardcomic._words import Phrasebook
from cardcomic.koop._internal import effects_words
from cardcomic.render._narration import koop_events as narration
from cardcomic.render._svg import art_icons as icons, koop_cards as cards, koop_status as status
from cardcomic.render._svg.furniture import plan
from cardcomic.render._svg.layout import Block, grid, share, stack
from cardcomic.render._svg.lettering import cut_names, label
from cardcomic.render._svg.markup import ALERT, WHITE, at, box, joined, named
from cardcomic.render._svg.page import BUTTON, button, endangered, move, raised, section

_PADDING: Final = 10
_HEADING: Final = 16
_GAP: Final = 8


def offer(book: Phrasebook, view: koop.View, width: float, stage: float) -> Block | None:
    """What there is to choose, or the card that was kept, in a space as high as `stage`.

    Pages take the upper part of that space. Needs, which come before them, and the buttons that
    join the pages, which come after, begin lower down.
    """
    each, upper = share(width, 2, _GAP), stage - BUTTON - _GAP
    height = upper - _HEADING - 2 * _PADDING - 3
    if view.phase is koop.Phase.ARRANGE:
        return _arrangements(book, view, width, height)
    kept: koop.Need | koop.Page | None
    if view.phase is koop.Phase.NEEDS:
        key, kept = "svg.needs", view.need
        above = status.before_needs(book, view.hardship, width).at_least(upper - _HEADING)
    elif view.phase is koop.Phase.PAGES:
        key, kept, above = "svg.pages", view.kept_page, None
    else:
        return None
    shown = view.choices or ([kept] if kept else [])
    faces = [_face(book, view, card, each - 2 * _PADDING, height) for card in shown]
    height = max([face.height for _, face, _ in faces], default=0)
    row = [
        _card(book, view, name, face.at_least(height), each, action) for name, face, action in faces
    ]
    heading = book.say(key if view.choices else "svg.kept")
    return stack([above, section(heading, grid(row, width, 2, _GAP), width)], _GAP)


def _face(
    book: Phrasebook, view: koop.View, card: koop.Need | koop.Page, width: float, height: float
) -> tuple[str, Block, koop.Action]:
    """A card's name, its face, and the action that keeps it."""
    if isinstance(card, koop.Need):
        needed = view.hardship.needed(card)
        face = cards.need(book, needed, card.line, width, 100)
        return narration.symbols(book, needed), face, koop.KeepNeed(view.seat, card.id)
    name = book.clauses(filter(None, [narration.pages(book, [card]), effects_words(card, book)]))
    return name, cards.manual_page(book, card, width, height), koop.KeepPage(view.seat, card.id)


def _card(
    book: Phrasebook,
    view: koop.View,
    name: str,
    face: Block,
    width: float,
    action: koop.Action | None,
) -> Block:
    height, drawn = face.height + 2 * _PADDING, at(_PADDING, _PADDING, face.node)
    if action not in view.legal_actions():
        return Block(named(name, raised(width, height, False), drawn), height + 3)
    offered = move(book, view, action, name)
    if not offered.danger:
        return Block(offered.control(raised(width, height, True), drawn), height + 3)
    words = book.say(f"svg.caution.{offered.danger}")
    tag = joined(
        box(width - 16, 16, ALERT, 8, x=8, y=height - 9),
        icons.cross(16, height - 1, 7),
        label(words, width / 2 + 7, height - 1, 11, room=width - 40, fill=WHITE),
    )
    return Block(offered.control(endangered(width, height), drawn, tag), height + 3)


def _arrangements(book: Phrasebook, view: koop.View, width: float, height: float) -> Block | None:
    """The two pieces of furniture that the pages make, each over its button."""
    each = share(width, 2, _GAP)
    inner, short_names = each - 2 * _PADDING, cut_names(view.names, 0.45 * each, 15)
    pieces, buttons = [], []
    for left, (first, second) in enumerate([view.pages, view.pages[::-1]]):
        name, action = first.name + second.name, koop.ChooseLeft(view.to_move[0], left)
        heading = cards.named_worth(name, first.meatballs + second.meatballs, inner)
        shape = plan(book, koop.furniture(first, second), inner, max(height - heading.height, 44))
        pieces.append(_card(book, view, name, stack([heading, shape], 0), each, None))
        starter = book.say("svg.builds_first", player=short_names[left])
        if action in view.legal_actions():
            words = book.say("svg.arrangement", name=name, player=book.name(left))
            offered = move(book, view, action, words)._replace(label=starter)
            buttons.append(button(book, offered, each))
        else:
            buttons.append(Block(label(starter, each / 2, 10, 13, room=each, bold=False), BUTTON))
    both = stack([grid(pieces, width, 2, _GAP), grid(buttons, width, 2, _GAP)], _GAP)
    return section(book.say("svg.arrangements"), both, width)
