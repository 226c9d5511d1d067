"""Rules 5.11, 8.061 and 9.07: infantry riding vehicles, and the cargo of trains."""

from __future__ import annotations

from dataclasses import replace

from ...engine.game import IllegalAction
from .actions import Dismount, Mount
from .agenda import Dismounting
from .events import Deployed, Mounted
from .play import Play
from .state import State
from .unit import Unit

_CARGO = ("armor", "infantry", "transport")


def mounts(state: State, unit: Unit) -> list[Mount]:
    """The vehicles that a unit can board now."""
    if state.agenda or state.passing is not None or not _is_own(state, unit):
        return []
    near = state.units.values() if unit.at is None or state.phase == "setup" else state.stack(unit.at)
    return [
        Mount(unit.id, each.id)
        for each in near
        if each.kind.figures.carries and _is_own(state, each) and _mount_refusal(state, unit, each) is None
    ]


def can_dismount(state: State, unit: Unit) -> bool:
    return state.passing is None and _is_own(state, unit) and _dismount_refusal(state, unit) is None


def mount(play: Play, action: Mount) -> None:
    state = play.state
    unit, carrier = state.own(action.unit), state.own(action.carrier)
    if refusal := _mount_refusal(state, unit, carrier):
        raise IllegalAction(*refusal)
    train = carrier.kind.role == "train"
    # Rule 13.05: a vehicle and its riders are camouflaged together or not at all.
    if state.phase != "setup" or unit.hidden != carrier.hidden:
        play.reveal(unit)
        play.reveal(carrier)
    if unit.at != carrier.at:
        play.events.append(Deployed(state.turn, "9.07", unit.id, carrier.at))
    state.put(unit, carrier.at, carrier.submerged)
    seat(unit, carrier)
    unit.stopped = state.phase != "setup" and unit.at is not None
    play.events.append(Mounted(state.turn, "9.07" if train else "5.113", unit.id, carrier.id))


def seat(unit: Unit, carrier: Unit) -> None:
    carrier.riders += (unit.id,)
    unit.carrier, unit.on_track, unit.wet = carrier.id, False, carrier.submerged
    unit.berth = "cargo" if carrier.kind.role == "train" else "in" if carrier.kind.figures.enclosed else "on"


def dismount(play: Play, action: Dismount) -> None:
    state = play.state
    unit = state.own(action.unit)
    if refusal := _dismount_refusal(state, unit):
        raise IllegalAction(*refusal)
    if state.phase == "setup" or unit.at is None:
        unload(play, unit)
        return
    assert unit.carrier is not None
    carrier, cargo = state.units[unit.carrier], unit.berth == "cargo"
    play.reveal(unit)
    play.unseat(unit, "8.061" if state.agenda else "9.07" if cargo else "5.113")
    unit.stopped = not cargo or unit.kind.role != "infantry"
    if cargo and unit.kind.role != "infantry":
        carrier.car = replace(carrier.car, unloaded=state.turn)


def unload(play: Play, unit: Unit) -> None:
    """Before play. Cargo goes back to being unplaced, since its hex may have no room for it."""
    state, cargo = play.state, unit.berth == "cargo"
    play.unseat(unit, "9.07" if cargo else "5.113")
    if cargo and unit.at is not None and not unit.fixed:
        state.put(unit, None)
        play.events.append(Deployed(state.turn, "9.07", unit.id, None))


def wait(play: Play, task: Dismounting) -> bool:
    if any(unit.side == task.side and unit.berth == "on" for unit in play.state.stack(task.at)):
        return True
    play.state.settle()
    return False


def _is_own(state: State, unit: Unit) -> bool:
    return state.commands(unit) and unit.fate in ("waiting", "on_map")


def _mount_refusal(state: State, unit: Unit, carrier: Unit) -> tuple[str, str] | None:
    if unit.carrier is not None:
        return f"{unit.name} is already aboard", "5.113"
    if state.phase != "setup" and unit.dormant:
        return f"{unit.name} has not been alerted", "scenario"
    if unit.at is None and (unit.ticket and unit.ticket.roll) != (carrier.ticket and carrier.ticket.roll):
        return "Reinforcements ride only with those of the same roll", "scenario"
    if carrier.kind.role == "train":
        return _loading_refusal(state, unit, carrier)
    if state.phase not in ("setup", "move"):
        return "Infantry mount during set-up or their own movement phase", "5.113"
    if unit.kind.role != "infantry":
        return "Only infantry ride vehicles", "5.11"
    seats = 0 if carrier.carrier is not None else carrier.kind.figures.carries
    if not seats:
        return f"Infantry cannot ride {carrier.name}", "5.111"
    if unit.count + sum(each.count for each in state.aboard(carrier)) > seats:
        return f"{carrier.name} carries only {seats} squad{'s' * (seats > 1)}", "5.111"
    if state.load(carrier) + unit.bulk > state.setting.room:
        return "Without stacking, a hex has no room for a vehicle and its riders", "5.11"
    together = unit.at == carrier.at and (unit.at is not None or unit.group == carrier.group)
    if not together or unit.spent or unit.stopped or carrier.spent:
        return "Infantry mount only a vehicle in whose hex they began the turn, before either moves", "5.113"
    if state.phase == "setup" and unit.fixed and not carrier.fixed:
        return f"The scenario fixes where {unit.name} starts", "GS"
    return None


def _loading_refusal(state: State, unit: Unit, train: Unit) -> tuple[str, str] | None:
    if state.phase != "setup" and (state.phase != "move" or unit.at is not None or train.at is not None):
        return "A train is loaded before it comes into play", "9.07"
    if train.armed:
        return "An armed train carries no cargo", "9.07"
    if unit.kind.role not in _CARGO or unit.riders:
        return "A train carries only infantry, and vehicles without riders", "9.07"
    if unit.group != train.group or (unit.fixed and not (train.fixed and unit.at == train.at)):
        return "A train carries units of its own force that the scenario has not placed elsewhere", "9.07"
    if unit.bulk + sum(each.kind.bulk * each.count for each in state.aboard(train)) > train.car.capacity:
        return f"{train.name} has no room for {unit.name}", "9.07"
    return None


def _dismount_refusal(state: State, unit: Unit) -> tuple[str, str] | None:
    if unit.carrier is None:
        return f"{unit.name} is not aboard anything", "5.113"
    if task := state.decision:
        if isinstance(task, Dismounting) and unit.at == task.at and unit.berth == "on":
            return None
        return "Only infantry riding on top of a vehicle dismount as an overrun begins", "8.061"
    if state.phase == "setup":
        return None
    if state.phase != "move":
        return "Riders dismount in their own first movement phase", "5.113"
    if unit.at is None:
        return None
    if unit.dormant:
        return f"{unit.name} has not been alerted", "scenario"
    if unit.stopped:
        return "Infantry may not mount and dismount in one turn", "5.113"
    carrier = state.units[unit.carrier]
    if unit.berth != "cargo":
        return None
    if carrier.spent:
        return "Units leave a train at the beginning of the turn, before it moves", "9.07"
    if unit.kind.role != "infantry" and (carrier.pace or carrier.car.unloaded == state.turn):
        return "One vehicle a turn leaves each half of a train, and only while it stands still", "9.07"
    return None
