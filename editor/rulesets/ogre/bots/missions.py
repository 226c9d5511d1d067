"""Where the standard bot sends each unit."""

from __future__ import annotations

from ....engine.forces import Gateway
from ....engine.places import Place
from .. import entry
from ..script import ending
from ..state import State, Unit
from ..terrain import footing
from .atlas import UNREACHABLE
from .mission import Mission
from .outlook import Outlook, middle
from .pursuit import Pursuit

# A long row of entrances is sampled down to this many.
_ENTRANCES = 40


class Planner:
    """Good for one movement phase. It is `restless` when nothing has happened for a long time."""

    def __init__(self, view: State, outlook: Outlook, restless: bool) -> None:
        self._outlook, self._restless = outlook, restless
        self._objectives = [each.id for each in outlook.objectives(view, view.side)]
        self._pursuit = Pursuit(view, outlook)
        rivals = [side for side in view.order if side != view.side]
        coming = [unit for side in rivals for unit in view.waiting(side)]
        self._awaits_objective = any(outlook.own.is_objective(view, unit) for unit in coming)
        self._awaits_enemy = any(map(view.expects_help, rivals))
        # A side that is not winning cannot afford to sit on its ground for ever.
        self._holds = not restless or ending.is_content(view, view.side)

    def mission(self, view: State, unit: Unit) -> Mission:
        outlook, going = self._outlook, self._outlook.going(view, unit)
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
        if hunt := self._pursuit.hunt(view, unit, start, objectives):
            return hunt._replace(urgent=any(each.immobile or not each.kind.weapons for each in objectives))
        if zone:
            return Mission(outlook.atlas.into(going, zone, False), urgent=True)
        if way_out and not (self._awaits_objective and unit.armed):
            return way_out
        foes = [enemy for enemy in view.enemies(unit.side) if outlook.is_foe(view, enemy)]
        if hunt := self._pursuit.hunt(view, unit, start, foes):
            return hunt
        if unit.armed and self._awaits_enemy:
            return Mission()
        return self._any_way_out(view, unit, start) or Mission()

    def _any_way_out(self, view: State, unit: Unit, start: Place) -> Mission | None:
        gateways = view.setting.gateways.values()
        exits = [each for each in gateways if not each.lost and each.admits(unit) and each.is_open(view)]
        return self._way_out(view, unit, start, exits) if exits else None

    def _way_out(self, view: State, unit: Unit, start: Place, exits: list[Gateway]) -> Mission | None:
        going = self._outlook.going(view, unit)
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
