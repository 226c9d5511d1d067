"""The reference sheet and paper records, from the figures that play uses."""

from __future__ import annotations

from collections.abc import Sequence

from ....engine.card import Section, Words
from ....engine.display import Sheet, SheetRow
from ....engine.reference import Reference
from ....model.forces import Unit
from ....model.scenario import Scenario
from .. import palette
from ..designs import kinds_of
from ..figures import losses
from ..kinds import CONSTANTS, STRUCTURE, TREADS
from . import combat, terrain, units
from .scope import Scope, is_on, is_partial

_SWITCHES = {"mine": palette.MINES, "dummy": palette.DUMMIES}


def _charts(words: Words, known: Sequence[Unit]) -> list[Section]:
    scope = Scope(words, known)
    movement, cover = terrain.charts(scope)
    charts = (
        combat.results(scope),
        cover,
        combat.contact(scope),
        combat.hazards(scope),
        combat.partial_damage(scope),
        movement,
        units.figures(scope),
        units.ogres(scope),
        combat.blast(scope),
    )
    return [chart for chart in charts if chart.blocks]


def _record(scenario: Scenario, unit: Unit, colour: str) -> Sheet | None:
    kinds = kinds_of(scenario)
    kind = kinds[unit.type]
    figures, title = kind.figures, unit.name or kind.figures.name
    if kind.role == "building":
        whole = unit.stats.get(STRUCTURE, figures.structure)
        left = whole - losses(kind, unit).get(STRUCTURE, 0)
        fire = f"{figures.attack}/{figures.range}, no fire at {CONSTANTS.laser_damaged} SP or less"
        row = SheetRow("Structure points", f"{whole} SP", whole, left)
        return Sheet(unit.id, title, fire if figures.laser else "Building", colour, (row,))
    if is_partial(scenario, kind):
        rows = [
            SheetRow(each.name, f"{each.attack}/{each.range}", each.count, each.count)
            for each in kind.weapons.values()
        ]
        bands = tuple(f"M{move}" for move in range(1, kind.move + 1))
        rows.append(
            SheetRow(TREADS.title(), f"Move {kind.move}", figures.treads, figures.treads, bands=bands)
        )
        return Sheet(unit.id, title, f"Defense {figures.defense}", colour, tuple(rows))
    return palette.sheet(unit, colour, kinds)


def _counters(scenario: Scenario, type_id: str) -> tuple[str, ...]:
    kind = kinds_of(scenario)[type_id]
    if kind.role in _SWITCHES and not is_on(scenario, _SWITCHES[kind.role]):
        return ()
    unloaded = kind.figures.unloaded
    return (type_id, unloaded, "cruise_missile") if unloaded else (type_id,)


REFERENCE = Reference(_charts, _record, _counters)
