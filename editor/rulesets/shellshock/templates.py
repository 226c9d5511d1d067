"""The scenarios that a new one can start from, fitted to any map."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from ...engine.battlefield import Battlefield
from ...engine.templates import Template
from ...hexes.geometry import centre
from ...model.base import fresh_id
from ...model.errors import InputError
from ...model.expressions import (
    Compare,
    Condition,
    Lead,
    Logic,
    Markers,
    ParameterValue,
    Selector,
    Total,
    UnitsAre,
)
from ...model.forces import Budget, Group, Side, Unit
from ...model.places import Spot
from ...model.scenario import Parameter, Scenario
from ...model.victory import Exit, Level, Marker, Score, Victory
from ...model.zones import Edge, Hexes, Named, NamedZone, Near, Zone
from .palette import ECV, LEVEL_1, OPEN, PAVEMENT

_RED, _BLUE, _GOLD = "#b8322a", "#2660a8", "#d98a1f"
# Ground that every stock vehicle can reach.
_EASY = (OPEN, PAVEMENT, LEVEL_1)
# A platoon's ECV, and the size of map, in `Battlefield.maps`, that it fills.
_PLATOON, _ROOM = 9000, 1.75
_LEAST, _MOST = 2 / 3, 3
_STEP = 500


def _duel(scenario: Scenario) -> Scenario:
    field, sides = Battlefield(scenario.map), scenario.sides
    return scenario.changed(
        briefing="One vehicle against another. The survivor wins; if both survive, the side that holds the "
        "objective does.",
        zones=_ends(field, sides, 0.1, 0.1),
        groups=[
            Group(
                id=side.id,
                name="Vehicle",
                side=side.id,
                zone=Named(zone=side.id),
                units=(Unit(id=side.id, type="strider"),),
            )
            for side in sides
        ],
        markers=_markers(field, {"Objective": 0.5}),
        victory=Victory(
            standard_points=False,
            last_turn=_turns(field, 12),
            levels=(
                *_last_standing(sides),
                *(_win(side, "Marginal", 1, _fields(side), _holds(side)) for side in sides),
            ),
        ),
    )


def _meeting(scenario: Scenario) -> Scenario:
    field, sides = Battlefield(scenario.map), scenario.sides
    army = _army(field, 1)
    return _bought(scenario, army, army).changed(
        briefing=f"{sides[0].name} and {sides[1].name} buy equal armies and meet in the middle. Each scores "
        "the ECV that it destroys, and points for each objective that it holds at the end.",
        zones=_ends(field, sides, 0.12, 0.12),
        markers=_markers(field, {"West": 0.25, "Centre": 0.5, "East": 0.75}),
        victory=Victory(
            scoring=tuple(
                Score(id=side.id, side=side.id, per=Markers(side=side.id), points=_army(field, 1 / 9))
                for side in sides
            ),
            last_turn=_turns(field, 10),
            levels=(*_last_standing(sides), *(_win(side, "Marginal", 1, _ahead(side)) for side in sides)),
        ),
    )


def _assault(scenario: Scenario) -> Scenario:
    field, (attacker, defender) = Battlefield(scenario.map), scenario.sides
    last, (heart,) = _turns(field, 8), _spots(field, [(0.5, 0.25)])
    shape = Near(zone=Hexes(hexes=(heart,)), distance=min(field.rows // 7, 3))
    goal = NamedZone(id=fresh_id("objective", scenario.sides), name="Objective", colour=_GOLD, shape=shape)
    ours, theirs = (
        Total(measure=ECV, units=Selector(side=side.id, zone=Named(zone=goal.id))) for side in scenario.sides
    )
    return _bought(scenario, _army(field, 1.1), _army(field, 1)).changed(
        briefing=f"{attacker.name} must have more ECV on the objective than {defender.name} after {last} "
        f"turns. {defender.name} is weaker, but is there already.",
        zones=(*_ends(field, scenario.sides, 0.12, 0.4), goal),
        victory=Victory(
            standard_points=False,
            last_turn=last,
            levels=(
                *_last_standing(scenario.sides),
                _win(attacker, "Marginal", 1, Compare(left=ours, test=">", right=theirs)),
                _win(defender, "Marginal", 1),
            ),
        ),
    )


def _breakthrough(scenario: Scenario) -> Scenario:
    field, (attacker, defender) = Battlefield(scenario.map), scenario.sides
    through = Selector(side=attacker.id, state="escaped")
    enough = Compare(left=Total(measure=ECV, units=through), test=">=", right=(goal := _army(field, 0.5)))
    return _bought(scenario, _army(field, 1), _army(field, 1)).changed(
        briefing=f"{attacker.name} must drive vehicles worth {goal:,} ECV off the north edge. "
        f"{defender.name} must stop them.",
        zones=_ends(field, scenario.sides, 0.12, 0.4),
        exits=(
            Exit(id="north", name="The way north", zone=Edge(edge="north"), units=Selector(side=attacker.id)),
        ),
        victory=Victory(
            standard_points=False,
            ends=(enough, UnitsAre(quantifier="none", units=Selector(side=attacker.id), state="on_map")),
            plays_on=True,
            last_turn=_turns(field, 8),
            levels=(
                Level(id="through", name="Breakthrough", winner=attacker.id, when=enough),
                Level(id="held", name="The line holds", winner=defender.id),
            ),
        ),
    )


def _army(field: Battlefield, platoons: float) -> int:
    scale = min(max(field.maps / _ROOM, _LEAST), _MOST)
    return _STEP * max(1, round(_PLATOON * platoons * scale / _STEP))


def _turns(field: Battlefield, for_28_rows: int) -> int:
    """A small map still needs time for the fight."""
    return round(for_28_rows * max(field.rows / 28, 0.75))


def _bought(scenario: Scenario, *amounts: int) -> Scenario:
    return scenario.changed(
        options={"start": "choice"},
        parameters=[
            Parameter(id=side.id, name=f"ECV for {side.name}", value=amount, highest=100_000)
            for side, amount in zip(scenario.sides, amounts, strict=True)
        ],
        groups=[
            Group(
                id=side.id,
                name="Army",
                side=side.id,
                zone=Named(zone=side.id),
                budgets=(Budget(id=ECV, currency=ECV, amount=ParameterValue(parameter=side.id)),),
            )
            for side in scenario.sides
        ],
    )


def _ends(field: Battlefield, sides: Sequence[Side], south: float, north: float) -> list[NamedZone]:
    """The first side starts in that share of the map's south end, and the second in the north."""
    first = field.end("south", south)
    shapes: tuple[Zone, Zone] = (first, field.apart(field.end("north", north), first))
    return [
        NamedZone(id=side.id, name=f"{side.name} start", colour=side.colour, shape=shape)
        for side, shape in zip(sides, shapes, strict=True)
    ]


