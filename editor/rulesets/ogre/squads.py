"""Rules 5.023 and 7.121: splitting and combining infantry counters, and the groups in which they defend."""

from __future__ import annotations

from collections import Counter

from ...engine.game import IllegalAction
from ...engine.ledger import Flag
from ...engine.places import DISTANCE, Place
from .actions import Combine, GroupSquads, Split, StandApart
from .agenda import Grouping
from .events import Combined, Divided, Grouped, StoodApart
from .kinds import SLOT
from .play import Play
from .state import State
from .unit import Unit


def can_combine(state: State, unit: Unit, other: Unit) -> bool:
    return _combine_refusal(state, unit, other) is None


def team(state: State, unit: Unit) -> list[Unit]:
    """The counters that defend as one with this unit in the current fire phase, itself included."""
    stack = state.stack(unit.at)
    if len(stack) == 1 and stack[0] is unit:
        return [unit]
    return [each for each in stack if each.team == unit.team]


def team_size(state: State, unit: Unit) -> int:
    """In squads."""
    size = 0
    for each in state.stack(unit.at):
        if each.team == unit.team:
            size += each.count
    return size


def pool(state: State, side: str, at: Place) -> list[Unit]:
    """The counters of a hex that their owner may group, the largest first. Riders and the hidden are not."""
    counters = (u for u in state.stack(at) if u.kind.role == "infantry" and u.side == side)
    return sorted(
        (unit for unit in counters if not (unit.berth or unit.hidden)), key=lambda unit: -unit.count
    )


def usual_grouping(state: State, side: str, at: Place) -> GroupSquads:
    """In threes, except for the counters that have been told to stand apart."""
    counters = pool(state, side, at)
    apart = tuple((unit.id,) * unit.count for unit in counters if unit.apart)
    together = [unit for unit in counters if not unit.apart]
    groups = []
    left = {unit.id: unit.count for unit in together}
    while left:
        group: list[int] = []
        while left and (room := SLOT - len(group)):
            # A counter is split only when none fits whole.
            member = next((each for each, count in left.items() if count <= room), next(reversed(left)))
            taken = min(room, left[member])
            group += [member] * taken
            left[member] -= taken
            if not left[member]:
                del left[member]
        groups.append(tuple(group))
    return GroupSquads(at, (*groups, *apart))


