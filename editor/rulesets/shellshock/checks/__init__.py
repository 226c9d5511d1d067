"""Problems that only the Shellshock rules can see. They ask the engine, so they cannot disagree with it."""

from __future__ import annotations

from collections.abc import Iterator

from ....engine.survey import Survey
from ....model.problems import Problem, has_errors
from ....model.scenario import Scenario
from .. import soundness
from .muster import Muster, scoring_problems
from .objectives import objective_problems
from .options import option_problems
from .placement import placement_problems
from .room import room_problems


def problems(scenario: Scenario) -> Iterator[Problem]:
    # The rule set lists these checks, so it cannot be imported before them.
    from .. import SHELLSHOCK

    sheets = list(soundness.problems(scenario))
    yield from sheets
    muster = Muster(Survey(scenario, SHELLSHOCK))
    found = [*placement_problems(muster), *room_problems(muster)]
    yield from found
    # Until each side has sound vehicles and somewhere to start, all that refers to them would be reported.
    armed = {unit.side for unit in muster.everyone}
    if muster.sides[1:] and armed.issuperset(muster.sides) and not has_errors((*sheets, *found)):
        yield from option_problems(muster)
        yield from scoring_problems(muster)
        yield from objective_problems(muster)
