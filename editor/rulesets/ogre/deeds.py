"""A game's events as the balance lab's deeds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...engine.deeds import Deed, Harmed, Joined, Recorder, Went, WonToss
from ...engine.game import Event
from ...engine.places import Place
from ...hexes import Hex
from ...maps.assemble import assemble
from ...model.scenario import Scenario
from . import events as e
from .kinds import CONSTANTS, INTERNAL_MISSILES, TREADS, Kind
from .script.events import Triggered
from .staging.events import Declined, Tossed
from .state import State


@dataclass(slots=True)
class _Counter:
    """It keeps the type that it came as, so a Missile Crawler is credited with its missile."""

    kind: Kind
    side: str
    group: str
    count: int
    at: Place | None
    # What a squad is still worth. Only an Ogre is scored part by part.
    worth: float

    @property
    def type(self) -> str:
        return self.kind.id


def deeds(state: State, events: Sequence[Event]) -> Iterator[Deed]:
    units: dict[int, _Counter] = {}
    # Losses follow the event that caused them.
    cause: list[tuple[_Counter, float]] = []
    begun = False
    for event in events:
        if event.turn and not begun:
            begun = True
            yield from (Went(unit, 0, (unit.at,)) for unit in units.values() if unit.at is not None)
        match event:
            case e.Moved():
                unit = units[event.unit]
                unit.at = event.path[-1]
                yield Went(unit, event.turn, event.path)
                # Rule 5.11: a rider follows its carrier, and harms nobody by that.
                if event.rule != "5.11" and not any(unit is each for each, _ in cause):
                    cause = [(unit, 1)]
            case e.Attacked() | e.Bombarded() | e.Shelled():
                cause = [_firing(units[shot.unit], shot.weapon, shot.count) for shot in event.shots] or cause
            case e.PhaseBegan() | e.Derailed() | Triggered():
                cause = []
            case e.Damaged():
                unit = units[event.unit]
                if unit.kind.role == "ogre":
                    worth = min(unit.worth, event.lost * _part_worth(unit.kind, event.part))
                    unit.worth -= worth
                    if not event.expended:
                        yield Harmed(unit, unit.at, cause, 0, worth)
            case e.Reduced():
                unit = units[event.unit]
                unit.count = event.left
                yield Harmed(unit, unit.at, cause, 1, unit.worth)
            case e.Destroyed() | e.Captured():
                unit = units[event.unit]
                yield Harmed(unit, event.at, cause, unit.count, unit.count * unit.worth)
            case e.Mustered():
                kind, last = state.setting.kinds[event.kind], state.units.get(event.unit)
                worth = last.points if last and last.kind is kind else kind.figures.points
                unit = _Counter(kind, event.side, event.group, event.count, event.at, worth)
                units[event.unit] = unit
                yield Joined(unit, unit.count, worth)
                if begun and event.at is not None:
                    yield Went(unit, event.turn, (event.at,))
            case e.Deployed():
                units[event.unit].at = event.at
                if begun and event.at is not None:
                    yield Went(units[event.unit], event.turn, (event.at,))
            case e.Sold() | Declined():
                unit = units.pop(event.unit)
                yield Joined(unit, -unit.count, unit.worth)
            case e.Divided():
                unit = units[event.unit]
                unit.count -= event.count
                units[event.new] = _Counter(
                    unit.kind, unit.side, unit.group, event.count, unit.at, unit.worth
                )
            case e.Combined():
                units[event.unit].count, units[event.other].at = event.count, None
            case e.Rammed():
                cause = [(units[event.unit], 1), (units[event.target], 1)]
            case e.Detonated():
                cause = [(units[event.unit], 1)]
            case e.MineTried(exploded=True):
                cause = [(units[event.mine], 1)]
            case Tossed():
                yield WonToss(event.side)


def _firing(unit: _Counter, weapon: str, count: int) -> tuple[_Counter, float]:
    """Guns that fire together share the credit by their strength."""
    fired = unit.kind.weapons.get(weapon)
    return unit, count * (fired.attack if fired else 1)


def _part_worth(kind: Kind, part: str) -> int:
    if part == TREADS:
        return CONSTANTS.tread_points
    if part == INTERNAL_MISSILES:
        return CONSTANTS.missile_points
    return kind.weapons[part].points if part in kind.weapons else 0


def _ground(scenario: Scenario) -> Iterator[Hex]:
    """Rule 2.012: nothing enters a crater."""
    hexmap = assemble(scenario.map)
    return (at for at in hexmap.terrain if hexmap.like(hexmap.terrain_now(at)) != "crater")


RECORDER = Recorder(deeds, ground=_ground)
