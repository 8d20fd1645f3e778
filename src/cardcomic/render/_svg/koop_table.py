"""A KÖ-ØP table as a picture."""

from collections.abc import Mapping
from typing import Final

from cardcomic import koop
from cardcomic.hexgrid import Hex
from cardcomic.render import _koop_captions as captions
from cardcomic.render._furniture import Furniture
from cardcomic.render._svg import art_icons as icons, koop_choices as choices, koop_status as status
from cardcomic.render._svg.furniture import Target, board
from cardcomic.render._svg.koop_cards import named_worth
from cardcomic.render._svg.koop_hand import Hand
from cardcomic.render._svg.lettering import paragraph
from cardcomic.render._svg.page import NARROW, header, page, prompt, viewer
from cardcomic.render._svg.tree import ALERT, GOOD, Block, at, el, framed, stack

_PAPER: Final = "#eef3fa"
_BLUE: Final = "#1553a5"
_SIDE: Final = 288


def table(hand: Hand, width: float) -> str:
    view = hand.view
    main_width, side_width = (width, width) if width == NARROW else (width - _SIDE - 12, _SIDE)
    progress, asked = captions.progress(view), captions.prompt(view)
    top = header(captions.TITLE, progress, viewer(view.names, view.player), width, _BLUE)
    piece = None
    if view.name:
        piece = _piece(view.name, view.pages, Furniture.of(view), main_width, hand.targets())
    main = stack(
        [
            status.score(view, view.result, main_width)
            if view.result
            else prompt(asked, main_width, view.player in view.to_move),
            piece,
            choices.offer(view, main_width),
            hand.drawn(main_width),
            *choices.buttons(view, main_width),
        ]
    )
    side = stack(
        [
            status.dials(view, side_width),
            status.notes("Hints", captions.hints(view), side_width),
            status.hardship(view, side_width),
            status.notes("So far", captions.history(view), side_width),
        ]
    )
    if width == NARROW:
        body = stack([main, side])
    else:
        both = el("g", main.node, at(width - _SIDE, 0, side.node))
        body = Block(both, max(main.height, side.height))
    return page(f"{captions.TITLE}: {progress}", asked, [top, body], width, _PAPER)


def verdict(inspected: koop.Verdict, width: float) -> str:
    furniture = Furniture.inspected(inspected)
    piece = _piece(inspected.name, inspected.pages, furniture, width, {})
    return page(f"{captions.TITLE}: {inspected.name}", furniture.note, [piece], width, _PAPER)


def _piece(
    name: str,
    pages: tuple[koop.Page, ...],
    furniture: Furniture,
    width: float,
    targets: Mapping[Hex, Target],
) -> Block:
    inner = width - 24
    # The board takes the frame's padding too: on a phone, every pixel makes a cell easier to hit.
    drawn = board(furniture, width - 4, 400, targets, tight=True)
    parts = [
        named_worth(name, sum([one.meatballs for one in pages]), inner),
        Block(at(-10, 0, drawn.node), drawn.height),
    ]
    if furniture.note:
        sign, color = (icons.cross, ALERT) if furniture.faults else (icons.tick, GOOD)
        note = paragraph(furniture.note, inner - 26, 14, fill=color, bold=True)
        parts.append(Block(el("g", sign(9, 9, 10), at(26, 0, note.node)), note.height))
    return framed(stack(parts, 6), width)
