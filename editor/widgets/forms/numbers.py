"""Any number of a scenario: typed in, a parameter, something counted in the game, dice, a sum or a table."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QGridLayout, QWidget

from ...edits.paths import Path, appended, replaced
from ...model import expressions as e
from ...model import zones as z
from ...model.base import find, fresh_id
from ...model.scenario import Parameter
from ..labels import ask_text, label, tooltip
from .choices import reference
from .controls import Ask, Choice, including
from .form import Form
from .layout import column, indented, row
from .popout import DEEPEST, ROOMY, can_nest, pop_out
from .reading import reads_as
from .selectors import units_picker, zone_line

MOST = 1_000_000
_NEW_PARAMETER = Ask()
_OTHERWISE = (
    "It can instead be a parameter that players set, a roll of the dice, or something counted in the game."
)
_OPERATIONS: list[Choice] = [
    ("sum", "Added together"),
    ("difference", "The first, less the rest"),
    ("product", "Multiplied together"),
    ("least", "The least of"),
    ("greatest", "The greatest of"),
]
_SITE_STATES: list[Choice] = [(state, state) for state in ("destroyed", "damaged", "intact")]
_MARKER_STATES: list[Choice] = [("held", "held"), ("carried", "carried"), ("escaped", "carried off the map")]
# The field that tells apart the choices of one kind of number.
_DETAIL = {"parameter": "parameter", "points": "side", "lead": "side", "total": "measure"}

_Source = tuple[str, str | None]


def _source(value: e.Number) -> _Source:
    if isinstance(value, int | float):
        return "fixed", None
    return value.kind, getattr(value, _DETAIL[value.kind]) if value.kind in _DETAIL else None


def _sources(form: Form, path: Path, value: e.Number) -> Iterator[Choice]:
    scenario = form.scenario
    yield ("fixed", None), "Fixed"
    yield from ((("parameter", each.id), each.name) for each in scenario.parameters)
    if isinstance(value, int | float) and float(value).is_integer():
        yield _NEW_PARAMETER, "Make this a parameter…"
    yield None
    yield ("roll", None), "A roll of the dice"
    if can_nest(path) or isinstance(value, e.Steps | e.Arithmetic):
        yield ("steps", None), "A table, by turn or count"
        yield ("arithmetic", None), "Arithmetic"
    yield None
    yield ("turn", None), "The turn"
    yield ("quiet_turns", None), "Turns without combat"
    sides = [side for side in scenario.sides if not side.neutral or side.id == _source(value)[1]]
    yield from ((("points", side.id), f"{side.name}'s victory points") for side in sides)
    yield from ((("lead", side.id), f"{side.name}'s lead in points") for side in sides)
    yield from ((("total", term.id), term.name) for term in form.rules.measures)
    for kind, words, things in (
        ("features", "Map features", form.rules.sites),
        ("held", "Hexes held", scenario.sides and form.plays("Scenario.zones")),
        ("markers", "Objective markers", form.plays("Scenario.markers")),
        ("fired", "Times a trigger has fired", scenario.triggers),
    ):
        if things or kind == _source(value)[0]:
            yield (kind, None), words


def fresh_count(form: Form, kind: str, side: str | None = None) -> e.Features | e.HeldHexes | e.Markers:
    """One of the things on the map that a scoring rule can pay for."""
    scenario = form.scenario
    if kind == "features":
        return e.Features(what=form.rules.sites[0].id)
    if kind == "markers":
        return e.Markers(side=side)
    zone = z.Named(zone=scenario.zones[0].id) if scenario.zones else z.Everywhere()
    return e.HeldHexes(side=side or scenario.sides[0].id, zone=zone)


def _fresh(form: Form, source: _Source, old: e.Number, lowest: int) -> Any:
    """It keeps what it can of the old number."""
    kind, detail = source
    known = form.survey.value(old)
    if known is None:
        known = old.steps[0].value if isinstance(old, e.Steps) and old.steps else max(lowest, 0)
    known = max(-MOST, min(known, MOST))
    match kind:
        case "fixed":
            return known
        case "steps":
            return e.Steps(of=e.Turn(), steps=(e.Step(up_to=5, value=round(known)),), beyond=max(lowest, 0))
        case "arithmetic":
            return e.Arithmetic(terms=(old, 1))
        case "total":
            units = old.units if isinstance(old, e.Total) else e.Selector(state="surviving")
            return e.Total(measure=str(detail), units=units)
        case "features" | "held" | "markers":
            return fresh_count(form, kind)
        case "fired":
            return e.TimesFired(trigger=form.scenario.triggers[0].id)
    return {"kind": kind} | ({_DETAIL[kind]: detail} if detail else {})


def _make_parameter(form: Form, path: Path, what: str, lowest: int, parent: QWidget) -> None:
    name = ask_text(parent.window(), "New parameter", "Players may set it before a game. Its name:", what)
    if name is None:
        return
    scenario, value, name = form.scenario, int(form.get(path)), name.strip() or what
    parameter = Parameter(
        id=fresh_id(name, scenario.parameters),
        name=name,
        value=value,
        lowest=min(value, max(lowest, 0)),
        highest=max(2 * value, 100),
    )
    scenario = appended(scenario, ("parameters",), parameter)
    form.document.commit(
        "Add a parameter", replaced(scenario, path, e.ParameterValue(parameter=parameter.id))
    )


def _parameter_box(form: Form, parameter: Parameter) -> QWidget:
    path = ("parameters", form.scenario.parameters.index(parameter), "value")
    box = form.number(path, parameter.name, parameter.lowest, parameter.highest)

    def follow() -> None:
        # Another row may show the same parameter.
        if box.value() != form.get(path):
            with QSignalBlocker(box):
                box.setValue(form.get(path))

    form.watch(follow)
    return box


def number_parts(
    form: Form, path: Path, what: str, lowest: int = -MOST, decimals: int = 0, depth: int = 0
) -> tuple[QWidget, QWidget | None]:
    """The number's first line, and the lines that belong under it."""
    value: e.Number = form.get(path)

    def store(new: Any) -> None:
        if new is _NEW_PARAMETER:
            _make_parameter(form, path, what, lowest, source)
        else:
            form.set(path, _fresh(form, new, form.get(path), lowest), what)

    choices = including(list(_sources(form, path, value)), _source(value), "Something that was removed")
    source = form.pick(
        (*path, "source"), f"{what}: where the number comes from", choices, _source(value), store
    )
    if isinstance(value, int | float):
        source.shrink("Fixed")
        source.setToolTip(tooltip(f"{what} is a fixed number.", _OTHERWISE))
        return row(form.number(path, what, lowest, MOST, decimals), source), None
    if isinstance(value, e.ParameterValue):
        parameter = find(form.scenario.parameters, value.parameter)
        return row(_parameter_box(form, parameter) if parameter else None, source), None
    if depth > DEEPEST and isinstance(value, e.Steps | e.Arithmetic):
        opener = pop_out(
            form,
            (*path, "open"),
            "Edit it",
            what,
            lambda new: amount(new, path, what, lowest, decimals, ROOMY),
        )
        return row(source), column(reads_as(form, lambda words: words.number(form.get(path))), row(opener))
    return row(source), details(form, path, depth, lowest)


