"""The scenarios that a new one can start from. Forces are the scenario book's, for each map in play."""

from __future__ import annotations

from collections.abc import Sequence

from ...engine.battlefield import Battlefield
from ...engine.templates import Template
from ...maps.assemble import assemble
from ...model.expressions import (
    Compare,
    Condition,
    Features,
    Lead,
    Logic,
    Selector,
    Step,
    Steps,
    Turn,
    UnitsAre,
)
from ...model.forces import Arrival, Budget, Group, Lot, SetupStep, Side, Spacing, Unit
from ...model.layout import Layout
from ...model.reinforcements import EntryRow, Table, UnitRow
from ...model.scenario import OptionValue, Scenario
from ...model.victory import Exit, Level, Score, Victory
from ...model.zones import Combined, Compass, Edge, Named, NamedZone, Zone

_RED, _BLUE = "#b8322a", "#2660a8"
_MOST_IN_A_ROW = 99
_POSTS = Selector(classes=("command_post",))
# What a raider scores for each, and for everything on the book's own map: its sites, posts and garrison.
_SITE_POINTS = {"town": 8, "river_bridge": 8, "stream_bridge": 4, "rail": 2}
_DAMAGED_TOWN, _RAID_PRIZE = 3, 410
_ARMOR_POINTS, _SQUAD_POINTS = 6, 2
_RAID_ARRIVALS = (
    (1, "heavy_tank", 1),
    (2, "light_tank", 2),
    (3, "missile_tank", 1),
    (5, "gev", 1),
    (6, "infantry", 3),
)


def _attack_and_defense(scenario: Scenario) -> Scenario:
    """The Basic Scenario's garrison, attacked at three to two."""
    field, (attacker, defender) = Battlefield(scenario.map), scenario.sides
    start, last = field.end("south", 0.2), field.turns(20)
    post = Unit(id="post", type="command_post", stats={"defense": 3, "points": 30})
    fallen = UnitsAre(quantifier="all", units=Selector(unit=post.id), state="destroyed")
    standing = UnitsAre(quantifier="all", units=Selector(unit=post.id), state="surviving")
    return scenario.changed(
        briefing=f"{attacker.name} has {last} turns to break through and destroy the command post. "
        f"{defender.name} must hold it. Points for units destroyed decide how great the victory is.",
        options=usual_options(scenario.map),
        zones=(
            _zone("start", attacker, "start line", start),
            _zone("lines", defender, "lines", field.apart(field.end("north", 0.55), start)),
            NamedZone(
                id="rear",
                name="Rear area",
                colour="#1f9e89",
                shape=field.apart(field.end("north", 0.3), start),
            ),
        ),
        groups=(
            _force("assault", "Assault force", attacker, Named(zone="start"), _budgets(field, 20, 24)),
            _force("garrison", "Garrison", defender, Named(zone="lines"), _budgets(field, 12, 20)),
            Group(
                id="headquarters",
                name="Headquarters",
                side=defender.id,
                zone=Named(zone="rear"),
                units=(post,),
            ),
        ),
        victory=Victory(
            ends=(_all(fallen),),
            last_turn=last,
            levels=(
                _win(attacker, "Decisive", 2, fallen, _ahead(attacker, field.sized(40))),
                _win(attacker, "Marginal", 1, fallen),
                _win(defender, "Decisive", 2, standing, _ahead(defender, field.sized(40))),
                _win(defender, "Marginal", 1, standing),
            ),
        ),
    )


def _meeting_engagement(scenario: Scenario) -> Scenario:
    """Ceasefire Collapse, with the middle of the book's 16 to 20 armor units and 18 to 24 squads."""
    field, sides = Battlefield(scenario.map), scenario.sides
    south = field.end("south", 0.3)
    ends: dict[Compass, Zone] = {"south": south, "north": field.apart(field.end("north", 0.3), south)}
    seats = list(zip(sides, ends, strict=True))
    return scenario.changed(
        briefing=f"{sides[0].name} and {sides[1].name} run into each other with equal forces. Each sets up "
        "unseen, and tries to destroy more than it loses. A command post is worth 30 points.",
        options=usual_options(scenario.map),
        toss=True,
        setup=[SetupStep(side=side.id, blind=True) for side in sides],
        zones=[_zone(edge, side, "set-up", ends[edge]) for side, edge in seats],
        groups=[
            _force(edge, "Main force", side, Named(zone=edge), _budgets(field, 18, 21)).changed(
                units=(Unit(id=f"{edge}-post", type="command_post", stats={"defense": 3, "points": 30}),)
            )
            for side, edge in seats
        ],
        victory=Victory(
            consent=3,
            last_turn=field.turns(20),
            levels=[
                _win(side, word, degree, _ahead(side, field.sized(lead)))
                for side in sides
                for word, degree, lead in (("Decisive", 3, 40), ("Clear", 2, 20), ("Marginal", 1, 10))
            ],
        ),
    )


