"""The dice of a scenario: the stock ones, and its own designs."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ...engine.ruleset import Stat, UnitType
from ...model.designs import UnitDesign
from ...model.diceland.catalogue import Entry, catalogue
from ...model.diceland.dice import Die
from ...model.scenario import Scenario

POINTS, POST, OGRE = "points", "command_post", "ogre"
# The class of a Command Post.
CARD = "card"
TREADS, ARMOR = "treads", "armor"
POST_ARMOR = 60
_SHORT = 8


class Kinds(NamedTuple):
    types: Mapping[str, UnitType]
    # A Command Post has none.
    dice: Mapping[str, Die]


@lru_cache(maxsize=16)
def kinds(designs: tuple[UnitDesign, ...] = ()) -> Kinds:
    """A design that makes no sense is left out; the validator reports it."""
    stock = {entry.id: entry for entry in catalogue().units}
    entries, types = dict(stock), {entry.id: _unit_type(entry, entry.id) for entry in stock.values()}
    for design in designs:
        if model := stock.get(design.like):
            die = design.blueprint if isinstance(design.blueprint, Die) and model.die else model.die
            short = design.short or design.name[:_SHORT]
            entries[design.id] = entry = Entry(
                id=design.id, name=design.name, short=short, help=model.help, die=die
            )
            types[design.id] = _unit_type(entry, model.id, design.prices)
    return Kinds(types, {entry.id: entry.die for entry in entries.values() if entry.die})


def extra_points(dice: Sequence[Die]) -> Fraction:
    """The X of 30+X: the cheapest die in the army, unless it mixes teams."""
    return Fraction(min(die.points for die in dice) if len({die.team for die in dice}) == 1 else 0)


def bonus(scenario: Scenario, types: Iterable[str]) -> Fraction:
    dice = kinds(scenario.unit_types).dice
    allowed = scenario.options.get("plus_x", True)
    return extra_points([dice[each] for each in types if each in dice and allowed])


def whole(die: Die | None) -> dict[str, int]:
    """What a fresh unit has to scratch off: circles by system, tread dots, or a Command Post's armor."""
    if die is None:
        return {ARMOR: POST_ARMOR}
    if die.card is None:
        return {}
    return {system.id: system.circles for system in die.card.systems} | {TREADS: sum(die.card.treads)}


def _unit_type(entry: Entry, like: str, prices: Mapping[str, str | None] | None = None) -> UnitType:
    die = entry.die
    # Any one die fits a budget of 30+X, so an Ogre is for sale only where a designer gives it a price.
    usual = {POINTS: die.points} if die and not die.card else {}
    costs = {currency: Fraction(price) for currency, price in {**usual, **(prices or {})}.items() if price}
    names = {system.id: system.name for system in die.card.systems} if die and die.card else {}
    return UnitType(
        entry.id,
        entry.name,
        entry.help,
        (CARD,)
        if die is None
        else (die.family,)
        if not die.card
        else tuple(dict.fromkeys((OGRE, die.family))),
        costs,
        parts=tuple(
            Stat(part, names.get(part, part.title()), 0, 0, most) for part, most in whole(die).items()
        ),
        short=entry.short,
        like=like,
        blueprint=die,
        measures={"count": 1, POINTS: die.points if die else 0},
    )
