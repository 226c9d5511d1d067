"""Giving a scenario another arrangement of boards. What is anchored to a board stays with it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from ...hexes import Cell
from ...maps.frame import PlacedBoard
from ...model import zones as z
from ...model.base import EMPTY, find
from ...model.board import Board
from ...model.errors import InputError
from ...model.layout import Layout
from ...model.patches import difference, patched
from ...model.places import Border, Spot
from ...model.problems import counted
from ...model.scenario import Scenario
from .carrying import NOWHERE, Carrier, Outcome, Printed
from .drawing import edits_of, entries
from .plan import Plan
from .varying import with_variants


def arrange(scenario: Scenario, plan: Plan, type_names: Mapping[str, str] = EMPTY) -> Outcome:
    """`type_names` words the list of losses."""
    if plan == Plan.of(scenario.map):
        return Outcome(scenario, [])
    layout = plan.layout(scenario.map)
    return with_variants(
        scenario, lambda each: _arranged(each, _varied(layout, scenario.map, each.map), type_names)
    )


def substitute(scenario: Scenario, boards: Mapping[str, Board]) -> Outcome:
    """Every copy of the boards with these ids is replaced, in the variants too."""

    def change(setup: Scenario) -> Outcome:
        pieces = Plan.of(setup.map).pieces
        plan = Plan(tuple(replace(each, board=boards.get(each.board.id, each.board)) for each in pieces))
        return arrange(setup, plan)

    return with_variants(scenario, change) if boards else Outcome(scenario, [])


def _arranged(scenario: Scenario, layout: Layout, type_names: Mapping[str, str]) -> Outcome:
    carrier = _Arranger(scenario, layout, type_names)
    carried, losses = carrier.carry()
    return Outcome(carried, losses + carrier.undrawn)


def _varied(layout: Layout, base: Layout, variant: Layout) -> Layout:
    """The new boards, with whatever a variant does to the old ones."""
    changes = difference(Plan.of(base).layout(base), Plan.of(variant).layout(variant))
    if not changes:
        return layout
    boards = (*layout.boards, *(each for each in variant.boards if not find(layout.boards, each.id)))
    try:
        varied = patched(layout.changed(boards=boards), (each for each in changes if each.at[0] != "boards"))
    except ValueError as error:
        raise InputError(str(error)) from error
    return Plan.of(varied).layout(varied)


def same_size(board: Board, other: Board) -> bool:
    """Whether a hex number means the same place on both."""
    return (board.columns, board.rows, board.low_columns) == (other.columns, other.rows, other.low_columns)


class _Arranger(Carrier):
    # What was drawn and is lost, once it has carried.
    undrawn: list[str]

    def spot(self, spot: Spot) -> Spot | None:
        at = self.old.hex(spot)
        anchors = [spot] if at is None else [spot, *self.old.spots(at)]
        return next((each for each in anchors if self.new.hex(each) is not None), None)

    def printed(self, zone: Printed) -> z.Zone:
        alone = next(iter(self.old.boards)) if len(self.old.boards) == 1 else None
        home = zone.placement or alone
        # The whole map, and a whole edge of it, mean whatever map there now is.
        is_numbered = isinstance(zone, z.Band | z.Landmark) or (
            isinstance(zone, z.Edge) and (zone.first, zone.last) != (None, None)
        )
        if isinstance(zone, z.Band | z.Landmark) or (zone.placement and isinstance(zone, z.Everywhere)):
            self.require_whole(zone)
        if home in self.old.boards and home not in self.new.boards and (zone.placement or is_numbered):
            self.lose_hexes()
            return NOWHERE
        if is_numbered and len(self.new.boards) > 1:
            zone = zone.changed(placement=home)
        if isinstance(zone, z.Edge) and self._has_turned(home):
            return zone.changed(edge=z.OPPOSITE[zone.edge])
        return self._landmark(zone) if isinstance(zone, z.Landmark) else zone

    def _has_turned(self, placement: str | None) -> bool:
        old, new = self.old.boards.get(placement or ""), self.new.boards.get(placement or "")
        return old is not None and new is not None and old.turned != new.turned

    def _landmark(self, zone: z.Landmark) -> z.Zone:
        """A board that lacks the landmark of the one that it replaces gets the same hexes."""

        def bearers(boards: Mapping[str, PlacedBoard]) -> list[str]:
            named = (each for each in boards.values() if zone.placement in (None, each.id))
            return [each.id for each in named if zone.name in each.board.landmarks]

        remaining = bearers(self.new.boards)
        orphans = [name for name in bearers(self.old.boards) if name not in remaining]
        if not orphans:
            return zone
        cells = ((name, self.old.boards[name].board.landmarks[zone.name]) for name in orphans)
        listed = z.Hexes(hexes=self.spots(Spot(name, cell) for name, some in cells for cell in some))
        return z.Combined(by="union", zones=(zone, listed)) if remaining else listed

    def drawn(self, layout: Layout) -> Layout:
        drawn: dict[str, dict[tuple[str, Any], Any]] = {each.id: {} for each in layout.placements}
        lost: Counter[str] = Counter()
        for placement in self._scenario.map.placements:
            old = self.old.boards[placement.id]
            for (layer, key), value in entries(placement.edits).items():
                home, place = next(self._homes(old, key), (None, None))
                if home is None:
                    lost[old.board.name] += 1
                elif home == placement.id or (layer, place) not in drawn[home]:
                    drawn[home][layer, place] = value
        placements = tuple(each.changed(edits=edits_of(drawn[each.id])) for each in layout.placements)
        self.undrawn = [f"{counted(number, 'change')} drawn on “{name}”" for name, number in lost.items()]
        return layout.changed(placements=placements)

    def _homes(self, old: PlacedBoard, key: Cell | Border) -> Iterator[tuple[str, Cell | Border]]:
        """The boards that could keep an edit, the best first."""
        cells = key if isinstance(key, Border) else (key,)
        hexes = [old.hex(cell) for cell in cells]
        sharers = [
            each
            for cell, at in zip(cells, hexes, strict=True)
            if old.has(cell)
            for each in self.old.holders(at)
        ]
        for was in (old, *sharers):
            now, theirs = self.new.boards.get(was.id), [was.cell(at) for at in hexes]
            if now and same_size(was.board, now.board) and any(map(now.has, theirs)):
                yield was.id, Border.between(*theirs) if isinstance(key, Border) else theirs[0]
        # In a half that is not in use, it waits for the half to come back.
        now = self.new.boards.get(old.id)
        if now and same_size(old.board, now.board) and any(map(now.board.has, cells)):
            yield old.id, key
