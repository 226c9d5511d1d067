"""Giving a part another id, or a tag or player another name, in a scenario and in all its variants."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from ..model.base import FrozenDict, Record, find, fresh_id, put
from ..model.patches import Address, Change
from ..model.scenario import Scenario
from ..model.walk import records

Root = TypeVar("Root", bound=Record)


@dataclass(frozen=True, slots=True)
class Names:
    """One space of ids."""

    # The fields that list its items, that refer to one, and whose tables have one for a key.
    lists: tuple[str, ...]
    references: tuple[str, ...] = ()
    tables: tuple[str, ...] = ()
    # Its ids are unique only within a force.
    local: bool = False


PARAMETERS = Names(("parameters",), ("parameter",))
TAGS = Names((), ("tag", "tags"))
GROUPS = Names(("groups", "tables"), ("group", "groups"), ("packages",))
_UNREFERRED = ("terrain_rules", "special_rules", "deployments", "scoring", "levels", "ruins", "overlays")
_SPACES = (
    PARAMETERS,
    GROUPS,
    Names(("sides",), ("side", "by", "winner", "held_by")),
    Names(("units",), ("unit",)),
    Names(("zones",), ("zone",)),
    Names(("exits",), ("exit",)),
    Names(("markers",), ("marker",)),
    Names(("triggers",), ("trigger",)),
    Names(("unit_types",), ("type", "types", "allow", "deny"), ("caps", "prices", "cargo")),
    Names(("terrains",), ("terrain", "acts_as", "what")),
    Names(("budgets",), ("budget",), local=True),
    Names(("choices",), local=True),
    Names(("packages",), ("package",), local=True),
    Names(("terrain",), ("counters",), local=True),
    *(Names((name,)) for name in _UNREFERRED),
)
_SPACE_OF = {name: space for space in _SPACES for name in space.lists}
# These kinds have a field that is named like a reference, but holds a word of their own.
_WORDS = {("beside", "side"), ("combined", "by"), ("arithmetic", "by")}


class Added(NamedTuple):
    """An item that a change brings."""

    space: Names
    id: str
    # Its force, if its id is local.
    group: str = ""


class _Taken(NamedTuple):
    id: str


def renamed(scenario: Scenario, space: Names, old: str, new: str) -> Scenario:
    result: Scenario = _Renamer(Added(space, old), new).value("", scenario)
    return result


def renamed_inside(record: Root, field: str, old: str, new: str) -> Root:
    """For the item of this list with that id, within one record."""
    result: Root = _Renamer(Added(_SPACE_OF[field], old), new).value("", record)
    return result


def renamed_in_variants(scenario: Scenario, item: Added, new: str) -> Scenario:
    """For an item that only variants have."""
    return scenario.changed(variants=_Renamer(item, new).value("variants", scenario.variants))


def added_by(change: Change) -> Iterator[Added]:
    at = change.at
    group = at[1] if at[0] == "groups" and len(at) > 1 else ""
    is_item = len(at) > 1 and isinstance(change.to, Mapping) and change.to.get("id") == at[-1]
    return _added(at[-2] if is_item else at[-1], change.to, group)


def _added(field: str, value: Any, group: str) -> Iterator[Added]:
    if isinstance(value, tuple):
        for each in value:
            yield from _added(field, each, group)
    elif isinstance(value, Mapping):
        # A design with the id of the type that it is like replaces that type, and is meant to.
        if field in _SPACE_OF and isinstance(name := value.get("id"), str) and name != value.get("like"):
            yield Added(_SPACE_OF[field], name, group if _SPACE_OF[field].local else "")
        for key, each in value.items():
            yield from _added(key, each, group)


def free_id(name: str, taken: set[str]) -> str:
    return fresh_id(name, map(_Taken, taken))


def rename_parameter(base: Scenario, parameter_id: str, name: str) -> Scenario:
    """Its id, which the command line uses, follows its name. It may be one that only a variant has."""
    changes = (change for variant in base.variants for change in variant.changes)
    taken = {each.id for change in changes for each in added_by(change) if each.space is PARAMETERS}
    taken.update(each.id for each in base.parameters)
    new = free_id(name, taken - {parameter_id})
    base = renamed(base, PARAMETERS, parameter_id, new)
    if parameter := find(base.parameters, new):
        return base.changed(parameters=put(base.parameters, parameter.changed(name=name)))

    def named(change: Change) -> Change:
        is_it = change.at == ("parameters", new) and isinstance(change.to, Mapping)
        return change.changed(to={**change.to, "name": name}) if is_it else change

    return with_each_change(base, named)


def with_each_change(scenario: Scenario, alter: Callable[[Change], Change | None]) -> Scenario:
    """None drops a change."""
    variants = tuple(
        each.changed(changes=tuple(filter(None, map(alter, each.changes)))) for each in scenario.variants
    )
    return scenario if variants == scenario.variants else scenario.changed(variants=variants)


def rename_variant(base: Scenario, variant_id: str, name: str) -> tuple[Scenario, str]:
    """Its id, which the command line uses, follows its name."""
    new = free_id(name, {each.id for each in base.variants} - {variant_id})
    variants = tuple(
        each.changed(
            needs=tuple(new if need == variant_id else need for need in each.needs),
            **({"id": new, "name": name} if each.id == variant_id else {}),
        )
        for each in base.variants
    )
    return base.changed(variants=variants), new


def tags_of(scenario: Scenario) -> list[str]:
    bearers = (each.__dict__ for each in records((scenario.groups, scenario.tables)))
    return sorted({tag for fields in bearers for tag in fields.get("tags", ())})


def rename_tag(scenario: Scenario, old: str, new: str) -> Scenario:
    return renamed(scenario, TAGS, old, new)


def rename_player(scenario: Scenario, side_id: str, index: int, name: str) -> Scenario:
    """The forces that the player commands stay theirs, in the variants too."""
    side = find(scenario.sides, side_id)
    assert side is not None
    old, players = side.players[index], (*side.players[:index], name, *side.players[index + 1 :])
    scenario = scenario.changed(sides=put(scenario.sides, side.changed(players=players)))
    if old in players:
        return scenario
    theirs = {group.id for group in scenario.groups if group.side == side_id}

    def follow(change: Change) -> Change:
        at, to = change.at, change.to
        if at[0] == "groups" and at[2:] == ("player",) and at[1] in theirs and to == old:
            return change.changed(to=name)
        if (
            at[0] == "groups"
            and isinstance(to, Mapping)
            and (to.get("side"), to.get("player")) == (side_id, old)
        ):
            return change.changed(to={**to, "player": name})
        return change

    return with_each_change(scenario, follow).changed(
        groups=tuple(
            group.changed(player=name) if group.id in theirs and group.player == old != "" else group
            for group in scenario.groups
        ),
    )


class _Renamer:
    """Goes by the names of fields, so that it reads records and a change's written values alike."""

    def __init__(self, item: Added, new: str) -> None:
        self._space, self._old, self._group = item
        self._new = new

    def value(self, field: str, value: Any) -> Any:
        if isinstance(value, str):
            return self._new if value == self._old and field in self._space.references else value
        if type(value) is tuple:
            items = tuple(self.value(field, each) for each in value)
            return value if all(a is b for a, b in zip(items, value, strict=True)) else items
        if isinstance(value, Change):
            return self._change(value)
        if isinstance(value, Record):
            changes = self._changes(field, value.__dict__)
            return value.changed(**changes) if changes else value
        if not isinstance(value, Mapping):
            return value
        changes = self._changes(field, value)
        if field in self._space.tables and self._old in value:
            return FrozenDict({self._name(key): each for key, each in {**value, **changes}.items()})
        return FrozenDict({**value, **changes}) if changes else value

    def _changes(self, field: str, fields: Mapping[str, Any]) -> dict[str, Any]:
        if self._group and fields.get("group", self._group) != self._group:
            return {}
        is_hexes = field == "terrain" and "id" not in fields and "group" not in fields
        changes = {
            name: new
            for name, old in fields.items()
            if (str(fields.get("kind")), name) not in _WORDS
            and (new := self.value(field if is_hexes else name, old)) is not old
        }
        if field in self._space.lists and fields.get("id") == self._old:
            changes["id"] = self._new
        return changes

    def _name(self, name: str) -> str:
        return self._new if name == self._old else name

    def _change(self, change: Change) -> Change:
        at = change.at
        if self._group and at[:2] != ("groups", self._group) and at[0] != "deployments":
            return change
        is_item = isinstance(change.to, Mapping) and change.to.get("id") == at[-1]
        is_hex = at[-3:-1] == ("edits", "terrain")
        to = self.value(at[-2] if (is_item or is_hex) and len(at) > 1 else at[-1], change.to)
        order = tuple(map(self._name, change.order)) if at[-1] in self._space.lists else change.order
        address = self._address(at)
        if to is change.to and (address, order) == (at, change.order):
            return change
        return change.changed(at=address, to=to, order=order)

    def _address(self, at: Address) -> Address:
        holders = (*self._space.lists, *self._space.tables)
        return (at[0], *(self._name(step) if last in holders else step for last, step in pairwise(at)))