def groupings(state: State, at: Place) -> list[GroupSquads]:
    """One grouping for each way of sizing the groups, the largest first."""
    task = state.decision
    if not isinstance(task, Grouping) or task.at != at:
        return []
    squads = [unit.id for unit in pool(state, task.side, at) for _ in range(unit.count)]
    found = []
    for threes in range(len(squads) // SLOT, -1, -1):
        rest = len(squads) - threes * SLOT
        for twos in range(rest // 2, -1, -1):
            taken = iter(squads)
            sizes = [SLOT] * threes + [2] * twos + [1] * (rest - 2 * twos)
            found.append(GroupSquads(at, tuple(tuple(next(taken) for _ in range(size)) for size in sizes)))
    return found


def group(play: Play, action: GroupSquads) -> None:
    state = play.state
    task = state.decision
    if not isinstance(task, Grouping) or task.at != action.at:
        raise IllegalAction("Squads are grouped, a hex at a time, as an enemy's fire phase begins", "7.121")
    named = Counter(each for members in action.groups for each in members)
    if named != {unit.id: unit.count for unit in pool(state, task.side, task.at)}:
        raise IllegalAction("Every squad in the hex belongs to exactly one group", "7.121")
    if not all(1 <= len(members) <= SLOT for members in action.groups):
        raise IllegalAction(f"A group has 1 to {SLOT} squads", "7.121")
    state.settle()
    play.events.append(Grouped(state.turn, "7.121", task.at, task.side, _form(play, action)))


def split(play: Play, action: Split) -> None:
    unit = _own_infantry(play.state, action.unit)
    if not 1 <= action.count < unit.count:
        raise IllegalAction("A split must leave at least one squad in each counter", "5.023")
    if unit.berth:
        raise IllegalAction("Riders dismount before they regroup", "5.023")
    if play.state.phase != "setup":
        play.reveal(unit)
    divide(play, unit, action.count, "5.023")


def combine(play: Play, action: Combine) -> None:
    unit, other = _own_infantry(play.state, action.unit), _own_infantry(play.state, action.other)
    if reason := _combine_refusal(play.state, unit, other):
        raise IllegalAction(reason, "5.023")
    if play.state.phase != "setup":
        play.reveal(unit)
        play.reveal(other)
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
    unit.stopped |= other.stopped
    for name in play.burden(other):
        play.flag(name, Flag(None, unit.side, unit.id))
    state.put(other, None)
    del state.units[other.id]
    play.events.append(Combined(state.turn, "5.023", unit.id, other.id, unit.count))


def form_teams(play: Play) -> None:
    """For one fire phase. An owner whose squads could come under fire is asked; the rest go in threes."""
    state = play.state
    asked = []
    for at, stack in list(state.stacks.items()):
        for unit in stack:
            unit.team = unit.id if unit.berth in (None, "cargo") else state.units[unit.carrier or 0].riders[0]
        if len(stack) == 1 and (stack[0].count == 1 or state.setting.stacking == 1):
            continue
        present = {unit.side for unit in stack if unit.kind.role == "infantry"}
        for side in filter(present.__contains__, state.setting.sides):
            _pack(
                [
                    u
                    for u in stack
                    if u.side == side and u.hidden and u.kind.role == "infantry" and not u.berth
                ]
            )
            counters = pool(state, side, at)
            if side == state.side:
                _pack(counters)
            elif state.setting.stacking > 1 and sum(u.count for u in counters) > 1 and _is_exposed(state, at):
                asked.append(Grouping(side, at))
            elif len(counters) > 1:
                _form(play, usual_grouping(state, side, at))
    state.push(*asked)


def _is_exposed(state: State, at: Place) -> bool:
    """A hidden unit counts whatever it is, or the question would give it away."""
    return any(
        unit.at is not None and DISTANCE[unit.at - at] <= weapon.range
        for unit in state.fielded[state.side]
        for weapon in unit.kind.weapons.values()
    ) or any(unit.hidden for unit in state.fielded[state.side])


def _pack(counters: list[Unit]) -> None:
    """Teams of whole counters."""
    left = sorted((unit for unit in counters if not unit.apart), key=lambda unit: -unit.count)
    while left:
        leader = left.pop(0)
        room = SLOT - leader.count
        while member := next((unit for unit in left if unit.count <= room), None):
            left.remove(member)
            member.team = leader.team
            room -= member.count


def _form(play: Play, grouping: GroupSquads) -> tuple[tuple[int, ...], ...]:
    teams = []
    for members in grouping.groups:
        counters = []
        for unit_id, count in Counter(members).items():
            unit = play.state.units[unit_id]
            counters.append(unit if count == unit.count else divide(play, unit, count, "7.121"))
        for unit in counters:
            unit.team = counters[0].id
        teams.append(tuple(unit.id for unit in counters))
    return tuple(teams)


def divide(play: Play, unit: Unit, count: int, rule: str) -> Unit:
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


def _terms(unit: Unit) -> object:
    return unit.budget, unit.fixed, unit.package, unit.came_with


def _combine_refusal(state: State, unit: Unit, other: Unit) -> str | None:
    if unit is other or unit.at != other.at:
        return "Only two counters in the same hex can combine"
    if unit.kind.role != "infantry" or unit.kind is not other.kind:
        return "Only infantry of the same type can share a counter"
    if unit.berth or other.berth:
        return "Riders dismount before they regroup"
    if unit.count + other.count > unit.kind.figures.squads:
        return f"A counter holds at most {unit.kind.figures.squads} squads"
    named = unit.origin != other.origin and not state.setting.named.isdisjoint((unit.origin, other.origin))
    if (
        named
        or (unit.dormant, unit.visited) != (other.dormant, other.visited)
        or (unit.at is None and unit.ticket != other.ticket)
        or (unit.group, unit.tags, unit.points) != (other.group, other.tags, other.points)
    ):
        return "The scenario counts these squads separately; they can still share a hex and defend together"
    if state.phase == "setup" and _terms(unit) != _terms(other):
        return "Squads that were given, placed or paid for differently can combine once play begins"
    return None
