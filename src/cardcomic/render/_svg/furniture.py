"""Furniture as a picture: the target shape, the cards on it, and where the next may go."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Final, NamedTuple

from cardcomic._words import Phrasebook
from cardcomic.core import CautionCode
from cardcomic.hexgrid import ORIGIN, Fault, Hex, Layout, Shape, Tile
from cardcomic.hexgrid._internal import PEG, SOCKET, WHITE as WHITE_BORDER, opposite
from cardcomic.koop import Language
from cardcomic.render import _koop_words as wording
from cardcomic.render._subject import Furniture
from cardcomic.render._svg import hexes as art, icons
from cardcomic.render._svg.blocks import Block
from cardcomic.render._svg.colors import ALERT, BLUE, GOOD, INK, MUTED
from cardcomic.render._svg.controls import Move
from cardcomic.render._svg.lettering import aside
from cardcomic.render._svg.markup import Markup, at, disc, el, faded, joined, named, stroke

_center: Final = lru_cache(maxsize=1024)(Layout(art.SIZE).center)
_EMPTY: Final = "#f1f5fb"
_GREY: Final = "#c4c9d4"
_SOUND: Final = "#a9edbf"
_DOOMED: Final = "#f9d3d3"
_HATCHING: Final = "M-41 -8L-9 -40M-41 16L13 -38M-31 30L29 -30M-15 38L41 -18M1 46L41 6"
# At this scale a cell is as wide as a fingertip.
_TAPPABLE: Final = 0.5
_HIGHEST: Final = 1200


class Target(NamedTuple):
    """A move on a cell: laying `tile` there or, without one, flipping the card."""

    move: Move
    tile: Tile | None


class _Fit(NamedTuple):
    """Where the origin lies in a box, and at what scale the cells fill it."""

    x: float
    y: float
    scale: float
    height: float


@lru_cache(maxsize=256)
def board_height(shape: Shape, width: float, usual: float, around: bool) -> float:
    """`usual`, unless the cells, with those `around` the shape, would be too small to tap."""
    cells = [there for cell in shape for there in cell.neighbors()] if around else shape
    return max(usual, _fit(cells, width, None, _TAPPABLE).height)


def board(
    book: Phrasebook,
    piece: Furniture,
    width: float,
    height: float | None = None,
    targets: Mapping[Hex, Target] = {},
) -> Block:
    """The furniture, centred in a box. Without a `height`, the box is as high as it must be."""
    cells = piece.cells
    fit = _fit([*cells, *targets], width, height, 1.15)
    build, backs = dict(piece.build), piece.backs
    ground = [
        _card(book, cell, build[cell], backs.get(cell, ())) if cell in build else _empty(book, cell)
        for cell in cells
    ]
    controls = []
    for cell in sorted(targets, key=lambda cell: (cell.r, cell.q)):
        (x, y), (offered, tile) = _center(cell), targets[cell]
        target = _target(book, piece, cell, tile, CautionCode.DOOMS_BUILD in offered.cautions)
        drawn = at(0, 0, target, scale=fit.scale)
        controls.append(at(fit.scale * x, fit.scale * y, offered.control(None, drawn)))
    # Pegs and badges reach into other cells, whose taps they must not take.
    clashes = bool(piece.clashes)
    pegs = [_on(cell, _pegs(build, cell, tile, clashes)) for cell, tile in build.items()]
    tints, marks = _faults(book, piece)
    below = at(0, 0, *ground, *tints, scale=fit.scale)
    above = at(0, 0, el("g", *pegs, *marks, pointer_events="none"), scale=fit.scale)
    return Block(at(fit.x, fit.y, below, *controls, above), fit.height)


@lru_cache(maxsize=256)
def plan(book: Phrasebook, shape: Shape, width: float, height: float) -> Block:
    """The shape alone, as a Manual Page prints it."""
    cells = [
        _on(cell, art.outline(_GREY if cell == ORIGIN else art.WOOD, INK, 4)) for cell in shape
    ]
    name = book.say("svg.plan", cells=book.listed([wording.cell(book, cell) for cell in shape]))
    fit = _fit(shape, width, height, 0.45)
    return Block(at(fit.x, fit.y, named(name, *cells, disc(0, 0, 9, INK)), scale=fit.scale), height)


def _fit(cells: Iterable[Hex], width: float, height: float | None, most: float) -> _Fit:
    xs, ys = zip(*map(_center, cells), strict=True)
    across, down = max(xs) - min(xs) + 118, max(ys) - min(ys) + 110
    scale = min(most, width / across, (height or _HIGHEST) / down)
    height = height or down * scale
    x, y = (width - (max(xs) + min(xs)) * scale) / 2, (height - (max(ys) + min(ys)) * scale) / 2
    return _Fit(x, y, scale, height)


def _on(cell: Hex, *drawings: Markup) -> Markup:
    return at(*_center(cell), *drawings)


def _coordinate(cell: Hex) -> Markup:
    return aside(wording.typed_cell(cell), 0, -17, 11)


@lru_cache(maxsize=256)
def _empty(book: Phrasebook, cell: Hex) -> Markup:
    where = wording.typed_cell(cell)
    blank = art.outline(_GREY if cell == ORIGIN else _EMPTY, MUTED, 1.6, "5 5")
    name = book.say("svg.cell.empty", cell=where)
    return _on(cell, named(name, blank, aside(where, 0, 0, 16), data_cell=where))


@lru_cache(maxsize=1024)
def _card(book: Phrasebook, cell: Hex, tile: Tile, back: tuple[Language, ...]) -> Markup:
    known = [wording.front(book, tile), *([wording.back(book, back)] if back else [])]
    node = named(
        book.say("svg.cell", cell=wording.typed_cell(cell), piece=book.clauses(known)),
        art.body(tile),
        _coordinate(cell),
        art.middle(book, tile, -1 if back else 2),
        icons.languages(back, 0, 17, 9, 38) if back else None,
    )
    return _on(cell, node)


def _pegs(build: Mapping[Hex, Tile], cell: Hex, tile: Tile, clashes: bool) -> Markup:
    """A Key shows a peg in each socket that it touches."""
    if tile.is_key:
        return joined(*[art.peg(way, of_key=True) for way in _facing(build, cell, SOCKET)])
    # Only furniture with a clash can have a peg to pull back.
    return art.pegs(tile, blocked=_facing(build, cell, PEG, WHITE_BORDER) if clashes else ())


def _facing(build: Mapping[Hex, Tile], cell: Hex, *borders: str) -> tuple[int, ...]:
    """The directions in which a neighbour turns one of these borders to the cell."""
    around = enumerate(map(build.get, cell.neighbors()))
    return tuple(way for way, other in around if other and other.borders[opposite(way)] in borders)


def _faults(book: Phrasebook, piece: Furniture) -> tuple[list[Markup], list[Markup]]:
    """A tint that names each fault, and the marks that go on top of the pegs."""
    by_place: dict[tuple[Hex, int | None], list[Fault]] = {}
    for fault in piece.faults:
        by_place.setdefault((fault.cell, fault.direction), []).append(fault)
    tints, marks = [], []
    for (cell, direction), found in by_place.items():
        name = wording.faults(book, found)
        if direction is None:
            tints.append(_on(cell, named(name, faded(0.2, art.outline(ALERT, ALERT)))))
            marks.append(_on(cell, icons.warning(*art.BADGE)))
        else:
            marks.append(_on(cell, named(name, art.clash(direction))))
    return tints, marks


def _target(book: Phrasebook, on: Furniture, cell: Hex, tile: Tile | None, dooms: bool) -> Markup:
    if tile is None:
        x, y, radius = art.BADGE
        return joined(art.outline("none", BLUE, 2.5), icons.flip(x, -y, radius))
    if dooms and cell not in on.shape:
        # No more than an outline, so that the shape still stands out.
        outline = faded(0.5, art.outline("none", ALERT, 2, "6 8"))
        return joined(outline, _coordinate(cell), icons.cross(*art.BADGE))
    front = art.front(book, tile, _facing(on.build, cell, PEG, WHITE_BORDER))
    return joined(
        art.outline(_DOOMED if dooms else _SOUND, "none"),
        el("g", front, opacity=0.45 if dooms else 0.6, pointer_events="none"),
        faded(0.3, stroke(_HATCHING, 2, ALERT)) if dooms else None,
        art.outline("none", ALERT, 3, "6 8") if dooms else art.outline("none", GOOD, 5),
        _coordinate(cell),
        (icons.cross if dooms else icons.tick)(*art.BADGE),
    )
