"""What the library's other packages need of `hexgrid` besides its public names."""

from cardcomic.hexgrid._board import Board, Moves, pieces_of
from cardcomic.hexgrid._cells import DIRECTION_NAMES, Point, opposite
from cardcomic.hexgrid._faults import connections_made
from cardcomic.hexgrid._prospects import Prospects, hopeless, standing_places
from cardcomic.hexgrid._tiles import (
    ANY,
    BORDER_NAMES,
    CLASHING,
    FACE_BITS,
    FACES,
    IMPRINTS,
    PEG,
    SIDES,
    SOCKET,
    WHITE,
    standing_turns,
)

__all__ = [
    "ANY",
    "BORDER_NAMES",
    "CLASHING",
    "DIRECTION_NAMES",
    "FACES",
    "FACE_BITS",
    "IMPRINTS",
    "PEG",
    "SIDES",
    "SOCKET",
    "WHITE",
    "Board",
    "Moves",
    "Point",
    "Prospects",
    "connections_made",
    "hopeless",
    "opposite",
    "pieces_of",
    "standing_places",
    "standing_turns",
]
