"""The form for a unit."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from ....art.sheets import draw_sheet, sheet_height
from ....edits.paths import Path
from ....edits.units import MOST_COUNT, transfer_unit
from ....engine.display import Sheet
from ....engine.ruleset import Stat, UnitType
from ....model.base import find
from ....model.forces import Group, Unit
from ....model.problems import Where
from ... import faces
from ...counters import squads_in, top_face
from ...labels import ElidedLabel
from ..controls import Choice, NumberBox
from ..form import Form
from ..hexfields import hex_field
from ..layout import column, heading, note, row, table
from ..pickers import type_choices
from ..tabletop import lie_form
from .facings import facings
from .fields import package_choices, tags_box
from .roster import budget_names, section_of

_PICTURE = 72


class SheetView(QWidget):
    def __init__(self, sheet: Sheet) -> None:
        super().__init__()
        self.sheet = sheet
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_sheet(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 0)

    def heightForWidth(self, width: int) -> int:
        return round(sheet_height(self.sheet, max(width, self.minimumSizeHint().width())))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_sheet(painter, QRectF(0, 0, self.width(), self.heightForWidth(self.width())), self.sheet)
        painter.end()


def unit_form(form: Form, path: Path) -> QWidget:
    unit: Unit = form.get(path)
    group: Group = form.get(path[:-2])
    kind = form.rules.catalogue.get(unit.type)

    def retype(type_id: str) -> None:
        now, new = form.get(path), form.rules.catalogue[type_id]
        stats = {name: value for name, value in now.stats.items() if find(new.stats, name)}
        damage = {
            part.id: min(now.damage[part.id], part.highest) for part in new.parts if part.id in now.damage
        }
        # A counter on the map stays one counter.
        count = min(now.count, new.most) if now.at else now.count
        turrets = {name: facing for name, facing in now.turrets.items() if find(new.turrets, name)}
        form.set(
            path, now.changed(type=type_id, count=count, stats=stats, damage=damage, turrets=turrets), "type"
        )

    def charge(budget_id: str | None) -> None:
        now, budget = form.get(path), find(group.budgets, budget_id)
        package = budget.package if budget and budget.package else now.package
        form.set(path, now.changed(budget=budget_id, package=package), "budget")

    def transfer(group_id: str) -> None:
        form.document.commit("Change force", transfer_unit(form.scenario, form.get(path), group_id))

    groups: list[Choice] = [(each.id, faces.group_name(form.scenario, each)) for each in form.scenario.groups]
    payers: list[Choice] = [(None, "Nothing: it is free"), *budget_names(form, group)]
    back = partial(form.document.select, Where(part="group", id=group.id))
    section, most = section_of(form, group, unit), squads_in(form.rules, unit.type)
    # On the map, a unit is one counter.
    highest = most if unit.at or unit.lie else MOST_COUNT
    about = kind.help if kind else "These rules have no such unit."
    return column(
        row(_picture(form, path), note(f"{about} This one is the {section}." if section else about)),
        table(
            ("Type", form.pick((*path, "type"), "Type", type_choices(form), unit.type, retype)),
            ("Name", form.text((*path, "name"), "Name", "Optional")),
            ("Squads" if most > 1 else "Counters", form.number((*path, "count"), "Count", 1, highest))
            if max(highest, unit.count) > 1
            else None,
            (
                "Force",
                row(
                    form.pick((*path, "force"), "Force", groups, group.id, transfer),
                    form.tool((*path, "back"), "Go to its force", "account-group", back),
                ),
            ),
            (
                "Paid from",
                form.pick((*path, "budget"), "Budget that pays for it", payers, unit.budget, charge),
            ),
            (
                "Package",
                form.choice((*path, "package"), "Package", package_choices(group, "None: it always plays")),
            )
            if group.choices or unit.package
            else None,
            ("Tags", tags_box(form, (*path, "tags"))),
        ),
        *(row(ElidedLabel(stat.name), _stat(form, path, stat)) for stat in (kind.stats if kind else ())),
        heading("Place"),
        lie_form(form, path) if form.rules.on_table else _place(form, path),
        facings(form, path, kind) if kind and form.rules.facings else None,
        _damage(form, path, kind) if kind and kind.parts else None,
    )


def _colour(form: Form, path: Path) -> str:
    return faces.colour_of(form.scenario, form.get(path[:-2]))


def _picture(form: Form, path: Path) -> QWidget:
    picture = QLabel()
    picture.setAlignment(Qt.AlignmentFlag.AlignTop)
    picture.setFixedWidth(_PICTURE)

    def update() -> None:
        counter = top_face(form.rules, form.get(path), _colour(form, path))
        picture.setPixmap(faces.counter_icon(counter, _PICTURE * 3).pixmap(_PICTURE, _PICTURE))

    form.watch(update)
    return picture


def _stat(form: Form, path: Path, stat: Stat) -> QWidget:
    here, value = (*path, "stats", stat.id), form.get(path).stats.get(stat.id, stat.default)
    if (stat.lowest, stat.highest) != (0, 1):
        return form.number(here, stat.name, stat.lowest, stat.highest, value=value)
    box = form.check(here, "", bool(value), lambda on: form.set(here, int(on), stat.name))
    return form.named(box, here, stat.name)


def _place(form: Form, path: Path) -> QWidget:
    placed, enters = form.get(path).at is not None, form.get(path[:-2]).arrival is not None
    lift = partial(form.set, (*path, "at"), None, "place")
    free = "It enters with its force" if enters else "The player places it"
    if not placed and form.get(path).count > squads_in(form.rules, form.get(path).type):
        return note(f"{free}. To fix where a counter starts, drag it to the map from the force's list.")
    return column(
        note(
            "Drag it with the Select tool, or name its hex."
            if placed
            else f"{free}, unless you give it a hex."
        ),
        hex_field(form, (*path, "at"), "Its hex"),
        row(form.button((*path, "lift"), "Let the player place it", "arrow-up-box", lift))
        if placed
        else None,
    )


def _damage(form: Form, path: Path, kind: UnitType) -> QWidget:
    def sheet() -> Sheet | None:
        return form.rules.sheet(form.get(path), _colour(form, path))

    view = None
    if first := sheet():
        view = shown = form.named(SheetView(first), (*path, "sheet"), "Record sheet")
        form.watch(lambda: shown.show_sheet(sheet() or first))
    return column(
        heading("Starting damage"),
        note("What it has lost already. The enemy scores nothing for that."),
        *(_loss(form, path, kind, part) for part in kind.parts),
        view,
    )


def _loss(form: Form, path: Path, kind: UnitType, part: Stat) -> QWidget:
    here, lost = (*path, "damage"), form.get(path).damage.get(part.id, 0)

    def having(value: float) -> dict[str, float]:
        others = {name: old for name, old in form.get(here).items() if name != part.id}
        return others | {part.id: value} if value else others

    def most() -> int:
        """A unit with more of the part than its type has can lose more."""
        stat = find(kind.stats, part.id)
        return part.highest + (form.get(path).stats.get(part.id, stat.default) - stat.default if stat else 0)

    sheet = form.rules.sheet(form.get(path), _colour(form, path))
    if part.highest == 1 and not (sheet and any(each.name == part.name for each in sheet.rows)):
        return form.check(
            (*here, part.id),
            part.name,
            bool(lost),
            lambda on: form.set(here, having(int(on)), "starting damage"),
        )
    box = NumberBox(lost, 0, most())
    box.valueChanged.connect(lambda: form.type(here, having(box.number), "starting damage"))
    form.watch(lambda: box.setMaximum(max(most(), box.value())))
    return row(ElidedLabel(part.name), form.named(box, (*here, part.id), f"{part.name} lost"), "lost")