def amount(
    form: Form, path: Path, what: str, lowest: int = -MOST, decimals: int = 0, depth: int = 0
) -> QWidget:
    first, rest = number_parts(form, path, what, lowest, decimals, depth)
    return column(first, rest) if rest else first


def details(form: Form, path: Path, depth: int = 0, lowest: int = -MOST) -> QWidget | None:
    """All that there is to say about a number, once its kind is chosen."""
    scenario = form.scenario
    match value := form.get(path):
        case e.Total():
            return column(*units_picker(form, (*path, "units"), depth=depth, stated=True))
        case e.Features():
            by = reference(form, (*path, "by"), "Side that did the damage", scenario.sides, "any side")
            return column(
                reference(form, (*path, "what"), "Kind of feature", form.rules.sites),
                row("that are", form.choice((*path, "state"), "State", _SITE_STATES)),
                row("by", by) if value.state != "intact" or value.by else None,
                zone_line(form, (*path, "zone"), depth, "any place"),
            )
        case e.HeldHexes():
            return column(
                row("by", reference(form, (*path, "side"), "Side that holds them", scenario.sides)),
                zone_line(form, (*path, "zone"), depth),
                form.check(
                    (*path, "lasting"),
                    "Still held once left",
                    value.lasting,
                    lambda on: form.set((*path, "lasting"), on, "holding"),
                    "The side keeps a hex that it has left, until an enemy ends a movement phase there.",
                ),
            )
        case e.Markers():
            return column(
                reference(form, (*path, "marker"), "Marker", scenario.markers, "Any marker"),
                row("that is", form.choice((*path, "state"), "State", _MARKER_STATES)),
                row("by", reference(form, (*path, "side"), "Side that has it", scenario.sides, "any side")),
                zone_line(form, (*path, "zone"), depth, "any place"),
            )
        case e.TimesFired():
            return reference(form, (*path, "trigger"), "Trigger", scenario.triggers)
        case e.Roll():
            return _roll(form, path)
        case e.Arithmetic():
            return _arithmetic(form, path, depth)
        case e.Steps():
            return _steps(form, path, depth, lowest)
    return None


