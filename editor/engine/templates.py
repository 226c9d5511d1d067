"""Templates: playable scenarios that fit themselves to any map."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..model.base import fresh_id
from ..model.forces import Side
from ..model.layout import Layout
from ..model.scenario import Scenario
from ..model.tabletop import Tabletop


@dataclass(frozen=True, slots=True)
class Template:
    id: str
    name: str
    # What kind of game it makes, in a sentence or two.
    help: str
    # The name and colour of each side, in turn order.
    sides: tuple[tuple[str, str], ...]
    # Gives a scenario that has only a map, or a table, and sides its forces, zones and victory conditions.
    # It raises InputError if the map will not do.
    fill: Callable[[Scenario], Scenario]
    # A typical unit type of each side's, for its picture.
    cover: tuple[str, ...] = ()

    def scenario(
        self, title: str, ruleset: str, surface: Layout | Tabletop, sides: Sequence[tuple[str, str]] = ()
    ) -> Scenario:
        made: list[Side] = []
        for (usual, _), (name, colour) in zip(self.sides, sides or self.sides, strict=True):
            name = name.strip() or usual
            made.append(Side(id=fresh_id(name, made), name=name, colour=colour))
        on = (
            {"map": surface}
            if isinstance(surface, Layout)
            else {"tabletop": surface.seating([each.id for each in made])}
        )
        return self.fill(Scenario.model_validate({"title": title, "ruleset": ruleset, "sides": made, **on}))
