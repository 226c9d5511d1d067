"""A scenario's own unit types and terrain, made from its designs. What makes no sense is left out."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any

from ...engine.ruleset import Designed, UnitType
from ...model.base import FrozenDict, find
from ...model.designs import TerrainDesign, UnitDesign
from ...model.ogre.catalogue import UnitFigures
from ...model.scenario import Scenario
from . import palette, surfaces
from .figures import RAMMING, WEAPON_FIGURES, figures_of, mobilities_of
from .kinds import FIGURES, KINDS, Kind, kind_of

_REMEMBERED = 16
_SHORT = 8
_HOVERCRAFT = "hovercraft"
TERRAIN_FIGURES = {term.id: surfaces.terrain_figures(term.id) for term in palette.TERRAINS}


def kinds_of(scenario: Scenario) -> Mapping[str, Kind]:
    return _types(scenario.unit_types)[0]


def catalogue_of(scenario: Scenario) -> dict[str, UnitType]:
    """At the prices that the scenario's options give."""
    return {kind.id: kind.under(scenario.options) for kind in _types(scenario.unit_types)[1].values()}


def designed(units: tuple[UnitDesign, ...], terrains: tuple[TerrainDesign, ...]) -> Designed:
    kinds, catalogue = _types(units)
    terms = {term.id: term for term in palette.TERRAINS}
    figures, road_costs = dict(TERRAIN_FIGURES), dict(palette.ROAD_COSTS)
    for design in terrains:
        terms[design.id] = surfaces.described(design, find(palette.TERRAINS, design.like))
        figures[design.id] = surfaces.terrain_figures(design.like, design)
        if design.like in palette.ROAD_COSTS:
            road_costs[design.id] = palette.ROAD_COSTS[design.like]
    return Designed(
        catalogue,
        partial(palette.counter, kinds=kinds),
        partial(palette.sheet, kinds=kinds),
        tuple(terms.values()),
        figures,
        road_costs,
    )


@lru_cache(_REMEMBERED)
def _types(designs: tuple[UnitDesign, ...]) -> tuple[Mapping[str, Kind], Mapping[str, UnitType]]:
    kinds, catalogue = dict(KINDS), dict(palette.CATALOGUE)
    for design in filter(_is_sound, designs):
        kind = kinds[design.id] = _kind(design, KINDS[design.like])
        catalogue[design.id] = _priced(palette.unit_type(kind), design)
    return kinds, catalogue


def _is_sound(design: UnitDesign) -> bool:
    """The rules count on a stock type keeping its role: a Missile Crawler must become a vehicle."""
    if design.like not in palette.CATALOGUE:
        return False
    if design.id not in KINDS:
        return True
    return design.id in palette.CATALOGUE and KINDS[design.id].role == KINDS[design.like].role


def _kind(design: UnitDesign, base: Kind) -> Kind:
    stock = base.figures
    values = {
        stat.id: min(max(design.figures[stat.id], stat.lowest), stat.highest)
        for stat in figures_of(base)
        if stat.id in design.figures
    }

    def under(prefix: str, keys: Mapping[str, object]) -> dict[str, int]:
        return {key: values[f"{prefix}.{key}"] for key in keys if f"{prefix}.{key}" in values}

    counts = {each.id: values.get(each.id, stock.weapons.get(each.id, 0)) for each in FIGURES.weapons}
    changes: dict[str, Any] = {key: value for key, value in values.items() if key in stock.__dict__}
    name = design.name.strip() or stock.name
    figures = stock.changed(
        id=design.id,
        name=name,
        short=design.short.strip() or (stock.short if design.id == base.id else _shortened(name)),
        help=f"This scenario's own type, based on the {stock.name}.",
        weapons=FrozenDict({weapon: count for weapon, count in counts.items() if count}),
        ramming=stock.ramming.changed(**under(RAMMING, stock.ramming.__dict__)),
        **changes,
    )
    partial_damage = palette.PARTIAL_SUPERHEAVIES.id
    if "points" in values and partial_damage in stock.optional_costs:
        # Rule 13.07 values a Superheavy at its price in points, which would hide the designer's figure.
        dearer = FrozenDict({**stock.optional_costs[partial_damage], "points": str(values["points"])})
        figures = figures.changed(optional_costs=FrozenDict({partial_damage: dearer}))
    arsenal = [each.changed(**under(each.id, WEAPON_FIGURES)) for each in FIGURES.weapons]
    return kind_of(
        _moving(figures, design.mobility if design.mobility in mobilities_of(base) else None),
        arsenal,
        base.id,
    )


def _moving(figures: UnitFigures, mobility: str | None) -> UnitFigures:
    """A fixed type that is given movement goes as its mobile cousin does."""
    cousin = KINDS["mobile_cp" if figures.role == "command_post" else "mobile_howitzer"]
    mobility = mobility or figures.mobility or (cousin.mobility if figures.move else None)
    classes = tuple(each for each in figures.classes if each != _HOVERCRAFT)
    hovers = mobility is not None and FIGURES.mobility[mobility].water == "hovers"
    return figures.changed(mobility=mobility, classes=(*classes, _HOVERCRAFT) if hovers else classes)


def _shortened(name: str) -> str:
    words = name.upper().split()
    if len(name) <= _SHORT:
        return name.upper()
    return words[0][:_SHORT] if len(words) == 1 else "".join(word[0] for word in words)[:_SHORT]


def _priced(made: UnitType, design: UnitDesign) -> UnitType:
    """A price that the designer gives holds whatever the options are."""
    stock = palette.CATALOGUE[design.like]

    def repriced(costs: Mapping[str, Fraction]) -> dict[str, Fraction]:
        given = {key: price for key, price in design.prices.items() if find(palette.CURRENCIES, key)}
        prices: dict[str, Fraction | str | None] = {**costs, **given}
        return {currency: Fraction(price) for currency, price in prices.items() if price}

    optional = {option: repriced(costs) for option, costs in stock.optional_costs.items()}
    return replace(made, costs=repriced(stock.costs), optional_costs=optional)
