"""Hex labels as people type or paste them, in a file or in a field."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ..hexes import Cell
from .errors import choices
from .names import typed

# Words of a sentence that a list was copied from.
_FILLERS = frozenset({"AND", "OR", "HEX", "HEXES"})
_LONGEST_QUOTE = 16
_ALONE = r"(?![^\W_])"


def board_codes(placements: Iterable[tuple[str, str]]) -> dict[str, str]:
    """From each placement's id and its board's, its name in labels: G1, or G1.2 for a second copy."""
    copies: Counter[str] = Counter()
    codes = {}
    for placement, board in placements:
        name = board.upper()
        copies[name] += 1
        codes[placement] = name if copies[name] == 1 else f"{name}.{copies[name]}"
    return codes


class Label(NamedTuple):
    placement: str
    cell: Cell
    # Its digits, as they were typed.
    number: str


class Labels:
    """Anything but letters and digits separates labels. A board's name holds for the numbers after it."""

    def __init__(self, codes: Mapping[str, str], in_file: bool = False) -> None:
        """`codes` is as `board_codes` gives it. Only a file shows the ids of placements."""
        self._codes = codes
        by_code = {code: placement for placement, code in codes.items()}
        by_id = {placement.upper(): placement for placement in codes if in_file}
        # Files put a colon after a placement's id, which need not be the board that has it as its code.
        self._boards, self._placements = by_id | by_code, by_code | by_id
        names = "|".join(map(re.escape, sorted(self._boards, key=len, reverse=True))) or "(?!)"
        self._pattern = re.compile(
            rf"({names})([-:_./,\s]{{1,20}}|(?=\d{{4}}{_ALONE}))(\d{{3,8}}){_ALONE}"
            r"|([^\W\d_][^\W_]{0,63}(?:\.\d{1,4})?)[-:](\d+)|([^\W_]+)"
        )

    def read(self, text: str) -> Iterator[Label | str]:
        """Each label in the text, or else a sentence on why a word is not one."""
        board = next(iter(self._codes)) if len(self._codes) == 1 else None
        for found in self._pattern.finditer(typed(text).upper()):
            name, gap, number, stranger, its_number, word = found.groups()
            if stranger:
                hint = choices(stranger, self._codes.values())
                yield f"{_quoted(f'{stranger}-{its_number}')} names a board that is not in this map. {hint}"
            elif word not in _FILLERS:
                if name:
                    board = (self._placements if ":" in gap else self._boards)[name]
                yield self._label(board, number or word)

    def _label(self, board: str | None, number: str) -> Label | str:
        try:
            cell = Cell.parse(number)
        except ValueError:
            return f"{_quoted(number)} is not a hex number such as 0104: column, then row."
        if board is not None:
            return Label(board, cell, number)
        if not self._codes:
            return f"There is no board for {number} to be on."
        return f"Say which board {number} is on: {next(iter(self._codes.values()))}-{number}."


def _quoted(word: str) -> str:
    return f"“{word if len(word) <= _LONGEST_QUOTE else word[:_LONGEST_QUOTE] + '…'}”"
