"""What a side is playing for, found by asking the referee what would follow from each thing it might do."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Literal, NamedTuple, TypeVar

from ....engine.places import AROUND, Area, Place
from ....model.expressions import HeldHexes, Selector, UnitsAre
from ....model.walk import records
from ....model.zones import Zone
from ..state import State, Unit
from .odds import stations

T = TypeVar("T")
# Of an army's ECV, what it is worth to turn the result.
_STAKE = 0.8
# A disarmed vehicle would give this share of its ECV to be off the map.
_FLIGHT = 0.5
_LONG_GAME = 99


class Prize(NamedTuple):
    """A marker is taken by stopping on it, a zone is kept by staying in it, and an exit is driven through."""

    kind: Literal["marker", "zone", "exit"]
    places: tuple[Place, ...]
    # In ECV, by the vehicles that can win it.
    worth: dict[int, float]
    # A marker that the side holds already.
    held: bool = False


class Aims:
    """As they stand in one turn."""

    def __init__(self, view: State, side: str, zones: Mapping[Zone, bool]) -> None:
        self._view, self._side, referee = view.copy(), side, view.setting.referee
        self._own = [each for each in self._view.units.values() if each.side == side and each.survives]
        self._rival = next((each for each in view.setting.sides if each != side), side)
        self._stake = _STAKE * sum(each.sheet.ecv for each in self._own)
        last = referee.last_turn(view)
        # After this one.
        self.turns_left = _LONG_GAME if last is None else max(int(last) - view.turn, 0)
        self.is_winning = referee.outcome(view).winner == side
        self.prizes = [*self._markers(), *self._exits()]
        for zone, is_lasting in zones.items():
            self.prizes += self._ground(zone) if is_lasting else self._zone(zone)
        self.worth = {each.id: self._worth(each) for each in view.units.values() if each.survives}

    def _standing(self, change: Callable[[State], object]) -> tuple[int, int]:
        """Whether the side would be winning, and its lead."""
        state, referee = self._view.copy(), self._view.setting.referee
        change(state)
        result = referee.outcome(state)
        rivals = (points for side, points in result.points.items() if side != self._side)
        lead = result.points.get(self._side, 0) - max(rivals, default=0)
        return (0 if result.winner is None else 1 if result.winner == self._side else -1), lead

    def _gain(self, before: tuple[int, int], after: tuple[int, int]) -> float:
        """In ECV. Points that are not on that scale count only as a way of turning the result."""
        if after < before:
            return -self._gain(after, before)
        if self._view.setting.scenario.victory.standard_points and after[1] > before[1]:
            return after[1] - before[1]
        return self._stake * (after > before)

    def _shares(self, things: Sequence[T], win: Callable[[Sequence[T], State], object]) -> list[float]:
        """What each is worth. If it takes several to turn the result, and any will do, all count alike."""

        def standing(won: Sequence[T]) -> tuple[int, int]:
            return self._standing(partial(win, won))

        none, every = standing(()), standing(things)
        alone = [standing([each]) for each in things]
        if (gain := self._gain(none, max([every, *alone]))) <= 0:
            return [min(gain, 0)] * len(things)
        counts = [
            one > none or standing([other for other in things if other is not each]) < every
            for each, one in zip(things, alone, strict=True)
        ]
        return [gain * each / sum(counts) if any(counts) else gain / len(things) for each in counts]

    def _markers(self) -> Iterator[Prize]:
        view = self._view

        def hold(names: Sequence[str], state: State) -> None:
            flags = {
                name: flag._replace(holder=self._side if name in names else self._rival)
                for name, flag in state.ledger.flags.items()
            }
            state.ledger = state.ledger._replace(flags=flags)
            _field_all(state)

        flags, wrecks = view.ledger.flags, {each.at for each in view.units.values() if each.wreck}
        for flag, worth in zip(flags.values(), self._shares(list(flags), hold), strict=True):
            if worth > 0 and flag.at is not None:
                takers = dict.fromkeys((each.id for each in self._own), worth)
                # One that lies beneath a wreck is taken from beside it.
                places = tuple(flag.at + step for step in (AROUND if flag.at in wrecks else (0,)))
                yield Prize("marker", places, takers, flag.holder == self._side)

    def _exits(self) -> Iterator[Prize]:
        def leave(way_out: str, units: Sequence[Unit], state: State) -> None:
            for each in units:
                unit = state.units[each.id]
                unit.fate, unit.fate_turn, unit.exit = "escaped", state.turn, way_out

        setting = self._view.setting
        for gate in (each for each in setting.gateways if not each.lost and each.is_open(self._view)):
            units = [each for each in self._own if gate.admits(each)]
            worth = {
                unit.id: share or _FLIGHT * unit.sheet.ecv * (not stations(unit) and bool(unit.hits))
                for unit, share in zip(units, self._shares(units, partial(leave, gate.id)), strict=True)
            }
            if edge := tuple(filter(setting.ground.is_edge, gate.area.ordered)):
                yield Prize("exit", edge, {number: each for number, each in worth.items() if each > 0})

    def _ground(self, zone: Zone) -> Iterator[Prize]:
        """Hexes that stay with the last side to stop in them are markers, any of which will do."""
        view, area = self._view, self._view.setting.areas[zone]

        def hold(side: str, state: State) -> None:
            state.ledger = state.ledger._replace(
                held={**state.ledger.held, **dict.fromkeys(area.ordered, side)}
            )
            _field_all(state, area)

        gain = self._gain(*(self._standing(partial(hold, side)) for side in (self._rival, self._side)))
        takers = {each.id: gain / len(self._own) for each in self._own}
        wrecks = {each.at for each in view.units.values() if each.wreck}
        # Nobody's hexes need not be taken by a side that is winning without them.
        safe = (self._side, None) if self.is_winning else (self._side,)
        for is_held in (False, True) if gain > 0 else ():
            places = (at for at in area.ordered if (view.ledger.held.get(at) in safe) == is_held)
            if wanted := tuple(at for at in places if at not in wrecks):
                yield Prize("marker", wanted, takers, is_held)

    def _zone(self, zone: Zone) -> Iterator[Prize]:
        """It is wanted if the side gains by being in it, alone or in place of the enemy."""
        area = self._view.setting.areas[zone]
        for contested in (False, True) if area.ordered else ():
            shares = self._shares(self._own, partial(self._occupy, area, contested))
            if worth := {unit.id: each for unit, each in zip(self._own, shares, strict=True) if each > 0}:
                yield Prize("zone", area.ordered, worth)
                return

    def _occupy(self, area: Area, contested: bool, units: Sequence[Unit], state: State) -> None:
        inside = [each.id for each in units]
        if contested and not units:
            inside = [each.id for each in state.units.values() if each.side != self._side and each.survives]
        _field_all(state, area)
        for place, number in enumerate(inside):
            state.units[number].at = area.ordered[place % len(area.ordered)]

    def _worth(self, unit: Unit) -> float:
        """Its ECV, and whatever more hangs on its loss."""

        def lose(state: State) -> None:
            lost = state.units[unit.id]
            lost.fate, lost.fate_turn = "destroyed", state.turn
            lost.lost_to = next((side for side in state.setting.sides if side != unit.side), None)

        others = sum(each.survives and each.side == unit.side for each in self._view.units.values()) - 1
        swing = abs(self._gain(self._standing(lambda state: None), self._standing(lose))) if others else 0
        return unit.sheet.ecv + swing


def _field_all(state: State, outside: Area | None = None) -> None:
    """Who has yet to arrive is a separate question."""
    for unit in (each for each in state.units.values() if each.survives):
        unit.fate = "on_map"
        unit.at = None if outside and unit.at in outside.places else unit.at


def named_zones(view: State) -> dict[Zone, bool]:
    """Those that the victory conditions ask about, and whether a side keeps the hexes that it has left."""
    found: dict[Zone, bool] = {}
    for each in records(view.setting.scenario.victory):
        if isinstance(each, Selector | UnitsAre | HeldHexes):
            for zone in filter(None, (each.zone, each.reached if isinstance(each, Selector) else None)):
                found[zone] = found.get(zone) or (isinstance(each, HeldHexes) and each.lasting)
    return found
