"""Choosing units: whose and of what kind, with the rarer filters behind "More"."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Any

from PySide6.QtWidgets import QWidget

from ...edits.paths import Path
from ...model import zones as z
from ...model.base import find
from ...model.expressions import Selector
from .. import faces
from .choices import STATES, reference, term_choices, type_choices
from .controls import Choice, including
from .form import Form
from .layout import column, indented, row
from .popout import DEEPEST, ROOMY, can_nest, pop_out
from .reading import reads_as
from .zonepicker import zone_picker

ALL_FILTERS = frozenset({"whose", "kind", "size", "tag", "state", "reached", "by", "unless"})
# For a terrain rule.
BY_KIND = frozenset({"kind", "size", "unless"})
# For a limit or a constraint, which is about one force as it sets up.
OWN_GROUP = BY_KIND | {"tag"}

_STATE_NEEDS: dict[object, str] = {
    "escaped": "Scenario.exits",
    "gone": "Scenario.exits",
    "dormant": "Group.dormant",
}
_OWNERS = ("unit", "group", "side")
_ON_THE_MAP = (None, "on_map", "immobile", "stranded", "dormant", "surviving")


def _forces(form: Form) -> list[Choice]:
    scenario = form.scenario
    sides = {side.id: side.name for side in scenario.sides}
    return [
        (force.id, f"{sides.get(force.side, 'No side')}: {force.name}")
        for forces in (scenario.groups, scenario.tables)
        for force in forces
    ]


def owner_choices(form: Form) -> list[Choice]:
    frame = form.document.hexmap.frame
    owners: list[Choice] = [(None, "Any side")]
    owners += [(("side", side.id), side.name) for side in form.scenario.sides]
    owners += [None, *((("group", force), name) for force, name in filter(None, form.once(_forces))), None]
    for group, unit in form.scenario.units():
        at = frame.hex(unit.at) if unit.at else None
        place = f" of {group.name}" if at is None else f" in {frame.label(at)}"
        owners.append((("unit", unit.id), faces.unit_name(form.rules, unit) + place))
    return owners if owners[-1] else owners[:-1]


def _tags(form: Form) -> list[Choice]:
    scenario = form.scenario
    tags = {tag for forces in (scenario.groups, scenario.tables) for force in forces for tag in force.tags}
    tags.update(tag for _, unit in scenario.units() for tag in unit.tags)
    return [(tag, tag.replace("-", " ")) for tag in sorted(tags)]


def _families(form: Form) -> dict[str, list[Choice]]:
    """Each choice is a field of a selector and one of its ids."""
    lists = {"classes": term_choices(form.rules.classes), "types": type_choices(form)}
    return {
        field: [((field, key), name) for key, name in filter(None, choices)]
        for field, choices in lists.items()
    }


def kind_choices(form: Form) -> list[Choice]:
    families = form.once(_families)
    return [(None, "Any type"), *families["classes"], None, *families["types"]]


class _Picker:
    def __init__(self, form: Form, path: Path, filters: Collection[str], depth: int, stated: bool) -> None:
        self.form, self.path, self.filters, self.depth, self.stated = form, path, filters, depth, stated
        self.selector: Selector = form.get(path)

    def change(self, **changes: Any) -> None:
        self.form.set(self.path, self.form.get(self.path).changed(**changes), "units")

    def dropper(self, name: str, **changes: Any) -> QWidget:
        path = (*self.path, name, "remove")
        return self.form.tool(
            path, "Drop this filter", "close", lambda: self.change(**changes or {name: None})
        )

    def owners(self) -> list[tuple[str, str]]:
        """The narrowest first. A file may give more than one."""
        return [(field, key) for field in _OWNERS if (key := getattr(self.selector, field))]

    def owner_box(self, name: str, owner: tuple[str, str] | None) -> QWidget:
        def store(new: tuple[str, str] | None) -> None:
            changes: dict[str, Any] = dict.fromkeys(_OWNERS) | dict([new] if new else [])
            # One particular unit has its own type, which a second filter could only contradict.
            self.change(**changes, **({"types": (), "classes": ()} if changes["unit"] else {}))

        lost = f"A {owner[0].replace('group', 'force')} that was removed" if owner else ""
        choices = including(self.form.once(owner_choices), owner, lost)
        return self.form.pick((*self.path, name), "Whose units", choices, owner, store)

    def kinds(self) -> list[tuple[str, str]]:
        return [(field, key) for field in ("classes", "types") for key in getattr(self.selector, field)]

    def store_kinds(self, kinds: list[tuple[str, str]]) -> None:
        fields: dict[str, tuple[str, ...]] = {"classes": (), "types": ()}
        for field, key in dict.fromkeys(kinds):
            fields[field] += (key,)
        self.change(**fields)

    def kind_box(self, index: int) -> QWidget:
        kinds, families = self.kinds(), self.form.once(_families)
        current = kinds[index] if kinds else None
        choices = self.form.once(kind_choices)
        if current and len(kinds) > 1:
            # Classes and types narrow each other, so "or" holds only among one or the other.
            choices = [*choices[: index == 0], *families[current[0]]]
        return self.form.pick(
            (*self.path, "kind", index) if index else (*self.path, "kind"),
            "Which type of unit",
            including(choices, current, "A type that was removed"),
            current,
            lambda new: self.store_kinds([*kinds[:index], new, *kinds[index + 1 :]] if new else []),
        )

    def other_kind(self, index: int) -> QWidget:
        kinds = self.kinds()
        rest = [*kinds[:index], *kinds[index + 1 :]]
        name = (*self.path, "kind", index, "remove")
        return row(
            "or" if kinds[index][0] == kinds[index - 1][0] else "of type",
            self.kind_box(index),
            self.form.tool(name, "Leave out", "close", lambda: self.store_kinds(rest)),
        )

    def offers(self) -> Iterator[tuple[str, str, dict[str, Any]]]:
        """The filters that could be added: the family of each, its words, and how it starts."""
        now, form = self.selector, self.form
        scenario = form.scenario
        spare = {
            field: [kind[1] for kind, _ in filter(None, choices) if kind[1] not in getattr(now, field)][:1]
            for field, choices in form.once(_families).items()
        }
        zone = z.Named(zone=scenario.zones[0].id) if scenario.zones else z.Edge(edge="north")
        if now.classes and spare["classes"]:
            yield "kind", "Or another class", {"classes": (*now.classes, *spare["classes"])}
        if now.types and spare["types"]:
            yield "kind", "Or another type", {"types": (*now.types, *spare["types"])}
        if now.classes and not now.types:
            members = [
                kind.id for kind in form.rules.catalogue.values() if set(kind.classes) & set(now.classes)
            ]
            yield "kind", "Of one type", {"types": tuple(members[:1] or spare["types"])}
        if now.tag is None and (tag := next(iter(form.once(_tags)), None)):
            yield "tag", "With a tag", {"tag": tag[0]}
        if now.smallest is None and form.rules.sizes:
            yield "size", "Of a size or larger", {"smallest": 1}
        if now.largest is None and form.rules.sizes:
            yield "size", "Of a size or smaller", {"largest": now.smallest or 1}
        if now.state is None and not self.stated:
            yield "state", "In a state, such as destroyed", {"state": "destroyed"}
        if now.exit is None and now.state in (None, "gone", "surviving") and scenario.exits:
            yield (
                "state",
                "Escaped by an exit",
                {"state": "escaped", "exit": scenario.exits[0].id, "zone": None},
            )
        if now.zone is None and now.state in _ON_THE_MAP and form.plays("Selector.zone"):
            yield "state", "In a zone", {"zone": zone}
        if now.reached is None and form.plays("Selector.reached"):
            yield "reached", "That have reached a zone", {"reached": zone}
        if now.by is None and (enemies := [side.id for side in scenario.sides if side.id != now.side]):
            yield "by", "Destroyed by a side", {"by": enemies[0]}
        if can_nest(self.path):
            yield (
                "unless",
                "Except some",
                {"unless": (*now.unless, Selector(classes=tuple(spare["classes"])))},
            )

    def more(self) -> QWidget | None:
        offered = {words: start for family, words, start in self.offers() if family in self.filters}
        if not offered:
            return None
        choices: list[Choice] = [(None, "Narrow it down…"), *((words, words) for words in offered)]
        what = "More ways to choose units"
        box = self.form.pick(
            (*self.path, "more"), what, choices, None, lambda words: self.change(**offered[words])
        )
        box.shrink("More")
        return box

    def extras(self) -> Iterator[QWidget]:
        now, form, path = self.selector, self.form, self.path
        for owner in self.owners()[1:]:
            yield row("of", self.owner_box(owner[0], owner), self.dropper(owner[0]))
        yield from map(self.other_kind, range(1, len(self.kinds())))
        if now.tag is not None:
            tags = including(form.once(_tags), now.tag, f"{now.tag.replace('-', ' ')} (on no unit)")
            yield row("tagged", form.choice((*path, "tag"), "Tag", tags), self.dropper("tag"))
        for field, words in (("smallest", "or more"), ("largest", "or less")):
            if getattr(now, field) is not None:
                size = getattr(now, field)
                sizes: list[Choice] = [(each, f"{each} {words}: {units}") for each, units in form.rules.sizes]
                box = form.choice(
                    (*path, field), f"{field.capitalize()} size", including(sizes, size, f"{size} {words}")
                )
                yield row("of size", box, self.dropper(field))
        if self.stated or now.state or now.exit or now.zone:
            yield state_picker(form, path, "that are", self.depth)
        if now.by is not None:
            yield row(
                "lost to",
                reference(form, (*path, "by"), "Destroyed by", form.scenario.sides),
                self.dropper("by"),
            )
        if now.reached is not None:
            yield row("that have reached", self.dropper("reached"))
            yield zone_picker(form, (*path, "reached"), "Zone reached", depth=self.depth)
        for index in range(len(now.unless)):
            yield self.exception((*path, "unless", index))

    def exception(self, path: Path) -> QWidget:
        def build(form: Form, depth: int = ROOMY) -> QWidget:
            return column(*units_picker(form, path, self.filters, depth))

        remover = self.form.remover(path, "this exception")
        if self.depth >= DEEPEST:
            opener = pop_out(self.form, (*path, "open"), "Edit it", "Units left out", build)
            said = reads_as(self.form, lambda words: f"except {words.units(self.form.get(path))}")
            return column(said, row(opener, remover))
        return column(row("except", remover), indented(build(self.form, self.depth + 1)))


def units_picker(
    form: Form, path: Path, filters: Collection[str] = ALL_FILTERS, depth: int = 0, stated: bool = False
) -> list[QWidget]:
    """Whose units, and then all the rest. A filter that is not offered still shows if the selector has it.

    With `stated`, the state of the units is always asked.
    """
    picker = _Picker(form, path, filters, depth, stated)
    owner = next(iter(picker.owners()), None)
    whose = [picker.owner_box("whose", owner)] if owner or "whose" in filters else []
    typed = picker.kinds() or ("kind" in filters and not picker.selector.unit)
    return [*whose, column(row(picker.kind_box(0) if typed else None, picker.more()), *picker.extras())]


def state_picker(form: Form, path: Path, lead_in: str, depth: int = 0) -> QWidget:
    """The state of the selector or condition at the path, with the exit or the zone that narrows it."""
    record = form.get(path)
    optional = isinstance(record, Selector)

    def store(state: str | None) -> None:
        now = form.get(path)
        placed = state == "on_map" or (optional and state in _ON_THE_MAP)
        form.set(path, now.changed(state=state, exit=None, zone=now.zone if placed else None), "state")

    states = [each for each in STATES if each and (each[0] == record.state or _can_be(form, each[0]))]
    choices: list[Choice] = [(None, "in any state"), *states] if optional else [*states]
    lines = [row(lead_in, form.pick((*path, "state"), "State", choices, record.state, store))]
    if record.state == "escaped" or record.exit:
        lines.append(row("by", reference(form, (*path, "exit"), "Exit", form.scenario.exits, "any exit")))
    if (record.state == "on_map" and form.plays("Selector.zone")) or record.zone:
        lines.append(zone_line(form, (*path, "zone"), depth, "any place"))
    return column(*lines)


def _can_be(form: Form, state: object) -> bool:
    if state in ("stranded", "captured"):
        return find(form.rules.classes, "train") is not None
    return form.plays(_STATE_NEEDS.get(state, ""))


def zone_line(form: Form, path: Path, depth: int, nothing: str = "") -> QWidget:
    return zone_picker(form, path, "Zone", nothing, depth, "in")
