"""A scenario's own terrains: what they do to movement and defense, and the words for that."""

from __future__ import annotations

from typing import NamedTuple

from ...engine.ruleset import Term, TerrainFigures
from ...model.base import find
from ...model.designs import TerrainDesign
from ...model.ogre.catalogue import Cover, Hazard, Mobility
from .figures import FREE_MOBILITIES
from .kinds import FIGURES

ATTACK = "attack"
MOBILITIES = tuple(Term(each, FIGURES.mobility[each].name) for each in FREE_MOBILITIES)
DEFENSE_KINDS = (
    Term("infantry", "Infantry"),
    Term("others", "Vehicles and Ogres", "An Ogre's weapons are sheltered, but not its treads."),
    Term("command_post", "Command posts", "Only those that have a defense to multiply."),
    Term("building", "Buildings", "The damage to a building is divided by this."),
)
ENTRY_EFFECTS = (
    Term("none", "Nothing happens", "No unit has to stop or roll on entering."),
    Term("stop", "It must stop", "Every unit stops on entering."),
    Term("disable", "It may be disabled", "Vehicles other than Ogres stop, and are disabled on a 1 or 2."),
    Term("stick", "It may get stuck", "Vehicles and Ogres are stuck for good on a 1 or 2."),
    Term(ATTACK, "It is attacked", "Attacks each unit that enters, or an Ogre's treads."),
)
PATTERNS = (
    Term("plain", "Plain"),
    Term("grass", "Tall grass"),
    Term("fields", "Fields"),
    Term("trees", "Trees"),
    Term("pines", "Pines"),
    Term("hills", "Hills"),
    Term("peaks", "Peaks"),
    Term("rocks", "Boulders"),
    Term("dunes", "Dunes"),
    Term("waves", "Waves"),
    Term("cracks", "Cracks"),
    Term("blocks", "Buildings"),
    Term("wire", "Wire"),
    Term("hazard", "Warning signs"),
)
NO_COVER = Cover()


class Passage(NamedTuple):
    """What it takes one movement class to enter a terrain."""

    cost: int
    stop: bool = False
    hazard: Hazard | None = None
    attack: int = 0


def passage(
    class_id: str, mobility: Mobility, terrain: str, design: TerrainDesign | None, immune: tuple[Hazard, ...]
) -> Passage | None:
    """None if the class cannot enter. `terrain` is the rule set's own, which the design is like."""
    entry = mobility.terrain.get(terrain)
    cost = entry.cost if entry else None
    if design and class_id in FREE_MOBILITIES:
        cost = design.costs.get(class_id, cost)
    if cost is None:
        return None
    found = Passage(cost, entry.stop, entry.hazard) if entry else Passage(cost)
    if design and design.entry:
        found = {
            "none": Passage(cost),
            "stop": Passage(cost, stop=True),
            "disable": Passage(cost, "disable" not in immune, "disable"),
            "stick": Passage(cost, hazard="stuck"),
            ATTACK: Passage(cost, attack=design.strength),
        }.get(design.entry, found)
    return found._replace(hazard=None) if found.hazard in immune else found


def cover_of(terrain: str, design: TerrainDesign | None) -> Cover:
    cover = FIGURES.cover.get(terrain, NO_COVER)
    given = (
        {kind: times for kind, times in design.defense.items() if find(DEFENSE_KINDS, kind)} if design else {}
    )
    return cover.changed(**given) if given else cover


def terrain_figures(terrain: str, design: TerrainDesign | None = None) -> TerrainFigures:
    ways = {each: passage(each, FIGURES.mobility[each], terrain, design, ()) for each in FREE_MOBILITIES}
    cover = cover_of(terrain, design)
    return TerrainFigures(
        {each: way.cost if way else None for each, way in ways.items()},
        {kind.id: getattr(cover, kind.id) for kind in DEFENSE_KINDS},
    )


def described(design: TerrainDesign, like: Term | None) -> Term:
    """With what it is like, and how it differs from that."""
    stock, own = terrain_figures(design.like), terrain_figures(design.like, design)
    costs: dict[int | None, list[str]] = {}
    for each in MOBILITIES:
        if own.costs[each.id] != stock.costs[each.id]:
            costs.setdefault(own.costs[each.id], []).append(
                each.name.lower().replace("ogres and s", "Ogres and S")
            )
    words = [f"Like {like.name.lower()}."] if like else []
    for cost, names in costs.items():
        who = "every unit" if len(names) == len(MOBILITIES) else ", ".join(names)
        words.append(f"Costs {cost} for {who}." if cost else f"Closed to {who}.")
    changed = [kind for kind in DEFENSE_KINDS if own.defense[kind.id] != stock.defense[kind.id]]
    if changed:
        words.append(f"Defense: {', '.join(f'{kind.name} ×{own.defense[kind.id]}' for kind in changed)}.")
    if design.entry == ATTACK:
        words.append(f"Attacks each unit that enters, at strength {design.strength}.")
    elif effect := find(ENTRY_EFFECTS, design.entry):
        words.append(effect.help)
    if like and len(words) == 1:
        words.append(like.help)
    return Term(design.id, design.name, " ".join(words))
