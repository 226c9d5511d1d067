"""A scenario's map as a Tiled map, with a tileset of our art."""

from __future__ import annotations

import base64
import json
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal, get_args

import numpy as np

from ...art.motif import seed
from ...engine.ruleset import Ruleset
from ...hexes import Hex, Hexside
from ...maps.assemble import assemble
from ...maps.hexmap import HexMap
from ...model.errors import InputError
from ...model.limits import MAX_HEXES
from ...model.overlay import Damage
from ...model.scenario import Scenario
from ...rulesets import ruleset
from ..paper import Progress, unwatched
from . import tileart
from .grid import FLAT_SIDES, Grid, Numbering
from .meanings import BRIDGE_OUT, DAMAGE, DESIGN, GROUND, RULESET, SIDES, TITLE, Meaning
from .tileart import COLUMNS, HEX_HEIGHT, HEX_SIDE, HEX_WIDTH, MARGIN, TILE_HEIGHT, TILE_WIDTH, VARIANTS, Look
from .tmx import Fields, printable, to_xml

# Every choice of a hex's sides, the simplest first.
_SIDE_SETS = sorted(
    (tuple(name for way, name in enumerate(FLAT_SIDES) if mask >> way & 1) for mask in range(1, 64)), key=len
)
_LETTERING = {"fontfamily": "Serif", "pixelsize": 34, "bold": True, "italic": True}
_CENTRED = {"halign": "center", "valign": "center"}


def tiled_files(scenario: Scenario, out: Path, progress: Progress = unwatched) -> dict[Path, bytes]:
    """The tileset's picture, and then the map: TMJ if `out` is so named, or else TMX. Nothing is written."""
    if not scenario.map.placements:
        raise InputError("Tiled takes maps of hexes, and this scenario has none.")
    writer = _Writer(assemble(scenario.map), ruleset(scenario.ruleset).for_scenario(scenario))
    picture = out.with_name(f"{printable(out.stem)}.tiles.png")
    fields = writer.fields(scenario.title, picture.name)
    as_json = out.suffix.lower() == ".tmj"
    data = f"{json.dumps(fields, ensure_ascii=False)}\n".encode() if as_json else to_xml(fields)
    return {picture: tileart.sheet(writer.looks, progress), out: data}


