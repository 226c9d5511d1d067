"""A scenario's selectors, numbers and conditions, compiled to functions of a position."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping

from ..model import expressions as e
from ..model.scenario import Scenario
from ..model.zones import Zone
from .places import Area
from .roster import Piece, Position

Filter = Callable[[Piece], bool]
# These take the turn apart from the position, because a scoring rule asks as of a unit's last turn.
Amount = Callable[[Position, int], float]
Test = Callable[[Position, int], bool]

FATES: Mapping[e.UnitState, tuple[str, ...]] = {
    "waiting": ("waiting",),
    "on_map": ("on_map",),
    "escaped": ("escaped",),
    "destroyed": ("destroyed", "captured"),
    "captured": ("captured",),
    "surviving": ("waiting", "on_map", "escaped"),
    "gone": ("escaped", "destroyed", "captured"),
    "immobile": ("on_map",),
}
_COMPARISONS: Mapping[str, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}


class Questions:
    def __init__(
        self, scenario: Scenario, areas: Mapping[Zone, Area], points: Callable[[Position, str], float]
    ) -> None:
        self._parameters = {parameter.id: parameter.value for parameter in scenario.parameters}
        self._sides = [side.id for side in scenario.sides]
        self._areas = areas
        self._points = points

    def selector(self, selector: e.Selector) -> Filter:
        side, group, origin, tag = selector.side, selector.group, selector.unit, selector.tag
        types, classes, exit_id = selector.types, frozenset(selector.classes), selector.exit
        fates = FATES[selector.state] if selector.state else None
        immobile = selector.state == "immobile"
        places = None if selector.zone is None else self._areas[selector.zone].places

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

        return passes

    def number(self, number: e.Number) -> Amount:
        match number:
            case e.ParameterValue():
                return self.number(self._parameters[number.parameter])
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
                    piece.measure(measure) for piece in position.roster() if passes(piece)
                )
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
            case e.Logic():
                tests = [self.condition(each) for each in condition.conditions]
                if condition.of == "all":
                    return lambda position, turn: all(test(position, turn) for test in tests)
                wanted = condition.of == "any"
                return lambda position, turn: any(test(position, turn) for test in tests) == wanted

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
            answers = [in_state(piece) for piece in position.roster() if chosen(piece)]
            if quantifier == "all":
                return bool(answers) and all(answers)
            return any(answers) == (quantifier == "any")

        return holds
