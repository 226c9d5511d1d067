"""Where a unit may be set up: its zone, the terrain, the room, and its group's limits and constraints."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse

from ....engine.forces import Cap, Force, Rule
from ....engine.game import IllegalAction
from ....engine.places import DISTANCE, Area, Place
from ....maps.hexmap import WATER
from ....model.base import find
from ....model.zones import Named
from .. import squads
from ..kinds import Kind
from ..palette import MEASURES
from ..script.events import RULE as OWN_RULE
from ..state import State
from ..terrain import CRATER, WRECK
from ..unit import Unit
from . import cargo
from .veil import known

RULE = "GS"
Refusal = tuple[str, str]


def zone(state: State, unit: Unit) -> Area:
    return state.setting.forces[unit.group].zone_of(unit)


def is_movable(state: State, unit: Unit) -> bool:
    """Its owner chooses the hex in which it starts."""
    return not (
        unit.fixed or unit.berth or unit.kind.role == "missile" or state.setting.forces[unit.group].arrives
    )


def placements(state: State, unit: Unit, among: Iterable[Place] | None = None) -> Iterator[Place]:
    """Where a unit, real or a `sample`, may be set up: in its whole zone, or of these places."""
    if is_movable(state, unit) and state.is_setting_up(unit.group):
        site = Siting(known(state, unit.side), unit)
        yield from filterfalse(site.refusal, site.area.ordered if among is None else among)


def require(state: State, unit: Unit, at: Place) -> None:
    force = state.setting.forces[unit.group]
    if force.arrives:
        raise IllegalAction(f"{force.name} enters the map during play, and is not set up on it", RULE)
    if refusal := Siting(known(state), unit).refusal(at):
        raise IllegalAction(*refusal)


def can_stand(state: State, kind: Kind, at: Place) -> bool:
    """Whether the terrain lets a type start there: not a crater, nor water or custom terrain closed to it."""
    ground = state.ground
    terrain = ground.terrain[at]
    if kind.role == "train":
        return terrain is not None and ground.has_road(at) and bool(ground.rails(at))
    design = ground.design[at]
    if design and kind.mobility and kind.mobility in design.costs and not ground.has_road(at):
        return design.costs[kind.mobility] is not None and (terrain, kind.water) != (WATER, "swims")
    if terrain not in (WATER, WRECK):
        return terrain not in (None, CRATER)
    going = state.goings.get(kind.id)
    if terrain == WATER and not ground.open_water[at]:
        return kind.role != "building"
    return (
        going is not None and terrain in going.mobility.terrain and (terrain, kind.water) != (WATER, "swims")
    )


def full_hex(state: State) -> Refusal:
    if state.setting.stacking == 1:
        return "A hex holds one unit, or up to three squads", "5.021"
    return f"A hex holds {state.setting.stacking} units of a side, counting three squads as one", "5.022"


def reserved(state: State) -> frozenset[Place]:
    """The hexes in which a later step's packages would put units."""
    later = state.setting.steps[state.step.number + 1 :] if state.step else ()
    return frozenset([at for step in later for group in step.groups for at in state.setting.pledged[group]])


def members(state: State, force: Force, rule: Rule) -> list[Unit]:
    """The units on the map that a constraint is about."""
    return [u for u in state.units.values() if u.group == force.id and u.at is not None and rule.counts(u)]


def wanting(state: State, force: Force, cover: Rule) -> list[Place]:
    """The hexes that have yet to be covered. One that an enemy or a crater has taken is excused."""
    held = {unit.at for unit in members(state, force, cover)}
    return [
        at
        for at in cover.area.ordered
        if at not in held and state.ground.terrain[at] != CRATER
        if all(other.side == force.side for other in state.stack(at))
    ]


def uncovered(state: State) -> list[Place]:
    """The hexes in which the acting side must still set something up."""
    state = known(state)
    covers = ((force, cover) for force in state.setting_up() for cover in force.covers)
    return list(dict.fromkeys(at for force, cover in covers for at in wanting(state, force, cover)))


def breaches(state: State, force: Force) -> Iterator[str]:
    """What is wrong with a group as it stands. What the scenario has fixed is not held against it."""
    yield from _misplaced(state, force)
    for cover in force.covers:
        if bare := wanting(state, force, cover):
            names = ", ".join(map(state.ground.label, bare[:3]))
            yield f"{force.name} has yet to cover {names}" + (
                f" and {len(bare) - 3} more" if bare[3:] else ""
            )


def is_in_breach(state: State, force: Force) -> bool:
    """Something of the group must be picked up before it can be finished."""
    return any(_misplaced(state, force))


def _misplaced(state: State, force: Force) -> Iterator[str]:
    """Splitting squads, loading a train or changing a package can undo what placing has checked."""
    if not (force.caps or force.spacings or force.crowdings):
        return
    chosen = [u for u in state.units.values() if u.group == force.id and not _is_pinned(state, u)]
    for cap in force.caps:
        if cap.room(state) < 0 and any(map(cap.load, chosen)):
            yield f"{_limit_name(state, force, cap)} is over its limit of {cap.most(state):g}"
    for unit in chosen if force.spacings or force.crowdings else ():
        if unit.at is not None and not unit.berth and (refusal := Siting(state, unit).broken(unit.at)):
            yield refusal[0]
            break


def _is_pinned(state: State, unit: Unit) -> bool:
    return unit.fixed or (unit.carrier is not None and state.units[unit.carrier].fixed)


