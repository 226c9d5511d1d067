"""Reinforcements: secret turns, dice tables, and units that may not wait."""

from __future__ import annotations

from ...engine.forces import Force
from ...engine.game import IllegalAction
from ...engine.reinforcements import row_for
from ...model.reinforcements import Table
from . import movement, riders, setup
from .actions import Decline, Schedule
from .play import Play
from .script.events import RULE
from .staging.cargo import counters, sample
from .staging.events import Declined, Disclosed, Rolled, Scheduled
from .state import State
from .train import running
from .unit import Ticket, Unit


def appointments(state: State) -> list[tuple[Force, range, int | None]]:
    """This step's groups with a secret turn of arrival, each with its turns and the one chosen so far."""
    return [
        (force, turns, state.schedule.get(force.id))
        for force in state.setting_up()
        if len(turns := force.turns(state)) > 1
    ]


def schedule(play: Play, action: Schedule) -> None:
    state = play.state
    force = setup.own_group(state, action.group)
    turns = force.turns(state)
    if len(turns) < 2:
        raise IllegalAction(f"{force.name} has no turn of arrival to choose", RULE)
    if action.turn not in turns:
        raise IllegalAction(f"{force.name} arrives on a turn from {turns[0]} to {turns[-1]}", RULE)
    state.schedule = {**state.schedule, force.id: action.turn}
    play.events.append(Scheduled(state.turn, RULE, force.id, action.turn))


def open_turn(play: Play) -> None:
    """As the mover's first movement phase begins."""
    state = play.state
    for group, turn in state.schedule.items():
        due_now = turn <= state.turn and state.setting.forces[group].side == state.mover
        if due_now and group not in state.disclosed:
            state.disclosed += (group,)
            play.events.append(Disclosed(state.turn, RULE, group, turn))
    if drafts := state.setting.drafts[state.mover]:
        state.rolled = {**state.rolled, state.mover: state.turn}
        # These may be the last rolls that kept the side in the game.
        play.eventful = True
        for draft in drafts:
            for _ in range(draft.rolls(state, state.turn)):
                _roll(play, draft.table)


def due(state: State) -> list[Unit]:
    """The units that have a way onto the map, and must take it before this phase ends."""
    if state.phase != "move" or not (waiting := state.waiting(state.side)):
        return []
    return [unit for unit in waiting if _must_enter(state, unit) and _can_enter(state, unit)]


def require_none_due(state: State) -> None:
    if late := due(state):
        unit = late[0]
        if can_decline(state, unit):
            raise IllegalAction(f"{unit.name} must enter with the rest of its roll, or be declined", RULE)
        raise IllegalAction(f"{unit.name} may not wait, and must enter the map in this phase", RULE)


def can_decline(state: State, unit: Unit) -> bool:
    return (
        unit.ticket is not None
        and unit.fate == "waiting"
        and state.setting.forces[unit.group].may_wait
        and state.phase == "move"
        and state.commands(unit)
        and not state.agenda
        and state.passing is None
        # Half of a train follows the other on.
        and (unit.mate is None or state.units[unit.mate].at is None)
    )


def decline(play: Play, action: Decline) -> None:
    """It was never in the game, so nobody scores for it."""
    state = play.state
    unit = state.own(action.unit)
    if not can_decline(state, unit):
        raise IllegalAction(
            "A unit that was rolled for may be declined in its movement phase, if its table lets it wait",
            RULE,
        )
    for each in [unit] if unit.berth else state.aboard(unit):
        riders.unload(play, each)
    play.uncouple(unit)
    del state.units[unit.id]
    play.events.append(Declined(state.turn, RULE, unit.id, unit.name, unit.side))
    play.eventful = True


def _must_enter(state: State, unit: Unit) -> bool:
    follows = unit.ticket is not None and unit.ticket.turn == state.turn
    return follows or not state.setting.forces[unit.group].may_wait


def _can_enter(state: State, unit: Unit) -> bool:
    if unit.kind.role == "train":
        return any(run.fate != "derails" for run in running.runs(state, unit))
    return bool(movement.moves(state, unit))


def _roll(play: Play, table: Table) -> None:
    state = play.state
    rolls = tuple(play.dice.roll() for _ in range(table.dice))
    lots = table.units[row_for(table.units, sum(rolls))].units
    dice = table.entry_dice if lots and len(table.entries) > 1 else 0
    entry_rolls = tuple(play.dice.roll() for _ in range(dice))
    row = row_for(table.entries, sum(entry_rolls))
    play.events.append(Rolled(state.turn, RULE, table.id, rolls, entry_rolls, row if lots else None))
    ticket = Ticket(state.next_id, row)
    for lot in lots:
        kind = state.setting.kinds[lot.type]
        for count in counters(kind, lot.count) if state.setting.admits(kind) else ():
            unit = sample(state, table.id, kind, count)
            unit.ticket = ticket
            setup.enlist(play, unit, None, RULE)
