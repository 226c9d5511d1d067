"""Rules 5.023 and 7.121: splitting and combining infantry counters, and the groups in which they defend."""

from __future__ import annotations

from ...engine.game import IllegalAction
from .actions import Combine, Split, StandApart
from .events import Combined, Divided, StoodApart
from .kinds import SLOT
from .play import Play
from .state import State, Unit


def can_combine(state: State, unit: Unit, other: Unit) -> bool:
    return _combine_refusal(state, unit, other) is None


def team(state: State, unit: Unit) -> list[Unit]:
    """The counters that defend as one with this unit in the current fire phase, itself included."""
    return [each for each in state.stack(unit.at) if each.team == unit.team]


def split(play: Play, action: Split) -> None:
    unit = _own_infantry(play.state, action.unit)
    if not 1 <= action.count < unit.count:
        raise IllegalAction("A split must leave at least one squad in each counter", "5.023")
    _divide(play, unit, action.count, "5.023")


def combine(play: Play, action: Combine) -> None:
    unit, other = _own_infantry(play.state, action.unit), _own_infantry(play.state, action.other)
    if reason := _combine_refusal(play.state, unit, other):
        raise IllegalAction(reason, "5.023")
    merge(play, unit, other)


def stand_apart(play: Play, action: StandApart) -> None:
    state = play.state
    unit = _own_infantry(state, action.unit)
    if state.setting.stacking == 1:
        raise IllegalAction("Without stacking, the squads in a hex are one unit", "5.021")
    unit.apart = action.apart
    play.events.append(StoodApart(state.turn, "7.121", unit.id, action.apart))


def merge(play: Play, unit: Unit, other: Unit) -> None:
    state = play.state
    unit.count += other.count
    # No squad may exceed its own allowance, so the counter is as far along as its most traveled one.
    unit.spent = max(unit.spent, other.spent)
    unit.strayed |= other.strayed
    state.put(other, None)
    del state.units[other.id]
    play.events.append(Combined(state.turn, "5.023", unit.id, other.id, unit.count))


def form_teams(play: Play) -> None:
    """Groups the squads of each stack in threes, the largest groups first, for one fire phase."""
    state = play.state
    for stack in list(state.stacks.values()):
        for unit in stack:
            unit.team = unit.id
        if len(stack) > 1:
            for side in state.setting.sides:
                pool = [u for u in stack if u.kind.role == "infantry" and u.side == side and not u.apart]
                _group(play, sorted(pool, key=lambda unit: -unit.count), may_split=side != state.side)


def _group(play: Play, pool: list[Unit], may_split: bool) -> None:
    while pool:
        leader = pool.pop(0)
        room = SLOT - leader.count
        while room and pool:
            member = next((unit for unit in pool if unit.count <= room), None)
            if member:
                pool.remove(member)
            elif may_split:
                member = _divide(play, pool[-1], room, "7.121")
            else:
                break
            member.team = leader.team
            room -= member.count


def _divide(play: Play, unit: Unit, count: int, rule: str) -> Unit:
    state = play.state
    new = unit.copy()
    new.id = new.team = state.next_id
    new.count, new.at = count, None
    unit.count -= count
    state.enlist(new)
    state.put(new, unit.at, unit.wet)
    play.events.append(Divided(state.turn, rule, unit.id, new.id, count))
    return new


def _own_infantry(state: State, unit_id: int) -> Unit:
    if state.phase not in ("setup", "move"):
        raise IllegalAction("Infantry regroup during set-up or their own movement phase", "5.023")
    unit = state.own(unit_id)
    if unit.kind.role != "infantry":
        raise IllegalAction(f"{unit.name} is not infantry", "5.023")
    return unit


def _combine_refusal(state: State, unit: Unit, other: Unit) -> str | None:
    if unit is other or unit.at != other.at:
        return "Only two counters in the same hex can combine"
    if unit.kind.role != "infantry" or unit.kind is not other.kind:
        return "Only infantry of the same type can share a counter"
    if unit.count + other.count > unit.kind.figures.squads:
        return f"A counter holds at most {unit.kind.figures.squads} squads"
    named = unit.origin != other.origin and not state.setting.named.isdisjoint((unit.origin, other.origin))
    if named or (unit.group, unit.tags, unit.points) != (other.group, other.tags, other.points):
        return "The scenario counts these squads separately; they can still share a hex and defend together"
    if state.phase == "setup" and (unit.budget, unit.fixed) != (other.budget, other.fixed):
        return "Squads that were given, placed or paid for differently can combine once play begins"
    return None
