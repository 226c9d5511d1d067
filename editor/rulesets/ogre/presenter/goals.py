"""What a click on a hex may mean for the unit that is moving."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ....engine.display import Button, Odds, Pick
from ....engine.places import Place, place_of
from .. import movement, overrun, ramming
from ..actions import Action, Approach, Leave, Move, Overrun, Ram
from ..ramming import Charge
from ..routes import Route
from ..state import State
from ..train import running
from ..unit import Unit
from .pieces import counted, pointed_at, roll_call

_FATES = {"derails": "and derails", "leaves": "and leaves the map", "lost": "and is lost off the map"}


class Goal(NamedTuple):
    # Listed when a click has several meanings. Enter confirms the first.
    button: Button
    action: Action
    # Shown by the pointer.
    words: str
    path: tuple[Place, ...]
    # Asked before it is done; nothing if it need not be.
    question: str = ""
    odds: Odds | None = None


def goals(
    view: State, unit: Unit, pick: Pick, allies: Sequence[int] = (), through: bool = False
) -> list[Goal]:
    """`allies` join an overrun. With `through`, the unit may pause in a full hex."""
    assert pick.hex is not None
    at, there = place_of(pick.hex), pointed_at(view, pick)
    if unit.kind.role == "train":
        return [goal for goal in runs(view, unit) if goal.path[-1:] == (at,)]
    if at == unit.at and there[0].side == unit.side:
        return []
    moves = list(_moves(view, unit, at, through))
    found = [*_rams(view, unit, there, bool(moves)), *_overruns(view, unit, at, allies)]
    # A click that brings a unit onto the map never offers to take it off again.
    if unit.at not in (None, at) and (moves or not there):
        found += _exits(view, unit, at)
    return found + moves


def runs(view: State, train: Unit) -> Iterator[Goal]:
    for number, run in enumerate(running.runs(view, train)):
        path, fate = run.action.path, _FATES.get(run.fate, "")
        hexes = len(path) + run.action.beyond
        verb = "Run" if train.leads else "Reverse"
        name = f"{verb} {hexes} hex{'es' * (hexes > 1)}" if hexes else "Stand still"
        note = " ".join(filter(None, (f"To {view.ground.label(path[-1])}" if path else "", fate)))
        if run.fate != "runs":
            note = fate.removeprefix("and ").removeprefix("is ").capitalize()
        button = Button(f"run:{number}", name, f"{name} {fate}".strip() + ".", note=note)
        question = f"{train.name} runs on {fate}. Go ahead?" if fate else ""
        yield Goal(button, run.action, f"{name} {fate}".strip(), path, question)


def impact(charge: Charge) -> list[str]:
    """What becomes of the target, and then of the rammer."""
    blow, role = charge.impact, charge.target.kind.role
    lost = "structure point" if role == "building" else "tread"
    if blow.odds:
        harm = f"it is attacked at {blow.odds}"
    elif blow.kill_chance:
        harm = "destroyed" if blow.kill_chance == 1 else f"{blow.kill_chance:.0%} destroyed, else disabled"
    elif blow.dice:
        harm = f"it loses {blow.dice} {'die' if blow.dice == 1 else 'dice'} of {lost}s"
    elif blow.loss:
        harm = f"it loses {counted(blow.loss, lost)}"
    else:
        harm = f"an attack of strength {blow.strength}" if blow.strength else "it loses a squad"
    if blow.fatal:
        return [harm, "your unit is destroyed"]
    costs = [f"costs {counted(blow.own_treads, 'tread')}"] if blow.own_treads else []
    return [harm, *costs, *["each weapon is attacked at 2-1"] * (role == "train")]


def _rams(view: State, unit: Unit, there: list[Unit], reachable: bool) -> Iterator[Goal]:
    enemies = [each for each in there if each.side != unit.side]
    charges = {charge.target.id: charge for charge in ramming.charges(view, unit)} if enemies else {}
    for charge in [charges[each.id] for each in enemies if each.id in charges][:1]:
        target, effects = charge.target, impact(charge)
        role = target.kind.role
        verb = "Drive over" if role == "infantry" else "Ram"
        doubtful = charge.impact.fatal or role == "train" or (reachable and role != "infantry")
        yield Goal(
            Button("ram", verb, "Carries out the ram."),
            Ram(unit.id, charge.route.path, target.id),
            "\n".join([f"{verb} {target.name}", *effects]) + _risk(charge.route),
            charge.route.path,
            f"Ram {target.name} with {unit.name}?" if doubtful or view.setting.overruns else "",
            Odds("Ram", f"{target.name}: {'; '.join(effects)}.", ()),
        )


def _overruns(view: State, unit: Unit, at: Place, allies: Sequence[int]) -> Iterator[Goal]:
    route = overrun.approaches(view, unit).get(at) if at in view.stacks else None
    if route is None:
        return
    attackers = [unit, *(view.units[each] for each in allies)]
    approaches = tuple(Approach(each.id, overrun.approaches(view, each)[at].path) for each in attackers)
    aboard = [rider for each in attackers for rider in view.aboard(each)]
    defenders = roll_call([each for each in view.stack(at) if each.side != unit.side])
    yield Goal(
        Button("overrun", "Overrun", "Both sides fire in rounds, the defender first, until one is gone."),
        Overrun(approaches),
        f"Overrun {defenders}{_risk(route)}",
        route.path,
        f"Overrun {view.ground.label(at)}? The defender fires first.",
        Odds("", f"{roll_call([*attackers, *aboard])} against {defenders}.", ()),
    )


def _exits(view: State, unit: Unit, at: Place) -> Iterator[Goal]:
    for way in (way for way in movement.ways_out(view, unit) if way.at == at):
        name = view.setting.gateways[way.exit].name
        yield Goal(
            Button(f"exit:{way.exit}", "Leave the map", "A unit that leaves cannot come back.", note=name),
            Leave(unit.id, way.route.path, way.exit),
            f"Leave the map: {name}{_risk(way.route)}",
            way.route.path,
            f"Take {unit.name} off the map for good?",
        )


def _moves(view: State, unit: Unit, at: Place, through: bool) -> Iterator[Goal]:
    search = movement.search(view, unit)
    best = (search.best if through else movement.moves(view, unit)).get(at)
    if best is None:
        return
    # Rule 2.033: a river bridge has two levels.
    other = next(
        (each for each in search.routes if each.path[-1:] == (at,) and each.footing != best.footing), None
    )
    if other is None:
        button = Button("stop_there", "Only move there", "It ends this move in that hex.", key="M")
        yield Goal(button, Move(unit.id, best.path), _cost(view, unit, best), best.path)
        return
    for route in (best, other):
        wet = isinstance(route.footing, int) and route.footing % 2
        name, cost = "Under the bridge" if wet else "On the bridge", _cost(view, unit, route)
        button = Button("under" if wet else "over", name, cost, note=cost.partition("\n")[0])
        question = f"Does {unit.name} go on the bridge, or under it?"
        yield Goal(button, Move(unit.id, route.path), f"{name}\n{cost}", route.path, question)


def _risk(route: Route) -> str:
    risk = f"\n{route.risk:.0%} risk from terrain" if route.risk else ""
    return risk + (f"\n{counted(route.attacks, 'attack')} by the terrain" if route.attacks else "")


def _cost(view: State, unit: Unit, route: Route) -> str:
    points = movement.allowance(view, unit)
    if route.spent > points and not route.strayed:
        return f"Costs {route.spent - unit.spent}, with the road bonus{_risk(route)}"
    left = "must stop" if route.stopped else f"{max(points - route.spent, 0)} left"
    return f"Costs {route.spent - unit.spent}, {left}{_risk(route)}"
