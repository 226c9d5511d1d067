"""Events as things to be seen moving on the map."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ....engine.display import Motion
from ....engine.game import Event
from .. import events as e
from ..actions import Shot
from ..state import State
from . import verdicts
from .pieces import MISSILE, known, line


def motions(view: State, events: Sequence[Event]) -> Iterator[Motion]:
    hits = {id(roll.event) for roll in verdicts.rolls(view, events) if roll.hit}
    for event in events:
        match event:
            case e.Moved():
                yield Motion("move", line(event.start, *event.path), str(event.unit))
            case e.Flew():
                yield Motion("flight", line(event.start, *event.path), MISSILE)
            case e.Attacked() | e.Bombarded() | e.Shelled() | e.Wasted():
                if event.origins:
                    yield Motion(
                        "missile" if _has_missile(view, event.shots) else "shot",
                        line(*event.origins, event.at),
                    )
                if event.origins or id(event) in hits:
                    yield Motion("hit" if id(event) in hits else "miss", line(event.at))
            case e.Intercepted():
                yield Motion("shot", line(known(view, event.unit).at, event.at))
                yield Motion("hit" if event.hit else "miss", line(event.at))
            case e.Rammed():
                yield Motion("ram", line(event.at), str(event.unit))
            case e.MineTried() if event.exploded:
                yield Motion("hit", line(event.at))
            case e.Detonated():
                yield Motion("blast", line(event.at))
            case e.Destroyed() | e.Escaped() | e.Removed() if event.at is not None:
                yield Motion("loss", line(event.at), str(event.unit))


def routine(event: Event) -> str:
    if isinstance(event, e.Revealed):
        return "units revealed"
    if isinstance(event, e.Grouped):
        return "groupings of squads"
    if not event.turn and isinstance(
        event, e.Mustered | e.Deployed | e.Sold | e.Mounted | e.Divided | e.Combined
    ):
        return "set-up steps"
    return "moves" if isinstance(event, e.Moved | e.Mounted | e.Dismounted | e.Divided | e.Combined) else ""


def _has_missile(view: State, shots: Sequence[Shot]) -> bool:
    weapons = (known(view, shot.unit).kind.arms.get(shot.weapon) for shot in shots)
    return any(weapon and weapon.missile for weapon in weapons)
