"""New counters, and the free cargo that a budget gives with a purchase."""

from __future__ import annotations

from ..kinds import Kind
from ..optional import camouflage
from ..palette import PARTIAL_SUPERHEAVIES
from ..state import State
from ..unit import Unit


def sample(state: State, group: str, kind: Kind, count: int = 1, budget: str | None = None) -> Unit:
    """The unit that a purchase would make, for asking where it could go."""
    force = state.setting.forces[group]
    unit = Unit.fresh(state.next_id, kind, force.side, group)
    unit.count, unit.tags, unit.dormant = count, force.tags, force.dormant
    unit.dormant |= force.side in state.setting.neutral
    if budget is not None:
        unit.budget, unit.package = budget, force.purses[budget].package
    if players := state.setting.players[force.side]:
        unit.player = force.player if force.player in players else players[0]
    if state.setting.partial_superheavies and (
        dearer := kind.figures.optional_costs.get(PARTIAL_SUPERHEAVIES.id)
    ):
        unit.partial, unit.points = True, int(dearer["points"])
    unit.hidden = state.setting.secrets and camouflage.starts_hidden(state, unit)
    return unit


def counters(kind: Kind, count: int) -> list[int]:
    """The sizes of the fewest counters that hold so many."""
    most = kind.figures.squads
    return [min(most, count - taken) for taken in range(0, count, most)]


def gifts(state: State, carrier: Unit, budget: str | None) -> list[tuple[Unit, bool]]:
    """The counters that come with a unit, each with whether there is a seat for it (5.111)."""
    purse = state.setting.forces[carrier.group].purses.get(budget or "")
    lot = purse.cargo.get(carrier.type) if purse else None
    # Squads split and combine, so nothing could be told to go with them when they are sold.
    if (
        lot is None
        or carrier.kind.role == "infantry"
        or not state.setting.admits(kind := state.setting.kinds[lot.type])
    ):
        return []
    rides = kind.role == "infantry" and carrier.kind.role != "train"
    seats = max(0, min(carrier.kind.figures.carries, state.setting.room - carrier.bulk)) if rides else 0
    found = []
    for count, seated in ((min(lot.count, seats), True), (lot.count - seats, False)):
        for size in counters(kind, count):
            gift = sample(state, carrier.group, kind, size)
            gift.came_with, gift.package = carrier.id, carrier.package
            found.append((gift, seated))
    return found


def to_come(state: State, purchase: Unit) -> list[Unit]:
    """Those that would be aboard a `sample` once it was bought."""
    return [gift for gift, seated in gifts(state, purchase, purchase.budget) if seated]
