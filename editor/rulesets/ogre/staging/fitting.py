"""Finding room for the units that must be set up, when careless choices could leave one out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import combinations, islice, product

from ....engine.forces import Force
from ....engine.game import CannotSetUp
from ....engine.places import Place
from ....model.forces import Choice
from .. import setup, squads
from ..actions import Buy, Combine, Deploy, Split, Take
from ..optional import views
from ..state import State, TerrainCounter, scars_of
from ..unit import Unit
from . import placement
from .cargo import sample
from .placement import Siting
from .rehearsal import Rehearsal
from .search import Preference, Search, movable, unplaced

# How many times a search may ask about a hex before it gives up. Only a puzzle gets near it.
_PATIENCE = 200_000
_GLANCE = 20_000
# Of packages, in a short search.
_COMBINATIONS = 4


def fit(
    trial: Rehearsal,
    forces: Sequence[Force],
    prefer: Preference,
    patience: int = _PATIENCE,
    avoid: frozenset[Place] = frozenset(),
) -> Rehearsal:
    """Sets up every unplaced unit of these groups, and covers what they must cover: where preferred if that
    works, and otherwise anyhow. Raises CannotSetUp."""

    def wanted(unit: Unit) -> Sequence[Place]:
        return [at for at in prefer(unit) if at not in avoid] if avoid else prefer(unit)

    def in_order(unit: Unit) -> Sequence[Place]:
        """Taken so, hexes pack tightly."""
        return [at for at in placement.zone(trial.state, unit).ordered if at not in avoid]

    hardest: tuple[str, Force] | None = None
    for prepare, order, thorough in (
        (None, wanted, False),
        (_lift, wanted, True),
        (_lift, in_order, True),
        (_gather, in_order, True),
        (_scatter, in_order, True),
    ):
        attempt = trial.branch()
        if prepare and not prepare(attempt, forces) and prepare is not _lift:
            continue
        if not prepare and (avoid or any(placement.is_in_breach(attempt.state, force) for force in forces)):
            continue
        _provide(attempt, forces)
        search = Search(attempt.state, forces, order, thorough)
        if (found := search.run(min(patience, _GLANCE) if order is wanted else patience)) is not None:
            attempt.actions += [Deploy(unit.id, at) for unit, at, _ in found]
            return attempt
        hardest = hardest or search.hardest
    assert hardest is not None
    raise CannotSetUp(hardest[0], hardest[1].id)


def witness(state: State, laid: Iterable[TerrainCounter] | None = None) -> dict[int, Place] | None:
    """One way to place the units that the scenario gives for this step and all later ones, if a short search
    finds one. It uses only what the acting side can see, so it tells no secret."""
    placed = _one_way(state, state.laid if laid is None else laid)
    return None if placed is None else {unit.id: at for unit, at in placed}


def needed_later(state: State) -> frozenset[Place]:
    """The hexes that one way of finishing all the later steps would use."""
    if not (forces := _later(state)):
        return frozenset()
    placed = _one_way(state, state.laid) or ()
    wanted = (at for force in forces for cover in force.covers for at in cover.area.ordered)
    return frozenset(wanted).union(at for unit, at in placed if not state.is_setting_up(unit.group))


def crowds_out(state: State) -> bool:
    """This step has taken room that a later one needs, and need not have. Nobody can go back a step."""
    taken = [unit.at for unit in movable(state, state.setting_up()) if unit.at is not None]
    if all(force.reach().isdisjoint(taken) for force in _later(state)):
        return False
    return _one_way(state, state.laid, True) is None and _one_way(state, state.laid) is not None


def _later(state: State) -> list[Force]:
    """The groups of later steps that have something to place."""
    steps = state.setting.steps[state.step.number + 1 :] if state.step else ()
    forces = (state.setting.forces[group] for step in steps for group in step.groups)
    return [f for f in forces if not f.arrives and (f.covers or any(not unit.at for unit in f.units))]


def _opening(state: State, settled: bool) -> Rehearsal:
    """What the scenario gives, beside what earlier steps have placed, and this one too if it is `settled`."""
    opening = Rehearsal.opening(state.setting, state.ledger)
    if state.step is None:
        return opening
    there, seen = set(opening.state.stacks), views.view(state, state.side)
    for unit in (each for stack in seen.stacks.values() for each in stack):
        given = unit.at in there and (unit.fixed or unit.kind.role == "unknown")
        if not given and unit.berth != "cargo" and (settled or not seen.commands(unit)):
            standing = Unit.fresh(opening.state.next_id, unit.kind, unit.side, "")
            standing.count, standing.fixed = unit.count, True
            opening.state.enlist(standing)
            opening.state.put(standing, unit.at)
    return opening


def _one_way(
    state: State, laid: Iterable[TerrainCounter], settled: bool = False
) -> list[tuple[Unit, Place]] | None:
    setting = state.setting
    steps = setting.steps[state.step.number + settled if state.step else 0 :]
    forces = [setting.forces[group] for step in steps for group in step.groups]
    opening = _opening(state, settled)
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


def _lift(trial: Rehearsal, forces: Sequence[Force]) -> bool:
    placed = [unit for unit in movable(trial.state, forces) if unit.at is not None]
    for unit in placed:
        trial.do_for(unit.side, Deploy(unit.id))
    return bool(placed)


def _gather(trial: Rehearsal, forces: Sequence[Force]) -> bool:
    """Fewer counters, for where a constraint counts them."""
    _lift(trial, forces)
    state, before = trial.state, len(trial.actions)
    for unit, other in combinations(unplaced(state, forces), 2):
        if unit.id in state.units and other.id in state.units and squads.can_combine(state, unit, other):
            trial.do_for(unit.side, Combine(unit.id, other.id))
    return len(trial.actions) > before


def _scatter(trial: Rehearsal, forces: Sequence[Force]) -> bool:
    """Single squads, which fit into any gap."""
    _lift(trial, forces)
    before = len(trial.actions)
    for unit in unplaced(trial.state, forces):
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
        able = {
            at: [u for u in unplaced(state, [force]) if _covers(state, u, cover.counts, at)] for at in bare
        }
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
