"""How the standard bot fires: the attack that wins most for its strength first, then another look."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from heapq import heapify, heappop, heappush
from operator import attrgetter
from typing import NamedTuple

from ....engine.places import DISTANCE, Place
from .. import fire, lasers, squads
from ..actions import Attack, Shot
from ..kinds import COLUMNS, TREADS, Column, Weapon, column
from ..state import State
from ..unit import Unit
from .fields import Picker, picker
from .outlook import Outlook
from .priorities import missile_price, part_worths
from .threats import longest_range

# What it is worth to learn what a hidden unit is.
_DISCOVERY = 1.0
# Rule 7.111: spillover disables at best, which is this much of a vehicle.
_SPILT = 0.5
# No attack needs more weapons than this.
_MOST_GUNS = 12


class Battery:
    """A unit's weapons of one kind; for infantry, its squads."""

    __slots__ = ("left", "rank", "signed", "unit", "weapon")

    def __init__(self, unit: Unit, weapon: Weapon, left: int, choices: int) -> None:
        self.unit, self.weapon, self.left = unit, weapon, left
        # Missiles go last; otherwise first the guns with the fewest targets.
        self.rank = bool(weapon.missile), choices, -weapon.attack
        # A missile is told apart by its sign, so that one is tried alone even if a gun is as strong.
        self.signed = -weapon.attack if weapon.missile else weapon.attack


class Plan(NamedTuple):
    # What it should win for each point of attack strength, and in all.
    rate: float
    gain: float
    # A battery is listed once for each weapon that fires.
    guns: Sequence[Battery]
    part: str | None = None


_NO_PLAN = Plan(0, 0, ())
_LEFT, _RANK, _SIGNED = attrgetter("left"), attrgetter("rank"), attrgetter("signed")


