"""Suggested deployments that the rules would now refuse."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator

from ....engine.survey import Survey
from ....model.forces import Deployed, Deployment
from ....model.problems import Problem, counted, warning
from ..setting import Setting
from ..staging.deployments import misfit

# With more counters amiss than this, a deployment is past mending.
_MOST_DROPPED = 4


def deployment_problems(survey: Survey) -> Iterator[Problem]:
    setting = Setting(survey.scenario) if survey.scenario.deployments else None
    for deployment in survey.scenario.deployments:
        if setting and (reason := misfit(setting, deployment)):
            cause = reason.removeprefix(f"“{deployment.name}” does not fit. ").rstrip(".")
            message = f"The suggested deployment “{deployment.name}” is no longer legal. {cause}."
            kept, dropped = _sifted(setting, deployment)
            if dropped:
                label = f"Drop {counted(len(dropped), 'counter')} from it"
                fix = survey.mend.change(label, deployment, pieces=kept)
            else:
                fix = survey.mend.remove("Remove the deployment", deployment)
            hexes = survey.map.frame.hexes(piece.at for piece in dropped if piece.at)
            yield warning("stale-deployment", message, survey.where("deployment", deployment.id, hexes), fix)


def _sifted(setting: Setting, deployment: Deployment) -> tuple[list[Deployed], list[Deployed]]:
    """The pieces to keep and those to drop; none to drop if that would not mend it."""
    kept, dropped = list(deployment.pieces), list[Deployed]()

    def fails(count: int) -> bool:
        return misfit(setting, deployment.changed(pieces=kept[:count])) is not None

    if fails(0):
        return kept, []
    while fails(len(kept)):
        if len(dropped) == _MOST_DROPPED or len(kept) == 1:
            return kept, []
        dropped.append(kept.pop(bisect_left(range(len(kept)), True, key=fails) - 1))
    return kept, dropped
