"""Reading and replacing one value deep inside a document."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from ..model.base import Record
from ..model.problems import Part, Where
from ..model.scenario import Scenario

# Field names, positions in tuples and keys of mappings.
Path = tuple[str | int, ...]
Root = TypeVar("Root")

_COLLECTIONS: dict[str, Path] = {
    "side": ("sides",),
    "group": ("groups",),
    "zone": ("zones",),
    "exit": ("exits",),
    "overlay": ("map", "overlays"),
    "score": ("victory", "scoring"),
    "level": ("victory", "levels"),
    "ruin": ("map", "ruins"),
    "terrain": ("map", "terrains"),
    "terrain_rule": ("terrain_rules",),
    "unit_type": ("unit_types",),
    "special_rule": ("special_rules",),
    "deployment": ("deployments",),
    "marker": ("markers",),
    "table": ("tables",),
    "trigger": ("triggers",),
    "variant": ("variants",),
    "obstacle": ("tabletop", "obstacles"),
    "line": ("tabletop", "lines"),
}
# The parts that hold the scenario's other fields.
_FORMS: dict[str, Part] = {
    "title": "scenario", "author": "scenario", "briefing": "scenario", "notes": "scenario",
    "options": "rules", "parameters": "rules", "setup": "setup", "toss": "setup", "bid": "setup",
    "sides": "setup", "victory": "victory",
}  # fmt: skip


def value_at(root: Any, path: Path) -> Any:
    for step in path:
        root = getattr(root, str(step)) if isinstance(root, Record) else root[step]
    return root


def replaced(root: Root, path: Path, value: Any) -> Root:
    result: Any = value
    if path:
        step, rest = path[0], path[1:]
        inner = replaced(value_at(root, (step,)), rest, value) if rest else value
        if isinstance(root, Record):
            result = root.changed(**{str(step): inner})
        elif isinstance(root, Mapping):
            result = {**root, step: inner}
        else:
            assert isinstance(root, tuple) and isinstance(step, int)
            result = (*root[:step], inner, *root[step + 1 :])
    return result  # type: ignore[no-any-return]


def removed(root: Root, path: Path) -> Root:
    """Without the item of a tuple at this path."""
    items = value_at(root, path[:-1])
    return replaced(root, path[:-1], tuple(item for index, item in enumerate(items) if index != path[-1]))


def appended(root: Root, path: Path, item: Any) -> Root:
    return replaced(root, path, (*value_at(root, path), item))


def collection(part: str) -> Path:
    return _COLLECTIONS[part]


def part_at(at: tuple[str, ...]) -> tuple[Where, bool]:
    """The part that a variant's change is in, and whether the address is that of the whole item."""
    for part, path in _COLLECTIONS.items():
        if at[: len(path)] == path and len(at) > len(path):
            return Where.model_validate({"part": part, "id": at[len(path)]}), len(at) == len(path) + 1
    return Where(part=_FORMS.get(at[0], "map")), False


def path_of(scenario: Scenario, where: Where) -> Path | None:
    """None when the item is not in the scenario."""
    if where.part == "unit":
        for number, group in enumerate(scenario.groups):
            for index, unit in enumerate(group.units):
                if unit.id == where.id:
                    return ("groups", number, "units", index)
        return None
    if where.part not in _COLLECTIONS or (where.part, where.id) == ("variant", None):
        return (where.part,) if where.part in ("map", "victory") else ()
    items = _COLLECTIONS[where.part]
    if value_at(scenario, items[:1]) is None:
        return None
    return next(
        ((*items, n) for n, item in enumerate(value_at(scenario, items)) if item.id == where.id), None
    )
