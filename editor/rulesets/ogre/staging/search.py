"""A backtracking search for hexes in which every unplaced unit can start."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from ....engine.forces import Force
from ....engine.places import DISTANCE, Place
from ..state import State
from ..unit import Unit
from . import placement
from .placement import Siting

# The hexes to try for a unit, the most wanted first.
Preference = Callable[[Unit], Sequence[Place]]
# A unit and its hex, and the hexes that units like it need not try.
_Placing = tuple[Unit, Place, frozenset[Place]]


def movable(state: State, forces: Sequence[Force]) -> list[Unit]:
    groups = {force.id for force in forces}
    return [u for u in state.units.values() if u.group in groups and placement.is_movable(state, u)]


def unplaced(state: State, forces: Sequence[Force]) -> list[Unit]:
    return [unit for unit in movable(state, forces) if unit.at is None]


def _likeness(state: State, unit: Unit) -> object:
    """Units that agree in this are interchangeable."""
    name = unit.origin if unit.origin in state.setting.named else None
    figures = unit.count, unit.points, unit.measure("attack")
    return unit.group, unit.type, unit.tags, name, figures, unit.riders, unit.mate


class Search:
    """Backtracks. Hexes that must be covered come first, then units that keep apart, then the tightest."""

    def __init__(self, state: State, forces: Sequence[Force], prefer: Preference, thorough: bool) -> None:
        self._state, self._thorough, self._asked = state, thorough, 0
        self.hardest: tuple[str, Force] | None = None
        self._covers = [(force, cover) for force in forces for cover in force.covers]
        units = unplaced(state, forces)
        self._spaced = {
            unit.id
            for unit in units
            if any(rule.counts(unit) for rule in state.setting.forces[unit.group].spacings)
        }
        self._like = {unit.id: _likeness(state, unit) for unit in units}
        lists: dict[object, Sequence[Place]] = {}
        for unit in units:
            if (likeness := self._like[unit.id]) not in lists:
                hexes = prefer(unit)
                if thorough and unit.mate is None:
                    site = Siting(state, unit)
                    hexes = [at for at in dict.fromkeys(hexes) if not site.refusal(at)]
                lists[likeness] = hexes
        self._hexes = {unit.id: lists[self._like[unit.id]] for unit in units}
        self._zones = list(dict.fromkeys(map(frozenset, lists.values()))) if thorough else []
        sizes = {u.id: len(self._hexes[u.id] if thorough else placement.zone(state, u).places) for u in units}
        self._units = sorted(
            units,
            key=lambda u: (
                u.id not in self._spaced,
                sizes[u.id],
                thorough and (-u.bulk, -u.measure("attack")),
            ),
        )

    def run(self, patience: int) -> list[_Placing] | None:
        state, made = self._state, list[_Placing]()
        patience += sum(map(len, self._hexes.values()))
        pending = [self._options(made)]
        while (options := pending[-1]) is not None:
            if choice := next(options, None):
                state.put(choice[0], choice[1], state.ground.open_water[choice[1]])
                made.append(choice)
                pending.append(self._options(made))
                continue
            pending.pop()
            if not made or not self._thorough or self._asked > patience:
                return None
            state.put(made.pop()[0], None)
        return made

    def _options(self, made: list[_Placing]) -> Iterator[_Placing] | None:
        """The ways to go on; None if nothing is left to do."""
        loose = [unit for unit in self._units if unit.at is None]
        for force, cover in self._covers:
            if bare := placement.wanting(self._state, force, cover):
                return self._coverings(force, cover.counts, bare, [u for u in loose if u.group == force.id])
        if not loose:
            return None
        unit = loose[0]
        last = next((each for each in reversed(made) if self._like[each[0].id] == self._like[unit.id]), None)
        return self._hexes_for(unit, loose, last[2] if last else frozenset())

    def _coverings(
        self, force: Force, counts: Callable[[Unit], bool], bare: list[Place], loose: list[Unit]
    ) -> Iterator[_Placing]:
        state = self._state
        kinds = [
            (unit, Siting(state, unit)) for unit in {self._like[u.id]: u for u in reversed(loose)}.values()
        ]
        self._asked += len(bare) * len(kinds) + len(state.units)
        able = {
            at: [u for u, site in kinds if counts(replace(u, at=at, fate="on_map")) and not site.refusal(at)]
            for at in bare
        }
        at = min(bare, key=lambda at: len(able[at]))
        usable = {self._like[unit.id] for units in able.values() for unit in units}
        if sum(self._like[unit.id] in usable for unit in loose) >= len(bare):
            for unit in sorted(able[at], key=lambda u: (u.id in self._spaced, u.measure("attack"))):
                yield unit, at, frozenset()
        self._note(f"{force.name} has no unit left to cover {state.ground.label(at)}.", force)

    def _hexes_for(self, unit: Unit, loose: list[Unit], failed: frozenset[Place]) -> Iterator[_Placing]:
        state = self._state
        force, site = state.setting.forces[unit.group], Siting(state, unit)
        legal: Iterable[Place] = (at for at in self._hexes[unit.id] if not site.refusal(at))
        self._asked += len(state.units) + (len(self._hexes[unit.id]) if self._thorough else 0)
        if self._thorough and unit.id in self._spaced:
            hexes = [at for at in legal if at not in failed]
            twins = sum(self._like[each.id] == self._like[unit.id] for each in loose) - 1
            gap = max(rule.amount(state) for rule in force.spacings if rule.counts(unit))
            # A hex that has failed one unit would fail its twin.
            for number, at in enumerate(hexes):
                apart = (other for other in islice(hexes, number, None) if DISTANCE[at - other] >= gap)
                if gap <= 0 or len(list(islice(apart, twins))) == twins:
                    yield unit, at, failed.union(hexes[:number])
        else:
            for at in self._distinct(unit, legal) if self._thorough else legal:
                yield unit, at, frozenset()
        self._note(f"There is no legal hex left for {unit.name} in the set-up zone of {force.name}.", force)

    def _distinct(self, unit: Unit, legal: Iterable[Place]) -> list[Place]:
        """One hex of each sort, the least wanted first: hexes alike to every unit are interchangeable."""
        state = self._state
        caps = [cap for force in state.setting.forces.values() for cap in force.caps]
        sorts: dict[tuple[int, int, int, tuple[object, ...]], Place] = {}
        for at in legal:
            capped, wanted = [at in cap.places for cap in caps], [at in zone for zone in self._zones]
            stack = state.stack(at)
            company = tuple(sorted((each.group, each.type) for each in stack))
            sorts.setdefault(
                (-sum(u.bulk for u in stack), sum(capped), sum(wanted), (*capped, *wanted, company)), at
            )
        return [sorts[sort] for sort in sorted(sorts)]

    def _note(self, reason: str, force: Force) -> None:
        self.hardest = self.hardest or (reason, force)
