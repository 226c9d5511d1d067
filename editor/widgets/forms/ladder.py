"""The victory levels drawn as a ladder, with a scale of points above it if they go by points."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLabel, QSizePolicy, QToolTip, QVBoxLayout, QWidget

from ...edits.items import move_item
from ...edits.paths import Path
from ...engine.card import capital, sentence
from ...engine.card.english import joined, quoted
from ...engine.ladder import Band
from ...model import expressions as e
from ...model.base import find
from ...model.problems import Where
from ..labels import label, tooltip
from ..theme import colours
from .form import Form
from .layout import column, note, row, stretched
from .numbers import MOST
from .reading import LadderReading

_TESTS = {">=": "at least", ">": "over", "=": "exactly", "<=": "at most", "<": "under"}
_BAR = 26
_STRIPE = 20


def _colour(reading: LadderReading, index: int) -> QColor:
    side = find(reading.survey.scenario.sides, reading.levels[index].winner)
    return QColor(side.colour if side else "#85888e")


def _ink(on: QColor) -> QColor:
    return QColor("white" if 0.3 * on.red() + 0.59 * on.green() + 0.11 * on.blue() < 150 else "black")


class Scale(QWidget):
    """A block for each band, the lowest on the left. Under each is the score at which it starts."""

    chosen = Signal(int)

    def __init__(self, reading: LadderReading) -> None:
        super().__init__()
        self.reading = reading
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(100, _BAR + 4 + self.fontMetrics().height())

    def blocks(self) -> list[tuple[QRectF, Band]]:
        bands = self.reading.bands[::-1]
        width = (self.width() - 1) / max(len(bands), 1)
        return [(QRectF(n * width + 1, 1, width - 2, _BAR - 2), band) for n, band in enumerate(bands)]

    def _band_at(self, x: float) -> Band | None:
        return next((band for block, band in self.blocks() if x <= block.right() + 1), None)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, theme, metrics = QPainter(self), colours(), self.fontMetrics()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        free = 0.0
        for block, band in self.blocks():
            if band.level is None:
                painter.setPen(QPen(QColor(theme.warning), 1, Qt.PenStyle.DashLine))
                painter.setBrush(QColor(theme.base))
                words, ink = "?" if band.unless else "gap", QColor(theme.warning)
            else:
                fill = _colour(self.reading, band.level)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(fill)
                words, ink = str(band.level + 1) + "*" * bool(band.unless), _ink(fill)
            painter.drawRoundedRect(block, 3, 3)
            if band.overlaps:
                painter.setPen(QPen(QColor(theme.warning), 2))
                painter.setBrush(
                    QBrush(_colour(self.reading, band.overlaps[0]).lighter(), Qt.BrushStyle.BDiagPattern)
                )
                painter.drawRoundedRect(block, 3, 3)
                words += "".join(f"/{later + 1}" for later in band.overlaps)
            painter.setPen(ink)
            painter.drawText(block, Qt.AlignmentFlag.AlignCenter, words)
            if band.low is not None and block.left() >= free:
                painter.setPen(QColor(theme.muted))
                painter.drawLine(round(block.left()), _BAR + 1, round(block.left()), self.height() - 3)
                painter.drawText(round(block.left()) + 3, _BAR + 2 + metrics.ascent(), str(band.low))
                free = block.left() + metrics.horizontalAdvance(str(band.low)) + 5
        painter.end()

    def explanation(self, band: Band) -> list[str]:
        names = [quoted(level.name) for level in self.reading.levels]
        lines = [f"{capital(self.reading.band(band))}: {self.reading.result(band)}"]
        if band.unless:
            lines.append(sentence(f"unless {joined((names[n] for n in band.unless), 'or')} holds"))
        return lines + [f"{names[later]} claims this too, but comes later." for later in band.overlaps]

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (band := self._band_at(event.pos().x())):
            QToolTip.showText(event.globalPos(), tooltip(*self.explanation(band)), self)
            return True
        return super().event(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        band = self._band_at(event.position().x())
        if event.button() == Qt.MouseButton.LeftButton and band and band.level is not None:
            self.chosen.emit(band.level)


class Rung(QWidget):
    """Tinted in its winner's colour, with its place in the order at the left; or else just an outline."""

    chosen = Signal()

    def __init__(self, mark: str, colour: QColor | None, content: QWidget) -> None:
        super().__init__()
        self._mark, self._colour = mark, colour
        self.troubled = False
        layout = QVBoxLayout(self)
        layout.setContentsMargins(_STRIPE + 6, 4, 4, 5)
        layout.addWidget(content)
        if colour is not None:
            self.setCursor(Qt.CursorShape.PointingHandCursor)
            self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, theme = QPainter(self), colours()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        whole = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        stripe = QRectF(0, 0, _STRIPE, self.height())
        solid = self._colour or QColor(theme.warning if self.troubled else theme.line)
        tint = QColor(solid)
        tint.setAlpha(0 if self._colour is None else 60 if self.underMouse() else 30)
        edge = QColor(theme.warning) if self.troubled else solid if self._colour is None else tint
        painter.setPen(QPen(edge, 1, Qt.PenStyle.DashLine if self._colour is None else Qt.PenStyle.SolidLine))
        painter.setBrush(tint)
        painter.drawRoundedRect(whole, 5, 5)
        painter.setClipRect(stripe)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QBrush(solid, Qt.BrushStyle.BDiagPattern) if self._colour is None else solid)
        painter.drawRoundedRect(whole, 5, 5)
        painter.setPen(_ink(solid))
        painter.drawText(stripe, Qt.AlignmentFlag.AlignCenter, self._mark)
        painter.end()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            self.chosen.emit()


