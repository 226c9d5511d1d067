"""From the armies to the first turn."""

from __future__ import annotations

import math

from ...engine.game import IllegalAction
from ...engine.kit import muster
from ...engine.kit.actions import Done
from ...engine.kit.play import SET_UP, Play
from ...hexes.geometry import Point
from ...maps.table import Stance, table_of, toward
from ...model import forces, tabletop
from ...model.diceland.dice import FACES
from ...model.scenario import Scenario
from . import actions as a
from . import geometry, tipping, turns
from . import rulebook as r
from .events import Began, Choosing, Lay, WentFirst
from .geometry import Lie
from .kinds import kinds
from .state import CHOICE, OPENING, PLAY, State, Unit

MIDDLE = Point(0, 0)


def begin(play: Play[State]) -> None:
    state = play.state
    for unit in state.units.values():
        given = state.setting.listed[unit.origin].lie
        if given:
            lie = geometry.lying(Point(given.x, given.y), given.heading, given.face)
            play.emit(Lay, SET_UP, unit.id, lie, "placed")
        elif unit.die is None:
            play.emit(Lay, r.POST, unit.id, post_site(state, unit.side), "placed")
    _stage(play, 0)


def post_site(view: State, side: str) -> Lie:
    return _mid_edge(view.setting.table.stances[side])


def starting_lie(scenario: Scenario, side: str, unit: forces.Unit) -> tabletop.Lie | None:
    """A Command Post that the scenario does not place goes to the middle of its side's edge."""
    made, stance = (
        kinds(scenario.unit_types),
        table_of(scenario.tabletop).stances.get(side) if scenario.tabletop else None,
    )
    if unit.lie or stance is None or unit.type in made.dice or unit.type not in made.types:
        return unit.lie
    return tabletop.Lie(**_mid_edge(stance)._asdict())


def _mid_edge(stance: Stance) -> Lie:
    return geometry.lying(
        toward(stance.forward, geometry.CARD_DEPTH / 2 + 0.25, stance.edge), stance.forward, 0
    )


def turnable(view: State) -> list[Unit]:
    """The Ogres whose orientation is now for their owner to choose."""
    groups = view.step.groups if view.step and view.setting.options["orient"] else ()
    return [unit for unit in view.dice() if unit.is_ogre and unit.group in groups]


def misfit(view: State, unit: Unit, lie: Lie) -> str | None:
    """Why the die cannot be set down so."""
    if lie.face not in FACES or not math.isfinite(lie.heading):
        return "A die has no such side"
    table, shape = view.setting.table, geometry.outline(lie, unit.edge)
    crowded = any(each.die for each in tipping.touched(view, unit, shape, lie, unit.edge))
    if crowded or table.obstacle_at(shape) or not table.top.covers(geometry.foot(lie, unit.edge)):
        return "It would not rest flat there"
    return None


def army(view: State, side: str) -> int:
    return sum(unit.points for unit in view.units.values() if unit.side == side)


def lacks_army(view: State) -> bool:
    """The side that is setting up has no die, and this is its last chance to buy one."""
    later = (step for step in view.setting.steps[view.staged + 1 :] if step.side == view.side)
    return not (view.is_present(view.side) or any(later)) and bool(muster.offers(view))


def done(play: Play[State], action: Done) -> None:
    if play.state.step is None:
        raise IllegalAction("Set-up is over", SET_UP)
    if lacks_army(play.state):
        raise IllegalAction("Buy at least one die first", SET_UP)
    _stage(play, play.state.staged + 1)


def orient(play: Play[State], action: a.Orient) -> None:
    unit = next((each for each in turnable(play.state) if each.id == action.unit), None)
    if unit is None:
        raise IllegalAction("Only an Ogre can be turned, in its owner's set-up", r.FIRST)
    _set_down(play, unit, geometry.lying(unit.place.centre, action.heading, action.face))


def choose_first(play: Play[State], action: a.ChooseFirst) -> None:
    if play.state.phase != CHOICE or action.side not in play.state.setting.sides:
        raise IllegalAction("That is not a choice that you have", r.FIRST)
    play.emit(WentFirst, r.FIRST, action.side, "choice")
    _open(play, action.side)


def place(play: Play[State], action: a.Place) -> None:
    state = play.state
    unit = next((each for each in openers(state, state.side) if each.id == action.unit), None)
    if state.phase != OPENING or unit is None:
        raise IllegalAction("Only the first player places a die, from the hand, to begin the game", r.FIRST)
    _set_down(play, unit, geometry.lying(MIDDLE, action.heading, action.face))
    turns.end_turn(play)


def openers(view: State, side: str) -> list[Unit]:
    """The dice that could begin the game, whichever way they were turned."""
    clear = view.setting.table.room(MIDDLE)
    return [] if view.dice() else [each for each in view.hand(side) if geometry.radius(each.edge) < clear]


def _set_down(play: Play[State], unit: Unit, lie: Lie) -> None:
    if reason := misfit(play.state, unit, lie):
        raise IllegalAction(reason, r.FIRST)
    play.emit(Lay, r.FIRST, unit.id, lie, "placed")


def _stage(play: Play[State], step: int) -> None:
    """Steps with nothing to decide are passed over."""
    state = play.state
    while muster.stage(play, step):
        if muster.offers(state) or turnable(state):
            return
        step += 1
    sides = state.setting.sides
    without_ogre = [side for side in sides if not any(each.is_ogre for each in state.fielded(side))]
    smaller, larger = sorted(sides, key=lambda side: army(state, side))
    if state.setting.options["first"] == "order":
        play.emit(WentFirst, r.FIRST, sides[0], "order")
    elif len(without_ogre) == 1:
        play.emit(WentFirst, r.FIRST, without_ogre[0], "ogre")
    elif army(state, smaller) == army(state, larger):
        play.emit(WentFirst, r.FIRST, sides[play.dice.roll(2) - 1], "coin")
    else:
        play.emit(Choosing, r.FIRST, smaller)
    if state.first:
        _open(play, state.first)


def _open(play: Play[State], side: str) -> None:
    play.add(Began(1, r.FIRST, side, OPENING if openers(play.state, side) else PLAY))
    play.judge()
