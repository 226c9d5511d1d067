"""Finding room for the units that a side must set up, when careless choices could leave one out."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from ....engine.game import CannotSetUp
from ....engine.places import Place
from .. import setup
from ..actions import Action, Deploy, Split
from ..play import Play
from ..squads import split
from ..state import State, Unit

# Placements tried before a search gives up. Only a puzzle of overlapping limits gets near it.
_PATIENCE = 20_000

# A unit's zone, in the order in which a bot would like it.
Preference = Callable[[Unit], Sequence[Place]]


class _NoDice:
    def roll(self, faces: int = 6) -> int:
        raise AssertionError("set-up needs no dice")


def place_all(view: State, prefer: Preference) -> list[Action]:
    """Actions that set up every unplaced unit: where preferred if that works, and otherwise anyhow."""
    loose = setup.unplaced(view)
    plan = _Search(view.copy(), prefer).greedy() if loose else []
    if plan is not None:
        return plan
    # Start again from an empty zone, with infantry as single squads, which fit wherever counters would.
    state = view.copy()
    play, plan = Play(state, _NoDice()), []
    for unit in state.fielded[state.side]:
        if not unit.fixed:
            plan.append(Deploy(unit.id))
            state.put(unit, None)
    for unit in setup.unplaced(state):
        while unit.count > 1:
            plan.append(Split(unit.id, 1))
            split(play, Split(unit.id, 1))
    search = _Search(state, prefer)
    rest = search.thorough()
    if rest is None:
        unit = search.hardest or loose[0]
        group = view.setting.forces[unit.group]
        raise CannotSetUp(
            f"There is no legal hex left for {unit.name} in the set-up zone of {group.name}.", group.id
        )
    return [*plan, *rest]


class _Search:
    def __init__(self, state: State, prefer: Preference) -> None:
        self._state = state
        self._prefer = prefer
        self.hardest: Unit | None = None

    def greedy(self) -> list[Action] | None:
        state = self._state
        plan: list[Action] = []
        for unit in sorted(
            setup.unplaced(state), key=lambda u: len(state.setting.forces[u.group].area.places)
        ):
            at = next(setup.placements(state, unit, self._prefer(unit)), None)
            if at is None:
                return None
            state.put(unit, at)
            plan.append(Deploy(unit.id, at))
        return plan

    def thorough(self) -> list[Action] | None:
        """Backtracks, taking first the units with the fewest hexes, and then the largest."""
        state = self._state
        units = setup.unplaced(state)
        zones = {unit.id: frozenset(setup.placements(state, unit)) for unit in units}
        units.sort(key=lambda unit: (len(zones[unit.id]), -unit.bulk, -unit.measure("attack")))
        choices: list[Iterator[Place]] = []
        deepest = -1
        for _ in range(_PATIENCE + len(units)):
            if len(choices) == len(units) and units[-1].at is not None:
                return [Deploy(unit.id, unit.at) for unit in units]
            if not choices or units[len(choices) - 1].at is not None:
                choices.append(self._distinct(units[len(choices)], list(dict.fromkeys(zones.values()))))
            unit = units[len(choices) - 1]
            at = next(choices[-1], None)
            if at is not None:
                state.put(unit, at)
                continue
            if len(choices) > deepest:
                deepest, self.hardest = len(choices), unit
            choices.pop()
            if not choices:
                return None
            state.put(units[len(choices) - 1], None)
        return None

    def _distinct(self, unit: Unit, zones: list[frozenset[Place]]) -> Iterator[Place]:
        """One hex of each sort, the least wanted first: hexes alike to every unit are interchangeable."""
        state = self._state
        caps = [cap for force in state.setting.forces.values() for cap in force.caps]
        sorts: dict[tuple[int, int, int, tuple[bool, ...]], Place] = {}
        for at in setup.placements(state, unit, self._prefer(unit)):
            capped, wanted = [at in cap.places for cap in caps], [at in zone for zone in zones]
            filled = sum(each.bulk for each in state.stack(at))
            sorts.setdefault((-filled, sum(capped), sum(wanted), (*capped, *wanted)), at)
        return (sorts[sort] for sort in sorted(sorts))
