"""Selectors, numbers and conditions as they read once part of a game is past.

A unit that is gone never changes again, so whatever a scenario asks of it has a fixed answer. That answer
takes its place, and the question is kept for the units that are left. Turns count from the present one.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ...maps.hexmap import HexMap
from ...model import expressions as e
from ...model.base import Record
from ...model.scenario import Scenario
from ...model.walk import records
from ...model.zones import Hexes, Zone
from ..places import Place, areas, hex_of
from ..questions import Questions, opening_rolls
from ..roster import Piece, Position, Site
from .algebra import (
    NEVER,
    NOBODY,
    also,
    compared,
    is_constant,
    logic,
    looked_up,
    plus,
    tagged,
    truth,
    worked_out,
)

R = TypeVar("R", bound=Record)
_CONDITIONS = (e.Compare, e.UnitsAre, e.TrackOpen, e.Logic)
_NUMBERS = (
    e.ParameterValue, e.Turn, e.Points, e.Lead, e.Total, e.QuietTurns, e.Features, e.HeldHexes, e.Markers,
    e.TimesFired, e.Roll, e.Arithmetic, e.Steps,
)  # fmt: skip
# These are known before the first turn.
_SETTLED = (e.ParameterValue, e.Roll, e.Arithmetic, e.Steps, e.Step)


@dataclass(slots=True)
class Cast:
    """The units of the new scenario, and the tags that stand in where one name is no longer enough."""

    # Those in play, and one of each sort that may yet come.
    pieces: Sequence[Piece] = ()
    # By the old id of a group or unit, and by a zone that some have reached.
    groups: dict[str, str] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)
    reached: dict[Zone, str] = field(default_factory=dict)


def is_gone(piece: Piece) -> bool:
    return piece.fate not in ("waiting", "on_map")


class Hindsight:
    def __init__(self, scenario: Scenario, position: Position, ask: Questions, hexmap: HexMap) -> None:
        """`scenario` is the very one from which `ask` was compiled."""
        self.scenario, self.position, self.ask, self._map = scenario, position, ask, hexmap
        self._areas = areas(scenario, hexmap)
        # The turns that are over.
        self.past = max(0, position.turn - 1)
        self.gone = [piece for piece in position.roster() if is_gone(piece)]
        self.cast = Cast()
        self.triggers = {
            each.id
            for each in scenario.triggers
            if (each.repeats or each.id not in position.ledger.fired) and not self.is_over(each.last_turn)
        }
        self._rolls = opening_rolls(scenario)

    def is_over(self, last_turn: e.Number | None) -> bool:
        settled = last_turn is not None and all(isinstance(each, _SETTLED) for each in records(last_turn))
        return last_turn is not None and settled and self.now(last_turn) <= self.past

    def now(self, number: e.Number) -> float:
        return self.ask.number(number)(self.position, self.position.turn)

    def turn(self, number: e.Number) -> e.Number:
        """A turn of the old game as one of the new. One that is over becomes the first."""
        shifted = plus(self.number(number), -self.past)
        return max(1, shifted) if is_constant(shifted) else shifted

    def record(self, record: R) -> R:
        """With every question in it rewritten. Its own numbers are not taken for turns."""
        changes = {name: new for name, old in record if (new := self._any(old)) != old}
        return record.changed(**changes) if changes else record

    def selector(self, selector: e.Selector) -> e.Selector | None:
        """None if no unit that is left, or is to come, could ever pass it."""
        identity = selector.changed(state=None, exit=None, zone=None, reached=None, by=None, unless=())
        if not any(map(self.ask.selector(identity), self.cast.pieces)):
            return None
        new = selector.changed(unless=[it for each in selector.unless if (it := self.selector(each))])
        if tag := self.cast.groups.get(selector.group or ""):
            new = tagged(new.changed(group=None), tag)
        if tag := self.cast.units.get(selector.unit or ""):
            new = tagged(new.changed(unit=None), tag)
        if selector.reached and (tag := self.cast.reached.get(selector.reached)):
            new = also(new.changed(reached=None), e.Selector(reached=selector.reached), e.Selector(tag=tag))
        return new

    def number(
        self, number: e.Number, turn: int | None = None, banked: Mapping[str, int] | None = None
    ) -> e.Number:
        """`turn` fixes the turn. `banked` points are those that a scoring rule would no longer count."""
        match number:
            case e.ParameterValue():
                return self.now(number)
            case e.Roll() if any(known is number for known in self._rolls):
                return self.now(number)
            case e.Turn():
                return plus(number, self.past) if turn is None else turn
            case e.Points() if banked:
                return plus(number, banked.get(number.side, 0))
            case e.Lead() if banked:
                points = {side: plus(e.Points(side=side), so_far) for side, so_far in banked.items()}
                own = points.pop(number.side, 0)
                return worked_out("difference", (own, worked_out("greatest", points.values() or (0,))))
            case e.Total():
                lost = sum(piece.measure(number.measure) for piece in self.departed(number.units))
                left = self.selector(number.units)
                return plus(number.changed(units=left), lost) if left else lost
            case e.Features():
                return self._features(number)
            case e.Markers():
                left_over = self.markers(number)
                return plus(left_over or 0, len(self.escaped(number)))
            case e.TimesFired():
                return plus(number if number.trigger in self.triggers else 0, self.now(number))
            case e.Arithmetic():
                return worked_out(number.by, (self.number(each, turn, banked) for each in number.terms))
            case e.Steps():
                return looked_up(number, self.number(number.of, turn, banked))
        return number

    def condition(self, condition: e.Condition, banked: Mapping[str, int] | None = None) -> e.Condition:
        match condition:
            case e.Compare():
                left, right = (self.number(each, None, banked) for each in (condition.left, condition.right))
                return compared(condition, left, right)
            case e.UnitsAre():
                return self._units_are(condition)
            case e.TrackOpen():
                trains = self.selector(condition.units)
                return condition.changed(units=trains) if trains else NEVER
            case e.Logic():
                return logic(condition.of, (self.condition(each, banked) for each in condition.conditions))

    def departed(self, selector: e.Selector) -> list[Piece]:
        return list(filter(self.ask.selector(selector), self.gone))

    def harmed(self, features: e.Features) -> list[Site]:
        """Those that count now, and that the new scenario will take for part of its map."""
        if features.state == "intact":
            return []
        return [
            site
            for site in self.position.sites(features.what, features.state)
            if features.by is None or (site.blame and site.blame.side == features.by)
            if features.zone is None or not self._areas[features.zone].places.isdisjoint(site.places)
        ]

    def finished_off(self, features: e.Features, sites: Collection[Site]) -> e.Features:
        """Those of these damaged sites that are destroyed later, and so are damaged no longer."""
        places = [at for site in sites for at in site.places]
        return e.Features(what=features.what, state="destroyed", zone=self.zone(places))

    def zone(self, places: Collection[Place]) -> Hexes:
        return Hexes(hexes=tuple(self._map.frame.spot(hex_of(at)) for at in sorted(places)))

    def markers(self, markers: e.Markers) -> e.Markers | None:
        """None if it could count only markers that have left the map."""
        flags = self.position.ledger.flags.items()
        there = any(flag.escaped is None and markers.marker in (None, name) for name, flag in flags)
        return markers if there else None

    def escaped(self, markers: e.Markers) -> list[int]:
        """The turns on which the markers that it counts left the map."""
        if markers.state == "carried":
            return []
        return list(self.ask.tally(markers.changed(state="escaped"))(self.position))

    def _features(self, features: e.Features) -> e.Number:
        sites = self.harmed(features)
        if sites and features.state == "damaged":
            left = worked_out("difference", (features, self.finished_off(features, sites)))
            return plus(left, len(sites))
        return plus(features, len(sites))

    def _units_are(self, condition: e.UnitsAre) -> e.Condition:
        wanted = e.Selector(state=condition.state, exit=condition.exit, zone=condition.zone)
        answers = list(map(self.ask.selector(wanted), self.departed(condition.units)))
        left = self.selector(condition.units)
        if condition.quantifier != "all":
            if any(answers) or left is None:
                return truth(any(answers) == (condition.quantifier == "any"))
            return condition.changed(units=left)
        if not all(answers) or left is None:
            return truth(bool(answers) and all(answers))
        rest = condition.changed(units=left)
        if not answers or self._is_never_empty(condition.units):
            return rest
        # "All" fails where there are none, but here there were some.
        return logic("any", (rest, e.Compare(left=e.Total(units=left), test="=", right=0)))

    def _is_never_empty(self, selector: e.Selector) -> bool:
        lasting = all(
            (each.state, each.exit, each.zone, each.reached, each.by) == (None,) * 5
            for each in records(selector)
            if isinstance(each, e.Selector)
        )
        passes = self.ask.selector(selector)
        return lasting and any(passes(piece) and not is_gone(piece) for piece in self.position.roster())

    def _any(self, value: Any) -> Any:
        if isinstance(value, e.Selector):
            return self.selector(value) or NOBODY
        if isinstance(value, _CONDITIONS):
            return self.condition(value)
        if isinstance(value, _NUMBERS):
            return self.number(value)
        if isinstance(value, Record):
            return self.record(value)
        return tuple(map(self._any, value)) if type(value) is tuple else value
