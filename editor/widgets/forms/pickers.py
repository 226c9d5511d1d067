"""Choosing sides, zones, units and numbers from drop-downs."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, get_args

from PySide6.QtWidgets import QWidget

from ...edits.paths import Path
from ...engine.ruleset import Term
from ...engine.survey import Survey
from ...model import zones as z
from ...model.expressions import Lead, Number, ParameterValue, Points, Selector, Steps, Total, Turn
from .. import faces
from .controls import Choice, offers
from .form import Form
from .layout import column, row

_MOST = 1_000_000
_FIXED = object()
EDGES: list[Choice] = [(edge, edge.capitalize()) for edge in get_args(z.Compass)]
STATES: list[Choice] = [
    ("destroyed", "destroyed"),
    ("surviving", "surviving"),
    ("escaped", "escaped"),
    ("on_map", "on the map"),
    ("gone", "destroyed or escaped"),
    ("captured", "captured"),
    ("immobile", "unable to move again"),
    ("waiting", "waiting to enter"),
]


def term_choices(terms: Iterable[Term]) -> list[Choice]:
    return [(term.id, term.name) for term in terms]


def side_choices(form: Form) -> list[Choice]:
    return [(side.id, side.name) for side in form.scenario.sides]


def type_choices(form: Form) -> list[Choice]:
    return [(kind.id, kind.name) for kind in form.rules.catalogue.values()]


def _zone_choices(form: Form, current: z.Zone) -> list[Choice]:
    choices: list[Choice] = [(z.Everywhere(), "The whole map")]
    choices += [(z.Named(zone=zone.id), zone.name) for zone in form.scenario.zones]
    choices += [None, *((z.Edge(edge=edge), f"The {edge} edge") for edge in get_args(z.Compass))]
    if not offers(choices, current):
        missing = isinstance(current, z.Named)
        choices.append((current, "A zone that was removed" if missing else "An area given in the file"))
    return choices


def zone_picker(form: Form, path: Path, what: str) -> QWidget:
    """One zone, or several taken together."""
    zone = form.get(path)
    parts = list(zone.zones) if isinstance(zone, z.Combined) and zone.by == "union" else [zone]

    def store(zones: list[z.Zone]) -> None:
        form.set(path, zones[0] if len(zones) == 1 else z.Combined(by="union", zones=tuple(zones)), what)

    def widen() -> None:
        offered = [choice[0] for choice in _zone_choices(form, zone)[1:] if choice]
        store([*parts, next((other for other in offered if other not in parts), offered[0])])

    def line(index: int) -> QWidget:
        before, part, after = parts[:index], parts[index], parts[index + 1 :]
        name = (*path, index) if index else path
        box = form.pick(
            name, what, _zone_choices(form, part), part, lambda new: store([*before, new, *after])
        )
        if index:
            return row(
                "or", box, form.tool((*name, "remove"), "Leave out", "close", lambda: store(before + after))
            )
        return row(box, form.tool((*path, "add"), "Add another area", "plus", widen))

    return column(*map(line, range(len(parts))))


def units_picker(form: Form, path: Path) -> list[QWidget]:
    """Two drop-downs: whose units, and of what kind. A selector's other filters are left as they are."""
    selector: Selector = form.get(path)
    scenario = form.scenario
    whose = {"side": selector.side, "group": selector.group, "unit": selector.unit}
    nobody = dict.fromkeys(whose)
    owners: list[Choice] = [(nobody, "Any side")]
    owners += [(nobody | {"side": side.id}, side.name) for side in scenario.sides]
    owners += [
        None,
        *((nobody | {"group": g.id}, faces.group_name(scenario, g)) for g in scenario.groups),
        None,
    ]
    for _, unit in scenario.units():
        at = form.document.hexmap.frame.hex(unit.at) if unit.at else None
        place = "" if at is None else f" in {form.document.hexmap.frame.label(at)}"
        owners.append((nobody | {"unit": unit.id}, faces.unit_name(form.rules, unit) + place))

    kind = {"classes": selector.classes, "types": selector.types}
    anything: dict[str, tuple[str, ...]] = dict.fromkeys(kind, ())
    kinds: list[Choice] = [(anything, "Any type")]
    kinds += [(anything | {"classes": (term.id,)}, term.name) for term in form.rules.classes]
    kinds += [
        None,
        *((anything | {"types": (each.id,)}, each.name) for each in form.rules.catalogue.values()),
    ]

    def box(name: str, what: str, choices: list[Choice], current: dict[str, Any]) -> QWidget:
        if not offers(choices, current):
            ids = [each if isinstance(each, str) else ", ".join(each) for each in current.values() if each]
            choices.append((current, f"“{', '.join(ids)}”"))

        def store(new: dict[str, Any]) -> None:
            # One particular unit has its own type, which a second filter could only contradict.
            form.set(path, form.get(path).changed(**new, **(anything if new.get("unit") else {})), "units")

        return form.pick((*path, name), what, choices, current, store)

    boxes = [box("whose", "Whose units", owners, whose)]
    return boxes if selector.unit else [*boxes, box("kind", "Which type of unit", kinds, kind)]


