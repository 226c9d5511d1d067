"""Selectors, numbers and conditions in words."""

from __future__ import annotations

from collections.abc import Callable
from math import prod

from ...model import expressions as e
from ...model.base import find
from ...model.problems import counted, figure
from .areas import Areas
from .english import dice, joined, plural, possessive, singular, span, spelt

_TESTS = {">=": "at least", ">": "more than", "=": "exactly", "<=": "at most", "<": "less than"}
_STATES = {
    "waiting": "waiting to enter",
    "on_map": "on the map",
    "destroyed": "destroyed",
    "captured": "captured",
    "gone": "destroyed or gone from the map",
    "immobile": "immobile for good",
    "stranded": "stranded with the track cut on both sides",
    "dormant": "not yet released",
}
_ARITHMETIC = {"sum": " plus ", "difference": " minus ", "product": " times "}
Counted = e.Features | e.HeldHexes | e.Markers


class Phrases(Areas):
    def units(self, selector: e.Selector) -> str:
        """Such as "Combine GEVs that have escaped", or "all units"."""
        return "all units" if selector == e.Selector() else self.subject(selector)[0]

    def each(self, selector: e.Selector) -> str:
        words, many = self.subject(selector, many=False)
        if selector.unit:
            return f"each of {words}" if many else words
        return f"each {words}"

    def subject(self, selector: e.Selector, many: bool = True) -> tuple[str, bool]:
        """The units with no word of quantity, and whether that is plural."""
        kinds = [self.type(each, many) for each in selector.types]
        classes = [self.unit_class(each, many) for each in selector.classes]
        word = "and" if many else "or"
        side = f"{self.side(selector.side)} " if selector.side else ""
        words = side + (joined(kinds or classes, word) or f"unit{'s' * many}")
        if kinds and classes:
            words += f" among the {joined(self.unit_class(each, True) for each in selector.classes)}"
        if selector.group:
            words += f" of {self.force(selector.group)}"
        if selector.unit:
            words, many = self.unit(selector.unit)
        if selector.tag:
            words += f" {self.tag([selector.tag])}"
        words += _sizes(selector)
        # "Unless captured" reads as one more fact about them.
        ruled_out = [each for each in selector.unless if each.state and each == e.Selector(state=each.state)]
        if others := [each for each in selector.unless if each not in ruled_out]:
            words += f" (other than {joined(map(self.units, others))})"
        facts = self._facts(selector, many)
        denials = [fact for each in ruled_out for fact in self._facts(each, many, negated=True)]
        if facts or denials:
            link = "that" if not selector.unit else "once they" if many else "once it"
            words += f" {link} " + " but ".join(filter(None, (joined(facts), joined(denials))))
        return words, many

    def _facts(self, selector: e.Selector, many: bool, negated: bool = False) -> list[str]:
        """What is so of the units, each starting with its verb."""
        state, never = selector.state, " not" * negated
        are, have = ("are" + never, "have" + never) if many else ("is" + never, "has" + never)
        by = f" by {self.side(selector.by)}" if selector.by else ""
        facts = []
        if state == "surviving":
            facts.append(
                f"{'do' if many else 'does'} not survive" if negated else f"survive{'s' * (not many)}"
            )
        elif state in ("destroyed", "captured"):
            facts.append(f"{are} {state}{by}")
        elif state and state != "escaped" and not (state == "on_map" and selector.zone):
            facts.append(f"{are} {_STATES[state]}")
        if by and state not in ("destroyed", "captured"):
            facts.append(f"{are} destroyed{by}")
        if selector.exit or state == "escaped":
            facts.append(f"{have} left by {self.exit(selector.exit)}" if selector.exit else f"{have} escaped")
        if selector.zone:
            facts.append(f"{are} {self.within(selector.zone)}")
        if selector.reached:
            facts.append(f"{have} reached {self.zone(selector.reached)}")
        return facts

    def fixed(self, number: e.Number) -> float | None:
        """Its value, if that is known before the game."""
        bid = self.scenario.bid
        match number:
            case int() | float():
                return number
            case e.ParameterValue() if not (bid and bid.parameter == number.parameter):
                parameter = find(self.scenario.parameters, number.parameter)
                return parameter.value if parameter else None
            case e.Steps() if (of := self.fixed(number.of)) is not None:
                return next((step.value for step in number.steps if of <= step.up_to), number.beyond)
            case e.Arithmetic():
                terms = [term for term in map(self.fixed, number.terms) if term is not None]
                return _worked_out(number.by, terms) if len(terms) == len(number.terms) else None
        return None

    def number(self, number: e.Number) -> str:
        """A figure, or a noun phrase such as "the number of Combine units"."""
        if (value := self.fixed(number)) is not None:
            return figure(value)
        match number:
            case e.ParameterValue():
                known = find(self.scenario.parameters, number.parameter)
                return "the winning bid" if known else "a missing number"
            case e.Turn():
                return "the turn number"
            case e.Points():
                return f"{possessive(self.side(number.side))} score"
            case e.Lead():
                return f"{possessive(self.side(number.side))} lead in victory points"
            case e.Total():
                what = "number" if number.measure == "count" else f"total {self.measure(number.measure)}"
                return f"the {what} of {self.subject(number.units)[0]}"
            case e.QuietTurns():
                return "the number of whole turns since the last combat"
            case e.Features() | e.HeldHexes() | e.Markers():
                return f"the number of {self.things(number)}"
            case e.TimesFired():
                trigger = self.named(self.scenario.triggers, number.trigger, "event")
                return f"the number of times that {trigger} has happened"
            case e.Roll():
                thrown = dice(number.dice)
                if number.faces != 6:
                    thrown = thrown.replace(" ", f" {number.faces}-sided ")
                plus = f" {'plus' if number.plus > 0 else 'minus'} {abs(number.plus)}" if number.plus else ""
                return f"the roll of {thrown}{plus}"
            case e.Arithmetic():
                terms = [self._term(term) for term in number.terms]
                if number.by in _ARITHMETIC or len(terms) == 1:
                    return _ARITHMETIC.get(number.by, "").join(terms)
                return f"the {number.by} of {joined(terms)}"
            case e.Steps():
                return f"a number that is {self.steps(number, figure)}"
        raise AssertionError(number)

    def _term(self, number: e.Number) -> str:
        compound = isinstance(number, e.Arithmetic | e.Steps) and self.fixed(number) is None
        compound = compound or (isinstance(number, e.Roll) and number.plus != 0)
        return f"({self.number(number)})" if compound else self.number(number)

    def steps(self, table: e.Steps, first: Callable[[float], str]) -> str:
        """Such as "8 up to turn 8, 5 on turns 9 to 10 and 3 after that"; `first` writes the first figure."""
        by_turn, parts = isinstance(table.of, e.Turn), list[str]()
        below: int | None = None
        for step in table.steps:
            if below is not None and step.up_to <= below:
                continue
            if below is None:
                least = step.up_to == 0 and isinstance(table.of, e.Total | Counted)
                of = f"if {self._term(table.of)} is {step.up_to}{' or less' * (not least)}"
                parts.append(f"{first(step.value)} {f'up to turn {step.up_to}' if by_turn else of}")
            else:
                when = f"on turn{'s' * (step.up_to > below + 1)}" if by_turn else "if it is"
                parts.append(f"{step.value} {when} {span(below + 1, step.up_to)}")
            below = step.up_to
        if not parts:
            return first(table.beyond)
        return joined([*parts, f"{table.beyond} {'after that' if by_turn else 'if it is more'}"])

    def amount(self, number: e.Number, noun: str, nouns: str = "") -> str:
        """Such as "3 hexes", or "as many hexes as the roll of one die"."""
        value, nouns = self.fixed(number), nouns or plural(noun)
        return f"as many {nouns} as {self.number(number)}" if value is None else counted(value, noun, nouns)

    def turn(self, number: e.Number) -> str:
        value = self.fixed(number)
        return f"the turn given by {self.number(number)}" if value is None else f"turn {figure(value)}"

    def things(self, counted: Counted, many: bool = True) -> str:
        """What a count of features, hexes or markers counts."""
        if isinstance(counted, e.HeldHexes):
            holds = "holds or was the last to hold" if counted.lasting else "holds"
            return f"hex{'es' * many} that {self.side(counted.side)} {holds} {self.within(counted.zone)}"
        where = f" {self.within(counted.zone)}" if counted.zone else ""
        if isinstance(counted, e.Markers):
            name = f" {self.named(self.scenario.markers, counted.marker, 'one')}" if counted.marker else ""
            state = "carried off the map" if counted.state == "escaped" else str(counted.state)
            by = self.side(counted.side) if counted.side else "any side"
            return f"marker{'s' * many}{name} {state} by {by}{where}"
        name = self.term(self.rules.sites, counted.what, "features")
        state = {"intact": "still intact", "damaged": "damaged but not destroyed"}.get(
            counted.state, "destroyed"
        )
        by = f" by {self.side(counted.by)}" if counted.by else ""
        return f"{name if many else singular(name)} {state}{by}{where}"

    def condition(self, condition: e.Condition) -> str:
        """A clause, such as "all Combine units are destroyed"."""
        match condition:
            case e.Compare():
                return self._comparison(condition)
            case e.UnitsAre():
                return self._units_are(condition)
            case e.TrackOpen():
                return self._track(condition, "unbroken track leads")
        if not condition.conditions:
            return "never" if condition.of == "any" else "always"
        if condition.of == "none":
            return self._clauses([self._denied(each) for each in condition.conditions], "and")
        if len(condition.conditions) == 1:
            return self.condition(condition.conditions[0])
        word = "and" if condition.of == "all" else "or"
        return self._clauses([self._clause(each, condition.of) for each in condition.conditions], word)

    def _clauses(self, clauses: list[str], word: str) -> str:
        return f"{', '.join(clauses[:-1])}, {word} {clauses[-1]}" if len(clauses) > 1 else clauses[0]

    def _clause(self, condition: e.Condition, inside: str) -> str:
        while isinstance(condition, e.Logic) and condition.of != "none" and len(condition.conditions) == 1:
            condition = condition.conditions[0]
        words = self.condition(condition)
        if not isinstance(condition, e.Logic) or len(condition.conditions) < 2:
            return words
        if condition.of == "any":
            return words if inside == "any" else f"(either {words})"
        return words if inside == "all" else f"({words})"

    def _denied(self, condition: e.Condition) -> str:
        match condition:
            case e.TrackOpen():
                return self._track(condition, "no unbroken track leads")
            case e.UnitsAre(quantifier="any" | "none"):
                opposite = "any" if condition.quantifier == "none" else "none"
                return self._units_are(condition.changed(quantifier=opposite))
            case e.UnitsAre() if condition.units.unit and not self.subject(condition.units)[1]:
                return self._units_are(condition.changed(quantifier="none"))
            case e.UnitsAre():
                return f"not {self._units_are(condition)}"
            case e.Logic(of="none"):
                return self._clause(condition.changed(of="any"), "all")
            case e.Logic(conditions=(only,)):
                return self._denied(only)
            case e.Compare() if condition.test != "=":
                test = {"<": ">=", "<=": ">", ">=": "<", ">": "<="}[condition.test]
                return self._comparison(condition.changed(test=test))
        return f"it is not so that {self._clause(condition, '')}"

    def _track(self, condition: e.TrackOpen, leads: str) -> str:
        train = "the train" if condition.units == e.Selector() else self.units(condition.units)
        return f"{leads} from {train} to {self.exit(condition.exit)}"

    def _comparison(self, condition: e.Compare) -> str:
        left, test, value = condition.left, condition.test, self.fixed(condition.right)
        if value is not None:
            if isinstance(left, e.Turn):
                when = {
                    "<": "before {}",
                    "<=": "{} or earlier",
                    "=": "{}",
                    ">=": "{} or later",
                    ">": "after {}",
                }
                return f"it is {when[test].format(self.turn(value))}"
            if isinstance(left, e.Lead) and test in (">=", ">") and value >= 0:
                margin = f"ahead by {_TESTS[test]} {counted(value, 'point')}"
                bare = "ahead" if test == ">" else "level or ahead"
                return f"{self.side(left.side)} is {margin if value else bare}"
            if isinstance(left, e.Features | e.Markers) and (test, value) in (("=", 0), ("<=", 0), ("<", 1)):
                return f"there are no {self.things(left)}"
            if isinstance(left, e.Markers) and left.side and left == e.Markers(side=left.side):
                how = "fewer than" if test == "<" else _TESTS[test]
                return f"{self.side(left.side)} holds {how} {counted(value, 'marker')}"
            if isinstance(left, e.Points):
                return f"{self.side(left.side)} has {_TESTS[test]} {counted(value, 'victory point')}"
            if isinstance(left, e.QuietTurns) and test == ">=" and value == int(value):
                return f"there has been no combat for {spelt(int(value))} whole turn{'s' * (value != 1)}"
        return f"{self.number(left)} is {_TESTS[test]} {self.number(condition.right)}"

    def _units_are(self, condition: e.UnitsAre) -> str:
        quantifier = condition.quantifier
        state = e.Selector(state=condition.state, exit=condition.exit, zone=condition.zone)
        words, many = self.subject(condition.units, many=quantifier == "all")
        share = "at least one" if quantifier == "any" else quantifier
        if not condition.units.unit:
            words = f"{'no' if share == 'none' else share} {words}"
        elif many:
            words = f"{share} of {words}"
            many = quantifier == "all"
        elif quantifier == "none":
            return f"{words} {joined(self._facts(state, False, negated=True), 'or')}"
        return f"{words} {joined(self._facts(state, many))}"


def _sizes(selector: e.Selector) -> str:
    smallest, largest = selector.smallest, selector.largest
    if smallest is None:
        return "" if largest is None else f" of size {largest} or less"
    return f" of size {smallest} or more" if largest is None else f" of size {span(smallest, largest)}"


def _worked_out(by: str, terms: list[float]) -> float:
    if by == "product":
        return prod(terms)
    if by == "difference":
        return terms[0] - sum(terms[1:])
    return sum(terms) if by == "sum" else min(terms) if by == "least" else max(terms)
