"""One-click fixes, each made by changing or removing a record of the scenario."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from ..edits.paths import Path, removed, replaced
from ..model.base import Record
from ..model.patches import difference
from ..model.problems import Fix
from ..model.scenario import Scenario

# Each costs a pass over the scenario. The problems beyond get theirs once these are mended.
_MOST_FIXES = 100


class Mender:
    """The records given must be the scenario's own, not equal copies."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._made = 0

    def change(self, label: str, record: Record, /, **fields: Any) -> Fix | None:
        if not self._may_make():
            return None
        return self.become(label, replaced(self._scenario, self._paths[id(record)], record.changed(**fields)))

    def remove(self, label: str, record: Record) -> Fix | None:
        """From its list; or, from an optional field, leaving None."""
        if not self._may_make():
            return None
        path = self._paths[id(record)]
        is_listed = isinstance(path[-1], int)
        return self.become(
            label, removed(self._scenario, path) if is_listed else replaced(self._scenario, path, None)
        )

    def become(self, label: str, mended: Scenario) -> Fix:
        return Fix(label=label, changes=difference(self._scenario, mended))

    def _may_make(self) -> bool:
        self._made += 1
        return self._made <= _MOST_FIXES

    @cached_property
    def _paths(self) -> dict[int, Path]:
        return {id(record): path for record, path in _located(self._scenario, ())}


def _located(value: object, path: Path) -> Iterator[tuple[Record, Path]]:
    if isinstance(value, Record):
        yield value, path
        for name, inner in value.__dict__.items():
            yield from _located(inner, (*path, name))
    elif type(value) is tuple:
        for index, inner in enumerate(value):
            yield from _located(inner, (*path, index))
