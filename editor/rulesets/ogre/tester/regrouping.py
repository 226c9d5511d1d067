"""The units of a position as a scenario's groups."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ....engine.places import hex_of
from ....engine.reinforcements import as_group
from ....engine.sequel import rules
from ....engine.sequel.hindsight import Hindsight, is_gone
from ....model import forces as f
from ....model.base import fresh_id
from ....model.expressions import Selector
from ....model.reinforcements import Table
from ....model.triggers import AddUnits
from ....model.walk import records
from ....model.zones import Everywhere
from .. import setup
from ..kinds import GUN, SLOT, STRUCTURE
from ..staging import steps
from ..state import State
from ..unit import Unit
from . import states


class Regrouping:
    """It fills in `past.cast`, so it comes before any other use of that."""

    def __init__(self, state: State, past: Hindsight) -> None:
        self._state, self._past, self._cast = state, past, past.cast
        scenario = past.scenario
        # The groups whose set-up is still to be done.
        self.open = _unfinished(state)
        self._units = [u for u in state.units.values() if not is_gone(u) and u.group not in self.open]
        self._listed = {unit.id: unit for _, unit in scenario.units()}
        self._tables = [
            draft.table
            for side in state.order
            for draft in state.setting.drafts[side]
            if draft.has_rolls_after(state, max(state.rolled.get(side, 0), state.turn - 1))
        ]
        kept = tuple(each for each in scenario.triggers if each.id in past.triggers)
        self._adds = [each for each in records(kept) if isinstance(each, AddUnits)]
        self._asked = [each for each in records(scenario.changed(variants=())) if isinstance(each, Selector)]
        self._tags = {tag for each in self._listed.values() for tag in each.tags}
        self._tags |= {tag for force in state.setting.forces.values() for tag in force.tags}
        self._cast.pieces = [*self._units, *self._to_come()]
        # By the engine's id, the scenario's id and further tags.
        self.ids: dict[int, str] = {}
        self._extra: dict[int, list[str]] = {unit.id: [] for unit in self._units}
        self._name_units()
        self._parts = [
            part
            for group in (*scenario.groups, *map(as_group, scenario.tables))
            if group.id not in self.open
            for part in self._divided(group)
        ]

    def groups(self) -> list[f.Group]:
        waiting = [each for each in self._past.scenario.groups if each.id in self.open]
        return [*(self._group(*part) for part in self._parts), *map(self._past.record, waiting)]

    def tables(self) -> list[Table]:
        return [rules.table(self._past, it).changed(tags=self._group_tags(it.id)) for it in self._tables]

    def states(self) -> dict[str, dict[str, int]]:
        return {
            self.ids[unit.id]: told
            for _, group, units in self._parts
            for unit in units
            if (
                told := states.read(
                    self._state, unit, self._is_dormant(group, units), self._is_camouflaged(group, units)
                )
            )
        }

    def _to_come(self) -> Iterator[Unit]:
        state, kinds = self._state, self._state.setting.kinds
        lots = [(each.group, each.type) for each in self._adds]
        lots += [(it.id, lot.type) for it in self._tables for row in it.units for lot in row.units]
        found = [*self._units]
        for force in (state.setting.forces[group] for group in self.open):
            for purse in force.purses.values():
                lots += [(force.id, it) for it in (*purse.prices, *(c.type for c in purse.cargo.values()))]
            for listed in force.units:
                unit = setup.sample(state, force.id, kinds[listed.type])
                found.append(replace(unit, origin=listed.id, tags=(*unit.tags, *listed.tags)))
        found += [setup.sample(state, group, kinds[kind]) for group, kind in lots]
        for index, unit in enumerate(found):
            fresh = index >= len(self._units)
            yield from [unit] * fresh
            if fresh and unit.kind.role == "train":
                yield replace(unit, car=replace(unit.car, rear=True))
            if empty := unit.kind.figures.unloaded:
                yield replace(unit, kind=kinds[empty])

    def _fresh_tag(self, name: str) -> str:
        tag = fresh_id(name, (f.Package(id=each, name="") for each in self._tags))
        self._tags.add(tag)
        return tag

    def _name_units(self) -> None:
        """A counter keeps its id, unless it shares that with others; then a tag takes the id's place."""
        asked = {each.unit for each in self._asked}
        for unit in self._units:
            kin = [each for each in self._units if each.origin == unit.origin] if unit.origin else []
            # The editor gives no ids of this form, so a unit that is added later inherits no state.
            name = unit.origin if unit.origin and len(kin) == 1 else f"{unit.type[:48]}.{unit.id}"
            while name != unit.origin and name in self._listed:
                name += "a"
            self.ids[unit.id] = name
            if unit.origin and kin[1:] and unit.origin in asked:
                if unit.origin not in self._cast.units:
                    self._cast.units[unit.origin] = self._fresh_tag(unit.origin)
                self._extra[unit.id].append(self._cast.units[unit.origin])
        for zone in dict.fromkeys(each.reached for each in self._asked if each.reached):
            places = self._state.setting.areas[zone].places
            if visitors := [u for u in self._units if u.at not in places and u.visited & places]:
                tag = self._cast.reached[zone] = self._fresh_tag("has-been-there")
                for unit in visitors:
                    self._extra[unit.id].append(tag)

    def _divided(self, old: f.Group) -> list[tuple[str, f.Group, list[Unit]]]:
        """Into those that are on the map and those that wait, each with the old group's id."""
        own = [unit for unit in self._units if unit.group == old.id]
        there = [unit for unit in own if unit.at is not None]
        waiting = [unit for unit in own if unit.at is None]
        table = next((each for each in self._past.scenario.tables if each.id == old.id), None)
        added_to = any(each.group == old.id for each in self._adds)
        enters = any(unit.kind.role != "missile" for unit in waiting)
        standing = old.changed(arrival=None, zone=Everywhere(), constraints=())
        parts: list[tuple[f.Group, list[Unit]]] = []
        if table:
            for row, entry in enumerate(table.entries):
                if due := [unit for unit in waiting if unit.ticket and unit.ticket.row == row]:
                    parts.append((self._renamed(old.changed(zone=entry.zone), f"waiting {row + 1}"), due))
            parts += [(self._renamed(standing, "on the map"), there)] * bool(there)
        elif (old.arrival and (waiting or added_to)) or enters:
            parts.append((old.changed(arrival=old.arrival or f.Arrival()), waiting))
            parts += [(self._renamed(standing, "on the map"), there)] * bool(there)
        elif own or added_to:
            parts.append((standing.changed(zone=old.zone) if waiting or added_to else standing, own))
        if any(group.id != old.id for group, _ in parts) and any(it.group == old.id for it in self._asked):
            self._cast.groups[old.id] = self._fresh_tag(old.id)
        return [(old.id, group, units) for group, units in parts]

    def _renamed(self, group: f.Group, what: str) -> f.Group:
        taken = self._state.setting.forces.values()
        new_id = fresh_id(f"{what} {group.id}", taken)
        return group.changed(id=new_id, name=f"{group.name} ({what.rstrip('0123456789 ')})")

    def _group_tags(self, old_id: str) -> tuple[str, ...]:
        added = self._cast.groups.get(old_id)
        return (*self._state.setting.forces[old_id].tags, *([added] if added else ()))

    def _is_dormant(self, group: f.Group, units: Sequence[Unit]) -> bool:
        added_to = any(each.group == group.id for each in self._adds)
        return group.dormant and (added_to or any(unit.dormant for unit in units))

    def _is_camouflaged(self, group: f.Group, units: Sequence[Unit]) -> bool:
        added_to = any(each.group == group.id for each in self._adds)
        return group.camouflaged and (added_to or any(unit.hidden for unit in units))

    def _group(self, old_id: str, old: f.Group, units: Sequence[Unit]) -> f.Group:
        past = self._past
        camouflaged = self._is_camouflaged(old, units)
        own_zones = [each for each in old.constraints if isinstance(each, f.OwnZone)]
        bare = old.changed(units=(), budgets=(), choices=(), terrain=(), limits=(), constraints=())
        moves_from = None if old.moves_from is None else past.turn(old.moves_from)
        arrival = old.arrival and old.arrival.changed(
            turn=past.turn(self._state.schedule.get(old.id) or old.arrival.turn), latest=None
        )
        return rules.ordered(past.record(bare)).changed(
            # A train's leading half comes first.
            units=[
                self._unit(it) for it in sorted(units, key=lambda u: (min(u.id, u.mate or u.id), not u.leads))
            ],
            constraints=[it.changed(units=left) for it in own_zones if (left := past.selector(it.units))],
            arrival=arrival,
            tags=self._group_tags(old_id),
            moves_from=None if moves_from == 1 else moves_from,
            camouflaged=camouflaged,
            uncovered=None if old.uncovered is None or not camouflaged else past.turn(old.uncovered),
            dormant=self._is_dormant(old, units),
        )

    def _unit(self, unit: Unit) -> f.Unit:
        state, listed = self._state, self._listed.get(unit.origin or "")
        fresh = setup.sample(state, unit.group, unit.kind)
        built = listed.stats.get(STRUCTURE, fresh.structure) if listed else fresh.structure
        # Capture gives an Ogre's whole value in place of the points for its parts, which are now banked.
        banked = sum(unit.tolls.values()) if unit.kind.role == "ogre" and self._scores_losses else 0
        figures = {
            "points": max(0, unit.points - banked),
            "defense": unit.defense,
            STRUCTURE: built,
            "strength": unit.strength,
            "on_road": int(unit.on_track),
            "speed": unit.pace,
            "guns": unit.weapons.get(GUN, 0),
            "capacity": unit.car.capacity // SLOT,
            "track": unit.car.track,
            "departs": max(1, unit.car.departs - self._past.past),
        }
        usual = {stat.id: stat.default for stat in state.setting.catalogue[unit.type].stats}
        usual |= {"points": fresh.points} if "points" in usual else {}
        group_tags = state.setting.forces[unit.group].tags
        return f.Unit(
            id=self.ids[unit.id],
            type=unit.type,
            name="" if unit.name == fresh.name else unit.name,
            at=None if unit.at is None else state.map.frame.spot(hex_of(unit.at)),
            count=unit.count,
            tags=(*(tag for tag in unit.tags if tag not in group_tags), *self._extra[unit.id]),
            stats={
                name: value
                for name, default in usual.items()
                if (value := figures.get(name)) is not None and (value != default or name == "strength")
            },
            damage=states.damage(unit, built),
        )

    @property
    def _scores_losses(self) -> bool:
        return self._past.scenario.victory.standard_points


def _unfinished(state: State) -> list[str]:
    if state.turn:
        return []
    first = state.step.number if state.step else 0
    done = state.step and not steps.unmet(state) and not any(each.most for each in setup.offers(state))
    return [group for step in state.setting.steps[first + bool(done) :] for group in step.groups]
