"""The map as a game leaves it: the damage done in play, and the tables that follow from it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ...engine.places import Place, hex_of
from ...hexes import Hexside
from ...maps.hexmap import WATER, HexMap, Marks
from ...model.base import EMPTY, FrozenDict
from ...model.ogre.catalogue import Hazard
from ...model.overlay import Damage
from .kinds import FIGURES, KINDS, Kind
from .localrules import LocalRule, selects
from .terrain import Going, Ground

# Rules 5.081 and 7.11: no terrain halts infantry for long, and nothing disables an Ogre.
_IMMUNITIES: Mapping[str, tuple[Hazard, ...]] = {"infantry": ("disable", "stuck"), "ogre": ("disable",)}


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
        self,
        hexmap: HexMap,
        entrances: Callable[[str], tuple[Place, ...]],
        superheavy_in_water: bool,
        kinds: Mapping[str, Kind] = KINDS,
        rules: Sequence[LocalRule] = (),
    ) -> None:
        self.ground = ground = Ground(hexmap)
        # By unit type; one that never moves has none. Types that find the map alike share one.
        self.goings: dict[str, Going] = {}
        shared: dict[object, Going] = {}
        for kind in kinds.values():
            if kind.mobility is None:
                continue
            mobility = FIGURES.mobility[kind.mobility]
            dry = not superheavy_in_water and kind.water == "submerges" and kind.role != "ogre"
            obeyed = tuple(each for each in rules if selects(each.rule.units, kind))
            hazards = {entry.hazard for entry in mobility.terrain.values()}
            immune = tuple(
                each for each in _IMMUNITIES.get(kind.role, ()) if hexmap.designs or each in hazards
            )
            key = kind.mobility, dry, immune, tuple(each.rule.id for each in obeyed)
            if key not in shared:
                if dry:
                    land = FrozenDict(
                        {name: each for name, each in mobility.terrain.items() if name != WATER}
                    )
                    mobility = mobility.changed(name="Superheavies", terrain=land)
                shared[key] = Going(ground, mobility, entrances, kind.mobility, obeyed, immune)
            self.goings[kind.id] = shared[key]
