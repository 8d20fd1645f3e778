"""Hex geometry that knows no game: cells, shapes, tiles with pegs and sockets, and pixels."""

from cardcomic.hexgrid._board import Build
from cardcomic.hexgrid._cells import ORIGIN, Hex, Shape
from cardcomic.hexgrid._faults import Fault, FaultKind, faults
from cardcomic.hexgrid._layout import Layout
from cardcomic.hexgrid._solver import Placement, solve
from cardcomic.hexgrid._tiles import KEY, Tile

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
