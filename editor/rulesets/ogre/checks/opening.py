"""The position before anybody sets up, and every unit that could take part."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from ....engine.dice import SeededDice
from ....engine.places import Place, hex_of
from ....engine.survey import Survey
from ....model.problems import Part, Where
from .. import riders, setup
from ..kinds import KINDS, Kind
from ..play import Play
from ..setting import Setting
from ..state import State, Unit
from ..terrain import Footing, footing


class Opening:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.setting = setting = Setting(survey.scenario)
        self.state = State(setting, fielded={side: [] for side in setting.sides})
        setup.muster(Play(self.state, SeededDice(0)))
        self._listed = {unit.id: (group, unit) for group, unit in survey.scenario.units()}
        # An off-board missile never stands on the map.
        self.given = [unit for unit in self.state.units.values() if unit.kind.role != "missile"]
        # By group and budget, one of each type that it can still afford.
        self.on_sale = {
            (force.id, purse.id): [
                setup.sample(self.state, force.id, KINDS[type_id])
                for type_id, price in purse.prices.items()
                if price <= setup.budget_left(self.state, force.id, purse.id)
            ]
            for force in setting.forces.values()
            for purse in force.purses.values()
        }
        self._grounds = cache(self._sorted_by_ground)
        self._joined = cache(self._join)
        self._footings = cache(self._standing_in)

    def units(self) -> list[Unit]:
        return [*self.given, *(unit for units in self.on_sale.values() for unit in units)]

    def name(self, unit: Unit) -> str:
        if unit.origin is None:
            return f"any {unit.name} that {self.survey.side_name(unit.side)} buys"
        return self.survey.unit_name(*self._listed[unit.origin])

    def where(self, part: Part, item_id: str | None, places: Iterable[Place]) -> Where:
        return self.survey.where(part, item_id, map(hex_of, places))

    def sites(self, group: str, kind: Kind) -> frozenset[Place]:
        """The hexes of a group's zone where the terrain, and the enemy's fixed units, let a type set up."""
        grounds = enumerate(self._grounds(group))
        return self._joined(
            group, tuple(n for n, alike in grounds if setup.can_stand(self.state, kind, alike[0]))
        )

    def starts(self, unit: Unit) -> frozenset[Footing]:
        """Everywhere that a unit might first stand."""
        if unit.at is not None:
            return frozenset([footing(unit.at, unit.wet)])
        if not self.setting.forces[unit.group].arrives:
            return self._footings(self.sites(unit.group, unit.kind))
        going = self.setting.goings.get(unit.type)
        return frozenset(
            footing(step.to, step.wet) for step in (going.steps[unit.group].values() if going else ())
        )

    def trains_for(self, unit: Unit) -> list[Unit]:
        """Rule 9.07: those that could take it as cargo."""
        if not self.setting.trains:
            return []
        carriers = (mount.carrier for mount in riders.mounts(replace(self.state, side=unit.side), unit))
        return [each for each in map(self.state.units.__getitem__, carriers) if each.kind.role == "train"]

    def _sorted_by_ground(self, group: str) -> list[list[Place]]:
        """Hexes of the same ground take the same units, so a large zone needs only one of each tried."""
        force, ground = self.setting.forces[group], self.setting.ground
        held = {enemy.at for enemy in self.state.enemies(force.side)}
        alike: dict[tuple[str | None, bool, bool], list[Place]] = {}
        for at in force.area.places - held:
            track = self.setting.trains and ground.has_road(at) and bool(ground.rails(at))
            alike.setdefault((ground.terrain[at], ground.open_water[at], track), []).append(at)
        return list(alike.values())

    def _join(self, group: str, grounds: tuple[int, ...]) -> frozenset[Place]:
        return frozenset(at for number in grounds for at in self._grounds(group)[number])

    def _standing_in(self, places: frozenset[Place]) -> frozenset[Footing]:
        return frozenset(footing(at, self.setting.ground.open_water[at]) for at in places)