def _roll(form: Form, path: Path) -> QWidget:
    def spread() -> str:
        roll: e.Roll = form.get(path)
        return f"From {roll.dice + roll.plus} to {roll.dice * roll.faces + roll.plus}."

    return column(
        row(
            form.number((*path, "dice"), "Number of dice", 1, 20),
            "d",
            form.number((*path, "faces"), "Faces on a die", 2, 100),
        ),
        row("plus", form.number((*path, "plus"), "Added to the roll", -1000, 1000)),
        form.live(spread),
    )


def _arithmetic(form: Form, path: Path, depth: int) -> QWidget:
    terms = (*path, "terms")
    count = len(form.get(terms))

    def term(index: int) -> QWidget:
        first, rest = number_parts(form, (*terms, index), "Number", decimals=2, depth=depth + 1)
        return column(row(first, form.remover((*terms, index), "this number") if count > 1 else None), rest)

    return column(
        form.choice((*path, "by"), "Arithmetic", _OPERATIONS),
        indented(*map(term, range(count)), row(form.adder(terms, "a number", lambda: 1))),
    )


def _steps(form: Form, path: Path, depth: int, lowest: int) -> QWidget:
    table: e.Steps = form.get(path)
    steps, by_turn = (*path, "steps"), isinstance(table.of, e.Turn)

    def next_step() -> e.Step:
        now: e.Steps = form.get(path)
        return e.Step(up_to=now.steps[-1].up_to + 1 if now.steps else 1, value=now.beyond)

    def disorder() -> str:
        rising = all(one.up_to < other.up_to for one, other in pairwise(form.get(steps)))
        return "" if rising else "Each step must go higher than the one before, or it is never used."

    sheet = QWidget()
    grid = QGridLayout(sheet)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setVerticalSpacing(4)
    grid.setHorizontalSpacing(8)
    grid.addWidget(label("Up to turn" if by_turn else "Up to", "muted"), 0, 0)
    grid.addWidget(label("It is", "muted"), 0, 1)
    for index in range(len(table.steps)):
        grid.addWidget(form.number((*steps, index, "up_to"), "End of the step", -MOST, MOST), index + 1, 0)
        grid.addWidget(form.number((*steps, index, "value"), "Value", lowest, MOST), index + 1, 1)
        grid.addWidget(form.remover((*steps, index), "this step"), index + 1, 2)
    last = len(table.steps) + 1
    grid.addWidget(label("Later" if by_turn else "Above"), last, 0)
    grid.addWidget(form.number((*path, "beyond"), "Value past the last step", lowest, MOST), last, 1)
    add = form.tool(
        (*steps, "add"),
        "Add a step",
        "plus",
        lambda: form.document.commit("Add a step", appended(form.scenario, steps, next_step())),
    )
    grid.addWidget(add, last, 2)
    grid.setColumnStretch(3, 1)
    first, rest = number_parts(form, (*path, "of"), "What the table goes by", depth=depth + 1)
    return column(row("by", first), rest and indented(rest), sheet, form.warning(disorder))