class Gunner:
    """Good for one fire phase."""

    def __init__(self, view: State, outlook: Outlook, leaves: Callable[[Unit], bool]) -> None:
        self._outlook, self._leaves = outlook, leaves
        # What the latest attack should win.
        self.gain = 0.0
        self._survey(view)

    def _survey(self, view: State) -> None:
        foes = [
            (u.at, u) for u in view.enemies(view.side) if u.at is not None and u.berth not in ("in", "cargo")
        ]
        if view.setting.neutral:
            foes = [each for each in foes if self._outlook.is_foe(view, each[1])]
        self._bearing: dict[int, list[Battery]] = {}
        self._sweepers: list[tuple[Battery, list[int]]] = []
        self._worths: dict[int, tuple[object, list[tuple[float, float, str]]]] = {}
        for unit in view.fielded[view.side]:
            if (start := unit.at) is None:
                continue
            near, reach = [], longest_range(unit.kind)
            for at, foe in foes:
                if (distance := DISTANCE[at - start]) <= reach:
                    near.append((distance, at, foe))
            if not near or fire.why_silent(view, unit) or self._leaves(unit):
                continue
            for weapon in unit.kind.weapons.values():
                if not (left := unit.unfired(weapon)):
                    continue
                marks = []
                for distance, at, foe in near:
                    harms = distance <= weapon.range and fire.strength(weapon, foe)
                    if harms and (not unit.structure or lasers.sees(view, unit, at)):
                        marks.append(foe.id)
                battery = Battery(unit, weapon, left, len(marks))
                if weapon.antipersonnel:
                    self._sweepers += [(battery, marks)] if marks else []
                else:
                    for mark in marks:
                        self._bearing.setdefault(mark, []).append(battery)
        for batteries in self._bearing.values():
            batteries.sort(key=_RANK)
        # A target's rate only falls as guns are spent, so it need be looked at again only when it is on top.
        self._queue = [(-1e9, mark) for mark in self._bearing]
        heapify(self._queue)
        self._struck: Place | None = None
        self._fresh = True

    def next_attack(self, view: State) -> Attack | None:
        for other in view.stack(self._struck):
            # What has been disabled or reduced may be a better mark than it was.
            if other.id in self._bearing:
                heappush(self._queue, (-1e9, other.id))
        while found := (self._sweepers and self._sweep(view)) or self._best(view):
            target, plan = found
            if not (self._fresh or _stands(view, target, plan.guns)):
                self._survey(view)
                continue
            shots = []
            for battery in dict.fromkeys(plan.guns):
                battery.left -= (count := plan.guns.count(battery))
                shots.append((battery.unit.id, battery.weapon.id, count))
            self._struck, self.gain, self._fresh = target.at, plan.gain, False
            return _attack(tuple(shots), target.id, plan.part)
        # A shot may have shown up a hidden unit, thrown riders off, or left its guns unfired (7.13).
        if not self._fresh and (view.setting.secrets or view.setting.stacking > 1):
            self._survey(view)
            return self.next_attack(view)
        return None

    def _best(self, view: State) -> tuple[Unit, Plan] | None:
        queue = self._queue
        plans: dict[int, Plan] = {}
        while queue:
            mark = heappop(queue)[1]
            target = view.units.get(mark)
            if target is None or target.at is None:
                continue
            plan = plans[mark] = plans.get(mark) or self._plan(view, target, target.at)
            if plan.rate > 0:
                if not queue or -queue[0][0] <= plan.rate:
                    return target, plan
                heappush(queue, (-plan.rate, mark))
        return None

    def _plan(self, view: State, target: Unit, at: Place) -> Plan:
        batteries = [*filter(_LEFT, self._bearing[target.id])]
        if not batteries:
            return _NO_PLAN
        outlook, role, first = self._outlook, target.kind.role, batteries[0]
        if target.hidden:
            gun = min(batteries, key=lambda each: each.weapon.attack)
            return self._better(view, target, _NO_PLAN, _DISCOVERY, [gun], None)
        # Rule 7.144: what can hit a submerged unit at all has half its strength.
        share = 0.5 if target.wet and target.submerged else 1
        alone = [first] * (1 if first.unit.kind.role == "ogre" else first.left)
        strength = first.weapon.attack * len(alone) * share
        if role == "building":
            loss = fire.building_loss(view, at, strength) / max(target.structure, 1)
            return self._better(
                view, target, _NO_PLAN, outlook.worth(view, target) * min(1, loss), alone, None
            )
        best = _NO_PLAN
        if role == "ogre":
            for rate, worth, part in self._parts(view, target, at):
                if rate * share <= best.rate + 1e-9:
                    break
                if part == TREADS:
                    # The gun least suited to anything else goes for the treads.
                    gain = rate * min(target.treads, int(strength))
                    best = self._better(view, target, best, gain, alone, part)
                    continue
                for odds, guns in _volleys(batteries, fire.defense(view, target, part) / share):
                    best = self._better(view, target, best, worth * odds.x, guns, part)
            return best
        size = squads.team_size(view, target) if role == "infantry" else 1
        crowded = len(view.stacks[at]) > 1 and view.setting.stacking > 1
        for odds, guns in _volleys(batteries, fire.defense(view, target) / share):
            gain = outlook.gain(view, target, size, odds)
            if crowded or target.riders:
                gain += self._bystanders(view, target, sum([each.weapon.attack for each in guns]))
            best = self._better(view, target, best, gain, guns, None)
        return best

    def _parts(self, view: State, ogre: Unit, at: Place) -> list[tuple[float, float, str]]:
        """Each with the most that a point of attack strength could win, and its worth; the best first."""
        sheet = ogre.weapons, ogre.speed, ogre.treads > 0
        known = self._worths.get(ogre.id)
        if known is None or known[0] != sheet:
            rated = []
            for part, worth in part_worths(view, self._outlook, ogre, at).items():
                if part == TREADS:
                    rated.append((worth * fire.tread_chance(view, at), worth, part))
                else:
                    rated.append((worth * fire.EVEN.x / fire.defense(view, ogre, part), worth, part))
            known = self._worths[ogre.id] = sheet, sorted(rated, reverse=True)
        return known[1]

    def _better(
        self, view: State, target: Unit, best: Plan, gain: float, guns: Sequence[Battery], part: str | None
    ) -> Plan:
        """This attack, less the price of its missiles, if it uses its strength better than the best."""
        strength = 0
        for each in guns:
            strength += each.weapon.attack
            if each.weapon.missile:
                gain -= missile_price(view, self._outlook, each.unit, target)
        rate = gain / strength
        return Plan(rate, gain, guns, part) if rate > best.rate + 1e-9 else best

    def _bystanders(self, view: State, target: Unit, strength: float) -> float:
        """Rules 5.112 and 7.12: what an attack does to the others in the hex, friends among them."""
        outlook, total, teams = self._outlook, 0.0, {target.team}
        together = {each.team for each in fire.combination(view, target)}
        for other in view.stack(target.at):
            role = other.kind.role
            if other.team in teams or role in ("ogre", "building") or other.berth == "cargo":
                continue
            teams.add(other.team)
            if other.team in together:
                odds = column(strength, fire.defense(view, other))
                total += outlook.gain(view, other, other.count, odds) if odds else 0
            elif odds := column(strength / 2, max(fire.defense(view, other), 1)):
                harm = (
                    outlook.worth(view, other)
                    * odds.x
                    * (1 if role == "infantry" or other.disabled else _SPILT)
                )
                total += -harm if other.side == view.side else harm
        return total

    def _sweep(self, view: State) -> tuple[Unit, Plan] | None:
        """Antipersonnel weapons get one attack on each target, so they are shared out first."""
        while self._sweepers:
            battery, marks = self._sweepers[-1]
            swept = view.units.get(battery.unit.id, battery.unit).swept
            targets = {
                each.team: each
                for mark in marks
                if (each := view.units.get(mark)) and each.at is not None and not each.hidden
                if each.team not in swept
            }
            if battery.left and (found := self._shared(view, battery, list(targets.values()))):
                return found
            self._sweepers.pop()
        return None

    def _shared(self, view: State, battery: Battery, targets: list[Unit]) -> tuple[Unit, Plan] | None:
        """Raises the odds wherever a gun wins most, until none is left, and gives the best of the attacks."""
        attack, left = battery.weapon.attack, battery.left
        ladders = []
        for target in targets:
            against, size = fire.defense(view, target), squads.team_size(view, target)
            ladders.append(
                [
                    (n, self._outlook.gain(view, target, size, odds))
                    for n, odds in _rungs(attack, against, left)
                ]
            )
        chosen = [(0, 0.0)] * len(targets)
        while rises := [
            ((gain - chosen[number][1]) / (guns - had), -number, guns, gain)
            for number, ladder in enumerate(ladders)
            for had in [chosen[number][0]]
            for guns, gain in ladder
            if had < guns <= had + left and gain > chosen[number][1]
        ]:
            _, number, guns, gain = max(rises)
            left -= guns - chosen[-number][0]
            chosen[-number] = guns, gain
        attacks = [
            (target, Plan(gain / guns, gain, [battery] * guns))
            for target, (guns, gain) in zip(targets, chosen, strict=True)
            if guns
        ]
        return max(attacks, key=lambda each: each[1].gain, default=None)


