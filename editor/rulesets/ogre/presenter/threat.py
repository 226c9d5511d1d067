"""The strength that a side's enemies could bring to bear on each hex after their next move."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from ....engine.places import AROUND, Place, hex_of
from ....hexes import Hex
from .. import lasers, movement
from ..state import State
from ..train import running
from ..unit import Unit


def threat(view: State, side: str) -> dict[Hex, int]:
    """Of what the view shows. It leaves out antipersonnel weapons, rams, overruns and cruise missiles."""
    total: Counter[Place] = Counter()
    for enemy in view.order:
        if enemy != side:
            board = _next_move(view, enemy)
            for unit in (*board.fielded[enemy], *board.waiting(enemy)):
                _add(total, board, unit)
    return {hex_of(at): strength for at, strength in sorted(total.items()) if strength}


def _next_move(view: State, enemy: str) -> State:
    board, order = view.copy(), view.order
    if not view.turn or (view.mover in order and order.index(enemy) <= order.index(view.mover)):
        board.turn += 1
    board.side = board.mover = enemy
    board.phase, board.agenda, board.player, board.passing, board.step = "move", (), None, None, None
    for unit in board.fielded[enemy]:
        unit.spent, unit.strayed, unit.stopped, unit.rams = 0, False, False, 0
        # One that terrain disabled may recover, so it counts.
        if unit.disabled == "terrain" or (unit.disabled == "fire" and not unit.turns_down):
            unit.disabled = None
    return board


def _add(total: Counter[Place], board: State, unit: Unit) -> None:
    weapons = [each for each in unit.kind.weapons.values() if unit.usable(each) and not each.antipersonnel]
    if unit.disabled or unit.dormant or not unit.armed or not weapons or unit.kind.role == "missile":
        return
    stands = _stands(board, unit)
    for weapon in weapons:
        for at in _within(board, stands, weapon.range):
            if not unit.structure or lasers.sees(board, unit, at):
                total[at] += weapon.attack * unit.usable(weapon)


def _stands(board: State, unit: Unit) -> list[Place]:
    """The hexes from which it could fire."""
    # Rule 9.07.
    if unit.berth and unit.kind.role != "infantry":
        return []
    mover = unit if unit.carrier is None else board.units[unit.carrier]
    if mover.kind.role == "train":
        ends = [run.action.path[-1] for run in running.runs(board, mover) if run.action.path]
    else:
        ends = list(movement.moves(board, mover))
    # Rule 7.144.
    dry = mover.kind.water in ("swims", "submerges")
    return [at for at in (*ends, mover.at) if at is not None and not (dry and board.ground.open_water[at])]


def _within(board: State, stands: Iterable[Place], reach: int) -> set[Place]:
    found = rim = set(stands)
    for _ in range(reach):
        rim = {at + offset for at in rim for offset in AROUND} - found
        rim = {at for at in rim if board.ground.terrain[at] is not None}
        if not rim:
            break
        found = found | rim
    return found
