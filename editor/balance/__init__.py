"""Many games between bots, and their statistics."""

import sys
from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import Any

DEFAULT_GAMES = 200


class _Package(ModuleType):
    """Importing this package binds it to `hexwright.balance`, which is also the public function's name."""

    @property
    def __wrapped__(self) -> Callable[..., Any]:
        function: Callable[..., Any] = import_module("..api", __name__).balance
        return function

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.__wrapped__(*args, **kwargs)


sys.modules[__name__].__class__ = _Package
