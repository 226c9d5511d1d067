"""A scenario compiled for play. It holds no position."""

from __future__ import annotations

from functools import lru_cache

from ...engine.forces import Force, Gateway
from ...engine.places import Place, areas
from ...engine.referee import Referee
from ...engine.ruleset import Option
from ...maps.assemble import assemble
from ...maps.hexmap import WATER
from ...model.base import FrozenDict
from ...model.expressions import Selector
from ...model.scenario import OptionValue, Scenario
from ...model.walk import records
from . import palette, routes
from .kinds import FIGURES, KINDS, SLOT
from .terrain import Going, Ground

_REMEMBERED_SEARCHES = 4096


class Setting:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.sides = tuple(side.id for side in scenario.sides)
        self.setup_order = tuple(scenario.setup_order())
        self.map = assemble(scenario.map)
        self.ground = Ground(self.map)
        self.areas = areas(scenario, self.map)
        self.referee = Referee(scenario, self.areas)
        ask = self.referee.questions
        self.forces = {
            group.id: Force(group, ask, self.areas, palette.CATALOGUE) for group in scenario.groups
        }
        self.gateways = {way_out.id: Gateway(way_out, ask, self.areas) for way_out in scenario.exits}
        self.stacking = int(self._option(palette.STACKING))
        # The room in a hex for each side, in squads.
        self.room = self.stacking * SLOT
        self.helpless_ogres_lost = bool(self._option(palette.HELPLESS_OGRES_LOST))
        # By unit type; one that never moves has none.
        self.goings = self._goings()
        # Units that the scenario asks about by name, so their squads cannot mingle with others.
        asked = records((scenario.victory, scenario.exits, scenario.groups))
        self.named = frozenset(each.unit for each in asked if isinstance(each, Selector) and each.unit)
        self.spread = lru_cache(_REMEMBERED_SEARCHES)(routes.spread)

    def _option(self, option: Option) -> OptionValue:
        return self.scenario.options.get(option.id, option.default)

    def _entrances(self, group: str) -> tuple[Place, ...]:
        return self.forces[group].area.ordered

    def _goings(self) -> dict[str, Going]:
        shared = {name: Going(self.ground, each, self._entrances) for name, each in FIGURES.mobility.items()}
        goings = {kind.id: shared[kind.mobility] for kind in KINDS.values() if kind.mobility}
        if not self._option(palette.SUPERHEAVY_IN_WATER):
            for kind in KINDS.values():
                if kind.water == "submerges" and kind.role != "ogre":
                    mobility = goings[kind.id].mobility
                    dry = FrozenDict({name: each for name, each in mobility.terrain.items() if name != WATER})
                    mobility = mobility.changed(name="Superheavies", terrain=dry)
                    goings[kind.id] = Going(self.ground, mobility, self._entrances)
        return goings
