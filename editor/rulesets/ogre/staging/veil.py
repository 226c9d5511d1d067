"""What a side knows of a set-up while other sides' blind steps are kept from it."""

from __future__ import annotations

from dataclasses import replace

from ..state import State, scars_of


def veiled(state: State, side: str) -> frozenset[str]:
    """The groups whose set-up the side cannot see now."""
    if state.untouched is None:
        return frozenset()
    return frozenset(group for group in state.setting.blind if state.setting.forces[group].side != side)


def known(state: State, side: str | None = None) -> State:
    """The position with those groups as the scenario gave them. By default, for the side that is acting."""
    if state.untouched is None or not (groups := veiled(state, side or state.side)):
        return state
    seen = [unit for unit in state.units.values() if unit.group not in groups]
    given = [unit for unit in state.untouched if unit.group in groups]
    laid = tuple(each for each in state.laid if each.group not in groups)
    shown = replace(
        state,
        units={unit.id: unit for unit in sorted((*seen, *given), key=lambda unit: unit.id)},
        spent={key: cost for key, cost in state.spent.items() if key[0] not in groups},
        packages={key: taken for key, taken in state.packages.items() if key[0] not in groups},
        schedule={group: turn for group, turn in state.schedule.items() if group not in groups},
        laid=laid,
        scars=scars_of(laid),
        stacks={},
        fielded={each: [] for each in state.fielded},
    )
    for unit in shown.units.values():
        if unit.at is not None and unit.kind.role != "mine":
            shown.stacks.setdefault(unit.at, []).append(unit)
            shown.fielded[unit.side].append(unit)
    if state.step and not groups.isdisjoint(state.step.groups):
        shown.next_id = max(shown.units, default=0) + 1
    return shown
