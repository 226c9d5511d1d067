"""From a Tiled map to a scenario on it."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import cast, get_args

from ...edits.items import new_scenario
from ...engine.ruleset import Ruleset, Term
from ...hexes import Hex, Hexside
from ...maps.hexmap import Marks
from ...model import library, personal
from ...model.board import CLEAR, Board, Ground
from ...model.designs import TerrainDesign
from ...model.errors import FileError, InputError, choices
from ...model.layout import Edits, Layout, Placement
from ...model.names import as_id, meant
from ...model.overlay import Damage
from ...model.places import Border
from ...model.problems import counted
from ...model.scenario import Scenario
from ...rulesets import RULESETS, as_usual
from .grid import GID_BITS
from .meanings import BRIDGE_OUT, DAMAGE, DESIGN, GROUND, RULESET, SIDES, TITLE, Meaning, named
from .reading import TiledMap
from .sources import checked
from .tilesets import Tile
from .tmx import printable

# An answer for a tile, besides the terrains: its hexes are not on the map. No id can be spelt so.
OFF_THE_MAP = "-"


def hex_games() -> dict[str, Ruleset]:
    return {name: rules for name, rules in RULESETS.items() if rules.terrains}


class Import:
    """A map as one game reads it."""

    def __init__(self, tiled: TiledMap, game: str | None = None) -> None:
        """Without a game, it is the one that the map names, or else the first."""
        games = hex_games()
        game = game and meant(game, games)
        if game is not None and game not in games:
            raise InputError(f"There is no rule set {game!r} that is played on hexes. {choices(game, games)}")
        self.tiled = tiled
        self.rules = games.get(game or meant(tiled.record.word(RULESET), games)) or next(iter(games.values()))
        stock = {term.id for term in self.rules.terrains}
        designs = filter(None, map(self._design, tiled.tiles.values()))
        self.designs = {each.id: each for each in designs if each.like in stock and each.id not in stock}
        self.terrains = (*self.rules.terrains, *(Term(each.id, each.name) for each in self.designs.values()))
        self.plain = next((term for term in self.terrains if term.id == CLEAR), self.terrains[0])
        self.known = {gid: meaning for gid, tile in tiled.tiles.items() if (meaning := self._meaning(tile))}
        # The most used first.
        self.unknown = [tiled.tiles[gid] for gid, _ in tiled.uses.most_common() if gid not in self.known]
        # The tiles that somewhere lie over another.
        self.covering = self._covering()

    def contents(self) -> str:
        """Such as "322 hexes and 2 labels"."""
        hexes, labels = counted(len(self.tiled.hexes), "hex", "hexes"), len(self.tiled.labels)
        return f"{hexes} and {counted(labels, 'label', 'labels')}" if labels else hexes

    def _covering(self) -> set[int]:
        found: set[int] = set()
        beneath: set[Hex] = set()
        for layer in self.tiled.layers if self.unknown and len(self.tiled.layers) > 1 else ():
            placed = list(self.tiled.placed(layer))
            found.update(number & GID_BITS for at, number in placed if at in beneath)
            beneath.update(at for at, _ in placed)
        return found

    @cached_property
    def ground(self) -> Ground:
        votes: Counter[str] = Counter()
        for gid, tile in self.tiled.tiles.items():
            votes[as_id(tile.record.word(GROUND))] += self.tiled.uses[gid]
        return cast(Ground, max(get_args(Ground), key=votes.__getitem__))

    def answers(self, pairs: Mapping[str, str]) -> dict[int, str]:
        """From words for tiles (a number, `tileset:id` or a name) and for terrains. The last wins."""
        found = {}
        for words, name in pairs.items():
            terrain = name if name == OFF_THE_MAP else named(name, self.terrains)
            if terrain is None:
                ids = [term.id for term in self.terrains]
                raise InputError(f"There is no terrain {name!r}. {choices(name, ids)}")
            tiles = self.tiled.tiles.values()
            wanted = words.casefold()
            meant = [tile for tile in tiles if words == str(tile.gid)] or [
                tile for tile in tiles if wanted in map(str.casefold, (tile.place, *tile.names))
            ]
            if not meant:
                shown = (self.unknown or list(tiles))[:12]
                some = ", ".join(f"{tile.gid} ({(*tile.names, tile.place)[0]})" for tile in shown)
                raise FileError(self.tiled.path, f"it uses no tile {words!r}. Its tiles include: {some}")
            found.update({tile.gid: terrain for tile in meant})
        return found

    def scenario(self, answers: Mapping[int, str]) -> Scenario:
        """A tile with no answer is plain ground, unless a lower layer gives its hex a terrain."""
        marks, numbering = self._marks(answers), self.tiled.numbering
        cell = numbering.cell

        def border(side: Hexside) -> Border:
            return Border.between(cell(side.a), cell(side.b))

        title = printable(self.tiled.record.word(TITLE).strip() or self.tiled.path.stem)
        # A board that is saved by itself knows only the game's own terrains.
        designed = {cell(at): kind for at, kind in marks.terrain.items() if kind in self.designs}
        likes = {name: design.like for name, design in self.designs.items()}
        board = Board.from_cells(
            {cell(at): likes.get(kind, kind) for at, kind in marks.terrain.items()},
            id=personal.id_like(title if re.search("[A-Za-z]", title) else "map", library.ids("boards")),
            name=title,
            ground=self.ground,
            low_columns=numbering.low_columns,
            hexsides={border(side): feature for side, feature in marks.hexsides.items()},
            links={border(side): kinds for side, kinds in marks.links.items()},
            labels={cell(at): text for at, text in marks.labels.items()},
        )
        edits = Edits(
            terrain=designed,
            damage={cell(at): damage for at, damage in marks.damage.items()},
            bridges_out=tuple(sorted(map(border, marks.bridges_out))),
        )
        layout = Layout(
            placements=(Placement(id="main", board=board.id, edits=edits),),
            boards=(board,),
            terrains=tuple(self.designs.values()),
        )
        return as_usual(new_scenario(title, self.rules.id, layout))

    def _marks(self, answers: Mapping[int, str]) -> Marks:
        tiled, marks = self.tiled, Marks(labels=self.tiled.labels)
        meanings = self.known | {gid: Meaning("terrain", terrain) for gid, terrain in answers.items()}
        for layer in tiled.layers:
            for at, number in tiled.placed(layer):
                meaning = meanings.get(number & GID_BITS)
                if meaning and meaning.kind == "terrain":
                    marks.terrain[at] = meaning.id
                    continue
                marks.terrain.setdefault(at, self.plain.id)
                if meaning is None:
                    continue
                if meaning.kind == "damage":
                    marks.damage[at] = cast(Damage, meaning.id)
                for name in meaning.sides:
                    side = Hexside.between(at, at.neighbour(tiled.grid.direction(name, number)))
                    if meaning.kind == "hexside":
                        marks.hexsides[side] = meaning.id
                    elif meaning.kind == "link":
                        marks.links[side] = tuple(sorted({*marks.links.get(side, ()), meaning.id}))
                    else:
                        marks.bridges_out.add(side)
        kept = {at for at, terrain in marks.terrain.items() if terrain != OFF_THE_MAP}
        if not kept:
            raise InputError("Every hex would be off the map. Give at least one tile a terrain.")
        return marks.within(kept.__contains__)

    def _meaning(self, tile: Tile) -> Meaning | None:
        record, rules = tile.record, self.rules
        damage = meant(record.word(DAMAGE), get_args(Damage))
        if as_id(record.kind) == DAMAGE and damage in get_args(Damage):
            return Meaning("damage", damage)
        for name in tile.names:
            if record.word(SIDES).strip():
                if feature := named(name, rules.features):
                    return Meaning("hexside", feature, self._sides(tile))
                if link := named(name, rules.links):
                    return Meaning("link", link, self._sides(tile))
                if as_id(name) == BRIDGE_OUT:
                    return Meaning("bridge_out", BRIDGE_OUT, self._sides(tile))
            if terrain := named(name, self.terrains):
                return Meaning("terrain", terrain)
        return None

    def _sides(self, tile: Tile) -> tuple[str, ...]:
        sides, names = tile.record.word(SIDES).upper().replace(",", " ").split(), self.tiled.grid.side_names
        for side in sides:
            if side not in names:
                cause = f"this map's hexes have no side {side[:20]!r}; theirs are {', '.join(names)}"
                raise FileError(tile.shelf.path, cause, f"tile {tile.place}, property {SIDES!r}")
        return tuple(dict.fromkeys(sides))

    def _design(self, tile: Tile) -> TerrainDesign | None:
        """Other people's tiles may use the property's name for something else."""
        try:
            fields = json.loads(tile.record.word(DESIGN))
        except (ValueError, RecursionError):
            return None
        if not (isinstance(fields, dict) and "like" in fields):
            return None
        return checked(TerrainDesign, fields, tile.shelf.path, f"tile {tile.place}, {DESIGN}")
