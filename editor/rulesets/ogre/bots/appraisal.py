"""What each hex is worth to a unit: its shots, less its dangers and its distance from the goal."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import repeat
from typing import NamedTuple

from ....engine.places import DISTANCE, Place
from ..kinds import TREADS
from ..state import State, Unit
from .mission import Mission
from .outlook import Outlook
from .reach import Reach
from .threats import GRAIN, Threats

# Victory points for each movement point nearer the goal, for a unit worth 6 and for an Ogre.
_PULL = 0.35
_URGENT_PULL = 1.0
_OGRE_PULL = 1.5
_OGRE_URGENT_PULL = 8.0
# In movement points: what a hunter loses by ending its turn too far off to fire in the next.
_LATE = 2.0
# The share of the pull that is left once it is near enough for that.
_CLOSE = 0.3
# The share of its expected loss that a unit heeds; and one whose enemy must be stopped before it arrives.
_CAUTION = 0.5
_PRESSED_CAUTION = 0.03
_IDLE_CAUTION = 0.7
_WITHDRAWING_CAUTION = 1.0
_OGRE_CAUTION = 0.5
# The odds against a unit at which it expects to lose half of its worth.
_EVEN_FEAR = 1.2
# The share of its worth that a withdrawing hovercraft expects to lose where an Ogre could ram it.
_RAM_RISK = 0.25
_NO_SHOTS: Mapping[Place, float] = {}


class Appraisal(NamedTuple):
    """The terms of a unit's choice, and its score for each row of its reach."""

    scores: list[float]
    shots: Mapping[Place, float]
    heat: Sequence[int]
    pull: float
    # What it stands to lose, how much of that it heeds, and the heat at which it would lose half.
    stake: float
    fear: float
    armor: float


def appraise(
    view: State,
    outlook: Outlook,
    threats: Threats,
    unit: Unit,
    mission: Mission,
    reach: Reach,
    wariness: float,
) -> Appraisal:
    kind, places, temper = unit.kind, reach.places, outlook.temper
    first = view.phase == "move"
    shots = threats.shots(view, unit, places) if first else _NO_SHOTS
    shot, heat = shots.get, threats.fire(view, kind.role == "infantry")
    costs = reach.costs(mission.field.costs) if mission.field else repeat(0.0)
    fear, armor = wariness * mission.caution, 0.0
    if kind.role == "ogre":
        tread = outlook.part_worth(view, unit, TREADS)
        pull = (_OGRE_URGENT_PULL if mission.urgent else _OGRE_PULL) * temper.haste
        stake, fear = tread * unit.treads, fear * _OGRE_CAUTION * tread / 3 / GRAIN
        scores = [
            shot(at, 0) - pull * cost - fear * hot
            for at, cost, hot in zip(places, costs, reach.heat(heat), strict=False)
        ]
    else:
        size = max(kind.figures.points * unit.count, 3) / 6
        pull = (_URGENT_PULL if mission.urgent else _PULL) * size * temper.haste
        stake = outlook.worth(view, unit) * unit.count
        for rider in view.aboard(unit) if unit.riders else ():
            stake += outlook.worth(view, rider) * rider.count
        armor = max(unit.defense * unit.count, 0.5) * GRAIN * _EVEN_FEAR
        heeded, idle = _caution(view, threats, mission)
        fear, idle = fear * stake * heeded, fear * stake * idle
        speed, late, close = unit.speed, 0.0, pull
        if mission.quarry is not None:
            late, close = _LATE * pull, _CLOSE * pull
        if first and kind.second_move:
            # A hovercraft's first move ends where it fires, not where it will be shot at.
            scores = [shot(at, 0) - pull * cost for at, cost in zip(places, costs, strict=False)]
        else:
            beyond = late - (pull - close) * speed
            scores = [
                (
                    shots[at] - fear * hot / (hot + armor * cover)
                    if at in shots
                    else hot and -idle * hot / (hot + armor * cover)
                )
                - (pull * cost + beyond if cost > speed else close * cost)
                for at, cost, hot, cover in zip(places, costs, reach.heat(heat), reach.cover, strict=False)
            ]
        for there, hexes in () if first or mission.exits else threats.ogres:
            risk = _RAM_RISK * stake * mission.caution
            scores = [
                s - risk if DISTANCE[there - at] <= hexes else s for s, at in zip(scores, places, strict=True)
            ]
    if reach.wet and kind.water in ("swims", "submerges"):
        # Rule 7.144: it cannot fire from the water, and little can hit it under the water.
        for row in reach.wet:
            scores[row] -= shot(places[row], 0)
            if kind.role == "ogre":
                scores[row] += fear * heat[outlook.grid.slot[places[row]]]
    return Appraisal(scores, shots, heat, pull, stake, fear, armor)


def _caution(view: State, threats: Threats, mission: Mission) -> tuple[float, float]:
    """In a hex from which it can fire, and in any other: it would rather strike first than be struck."""
    if mission.quarry is None:
        return _CAUTION, _CAUTION
    if view.phase == "second_move":
        return _WITHDRAWING_CAUTION, _WITHDRAWING_CAUTION
    quarry = view.units.get(mission.quarry)
    pressed = quarry is not None and threats.errands.track(view, quarry)
    return _PRESSED_CAUTION if pressed else _CAUTION, _CAUTION if mission.urgent else _IDLE_CAUTION
