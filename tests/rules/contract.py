"""The contract's terms for Ogre."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from random import Random
from typing import Any

from hexwright.engine.game import IllegalAction
from hexwright.engine.match import Match
from hexwright.engine.places import AROUND
from hexwright.rulesets.ogre import actions as a
from hexwright.rulesets.ogre import arrivals, decisions, fire, movement, overrun, ramming, riders, setup
from hexwright.rulesets.ogre.kinds import KINDS, Kind
from hexwright.rulesets.ogre.missiles import flight
from hexwright.rulesets.ogre.optional import demolition
from hexwright.rulesets.ogre.script import ending, markers
from hexwright.rulesets.ogre.staging import counters, packages, steps
from hexwright.rulesets.ogre.state import State
from hexwright.rulesets.ogre.train import running, yard
from hexwright.rulesets.ogre.unit import Unit
from tests.contract.terms import Terms
from tests.rules.chaos import random_scenario


def offered(view: State, random: Random) -> list[Any]:
    """Actions that the queries say are legal: the answers to a decision, or those of one unit."""
    if view.decision is not None:
        return [*decisions.answers(view), decisions.automatic(view)]
    own = [unit for unit in (*view.fielded[view.side], *view.waiting(view.side)) if view.commands(unit)]
    return [*_open_to_side(view, random), *(_open_to(view, random.choice(own), random) if own else ())]


def _open_to_side(view: State, random: Random) -> Iterator[Any]:
    if ending.can_offer(view):
        yield a.OfferEnd()
    if view.phase != "setup":
        return
    if not steps.unmet(view):
        yield a.EndPhase()
    for force, choice, taken in packages.choices(view):
        yield from (a.Take(force.id, choice.id, each.id) for each in choice.packages if each.id != taken)
    yield from (a.Schedule(force.id, random.choice(turns)) for force, turns, _ in arrivals.appointments(view))
    yield from map(a.Clear, counters.removable(view))
    for group, name, *_ in counters.stocks(view):
        if hexes := counters.sites(view, group, name):
            yield a.Lay(group, name, random.choice(hexes))
    if offers := [each for each in setup.offers(view) if each.most]:
        offer = random.choice(offers)
        unit = setup.sample(view, offer.group, offer.kind, offer.most, offer.budget)
        at = random.choice([*setup.placements(view, unit)] or [None])
        yield a.Buy(offer.group, offer.budget, offer.kind.id, offer.most, at)


def _open_to(view: State, unit: Unit, random: Random) -> Iterator[Any]:
    def some(options: Iterable[Any]) -> list[Any]:
        return random.sample(listed, min(2, len(listed))) if (listed := list(options)) else []

    if view.phase == "setup":
        yield from (a.Deploy(unit.id, at) for at in some(setup.placements(view, unit)))
    yield from (a.Move(unit.id, route.path) for route in some(movement.moves(view, unit).values()))
    yield from (a.Ram(unit.id, each.route.path, each.target.id) for each in ramming.charges(view, unit))
    yield from (a.Leave(unit.id, way.route.path, way.exit) for way in some(movement.ways_out(view, unit)))
    for route in overrun.approaches(view, unit).values():
        yield a.Overrun((a.Approach(unit.id, route.path),))
    yield from riders.mounts(view, unit)
    yield from [a.Dismount(unit.id)] * riders.can_dismount(view, unit)
    yield from yard.orders(view, unit)
    yield from markers.orders(view, unit)
    yield from [a.Decline(unit.id)] * arrivals.can_decline(view, unit)
    yield from (run.action for run in running.runs(view, unit))
    for launcher in flight.launchers(view):
        marks = [at for at in view.stacks if at != launcher.at]
        yield from (a.Launch((a.Strike(launcher.id, at),)) for at in some(marks))
    for weapon, count in fire.ready(view, unit):
        shots = (a.Shot(unit.id, weapon.id, count),)
        for target in some(fire.targets(view, unit, weapon)):
            part = random.choice(fire.parts(target)) if target.kind.role == "ogre" else None
            yield from _if_strong_enough(fire.forecast, view, a.Attack(shots, target.id, part))
        for site in some(demolition.sites(view, unit, weapon)):
            yield from _if_strong_enough(demolition.forecast, view, a.Demolish(shots, *site))


def _if_strong_enough(forecast: Any, view: State, action: Any) -> list[Any]:
    """A target may need more guns than one unit's, and treads need fewer."""
    try:
        forecast(view, action)
    except IllegalAction as refusal:
        assert refusal.rule in ("7.10", "7.132", "13.011"), (action, refusal)
        return []
    return [action]


