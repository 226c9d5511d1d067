"""What is wrong with a scenario's own dice or record sheets, as the validator's problems."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Protocol

from ...model.designs import UnitDesign
from ...model.problems import Problem, Severity, Where, warning
from ...model.scenario import Scenario
from ..mending import Mender
from ..ruleset import UnitType


class Flaw(Protocol):
    @property
    def severity(self) -> Severity: ...
    @property
    def code(self) -> str: ...
    @property
    def message(self) -> str: ...
    @property
    def cure(self) -> tuple[str, Any] | None: ...


def blueprint_problems(
    scenario: Scenario, stock: Mapping[str, UnitType], flaws: Callable[[UnitDesign], Iterable[Flaw] | None]
) -> Iterator[Problem]:
    """`flaws` gives None for a design whose blueprint the game cannot use."""
    mend = Mender(scenario)
    for design in scenario.unit_types:
        where, found = Where(part="unit_type", id=design.id), flaws(design)
        for flaw in found or ():
            yield Problem(
                severity=flaw.severity,
                code=flaw.code,
                message=f"{design.name}: {flaw.message}",
                where=where,
                fix=mend.change(flaw.cure[0], design, blueprint=flaw.cure[1]) if flaw.cure else None,
            )
        if found is None and design.blueprint and design.like in stock:
            message = f"{design.name} has a design that a {stock[design.like].name} cannot use."
            yield warning("ignored-design", message, where, mend.change("Remove it", design, blueprint=None))
