"""What the library's other packages need of `hexgrid` besides its public names."""

from cardcomic.hexgrid._board import Board, Clash, Moves
from cardcomic.hexgrid._build import pieces_of
from cardcomic.hexgrid._cells import DIRECTION_NAMES, Point, opposite
from cardcomic.hexgrid._faults import board_faults, connections_made
from cardcomic.hexgrid._masks import CLASHING, FACE_BITS, FACES, IMPRINTS, SIDES, standing_turns
from cardcomic.hexgrid._prospects import Prospects, hopeless, standing_places
from cardcomic.hexgrid._tiles import ANY, PEG, SOCKET, WHITE

__all__ = [
    "ANY",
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
    "Clash",
    "Moves",
    "Point",
    "Prospects",
    "board_faults",
    "connections_made",
    "hopeless",
    "opposite",
    "pieces_of",
    "standing_places",
    "standing_turns",
]
