"""The names of a scenario's things. A reference to nothing is called missing."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Protocol

from ...model.base import find
from ...model.board import Board
from ...model.forces import Group, Unit
from ...model.places import Spot
from ...model.problems import figure, listed
from ...model.triggers import OptionValue
from ..survey import Survey
from .english import joined, plural, quoted, singular, spoken

# More than this are easier found on the map than in a list.
MOST_HEXES = 20


class _Named(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


class Names:
    def __init__(self, survey: Survey, reader: str | None = None) -> None:
        """With a `reader`, nothing is said that is secret from that side."""
        self.survey, self.scenario, self.rules = survey, survey.scenario, survey.rules
        self.reader = reader

    @property
    def own_board(self) -> Board | None:
        """The blank one, if the whole map was drawn on it for this scenario."""
        boards = [placed.board for placed in self.survey.map.frame.boards.values()]
        return boards[0] if len(boards) == 1 and boards[0].is_blank else None

    def side(self, side_id: str | None) -> str:
        side = find(self.scenario.sides, side_id)
        return (side.name or "an unnamed side") if side else "a missing side"

    def named(self, items: Iterable[_Named], item_id: str | None, what: str) -> str:
        item = find(items, item_id)
        if item is None:
            return f"a missing {what}"
        return quoted(item.name) if item.name else f"an unnamed {what}"

    def term(self, terms: Iterable[_Named], term_id: str | None, what: str) -> str:
        """One of the rule set's words, as it is written inside a sentence."""
        term = find(terms, term_id)
        return self.lowered(term.name) if term else f"unknown {what}"

    def lowered(self, name: str) -> str:
        # A word that the game is named for keeps its capital, and so does an abbreviation.
        first = name.partition(" ")[0]
        proper = singular(first) in self.rules.name.split() or first[1:] != first[1:].lower()
        return name if proper else name[:1].lower() + name[1:]

    def force(self, group_id: str | None) -> str:
        return self.named((*self.scenario.groups, *self.scenario.tables), group_id, "force")

    def exit(self, exit_id: str | None) -> str:
        name = self.named(self.scenario.exits, exit_id, "exit")
        return f"the exit {name}" if name.startswith("“") else name

    def terrain(self, terrain_id: str | None) -> str:
        own = find(self.scenario.map.terrains, terrain_id)
        return own.name if own else self.term(self.rules.terrains, terrain_id, "terrain")

    def measure(self, measure_id: str) -> str:
        return self.term(self.rules.measures, measure_id, "measure")

    def part(self, part_id: str | None) -> str:
        parts = (part for kind in self.rules.catalogue.values() for part in kind.parts)
        name = self.term(parts, part_id, "parts")
        return name if name.endswith("s") else plural(name)

    def type(self, type_id: str, many: bool = False) -> str:
        kind = self.rules.catalogue.get(type_id)
        if kind is None:
            return f"unknown unit{'s' * many}"
        if kind.most > 1:
            return f"squad{'s' * many} of {kind.name}"
        name = kind.name + " counter" * bool(kind.sections)
        return plural(name) if many else name

    def types(self, type_ids: Sequence[str], word: str) -> str:
        """In the plural. Types that make up a whole class go by its name."""
        for each in self.rules.classes:
            members = {kind.id for kind in self.rules.catalogue.values() if each.id in kind.classes}
            if len(members) > 1 and members == set(type_ids):
                return self.unit_class(each.id, True)
        return joined((self.type(each, True) for each in type_ids), word)

    def lot(self, type_id: str, count: float) -> str:
        return f"{figure(count)} {self.type(type_id, count != 1)}"

    def unit_class(self, class_id: str, many: bool) -> str:
        name = self.term(self.rules.classes, class_id, "")
        kinds = [kind for kind in self.rules.catalogue.values() if kind.classes[:1] == (class_id,)]
        if kinds and all(kind.sections for kind in kinds):
            # Each counter of a train counts for itself.
            return f"{singular(name)} counter{'s' * many}"
        if name.endswith("s"):
            return name if many else singular(name)
        return f"{name.strip()} unit{'s' * many}"

    def option(self, option_id: str, value: OptionValue) -> str:
        option = find(self.rules.options, option_id)
        if option is None:
            return "an unknown rule is changed"
        if option.choices:
            return f"{self.lowered(option.name)}: {self.lowered(dict(option.choices).get(value, str(value)))}"
        return f"the rule {quoted(option.name)} is {'on' if value else 'off'}"

    def board(self, placement_id: str) -> str:
        frame = self.survey.map.frame
        return f"board {frame.code(placement_id)}" if placement_id in frame.boards else "a missing board"

    def label(self, spot: Spot) -> str:
        """As the designer gave it: a hex on a seam keeps the number that it has on that board."""
        frame = self.survey.map.frame
        if frame.hex(spot) is None:
            return f"{spot.cell.label()} (off the map)"
        board = f"{frame.code(spot.placement)}-" if len(frame.boards) > 1 else ""
        return board + spot.cell.label()

    def labels(self, spots: Iterable[Spot]) -> str:
        return listed([self.label(spot) for spot in spots], MOST_HEXES)

    def hexes(self, spots: Iterable[Spot]) -> str:
        found = list(spots)
        return f"hex{'es' * (len(found) > 1)} {self.labels(found)}" if found else "no hexes"

    def is_secret(self, group: Group, unit: Unit) -> bool:
        """The reader may not know what this counter is."""
        if self.reader in (None, group.side):
            return False
        steps = [step for step in self.scenario.setup if step.side == group.side]
        own = [step for step in steps if group.id in step.groups] or [s for s in steps if not s.groups]
        concealed = group.camouflaged or any(step.blind for step in own) or self._is_unidentified(unit)
        return self.is_unseen(group, unit) or (concealed and bool(unit.at or unit.lie or unit.budget))

    def _is_unidentified(self, unit: Unit) -> bool:
        kind, given = self.rules.catalogue.get(unit.type), self.scenario.options
        in_force = (each for each in self.rules.options if each.conceals and given.get(each.id, each.default))
        return kind is not None and any(each in kind.classes for rule in in_force for each in rule.conceals)

    def is_unseen(self, group: Group, unit: Unit) -> bool:
        """The reader may not know that it is there at all."""
        kind = self.rules.catalogue.get(unit.type)
        return self.reader not in (None, group.side) and kind is not None and kind.hidden

    def unit(self, unit_id: str) -> tuple[str, bool]:
        """One of the scenario's units, and whether the words are plural."""
        for group, unit in self.scenario.units():
            if unit.id != unit_id:
                continue
            if unit.name:
                return quoted(unit.name), False
            many = unit.count > 1
            twins = [owner for owner, other in self.scenario.units() if other.type == unit.type]
            side = f"{self.side(group.side)} " * any(owner.side != group.side for owner in twins)
            words = f"the {side}{self.type(unit.type, many)}"
            if sum(owner.side == group.side for owner in twins) > 1:
                shown = unit.at if not self.is_secret(group, unit) else None
                words += f" from {self.label(shown)}" if shown else f" of {self.force(group.id)}"
            return words, many
        return "a missing unit", False

    def tag(self, tags: Iterable[str]) -> str:
        return f"tagged {listed([quoted(spoken(tag)) for tag in tags], 99)}"
