"""Showing the blind set-ups, and settling those that have met."""

from __future__ import annotations

from ....engine.places import DISTANCE, Place, place_of
from .. import setup
from ..play import Play
from ..script.events import RULE
from ..state import State
from ..unit import Unit
from . import counters, placement
from .events import Collided, Unveiled


def unveil(play: Play) -> None:
    """A terrain counter gives way to a unit. Of two sides in a hex, a die picks the one that stays."""
    state, blind, forces = play.state, play.state.setting.blind, play.state.setting.forces
    state.untouched = None
    for number, each in reversed(list(enumerate(state.laid))):
        if state.stack(each.at) or any(earlier.at == each.at for earlier in state.laid[:number]):
            counters.remove(play, each)
    for each in state.laid:
        if each.group in blind:
            play.events.append(
                Unveiled(state.turn, RULE, forces[each.group].side, None, each.at, each.damage)
            )
    for unit in state.units.values():
        if unit.group in blind and unit.fate in ("waiting", "on_map"):
            play.events.append(Unveiled(state.turn, RULE, unit.side, unit.id, unit.at))
    for at in sorted(state.stacks):
        stack = state.stack(at)
        sides = [side for side in state.setting.sides if any(unit.side == side for unit in stack)]
        if len(sides) < 2 or all(unit.fixed for unit in stack):
            continue
        fixed = next((unit.side for unit in stack if unit.fixed), None)
        roll = None if fixed else play.dice.roll(len(sides))
        keeper = fixed or sides[(roll or 1) - 1]
        play.events.append(Collided(state.turn, RULE, at, keeper, roll))
        for unit in stack:
            if unit.side != keeper and not (unit.fixed or unit.berth):
                setup.shift(play, unit, _refuge(state, unit, at), RULE)


def _refuge(state: State, unit: Unit, at: Place) -> Place:
    """The nearest legal hex of its zone or, failing that, the nearest empty one that will bear it."""
    site = placement.Siting(state, unit)
    hexes = [to for to in site.area.ordered if not site.refusal(to)] or [
        to
        for to in sorted(map(place_of, state.map.terrain))
        if placement.can_stand(state, unit.kind, to) and not state.stack(to)
    ]
    return min(hexes, key=lambda to: DISTANCE[to - at], default=at)
