"""Positions from a recording's events alone, for a game that today's rules would play otherwise."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from ...engine import notation
from ...engine.dice import RecordedDice
from ...engine.game import Event, Result
from ...engine.ledger import Flag
from ...engine.places import Place
from ...engine.questions import opening_rolls
from ...engine.roster import Fate
from ...engine.sandbox import TESTER
from ...model.base import EMPTY, find
from ...model.errors import choices
from . import events as e
from . import palette
from .game import OgreGame
from .kinds import DISABLED, GUN, INTERNAL_MISSILES, STRUCTURE, STUCK, TREADS, Kind
from .optional.camouflage import starts_hidden
from .play import Play
from .script import events as script
from .staging import cargo
from .staging import events as staged
from .state import State, TerrainCounter, scars_of
from .tester import actions as tester
from .train import yard
from .unit import DECOYS, Unit

_FIGURES = (TREADS, STRUCTURE, INTERNAL_MISSILES)


class OgreChronicler:
    def __init__(self, game: OgreGame) -> None:
        self._setting = game.setting

    def blank(self) -> State:
        setting = self._setting
        state = State(setting, fielded={side: [] for side in setting.sides})
        state.side = state.mover = setting.playing[0]
        # Only the score depends on these, and it is not shown.
        state.ledger = state.ledger._replace(rolls=(0,) * len(opening_rolls(setting.scenario)))
        return state

    def read_event(self, fields: Mapping[str, Any]) -> Event:
        event: Event = notation.read(self._setting.map.frame, fields, _event_types(), "event")
        return event

    def follow(self, state: State, event: Event) -> None:
        _check_names(state, event)
        # Nothing of a decision is shown, and the rules' own might never be settled.
        state.turn, state.agenda, state.passing, state.step = event.turn, (), None, None
        if isinstance(event, e.Mustered):
            _muster(state, event)
        elif isinstance(getattr(event, "unit", None), int):
            _follow_unit(state, event, _unit(state, event.unit))  # type: ignore[attr-defined]
        else:
            _follow_game(state, event)


@cache
def _event_types() -> Mapping[str, type[Event]]:
    found = (each for module in (e, script, staged, tester) for each in vars(module).values())
    kinds = (each for each in found if isinstance(each, type) and issubclass(each, Event))
    return {kind.type: kind for kind in kinds if kind is not Event}


def _check_names(state: State, event: Event) -> None:
    setting = state.setting
    known = dict.fromkeys(("side", "seat", "by", "holder", "winner"), setting.sides)
    for field, names in (*known.items(), ("group", setting.forces), ("kind", setting.kinds)):
        name = getattr(event, field, None)
        if name is not None and name not in names:
            raise ValueError(f"the scenario has no {field} {name!r}. {choices(name, names)}")


def _unit(state: State, unit_id: int) -> Unit:
    if unit_id not in state.units:
        raise ValueError(f"unit {unit_id} is not in the game")
    return state.units[unit_id]


def _muster(state: State, event: e.Mustered) -> None:
    if event.unit in state.units:
        raise ValueError(f"unit {event.unit} is already in the game")
    unit = Unit.fresh(event.unit, state.setting.kinds[event.kind], event.side, event.group)
    unit.name, unit.defense, unit.structure = event.name, event.defense, event.structure
    _count(unit, event.count)
    for part, lost in event.wear:
        if part in (DISABLED, STUCK):
            unit.disabled, unit.stuck = (
                "fire" if part == DISABLED else unit.disabled,
                unit.stuck or part == STUCK,
            )
        elif part != STRUCTURE:
            _set(unit, part, (getattr(unit, part) if part in _FIGURES else unit.weapons.get(part, 0)) - lost)
    unit.hidden = unit.kind.role in DECOYS if event.rule == TESTER else starts_hidden(state, unit)
    force = state.setting.forces[event.group]
    unit.dormant, unit.partial = force.dormant, cargo.sample(state, force.id, unit.kind).partial
    state.enlist(unit)
    _put(state, unit, event.at)
    if unit.kind.role == "train":
        listed = next((each for each in force.units if each.type == event.kind), None)
        stats = {**(listed.stats if listed else {}), "guns": 0}
        yard.make_up(Play(state, RecordedDice(())), unit, stats)


def _count(unit: Unit, count: int) -> None:
    if not 1 <= count <= 99:
        raise ValueError(f"a counter cannot hold {count} squads")
    unit.count = count


def _set(unit: Unit, part: str, left: int) -> None:
    if not 0 <= left <= 9999:
        raise ValueError(f"{unit.name} cannot have {left} of {part!r}")
    if part in _FIGURES:
        setattr(unit, part, left)
    elif part in unit.weapons:
        unit.weapons = {**unit.weapons, part: left}
    else:
        raise ValueError(f"{unit.name} has no part {part!r}")


def _put(state: State, unit: Unit, at: Place | None, wet: bool | None = None) -> None:
    state.put(unit, at, at is not None and state.ground.open_water[at] if wet is None else wet)


def _unseat(state: State, unit: Unit) -> None:
    if carrier := state.units.get(unit.carrier or 0):
        carrier.riders = tuple(each for each in carrier.riders if each != unit.id)
    unit.carrier = unit.berth = None


def _retire(state: State, unit: Unit, fate: Fate | None) -> None:
    """Without a fate, it is forgotten."""
    for each in (unit, *state.aboard(unit)):
        _unseat(state, each)
    state.put(unit, None)
    if fate:
        unit.fate, unit.fate_turn = fate, state.turn
    else:
        del state.units[unit.id]
    if mate := state.units.get(unit.mate or 0):
        mate.car = replace(mate.car, mate=None, leads=True)


def _bears(state: State, unit: Unit, other: Unit) -> bool:
    return unit is other or any(_bears(state, rider, other) for rider in state.aboard(unit))


def _recast(unit: Unit, kind: Kind) -> None:
    unit.kind, unit.name = kind, kind.figures.name
    unit.weapons = {weapon.id: weapon.count for weapon in kind.weapons.values()}


def _follow_unit(state: State, event: Event, unit: Unit) -> None:
    match event:
        case e.Deployed():
            _put(state, unit, event.at)
        case staged.Unveiled():
            state.untouched = None
        case e.Moved():
            if not event.path:
                raise ValueError("a move has no path")
            _put(state, unit, event.path[-1], event.wet)
            unit.on_track = False
        case e.Divided():
            if event.new in state.units:
                raise ValueError(f"unit {event.new} is already in the game")
            new = replace(unit, id=event.new, team=event.new, at=None, riders=())
            _count(new, event.count)
            _count(unit, unit.count - event.count)
            state.enlist(new)
            state.put(new, unit.at, unit.wet)
            if unit.carrier is not None:
                state.units[unit.carrier].riders += (new.id,)
        case e.Combined():
            _count(unit, event.count)
            _retire(state, _unit(state, event.other), None)
        case e.Reduced():
            _count(unit, event.left)
        case e.Damaged():
            _set(unit, event.part, event.left)
        case e.Armed():
            unit.weapons = {GUN: 0}
            _set(unit, GUN, event.guns)
        case e.Disabled():
            unit.disabled = event.cause
        case e.RecoveryTried(recovered=True):
            unit.disabled = None
        case e.HazardRolled(hazard="stuck"):
            unit.stuck = not event.safe
        case e.Stranded() | tester.Freed():
            unit.stuck = isinstance(event, e.Stranded)
        case e.Mounted():
            carrier = _unit(state, event.carrier)
            if _bears(state, unit, carrier):
                raise ValueError(f"{unit.name} cannot ride on unit {carrier.id}")
            _unseat(state, unit)
            unit.carrier, unit.berth, carrier.riders = carrier.id, "on", (*carrier.riders, unit.id)
        case e.Dismounted():
            _unseat(state, unit)
        case e.Revealed():
            unit.hidden = False
        case e.SpeedSet():
            for half in filter(None, (unit, state.units.get(unit.mate or 0))):
                now = event.speed if half.at is None else half.pace
                half.car = replace(half.car, pace=now, next_pace=event.speed)
        case e.Uncoupled():
            for half in (unit, _unit(state, event.other)):
                half.car = replace(half.car, mate=None, leads=True)
        case e.TrackBlocked():
            unit.on_track = event.on
        case script.Alerted(released=True):
            unit.dormant = False
        case e.Launched(kind=str(kind)):
            _recast(unit, state.setting.kinds[kind])
        case e.Destroyed() | e.Removed() | e.Launched():
            _retire(state, unit, "destroyed")
        case e.Captured():
            _retire(state, unit, "captured")
        case e.Escaped():
            _retire(state, unit, "escaped")
        case script.Recalled():
            _retire(state, unit, event.fate)
        case e.Sold() | staged.Declined():
            _retire(state, unit, None)


def _follow_game(state: State, event: Event) -> None:
    match event:
        case e.PhaseBegan():
            if event.phase != "setup":
                state.untouched = None
            elif state.untouched is None and state.setting.blind:
                blind = state.setting.blind
                state.untouched = tuple(unit.copy() for unit in state.units.values() if unit.group in blind)
            if event.phase == "move":
                yard.change_speed(state)
            state.side, state.mover, state.phase = event.side, event.side, event.phase
            state.player = event.player
        case e.Scarred():
            state.survey(state.scars.adding(event.at, event.damage, event.across))
        case script.Reshaped():
            stock, own = palette.TERRAINS, state.setting.scenario.map.terrains
            if event.terrain and not (find(stock, event.terrain) or find(own, event.terrain)):
                raise ValueError(f"the scenario has no terrain {event.terrain!r}")
            state.survey(state.scars.remade(frozenset((event.at,)), event.terrain))
        case staged.Laid() | staged.Cleared():
            laid = [each for each in state.laid if (each.group, each.at) != (event.group, event.at)]
            if isinstance(event, staged.Laid):
                laid.append(TerrainCounter(event.group, "", event.at, event.damage))
            state.laid = tuple(laid)
            state.survey(scars_of(laid))
        case script.MarkerMoved():
            if find(state.setting.scenario.markers, event.marker) is None:
                raise ValueError(f"the scenario has no marker {event.marker!r}")
            carrier = None if event.carrier is None else _unit(state, event.carrier).id
            flags = {**state.ledger.flags, event.marker: Flag(event.at, event.holder, carrier)}
            state.ledger = state.ledger._replace(flags=flags)
        case staged.BidMade():
            state.bids = {**state.bids, event.side: event.value or 0}
        case staged.BidWon():
            state.bids = EMPTY
            if event.seat != event.side:
                state.seats = {event.side: event.seat, event.seat: event.side}
        case staged.Scheduled():
            state.schedule = {**state.schedule, event.group: event.arrival or 0}
        case staged.Disclosed():
            state.disclosed += (event.group,)
        case e.Ended():
            state.result = Result(event.finished, event.winner, event.level, event.turn, {})