def _say(widget: QLabel, text: str, colour: str = "") -> None:
    widget.setText(text)
    # Showing it before it has a parent would open a window.
    if widget.parent() or not text:
        widget.setVisible(bool(text))
    if text and colour and colour not in widget.styleSheet():
        widget.setStyleSheet(f"color: {colour}")


def trouble_note(form: Form, index: int, read: Callable[[], LadderReading]) -> QLabel:
    """A live note of the cases that a level loses to an earlier one."""
    widget = label(wrap=True)
    widget.setObjectName(f"victory.levels.{index}.trouble")

    def update() -> None:
        reading = read()
        _say(
            widget, reading.trouble(index), colours().error if reading.is_hidden(index) else colours().warning
        )

    form.watch(update)
    return widget


def _thresholds(form: Form, path: Path) -> Iterator[Path]:
    """The comparisons of a score with a typed figure."""
    condition = form.get(path)
    if isinstance(condition, e.Logic) and condition.of != "none":
        for index in range(len(condition.conditions)):
            yield from _thresholds(form, (*path, "conditions", index))
    elif isinstance(condition, e.Compare) and isinstance(condition.left, e.Lead | e.Points):
        yield from [path] * isinstance(condition.right, int | float)


def _threshold(form: Form, path: Path, level: str) -> QWidget:
    test: e.Compare = form.get(path)
    assert isinstance(test.left, e.Lead | e.Points)
    words = label(
        f"{form.survey.side_name(test.left.side)}'s {test.left.kind} {_TESTS[test.test]}", wrap=True
    )
    return row(stretched(words), form.number((*path, "right"), f"Threshold of {level}", -MOST, MOST))


def _rung(form: Form, index: int, read: Callable[[], LadderReading]) -> QWidget:
    path = ("victory", "levels", index)
    level = form.get(path)
    where = Where(part="level", id=level.id)
    name, takes, trouble = (
        label(level.name, "heading", True),
        label("", "muted", True),
        trouble_note(form, index, read),
    )
    up = None
    if index:
        up = form.tool(
            (*path, "up"),
            "Move up, to be tried sooner",
            "arrow-up",
            lambda: form.document.commit("Move a victory level", move_item(form.scenario, where, -1)),
        )
        # Tab goes from one threshold straight to the next; the Scenario list has keys for the rest.
        up.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        up.setProperty("command", "item.up")
        up.setFixedHeight(name.fontMetrics().height() + 2)
    boxes = [_threshold(form, each, level.name) for each in _thresholds(form, (*path, "when"))]
    rung = Rung(
        str(index + 1),
        _colour(read(), index),
        column(row(stretched(name), up), *boxes, takes, trouble, gap=1),
    )
    rung.chosen.connect(lambda: form.document.select(where))

    def update() -> None:
        _say(takes, read().takes(index))
        rung.troubled = bool(trouble.text())
        rung.update()

    form.watch(update)
    return form.named(rung, path, level.name, "Click to edit this level.")


def _last_rung(form: Form, read: Callable[[], LadderReading]) -> QWidget:
    gaps = label(wrap=True)
    draw = form.text(("victory", "draw"), "Result if no level holds")
    rung = Rung("", None, column(row("Otherwise", draw), gaps))
    gaps.setObjectName("victory.gaps")

    def update() -> None:
        reading = read()
        found = reading.gaps() if reading.levels else []
        if found:
            _say(gaps, "\n".join(["A gap, so nobody wins, if:", *found]), colours().warning)
        elif not reading.levels:
            _say(gaps, "With no levels, every game is drawn.", colours().muted)
        elif reading.cases is None:
            _say(gaps, "The levels ask too many different things to be checked for gaps.", colours().muted)
        else:
            _say(gaps, "The levels leave no gap.", colours().muted)
        rung.troubled = bool(found)
        rung.update()

    form.watch(update)
    return rung


def ladder_view(form: Form) -> QWidget:
    latest = [LadderReading(form.survey)]

    def read() -> LadderReading:
        if latest[0].survey is not form.survey:
            latest[0] = LadderReading(form.survey)
        return latest[0]

    def every_case() -> str:
        reading = read()
        return "\n\n".join(
            f"{capital(words)}: {reading.result(case)}." for words, case in reading.cases or ()
        )

    reading, pieces = read(), list[QWidget]()
    if reading.scale is not None:
        scale = Scale(reading)
        scale.chosen.connect(
            lambda index: form.document.select(Where(part="level", id=reading.levels[index].id))
        )

        def follow() -> None:
            scale.reading = read()
            scale.update()

        form.watch(follow)
        measured = capital(reading.words.number(reading.scale))
        pieces += [note(measured), form.named(scale, ("victory", "scale"), measured)]
    pieces += [_rung(form, index, read) for index in range(len(reading.levels))]
    pieces.append(_last_rung(form, read))
    if reading.levels and reading.cases and not reading.by_points:
        pieces.append(form.fold(("victory", "cases"), lambda: form.live(every_case), "Every way it can end"))
    return column(*pieces, gap=3)
