"""What each unit can do in a movement phase, whatever is selected."""

from __future__ import annotations

from contextlib import suppress

from ....engine.display import Button, Highlight
from ....engine.game import IllegalAction
from ....engine.places import Place, hex_of
from ....hexes import Hex
from .. import movement, overrun, ramming
from ..actions import Leave, Ram
from ..state import State
from ..train import running
from ..unit import Unit
from .goals import impact, runs
from .orders import in_place
from .pieces import (
    Order,
    counted,
)


def can_act(view: State, unit: Unit) -> bool:
    if unit.kind.role == "train":
        return bool(running.runs(view, unit))
    return movement.can_move(view, unit) and bool(
        movement.moves(view, unit)
        or ramming.charges(view, unit)
        or movement.ways_out(view, unit)
        or overrun.approaches(view, unit)
    )


def able(view: State) -> list[Unit]:
    return [unit for unit in (*view.fielded[view.side], *view.waiting(view.side)) if can_act(view, unit)]


def marchers(view: State) -> list[Unit]:
    return [unit for unit in able(view) if unit.kind.role != "train"]


def pauses(view: State, unit: Unit) -> list[Place]:
    """Rule 5.03: the full hexes in which it could pause."""
    found = []
    for at in movement.search(view, unit).best:
        if not view.has_room(unit, at):
            with suppress(IllegalAction):
                found.append(movement.route_to(view, unit, at).path[-1])
    return found


def whence(view: State, unit: Unit) -> str:
    return "From off the map" if unit.at is None else f"From {view.ground.label(unit.at)}"


def ending(ready: list[Unit]) -> str:
    train = " A train runs its shorter distance." * any(unit.kind.role == "train" for unit in ready)
    return f"Units that have not moved stay where they are.{train}"


def legend(view: State, unit: Unit | None) -> dict[Highlight, str]:
    if unit and unit.kind.role == "train":
        return {"move": "It can stop here", "risky": "It is wrecked here"}
    return {"ram": "It can overrun this hex"} if view.setting.overruns else {}


def on_the_spot(view: State, unit: Unit) -> list[Order]:
    orders = [Order(goal.button, goal.action) for goal in runs(view, unit)]
    for charge in ramming.charges(view, unit):
        if not charge.route.path:
            name = "Reduce again" if charge.target.kind.role == "infantry" else "Ram again"
            if charge.impact.fatal:
                name = "Ram, and be lost"
            hint, key = f"For a movement point: {'; '.join(impact(charge))}.", "" if orders else "R"
            button = Button(f"ram:{charge.target.id}", name, hint, note=charge.target.name, key=key)
            orders.append(Order(button, Ram(unit.id, (), charge.target.id)))
    for way in movement.ways_out(view, unit):
        if not way.route.path:
            name = view.setting.gateways[way.exit].name
            button = Button(f"exit:{way.exit}", "Leave the map", "It cannot come back.", note=name)
            orders.append(Order(button, Leave(unit.id, (), way.exit)))
    return orders + in_place(view, unit)


def highlights(view: State, unit: Unit, through: bool) -> dict[Hex, Highlight]:
    routes = movement.moves(view, unit)
    marks: dict[Place | None, Highlight] = {
        at: "risky" if route.rolls else "move" for at, route in routes.items()
    }
    if through:
        marks = dict.fromkeys(pauses(view, unit), "move")
    if unit.at is not None:
        ways = movement.ways_out(view, unit)
        marks.update((way.at, "exit") for way in ways if way.at in marks or way.at == unit.at)
    for run in reversed(running.runs(view, unit)):
        if run.action.path:
            safe: Highlight = "move" if run.fate == "runs" else "exit"
            marks[run.action.path[-1]] = safe if run.fate in ("runs", "leaves") else "risky"
    contacts = [
        *overrun.approaches(view, unit),
        *(each.target.at for each in ramming.charges(view, unit)),
    ]
    marks.update(dict.fromkeys(contacts, "ram"))
    return {hex_of(at): kind for at, kind in marks.items() if at is not None}


def prompt(view: State, unit: Unit | None, ready: list[Unit], through: bool) -> str:
    if unit is None:
        if not ready:
            return "No unit can move any further."
        if not (fresh := [each for each in ready if not each.spent]):
            return f"Every unit has moved; {len(ready)} could go further. E ends the phase."
        how = "Click one with a green frame" if any(each.at is not None for each in fresh) else "Choose one"
        return f"{counted(len(fresh), 'unit')} can still move. {how}, or press N; then click where it goes."
    if view.passing is not None:
        return f"{movement.must_move_on(view)[0]}."
    if not can_act(view, unit):
        state = "is a passenger" if unit.carrier is not None else "can go no further"
        return f"{unit.name} {state}. The buttons show what it can do here."
    if unit.kind.role == "train":
        return f"Click a marked hex, or a button, to say how far {unit.name} runs."
    if through:
        return f"Click the full hex in which {unit.name} pauses."
    points = movement.allowance(view, unit)
    left = f"{max(points - unit.spent, 0)} of {counted(points, 'movement point')} left"
    if unit.at is None:
        return f"Click a marked hex to bring {unit.name} onto the map. It has {left}."
    return f"Click a marked hex to move {unit.name}. It has {left}."
