"""Flat-topped hexes: axial coordinates, printed labels and plane geometry."""

from .axial import DIRECTIONS, Hex, Hexside, line
from .cells import Cell, Stagger

__all__ = ["DIRECTIONS", "Cell", "Hex", "Hexside", "Stagger", "line"]
