"""Harm that comes from the scenario rather than from a unit."""

from __future__ import annotations

from ....engine.roster import Fate
from ....model.triggers import HarmUnits
from .. import fire
from ..events import Damaged, Stranded
from ..kinds import COLUMNS, CONSTANTS, INTERNAL_MISSILES, STRUCTURE, TREADS, column
from ..play import Play
from ..unit import DECOYS, Unit
from .events import RULE, Recalled

_EVEN = next(each.name for each in COLUMNS if each.ratio == 1)


def inflict(play: Play, unit: Unit, effect: HarmUnits, amount: int) -> None:
    if unit.at is None or unit.kind.role in DECOYS:
        return
    if effect.how == "attack":
        strike(play, unit, amount, RULE)
    elif effect.how == "part" and effect.part != "disabled":
        _maim(play, unit, effect.part or "", amount)
    elif unit.kind.role in ("armor", "transport", "command_post") and unit.kind.move and not unit.disabled:
        play.disable(unit, "fire", RULE)


def strike(play: Play, unit: Unit, strength: int, rule: str) -> None:
    """An attack on one counter, with its cover. An Ogre takes it on the treads (7.132)."""
    state, at, by = play.state, unit.at, play.state.rival(unit.side)
    if at is None or strength <= 0:
        return
    play.reveal(unit)
    if unit.kind.role == "building":
        play.lose_structure(unit, fire.building_loss(state, at, strength), by, rule)
    elif unit.kind.role == "ogre":
        if unit.treads and play.roll_at(unit, at, TREADS, _EVEN, rule) == "X":
            play.lose_treads(unit, strength, by, rule)
    else:
        alone = unit.defense * unit.count * fire.cover(state, unit).infantry
        odds = column(strength, alone if unit.kind.role == "infantry" else fire.defense(state, unit))
        if odds:
            play.suffer([unit], play.roll_at(unit, at, None, odds.name, rule), by, rule)


def recall(play: Play, unit: Unit, fate: Fate) -> None:
    """Takes a unit out of play, with its riders."""
    state = play.state
    if unit.fate not in ("waiting", "on_map"):
        return
    for rider in state.aboard(unit):
        recall(play, rider, fate)
    by = state.rival(unit.side)
    if unit.at is not None and (fate == "destroyed" or unit.kind.role in DECOYS):
        play.obliterate(unit, by, RULE)
        return
    play.uncouple(unit)
    if unit.at is not None and fate == "captured":
        play.capture(unit, by, RULE)
        return
    play.reveal(unit)
    play.events.append(Recalled(state.turn, RULE, unit.id, unit.at, fate))
    if fate != "escaped":
        double = fate == "captured" and unit.kind.role != "ogre"
        unit.lost_to = by
        unit.tolls = {by: unit.points * unit.count * (CONSTANTS.capture_multiple if double else 1)}
    play.remove(unit, fate)


def _maim(play: Play, unit: Unit, part: str, amount: int) -> None:
    by, role = play.state.rival(unit.side), unit.kind.role
    if amount <= 0:
        return
    play.reveal(unit)
    if part == TREADS:
        play.lose_treads(unit, amount, by, RULE)
    elif part == "stuck" and unit.kind.move and not (unit.stuck or unit.berth):
        unit.stuck = play.eventful = True
        play.events.append(Stranded(play.state.turn, RULE, unit.id))
    elif part == STRUCTURE and unit.structure:
        play.lose_structure(unit, amount, by, RULE)
    elif part == INTERNAL_MISSILES and (lost := min(amount, unit.internal_missiles)):
        unit.internal_missiles -= lost
        play.events.append(Damaged(play.state.turn, RULE, unit.id, part, lost, unit.internal_missiles))
        play.score(unit, lost * CONSTANTS.missile_points, by)
    elif role == "ogre" and part in unit.weapons:
        for _ in range(min(amount, unit.weapons[part])):
            play.lose_weapon(unit, unit.kind.weapons[part], by, RULE)
