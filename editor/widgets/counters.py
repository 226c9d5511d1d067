"""The counters that the editor shows on a map: units, and the ghosts of a suggested deployment."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ..edits.deployments import counters
from ..edits.forces import package_letters, packages
from ..engine.display import Counter, Token
from ..engine.faces import standing
from ..engine.ruleset import Ruleset
from ..maps.hexmap import HexMap
from ..model.base import find
from ..model.forces import Deployed, Group, TerrainCounters, Unit
from ..model.problems import Where
from ..model.scenario import Scenario
from ..model.zones import Everywhere
from . import faces
from .document import Document
from .mapview.areas import Area
from .mapview.tokens import Badges

DAMAGE_NAMES = {"crater": "Crater", "rubble": "Rubble", "cut": "Road cut"}
_EARTH = "#8a7a5e"


def squads_in(rules: Ruleset, type_id: str) -> int:
    """How many of a type fit in one counter."""
    kind = rules.catalogue.get(type_id)
    return kind.most if kind else 1


def top_face(rules: Ruleset, unit: Unit, colour: str) -> Counter:
    """The first of the counters that a unit is."""
    return faces.face(rules, unit.changed(count=min(unit.count, squads_in(rules, unit.type))), colour)


def terrain_face(terrain: TerrainCounters | None) -> Counter:
    damage = terrain.damage if terrain else ""
    return Counter(damage, DAMAGE_NAMES.get(damage, "?").upper(), (), _EARTH)


def unit_of(group: Group | None, piece: Deployed) -> Unit:
    own = find(group.units, piece.unit) if group else None
    return (own or Unit(id=piece.type, type=piece.type)).changed(count=piece.count, at=piece.at)


def shown_counters(
    scenario: Scenario, rules: Ruleset, hexmap: HexMap, selection: Where
) -> tuple[list[Token], dict[str, Badges]]:
    selected = selection.id if selection.part == "unit" else None
    tokens = {token.id: token for token in faces.tokens(scenario, rules, hexmap, selected)}
    badges = {}
    for group, unit in scenario.units():
        copies = -(-unit.count // squads_in(rules, unit.type))
        if (token := tokens.get(unit.id)) and (unit.package or copies > 1):
            letter = package_letters(group).get(unit.package, "?") if unit.package else ""
            badges[unit.id] = Badges(letter, f"×{copies}" if copies > 1 else "")
            package = find(packages(group), unit.package)
            summary = f"{token.summary}, only with “{package.name}”" if package else token.summary
            tokens[unit.id] = replace(
                token,
                counter=standing(rules, hexmap.frame, unit, top_face(rules, unit, token.counter.colour)),
                summary=summary,
            )
    if selection.part == "deployment":
        for token in _ghosts(scenario, rules, hexmap, selection.id):
            tokens[token.id], badges[token.id] = token, Badges(ghost=True)
    return list(tokens.values()), badges


def deployment_areas(document: Document) -> Iterator[Area]:
    """Where the counters of the selected deployment may stand."""
    scenario, where = document.scenario, document.selection
    deployment = find(scenario.deployments, where.id) if where.part == "deployment" else None
    for group in scenario.groups:
        if deployment and group.side == deployment.side and not group.arrival and group.zone != Everywhere():
            yield Area(
                document.zones.hexes(group.zone), faces.colour_of(scenario, group), group.name, "outlined"
            )


def _ghosts(scenario: Scenario, rules: Ruleset, hexmap: HexMap, deployment_id: str | None) -> Iterator[Token]:
    deployment = find(scenario.deployments, deployment_id)
    for place, item in counters(deployment) if deployment else ():
        group, at = find(scenario.groups, item.group), hexmap.frame.hex(item.at) if item.at else None
        if at is None:
            continue
        if isinstance(item, Deployed):
            unit = unit_of(group, item)
            face, name = top_face(rules, unit, faces.colour_of(scenario, group)), faces.unit_name(rules, unit)
        else:
            face = terrain_face(find(group.terrain, item.counters) if group else None)
            name = face.title.capitalize()
        yield Token(place.token, face, at, f"{name} (suggested)")
