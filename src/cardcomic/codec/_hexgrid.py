"""Format 1 for cells, tiles, shapes and builds."""

from typing import Final

from attrs import frozen

from cardcomic.codec._faults import fault, inside
from cardcomic.codec._forms import SIGNED, Catalogue, Converted, Many
from cardcomic.hexgrid import Build, Fault, FaultKind, Hex, Shape, Tile

# Far above any game's: twelve cards, and every Key that a pack's effects can add.
_MOST_CELLS: Final = 10_000


@frozen
class Piece:
    """A card or a Key on the table, already turned."""

    cell: Hex
    tile: Tile


def list_hexgrid(forms: Catalogue) -> None:
    cell = Converted("Hex", Hex, Many(SIGNED, 2), lambda at: (at.q, at.r), lambda qr: Hex(*qr))
    forms.converted(cell)
    forms.record("Tile", Tile, "borders connections", lasting=True)
    forms.converted(Converted("Shape", Shape, Many(cell), tuple, _shape, lasting=True))
    piece = forms.record("Piece", Piece, "cell tile")
    forms.converted(Converted("Build", Build, Many(piece), _pieces, _build))
    forms.choice("FaultKind", FaultKind)
    forms.record("Fault", Fault, "kind cell direction")


def _shape(cells: tuple[Hex, ...]) -> Shape:
    _check_cells(cells)
    return Shape(cells)


def _pieces(build: Build) -> list[Piece]:
    return [Piece(cell, tile) for cell, tile in build._pieces]


def _build(pieces: tuple[Piece, ...]) -> Build:
    _check_cells(tuple([piece.cell for piece in pieces]))
    return Build(tuple([(piece.cell, piece.tile) for piece in pieces]))


def _check_cells(cells: tuple[Hex, ...]) -> None:
    if len(cells) > _MOST_CELLS:
        raise fault(f"has more than the limit of {_MOST_CELLS:,} cells")
    seen = set()
    for index, cell in enumerate(cells):
        if cell in seen:
            raise inside(f"[{index}]", fault("repeats an earlier cell"))
        seen.add(cell)
