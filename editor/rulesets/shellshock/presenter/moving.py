"""The movement phase: a speed, a plot, the turrets, and perhaps a ram."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ....engine.display import UNDO, Button, Highlight, Pick, Preview, Screen, Section, Shape, Tag
from ....engine.game import IllegalAction
from ....engine.kit.presenter import DONE
from ....engine.places import AROUND, DISTANCE, Place, hex_of, place_of
from ....hexes import Hex
from ....hexes.geometry import Point, centre
from .. import initiative, movement, sequence, sight
from .. import rulebook as r
from ..actions import Move
from ..driving import multiplier
from ..ground import side_towards
from ..state import COMBAT, State, Unit
from . import helm, odds, pieces, sights
from .plot import Plot, Route

_LEGEND: dict[Highlight, str] = {
    "move": "It can end its move here",
    "place": "It can pass here, but not stop",
    "risky": "It would sink here",
    "ram": "It can ram this vehicle",
}
_LISTED, _DIAMOND = 3, ((0, -11), (11, 0), (0, 11), (-11, 0))
# By vehicle, the move that was last ordered and its turrets, to offer again after an interruption.
Intents = dict[int, tuple[Route, dict[str, int]]]


def _track(route: Route) -> Iterator[Shape]:
    """With a diamond on each hex where it may turn."""
    yield Shape("line", tuple(map(hex_of, route.path)), pieces.YELLOW)
    turnings = (each.at for each in route.courses if each.straight >= route.drive.turn_number)
    for x, y in (centre(hex_of(at)) for at in dict.fromkeys(turnings) if at != route.end.at):
        yield Shape(
            "area", tuple(Point(x + dx, y + dy) for dx, dy in _DIAMOND), pieces.YELLOW, depth=1, over=True
        )


def _is_enemy(unit: Unit, other: Unit | None) -> bool:
    return other is not None and other.side != unit.side and not other.wreck


class Moving:
    # The turrets that the player has set, clockwise from north; and the enemy that the others follow.
    _bearings: dict[str, int]
    _quarry: int | None

    def __init__(self, view: State, intents: Intents) -> None:
        self._intents = intents
        due = movement.due(view)
        self._take(view, min(movement.movers(view), key=lambda each: due is None or each.id != due.id))

    def screen(self, view: State, shown: Screen) -> Screen:
        plot, route = self._plot, self._plot.route
        unit, (after, ghost) = plot.unit, self._foreseen(view, route)
        piece = pieces.token(after, ghost if plot.is_begun else replace(ghost, speed=unit.speed))
        tokens = tuple(piece if each.id == piece.id else each for each in shown.tokens)
        chances, refusal = sights.prospects(after, ghost), sequence.why_not_done(view)
        ghost.chit = None if plot.is_begun else ghost.chit
        verdicts = {
            each.id: sights.verdict(after, ghost, each, chances.get(each.id))
            for each in view.enemies(unit.side)
        }
        enemies = () if route.ram is not None else (self._enemies(after, ghost, verdicts),)
        tags = [*pieces.chits(after), *self._facings(view), *verdicts.values()]
        if sight.is_sitting(after, ghost):
            tags.append(Tag(pieces.beneath(after, ghost.place), "motionless in the open", pieces.INK))
        passing = Button(DONE, "Pass the move", "The rest move later in this turn.", not refusal, why=refusal)
        return replace(
            pieces.offered(replace(shown, tokens=tokens), movement.movers(view), unit),
            prompt=helm.prompt(view, plot),
            highlights=self._highlights(view),
            legend=_LEGEND,
            shapes=(*sights.turret_wedges(ghost), *_track(route)),
            tags=tuple(tags),
            gauges=helm.gauges(plot),
            sections=(*helm.controls(plot, ghost), *enemies),
            odds=None if route.ram is None else odds.of_ram(after, ghost, view.units[route.ram]),
            confirm=helm.confirm(plot),
            advance=passing if initiative.shares(view) else None,
            keys=pieces.DIALS,
            focus=tuple(map(hex_of, sorted(plot.reach(()).places))),
        )

    def pick(self, view: State, pick: Pick) -> Move | None:
        plot, other = self._plot, pieces.under(view, pick)
        mine = pieces.chosen(movement.movers(view), plot.unit, pick)
        if mine and mine.id != plot.unit.id:
            self._take(view, mine)
        elif pick.button == "move":
            route, turrets = plot.route, self._foreseen(view, plot.route)[1].turrets
            self._intents[plot.unit.id] = route, dict(self._bearings)
            return Move(plot.unit.id, route.speed, route.steps, tuple(turrets.items()), route.ram)
        elif pick.button:
            self._press(view, pick.button.split("/"))
        elif mine:
            # A click on a vehicle that could stay where it is offers its facings.
            if plot.route.is_whole and not plot.is_begun:
                plot.take(plot.route)
        elif pick.hex is not None and (found := self._route(pick)):
            plot.take(*found)
        elif other and _is_enemy(plot.unit, other):
            self._quarry, self._bearings = other.id, {}
        elif pick.hex is not None:
            raise IllegalAction(*self._why_not(view, place_of(pick.hex)))
        return None

    def preview(self, view: State, pick: Pick) -> Preview | None:
        plot, other = self._plot, pieces.under(view, pick)
        match (pick.button or "").split("/"):
            case ["face", way] if route := plot.reach().facings(plot.route.end.at).get(int(way)):
                return self._outlook(view, route)
            case ["quarry", number]:
                other = view.units.get(int(number))
        if pick.hex is not None and pick.token != str(plot.unit.id) and (found := self._route(pick)):
            return self._outlook(view, found[0])
        if other and _is_enemy(plot.unit, other):
            after, ghost = self._foreseen(view, plot.route)
            lines = (
                f"Range {DISTANCE[other.place - ghost.place]}" + ", yet to move" * (not other.moved),
                sights.why_unseen(after, ghost, other) or "In sight",
                *["Click to turn the turrets to it"] * bool(ghost.sheet.sections),
            )
            line = tuple(sights.line(after, ghost.place, other.place))
            return Preview("\n".join(lines), shapes=line, at=hex_of(other.place))
        return None

    def _take(self, view: State, unit: Unit) -> None:
        self._plot = Plot(view, unit)
        self._bearings, self._quarry = {}, None
        if unit.points is not None and unit.id in self._intents:
            (meant, self._bearings), reach = self._intents[unit.id], self._plot.reach()
            rest = (
                reach.rams.get(meant.ram) if meant.ram else reach.facings(meant.end.at).get(meant.end.facing)
            )
            if rest:
                self._plot.take(rest, 0)

    def _highlights(self, view: State) -> dict[Hex, Highlight]:
        reach = self._plot.reach()
        marks: dict[Place, Highlight] = dict.fromkeys(reach.places, "risky")
        marks.update(dict.fromkeys(reach.afloat, "place"))
        marks.update(dict.fromkeys(reach.stops, "move"))
        marks.update(dict.fromkeys(reach.exits, "exit"))
        marks.update({view.units[each].place: "ram" for each in reach.rams})
        return {hex_of(at): kind for at, kind in marks.items()}

    def _enemies(self, after: State, ghost: Unit, verdicts: dict[int, Tag]) -> Section:
        """The nearest, which may well be off the screen."""
        enemies = sorted(after.enemies(ghost.side), key=lambda each: DISTANCE[each.place - ghost.place])
        buttons = (
            Button(
                f"quarry/{each.id}",
                each.name,
                "Its range, and your best chance to hit it from the end of the plot.\n"
                "A click turns the turrets to it.",
                note=f"{pieces.ARROWS[side_towards(ghost.place, 0, each.place)]} "
                f"{DISTANCE[each.place - ghost.place]} · {verdicts[each.id].text}",
            )
            for each in sorted(enemies[:_LISTED], key=lambda each: each.id)
        )
        return Section("Nearest enemies" * bool(enemies), tuple(buttons), wide=True)

    def _outlook(self, view: State, route: Route) -> Preview:
        (after, ghost), path = self._foreseen(view, route), tuple(map(hex_of, route.path))
        if route.ram is not None:
            target = view.units[route.ram]
            words = (
                f"Ram at {pieces.speed_words(route.speed)}: {odds.of_ram(after, ghost, target).column} to hit"
            )
            return Preview(words, (*path, hex_of(target.place)))
        if route.end.drowned or not route.is_whole:
            return Preview(helm.route_words(route), path)
        chances = sights.prospects(after, ghost)
        best = sorted(chances, key=lambda each: -chances[each])[:_LISTED]
        shots = [f"{sights.percent(chances[each])} to hit {view.units[each].name}" for each in best]
        lines = (
            Shape("line", (path[-1], hex_of(view.units[each].place)), pieces.CRIMSON, True) for each in best
        )
        return Preview(
            "\n".join((helm.route_words(route), *(shots or ["No shot from here"]))), path, shapes=tuple(lines)
        )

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
        plot, ground = self._plot, view.setting.ground
        if other := view.standing().get(at):
            words = f"{other.name} {'has moved' if other.moved else 'moves later, by its chit'}"
            return ("A wreck fills that hex", r.MOVEMENT) if other.wreck else (words, r.INITIATIVE)
        if at not in ground.terrain or (
            at not in ground.paved and not multiplier(plot.unit, ground.terrain[at])
        ):
            return f"{plot.unit.name} cannot go there", r.MOVEMENT
        if plot.declared:
            return f"That is out of reach at {pieces.speed_words(plot.route.speed)}", r.SPEED
        return f"From {pieces.speed_words(plot.unit.was)}, that is out of reach in this turn", r.SPEED

    def _press(self, view: State, words: list[str]) -> None:
        plot, route = self._plot, self._plot.route
        match words:
            case ["step", control]:
                after = helm.stepped(plot, control)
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
            case ["quarry", enemy]:
                self._quarry, self._bearings = int(enemy), {}
            case ["turret", section, way]:
                self._bearings[section] = int(way)
            case ["swing", step]:
                ghost = self._foreseen(view, route)[1]
                self._bearings = {
                    it.id: (ghost.bearing(it.id) + int(step)) % 6 for it in ghost.sheet.sections
                }
            case [name] if name == UNDO:
                plot.undo()

    def _foreseen(self, view: State, route: Route) -> tuple[State, Unit]:
        """The position as if it had made this move, and were about to fire."""
        after = view.copy()
        ghost = after.units[self._plot.unit.id]
        after.phase, ghost.ramming = COMBAT, route.ram
        ghost.at, ghost.facing, ghost.speed = route.end.at, route.end.facing, route.speed

        def remoteness(enemy: Unit) -> tuple[bool, bool, int]:
            is_unseen = sight.why_unseen(after, ghost, enemy) is not None
            return enemy.id != self._quarry, is_unseen, DISTANCE[enemy.place - ghost.place]

        quarry = min(after.enemies(ghost.side), key=remoteness, default=None)
        aim = side_towards(ghost.place, 0, quarry.place) if quarry else ghost.facing
        free = (each.id for each in ghost.sheet.sections if not ghost.is_locked(each.id))
        ghost.turrets = {
            **ghost.turrets,
            **{it: (self._bearings.get(it, aim) - ghost.facing) % 6 for it in free},
        }
        return after, ghost

    def _facings(self, view: State) -> Iterator[Tag]:
        """About the end of the plot, the other ways in which it could end there."""
        plot, end = self._plot, self._plot.route.end
        is_open = plot.is_begun and plot.route.is_whole and not (plot.route.ram or end.exit or end.drowned)
        for way in plot.reach().facings(end.at) if is_open else ():
            if way != end.facing:
                here, there = centre(hex_of(end.at)), centre(hex_of(end.at + AROUND[way]))
                share = 0.5 if end.at + AROUND[way] in view.standing() else 0.85
                spot = Point(*(near + (far - near) * share for near, far in zip(here, there, strict=True)))
                yield Tag(spot, pieces.ARROWS[way], pieces.BLUE, f"face/{way}")
