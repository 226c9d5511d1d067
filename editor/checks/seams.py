"""Boards that do not meet their neighbours."""

from __future__ import annotations

from collections.abc import Iterator

from ..edits.seams import join_seams
from ..engine.survey import Survey
from ..maps.seams import mismatches
from ..maps.standard import SIDE, edge_faults, has_standard_shape
from ..model.problems import Problem, warning

# One fix serves every seam and can be long, so only the first problems carry it.
_MOST_OFFERS = 12


def seam_problems(survey: Survey) -> Iterator[Problem]:
    found, scenario = mismatches(survey.map), survey.scenario
    joined = join_seams(scenario, survey.rules.road_costs) if found else scenario
    fix = None if joined is scenario else survey.mend.become("Join up all the seams", joined)
    for number, mismatch in enumerate(found):
        first, second = map(survey.map.frame.code, mismatch.placements)
        faults = [f"their terrain differs in {survey.labels(mismatch.terrain)}"] if mismatch.terrain else []
        faults += (
            f"the {kind} stops short in {survey.labels(hexes)}"
            for kind, hexes in sorted(mismatch.dead_ends.items())
        )
        message = (
            f"The boards {first} and {second} do not match: {'; '.join(faults)}. "
            "Draw over the seam, or arrange the boards another way."
        )
        where = survey.where("map", None, mismatch.hexes())
        yield warning("seam-mismatch", message, where, fix if number < _MOST_OFFERS else None)


def edge_problems(survey: Survey) -> Iterator[Problem]:
    """For a map of one board. Only a geomorphic one is held to the standard edge."""
    (placed,) = survey.map.frame.boards.values()
    if not placed.board.geomorphic:
        return
    if not has_standard_shape(placed.board):
        message = f"This board lacks the standard shape of {SIDE} by {SIDE} hexes, so it joins only its like."
        yield warning("edge-mismatch", message, survey.where("map"))
        return
    for at, sentence in edge_faults(survey.map):
        yield warning("edge-mismatch", sentence, survey.where("map", None, [at]))
