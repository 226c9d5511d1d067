"""The score, the end of the game and who won, from a scenario's victory conditions."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from ..model.scenario import Scenario
from ..model.victory import Score
from ..model.zones import Zone
from .game import Result
from .places import Area
from .questions import Questions
from .roster import Position


class Referee:
    def __init__(self, scenario: Scenario, areas: Mapping[Zone, Area]) -> None:
        self._victory = victory = scenario.victory
        self._sides = [side.id for side in scenario.sides if not side.neutral]
        # A scoring rule that asks for points gets all but its own kind, or it would depend on itself.
        scoring = Questions(scenario, areas, self._other_points)
        self._scores = [(score, _compiled(score, scoring)) for score in victory.scoring]
        self.questions = ask = Questions(scenario, areas, self.points)
        self._ends = [ask.condition(condition) for condition in victory.ends]
        self._last_turn = None if victory.last_turn is None else ask.number(victory.last_turn)
        self._consent = None if victory.consent is None else ask.number(victory.consent)
        self._levels = [(level, ask.condition(level.when)) for level in victory.levels]
        awards = any(effect.kind == "points" for each in scenario.triggers for effect in each.effects)
        self.uses_points = victory.standard_points or bool(victory.scoring) or awards

    def points(self, position: Position, side: str) -> int:
        earned = sum(worth(position) for score, worth in self._scores if score.side == side)
        return self._other_points(position, side) + round(earned)

    def earnings(self, position: Position) -> list[tuple[Score, float]]:
        """What each scoring rule is worth now."""
        return [(score, worth(position)) for score, worth in self._scores]

    def score(self, position: Position) -> dict[str, int]:
        """Points by side; empty where the scenario does not use them."""
        return {side: self.points(position, side) for side in self._sides} if self.uses_points else {}

    def last_turn(self, position: Position) -> float | None:
        return self._last_turn(position, position.turn) if self._last_turn else None

    def may_agree(self, position: Position) -> bool:
        """It has been quiet for long enough that the sides may agree to stop."""
        quiet = position.turn - 1 - position.ledger.fought
        return self._consent is not None and quiet >= self._consent(position, position.turn)

    def result_now(self, position: Position) -> Result | None:
        """The result, if the game ends here and now."""
        if position.ledger.late is not None:
            return self._on_time(position)
        # Rule 1.02: play goes on until one force is gone.
        present = 0
        for side in self._sides:
            present += position.is_present(side)
        if present <= (not self._victory.plays_on) or position.ledger.ended:
            return self.outcome(position)
        for ends in self._ends:
            if ends(position, position.turn):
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

    def _on_time(self, position: Position) -> Result:
        others = (side for side in self._sides if side != position.ledger.late)
        best = max(
            others, key=lambda side: (position.is_present(side), self.points(position, side)), default=None
        )
        return Result(True, best, self._victory.timeout, position.turn, self.score(position))

    def _other_points(self, position: Position, side: str) -> int:
        standard = position.standard_points(side) if self._victory.standard_points else 0
        return standard + position.ledger.awarded.get(side, 0)


def _compiled(score: Score, ask: Questions) -> Callable[[Position], float]:
    worth, holds = ask.number(score.points), ask.condition(score.when)
    passes = None if score.units is None else ask.selector(score.units)
    things = None if score.per is None else ask.tally(score.per)

    def earned(position: Position) -> float:
        now = position.turn
        if not holds(position, now):
            return 0
        if passes:
            pieces = filter(passes, position.roster())
            return sum(each.count * worth(position, each.fate_turn or now) for each in pieces)
        return sum(worth(position, turn) for turn in things(position)) if things else worth(position, now)

    return earned
