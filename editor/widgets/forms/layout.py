"""Rows, columns and cards."""

from __future__ import annotations

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFormLayout, QFrame, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from ..labels import label

# Text becomes a label, and None is left out.
Piece = QWidget | str | None


def _filled(widget: QWidget, layout: QBoxLayout, pieces: tuple[Piece, ...], margin: int = 0) -> QWidget:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(5)
    for piece in pieces:
        if piece is not None:
            layout.addWidget(label(piece) if isinstance(piece, str) else piece)
    widget.setLayout(layout)
    return widget


def row(*pieces: Piece) -> QWidget:
    """Drop-downs and text boxes share the spare width; without any, the pieces keep to the left."""
    layout = QHBoxLayout()
    widget = _filled(QWidget(), layout, pieces)
    if not layout.expandingDirections() & Qt.Orientation.Horizontal:
        layout.addStretch()
    return widget


def column(*pieces: Piece, gap: int = 5) -> QWidget:
    layout = QVBoxLayout()
    widget = _filled(QWidget(), layout, pieces)
    layout.setSpacing(gap)
    return widget


def card(*pieces: Piece) -> QWidget:
    frame = QFrame()
    frame.setProperty("role", "card")
    return _filled(frame, QVBoxLayout(), pieces, margin=7)


def indented(*pieces: Piece) -> QWidget:
    """What belongs to the line above."""
    widget = column(*pieces)
    widget.setContentsMargins(12, 0, 0, 0)
    return widget


def stretched(widget: QWidget) -> QWidget:
    """It takes the spare width of its row, as wrapped text should."""
    policy = widget.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Expanding)
    widget.setSizePolicy(policy)
    return widget


def heading(text: str) -> QWidget:
    widget = label(text, "heading")
    widget.setContentsMargins(0, 10, 0, 0)
    return widget


def note(text: str) -> QWidget:
    return label(text, "muted", wrap=True)


def table(*rows: tuple[str, QWidget] | None) -> QWidget:
    """Captions on the left, fields on the right."""
    widget = QWidget()
    layout = QFormLayout(widget)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setVerticalSpacing(5)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.ExpandingFieldsGrow)
    for caption, field in filter(None, rows):
        layout.addRow(label(caption), field)
    return widget
