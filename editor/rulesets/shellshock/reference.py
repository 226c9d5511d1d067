"""The reference sheet, and what the scenario card says differently for Shellshock."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...engine.card import Section, Words
from ...engine.card.blocks import Bullets, Grid, Paragraph
from ...engine.display import Sheet
from ...engine.reference import Reference, Wording
from ...model.designs import UnitDesign
from ...model.forces import Unit
from ...model.problems import listed
from ...model.scenario import Scenario
from ...model.shellshock.sheet import RecordSheet
from . import faces, rolls
from .gunnery import FOOT, MOST_SPREAD
from .kinds import kinds
from .palette import OPTIONS
from .sheetwords import hit_dice

_NEEDS, _SPREADS = range(4, 23, 2), (0, 1, 2)
_BANDS = {
    "coin": "Toss one coin for the volley: High on heads, Low on tails.",
    "mid": "Use the Mid d/s/p.",
    "high": "Use the High d/s/p.",
    "three": "Roll one d6 for the volley: Low on 1 or 2, Mid on 3 or 4, High on 5 or 6.",
    "ranged": f"Use High up to {FOOT - 1} hexes, Mid up to {2 * FOOT - 1}, and Low beyond.",
}
_SHARES = {"halves": "half", "thirds": "a third", "fourths": "a fourth"}
_MOVING = (
    "Facing: the arrow on a counter marks its front. Its firing arc spreads out from that hexside.",
    "Speed: announce it, within Accel. and Decel. of the last turn's, and spend it as movement points. "
    "Reverse only from a standstill. Road speeds need a road or pavement all the way.",
    "Steps: each costs the figure for its direction, times the figure for the terrain entered.",
    "Turns: go as many hexes straight as the Turn number before each. Free facings come at the very end. "
    "Then say which way each turret faces.",
    "Water: deep water destroys a vehicle with neither pontoons nor sealing, and any water destroys one "
    "whose sealing has been hit.",
)
_FIRING = (
    "Gunners: each fires one section at one target. Only the pilot fires the body. "
    "Mark off rounds and kreigs.",
    "Sight: trees, buildings, vehicles and wrecks stand one level high. A hex blocks if its top is above the "
    "ground of both vehicles.",
    "Roll: the hit dice, once for the volley, plus gunnery and the targeting computer. A d10 that shows 10 "
    "is rolled again and added.",
    f"Need: the target's defense value for each weapon's dVT, plus 1 for each full {FOOT} hexes.",
    f"Spreadfire: if every weapon can, add up to {MOST_SPREAD} d6. Each takes 1/1/1 from every weapon.",
    "Grenades: one with other weapons, or two by themselves.",
    f"Indirect fire: at {FOOT} hexes or more, against the Indirect value, with a spotter who fires on "
    "nothing else. Both need a targeting computer and sensors.",
    "Ramming: move into an enemy that has moved, and roll against Physical, adding any piloting above the "
    "MSRP. Multiply the ram's d/s/p by the closing speed. Without a ram plate, it rams back.",
)
_HARM = (
    "Damage: it wears away the armor of the side struck, and the rest goes inside. "
    "Both flanks use side armor.",
    "Shock and penetration: whatever exceeds the threshold, or that hexside's value, goes inside too.",
    "Lines: look up the total on the Internal Amount chart. Roll a d20, and cross off that many fresh lines "
    "from there, going on from 20 to 1. Each item that is passed takes one hit.",
)
_EFFECTS = Grid(
    ("Hit", "Effect"),
    (
        (
            "Fuel, ammunition",
            "Each player rolls a d10, and it explodes if the attacker's is higher. Incendiary fire adds 2; "
            "so does the defender's suppressor or protected bin.",
        ),
        ("Engine, fuel", "With none left, it cannot move, and has only its power units' kreigs."),
        ("Drive", "Two hits destroy one. The vehicle can then only turn on the spot."),
        ("Turret ring", "Once it is destroyed, the turret is locked as it faces."),
    ),
)


def _option(scenario: Scenario, option_id: str) -> object:
    return scenario.options.get(option_id, next(each.default for each in OPTIONS if each.id == option_id))


def _charts(words: Words, known: Sequence[Unit]) -> list[Section]:
    scenario, made = words.scenario, kinds(words.scenario.unit_types)
    wanted = {unit.type for unit in known}
    records = {kind.name: made.vehicles[kind.id].sheet for kind in made.types.values() if kind.id in wanted}
    band = _BANDS.get(str(_option(scenario, "damage")), _BANDS["coin"])
    harm = (f"Volley: add up the d/s/p of the weapons that hit. {band}", *_HARM)
    optional = tuple(f"{each.name}: {each.help}" for each in OPTIONS if scenario.options.get(each.id) is True)
    return [
        Section("The turn", (Bullets(tuple(_turn(scenario))),)),
        Section("Moving", (Bullets(_MOVING),)),
        Section("Firing", (Bullets(_FIRING),)),
        Section("When it hits", (Bullets(harm), _EFFECTS)),
        *[Section("Optional rules in use", (Bullets(optional),))] * bool(optional),
        *([_chances(scenario, list(records.values())), _vehicles(records)] if records else []),
    ]


def _turn(scenario: Scenario) -> Iterator[str]:
    if share := _SHARES.get(str(_option(scenario, "initiative"))):
        yield "Initiative: each side draws a chit."
        yield f"Movement: in that order, and round again, each side moves at least {share} of its vehicles."
    else:
        yield (
            "Initiative: there is a numbered chit for each vehicle, with the red one in place of the "
            "highest. The side with fewer vehicles draws first; each chit is placed before the next is drawn."
        )
        yield "Movement: in the order of the chits. The red chit moves when it likes, and may interrupt."
    yield "Combat: all fire is simultaneous, so a vehicle that is destroyed still fires."
    yield "Aftermath: a vehicle that is destroyed, has no crew, or can neither move nor fire is a wreck."


def _chances(scenario: Scenario, records: Sequence[RecordSheet]) -> Section:
    choke, kinds_of_dice = (
        bool(_option(scenario, "choke")),
        {each.hit_dice: hit_dice(each) for each in records},
    )
    rows = tuple(
        (
            name + f" + {spread}d6" * bool(spread),
            *(f"{100 * rolls.chance(dice, need, spread, choke):.0f}" for need in _NEEDS),
        )
        for dice, name in kinds_of_dice.items()
        for spread in _SPREADS
    )
    key = Paragraph("In percent, by what the dice must total once skill and range are counted.")
    return Section("The chance to hit", (key, Grid(("Dice", *map(str, _NEEDS)), rows)))


def _vehicles(records: dict[str, RecordSheet]) -> Section:
    rows = tuple(
        (
            name,
            f"{each.ecv:,}",
            f"{len(each.speeds) - 1} ({len(each.speeds) + len(each.road_speeds) - 1})",
            f"{each.armor.front}/{each.armor.right}/{each.armor.rear}/{each.armor.left}",
            str(each.shock),
            "/".join(map(str, each.penetration)),
            ", ".join(dict.fromkeys(weapon.name for weapon in each.weapons)) or "None",
        )
        for name, each in records.items()
    )
    headings = ("Vehicle", "ECV", "Speed (road)", "Armor", "Shock", "Penetration", "Weapons")
    key = Paragraph("Figures go clockwise from the front. A counter shows front armor (A) and top speed (M).")
    return Section("Vehicles", (key, Grid(headings, rows)))


def _record(scenario: Scenario, unit: Unit, colour: str) -> Sheet | None:
    return faces.sheet(kinds(scenario.unit_types), unit, colour)


def _blueprint(design: UnitDesign) -> str:
    if not isinstance(design.blueprint, RecordSheet):
        return "a design that is not played"
    return f"a record sheet of this scenario's own ({design.blueprint.ecv:,} ECV)"


def _opening(words: Words) -> Iterator[str]:
    yield "initiative chits decide the order of moves, afresh in each turn"


def _supplies(words: Words, known: Sequence[Unit]) -> Iterator[str]:
    vehicles = kinds(words.scenario.unit_types).vehicles
    dice = [vehicles[unit.type].sheet.hit_dice for unit in known if unit.type in vehicles]
    needed = {size: max(each.count(size) for each in dice) for size in set[int]().union(*dice)}
    # For spreadfire, explosions and the location chart.
    needed |= {6: needed.get(6, 0) + MOST_SPREAD, 10: max(needed.get(10, 0), 2), 20: needed.get(20, 1)}
    coin = ["a coin"] * (_option(words.scenario, "damage") == "coin")
    yield f"dice: {listed([*(f'{count}d{size}' for size, count in sorted(needed.items())), *coin], 20)}"
    holder = "side" if _is_by_side(words.scenario) else "vehicle, one of them red"
    yield f"initiative chits: one for each {holder}"


def _is_by_side(scenario: Scenario) -> bool:
    return _option(scenario, "initiative") in _SHARES


def _chits(scenario: Scenario, most_units: int) -> list[tuple[str, str]]:
    numbers = len(scenario.sides) if _is_by_side(scenario) else most_units - 1
    red = [("R", "#c8231a")] * (not _is_by_side(scenario))
    return [*red, *((str(number), "#efe6cd") for number in range(1, numbers + 1))]


def _throws(scenario: Scenario) -> list[tuple[int, int]]:
    """Hit dice are thrown one at a time, since a 10 is rolled again. A d2 is the coin."""
    sheets = (each.sheet for each in kinds(scenario.unit_types).vehicles.values())
    return [(1, size) for size in sorted({2, 6, 20}.union(*(each.hit_dice for each in sheets)))]


REFERENCE = Reference(
    _charts,
    _record,
    lambda scenario, type_id: (type_id,),
    _blueprint,
    Wording(
        standard_points="Each side scores the ECV of the enemy vehicles that it destroys.", opening=_opening
    ),
    _supplies,
    _chits,
    _throws,
)