def _breakthrough(scenario: Scenario) -> Scenario:
    field, (attacker, defender) = Battlefield(scenario.map), scenario.sides
    early, late = field.turns(8), field.turns(10)
    lines = field.apart(field.end("north", 0.5), Edge(edge="south"))
    through = Selector(side=attacker.id, state="escaped", exit="north")
    reward = Steps(of=Turn(), steps=(Step(up_to=early, value=8), Step(up_to=late, value=5)), beyond=3)
    garrison = _force("screen", "Screen", defender, Named(zone="lines"), _budgets(field, 6, 20))
    return scenario.changed(
        briefing=f"{attacker.name} must rush hovercraft through a thin screen and off the north edge, the "
        f"sooner the better. {defender.name} must stop as many as it can.",
        options=usual_options(scenario.map),
        zones=(_zone("lines", defender, "lines", lines),),
        groups=(_raiders(attacker, field.sized(12)), garrison.changed(camouflaged=True, uncovered=1)),
        exits=(_exit("north", "The way north", attacker), _exit("south", "The way back", attacker)),
        victory=Victory(
            scoring=(Score(id="through", side=attacker.id, units=through, points=reward),),
            last_turn=field.turns(20),
            levels=_ladder(attacker, defender, [round(lead * field.maps) for lead in (50, 21, 0, -20)]),
        ),
    )


