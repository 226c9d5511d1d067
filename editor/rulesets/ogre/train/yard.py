"""Section 9, other than running: making up trains, arming them, their speed, and standing in their way."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from ....engine.game import IllegalAction
from ..actions import ArmTrain, BlockTrack, SetSpeed, Uncouple
from ..events import Armed, SpeedSet, TrackBlocked, Uncoupled
from ..kinds import CONSTANTS, GUN, SLOT, pace
from ..play import Play
from ..state import State
from ..unit import Car, Unit

Order = SetSpeed | Uncouple | ArmTrain | BlockTrack
# Rule 9.031: the currency in which a gun costs 1.
_ARMOR = "armor"


def halves(state: State, unit: Unit) -> list[Unit]:
    """The counters of its train, the leading one first."""
    if unit.mate is None:
        return [unit]
    return [unit, state.units[unit.mate]] if unit.leads else [state.units[unit.mate], unit]


def orders(state: State, unit: Unit) -> list[Order]:
    """What a train counter, or a unit beside the track, can be told now."""
    if not state.setting.trains or state.agenda or state.passing is not None:
        return []
    if not state.commands(unit) or unit.fate not in ("waiting", "on_map"):
        return []
    if unit.kind.role != "train":
        return [] if _block_refusal(state, unit) else [BlockTrack(unit.id, not unit.on_track)]
    found: list[Order] = [SetSpeed(unit.id, each) for each in _speeds(state, unit) if each != unit.next_pace]
    if _can_uncouple(state, unit):
        found.append(Uncouple(unit.id))
    for force in state.setting.forces.values() if state.phase == "setup" else ():
        for budget in force.purses:
            arming = (ArmTrain(unit.id, force.id, budget, n) for n in range(CONSTANTS.train_guns + 1))
            found += [a for a in arming if a.guns != unit.car.bought and not _arm_refusal(state, unit, a)]
    return found


def make_up(play: Play, unit: Unit, stats: Mapping[str, int]) -> None:
    """Fits out a counter as it is mustered, and couples it behind one of its group that has no rear."""
    state = play.state
    figures = {stat.id: stat.default for stat in state.setting.catalogue[unit.type].stats} | dict(stats)
    speed = pace(figures["speed"])
    unit.car = Car(pace=speed, next_pace=speed, track=figures["track"], departs=figures["departs"])
    for front in state.units.values():
        # In play, only two that have yet to enter are coupled.
        near = state.phase == "setup" or front.fate == unit.fate == "waiting"
        if (
            near
            and not front.car.bought
            and front is not unit
            and front.mate is None
            and _consist(front) == _consist(unit)
        ):
            front.car = replace(front.car, mate=unit.id)
            unit.car = replace(front.car, mate=front.id, leads=False, rear=True)
            break
    unit.car = replace(unit.car, capacity=figures["capacity"] * SLOT)
    if figures["guns"]:
        _fit(play, unit, figures["guns"])


def part_the_distant(play: Play) -> None:
    """As play begins, halves that were not set up next to each other on the track are trains of their own."""
    state = play.state
    for unit in state.units.values():
        other = halves(state, unit)[-1]
        if other is not unit and unit.at is not None and other.at not in state.ground.rails(unit.at):
            _part(play, unit, "9.01")


def set_speed(play: Play, action: SetSpeed) -> None:
    state = play.state
    unit = _own_train(state, action.unit)
    if action.speed not in _speeds(state, unit):
        raise IllegalAction("A train that is free to move changes its speed by one step a turn", "9.021")
    for half in (each := halves(state, unit)):
        # One that has yet to enter comes on at any speed.
        now = action.speed if each[0].at is None else half.pace
        half.car = replace(half.car, pace=now, next_pace=action.speed)
    play.events.append(SpeedSet(state.turn, "9.021", unit.id, action.speed))


def change_speed(state: State) -> None:
    """Rule 9.021, as the mover's turn ends."""
    for unit in (*state.fielded[state.mover], *state.waiting(state.mover)):
        if unit.kind.role == "train":
            unit.car = replace(unit.car, pace=unit.next_pace, rolled=unit.car.rolled and unit.stopped)


def uncouple(play: Play, action: Uncouple) -> None:
    unit = _own_train(play.state, action.unit)
    if not _can_uncouple(play.state, unit):
        raise IllegalAction(
            "The halves of an armed train may separate, on the map and before it moves", "9.031"
        )
    _part(play, unit, "9.031")


