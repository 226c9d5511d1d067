"""The dice that come with Hexwright. Their faces are our own."""

from __future__ import annotations

from functools import cache
from typing import Literal

from .. import library
from ..base import Id, Record
from ..files import loads
from .dice import Die


class Entry(Record):
    id: Id
    name: str
    short: str
    help: str
    # A Command Post is a card, and has none.
    die: Die | None = None


class Catalogue(Record):
    format: Literal["hexwright-catalogue"] = "hexwright-catalogue"
    version: Literal[1] = 1
    units: tuple[Entry, ...]


@cache
def catalogue() -> Catalogue:
    return loads(library.data("units", "diceland"), Catalogue, name="library catalogue diceland")
