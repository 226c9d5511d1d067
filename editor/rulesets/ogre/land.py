"""The map as a game leaves it: the damage done in play, and the tables that follow from it."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ...engine.places import Place, hex_of
from ...hexes import Hexside
from ...maps.hexmap import WATER, HexMap, Marks
from ...model.base import EMPTY, FrozenDict
from ...model.overlay import Damage
from .kinds import FIGURES, KINDS
from .terrain import Going, Ground


class Scars(NamedTuple):
    """Damage done since the game began."""

    hexes: FrozenDict[Place, Damage] = EMPTY
    # Fallen stream bridges.
    bridges: frozenset[tuple[Place, Place]] = frozenset()
    # Hexes that have lost the damage that the game began with, each with its new terrain if it has one.
    remakes: FrozenDict[Place, str | None] = EMPTY

    def adding(self, at: Place, damage: Damage, across: Place | None) -> Scars:
        if across is None:
            return self._replace(hexes=FrozenDict({**self.hexes, at: damage}))
        return self._replace(bridges=self.bridges | {(at, across)})

    def remade(self, places: frozenset[Place], terrain: str | None) -> Scars:
        return Scars(
            FrozenDict({at: damage for at, damage in self.hexes.items() if at not in places}),
            frozenset(ends for ends in self.bridges if not places.issuperset(ends)),
            FrozenDict({**self.remakes, **{at: terrain or self.remakes.get(at) for at in sorted(places)}}),
        )

    def on(self, hexmap: HexMap) -> HexMap:
        if not any(self):
            return hexmap
        changes = Marks()
        changes.cover_with(hexmap.changes)
        remade = {hex_of(at): terrain for at, terrain in self.remakes.items()}
        changes.terrain.update((at, terrain) for at, terrain in remade.items() if terrain)
        changes.damage = {at: damage for at, damage in changes.damage.items() if at not in remade}
        changes.bridges_out = {side for side in changes.bridges_out if not all(at in remade for at in side)}
        changes.damage.update((hex_of(at), damage) for at, damage in self.hexes.items())
        changes.bridges_out.update(Hexside.between(hex_of(a), hex_of(b)) for a, b in self.bridges)
        return HexMap(hexmap.frame, hexmap.printed, changes)


class Land:
    def __init__(
        self, hexmap: HexMap, entrances: Callable[[str], tuple[Place, ...]], superheavy_in_water: bool
    ) -> None:
        self.ground = ground = Ground(hexmap)
        shared = {name: Going(ground, each, entrances) for name, each in FIGURES.mobility.items()}
        # By unit type; one that never moves has none.
        self.goings = {kind.id: shared[kind.mobility] for kind in KINDS.values() if kind.mobility}
        for kind in () if superheavy_in_water else KINDS.values():
            if kind.water == "submerges" and kind.role != "ogre":
                mobility = self.goings[kind.id].mobility
                dry = FrozenDict({name: each for name, each in mobility.terrain.items() if name != WATER})
                mobility = mobility.changed(name="Superheavies", terrain=dry)
                self.goings[kind.id] = Going(ground, mobility, entrances)
