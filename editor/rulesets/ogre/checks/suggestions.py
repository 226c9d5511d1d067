"""Set-ups tried out in the engine: the suggested deployments, and one of its own finding."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator

from ....engine.ledger import Ledger
from ....engine.questions import opening_rolls
from ....engine.survey import Survey
from ....model.forces import Deployed, Deployment
from ....model.problems import Problem, counted, listed, warning
from ..setting import Setting
from ..staging.deployments import misfit
from ..staging.fitting import witness
from ..staging.rehearsal import Rehearsal

# With more counters amiss than this, a deployment is past mending.
_MOST_DROPPED = 4


def rehearsal_problems(survey: Survey) -> Iterator[Problem]:
    """Rules that can each be met may still clash. The search is short, so its failure proves nothing."""
    bound = [
        group
        for group in survey.scenario.groups
        if (group.limits or group.constraints) and not group.arrival
        if any(unit.at is None for unit in group.units)
    ]
    if not bound:
        return
    setting = Setting(survey.scenario)
    rolls = tuple(roll.dice * roll.faces + roll.plus for roll in opening_rolls(setting.scenario))
    if witness(Rehearsal.opening(setting, Ledger(rolls=rolls)).state) is None:
        names = listed([survey.group_name(group) for group in bound])
        message = (
            f"No way was found to set up {names} under all the limits and placement rules at once. "
            "Loosen one, or enlarge the zone."
        )
        where = survey.where("group", bound[0].id, survey.zones.hexes(bound[0].zone))
        yield warning("no-set-up-found", message, where)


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
