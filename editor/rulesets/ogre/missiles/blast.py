"""Rule 10.04: a cruise missile's explosion."""

from __future__ import annotations

from collections.abc import Sequence

from ....engine.places import DISTANCE, Place, hex_of, place_of
from ....maps.hexmap import WATER
from ..agenda import Missile
from ..events import Detonated
from ..kinds import CONSTANTS, FIGURES, STRUCTURE, TREADS
from ..optional import damage
from ..play import Play
from ..state import State
from ..terrain import CRATER, WRECK
from ..unit import Unit

RULE = "10.04"
_TABLE = FIGURES.blast
# The farthest that anything is harmed.
REACH = max(map(len, (_TABLE.fragile, *_TABLE.armor, _TABLE.infantry, _TABLE.terrain))) - 1


def odds(state: State, unit: Unit, ground_zero: Place) -> str | None:
    """The column that a unit, or each part of it, would suffer; `X` for no roll, and None for no effect."""
    if unit.at is None or unit.berth == "cargo":
        return None
    if unit.at == ground_zero:
        return "X"
    cover, role = state.ground.cover[unit.at], unit.kind.role
    shelter = cover.blast_infantry if role == "infantry" else cover.blast
    return _read(_row(unit), DISTANCE[unit.at - ground_zero] + shelter)


def detonate(play: Play, missile: Missile, roll: int | None) -> None:
    state, at = play.state, missile.at
    assert at is not None
    play.events.append(Detonated(state.turn, "10.033" if roll else RULE, missile.unit, at, roll))
    state.blasts += (at,)
    # The ground changes last, so that a forest shelters those in it from the blast that levels it.
    caught = [(unit, found) for unit in state.units.values() if (found := odds(state, unit, at))]
    for unit, column in caught:
        if unit.at == at:
            play.obliterate(unit, state.rival(unit.side), RULE)
        elif unit.at is not None:
            play.reveal(unit)
            _strike(play, unit, column, state.rival(unit.side))
    _level(play, at)


def _read(row: Sequence[str], distance: int) -> str | None:
    return row[distance] if distance < len(row) else None


def _row(unit: Unit) -> Sequence[str]:
    match unit.kind.role:
        case "mine" | "dummy":
            return ()
        case "infantry":
            return _TABLE.infantry
        case "ogre":
            return _TABLE.ogre
        case "building":
            return next(row for least, row in _TABLE.buildings if unit.structure >= least)
    if not unit.defense or unit.kind.water == "hovers":
        return _TABLE.fragile
    return _TABLE.armor[min(unit.defense, len(_TABLE.armor)) - 1]


def _strike(play: Play, unit: Unit, column: str, by: str) -> None:
    assert unit.at is not None
    at, role, share = unit.at, unit.kind.role, CONSTANTS.blast_share
    if role == "infantry":
        for _ in range(unit.count):
            if play.roll_at(unit, at, None, column, RULE) != "NE":
                play.reduce(unit, by, RULE)
    elif role == "ogre":
        play.batter(unit, column, by, RULE)
        for _ in range(-(-unit.treads // share)):
            if play.roll_at(unit, at, TREADS, column, RULE) == "X":
                play.lose_treads(unit, share, by, RULE)
    elif role == "building":
        for _ in range(-(-unit.structure // share)):
            if play.roll_at(unit, at, STRUCTURE, column, RULE) == "X":
                play.lose_structure(unit, share, by, RULE)
    else:
        result = play.roll_at(unit, at, None, column, RULE)
        if result == "X" or role != "command_post":
            play.suffer([unit], result, by, RULE)


def _level(play: Play, zero: Place) -> None:
    state = play.state
    # Cargo that outlived its train, and whatever else was thrown clear into the hex.
    for unit in state.stack(zero):
        play.obliterate(unit, state.rival(unit.side), RULE)
    for span in list(state.ground.spans.values()):
        ends = span.places if span.across is not None else (span.at,)
        column = _read(_TABLE.road, min(DISTANCE[end - zero] for end in ends))
        if column and play.roll_at(None, span.at, "bridge", column, RULE) == "X":
            damage.fell(play, span, RULE)
    if state.ground.terrain[zero] not in (WATER, WRECK, CRATER):
        play.scar(zero, "crater", RULE)
    for at in map(place_of, hex_of(zero).within(REACH)):
        ground, distance = state.ground, DISTANCE[at - zero]
        if ground.cover[at].burns:
            aim, column = "hex", _read(_TABLE.terrain, distance)
        else:
            aim, column = "road", _read(_TABLE.road, distance)
        if column and damage.can_harm(state, at):
            damage.harm(play, at, play.roll_at(None, at, aim, column, RULE), RULE)
