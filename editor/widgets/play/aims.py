"""A scenario's victory conditions in plain words, for the briefing."""

from __future__ import annotations

from ...engine.survey import Survey
from ...model import expressions as e
from ...model.base import find
from ...model.problems import figure
from ..describe import name_of

_TESTS = {">=": "at least", ">": "more than", "=": "exactly", "<=": "at most", "<": "less than"}
_STATES = {
    "on_map": "on the map",
    "gone": "destroyed or escaped",
    "immobile": "unable to move again",
    "waiting": "waiting to enter",
    "surviving": "alive",
}


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


class Aims:
    def __init__(self, survey: Survey) -> None:
        self._survey, self._scenario = survey, survey.scenario

    def condition(self, condition: e.Condition, inner: bool = False) -> str:
        if isinstance(condition, e.Compare):
            verb = "are" if isinstance(condition.left, e.Points) else "is"
            test = _TESTS[condition.test]
            return f"{self.number(condition.left)} {verb} {test} {self.number(condition.right)}"
        if isinstance(condition, e.UnitsAre):
            state = self._state(e.Selector(state=condition.state, exit=condition.exit, zone=condition.zone))
            units = self.units(condition.units)
            one, many = ("has", "have") if state == "escaped" else ("is", "are")
            if condition.units.unit:
                return f"{units} {one} {'not ' * (condition.quantifier == 'none')}{state}"
            share = {"all": "all", "any": "at least one", "none": "none"}[condition.quantifier]
            return f"{share} of {units} {many if share == 'all' else one} {state}"
        if isinstance(condition, e.TrackOpen):
            return f"the track is open for {self.units(condition.units)}"
        parts = [self.condition(each, len(condition.conditions) > 1) for each in condition.conditions]
        if not parts:
            return "never" if condition.of == "any" else "always"
        words = (", and " if condition.of == "all" else ", or ").join(parts)
        if condition.of == "none":
            words = f"it is not so that {words}"
        return f"({words})" if inner and len(parts) > 1 else words

    def number(self, number: e.Number) -> str:
        match number:
            case e.Points():
                return f"{self._survey.side_name(number.side)}'s victory points"
            case e.Lead():
                return f"{self._survey.side_name(number.side)}'s lead in victory points"
            case e.Total():
                measure = name_of(self._survey.rules.measures, number.measure).lower()
                return (
                    f"the {'number' if number.measure == 'count' else measure} of {self.units(number.units)}"
                )
            case e.Steps() if self._survey.value(number) is None:
                steps = ", ".join(f"{step.value} up to {step.up_to}" for step in number.steps)
                return f"a figure that goes by {self.number(number.of)} ({steps}, then {number.beyond})"
        value = self._survey.value(number)
        return "the turn" if value is None else figure(value)

    def units(self, selector: e.Selector) -> str:
        survey, scenario = self._survey, self._scenario
        kinds = [name_of(survey.rules.classes, each).lower() for each in selector.classes]
        kinds += [f"{survey.rules.catalogue[each].name} units" for each in selector.types]
        words = " or ".join(kinds) or "units"
        owner = f"{survey.side_name(selector.side)}'s" if selector.side else "the"
        words = f"{owner} {words}"
        if group := find(scenario.groups, selector.group):
            words += f" in “{group.name}”"
        if selector.tag:
            words += f" marked “{selector.tag}”"
        for group, unit in scenario.units():
            if unit.id == selector.unit:
                words = f"{survey.side_name(group.side)}'s {survey.type_name(unit)}"
                if (at := survey.hex_of(unit)) is not None:
                    words += f" (from {survey.labels([at])})"
        state = self._state(selector)
        link = "when" if selector.unit else "that have" if state == "escaped" else "that are"
        return f"{words} {link} {state}" if state else words

    def _state(self, selector: e.Selector) -> str:
        if way_out := find(self._scenario.exits, selector.exit):
            return f"off the map by “{way_out.name}”"
        if (
            selector.zone
            and (zone := self._survey.zone_name(selector.zone, "the objective area")) != "the map"
        ):
            return f"in {zone}"
        state = selector.state or ("on_map" if selector.zone else "")
        return _STATES.get(state, state)
