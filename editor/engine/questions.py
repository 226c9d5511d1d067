"""A scenario's selectors, numbers and conditions, compiled to functions of a position."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from ..model import expressions as e
from ..model.scenario import Scenario
from ..model.walk import records
from ..model.zones import Zone
from .places import Area, Place
from .roster import Piece, Position

Filter = Callable[[Piece], bool]
# These take the turn apart from the position, because a scoring rule asks as of a unit's last turn.
Amount = Callable[[Position, int], float]
Test = Callable[[Position, int], bool]
# The things that a number counts, each as the turn on which it came to count.
Tally = Callable[[Position], Iterable[int]]

FATES: Mapping[e.UnitState, tuple[str, ...]] = {
    "waiting": ("waiting",),
    "on_map": ("on_map",),
    "escaped": ("escaped",),
    "destroyed": ("destroyed", "captured"),
    "captured": ("captured",),
    "surviving": ("waiting", "on_map", "escaped"),
    "gone": ("escaped", "destroyed", "captured"),
    "immobile": ("on_map",),
    "stranded": ("on_map",),
    "dormant": ("waiting", "on_map"),
}
ARITHMETIC: Mapping[str, Callable[[Sequence[float]], float]] = {
    "sum": sum,
    "difference": lambda terms: terms[0] - sum(terms[1:]),
    "product": math.prod,
    "least": min,
    "greatest": max,
}
_COMPARISONS: Mapping[str, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}


def opening_rolls(scenario: Scenario) -> list[e.Roll]:
    """The dice that are thrown once, before set-up."""
    parts = tuple(value for name, value in scenario if name not in ("triggers", "variants", "map"))
    windows = tuple((trigger.first_turn, trigger.last_turn) for trigger in scenario.triggers)
    return [each for each in records((parts, windows)) if isinstance(each, e.Roll)]


def with_separate_rolls(scenario: Scenario) -> Scenario:
    """Each place that calls for dice has its own, even where an edit has put one record in several."""
    rolls = [id(each) for each in records(scenario.changed(variants=())) if isinstance(each, e.Roll)]
    if len(set(rolls)) == len(rolls):
        return scenario
    return scenario.changed(**scenario.model_dump(mode="json", exclude={"map", "variants"}))


def _all_hold(tests: Sequence[Test], position: Position, turn: int) -> bool:
    for test in tests:  # noqa: SIM110
        if not test(position, turn):
            return False
    return True


class Questions:
    def __init__(
        self, scenario: Scenario, areas: Mapping[Zone, Area], points: Callable[[Position, str], float]
    ) -> None:
        self._parameters = {parameter.id: parameter.value for parameter in scenario.parameters}
        self._sides = [side.id for side in scenario.sides if not side.neutral]
        self._exits = {way_out.id: way_out.zone for way_out in scenario.exits}
        # Equal rolls in different places are different throws, so they go by identity.
        self.opening_rolls = opening_rolls(scenario)
        self._areas = areas
        self._points = points

    def selector(self, selector: e.Selector) -> Filter:
        side, group, origin, tag = selector.side, selector.group, selector.unit, selector.tag
        types, classes, exit_id = selector.types, frozenset(selector.classes), selector.exit
        fates = FATES[selector.state] if selector.state else None
        immobile = selector.state == "immobile"
        places = self._places(selector.zone)

        def passes(piece: Piece) -> bool:
            return (
                (side is None or piece.side == side)
                and (group is None or piece.group == group)
                and (origin is None or piece.origin == origin)
                and (fates is None or piece.fate in fates)
                and (tag is None or tag in piece.tags)
                and (not types or piece.type in types)
                and (not classes or not classes.isdisjoint(piece.classes))
                and (not immobile or piece.immobile)
                and (exit_id is None or piece.exit == exit_id)
                and (places is None or piece.at in places)
            )

        if rare := self._rare_filters(selector):
            return lambda piece: passes(piece) and all(each(piece) for each in rare)
        if tag is not None or types or classes or immobile or places is not None or exit_id is not None:
            return passes
        # Most selectors ask one thing, and are asked of every unit again and again.
        match side, group, origin, fates:
            case str(), None, None, None:
                return lambda piece: piece.side == side
            case None, None, str(), None:
                return lambda piece: piece.origin == origin
            case None, None, None, tuple(wanted):
                return lambda piece: piece.fate in wanted
        return passes

    def number(self, number: e.Number) -> Amount:
        match number:
            case e.ParameterValue(parameter=name):
                value = self._parameters[name]
                return lambda position, turn: position.ledger.parameters.get(name, value)
            case e.Turn():
                return lambda position, turn: turn
            case e.Points(side=side):
                return lambda position, turn: self._points(position, side)
            case e.Lead(side=side):
                others = [other for other in self._sides if other != side]
                return lambda position, turn: (
                    self._points(position, side)
                    - max((self._points(position, other) for other in others), default=0)
                )
            case e.Total(measure=measure):
                passes = self.selector(number.units)
                return lambda position, turn: sum(
                    [piece.measure(measure) for piece in filter(passes, position.roster())]
                )
            case e.QuietTurns():
                return lambda position, turn: max(0, position.turn - 1 - position.ledger.fought)
            case e.Features() | e.HeldHexes() | e.Markers():
                things = self.tally(number)
                return lambda position, turn: sum(1 for _ in things(position))
            case e.TimesFired(trigger=name):
                return lambda position, turn: position.ledger.fired.get(name, (0,))[0]
            case e.Roll():
                return self._roll(number)
            case e.Arithmetic():
                terms, combine = [self.number(each) for each in number.terms], ARITHMETIC[number.by]
                return lambda position, turn: combine([term(position, turn) for term in terms])
            case e.Steps():
                return self._steps(number)
            case _:
                return lambda position, turn: number

    def condition(self, condition: e.Condition) -> Test:
        match condition:
            case e.Compare():
                left, right = self.number(condition.left), self.number(condition.right)
                holds = _COMPARISONS[condition.test]
                return lambda position, turn: holds(left(position, turn), right(position, turn))
            case e.UnitsAre():
                return self._units_are(condition)
            case e.TrackOpen():
                return self._track_open(condition)
            case e.Logic():
                tests = [self.condition(each) for each in condition.conditions]
                if len(tests) == 1 and condition.of in ("all", "any"):
                    return tests[0]
                if condition.of == "all":
                    return partial(_all_hold, tests)
                wanted = condition.of == "any"
                return lambda position, turn: any(test(position, turn) for test in tests) == wanted

    def tally(self, things: e.Features | e.HeldHexes | e.Markers) -> Tally:
        places = self._places(things.zone)
        match things:
            case e.Features(what=what, state=state, by=by):
                return lambda position: (
                    site.blame.turn if site.blame else position.turn
                    for site in position.sites(what, state)
                    if places is None or not places.isdisjoint(site.places)
                    if by is None or (site.blame and site.blame.side == by)
                )
            case e.HeldHexes(side=side, lasting=lasting):
                ordered = self._areas[things.zone].ordered
                return lambda position: (
                    position.turn
                    for at in ordered
                    if (position.occupier(at) or (lasting and position.ledger.held.get(at))) == side
                )
            case e.Markers():
                return self._markers(things, places)

    def _places(self, zone: Zone | None) -> frozenset[Place] | None:
        return None if zone is None else self._areas[zone].places

    def _rare_filters(self, selector: e.Selector) -> list[Filter]:
        found: list[Filter] = []
        if selector.state in ("stranded", "dormant"):
            found.append(operator.attrgetter(selector.state))
        if (reached := self._places(selector.reached)) is not None:
            found.append(lambda piece: piece.at in reached or not reached.isdisjoint(piece.visited))
        if (by := selector.by) is not None:
            found.append(lambda piece: piece.lost_to == by)
        if (smallest := selector.smallest) is not None:
            found.append(lambda piece: piece.size >= smallest)
        if (largest := selector.largest) is not None:
            found.append(lambda piece: piece.size <= largest)
        if others := [self.selector(each) for each in selector.unless]:
            found.append(lambda piece: not any(other(piece) for other in others))
        return found

    def _roll(self, roll: e.Roll) -> Amount:
        for slot, known in enumerate(self.opening_rolls):
            if known is roll:
                return lambda position, turn: position.ledger.rolls[slot]
        return lambda position, turn: position.throw(roll)

    def _markers(self, wanted: e.Markers, places: frozenset[Place] | None) -> Tally:
        def found(position: Position) -> Iterable[int]:
            for name, flag in position.ledger.flags.items():
                carried = flag.carrier is not None
                at = flag.at if flag.carrier is None else position.whereabouts(flag.carrier)
                if (
                    flag.holder is not None
                    and wanted.marker in (None, name)
                    and wanted.side in (None, flag.holder)
                    and {"held": True, "carried": carried, "escaped": flag.escaped is not None}[wanted.state]
                    and (places is None or at in places)
                ):
                    yield position.turn if flag.escaped is None else flag.escaped

        return found

    def _track_open(self, condition: e.TrackOpen) -> Test:
        chosen, way_out = self.selector(condition.units), self._areas[self._exits[condition.exit]].places
        return lambda position, turn: any(
            not way_out.isdisjoint(position.rail_exits(piece.at))
            for piece in position.roster()
            if piece.at is not None and "train" in piece.classes and chosen(piece)
        )

    def _steps(self, table: e.Steps) -> Amount:
        of, beyond = self.number(table.of), table.beyond
        steps = [(step.up_to, step.value) for step in table.steps]

        def look_up(position: Position, turn: int) -> float:
            found = of(position, turn)
            return next((value for up_to, value in steps if found <= up_to), beyond)

        return look_up

    def _units_are(self, condition: e.UnitsAre) -> Test:
        chosen, quantifier = self.selector(condition.units), condition.quantifier
        in_state = self.selector(e.Selector(state=condition.state, exit=condition.exit, zone=condition.zone))

        def holds(position: Position, turn: int) -> bool:
            answers = map(in_state, filter(chosen, position.roster()))
            if quantifier == "all":
                return next(answers, False) and all(answers)
            return any(answers) == (quantifier == "any")

        return holds
