"""The scenarios that a new one can start from: the rule sheet's games, fitted to any table."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from ...engine.templates import Template
from ...hexes.geometry import Point
from ...maps.table import Table, table_of, toward
from ...model.errors import InputError
from ...model.expressions import Compare, Lead, ParameterValue, Points
from ...model.forces import Budget, Group, Side, Unit
from ...model.scenario import Parameter, Scenario
from ...model.tabletop import Lie
from ...model.victory import Level, Victory
from . import geometry
from .kinds import POINTS, POST, kinds

GOAL = 50
_RED, _BLUE = "#b8322a", "#2660a8"
# In inches: a lone Ogre from the Command Post, at best and at worst; and two Ogres from each other.
_FROM_POST, _NEAREST, _APART = 20, 12, 12
_CRAMPED = "This table has no room for an Ogre. Choose a larger one."
_BUDGET = "army"


def _against_ogre(ogre: str, budget: int, scenario: Scenario) -> Scenario:
    (defender, attacker), table = scenario.sides, _table(scenario)
    stance = table.stances[defender.id]
    away = min(_FROM_POST + geometry.CARD_DEPTH / 2, 1.4 * stance.depth(Point(0, 0)))
    if away < _NEAREST:
        raise InputError(_CRAMPED)
    lie = _ogre_lie(table, ogre, toward(stance.forward, away, stance.edge), stance.line.bearing)
    return _first_to_goal(scenario, budget).changed(
        briefing=f"{defender.name} throws an army of dice at one {kinds().types[ogre].name}, and must wear "
        f"it down to its Side 1 and kill it before it scores {GOAL} points.",
        groups=(
            _army(defender, _post(defender)),
            Group(
                id=attacker.id, name="Ogre", side=attacker.id, units=(Unit(id="ogre", type=ogre, lie=lie),)
            ),
        ),
    )


def _armies(posts: bool, scenario: Scenario) -> Scenario:
    one, other = scenario.sides
    return _first_to_goal(scenario, 30).changed(
        briefing=f"{one.name} and {other.name} each build an army of dice. Killed dice come back to be "
        f"thrown again, and the first side to score {GOAL} points wins.",
        groups=[_army(side, *[_post(side)] * posts) for side in scenario.sides],
    )


def _ogres_and_armies(scenario: Scenario) -> Scenario:
    table, (one, other) = _table(scenario), scenario.sides

    def ogre(side: Side) -> Unit:
        stance = table.stances[side.id]
        lie = _ogre_lie(table, "ogre_mk3", toward(stance.line.bearing, _APART / 2), stance.forward)
        return Unit(id=f"{side.id}-ogre", type="ogre_mk3", lie=lie)

    return _first_to_goal(scenario, 30).changed(
        briefing=f"{one.name} and {other.name} each have an Ogre and an army of dice. The first side to "
        f"score {GOAL} points wins, and an Ogre is worth all of them.",
        groups=[_army(side, ogre(side), _post(side)) for side in scenario.sides],
    )


def _table(scenario: Scenario) -> Table:
    assert scenario.tabletop is not None
    return table_of(scenario.tabletop)


def _ogre_lie(table: Table, ogre: str, at: Point, heading: float) -> Lie:
    """With its best side up."""
    die = kinds().dice[ogre]
    best = max(die.faces, key=lambda face: face.number)
    lie = geometry.lying(Point(round(at.x, 1), round(at.y, 1)), heading, die.faces.index(best))
    shape = geometry.outline(lie, die.edge)
    if not table.top.covers(shape) or table.obstacle_at(shape):
        raise InputError(_CRAMPED)
    return Lie(**lie._asdict())


def _post(side: Side) -> Unit:
    return Unit(id=f"{side.id}-post", type=POST)


def _army(side: Side, *units: Unit) -> Group:
    budget = Budget(id=POINTS, currency=POINTS, amount=ParameterValue(parameter=_BUDGET))
    return Group(id=side.id, name="Army", side=side.id, units=units, budgets=(budget,))


def _ahead(side: Side) -> Compare:
    """Not "has 50": one roll of an Ogre can crush dice of both sides, and take both past it."""
    return Compare(left=Lead(side=side.id), test=">", right=0)


def usual_victory(sides: Sequence[Side]) -> Victory:
    return Victory(
        ends=tuple(Compare(left=Points(side=side.id), test=">=", right=GOAL) for side in sides),
        levels=tuple(
            Level(id=side.id, name=f"{side.name} victory", winner=side.id, when=_ahead(side))
            for side in sides
        ),
    )


def _first_to_goal(scenario: Scenario, budget: int) -> Scenario:
    return scenario.changed(
        parameters=(Parameter(id=_BUDGET, name="Points for an army", value=budget, lowest=10, highest=100),),
        victory=usual_victory(scenario.sides),
    )


_ROLES = (("Defender", _BLUE), ("Ogre", _RED))
_EQUALS = (("Red", _RED), ("Blue", _BLUE))
TEMPLATES = (
    Template(
        "mark-iii",
        "Against a Mark III",
        "An army of 30+X points and a Command Post face one Ogre.",
        _ROLES,
        partial(_against_ogre, "ogre_mk3", 30),
        ("heavy_tank", "ogre_mk3"),
    ),
    Template(
        "mark-v",
        "Against a Mark V",
        "An army of 50+X points and a Command Post face the larger Ogre.",
        _ROLES,
        partial(_against_ogre, "ogre_mk5", 50),
        ("howitzer", "ogre_mk5"),
    ),
    Template(
        "armies",
        "Two armies",
        "Each side builds an army of 30+X points. It is the simplest game to learn.",
        _EQUALS,
        partial(_armies, False),
        ("light_tank", "gev"),
    ),
    Template(
        "posts",
        "Armies with posts",
        "Two armies, each with a Command Post that sets all its dice to work at once.",
        _EQUALS,
        partial(_armies, True),
        ("infantry", "command_post"),
    ),
    Template(
        "ogres",
        "Ogres and armies",
        "Each side has a Mark III, an army of 30+X points and a Command Post.",
        _EQUALS,
        _ogres_and_armies,
        ("ogre_mk3", "ogre_mk3"),
    ),
)
