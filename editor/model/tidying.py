"""A document's fields as a person typed them, rewritten as Hexwright writes them.

It follows the models' own types, so a new field needs nothing here. Whatever it cannot make sense of, it
leaves for the models to refuse.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import StringConstraints

from . import typedhexes
from .base import Id, Record
from .board import Board
from .designs import TerrainDesign, UnitDesign
from .errors import choices, nearest, shortened
from .expressions import Selector
from .forces import Budget, Deployed, Unit
from .layout import Edits, Layout, PlacedOverlay, Placement
from .limits import MAX_EXPRESSION_DEPTH
from .mentions import FIELDS
from .names import as_id, meant, typed
from .patches import Change
from .scenario import Scenario, Variant
from .triggers import OptionValue
from .vocabulary import ID, Vocabulary

# It takes a value, the names in use, and how deep in an expression the value lies.
Tidy = Callable[[Any, Vocabulary, int], Any]

# What fields name, besides those that the validator follows.
_NAMES: Mapping[type[Record], Mapping[str, str]] = {
    Unit: {"budget": "budget", "package": "package"},
    Budget: {"package": "package"},
    Deployed: {"budget": "budget"},
    UnitDesign: {"like": "stock"},
    TerrainDesign: {"like": "term"},
    Edits: {"terrain": "terrain"},
    Board: {"legend": "terrain"},
    Placement: {"board": "printed"},
    PlacedOverlay: {"overlay": "overlay"},
    Variant: {"needs": "variant"},
}
_MOST_STEPS = 20
_ID_PATTERN = get_args(Id)[1].pattern


class Fault(Exception):
    """Its place is filled in on the way out, so that a clean file pays nothing for it."""

    def __init__(self, cause: str, *steps: str | int) -> None:
        super().__init__(cause)
        self.cause, self.steps = cause, list(steps)

    @property
    def place(self) -> str:
        steps = [f"[{step}]" if isinstance(step, int) else f".{shortened(step)}" for step in self.steps]
        if len(steps) > _MOST_STEPS:
            steps[_MOST_STEPS // 2 : -_MOST_STEPS // 2] = ["…"]
        return "".join(steps).removeprefix(".")


class Beyond(Fault):
    """A limit, or a newer format. Not even a variant may hold it."""


def tidied(fields: dict[str, Any], kind: type[Record]) -> Any:
    """Raises Fault."""
    return _shape(kind).tidy(fields, Vocabulary(), 0)


def _within(fault: Exception, step: str | int) -> Fault:
    fault = fault if isinstance(fault, Fault) else Fault(str(fault))
    fault.steps.insert(0, step)
    return fault


class _Shape:
    """One kind of record."""

    def __init__(self, kind: type[Record]) -> None:
        self._kind, self._open = kind, kind.model_config.get("extra") == "allow"
        self._nests = "kind" in kind.model_fields and kind is not Layout
        # 0 for a record that is never a file by itself.
        self._newest: int = kind.model_fields["version"].default if "version" in kind.model_fields else 0
        self.names = {**FIELDS.get(kind, {}), **_NAMES.get(kind, {}), "id": "new"}
        self.types = {name: field.rebuild_annotation() for name, field in kind.model_fields.items()}
        self._fields = {
            name: _tidier(each, self.names.get(name, "term")) for name, each in self.types.items()
        }
        self._before = _BEFORE.get(kind)

    def tidy(self, value: Any, words: Vocabulary, depth: int) -> Any:
        if type(value) is not dict:
            return value
        fields = self._fields
        if self._newest:
            self._require_known_version(value)
        if not (self._open or value.keys() <= fields.keys()):
            value = self._with_known_keys(value)
        depth += self._nests or (self._kind is Selector and "unless" in value)
        if depth > MAX_EXPRESSION_DEPTH:
            raise Beyond(f"expressions nest at most {MAX_EXPRESSION_DEPTH} deep")
        if self._before:
            words = self._before(value, words, depth)
        for key, item in value.items():
            if tidy := fields.get(key):
                try:
                    value[key] = tidy(item, words, depth)
                except (Fault, ValueError) as fault:
                    raise _within(fault, key) from None
        return value

    def _require_known_version(self, value: dict[str, Any]) -> None:
        given = next((each for key, each in value.items() if as_id(key) == "version"), self._newest)
        try:
            is_newer = float(given) > self._newest
        except (TypeError, ValueError, OverflowError):
            return
        if is_newer:
            formats = f"format {shortened(str(given))}; this one reads {self._newest}"
            raise Beyond(f"a newer Hexwright saved it ({formats}). Upgrade to open it")

    def _with_known_keys(self, value: dict[str, Any]) -> dict[str, Any]:
        found = {}
        for key, item in value.items():
            # A whole file may be pasted into another.
            if self._newest and as_id(key) == "$schema":
                continue
            name = meant(key, self._fields)
            if name not in self._fields:
                hint = choices(key, self._fields)
                if not nearest(key, {each: each for each in self._fields}):
                    hint += " If a newer Hexwright saved the file, upgrade."
                raise Fault(f"Hexwright does not know this key; correct or remove it. {hint}", key)
            if name in found:
                raise Fault(f"the key {name!r} appears twice in one object", key)
            found[name] = item
        return found


@cache
def _shape(kind: type[Record]) -> _Shape:
    return _Shape(kind)


def _bare(annotation: Any) -> Any:
    return get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation


def _branches(annotation: Any) -> list[Any]:
    """What a union may be, None aside."""
    if get_origin(bare := _bare(annotation)) in (Union, UnionType):
        return [each for branch in get_args(bare) for each in _branches(branch)]
    return [] if bare is type(None) else [annotation]


def _is_record(annotation: Any) -> bool:
    return isinstance(bare := _bare(annotation), type) and issubclass(bare, Record)


def _tidier(annotation: Any, names: str) -> Tidy | None:
    """`names` is what the ids in it name. None if there is nothing to tidy."""
    if annotation == OptionValue:
        return lambda value, words, depth: as_id(value) if type(value) is str else value
    branches = _branches(annotation)
    if kinds := [_bare(each) for each in branches if _is_record(each)]:
        return _record(kinds)
    if not branches:
        return None
    annotation, bare = branches[0], _bare(branches[0])
    if hexes := typedhexes.one(bare):
        return lambda value, words, depth: hexes(value, words)
    if get_origin(bare) is Literal:
        return _choice(get_args(bare))
    if get_origin(bare) is tuple and get_args(bare)[-1] is Ellipsis:
        return _list(get_args(bare)[0], names)
    if get_origin(bare) is Mapping:
        return _table(*_entries(bare, names))
    patterns = [each.pattern for each in get_args(annotation) if isinstance(each, StringConstraints)]
    if _ID_PATTERN in patterns:
        return _id(names)
    return _trimmed if any(patterns) else None


def _entries(table: Any, names: str) -> tuple[Tidy | None, Tidy | None]:
    """A table names things by its keys, unless they are hexes or symbols."""
    key, value = get_args(table)
    return _tidier(key, names), _tidier(value, "term" if key == Id else names)


def _trimmed(value: Any, words: Vocabulary, depth: int) -> Any:
    if type(value) is int:
        return str(value)
    return "".join(typed(value).split()) if type(value) is str else value


def _id(names: str) -> Tidy:
    is_id = ID.fullmatch

    def new(value: Any, words: Vocabulary, depth: int) -> Any:
        if type(value) is not str or is_id(value):
            return value
        return spelt if is_id(spelt := as_id(value, " ")) else value

    def reference(value: Any, words: Vocabulary, depth: int) -> Any:
        return words.name(value, names) if type(value) is str and not is_id(value) else value

    def unit_type(value: Any, words: Vocabulary, depth: int) -> Any:
        # `hvy` looks like an id, and is not one.
        return words.name(value, names) if type(value) is str else value

    return new if names == "new" else unit_type if names in ("type", "stock") else reference


def _choice(allowed: tuple[Any, ...]) -> Tidy | None:
    if not all(isinstance(each, str) for each in allowed):
        return None

    def tidy(value: Any, words: Vocabulary, depth: int) -> Any:
        if value in allowed or type(value) is not str:
            return value
        if (found := meant(value, allowed)) not in allowed:
            raise Fault(f"this cannot be {shortened(value)!r}. {choices(value, allowed)}")
        return found

    return tidy


def _record(kinds: list[type[Record]]) -> Tidy:
    # Shapes are made when first needed: records hold their own kinds.
    if len(kinds) == 1:
        return lambda value, words, depth: _shape(kinds[0]).tidy(value, words, depth)
    by_tag = {kind.model_fields["kind"].default: kind for kind in kinds}

    def tidy(value: Any, words: Vocabulary, depth: int) -> Any:
        if type(value) is not dict:
            return value
        key = "kind" if "kind" in value else next((each for each in value if as_id(each) == "kind"), None)
        if key is None:
            raise Fault(f"'kind' is missing. {choices('', by_tag)}")
        tag = value[key] if type(value[key]) is str else json.dumps(value[key])
        kind = by_tag.get(tag) or by_tag.get(meant(tag, by_tag))
        if kind is None:
            raise Fault(f"there is no kind {shortened(tag)!r} here. {choices(tag, by_tag)}")
        return _shape(kind).tidy(value, words, depth)

    return tidy


def _list(item_type: Any, names: str) -> Tidy | None:
    if hexes := typedhexes.several(_bare(item_type)):
        return lambda value, words, depth: hexes(value, words)
    if (each := _tidier(item_type, names)) is None:
        return None

    def tidy(value: Any, words: Vocabulary, depth: int) -> Any:
        if type(value) is not list:
            return value
        for index, item in enumerate(value):
            try:
                value[index] = each(item, words, depth)
            except (Fault, ValueError) as fault:
                raise _within(fault, index) from None
        return value

    return tidy


def _table(each_key: Tidy | None, each_value: Tidy | None) -> Tidy:
    def tidy(value: Any, words: Vocabulary, depth: int) -> Any:
        if type(value) is not dict:
            return value
        found = {}
        for key, item in value.items():
            try:
                name = each_key(key, words, depth) if each_key else key
                if name in found:
                    raise Fault(f"{name!r} appears twice here, spelt in two ways")
                found[name] = each_value(item, words, depth) if each_value else item
            except (Fault, ValueError) as fault:
                raise _within(fault, key) from None
        return found

    return tidy


def _in_scenario(value: dict[str, Any], words: Vocabulary, depth: int) -> Vocabulary:
    if type(ruleset := value.get("ruleset")) is str:
        value["ruleset"] = as_id(ruleset, "")
    words = Vocabulary(value)
    if excess := words.too_many_units():
        raise Beyond(excess)
    return words


def _on_board(value: dict[str, Any], words: Vocabulary, depth: int) -> Vocabulary:
    rows, legend = value.get("terrain"), value.get("legend")
    if type(rows) is list and all(type(row) is str for row in rows):
        if type(legend) is dict and " " not in legend:
            value["terrain"] = rows = [row.replace(" ", "") for row in rows]
        if excess := Board.excess(rows):
            raise Beyond(excess)
    return words.on_board(value.get("id"))


def _in_placement(value: dict[str, Any], words: Vocabulary, depth: int) -> Vocabulary:
    return words.on_board(value.get("id"), value.get("board"))


def _in_change(value: dict[str, Any], words: Vocabulary, depth: int) -> Vocabulary:
    """Its address says what its value is. One that makes no sense is for the validator to report."""
    at = value.get("at")
    if type(at) is not list or not all(type(step) is str for step in at):
        return words
    try:
        annotation, names = _followed(at, words)
        if "to" in value and (tidy := _tidier(annotation, names)):
            value["to"] = tidy(value["to"], words, depth)
        if type(order := value.get("order")) is list:
            value["order"] = [_id("new")(each, words, depth) for each in order]
    except Beyond:
        raise
    except (Fault, ValueError):
        pass
    return words


def _followed(at: list[str], words: Vocabulary) -> tuple[Any, str]:
    """Tidies the address, and gives the type of what is there."""
    annotation: Any = Scenario
    names = "term"
    for index, step in enumerate(at):
        branches = [_bare(each) for each in _branches(annotation)]
        shapes = [_shape(each) for each in branches if _is_record(each)]
        if shape := next((each for each in shapes if meant(step, each.types) in each.types), None):
            at[index] = step = meant(step, shape.types)
            annotation, names = shape.types[step], shape.names.get(step, "term")
        elif branches and get_origin(branches[0]) is Mapping:
            key, annotation = get_args(branches[0])
            at[index] = tidy(step, words, 0) if (tidy := _tidier(key, names)) else step
            names = "term" if key == Id else names
        elif branches and get_origin(branches[0]) is tuple:
            at[index], annotation = _id("new")(step, words, 0), get_args(branches[0])[0]
        else:
            raise Fault("nothing is at this address")
    return annotation, names


# Each sees a record's fields before they are tidied, and gives the names that hold inside it.
_BEFORE: Mapping[type[Record], Callable[[dict[str, Any], Vocabulary, int], Vocabulary]] = {
    Scenario: _in_scenario,
    Board: _on_board,
    Placement: _in_placement,
    Change: _in_change,
}
