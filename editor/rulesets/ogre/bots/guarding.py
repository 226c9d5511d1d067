"""How the standard bot guards what the enemy has come for: a command post, a building, a train or towns."""

from __future__ import annotations

from ....engine.places import DISTANCE, Place
from ..state import State
from ..unit import Unit
from .outlook import Outlook
from .raiding import gun_range

_GUARDED_ROLES = ("command_post", "building", "train")
# An enemy within so many hexes of being able to strike a ward next turn is a threat to it.
_MARGIN = 4
# In hexes: how far infantry go to stand in a ward's hex, and how far a guard strays with nothing to do.
_CALL = 5
STRAY = 5


class Watch:
    """Good for one movement phase."""

    def __init__(self, view: State, outlook: Outlook, foes: list[Unit]) -> None:
        rivals = [outlook.aims[side] for side in view.order if side != view.side]
        self._foes = foes
        self.wards = [
            unit.at
            for unit in view.fielded[view.side]
            if unit.at is not None and unit.kind.role in _GUARDED_ROLES and not (unit.pace or unit.next_pace)
            if not unit.kind.figures.laser and any(aims.is_objective(view, unit) for aims in rivals)
        ]
        # With towns all over the map at stake, each unit watches the ground round it.
        self.is_dispersed = any(aims.spoils(view).total > 50 for aims in rivals)
        self._threats = [
            each
            for each in foes
            if each.at is not None and (each.armed or each.hidden)
            if any(DISTANCE[each.at - at] <= _reach(each) for at in self.wards)
        ]
        self.bodyguards = self._pick_bodyguards(view) if view.setting.overruns else {}

    def prey(self, unit: Unit, start: Place) -> list[Unit]:
        """The enemies for which it leaves its post."""
        if self._threats and not self.is_dispersed:
            return self._threats
        pace = unit.speed + unit.kind.second_move
        beat = gun_range(unit) + (2 * pace + 2 if self.is_dispersed else unit.speed)
        return [each for each in self._foes if each.at is not None and DISTANCE[each.at - start] <= beat]

    def _pick_bodyguards(self, view: State) -> dict[int, Place]:
        """Infantry in a ward's hex fire first, and at double strength, on whoever overruns it (8.02)."""
        found: dict[int, Place] = {}
        foot = [
            u for u in view.fielded[view.side] if u.kind.role == "infantry" and not (u.berth or u.dormant)
        ]
        for at in self.wards:
            near = [
                (distance - unit.count, unit.id)
                for unit in foot
                if unit.at is not None and unit.id not in found
                if (distance := DISTANCE[unit.at - at]) <= _CALL
            ]
            if near:
                found[min(near)[1]] = at
        return found


def _reach(enemy: Unit) -> int:
    return enemy.speed + enemy.kind.second_move + min(max(gun_range(enemy), 0), 8) + _MARGIN
