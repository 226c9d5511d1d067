"""What the editor offers for these rules, with the words that explain it."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from ...engine.display import Counter, Sheet, SheetRow
from ...engine.ruleset import Option, Stat, Term, UnitType
from ...model.forces import Unit
from .figures import figures_of, losses, mobilities_of, parts_of, printed_strength
from .kinds import (
    CONSTANTS,
    DISABLED,
    INTERNAL_MISSILES,
    KINDS,
    SLOT,
    STRUCTURE,
    STUCK,
    TREADS,
    UNKNOWN,
    UNKNOWN_BUILDING,
    Kind,
    pace,
)

TERRAINS = (
    Term("clear", "Clear", "Open ground: 1 movement point (4 for a truck), and no cover."),
    Term("crater", "Crater", "No unit may enter, but units may fire across it."),
    Term(
        "town",
        "Town",
        "Costs vehicles 2 and stops hovercraft. Triples the defense of infantry and doubles that of others.",
    ),
    Term(
        "forest",
        "Forest",
        "Costs light tanks 2; stops hovercraft and may disable them. Doubles the defense of infantry.",
    ),
    Term(
        "swamp",
        "Swamp",
        "Costs vehicles 2; light ones stop and may be disabled, and heavy ones may stick for good. "
        "Doubles the defense of infantry.",
    ),
    Term(
        "water",
        "Water",
        "Hovercraft skim it but pause at the shore. Infantry and Ogres pay 2 and cannot fire from it; "
        "marines are at home. Other vehicles need a bridge.",
    ),
    Term(
        "rubble",
        "Rubble",
        "A swamp to every vehicle except Ogres and Superheavies. Doubles the defense of infantry.",
    ),
    Term("beach", "Beach", "Clear ground over which hovercraft enter and leave the water without pausing."),
)
FEATURES = (
    Term("ridge", "Ridge", "Only infantry, Ogres and Superheavies cross it. Units may fire over it."),
    Term(
        "stream",
        "Stream",
        "Hovercraft and light tanks cross it only as their first step, and trucks only by a bridge.",
    ),
)
LINKS = (
    Term("road", "Road", "1 movement point a hex in any terrain, and one more hex for staying on it."),
    Term("rail", "Railroad", "A road to infantry and hovercraft. Any unit may use its bridges."),
)
ROAD_COSTS = {
    "clear": 1, "town": 1, "beach": 1.5, "forest": 3, "rubble": 4, "swamp": 6, "water": 6,
    "stream": 2, "ridge": 6,
}  # fmt: skip
CLASSES = (
    Term("armor", "Armor", "Tanks, howitzers and armed hovercraft."),
    Term("infantry", "Infantry", "Squads in battlesuits, marines included."),
    Term("ogre", "Ogres", "Cybertanks, which lose weapons and treads one by one."),
    Term("transport", "Transport", "Unarmed trucks and hovertrucks."),
    Term("command_post", "Command posts", "Unarmed headquarters, fixed or mobile."),
    Term("building", "Buildings", "Large structures that are worn down by structure points."),
    Term("train", "Trains", "Counters that run on the rails, singly or in pairs."),
    Term("missile", "Off-board missiles", "Cruise missiles that are fired from beyond the map."),
    Term("mine", "Mines", "Hidden charges that go off under any unit."),
    Term("dummy", "Dummies", "Decoys that pass for camouflaged units."),
    Term("tank", "Tanks", "Light, Heavy, Missile and Superheavy Tanks."),
    Term("artillery", "Artillery", "Howitzers, fixed or mobile."),
    Term("hovercraft", "Hovercraft", "Every unit that moves as a GEV does."),
    Term(
        "train_front", "Train fronts", "The half of a train that starts in front, or a train of one counter."
    ),
    Term("train_rear", "Train rears", "The half of a train that starts behind."),
)
SITES = (
    Term("town", "Town hexes", "A town is damaged first, and destroyed when it is rubble (13.01)."),
    Term("forest", "Forest hexes", "A forest is damaged first, and destroyed when it is rubble (13.01)."),
    Term("road", "Road hexes", "Any damage to its hex destroys a road."),
    Term("rail", "Railroad hexes", "Any damage to its hex destroys a railroad."),
    Term("river_bridge", "River bridges", "Bridges over a water hex (13.021)."),
    Term("stream_bridge", "Stream bridges", "Bridges over a stream hexside (13.02)."),
)
CURRENCIES = (
    Term("armor", "Armor units", "Most vehicles cost 1; light ones cost a half, and the largest 2."),
    Term("infantry", "Infantry squads", "A squad costs 1, and a squad of marines 2."),
    Term("points", "Victory points", "Buys armor and infantry alike, each at its victory point value."),
)
MEASURES = (
    Term("count", "Number of units", "Each vehicle, building or squad counts as one."),
    Term("attack", "Attack strength", "Printed attack strength; for an Ogre, the weapons that it has left."),
    Term("points", "Victory point value", "A squad is worth 2, and a standard armor unit 6."),
)
SIZES = (
    (0, "buildings, fixed command posts, trains"),
    (1, "infantry, Light Tank, Light GEV, trucks"),
    (2, "Missile Tank, GEV"),
    (3, "Heavy Tank, GEV-PC"),
    (4, "howitzers, crawlers, Mobile CP"),
    (5, "Superheavy Tank, Mark I"),
    (6, "Mark II"),
    (7, "Mark III"),
    (8, "Mark IV, Mark V, Fencer"),
    (9, "Mark VI, Doppelsoldner"),
)
STACKING = Option(
    "stacking",
    "Stacking",
    "How many units of a side may share a hex; three squads count as one. Stacks suffer spillover fire.",
    1,
    ((1, "One unit a hex"), (5, "Five units a hex")),
    changeable=True,
)
SUPERHEAVY_IN_WATER = Option(
    "superheavy_in_water",
    "Superheavies may enter water",
    "They drive along the bottom as Ogres do. The rulebook says so in some places and not in others.",
    True,
)
HELPLESS_OGRES_LOST = Option(
    "helpless_ogres_lost",
    "A helpless Ogre counts as destroyed",
    "Ends the game early when an Ogre cannot move, has no mobile friend, and has nothing in range.",
    False,
)
CONTACT = Option(
    "contact",
    "Entering an enemy's hex",
    "Ramming is quick and simple. In an overrun, both sides fire at close range until one is gone.",
    "ram",
    (("ram", "Ramming"), ("overrun", "Overrun combat")),
    changeable=True,
)
TERRAIN_DAMAGE = Option(
    "terrain_damage",
    "Terrain and roads can be destroyed",
    "Fire and overruns cut roads and rails, and turn towns and forests to rubble (13.01).",
    False,
    changeable=True,
)
BRIDGE_DAMAGE = Option(
    "bridge_damage",
    "Bridges can be destroyed",
    "A stream bridge has a defense of 6, and a river bridge of 8 (13.02).",
    False,
    changeable=True,
)
OGRE_EQUIVALENTS = Option(
    "ogre_equivalents",
    "Budgets may buy Ogres",
    "From 4 armor units for a Mark I to 40 for a Mark VI (13.03).",
    False,
)
CRUISE_MISSILES = Option(
    "cruise_missiles",
    "Budgets may buy Missile Crawlers",
    "Each costs 3 armor units. Crawlers and missiles that the scenario gives can always fire (10.00).",
    False,
)
ARMED_TRAIN = Option(
    "armed_train",
    "Budgets may buy train guns",
    "Each armor unit, up to four, puts a gun on both halves of a train (9.031).",
    False,
)
PARTIAL_SUPERHEAVIES = Option(
    "partial_superheavies",
    "Superheavies take partial damage",
    "They lose guns and treads as a small Ogre would, and cost 3 armor units (13.07).",
    False,
)
UNIDENTIFIED_BUILDINGS = Option(
    "unidentified_buildings",
    "Buildings start unidentified",
    "The enemy learns what a building is on coming within 3 hexes of it (11.06).",
    False,
    conceals=("building",),
)
MINES = Option("mines", "Mines", "Turn this off to play without the scenario's mines (13.04).", True)
CAMOUFLAGE = Option(
    "camouflage", "Camouflage", "Turn this off to show the scenario's camouflaged forces (13.05).", True
)
DUMMIES = Option("dummies", "Dummies", "Turn this off to play without the scenario's dummies (13.06).", True)
JOINT_FIRE = Option(
    "joint_fire",
    "Players on a side fire together",
    "They move one after another and share a fire phase. Otherwise each plays a whole turn (4.03).",
    True,
)
OPTIONS = (
    STACKING,
    CONTACT,
    TERRAIN_DAMAGE,
    BRIDGE_DAMAGE,
    OGRE_EQUIVALENTS,
    CRUISE_MISSILES,
    ARMED_TRAIN,
    PARTIAL_SUPERHEAVIES,
    UNIDENTIFIED_BUILDINGS,
    MINES,
    CAMOUFLAGE,
    DUMMIES,
    JOINT_FIRE,
    SUPERHEAVY_IN_WATER,
    HELPLESS_OGRES_LOST,
)


def _stats(kind: Kind) -> tuple[Stat, ...]:
    figures = kind.figures
    names = {"ogre": "Victory points if captured", "infantry": "Victory points a squad"}
    points = Stat("points", names.get(kind.role, "Victory points"), figures.points, 0, 1000)
    strength = Stat("strength", "Counts as attack strength", printed_strength(kind), 0, 10_000)
    if kind.role == "building":
        return Stat("structure", "Structure points", figures.structure, 1, 500), points, strength
    if kind.role == "command_post":
        hardest = max(figures.defense, CONSTANTS.hardest_command_post)
        return Stat("defense", "Defense", figures.defense, 0, hardest), points, strength
    if kind.role == "train":
        return (
            Stat("speed", "Starting speed (hexes)", 0, 0, kind.move),
            Stat("guns", "Guns", 0, 0, CONSTANTS.train_guns),
            Stat("capacity", "Cargo (armor units)", figures.carries // SLOT, 0, figures.carries // SLOT),
            Stat("track", "Track", 1, 1, 9),
            Stat("departs", "First turn it may move", 1, 1, 1000, freezes=True),
            points,
        )
    if kind.role == "mine":
        return (Stat("on_road", "On the road", 1, 0, 1),)
    return {"dummy": (), "missile": (points,)}.get(kind.role, (points, strength))


def _prices(costs: Mapping[str, str]) -> dict[str, Fraction]:
    return {currency: Fraction(price) for currency, price in costs.items()}


def unit_type(kind: Kind) -> UnitType:
    figures = kind.figures
    return UnitType(
        id=kind.id,
        name=figures.name,
        help=figures.help,
        classes=(*kind.classes, "train_front", "train_rear") if kind.role == "train" else kind.classes,
        costs=_prices(figures.costs),
        most=figures.squads,
        stats=_stats(kind),
        parts=parts_of(kind),
        optional_costs={option: _prices(costs) for option, costs in figures.optional_costs.items()},
        short=figures.short,
        like=kind.like,
        size=figures.size,
        mobility=kind.mobility,
        mobilities=mobilities_of(kind),
        figures=figures_of(kind),
        off_map=kind.role == "missile",
        measures={"count": 1, "attack": printed_strength(kind), "points": figures.points},
        hidden=kind.role == "mine",
        sections=("front", "rear") if kind.role == "train" else (),
        runs_on="rail" if kind.role == "train" else None,
    )


CATALOGUE = {kind.id: unit_type(kind) for kind in KINDS.values() if kind not in (UNKNOWN, UNKNOWN_BUILDING)}


def face(
    kind: Kind, *, count: int, defense: int, structure: int, move: int, guns: int | None = None
) -> tuple[str, ...]:
    """The figures along the bottom of a counter. For a train, `move` is its speed."""
    figures = kind.figures
    if kind.role in ("missile", "mine", "dummy", "unknown") or kind is UNKNOWN_BUILDING:
        return ()
    strength = figures.attack * (figures.guns if guns is None else guns) * count
    attack = (f"{strength}/{figures.range}",) if strength else ()
    if kind.role == "building":
        return (*attack, f"SP {structure}")
    if kind.role == "train":
        return (*attack, f"D{defense}", f"M{pace(move)}/{pace(move) + 1}")
    moves = f"M{move}-{kind.second_move}" if kind.second_move else f"M{move}"
    if kind.role == "ogre":
        return (moves,)
    return (*attack, f"D{defense * count}", moves)


def counter(unit: Unit, colour: str, kinds: Mapping[str, Kind] = KINDS) -> Counter:
    kind = kinds[unit.type]
    count, lost = unit.count if kind.role == "infantry" else 1, losses(kind, unit)
    figures = face(
        kind,
        count=count,
        defense=unit.stats.get("defense", kind.figures.defense),
        structure=unit.stats.get("structure", kind.figures.structure) - lost.get(STRUCTURE, 0),
        move=unit.stats.get("speed", 0) if kind.role == "train" else _speed(kind, lost.get(TREADS, 0)),
        guns=unit.stats.get("guns"),
    )
    marker = "STUCK" if STUCK in lost else "DAMAGED" if lost.keys() - {DISABLED} else ""
    return Counter(kind.like, kind.figures.short, figures, colour, count, DISABLED in lost, marker)


def sheet(unit: Unit, colour: str, kinds: Mapping[str, Kind] = KINDS) -> Sheet | None:
    """An Ogre's record sheet as the game begins."""
    kind = kinds.get(unit.type)
    if kind is None or kind.role != "ogre":
        return None
    figures, lost = kind.figures, losses(kind, unit)

    def row(part: str, name: str, text: str, total: int, bands: tuple[str, ...] = ()) -> SheetRow:
        return SheetRow(name, text, total, total - lost.get(part, 0), bands=bands)

    rows = [
        row(each.id, each.name, f"{each.attack}/{each.range}  D{each.defense}", each.count)
        for each in kind.weapons.values()
    ]
    if figures.internal_missiles:
        rows.append(row(INTERNAL_MISSILES, "Internal missiles", "", figures.internal_missiles))
    bands = tuple(f"M{move}" for move in range(1, kind.move + 1))
    rows.append(row(TREADS, "Treads", f"Move {_speed(kind, lost.get(TREADS, 0))}", figures.treads, bands))
    return Sheet(unit.id, unit.name or figures.name, f"Size {figures.size}", colour, tuple(rows))


def _speed(kind: Kind, lost_treads: int) -> int:
    """Rule 3.042."""
    treads = kind.figures.treads
    return -(-kind.move * (treads - lost_treads) // treads) if lost_treads else kind.move
