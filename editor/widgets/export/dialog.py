"""Choosing what to export or print, beside a live preview of it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFrame,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from ...formats.exports.kinds import suited
from ...model.scenario import Scenario
from ..dialogs import fit_to_screen, set_manual_page
from ..labels import label
from ..settings import Settings
from .choices import Choices
from .preview import Preview
from .request import Request, recalled, remember

_SIZE = QSize(1180, 820)
_LIST, _PANEL = 170, 350
# It says whether the work was done; if not, the dialog stays.
Deed = Callable[[QWidget, Request], bool]


class ExportDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        settings: Settings,
        scenario: Scenario,
        variants: Sequence[str],
        selected: Sequence[str],
        *,
        save: Deed,
        send: Deed,
        kind_id: str = "",
        to_print: bool = False,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Print" if to_print else "Export")
        set_manual_page(self, "exporting.md")
        self._settings, self._scenario = settings, scenario
        self._kinds = [kind for kind in suited(scenario) if kind.is_printable or not to_print]
        self.kinds = QListWidget()
        self.kinds.setAccessibleName("Kind")
        self.kinds.setToolTip("What to make. The preview shows it as it will come out")
        self.kinds.setSpacing(2)
        for kind in self._kinds:
            QListWidgetItem(kind.name, self.kinds).setToolTip(kind.help)
        first, inches = recalled(settings, self._kinds[0]), settings.flag("export/inches", False)
        self.choices = Choices(scenario, variants, selected, first, inches)
        self.preview = Preview()
        self._name, self._help = label(role="heading"), label(role="muted", wrap=True)
        self.facts, self.fault = label(wrap=True), label(role="error", wrap=True)
        self.facts.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.rejected.connect(self.reject)
        self.print_button = buttons.addButton("&Print…", QDialogButtonBox.ButtonRole.ActionRole)
        self.print_button.setToolTip("Choose a printer, and print these pages")
        self.print_button.clicked.connect(partial(self._carry_out, send))
        self.save_button = buttons.addButton("&Export…", QDialogButtonBox.ButtonRole.ActionRole)
        self.save_button.setToolTip("Choose a file, and save this in it")
        self.save_button.clicked.connect(partial(self._carry_out, save))
        self._lay_out(buttons)
        (self.print_button if to_print else self.save_button).setDefault(True)

        ids, wanted = [kind.id for kind in self._kinds], kind_id or settings.text("export/kind")
        self.kinds.setCurrentRow(ids.index(wanted) if wanted in ids else 0)
        self._kind = self._kinds[self.kinds.currentRow()]
        self.kinds.currentRowChanged.connect(self._change_kind)
        self.choices.changed.connect(self._refresh)
        self.preview.planned.connect(self._show_facts)
        self._show_kind()
        self.kinds.setFocus()
        fit_to_screen(self, _SIZE)

    @property
    def request(self) -> Request:
        return self.choices.request(self._kind)

    def done(self, result: int) -> None:
        self.preview.shut_down()
        self._remember()
        super().done(result)

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setWidget(self.choices)
        panel = QWidget()
        panel.setFixedWidth(_PANEL)
        column = QVBoxLayout(panel)
        column.setContentsMargins(6, 0, 6, 0)
        for widget in (self._name, self._help, scroller, self.facts, self.fault):
            column.addWidget(widget, widget is scroller)
        self.kinds.setFixedWidth(_LIST)
        row = QHBoxLayout()
        for part in (self.kinds, panel, self.preview):
            row.addWidget(part, part is self.preview)
        whole = QVBoxLayout(self)
        whole.addLayout(row, 1)
        whole.addWidget(buttons)

    def _remember(self) -> None:
        remember(self._settings, self.request)
        self._settings.set("export/inches", self.choices.inches)

    def _change_kind(self, row: int) -> None:
        if row >= 0:
            self._remember()
            self._kind = self._kinds[row]
            self._show_kind()

    def _show_kind(self) -> None:
        kind = self._kind
        self._name.setText(kind.name)
        self._help.setText(f"{kind.help}.")
        self.choices.show_for(kind, recalled(self._settings, kind))
        self.facts.clear()
        self._refresh(from_the_start=True)

    def _refresh(self, from_the_start: bool = False) -> None:
        self.preview.want(partial(self.request.plan, self._scenario), from_the_start)
        self._show_facts()

    def _show_facts(self) -> None:
        plan, fault = self.preview.plan, self.preview.fault
        if plan:
            self.facts.setText("\n".join(plan.facts))
        # They are of the last choices until the new ones have been worked out.
        self.facts.setEnabled(plan is not None)
        self.facts.setVisible(not fault)
        self.fault.setText(fault)
        self.fault.setVisible(bool(fault))
        self.save_button.setEnabled(not fault)
        self.print_button.setEnabled(not fault and self._kind.is_printable)

    def _carry_out(self, deed: Deed) -> None:
        if deed(self, self.request):
            self.accept()
