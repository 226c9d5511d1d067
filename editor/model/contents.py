"""The order in which the library's scenarios are shown."""

from __future__ import annotations

from functools import cache

from . import library
from .base import Id, Record


class Title(Record):
    id: Id
    # A unit type for each side, in turn order, to show on its picture.
    cover: tuple[Id, ...] = ()


class Shelf(Record):
    name: str
    titles: tuple[Title, ...]


class _Contents(Record):
    shelves: tuple[Shelf, ...]


@cache
def contents() -> tuple[Shelf, ...]:
    """Scenarios that no shelf lists come last, on one of their own."""
    shelves = _Contents.model_validate_json(library.data("contents", "scenarios")).shelves
    listed = {title.id for shelf in shelves for title in shelf.titles}
    others = tuple(Title(id=name) for name in library.ids("scenarios") if name not in listed)
    return (*shelves, Shelf(name="Others", titles=others)) if others else shelves
