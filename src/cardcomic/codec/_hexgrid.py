"""Format 1 for cells, tiles, shapes and builds."""

from typing import Final

from attrs import frozen

from cardcomic.codec._forms import SIGNED, Catalogue, Converted, Many
from cardcomic.codec._write import kept, writer
from cardcomic.core._saving import fault, inside
from cardcomic.hexgrid import Build, Fault, FaultKind, Hex, Shape, Tile

# Far above any game's: twelve cards, and every Key that a pack's effects can add.
_MOST_CELLS: Final = 10_000


@frozen
class Piece:
    """A card or a Key on the table, already turned."""

    cell: Hex
    tile: Tile


def list_hexgrid(forms: Catalogue) -> None:
    cell = Converted("Hex", Hex, Many(SIGNED, 2), _pair, lambda pair: Hex(*pair), _write_cell)
    forms.converted(cell)
    write_tile = writer(forms.record("Tile", Tile, "borders connections", lasting=True))
    forms.converted(Converted("Shape", Shape, Many(cell), tuple, _shape, kept(writer(Many(cell)))))

    @kept
    def write_piece(piece: tuple[Hex, Tile]) -> str:
        return f'{{"cell":{_write_cell(piece[0])},"tile":{write_tile(piece[1])}}}'

    def write_build(build: Build) -> str:
        return f"[{','.join(map(write_piece, build._pieces))}]"

    pieces = Many(forms.record("Piece", Piece, "cell tile"))
    forms.converted(Converted("Build", Build, pieces, _pieces, _build, write_build))
    forms.choice("FaultKind", FaultKind)
    forms.record("Fault", Fault, "kind cell direction", lasting=True)


def _pair(cell: Hex) -> tuple[int, int]:
    return cell.q, cell.r


def _write_cell(cell: Hex) -> str:
    return f"[{cell.q:d},{cell.r:d}]"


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
        if max(abs(cell.q), abs(cell.r)) > _MOST_CELLS:
            raise inside(f"[{index}]", fault("is too far from the grey hex"))
        if cell in seen:
            raise inside(f"[{index}]", fault("repeats an earlier cell"))
        seen.add(cell)
