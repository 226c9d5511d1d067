"""Rules 11.06, 13.05 and 13.06: when hidden units come to light."""

from __future__ import annotations

from collections.abc import Iterable

from ....engine.places import DISTANCE, Place
from ..actions import Shot
from ..kinds import CONSTANTS
from ..play import Play
from ..state import State
from ..unit import DECOYS, Unit


def starts_hidden(state: State, unit: Unit) -> bool:
    setting, role = state.setting, unit.kind.role
    if role in DECOYS or (role == "building" and setting.unidentified_buildings):
        return True
    return setting.camouflage and setting.forces[unit.group].camouflaged and role != "missile"


def noticed(state: State, side: str, at: Place) -> list[Unit]:
    """The hidden enemies that a unit would discover by entering a hex."""
    return [
        enemy
        for enemy in state.enemies(side)
        if enemy.hidden and enemy.at is not None
        if DISTANCE[enemy.at - at] <= (CONSTANTS.identification_range if is_plain(state, enemy) else 0)
    ]


def has_unknowns(state: State, side: str) -> bool:
    """It has a unit on the map that could, for all its enemies know, be anything."""
    return state.setting.secrets and any(u.hidden and not is_plain(state, u) for u in state.fielded[side])


def open_fire(play: Play, shots: Iterable[Shot], at: Place) -> None:
    """Fire gives away those who shoot, and whatever is in the hex that they shoot at."""
    state = play.state
    for unit in (*(state.units[shot.unit] for shot in shots), *state.stack(at)):
        play.reveal(unit)


def look_around(play: Play) -> None:
    """As play begins, buildings that have an enemy near are known at once."""
    state = play.state
    for side, force in list(state.fielded.items()):
        for unit in force:
            if unit.at is not None and unit.kind.role != "dummy":
                for enemy in noticed(state, side, unit.at):
                    play.reveal(enemy)


def uncover(play: Play) -> None:
    """As the mover's movement phase ends, the scenario may strip its enemies' camouflage."""
    state = play.state
    for enemy in list(state.enemies(state.mover)):
        if enemy.hidden and state.setting.forces[enemy.group].is_uncovered(state):
            play.reveal(enemy)


def is_plain(state: State, unit: Unit) -> bool:
    """Rule 11.06: even while hidden, it is known to be a building."""
    return unit.kind.role == "building" and state.setting.unidentified_buildings
