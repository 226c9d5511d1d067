"""Where the standard bot sends each unit."""

from __future__ import annotations

from typing import NamedTuple

from ....engine.forces import Gateway
from ....engine.places import DISTANCE, Place, hex_of, place_of
from ....hexes import Hex
from .. import entry, fire, ramming
from ..script import ending
from ..state import State, Unit
from ..terrain import footing
from .atlas import UNREACHABLE, Field
from .outlook import Outlook, middle, toward

# A farther target is steered for by rough waypoints, so that no field need cover a huge map.
_FAR = 30
_ROUGHLY = 8
# How many of the nearest enemies are tried for one that can be reached.
_TRIES = 4
# A long row of entrances is sampled down to this many.
_ENTRANCES = 40


class Mission(NamedTuple):
    # None for a unit with nowhere to go.
    field: Field | None = None
    # The scenario sends it there, so it presses on where a hunter would linger.
    urgent: bool = False
    exits: tuple[str, ...] = ()


class Planner:
    """Good for one movement phase. It is `restless` when nothing has happened for a long time."""

    def __init__(self, view: State, outlook: Outlook, restless: bool) -> None:
        self._outlook, self._restless = outlook, restless
        self._objectives = [each.id for each in outlook.objectives(view, view.side)]
        self._destinations: dict[int, Place | None] = {}
        rivals = [side for side in view.order if side != view.side]
        coming = [unit for side in rivals for unit in view.waiting(side)]
        self._awaits_objective = any(outlook.own.is_objective(view, unit) for unit in coming)
        self._awaits_enemy = any(map(view.expects_help, rivals))
        # A side that is not winning cannot afford to sit on its ground for ever.
        self._holds = not restless or ending.is_content(view, view.side)

    def mission(self, view: State, unit: Unit) -> Mission:
        outlook, going = self._outlook, view.goings[unit.type]
        start = unit.at
        if start is None:
            entrances = entry.entrances(view, unit)
            if not entrances:
                return Mission()
            start = middle(list(entrances[:: 1 + len(entrances) // _ENTRANCES]))
        exits = outlook.own.exits(unit)
        way_out = self._way_out(view, unit, start, exits) if exits else None
        if way_out and (self._restless or self._must_go(view, unit, way_out)):
            return way_out
        zone = outlook.own.zone(unit) if self._holds else None
        if self._restless and not zone and (leaving := self._any_way_out(view, unit, start)):
            return leaving
        objectives = [view.units[each] for each in self._objectives if each in view.units]
        if field := self._hunt(view, unit, start, objectives):
            return Mission(field, urgent=any(each.immobile or not each.kind.weapons for each in objectives))
        if zone:
            return Mission(outlook.atlas.into(going, zone, False), urgent=True)
        if way_out and not (self._awaits_objective and unit.armed):
            return way_out
        foes = [enemy for enemy in view.enemies(unit.side) if outlook.is_foe(view, enemy)]
        if field := self._hunt(view, unit, start, foes):
            return Mission(field)
        if unit.armed and self._awaits_enemy:
            return Mission()
        return self._any_way_out(view, unit, start) or Mission()

    def _any_way_out(self, view: State, unit: Unit, start: Place) -> Mission | None:
        gateways = view.setting.gateways.values()
        exits = [each for each in gateways if not each.lost and each.admits(unit) and each.is_open(view)]
        return self._way_out(view, unit, start, exits) if exits else None

    def _way_out(self, view: State, unit: Unit, start: Place, exits: list[Gateway]) -> Mission | None:
        going = view.goings[unit.type]
        fields = [self._outlook.atlas.into(going, gateway.area, True) for gateway in exits]
        field = min(fields, key=lambda each: each.cost(footing(start, unit.wet)))
        if unit.at is not None and field.cost(footing(start, unit.wet)) >= UNREACHABLE:
            return None
        return Mission(field, True, tuple(gateway.id for gateway in exits))

    def _must_go(self, view: State, unit: Unit, way_out: Mission) -> bool:
        """It can only just get off the map before the last turn."""
        last = view.setting.referee.last_turn(view)
        if last is None or unit.at is None or way_out.field is None:
            return False
        turns = (way_out.field.cost(footing(unit.at, unit.wet)) + 1) / (unit.speed + unit.kind.second_move)
        return last - view.turn <= turns <= last - view.turn + 1

    def _hunt(self, view: State, unit: Unit, start: Place, enemies: list[Unit]) -> Field | None:
        """The way to the nearest of these that the unit can both reach and harm."""
        going = view.goings[unit.type]
        prey = [
            (DISTANCE[enemy.at - start], enemy.id, enemy.at, reach)
            for enemy in enemies
            if enemy.at is not None and (reach := _reach(unit, enemy)) is not None
        ]
        for distance, enemy_id, at, reach in sorted(prey)[:_TRIES]:
            if distance > _FAR:
                q, r = hex_of(toward(start, at, _FAR))
                spots = [(place_of(Hex(q - q % _ROUGHLY, r - r % _ROUGHLY)), _ROUGHLY)]
            else:
                spots = [(self._meeting(view, unit, view.units[enemy_id], at, distance), reach), (at, reach)]
            for spot, within in spots:
                field = self._outlook.atlas.near(going, spot, within)
                if unit.at is None or field.cost(footing(start, unit.wet)) < UNREACHABLE:
                    return field
        return None

    def _meeting(self, view: State, unit: Unit, enemy: Unit, at: Place, distance: int) -> Place:
        """Where to head off an enemy that is going somewhere."""
        if enemy.immobile or enemy.disabled:
            return at
        if enemy.id not in self._destinations:
            self._destinations[enemy.id] = self._outlook.destination(view, enemy, at)
        destination = self._destinations[enemy.id]
        if destination is None:
            return at
        theirs, ours = enemy.speed + enemy.kind.second_move, unit.speed + unit.kind.second_move
        return toward(at, destination, distance * theirs / (theirs + ours))


def _reach(unit: Unit, enemy: Unit) -> int | None:
    """How close the unit must come to harm the enemy; None if it cannot."""
    ranges = [
        each.range for each in unit.kind.weapons.values() if unit.usable(each) and fire.strength(each, enemy)
    ]
    if ranges:
        return min(ranges) if unit.kind.role == "ogre" else max(ranges)
    if unit.kind.role == "ogre" and ramming.impact(unit, enemy):
        return 0
    # A submerged enemy will have to come up some time.
    return 2 if enemy.submerged and unit.kind.weapons else None
