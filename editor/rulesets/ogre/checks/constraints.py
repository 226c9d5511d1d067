"""Set-up limits and placement rules that cannot be met. Each test is of something that any set-up needs, so
an error is never false; rules that clash in subtler ways are left to the trial games."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from math import ceil, inf

from ....engine.bounds import identity
from ....engine.places import DISTANCE, Place, hex_of
from ....model.base import find
from ....model.expressions import Number, Selector
from ....model.forces import CoverEvery, Group, Limit, PerHex, Spacing
from ....model.problems import Problem, counted, error, figure
from ..palette import MEASURES
from ..terrain import CRATER
from ..unit import Unit
from .opening import Opening
from .room import to_place
from .spacing import can_space


def constraint_problems(opening: Opening) -> Iterator[Problem]:
    for group in opening.survey.scenario.groups:
        if not group.arrival and (group.limits or group.constraints):
            yield from _Force(opening, group).problems()


class _Force:
    def __init__(self, opening: Opening, group: Group) -> None:
        self._opening, self._group, self._mend = opening, group, opening.survey.mend
        self._name = opening.survey.group_name(group)
        self._fixed = [
            (unit, unit.at) for unit in opening.given if unit.group == group.id and unit.at is not None
        ]
        self._loose = [unit for unit in to_place(opening, group) if opening.sites(unit)]

    def problems(self) -> Iterator[Problem]:
        for rule in (*self._group.limits, *self._group.constraints):
            if identity(rule.units) != rule.units:
                continue
            match rule:
                case Limit():
                    yield from self._limit(rule)
                case Spacing():
                    yield from self._spacing(rule)
                case PerHex():
                    yield from self._per_hex(rule)
                case CoverEvery():
                    yield from self._cover(rule)

    def _span(self, number: Number) -> tuple[float, float]:
        return self._opening.bounds.at_setup(number)

    def _chosen(self, selector: Selector) -> tuple[list[tuple[Unit, Place]], list[Unit]]:
        passes = self._opening.setting.referee.questions.selector(selector)
        return [each for each in self._fixed if passes(each[0])], list(filter(passes, self._loose))

    def _counters(self, units: list[Unit]) -> list[frozenset[Place]]:
        """The sites of each counter, with squads made up into as few as may be."""
        squads: Counter[tuple[str, frozenset[Place], int]] = Counter()
        for unit in units:
            squads[unit.type, self._opening.sites(unit), unit.kind.figures.squads] += unit.count
        return [sites for (_, sites, most), count in squads.items() for _ in range(ceil(count / most))]

    def _limit(self, limit: Limit) -> Iterator[Problem]:
        opening, (fixed, loose) = self._opening, self._chosen(limit.units)
        zone, most = opening.setting.areas[limit.zone].places, self._span(limit.most)[1]
        inside = [(unit, at) for unit, at in fixed if at in zone]
        load = sum(unit.measure(limit.measure) for unit, _ in inside)
        forced = load + self._least_inside(loose, zone, limit.measure)
        if forced <= max(most, 0):
            return
        measure, place = (
            find(MEASURES, limit.measure),
            opening.survey.zone_name(limit.zone, "part of the map"),
        )
        assert measure is not None
        if load > most:
            fault = f"breaks its limit in {place}: its {measure.name.lower()} there is {load}"
            cure, places = "Move some units out", [at for _, at in inside]
        else:
            fault = (
                f"cannot keep to its limit in {place}: its {measure.name.lower()} there must be at least "
                f"{forced}"
            )
            cure, places = "Give it more room elsewhere", list(zone)
        message = f"{self._name} {fault}, and may be {figure(most)}. {cure}, or raise the limit."
        fix = (
            self._mend.change(f"Raise the limit to {forced}", limit, most=forced) if forced <= 10**6 else None
        )
        yield error("over-limit", message, opening.where("group", self._group.id, places), fix)

    def _least_inside(self, units: list[Unit], zone: frozenset[Place], measure: str) -> int:
        """What must stand in a zone once all the room outside it is filled with the largest."""
        opening, outside = self._opening, frozenset[Place]()
        load, free = 0.0, []
        for unit in units:
            if opening.sites(unit) <= zone:
                load += unit.measure(measure)
            elif unit.bulk:
                free.append(unit)
                outside |= opening.sites(unit) - zone
        room = sum(
            max(0, opening.setting.room - sum(each.bulk for each in opening.state.stack(at)))
            for at in outside
        )
        for unit in sorted(free, key=lambda unit: -unit.measure(measure) / unit.bulk):
            load += unit.measure(measure) * (1 - min(room, unit.bulk) / unit.bulk)
            room = max(0, room - unit.bulk)
        return ceil(load - 1e-9)

    def _spacing(self, rule: Spacing) -> Iterator[Problem]:
        (fixed, loose), distance = self._chosen(rule.units), self._span(rule.distance)[0]
        choices = [*(frozenset([at]) for _, at in fixed), *self._counters(loose)]
        if len(choices) < 2 or distance <= 0 or can_space(choices, distance):
            return
        opening, apart = self._opening, counted(distance, "hex", "hexes")
        pairs = combinations(fixed, 2)
        if near := next(((a, b) for a, b in pairs if DISTANCE[a[1] - b[1]] < distance), None):
            (one, here), (other, there) = near
            gap, places = DISTANCE[here - there], [here, there]
            fault = (
                f"{opening.name(one)} and {opening.name(other)} must be {apart} apart, and are {gap}. Move "
                "one"
            )
        else:
            places = list(frozenset[Place]().union(*choices))
            fault = f"{self._name} has no way to set up {len(choices)} units {apart} apart. Enlarge its zone"
        possible, too_far = 0, ceil(distance)
        while too_far - possible > 1:
            middle = (possible + too_far) // 2
            possible, too_far = (middle, too_far) if can_space(choices, middle) else (possible, middle)
        fix = self._mend.change(f"Make the spacing {possible}", rule, distance=possible) if possible else None
        where = opening.where("group", self._group.id, places)
        yield error("cannot-space", f"{fault}, or lessen the spacing.", where, fix)

    def _per_hex(self, rule: PerHex) -> Iterator[Problem]:
        opening, (fixed, loose) = self._opening, self._chosen(rule.units)
        most, counters = self._span(rule.most)[1], self._counters(loose)
        standing = Counter(at for _, at in fixed)
        needed = max(standing.values(), default=0)
        places = [at for at, count in standing.items() if count > most]
        fault = f"has {needed} such counters in {opening.setting.ground.label(min(places, default=0))}"
        for sites in dict.fromkeys(counters):
            crowd = sum(each <= sites for each in counters) + sum(
                standing[at] for at in standing.keys() & sites
            )
            if (depth := ceil(crowd / len(sites))) > needed:
                needed, places = depth, list(sites)
                fault = f"has {crowd} such counters for {counted(len(sites), 'hex', 'hexes')}"
        if needed > most:
            message = (
                f"{self._name} may start with only {counted(most, 'counter')} in a hex, but {fault}. "
                "Spread them over more hexes, or allow more in each."
            )
            fix = self._mend.change(f"Allow {needed} in a hex", rule, most=needed)
            yield error("crowded-hex", message, opening.where("group", self._group.id, places), fix)

    def _cover(self, rule: CoverEvery) -> Iterator[Problem]:
        opening, group = self._opening, self._group
        bare, units = self._bare(rule), self._coverers(rule)
        zone = opening.survey.zone_name(rule.zone, "a zone")
        subject = f"{self._name} must put a unit in every hex of {zone}"
        if barred := bare.difference(*set(map(opening.sites, units))):
            labels = opening.survey.labels(map(hex_of, barred))
            message = f"{subject}, but has none that may set up in {labels}. Change the zones, or the units."
            yield error("cannot-cover", message, opening.where("group", group.id, barred))
            return
        ids = set(map(id, units))
        # Other zones that only these same units can cover draw on them too.
        covers = (each for each in group.constraints if isinstance(each, CoverEvery))
        rivals = [
            each for each in covers if each is not rule and ids.issuperset(map(id, self._coverers(each)))
        ]
        wanted = bare.union(*map(self._bare, rivals))
        have = opening.most(lambda unit: unit.count * (id(unit) in ids))
        if bare and have < inf and len(wanted) > int(have + 1e-9):
            others = " and in the other zones that it must cover" * (wanted != bare)
            message = (
                f"{subject}{others}: {counted(len(wanted), 'hex', 'hexes')} to fill, and at most "
                f"{counted(int(have + 1e-9), 'such unit')}. Add units, or shrink the zone."
            )
            yield error("cannot-cover", message, opening.where("group", group.id, wanted))
        for other in group.constraints:
            if isinstance(other, Spacing) and identity(other.units) == other.units:
                distance = self._span(other.distance)[0]
                is_bound = all(map(opening.who(other.units), units))
                if is_bound and not can_space([frozenset([at]) for at in bare], distance):
                    message = (
                        f"{subject}, but also keep those units {counted(distance, 'hex', 'hexes')} apart. "
                        "Drop one of the two rules."
                    )
                    yield error("cannot-cover", message, opening.where("group", group.id, bare))

    def _bare(self, rule: CoverEvery) -> frozenset[Place]:
        """Craters, and hexes that an enemy holds, are excused."""
        opening, passes = self._opening, self._opening.who(rule.units)
        places, terrain = opening.setting.areas[rule.zone].places, opening.setting.ground.terrain
        done = {at for unit, at in self._fixed if passes(unit)}
        done.update(
            unit.at for unit in opening.given if unit.side != self._group.side and unit.at is not None
        )
        return frozenset(at for at in places - done if terrain[at] != CRATER)

    def _coverers(self, rule: CoverEvery) -> list[Unit]:
        opening, passes = self._opening, self._opening.who(rule.units)
        own = (unit for unit in opening.units if unit.group == self._group.id and unit.at is None)
        at_setup = (
            unit for unit in own if not (opening.source(unit).entries or opening.source(unit).appears)
        )
        return list(filter(passes, at_setup))
