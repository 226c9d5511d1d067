"""Hexwright: a map and scenario editor for hex wargames. The names in `__all__` are its public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import balance, export, load, play, save, validate
    from .model.errors import InputError

__all__ = ["InputError", "balance", "export", "load", "play", "save", "validate"]


def __getattr__(name: str) -> Any:
    # On first use, so that importing one layer does not import them all.
    if name in __all__:
        return getattr(import_module(".api", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
