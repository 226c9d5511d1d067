"""Problems that only the Ogre rules can see. They ask the engine itself, so they cannot disagree with it."""

from __future__ import annotations

from collections.abc import Iterator

from ....engine.survey import Survey
from ....model.base import find
from ....model.problems import Problem, has_errors, listed
from ....model.scenario import Scenario
from .ambush import ambush_problems
from .constraints import constraint_problems
from .entries import entry_problems
from .objectives import objective_problems
from .opening import Opening, Taken, package_choices
from .placement import fixed_problems, player_problems
from .room import room_problems
from .scoring import scoring_problems
from .suggestions import deployment_problems, rehearsal_problems
from .travel import Travel


def problems(scenario: Scenario) -> Iterator[Problem]:
    # The rule set lists these checks, so it cannot be imported before them.
    from .. import OGRE

    if not scenario.sides:
        return
    survey = Survey(scenario, OGRE)
    opening = Opening(survey)
    found = [*_setting_up(opening), *player_problems(opening)]
    yield from found
    # Until each side has forces, everything that refers to them would be reported too.
    sides = opening.bounds.sides
    if sides[1:] and {unit.side for unit in opening.units}.issuperset(sides) and not has_errors(found):
        yield from scoring_problems(opening)
    # Where a unit can get to means nothing until it has somewhere to start.
    if not has_errors(found):
        travel = Travel(opening)
        yield from objective_problems(travel)
        yield from ambush_problems(travel)
        yield from rehearsal_problems(survey)
        yield from deployment_problems(survey)


def _setting_up(whole: Opening) -> Iterator[Problem]:
    """Each choice of packages must work. A problem that only some have says which."""
    survey, choices = whole.survey, package_choices(whole.survey.scenario)
    found: dict[str, tuple[Problem, list[Taken]]] = {}
    for taken in choices:
        opening = Opening(survey, taken) if taken else whole
        for check in (fixed_problems, entry_problems, room_problems, constraint_problems):
            for problem in check(opening):
                # A game under way may have wrecked the way in, and still goes on.
                if check is entry_problems and survey.scenario.resumption:
                    problem = problem.changed(severity="warning")
                found.setdefault(f"{problem.where} {problem.message}", (problem, []))[1].append(taken)
    for problem, where in found.values():
        to_blame = [each for each in where[0] if all(each in taken for taken in where)]
        names = [
            _package_name(survey, *each) for each in to_blame if any(each not in taken for taken in choices)
        ]
        yield (
            problem.changed(message=f"If {listed(names)} is chosen: {problem.message}") if names else problem
        )


def _package_name(survey: Survey, group_id: str, package_id: str) -> str:
    choices = (choice for group in survey.scenario.groups if group.id == group_id for choice in group.choices)
    return next(f"“{package.name}”" for choice in choices if (package := find(choice.packages, package_id)))
