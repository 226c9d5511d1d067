"""A die as a counter in a tray or a list, and an Ogre's tracking card."""

from __future__ import annotations

from collections.abc import Mapping

from ...engine.display import Counter, Sheet, SheetRow
from ...engine.ruleset import Term
from ...model.base import find
from ...model.diceland.dice import Die
from ...model.forces import Unit
from .facewords import class_name
from .kinds import ARMOR, POST_ARMOR, TREADS, Kinds, whole
from .palette import CLASSES


def counter(made: Kinds, unit: Unit, colour: str) -> Counter:
    kind, die = made.types[unit.type], made.dice.get(unit.type)
    return Counter(kind.like, kind.short, (f"{die.points} pts",) if die else (), colour)


def own_classes(made: Kinds) -> tuple[Term, ...]:
    families = dict.fromkeys(die.family for die in made.dice.values())
    return tuple(Term(each, class_name(each)) for each in families if not find(CLASSES, each))


def sheet(made: Kinds, unit: Unit, colour: str) -> Sheet | None:
    if unit.type not in made.types:
        return None
    die = made.dice.get(unit.type)
    left = {part: most - unit.damage.get(part, 0) for part, most in whole(die).items()}
    return tracking_card(unit.id, unit.name or made.types[unit.type].name, colour, die, left)


def tracking_card(
    token: str, name: str, colour: str, die: Die | None, left: Mapping[str, int]
) -> Sheet | None:
    """None for an ordinary die."""
    if die is None:
        return Sheet(token, name, "Command All", colour, (SheetRow("Armor", "", POST_ARMOR, left[ARMOR]),))
    if die.card is None:
        return None
    rows = [
        SheetRow(
            each.name, f"{each.colour.replace('_', ' ')}, block {each.block}", each.circles, left[each.id]
        )
        for each in die.card.systems
    ]
    lost = sum(die.card.treads) - left[TREADS]
    for number, dots in enumerate(die.card.treads, 1):
        rows.append(SheetRow(f"Treads, line {number}", "", dots, dots - min(lost, dots)))
        lost = max(lost - dots, 0)
    return Sheet(token, name, f"{die.points} points", colour, tuple(rows))
