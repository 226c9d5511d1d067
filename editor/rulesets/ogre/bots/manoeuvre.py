"""How the standard bot moves. Every hex in reach is scored roughly, and the best few with care."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from operator import attrgetter
from random import Random
from typing import NamedTuple

from ....engine.places import DISTANCE, Place
from .. import movement, overrun, ramming
from ..actions import Action, Approach, Leave, Move, Overrun, Ram
from ..routes import Route
from ..state import State
from ..terrain import Going
from ..unit import Unit
from . import charges
from .appraisal import Appraisal, appraise
from .charges import Band
from .mission import Mission
from .missions import Planner
from .outlook import Outlook
from .reach import Path, Reach
from .threats import Threats

# How many hexes are scored with care.
_CANDIDATES = 6
# The share of its worth that a unit expects to lose to each known mine, and to being stuck or disabled.
_MINE_RISK = 0.3
_HAZARD_RISK = 0.5
# Rule 7.12: the share of its danger that a unit adds for each friend that it joins.
_SPILLOVER = 0.6
# In movement points: what it costs an Ogre to lose a point of speed.
_SLOWED = 3.0
# An overrun by vehicles or infantry must promise this much, since it leaves them among the enemy.
_WORTHWHILE = 1.0
_WORST = -1e9
_STANDING = attrgetter("at", "disabled", "count", "kind")


class Verdict(NamedTuple):
    """What lay behind an order."""

    unit: Unit
    mission: Mission
    reach: Reach
    appraisal: Appraisal
    # Of a ram or an overrun.
    gain: float = 0


class Driver:
    """Good for one movement phase."""

    def __init__(self, view: State, outlook: Outlook, random: Random) -> None:
        self._outlook, self._random = outlook, random
        self._wariness = (1 - outlook.pace.nerve(view)) * outlook.temper.caution
        self._mines = [mine.at for mine in view.mines()] if view.setting.secrets else []
        # What lay behind the latest order; or None, and the `gain` of the latest assault.
        self.verdict: Verdict | None = None
        self.gain = 0.0
        self._survey(view)

    def _survey(self, view: State) -> None:
        self._planner = Planner(view, self._outlook, self._outlook.pace.restless(view))
        self.threats = Threats(view, self._outlook)
        self._seen = _fingerprint(view)
        self._garrisons: dict[Place, Band | None] = {}
        scars = view.scars
        # A route over none of these is as good as it was on the empty, unscarred map.
        self._scarred = frozenset([*scars.hexes, *(at for ends in scars.bridges for at in ends)])
        self._unsure = self.threats.places | self._scarred

    def _going(self, view: State, unit: Unit) -> Going:
        return (view.goings if view.scars.remakes else view.setting.goings)[unit.kind.id]

    def order(self, view: State, unit: Unit) -> Action | None:
        """The unit's best action; None to stay where it is."""
        if self._seen != _fingerprint(view):
            self._survey(view)
        outlook, mission = self._outlook, self._planner.mission(view, unit)
        reach = outlook.reaches.of(view, unit, self._going(view, unit), movement.allowance(view, unit))
        appraisal = appraise(view, outlook, self.threats, unit, mission, reach, self._wariness)
        self.verdict = verdict = Verdict(unit, mission, reach, appraisal)
        if mission.exits and (leaving := _leaving(view, unit, mission, reach)):
            return leaving
        rows = sorted(range(len(reach.places)), key=appraisal.scores.__getitem__, reverse=True)
        score, row, path = self._best_hex(view, verdict, rows)
        if not self.threats.places.isdisjoint(reach.places) and (
            charge := self._charge(view, verdict, rows, score)
        ):
            return charge
        if row is None and (unit.at is None or view.passing is not None):
            # It must go somewhere, and scars may have opened a way that the old map lacked.
            path = next((route.path for route in movement.moves(view, unit).values()), ())
        elif row and mission.urgent and mission.field:
            cost = mission.field.cost
            if unit.at is None or cost(reach.footings[row]) < cost(reach.footings[0]):
                outlook.pace.last_progress = view.turn
        return Move(unit.id, path) if path else None

    def _best_hex(self, view: State, verdict: Verdict, rows: list[int]) -> tuple[float, int | None, Path]:
        """A second look can only lower a score, so it ends at the first row that could not be the best."""
        unit, mission, reach, appraisal, _ = verdict
        scores, stacks, here, unsure = appraisal.scores, view.stacks, unit.at, self._unsure
        places, paths, awkward = reach.places, reach.paths, reach.awkward
        # Most hexes have no drawback for most units.
        plain = not (self._mines or unit.kind.second_move or view.setting.stacking > 1)
        leash = mission.leash if mission.leash and here in mission.leash else None
        noise, looks = self._outlook.temper.noise, _CANDIDATES
        most, best, way = _WORST, None, Path()
        if here is not None and view.passing is None:
            score = scores[0] if plain else scores[0] - self._drawbacks(view, verdict, 0, (), None)
            most, best = score + noise * bool(unit.spent), 0
        found = None
        for row in rows:
            if scores[row] + noise <= most or not looks:
                break
            at = places[row]
            if at == here or (leash and at not in leash) or (at in stacks and not view.has_room(unit, at)):
                continue
            path, route = paths[row], awkward.get(row)
            if (
                at in unsure
                or not unsure.isdisjoint(path)
                or here in self._scarred
                or (route and route.rolls and not stacks.keys().isdisjoint(path))
            ):
                if at in self.threats.places and self._is_held(view, unit, at, reach.footings[row]):
                    continue
                found = movement.search(view, unit).best if found is None else found
                if (route := found.get(at)) is None:
                    continue
                path = route.path
            score = scores[row]
            if route or not plain:
                score -= self._drawbacks(view, verdict, row, path, route)
            looks -= not (route and route.rolls)
            if score + noise > most and (score := score + noise * self._random.random()) > most:
                most, best, way = score, row, path
        return most, best, way

    def _is_held(self, view: State, unit: Unit, at: Place, footing: int) -> bool:
        """Entering would be a ram or an overrun, and those are weighed apart."""
        wet = bool(footing & 1)
        return any(e.side != unit.side and movement.in_contact(e, unit, wet) for e in view.stack(at))

    def _drawbacks(self, view: State, verdict: Verdict, row: int, path: Path, route: Route | None) -> float:
        unit, _, reach, (_, _, heat, pull, stake, fear, armor), _ = verdict
        at, loss, kind = reach.places[row], 0.0, unit.kind
        if route and route.rolls:
            loss += (route.risk + route.attacks / 2) * stake * _HAZARD_RISK
        for mine in self._mines:
            loss += _MINE_RISK * min(stake, 12) * (mine in path)
        if not armor:
            return loss
        hot = heat[self._outlook.grid.slot[at]]
        if kind.second_move and view.phase == "move":
            if route and route.stopped:
                loss += pull * kind.second_move
            elif hot:
                going = self._going(view, unit)
                away = self._outlook.reaches.starting(
                    going, reach.footings[row], kind.second_move, 0, False, False
                )
                hot = min(away.heat(heat))
                return loss + fear * hot / (hot + armor)
            loss += fear * hot / (hot + armor * reach.cover[row])
        if hot and view.setting.stacking > 1 and at in view.stacks:
            friends = _company(view, unit, at)
            loss += _SPILLOVER * friends * fear * hot / (hot + armor * reach.cover[row])
        return loss

    def _charge(self, view: State, verdict: Verdict, rows: list[int], most: float) -> Action | None:
        """A ram or a lone overrun that scores more. The rules are asked only about those that might."""
        unit, mission, reach, appraisal, _ = verdict
        outlook, overruns, ogre = self._outlook, view.setting.overruns, unit.kind.role == "ogre"
        leash = mission.leash if mission.leash and unit.at in mission.leash else None
        hopes: list[tuple[float, float, Place, int | None]] = []
        for at, enemy in self.threats.enemies:
            if at not in reach.places or (leash and at not in leash):
                continue
            if overruns and ogre and enemy is view.stack(at)[0] and (held := self._garrison(view, at)):
                own = charges.band(view, outlook, unit, False)
                gain = charges.storm(own, held, outlook.temper.aggression, self._wariness)
                if gain > 0:
                    hopes.append((gain + self._sequel(view, verdict, rows, at), gain, at, None))
            allowed = enemy.kind.role in ("train", "building") or not overruns
            blow = ramming.impact(unit, enemy) if allowed and (ogre or enemy.kind.role != "armor") else None
            if blow and (gain := charges.ram_gain(view, outlook, unit, enemy, blow, self._wariness)) > 0:
                if blow.fatal:
                    after = max(most, _WORST / 2)
                elif blow.bounces:
                    before = (unit.at, *reach.paths[reach.places.index(at)])[-2:][0]
                    after = _WORST if before is None else appraisal.scores[_row(reach, before)]
                else:
                    after = self._sequel(view, verdict, rows, at)
                if ogre and blow.own_treads:
                    after -= _SLOWED * appraisal.pull * _speed_lost(unit, blow.own_treads)
                hopes.append((gain + after, gain, at, enemy.id))
        for score, gain, at, target in sorted(hopes, key=lambda hope: -hope[0]):
            if score <= most:
                break
            if action := _ram(view, unit, target) if target is not None else _overrun(view, unit, at):
                self.verdict = verdict._replace(gain=gain)
                return action
        return None

    def _sequel(self, view: State, verdict: Verdict, rows: list[int], at: Place) -> float:
        """The score of the best hex that the unit could still reach after charging into this one."""
        unit, _, reach, appraisal, _ = verdict
        row = reach.places.index(at)
        left = movement.allowance(view, unit) - unit.spent - max(len(reach.paths[row]), 1)
        for each in rows if left > 0 and row not in reach.awkward else ():
            there = reach.places[each]
            if there == at or (DISTANCE[there - at] <= left and there not in self.threats.places):
                return appraisal.scores[each]
        return appraisal.scores[row] - self._drawbacks(
            view, verdict, row, reach.paths[row], reach.awkward.get(row)
        )

    def _garrison(self, view: State, at: Place) -> Band | None:
        if at not in self._garrisons:
            self._garrisons[at] = charges.garrison(view, self._outlook, at)
        return self._garrisons[at]

    def assault(self, view: State, units: Iterable[Unit], is_free: Callable[[Unit], bool]) -> Overrun | None:
        """The best overrun by vehicles and infantry, as many as it takes and the hex has room for."""
        if self._seen != _fingerprint(view):
            self._survey(view)
        outlook, near = self._outlook, dict[Place, list[tuple[Band, Unit]]]()
        for unit in units:
            if unit.at is None or unit.kind.role == "ogre" or not unit.kind.weapons or unit.riders:
                continue
            points = movement.allowance(view, unit)
            if self.threats.places.isdisjoint(
                places := outlook.reaches.of(view, unit, self._going(view, unit), points).places
            ):
                continue
            if movement.can_move(view, unit) and is_free(unit):
                own = charges.band(view, outlook, unit, False)
                for at in self.threats.places.intersection(places):
                    near.setdefault(at, []).append((own, unit))
        plans = []
        for at, able in sorted(near.items()):
            if held := self._garrison(view, at):
                able.sort(key=lambda each: -each[0].guns / max(each[0].worth, 1))
                if (gain := self._party(view, at, able, held)[0]) > _WORTHWHILE:
                    plans.append((-gain, at, able, held))
        for _, at, able, held in sorted(plans, key=lambda plan: plan[:2]):
            ways = {unit.id: self._way_in(view, unit, at) for _, unit in able}
            gain, party = self._party(view, at, [each for each in able if ways[each[1].id] is not None], held)
            if gain > _WORTHWHILE:
                self.verdict, self.gain = None, gain
                return Overrun(tuple(Approach(unit.id, ways[unit.id] or ()) for unit in party))
        return None

    def _party(
        self, view: State, at: Place, able: list[tuple[Band, Unit]], held: Band
    ) -> tuple[float, list[Unit]]:
        room = view.setting.room - sum([u.bulk for u in view.stack(at) if u.side == view.side])
        fitting = [each for each in able if (room := room - each[1].bulk * (each[1].at != at)) >= 0]
        gain, count = charges.party(
            [own for own, _ in fitting], held, self._outlook.temper.aggression, self._wariness
        )
        return gain, [unit for _, unit in fitting[:count]]

    def _way_in(self, view: State, unit: Unit, at: Place) -> Path | None:
        """None if it has no safe way, or has better things to do."""
        mission = self._planner.mission(view, unit)
        if mission.leash and unit.at in mission.leash and at not in mission.leash:
            return None
        route = overrun.approaches(view, unit).get(at)
        if route is None or route.rolls or mission.caution > 1:
            return None
        if mission.exits and mission.field and isinstance(route.footing, int) and unit.at is not None:
            cost = mission.field.cost
            return route.path if cost(route.footing) < cost(unit.at * 2 + unit.wet) else None
        return route.path


