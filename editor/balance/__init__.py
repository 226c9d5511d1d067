"""Many games between bots, and their statistics."""

import inspect
import sys
from importlib import import_module
from types import ModuleType
from typing import Any

DEFAULT_GAMES = 200


class _Package(ModuleType):
    """Importing this package binds it to `hexwright.balance`, which is also the public function's name."""

    @property
    def __signature__(self) -> inspect.Signature:
        return inspect.signature(import_module("..api", __name__).balance)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return import_module("..api", __name__).balance(*args, **kwargs)


sys.modules[__name__].__class__ = _Package
