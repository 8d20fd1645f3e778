"""Hex geometry that knows no game: cells, shapes, tiles with pegs and sockets, and pixels."""

from cardcomic.hexgrid._build import Build
from cardcomic.hexgrid._cells import ORIGIN, Hex
from cardcomic.hexgrid._faults import Fault, FaultKind, faults
from cardcomic.hexgrid._layout import Layout
from cardcomic.hexgrid._shape import Shape
from cardcomic.hexgrid._solver.solve import Placement, solve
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
