"""A tester's edits in the log."""

from __future__ import annotations

from ....engine.game import Event
from .. import events as e
from ..presenter.pieces import counted, known, part_name, side_of
from ..state import State
from .actions import Freed, Tampered


def describe(view: State, event: Event) -> str | None:
    deed = _deed(view, event)
    return deed and f"Tester: {deed}."


def _deed(view: State, event: Event) -> str | None:
    unit, label = known(view, getattr(event, "unit", 0)), view.ground.label
    match event:
        case Tampered() if event.secret:
            return "changed a hidden unit"
        case e.Mustered() if event.at is not None:
            squads = f" ({event.count} squads)" if event.count > 1 else ""
            return f"added {event.name}{squads} in {label(event.at)}, for {side_of(view, event.side).name}"
        case e.Deployed() if event.at is not None:
            return f"put {unit.name} in {label(event.at)}"
        case e.Dismounted():
            return f"took {unit.name} off {known(view, event.carrier).name}"
        case e.Damaged():
            part = part_name(unit, event.part).lower()
            verb = "damaged" if event.lost > 0 else "repaired"
            return f"{verb} {unit.name}: {part} from {event.left + event.lost} to {event.left}"
        case e.Reduced():
            return f"left {unit.name} with {counted(event.left, 'squad')}"
        case e.Disabled():
            return f"disabled {unit.name}"
        case e.RecoveryTried():
            return f"let {unit.name} recover"
        case e.Stranded():
            return f"made {unit.name} stuck"
        case Freed():
            return f"freed {unit.name}"
        case e.Destroyed():
            return f"destroyed {unit.name} in {label(event.at)}"
        case e.Removed():
            return f"removed {unit.name} from {label(event.at)}"
        case e.Sold():
            return f"took {event.name} out of the game"
    return None
