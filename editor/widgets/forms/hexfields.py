"""Fields for one hex, a list of hexes or a line. Each is typed, pasted or clicked on the map."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QToolButton, QWidget

from ...edits.hexlists import read_hexes, write_hexes
from ...edits.paths import Path
from ...edits.zones import rerouted, toggled
from ...hexes import Hex
from ...model.places import Spot
from ..labels import label
from ..picking import HexPicker, Request
from ..theme import icon
from .form import Form
from .layout import column, row

_MOST_LINES = 5
_DIGITS_OF_A_HEX = 4


class _HexBox(QPlainTextEdit):
    """It is as tall as its text, up to a few lines."""

    finished = Signal()

    def __init__(self, text: str, placeholder: str) -> None:
        super().__init__(text)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("G1-00000"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(3)
        self.textChanged.connect(self._fit)
        self._fit()

    def _fit(self) -> None:
        metrics = self.fontMetrics()
        room = self.contentsRect().adjusted(4, 0, -4, 0)
        tall = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, self.toPlainText()).height()
        lines = max(1, round(tall / metrics.lineSpacing()))
        policy = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(
            policy.ScrollBarAsNeeded if lines > _MOST_LINES else policy.ScrollBarAlwaysOff
        )
        self.setFixedHeight(min(lines, _MOST_LINES) * (metrics.lineSpacing() + 1) + 10)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.finished.emit()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.finished.emit()


class _PickButton(QToolButton):
    """Down for as long as the map's clicks go to its field."""

    def __init__(self, picker: HexPicker, key: Path, start: Callable[[], None]) -> None:
        super().__init__()
        self._picker, self._key = picker, key
        self.setIcon(icon("crosshairs-gps"))
        self.setCheckable(True)
        self.clicked.connect(lambda: start() if self.isChecked() else picker.stop())
        picker.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.setChecked(self._picker.request is not None and self._picker.request.key == self._key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._picker.stop()
        else:
            super().keyPressEvent(event)


def hex_field(form: Form, path: Path, what: str, placeholder: str = "Type or click a hex") -> QWidget:
    """For a `Spot` that may be None."""

    def store(spots: Sequence[Spot], faultless: bool) -> str:
        if len(spots) > 1:
            return "Give one hex only."
        if faultless:
            form.type(path, spots[0] if spots else None, what)
        return ""

    spot = form.get(path)
    return _field(form, path, what, placeholder, [spot] if spot else [], store, pick_hex)


def hexes_field(form: Form, path: Path, what: str, placeholder: str = "Type or click hexes") -> QWidget:
    """For a tuple of `Spot`. The good ones of a list are kept, whatever is wrong with the others."""

    def store(spots: Sequence[Spot], faultless: bool) -> str:
        form.type(path, tuple(dict.fromkeys(spots)), what)
        return ""

    return _field(form, path, what, placeholder, form.get(path), store, pick_hexes)


def line_field(form: Form, path: Path, what: str) -> QWidget:
    """For the `line` of a `Beside`."""

    def store(spots: Sequence[Spot], faultless: bool) -> str:
        if len(spots) < 2:
            return "A line needs a hex at each end."
        if faultless:
            form.type(path[:-1], rerouted(form.document.hexmap.frame, form.get(path[:-1]), spots), what)
        return ""

    return _field(form, path, what, "Its ends, and any bends", form.get(path), store, pick_line)


def pick_hex(form: Form, path: Path, what: str) -> None:
    def take(at: Hex) -> bool:
        form.set(path, form.document.hexmap.frame.spot(at), what)
        return False

    ask_map(form, Request(path, lambda: f"{what}: click a hex. Esc cancels.", take, tuple))


def pick_hexes(form: Form, path: Path, what: str) -> None:
    frame = form.document.hexmap.frame

    def take(at: Hex) -> bool:
        form.set(path, toggled(frame, form.get(path), at), what)
        return True

    prompt = f"{what}: click a hex to add it or take it out. Esc when done."
    ask_map(form, Request(path, lambda: prompt, take, lambda: frame.hexes(form.get(path))))


def pick_line(form: Form, path: Path, what: str) -> None:
    """The old line stays until the new one has two ends."""
    frame, clicked = form.document.hexmap.frame, list[Hex]()
    prompts = (
        "Click the hex where the line starts. Esc cancels.",
        "Click its other end, or its first bend.",
        "Click on to extend the line. Esc when done.",
    )

    def take(at: Hex) -> bool:
        if clicked[-1:] != [at]:
            clicked.append(at)
        if len(clicked) > 1:
            form.set(path[:-1], rerouted(frame, form.get(path[:-1]), list(map(frame.spot, clicked))), what)
        return True

    ask_map(form, Request(path, lambda: prompts[min(len(clicked), 2)], take, lambda: clicked))


def ask_map(form: Form, request: Request) -> None:
    if picker := HexPicker.of(form.document, form.toolbox):
        picker.start(request)


def _field(
    form: Form,
    path: Path,
    what: str,
    placeholder: str,
    spots: Sequence[Spot],
    store: Callable[[Sequence[Spot], bool], str],
    pick: Callable[[Form, Path, str], None],
) -> QWidget:
    """`store` is given the hexes typed and whether all were sound, and returns any objection of its own."""
    frame = form.document.hexmap.frame
    box = form.named(_HexBox(write_hexes(frame, spots), placeholder), path, what)
    complaint = form.named(label(role="error", wrap=True), (*path, "fault"), f"What is wrong with: {what}")
    faults = list(read_hexes(frame, box.toPlainText()).faults)

    def complain() -> None:
        more = f" {len(faults) - 1} more cannot be read." if len(faults) > 1 else ""
        complaint.setText(faults[0] + more if faults else "")
        complaint.setVisible(bool(faults))

    def edited() -> None:
        text = box.toPlainText()
        reading = read_hexes(frame, text)
        objection = store(reading.spots, not reading.faults)
        faults[:] = reading.faults or filter(None, [objection])
        # A hex that is half typed is no mistake yet.
        if not faults or text[-_DIGITS_OF_A_HEX:].isdigit() or len(faults) > 1:
            complain()

    box.textChanged.connect(edited)
    box.finished.connect(complain)
    button = None
    if picker := HexPicker.of(form.document, form.toolbox):
        button = _PickButton(picker, path, partial(pick, form, path, what))
        form.named(button, (*path, "pick"), f"{what}: click on the map")
    field = column(row(box, button), complaint)
    complain()
    return field
