"""Cut, copy, paste and move. A set of hexes takes with it every hexside and link that touches it."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from pydantic import Field

from ..hexes import Hex, Hexside
from ..hexes.pose import ORIGIN, Move, Pose
from ..maps.assemble import assemble, bare
from ..maps.hexmap import HexMap, Marks
from ..maps.overlays import overlay_of, patch_marks
from ..model.base import FrozenDict, Id, Record, find
from ..model.board import CLEAR
from ..model.designs import TerrainDesign, UnitDesign
from ..model.forces import Unit
from ..model.overlay import Face, Overlay, Patch
from ..model.places import OffsetText
from ..model.scenario import Scenario
from .designs import carried, plain, welcomed
from .layers import LAYERS, keep_layers
from .overlays import add_overlay, laid, move_overlay, remove_overlays
from .ruins import spare
from .terrain import draw_marks, set_damage
from .units import find_unit, new_unit, put_unit, remove_units, units_in


class ClipUnit(Record):
    at: OffsetText
    group: Id
    unit: Unit


class ClipOverlay(Record):
    at: OffsetText
    overlay: Overlay
    turns: int = Field(ge=0, le=5)
    mirrored: bool
    flipped: bool


class Clip(Record):
    """A piece of a scenario's map, by offset from the hex that it is held by."""

    patch: Patch
    units: tuple[ClipUnit, ...] = ()
    overlays: tuple[ClipOverlay, ...] = ()
    # Layers that were hidden when it was copied, and that pasting leaves alone.
    without: tuple[str, ...] = ()
    # Where it was held, for pasting in place.
    source: OffsetText = ORIGIN
    # The scenario's own terrains and unit types that it uses.
    terrains: tuple[TerrainDesign, ...] = ()
    unit_types: tuple[UnitDesign, ...] = ()


def middle(hexes: Collection[Hex]) -> Hex:
    """The member nearest to the centre of gravity."""
    centre = Hex.nearest(sum(at.q for at in hexes) / len(hexes), sum(at.r for at in hexes) / len(hexes))
    return min(hexes, key=lambda at: (at.distance(centre), at))


def _sides(hexes: Iterable[Hex]) -> set[Hexside]:
    return {side for at in hexes for side in at.sides()}


def _patch(hexmap: HexMap, hexes: Collection[Hex], handle: Hex) -> Patch:
    move, sides = Move(handle, ORIGIN), _sides(hexes)
    return Patch(
        terrain=FrozenDict({move.hex(at): hexmap.terrain[at] for at in hexes}),
        hexsides=FrozenDict({move.hexside(side): found for side in sides if (found := hexmap.feature(side))}),
        links=FrozenDict({move.hexside(side): kinds for side in sides if (kinds := hexmap.links(side))}),
        damage=FrozenDict({move.hex(at): hexmap.damage[at] for at in hexes if at in hexmap.damage}),
        bridges_out=tuple(sorted(move.hexside(side) for side in sides if hexmap.is_bridge_out(side))),
        labels=FrozenDict({move.hex(at): hexmap.labels[at] for at in hexes if hexmap.labels.get(at)}),
    )


def as_face(scenario: Scenario, hexes: Collection[Hex], name: str) -> Face:
    """The hexes as they look, overlays included, as one face of a new overlay."""
    patch = _patch(assemble(scenario.map), hexes, middle(hexes))
    return Face(name=name, covers=True, patch=plain(patch, scenario.map.terrains))


def copy(scenario: Scenario, hexes: Collection[Hex], without: Iterable[str] = ()) -> Clip:
    hexmap, handle = bare(scenario.map), middle(hexes)
    units = [
        ClipUnit(at=at.minus(handle), group=group.id, unit=unit.changed(at=None))
        for group, unit in scenario.units()
        if unit.at and (at := hexmap.frame.hex(unit.at)) is not None and at in hexes
    ]
    overlays = [
        ClipOverlay(
            at=move.end.minus(handle),
            overlay=overlay_of(scenario.map, placed.overlay),
            turns=move.pose.turns,
            mirrored=move.pose.mirrored,
            flipped=placed.flipped,
        )
        for placed, move in laid(scenario)
        if move.end in hexes
    ]
    patch = _patch(hexmap, hexes, handle)
    return Clip(
        patch=patch,
        units=tuple(units),
        overlays=tuple(overlays),
        without=tuple(sorted(without)),
        source=handle,
        terrains=carried(scenario.map.terrains, patch.terrain.values()),
        unit_types=carried(scenario.unit_types, (piece.unit.type for piece in units)),
    )


