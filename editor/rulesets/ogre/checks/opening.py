"""The position before anybody sets up, and every unit that could take part."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice, product
from math import inf
from typing import NamedTuple

from ....engine.bounds import Bounds, identity
from ....engine.dice import SeededDice
from ....engine.places import Place, hex_of
from ....engine.survey import Survey
from ....model import forces
from ....model.base import find
from ....model.expressions import Selector
from ....model.problems import Part, Where
from ....model.reinforcements import Table
from ....model.scenario import Scenario
from ....model.triggers import AddUnits, ChangeMap, ChangeRule, Trigger
from ....model.zones import Zone
from .. import riders, setup
from ..play import Play
from ..setting import Setting
from ..state import State
from ..terrain import Footing, footing
from ..unit import Unit

# The group and package of each choice.
Taken = Collection[tuple[str, str]]
_MOST_COMBINATIONS = 12


class Source(NamedTuple):
    """How a unit comes into the game."""

    # Around the name of its type, as in "any {} that Red buys".
    naming: str = ""
    # The zones at which it may enter; none if it starts on the map.
    entries: tuple[Zone, ...] = ()
    # Where a trigger puts it.
    appears: Zone | None = None
    # The first turn on which it might be in play.
    turn: float = 1
    # It is in every game.
    certain: bool = False


class Pool(NamedTuple):
    """So many picks, each of one option. An option is units, each with how many of it a pick brings."""

    picks: float
    options: list[list[tuple[Unit, float]]]
    # The most picks of each option.
    caps: Sequence[float] = ()


def package_choices(scenario: Scenario) -> list[Taken]:
    """Every way to choose; or, where there are many, enough to take each package once."""
    choices = [
        [(group.id, package.id) for package in choice.packages]
        for group in scenario.groups
        for choice in group.choices
    ]
    every: list[Taken] = list(islice(product(*choices), _MOST_COMBINATIONS + 1))
    if len(every) <= _MOST_COMBINATIONS:
        return every
    return [[each[n % len(each)] for each in choices] for n in range(max(map(len, choices)))]


class Opening:
    """With no packages `taken`, it has the units of them all."""

    def __init__(self, survey: Survey, taken: Taken | None = None) -> None:
        self.survey, self.bounds, self._taken = survey, Bounds(survey), taken
        scenario = survey.scenario
        self.groups = {group.id: group for group in scenario.groups}
        self._gates = {zone: f"gate.{n}" for n, zone in enumerate(dict.fromkeys(self._entry_zones()))}
        self.setting = setting = Setting(self._plain())
        self.state = State(setting, fielded={side.id: [] for side in scenario.sides})
        setup.muster(Play(self.state, SeededDice(0)))
        self.listed = {unit.id: unit for _, unit in scenario.units()}
        effects = self.effects = [effect for trigger in scenario.triggers for effect in trigger.effects]
        # A trigger changes terrain or mends damage, so the map as it starts settles nothing.
        self.is_remade = any(
            isinstance(each, ChangeMap) and (each.terrain or not each.damage) for each in effects
        )
        self.may_stack = setting.stacking > 1 or any(isinstance(each, ChangeRule) for each in effects)
        self.who = cache(self._who)
        self._grounds = cache(self._sorted_by_ground)
        self._joined = cache(self._join)
        self._footings = cache(self._standing_in)
        self._entrances = cache(self._entering)
        self._sources: dict[int, Source] = {}
        self.pools: list[Pool] = []
        for unit in self.state.units.values():
            is_certain = taken is not None or self.listed[unit.origin or ""].package is None
            self._note(unit, self._source(self.groups[unit.group])._replace(certain=is_certain))
            self.pools.append(Pool(1, [[(unit, 1)]]))
        # An off-board missile never stands on the map.
        self.given = [unit for unit in self.state.units.values() if unit.kind.role != "missile"]
        # By group and budget, one of each type that it can still afford.
        self.on_sale = {
            (group.id, budget.id): self._stock(group, budget)
            for group in scenario.groups
            for budget in self.budgets(group)
        }
        self.rolled = {table.id: self._rolled(table) for table in scenario.tables}
        self.added = [
            (trigger, effect, self._added(trigger, effect))
            for trigger in scenario.triggers
            for effect in trigger.effects
            if isinstance(effect, AddUnits)
        ]
        every = (unit for pool in self.pools for option in pool.options for unit, _ in option)
        self.units = list({id(unit): unit for unit in every}.values())

    def source(self, unit: Unit) -> Source:
        return self._sources[id(unit)]

    def name(self, unit: Unit) -> str:
        if unit.origin is None:
            return self.source(unit).naming.replace("{}", unit.name, 1)
        return self.survey.unit_name(self.groups[unit.group], self.listed[unit.origin])

    def where(self, part: Part, item_id: str | None, places: Iterable[Place]) -> Where:
        return self.survey.where(part, item_id, map(hex_of, places))

    def budgets(self, group: forces.Group) -> list[forces.Budget]:
        return [budget for budget in group.budgets if self._has(group, budget.package)]

    def price(self, budget: forces.Budget, type_id: str) -> float | None:
        price = self.setting.catalogue[type_id].price(budget)
        return None if price is None or budget.caps.get(type_id) == 0 else float(price)

    def left(self, group: forces.Group, budget: forces.Budget, most: bool) -> float:
        """The most, or the least, that a budget can have left once the listed units are paid for."""
        charged = (
            unit
            for unit in group.units
            if unit.budget == budget.id
            and (not unit.package or (self._taken and self._has(group, unit.package)))
        )
        spent = sum((self.price(budget, unit.type) or 0) * unit.count for unit in charged)
        return max(0, self.bounds.at_setup(budget.amount)[most] - spent)

    def most(self, worth: Callable[[Unit], float]) -> float:
        """The most that a figure can add up to over the units of one game."""
        total = 0.0
        for pool in self.pools:
            worths = [
                sum(n * each for unit, n in option if n and (each := worth(unit))) for option in pool.options
            ]
            left = pool.picks
            for each, cap in sorted(zip(worths, pool.caps or [inf] * len(worths), strict=True), reverse=True):
                if each > 0 and (picks := min(left, cap)) > 0:
                    total, left = total + picks * each, left - picks if picks < inf else 0
        return total

    def zones(self, unit: Unit) -> tuple[Zone, ...]:
        """Where its group lets it set up, or enter."""
        group = self.groups[unit.group]
        own = [
            each
            for each in group.constraints
            if isinstance(each, forces.OwnZone) and self.who(each.units)(unit)
        ]
        is_replaced = any(not each.also and identity(each.units) == each.units for each in own)
        return (*([] if is_replaced else [group.zone]), *(each.zone for each in own))

    def sites(self, unit: Unit) -> frozenset[Place]:
        """The hexes where its zones, the terrain and the enemy's fixed units let it set up."""
        appears = self.source(unit).appears
        key = (appears,) if appears else self.zones(unit), unit.side
        grounds = enumerate(self._grounds(*key))
        return self._joined(
            key, tuple(n for n, alike in grounds if setup.can_stand(self.state, unit.kind, alike[0]))
        )

    def starts(self, unit: Unit) -> frozenset[Footing]:
        """Everywhere that a unit might first stand."""
        if unit.at is not None:
            return frozenset([footing(unit.at, unit.wet)])
        if entries := self.source(unit).entries:
            return self._entrances(unit.type, entries)
        return self._footings(self.sites(unit))

    def enters(self, unit: Unit, zone: Zone) -> bool:
        return bool(self._entrances(unit.type, (zone,)))

    def gates(self, unit: Unit) -> list[str]:
        """The origins, in a `Going`, of its steps onto the map."""
        return [self._gates[zone] for zone in self.source(unit).entries]

    def trains_for(self, unit: Unit) -> list[Unit]:
        """Rule 9.07: those that could take it as cargo."""
        if not self.setting.trains or unit.group not in self.groups:
            return []
        carriers = (mount.carrier for mount in riders.mounts(replace(self.state, side=unit.side), unit))
        return [each for each in map(self.state.units.__getitem__, carriers) if each.kind.role == "train"]

    def _has(self, group: forces.Group, package: str | None) -> bool:
        return package is None or self._taken is None or (group.id, package) in self._taken

    def _entry_zones(self) -> Iterator[Zone]:
        for group in self.survey.scenario.groups:
            yield group.zone
            yield from (each.zone for each in group.constraints if isinstance(each, forces.OwnZone))
        yield from (row.zone for table in self.survey.scenario.tables for row in table.entries)

    def _plain(self) -> Scenario:
        """Just the given units, and an empty force for each way onto the map."""
        scenario = self.survey.scenario
        groups = [
            group.changed(
                units=[
                    unit.changed(budget=None, package=None) if unit.budget or unit.package else unit
                    for unit in group.units
                    if self._has(group, unit.package)
                ],
                budgets=(),
                choices=(),
            )
            for group in scenario.groups
        ]
        while not self.groups.keys().isdisjoint(self._gates.values()):
            self._gates = {zone: f"{name}.0" for zone, name in self._gates.items()}
        gates = (
            forces.Group(id=name, name="", side=scenario.sides[0].id, zone=zone, arrival=forces.Arrival())
            for zone, name in self._gates.items()
        )
        return scenario.changed(groups=(*groups, *gates), tables=(), deployments=(), variants=())

    def _source(self, group: forces.Group, naming: str = "") -> Source:
        if group.arrival is None:
            return Source(naming)
        return Source(naming, (group.zone,), turn=max(1, self.bounds.of(group.arrival.turn).low))

    def _sample(self, group: str, type_id: str, source: Source) -> Unit:
        unit = setup.sample(self.state, group, self.setting.kinds[type_id])
        self._note(unit, source)
        return unit

    def _note(self, unit: Unit, source: Source) -> None:
        is_own = source.entries and unit.group in self.groups
        self._sources[id(unit)] = source._replace(entries=self.zones(unit)) if is_own else source

    def _stock(self, group: forces.Group, budget: forces.Budget) -> list[Unit]:
        left = self.left(group, budget, most=True)
        source = self._source(group, f"any {{}} that {self.survey.side_name(group.side)} buys")
        options, caps = [], []
        for type_id in self.setting.catalogue:
            if (price := self.price(budget, type_id)) and price <= left + 1e-9:
                options.append([(self._sample(group.id, type_id, source), 1 / price)])
                caps.append(budget.caps.get(type_id, inf) * price)
                if lot := budget.cargo.get(type_id):
                    options[-1].append((self._sample(group.id, lot.type, source), lot.count / price))
        self.pools.append(Pool(left, options, caps))
        return [option[0][0] for option in options]

    def _rolled(self, table: Table) -> list[Unit]:
        first = max(1, self.bounds.of(table.first_turn).low)
        last = min(
            self.bounds.last_turn, inf if table.last_turn is None else self.bounds.of(table.last_turn).high
        )
        entries = tuple(row.zone for row in table.entries)
        source = Source(f"any {{}} from the table “{table.name}”", entries, turn=first)
        units = {}
        for type_id in dict.fromkeys(lot.type for row in table.units for lot in row.units):
            unit = units[type_id] = self._sample(self._gates[entries[0]], type_id, source)
            unit.side, unit.group, unit.tags = table.side, table.id, table.tags
        options = [[(units[lot.type], float(lot.count)) for lot in row.units] for row in table.units]
        self.pools.append(Pool(max(0, last - first + 1) * max(table.rolls), options))
        return list(units.values())

    def _added(self, trigger: Trigger, effect: AddUnits) -> Unit:
        group = find(self.survey.scenario.groups, effect.group)
        assert group is not None
        entries = () if effect.zone else (group.zone,)
        turn = max(1, self.bounds.of(trigger.first_turn).low)
        source = Source(f"any {{}} that the trigger “{trigger.name}” adds", entries, effect.zone, turn)
        unit = self._sample(group.id, effect.type, source)
        self.pools.append(Pool(self.firings(trigger), [[(unit, max(0, self.bounds.of(effect.count).high))]]))
        return unit

    def firings(self, trigger: Trigger) -> float:
        """The most times that it could fire."""
        players = sum(max(1, len(side.players)) for side in self.survey.scenario.sides)
        return self.bounds.last_turn * players if trigger.repeats else 1

    def _who(self, selector: Selector) -> Callable[[Unit], bool]:
        """Whether a unit could ever pass it. A Missile Crawler changes its type by firing."""
        passes, kinds = self.setting.referee.questions.selector(identity(selector)), self.setting.kinds

        def could(unit: Unit) -> bool:
            later = unit.kind.figures.unloaded
            return passes(unit) or (later is not None and passes(replace(unit, kind=kinds[later])))

        return could

    def _sorted_by_ground(self, zones: tuple[Zone, ...], side: str) -> list[list[Place]]:
        """Hexes of the same ground take the same units, so a large zone needs only one of each tried."""
        ground = self.setting.ground
        held = {unit.at for unit in self.given if unit.side != side}
        # A local rule can make any hex unlike its neighbour.
        ruled = [self.setting.areas[rule.zone].places for rule in self.survey.scenario.terrain_rules]
        alike: dict[object, list[Place]] = {}
        for at in frozenset[Place]().union(*(self.setting.areas[zone].places for zone in zones)) - held:
            track = self.setting.trains and ground.has_road(at) and bool(ground.rails(at))
            local = (
                (ground.map.designs and ground.map.terrain[hex_of(at)]) or None,
                *(at in each for each in ruled),
            )
            alike.setdefault((ground.terrain[at], ground.open_water[at], track, local), []).append(at)
        return list(alike.values())

    def _join(self, key: tuple[tuple[Zone, ...], str], grounds: tuple[int, ...]) -> frozenset[Place]:
        return frozenset(at for number in grounds for at in self._grounds(*key)[number])

    def _standing_in(self, places: frozenset[Place]) -> frozenset[Footing]:
        return frozenset(footing(at, self.setting.ground.open_water[at]) for at in places)

    def _entering(self, type_id: str, zones: tuple[Zone, ...]) -> frozenset[Footing]:
        going = self.setting.goings.get(type_id)
        steps = (
            step for zone in zones for step in (going.steps[self._gates[zone]].values() if going else ())
        )
        return frozenset(footing(step.to, step.wet) for step in steps)
