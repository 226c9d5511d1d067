"""Victory levels that decide nothing, and scoring that does not mean what it says."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil

from ..engine.bounds import Bounds
from ..engine.solving import can_hold
from ..engine.survey import Survey
from ..model.expressions import ALWAYS, Condition, Lead, Logic, Points
from ..model.problems import Fix, Problem, Where, figure, listed, warning
from ..model.victory import Level
from ..model.walk import records

_LONGEST_GAME = 1000


def victory_problems(survey: Survey) -> Iterator[Problem]:
    victory, bounds = survey.scenario.victory, Bounds(survey)
    if not victory.levels:
        message = "There are no victory levels, so every game is a draw. Add a level for each side."
        yield warning("no-levels", message, Where(part="victory"))
    for place, level in enumerate(victory.levels):
        if can_hold(level.when, bounds) and not _shows(bounds, level, victory.levels[:place]):
            yield _hidden(survey, bounds, place)
    last = None if victory.last_turn is None else survey.value(victory.last_turn)
    if last is not None and last > victory.turn_cap:
        message = (
            f"The last turn is {figure(last)}, but games are stopped unfinished after turn "
            f"{victory.turn_cap}. "
            "Raise the turn cap, or end the game sooner."
        )
        label = f"Raise the turn cap to {ceil(last)}"
        fix = survey.mend.change(label, victory, turn_cap=ceil(last)) if last <= _LONGEST_GAME else None
        yield warning("last-turn-beyond-cap", message, Where(part="victory"), fix)
    yield from _scores(survey)


def _shows(bounds: Bounds, level: Level, earlier: tuple[Level, ...]) -> bool:
    others: tuple[Condition, ...] = tuple(each.when for each in earlier)
    return can_hold(Logic(conditions=(level.when, Logic(of="none", conditions=others))), bounds)


def _hidden(survey: Survey, bounds: Bounds, place: int) -> Problem:
    levels = survey.scenario.victory.levels
    level, hiders = levels[place], levels[:place]
    for each in reversed(levels[:place]):
        fewer = tuple(other for other in hiders if other is not each)
        hiders = hiders if _shows(bounds, level, fewer) else fewer
    names = listed([f"“{each.name}”" for each in hiders])
    if len(hiders) > 1:
        why = "come first, and one of them holds whenever it does"
    elif hiders[0].when == ALWAYS:
        why = "comes first and has no condition"
    else:
        why = "comes first and holds whenever it does"
    message = (
        f"The victory level “{level.name}” is never the result, because {names} {why}. "
        "Reorder them, or change the condition."
    )
    return warning(
        "hidden-level", message, Where(part="level", id=level.id), _moved_up(survey, bounds, level, hiders)
    )


def _moved_up(survey: Survey, bounds: Bounds, level: Level, hiders: tuple[Level, ...]) -> Fix | None:
    """Unless it would then hide one of them."""
    victory = survey.scenario.victory
    order = [each for each in victory.levels if each is not level]
    order.insert(order.index(hiders[0]), level)
    if all(_shows(bounds, each, tuple(order[: order.index(each)])) for each in (level, *hiders)):
        return survey.mend.change("Move it up", victory, levels=order)
    return None


def _scores(survey: Survey) -> Iterator[Problem]:
    for number, score in enumerate(survey.scenario.victory.scoring, 1):
        where = Where(part="score", id=score.id)
        if any(isinstance(each, Points | Lead) for each in records(score)):
            message = (
                f"Scoring rule {number} depends on the victory points, of which it is part. It will see "
                "only the "
                "standard points and those that triggers give."
            )
            yield warning("circular-score", message, where)
        if score.units and score.per:
            message = (
                f"Scoring rule {number} counts both units and other things, and only the units will score."
            )
            yield warning(
                "ignored-filter", message, where, survey.mend.change("Count only the units", score, per=None)
            )
