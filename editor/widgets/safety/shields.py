"""Keeps an exception in a method that Qt calls from taking the process with it.

PySide 6.12 on Python 3.11 crashes if such a method, reached from a call of ours such as `show`, lets out an
exception that the interpreter raised and no handler has yet seen, as `1 / 0` is. So each gets a handler.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import wraps
from types import FunctionType
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QUndoCommand
from PySide6.QtWidgets import QGraphicsItem

_PACKAGE = __name__.partition(".")[0]
# Qt wants nothing back from these, nor from most event handlers, so it can go on as if they had finished.
_SILENT = ("paint", "drawBackground", "drawForeground", "initStyleOption", "updateEditorGeometry")
_ANSWERING = (
    "event", "viewportEvent", "eventFilter", "sizeHint", "minimumSizeHint", "heightForWidth", "boundingRect",
    "shape", "redo", "undo", "mergeWith", "validate", "textFromValue", "valueFromText", "loadResource",
)  # fmt: skip


def shield_overrides() -> None:
    """Of our classes, those imported later included. Call it before any of them has an instance."""
    pending: list[type] = [QObject, QGraphicsItem, QUndoCommand]
    for root in pending:
        root.__init_subclass__ = classmethod(_shield)  # type: ignore[assignment,method-assign]
    while pending:
        _shield(kind := pending.pop())
        pending += kind.__subclasses__()


def _shield(kind: type, /, **_options: object) -> None:
    if kind.__module__.partition(".")[0] != _PACKAGE:
        return
    bases = [base for base in kind.__mro__ if base.__module__.startswith("PySide6")]
    for name, method in list(vars(kind).items()):
        is_named = name in _SILENT or name in _ANSWERING or name.endswith("Event")
        is_override = is_named and any(hasattr(base, name) for base in bases)
        if is_override and isinstance(method, FunctionType) and not hasattr(method, "__wrapped__"):
            setattr(kind, name, _shielded(method, name not in _ANSWERING))


def _shielded(method: Callable[..., Any], goes_on: bool) -> Callable[..., Any]:
    @wraps(method)
    def shielded(*arguments: Any, **named: Any) -> Any:
        try:
            return method(*arguments, **named)
        except Exception as error:
            if not goes_on:
                raise
            sys.excepthook(type(error), error, error.__traceback__)
            return None

    return shielded