def _fingerprint(view: State) -> object:
    """It changes when the enemy or the map does."""
    return view.scars, [*map(_STANDING, view.enemies(view.side))]


def _company(view: State, unit: Unit, at: Place) -> int:
    return len([each for each in view.stacks[at] if each is not unit and each.carrier is None])


def _row(reach: Reach, at: Place) -> int:
    return reach.places.index(at) if at in reach.places else 0


def _speed_lost(ogre: Unit, treads: int) -> float:
    """Rule 3.042, with the last point counted many times over."""
    after = -(-ogre.kind.move * max(ogre.treads - treads, 0) // ogre.kind.figures.treads)
    return ogre.speed - after + 5 * (not after)


def _leaving(view: State, unit: Unit, mission: Mission, reach: Reach) -> Leave | None:
    gateways = view.setting.gateways
    if any(not gateways[each].area.places.isdisjoint(reach.places) for each in mission.exits):
        for way in movement.ways_out(view, unit):
            if way.exit in mission.exits:
                return Leave(unit.id, way.route.path, way.exit)
    return None


def _ram(view: State, unit: Unit, target: int) -> Ram | None:
    enemy = view.units.get(target)
    charge = ramming.charge(view, unit, enemy) if enemy and enemy.at is not None else None
    return Ram(unit.id, charge.route.path, target) if charge else None


def _overrun(view: State, unit: Unit, at: Place) -> Overrun | None:
    route = overrun.approaches(view, unit).get(at)
    return Overrun((Approach(unit.id, route.path),)) if route and view.has_room(unit, at) else None
