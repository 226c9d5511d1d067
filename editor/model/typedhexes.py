"""Hexes in a file as a person typed them, rewritten as `places` reads them. A fault is a ValueError."""

from __future__ import annotations

import re
from typing import Any

from ..hexes import Cell, Hex, Hexside
from .errors import shortened
from .labels import Label, Labels
from .limits import MAX_HEXES
from .names import typed
from .places import Border, Spot
from .vocabulary import ID, Tidy, Vocabulary

# As Hexwright writes them. Such a spot is never read another way, even if its board has been removed.
_CELL = r"(?:\d{4}|\d{6}|\d{8})"
_WRITTEN = {
    Cell: re.compile(_CELL, re.ASCII).fullmatch,
    Spot: re.compile(f"{ID.pattern}:{_CELL}", re.ASCII).fullmatch,
    Border: re.compile(f"{_CELL}-{_CELL}", re.ASCII).fullmatch,
}
_NOUNS = {
    Cell: "one hex, such as 0104",
    Spot: "one hex, such as 0104",
    Border: "two hexes, such as 0104-0204",
}


def one(kind: Any) -> Tidy | None:
    """None if it is not a type of hex."""
    if kind in (Hex, Hexside):
        return lambda value, words, depth: "".join(typed(value).split()) if type(value) is str else value
    if kind not in (Cell, Spot, Border):
        return None
    is_written = _WRITTEN[kind]

    def rewrite(value: Any, words: Vocabulary, depth: int) -> Any:
        if type(value) not in (str, int) or (type(value) is str and is_written(value)):
            return value
        found = _read(kind, str(value), words)
        if len(found) != 1:
            raise ValueError(f"{shortened(str(value))!r} should name {_NOUNS[kind]}")
        return found[0]

    return rewrite


def several(kind: Any) -> Tidy | None:
    """The list may be one piece of text, and so may any run of its items."""
    if kind not in (Cell, Spot, Border):
        return None
    is_written = _WRITTEN[kind]

    def rewrite(value: Any, words: Vocabulary, depth: int) -> Any:
        if type(value) not in (list, str, int):
            return value
        found = []
        for item in value if type(value) is list else [value]:
            if type(item) not in (str, int) or (type(item) is str and is_written(item)):
                found.append(item)
            else:
                found += _read(kind, str(item), words)
        return found

    return rewrite


def _read(kind: type, text: str, words: Vocabulary) -> list[str]:
    labels = _labels(words.labels if kind is Spot else words.own_labels, text)
    if kind is Spot:
        return [str(Spot(each.placement, each.cell)) for each in labels]
    cells = [each.cell for each in labels]
    if kind is Cell:
        return [cell.label() for cell in cells]
    if len(cells) % 2:
        raise ValueError(f"{shortened(text)!r} should name two adjacent hexes, such as 0104-0204")
    return [str(Border.between(a, b)) for a, b in zip(cells[::2], cells[1::2], strict=True)]


def _labels(reader: Labels, text: str) -> list[Label]:
    found = []
    for each in reader.read(text):
        if isinstance(each, str):
            raise ValueError(each)
        found.append(each)
        if len(found) > 2 * MAX_HEXES:
            raise ValueError(f"it names more hexes than the limit of {MAX_HEXES:,}")
    return found
