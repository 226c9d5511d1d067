"""A Tiled map as tiles and labels on hexes, before anyone has said what the tiles mean."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np

from ...hexes import Hex
from ...model.errors import FileError
from ...model.limits import MAX_BOARD_SIDE, MAX_HEXES, MAX_LABEL
from ...model.problems import counted
from .grid import GID_BITS, Grid, Numbering
from .layers import TOO_MANY, Cells, Decoder
from .records import Layer, Map, Object
from .sources import checked, contents, fields_of
from .tilesets import Tile, Tilesets
from .tmx import printable

_NOT_HEXES = {"orthogonal": "squares", "isometric": "diamonds", "staggered": "staggered diamonds"}


@dataclass
class TiledMap:
    path: Path
    record: Map
    grid: Grid
    # The lowest first.
    layers: list[Cells] = field(default_factory=list)
    # Those in use, and how often, by their numbers.
    tiles: dict[int, Tile] = field(default_factory=dict)
    uses: Counter[int] = field(default_factory=Counter)
    hexes: set[Hex] = field(default_factory=set)
    labels: dict[Hex, str] = field(default_factory=dict)
    # What was changed or left out, in sentences.
    notes: list[str] = field(default_factory=list)

    def placed(self, layer: Cells) -> Iterator[tuple[Hex, int]]:
        """Each tile's number still has its flags."""
        return ((self.grid.hex(x, y), number) for x, y, number in layer.tolist())

    def hexes_of(self, gids: Collection[int]) -> list[Hex]:
        """Where these tiles lie on the imported map."""
        chosen = (layer[np.isin(layer[:, 2] & GID_BITS, list(gids))] for layer in self.layers)
        origin = self.numbering.origin
        return [at.minus(origin) for layer in chosen for at, _ in self.placed(layer)]

    @cached_property
    def numbering(self) -> Numbering:
        """A map with fixed bounds keeps its own first column and row, unless they leave it too large."""
        if not self.record.infinite:
            last = max(1, self.record.height) - 1 if self.grid.pointy else 0
            first_is_low = (last + self.grid.even) % 2
            own = Numbering(self.grid.hex(0, last), "odd" if first_is_low else "even")
            if all(1 <= index <= MAX_BOARD_SIDE for at in self.hexes for index in own.cell(at)):
                return own
        return Numbering.around(self.hexes)


def read_tiled(path: Path, progress: Callable[[float], None] = lambda share: None) -> TiledMap:
    """Raises FileError. `progress` may raise, to cancel."""
    fields = fields_of(contents(path), path, "map")
    orientation = str(fields.get("orientation", "orthogonal"))
    if orientation != "hexagonal":
        shapes = f", a grid of {_NOT_HEXES[orientation]}" if orientation in _NOT_HEXES else ""
        raise FileError(path, f"this map is not hexagonal: its orientation is {orientation[:40]!r}{shapes}")
    return _Reader(path, checked(Map, fields, path)).read(progress)


