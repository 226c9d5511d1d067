"""Phrases that the log and the panels share."""

from __future__ import annotations

from collections.abc import Sequence

from ....engine.places import Place
from ..actions import Shot
from ..events import Damaged
from ..kinds import STRUCTURE, TREADS
from ..state import State
from ..unit import Unit
from .pieces import counted, known, part_name, times

_MOST_NAMED = 3


def firers(view: State, shots: Sequence[Shot]) -> str:
    """Who fires, and with what where there is a choice."""
    armed: dict[int, list[str]] = {}
    for shot in shots:
        unit = known(view, shot.unit)
        arms, weapon = armed.setdefault(unit.id, []), unit.kind.arms.get(shot.weapon)
        if unit.kind.role == "infantry":
            arms.append(counted(shot.count, "squad"))
        elif weapon and (len(unit.kind.arms) > 1 or weapon.count > 1 or shot.count > 1):
            arms.append(times(shot.count, weapon.name.lower()))
    names = [
        known(view, each).name + (f" ({', '.join(arms)})" if arms else "") for each, arms in armed.items()
    ]
    alike = [times(names.count(name), name) for name in dict.fromkeys(names)]
    return ", ".join(alike) if len(alike) <= _MOST_NAMED else f"{len(names)} units"


def aimed_at(target: Unit, part: str | None) -> str:
    return f"the {part_name(target, part).lower()} of {target.name}" if part else target.name


def site_name(view: State, at: Place, aim: str | None, across: Place | None = None) -> str:
    label = view.ground.label
    if across is not None:
        return f"the bridge between {label(at)} and {label(across)}"
    return f"the {aim if aim in ('road', 'bridge') else 'terrain'} in {label(at)}"


def loss(unit: Unit, event: Damaged) -> str:
    if event.part in (TREADS, STRUCTURE):
        return counted(event.lost, "tread" if event.part == TREADS else "structure point")
    return f"{event.lost} {part_name(unit, event.part).lower()}"
