"""The score, the end of the game and who won, from a scenario's victory conditions."""

from __future__ import annotations

from collections.abc import Mapping

from ..model.scenario import Scenario
from ..model.zones import Zone
from .game import Result
from .places import Area
from .questions import Questions
from .roster import Position


class Referee:
    def __init__(self, scenario: Scenario, areas: Mapping[Zone, Area]) -> None:
        self._victory = victory = scenario.victory
        self._sides = [side.id for side in scenario.sides]
        # A scoring rule that asks for points gets the standard ones, or it would depend on itself.
        scoring = Questions(scenario, areas, self._standard_points)
        self._scores = [
            (score.side, scoring.selector(score.units), scoring.number(score.points))
            for score in victory.scoring
        ]
        self.questions = ask = Questions(scenario, areas, self.points)
        self._ends = [ask.condition(condition) for condition in victory.ends]
        self._last_turn = None if victory.last_turn is None else ask.number(victory.last_turn)
        self._levels = [(level, ask.condition(level.when)) for level in victory.levels]
        self.uses_points = victory.standard_points or bool(victory.scoring)

    def points(self, position: Position, side: str) -> int:
        earned = sum(
            piece.count * worth(position, position.turn if piece.fate_turn is None else piece.fate_turn)
            for scorer, passes, worth in self._scores
            if scorer == side
            for piece in position.roster()
            if passes(piece)
        )
        return self._standard_points(position, side) + round(earned)

    def score(self, position: Position) -> dict[str, int]:
        """Points by side; empty where the scenario does not use them."""
        return {side: self.points(position, side) for side in self._sides} if self.uses_points else {}

    def last_turn(self, position: Position) -> float | None:
        return self._last_turn(position, position.turn) if self._last_turn else None

    def result_now(self, position: Position) -> Result | None:
        """The result, if the game ends here and now."""
        # Rule 1.02: play goes on until one force is gone.
        alone = sum(map(position.is_present, self._sides)) <= 1
        if alone or any(ends(position, position.turn) for ends in self._ends):
            return self.outcome(position)
        return None

    def result_after_turn(self, position: Position) -> Result | None:
        """The result, if the game turn that every side has just played is the last."""
        last = self.last_turn(position)
        if last is not None and position.turn >= last:
            return self.outcome(position)
        if position.turn >= self._victory.turn_cap:
            return Result(False, None, None, position.turn, self.score(position))
        return None

    def outcome(self, position: Position) -> Result:
        """How the game would stand if it ended now."""
        for level, holds in self._levels:
            if holds(position, position.turn):
                return Result(True, level.winner, level.name, position.turn, self.score(position))
        return Result(True, None, self._victory.draw, position.turn, self.score(position))

    def _standard_points(self, position: Position, side: str) -> int:
        return position.standard_points(side) if self._victory.standard_points else 0
