"""What the scenario card says differently for Diceland."""

from __future__ import annotations

from collections.abc import Iterator

from ...engine.card import Words
from ...engine.reference import Wording
from ...model.forces import Group
from ...model.scenario import Scenario
from .kinds import kinds


def _has_plus_x(scenario: Scenario) -> bool:
    return bool(scenario.options.get("plus_x", True))


def _start(words: Words, group: Group) -> Iterator[str]:
    made = kinds(words.scenario.unit_types)
    loose = [unit.type in made.dice for unit in group.units if unit.lie is None and unit.type in made.types]
    if not all(loose):
        yield "a Command Post lies at the middle of its side's edge"
    if group.budgets or any(loose):
        some_lie = any(unit.type in made.dice for unit in group.units if unit.lie)
        yield f"the {'other ' * some_lie}dice start in hand"


def _opening(words: Words) -> Iterator[str]:
    scenario, dice = words.scenario, kinds(words.scenario.unit_types).dice
    if _has_plus_x(scenario) and any(group.budgets for group in scenario.groups):
        yield "X is the value of an army's cheapest die, or 0 if it mixes teams"
    lying = [
        (group.side, dice[unit.type]) for group, unit in scenario.units() if unit.lie and unit.type in dice
    ]
    ogres = {side for side, die in lying if die.card}
    others = [side.id for side in scenario.sides if side.id not in ogres]
    if ogres and scenario.options.get("orient", True):
        yield "an Ogre's owner chooses which side is up, and which way it points"
    if scenario.sides and scenario.options.get("first") == "order":
        yield f"{words.side(scenario.sides[0].id)} goes first"
    elif ogres and len(others) == 1:
        yield f"{words.side(others[0])} goes first"
    else:
        yield "the army of fewer points chooses who goes first, and a coin settles a tie"
    if not lying:
        yield "on the first turn a die is not thrown, but placed in the middle of the table, any way up"


WORDING = Wording(
    pieces="pieces",
    standard_points=(
        "A die is worth the points on its Side 1. Its owner's opponent scores them if it is killed, and the "
        "thrower's opponent if a throw of another die knocks it off the table."
    ),
    bonus=lambda scenario: " + X" * _has_plus_x(scenario),
    start=_start,
    opening=_opening,
)
