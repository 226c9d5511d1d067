"""The combat charts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ....engine.card.blocks import Block, Grid, Section, bullets, paragraph
from ....engine.card.english import capital, dice, joined, span, times
from ....model.problems import counted
from .. import palette
from ..kinds import COLUMNS, CONSTANTS, FIGURES, SLOT, Kind
from .scope import NOTHING, Scope, is_partial


def results(scope: Scope) -> Section:
    rows = tuple((str(roll + 1), *(column.results[roll] for column in COLUMNS)) for roll in range(6))
    notes = [
        f"Round the odds in the defender's favor. Below {COLUMNS[0].name} an attack fails; above "
        f"{COLUMNS[-1].name}, use that column.",
        "NE: no effect. X: destroyed.",
        "D: a vehicle is disabled, or destroyed if it already was; infantry lose a squad.",
    ]
    if scope.has("ogre"):
        notes += [
            "Only an X harms an Ogre. Treads are attacked by one unit at a time, always at 1-1, "
            "and lose the attack's strength."
        ]
    if scope.has("building"):
        notes += [
            f"A building loses {CONSTANTS.building_damage} structure points for each point of attack, "
            "with no roll."
        ]
    grid = Grid(("Roll", *(column.name for column in COLUMNS)), rows)
    return Section("Combat results", (grid, *paragraph(notes)))


def contact(scope: Scope) -> Section:
    stacking, contacts = int(scope.start(palette.STACKING)), scope.values(palette.CONTACT)
    lines = [f"Stacking: {counted(stacking, 'unit')} of a side to a hex; {SLOT} squads count as one."]
    if scope.values(palette.STACKING) != {1}:
        lines.append(
            "Spillover: others in the target's hex are attacked at half strength; read X as D, and D as NE."
        )
    if "overrun" in contacts:
        lines.append(
            f"Overrun: the defender fires first. Infantry and Ogre weapons attack at "
            f"×{CONSTANTS.overrun_multiple}, the attacker has no cover, and D counts as X except on an Ogre."
        )
    if "ram" in contacts and scope.has("ogre"):
        lines.append(
            f"Ramming: an Ogre may ram {times(CONSTANTS.rams_a_turn)} a turn, or one Ogre once. It destroys "
            f"a vehicle on {span(CONSTANTS.ram_kill_roll, 6)} and otherwise disables it; one that is "
            "disabled or immobile is always destroyed."
        )
        lines += _ramming(scope.kinds)
    if len(contacts) > 1 or len(scope.values(palette.STACKING)) > 1:
        lines.append("These rules change during the game: see the card.")
    return Section("Sharing a hex", tuple(bullets(lines)))


def _ramming(kinds: Sequence[Kind]) -> Iterator[str]:
    costs: dict[int, list[str]] = {}
    for kind in kinds:
        if kind.role == "armor":
            costs.setdefault(kind.figures.ramming.costs_ogre, []).append(kind.figures.short)
    if costs:
        lost = "; ".join(f"{cost} for {joined(names, 'or')}" for cost, names in sorted(costs.items()))
        yield f"Treads that a ram costs: {lost}."


def hazards(scope: Scope) -> Section:
    lines = []
    if scope.ever(palette.TERRAIN_DAMAGE):
        lines.append(f"Terrain: a town, forest, road or railroad hex defends at {CONSTANTS.hex_defense}.")
    if scope.ever(palette.BRIDGE_DAMAGE):
        lines.append(
            f"Bridges: a stream bridge defends at {CONSTANTS.stream_bridge_defense}, "
            f"and a river bridge at {CONSTANTS.river_bridge_defense}."
        )
    if scope.has("mine"):
        lines.append(
            f"Mines: one on a road goes off under any unit using the road; one off the road, on "
            f"{span(CONSTANTS.mine_roll, 6)}, or {span(CONSTANTS.mine_roll_ogre, 6)} under an Ogre. "
            "It destroys a vehicle or one squad, or takes one die of treads."
        )
    return Section("Demolition and mines" if scope.has("mine") else "Demolition", tuple(bullets(lines)))


def partial_damage(scope: Scope) -> Section:
    harms = {
        "gun": "It loses a gun; if it had none left, it is destroyed",
        "treads": "It loses all its treads",
        "destroyed": "It is destroyed",
    }
    rolls: dict[str, list[int]] = {}
    for roll, harm in enumerate(CONSTANTS.partial_damage, 1):
        text = f"It loses {dice(harm)} of treads" if isinstance(harm, int) else harms[harm]
        rolls.setdefault(text, []).append(roll)
    grid = Grid(
        ("Roll", "After an X"), tuple((span(each[0], each[-1]), text) for text, each in rolls.items())
    )
    needed = any(is_partial(scope.scenario, kind) for kind in scope.kinds)
    return Section("Superheavy damage", (grid, *paragraph(["If it survives, it is disabled."])) * needed)


def blast(scope: Scope) -> Section:
    table = FIGURES.blast
    targets = [("hovercraft, and units with no defense", table.fragile)]
    targets += [
        (f"units with defense {defense}{' or more' * (defense == len(table.armor))}", row)
        for defense, row in enumerate(table.armor, 1)
    ]
    targets += [("each squad", table.infantry)]
    targets += [(f"each Ogre weapon, and each {CONSTANTS.blast_share} treads", table.ogre)] * scope.has(
        "ogre"
    )
    most = None
    for least, row in table.buildings if scope.has("building") else ():
        size = f"{least} or more" if most is None else span(max(least, 1), most)
        targets.append((f"each {CONSTANTS.blast_share} points of a building of {size}", row))
        most = least - 1
    targets += [("town or forest", table.terrain), ("road, railroad or bridge", table.road)]
    reach = max(len(row) for _, row in targets)
    rows = tuple((capital(name), *row, *[NOTHING] * (reach - len(row))) for name, row in targets)
    shelter = [
        f"{term.name.lower()} {cover.blast}"
        + f" ({cover.blast_infantry} for infantry)" * (cover.blast_infantry != cover.blast)
        for term in palette.TERRAINS
        if (cover := FIGURES.cover.get(term.id)) and (cover.blast or cover.blast_infantry)
    ]
    notes = [f"X: destroyed with no roll. Terrain adds to a unit's distance: {joined(shelter)}."]
    blocks: tuple[Block, ...] = (
        Grid(("Hexes from the blast", *map(str, range(reach))), rows),
        *paragraph(notes),
    )
    return Section("Cruise missile blast", blocks * scope.has("missile"))
