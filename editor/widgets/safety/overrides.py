"""Keeps an exception in a paint or another event from ending the process.

Python 3.11 raises some exceptions, such as IndexError, without making their object. PySide crashes if one
of those leaves an override that Qt ran beneath a call from Python. Catching it first makes the object.
"""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QGraphicsItem


def guard_overrides(package: str = __name__.partition(".")[0]) -> None:
    """Those of the package's classes that have been imported. Call it again after a late import."""
    if sys.version_info >= (3, 12):
        return
    for kind in {*_descendants(QObject), *_descendants(QGraphicsItem)}:
        if kind.__module__.partition(".")[0] != package:
            continue
        bases = [base for base in kind.__mro__ if base.__module__.startswith("PySide6.")]
        for name, method in list(vars(kind).items()):
            is_override = not name.startswith("_") and any(hasattr(base, name) for base in bases)
            if is_override and inspect.isfunction(method) and not hasattr(method, "__wrapped__"):
                setattr(kind, name, _guarded(method))


def _descendants(kind: type) -> Iterator[type]:
    for child in kind.__subclasses__():
        yield child
        yield from _descendants(child)


def _guarded(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def guarded(*arguments: Any, **named: Any) -> Any:
        try:
            return method(*arguments, **named)
        except Exception:
            raise

    return guarded
