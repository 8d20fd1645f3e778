"""Furniture as a picture: the target shape, the cards on it, and where the next may go."""

from collections.abc import Iterable, Mapping
from typing import Final, NamedTuple
from xml.etree.ElementTree import Element

from cardcomic._words import ENGLISH
from cardcomic.hexgrid import ORIGIN, Fault, FaultKind, Hex, Layout, Tile
from cardcomic.koop import Language
from cardcomic.render._furniture import Furniture
from cardcomic.render._narration import koop_events as narration
from cardcomic.render._svg import art_hexes as art, art_icons as icons
from cardcomic.render._svg.lettering import label
from cardcomic.render._svg.tree import ALERT, GOOD, INK, MUTED, WHITE, Block, at, disc, el, named

_LAYOUT: Final = Layout(art.SIZE)
_EMPTY: Final = "#f1f5fb"
_GREY: Final = "#c4c9d4"
_OPEN: Final = "#c9f2d5"


class Target(NamedTuple):
    """A move on a cell: laying `tile` there or, without one, flipping the card."""

    token: str
    name: str
    tile: Tile | None


def board(
    piece: Furniture,
    width: float,
    height: float,
    targets: Mapping[Hex, Target] | None = None,
    *,
    tight: bool = False,
) -> Block:
    """The furniture, centred in a box. If `tight`, the box is only as high as it must be."""
    targets = targets or {}
    marked, cells = piece.marked, piece.cells
    layers = [_placed(cell, _ground(piece, cell, cell in marked)) for cell in cells]
    layers += [_placed(cell, _fault(piece, cell)) for cell in cells if cell in marked]
    layers += [_placed(cell, _target(target)) for cell, target in targets.items()]
    # Pegs reach into other cells, whose taps they must not take.
    pegs = [_placed(cell, _pegs(piece, cell)) for cell in piece.build]
    layers.append(el("g", *pegs, pointer_events="none"))
    layers += [_placed(cell, _clash(cell, direction)) for cell, direction in piece.clashes]
    return _fitted(el("g", *layers), [*cells, *targets], width, height, 1.15, tight)


def plan(piece: Furniture, width: float, height: float) -> Block:
    """The shape alone, as a Manual Page prints it."""
    cells = [
        _placed(cell, art.outline(_GREY if cell == ORIGIN else art.WOOD, INK, 4))
        for cell in piece.shape
    ]
    where = " ".join([narration.cell(ENGLISH, cell) for cell in piece.shape])
    return _fitted(
        named(f"Cells {where}", *cells, disc(0, 0, 9, INK)), piece.shape, width, height, 0.45, False
    )


def card(tile: Tile) -> Element:
    """A loose card's front."""
    return el("g", art.body(tile), art.pegs(tile), _middle(tile, 0))


def _middle(tile: Tile, y: float) -> Element:
    return icons.key(0, y + 2, 19) if tile.is_key else label(f"X{tile.connections}", 0, y, 21)


def _placed(cell: Hex, drawing: Element) -> Element:
    return at(*_LAYOUT.center(cell), drawing)


def _ground(piece: Furniture, cell: Hex, marked: bool) -> Element:
    where, tile = f"{cell.q},{cell.r}", piece.build.get(cell)
    if tile is None:
        return named(
            f"{where}: empty",
            art.outline(
                _GREY if cell == ORIGIN else _EMPTY, ALERT if marked else MUTED, 1.6, "5 5"
            ),
            label(where, 0, 0, 13, fill=MUTED, bold=False),
        )
    back: tuple[Language, ...] = piece.backs.get(cell, ())
    told = f"; {narration.back(ENGLISH, back)}" if back else ""
    return named(
        f"{where}: {art.described(tile)}{told}",
        art.body(tile),
        label(where, 0, -22 if tile.is_key else -17, 10, fill=MUTED, bold=False),
        _middle(tile, -2 if back else 1),
        icons.languages(back, 0, 16, 9, 38) if back else None,
    )


def _pegs(piece: Furniture, cell: Hex) -> Element:
    tile = piece.build[cell]
    if not tile.is_key:
        return art.pegs(tile)
    around = [piece.build.get(there) for there in cell.neighbors()]
    facing = [way for way, other in enumerate(around) if other and other.borders[way - 3] == "-"]
    return el("g", *[art.peg(way, of_key=True) for way in facing])


def _fault(piece: Furniture, cell: Hex) -> Element:
    found = [fault for fault in piece.faults if fault.cell == cell and fault.direction is None]
    name = narration.faults(ENGLISH, found)
    if cell not in piece.build:
        return named(name, icons.warning(0, -24, 10))
    tint = el("g", art.outline(ALERT, ALERT), opacity=0.2)
    return named(name, tint, icons.warning(0, -33, 9))


def _clash(cell: Hex, direction: int) -> Element:
    name = narration.faults(ENGLISH, [Fault(FaultKind.CLASH, cell, direction)])
    return named(name, art.clash(direction))


def _target(target: Target) -> Element:
    if target.tile is None:
        tag = el("rect", x=-15, y=-27, width=30, height=16, rx=8, fill=INK)
        parts = [art.outline("none", "none"), tag, label("flip", 0, -19, 11, fill=WHITE)]
    else:
        ghost = el("g", card(target.tile), opacity=0.5, pointer_events="none")
        parts = [art.outline(_OPEN, "none"), ghost, art.outline("none", GOOD, 4)]
    return named(target.name, *parts, token=target.token)


def _fitted(
    drawing: Element, cells: Iterable[Hex], width: float, height: float, most: float, tight: bool
) -> Block:
    xs, ys = zip(*map(_LAYOUT.center, cells), strict=True)
    across, down = max(xs) - min(xs) + 118, max(ys) - min(ys) + 110
    scale = min(most, width / across, height / down)
    if tight:
        height = down * scale
    x, y = (width - (max(xs) + min(xs)) * scale) / 2, (height - (max(ys) + min(ys)) * scale) / 2
    return Block(at(x, y, drawing, scale=scale), height)
