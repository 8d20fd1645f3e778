"""Needs, Manual Pages and Hardships: their faces, and the choices between them.

On the table a face grows to keep its words legible. On paper it cannot: pass `floor=0`.
"""

from functools import lru_cache
from typing import Final

from cardcomic import koop
from cardcomic._words import Phrasebook
from cardcomic.koop import Hardship, Page, Tally
from cardcomic.koop._internal import effects_words, need_words
from cardcomic.render import _koop_words as wording
from cardcomic.render._subject import half_shape
from cardcomic.render._svg import icons
from cardcomic.render._svg.blocks import Block, grid, share, signed, stack
from cardcomic.render._svg.colors import ALERT, MUTED, WHITE
from cardcomic.render._svg.controls import BUTTON, button, card, endangered, move
from cardcomic.render._svg.furniture import plan
from cardcomic.render._svg.lettering import LEGIBLE, aside, cut_names, label, paragraph
from cardcomic.render._svg.markup import at, box, joined
from cardcomic.render._svg.page import section

_PADDING: Final = 10
_HEADING: Final = 16
_GAP: Final = 8


def need(
    book: Phrasebook, symbols: Tally, line: str, width: float, height: float, floor: float = LEGIBLE
) -> Block:
    wanted = [(language, count) for language, count in symbols.items() if count]
    pitch = 30 if floor else min(32, 0.62 * height / max(len(wanted), 1))
    rows = []
    for language, count in wanted:
        text = book.say("koop.symbols", count=count, language=wording.language_name(book, language))
        size = 13 if floor else 15
        words = paragraph(text, width - 31, size, height=pitch, floor=floor, bold=True)
        rows.append(signed(icons.language(language, 0.5, 0, 0.42 * pitch), words, 31, pitch))
    top = stack(rows, 0)
    quoted = book.say("quoted", text=line) if line else ""
    room = height - top.height - 6
    aloud = paragraph(quoted, width, 13, height=room, floor=floor, centered=True, fill=MUTED)
    height = max(height, top.height + 6 + aloud.height)
    return Block(joined(top.node, at(0, height - aloud.height, aloud.node)), height)


@lru_cache(maxsize=256)
def named_worth(name: str, meatballs: int | None, width: float, floor: float = LEGIBLE) -> Block:
    """A name, with its Meatballs at the other end of the line."""
    words = paragraph(name, width - 44, 17, height=22, floor=floor, bold=True)
    height = max(22, words.height)
    node = words.centered(0, height)
    if meatballs is not None:
        worth = label(str(meatballs), width - 22, 11, 16, anchor="end")
        node = joined(node, worth, icons.meatball(width - 9, 11, 9))
    return Block(node, height)


@lru_cache(maxsize=256)
def manual_page(
    book: Phrasebook, page: Page, width: float, height: float, floor: float = LEGIBLE
) -> Block:
    """On paper, it shows how the page lies on the right too."""
    heading = named_worth(page.name, page.meatballs, width, floor)
    effects = effects_words(page, book)
    rule = paragraph(effects, width, 13, height=height / 4, floor=floor, centered=True, bold=True)
    room, half = height - heading.height - rule.height, share(width, 2)
    if floor:
        shape = plan(book, half_shape(page.cells), width, max(room - (8 if effects else 4), 44))
        return stack([heading, shape, rule], 4)
    sides = []
    for key, cells in ("sheet.on_the_left", page.cells), ("sheet.on_the_right", page.on_right):
        words = Block(aside(book.say(key), half / 2, 7, 11, room=half), 14)
        sides.append(stack([plan(book, half_shape(cells), half, room - 28), words], 2))
    return stack([heading, grid(sides, width, 2), rule], 6)


def hardship(
    book: Phrasebook, one: Hardship, width: float, height: float, floor: float = LEGIBLE
) -> Block:
    """The name, the card's own words, and its effects, which are what the game plays by."""
    effects, size = effects_words(one, book), 13 if floor else 16
    parts = [
        paragraph(one.name, width, size + 3, height=0.22 * height, floor=floor, bold=True),
        paragraph(one.text, width, size, height=0.5 * height - 8, floor=floor),
        paragraph(effects, width, 13, height=0.28 * height, floor=floor, bold=True),
    ]
    return stack(parts, 4)


