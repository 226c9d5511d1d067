"""How good a position is for a side, from 0 to 1."""

from __future__ import annotations

from math import exp

from .....engine.places import DISTANCE
from ...kinds import TREADS
from ...state import State
from ...unit import DECOYS, Unit
from ..outlook import Outlook
from .raid import raid_in

# Where losses are scored, what a unit still on the map is worth besides, as a share of its worth.
_STILL_USEFUL = 0.5
# The share of its points that a unit forgoes for each turn that it is from where the scenario wants it.
_DELAY = 0.06
_DISABLED = 0.6
# A lead of this share of all the forces' worth is odds of e to 1.
_TELLING_LEAD = 0.15
# What winning adds to the log-odds, and each degree of victory beyond the first.
_VICTORY, _DEGREE = 1.5, 0.5


class Judge:
    """Good for the positions that can follow from one."""

    def __init__(self, state: State, side: str) -> None:
        self._side, self._outlook = side, Outlook(state, side)
        raid = raid_in(state, self._outlook)
        # The raid was what the game was about, and it is over.
        self.epilogue = raid is not None and raid.is_over(state)
        self.raid = None if self.epilogue else raid
        # A set-up has yet to buy the forces that a lead is measured against.
        self._scale = self._stakes(state) if state.turn else None
        self._start = self._lead(state) if state.turn and not self.raid else 0.0

    def is_settled(self, state: State) -> bool:
        return state.result is not None or (self.raid is not None and self.raid.is_over(state))

    def value(self, state: State, softness: float = 1) -> float:
        """The softer, the more a wide margin counts beside a bare win."""
        return 1 / (1 + exp(-max(-30, min(self._odds(state) / softness, 30))))

    def _odds(self, state: State) -> float:
        result, raid = state.result, self.raid
        if raid and (result is None or raid.is_over(state)):
            odds = raid.odds(state, self._outlook) * (1 if raid.side == self._side else -1)
            if result is None or result.winner is None or (odds > 0) == (result.winner == self._side):
                return odds
        odds = (self._lead(state) - self._start) / (self._scale or self._stakes(state))
        if result and result.winner:
            levels = state.setting.scenario.victory.levels
            degree = next((level.degree for level in levels if level.name == result.level), 1)
            odds += (_VICTORY + _DEGREE * (degree - 1)) * (1 if result.winner == self._side else -1)
        return odds

    def _stakes(self, state: State) -> float:
        return _TELLING_LEAD * max(sum(max(unit.points, 1) * unit.count for unit in state.roster()), 20)

    def _lead(self, state: State) -> float:
        """In victory points: the score, the forces that are left, and how near they are to their goals."""
        points, outlook = state.setting.referee.score(state), self._outlook
        rivals = [score for side, score in points.items() if side != self._side]
        lead: float = points.get(self._side, 0) - max(rivals, default=0)
        share = _STILL_USEFUL if points else 1
        objectives = {side: outlook.objectives(state, side) for side in state.order}
        for unit in state.units.values():
            if unit.kind.role in DECOYS or unit.fate not in ("waiting", "on_map", "escaped"):
                continue
            worth = share * self._worth(state, unit)
            if unit.at is not None and unit.kind.move and unit.side in objectives:
                goal = outlook.bound_for(unit, unit.at, objectives[unit.side])
                turns = (
                    0 if goal is None else DISTANCE[goal - unit.at] / (unit.kind.move + unit.kind.second_move)
                )
                worth -= min(_DELAY * turns, share) * unit.points * unit.count
            lead += worth if unit.side == self._side else -worth
        return lead

    def _worth(self, state: State, unit: Unit) -> float:
        outlook = self._outlook
        if unit.kind.role == "ogre":
            parts = {TREADS: unit.treads, **unit.weapons}
            return sum(outlook.part_worth(state, unit, part) * count for part, count in parts.items())
        worth = outlook.worth(state, unit) * unit.count
        if whole := unit.kind.figures.structure:
            worth *= 0.5 + 0.5 * min(1, unit.structure / whole)
        return worth * _DISABLED if unit.disabled or unit.stuck else worth