@lru_cache(maxsize=1024)
def _attack(shots: tuple[tuple[int, str, int], ...], target: int, part: str | None) -> Attack:
    return Attack(tuple([Shot(*each) for each in shots]), target, part)


def _stands(view: State, target: Unit, guns: Sequence[Battery]) -> bool:
    """Nothing has happened since the survey to make the attack illegal."""
    if target.berth in ("in", "cargo") or target.side == view.side or target.at is None:
        return False
    for each in guns:
        unit, weapon = view.units.get(each.unit.id), each.weapon
        if (
            unit is None
            or unit.at is None
            or unit.kind is not each.unit.kind
            or unit.unfired(weapon) < each.left
            or DISTANCE[unit.at - target.at] > weapon.range
            or fire.why_silent(view, unit)
            or not fire.strength(weapon, target)
            or (unit.structure and not lasers.sees(view, unit, target.at))
        ):
            return False
    return True


@lru_cache(maxsize=256)
def _rungs(attack: int, against: int, most: int) -> tuple[tuple[int, Column], ...]:
    """The fewest equal guns that reach each column."""
    found = {column(attack * guns, against): guns for guns in range(most, 0, -1)}
    return tuple((guns, odds) for odds, guns in found.items() if odds)


def _volleys(batteries: list[Battery], against: float) -> Iterator[tuple[Column, Sequence[Battery]]]:
    guns: list[Battery] = []
    for each in batteries:
        guns += [each] * each.left
    del guns[_MOST_GUNS:]
    for odds, pick in _teams(tuple(map(_SIGNED, guns)), against):
        yield odds, pick(guns)


@lru_cache(maxsize=8192)
def _teams(signed: tuple[int, ...], against: float) -> tuple[tuple[Column, Picker], ...]:
    """The earliest guns that reach each low column with least to spare; and each sort of gun alone."""
    # By total strength. A sum is kept as it is first found, from the earliest guns.
    sums: dict[int, tuple[int, ...]] = {0: ()}
    for number, strength in enumerate(signed):
        for total, team in list(sums.items()):
            if total < against * COLUMNS[2].ratio:
                sums.setdefault(total + abs(strength), (*team, number))
    teams = []
    for odds in COLUMNS[1], COLUMNS[0], COLUMNS[2]:
        if enough := [total for total in sums if total and total >= odds.ratio * against]:
            teams.append(sums[min(enough)])
    teams += [(signed.index(each),) for each in dict.fromkeys(signed)]
    found = [(column(sum(abs(signed[n]) for n in team), against), team) for team in dict.fromkeys(teams)]
    return tuple((odds, picker(team)) for odds, team in found if odds)
