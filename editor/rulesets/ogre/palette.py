"""What the editor offers for these rules, with the words that explain it."""

from __future__ import annotations

from fractions import Fraction

from ...engine.display import Counter
from ...engine.ruleset import Option, Stat, Term, UnitType
from ...model.forces import Unit
from .kinds import FIGURES, KINDS, Kind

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
    "clear": 1, "town": 1, "beach": 1.5, "forest": 3, "rubble": 4, "swamp": 6, "water": 6, "stream": 2, "ridge": 6,
}  # fmt: skip
CLASSES = (
    Term("armor", "Armor", "Tanks, howitzers and armed hovercraft."),
    Term("infantry", "Infantry", "Squads in battlesuits, marines included."),
    Term("ogre", "Ogres", "Cybertanks, which lose weapons and treads one by one."),
    Term("transport", "Transport", "Unarmed trucks and hovertrucks."),
    Term("command_post", "Command posts", "Unarmed headquarters, fixed or mobile."),
    Term("building", "Buildings", "Large structures that are worn down by structure points."),
    Term("tank", "Tanks", "Light, Heavy, Missile and Superheavy Tanks."),
    Term("artillery", "Artillery", "Howitzers, fixed or mobile."),
    Term("hovercraft", "Hovercraft", "Every unit that moves as a GEV does."),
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
STACKING = Option(
    "stacking",
    "Stacking",
    "How many units of a side may share a hex; three squads count as one. Stacks suffer spillover fire.",
    1,
    ((1, "One unit a hex"), (5, "Five units a hex")),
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
OPTIONS = (STACKING, SUPERHEAVY_IN_WATER, HELPLESS_OGRES_LOST)


def _stats(kind: Kind) -> tuple[Stat, ...]:
    figures = kind.figures
    names = {"ogre": "Victory points if captured", "infantry": "Victory points a squad"}
    points = Stat("points", names.get(kind.role, "Victory points"), figures.points, 0, 1000)
    if kind.role == "building":
        return Stat("structure", "Structure points", figures.structure, 1, 500), points
    if kind.role == "command_post":
        return Stat("defense", "Defense", figures.defense, 0, FIGURES.constants.hardest_command_post), points
    return (points,)


CATALOGUE = {
    kind.id: UnitType(
        id=kind.id,
        name=kind.figures.name,
        help=kind.figures.help,
        classes=kind.classes,
        costs={currency: Fraction(price) for currency, price in kind.figures.costs.items()},
        most=kind.figures.squads,
        stats=_stats(kind),
    )
    for kind in KINDS.values()
}


def face(kind: Kind, *, count: int, defense: int, structure: int, move: int) -> tuple[str, ...]:
    """The figures along the bottom of a counter."""
    figures = kind.figures
    if kind.role == "building":
        return (f"SP {structure}",)
    moves = f"M{move}-{kind.second_move}" if kind.second_move else f"M{move}"
    if kind.role == "ogre":
        return (moves,)
    attack = (f"{figures.attack * figures.guns * count}/{figures.range}",) if figures.attack else ()
    return (*attack, f"D{defense * count}", moves)


def counter(unit: Unit, colour: str) -> Counter:
    kind = KINDS[unit.type]
    count = unit.count if kind.role == "infantry" else 1
    figures = face(
        kind,
        count=count,
        defense=unit.stats.get("defense", kind.figures.defense),
        structure=unit.stats.get("structure", kind.figures.structure),
        move=kind.move,
    )
    return Counter(kind.id, kind.figures.short, figures, colour, count)
