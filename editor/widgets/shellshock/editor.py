"""The record-sheet editor: a window with a page for each part of the sheet, its picture and its problems."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from ...art.shellshock.pencil import HUES, Area
from ...edits.paths import Path
from ...model.problems import counted
from ...rulesets.shellshock.kinds import kinds
from ...rulesets.shellshock.soundness import Flaw
from ..forms.choices import named_choices
from ..forms.flaws import FlawList
from ..forms.form import Form, name_of_path
from ..forms.layout import column, heading, row
from ..forms.popout import PopOut
from ..labels import caption
from ..theme import colour_chip, colours, icon
from .hullpages import defense_page, movement_page
from .insidepages import crew_page, equipment_page, internal_page
from .preview import Preview
from .sheetbench import PREFIX, SheetBench
from .weaponpage import weapon_page

_SIZE = 1400, 860


class _Page(NamedTuple):
    title: str
    help: str
    area: Area
    build: Callable[[SheetBench], QWidget]
    # The sheet's fields that it has. The first page has the rest.
    fields: tuple[str, ...] = ()


_PAGES = (
    _Page("Movement", "Speeds, turns, kreigs and costs", "move", movement_page),
    _Page("Defense", "Defense values, armor, shock and penetration", "defense", defense_page, ("defense",)),
    _Page("Weapons", "Weapons and ammunition", "attack", weapon_page, ("weapons",)),
    _Page("Crew, turrets", "Crew, sections, hit dice and ramming", "attack", crew_page, ("crew", "sections")),
    _Page("Equipment", "Engine, drives, fuel and the rest", "internal", equipment_page, ("equipment",)),
    _Page(
        "Internal", "The amount and location charts", "internal", internal_page, ("lines", "rip", "locations")
    ),
)


def sheet_form(form: Form, path: Path) -> QWidget:
    """What Properties shows of it."""
    bench = SheetBench(form, path)

    def edit() -> None:
        dialog = PopOut(
            button.window(), form, "Record-sheet editor", lambda new: _Editor(SheetBench(new, path))
        )
        room = dialog.screen().availableSize()
        dialog.resize(min(_SIZE[0], room.width() - 20), min(_SIZE[1], room.height() - 40))
        dialog.open()
        if name := dialog.findChild(QLineEdit, f"{PREFIX}.name"):
            name.setFocus()
            name.selectAll()

    def state() -> str:
        if bench.flaws:
            return f"It has {counted(len(bench.flaws), 'problem')}."
        return (
            "The sheet is this scenario's own." if bench.design.blueprint else "So far it is the stock sheet."
        )

    button = bench.button(
        "edit", "Edit the record sheet…", "open-in-new", edit, "Every figure of the vehicle"
    )
    return column(
        heading("Record sheet"), row(button), form.live(state, lambda: "error" if bench.flaws else "muted")
    )


class _Outline(QFrame):
    """Lies over a field that has a problem."""

    def __init__(self, control: QWidget, ink: str) -> None:
        super().__init__(control)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setStyleSheet(f"border: 2px solid {ink}; border-radius: 3px; background: transparent")
        self.setGeometry(control.rect())
        control.installEventFilter(self)
        self.show()

    def eventFilter(self, watched: object, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent):
            self.resize(event.size())
        return False


class _Editor(QWidget):
    def __init__(self, bench: SheetBench) -> None:
        super().__init__()
        policy = self.sizePolicy()
        policy.setVerticalStretch(1)
        self.setSizePolicy(policy)
        self._bench, self._tabs = bench, QTabWidget()
        self._marking = QTimer(self, singleShot=True, interval=0)
        self._marking.timeout.connect(self._mark)
        self._preview = Preview(bench, self._open_area)
        bench.named(self._preview, "preview", "The record sheet", "Click a part of the sheet to edit it")
        self._paper = self._scrolling("paper")
        self._paper.setWidget(self._preview)
        self._paper.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._areas = [self._scrolling(page.title) for page in _PAGES]
        for index, (page, area) in enumerate(zip(_PAGES, self._areas, strict=True)):
            self._tabs.addTab(area, colour_chip(HUES[page.area]), page.title)
            self._tabs.setTabToolTip(index, page.help)
        self._tabs.setFixedWidth(
            max(self._tabs.tabBar().sizeHint().width(), self.fontMetrics().averageCharWidth() * 96)
        )
        bench.named(self._tabs, "tabs", "The part of the sheet to edit").setToolTip("")
        self._tabs.currentChanged.connect(self._open)
        left, middle, layout = QVBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(_identity(bench))
        layout.addLayout(middle, 1)
        middle.addLayout(left)
        middle.addWidget(self._paper, 1)
        left.addWidget(self._tabs, 1)
        left.addWidget(FlawList(bench, "sheet", lambda: bench.flaws, self._visit, bench.put))
        bench.watch(self._update)

    def _scrolling(self, name: str) -> QScrollArea:
        """It keeps its place when undo builds the editor afresh."""
        area, bench = QScrollArea(), self._bench
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setWidgetResizable(True)
        bar, before = area.verticalScrollBar(), bench.recall(name, 0)
        QTimer.singleShot(0, area, lambda: bar.setValue(before))
        bar.valueChanged.connect(lambda value: bench.form.remember((*bench.path, name), value))
        return area

    def _update(self) -> None:
        index = self._bench.recall("tab", 0)
        with QSignalBlocker(self._tabs):
            self._tabs.setCurrentIndex(index)
        if self._areas[index].widget() is None:
            content, page = _PAGES[index].build(self._bench), QWidget()
            layout = QVBoxLayout(page)
            layout.addWidget(content)
            if not content.property("fills"):
                layout.addStretch()
            self._areas[index].setWidget(page)
        # Later, when the page has made any new controls.
        self._marking.start()

    def _open(self, index: int) -> None:
        self._bench.remember("tab", index)
        place = self._preview.place(_PAGES[index].area)
        self._paper.ensureVisible(0, round(place.center().y()), 0, round(place.height() / 2) + 60)

    def _open_area(self, area: Area) -> None:
        """Another click goes on to the area's next page."""
        pages = [index for index, page in enumerate(_PAGES) if page.area == area]
        self._bench.remember(
            "tab", next((each for each in pages if each > self._tabs.currentIndex()), pages[0])
        )

    def _control(self, field: Path) -> QWidget | None:
        return self.findChild(QWidget, name_of_path((PREFIX, *field)))

    def _visit(self, flaw: Flaw, takes_focus: bool) -> None:
        if flaw.field[0] == "weapons":
            self._bench.remember("weapon", flaw.field[1])
        index = _page_of(flaw)
        self._open(index)
        if control := self._control(flaw.field):
            if takes_focus:
                control.setFocus(Qt.FocusReason.TabFocusReason)
            QTimer.singleShot(0, control, lambda: self._areas[index].ensureWidgetVisible(control))

    def _mark(self) -> None:
        """Outlines each field that has a problem, and flags its page."""
        theme, flaws = colours(), self._bench.flaws
        inks = {"error": theme.error, "warning": theme.warning}
        for old in self.findChildren(_Outline):
            old.hide()
            old.deleteLater()
        for field, severity in {flaw.field: flaw.severity for flaw in reversed(flaws)}.items():
            if control := self._control(field):
                _Outline(control, inks[severity])
        for index, page in enumerate(_PAGES):
            worst = next((flaw.severity for flaw in flaws if _page_of(flaw) == index), None)
            self._tabs.setTabIcon(
                index, icon("alert", inks[worst]) if worst else colour_chip(HUES[page.area])
            )


