"""How the standard bot aims cruise missiles, steers them round the guns, and shoots at the enemy's."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from heapq import heappop, heappush
from itertools import product
from math import ceil, exp, log
from typing import NamedTuple

from ....engine.places import AROUND, DISTANCE, WITHIN, Place
from .. import fire, lasers
from ..actions import Action, Fly, Launch, Pass, Strike
from ..agenda import Missile
from ..kinds import COLUMN_NAMED, CONSTANTS
from ..missiles import blast, flight, interception
from ..state import State
from ..unit import Unit
from .outlook import Outlook

# Rule 10.06: what the enemy scores for a missile, less the chance of losing it unfired.
_PRICE = 9.0
_PRICE_UNDER_FIRE = 3.0
# Where missiles score nothing for the enemy.
_LEAST_GAIN = 1.0
# A battery is fired off in about this many turns.
_BOMBARDMENT = 4
# A launcher is under fire with an enemy this near.
_THREATENED = 7
# What a hidden unit is taken to be: its worth, and its gun's range and roll.
_UNKNOWN_WORTH = 4.0
_UNKNOWN_GUN = 2, 11
# The cost of each hex flown, and of each beside friends, where a hit could set it off (10.033).
_LENGTH = 0.001
_OVER_FRIENDS = 0.01
# Of what terrain within so many hexes of a blast is worth, it wins or loses all.
_LEVELLED = 3
# An Ogre spends a missile on one whose blast would cost it this much.
_WORTH_A_MISSILE = 15.0
_THROWS = [sum(dice) for dice in product(range(1, 7), repeat=2)]


class _Way(NamedTuple):
    # The chance of getting through, as minus its logarithm.
    risk: float
    before: Place | None


class Gauntlet:
    """The enemy's guns as a missile finds them. Each fires once, in the first hex that it can reach."""

    def __init__(self, view: State, side: str, missile: Missile | None = None) -> None:
        self._view = view
        self._guns: list[tuple[int, int]] = []
        # By hex, a bit for each gun that bears.
        self._bearing: dict[Place, int] = {}
        self._everywhere = 0
        self._lasers: list[tuple[int, Unit]] = []
        tried = missile.tried if missile else {}
        for unit in view.enemies(side):
            if unit.at is None or unit.disabled or fire.why_unfit(unit):
                continue
            if unit.kind.role == "unknown":
                self._add(unit, unit.at, *_UNKNOWN_GUN, 1)
            for weapon in unit.kind.weapons.values():
                shots = unit.usable(weapon) - tried.get((unit.id, weapon.id), 0)
                if weapon.intercepts and shots > 0:
                    self._add(unit, unit.at, weapon.range, weapon.intercepts, 1 if weapon.missile else shots)
        own = {unit.at for unit in view.fielded[side] if unit.at is not None}
        self._friendly = {at + offset for at in own for offset in WITHIN[2]}

    def ways(
        self, firsts: Iterable[Place], flown: int, off_board: bool, goal: Place | None = None
    ) -> dict[Place, _Way]:
        """The safest way to each hex, or as far as is needed to find the goal's."""
        view, guns, bearing = self._view, self._guns, self._bearing
        terrain, fratricide = view.ground.terrain, CONSTANTS.fratricide_range
        fouled = {at + offset for at in view.blasts for offset in WITHIN[fratricide]}
        found: dict[Place, _Way] = {}
        pending: list[tuple[float, Place, int, int, Place | None]] = []
        least: dict[Place, float] = {}

        def enter(to: Place, risk: float, met: int, flown: int, before: Place | None) -> None:
            if to in found or to in fouled or terrain[to] is None:
                return
            new = (bearing.get(to, 0) | self._everywhere) & ~met
            for bit, laser in self._lasers:
                if not bit & met and self._sees(laser, to):
                    new |= bit
            met |= new
            plus = sum([off_board or flown > each for each in CONSTANTS.tracking]) if new else 0
            while new:
                needs, shots = guns[new.bit_length() - 1]
                risk += shots * _risk(needs - plus)
                new ^= 1 << new.bit_length() - 1
            risk += _LENGTH + _OVER_FRIENDS * (to in self._friendly)
            if risk < least.get(to, 1e9):
                least[to] = risk
                heappush(pending, (risk, to, met, flown, before))

        for first in firsts:
            enter(first, 0, 0, flown + 1, None)
        while pending and goal not in found:
            risk, at, met, hexes, before = heappop(pending)
            if at not in found:
                found[at] = _Way(risk, before)
                for offset in AROUND:
                    enter(at + offset, risk, met, hexes + 1, at)
        return found

    def _add(self, unit: Unit, at: Place, reach: int, needs: int, shots: int) -> None:
        bit, laser = 1 << len(self._guns), unit.kind.figures.laser
        self._guns.append((needs, shots))
        if laser == "tower":
            self._everywhere |= bit
        elif laser:
            self._lasers.append((bit, unit))
        else:
            for offset in WITHIN[reach]:
                self._bearing[at + offset] = self._bearing.get(at + offset, 0) | bit

    def _sees(self, laser: Unit, at: Place) -> bool:
        return lasers.sees(self._view, laser, at, missile=True)


