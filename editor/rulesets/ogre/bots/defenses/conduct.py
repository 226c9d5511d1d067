"""How a defense moves: it heads the Ogre off, strikes from as far as it can, and withdraws its GEVs."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal, NamedTuple

from .....engine.places import DISTANCE, Lazy, Place
from ... import fire, movement, ramming
from ...actions import Move, Ram
from ...kinds import Kind
from ...routes import Route
from ...state import State
from ...terrain import Footing
from ...unit import Unit
from ..atlas import UNREACHABLE
from ..outlook import toward
from .front import Front

Purpose = Literal["strike", "intercept", "withdraw", "hold", "ram"]

# Hexes are valued in movement points nearer to where a unit should be. This is for a shot at the Ogre.
_STRIKE = 30.0
# For each hex of a shot's range, and each that the unit is nearer than the Ogre to where that is going.
_STAND_OFF = 0.3
_AHEAD = 0.4
# Against each point of attack strength that the Ogre could bring to bear: on a unit that is closing, one
# that strikes, and one that withdraws.
_CLOSING = 0.06
_STRIKING = 0.4
_FLEEING = 2.0
_HAZARD = 12.0
# The attack strength that a ram is feared as.
_RAM = 6
# A wave goes in once this share of the force's strength can strike together, or the Ogre is this near home.
_WAVE = 0.25
_NO_TIME = 7
# The force gathers, and infantry stop, this share of the way from the command post to the Ogre's entrance.
_MAIN_LINE = 0.5
# From this turn an Ogre that hangs back is sought out, and over as many again all caution goes.
_PATIENCE = 14
# A far goal is steered for by a point this many hexes along the way.
_FAR = 30


class Manoeuvre(NamedTuple):
    action: Move | Ram
    purpose: Purpose
    ogre: Unit


class Conduct:
    """Good for one movement phase."""

    def __init__(self, view: State, front: Front, force: list[Unit]) -> None:
        self._front = front
        self._ogres = [(each, each.at) for each in front.ogres(view) if each.at is not None]
        self._homes = {each.id: front.home(view, at) for each, at in self._ogres}
        self._wards = {each.id: front.ward(view, at) for each, at in self._ogres}
        self._line = _MAIN_LINE * max(
            (
                front.run(view, each, ward)
                for each, _ in self._ogres
                if (ward := self._wards[each.id]) is not None
            ),
            default=0,
        )
        self._caution = min(1, max(0, 2 - view.turn / _PATIENCE))
        self._mines = [mine.at for mine in view.mines()] if view.setting.secrets else []
        # For vehicles, and for infantry.
        self._danger: dict[bool, Lazy[Place, float]] = {}
        for on_foot in (False, True):
            self._danger[on_foot] = _danger([(at, _reach(each, on_foot)) for each, at in self._ogres])
        self._refuges: dict[tuple[str, Footing], float] = {}
        # By Ogre: whether a wave goes in against it in this phase.
        self._waves = {
            each.id: view.phase != "move" or self._is_time(force, each, at) for each, at in self._ogres
        }

    def _is_time(self, force: list[Unit], ogre: Unit, at: Place) -> bool:
        """Enough can strike together that the Ogre cannot answer them all, or there is no time to wait."""
        home = self._homes[ogre.id]
        if home is None or ogre.immobile or self._caution < 1 or DISTANCE[home - at] <= _NO_TIME:
            return True
        whole = near = 0
        for unit in force:
            for gun in unit.kind.weapons.values():
                strength = 0 if unit.disabled or gun.antipersonnel else gun.attack * unit.count
                whole += strength
                near += strength * (unit.at is not None and DISTANCE[unit.at - at] <= unit.speed + gun.range)
        return near >= _WAVE * whole

    def manoeuvre(self, view: State, unit: Unit, force: Iterable[Unit]) -> Manoeuvre | None:
        """None to stay. `force` is those that have yet to move, this one included."""
        here = unit.at
        assert here is not None
        ogre, at = min(self._ogres, key=lambda each: DISTANCE[each[1] - here] + 20 * each[0].immobile)
        if ram := self._sacrifice(view, unit, force, ogre, at):
            return Manoeuvre(ram, "ram", ogre)
        guns = unit.kind.weapons.values()
        reach = max([gun.range for gun in guns if fire.strength(gun, ogre)], default=0)
        routes = list(movement.moves(view, unit).values())
        if view.passing != unit.id:
            routes.insert(0, movement.standing(unit))
        purpose: Purpose = "strike"
        best = None if view.phase == "second_move" else self._strike(view, unit, routes, ogre, at, reach)
        if best is None:
            goal, within, holding = self._goal(view, unit, here, ogre, at, reach)
            purpose = "withdraw" if view.phase == "second_move" else "hold" if holding else "intercept"
            best = self._approach(view, unit, routes, goal, within, at, 0 if self._waves[ogre.id] else reach)
        return Manoeuvre(Move(unit.id, best.path), purpose, ogre) if best and best.path else None

    def _strike(
        self, view: State, unit: Unit, routes: list[Route], ogre: Unit, at: Place, reach: int
    ) -> Route | None:
        """The best place to fire from. Without a wave behind it, a unit strikes only if it can get away."""
        kind, home, wave = unit.kind, self._homes[ogre.id], self._waves[ogre.id]
        danger, swims = self._danger[kind.role == "infantry"], kind.water in ("swims", "submerges")
        best, most = None, 0.0
        for route in routes:
            where = route.footing
            assert isinstance(where, int)
            to = where // 2
            if (distance := DISTANCE[to - at]) > reach or (swims and where % 2):
                continue
            risk = self._refuge(view, unit, where) if kind.second_move and not route.stopped else danger[to]
            score = _STRIKE + _STAND_OFF * distance - self._caution * _STRIKING * risk - self._perils(route)
            if home is not None and not ogre.immobile:
                score += _AHEAD * (DISTANCE[at - home] - DISTANCE[to - home])
            if score > most and (wave or not risk):
                best, most = route, score
        return best

    def _approach(
        self, view: State, unit: Unit, routes: list[Route], goal: Place, within: int, at: Place, keep_off: int
    ) -> Route | None:
        """Towards a goal, wary of the Ogre's guns, and not within `keep_off` hexes of where it is `at`."""
        outlook = self._front.outlook
        cost_of = outlook.atlas.near(outlook.going(view, unit), goal, within).cost
        danger = self._danger[unit.kind.role == "infantry"]
        fear = self._caution * (_FLEEING if view.phase == "second_move" else _CLOSING)
        best, least = None, float("inf")
        for route in routes:
            where = route.footing
            assert isinstance(where, int)
            to, cost = where // 2, cost_of(where)
            if cost >= UNREACHABLE:
                cost += DISTANCE[to - goal]
            if cost < least:
                cost += fear * danger[to] + self._perils(route) + _STRIKE * (DISTANCE[to - at] <= keep_off)
                if cost < least:
                    best, least = route, cost
        return best

    def _perils(self, route: Route) -> float:
        if not (route.rolls or self._mines):
            return 0
        return _HAZARD * (route.risk + route.attacks + sum(mine in route.path for mine in self._mines))

    def _refuge(self, view: State, unit: Unit, start: Footing) -> float:
        """The least danger that a hovercraft's second move from here could leave it in."""
        key = unit.type, start
        if key not in self._refuges:
            route, points = Route(0, 0, False, (), start), unit.kind.second_move
            ways = view.setting.spread(view.goings[unit.type], route, points, frozenset(), frozenset())
            self._refuges[key] = min(map(self._danger[False].__getitem__, (start // 2, *ways.best)))
        return self._refuges[key]

    def _goal(
        self, view: State, unit: Unit, here: Place, ogre: Unit, at: Place, reach: int
    ) -> tuple[Place, int, bool]:
        """Where to make for, how near to come, and whether that is only to wait for the Ogre."""
        home, ward, distance = self._homes[ogre.id], self._wards[ogre.id], DISTANCE[here - at]
        if distance > _FAR:
            return toward(here, at, _FAR), _FAR // 4, False
        if home is None or ogre.immobile:
            return at, reach, False
        # Where it will be when they can meet, and at least where it will be next turn.
        turns = max(1, (distance - reach) / (ogre.speed + _pace(unit.kind)))
        goal = toward(at, home, ogre.speed * turns)
        line = self._line + max(0, view.turn - _PATIENCE)
        waits = unit.kind.role == "infantry" or not self._waves[ogre.id]
        if waits and ward is not None and DISTANCE[goal - ward] > line:
            return toward(ward, at, line), 2, True
        return goal, reach, False

    def _sacrifice(self, view: State, unit: Unit, force: Iterable[Unit], ogre: Unit, at: Place) -> Ram | None:
        """Rule 6.071. Vehicles ram only if between them they are sure to keep the Ogre from the ward."""
        ward = self._wards[ogre.id]
        if ward is None or ogre.immobile or unit.kind.role == "infantry":
            return None
        gap = DISTANCE[ward - at] - max(
            (g.range for g in ogre.kind.weapons.values() if ogre.usable(g)), default=0
        )
        # A hovercraft fires first, and rams in its second move if it must.
        if not 0 < gap <= ogre.speed or (unit.kind.second_move and view.phase == "move"):
            return None
        needed = next(
            lost for lost in range(ogre.treads + 1) if replace(ogre, treads=ogre.treads - lost).speed < gap
        )
        charges = {
            each.id: charge
            for each in force
            for charge in ramming.charges(view, each)
            if charge.target.id == ogre.id and charge.impact.fatal and not charge.route.rolls
        }
        if (
            unit.id not in charges
            or sum(each.impact.loss + each.impact.dice for each in charges.values()) < needed
        ):
            return None
        return Ram(unit.id, charges[unit.id].route.path, ogre.id)


def _pace(kind: Kind) -> int:
    return kind.move + kind.second_move


def _reach(ogre: Unit, on_foot: bool) -> list[float]:
    """By distance, the attack strength that an Ogre could bring to bear next turn. Missiles are not fled."""
    speed = 0 if ogre.immobile else ogre.speed
    blows = [
        (speed + gun.range, gun.attack * min(2, ogre.usable(gun)))
        for gun in ogre.kind.weapons.values()
        if not gun.missile and (on_foot or not gun.antipersonnel)
    ]
    blows.append((speed, 0 if on_foot else _RAM))
    return [sum(attack for far, attack in blows if far >= each) for each in range(max(blows)[0] + 1)]


def _danger(threats: list[tuple[Place, list[float]]]) -> Lazy[Place, float]:
    return Lazy(
        lambda at: sum([each[far] for there, each in threats if (far := DISTANCE[at - there]) < len(each)])
    )