def _page_of(flaw: Flaw) -> int:
    return next((index for index, page in enumerate(_PAGES) if flaw.field[0] in page.fields), 0)


def _identity(bench: SheetBench) -> QWidget:
    """What belongs to the whole vehicle."""
    stock = kinds()
    # A vehicle that replaces a stock one keeps that one's picture.
    is_own = bench.design.id not in stock.types

    def start_from(like: str) -> None:
        if is_own:
            bench.put_design(bench.design.changed(like=like, blueprint=None), "record sheet")
        else:
            bench.put(stock.vehicles[like].sheet, "record sheet")

    def rename(name: str) -> None:
        bench.put_design(bench.design.changed(name=name), "name", "name")

    start = QPushButton(icon("content-copy"), "Start again from")
    menu = QMenu(start)
    for kind in stock.types.values():
        ecv = stock.vehicles[kind.id].sheet.ecv
        menu.addAction(f"{caption(kind.name)}\t{ecv:,} ECV", partial(start_from, kind.id))
    start.setMenu(menu)
    picture = (
        (
            "Picture",
            bench.pick(
                "picture",
                "Picture",
                named_choices(stock.types.values()),
                lambda: bench.design.like,
                lambda like: bench.put_design(
                    bench.design.changed(like=like, blueprint=bench.record), "picture"
                ),
            ),
        )
        if is_own
        else ()
    )
    values = [each.sheet.ecv for each in stock.vehicles.values()]
    help = (
        "What it costs, and what destroying it scores. The rules give no formula: "
        f"the stock vehicles run from {min(values):,} to {max(values):,}"
    )
    return row(
        "Name",
        bench.text("name", "Name", lambda: bench.design.name, rename),
        *picture,
        "ECV",
        bench.figure(("ecv",), "Estimated Combat Value", (1, 999_999), help=help),
        bench.named(start, "start", "Start again from", "Replace the whole sheet with a stock vehicle's"),
    )
