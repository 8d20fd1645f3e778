r"""Hex cards in text. Neighbours share an outline, and each shows its own pegs and sockets.

```text
   / \     . .
 / + - \ .     .
|-  X2 +|       :
|  0,0  |  1,0  :
 \     / .     .
   \ /     . .
```
"""

from typing import Final, TypeAlias

from cardcomic._words import Phrasebook
from cardcomic.core._terminal import safe
from cardcomic.hexgrid import Hex, Tile
from cardcomic.render._letters import columns, letters, shortened
from cardcomic.render._subject import Furniture

_Canvas: TypeAlias = dict[tuple[int, int], str]

# By direction, as (row, column): where a border's outline runs, and where its symbol stands.
_OUTLINE: Final = (
    ((2, 8), (3, 8)),
    ((0, 5), (1, 7)),
    ((0, 3), (1, 1)),
    ((2, 0), (3, 0)),
    ((4, 1), (5, 3)),
    ((4, 7), (5, 5)),
)
_SYMBOLS: Final = ((2, 7), (1, 5), (1, 3), (2, 1), (4, 3), (4, 5))
_SOLID: Final = "|\\/|\\/"
_DOTTED: Final = ":..:.."
_CELL: Final = 9


def card(tile: Tile) -> list[str]:
    canvas: _Canvas = {}
    _draw(canvas, Hex(0, 0), tile, f"X{tile.connections}", "")
    return _lines(canvas)


def furniture(book: Phrasebook, piece: Furniture, width: int) -> list[list[str]]:
    """One drawing or, where that would be too wide, its parts from west to east."""
    parts: list[list[Hex]] = []
    for cell in sorted(piece.cells, key=_column):
        if not parts or _column(cell) - _column(parts[-1][0]) + _CELL > width:
            parts.append([])
        parts[-1].append(cell)
    return [_part(book, piece, cells) for cells in parts]


def _part(book: Phrasebook, piece: Furniture, cells: list[Hex]) -> list[str]:
    canvas: _Canvas = {}
    marked = {fault.cell for fault in piece.faults if fault.direction is None}
    key = shortened(safe(book.say("text.koop.key_mark")), 4)
    # Cards come last, so that their solid outline covers the dotted one.
    for cell in sorted(cells, key=piece.build.__contains__):
        tile = piece.build.get(cell)
        name = "" if tile is None else key if tile.is_key else f"X{tile.connections}"
        _draw(canvas, cell, tile, name + "!" * (cell in marked), f"{cell.q},{cell.r}")
    for cell, direction in piece.clashes:
        if cell in cells:
            _border(canvas, cell, direction, "#")
    return _lines(canvas)


def _column(cell: Hex) -> int:
    return 8 * cell.q + 4 * cell.r


def _draw(canvas: _Canvas, cell: Hex, tile: Tile | None, name: str, label: str) -> None:
    for direction, stroke in enumerate(_SOLID if tile else _DOTTED):
        _border(canvas, cell, direction, stroke)
    _write(canvas, cell, 2, 2, name.center(5 + len(name) - columns(name)))
    _write(canvas, cell, 3, 1, label.center(7))
    if tile:
        for (row, column), border in zip(_SYMBOLS, tile.borders, strict=True):
            _write(canvas, cell, row, column, border.replace(".", " "))


def _border(canvas: _Canvas, cell: Hex, direction: int, stroke: str) -> None:
    for row, column in _OUTLINE[direction]:
        _write(canvas, cell, row, column, stroke)


def _write(canvas: _Canvas, cell: Hex, row: int, column: int, text: str) -> None:
    # A wide letter takes two places, and leaves the second empty.
    places = [part for letter in letters(text) for part in (letter, "")[: columns(letter)]]
    for offset, part in enumerate(places):
        canvas[4 * cell.r + row, _column(cell) + column + offset] = part


def _lines(canvas: _Canvas) -> list[str]:
    """However far apart two cards are, one blank line stands for the rows between them."""
    rows, across = {row for row, _ in canvas}, [column for _, column in canvas]
    shown, places = sorted(rows | {row + 1 for row in rows}), range(min(across), max(across) + 1)
    return ["".join(canvas.get((row, at), " ") for at in places).rstrip() for row in shown[:-1]]