def guess(state: State, random: Random) -> Any:
    """An action that is probably illegal."""
    own = [unit.id for unit in state.fielded[state.side]]
    unit, other = random.choice([*own, *own, *state.units, 999]), random.choice([*state.units, 999])
    at, steps = getattr(state.units.get(unit), "at", None) or 0, []
    for _ in range(random.randint(0, 3)):
        steps.append(at := at + random.choice(AROUND))
    path, number, group = tuple(steps), random.randint(-1, 4), f"{state.side}-force"
    weapon = random.choice(("gun", "gun", "ap", "main", "rack", "missile"))
    shots = (a.Shot(unit, weapon, random.choice((1, number))),)
    return random.choice(
        (
            a.Move(unit, path),
            a.Ram(unit, path, other),
            a.Leave(unit, path, "out"),
            a.Attack(shots, other, random.choice((None, "treads", "main"))),
            a.Deploy(unit, at),
            a.Sell(unit),
            a.Split(unit, number),
            a.Combine(unit, other),
            a.StandApart(unit),
            a.Buy(group, "budget", random.choice(list(KINDS)), number, at),
            a.EndPhase(),
            a.Pass(),
            a.Overrun((a.Approach(unit, path), a.Approach(other, path))[:number]),
            a.Scrap(unit),
            a.GroupSquads(at, ((unit,) * number, (other,))),
            a.Mount(unit, other),
            a.Dismount(unit),
            a.Demolish(shots, at, random.choice(("hex", "road", "bridge")), random.choice((None, *path))),
            a.Launch((a.Strike(unit, at), a.Strike(other, at))[:number]),
            a.Fly(path),
            a.Intercept(unit, weapon),
            a.RunTrain(unit, path, random.choice((0, number))),
            a.SetSpeed(unit, number),
            a.Uncouple(unit),
            a.ArmTrain(unit, group, "budget", number),
            a.BlockTrack(unit),
            a.Bid(number),
            a.Take(group, "either", random.choice(("one", "two", "three"))),
            a.Lay(f"{state.side}-sappers", "works", at),
            a.Clear(at),
            a.Schedule(f"{state.side}-column", number),
            a.Decline(unit),
            a.Carry(unit, "flag"),
            a.Drop(unit, "flag"),
            a.Alert((unit, other)[:number]),
            a.OfferEnd(),
            a.Agree(),
            a.TimeOut(state.side),
        )
    )


def rebuilt(events: Iterable[Any], kinds: Mapping[str, Kind]) -> dict[int, dict[str, Any]]:
    """The counters in play, from the events alone."""
    units: dict[int, dict[str, Any]] = {}
    for event in events:
        unit = units.get(getattr(event, "unit", None), {})
        match event.type:
            case "muster":
                assert event.unit not in units
                kind, lost = kinds[event.kind], dict(event.wear)
                parts = {name: weapon.count for name, weapon in kind.weapons.items()}
                parts |= {"treads": kind.figures.treads, "internal_missiles": kind.figures.internal_missiles}
                state = {
                    "at": event.at,
                    "count": event.count,
                    "disabled": "fire" if "disabled" in lost else None,
                    "stuck": "stuck" in lost,
                    "carrier": None,
                }
                parts = {name: whole - lost.get(name, 0) for name, whole in parts.items()}
                units[event.unit] = state | parts | {"structure": event.structure, "type": event.kind}
            case "deploy":
                unit["at"] = event.at
            case "unveil" if event.unit:
                assert unit["at"] == event.at, event
            case "move":
                assert unit["at"] == event.start, event
                unit["at"] = event.path[-1]
            case "split":
                units[event.new] = unit | {"count": event.count}
                unit["count"] -= event.count
            case "combine":
                unit["count"] += units.pop(event.other)["count"]
                assert unit["count"] == event.count, event
            case "reduce":
                unit["count"] = event.left
            case "damage":
                unit[event.part] = event.left
            case "arm":
                unit["gun"] = event.guns
            case "disable":
                unit["disabled"] = event.cause
            case "recovery" if event.recovered:
                unit["disabled"] = None
            case "hazard" if event.hazard == "stuck":
                unit["stuck"] = not event.safe
            case "free":
                unit["stuck"] = False
            case "strand":
                unit["stuck"] = True
            case "mount" | "dismount":
                unit["carrier"] = event.carrier if event.type == "mount" else None
            case "launch" if event.kind:
                unit["type"] = event.kind
            case "sell" | "destroy" | "capture" | "exit" | "remove" | "launch" | "recall" | "decline":
                del units[event.unit]
    return units


def retold(events: Iterable[Any]) -> tuple[dict[int, str], dict[str, Any]]:
    """The damage to hexes since the map was made, and the markers, from the events alone."""
    damage: dict[int, list[tuple[str | None, str]]] = {}
    flags = {}
    for event in events:
        match event.type:
            case "lay":
                damage.setdefault(event.at, []).append((event.group, event.damage))
            case "clear":
                damage[event.at] = [each for each in damage[event.at] if each[0] != event.group]
            case "scar" if event.across is None:
                damage[event.at] = [(None, event.damage)]
            case "reshape":
                damage[event.at] = []
            case "marker":
                flags[event.marker] = event.at, event.holder, event.carrier
    return {at: layers[-1][1] for at, layers in damage.items() if layers}, flags


