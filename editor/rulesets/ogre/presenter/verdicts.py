"""The dice of an action, each with a word or two for what came of it."""

from __future__ import annotations

from collections.abc import Sequence

from ....engine.display import Roll
from ....engine.game import Event
from ....engine.places import hex_of
from ....hexes import Hex
from .. import events as e
from ..state import State
from .pieces import known
from .words import loss

_SCARS = {
    "cut": "Road cut",
    "damaged": "Damaged",
    "rubble": "Rubble",
    "crater": "Crater",
    "bridge_out": "Bridge down",
}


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
            case e.Shelled() if not event.spillover:
                scars = [each.damage for each in events[number + 1 :] if isinstance(each, e.Scarred)]
                dice = (event.roll,) if event.roll else ()
                found.append(
                    Roll(
                        event, dice, _SCARS[scars[0]] if scars else "No effect", hex_of(event.at), bool(scars)
                    )
                )
            case e.Intercepted():
                found.append(
                    Roll(
                        event,
                        event.rolls,
                        "Missile hit" if event.hit else "Missed",
                        hex_of(event.at),
                        event.hit,
                    )
                )
            case e.Detonated():
                # The explosion matters more than the shot that set it off.
                found.insert(
                    0, Roll(event, (event.roll,) if event.roll else (), "Detonation", hex_of(event.at), True)
                )
            case e.MineTried():
                verdict = "Mine explodes" if event.exploded else "Mine found"
                found.append(
                    Roll(
                        event, (event.roll,) if event.roll else (), verdict, hex_of(event.at), event.exploded
                    )
                )
            case e.Derailed():
                found.append(Roll(event, (), "Derailed", hex_of(event.at), True))
            case e.Removed() if not found:
                found.append(Roll(event, (), "Only a dummy", hex_of(event.at), False))
            case e.Reduced() if not found:
                found.append(Roll(event, (), "Loses a squad", _hex(view, event.unit), True))
            case e.Destroyed() if not found and event.at is not None:
                found.append(Roll(event, (), "Destroyed", hex_of(event.at), True))
    return found


def _first_harm(view: State, later: Sequence[Event], blow: e.Attacked | e.Bombarded | e.Rammed) -> str:
    target, harm = known(view, blow.target), ""
    for event in later:
        match event:
            # A GEV's ram is settled by an attack of its own; any other attack is on another unit.
            case e.Attacked() if event.target != blow.target:
                break
            case e.Destroyed() if known(view, event.unit).team == target.team:
                if harm and isinstance(blow, e.Attacked) and blow.part:
                    return f"{harm}, and that finishes it"
                # One counter of a group that defends together may be all that a lost squad was.
                return "Destroyed" if target.at is None else "Loses a squad"
            case e.Reduced():
                return "Loses a squad"
            case e.Disabled() if event.unit == target.id:
                return "Disabled"
            case e.Damaged() if event.unit == target.id:
                harm = harm or f"Loses {loss(target, event)}"
    return harm


def _hex(view: State, unit: int) -> Hex | None:
    at = known(view, unit).at
    return None if at is None else hex_of(at)
