"""The form for a local terrain rule, which reads as a sentence."""

from __future__ import annotations

from functools import partial

from PySide6.QtWidgets import QWidget

from ...edits.paths import Path
from ...hexes import Hex
from ...maps.zones import Zones
from ...model.designs import TerrainRule
from .choices import named_choices
from .controls import Choice, including
from .form import Form
from .layout import column, heading, note, row, table
from .pickers import BY_KIND, units_picker, zone_picker

_EFFECTS: list[Choice] = [
    ("barred", "it may not"),
    ("cost", "it costs…"),
    ("acts_as", "the hex counts as…"),
    ("both", "the hex counts as…, and costs…"),
    ("usual", "the usual rules apply"),
]
_DEAREST = 99


def rule_form(form: Form, path: Path) -> QWidget:
    rule: TerrainRule = form.get(path)
    blank = rule == TerrainRule(id=rule.id, name=rule.name)
    steps: list[Choice] = [(None, "enters a hex")]
    steps += [(term.id, f"crosses a {term.name.lower()}") for term in form.rules.features]
    effect = _effect(rule)
    terrains = including(named_choices(form.rules.terrains), rule.acts_as, "A terrain that was removed")
    return column(
        table(("Name", form.text((*path, "name"), "Name"))),
        form.fold((*path, "examples"), partial(_examples, form, path), "Start from an example", blank),
        heading("When a unit"),
        *units_picker(form, (*path, "units"), BY_KIND),
        form.choice((*path, "crossing"), "Kind of step", steps),
        heading("in"),
        zone_picker(form, (*path, "zone"), "Where the rule applies"),
        heading("then"),
        form.pick((*path, "effect"), "Effect", _EFFECTS, effect, partial(_set_effect, form, path)),
        form.choice((*path, "acts_as"), "Counts as", terrains) if effect in ("acts_as", "both") else None,
        row(form.number((*path, "cost"), "Cost", 1, _DEAREST), "movement points")
        if effect in ("cost", "both")
        else None,
        form.check(
            (*path, "on_roads"),
            "Even by road or bridge",
            rule.on_roads,
            lambda on: form.set((*path, "on_roads"), on, "local rule"),
            "Otherwise roads and bridges are as good as ever",
        ),
        form.live(lambda: _extent(form, path)),
        note("Where rules overlap, the one lower in the list decides.")
        if len(form.scenario.terrain_rules) > 1
        else None,
    )


def _effect(rule: TerrainRule) -> str:
    if rule.barred:
        return "barred"
    if rule.acts_as:
        return "both" if rule.cost else "acts_as"
    return "cost" if rule.cost else "usual"


def _set_effect(form: Form, path: Path, effect: str) -> None:
    rule: TerrainRule = form.get(path)
    changed = rule.changed(
        barred=effect == "barred",
        cost=(rule.cost or 2) if effect in ("cost", "both") else None,
        acts_as=(rule.acts_as or form.rules.terrains[0].id) if effect in ("acts_as", "both") else None,
    )
    form.set(path, changed, "local rule")


def _examples(form: Form, path: Path) -> QWidget:
    def start(example: TerrainRule) -> None:
        form.remember((*path, "examples"), False)
        form.set(path, example.changed(id=form.get(path).id), "local rule")

    return column(
        *(
            row(
                form.button((*path, "example", each.id), each.name, "lightbulb-outline", partial(start, each))
            )
            for each in form.rules.example_rules
        )
    )


def _extent(form: Form, path: Path) -> str:
    rule: TerrainRule = form.get(path)
    hexmap = form.document.hexmap
    hexes: frozenset[Hex] = Zones(hexmap, form.scenario.zones).hexes(rule.zone)
    if rule.crossing is None:
        return f"It covers {len(hexes):,} hex{'es' * (len(hexes) != 1)}."
    sides = sum(kind == rule.crossing and hexes.issuperset(side) for side, kind in hexmap.all_features())
    return f"It covers {sides:,} hexside{'s' * (sides != 1)}. Both hexes of a hexside must be in the zone."
