"""Section 8: entering an enemy's hex, and the fire rounds that follow."""

from __future__ import annotations

from dataclasses import replace
from itertools import combinations

from ...engine.game import IllegalAction
from ...engine.places import DISTANCE, Place
from ...model.base import EMPTY
from . import fire, movement, ramming, squads
from .actions import Approach, Overrun, Ram
from .agenda import Contact, Dismounting, FireRound
from .events import OverrunBegan, OverrunEnded, RoundBegan, Withdrew
from .kinds import CONSTANTS
from .play import Play
from .routes import Route, extended
from .state import State
from .terrain import Step
from .unit import Unit


def approaches(state: State, unit: Unit) -> dict[Place, Route]:
    """Each hex that a unit can overrun now, with its best way in. The path to its own hex is empty."""
    found: dict[Place, Route] = {}
    if not state.setting.overruns or movement.why_still(state, unit):
        return found
    points, ways, origin = movement.allowance(state, unit), state.goings[unit.type].ways, unit.at
    held = [
        enemy.at
        for enemy in state.enemies(unit.side)
        if enemy.at is not None and (origin is None or DISTANCE[enemy.at - origin] <= points + 1)
    ]
    if not held:
        return found
    routes = movement.search(state, unit).routes
    # A route that has used its last point takes no further step, and need not be asked for one.
    onward = [(route, ways[route.footing].steps) for route in routes if route.spent <= points - route.strayed]
    for at in dict.fromkeys(held):
        if at == origin:
            last_steps = [(routes[0], movement.in_place(unit))]
        else:
            last_steps = [(route, steps[at]) for route, steps in onward if at in steps]
        options = [
            whole._replace(path=()) if at == origin else whole
            for route, step in last_steps
            if (whole := extended(route, step, points)) and _meets(state, unit, at, step.wet)
        ]
        if options:
            found[at] = min(options)
    return found


def rams(state: State) -> list[Ram]:
    """Rule 8.052: the rams open to the side whose fire round it is."""
    melee = state.melee
    if melee is None or not melee.first:
        return []
    units = fire.fighters(state, melee)
    return [
        Ram(unit.id, (), target.id)
        for unit in units
        if unit.side == melee.side and unit.kind.role == "ogre"
        if unit.treads and unit.id not in melee.rammed
        for target in units
        if target.side != unit.side and target.kind.role != "infantry" and target.submerged == unit.submerged
    ]


def unfought(state: State) -> Place | None:
    """Rule 5.04: a hex in which one of the mover's units has ended its move among enemies."""
    for unit in state.fielded[state.mover]:
        if unit.spent and not unit.engaged and unit.at is not None and unit.kind.role != "train":
            enemies = [each for each in state.stacks[unit.at] if each.side != unit.side]
            if any(e.kind.role != "building" and e.submerged == unit.submerged for e in enemies):
                return unit.at
    return None


def overrun(play: Play, action: Overrun) -> None:
    state = play.state
    if not state.setting.overruns:
        raise IllegalAction("This scenario uses ramming, not overruns", "8.00")
    units = [each.unit for each in action.approaches]
    if not units or len(set(units)) < len(units):
        raise IllegalAction("An overrun lists each of its units once, and has at least one", "8.01")
    if state.passing is not None and units != [state.passing]:
        raise IllegalAction(*movement.must_move_on(state))
    ends = {_checked(state, each)[-1].to for each in action.approaches}
    if len(ends) > 1:
        raise IllegalAction("All the units of an overrun enter the same hex", "8.06")
    at, arrived = ends.pop(), False
    for each in action.approaches:
        unit = state.units[each.unit]
        try:
            steps = _checked(state, each)
        except IllegalAction:
            # What an earlier unit ran into has closed the way.
            continue
        if each.path:
            movement.drive(play, unit, steps, charging=True)
        else:
            unit.spent += steps[0].cost
            unit.strayed, state.passing = True, None
        arrived |= unit.at == at
    if arrived:
        state.push(Contact(state.side, at))


def ram(play: Play, action: Ram) -> None:
    state = play.state
    melee = state.melee
    assert melee is not None
    if action not in rams(state):
        raise IllegalAction(
            "An Ogre with treads may ram one unit, other than infantry, to end its first fire round", "8.052"
        )
    unit, target = state.units[action.unit], state.units[action.target]
    state.settle(replace(melee, quiet=0, rammed=(*melee.rammed, unit.id)))
    blow = ramming.impact(unit, target) if target.kind.role in ("ogre", "building") else None
    ramming.collide(play, unit, target, blow or ramming.Impact("8.052", kill_chance=1))


def begin(play: Play, task: Contact) -> bool:
    state, at, attacker = play.state, task.at, task.side
    state.settle()
    for unit in state.stack(at):
        play.reveal(unit)
    units = [unit for unit in state.stack(at) if unit.berth != "cargo"]
    for unit in state.stack(at):
        unit.engaged = True
    # Rule 8.07: a unit with no enemy at its own depth takes no part.
    units = [u for u in units if any(e.side != u.side and e.submerged == u.submerged for e in units)]
    if not any(unit.side == attacker for unit in units):
        return False
    own = tuple(unit.id for unit in units if unit.side == attacker)
    others = tuple(unit.id for unit in units if unit.side != attacker)
    play.events.append(OverrunBegan(state.turn, "8.01", at, attacker, own, others))
    state.contested += (at,)
    for unit in units:
        if unit.at_risk and unit.side == attacker:
            unit.at_risk = False
            movement.roll_hazard(play, unit, "disable")
    present = {unit.side for unit in units}
    sides = (*(side for side in state.setting.sides if side in present and side != attacker), attacker)
    fight = FireRound(attacker, at, attacker, sides, (*own, *others))
    state.push(*(Dismounting(side, at) for side in reversed(sides)), fight)
    return False


