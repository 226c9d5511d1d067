"""The checks that need no game to be played."""

from __future__ import annotations

from collections.abc import Iterator

from ..edits.boards.baking import baked
from ..engine.ruleset import Ruleset
from ..engine.survey import Survey
from ..maps.assemble import assemble, layout_of
from ..model.board import Board
from ..model.errors import InputError
from ..model.overlay import Overlay
from ..model.problems import Problem, Where, error, has_errors, warning
from ..model.scenario import Scenario
from ..rulesets import RULESETS, ruleset
from .budgets import budget_problems
from .designs import design_problems
from .figures import figure_problems, parameter_problems
from .forces import force_problems
from .omissions import omission_problems
from .references import map_problems, reference_problems
from .resumption import resumption_problems
from .seams import edge_problems, seam_problems
from .sides import role_problems, side_problems
from .timing import table_problems, timing_problems
from .variants import definition_problems, setup_problems
from .victory import victory_problems
from .zones import zone_problems

# The later checks, and the engine, rely on these finding no error.
_BASICS = (
    design_problems,
    reference_problems,
    force_problems,
    role_problems,
    figure_problems,
    table_problems,
    resumption_problems,
)


def problems(scenario: Scenario) -> list[Problem]:
    """Those of the scenario as it stands, errors first."""
    return _gathered(_problems(scenario))


def variant_problems(scenario: Scenario, known: list[Problem]) -> list[Problem]:
    """What its variants add to the `known` problems of the scenario as it stands."""
    return _gathered(setup_problems(scenario, known, problems))


def _gathered(checks: Iterator[Problem]) -> list[Problem]:
    """Never raises: a check that fails is itself a problem."""
    found: list[Problem] = []
    try:
        # One at a time, so that what was found before a failure is kept.
        for problem in checks:
            found.append(problem)
    except Exception as failure:
        found.append(internal_error("check this scenario", failure))
    return errors_first(found)


def board_problems(board: Board) -> list[Problem]:
    """A board belongs to no rule set, so it is judged by the one that suits it best."""
    surveys = (
        Survey(Scenario(title=board.name, ruleset=rules.id, map=layout_of(board)), rules)
        for rules in RULESETS.values()
        if not rules.on_table
    )
    return min(([*map_problems(survey), *edge_problems(survey)] for survey in surveys), key=len)


def workbench_problems(scenario: Scenario) -> list[Problem]:
    """For a board under edit as a scenario: those of the board that would be saved. Never raises."""
    try:
        found = board_problems(baked(scenario))
        survey = Survey(scenario, ruleset(scenario.ruleset))
        bridges = (at for bridge in survey.map.bridges() if bridge.out for at in bridge.hexes)
        if damaged := {at for at in (*survey.map.damage, *bridges) if at in survey.map}:
            message = (
                f"A board cannot hold the damage in {survey.labels(damaged)}. It will be saved as plain "
                "terrain, with the roads and rails that it cuts left out."
            )
            found.append(warning("damage-on-board", message, survey.where("map", None, damaged)))
    except Exception as failure:
        return [internal_error("check this board", failure)]
    return found


def overlay_problems(overlay: Overlay) -> list[Problem]:
    """Like a board, it is judged by the rule set that suits it best."""
    return min((list(_overlay_problems(overlay, rules)) for rules in RULESETS.values()), key=len)


def _overlay_problems(overlay: Overlay, rules: Ruleset) -> Iterator[Problem]:
    for face in overlay.faces:
        links = (kind for kinds in face.patch.links.values() for kind in kinds)
        for code, noun, used, known in (
            ("terrain", "terrain", face.patch.terrain.values(), rules.terrains),
            ("feature", "hexside feature", filter(None, face.patch.hexsides.values()), rules.features),
            ("link", "kind of route", links, rules.links),
        ):
            for name in sorted(set(used) - {term.id for term in known}):
                message = f"The {rules.name} rules have no {noun} “{name}”, used on the face “{face.name}”."
                yield error(f"unknown-{code}", message, Where(part="overlay", id=overlay.id))


def errors_first(found: list[Problem]) -> list[Problem]:
    return sorted(dict.fromkeys(found), key=lambda problem: problem.severity != "error")


def internal_error(doing: str, failure: Exception) -> Problem:
    message = (
        f"Hexwright failed to {doing} ({type(failure).__name__}: {failure}). The fault is Hexwright's; "
        "please report it, with the scenario file."
    )
    return error("internal-error", message, Where(part="scenario"))


def _problems(scenario: Scenario) -> Iterator[Problem]:
    try:
        survey = Survey(scenario, ruleset(scenario.ruleset))
    except InputError as refusal:
        yield error("unknown-ruleset", str(refusal), Where(part="scenario"))
        return
    try:
        assemble(scenario.map)
    except InputError as refusal:
        yield error("bad-map", f"The map cannot be put together. {refusal}", Where(part="map"))
        return
    if omitted := list(omission_problems(survey)):
        yield from omitted
        return
    yield from side_problems(survey)
    basics = [problem for check in _BASICS for problem in check(survey)]
    yield from basics
    yield from parameter_problems(survey)
    yield from definition_problems(survey)
    yield from seam_problems(survey)
    yield from victory_problems(survey)
    if not has_errors(basics):
        yield from budget_problems(survey)
        yield from zone_problems(survey)
        yield from timing_problems(survey)
        yield from survey.rules.checks(scenario)
