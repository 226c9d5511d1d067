"""When the standard bot's infantry ride, and when they get off."""

from __future__ import annotations

from collections.abc import Callable

from ....engine.places import DISTANCE, Place
from .. import movement, riders
from ..actions import Dismount, Mount, Split
from ..state import State
from ..unit import Unit
from .outlook import Outlook, sample

# In hexes. Riders get off this near an armed enemy, and mount only for a journey well beyond that.
_CONTACT = 4
_WORTH_RIDING = 8


def board(view: State, outlook: Outlook, leaves: Callable[[Unit], bool]) -> Mount | Split | None:
    """Before anything moves."""
    own = [*view.fielded[view.side], *view.waiting(view.side)]
    carriers = [unit for unit in own if unit.kind.figures.carries and _is_for_hire(view, outlook, unit)]
    for carrier in carriers:
        seats = carrier.kind.figures.carries - sum([each.count for each in view.aboard(carrier)])
        for unit in view.stack(carrier.at) if carrier.at is not None else own:
            if unit.kind.role != "infantry" or unit.at != carrier.at or unit.berth or unit.spent or not seats:
                continue
            # A tank's one seat is not worth breaking up a platoon for.
            fits = unit.count <= seats
            if (not fits and seats < 2) or leaves(unit) or leaves(carrier):
                continue
            if not (movement.can_move(view, unit) and _travel_together(view, outlook, unit, carrier)):
                continue
            if fits and Mount(unit.id, carrier.id) in riders.mounts(view, unit):
                return Mount(unit.id, carrier.id)
            if not fits and unit.at is not None and not _has_one_that_fits(view, carrier, seats):
                return Split(unit.id, seats)
    return None


def alight(view: State, outlook: Outlook, leaves: Callable[[Unit], bool]) -> Dismount | None:
    """Infantry get off once their vehicle has moved, and a train's cargo before the train does."""
    for unit in view.fielded[view.side]:
        if unit.carrier is not None and unit.at is not None and not leaves(unit):
            carrier = view.units[unit.carrier]
            if _is_its_stop(view, outlook, unit, unit.at, carrier) and riders.can_dismount(view, unit):
                return Dismount(unit.id)
    return None


def _is_for_hire(view: State, outlook: Outlook, carrier: Unit) -> bool:
    if carrier.kind.role == "train" or carrier.spent or not movement.can_move(view, carrier):
        return False
    # A truck with a price on it has its own skin to save.
    return carrier.armed or outlook.prize(view, carrier) < 3


def _has_one_that_fits(view: State, carrier: Unit, seats: int) -> bool:
    return any(
        each.kind.role == "infantry" and each.side == carrier.side and not each.berth and each.count <= seats
        for each in view.stack(carrier.at)
    )


def _travel_together(view: State, outlook: Outlook, unit: Unit, carrier: Unit) -> bool:
    aims = outlook.own
    if carrier.speed + carrier.kind.second_move <= unit.speed:
        return False
    if carrier.armed and aims.errand(unit)[:3] != aims.errand(carrier)[:3] and aims.errand(carrier).orders:
        return False
    if aims.exits(carrier) and not aims.exits(unit) and carrier.armed:
        return False
    if unit.at is None:
        return unit.group == carrier.group
    goal = outlook.destination(view, unit, unit.at)
    ends = outlook.enemy_places(view) if goal is None else [goal]
    far = bool(ends) and min([DISTANCE[at - unit.at] for at in ends]) >= _WORTH_RIDING
    return far and not _is_in_contact(view, unit.at, _WORTH_RIDING - 2)


def _is_its_stop(view: State, outlook: Outlook, unit: Unit, at: Place, carrier: Unit) -> bool:
    aims = outlook.own
    if view.ground.open_water[at] or unit.wet:
        return False
    if carrier.kind.role == "train":
        halted = not (carrier.pace or carrier.next_pace) and view.turn > carrier.car.departs
        return halted and (carrier.stuck or carrier.stranded or not aims.exits(unit))
    if carrier.immobile or carrier.disabled:
        return True
    if zone := aims.zone(unit):
        return at in zone.places or min([DISTANCE[each - at] for each in sample(zone)]) <= 1
    if aims.exits(unit):
        return False
    # Those on top can fire, so raiders stay with the vehicle that is their way home.
    if unit.berth == "on" and carrier.kind.second_move and aims.spoils(view).hexes:
        return False
    return _is_in_contact(view, at, _CONTACT)


def _is_in_contact(view: State, at: Place, within: int) -> bool:
    return any(
        enemy.at is not None and DISTANCE[enemy.at - at] <= within and enemy.side not in view.setting.neutral
        for enemy in view.enemies(view.side)
    )
