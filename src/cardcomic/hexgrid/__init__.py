"""Hex geometry that knows no game: cells, shapes, tiles with pegs and sockets, and pixels."""

from cardcomic.hexgrid._build import Build
from cardcomic.hexgrid._cells import ORIGIN, Hex
from cardcomic.hexgrid._faults import Fault, FaultKind, faults
from cardcomic.hexgrid._layout import Layout
from cardcomic.hexgrid._shape import Shape
from cardcomic.hexgrid._solver.solve import Placement, solve
from cardcomic.hexgrid._tiles import KEY, Tile

# isort: split
# For the library's other packages. Only the names in `__all__` are public.
from cardcomic.hexgrid._board import (
    Board as Board,
    Clash as Clash,
    Moves as Moves,
)
from cardcomic.hexgrid._build import pieces_of as pieces_of
from cardcomic.hexgrid._cells import (
    DIRECTION_NAMES as DIRECTION_NAMES,
    Point as Point,
    opposite as opposite,
)
from cardcomic.hexgrid._faults import (
    board_faults as board_faults,
    connections_made as connections_made,
)
from cardcomic.hexgrid._masks import (
    CLASHING as CLASHING,
    FACE_BITS as FACE_BITS,
    FACES as FACES,
    IMPRINTS as IMPRINTS,
    SIDES as SIDES,
    standing_turns as standing_turns,
)
from cardcomic.hexgrid._prospects import (
    Prospects as Prospects,
    hopeless as hopeless,
    standing_places as standing_places,
)
from cardcomic.hexgrid._tiles import (
    ANY as ANY,
    PEG as PEG,
    SOCKET as SOCKET,
    WHITE as WHITE,
)

__all__ = [
    "KEY",
    "ORIGIN",
    "Build",
    "Fault",
    "FaultKind",
    "Hex",
    "Layout",
    "Placement",
    "Shape",
    "Tile",
    "faults",
    "solve",
]
