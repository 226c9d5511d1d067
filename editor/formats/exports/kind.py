"""What a kind of export is, and what it makes of a scenario."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ...model.base import find
from ...model.errors import InputError, choices
from ...model.scenario import Scenario
from ..book import PARTS
from ..options import LAYERS, PIXEL_RANGE, SHEET, Options
from ..paper import PAPERS, Page, Progress
from ..picture import EVERYTHING


@dataclass(frozen=True, slots=True)
class Plan:
    """Quick to make, so that it can be shown before the work is done."""

    # Given the name that was asked for, the contents of each file, that one last. It writes nothing.
    files: Callable[[Path, Progress], Mapping[Path, bytes]]
    # Its size and the like, a sentence or two to each.
    facts: Sequence[str] = ()
    # What to preview: pages, or else Markdown.
    pages: Sequence[Page] = ()
    text: str = ""
    # The text is shown as it reads, not as it is written.
    formatted: bool = False
    # It is printed on both sides.
    duplex: bool = False


@dataclass(frozen=True, slots=True)
class Kind:
    id: str
    name: str
    help: str
    suffix: str
    # The fields of `Options` that it reads.
    options: tuple[str, ...]
    # Raises InputError for what it cannot make.
    planner: Callable[[Scenario, Options], Plan]
    # Why it does not suit a scenario, or nothing if it does.
    obstacle: Callable[[Scenario], str] = lambda scenario: ""
    # Those that it shows unless others are chosen.
    layers: frozenset[str] = EVERYTHING
    # It has the forces or the rules, and so changes with the scenario's parameters.
    has_numbers: bool = False

    @property
    def is_printable(self) -> bool:
        return self.suffix == ".pdf"

    def plan(self, scenario: Scenario, options: Options) -> Plan:
        """Needs `ensure_application`, and may be called on any thread."""
        if reason := self.obstacle(scenario):
            raise InputError(f"{self.name}: {reason}.")
        if options.side is not None and find(scenario.sides, options.side) is None:
            _require("side", [options.side], [side.id for side in scenario.sides])
        _require("paper", [options.paper], [*PAPERS, SHEET])
        _require("layer", options.layers or (), LAYERS)
        _require("part", options.parts or (), PARTS)
        lowest, highest = PIXEL_RANGE
        if not lowest <= options.pixels <= highest:
            raise InputError(
                f"The resolution must be from {lowest} to {highest} pixels, not {options.pixels}."
            )
        return self.planner(
            scenario, replace(options, layers=self.layers) if options.layers is None else options
        )


def _require(what: str, given: Iterable[str], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            raise InputError(f"There is no {what} {name!r}. {choices(str(name), known)}")
