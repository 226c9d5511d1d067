"""A document's fields as a person typed them, rewritten as Hexwright writes them.

It follows the models' own types, so a new field needs nothing here. Whatever it cannot make sense of, it
leaves for the models to refuse.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Mapping
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

from pydantic import StringConstraints

from . import typedhexes
from .base import Id, Record
from .board import Board
from .designs import TerrainDesign, UnitDesign
from .errors import Beyond, Fault, choices, shortened
from .forces import Budget, Deployed, Unit
from .layout import Edits, Layout, PlacedOverlay, Placement
from .limits import MAX_EXPRESSION_DEPTH
from .mentions import FIELDS
from .names import as_id, meant, typed
from .patches import Change
from .scenario import Scenario, Variant
from .triggers import OptionValue
from .vocabulary import ID, Tidy, Vocabulary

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
_FIGURE = re.compile("true|false|0|[1-9][0-9]{0,8}")
_ID_PATTERN = get_args(Id)[1].pattern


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
        self._kind = kind
        self._nests = "kind" in kind.model_fields and kind is not Layout
        # 0 for a record that is never a file by itself.
        self._newest: int = kind.model_fields["version"].default if "version" in kind.model_fields else 0
        self._names = {**FIELDS.get(kind, {}), **_NAMES.get(kind, {}), "id": "new"}
        self.keys = kind.model_fields.keys()
        self._slots: dict[str, _Slot] = {}
        # Of the keys that have been met, by their slots.
        self._tidiers: dict[str, Tidy | None] = {}
        self._before = _BEFORE.get(kind)

    def slot(self, name: str) -> _Slot:
        """Made when first needed, as most files use few of the fields."""
        if name not in self._slots:
            field = self._kind.model_fields[name]
            annotation = field.rebuild_annotation() if field.annotation is str else field.annotation
            self._slots[name] = _Slot(annotation, self._names.get(name, "term"))
        return self._slots[name]

    def tidy(self, value: Any, words: Vocabulary, depth: int) -> Any:
        if type(value) is not dict:
            return value
        if self._newest:
            self._require_known_version(value)
        tidiers = self._tidiers
        if not value.keys() <= tidiers.keys():
            if not value.keys() <= self.keys:
                value = self._with_known_keys(value)
            tidiers.update({key: self.slot(key).tidy for key in value.keys() & self.keys})
        if (self._nests or "unless" in value) and (depth := depth + 1) > MAX_EXPRESSION_DEPTH:
            raise Beyond(f"expressions nest at most {MAX_EXPRESSION_DEPTH} deep")
        if self._before:
            words = self._before(value, words, depth)
        for key, item in value.items():
            if tidy := tidiers[key]:
                try:
                    value[key] = tidy(item, words, depth)
                except (Fault, ValueError) as fault:
                    raise _within(fault, key) from None
        return value

    def _require_known_version(self, value: dict[str, Any]) -> None:
        if value.get("version") == self._newest:
            return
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
            name = meant(key, self.keys)
            if name not in self.keys:
                hint = f"{choices(key, self.keys)} If a newer Hexwright saved the file, upgrade."
                raise Fault(f"Hexwright does not know this key; correct or remove it. {hint}", key)
            if name in found:
                raise Fault(f"the key {name!r} appears twice in one object", key)
            found[name] = item
        return found


@cache
def _shape(kind: type[Record]) -> _Shape:
    return _Shape(kind)


def _bare(annotation: Any) -> Any:
    return annotation.__origin__ if hasattr(annotation, "__metadata__") else annotation


def _branches(annotation: Any) -> list[Any]:
    """What a union may be, None aside."""
    bare = _bare(annotation)
    if not isinstance(bare, type) and get_origin(bare) in (Union, UnionType):
        return [each for branch in bare.__args__ for each in _branches(branch)]
    return [] if bare is type(None) else [annotation]


class _Slot:
    """A place for a value of some type. `names` is what the ids in it name."""

    def __init__(self, annotation: Any, names: str) -> None:
        branches = _branches(annotation)
        bare = list(map(_bare, branches))
        self.kinds = [
            each for each in bare if isinstance(each, type) and hasattr(each, "__pydantic_fields__")
        ]
        # Of a list or a table: what addresses an item, and the item.
        self.parts: tuple[_Slot, _Slot] | None = None
        # None if there is nothing to tidy.
        self.tidy: Tidy | None = None
        if self.kinds:
            self.tidy = _record(self.kinds)
        elif tuple(bare) == get_args(OptionValue):
            self.tidy = _setting
        elif branches:
            self.tidy = self._plain(branches[0], bare[0], names)

    def _plain(self, annotation: Any, bare: Any, names: str) -> Tidy | None:
        origin, arguments = get_origin(bare), get_args(bare)
        if origin is Literal:
            return _choice(arguments)
        if origin is tuple and arguments[-1] is Ellipsis:
            self.parts = _NEW_ID, _Slot(arguments[0], names)
            return typedhexes.several(_bare(arguments[0])) or _list(self.parts[1].tidy)
        if origin is Mapping:
            # A table names things by its keys, unless they are hexes or symbols.
            self.parts = (
                _Slot(arguments[0], names),
                _Slot(arguments[1], "term" if arguments[0] == Id else names),
            )
            return _table(self.parts[0].tidy, self.parts[1].tidy)
        if bare is not str:
            return typedhexes.one(bare)
        patterns = [each.pattern for each in get_args(annotation) if isinstance(each, StringConstraints)]
        if _ID_PATTERN in patterns:
            return _new_id if names == "new" else _reference(names)
        return _trimmed if any(patterns) else None


def _trimmed(value: Any, words: Vocabulary, depth: int) -> Any:
    if type(value) is int:
        return str(value)
    return "".join(typed(value).split()) if type(value) is str else value


def _new_id(value: Any, words: Vocabulary, depth: int) -> Any:
    if type(value) is not str or ID.fullmatch(value):
        return value
    return spelt if ID.fullmatch(spelt := as_id(value)) else value


def _setting(value: Any, words: Vocabulary, depth: int) -> Any:
    if type(value) is str and _FIGURE.fullmatch(spelt := as_id(value)):
        return json.loads(spelt)
    return _new_id(value, words, depth)


def _reference(names: str) -> Tidy:
    def tidy(value: Any, words: Vocabulary, depth: int) -> Any:
        return words.name(value, names) if type(value) is str else value

    return tidy


def _choice(allowed: tuple[Any, ...]) -> Tidy:
    if not all(isinstance(each, str) for each in allowed):
        by_text = {str(each): each for each in allowed}
        return lambda value, words, depth: by_text.get(value.strip(), value) if type(value) is str else value

    def tidy(value: Any, words: Vocabulary, depth: int) -> Any:
        if value in allowed or type(value) is not str:
            return value
        if (found := meant(value, allowed)) not in allowed:
            raise Fault(f"this cannot be {shortened(value)!r}. {choices(value, allowed)}")
        return found

    return tidy


def _record(kinds: list[type[Record]]) -> Tidy | None:
    if kinds[0].model_config.get("extra") == "allow":
        # An action or an event, whose fields are its rule set's to read.
        return None
    if len(kinds) == 1:
        return _shape(kinds[0]).tidy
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


def _list(each: Tidy | None) -> Tidy | None:
    if each is None:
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
        if (tidy := _followed(at, words).tidy) and "to" in value:
            value["to"] = tidy(value["to"], words, depth)
        if type(order := value.get("order")) is list:
            value["order"] = [_new_id(each, words, depth) for each in order]
    except Beyond:
        raise
    except (Fault, ValueError):
        pass
    return words


def _followed(at: list[str], words: Vocabulary) -> _Slot:
    """Tidies the address, and gives what is there."""
    slot = _WHOLE
    for index, step in enumerate(at):
        if slot.kinds:
            at[index] = name = step if step.isidentifier() and step.islower() else as_id(step)
            for shape in map(_shape, slot.kinds):
                if name in shape.keys:
                    slot = shape.slot(name)
                    break
            else:
                raise Fault("there is no such field")
        elif slot.parts:
            key, slot = slot.parts
            at[index] = key.tidy(step, words, 0) if key.tidy else step
        else:
            raise Fault("nothing is at this address")
    return slot


# Each sees a record's fields before they are tidied, and gives the names that hold inside it.
_BEFORE: Mapping[type[Record], Callable[[dict[str, Any], Vocabulary, int], Vocabulary]] = {
    Scenario: _in_scenario,
    Board: _on_board,
    Placement: _in_placement,
    Change: _in_change,
}
_NEW_ID, _WHOLE = _Slot(Id, "new"), _Slot(Scenario, "term")
