"""Finding room for the units that must be set up, when careless choices could leave one out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice, product

from ....engine.forces import Force
from ....engine.game import CannotSetUp
from ....engine.places import DISTANCE, Place
from ....model.forces import Choice
from .. import setup, squads
from ..actions import Buy, Combine, Deploy, Split, Take
from ..state import State, TerrainCounter, Unit, scars_of
from . import placement
from .cargo import sample
from .placement import Siting
from .rehearsal import Rehearsal

# How many times a search may ask about a hex before it gives up. Only a puzzle gets near it.
_PATIENCE = 200_000
_GLANCE = 20_000
# Of packages, in a short search.
_COMBINATIONS = 4

# Hexes in the order in which a player would like a unit in them. They include its whole zone.
Preference = Callable[[Unit], Sequence[Place]]
# A unit and its hex, and the hexes that units like it need not try.
_Placing = tuple[Unit, Place, frozenset[Place]]


def fit(
    trial: Rehearsal, forces: Sequence[Force], prefer: Preference, patience: int = _PATIENCE
) -> Rehearsal:
    """Sets up every unplaced unit of these groups, and covers what they must cover: where preferred if that
    works, and otherwise anyhow. Raises CannotSetUp."""
    hardest: tuple[str, Force] | None = None
    for prepare, order, thorough in (
        (None, prefer, False),
        (_lift, prefer, True),
        # Taken in order, hexes pack tightly.
        (_lift, None, True),
        (_gather, None, True),
        (_scatter, None, True),
    ):
        attempt = trial.branch()
        if prepare and not prepare(attempt, forces) and prepare is not _lift:
            continue
        if not prepare and any(placement.is_in_breach(attempt.state, force) for force in forces):
            continue
        _provide(attempt, forces)
        search = _Search(attempt.state, forces, order, thorough)
        if (found := search.run(min(patience, _GLANCE) if order else patience)) is not None:
            attempt.actions += [Deploy(unit.id, at) for unit, at, _ in found]
            return attempt
        hardest = hardest or search.hardest
    assert hardest is not None
    raise CannotSetUp(hardest[0], hardest[1].id)


def witness(state: State, laid: Iterable[TerrainCounter] | None = None) -> dict[int, Place] | None:
    """One way to place the units that the scenario gives for this step and all later ones, if a short search
    finds one. It uses nothing but the scenario and the terrain counters, so it tells no secret."""
    placed = _one_way(state, state.laid if laid is None else laid)
    return None if placed is None else {unit.id: at for unit, at in placed}


def needed_later(state: State) -> frozenset[Place]:
    """The hexes that one way of finishing all the later steps would use."""
    later = state.setting.steps[state.step.number + 1 :] if state.step else ()
    forces = [state.setting.forces[group] for step in later for group in step.groups]
    if not any(
        force.covers or any(not unit.at for unit in force.units) for force in forces if not force.arrives
    ):
        return frozenset()
    placed = _one_way(state, state.laid) or ()
    wanted = (at for force in forces for cover in force.covers for at in cover.area.ordered)
    return frozenset(wanted).union(at for unit, at in placed if not state.is_setting_up(unit.group))


def _one_way(state: State, laid: Iterable[TerrainCounter]) -> list[tuple[Unit, Place]] | None:
    setting = state.setting
    steps = setting.steps[state.step.number if state.step else 0 :]
    forces = [setting.forces[group] for step in steps for group in step.groups]
    opening = Rehearsal.opening(setting, state.ledger)
    opening.state.survey(scars_of(laid))
    options = [_largest_first(force, choice) for force in forces for choice in force.choices]
    for takes in islice(product(*options), _COMBINATIONS):
        trial = opening.branch()
        for take in takes:
            trial.do_for(setting.forces[take.group].side, take)
        try:
            done = fit(trial, forces, lambda unit: placement.zone(state, unit).ordered, _GLANCE)
        except CannotSetUp:
            continue
        return [(u, u.at) for u in done.state.units.values() if u.at is not None and not u.fixed]
    return None


def _largest_first(force: Force, choice: Choice) -> list[Take]:
    """The package with the most to place is the likeliest to be left without room."""
    sizes = {p.id: sum(unit.count for unit in force.units if unit.package == p.id) for p in choice.packages}
    return [Take(force.id, choice.id, package) for package in sorted(sizes, key=lambda each: -sizes[each])]


def _movable(state: State, forces: Sequence[Force]) -> list[Unit]:
    groups = {force.id for force in forces}
    return [u for u in state.units.values() if u.group in groups and placement.is_movable(state, u)]


def _loose(state: State, forces: Sequence[Force]) -> list[Unit]:
    return [unit for unit in _movable(state, forces) if unit.at is None]


def _lift(trial: Rehearsal, forces: Sequence[Force]) -> bool:
    placed = [unit for unit in _movable(trial.state, forces) if unit.at is not None]
    for unit in placed:
        trial.do_for(unit.side, Deploy(unit.id))
    return bool(placed)


def _gather(trial: Rehearsal, forces: Sequence[Force]) -> bool:
    """Fewer counters, for where a constraint counts them."""
    _lift(trial, forces)
    state, before = trial.state, len(trial.actions)
    for unit, other in combinations(_loose(state, forces), 2):
        if unit.id in state.units and other.id in state.units and squads.can_combine(state, unit, other):
            trial.do_for(unit.side, Combine(unit.id, other.id))
    return len(trial.actions) > before


def _scatter(trial: Rehearsal, forces: Sequence[Force]) -> bool:
    """Single squads, which fit into any gap."""
    _lift(trial, forces)
    before = len(trial.actions)
    for unit in _loose(trial.state, forces):
        while unit.count > 1:
            trial.do_for(unit.side, Split(unit.id, 1))
    return len(trial.actions) > before


def _covers(state: State, unit: Unit, counts: Callable[[Unit], bool], at: Place) -> bool:
    return counts(replace(unit, at=at, fate="on_map")) and not Siting(state, unit).refusal(at)


def _provide(trial: Rehearsal, forces: Sequence[Force]) -> None:
    """Splits squads, and then buys the cheapest units, until each hex to be covered has a counter."""
    state = trial.state
    # The hex for which each counter is meant.
    meant: dict[int, Place] = {}
    for force, cover in ((each, rule) for each in forces for rule in each.covers):
        bare = placement.wanting(state, force, cover)
        able = {at: [u for u in _loose(state, [force]) if _covers(state, u, cover.counts, at)] for at in bare}
        for at in sorted(bare, key=lambda at: len(able[at])):
            free = [unit for unit in able[at] if meant.get(unit.id, at) == at]
            if free:
                meant[min(free, key=lambda unit: unit.id not in meant).id] = at
            elif large := next((unit for unit in able[at] if unit.count > 1), None):
                meant[state.next_id] = at
                trial.do_for(force.side, Split(large.id, 1))
            else:
                for offer in sorted(setup.offers_to(state, force), key=lambda offer: offer.price):
                    unit = sample(state, force.id, offer.kind, 1, offer.budget)
                    if offer.most and _covers(state, unit, cover.counts, at):
                        meant[unit.id] = at
                        trial.do_for(force.side, Buy(force.id, offer.budget, offer.kind.id))
                        break


def _likeness(state: State, unit: Unit) -> object:
    """Units that agree in this are interchangeable."""
    name = unit.origin if unit.origin in state.setting.named else None
    figures = unit.count, unit.points, unit.measure("attack")
    return unit.group, unit.type, unit.tags, name, figures, unit.riders, unit.mate


class _Search:
    """Backtracks. Hexes that must be covered come first, then units that keep apart, then the tightest."""

    def __init__(
        self, state: State, forces: Sequence[Force], prefer: Preference | None, thorough: bool
    ) -> None:
        self._state, self._thorough, self._asked = state, thorough, 0
        self.hardest: tuple[str, Force] | None = None
        self._covers = [(force, cover) for force in forces for cover in force.covers]
        units = _loose(state, forces)
        self._spaced = {
            unit.id
            for unit in units
            if any(rule.counts(unit) for rule in state.setting.forces[unit.group].spacings)
        }
        self._like = {unit.id: _likeness(state, unit) for unit in units}
        lists: dict[object, Sequence[Place]] = {}
        for unit in units:
            if (likeness := self._like[unit.id]) not in lists:
                hexes = prefer(unit) if prefer else placement.zone(state, unit).ordered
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