def _wiped(scenario: Scenario, hexes: Collection[Hex], sides: Collection[Hexside]) -> Scenario:
    hexmap = bare(scenario.map)
    blank = Marks(
        dict.fromkeys(hexes, CLEAR),
        dict.fromkeys(filter(hexmap.feature, sides)),
        dict.fromkeys(filter(hexmap.links, sides), ()),
        labels={at: "" for at in hexes if at in hexmap.labels},
    )
    damaged = dict.fromkeys(at for at in hexes if at in hexmap.damage)
    return set_damage(
        draw_marks(scenario, blank), damaged, dict.fromkeys(filter(hexmap.is_bridge_out, sides), False)
    )


def clear(scenario: Scenario, hexes: Collection[Hex], layers: Collection[str] = LAYERS) -> Scenario:
    """Back to bare ground, on the given layers. An overlay goes if it is held by one of the hexes."""
    cleared = remove_units(_wiped(scenario, hexes, _sides(hexes)), units_in(scenario, hexes))
    cleared = remove_overlays(cleared, [placed for placed, move in laid(scenario) if move.end in hexes])
    cleared = keep_layers(scenario, cleared, [layer for layer in LAYERS if layer not in layers])
    return spare(cleared, hexes) if "overlays" in layers else cleared


def _stamped(scenario: Scenario, patch: Patch, move: Move) -> Scenario:
    """Inside the patch it replaces everything; on its rim it only adds."""
    marks = patch_marks(patch, move)
    inner = [side for side in _sides(marks.terrain) if side.a in marks.terrain and side.b in marks.terrain]
    wiped = _wiped(scenario, marks.terrain, inner)
    hexmap = bare(wiped.map)
    marks.links = {side: tuple({*kinds, *hexmap.links(side)}) for side, kinds in marks.links.items()}
    return draw_marks(wiped, marks)


def paste(scenario: Scenario, clip: Clip, at: Hex, pose: Pose, spare_group: str | None = None) -> Scenario:
    """Units whose force this scenario lacks join `spare_group`, or are left out without one."""
    move, frame = Move(ORIGIN, at, pose), assemble(scenario.map).frame
    scenario, patch, types = welcomed(scenario, clip.patch, clip.terrains, clip.unit_types)
    pasted = _stamped(scenario, patch, move)
    for held in clip.overlays:
        if move.hex(held.at) in frame:
            turned = Pose(held.turns, held.mirrored).then(pose)
            pasted, _ = add_overlay(pasted, held.overlay, move.hex(held.at), turned, held.flipped)
    for piece in clip.units:
        group = find(scenario.groups, piece.group) or find(scenario.groups, spare_group)
        if group and move.hex(piece.at) in frame:
            budget = piece.unit.budget if find(group.budgets, piece.unit.budget) else None
            unit = piece.unit.changed(at=frame.spot(move.hex(piece.at)), budget=budget)
            unit = unit.changed(type=types.get(unit.type, unit.type))
            # A unit that was cut keeps its id, so that victory conditions still find it.
            pasted = put_unit(
                pasted, group.id, new_unit(pasted, unit) if find_unit(pasted, unit.id) else unit
            )
    return keep_layers(scenario, pasted, clip.without)


def rearrange(scenario: Scenario, hexes: Collection[Hex], move: Move) -> Scenario:
    """Moves, turns or flips the hexes. A unit or overlay that would leave the map stays where it is."""
    if move == Move(move.start, move.start):
        return scenario
    hexmap = bare(scenario.map)
    patch = _patch(hexmap, hexes, move.start)
    moved = _stamped(_wiped(scenario, hexes, _sides(hexes)), patch, Move(ORIGIN, move.end, move.pose))
    for placed, now in laid(scenario):
        if now.end in hexes:
            moved = move_overlay(moved, placed, move)
    for group, unit in scenario.units():
        at = hexmap.frame.hex(unit.at) if unit.at else None
        if at is not None and at in hexes and move.hex(at) in hexmap:
            moved = put_unit(moved, group.id, unit.changed(at=hexmap.frame.spot(move.hex(at))))
    return moved
