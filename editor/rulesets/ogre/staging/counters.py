"""Terrain counters that a player lays. They are damage present at set-up, so nobody scores for them."""

from __future__ import annotations

from typing import NamedTuple

from ....engine.forces import Force
from ....engine.game import IllegalAction
from ....engine.places import Place, hex_of
from ....maps.hexmap import WATER
from ....model.base import find
from ....model.forces import TerrainCounters
from ....model.overlay import Damage
from .. import setup
from ..actions import Clear, Lay
from ..play import Play
from ..script.events import RULE
from ..state import State, TerrainCounter, scars_of
from ..terrain import CRATER, WRECK
from . import fitting
from .events import Cleared, Laid
from .veil import known


class Stock(NamedTuple):
    group: str
    counters: str
    damage: Damage
    left: int
    total: int


def stocks(state: State) -> list[Stock]:
    """The terrain counters of this step."""
    return [_stock(state, force, each) for force in state.setting_up() for each in force.terrain]


def removable(state: State) -> list[Place]:
    return [each.at for each in state.laid if state.is_setting_up(each.group)] if state.step else []


def sites(state: State, group: str, counters: str) -> list[Place]:
    force = state.setting.forces[group]
    listed = find(force.terrain, counters)
    if listed is None or force not in state.setting_up() or not _stock(state, force, listed).left:
        return []
    layer = Layer(state, force, listed)
    return [at for at in force.area.ordered if not layer.refusal(at)]


def lay(play: Play, action: Lay) -> None:
    state = play.state
    force = setup.own_group(state, action.group)
    listed = find(force.terrain, action.counters)
    if listed is None or not _stock(state, force, listed).left:
        raise IllegalAction(f"{force.name} has no such terrain counter left", RULE)
    if reason := Layer(state, force, listed).refusal(action.at):
        raise IllegalAction(reason, RULE)
    _relay(state, (*state.laid, TerrainCounter(force.id, listed.id, action.at, listed.damage)))
    play.events.append(Laid(state.turn, RULE, force.id, action.at, listed.damage))


def clear(play: Play, action: Clear) -> None:
    state = play.state
    for each in state.laid if state.step else ():
        if each.at == action.at and state.is_setting_up(each.group):
            remove(play, each)
            return
    raise IllegalAction("Only a terrain counter that was laid in this step can be taken back", RULE)


def remove(play: Play, counter: TerrainCounter) -> None:
    state = play.state
    _relay(state, tuple(each for each in state.laid if each != counter))
    play.events.append(Cleared(state.turn, RULE, counter.group, counter.at))


class Layer:
    """The laying of one counter. Good until the position changes."""

    def __init__(self, state: State, force: Force, listed: TerrainCounters) -> None:
        self._state = state = known(state)
        self._force, self._listed = force, listed
        # An enemy's mine is no obstacle, or the refusal would give it away.
        self._mined = {mine.at for mine in state.mines() if mine.side == force.side}
        self._pledged = {at for places in state.setting.pledged.values() for at in places}
        self._needed = set((fitting.witness(state) or {}).values())

    def refusal(self, at: Place) -> str | None:
        state, damage = self._state, self._listed.damage
        if at not in self._force.area.places:
            return f"That hex is outside the set-up zone of {self._force.name}"
        if state.ground.terrain[at] in (WATER, WRECK):
            return "A terrain counter is laid on land"
        if state.ground.terrain[at] in (CRATER, damage) or hex_of(at) in state.map.damage:
            return "That hex is already damaged"
        if state.stack(at) or at in self._mined:
            return "A terrain counter is laid in an empty hex"
        if damage == "cut" and not state.ground.has_road(at):
            return "There is no road or railroad to cut in that hex"
        if at in self._pledged or (damage == CRATER and self._is_wanted(at)):
            return "The scenario needs that hex for a unit or an objective"
        if at in self._needed:
            counter = TerrainCounter(self._force.id, self._listed.id, at, damage)
            if fitting.witness(state, (*state.laid, counter)) is None:
                return "That would leave no room for the units that have yet to be set up"
        return None

    def _is_wanted(self, at: Place) -> bool:
        """It has a marker, must be covered, or is the last by which a force can enter."""
        setting, terrain = self._state.setting, self._state.ground.terrain
        forces = setting.forces.values()
        doors = [force.area for force in forces if force.arrives]
        doors += [setting.areas[row.zone] for table in setting.scenario.tables for row in table.entries]
        return (
            any(flag.at == at for flag in self._state.ledger.flags.values())
            or any(at in cover.area.places for force in forces for cover in force.covers)
            or any(
                at in door.places and all(to == at or terrain[to] == CRATER for to in door.ordered)
                for door in doors
            )
        )


def _stock(state: State, force: Force, listed: TerrainCounters) -> Stock:
    total = force.counters(listed, known(state))
    used = sum((each.group, each.counters) == (force.id, listed.id) for each in state.laid)
    return Stock(force.id, listed.id, listed.damage, max(0, total - used), total)


def _relay(state: State, laid: tuple[TerrainCounter, ...]) -> None:
    state.laid = laid
    state.survey(scars_of(laid))
