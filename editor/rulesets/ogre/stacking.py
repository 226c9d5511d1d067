"""Rules 5.02 and 8.06: the stacking limit holds when a movement phase ends, whatever it costs."""

from __future__ import annotations

from ...engine.game import IllegalAction
from ...engine.places import Place
from .actions import Scrap
from .agenda import Overstack
from .play import Play
from .state import State


def excess(state: State, side: str, at: Place) -> int:
    """By how many squads' room a side is over the limit in a hex."""
    return max(0, sum(unit.bulk for unit in state.stack(at) if unit.side == side) - state.setting.room)


def overstacked(state: State) -> Place | None:
    """A hex in which the mover has too much."""
    for at, stack in state.stacks.items():
        if len(stack) > 1 and excess(state, state.mover, at):
            return at
    return None


def scraps(state: State) -> list[Scrap]:
    """What may be given up, with the fewest points lost for the room gained first."""
    task = state.decision
    if not isinstance(task, Overstack):
        return []
    over = excess(state, task.side, task.at)
    units = [unit for unit in state.stack(task.at) if unit.side == task.side and unit.bulk]
    return [Scrap(unit.id) for unit in sorted(units, key=lambda u: u.points / min(over, u.kind.bulk))]


def scrap(play: Play, action: Scrap) -> None:
    state = play.state
    if action not in scraps(state):
        raise IllegalAction("Give up a unit that takes room in the overstacked hex", "8.06")
    unit, by = state.units[action.unit], state.rival(state.side)
    if unit.kind.role == "infantry":
        play.reduce(unit, by, "8.06")
    else:
        play.obliterate(unit, by, "8.06")


def wait(play: Play, task: Overstack) -> bool:
    if excess(play.state, task.side, task.at):
        return True
    play.state.settle()
    return False