def amount(form: Form, path: Path, what: str, lowest: int = -_MOST, decimals: int = 0) -> QWidget:
    """A number known before play: typed in, or a parameter's."""
    value: Number = form.get(path)
    parameters = form.scenario.parameters
    choices: list[Choice] = [(ParameterValue(parameter=each.id), each.name) for each in parameters]
    box = None
    if isinstance(value, int | float):
        box = form.number(path, what, lowest, _MOST, decimals)
    elif not offers(choices, value):
        choices.append(
            (value, "By a table in the file" if isinstance(value, Steps) else "As given in the file")
        )
    for index, parameter in enumerate(parameters):
        if value == ParameterValue(parameter=parameter.id):
            box = form.number(("parameters", index, "value"), what, parameter.lowest, parameter.highest)
    if box and not parameters:
        return row(box)

    def store(new: object) -> None:
        now = Survey(form.scenario, form.rules).value(form.get(path))
        form.set(path, (now or max(lowest, 0)) if new is _FIXED else new, what)

    source = form.pick(
        (*path, "source"),
        f"{what}: a fixed number, or a parameter that players may set",
        [(_FIXED, "Fixed"), *choices],
        _FIXED if isinstance(value, int | float) else value,
        store,
    )
    return row(box, source)


def quantity(form: Form, path: Path) -> QWidget:
    """A number that changes during a game."""
    value: Number = form.get(path)
    units = value.units if isinstance(value, Total) else Selector(state="surviving")
    choices: list[Choice] = [
        (Points(side=side.id), f"{side.name}'s victory points") for side in form.scenario.sides
    ]
    choices += [(Lead(side=side.id), f"{side.name}'s lead in points") for side in form.scenario.sides]
    choices += [(Total(measure=term.id, units=units), term.name) for term in form.rules.measures]
    choices.append((Turn(), "The turn"))
    if not offers(choices, value):
        choices.append((value, "As given in the file"))
    box = form.choice(path, "What to compare", choices)
    if not isinstance(value, Total):
        return box
    state = form.choice((*path, "units", "state"), "Which of them count", [(None, "in any state"), *STATES])
    return column(box, row("of", *units_picker(form, (*path, "units"))), row("that are", state))


def state_picker(form: Form, path: Path, lead_in: str) -> QWidget:
    """The state of the record at the path, with the exit or the zone that narrows it."""
    record = form.get(path)

    def store(state: str | None) -> None:
        zone = z.Everywhere() if state == "on_map" else None
        form.set(path, form.get(path).changed(state=state, exit=None, zone=zone), "state")

    choices = STATES if record.state else [(None, "in any state"), *STATES]
    state = row(lead_in, form.pick((*path, "state"), "State", choices, record.state, store))
    if record.state == "escaped":
        exits: list[Choice] = [(None, "any exit"), *((each.id, each.name) for each in form.scenario.exits)]
        return column(state, row("by", form.choice((*path, "exit"), "Exit", exits)))
    if record.zone is not None:
        return column(state, row("in", zone_picker(form, (*path, "zone"), "Zone")))
    return state
