"""What a scenario means, apart from its ids, its prose and the way in which it happens to say things."""

import operator
from collections.abc import Mapping
from itertools import groupby

from hexwright.engine.match import Match
from hexwright.engine.survey import Survey
from hexwright.model import expressions as e
from hexwright.model import zones as z
from hexwright.model.base import Record
from hexwright.model.forces import Budget, Unit
from hexwright.model.reinforcements import Table
from hexwright.rulesets import ruleset

_WORDS = {"id", "name", "colour", "title", "author", "briefing", "notes", "draw"}
# Their uses are worked out in place.
_NAMED = {"parameters", "zones", "variants"}
_TESTS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}


def meaning(scenario):
    """Zones as hexes, numbers as values, references as positions, and levels as results by the lead."""
    survey = Survey(scenario, ruleset(scenario.ruleset))
    units = [unit for _, unit in scenario.units()]
    lists = {"side": scenario.sides, "by": scenario.sides, "unit": units, "exit": scenario.exits}

    def of(value, field=""):
        match value:
            case str() if field in lists:
                return [each.id for each in lists[field]].index(value)
            case tuple() if field == "levels":
                return _bands(scenario)
            case e.Logic(of="all", conditions=(only,)):
                return of(only)
            case tuple():
                return [of(each) for each in value]
            case Mapping():
                return dict(value)
            case e.ParameterValue():
                return survey.value(value)
            case Record() if type(value).__module__ == z.__name__:
                return sorted(map(survey.map.frame.label, survey.zones.hexes(value)))
            case Record():
                return fields(value) | exactly(value)
        return value

    def fields(record):
        return {name: of(each, name) for name, each in record if name not in _WORDS | _NAMED}

    def exactly(record):
        match record:
            case Unit():
                usual = {stat.id: stat.default for stat in survey.rules.catalogue[record.type].stats}
                return {"stats": usual | dict(record.stats)}
            case Budget():
                prices = {
                    name: kind.price(record) for name, kind in survey.rules.catalogue_for(scenario).items()
                }
                return {"allow": prices, "deny": None}
            case Table():
                return {name: by_roll(getattr(record, name)) for name in ("units", "entries")}
        return {}

    def by_roll(rows):
        chosen = (next((row for row in rows if roll <= row.up_to), rows[-1]) for roll in range(1, 25))
        return [fields(row) | {"up_to": None} for row in chosen]

    return fields(scenario)


def _bands(scenario):
    """Each run of the first side's leads that gives one result: where it starts, who wins, and how well."""
    sides = [side.id for side in scenario.sides]
    return [
        (next(leads), *((sides.index(level.winner), level.degree) if level and level.winner else ()))
        for level, leads in groupby(range(-300, 301), lambda lead: _level(scenario, lead))
    ]


def _level(scenario, lead):
    def holds(condition):
        if isinstance(condition, e.Logic):
            assert condition.of == "all"
            return all(map(holds, condition.conditions))
        assert isinstance(condition.left, e.Lead)
        own = lead if condition.left.side == scenario.sides[0].id else -lead
        return _TESTS[condition.test](own, condition.right)

    return next((level for level in scenario.victory.levels if holds(level.when)), None)


def game(scenario, seed):
    """The kinds of all the events of one game between bots, and how it ended."""
    match = Match(ruleset(scenario.ruleset), scenario, seed)
    result = match.play_out({})
    return [type(event).__name__ for event in match.events], result