def in_play(state: State) -> dict[int, dict[str, Any]]:
    names = (
        "type",
        "at",
        "count",
        "disabled",
        "stuck",
        "carrier",
        "treads",
        "internal_missiles",
        "structure",
    )
    return {
        unit.id: {name: getattr(unit, name) for name in names} | dict(unit.weapons)
        for unit in state.units.values()
        if unit.fate in ("waiting", "on_map")
    }


def with_other_secrets(state: State, side: str, random: Random) -> State:
    """The position as it might be, for all that this side knows."""
    other = state.copy()
    for unit in other.units.values():
        if unit.side == side or not unit.hidden or unit.fate not in ("waiting", "on_map"):
            continue
        if unit.kind.role == "mine":
            unit.at = None if unit.at is None else random.choice(list(other.stacks) or [unit.at])
            unit.on_track = not unit.on_track
        elif not (unit.riders or unit.carrier or unit.wet or unit.kind.role == "train"):
            building = unit.kind.role == "building"
            kind = KINDS[random.choice(("reactor", "laser") if building else ("dummy", "gev", "ogre_mk3"))]
            fresh = Unit.fresh(unit.id, kind, unit.side, unit.group)
            for name in ("kind", "name", "defense", "points", "structure", "treads", "weapons", "count"):
                setattr(unit, name, getattr(fresh, name))
    other.agenda = tuple(_retargeted(task, side) for task in other.agenda)
    forces = state.setting.forces
    other.bids = {seat: value + (seat != side) for seat, value in state.bids.items()}
    other.schedule = {
        group: turn + (forces[group].side != side and group not in state.disclosed)
        for group, turn in state.schedule.items()
    }
    return other


def _is_blind_to(state: State, side: str) -> bool:
    return state.step is not None and state.step.blind and state.step.side != side


def _seen_of(view: State) -> object:
    """Apart from whose step it is."""
    units = {unit.id: unit.copy() for unit in view.units.values()}
    return units, dict(view.spent), view.packages, view.laid, view.scars, view.schedule, sorted(view.stacks)


def _retargeted(task: Any, side: str) -> Any:
    missile = getattr(task, "missile", None)
    if missile is None or missile.side == side:
        return task
    return replace(task, missile=replace(missile, target=missile.target + 1, route=()))


def _check_position(state: State) -> None:
    for at, stack in state.stacks.items():
        for unit in stack:
            assert (unit.at, unit.fate) == (at, "on_map") and unit.count > 0, unit
            assert unit.carrier is None or unit.id in state.units[unit.carrier].riders, unit
            assert all(state.units[rider].at == at for rider in unit.riders), unit
            # An overrun may overfill a hex until its phase ends.
            settled = state.decision is None and (state.phase in ("fire", "setup") or unit.side != state.side)
            # So may the cargo of a wrecked train, until its own next movement phase ends.
            wreck = state.setting.trains and at in state.scars.hexes
            # And a trigger may lower the limit.
            settled &= "stacking" not in state.ledger.options
            assert not settled or wreck or state.has_room(unit, at), (unit.id, "is overstacked")


def _check_neutrals(state: State) -> None:
    neutral = state.setting.neutral
    assert state.side not in neutral and state.mover not in neutral
    for unit in state.units.values():
        assert unit.side not in neutral or (unit.dormant and not unit.spent and not unit.fired), unit


class Ogre(Terms):
    offered = staticmethod(offered)
    guess = staticmethod(guess)
    with_other_secrets = staticmethod(with_other_secrets)

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        # What each side saw before the latest action, if that was in a step that it may not see.
        self._before: dict[str, object] = {}
        self._told = len(match.events)

    def check_position(self, state: State) -> None:
        _check_position(state)

    def is_dead_end(self, state: State, options: list[Any]) -> bool:
        return not options and state.decision is not None

    def watch(self) -> None:
        match, state = self.match, self.match.state
        _check_neutrals(state)
        for side, seen in self._before.items() if state.phase == "setup" else ():
            news = [each for each in match.shown(side, match.events[self._told :]) if each.type != "phase"]
            assert not news and _seen_of(match.view(side)) == seen, ("a blind set-up shows", news)
        self._before = {side: _seen_of(match.view(side)) for side in state.order if _is_blind_to(state, side)}
        self._told = len(match.events)

    def check_record(self) -> None:
        match, state = self.match, self.match.state
        told, there = rebuilt(match.events, match.game.setting.kinds), in_play(state)
        assert told == there, [
            (told.get(each), there.get(each)) for each in told | there if told.get(each) != there.get(each)
        ]
        flags = {name: flag[:3] for name, flag in state.ledger.flags.items()}
        assert retold(match.events) == (state.scars.hexes, flags)


check = Ogre.check


def check_random(seed: int) -> Match:
    return Ogre.check_mixed(random_scenario(seed), seed)
