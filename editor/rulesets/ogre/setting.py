"""A scenario compiled for play. It holds no position."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from copy import copy

from ...engine.forces import Force, Gateway, setup_steps
from ...engine.memo import Memo
from ...engine.places import Lazy, Place, areas, place_of
from ...engine.questions import with_separate_rolls
from ...engine.referee import Referee
from ...engine.reinforcements import Draft, as_group
from ...engine.ruleset import Option
from ...engine.script import Script
from ...maps.assemble import assemble
from ...model.expressions import Selector
from ...model.scenario import OptionValue, Scenario
from ...model.triggers import AddUnits
from ...model.walk import records
from . import designs, palette, routes
from .kinds import SLOT, Kind
from .land import Land, Scars
from .localrules import local_rules

_REMEMBERED_LANDS = 8


class Setting:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario = with_separate_rolls(scenario)
        self._options = scenario.options
        self.sides = tuple(side.id for side in scenario.sides)
        self.neutral = frozenset(side.id for side in scenario.sides if side.neutral)
        self.playing = tuple(side for side in self.sides if side not in self.neutral)
        self.steps = setup_steps(scenario)
        # The groups that are set up blind.
        self.blind = frozenset(group for step in self.steps if step.blind for group in step.groups)
        self.map = assemble(scenario.map)
        self.areas = areas(scenario, self.map)
        self.kinds: Mapping[str, Kind] = designs.kinds_of(scenario)
        self.catalogue = designs.catalogue_of(scenario)
        self._local_rules = local_rules(scenario, self.areas)
        wading = bool(self._option(palette.SUPERHEAVY_IN_WATER))
        self._start = Land(self.map, self._entrances, wading, self.kinds, self._local_rules)
        self._scarred: Memo[Scars, Land] = Memo(_REMEMBERED_LANDS)
        # As the game begins. A state has its own, with the damage done since.
        self.ground, self.goings = self._start.ground, self._start.goings
        self.referee = Referee(scenario, self.areas)
        ask = self.referee.questions
        groups = (*scenario.groups, *map(as_group, scenario.tables))
        self.forces = {group.id: Force(group, ask, self.areas, self.catalogue) for group in groups}
        self.drafts = {
            side: [Draft(table, ask) for table in scenario.tables if table.side == side]
            for side in self.sides
        }
        # By table and entry row.
        self.entry_hexes: Lazy[tuple[str, int], tuple[Place, ...]] = Lazy(self._entry_hexes)
        # By group, the hexes in which its packages would put units.
        self.pledged = {
            group.id: tuple(
                map(place_of, self.map.frame.hexes(u.at for u in group.units if u.package and u.at))
            )
            for group in groups
        }
        self._gates: dict[Sequence[Place], str] = {}
        self._gated: dict[str, tuple[Place, ...]] = {}
        self.gateways = {way_out.id: Gateway(way_out, ask, self.areas) for way_out in scenario.exits}
        self.script = Script(scenario, ask, self.areas)
        self._read_changeable_options()
        self.helpless_ogres_lost = bool(self._option(palette.HELPLESS_OGRES_LOST))
        self.armed_train = bool(self._option(palette.ARMED_TRAIN))
        self.partial_superheavies = bool(self._option(palette.PARTIAL_SUPERHEAVIES))
        self.unidentified_buildings = bool(self._option(palette.UNIDENTIFIED_BUILDINGS))
        self.mines = bool(self._option(palette.MINES))
        self.camouflage = bool(self._option(palette.CAMOUFLAGE))
        self.dummies = bool(self._option(palette.DUMMIES))
        self.joint_fire = bool(self._option(palette.JOINT_FIRE))
        # Rule 4.03, by side. A side with one player lists none.
        self.players = {
            side.id: names if len(names := tuple(dict.fromkeys(side.players))) > 1 else ()
            for side in scenario.sides
        }
        # What the scenario has none of, play need not look for.
        given = [self.kinds[each] for each in dict.fromkeys(self._types()) if each in self.kinds]
        self.trains = any(kind.role == "train" for kind in given)
        self.lasers = any(kind.figures.laser for kind in given)
        # By side, its enemies' camouflaged groups.
        camouflaged = [group for group in groups if group.camouflaged and self.camouflage]
        self.shy: Lazy[str, frozenset[str]] = Lazy(
            lambda side: frozenset(group.id for group in camouflaged if group.side != side)
        )
        self.secrets = (
            self.unidentified_buildings
            or any(kind.role in ("mine", "dummy") for kind in given)
            or (self.camouflage and any(group.camouflaged for group in scenario.groups))
        )
        # Units that the scenario asks about by name, so their squads cannot mingle with others.
        asked = records(
            (scenario.victory, scenario.exits, scenario.groups, scenario.triggers, scenario.markers)
        )
        self.named = frozenset(each.unit for each in asked if isinstance(each, Selector) and each.unit)
        self.spread = routes.Searches().spread

    def land(self, scars: Scars, before: Scars | None = None) -> Land:
        """It is quicker to make from the land with the scars of just `before`."""
        if not any(scars):
            return self._start
        land = self._scarred[scars]
        if land is None:
            land = ((before and self._scarred[before]) or self._start).scarred(scars)
            self._scarred.keep(scars, land)
        return land

    def admits(self, kind: Kind) -> bool:
        """Rules 13.04 and 13.06 may be switched off, and their counters with them."""
        return {"mine": self.mines, "dummy": self.dummies}.get(kind.role, True)

    def gate(self, places: Sequence[Place]) -> str:
        """A name for these hexes, by which a `Going` finds the steps into them from off the map."""
        name = self._gates.get(places := tuple(places))
        if name is None:
            # No group's id has a space in it.
            name = " ".join(map(str, ("at", *places)))
            self._gated[name], self._gates[places] = places, name
        return name

    def under(self, options: Mapping[str, OptionValue]) -> Setting:
        """The setting once triggers have changed these options."""
        changed = copy(self)
        changed._options = {**self.scenario.options, **options}
        changed._read_changeable_options()
        return changed

    def _read_changeable_options(self) -> None:
        self.stacking = int(self._option(palette.STACKING))
        # The room in a hex for each side, in squads.
        self.room = self.stacking * SLOT
        self.overruns = self._option(palette.CONTACT) == "overrun"
        self.terrain_damage = bool(self._option(palette.TERRAIN_DAMAGE))
        self.bridge_damage = bool(self._option(palette.BRIDGE_DAMAGE))

    def _option(self, option: Option) -> OptionValue:
        return self._options.get(option.id, option.default)

    def _types(self) -> Iterator[str]:
        """Every type that a game could come to hold."""
        scenario = self.scenario
        yield from (unit.type for _, unit in scenario.units())
        yield from (lot.type for table in scenario.tables for row in table.units for lot in row.units)
        yield from (each.type for each in records(scenario.triggers) if isinstance(each, AddUnits))
        for purse in (purse for force in self.forces.values() for purse in force.purses.values()):
            yield from (*purse.prices, *(lot.type for lot in purse.cargo.values()))

    def _entry_hexes(self, key: tuple[str, int]) -> tuple[Place, ...]:
        table = next(each for each in self.scenario.tables if each.id == key[0])
        places = self.areas[table.entries[key[1]].zone].ordered
        return tuple(at for at in places if self.ground.ways_off[at] is not None) or places

    def _entrances(self, origin: str) -> tuple[Place, ...]:
        """Of a `gate`, or of a group."""
        return self.forces[origin].area.ordered if origin in self.forces else self._gated[origin]
