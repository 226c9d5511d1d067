"""Comparing a position with the opening of the scenario that was made from it."""

from collections import Counter
from random import Random

from hexwright.checks.validate import problems
from hexwright.engine.match import Match
from hexwright.engine.sequel.hindsight import Hindsight
from hexwright.model.scenario import Scenario
from hexwright.rulesets.ogre import OGRE
from hexwright.rulesets.ogre.tester.regrouping import Regrouping
from hexwright.rulesets.ogre.tester.resuming import by_origin

_FIELDS = (
    "side", "type", "name", "at", "count", "defense", "structure", "treads", "internal_missiles", "disabled",
    "stuck", "wet", "hidden", "dormant", "berth", "pace", "next_pace", "leads", "classes", "apart", "player",
    "on_track", "strength",
)  # fmt: skip


def census(state):
    def facts(unit):
        carrier, mate = (state.units.get(each) for each in (unit.carrier, unit.mate))
        moving = unit.side == state.mover and unit.at is not None
        return (
            *((name, getattr(unit, name)) for name in _FIELDS),
            tuple(unit.weapons.items()),
            tuple(sorted((arm, count) for arm, count in unit.fired.items() if count)),
            unit.disabled == "fire" and unit.turns_down,
            moving and (state.phase != "fire" and unit.spent, unit.stopped, unit.rams, unit.at_risk),
            carrier and carrier.type,
            mate and mate.fate in ("waiting", "on_map") and mate.at,
        )

    return Counter(facts(unit) for unit in state.units.values() if unit.fate in ("waiting", "on_map"))


def verdict(state):
    result = state.setting.referee.outcome(state)
    points = {side: count for side, count in result.points.items() if count}
    return result.winner, result.level, points


def resumed(state, seed=0):
    """A game of the new scenario, which has been through a file and has no errors."""
    made = OGRE.sandbox.sequel(state, "Sequel").scenario
    scenario = Scenario.model_validate_json(made.model_dump_json())
    assert [each.message for each in problems(scenario) if each.severity == "error"] == []
    return Match(OGRE, scenario, seed)


def check_opening(state):
    match = resumed(state)
    twin = match.state
    assert (twin.turn, twin.mover, twin.phase, twin.player) == (1, state.mover, state.phase, state.player)
    one, other = census(state), census(twin)
    assert one == other, (one - other, other - one)
    assert verdict(twin) == verdict(state)
    assert twin.map.damage == state.map.damage
    assert list(twin.map.bridges()) == list(state.map.bridges())
    last, new_last = (each.setting.referee.last_turn(each) for each in (state, twin))
    assert (last and last - state.turn) == (new_last and new_last - 1)
    return match


class _Same:
    """Every die shows one face, so the order in which units roll does not matter."""

    def __init__(self, face):
        self._face = face

    def roll(self, faces=6):
        return min(self._face, faces)


def _renumbered(value, ids, key=""):
    if isinstance(value, dict):
        return {name: _renumbered(each, ids, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_renumbered(each, ids, key) for each in value]
    return ids[value] if key in ("unit", "target", "other", "carrier", "units", "groups") else value


def check_playing_on(game, state, seed, most=300):
    """The same moves and dice must keep both games alike to the end. Returns how many were made."""
    match, random = check_opening(state), Random(seed)
    state, twin = state.copy(), match.state
    past = Hindsight(state.setting.scenario, state, state.setting.referee.questions, state.setting.map)
    origins = by_origin(twin)
    ids = {old: origins[name].id for old, name in Regrouping(state, past).ids.items()}
    # The order in which units are listed is no part of a position, but decides whose turn it is to be asked.
    twin.units = {ids[old]: twin.units[ids[old]] for old in state.units if old in ids}
    for lists in ("stacks", "fielded"):
        old = getattr(state, lists).items()
        setattr(twin, lists, {key: [twin.units[ids[unit.id]] for unit in units] for key, units in old})
    bots = {side: OGRE.bots["standard"](game, side, random) for side in state.order}
    for done in range(most):
        if state.result:
            break
        action, dice = bots[state.side].decide(game.view(state, state.side)), _Same(random.randint(1, 6))
        same = match.game.read_action(_renumbered(game.write(action), ids))
        first, twin_first = state.next_id, twin.next_id
        game.apply(state, action, dice)
        match.game.apply(twin, same, dice)
        ids.update(zip(range(first, state.next_id), range(twin_first, twin.next_id), strict=True))
        assert verdict(twin) == verdict(state), (done, action)
        assert (twin.turn + past.past, twin.side, twin.phase) == (state.turn, state.side, state.phase)
        assert (twin.result and twin.result.finished) == (state.result and state.result.finished)
    return done
