"""An export's pages, or its text, as they will come out. They are made on another thread."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QPixmap, QResizeEvent, QTextCharFormat
from PySide6.QtWidgets import (
    QHBoxLayout,
    QScrollArea,
    QStackedWidget,
    QTextEdit,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from ...edits.tracing.looks import Progress
from ...formats.exports.kind import Plan
from ...formats.paper import MM, picture
from ...model.errors import InputError
from ..labels import ElidedLabel, label
from ..theme import icon
from ..tracing.jobs import Job
from .request import DRAWING

_PAUSE_MS = 120
_MARGIN = 12
_CLOSER = 3


class Preview(QWidget):
    # `plan` or `fault` has changed.
    planned = Signal()

    def __init__(self) -> None:
        super().__init__()
        # None while it is being made, or if it cannot be.
        self.plan: Plan | None = None
        self.fault = ""
        self._planner: Callable[[], Plan] | None = None
        self._number = 0
        self._job: Job[Plan] | Job[QImage] | None = None
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._timer.timeout.connect(self._start)
        self.sheet = label(wrap=True)
        self.sheet.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setWidget(self.sheet)
        self.sheet.setStyleSheet("background: #6f737a; color: white")
        self.text = QTextEdit(readOnly=True, tabChangesFocus=True)
        self._stack = QStackedWidget()
        for view in (self._scroller, self.text):
            view.setAccessibleName("Preview")
            self._stack.addWidget(view)
        self.back = self._button("Previous page", "chevron-left", "PgUp", lambda: self._turn(-1))
        self.next = self._button("Next page", "chevron-right", "PgDown", lambda: self._turn(1))
        self.closer = self._button("Look closer", "magnify-plus-outline", "Ctrl++", self._redraw)
        self.closer.setCheckable(True)
        self.caption = ElidedLabel()
        bar = QHBoxLayout()
        for widget in (self.back, self.next, self.caption, self.closer):
            bar.addWidget(widget)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._stack, 1)
        column.addLayout(bar)

    @property
    def is_settled(self) -> bool:
        return self._job is None and not self._timer.isActive()

    def want(self, planner: Callable[[], Plan], from_the_start: bool = False) -> None:
        self.plan, self.fault, self._planner = None, "", planner
        if from_the_start:
            self._number = 0
            self.closer.setChecked(False)
            self._say("Drawing…")
        self._redraw()

    def shut_down(self) -> None:
        self._timer.stop()
        if self._job:
            self._job.cancel()
            self._job = None

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.plan and self.plan.pages:
            self._redraw()

    def _button(self, name: str, look: str, key: str, run: Callable[[], None]) -> QToolButton:
        button = QToolButton(autoRaise=True)
        button.setIcon(icon(look))
        button.setIconSize(QSize(20, 20))
        button.setAccessibleName(name)
        button.setToolTip(f"{name} ({key})")
        button.setShortcut(key)
        button.clicked.connect(run)
        return button

    def _turn(self, by: int) -> None:
        self._number += by
        self._redraw()
        self._start()

    def _redraw(self) -> None:
        self.shut_down()
        self._timer.start()
        self._show_place()

    def _start(self) -> None:
        self.shut_down()
        if self.plan is None and self._planner:
            self._job = planning = Job(self, partial(_planned, self._planner))
            planning.ended.connect(partial(self._take_plan, planning))
        elif self.plan and self.plan.pages:
            room = QSizeF(self._stack.size() - QSize(2 * _MARGIN, 2 * _MARGIN))
            room *= self.devicePixelRatioF() * (_CLOSER if self.closer.isChecked() else 1)
            self._job = drawing = Job(self, partial(_drawn, self.plan, self._number, room))
            drawing.ended.connect(partial(self._take_picture, drawing))
        elif self.plan:
            self.text.clear()
            self.text.setCurrentCharFormat(QTextCharFormat())
            (self.text.setMarkdown if self.plan.formatted else self.text.setPlainText)(self.plan.text)
            self._stack.setCurrentWidget(self.text)
        self._show_place()

    def _take_plan(self, job: Job[Plan]) -> None:
        self.shut_down()
        try:
            self.plan = job.future.result()
        except InputError as error:
            self.fault, self._planner = str(error), None
            self._say("Nothing to show")
        else:
            self._number = max(0, min(self._number, len(self.plan.pages) - 1))
        self._start()
        self.planned.emit()

    def _take_picture(self, job: Job[QImage]) -> None:
        self.shut_down()
        pixmap = QPixmap.fromImage(job.future.result())
        pixmap.setDevicePixelRatio(self.devicePixelRatioF())
        self.sheet.setWordWrap(False)
        self.sheet.setPixmap(pixmap)
        self._stack.setCurrentWidget(self._scroller)
        self._show_place()

    def _say(self, text: str) -> None:
        self.sheet.setText(text)
        self._stack.setCurrentWidget(self._scroller)

    def _show_place(self) -> None:
        pages = self.plan.pages if self.plan else ()
        if self.plan or self.fault:
            for button in (self.back, self.next):
                button.setVisible(len(pages) > 1)
        self.back.setEnabled(bool(pages) and self._number > 0)
        self.next.setEnabled(self._number < len(pages) - 1)
        self.closer.setEnabled(bool(pages))
        name = pages[self._number].name if pages else ""
        place = f"Page {self._number + 1} of {len(pages)}: {name}" if name else ""
        self.caption.setText(" · ".join(filter(None, (place, "" if self.is_settled else "Drawing…"))))


def _planned(planner: Callable[[], Plan], progress: Progress) -> Plan:
    with DRAWING:
        # One that was overtaken while it waited stops here.
        progress(0)
        return planner()


def _drawn(plan: Plan, number: int, room: QSizeF, progress: Progress) -> QImage:
    page = plan.pages[number]
    scale = min(room.width() / page.size.width(), room.height() / page.size.height())
    with DRAWING:
        progress(0)
        return picture(page, scale * MM * 25.4)
