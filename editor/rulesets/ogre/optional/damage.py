"""Rules 13.01 and 13.02: what becomes of terrain, roads and bridges that are hit."""

from __future__ import annotations

from collections.abc import Sequence

from ....engine.places import Place, hex_of
from ....model.ogre.catalogue import Effect
from .. import fire
from ..actions import Aim
from ..events import DamageRolled, Shelled
from ..kinds import CONSTANTS, column
from ..play import Play
from ..state import State
from ..terrain import Span


def can_harm(state: State, at: Place) -> bool:
    """The hex has something for fire to destroy, a river bridge aside."""
    return state.ground.fragile[at]


def is_damaged(state: State, at: Place) -> bool:
    return state.map.damage.get(hex_of(at)) == "damaged"


def harm(play: Play, at: Place, result: Effect, rule: str) -> None:
    state = play.state
    if result == "NE" or not can_harm(state, at):
        return
    if not state.ground.cover[at].burns:
        play.scar(at, "cut", rule)
    else:
        play.scar(at, "rubble" if result == "X" or is_damaged(state, at) else "damaged", rule)


def cut(play: Play, at: Place, rule: str) -> None:
    """Breaks the road or railroad in a hex, or the bridge that carries it over a river."""
    ground = play.state.ground
    if span := ground.spans.get((at, None)):
        fell(play, span, rule)
    elif ground.has_road(at):
        play.scar(at, "cut", rule)


def fell(play: Play, span: Span, rule: str) -> None:
    """Rule 13.021: what is on a river bridge, or afloat beneath it, goes with it. An Ogre only falls."""
    state = play.state
    if (span.at, span.across) not in state.ground.spans:
        return
    caught = [unit for unit in state.stack(span.at) if span.across is None and not unit.submerged]
    play.scar(span.at, "bridge_out", rule, span.across)
    for unit in caught:
        by = state.rival(unit.side)
        if unit.kind.role != "ogre":
            play.obliterate(unit, by, "13.021")
            continue
        play.reveal(unit)
        rolls = tuple(play.dice.roll() for _ in range(CONSTANTS.fall_dice))
        play.events.append(DamageRolled(state.turn, "13.021", unit.id, rolls))
        play.lose_treads(unit, sum(rolls), by, "13.021")
        play.batter(unit, CONSTANTS.fall_odds, by, "13.021")


def collateral(play: Play, firers: Sequence[fire.Firer], at: Place) -> None:
    """Rules 13.012 and 13.021: what fire at a unit does to its hex, or to the bridge that it is on."""
    state = play.state
    span = state.ground.spans.get((at, None))
    if span and state.setting.bridge_damage:
        total = sum(weapon.attack * count for _, weapon, count in firers if not weapon.antipersonnel)
        if _stray(play, at, "bridge", total, CONSTANTS.river_bridge_defense, "13.021") == "X":
            fell(play, span, "13.021")
    elif state.setting.terrain_damage and can_harm(state, at):
        half = sum(weapon.attack * count for _, weapon, count in fire.spilling(firers)) / 2
        if _stray(play, at, "hex", half, CONSTANTS.hex_defense, "13.012") == "X":
            harm(play, at, "D", "13.012")


def after_overruns(play: Play) -> None:
    """Rule 13.012, as the turn ends."""
    state = play.state
    for at in state.contested if state.setting.terrain_damage else ():
        if not is_damaged(state, at):
            harm(play, at, "D", "13.012")


def _stray(play: Play, at: Place, aim: Aim, total: float, against: int, rule: str) -> Effect:
    odds = column(total, against)
    if odds is None:
        return "NE"
    roll = play.dice.roll()
    result = odds.results[roll - 1]
    figures = total, against, odds.name, roll, result
    play.events.append(Shelled(play.state.turn, rule, (), (), at, aim, None, *figures, aim == "hex"))
    return result
