"""Cells, shapes and builds in JSON."""

from typing import Final

from attrs import frozen

from cardcomic.codec._classes import Forms
from cardcomic.core._saving import fault, inside
from cardcomic.hexgrid import Build, Fault, Hex, Shape, Tile

# Far above any game's: twelve cards, and every Key that a pack's effects can add.
_MOST_CELLS: Final = 10_000


@frozen
class Piece:
    """A card or a Key on the table, already turned."""

    cell: Hex
    tile: Tile


def add_hexgrid(forms: Forms) -> None:
    forms.convert(
        Hex,
        name="Hex",
        to=tuple[int, int],
        simplify=lambda cell: (cell.q, cell.r),
        restore=lambda pair: Hex(*pair),
    )
    forms.convert(Shape, name="Shape", to=tuple[Hex, ...], simplify=tuple, restore=_shape)
    forms.convert(
        tuple[Hex, Tile],
        to=Piece,
        simplify=lambda pair: Piece(*pair),
        restore=lambda piece: (piece.cell, piece.tile),
    )
    forms.convert(
        Build,
        name="Build",
        to=tuple[tuple[Hex, Tile], ...],
        simplify=lambda build: build._pieces,
        restore=_build,
    )
    forms.lasting |= {Hex, Tile, Shape, tuple[Hex, Tile], Fault}


def _shape(cells: tuple[Hex, ...]) -> Shape:
    _check_cells(cells)
    return Shape(cells)


def _build(pieces: tuple[tuple[Hex, Tile], ...]) -> Build:
    _check_cells(tuple([cell for cell, _ in pieces]))
    return Build(pieces)


def _check_cells(cells: tuple[Hex, ...]) -> None:
    if len(cells) > _MOST_CELLS:
        raise fault(f"has more than the limit of {_MOST_CELLS:,} cells")
    seen = set()
    for index, cell in enumerate(cells):
        if max(abs(cell.q), abs(cell.r)) > _MOST_CELLS:
            raise inside(f"[{index}]", fault("is too far from the grey hex"))
        if cell in seen:
            raise inside(f"[{index}]", fault("repeats an earlier cell"))
        seen.add(cell)
