"""A trigger's changes to the map."""

from __future__ import annotations

from ....engine.places import Place
from ....maps.hexmap import WATER
from ....model.triggers import ChangeMap
from ..optional import damage
from ..play import Play
from ..state import State
from ..terrain import CRATER, WRECK
from ..unit import Unit
from .events import RULE, Reshaped


def change(play: Play, effect: ChangeMap) -> None:
    """A unit that is left where it cannot be, as in a crater, is lost."""
    state = play.state
    area = state.setting.areas[effect.zone]
    if effect.terrain or not effect.damage:
        play.resurvey(state.scars.remade(area.places, effect.terrain))
        play.events.extend(Reshaped(state.turn, RULE, at, effect.terrain) for at in area.ordered)
    if effect.damage:
        for (at, across), span in list(state.ground.spans.items()):
            if not area.places.isdisjoint((at, across)) and (across is None or effect.damage == "bridge_out"):
                damage.fell(play, span, RULE)
        for at in area.ordered if effect.damage != "bridge_out" else ():
            if state.ground.terrain[at] in (WATER, WRECK, CRATER):
                continue
            if effect.damage == "damaged":
                damage.harm(play, at, "D", RULE)
            elif effect.damage != "cut" or state.ground.has_road(at):
                play.scar(at, effect.damage, RULE)
    for at in area.ordered:
        for unit in list(state.stack(at)):
            if unit.at is not None and not unit.berth:
                _settle(play, unit, at)


def bears(state: State, unit: Unit, at: Place) -> bool:
    """The ground, as it now is, lets the unit be there."""
    terrain = state.ground.terrain[at]
    if terrain == CRATER or (unit.kind.role == "train" and not state.ground.rails(at)):
        return False
    if terrain != WRECK and not state.ground.open_water[at]:
        return True
    going = state.goings.get(unit.type)
    return going is not None and terrain in going.mobility.terrain


def _settle(play: Play, unit: Unit, at: Place) -> None:
    state = play.state
    if not bears(state, unit, at):
        for each in (*state.aboard(unit), unit):
            play.obliterate(each, state.rival(unit.side), RULE)
    elif state.ground.open_water[at] or state.ground.terrain[at] != WATER:
        state.put(unit, at, state.ground.open_water[at])
