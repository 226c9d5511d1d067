"""Problems that only the Ogre rules can see. They ask the engine itself, so they cannot disagree with it."""

from __future__ import annotations

from collections.abc import Iterator

from ....engine.survey import Survey
from ....model.problems import Problem, has_errors
from ....model.scenario import Scenario
from .objectives import objective_problems
from .opening import Opening
from .placement import entry_problems, fixed_problems, player_problems
from .room import room_problems


def problems(scenario: Scenario) -> Iterator[Problem]:
    # The rule set lists these checks, so it cannot be imported before them.
    from .. import OGRE

    opening = Opening(Survey(scenario, OGRE))
    found = [
        *fixed_problems(opening),
        *entry_problems(opening),
        *room_problems(opening),
        *player_problems(opening),
    ]
    yield from found
    # Where a unit can get to means nothing until it has somewhere to start.
    if not has_errors(found):
        yield from objective_problems(opening)
