"""Events in words, as dice, and as lines on the map. The past tense suits singular and plural names alike."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from ....engine.display import Roll
from ....engine.game import Event
from ....engine.places import Place, hex_of
from ....hexes import Hex
from .. import events as e
from ..actions import Shot
from ..kinds import STRUCTURE, TREADS
from ..state import State, Unit
from .pieces import counted, part_name

_MOST_NAMED = 3


def firers(view: State, shots: Sequence[Shot]) -> str:
    """Who fires, and with what where there is a choice."""
    armed: dict[int, list[str]] = {}
    for shot in shots:
        unit = view.units[shot.unit]
        arms = armed.setdefault(unit.id, [])
        weapon = unit.kind.weapons[shot.weapon]
        if unit.kind.role == "infantry":
            arms.append(counted(shot.count, "squad"))
        elif len(unit.kind.weapons) > 1 or weapon.count > 1:
            arms.append(_times(shot.count, weapon.name.lower()))
    names = [
        view.units[each].name + (f" ({', '.join(arms)})" if arms else "") for each, arms in armed.items()
    ]
    alike = [_times(names.count(name), name) for name in dict.fromkeys(names)]
    return ", ".join(alike) if len(alike) <= _MOST_NAMED else f"{len(names)} units"


def aimed_at(target: Unit, part: str | None) -> str:
    return f"the {part_name(target, part).lower()} of {target.name}" if part else target.name


def describe(view: State, event: Event) -> str | None:
    return _manoeuvre(view, event) or _blow(view, event) or _harm(view, event)


def trail(event: Event) -> tuple[Literal["move", "fire"], tuple[Hex, ...]] | None:
    match event:
        case e.Moved():
            return "move", tuple(hex_of(at) for at in (event.start, *event.path) if at is not None)
        case e.Attacked() | e.Bombarded() if event.origins:
            return "fire", tuple(map(hex_of, (*event.origins, event.at)))
    return None


def rolls(view: State, events: Sequence[Event]) -> list[Roll]:
    """The verdict of a blow is read from the harm that follows it, so no rule is applied twice."""
    found = []
    for number, event in enumerate(events):
        match event:
            case e.Attacked() | e.Bombarded() | e.Rammed():
                dice = (event.roll,) if isinstance(event, e.Attacked) else getattr(event, "rolls", ())
                harm = _first_harm(view, events[number + 1 :], event)
                found.append(Roll(event, dice, harm or "No effect", hex_of(event.at), bool(harm)))
            case e.HazardRolled():
                verdict = "Safe" if event.safe else "Stuck" if event.hazard == "stuck" else "Disabled"
                found.append(Roll(event, (event.roll,), verdict, _hex(view, event.unit), not event.safe))
            case e.RecoveryTried() if event.roll:
                verdict = "Recovers" if event.recovered else "Still disabled"
                found.append(Roll(event, (event.roll,), verdict, _hex(view, event.unit), False))
            case e.Reduced() if not found:
                found.append(Roll(event, (), "Loses a squad", _hex(view, event.unit), True))
            case e.Destroyed() if not found:
                found.append(Roll(event, (), "Destroyed", hex_of(event.at), True))
    return found


def _first_harm(view: State, later: Sequence[Event], blow: e.Attacked | e.Bombarded | e.Rammed) -> str:
    target, harm = view.units[blow.target], ""
    for event in later:
        match event:
            # A GEV's ram is settled by an attack of its own; any other attack is on another unit.
            case e.Attacked() if event.target != blow.target:
                break
            case e.Destroyed() if view.units[event.unit].team == target.team:
                if harm and isinstance(blow, e.Attacked) and blow.part:
                    return f"{harm}, and that finishes it"
                # One counter of a group that defends together may be all that a lost squad was.
                return "Destroyed" if target.at is None else "Loses a squad"
            case e.Reduced():
                return "Loses a squad"
            case e.Disabled() if event.unit == target.id:
                return "Disabled"
            case e.Damaged() if event.unit == target.id:
                harm = harm or f"Loses {_loss(target, event)}"
    return harm


def _loss(unit: Unit, event: e.Damaged) -> str:
    if event.part in (TREADS, STRUCTURE):
        return counted(event.lost, "tread" if event.part == TREADS else "structure point")
    return f"{event.lost} {part_name(unit, event.part).lower()}"


def _manoeuvre(view: State, event: Event) -> str | None:
    def name(unit: int) -> str:
        return view.units[unit].name

    label = view.setting.ground.label
    match event:
        case e.Mustered() if event.budget:
            squads = f" ({event.count} squads)" if event.count > 1 else ""
            deed = "bought" if event.at is None else f"set up in {label(event.at)}"
            return f"{event.name}{squads} {deed}."
        case e.Deployed():
            deed = "picked up" if event.at is None else f"set up in {label(event.at)}"
            return f"{name(event.unit)} {deed}."
        case e.Sold():
            return f"{event.name} sold back."
        case e.Divided():
            return f"{name(event.unit)} split off {counted(event.count, 'squad')}."
        case e.Combined():
            return f"{name(event.unit)} combined into {counted(event.count, 'squad')}."
        case e.StoodApart():
            return (
                f"{name(event.unit)} will defend {'alone' if event.apart else 'with the squads in its hex'}."
            )
        case e.Moved() if event.start is None:
            onward = f" and moved to {label(event.path[-1])}" if len(event.path) > 1 else ""
            return f"{name(event.unit)} entered at {label(event.path[0])}{onward}."
        case e.Moved() if event.start is not None:
            return f"{name(event.unit)} moved {label(event.start)} to {label(event.path[-1])}."
        case e.Escaped():
            way = view.setting.gateways[event.exit].name
            return f"{name(event.unit)} left the map at {label(event.at)} ({way})."
        case e.HazardRolled():
            fate = "safe" if event.safe else "stuck" if event.hazard == "stuck" else "failed"
            return f"{name(event.unit)} rolled {event.roll} for the terrain: {fate}."
        case e.RecoveryTried():
            rolled = f"rolled {event.roll} and " if event.roll else ""
            return f"{name(event.unit)} {rolled}{'recovered' if event.recovered else 'stayed disabled'}."
    return None


def _blow(view: State, event: Event) -> str | None:
    if not isinstance(event, e.Attacked | e.Bombarded | e.Rammed):
        return None
    target = view.units[event.target]
    there = f"{target.name} in {view.setting.ground.label(event.at)}"
    if isinstance(event, e.Rammed):
        rolled = f": roll {' + '.join(map(str, event.rolls))}" if event.rolls else ""
        return f"{view.units[event.unit].name} rammed {there}{rolled}."
    if isinstance(event, e.Bombarded):
        return f"{firers(view, event.shots)} against {there}, with a strength of {event.strength:g}."
    source = firers(view, event.shots) or ("Spillover" if event.spillover else "The crash")
    victim = aimed_at(target, event.part) if event.part else there
    return f"{source} against {victim} at {event.odds}: roll {event.roll}, {_result(event, target)}."


def _result(attack: e.Attacked, target: Unit) -> str:
    if attack.result == "D" and attack.part:
        return f"D, which does nothing to {'treads' if attack.part == TREADS else 'an Ogre'}"
    if attack.spillover and attack.result != "NE":
        return (
            "D, which does nothing as spillover" if attack.result == "D" else "X, which is a D as spillover"
        )
    return "no effect" if attack.result == "NE" else attack.result


def _harm(view: State, event: Event) -> str | None:
    match event:
        case e.Damaged() if not event.expended:
            unit = view.units[event.unit]
            return f"{unit.name} lost {_loss(unit, event)}; {event.left} left."
        case e.Reduced():
            return f"{view.units[event.unit].name} lost a squad; {event.left} left."
        case e.Disabled():
            return f"{view.units[event.unit].name} disabled."
        case e.Destroyed() | e.Captured():
            fate = "destroyed" if isinstance(event, e.Destroyed) else "captured"
            return f"{view.units[event.unit].name} in {view.setting.ground.label(event.at)} {fate}."
    return None


def _hex(view: State, unit: int) -> Hex | None:
    at: Place | None = view.units[unit].at
    return None if at is None else hex_of(at)


def _times(count: int, name: str) -> str:
    return name if count == 1 else f"{count} × {name}"