def _raid(scenario: Scenario) -> Scenario:
    field, (attacker, defender) = Battlefield(scenario.map), scenario.sides
    sites = {site: count for site, count in field.sites().items() if count}
    posts = (
        Unit(id="main-post", type="command_post", name="Main post", stats={"defense": 3, "points": 25}),
        Unit(id="mobile-post", type="mobile_cp", name="Mobile post", stats={"defense": 1, "points": 15}),
    )
    armor, squads = field.sized(4), field.sized(20)
    prize = sum(_SITE_POINTS[site] * count for site, count in sites.items())
    prize += sum(post.stats["points"] for post in posts) + armor * _ARMOR_POINTS + squads * _SQUAD_POINTS
    scoring = [
        Score(id=site, side=attacker.id, per=Features(what=site), points=_SITE_POINTS[site]) for site in sites
    ]
    if "town" in sites:
        damaged = Features(what="town", state="damaged")
        scoring.append(Score(id="damaged-town", side=attacker.id, per=damaged, points=_DAMAGED_TOWN))
    garrison = _force("garrison", "Garrison", defender, Named(zone="rear"), _budgets(field, 4, 20)).changed(
        units=(*posts, Unit(id="dummies", type="dummy", count=field.sized(2))),
        constraints=(Spacing(units=_POSTS, distance=min(12, field.rows // 2 + 1)),),
        camouflaged=True,
        uncovered=1,
    )
    edges = Combined(by="union", zones=(Edge(edge="east"), Edge(edge="west")))
    flanks = field.apart(
        Combined(by="intersection", zones=(edges, field.end("north", 0.6))), Edge(edge="south")
    )
    help = Table(
        id="help",
        name="Help arrives",
        side=defender.id,
        last_turn=field.turns(15),
        rolls=(field.sized(1),),
        units=tuple(
            UnitRow(up_to=roll, units=(Lot(type=kind, count=n),)) for roll, kind, n in _RAID_ARRIVALS
        ),
        entries=(EntryRow(up_to=3, zone=Named(zone="flanks")), EntryRow(up_to=6, zone=Edge(edge="north"))),
    )
    leads = [5 * round(lead * prize / _RAID_PRIZE / 5) for lead in (150, 110, 80, 30)]
    return scenario.changed(
        briefing=f"{attacker.name} sends hovercraft into a rear area to wreck what they can, and get away "
        f"south. {defender.name} starts weak, but help arrives every turn.",
        options=usual_options(scenario.map)
        | ({"terrain_damage": True, "bridge_damage": True} if sites else {}),
        zones=(
            _zone("rear", defender, "rear area", field.apart(field.end("north", 0.85), Edge(edge="south"))),
            NamedZone(id="flanks", name="Flanks", colour="#1f9e89", shape=flanks),
        ),
        groups=(_raiders(attacker, field.sized(10)), garrison),
        tables=(help,),
        exits=(_exit("south", "The way back", attacker),),
        victory=Victory(
            scoring=tuple(scoring), last_turn=field.turns(20), levels=_ladder(attacker, defender, leads)
        ),
    )


def _duel(scenario: Scenario) -> Scenario:
    """A Mark V is worth about one map's even force (13.03)."""
    field, sides = Battlefield(scenario.map), scenario.sides
    edges: tuple[Compass, Compass] = ("south", "north")
    mark = "ogre_mk5" if field.maps >= 1 else "ogre_mk3"
    groups = [
        Group(
            id=edge,
            name="Ogres",
            side=side.id,
            zone=Edge(edge=edge),
            arrival=Arrival(may_wait=False),
            units=_several(f"{edge}-ogre", mark, field.sized(1)),
        )
        for side, edge in zip(sides, edges, strict=True)
    ]

    def holds_the_field(side: Side, enemy: Side) -> Level:
        beaten = UnitsAre(quantifier="all", units=Selector(side=enemy.id), state="destroyed")
        return _win(
            side,
            "Decisive",
            2,
            beaten,
            UnitsAre(quantifier="any", units=Selector(side=side.id), state="on_map"),
        )

    return scenario.changed(
        briefing="Ogres alone, from opposite ends of the map. The last side standing wins outright; if time "
        "runs out, the side that has done more damage wins.",
        options=usual_options(scenario.map) | {"helpless_ogres_lost": True},
        toss=True,
        groups=groups,
        victory=Victory(
            last_turn=field.turns(30),
            levels=(
                holds_the_field(sides[0], sides[1]),
                holds_the_field(sides[1], sides[0]),
                *(_win(side, "Marginal", 1, _ahead(side, field.sized(10))) for side in sides),
            ),
        ),
    )


def usual_options(layout: Layout) -> dict[str, OptionValue]:
    """The book plays the green maps with stacking and overruns, and the Ogre map with ramming."""
    is_green = any(placed.board.ground == "green" for placed in assemble(layout).frame.boards.values())
    return {"stacking": 5, "contact": "overrun"} if is_green else {}


def _zone(zone_id: str, side: Side, noun: str, shape: Zone) -> NamedZone:
    return NamedZone(id=zone_id, name=f"{side.name} {noun}", colour=side.colour, shape=shape)


def _budgets(field: Battlefield, armor: int, squads: int) -> tuple[Budget, ...]:
    amounts = {"armor": armor, "infantry": squads}
    return tuple(Budget(id=name, currency=name, amount=field.sized(each)) for name, each in amounts.items())


def _force(group_id: str, name: str, side: Side, zone: Zone, budgets: tuple[Budget, ...]) -> Group:
    return Group(id=group_id, name=name, side=side.id, zone=zone, budgets=budgets)


def _several(name: str, type_id: str, count: int) -> tuple[Unit, ...]:
    return tuple(
        Unit(id=f"{name}-{row}" if row > 1 else name, type=type_id, count=min(count - taken, _MOST_IN_A_ROW))
        for row, taken in enumerate(range(0, count, _MOST_IN_A_ROW), 1)
    )


def _raiders(side: Side, count: int) -> Group:
    units = _several("gevs", "gev", count)
    return Group(
        id="raiders", name="Hovercraft", side=side.id, zone=Edge(edge="south"), arrival=Arrival(), units=units
    )


def _exit(edge: Compass, name: str, side: Side) -> Exit:
    return Exit(id=edge, name=name, zone=Edge(edge=edge), units=Selector(side=side.id))


def _all(*conditions: Condition) -> Logic:
    return Logic(conditions=conditions)


def _ahead(side: Side, points: int) -> Compare:
    return Compare(left=Lead(side=side.id), test=">=", right=points)


def _win(side: Side, word: str, degree: int, *conditions: Condition) -> Level:
    name = f"{word} {side.name} victory"
    return Level(
        id=f"{word.lower()}-{side.id}", name=name, winner=side.id, degree=degree, when=_all(*conditions)
    )


def _ladder(attacker: Side, defender: Side, leads: Sequence[int]) -> tuple[Level, ...]:
    """Five results, parted by the attacker's least lead for each of the first four."""
    decisive, marginal, level, close = leads
    return (
        _win(attacker, "Decisive", 2, _ahead(attacker, decisive)),
        _win(attacker, "Marginal", 1, _ahead(attacker, marginal)),
        Level(id="level", name="No clear victor", when=_all(_ahead(attacker, level))),
        _win(defender, "Marginal", 1, _ahead(attacker, close)),
        _win(defender, "Decisive", 2, Compare(left=Lead(side=attacker.id), test="<", right=close)),
    )


_ROLES = (("Attacker", _RED), ("Defender", _BLUE))
_EQUALS = (("Red", _RED), ("Blue", _BLUE))
TEMPLATES = (
    Template(
        "attack",
        "Attack and defense",
        "A stronger force must destroy a command post before time runs out.",
        _ROLES,
        _attack_and_defense,
        ("heavy_tank", "command_post"),
    ),
    Template(
        "meeting",
        "Meeting engagement",
        "Equal forces set up unseen, and fight for points. It is the easiest to balance.",
        _EQUALS,
        _meeting_engagement,
        ("missile_tank", "heavy_tank"),
    ),
    Template(
        "breakthrough",
        "Breakthrough",
        "Hovercraft race through a camouflaged screen and off the far edge.",
        _ROLES,
        _breakthrough,
        ("gev", "infantry"),
    ),
    Template(
        "raid",
        "Raid",
        "Hovercraft wreck posts, towns and bridges while the defender rolls for help.",
        (("Raider", _RED), ("Defender", _BLUE)),
        _raid,
        ("gev", "mobile_cp"),
    ),
    Template(
        "duel",
        "Duel",
        "Ogre against Ogre, until one side holds the field.",
        _EQUALS,
        _duel,
        ("ogre_mk5", "ogre_mk5"),
    ),
)
