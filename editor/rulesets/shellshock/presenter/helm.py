"""The orders panel while a move is plotted: its words, gauges and buttons."""

from __future__ import annotations

from collections.abc import Iterator

from ....engine.display import UNDO, Button, Gauge, Section, Tally
from ....engine.faces import COMPASS
from ....model.problems import capital, counted
from .. import initiative, movement
from .. import rulebook as r
from ..actions import Step
from ..state import RED, State, Unit
from . import pieces
from .pieces import speed_words
from .plot import TURNS, Plot, Route

# Each with its label, its key, and its step forward and in reverse.
_CONTROLS: dict[str, tuple[str, str, Step, Step]] = {
    "left": ("↶ Left", "A", "left", "left"),
    "on": ("Ahead", "W", "ahead", "back"),
    "right": ("Right ↷", "D", "right", "right"),
    "slip_left": ("Sidestep left", "Z", "ahead_left", "back_left"),
    "slip_right": ("Sidestep right", "C", "ahead_right", "back_right"),
}


def stepped(plot: Plot, control: str) -> Route | tuple[str, str]:
    forward, backward = _CONTROLS[control][2:]
    return plot.next(backward if plot.route.speed < 0 else forward)


def route_words(route: Route) -> str:
    end = route.end
    lines = [f"{capital(speed_words(route.speed))}: costs {route.spent}, {end.points} left"]
    if end.drowned:
        lines.append("It sinks, and is destroyed")
    elif not route.is_whole:
        lines.append(f"It cannot stop here. Next turn of facing: {_next_turn(route)}")
    else:
        lines += [
            f"Facing {COMPASS[end.facing]}",
            *["It is blocked, and comes to a standstill"] * route.halts,
        ]
    return "\n".join(lines)


def prompt(view: State, plot: Plot) -> str:
    unit, route = plot.unit, plot.route
    if not route.is_whole and plot.is_begun:
        return f"{unit.name} must travel at its speed. Go on with a click, or with the keys."
    if unit.points is not None:
        rest = (
            "Make the rest of its move as plotted, or change it"
            if route.steps
            else "Plot the rest of its move"
        )
        return f"{unit.name} was interrupted by the red chit. {rest}."
    if route.ram is not None:
        return "The ram is rolled once everything has moved. The pilot cannot also fire."
    if route.steps:
        return "This is only a plot. Change its facing, hex or turrets, or press Enter to make the move."
    if unit.immobile:
        return f"{unit.name} cannot move. Set its facing and turrets."
    if initiative.shares(view):
        aside = f" You owe {counted(view.owed, 'move')} this time round." * bool(view.owed)
    else:
        reds = (each for each in movement.movers(view) if each.id != unit.id and each.chit == RED)
        aside = "".join(f" {each.name} has the red chit, and may go first." for each in reds)
    return f"{unit.name}: click where it is to go, or drive it with W, A and D.{aside}"


def gauges(plot: Plot) -> tuple[Gauge, ...]:
    route = plot.route
    left, number = max(route.end.points, plot.most_left), route.drive.turn_number
    words = f"{left} left" if plot.declared or left == route.end.points else f"up to {left} more"
    every = f" (every {counted(number, 'hex', 'hexes')})" * bool(number)
    return (
        Gauge(f"Movement: {route.spent} spent", words, left / (route.spent + left or 1)),
        Gauge(f"May turn{every}", _next_turn(route), route.end.straight / number if number else 1),
    )


def confirm(plot: Plot) -> Button:
    route, name = plot.route, f"Move at {speed_words(plot.route.speed)}"
    if route.ram is not None:
        name = f"Ram at {speed_words(route.speed)}"
    elif route.end.exit or route.end.drowned:
        name = "Leave the map" if route.end.exit else "Drive in, and sink"
    elif not route.speed:
        name = "Turn on the spot" if route.steps else "Stand still"
    elif not (route.steps or plot.is_begun):
        name = "Stay here" if route.is_whole else "Move"
    why = f"It must travel at its speed, and has {route.end.points} movement left", r.SPEED
    # Enter, pressed once too often, does not waste a move.
    key = "H" * (route.is_whole and not plot.is_begun)
    return Button(
        "move", name, "Announces the speed, and sets the turrets.", route.is_whole, key=key, why=why
    )


def controls(plot: Plot, ghost: Unit) -> Iterator[Section]:
    route, unit = plot.route, plot.unit
    how = "is declared" if plot.declared else "follows the plot"
    rows = (("Forward  (S, Shift+S)", False), ("In reverse", True))
    speeds = (
        Tally(name, tuple(_speed(plot, it) for it in plot.speeds if (it < 0) == back)) for name, back in rows
    )
    yield Section(
        f"Speed {how}; it was {abs(unit.was)}", tallies=tuple(each for each in speeds if each.buttons)
    )
    yield Section("", tuple(_step(plot, each) for each in ("left", "on", "right")), across=3)
    sidesteps = ("slip_left", "slip_right") * any(unit.sheet.movement[way] for way in (1, 2, 4, 5))
    buttons = [_step(plot, each) for each in sidesteps]
    help, why = "The last change to the plot. Esc clears it all.", ("Nothing is plotted", r.MOVEMENT)
    buttons.append(Button(UNDO, "Undo", help, plot.is_begun, key="Backspace", why=why))
    if not route.end.exit and route.end.at in plot.reach().exits:
        buttons.append(Button("leave_map", "Leave the map", "From this hex. It cannot come back.", key="O"))
    for number, enemy in enumerate(route.drive.rams(route.end) if route.ram is None else ()):
        buttons.append(Button(f"ram/{enemy.id}", "Ram", f"Rams {enemy.name}.", key="" if number else "M"))
    turrets = (
        pieces.compass(
            f"{each.name}  (T)",
            f"turret/{each.id}",
            ghost.bearing(each.id),
            (f"Its {each.name} is locked", r.EFFECTS) if unit.is_locked(each.id) else None,
        )
        for each in unit.sheet.sections
    )
    yield Section("", tuple(buttons), tuple(turrets))


def _next_turn(route: Route) -> str:
    end, drive = route.end, route.drive
    if not drive.unit.can_turn:
        return "never"
    if (wait := drive.turn_number - end.straight) <= 0 and not end.free:
        return "now"
    if (free := drive.unit.sheet.free_facings - end.free) and drive.may_stop(end):
        return counted(free, "free facing")
    return f"in {counted(wait, 'hex', 'hexes')}" if wait > 0 else "no more"


def _speed(plot: Plot, speed: int) -> Button:
    vehicle = plot.unit.vehicle
    pace, road = vehicle.paces[abs(speed)], ", on pavement only" * (speed > vehicle.top_speed)
    turns = f"a turn every {counted(pace.turn, 'hex', 'hexes')}" if pace.turn else "turns freely"
    help = f"{capital(speed_words(speed))}: {turns}, {counted(pace.kreigs, 'kreig')}{road}"
    return Button(
        f"speed/{speed}", str(abs(speed)), help, checked=speed == plot.route.speed and plot.is_begun
    )


def _step(plot: Plot, control: str) -> Button:
    label, key, step, _ = _CONTROLS[control]
    after = stepped(plot, control)
    label = "Back" if control == "on" and plot.route.speed < 0 else label
    help = "Turns one hexside, at no cost." if step in TURNS else "One hex, without turning."
    why = None if isinstance(after, Route) else after
    return Button(f"step/{control}", label, help, why is None, key=key, why=why)
