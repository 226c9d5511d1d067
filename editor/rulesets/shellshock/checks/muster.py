"""The vehicles that a game could have, where they could start, and the most that can be scored."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil, floor, inf

from ....engine.bounds import ANY_COUNT, ANYTHING, Span
from ....engine.kit.prospects import Prospects, missing_units, never_holding
from ....engine.places import Place, hex_of, place_of
from ....engine.survey import Survey
from ....model import expressions as e
from ....model.forces import Budget
from ....model.problems import Part, Problem, Where, warning
from ....model.walk import records
from .. import deployment
from ..kinds import SPEED
from ..state import Setting, State, Unit


class Muster(Prospects[Unit]):
    def __init__(self, survey: Survey) -> None:
        self.setting = setting = Setting(survey.scenario)
        super().__init__(survey, setting)
        self.view = State(setting)
        self.groups = {group.id: group for group in survey.scenario.groups}
        # The scenario's own records, which a fix must be given.
        self.listed = {unit.id: unit for _, unit in survey.scenario.units()}
        self._starts: dict[object, frozenset[Place]] = {}
        for unit in self.everyone:
            listed = setting.listed.get(unit.origin)
            unit.count = listed.count if listed else 0
            if listed and (at := survey.hex_of(listed)) is not None:
                unit.at, unit.fate = place_of(at), "on_map"
        self.fixed = [unit for unit in self.everyone if unit.at is not None]
        # A type that no budget has enough left for is never in the game.
        self.everyone = [
            unit for unit in self.everyone if unit.origin or self.price(unit) <= self.left(unit).high + 1e-9
        ]

    def price(self, unit: Unit) -> float:
        purse = self.setting.forces[unit.group].purses.get(unit.budget or "")
        return float(purse.prices.get(unit.type, 0)) if purse else 0

    def left(self, unit: Unit) -> Span:
        """Of the budget that would buy it, after the units that the scenario charges to that."""
        group, budget = self.groups[unit.group], self.budget(unit)
        prices = self.setting.forces[group.id].purses[budget.id].prices
        spent = float(sum(prices.get(it.type, 0) * it.count for it in group.units if it.budget == budget.id))
        return self.at_setup(budget.amount).minus(Span(spent, spent))

    def starts(self, unit: Unit) -> frozenset[Place]:
        if unit.at is not None:
            return frozenset([unit.at])
        listed = self.setting.listed.get(unit.origin)
        key = unit.group, unit.type, listed.stats.get(SPEED) if listed else None
        if key not in self._starts:
            self._starts[key] = frozenset(deployment.hexes_for(self.view, unit))
        return self._starts[key]

    def first_turn(self, unit: Unit) -> int:
        """The earliest in which it can be on the map."""
        arrival = self.groups[unit.group].arrival
        return ceil(max(self.of(arrival.turn, blind=True).low, 1)) if arrival and unit.at is None else 1

    def first_move(self, unit: Unit) -> int:
        held = self.groups[unit.group].moves_from
        return ceil(max(self.first_turn(unit), 1 if held is None else self.of(held, blind=True).low))

    def name(self, unit: Unit) -> str:
        listed = self.setting.listed.get(unit.origin)
        if listed and listed.at:
            return self.survey.unit_name(self.groups[unit.group], listed)
        return f"{self.survey.side_name(unit.side)}'s {(listed and listed.name) or unit.kind.name}"

    def where(self, part: Part, item_id: str | None, places: frozenset[Place]) -> Where:
        return self.survey.where(part, item_id, map(hex_of, places))

    def points(self, side: str) -> Span:
        victory = self.survey.scenario.victory
        if any(score.side == side for score in victory.scoring):
            return ANYTHING
        foes = [unit for unit in self.everyone if unit.side != side]
        return Span(0, self._most(foes, "ecv") if victory.standard_points else 0)

    def counted(self, number: e.Total | e.Features | e.HeldHexes | e.Markers | e.TimesFired) -> Span:
        match number:
            case e.Total():
                return Span(0, self._most(self.units(number.units), number.measure))
            case e.HeldHexes():
                return Span(0, len(self.setting.areas[number.zone].places))
            case e.Markers():
                # Nothing carries a marker in Shellshock.
                named = [each for each in self.survey.scenario.markers if number.marker in (None, each.id)]
                return Span(0, len(named) * (number.state == "held"))
        return ANY_COUNT

    def budget(self, unit: Unit) -> Budget:
        return next(each for each in self.groups[unit.group].budgets if each.id == unit.budget)

    def _most(self, units: list[Unit], measure: str) -> float:
        """Each budget is taken to go wholly on the best bargain."""
        bargains: dict[object, float] = {}
        for unit in (each for each in units if not each.origin):
            key, worth = (unit.group, unit.budget), self.left(unit).high / self.price(unit)
            bargains[key] = max(bargains.get(key, 0), worth * unit.measure(measure))
        most = sum(unit.count * unit.measure(measure) for unit in units) + sum(bargains.values())
        return floor(most + 1e-9) if most < inf else inf


def scoring_problems(muster: Muster) -> Iterator[Problem]:
    for item in muster.survey.items():
        if item.part in ("score", "level", "victory", "exit"):
            # One cause is enough.
            causes = list(missing_units(muster, item))
            if any(isinstance(it, e.Markers) and not muster.counted(it).high for it in records(item.content)):
                lack = "markers that are carried" if muster.survey.scenario.markers else "objective markers"
                message = f"{item.name} refers to {lack}, and there are none. Change it, or remove it."
                causes.append(warning("no-such-markers", message, item.where))
            yield from causes[:1] or never_holding(muster, item)
