"""Why a unit cannot go where its player has clicked."""

from __future__ import annotations

from ....engine.game import IllegalAction
from ....engine.places import AROUND, DISTANCE, Place
from .. import entry, movement
from ..routes import Route
from ..state import State
from ..unit import Unit
from .pieces import counted


def route_to(view: State, unit: Unit, at: Place) -> Route:
    """As `movement.route_to`, but for a hex out of reach it names the step that fails."""
    movement.require_free(view, unit)
    best = movement.search(view, unit).best
    beside = unit.at is not None and DISTANCE[at - unit.at] <= 1
    if at in best or beside or (unit.at is None and at in entry.entrances(view, unit)):
        return movement.route_to(view, unit, at)
    label = view.ground.label(at)
    if unit.at is None and view.ground.ways_off[at] is not None:
        raise IllegalAction(
            f"The force of {unit.name} does not enter at {label}, and cannot reach it", "5.01"
        )
    if near := [best[at + offset] for offset in AROUND if at + offset in best]:
        route = min(near, key=lambda each: (each.stopped, each.spent))
        try:
            movement.walk(view, unit, (*route.path, at))
        except IllegalAction as refusal:
            raise IllegalAction(f"{label} is out of reach. {refusal.reason}", refusal.rule) from None
    points = counted(max(movement.allowance(view, unit) - unit.spent, 0), "movement point")
    starts = entry.entrances(view, unit) if unit.at is None else [unit.at]
    distance = min((DISTANCE[at - start] for start in starts), default=0) + (unit.at is None)
    way = "in from where it enters" if unit.at is None else "away"
    hindered = ", but terrain or an enemy is in the way" * (
        distance <= movement.allowance(view, unit) - unit.spent
    )
    raise IllegalAction(
        f"{unit.name} cannot reach {label}: it is {distance} hexes {way}, with {points} left{hindered}",
        "5.01",
    )


def spent(view: State, unit: Unit) -> IllegalAction:
    """Why a unit cannot move at all."""
    if refusal := movement.why_still(view, unit):
        return IllegalAction(*refusal)
    if unit.spent >= (points := movement.allowance(view, unit)):
        return IllegalAction(
            f"{unit.name} can go no further: it has used its {counted(points, 'movement point')}", "5.01"
        )
    return IllegalAction(
        f"{unit.name} can go no further: no hex next to it is open with the points it has left", "5.01"
    )


def off_the_map(view: State) -> IllegalAction:
    if view.phase == "fire" or view.decision:
        return IllegalAction("Nothing beyond the edge of the map can be attacked or entered now", "7.02")
    if view.phase == "setup":
        return IllegalAction("Units set up on the map; those that enter later wait in the list", "5.01")
    return IllegalAction(
        "That is off the map. Units enter by a marked hex, and leave only by a purple diamond", "5.12"
    )
