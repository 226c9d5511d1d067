"""The movement phase: a speed, a plot, the turrets, and perhaps a ram."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ....engine.display import (
    UNDO,
    Button,
    Gauge,
    Highlight,
    Pick,
    Preview,
    Screen,
    Section,
    Shape,
    Tag,
    Tally,
)
from ....engine.faces import COMPASS
from ....engine.game import IllegalAction
from ....engine.kit.presenter import DONE
from ....engine.places import AROUND, DISTANCE, Place, hex_of, place_of
from ....hexes import Hex
from ....hexes.geometry import Point, centre
from ....model.problems import capital, counted
from .. import initiative, movement, sequence, sight
from .. import rulebook as r
from ..actions import DIRECTIONS, Move, Step
from ..driving import multiplier
from ..ground import side_towards
from ..state import COMBAT, RED, State, Unit
from . import odds, pieces, sights
from .plot import Plot, Route

_LEGEND: dict[Highlight, str] = {
    "move": "It can end its move here",
    "place": "It can pass here, but not stop",
    "risky": "It would sink here",
    "ram": "It can ram this vehicle",
}
# Each with its steps, forward and in reverse.
_CONTROLS: dict[str, tuple[str, str, tuple[Step, ...]]] = {
    "left": ("↶ Left", "A", ("left",)),
    "on": ("Ahead", "W", ("ahead",)),
    "right": ("Right ↷", "D", ("right",)),
    "slip_left": ("Sidestep left", "Z", ("ahead_left", "back_left")),
    "slip_right": ("Sidestep right", "C", ("ahead_right", "back_right")),
}


def turning(route: Route) -> str:
    """When it may next turn."""
    end, drive = route.end, route.drive
    if (wait := drive.turn_number - end.straight) > 0 or end.free:
        free = drive.unit.sheet.free_facings - end.free
        if free and drive.may_stop(end):
            return counted(free, "free facing")
        return f"after {counted(wait, 'hex', 'hexes')}" if wait > 0 else "next turn"
    return "now" if drive.unit.can_turn else "never"


def _words(view: State, route: Route) -> str:
    end, spent = route.end, route.drive.start.points - route.end.points
    lines = [f"{capital(pieces.speed_words(route.speed))}: costs {spent}, {end.points} left"]
    if end.exit:
        lines.append(next(each.name for each in view.setting.gateways if each.id == end.exit))
    elif end.drowned:
        lines.append("It sinks, and is destroyed")
    elif not route.is_whole:
        lines.append("It cannot stop here")
    elif route.ram is None:
        lines += [
            f"Facing {COMPASS[end.facing]}",
            *["It is blocked, and comes to a standstill"] * route.halts,
        ]
    return "\n".join(lines)


def _towards(at: Place, way: int, share: float) -> Point:
    here, there = centre(hex_of(at)), centre(hex_of(at + AROUND[way]))
    return Point(here.x + (there.x - here.x) * share, here.y + (there.y - here.y) * share)


class Moving:
    # The turrets that the player has set, clockwise from north; and the enemy that the others follow.
    _bearings: dict[str, int]
    _quarry: int | None

    def __init__(self, view: State) -> None:
        due = movement.due(view)
        self._take(view, min(movement.movers(view), key=lambda each: due is None or each.id != due.id))

    def screen(self, view: State, shown: Screen) -> Screen:
        plot, route = self._plot, self._plot.route
        unit, (after, ghost) = plot.unit, self._foreseen(view, route)
        tokens = tuple(
            pieces.token(after, ghost) if each.id == str(unit.id) else each for each in shown.tokens
        )
        shown = pieces.offered(replace(shown, tokens=tokens), movement.movers(view), unit)
        reach, path = plot.reach(), tuple(map(hex_of, route.path))
        highlights: dict[Hex, Highlight] = {}
        for kind, places in (
            ("place", reach.places),
            ("move", reach.stops),
            ("exit", reach.exits),
            ("risky", reach.sinks),
        ):
            highlights |= dict.fromkeys(map(hex_of, places), kind)  # type: ignore[arg-type]
        highlights |= {hex_of(view.units[each].place): "ram" for each in reach.rams}
        shapes = [*sights.turret_wedges(ghost), Shape("line", path, pieces.YELLOW)]
        chances = sights.prospects(after, ghost)
        tags = [*pieces.chits(after), *self._facings(route)]
        tags += (
            sights.verdict(after, ghost, each, chances.get(each.id)) for each in after.enemies(unit.side)
        )
        tags += [Tag(path[0], "from")] * (len(path) > 1)
        points, refusal = route.drive.start.points, sequence.why_not_done(view)
        return replace(
            shown,
            prompt=self._prompt(view),
            highlights=highlights,
            legend=_LEGEND,
            shapes=tuple(shapes),
            tags=tuple(tags),
            gauges=(
                Gauge(
                    f"Movement at {pieces.speed_words(route.speed)}",
                    f"{route.end.points} of {points} left",
                    route.end.points / (points or 1),
                ),
                Gauge(
                    f"May turn (every {counted(route.drive.turn_number, 'hex', 'hexes')})",
                    turning(route),
                    route.end.straight / (route.drive.turn_number or 0.001) + (not route.drive.turn_number),
                ),
            ),
            sections=tuple(self._controls(view, ghost)),
            odds=odds.of_ram(after, ghost, view.units[route.ram]) if route.ram is not None else None,
            confirm=self._confirm(),
            advance=Button(
                DONE, "Pass the move", "The rest move later in this turn.", not refusal, why=refusal
            )
            if initiative.shares(view)
            else None,
            keys=(
                Button("pace/1", "Faster", key="S"),
                Button("pace/-1", "Slower", key="Shift+S"),
                Button("swing/1", "Turrets right", key="T"),
                Button("swing/-1", "Turrets left", key="Shift+T"),
            ),
            focus=tuple(map(hex_of, sorted(plot.reach(()).places))),
        )

    def pick(self, view: State, pick: Pick) -> Move | None:
        plot, other = self._plot, pieces.under(view, pick)
        mine = pieces.chosen(movement.movers(view), plot.unit, pick)
        if mine and mine.id != plot.unit.id:
            self._take(view, mine)
        elif pick.button == "move":
            route, turrets = plot.route, self._foreseen(view, plot.route)[1].turrets
            return Move(plot.unit.id, route.speed, route.steps, tuple(turrets.items()), route.ram)
        elif pick.button:
            self._press(view, pick.button.split("/"))
        elif other and other.side != plot.unit.side and not other.wreck and not self._route(pick):
            self._quarry, self._bearings = other.id, {}
        elif pick.hex is not None:
            found = self._route(pick)
            if found is None:
                raise IllegalAction(*self._why_not(view, place_of(pick.hex)))
            if not (mine and plot.is_begun) or found[0].end.at != plot.route.end.at:
                plot.take(*found)
        return None

    def preview(self, view: State, pick: Pick) -> Preview | None:
        plot, other = self._plot, pieces.under(view, pick)
        kind, _, way = (pick.button or "").partition("/")
        found = self._route(pick) if pick.hex is not None else None
        route = (
            plot.reach().facings(plot.route.end.at).get(int(way)) if kind == "face" else found and found[0]
        )
        if route and route.ram is not None:
            card = odds.of_ram(*self._foreseen(view, route), view.units[route.ram])
            path = tuple(map(hex_of, (*route.path, view.units[route.ram].place)))
            return Preview(f"Ram at {pieces.speed_words(route.speed)}: {card.column} to hit", path)
        if route and (kind or route.end.at != plot.route.end.at):
            after, ghost = self._foreseen(view, route)
            chances, words = sights.prospects(after, ghost), _words(view, route)
            if route.is_whole and not (route.end.exit or route.end.drowned):
                shots = (
                    f"{sights.percent(chance)} on {view.units[each].name}" for each, chance in chances.items()
                )
                words += "\n" + (", ".join(list(shots)[:3]) or "No shot from here")
            lines = (
                shape
                for each in chances
                for shape in sights.line(after, ghost.place, view.units[each].place, pieces.CRIMSON)
            )
            return Preview(words, tuple(map(hex_of, route.path)), shapes=tuple(lines))
        if other and other.side != plot.unit.side and not other.wreck:
            after, ghost = self._foreseen(view, plot.route)
            words = f"Range {DISTANCE[other.place - ghost.place]}, "
            words += "has moved" if other.moved else "yet to move"
            words += f"\n{sights.why_unseen(after, ghost, other) or 'In sight'}"
            words += "\nClick to turn the turrets to it" * bool(ghost.sheet.sections)
            return Preview(words, shapes=tuple(sights.line(after, ghost.place, other.place)))
        return None

    def _take(self, view: State, unit: Unit) -> None:
        self._plot = Plot(view, unit)
        self._bearings, self._quarry = {}, None

    def _route(self, pick: Pick) -> tuple[Route, int] | None:
        """What a click plots, and how many of its steps the next click keeps."""
        assert pick.hex is not None
        plot, at = self._plot, place_of(pick.hex)
        for steps in dict.fromkeys((plot.route.steps if pick.add else plot.kept, ())):
            reach = plot.reach(steps)
            ram = next((route for each, route in reach.rams.items() if str(each) == pick.token), None)
            if route := ram or reach.to(at):
                return route, len(steps if route.is_whole else route.steps)
        return None

    def _why_not(self, view: State, at: Place) -> tuple[str, str]:
        plot, terrain = self._plot, view.setting.ground.terrain.get(at)
        if other := view.standing().get(at):
            is_mine = other.side == plot.unit.side and not other.wreck
            words = "has moved" if other.moved else "moves later, by its chit"
            return (
                (f"{other.name} {words}", r.INITIATIVE) if is_mine else ("A wreck fills that hex", r.MOVEMENT)
            )
        if terrain is None or (at not in view.setting.ground.paved and not multiplier(plot.unit, terrain)):
            return f"{plot.unit.name} cannot go there", r.MOVEMENT
        if plot.declared:
            return f"That is out of reach at {pieces.speed_words(plot.route.speed)}", r.SPEED
        return f"From {pieces.speed_words(plot.unit.was)}, that is out of reach in this turn", r.SPEED

    def _press(self, view: State, words: list[str]) -> None:
        plot, route = self._plot, self._plot.route
        match words:
            case ["step", name]:
                after = self._after(name)
                if not isinstance(after, Route):
                    raise IllegalAction(*after)
                plot.take(after)
            case ["speed", speed]:
                plot.declare(None if plot.declared and int(speed) == route.speed else int(speed))
            case ["pace", step]:
                speeds = sorted(plot.speeds)
                plot.declare(speeds[min(max(speeds.index(route.speed) + int(step), 0), len(speeds) - 1)])
            case ["face", way] if faced := plot.reach().facings(route.end.at).get(int(way)):
                plot.take(faced, len(plot.kept))
            case ["leave_map"] if leaving := plot.reach().exits.get(route.end.at):
                plot.take(leaving, len(plot.kept))
            case ["ram", enemy]:
                plot.take(route._replace(ram=int(enemy)))
            case ["turret", section, way]:
                self._bearings[section] = int(way)
            case ["swing", step]:
                ghost = self._foreseen(view, route)[1]
                self._bearings = {
                    each.id: (ghost.bearing(each.id) + int(step)) % 6 for each in ghost.sheet.sections
                }
            case [name] if name == UNDO:
                plot.undo()

    def _after(self, name: str) -> Route | tuple[str, str]:
        steps = _CONTROLS[name][2]
        is_reversing = self._plot.route.speed < 0
        return self._plot.next(
            *(("back",) if name == "on" and is_reversing else steps[-1:] if is_reversing else steps[:1])
        )

    def _foreseen(self, view: State, route: Route) -> tuple[State, Unit]:
        """The position as if it had made this move, and were about to fire."""
        after = view.copy()
        ghost = after.units[self._plot.unit.id]
        after.phase, ghost.ramming = COMBAT, route.ram
        ghost.at, ghost.facing, ghost.speed = route.end.at, route.end.facing, route.speed
        quarry = min(
            after.enemies(ghost.side),
            key=lambda each: (
                each.id != self._quarry,
                bool(sight.why_unseen(after, ghost, each)),
                DISTANCE[each.place - ghost.place],
            ),
            default=None,
        )
        aim = side_towards(ghost.place, 0, quarry.place) if quarry else ghost.facing
        ghost.turrets = {
            each.id: ghost.turrets.get(each.id, 0)
            if ghost.is_locked(each.id)
            else (self._bearings.get(each.id, aim) - ghost.facing) % 6
            for each in ghost.sheet.sections
        }
        return after, ghost

    def _facings(self, route: Route) -> Iterator[Tag]:
        """About the end of the plot, the other ways in which it could end there."""
        is_open = self._plot.is_begun and route.ram is None and not (route.end.exit or route.end.drowned)
        for way in self._plot.reach().facings(route.end.at) if is_open else ():
            if way != route.end.facing:
                yield Tag(_towards(route.end.at, way, 0.8), pieces.ARROWS[way], pieces.BLUE, f"face/{way}")

    def _prompt(self, view: State) -> str:
        plot, unit = self._plot, self._plot.unit
        if not plot.route.is_whole and plot.is_begun:
            return f"{unit.name} must travel at its speed. Go on with a click, or with the keys."
        if plot.route.steps:
            return "Click a blue arrow to face another way, or another hex. Then make the move."
        if unit.immobile:
            return f"{unit.name} cannot move. Set its facing and turrets."
        if unit.points is not None:
            return f"{unit.name} was interrupted. Plot the rest of its move."
        others = [each for each in movement.movers(view) if each.id != unit.id]
        if initiative.shares(view):
            aside = f" You owe {counted(view.owed, 'move')} this time round." * bool(view.owed)
        else:
            aside = "".join(
                f" {each.name} has the red chit, and may go first." for each in others if each.chit == RED
            )
        return f"{unit.name}: click where it is to go, or drive it with W, A and D.{aside}"

    def _confirm(self) -> Button:
        plot, route = self._plot, self._plot.route
        name, help = (
            f"Move at {pieces.speed_words(route.speed)}",
            "Announces the speed, and sets the turrets.",
        )
        if route.ram is not None or route.end.exit or route.end.drowned:
            name = (
                "Ram"
                if route.ram is not None
                else "Leave the map"
                if route.end.exit
                else "Drive in, and sink"
            )
        elif not route.speed:
            name = "Turn on the spot" if route.steps else "Stand still"
        elif not route.steps and not plot.is_begun:
            name = "Stay here" if route.is_whole else "Move"
        why = f"It must travel at its speed, and has {route.end.points} movement left", r.SPEED
        # Enter, pressed once too often, does not waste a move.
        return Button(
            "move", name, help, route.is_whole, key="H" * (route.is_whole and not plot.is_begun), why=why
        )

    def _controls(self, view: State, ghost: Unit) -> Iterator[Section]:
        plot, route, unit = self._plot, self._plot.route, self._plot.unit

        def speed(value: int) -> Button:
            pace = unit.vehicle.paces[abs(value)]
            facts = f"a turn every {counted(pace.turn, 'hex', 'hexes')}, {counted(pace.kreigs, 'kreig')}"
            road = ", on pavement only" * (value > unit.vehicle.top_speed)
            help = f"{capital(pieces.speed_words(value))}: {facts}{road}"
            return Button(
                f"speed/{value}", str(abs(value)), help, checked=value == route.speed and plot.is_begun
            )

        def step(name: str) -> Button:
            label, key, steps = _CONTROLS[name]
            after = self._after(name)
            label = "Back" if name == "on" and route.speed < 0 else label
            help = "One hex, without turning." if steps[0] in DIRECTIONS else "Turns one hexside, at no cost."
            if isinstance(after, Route):
                return Button(f"step/{name}", label, help, key=key)
            return Button(f"step/{name}", label, help, False, key=key, why=after)

        how = "declared" if plot.declared else "follows the plot"
        names = ((f"Speed {how}; it was {abs(unit.was)}  (S, Shift+S)", False), ("In reverse", True))
        speeds = (
            Tally(name, tuple(speed(each) for each in plot.speeds if (each < 0) == back))
            for name, back in names
        )
        yield Section("", tallies=tuple(each for each in speeds if each.buttons))
        yield Section("", tuple(map(step, ("left", "on", "right"))), across=3)
        buttons = list(map(step, ("slip_left", "slip_right"))) * any(
            unit.sheet.movement[way] for way in (1, 2, 4, 5)
        )
        why = "Nothing is plotted", r.MOVEMENT
        buttons.append(
            Button(
                UNDO,
                "Undo",
                "The last change to the plot. Esc clears it all.",
                plot.is_begun,
                key="Backspace",
                why=why,
            )
        )
        if not route.end.exit and route.end.at in plot.reach().exits:
            buttons.append(Button("leave_map", "Leave the map here", "It cannot come back.", key="O"))
        for number, enemy in enumerate(route.drive.rams(route.end) if route.ram is None else ()):
            buttons.append(
                Button(
                    f"ram/{enemy.id}",
                    f"Ram {enemy.name}",
                    "Its pilot cannot also fire.",
                    key="M" * (not number),
                )
            )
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