class _Writer:
    def __init__(self, hexmap: HexMap, rules: Ruleset) -> None:
        self._map, self._rules = hexmap, rules
        first, *others = hexmap.frame.boards.values()
        # One board keeps its printed numbers.
        own = Numbering(first.origin, first.board.low_columns)
        numbering = Numbering.around(hexmap.terrain) if others or first.turned else own
        self._cells = {at: numbering.cell(at) for at in hexmap.terrain}
        self._columns, self._rows = map(max, zip(*self._cells.values(), strict=True))
        self._grid = Grid(HEX_WIDTH, HEX_HEIGHT, HEX_SIDE, even=numbering.low_columns == "odd")
        # The tileset, with gaps where a row is not full.
        self.looks: list[Look | None] = []
        self._layers: list[tuple[str, Mapping[Hex, Look]]] = []
        self._add_terrain()
        self._add_sides("hexside", {term.id: term.name for term in rules.features}, hexmap.all_features())
        self._add_sides("link", {term.id: term.name for term in rules.links}, hexmap.all_links())
        self._add_damage()

    def fields(self, title: str, picture: str) -> Fields:
        gids = {look: number for number, look in enumerate(self.looks, 1) if look}
        layers = [self._tile_layer(name, tiles, gids) for name, tiles in self._layers]
        labels = self._labels()
        layers.append({"type": "objectgroup", "name": "Labels", "draworder": "topdown", "objects": labels})
        common = {"x": 0, "y": 0, "opacity": 1, "visible": True}
        return {
            "type": "map",
            "version": "1.8",
            "orientation": "hexagonal",
            "renderorder": "right-down",
            "width": self._columns,
            "height": self._rows,
            "tilewidth": HEX_WIDTH,
            "tileheight": HEX_HEIGHT,
            "infinite": False,
            "hexsidelength": HEX_SIDE,
            "staggeraxis": "x",
            "staggerindex": "even" if self._grid.even else "odd",
            "nextlayerid": len(layers) + 1,
            "nextobjectid": len(labels) + 1,
            "properties": _properties({RULESET: self._rules.id, TITLE: title}),
            "tilesets": [self._tileset(picture)],
            "layers": [{"id": number, **common, **layer} for number, layer in enumerate(layers, 1)],
        }

    def _add(self, name: str, offered: Iterable[Look], tiles: Mapping[Hex, Look]) -> None:
        """A layer, and rows of the tileset for it: what it uses, and all else that can be drawn on it."""
        self.looks += dict.fromkeys((*offered, *tiles.values()))
        self.looks += [None] * (-len(self.looks) % COLUMNS)
        self._layers.append((name, tiles))

    def _add_terrain(self) -> None:
        hexmap = self._map
        terrains = [term.id for term in self._rules.terrains]
        terrains += sorted(set(hexmap.terrain.values()) - set(terrains))
        looks = {
            (ground, name, variant): Look(Meaning("terrain", name), ground, variant, hexmap.designs.get(name))
            for ground in sorted({placed.board.ground for placed in hexmap.frame.stacked})
            for name in terrains
            for variant in range(VARIANTS)
        }
        tiles = {
            at: looks[hexmap.frame.ground(at), name, seed(*self._cells[at]) % VARIANTS]
            for at, name in hexmap.terrain.items()
        }
        self._add("Terrain", looks.values(), tiles)

    def _add_sides(
        self, kind: Literal["hexside", "link"], names: dict[str, str], found: list[tuple[Hexside, str]]
    ) -> None:
        for item in dict.fromkeys((*names, *(item for _, item in found))):
            offered = (Look(Meaning(kind, item, sides)) for sides in _SIDE_SETS)
            held = self._held([side for side, other in found if other == item], both=kind == "link")
            tiles = {at: Look(Meaning(kind, item, sides)) for at, sides in held.items()}
            self._add(names.get(item, item), offered, tiles)

    def _add_damage(self) -> None:
        hexmap = self._map
        looks = {kind: Look(Meaning("damage", kind)) for kind in get_args(Damage)}
        self._add("Damage", looks.values(), {at: looks[kind] for at, kind in hexmap.damage.items()})
        if held := self._held(hexmap.printed.bridges_out | hexmap.changes.bridges_out, both=False):
            tiles = {at: Look(Meaning("bridge_out", BRIDGE_OUT, held[at])) for at in sorted(held)}
            self._add(
                "Bridges out", (Look(Meaning("bridge_out", BRIDGE_OUT, (n,))) for n in FLAT_SIDES), tiles
            )

    def _held(self, sides: Iterable[Hexside], both: bool) -> dict[Hex, tuple[str, ...]]:
        """A road is drawn in both of its hexes. A ridge is in one, so that erasing one tile removes it."""
        ways: dict[Hex, list[int]] = {}
        for side in sides:
            for at in [at for at in side if at in self._map][: 2 if both else 1]:
                ways.setdefault(at, []).append(at.direction_to(side.across(at)))
        return {at: tuple(FLAT_SIDES[way] for way in sorted(found)) for at, found in ways.items()}

    def _tile_layer(self, name: str, tiles: Mapping[Hex, Look], gids: Mapping[Look, int]) -> Fields:
        numbers = np.zeros((self._rows, self._columns), "<u4")
        for at, look in tiles.items():
            if cell := self._cells.get(at):
                numbers[cell.row - 1, cell.column - 1] = gids[look]
        layer = {"type": "tilelayer", "name": name, "width": self._columns, "height": self._rows}
        if numbers.size <= MAX_HEXES:
            return {**layer, "encoding": "csv", "data": numbers.ravel().tolist()}
        packed = base64.b64encode(zlib.compress(numbers.tobytes())).decode()
        return {**layer, "encoding": "base64", "compression": "zlib", "data": packed}

    def _labels(self) -> list[Fields]:
        found: list[Fields] = []
        _, terrain = self._layers[0]
        for at, words in sorted(self._map.labels.items()):
            if (text := printable(words)).strip() and (cell := self._cells.get(at)):
                x, y = self._grid.centre(cell.column - 1, cell.row - 1)
                # Tiled clips text to its box, whose middle says which hex it is in.
                width, height = 36 * (len(text) + 1), 56 * (text.count("\n") + 1)
                box = {
                    "x": round(x - width / 2),
                    "y": round(y - height / 2),
                    "width": width,
                    "height": height,
                }
                lettering = {**_LETTERING, **_CENTRED, "color": tileart.ink_over(terrain[at]), "text": text}
                found.append({"id": len(found) + 1, **box, "rotation": 0, "visible": True, "text": lettering})
        return found

    def _tileset(self, picture: str) -> Fields:
        return {
            "firstgid": 1,
            "name": "Hexwright",
            "tilewidth": TILE_WIDTH,
            "tileheight": TILE_HEIGHT,
            "spacing": 0,
            "margin": 0,
            "tilecount": len(self.looks),
            "columns": COLUMNS,
            "tileoffset": {"x": -MARGIN, "y": MARGIN},
            # Tiled would take what comes before a colon for a web address's scheme.
            "image": f"./{picture}" if ":" in picture else picture,
            "imagewidth": COLUMNS * TILE_WIDTH,
            "imageheight": len(self.looks) // COLUMNS * TILE_HEIGHT,
            "tiles": [{"id": number, **_tile(look)} for number, look in enumerate(self.looks) if look],
        }


def _tile(look: Look) -> Fields:
    meaning = look.meaning
    if meaning.kind == "damage":
        return {"type": DAMAGE, "properties": _properties({DAMAGE: meaning.id})}
    if meaning.kind != "terrain":
        return {"type": meaning.id, "properties": _properties({SIDES: " ".join(meaning.sides)})}
    design = {DESIGN: look.design.model_dump_json(exclude_defaults=True)} if look.design else {}
    return {"type": meaning.id, "properties": _properties({**design, GROUND: look.ground})}


def _properties(values: Mapping[str, str]) -> list[Fields]:
    return [{"name": name, "type": "string", "value": printable(value)} for name, value in values.items()]
