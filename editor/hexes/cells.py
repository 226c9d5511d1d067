"""Columns and rows, as printed on a board."""

from __future__ import annotations

from typing import Literal, NamedTuple

from .axial import Hex

# Which numbered columns sit half a hex lower than the others.
Stagger = Literal["even", "odd"]


class Cell(NamedTuple):
    """A place on one board. Column 1 is west and row 1 is north."""

    column: int
    row: int

    def to_hex(self, low: Stagger) -> Hex:
        q = self.column - 1
        return Hex(q, self.row - 1 - _rise(q, low))

    @staticmethod
    def of(at: Hex, low: Stagger) -> Cell:
        return Cell(at.q + 1, at.r + 1 + _rise(at.q, low))

    def label(self, digits: int = 2) -> str:
        digits = max(digits, len(str(max(self))))
        return f"{self.column:0{digits}}{self.row:0{digits}}"

    @staticmethod
    def parse(label: str) -> Cell:
        text = label.strip()
        if not (text.isascii() and text.isdigit() and len(text) in (3, 4, 5, 6, 8)):
            raise ValueError(f"{label!r} is not a hex number such as 0104 (column, then row)")
        split = len(text) // 2
        return Cell(int(text[:split]), int(text[split:]))


def _rise(q: int, low: Stagger) -> int:
    return q // 2 if low == "even" else (q + 1) // 2
