"""Where each vehicle is to make for, and how badly."""

from __future__ import annotations

from typing import NamedTuple

from ....engine.places import DISTANCE, WITHIN, Place, hex_of, place_of
from ....hexes import Hex
from ..gunnery import FOOT
from ..state import State, Unit
from .aims import Aims, Prize
from .atlas import Atlas, Field
from .odds import stations

# Of its worth, what a turn's driving is worth: with time in hand, with none, and towards the enemy.
_LEISURE, _HASTE, _HUNT = 0.12, 0.6, 0.08
# A vehicle averages this share of its top speed.
_CRUISE = 0.6
# The distances at which a gun closes no further, and a guard is content.
_GUNSHOT, _POST = 7, 3
# A side that is winning guards what it holds, if the end is fewer turns away than this.
_VIGIL = 12
# Quarries this near to each other share a field.
_CELL = 4


class Errand(NamedTuple):
    field: Field
    # In ECV, for each point of the field beyond `near`.
    pull: float
    near: int = 0
    prize: Prize | None = None
    # For ending this move on the prize, or beyond it.
    reward: float = 0

    def cost(self, at: Place) -> float:
        return self.pull * max(self.field[at] - self.near, 0)


def quiet_turns(view: State) -> int:
    return max(view.turn - 1 - view.ledger.fought, 0)


def quarries(view: State, side: str) -> list[Place]:
    """Where the enemies are or, until there are some, the middle of where they will be."""
    areas = (force.area.ordered for force in view.setting.forces.values() if force.side != side)
    return [each.place for each in view.enemies(side)] or [each[len(each) // 2] for each in areas if each]


def errand(view: State, unit: Unit, at: Place, aims: Aims, atlas: Atlas) -> Errand:
    """For a vehicle that is at this place, or is about to be."""
    roads, pace = atlas.roads(unit), max(_CRUISE * unit.vehicle.top_speed, 1)
    if prize := _prize(view, unit, at, aims, atlas):
        field, worth = roads.field(prize.places), prize.worth[unit.id]
        is_urgent = prize.kind == "exit" or aims.turns_left < field[at] / pace + 2
        pull = worth * (_HASTE if is_urgent else _LEISURE) / pace
        lasts = 1 if prize.kind == "exit" else max(1 / (aims.turns_left + 1), 0.35 * (prize.kind == "marker"))
        return Errand(field, pull, 0, prize, worth * lasts)
    pull = _HUNT * unit.sheet.ecv / pace
    posts = [each.places for each in aims.prizes if each.held]
    if aims.is_winning and posts and aims.turns_left < _VIGIL:
        return Errand(min(map(roads.field, posts), key=lambda field: field[at]), pull, _POST)
    quarry = hex_of(min(quarries(view, unit.side), key=lambda each: DISTANCE[each - at], default=at))
    middle = place_of(Hex(*(_CELL * round(each / _CELL) for each in quarry)))
    field = roads.field(tuple(middle + step for step in WITHIN[_CELL - 1]))
    if not (armed := stations(unit)):
        return Errand(field, -pull / 4)
    quiet = quiet_turns(view)
    weapons = (unit.vehicle.weapons[letter] for letter, _ in armed[0].shots)
    near = FOOT + 2 if all(each.against in ("indirect", "missile") for each in weapons) else _GUNSHOT
    return Errand(field, pull * (1 + quiet), max(near - _CELL + 1 - 2 * max(quiet - 2, 0), 0))


def _prize(view: State, unit: Unit, at: Place, aims: Aims, atlas: Atlas) -> Prize | None:
    """A single hex needs one vehicle, so each goes to the nearest that has no nearer one."""
    offers: list[tuple[float, int, int]] = []
    for other in (unit, *(each for each in view.fielded(unit.side) if each.id != unit.id)):
        roads, pace = atlas.roads(other), other.vehicle.top_speed
        for number, prize in enumerate(aims.prizes if not other.immobile else ()):
            if other.id in prize.worth and not prize.held:
                turns = roads.field(prize.places)[at if other is unit else other.place] / pace
                if turns <= aims.turns_left + 1:
                    offers.append(((1 + turns) / prize.worth[other.id], other.id, number))
    busy, claimed = set[int](), set[int]()
    for _, taker, number in sorted(offers):
        if taker not in busy and number not in claimed:
            if taker == unit.id:
                return aims.prizes[number]
            busy.add(taker)
            claimed |= {number} if len(aims.prizes[number].places) == 1 else set()
    return None
