"""Taking a scenario's parts to a new layout, and noting what does not get there."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from ...hexes import Hex
from ...maps.assemble import assemble
from ...maps.overlays import face_of
from ...maps.zones import Zones
from ...model import zones as z
from ...model.base import Record
from ...model.designs import TerrainRule
from ...model.forces import Deployed, Deployment, Group, Laid, Unit
from ...model.layout import Layout, PlacedOverlay, Ruin
from ...model.places import Spot
from ...model.reinforcements import Table
from ...model.scenario import Scenario
from ...model.triggers import Trigger
from ...model.victory import Exit, Level, Marker, Score

NOWHERE = z.Hexes()
# The zones that are given by a board, or by its printed numbers or names.
Printed = z.Everywhere | z.Band | z.Edge | z.Landmark


class Outcome(NamedTuple):
    scenario: Scenario
    # What was cut off, one line of plain text each.
    losses: list[str]


class Carrier(ABC):
    """One change of layout. `layout` has the new boards, and no overlays yet. Variants are not carried."""

    def __init__(self, scenario: Scenario, layout: Layout, type_names: Mapping[str, str]) -> None:
        self._scenario, self._layout, self._type_names = scenario, layout, type_names
        old, new = assemble(scenario.map), assemble(layout)
        self.old, self.new = old.frame, new.frame
        self._old_zones, self._new_zones = Zones(old, ()), Zones(new, ())
        self._losses: list[str] = []
        self._owner = ""

    @abstractmethod
    def spot(self, spot: Spot) -> Spot | None:
        """Where it is in the new layout; None if it is cut off."""

    @abstractmethod
    def printed(self, zone: Printed) -> z.Zone:
        """The zone as the new layout would put it."""

    def drawn(self, layout: Layout) -> Layout:
        """The new layout with what was drawn on the old."""
        return layout

    def carry(self) -> Outcome:
        scenario, before = self._scenario, self._scenario.map
        overlays = tuple(filter(None, map(self._overlay, before.overlays)))
        used = {placed.overlay for placed in overlays}
        own = tuple(each for each in before.own_overlays if each.id in used)
        layout = self.drawn(self._layout).changed(
            overlays=overlays, own_overlays=own, terrains=before.terrains
        )
        # A line may follow a road that was drawn, or laid on an overlay.
        self._new_zones = Zones(assemble(layout), ())
        uncovered, self._losses = self._losses, []
        fields = {name: self._value(value) for name, value in scenario if name not in ("map", "variants")}
        layout = layout.changed(ruins=self._value(before.ruins))
        self._losses += uncovered
        lines = [
            text if times == 1 else f"{text} (×{times})" for text, times in Counter(self._losses).items()
        ]
        return Outcome(scenario.changed(map=layout, **fields), lines)

    def spots(self, spots: Iterable[Spot], matters: bool = True) -> tuple[Spot, ...]:
        moved = [self.spot(spot) for spot in spots]
        if matters and None in moved:
            self.lose_hexes()
        return tuple(dict.fromkeys(filter(None, moved)))

    def require_whole(self, zone: z.Zone) -> None:
        """Notes a loss if any of the zone's hexes is cut off."""
        if None in map(self._moved, self._old_zones.hexes(zone)):
            self.lose_hexes()

    def lose_hexes(self) -> None:
        text = f"hexes of {self._owner}"
        if text not in self._losses:
            self._losses.append(text)

    def _moved(self, at: Hex) -> Hex | None:
        spot = self.spot(self.old.spot(at)) if at in self.old else None
        return self.new.hex(spot) if spot else None

    def _value(self, value: Any) -> Any:
        if type(value) is tuple:
            return tuple(kept for kept in map(self._value, value) if kept is not None)
        if not isinstance(value, Record):
            return value
        if isinstance(value, Unit):
            return self._unit(value)
        if isinstance(value, Deployed | Laid):
            return self._suggested(value)
        context = self._owner
        self._owner = _title(value) or self._owner or "the end of the game"
        carried = self._record(value)
        self._owner = context
        return carried

    def _record(self, record: Record) -> Record:
        match record:
            case z.Hexes():
                return z.Hexes(hexes=self.spots(record.hexes))
            case z.Beside():
                return self._beside(record)
            case z.Everywhere() | z.Band() | z.Edge() | z.Landmark():
                return self.printed(record)
            case z.NamedZone():
                plus, minus = self.spots(record.plus), self.spots(record.minus, matters=False)
                return record.changed(shape=self._value(record.shape), plus=plus, minus=minus)
            case Ruin():
                return record.changed(zone=self._value(record.zone), spared=self.spots(record.spared, False))
            case Marker() if record.at:
                if (spot := self.spot(record.at)) is None:
                    self._losses.append(
                        f"the place of the marker “{record.name}” in {self._label(record.at)}"
                    )
                record = record.changed(at=spot)
        changes = {name: new for name, old in record if (new := self._value(old)) != old}
        return record.changed(**changes) if changes else record

    def _beside(self, zone: z.Beside) -> z.Zone:
        """Stays a line while the line still parts the same hexes; otherwise it lists them."""
        self.require_whole(zone)
        wanted = {self._moved(at) for at in self._old_zones.hexes(zone)} - {None}
        carried = set(map(self._moved, self.old))
        points = self.spots(zone.line, matters=False)
        if len(points) < len(zone.line):
            points = self.spots(map(self.old.spot, self._old_zones.line(zone)), matters=False)
        for side in (zone.side, z.OPPOSITE[zone.side]) if len(points) > 1 else ():
            candidate = zone.changed(line=points, side=side)
            if self._new_zones.hexes(candidate) & carried == wanted:
                return candidate
        return z.Hexes(hexes=self.spots(map(self.old.spot, sorted(self._old_zones.hexes(zone))), False))

    def _unit(self, unit: Unit) -> Unit | None:
        if unit.at is None:
            return unit
        if spot := self.spot(unit.at):
            return unit.changed(at=spot)
        name = unit.name or self._type_names.get(unit.type, unit.type)
        self._losses.append(f"{name} in {self._label(unit.at)}")
        return None

    def _suggested(self, piece: Deployed | Laid) -> Record | None:
        if piece.at is None:
            return piece
        moved = self.spots([piece.at])
        return piece.changed(at=moved[0]) if moved else None

    def _overlay(self, placed: PlacedOverlay) -> PlacedOverlay | None:
        spot = self.spot(placed.at)
        if spot is None:
            name = face_of(self._scenario.map, placed).name
            self._losses.append(f"the overlay “{name}” in {self._label(placed.at)}")
            return None
        was, now = (self.old.boards.get(each.placement) for each in (placed.at, spot))
        # Its pose is relative to its board, and the neighbour that takes it over may lie the other way up.
        half_turn = was is not None and now is not None and was.turned != now.turned
        return placed.changed(at=spot, turns=(placed.turns + 3 * half_turn) % 6)

    def _label(self, spot: Spot) -> str:
        at = self.old.hex(spot)
        return spot.cell.label() if at is None else self.old.label(at)


def _title(record: Record) -> str:
    match record:
        case z.NamedZone():
            return f"the zone “{record.name}”"
        case Group():
            return f"the zone of “{record.name}”"
        case Exit():
            return f"the exit “{record.name}”"
        case Level():
            return f"the victory level “{record.name}”"
        case Table():
            return f"the reinforcement table “{record.name}”"
        case Trigger():
            return f"the trigger “{record.name}”"
        case Marker():
            return f"the marker “{record.name}”"
        case Deployment():
            return f"the suggested deployment “{record.name}”"
        case TerrainRule():
            return f"the terrain rule “{record.name}”"
        case Ruin():
            return "a change to the map"
        case Score():
            return "a scoring rule"
    return ""
