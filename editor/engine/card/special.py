"""The card's special rules: options, the designer's units and terrain, events, and rules in words alone."""

from __future__ import annotations

from collections.abc import Iterator

from ...model import expressions as e
from ...model.base import find
from ...model.designs import TerrainDesign, TerrainRule, UnitDesign
from ...model.problems import counted
from ...model.zones import Everywhere
from .blocks import Block, bullets
from .english import joined, sentence
from .words import Words


def rule_blocks(words: Words) -> list[Block]:
    scenario = words.scenario
    lines = list(_options(words))
    lines += (_unit_design(words, design) for design in scenario.unit_types)
    lines += (_terrain_design(words, design) for design in scenario.map.terrains)
    lines += terrain_rule_lines(words)
    lines += (f"{sentence(trigger.name)} {words.trigger(trigger)}" for trigger in scenario.triggers)
    lines += (
        f"{rule.name} (not simulated){': ' * bool(rule.text)}{rule.text}" for rule in scenario.special_rules
    )
    return bullets(map(sentence, lines))


def terrain_rule_lines(words: Words) -> Iterator[str]:
    rules = words.scenario.terrain_rules
    for rule in rules:
        yield f"{_terrain_rule(words, rule)}, {'even' if rule.on_roads else 'except'} on roads and bridges"
    if rules[1:]:
        yield "where two such terrain rules cover a step, the later one decides"


def _options(words: Words) -> Iterator[str]:
    """Every rule that is a choice among several, and each yes-or-no rule that is not as usual."""
    for option in words.rules.options:
        value = words.scenario.options.get(option.id, option.default)
        if option.choices or (value != option.default and not value):
            yield words.option(option.id, value)
        elif value != option.default:
            yield f"{sentence(option.name)} {option.help}"


def _unit_design(words: Words, design: UnitDesign) -> str:
    stock = words.rules.stock.catalogue.get(design.like)
    reference = words.rules.reference
    changes = [reference.blueprint(design)] if design.blueprint and reference else []
    for key, value in design.figures.items():
        stat = find(stock.figures if stock else (), key)
        name = words.lowered(f"{stat.group} {words.lowered(stat.name)}".strip()) if stat else "unknown figure"
        changes.append(f"{name} {value}")
    if design.mobility:
        changes.append(f"the movement of {words.term(words.rules.mobilities, design.mobility, 'units')}")
    for key, price in design.prices.items():
        currency = words.term(words.rules.currencies, key, "points")
        changes.append(f"no price in {currency}" if price is None else f"a price of {price} in {currency}")
    like = "as usual" if design.like == design.id else f"like the {stock.name if stock else 'unknown unit'}"
    return f"{design.name}: {like}" + (f", but with {joined(changes)}" if changes else "")


def _terrain_design(words: Words, design: TerrainDesign) -> str:
    rules = words.rules
    lines = [f"{design.name}: terrain like {words.term(rules.stock.terrains, design.like, 'terrain')}"]
    for key, cost in design.costs.items():
        movers = words.term(rules.mobilities, key, "units")
        lines.append(f"{movers} cannot enter it" if cost is None else f"{movers} pay {cost} to enter it")
    for key, factor in design.defense.items():
        lines.append(
            f"it multiplies the defense of {words.term(rules.defense_kinds, key, 'units')} by {factor}"
        )
    if effect := find(rules.entry_effects, design.entry):
        strength = f" at a strength of {design.strength}" * (effect.id in rules.attacking_effects)
        lines += [f"when a unit enters, {words.lowered(effect.name)}{strength}", effect.help]
    return " ".join(map(sentence, filter(None, lines)))


def _terrain_rule(words: Words, rule: TerrainRule) -> str:
    units = "all units" if rule.units == e.Selector() else words.units(rule.units)
    where = "" if rule.zone == Everywhere() else f" {words.within(rule.zone)}"
    crossed = words.term(words.rules.features, rule.crossing, "hexside")
    step = f"cross a {crossed}{where}" if rule.crossing else f"enter a hex{where}"
    if rule.barred:
        return f"{rule.name}: {'no unit may' if rule.units == e.Selector() else units + ' may not'} {step}"
    results = [f"pay {counted(rule.cost, 'movement point')} to {step}"] if rule.cost else []
    if rule.acts_as:
        results.append(f"move{where} as if through {words.terrain(rule.acts_as)}")
    return f"{rule.name}: {units} {joined(results) or f'{step} as usual'}"
