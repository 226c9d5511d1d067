"""The names that one document can use: its own things, its game's unit types, and its boards."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from importlib import resources
from typing import Any

from .errors import shortened
from .labels import Labels, board_codes
from .names import as_id, gist
from .scenario import excess_of_units

ID = re.compile(r"[a-z0-9][a-z0-9_.-]*")
# By what a field names, as in `mentions`: the lists in which a scenario has its own.
_LISTS = {
    "side": ("sides",), "group": ("groups",), "source": ("groups", "tables"), "unit": ("units",),
    "zone": ("zones",), "exit": ("exits",), "marker": ("markers",), "trigger": ("triggers",),
    "parameter": ("parameters",), "board": ("placements",), "type": ("unit_types",),
    "terrain": ("terrains",), "ruinable": ("terrains",), "budget": ("budgets",), "package": ("packages",),
    "variant": ("variants",), "overlay": ("own_overlays",), "printed": ("boards",),
}  # fmt: skip
_EVERY_LIST = frozenset(name for names in _LISTS.values() for name in names)
# The records that hold those lists.
_HOLDERS = ("map", "groups", "choices")
# The library's ids have dashes, and those of the rules have underscores.
_DASHED = ("overlay", "printed")

Thing = dict[str, Any]


class _Index:
    """Things by their ids, and by the gist of what they are called."""

    def __init__(self, things: Iterable[Thing]) -> None:
        self._things = [(as_id(each["id"]), each) for each in things]
        self.ids = {name for name, _ in self._things}

    @cached_property
    def by_id(self) -> dict[str, set[str]]:
        return _grouped((name, name) for name in self.ids)

    @cached_property
    def by_name(self) -> dict[str, set[str]]:
        return _grouped((word, name) for name, thing in self._things for word in _called(thing))


def _called(thing: Thing) -> Iterator[str]:
    name, short = (word if isinstance(word := thing.get(key), str) else "" for key in ("name", "short"))
    yield from (name, short)
    if short and " " in name:
        # HVY Tank
        yield short + name.rpartition(" ")[2]


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for word, name in pairs:
        if key := gist(word):
            found.setdefault(key, set()).add(name)
    return found


@cache
def _catalogue(ruleset: str) -> _Index:
    for entry in resources.files("hexwright.library").joinpath("units").iterdir():
        if entry.name == f"{ruleset}.json":
            units = json.loads(entry.read_bytes())["units"]
            return _Index({key: unit[key] for key in ("id", "name", "short")} for unit in units)
    return _Index(())


def _field(fields: Any, name: str) -> Any:
    """The fields are as they were typed, so nothing about them is certain."""
    if not isinstance(fields, dict):
        return None
    if name in fields:
        return fields[name]
    for key, value in fields.items():
        if not (key.isidentifier() and key.islower()) and as_id(key) == name:
            return value
    return None


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


class Vocabulary:
    """Of a scenario's fields; a board or an overlay by itself has none."""

    def __init__(self, scenario: Any = None) -> None:
        self._scenario = scenario
        self._indexes: dict[str, _Index] = {}
        self._known: dict[tuple[str, str], str] = {}
        # Inside a board or its edits: the whole document's names, and what the board is called.
        self._whole, self._board = self, list[str]()

    def on_board(self, *names: Any) -> Vocabulary:
        inner = Vocabulary()
        inner._whole, inner._known = self._whole, self._known
        inner._board = [as_id(name) for name in names if isinstance(name, str)]
        return inner

    def too_many_units(self) -> str | None:
        """Asked first, so that a huge file is refused before its units are read."""
        count = sum(len(_items(_field(group, "units"))) for group in _items(_field(self._scenario, "groups")))
        return excess_of_units(count)

    def name(self, text: str, kind: str) -> str:
        """The id that the text stands for, or else its spelling as one. Raises ValueError if ambiguous."""
        if (found := self._known.get((text, kind))) is None:
            found = self._known[text, kind] = self._whole._name(text, kind)
        return found

    def _name(self, text: str, kind: str) -> str:
        indexes = []
        # `hvy` looks like an id, and is not one.
        if kind in ("type", "stock"):
            indexes.append(_catalogue(as_id(str(_field(self._scenario, "ruleset")))))
            if text in indexes[0].ids:
                return text
        elif ID.fullmatch(text):
            return text
        if kind in _LISTS:
            indexes.insert(0, self._own(kind))
        spelt = as_id(text, "-" if kind in _DASHED else "_")
        for index in indexes:
            if text.strip().lower() in index.ids:
                return text.strip().lower()
        wanted = gist(text)
        for table in ("by_id", "by_name"):
            for index in indexes:
                found = sorted(getattr(index, table).get(wanted, ()))
                if len(found) == 1:
                    return str(found[0])
                # What is written as an id opens, and the validator asks about it.
                if found and ID.fullmatch(text):
                    return text
                if found:
                    either = " or ".join(map(repr, found[:6]))
                    raise ValueError(f"{shortened(text)!r} could be {either}; write the one that you mean")
        return spelt if ID.fullmatch(spelt) else text

    def _own(self, kind: str) -> _Index:
        if kind not in self._indexes:
            things = (thing for name, thing in self._things if name in _LISTS[kind])
            self._indexes[kind] = _Index(things)
        return self._indexes[kind]

    @cached_property
    def _things(self) -> list[tuple[str, Thing]]:
        """Each thing of the scenario and its variants, with the name of its list."""
        pending = [("map", self._scenario)]
        for variant in _items(_field(self._scenario, "variants")):
            for change in _items(_field(variant, "changes")):
                at = [as_id(str(step)) for step in _items(_field(change, "at"))[-2:]]
                pending += [(step, _field(change, "to")) for step in at]
        found = []
        while pending:
            name, value = pending.pop()
            for item in _items(value) if name in _EVERY_LIST or name in _HOLDERS else ():
                if not isinstance(item, dict):
                    continue
                if isinstance(item_id := _field(item, "id"), str):
                    found.append((name, {"id": item_id} | {k: _field(item, k) for k in ("name", "short")}))
                if name in _HOLDERS:
                    pending += [
                        (as_id(key), each) for key, each in item.items() if type(each) in (list, dict)
                    ]
        return found

    @cached_property
    def codes(self) -> dict[str, str]:
        placements = _items(_field(_field(self._scenario, "map"), "placements"))
        pairs = ((_field(each, "id"), _field(each, "board")) for each in placements)
        return board_codes((as_id(str(name)), self.name(str(board), "printed")) for name, board in pairs)

    @cached_property
    def labels(self) -> Labels:
        return Labels(self.codes, in_file=True)

    @cached_property
    def own_labels(self) -> Labels:
        """Of a board's own cells, where its name is allowed but not needed."""
        name = self._board[0] if self._board else "board"
        return Labels(
            {name: self._whole.codes.get(name) or (self._board or [name])[-1].upper()}, in_file=True
        )


# Rewrites a value, given the names in use, and how deep in an expression the value lies.
Tidy = Callable[[Any, Vocabulary, int], Any]
