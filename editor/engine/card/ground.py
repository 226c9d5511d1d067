"""The card's account of the map: boards, changes, zones and markers."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from ...model import expressions as e
from ...model import library
from ...model.base import find
from ...model.layout import Edits, PlacedOverlay, Placement, Ruin
from ...model.places import Border, Spot
from ...model.problems import counted, listed
from ...model.victory import Marker
from ...model.zones import Everywhere
from .blocks import Block, Paragraph, bullets
from .english import joined, plural, quoted, sentence
from .joins import Joins
from .tabletop import tabletop_blocks
from .words import DAMAGE, Words

_MOST_HEXSIDES = 8
_AS_PRINTED = "The full map is printed separately, and comes with the scenario's file."


def map_blocks(words: Words, overlays: bool = True) -> list[Block]:
    """A card that has a table of the overlays can leave them out."""
    scenario = words.scenario
    if scenario.tabletop:
        return tabletop_blocks(words, scenario.tabletop)
    joins = Joins(scenario.map, words.survey.map)
    changes = [line for each in scenario.map.placements for line in _edits(words, joins.without(each))]
    if seams := joined(" meets ".join(map(words.board, pair)) for pair in joins.pairs):
        changes.append(f"terrain and routes are joined up where {seams}. {_AS_PRINTED}")
    changes += (_overlay(words, overlay) for overlay in scenario.map.overlays if overlays)
    changes += (_ruin(words, ruin) for ruin in scenario.map.ruins)
    changes += (f"{quoted(zone.name)} is {words.named_zone(zone)}" for zone in scenario.zones)
    return [Paragraph(_boards(words)), *bullets((*map(sentence, changes), *marker_lines(words)))]


def marker_lines(words: Words) -> list[str]:
    lines = [_marker(words, marker) for marker in words.scenario.markers]
    if lines:
        lines.append("the last side to end a movement phase alone in a marker's hex holds it")
    return list(map(sentence, lines))


def _boards(words: Words) -> str:
    frame, placements = words.survey.map.frame, words.scenario.map.placements
    if board := words.own_board:
        size = f"{counted(board.columns, 'column')} by {counted(board.rows, 'row')}"
        return f"The scenario has a map of its own, {size}. {_AS_PRINTED}"

    def named(placement: Placement) -> str:
        placed = frame.boards.get(placement.id)
        name = quoted(placed.board.name) if placed else "a missing board"
        if len(placements) > 1 and placed and not placed.board.name.startswith(f"{frame.code(placed.id)} "):
            name += f" ({frame.code(placed.id)})"
        half = f"the {placement.half} half of " if placement.half else ""
        return half + name + " turned round" * placement.turned

    ordered = sorted(placements, key=lambda each: (each.row, each.column))
    parts = [named(ordered[0])]
    for before, placement in pairwise(ordered):
        anchor = next(
            (each for each in ordered if (each.column, each.row + 1) == (placement.column, placement.row)),
            before,
        )
        east, south = placement.column - anchor.column, placement.row - anchor.row
        steps = [(south, "south"), (abs(east), "east" if east > 0 else "west")]
        way = joined(name if far == 1 else f"{far} boards {name}" for far, name in steps if far)
        parts.append(f"{named(placement)} {way} of {words.board(anchor.id).removeprefix('board ')}")
    return sentence(f"the map is {parts[0]}" + (f", with {joined(parts[1:])}" if parts[1:] else ""))


def _edits(words: Words, placement: Placement) -> Iterator[str]:
    edits, rules = placement.edits, words.rules
    if words.own_board:
        # The drawing is the map itself, and no change that players must make to a board.
        edits = Edits(damage=edits.damage, bridges_out=edits.bridges_out)

    def sides(borders: list[Border]) -> str:
        board = f" of {words.board(placement.id)}" * (len(words.scenario.map.placements) > 1)
        return listed([str(border) for border in sorted(borders)], _MOST_HEXSIDES) + board

    for terrain in sorted(set(edits.terrain.values())):
        spots = [Spot(placement.id, cell) for cell, kind in sorted(edits.terrain.items()) if kind == terrain]
        yield f"{words.hexes(spots)} {'are' if spots[1:] else 'is'} {words.terrain(terrain)}"
    for feature in sorted(set(edits.hexsides.values()), key=str):
        where = sides([border for border, kind in edits.hexsides.items() if kind == feature])
        name = words.term(rules.features, feature, "feature")
        yield f"{plural(name)} run along {where}" if feature else f"nothing runs along {where}"
    for links in sorted(set(edits.links.values())):
        where = sides([border for border, kinds in edits.links.items() if kinds == links])
        names = joined(plural(words.term(rules.links, link, "route")) for link in links)
        yield f"{names} join {where}" if links else f"nothing joins {where}"
    for damage in sorted(set(edits.damage.values())):
        spots = [Spot(placement.id, cell) for cell, kind in sorted(edits.damage.items()) if kind == damage]
        yield f"{words.hexes(spots)} start{'s' * (len(spots) == 1)} {_state(damage)}"
    if edits.bridges_out:
        yield f"the bridge is out at {sides(list(edits.bridges_out))}"


def _state(damage: str) -> str:
    return "as rubble" if damage == "rubble" else DAMAGE[damage]


def _overlay(words: Words, placed: PlacedOverlay) -> str:
    overlay = find(words.scenario.map.own_overlays, placed.overlay)
    if overlay is None and placed.overlay in library.ids("overlays"):
        overlay = library.overlay(placed.overlay)
    name = f"the overlay {quoted(overlay.face(placed.flipped).name)}" if overlay else "a missing overlay"
    pose = [f"turned {placed.turns * 60}°"] * bool(placed.turns) + ["mirrored"] * placed.mirrored
    return f"{name} lies at {words.label(placed.at)}" + (f", {joined(pose)}" if pose else "")


def _ruin(words: Words, ruin: Ruin) -> str:
    where = "" if ruin.zone == Everywhere() else f" {words.within(ruin.zone)}"
    spared = f", except {words.labels(ruin.spared)}" if ruin.spared else ""
    if ruin.what == "bridge":
        return f"all bridges{where} are out{spared}"
    link = find(words.rules.links, ruin.what)
    what = words.lowered(link.name) if link else words.terrain(ruin.what)
    state = "cut" if link and ruin.damage == "cut" else _state(ruin.damage)
    return f"all {what} hexes{where} start {state}{spared}"


def _marker(words: Words, marker: Marker) -> str:
    where = f"starts in {words.label(marker.at)}" if marker.at else "is not on the map"
    held = f", held by {words.side(marker.held_by)}" if marker.held_by else ""
    text = f"the marker {quoted(marker.name)} {where}{held}"
    if marker.carriers is None:
        return text
    carriers = "Any unit" if marker.carriers == e.Selector() else sentence(words.units(marker.carriers))[:-1]
    return f"{text}. {carriers} may carry it; it falls where its carrier is lost, and escapes with it"
