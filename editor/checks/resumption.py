"""What a scenario that begins in mid-turn says of things that it does not have."""

from __future__ import annotations

from collections.abc import Iterator

from ..engine.survey import Survey
from ..model.base import find
from ..model.problems import Problem, Where, counted, error, listed, warning

_WHERE = Where(part="setup")


def resumption_problems(survey: Survey) -> Iterator[Problem]:
    scenario, sandbox, mend = survey.scenario, survey.rules.sandbox, survey.mend
    if (resumption := scenario.resumption) is None:
        return
    side = find(scenario.sides, resumption.side)
    if resumption.side is not None and (side is None or side.neutral):
        message = "Play begins in the turn of a side that is neutral or was removed. Choose another."
        fix = mend.change("Begin as usual", resumption, side=None, phase=None, player="")
        yield error("unknown-side", message, _WHERE, fix)
    if resumption.phase is not None and not find(sandbox.phases if sandbox else (), resumption.phase):
        message = f"Play begins in the phase “{resumption.phase}”, which the rules lack. Choose another."
        yield error(
            "unknown-phase", message, _WHERE, mend.change("Begin in the first", resumption, phase=None)
        )
    if resumption.side is not None and scenario.toss:
        message = "Play begins in one side's turn, so the toss settles only who has already played."
        yield warning("idle-toss", message, _WHERE, mend.change("Drop the toss", scenario, toss=False))
    units = {unit.id: (group, unit) for group, unit in scenario.units()}
    states = {
        key: {name: value for name, value in told.items() if sandbox and sandbox.state_words(name, value)}
        for key, told in resumption.states.items()
    }
    if unknown := sorted(
        {name for key, told in resumption.states.items() for name in told.keys() - states[key]}
    ):
        message = f"A unit begins in a state that the rules lack: {listed(unknown)}. Remove it."
        yield error("unknown-state", message, _WHERE, mend.change("Remove it", resumption, states=states))
    for rider, carrier in resumption.riders.items():
        if rider in units and (carrier not in units or units[carrier][1].at != units[rider][1].at):
            message = f"{survey.unit_name(*units[rider])} is not with its vehicle, so it begins on foot."
            others = {key: each for key, each in resumption.riders.items() if key != rider}
            fix = mend.change("Leave it on foot", resumption, riders=others)
            yield warning("lost-rider", message, survey.unit_where(units[rider][1]), fix)
    if dropped := [
        it for it, key in resumption.carried.items() if key not in units and find(scenario.markers, it)
    ]:
        message = f"The carrier of {counted(len(dropped), 'marker')} was removed, so nobody begins with it."
        carried = {marker: key for marker, key in resumption.carried.items() if marker not in dropped}
        yield warning(
            "lost-carrier", message, _WHERE, mend.change("Leave it there", resumption, carried=carried)
        )
