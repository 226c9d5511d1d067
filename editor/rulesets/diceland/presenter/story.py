"""A game's events as words for the log, and as motions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ....engine.display import Motion, Roll, Token, Trail
from ....engine.game import Event
from ....hexes.geometry import Point
from ....model.diceland.dice import beyond
from ....model.problems import listed
from .. import events as e
from .. import facewords
from ..geometry import Lie
from ..kinds import ARMOR
from ..state import State, Unit
from . import foresight, pieces
from .pieces import named, scene

_FIRST = {
    "ogre": ", since it faces an Ogre",
    "choice": ", by the smaller army's choice",
    "coin": ", on the toss of a coin",
    "order": "",
}
_LIES = {
    "placed": "is set down on",
    "landed": "lands on",
    "pushed": "is pushed aside, still on",
    "tumbled": "is knocked over onto",
    "maneuver": "maneuvers to",
    "damage": "rolls down to",
}
_REMOVALS = {
    "killed": "is killed",
    "crushed": "is crushed",
    "fell": "goes off the table, and back to hand",
    "leaning": "is not resting flat, and goes back to hand",
}
_TUMBLES = 4


def describe(view: State, event: Event) -> str | None:
    sides = view.setting.side_names
    match event:
        case e.Choosing():
            return f"{sides[event.side]} has the smaller army, and says who goes first"
        case e.WentFirst():
            return f"{sides[event.side]} goes first{_FIRST[event.cause]}"
        case e.Passed(unit=None):
            return "No action: the turn is passed"
        case e.Passed(unit=int(number)):
            return f"{view.units[number].name} stays as it is"
        case e.Commanded():
            allies = listed([view.units[each].name for each in event.allies], most=20)
            return f"{view.units[event.unit].name} Commands {allies}"
        case e.Thrown():
            return _throw(view, event)
        case e.Lay():
            unit = view.units[event.unit]
            if unit.die is None:
                return f"{named(view, unit)} is set down"
            return f"{named(view, unit)} {_LIES[event.cause]} {facewords.side_name(unit.die, event.lie.face)}"
        case e.Shot():
            return _shot(view, event)
        case e.Scratched():
            unit = view.units[event.unit]
            verb = "uses up" if event.cause == "fired" else "loses"
            what = "armor" if event.part == ARMOR else f"of its {foresight.part_name(unit, event.part)}"
            return f"{named(view, unit)} {verb} {event.lost} {what}" + " in crushing" * (
                event.cause == "crushing"
            )
        case e.Removed():
            unit = view.units[event.unit]
            fate = "is destroyed" if unit.die is None else _REMOVALS[event.cause]
            score = (
                f": {event.points} points to {sides[event.scorer]}" if event.scorer and event.points else ""
            )
            return f"{named(view, unit)} {fate}{score}"
        case e.Returned():
            return f"{named(view, view.units[event.unit])} returns from reserve to hand"
    return None


def rolls(view: State, events: Sequence[Event]) -> list[Roll]:
    found = []
    for event in events:
        match event:
            case e.Shot():
                hit = event.outcome != "immune"
                found.append(Roll(event, (), _verdict(view, event), scene(event.line[1]), hit))
            case e.Removed(cause="crushed"):
                found.append(
                    Roll(event, (), "Crushed", scene(event.track[-1]) if event.track else None, True)
                )
            case e.Removed(cause="fell" | "leaning"):
                found.append(Roll(event, (), "Off the table", None, event.scorer is not None))
    return found


def trail(event: Event) -> Trail | None:
    return ("fire", tuple(map(scene, event.line))) if isinstance(event, e.Shot) else None


def motions(view: State, events: Sequence[Event]) -> Iterator[Motion]:
    thrown = None
    for event in events:
        match event:
            case e.Thrown():
                thrown, unit = event.unit, view.units[event.unit]
                flight = scene(event.release), scene(event.landing)
                yield Motion("throw", flight, str(unit.id), _tumbling(view, unit, Lie(0, 0, 0, 0)))
            case e.Lay(cause="maneuver" | "damage"):
                unit, way = view.units[event.unit], _way(event.track or (event.lie,))
                yield Motion("tip", way, str(unit.id), (pieces.token(view, unit, event.lie),))
            case e.Lay(cause="pushed") if event.track:
                yield Motion("move", _way(event.track), str(event.unit), overlaps=True)
            case e.Lay() if event.track:
                looks = _tumbling(view, view.units[event.unit], event.lie)
                yield Motion("tumble", _way(event.track), str(event.unit), looks, event.unit != thrown)
            case e.Shot():
                line = tuple(map(scene, event.line))
                yield Motion("shot", line)
                yield Motion("miss" if event.outcome == "immune" else "hit", line[1:])
            case e.Removed() if event.track:
                way, looks = _way(event.track), ()
                if event.cause == "crushed":
                    yield Motion("hit", way[-1:], overlaps=True)
                elif event.cause != "killed":
                    looks = _tumbling(view, view.units[event.unit], Lie(0, 0, 0, 0))
                    yield Motion("tumble", way, str(event.unit), looks, event.unit != thrown)
                yield Motion("loss", way[-1:], str(event.unit), looks[-1:])


def _verdict(view: State, event: e.Shot) -> str:
    points = view.units[event.target].points
    return {
        "immune": "Immune",
        "kill": f"Killed +{points}",
        "pinned": f"Pinned +{points}",
        "damage": "Damaged",
        "armor": f"Hit for {event.strength}",
    }[event.outcome]


def _way(track: Sequence[tuple[float, ...]]) -> tuple[Point, ...]:
    return tuple(dict.fromkeys(map(scene, track)))


def _tumbling(view: State, unit: Unit, rest: Lie) -> tuple[Token, ...]:
    """Neighbouring faces in turn, ending as it comes to rest."""
    lies = [rest]
    for step in range(_TUMBLES - 1):
        lies.insert(0, rest._replace(face=beyond(lies[0].face, step % 3)))
    return tuple(pieces.token(view, unit, each) for each in lies)


def _throw(view: State, event: e.Thrown) -> str:
    unit, force = view.units[event.unit], f"with force {event.force}"
    if event.caller is None:
        return f"{view.setting.side_names[unit.side]} throws {unit.name}, {force}"
    if event.caller == event.unit:
        return f"{unit.name} Jumps, {force}"
    return f"{view.units[event.caller].name} Calls {unit.name}, thrown {force}"


def _shot(view: State, event: e.Shot) -> str:
    unit, target = view.units[event.unit], view.units[event.target]
    systems = unit.die.card.systems if unit.die and unit.die.card else ()
    weapon = next((f" with its {each.name}" for each in systems if each.colour == event.colour), "")
    aside = {"immune": ", but it is immune", "pinned": ", and it is pinned"}.get(event.outcome, "")
    return f"{named(view, unit)} shoots {named(view, target)}{weapon}, Attack {event.strength}{aside}"
