"""What a tile's number stands for. A tileset in another file is opened only if the map uses it."""

from __future__ import annotations

import base64
from bisect import bisect_right
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PureWindowsPath

from ...model.errors import FileError
from ...model.limits import MAX_FILE_BYTES
from ...model.parsing import SIZE_LIMIT
from .records import Pictured, TileRecord, Tileset
from .sources import beside, checked, contents, fields_of
from .tmx import printable


class Shelf:
    """One tileset, and the file that holds it."""

    def __init__(self, record: Tileset, path: Path) -> None:
        self.record, self.path = record, path
        self.name = printable(record.name) or path.stem
        self.listed = {tile.id: tile for tile in record.tiles}
        # Otherwise each tile has a picture of its own.
        self.is_sheet = bool(record.image or record.imagedata or record.imagewidth)

    def across(self, pixels: int, tile: int) -> int:
        """How many tiles fit."""
        return max(0, pixels - self.record.margin + self.record.spacing) // max(1, tile + self.record.spacing)

    @cached_property
    def count(self) -> int | None:
        """The tiles on the sheet; None if neither the file nor its picture tells."""
        record = self.record
        if record.tilecount:
            return record.tilecount
        width, height = record.imagewidth, record.imageheight
        if not (width and height):
            # Only the oldest files need Qt.
            from .pictures import size_of

            width, height = size_of(self.picture(record))
        if width <= 0:
            return None
        return self.across(width, record.tilewidth) * self.across(height, record.tileheight)

    def has(self, number: int) -> bool:
        if self.is_sheet:
            return self.count is None or number < self.count
        return number in self.listed if self.listed else number < self.record.tilecount

    def picture(self, holder: Pictured) -> bytes:
        """Empty if it cannot be had: a map imports without its pictures."""
        with suppress(FileError, ValueError):
            if holder.imagedata:
                return base64.b64decode(holder.imagedata)
            if holder.image and (path := beside(self.path, holder.image)):
                return contents(path)
        return b""


@dataclass(frozen=True)
class Tile:
    # Its number in the map's layers, without flags.
    gid: int
    shelf: Shelf
    record: TileRecord

    @cached_property
    def names(self) -> list[str]:
        """All that it is called, the most telling first."""
        record, shelf = self.record, self.shelf
        alone = shelf.name if shelf.is_sheet and shelf.count == 1 else ""
        names = (record.word("terrain"), record.kind, record.word("name"), PureWindowsPath(record.image).stem)
        return [name for each in (*names, alone) if (name := printable(each).strip())]

    @property
    def place(self) -> str:
        """As Tiled shows it."""
        return f"{self.shelf.name}:{self.record.id}"


class Tilesets:
    def __init__(self, records: list[Tileset], path: Path) -> None:
        self._records = sorted(records, key=lambda record: record.firstgid)
        self._path = path
        self._shelves: dict[int, Shelf] = {}
        self._room = MAX_FILE_BYTES

    def tile(self, gid: int, place: str) -> Tile:
        """`place` is where the map uses it."""
        index = bisect_right(self._records, gid, key=lambda record: record.firstgid) - 1
        if index < 0:
            raise FileError(self._path, f"tile {gid} is in none of the map's tilesets", place)
        if index not in self._shelves:
            self._shelves[index] = self._opened(self._records[index])
        shelf, number = self._shelves[index], gid - self._records[index].firstgid
        if not shelf.has(number):
            count = shelf.count if shelf.is_sheet else 0
            extent = (
                f"ends at tile {gid - number + count - 1}" if count else f"has no tile with the id {number}"
            )
            cause = f"tile {gid} is beyond its tileset: {shelf.name!r} {extent}"
            raise FileError(self._path, cause, place)
        record = shelf.listed.get(number) or TileRecord(id=number)
        if old := shelf.record.tileproperties.get(number):
            record = record.model_copy(update={"properties": {key.lower(): old[key] for key in old}})
        return Tile(gid, shelf, record)

    def _opened(self, record: Tileset) -> Shelf:
        if not record.source:
            return Shelf(record, self._path)
        place, path = f"tileset {record.source!r}", beside(self._path, record.source)
        if path is None:
            cause = "it is not a file on this computer. Save a copy beside the map, and use that in Tiled"
            raise FileError(self._path, cause, place)
        try:
            data = contents(path)
        except FileError as error:
            cause = f"{error}. Put the tileset there, or embed it in the map with Tiled"
            raise FileError(self._path, cause, place) from error
        self._room -= len(data)
        if self._room < 0:
            raise FileError(self._path, f"together, the tilesets are larger than {SIZE_LIMIT}", place)
        return Shelf(checked(Tileset, fields_of(data, path, "tileset"), path), path)
