"""Which town, bridge or stretch of track each of the standard bot's units goes to destroy."""

from __future__ import annotations

from dataclasses import dataclass
from math import ceil, inf

from ....engine.places import DISTANCE, Place
from ..kinds import CONSTANTS
from ..optional import damage
from ..state import State
from ..unit import Unit
from .heat import within
from .outlook import Outlook
from .railway import Quarry

# The turns that one unit takes to shell a hex or an objective to pieces, and how many may share the work.
_SHELLING = 3
_CREW = 3
_OBJECTIVE_CREW = 4
# Enemy attack strength within so many hexes of a job, of which so much halves its appeal.
_GUARDED = 3
_DETERRENT = 8
# In turns for each hex: the nearer of two jobs that take as long.
_NEARER = 0.04
# Real routes are about this much longer than the straight line.
_WINDING = 1.2
_MOST_CUTTERS = 8


@dataclass(slots=True)
class Job:
    at: Place
    worth: float
    # It is done from inside the hex, with one shot. Otherwise it takes shelling.
    inside: bool
    # How many more units it has work for.
    room: int
    # The enemy to be destroyed, if it is one.
    enemy: Unit | None = None


class Foreman:
    """Shares out the jobs of one movement phase."""

    def __init__(self, view: State, outlook: Outlook, objectives: list[Unit]) -> None:
        spoils, setting = outlook.own.spoils(view), view.setting
        jobs = [
            Job(at, max(destroyed, damaged, cut), cut >= destroyed, 1 if cut >= destroyed else _CREW)
            for at, (destroyed, damaged, cut) in (spoils.hexes.items() if setting.terrain_damage else ())
        ]
        for span, points in spoils.bridges.items() if setting.bridge_damage else ():
            # A river bridge is blown from its bank.
            banks = [at for at in span.places if span.across is not None or at != span.at]
            jobs += [Job(at, points, True, 1) for at in banks[:2]]
        self.total = sum([job.worth for job in jobs])
        jobs += [
            Job(each.at, outlook.worth(view, each), False, _OBJECTIVE_CREW, each)
            for each in objectives
            if each.at is not None
        ]
        guarding: dict[Place, int] = {}
        for enemy in view.enemies(view.side):
            if enemy.at is not None and (enemy.kind.weapons or enemy.hidden):
                attack = enemy.measure("attack") or 1
                for at in within(enemy.at, _GUARDED):
                    guarding[at] = guarding.get(at, 0) + attack
        stacks = view.stacks
        for job in [job for job in jobs if job.at in guarding or job.at in stacks]:
            taken = job.inside and job.at in stacks
            job.worth /= (1 + guarding.get(job.at, 0) / _DETERRENT) * (2 if taken else 1)
        self._jobs = jobs
        self._richest = {
            inside: max([job.worth for job in jobs if job.inside is inside], default=0)
            for inside in (False, True)
        }

    def job(self, view: State, unit: Unit, start: Place, most_turns: float) -> Job | None:
        """The one that pays best for the time that it takes, of those no more than so many turns away."""
        reach, pace = gun_range(unit), unit.speed + unit.kind.second_move
        before_firing = unit.speed if view.phase == "move" else pace
        best, most = None, 0.0
        farthest = before_firing + reach + pace * most_turns if pace else inf
        for job in self._jobs:
            if job.room:
                distance = DISTANCE[job.at - start]
                if distance > farthest:
                    continue
                beyond = distance - before_firing - (0 if job.inside else reach)
                turns = 0 if beyond <= 0 else 0.5 + beyond / pace
                rate = job.worth / (turns + (1 if job.inside else _SHELLING) + _NEARER * distance)
                if rate > most and turns <= most_turns:
                    best, most = job, rate
                    # Beyond this, not even the richest job could do better.
                    spare = max(self._richest[True] / rate - 1, self._richest[False] / rate - _SHELLING)
                    farthest = min(farthest, before_firing + reach + pace * spare)
        if best:
            best.room -= 1
        return best

    def give_up(self, job: Job) -> None:
        job.room = 0


def gun_range(unit: Unit) -> int:
    """Of its shortest weapon that can harm the map; -1 if it has none."""
    guns = unit.kind.weapons.values()
    return min([each.range for each in guns if not each.antipersonnel and unit.usable(each)], default=-1)


def cutters(view: State, quarry: Quarry, starts: dict[int, Place]) -> dict[int, Place]:
    """The units best placed to be on the track before the train passes, each with its hex."""
    setting, fastest = view.setting, CONSTANTS.train_speeds[-1] + 1
    spots = [
        (index, at)
        for index, at in enumerate(quarry.track)
        if not view.ground.open_water[at] and (damage.can_harm(view, at) or not setting.terrain_damage)
        if all(each.side == view.side for each in view.stack(at))
    ]
    found = []
    for unit_id, start in starts.items():
        unit = view.units[unit_id]
        pace = unit.speed + unit.kind.second_move
        # After firing, the train has a run before the unit's next shot.
        now, late = (unit.speed, 0) if view.phase == "move" else (pace, 1)
        ways = []
        for index, at in spots:
            distance = DISTANCE[at - start]
            turns = late + max(0, ceil((distance * _WINDING - 1 - now) / pace))
            if index >= fastest * (turns - quarry.wait):
                ways.append((turns, distance, at))
        if ways:
            found.append((*min(ways), unit_id))
    found.sort()
    return {unit_id: at for turns, _, at, unit_id in found[:_MOST_CUTTERS] if turns <= found[0][0] + 1}
