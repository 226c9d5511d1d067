"""Where the standard bot sends each unit."""

from __future__ import annotations

from functools import cached_property
from math import inf

from ....engine.forces import Gateway
from ....engine.places import DISTANCE, Area, Place
from ....model import orders as o
from .. import entry, movement
from ..script import ending
from ..state import State
from ..terrain import footing
from ..unit import Unit
from . import guarding, holding, morale, raiding
from .aims import Errand
from .atlas import UNREACHABLE, Field
from .mission import Mission
from .outlook import Outlook, middle
from .pursuit import Pursuit
from .railway import quarries

# A long row of entrances is sampled down to this many.
_ENTRANCES = 40
# Multiples of a unit's usual fear.
_HIT_AND_RUN = 3.0
_PRECIOUS = 2.0
_RAIDER = 1.5
# A side raids if the map offers this much for each point of the enemy's strength.
_RAID = 0.5
# A guard leaves its post after this many quiet turns.
_WATCH = 4
# How many jobs or hexes a unit tries for one that it can reach.
_TRIES = 3
# An unarmed unit with nowhere to go stands still while no enemy is this near.
_SAFE = 12

_STAY = Mission(why="holds its ground")
_HIDE = Mission(caution=_PRECIOUS, why="keeps out of harm's way")


class Planner:
    """Good for one movement phase. It is `restless` when nothing has happened for a long time."""

    def __init__(self, view: State, outlook: Outlook, restless: bool) -> None:
        self._view, self._outlook, self._restless = view, outlook, restless
        self._aims = aims = outlook.own
        self._objectives = [each.id for each in outlook.objectives(view, view.side)]
        self._pursuit = Pursuit(view, outlook)
        self._by_points = view.setting.scenario.victory.standard_points
        self._rivals = [side for side in view.order if side != view.side]
        # A side that is not winning cannot afford to sit on its ground for ever.
        holds = not restless or ending.is_content(view, view.side)
        self._holds, self._holdings = holds, holding.Holdings(view, aims) if aims.holdings else None
        self._foreman = raiding.Foreman(view, outlook, self._alive(view)) if aims.minds_terrain else None
        self._cutters = self._pick_cutters(view) if view.setting.trains else {}
        jobs = self._foreman.total if self._foreman else 0
        has_work = bool(jobs or self._objectives or aims.holdings)
        self._withdraws = self._by_points and morale.withdraws(view, outlook, has_work)
        self._raids = bool(jobs) and jobs >= _RAID * sum(map(morale.strength, view.enemies(view.side)))
        # A unit that rams or overruns is asked again, and keeps what it was given.
        self._spots: dict[int, Mission | None] = {}

    def mission(self, view: State, unit: Unit) -> Mission:
        self._view = view
        start = _start(view, unit) if unit.at is None else unit.at
        if start is None:
            return _STAY
        # A vehicle goes where its riders are wanted.
        rider = view.units[unit.riders[0]] if unit.riders else None
        errand = self._aims.errand(unit)
        client = rider if rider and not errand.orders and any(self._aims.errand(rider)) else unit
        if client is not unit:
            errand = self._aims.errand(client)
        if errand.orders and (ordered := self._obey(view, unit, start, errand)):
            return ordered
        if self._holdings and (delivery := self._deliver(view, unit, start, self._holdings)):
            return delivery
        way_out = self._wanted_way_out(view, unit, start, errand) if errand.exits else None
        if way_out and (self._restless or self._withdraws or self._must_go(view, unit, way_out)):
            return way_out
        post = self._aims.post(client) if errand.zones and self._holds else None
        sitting = post or (self._holdings and self._holds)
        if (self._withdraws or (self._restless and not sitting)) and (
            leaving := self._any_way_out(view, unit, start)
        ):
            return leaving
        if found := self._strike(view, unit, start):
            return found
        if post:
            return self._occupy(view, unit, post, "makes for the zone that the scenario asks of it")
        if self._holdings and self._holds and (found := self._take(view, rider or unit, unit, start)):
            return found
        if way_out and not (unit.armed and self._awaits_objective):
            return way_out
        return self._fight(view, unit, start, rider)

    def _obey(self, view: State, unit: Unit, start: Place, errand: Errand) -> Mission | None:
        """None once the orders can no longer be carried out."""
        match errand.orders:
            case o.Escape():
                return self._way_out(view, unit, start, errand.exits, "is under orders to escape")
            case o.Hold() if errand.zones:
                zone = errand.zones[0][0]
                if self._restless and not self._holds:
                    return None
                if unit.at not in zone.places:
                    return self._occupy(view, unit, zone, "is under orders to hold a zone")
                return Mission(leash=zone.places, why="is under orders to hold its zone")
        if errand.target is None:
            return None
        prey = [each for each in view.enemies(unit.side) if errand.target(each)]
        hunt = self._pursuit.hunt(view, unit, start, [it for it in prey if self._outlook.is_foe(view, it)])
        if hunt and isinstance(errand.orders, o.Charge):
            return hunt._replace(urgent=True, caution=0, why="is under orders to charge")
        return hunt and hunt._replace(caution=_HIT_AND_RUN, why="is under orders to hit and run")

    def _deliver(self, view: State, unit: Unit, start: Place, holdings: holding.Holdings) -> Mission | None:
        wish = holdings.load(unit)
        if wish is None:
            return None
        if wish.state == "escaped":
            found = self._any_way_out(view, unit, start)
        elif zone := holding.destination(view, wish):
            found = self._occupy(view, unit, zone, "")
        else:
            found = _HIDE
        return found and found._replace(caution=_PRECIOUS, why="carries the marker to safety")

    def _strike(self, view: State, unit: Unit, start: Place) -> Mission | None:
        """At a train's track, at the map, or at an objective."""
        if unit.id in self._cutters:
            field = self._outlook.atlas.near(self._outlook.going(view, unit), self._cutters[unit.id], 0)
            if _leads_on(field, unit):
                return Mission(field, True, caution=0.5, why="goes to cut the track ahead of the train")
        if self._foreman and self._foreman.total:
            if unit.id not in self._spots:
                self._spots[unit.id] = self._raid(view, unit, start, self._foreman)
            if found := self._spots[unit.id]:
                return found
        objectives = self._alive(view) if self._objectives else []
        if self._holdings:
            objectives += self._holdings.thieves()
        if not objectives:
            return None
        if self._by_points and unit.kind.role != "ogre" and not self._is_pressed:
            # With time in hand, an army beats what stands in its way first.
            return self._pursuit.hunt(view, unit, start, self._foes(view))
        hunt = self._pursuit.hunt(view, unit, start, objectives)
        if hunt and any(each.immobile or each.kind.role != "ogre" for each in objectives):
            return hunt._replace(urgent=True, why="goes for its objective")
        return hunt

    def _raid(self, view: State, unit: Unit, start: Place, foreman: raiding.Foreman) -> Mission | None:
        reach = raiding.gun_range(unit)
        for _ in range(_TRIES) if reach >= 0 else ():
            job = foreman.job(view, unit, start, inf if self._raids or not self._has_armed_foes else 0)
            if job is None:
                break
            if job.enemy:
                if hunt := self._pursuit.hunt(view, unit, start, [job.enemy]):
                    return hunt._replace(urgent=True, why="goes for its objective")
                continue
            field = self._outlook.atlas.near(
                self._outlook.going(view, unit), job.at, 0 if job.inside else reach
            )
            if _leads_on(field, unit):
                return Mission(field, True, caution=_RAIDER, why="goes to destroy what the scenario scores")
            foreman.give_up(job)
        return None

    def _take(self, view: State, taker: Unit, unit: Unit, start: Place) -> Mission | None:
        assert self._holdings is not None
        for _ in range(_TRIES):
            at = self._holdings.spot(taker, start)
            if at is None:
                break
            field = self._outlook.atlas.near(self._outlook.going(view, unit), at, 0)
            if _leads_on(field, unit):
                return Mission(
                    field, True, leash=frozenset((at,)), why="takes ground that the scenario scores"
                )
        return None

    def _fight(self, view: State, unit: Unit, start: Place, rider: Unit | None) -> Mission:
        if not unit.armed:
            return self._unarmed(view, unit, start, rider)
        if self._watch and (duty := self._guard(view, unit, start, self._watch)):
            return duty
        foes = self._foes(view)
        if hunt := self._pursuit.hunt(view, unit, start, foes):
            return hunt
        if any(map(view.expects_help, self._rivals)):
            return _STAY if foes else _stand(unit)
        if foes and unit.kind.role != "ogre":
            return _STAY
        return self._any_way_out(view, unit, start) or _STAY

    def _unarmed(self, view: State, unit: Unit, start: Place, rider: Unit | None) -> Mission:
        if rider and (places := self._outlook.enemy_places(view)):
            at = min(places, key=lambda each: DISTANCE[each - start])
            field = self._outlook.atlas.near(self._outlook.going(view, unit), at, 3)
            return Mission(field, caution=_PRECIOUS, why="takes its infantry to the front")
        leaving = None if unit.kind.figures.unloaded else self._any_way_out(view, unit, start)
        if leaving:
            return leaving._replace(caution=_PRECIOUS)
        near = any(each.at is not None and DISTANCE[each.at - start] <= _SAFE for each in self._foes(view))
        return _HIDE if near else _stand(unit)

    def _guard(self, view: State, unit: Unit, start: Place, watch: guarding.Watch) -> Mission | None:
        near, going = self._outlook.atlas.near, self._outlook.going(view, unit)
        if (ward := watch.bodyguards.get(unit.id)) is not None:
            return Mission(near(going, ward, 0), True, leash=frozenset((ward,)), why="stands guard")
        if watch.is_dispersed and view.setting.forces[unit.group].arrives:
            return None
        if hunt := self._pursuit.hunt(view, unit, start, watch.prey(unit, start)):
            return hunt
        if not watch.is_dispersed:
            ward = min(watch.wards, key=lambda at: DISTANCE[at - start])
            if unit.at is None or DISTANCE[ward - start] > guarding.STRAY:
                return Mission(near(going, ward, guarding.STRAY), why="falls back on what it must guard")
        return _stand(unit)

    def _occupy(self, view: State, unit: Unit, zone: Area, why: str) -> Mission:
        field = self._outlook.atlas.into(self._outlook.going(view, unit), zone, False)
        return Mission(field, True, leash=zone.places, why=why)

    def _wanted_way_out(self, view: State, unit: Unit, start: Place, errand: Errand) -> Mission | None:
        exits = [each for each in errand.exits if self._aims.opens(view, each)]
        found = self._way_out(view, unit, start, exits, "heads for the exit")
        return found and found._replace(caution=1 if unit.kind.role == "ogre" else _PRECIOUS)

    def _any_way_out(self, view: State, unit: Unit, start: Place) -> Mission | None:
        exits = [
            each
            for each in view.setting.gateways.values()
            if not each.lost and each.admits(unit) and each.is_open(view)
            if (cost := self._aims.forfeit(view, unit, each)) == 0 or cost < self._outlook.worth(view, unit)
        ]
        return self._way_out(view, unit, start, exits, "withdraws from the map")

    def _way_out(
        self, view: State, unit: Unit, start: Place, exits: list[Gateway], why: str
    ) -> Mission | None:
        if not exits:
            return None
        going, here = self._outlook.going(view, unit), footing(start, unit.wet)
        fields = [self._outlook.atlas.into(going, gateway.area, True) for gateway in exits]
        field = min(fields, key=lambda each: each.cost(here))
        if not _leads_on(field, unit):
            return None
        return Mission(field, True, tuple([gateway.id for gateway in exits]), why=why)

    def _must_go(self, view: State, unit: Unit, way_out: Mission) -> bool:
        """It can only just get off the map in time."""
        last = self._aims.deadline(view, unit, view.setting.gateways[way_out.exits[0]])
        if last is None or unit.at is None or way_out.field is None:
            return False
        turns = (way_out.field.cost(footing(unit.at, unit.wet)) + 1) / (unit.speed + unit.kind.second_move)
        return last - view.turn - 1 <= turns <= last - view.turn + 1

    def _pick_cutters(self, view: State) -> dict[int, Place]:
        found: dict[int, Place] = {}
        for quarry in quarries(view, self._outlook):
            starts = {
                unit.id: start
                for unit in (*view.fielded[view.side], *view.waiting(view.side))
                if unit.id not in found and _can_stop_a_train(view, unit) and movement.can_move(view, unit)
                if (start := _start(view, unit) if unit.at is None else unit.at) is not None
            }
            found |= raiding.cutters(view, quarry, starts)
        return found

    def _alive(self, view: State) -> list[Unit]:
        units = view.units
        return [unit for each in self._objectives if (unit := units.get(each)) and unit.at is not None]

    def _foes(self, view: State) -> list[Unit]:
        enemies = view.enemies(view.side)
        return (
            self._worthwhile(view, enemies) if view.setting.neutral or self._aims.has_penalties else enemies
        )

    def _worthwhile(self, view: State, enemies: list[Unit]) -> list[Unit]:
        outlook = self._outlook
        return [each for each in enemies if outlook.is_foe(view, each) and outlook.worth(view, each) > 0]

    @cached_property
    def _has_armed_foes(self) -> bool:
        return any(each.armed or each.hidden for each in self._foes(self._view))

    @cached_property
    def _is_pressed(self) -> bool:
        """Its objectives will not wait."""
        view = self._view
        return view.setting.referee.last_turn(view) is not None or any(
            each.kind.role in ("train", "ogre")
            or self._aims.is_perishable(view, each)
            or self._outlook.aims[each.side].exits(each)
            for each in self._alive(view)
        )

    @cached_property
    def _awaits_objective(self) -> bool:
        view = self._view
        return any(
            self._aims.is_objective(view, unit) for side in self._rivals for unit in view.waiting(side)
        )

    @cached_property
    def _watch(self) -> guarding.Watch | None:
        """None unless the enemy has to come to it."""
        view, outlook = self._view, self._outlook
        foes = self._foes(view)
        # An Ogre must be worn down all along its way in.
        if any(each.kind.role == "ogre" for each in foes):
            return None
        if not foes or outlook.pace.quiet(view) > _WATCH or (self._foreman and self._foreman.total):
            return None
        watch = guarding.Watch(view, outlook, foes)
        return watch if watch.wards or watch.is_dispersed else None


def _stand(unit: Unit) -> Mission:
    return _STAY if unit.at is None else Mission(leash=frozenset((unit.at,)), why="holds its post")


def _start(view: State, unit: Unit) -> Place | None:
    entrances = entry.entrances(view, unit)
    return middle(list(entrances[:: 1 + len(entrances) // _ENTRANCES])) if entrances else None


def _leads_on(field: Field, unit: Unit) -> bool:
    return unit.at is None or field.cost(footing(unit.at, unit.wet)) < UNREACHABLE


def _can_stop_a_train(view: State, unit: Unit) -> bool:
    if view.setting.terrain_damage:
        return raiding.gun_range(unit) >= 0
    return unit.kind.role == "ogre" or bool(unit.kind.figures.ramming.train)