def offer(
    book: Phrasebook, view: koop.View, advice: Block, width: float, stage: float
) -> Block | None:
    """What there is to choose, or the card that was kept, in a space as high as `stage`.

    Pages take the upper part of that space. Needs, which come before them, and the buttons that
    join the pages, which come after, begin lower down. Over the Needs stands `advice`.
    """
    each, upper = share(width, 2, _GAP), stage - BUTTON - _GAP
    height = upper - _HEADING - 2 * _PADDING - 3
    if view.phase is koop.Phase.ARRANGE:
        return _arrangements(book, view, width, height)
    kept: koop.Need | koop.Page | None
    if view.phase is koop.Phase.NEEDS:
        key, kept = "svg.needs", view.need
        above = advice.at_least(upper - _HEADING)
    elif view.phase is koop.Phase.PAGES:
        key, kept, above = "svg.pages", view.kept_page, None
    else:
        return None
    shown = view.choices or ([kept] if kept else [])
    faces = [_face(book, view, one, each - 2 * _PADDING, height) for one in shown]
    height = max([face.height for _, face in faces], default=0)
    actions = {action.card: action for action in view.legal_actions() if hasattr(action, "card")}
    row = [
        _card(book, view, name, face.at_least(height), each, actions.get(one.id))
        for one, (name, face) in zip(shown, faces, strict=True)
    ]
    heading = book.say(key if view.choices else "svg.kept")
    return stack([above, section(heading, grid(row, width, 2, _GAP), width)], _GAP)


def _face(
    book: Phrasebook, view: koop.View, one: koop.Need | Page, width: float, height: float
) -> tuple[str, Block]:
    """A card's name and its face."""
    if isinstance(one, Page):
        return wording.pages(book, [one]), manual_page(book, one, width, height)
    needed = view.hardship.needed(one)
    return need_words(needed, book), need(book, needed, one.line, width, 100)


def _card(
    book: Phrasebook, view: koop.View, name: str, face: Block, width: float, action: object = None
) -> Block:
    height = face.height + 2 * _PADDING
    what = move(book, view, action, name) if action else name
    parts, blank = [at(_PADDING, _PADDING, face.node)], None
    if not isinstance(what, str) and what.danger:
        words, blank = book.say(f"svg.caution.{what.danger}"), endangered(width, height)
        parts += [
            box(width - 16, 16, ALERT, 8, x=8, y=height - 9),
            icons.cross(16, height - 1, 7),
            label(words, width / 2 + 7, height - 1, 11, room=width - 40, fill=WHITE),
        ]
    return card(what, (width, height), *parts, blank=blank).at_least(height + 3)


def _arrangements(book: Phrasebook, view: koop.View, width: float, height: float) -> Block | None:
    """The two pieces of furniture that the pages make, each over its button."""
    each = share(width, 2, _GAP)
    inner, short_names = each - 2 * _PADDING, cut_names(view.names, 0.45 * each, 15)
    pieces, buttons = [], []
    for left, (name, shape) in enumerate(wording.arrangements(view)):
        heading = named_worth(name, wording.worth(view.pages), inner)
        drawn = plan(book, shape, inner, max(height - heading.height, 44))
        pieces.append(_card(book, view, name, stack([heading, drawn], 0), each))
        starter = book.say("svg.builds_first", player=short_names[left])
        if actions := wording.moves(view, koop.ChooseLeft):
            words = book.say("svg.arrangement", name=name, player=book.name(left))
            offered = move(book, view, actions[left], words)._replace(label=starter)
            buttons.append(button(book, offered, each))
        else:
            buttons.append(Block(label(starter, each / 2, 10, 13, room=each, bold=False), BUTTON))
    both = stack([grid(pieces, width, 2, _GAP), grid(buttons, width, 2, _GAP)], _GAP)
    return section(book.say("svg.arrangements"), both, width)
