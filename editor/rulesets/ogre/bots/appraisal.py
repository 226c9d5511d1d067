"""What each hex is worth to a unit: its shots, less its dangers and its distance from the goal."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import repeat
from math import inf
from typing import NamedTuple

from ....engine.places import Place
from ..kinds import TREADS
from ..state import State
from ..unit import Unit
from .heat import within
from .mission import Mission
from .outlook import Outlook
from .reach import Reach
from .threats import GRAIN, Threats


class _Stance(NamedTuple):
    # Victory points for each movement point nearer the goal: for an Ogre, or for a unit worth 6.
    pull: float
    # The share of its expected loss that it heeds in a hex from which it can fire, and in any other.
    firing: float
    idle: float
    # In movement points: what a hunter loses by ending its turn too far off to fire in the next.
    late: float = 2.0


# It would rather strike first than be struck.
_HUNTING = _Stance(0.28, 0.95, 1.0)
_WITHDRAWING = _Stance(0.28, 0.8, 0.8)
_URGENT = _Stance(1.0, 0.4, 0.4)
# Against an enemy that must be stopped before it arrives, every turn of fire counts.
_PRESSED = _Stance(0.7, 0.025, 0.035, 6.0)
_PRESSED_WITHDRAWING = _Stance(0.8, 1.0, 1.0, 6.0)
_OGRE = _Stance(1.5, 0.5, 0.5)
_URGENT_OGRE = _Stance(9.0, 1.7, 1.7)
# In movement points: what an Ogre with an objective loses by coming no nearer to it.
_DAWDLING = 1.0
# In attack strength: the fire that such an Ogre always expects, and that at which its stance is as given.
_CALM = 10
_HOT = 35
# The share of the pull that is left once a hunter is near enough to fire in its next turn.
_CLOSE = 0.5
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
    kind = unit.kind
    shots = threats.shots(view, unit, reach.places) if view.phase == "move" else _NO_SHOTS
    heat, fear = threats.fire(view, kind.role == "infantry"), wariness * mission.caution
    if kind.role == "ogre":
        found = _for_ogre(view, outlook, unit, mission, reach, shots, heat, fear)
    else:
        found = _for_others(view, outlook, threats, unit, mission, reach, shots, heat, fear)
    if reach.wet and kind.water in ("swims", "submerges"):
        # Rule 7.144: it cannot fire from the water, and little can hit it under the water.
        for row in reach.wet:
            found.scores[row] -= shots.get(reach.places[row], 0)
            if kind.role == "ogre":
                found.scores[row] += found.fear * heat[outlook.grid.slot[reach.places[row]]]
    return found


def _for_ogre(
    view: State,
    outlook: Outlook,
    unit: Unit,
    mission: Mission,
    reach: Reach,
    shots: Mapping[Place, float],
    heat: Sequence[int],
    fear: float,
) -> Appraisal:
    field, tread = mission.field, outlook.part_worth(view, unit, TREADS)
    costs = field.costs(reach.batch) if field else repeat(0.0)
    pull, heeded, _, _ = _URGENT_OGRE if mission.urgent else _OGRE
    pull *= outlook.temper.haste
    if mission.urgent and unit.at is not None:
        # A delay costs it more of whatever fire it is under, and a hex is a longer delay if it is slow.
        stress = ((heat[outlook.grid.slot[unit.at]] / GRAIN + _CALM) / _HOT) ** 0.5
        pull, heeded = pull * stress * unit.kind.move / max(unit.speed, 1), heeded * stress
    fear = fear * heeded * tread / 3 / GRAIN
    began = field.cost(reach.footings[0]) if field and mission.urgent and reach.places else 0
    limit, slack = began if began and unit.at is not None and not unit.spent else inf, _DAWDLING * pull
    scores = [
        shots.get(at, 0) - pull * cost - fear * hot - slack * (cost >= limit)
        for at, cost, hot in zip(reach.places, costs, reach.heat(heat), strict=False)
    ]
    return Appraisal(scores, shots, heat, pull, tread * unit.treads, fear, 0.0)


def _for_others(
    view: State,
    outlook: Outlook,
    threats: Threats,
    unit: Unit,
    mission: Mission,
    reach: Reach,
    shots: Mapping[Place, float],
    heat: Sequence[int],
    fear: float,
) -> Appraisal:
    kind, places, first = unit.kind, reach.places, view.phase == "move"
    costs = mission.field.costs(reach.batch) if mission.field else repeat(0.0)
    pull, heeded, idle, lateness = _stance(view, threats, mission)
    pull *= max(kind.figures.points * unit.count, 3) / 6 * outlook.temper.haste
    stake = outlook.worth(view, unit) * unit.count
    for rider in view.aboard(unit) if unit.riders else ():
        stake += outlook.worth(view, rider) * rider.count
    armor = max(unit.defense * unit.count, 0.5) * GRAIN * _EVEN_FEAR
    fear, idle = fear * stake * heeded, fear * stake * idle
    # This is the innermost loop of play. A comprehension is slower, and so is `zip` with a keyword.
    scores = []
    if first and kind.second_move:
        # A hovercraft's first move ends where it fires, not where it will be shot at.
        for at, cost in zip(places, costs):  # noqa: B905
            scores.append(shots.get(at, 0.0) - pull * cost)
        return Appraisal(scores, shots, heat, pull, stake, fear, armor)
    speed, late, close = float(unit.speed), 0.0, pull
    if mission.quarry is not None:
        late, close = lateness * pull, _CLOSE * pull
    beyond = late - (pull - close) * speed
    for at, cost, hot, cover in zip(places, costs, reach.heat(heat), reach.cover):  # noqa: B905
        toll = pull * cost + beyond if cost > speed else close * cost
        if at in shots:
            scores.append(shots[at] - fear * hot / (hot + armor * cover) - toll)
        else:
            scores.append((-idle * hot / (hot + armor * cover) if hot else 0.0) - toll)
    for there, hexes in () if first or mission.exits else threats.ogres:
        risk, near = _RAM_RISK * stake * mission.caution, within(there, hexes)
        for row, at in enumerate(places):
            if at in near:
                scores[row] -= risk
    return Appraisal(scores, shots, heat, pull, stake, fear, armor)


def _stance(view: State, threats: Threats, mission: Mission) -> _Stance:
    quarry = None if mission.quarry is None else view.units.get(mission.quarry)
    second = view.phase == "second_move"
    if quarry is not None and threats.errands.track(view, quarry):
        return _PRESSED_WITHDRAWING if second else _PRESSED
    return _URGENT if mission.urgent else _WITHDRAWING if second else _HUNTING
