"""A game's events as words for the log, as rolls, and as motions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import takewhile

from ....engine.display import Motion, Roll, Trail
from ....engine.faces import COMPASS
from ....engine.game import Event
from ....engine.places import DISTANCE, hex_of
from ....model.base import find
from ....model.problems import counted, listed
from .. import events as e
from ..state import State, Unit
from . import pieces
from .odds import dsp_words
from .pieces import chit_name, label, named, speed_words

_DOOMS = {
    "internal": "is killed outright by its internal damage",
    "explosion": "explodes",
    "instant_death": "is killed by four tens",
}
_ENDS = {
    "killed": "is left as a wreck",
    "crewless": "has no crew, and is left as a wreck",
    "helpless": "can neither move nor fire, and is left as a wreck",
    "drowned": "sinks",
    "lost": "is lost off the map",
}
_LUCK = {
    "choke": "A choke roll. ",
    "lucky": "A lucky shot, at double strength. ",
    "instant_death": "Instant death. ",
}


def describe(view: State, event: Event) -> str | None:
    sides = view.setting.side_names
    match event:
        case e.Ordered(sides=(first, *_)):
            order = listed([sides[each] for each in event.sides], most=20)
            is_shared = view.setting.options["initiative"] != "units"
            return f"The order is {order}" if is_shared else f"{sides[first]} draws first"
        case e.Shared():
            return f"{sides[event.side]} must move at least {counted(event.owed, 'vehicle')}"
        case e.Lull():
            return f"{sides[event.side]} has no shot"
        case e.Held(side=str(side)) if event.turn:
            marker = find(view.setting.scenario.markers, event.marker)
            return f"{sides[side]} takes an objective: {marker.name if marker else label(view, event.at)}"
    number = getattr(event, "unit", None)
    # One that was placed and then given back is gone.
    unit = view.units.get(number) if isinstance(number, int) else None
    return _deed(view, unit, named(view, unit), event) if unit else None


def _deed(view: State, unit: Unit, name: str, event: Event) -> str | None:
    match event:
        case e.Deployed():
            verb, pace = (
                "enters at" if event.turn else "starts at",
                f", at speed {event.speed}" * bool(event.speed),
            )
            return f"{name} {verb} {label(view, event.at)}, facing {COMPASS[event.facing]}{pace}"
        case e.Assigned():
            return f"{name} takes {chit_name(event.chit)}"
        case e.Announced():
            deed = f"announces {speed_words(event.speed)}" if event.speed else "stands still"
            return f"{name} {'interrupts with the red chit, and ' * event.interrupts}{deed}"
        case e.Moved(path=()):
            return f"{name} turns to face {COMPASS[event.facing]}"
        case e.Moved():
            way = f"{counted(len(event.path), 'hex', 'hexes')} to {label(view, event.path[-1])}"
            return f"{name} goes {way}, facing {COMPASS[event.facing]}"
        case e.Stopped(ram=int(target)):
            return f"{name} drives at {named(view, view.units[target])}, to ram it"
        case e.Stopped(halted=True):
            return f"{name} is blocked, and comes to a standstill"
        case e.Escaped():
            way_out = next(each for each in view.setting.gateways if each.id == event.exit)
            return f"{name} leaves the map: {way_out.name}"
        case e.Fired():
            return _volley(view, unit, event)
        case e.Struck():
            return _blow(name, event)
        case e.Crossed():
            return _lines(unit, name, event)
        case e.Ignited():
            outcome = "it goes up" if event.attacker > event.defender else "it holds"
            rolled = f"the attacker rolls {event.attacker} against {event.defender}"
            return f"{_item(unit, event.letter)} may explode: {rolled}, and {outcome}"
        case e.Doomed():
            return f"{name} {_DOOMS[event.cause]}. Shots that it has yet to take still count"
        case e.Destroyed():
            return f"{name} {_ENDS[event.cause]}"
    return None


def _item(unit: Unit, letter: str) -> str:
    return unit.vehicle.items[letter].name + " ammunition" * (letter in unit.vehicle.bins)


def _volley(view: State, unit: Unit, event: e.Fired) -> str:
    name, target, dice = (
        named(view, unit),
        named(view, view.units[event.target]),
        (*event.dice, *event.spread),
    )
    rolled = f"{'+'.join(map(str, dice))} = {sum(dice)}" if dice[1:] else str(dice[0])
    luck = _LUCK.get(event.luck or "", "")
    if not event.shots:
        outcome = "hits" if event.hits[0] else "misses"
        return f"{name} rams {target}, and rolls {rolled}. {luck}It needs {event.needs[0]}, and {outcome}"
    outcomes = []
    for (letter, held), need, hit in zip(event.shots, event.needs, event.hits, strict=True):
        weapon = unit.vehicle.weapons[letter]
        load = f" ({unit.vehicle.bins[held].name})" if held and weapon.bins[1:] else ""
        outcomes.append(f"{weapon.name}{load} needs {need} and {'hits' if hit else 'misses'}")
    verb = "spreadfires" if event.spread else "fires"
    spotted = f", spotted by {view.units[event.spotter[0]].name}" if event.spotter else ""
    aim = f"{target} at range {DISTANCE[event.at - event.start]}{spotted}"
    return f"{name} {verb} on {aim}, and rolls {rolled}. {luck}{'; '.join(outcomes)}"


def _blow(name: str, event: e.Struck) -> str:
    causes = zip(event.internal, ("damage", "shock", "penetration"), strict=True)
    inside = listed([f"{points} {cause}" for points, cause in causes if points])
    armor = f"{event.armor_lost or 'no'} armor lost"
    band = "the ram's" if event.band == "ram" else event.band.title()
    within = f"{sum(event.internal)} internal ({inside})" if inside else "nothing internal"
    return (
        f"{name} takes {band} {dsp_words(event.dsp)} on its {pieces.SIDES[event.hexside]}: {armor}, {within}"
    )


def _lines(unit: Unit, name: str, event: e.Crossed) -> str:
    lost = listed([_item(unit, each) for each in event.destroyed], most=60)
    hurt = listed([_item(unit, each) for each in event.letters if each not in event.destroyed], most=60)
    harm = ". ".join(f"{word}: {items}" for word, items in (("Destroyed", lost), ("Damaged", hurt)) if items)
    lines = f"{counted(len(event.rows), 'line')}, from a roll of {event.roll}"
    return f"{name} loses {lines}. {harm or 'Nothing was there'}"


def rolls(view: State, events: Sequence[Event]) -> list[Roll]:
    found = []
    for place, event in enumerate(events):
        if isinstance(event, e.Fired):
            after = takewhile(lambda each: not isinstance(each, e.Fired | e.Began), events[place + 1 :])
            harms = [each for each in after if getattr(each, "unit", None) == event.target]
            dice = (*event.dice, *event.spread)
            who = " on ".join(named(view, view.units[each]) for each in (event.unit, event.target))
            needs = "/".join(map(str, sorted(set(event.needs))))
            verdict, gist = _verdict(event, harms), f"{who}: {sum(dice)}, needing {needs}"
            found.append(Roll(event, dice, verdict, hex_of(event.at), any(event.hits), gist, len(event.dice)))
    return found


def _verdict(event: e.Fired, harms: list[Event]) -> str:
    if any(isinstance(each, e.Doomed) for each in harms):
        return "Killed"
    if crossed := next((each for each in harms if isinstance(each, e.Crossed)), None):
        return f"Hit: {counted(len(crossed.rows), 'internal line')}"
    if struck := next((each for each in harms if isinstance(each, e.Struck)), None):
        return f"Hit: {struck.armor_lost} armor" if struck.armor_lost else "Hit: no effect"
    return "Hit" if any(event.hits) else "Choke" if event.luck == "choke" else "Miss"


def trail(event: Event) -> Trail | None:
    match event:
        case e.Moved() if event.path:
            return "move", tuple(map(hex_of, (event.start, *event.path)))
        case e.Fired():
            return "fire", (hex_of(event.start), hex_of(event.at))
    return None


def motions(view: State, events: Sequence[Event]) -> Iterator[Motion]:
    for event in events:
        match event:
            case e.Moved() if event.path:
                yield Motion("move", tuple(map(hex_of, (event.start, *event.path))), str(event.unit))
            case e.Fired():
                line, weapons = (
                    (hex_of(event.start), hex_of(event.at)),
                    view.units[event.unit].vehicle.weapons,
                )
                if event.shots:
                    flies = event.spotter or any(
                        weapons[letter].against == "missile" for letter, _ in event.shots
                    )
                    yield Motion("missile" if flies else "shot", line)
                else:
                    yield Motion("ram", line[:1], str(event.unit))
                yield Motion("hit" if any(event.hits) else "miss", line[1:])
            case e.Doomed():
                yield Motion("blast" if event.cause == "explosion" else "hit", (hex_of(event.at),))
            case e.Escaped() | e.Destroyed(cause="drowned" | "lost"):
                yield Motion("loss", (hex_of(event.at),), str(event.unit))
