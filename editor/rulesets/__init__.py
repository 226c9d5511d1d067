"""The games. This is the one place that lists them."""

from __future__ import annotations

from collections import UserDict
from collections.abc import MutableMapping
from importlib import import_module
from typing import Any

from ..engine.ruleset import Ruleset
from ..model.board import Board
from ..model.errors import InputError, choices
from ..model.scenario import Scenario


class _Shelf(UserDict[str, Any]):
    """A game is imported when it is first asked for, so that a worker holds only the one that it plays."""

    def __getitem__(self, key: str) -> Ruleset:
        found: Ruleset = self.data[key] or getattr(import_module(f".{key}", __name__), key.upper())
        return found


RULESETS: MutableMapping[str, Ruleset] = _Shelf(dict.fromkeys(("ogre", "diceland", "shellshock")))


def game_for(*boards: Board) -> str:
    """A board belongs to no rule set. This is the first that suits these, or else the first of all."""
    return next((name for name in RULESETS if all(map(RULESETS[name].suits, boards))), next(iter(RULESETS)))


def as_usual(scenario: Scenario) -> Scenario:
    """A new scenario, with the options that its game is usually played by on such a map."""
    return scenario.changed(options=ruleset(scenario.ruleset).usual_options(scenario.map))


def ruleset(ruleset_id: str) -> Ruleset:
    if ruleset_id not in RULESETS:
        raise InputError(f"There is no rule set {ruleset_id!r}. {choices(ruleset_id, RULESETS)}")
    return RULESETS[ruleset_id]
