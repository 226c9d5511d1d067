"""Hexwright: a map and scenario editor for hex wargames. The names in `__all__` are its public API."""

import sys
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import balance, export, load, play, save, validate
    from .model.errors import InputError

__all__ = ["InputError", "balance", "export", "load", "play", "save", "validate"]


class _Public(ModuleType):
    def __setattr__(self, name: str, value: object) -> None:
        # Importing the package `balance` would otherwise put it in the place of the function.
        if not (name in __all__ and isinstance(value, ModuleType)):
            super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Public


def __getattr__(name: str) -> Any:
    # On first use, so that importing one layer does not import them all.
    if name in __all__:
        return getattr(import_module(".api", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