def salvo(view: State, outlook: Outlook, leaves: Callable[[Unit], bool]) -> Launch | None:
    """Each goes where its blast, times its chance of getting there, wins most; if that is worth a missile."""
    launchers = [unit for unit in flight.launchers(view) if not leaves(unit)]
    if not launchers:
        return None
    gains = _gains(view, outlook)
    if not gains:
        return None
    gauntlet, strikes = Gauntlet(view, view.side), list[tuple[float, Strike]]()
    chances: dict[object, dict[Place, float]] = {}
    last = view.setting.referee.last_turn(view)
    turns = _BOMBARDMENT if last is None else max(1, min(_BOMBARDMENT, last - view.turn + 1))
    quota = max(2, ceil(len(launchers) / turns))
    for unit in launchers:
        origin = unit.group if unit.at is None else unit.at
        price = _price(view, unit)
        if len(strikes) >= quota or max(gains.values()) <= price:
            continue
        if origin not in chances:
            area = view.setting.forces[unit.group].area.ordered
            firsts = area if unit.at is None else [unit.at + offset for offset in AROUND]
            ways = gauntlet.ways(firsts, 0, unit.at is None)
            chances[origin] = {at: exp(-ways[at].risk) for at in gains if at in ways and at != unit.at}
        gain, at = max([(gains[at] * p, at) for at, p in chances[origin].items()], default=(0, 0))
        if gain > price:
            home = view.setting.forces[unit.group].area.ordered[0] if unit.at is None else unit.at
            strikes.append((DISTANCE[at - home], Strike(unit.id, at)))
            # Rule 10.021: one that follows it there arrives only if it has not.
            for near in gains:
                if DISTANCE[near - at] <= CONSTANTS.fratricide_range:
                    gains[near] *= 1 - chances[origin][at]
    # The farthest first, so that no blast closes the way to another.
    strikes.sort(key=lambda each: -each[0])
    return Launch(tuple(strike for _, strike in strikes)) if strikes else None


def steer(view: State, missile: Missile) -> Fly:
    goal = missile.target
    ways = Gauntlet(view, missile.side, missile).ways(
        flight.steps(view), missile.flown, missile.off_board, goal
    )
    path, at = [], goal if goal in ways else None
    while at is not None:
        path.append(at)
        at = ways[at].before
    return Fly(tuple(reversed(path)) or flight.course(view))


def intercept(view: State, outlook: Outlook, missile: Missile) -> Action:
    """Guns fire at once. A laser waits for a better track while it safely can, and missiles for real need."""
    at = missile.at
    assert at is not None
    own = [unit for unit in view.fielded[view.side] if unit.at is not None]
    nearest = min([DISTANCE[unit.at - at] for unit in own if unit.at is not None])
    waits = not missile.off_board and missile.flown <= CONSTANTS.tracking[-1] and nearest > blast.REACH + 1
    dear = None
    for chance in interception.chances(view):
        unit = view.units[chance.action.unit]
        if unit.kind.weapons[chance.action.weapon].missile:
            dear = dear or chance.action
        elif not (waits and unit.kind.figures.laser == "tower"):
            return chance.action
    if dear and any(
        sum(_harm(view, outlook, unit, zero) for unit in own) >= _WORTH_A_MISSILE
        for zero in (at, *(at + offset for offset in AROUND))
    ):
        return dear
    return Pass()


def _price(view: State, launcher: Unit) -> float:
    if not view.setting.scenario.victory.standard_points:
        return _LEAST_GAIN
    at = launcher.at
    near = at is not None and any(
        each.at is not None and each.armed and DISTANCE[each.at - at] <= _THREATENED
        for each in view.enemies(launcher.side)
    )
    return _PRICE_UNDER_FIRE if near else _PRICE


def _gains(view: State, outlook: Outlook) -> dict[Place, float]:
    """What a blast would win in each hex where it would win anything."""
    gains: dict[Place, float] = {}
    for stack in view.stacks.values():
        for unit in stack:
            assert unit.at is not None
            sign = -1 if unit.side == view.side else 1
            for distance in range(blast.REACH + 1):
                ring = _ring(distance)
                harm = sign * _harm(view, outlook, unit, unit.at + ring[0])
                if not harm:
                    break
                for offset in ring:
                    gains[unit.at + offset] = gains.get(unit.at + offset, 0) + harm
    spoils = outlook.own.spoils(view)
    terrain = [(at, worth.destroyed, worth.cut < worth.destroyed) for at, worth in spoils.hexes.items()]
    terrain += [(at, points, True) for at, points in spoils.penalties.items()]
    terrain += [(span.at, points, False) for span, points in spoils.bridges.items()]
    for at, points, burns in terrain:
        for offset in WITHIN[_LEVELLED if burns else 0]:
            gains[at + offset] = gains.get(at + offset, 0) + points
    return {at: gain for at, gain in gains.items() if gain > 0 and view.ground.terrain[at] is not None}


def _harm(view: State, outlook: Outlook, unit: Unit, ground_zero: Place) -> float:
    odds, role = blast.odds(view, unit, ground_zero), unit.kind.role
    if odds is None:
        return 0
    worth = _UNKNOWN_WORTH if role == "unknown" else outlook.worth(view, unit) * unit.count
    if odds == "X":
        return worth
    column = COLUMN_NAMED[odds]
    return worth * (column.x + column.d * {"infantry": 1, "armor": 0.4}.get(role, 0))


@cache
def _risk(needs: int) -> float:
    return -log(max(1, sum(throw < needs for throw in _THROWS)) / len(_THROWS))


@cache
def _ring(distance: int) -> tuple[int, ...]:
    return tuple(offset for offset in WITHIN[distance] if DISTANCE[offset] == distance)
