"""The vehicles that come with Hexwright. They are our own, built around the figures that the rules print."""

from __future__ import annotations

from functools import cache
from typing import Literal

from .. import library
from ..base import Id, Record
from ..files import loads
from .sheet import RecordSheet


class Entry(Record):
    id: Id
    name: str
    short: str
    help: str
    # How it gets about, or what it is for.
    classes: tuple[Id, ...]
    sheet: RecordSheet


class Catalogue(Record):
    format: Literal["hexwright-catalogue"] = "hexwright-catalogue"
    version: Literal[1] = 1
    units: tuple[Entry, ...]


@cache
def catalogue() -> Catalogue:
    return loads(library.data("units", "shellshock"), Catalogue, name="library catalogue shellshock")