def _company(
    state: State, force: Force, rules: Sequence[Rule], party: Sequence[Unit]
) -> list[tuple[Rule, float, list[Place | None]]]:
    """Each constraint with its amount, and the hexes of the other units that it is about."""
    ids = {each.id for each in party}
    return [
        (rule, rule.amount(state), [u.at for u in members(state, force, rule) if u.id not in ids])
        for rule in rules
    ]


class Siting:
    """The placing of one unit, with those aboard it. Good until the position changes."""

    def __init__(self, state: State, unit: Unit) -> None:
        self._state, self._unit = state, unit
        self._force = force = state.setting.forces[unit.group]
        self.area = force.zone_of(unit)
        self._is_new = unit.id not in state.units
        self._riders = cargo.to_come(state, unit) if self._is_new else state.aboard(unit)
        self._party = party = (unit, *self._riders)
        self._bulk = sum([each.bulk for each in party])
        self._reserved = reserved(state)
        # What each limit would have left without this unit, once a hex under it has been asked about.
        self._rooms: dict[Cap, float] = {}
        # Whom else each constraint is about.
        self._spacings = _company(state, force, force.spacings, party) if force.spacings else []
        self._crowdings = _company(state, force, force.crowdings, party) if force.crowdings else []
        # Copies, to be stood in each hex that is asked about.
        self._probes: list[Unit] = []

    def refusal(self, at: Place) -> Refusal | None:
        state, unit, force = self._state, self._unit, self._force
        if at not in self.area.places:
            whose = force.name if self.area is force.area else unit.name
            return f"That hex is outside the set-up zone of {whose}", RULE
        if not can_stand(state, unit.kind, at):
            if unit.kind.role != "train" and (design := state.ground.design[at]):
                return f"{unit.name} cannot start in {design.name}", OWN_RULE
            if state.ground.terrain[at] == CRATER:
                return "No unit may start in a crater", "2.012"
            if unit.kind.role == "train":
                return "A train is set up on unbroken track", "9.022"
            return f"{unit.name} cannot start in water", RULE
        if (self._riders or unit.car.mate is not None) and (refusal := self._company_refusal(at)):
            return refusal
        if at in self._reserved:
            return "That hex is kept for a unit that may be chosen later in set-up", OWN_RULE
        if at in state.stacks and (refusal := self._stack_refusal(state.stacks[at])):
            return refusal
        for cap in force.caps:
            if at in cap.places and sum(map(cap.load, self._stood(at))) > (room := self._room(cap)):
                return (
                    f"{_limit_name(state, force, cap)} is limited to {cap.most(state):g}, "
                    f"and only {room:g} more will fit",
                    "1.00",
                )
        return self.broken(at) if self._spacings or self._crowdings else None

    def broken(self, at: Place) -> Refusal | None:
        """The spacing, or the limit on counters in a hex, that the unit would break there."""
        party, label = self._stood(at), self._state.ground.label
        for rule, distance, others in self._spacings:
            for each in filter(rule.counts, party):
                for other in others:
                    if other is not None and DISTANCE[other - at] < distance:
                        apart = f"at least {distance:g} hexes from the unit in {label(other)}"
                        return f"{each.name} must start {apart}", OWN_RULE
        for rule, most, others in self._crowdings:
            added = [each for each in party if rule.counts(each)]
            if added and others.count(at) + len(added) > most and not self._joins(at):
                counters = f"{most:g} counter{'s' * (most != 1)} such as {added[0].name}"
                return f"{label(at)} may start with no more than {counters}", OWN_RULE
        return None

    def _stack_refusal(self, stack: Sequence[Unit]) -> Refusal | None:
        unit, bulk = self._unit, self._bulk
        for other in stack:
            if other.side != unit.side:
                return "An enemy unit is already there", RULE
            if unit.id not in (other.id, other.carrier):
                bulk += other.bulk
        return full_hex(self._state) if unit.bulk and bulk > self._state.setting.room else None

    def _room(self, cap: Cap) -> float:
        if cap not in self._rooms:
            self._rooms[cap] = max(cap.room(self._state) + sum(map(cap.load, self._party)), 0)
        return self._rooms[cap]

    def _stood(self, at: Place) -> Sequence[Unit]:
        self._probes = self._probes or [each.copy() for each in self._party]
        for probe in self._probes:
            probe.at, probe.fate = at, "on_map"
        return self._probes

    def _joins(self, at: Place) -> bool:
        """Squads that are bought into a hex make no new counter if they fit on one there."""
        state = self._state
        return self._is_new and any(squads.can_combine(state, u, self._probes[0]) for u in state.stack(at))

    def _company_refusal(self, at: Place) -> Refusal | None:
        """What its riders or its other half have against a hex."""
        state, unit = self._state, self._unit
        for rider in self._riders:
            if rider.came_with != unit.id and at not in zone(state, rider).places:
                return f"That hex is outside the set-up zone of the {rider.name} aboard", RULE
        if unit.mate is not None and (other := state.units[unit.mate].at) is not None:
            beside = [to for to in state.ground.rails(other) if to in self.area.places]
            if at not in beside and any(
                can_stand(state, unit.kind, to) and not state.stack(to) for to in beside
            ):
                return "The halves of a train are set up next to each other on the track", "9.01"
        return None


def _limit_name(state: State, force: Force, cap: Cap) -> str:
    where, measure = cap.limit.zone, find(MEASURES, cap.limit.measure)
    named = find(state.setting.scenario.zones, where.zone) if isinstance(where, Named) else None
    what, area = measure.name if measure else "The total", named.name if named else "this area"
    return f"{what} of {force.name} in {area}"