def _markers(field: Battlefield, across: Mapping[str, float]) -> list[Marker]:
    """By name, how far across the map each is, half way down it."""
    spots = _spots(field, [(each, 0.5) for each in across.values()])
    return [Marker(id=name.lower(), name=name, at=at) for name, at in zip(across, spots, strict=True)]


def _spots(field: Battlefield, shares: Sequence[tuple[float, float]]) -> Iterator[Spot]:
    """The easy ground nearest to so far across the map, and so far down it."""
    terrain = field.map.terrain
    free = {at: complex(*centre(at)) for at in sorted(terrain) if terrain[at] in _EASY}
    if len(free) < len(shares):
        raise InputError("This map has no open ground for objectives.")
    xs, ys = zip(*map(centre, terrain), strict=True)
    for across, down in shares:
        aim = complex(min(xs) + across * (max(xs) - min(xs)), min(ys) + down * (max(ys) - min(ys)))
        at = min(free, key=lambda each: abs(free[each] - aim))
        del free[at]
        yield field.map.frame.spot(at)


def _fields(side: Side) -> Condition:
    return UnitsAre(quantifier="any", units=Selector(side=side.id), state="on_map")


def _holds(side: Side) -> Condition:
    return Compare(left=Markers(side=side.id), test=">=", right=1)


def _ahead(side: Side) -> Condition:
    return Compare(left=Lead(side=side.id), test=">", right=0)


def _last_standing(sides: Sequence[Side]) -> list[Level]:
    gone = [UnitsAre(quantifier="none", units=Selector(side=side.id), state="surviving") for side in sides]
    return [
        _win(side, "Decisive", 2, _fields(side), foe) for side, foe in zip(sides, gone[::-1], strict=True)
    ]


def _win(side: Side, word: str, degree: int, *conditions: Condition) -> Level:
    return Level(
        id=f"{side.id}-{word.lower()}",
        name=f"{word} {side.name} victory",
        winner=side.id,
        when=Logic(conditions=conditions),
        degree=degree,
    )


_EQUALS = (("Red", _RED), ("Blue", _BLUE))
_ROLES = (("Attacker", _RED), ("Defender", _BLUE))
TEMPLATES = (
    Template(
        "duel",
        "Duel",
        "One walker a side, and an objective to draw them together. It is the simplest game to learn.",
        _EQUALS,
        _duel,
        ("strider", "strider"),
    ),
    Template(
        "meeting",
        "Meeting engagement",
        "Equal armies, bought by ECV, race for three objectives between them.",
        _EQUALS,
        _meeting,
        ("skimmer", "mastiff"),
    ),
    Template(
        "assault",
        "Attack and defense",
        "A larger army has a few turns to take an objective from a smaller one.",
        _ROLES,
        _assault,
        ("mastiff", "thumper"),
    ),
    Template(
        "breakthrough",
        "Breakthrough",
        "One army must get half of its strength past the other, and off the far edge.",
        _ROLES,
        _breakthrough,
        ("whippet", "quiver"),
    ),
)