def fight(play: Play, melee: FireRound) -> bool:
    """Waits while the side has something to do in its round, and otherwise goes on to the next."""
    state = play.state
    if not melee.number:
        _next_round(play, _draw_up(play, melee))
    elif _is_decided(state, melee) or not _can_act(state):
        end_round(play)
    else:
        return True
    return False


def end_round(play: Play) -> None:
    state = play.state
    melee = state.melee
    assert melee is not None
    out = [
        unit.id
        for unit in fire.fighters(state, melee)
        if melee.disarmed.get(unit.id, 0) >= CONSTANTS.disarmed_rounds
    ]
    play.events.extend(Withdrew(state.turn, "8.051", each) for each in out)
    _next_round(play, replace(melee, fighters=tuple(each for each in melee.fighters if each not in out)))


def re_form(play: Play) -> None:
    """As the movement phase ends, the squads that overruns divided go back onto larger counters."""
    state = play.state
    for at in state.contested:
        for unit, other in combinations(state.stack(at), 2):
            if unit.engaged and other.engaged and unit.at == at and squads.can_combine(state, unit, other):
                squads.merge(play, unit, other)


def _checked(state: State, approach: Approach) -> list[Step]:
    unit = state.own(approach.unit)
    route, steps = movement.walk(state, unit, approach.path, ramming=True)
    if not steps and unit.at is not None:
        steps = [movement.in_place(unit)]
        movement.pay(state, unit, route, steps[0])
    if not steps or not _meets(state, unit, steps[-1].to, steps[-1].wet):
        raise IllegalAction(f"{unit.name} would meet no enemy in that hex", "8.01")
    return steps


def _meets(state: State, unit: Unit, at: Place, wet: bool) -> bool:
    enemies = (each for each in state.stack(at) if each.side != unit.side)
    return any(each.hidden or movement.in_contact(each, unit, wet) for each in enemies)


def _draw_up(play: Play, melee: FireRound) -> FireRound:
    """Removes the units that are lost without a fight, and divides the infantry into squads (8.04)."""
    state = play.state
    units = fire.fighters(state, melee)
    for unit in units:
        enemies = [each for each in units if each.side != unit.side and each.berth != "in"]
        if unit.kind.role == "train" and not unit.armed:
            rule, killers = "9.04", [each for each in enemies if _has_gun(each)]
        elif unit.wet and unit.kind.water == "swims" and unit.carrier is None:
            rule, killers = "8.07", [e for e in enemies if e.armed and e.kind.water in ("hovers", "marine")]
        else:
            continue
        if killers:
            play.destroy(unit, killers[0].side, rule)
    squadded = []
    for unit in fire.fighters(state, melee):
        unit.team = unit.id if unit.carrier is None else state.units[unit.carrier].riders[0]
        squadded.append(unit.id)
        while unit.count > 1 and unit.carrier is None:
            squadded.append(squads.divide(play, unit, 1, "8.04").id)
    return replace(melee, fighters=tuple(squadded))


def _has_gun(unit: Unit) -> bool:
    return unit.armed and any(unit.usable(w) and not w.antipersonnel for w in unit.kind.weapons.values())


def _next_round(play: Play, melee: FireRound) -> None:
    state = play.state
    units = fire.fighters(state, melee)
    for unit in units:
        _reload(unit)
    # A whole cycle without a shot means that neither side can, or will, harm the other.
    if _is_decided(state, melee) or melee.quiet >= len(melee.sides):
        _end(play, melee)
        return
    side = state.side = melee.sides[melee.number % len(melee.sides)]
    disarmed = {
        unit.id: melee.disarmed.get(unit.id, 0) + (unit.side != side)
        for unit in units
        if unit.kind.role == "ogre" and _is_disarmed(state, unit, units)
    }
    state.settle(replace(melee, side=side, number=melee.number + 1, quiet=melee.quiet + 1, disarmed=disarmed))
    if _can_act(state):
        play.events.append(RoundBegan(state.turn, "8.04", melee.at, side, melee.number + 1))


def _reload(unit: Unit) -> None:
    """Rule 8.053: everything but a missile rack fires afresh in each round, and after the overrun."""
    arms = unit.kind.arms
    unit.fired = {name: n for name, n in unit.fired.items() if arms[name].missile == "rack"} or EMPTY
    unit.swept = ()


def _is_disarmed(state: State, ogre: Unit, units: list[Unit]) -> bool:
    weapons = [weapon for weapon in ogre.kind.weapons.values() if ogre.unfired(weapon)]
    return not any(
        fire.power(state, ogre, w, each) for w in weapons for each in units if each.side != ogre.side
    )


def _is_decided(state: State, melee: FireRound) -> bool:
    return len({unit.side for unit in fire.fighters(state, melee)}) < 2


def _can_act(state: State) -> bool:
    return bool(rams(state)) or next(fire.salvos(state), None) is not None


def _end(play: Play, melee: FireRound) -> None:
    state = play.state
    state.settle()
    for unit in state.stack(melee.at):
        _reload(unit)
    play.events.append(OverrunEnded(state.turn, "8.08", melee.at))
