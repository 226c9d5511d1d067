"""Lines of sight, and cover."""

from __future__ import annotations

from collections.abc import Container

from ...engine.places import AROUND, DISTANCE, Place
from .ground import PASSED, side_towards
from .palette import DEEP, TREES
from .state import State, Unit

_TREE_REACH, _TREE_RANGE = 3, 24


def blocker(view: State, start: Place, end: Place, standing: Container[Place] | None = None) -> Place | None:
    """The first hex that hides one place from the other. Vehicles and wrecks stand one level high."""
    ground, standing = view.setting.ground, screens(view) if standing is None else standing
    eye = max(ground.level(start), ground.level(end))
    peeps = bool(view.setting.options["tree_cover"]) and DISTANCE[end - start] <= _TREE_RANGE
    for offsets in PASSED[end - start]:
        places = [start + each for each in offsets]
        if all(max(ground.top(at), ground.level(at) + (at in standing)) > eye for at in places):
            near = (at for at in places if DISTANCE[at - start] <= _TREE_REACH and at not in standing)
            if not (peeps and any(ground.terrain.get(at) == TREES for at in near)):
                return places[0]
            peeps = False
    return None


def screens(view: State) -> set[Place]:
    """Where a vehicle or a wreck stands above the water."""
    return {at for at, unit in view.standing().items() if not is_submerged(view, unit)}


def is_submerged(view: State, unit: Unit) -> bool:
    ground = view.setting.ground
    return ground.terrain[unit.place] == DEEP and unit.at not in ground.paved and not unit.working("pontoons")


def why_unseen(view: State, unit: Unit, target: Unit) -> str | None:
    for each, other in ((unit, target), (target, unit)):
        if is_submerged(view, each):
            return f"{each.name} is under water"
        nestles = view.setting.options["trees"] and view.setting.ground.terrain[each.place] == TREES
        if nestles and side_towards(each.place, each.facing, other.place):
            return f"Trees cover every side of {each.name} but its front"
    if blocker(view, unit.place, target.place) is not None:
        return f"{unit.name} has no line of sight to {target.name}"
    return None


def is_hull_down(view: State, at: Place) -> bool:
    ground = view.setting.ground
    return ground.terrain[at] == TREES or any(ground.top(at + step) > ground.level(at) for step in AROUND)


def is_sitting(view: State, unit: Unit) -> bool:
    """It began and ended the turn motionless in the open, and that rule is in use."""
    return bool(view.setting.options["hull_down"]) and not (
        unit.was or unit.headway or is_hull_down(view, unit.place)
    )