class _Reader:
    def __init__(self, path: Path, record: Map) -> None:
        pointy, even = record.staggeraxis == "y", record.staggerindex == "even"
        grid = Grid(record.tilewidth, record.tileheight, record.hexsidelength, pointy, even)
        self._map = TiledMap(path, record, grid)
        self._tilesets, self._decoder = Tilesets(record.tilesets, path), Decoder(path, record)
        self._hidden: list[str] = []
        self._texts: list[tuple[Hex, str]] = []
        self._left_out = 0

    def read(self, progress: Callable[[float], None]) -> TiledMap:
        found = self._map
        layers = list(self._shown(found.record.layers, 0, 0))
        for index, (layer, x, y) in enumerate(layers):
            progress(index / len(layers))
            if layer.type == "tilelayer":
                self._add(self._decoder.cells(layer), layer)
            elif layer.type == "objectgroup":
                self._objects(layer, x, y)
            else:
                self._left_out += 1
        if not found.hexes:
            hint = " that show. Show its hidden layers in Tiled" if self._hidden else ""
            raise FileError(found.path, f"it has no tiles{hint}")
        numbering = found.numbering
        columns, rows = map(max, zip(*map(numbering.cell, found.hexes), strict=True))
        if max(columns, rows) > MAX_BOARD_SIDE:
            cause = (
                f"its tiles span {columns:,} by {rows:,} hexes, and the limit is {MAX_BOARD_SIDE} each way"
            )
            raise FileError(found.path, cause)
        self._label()
        if found.grid.pointy:
            found.notes.insert(0, "Its hexes have pointed tops, so the map was turned a quarter clockwise.")
        if self._hidden:
            names = ", ".join(map(repr, self._hidden))
            found.notes.append(f"Hidden layers were left out: {names}. Show them in Tiled to import them.")
        if self._left_out:
            objects = counted(self._left_out, "object or picture", "objects or pictures")
            found.notes.append(f"Left out {objects}: only tiles, text and named points on the map are read.")
        return found

    def _shown(self, layers: list[Layer], x: float, y: float) -> Iterator[tuple[Layer, float, float]]:
        for layer in layers:
            if not layer.visible:
                self._hidden.append(layer.name)
            elif layer.type == "group":
                yield from self._shown(layer.layers, x + layer.offsetx, y + layer.offsety)
            else:
                yield layer, x + layer.offsetx, y + layer.offsety

    def _add(self, cells: Cells, layer: Layer) -> None:
        found = self._map
        cells = cells[cells[:, 2] & GID_BITS != 0]
        if len(cells) <= MAX_HEXES:
            found.hexes.update(at for at, _ in found.placed(cells))
        if max(len(cells), len(found.hexes)) > MAX_HEXES:
            raise FileError(found.path, TOO_MANY)
        gids, firsts, counts = np.unique(cells[:, 2] & GID_BITS, return_index=True, return_counts=True)
        for gid, first, count in zip(gids.tolist(), firsts.tolist(), counts.tolist(), strict=True):
            if gid not in found.tiles:
                place = f"layer {layer.name!r}, cell {cells[first, 0]},{cells[first, 1]}"
                found.tiles[gid] = self._tilesets.tile(gid, place)
            found.uses[gid] += count
        found.layers.append(cells)

    def _objects(self, layer: Layer, x: float, y: float) -> None:
        grid, cells = self._map.grid, []
        for each in layer.objects:
            is_point = not (each.width or each.height or each.polygon or each.polyline)
            text = each.text.text if each.text else each.name if is_point or each.gid else ""
            text = printable(text)
            if not (each.visible and (text.strip() or each.gid)):
                self._left_out += 1
                continue
            dx, dy = self._middle(each, layer)
            at = grid.hex_at(x + each.x + dx, y + each.y + dy)
            if each.gid:
                cells.append((*grid.cell(at), each.gid))
            if text.strip():
                self._texts.append((at, text))
        if cells:
            self._add(np.array(cells, np.int64), layer)

    def _middle(self, each: Object, layer: Layer) -> tuple[float, float]:
        """From the corner that the object is held by."""
        width, height, held = each.width, each.height, "topleft"
        if gid := each.gid & GID_BITS:
            tile = self._tilesets.tile(gid, f"layer {layer.name!r}")
            tileset = tile.shelf.record
            width = width or tile.record.imagewidth or tileset.tilewidth
            height = height or tile.record.imageheight or tileset.tileheight
            held = tileset.objectalignment.replace("unspecified", "bottomleft")
        dx = width / 2 * (("left" in held) - ("right" in held))
        dy = height / 2 * (("top" in held) - ("bottom" in held))
        sin, cos = math.sin(math.radians(each.rotation)), math.cos(math.radians(each.rotation))
        return dx * cos - dy * sin, dx * sin + dy * cos

    def _label(self) -> None:
        found = self._map
        together: dict[Hex, list[str]] = {}
        for at, text in self._texts:
            if at in found.hexes:
                together.setdefault(at, []).append(text)
            else:
                self._left_out += 1
        texts = {at: " / ".join(parts) for at, parts in together.items()}
        found.labels = {at: text[:MAX_LABEL] for at, text in texts.items()}
        if long := sum(len(text) > MAX_LABEL for text in texts.values()):
            found.notes.append(f"Cut {counted(long, 'label', 'labels')} to {MAX_LABEL} characters.")
