"""Victory levels that decide nothing."""

from __future__ import annotations

from collections.abc import Iterator

from ..engine.survey import Survey
from ..model.expressions import Condition, Logic
from ..model.problems import Problem, Where, warning


def victory_problems(survey: Survey) -> Iterator[Problem]:
    victory = survey.scenario.victory
    if not victory.levels:
        message = "There are no victory levels, so every game is a draw. Add a level for each side."
        yield warning("no-levels", message, Where(part="victory"))
    for place, level in enumerate(victory.levels):
        for earlier in victory.levels[:place]:
            if _always(earlier.when) or earlier.when == level.when:
                why = "has no condition" if _always(earlier.when) else "has the same condition"
                message = (
                    f"The victory level “{level.name}” is never the result, because “{earlier.name}” comes "
                    f"first and {why}. Reorder them, or change the condition."
                )
                yield warning("hidden-level", message, Where(part="level", id=level.id))
                break
    last = None if victory.last_turn is None else survey.value(victory.last_turn)
    if last is not None and last > victory.turn_cap:
        message = (
            f"The last turn is {last:g}, but games are stopped unfinished after turn {victory.turn_cap}. "
            "Raise the turn cap, or end the game sooner."
        )
        yield warning("last-turn-beyond-cap", message, Where(part="victory"))


def _always(condition: Condition) -> bool:
    if not isinstance(condition, Logic):
        return False
    if condition.of == "none":
        return not condition.conditions
    return (all if condition.of == "all" else any)(map(_always, condition.conditions))
