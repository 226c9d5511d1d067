"""Which hex or marker each of the standard bot's units takes, holds or carries off."""

from __future__ import annotations

from collections.abc import Callable

from ....engine.places import DISTANCE, Area, Place
from ....model.expressions import HeldHexes, Markers
from ..actions import Carry
from ..script import markers
from ..state import State
from ..unit import Unit
from .aims import Aims

# How many units go for a hex that an enemy stands in.
_STORMERS = 3


class Holdings:
    """Shares out the hexes of one movement phase."""

    def __init__(self, view: State, aims: Aims) -> None:
        self._view, self._aims = view, aims
        side, ledger = view.side, view.ledger
        # Those that it has yet to take, or must stand in; and those that stay its own until an enemy comes.
        self._open: dict[Place, int] = {}
        self._kept: dict[Place, int] = {}
        self._fetchers: dict[Place, Callable[[Unit], bool]] = {}
        for thing in aims.holdings:
            if isinstance(thing, HeldHexes):
                for at in view.setting.areas[thing.zone].ordered:
                    self._add(at, thing.lasting and ledger.held.get(at) == side)
        for name, flag in ledger.flags.items():
            if flag.at is not None and any(_is_about(each, name) for each in aims.holdings):
                fetch = _to_carry(view, aims, name, flag.at)
                self._add(flag.at, flag.holder == side and not fetch)
                if fetch:
                    self._fetchers[flag.at] = view.setting.script.carriers[name]
        # A unit that is alone in a hex which needs it stays, whoever else is asked first.
        self._sitters: dict[int, Place] = {}
        for at in self._open:
            there = [u for u in view.stack(at) if u.side == side and not u.berth and self._suits(u, at)]
            if there:
                self._sitters[min(there, key=lambda unit: unit.speed).id] = at
                self._open[at] = 0

    def spot(self, unit: Unit, start: Place) -> Place | None:
        if unit.id in self._sitters:
            return self._sitters[unit.id]
        for spots in (self._open, self._kept):
            free = [
                (DISTANCE[at - start], at) for at, room in spots.items() if room and self._suits(unit, at)
            ]
            if free:
                at = min(free)[1]
                spots[at] -= 1
                return at
        return None

    def thieves(self) -> list[Unit]:
        """The enemies that are carrying markers."""
        view = self._view
        carriers = (view.units.get(flag.carrier or 0) for flag in view.ledger.flags.values())
        return [unit for unit in carriers if unit and unit.side != view.side]

    def load(self, unit: Unit) -> Markers | None:
        """What the side wants done with a marker that the unit, or one of its riders, carries."""
        for name, flag in self._view.ledger.flags.items():
            if flag.carrier == unit.id or flag.carrier in unit.riders:
                wishes = _deliveries(self._view, self._aims, name)
                return max(wishes, key=lambda each: (each.state == "escaped", bool(each.zone)), default=None)
        return None

    def _add(self, at: Place, kept: bool) -> None:
        view = self._view
        enemies = any(unit.side != view.side for unit in view.stack(at))
        (self._kept if kept else self._open)[at] = _STORMERS if enemies else 1

    def _suits(self, unit: Unit, at: Place) -> bool:
        return self._fetchers[at](unit) if at in self._fetchers else unit.armed


def pick_up(view: State, aims: Aims, leaves: Callable[[Unit], bool]) -> Carry | None:
    for name, flag in view.ledger.flags.items():
        if flag.at in view.stacks and _to_carry(view, aims, name, flag.at):
            for unit in sorted(view.stacks[flag.at], key=lambda each: -each.speed - each.kind.second_move):
                if not leaves(unit) and Carry(unit.id, name) in markers.orders(view, unit):
                    return Carry(unit.id, name)
    return None


def destination(view: State, wish: Markers) -> Area | None:
    return None if wish.zone is None else view.setting.areas[wish.zone]


def _is_about(thing: HeldHexes | Markers, name: str) -> bool:
    return isinstance(thing, Markers) and thing.marker in (None, name)


def _deliveries(view: State, aims: Aims, name: str) -> list[Markers]:
    return [
        each
        for each in aims.holdings
        if isinstance(each, Markers) and _is_about(each, name) and each.side in (None, view.side)
        if each.state != "held" or each.zone
    ]


def _to_carry(view: State, aims: Aims, name: str, at: Place) -> bool:
    """It is not yet where, or as, the side wants it."""
    return name in view.setting.script.carriers and any(
        each.state != "held" or ((zone := destination(view, each)) and at not in zone.places)
        for each in _deliveries(view, aims, name)
    )