def arm(play: Play, action: ArmTrain) -> None:
    state = play.state
    unit = _own_train(state, action.unit)
    if reason := _arm_refusal(state, unit, action):
        raise IllegalAction(reason, "9.031")
    _buy_guns(play, unit, (action.group, action.budget), action.guns)


def disarm(play: Play, unit: Unit) -> None:
    """Sells back the guns that were bought."""
    assert unit.car.payer is not None
    _buy_guns(play, unit, unit.car.payer, 0)


def block_track(play: Play, action: BlockTrack) -> None:
    state = play.state
    unit = state.own(action.unit)
    if reason := _block_refusal(state, unit):
        raise IllegalAction(reason, "9.06")
    unit.on_track = action.on
    play.events.append(TrackBlocked(state.turn, "9.06", unit.id, action.on))


def _consist(unit: Unit) -> object:
    return unit.type, unit.group, unit.package, unit.ticket


def _own_train(state: State, unit_id: int) -> Unit:
    unit = state.own(unit_id)
    if unit.kind.role != "train":
        raise IllegalAction(f"{unit.name} is not a train", "9.00")
    return unit


def _speeds(state: State, unit: Unit) -> tuple[int, ...]:
    speeds = CONSTANTS.train_speeds
    held = max(unit.car.departs, state.setting.forces[unit.group].moves_from(state))
    if state.phase == "setup" or state.turn < held or unit.dormant:
        return ()
    if halves(state, unit)[0].at is None:
        return speeds
    step = speeds.index(unit.pace)
    return speeds[max(0, step - 1) : step + 2]


def _can_uncouple(state: State, unit: Unit) -> bool:
    both = halves(state, unit)
    idle = all(half.at is not None and not half.stopped for half in both)
    return state.phase == "move" and len(both) > 1 and idle and any(half.armed for half in both)


def _part(play: Play, unit: Unit, rule: str) -> None:
    assert unit.mate is not None
    play.events.append(Uncoupled(play.state.turn, rule, unit.id, unit.mate))
    play.uncouple(unit)


def _buy_guns(play: Play, unit: Unit, payer: tuple[str, str], guns: int) -> None:
    more = guns - unit.car.bought
    play.state.spend(*payer, more)
    for half in halves(play.state, unit):
        half.car = replace(half.car, bought=guns, payer=payer if guns else None)
        _fit(play, half, half.weapons[GUN] + more)


def _fit(play: Play, unit: Unit, guns: int) -> None:
    unit.weapons = {GUN: guns}
    play.events.append(Armed(play.state.turn, "9.031", unit.id, guns))


def _arm_refusal(state: State, unit: Unit, action: ArmTrain) -> str | None:
    if not state.setting.armed_train or state.phase != "setup":
        return "Train guns are bought during set-up, in a scenario that allows it"
    force = state.setting.forces.get(action.group)
    purse = force.purses.get(action.budget) if force and force.side == unit.side else None
    if (
        purse is None
        or not (state.is_setting_up(action.group) and state.has_taken(action.group, purse.package))
        or purse.currency != _ARMOR
        or unit.car.payer not in (None, (action.group, action.budget))
    ):
        return "A train's guns are all paid for from one of its side's budgets of armor units"
    both, more = halves(state, unit), action.guns - unit.car.bought
    if action.guns < 0 or any(half.weapons[GUN] + more > CONSTANTS.train_guns for half in both):
        return f"Each half of a train has up to {CONSTANTS.train_guns} guns"
    if any(half.riders for half in both):
        return "A train with cargo cannot be armed"
    if more > 0 and more > purse.amount(state) - state.spent.get((action.group, action.budget), 0):
        return "The budget cannot pay for so many guns"
    return None


def _block_refusal(state: State, unit: Unit) -> str | None:
    if state.phase == "fire" or not state.setting.trains:
        return "A unit takes to the track when it sets up or moves, in a scenario with a train"
    if unit.kind.role != "ogre" and not unit.kind.figures.ramming.train:
        return f"{unit.name} could not stop a train"
    if unit.dormant and state.phase != "setup":
        return f"{unit.name} has not been alerted"
    if unit.at is None or unit.wet or unit.berth or not state.ground.rails(unit.at):
        return f"{unit.name} is not beside a track"
    return None
