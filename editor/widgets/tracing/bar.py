"""The strip under the map while it has a picture."""

from __future__ import annotations

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QSizePolicy, QSlider, QToolBar, QVBoxLayout, QWidget

from ...edits.tracing.samples import lack, tally
from ..commands import Commands
from ..labels import ElidedLabel, label, tooltip
from .tracing import Tracing


class TracingBar(QWidget):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self._tracing: Tracing | None = None
        self.opacity = QSlider(Qt.Orientation.Horizontal)
        self.opacity.setRange(10, 100)
        self.opacity.setSingleStep(5)
        self.opacity.setFixedWidth(130)
        self.opacity.setAccessibleName("Opacity of the picture")
        self.opacity.valueChanged.connect(self._set_opacity)
        self.opacity.sliderReleased.connect(self._set_opacity)
        self._percent = label(role="muted")
        self._percent.setFixedWidth(self.fontMetrics().horizontalAdvance("100% "))
        self.advice = ElidedLabel()
        self.advice.setContentsMargins(8, 0, 8, 0)
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        tools = QToolBar()
        tools.setProperty("role", "inline")
        tools.setIconSize(QSize(18, 18))
        tools.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        commands.fill(tools, "trace.show")
        for widget in (label("  Opacity "), self.opacity, self._percent, gap):
            tools.addWidget(widget)
        commands.fill(tools, "trace.align trace.propose")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 3, 4, 4)
        layout.setSpacing(2)
        layout.addWidget(tools)
        layout.addWidget(self.advice)

    def show_tracing(self, tracing: Tracing | None) -> None:
        self._tracing = tracing
        self.setVisible(bool(tracing and tracing.source))
        if tracing is None:
            return
        with QSignalBlocker(self.opacity):
            self.opacity.setValue(tracing.opacity)
        self.opacity.setEnabled(tracing.image is not None)
        self._percent.setText(f"{tracing.opacity}%")
        self.advice.setText(_advice(tracing))
        self.advice.setToolTip(tooltip(self.advice.text()))

    def _set_opacity(self) -> None:
        if self._tracing:
            self._tracing.set_opacity(self.opacity.value())
            if not self.opacity.isSliderDown():
                self._tracing.remember()


def _advice(tracing: Tracing) -> str:
    if tracing.fault:
        return tracing.fault
    if tracing.image is None:
        return "Reading the picture…"
    kinds = tracing.samples.values()
    return lack(kinds) or f"Samples, marked with pins: {tally(kinds)}."
