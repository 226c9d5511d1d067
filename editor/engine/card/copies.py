"""Whose copy of the card is being written."""

from __future__ import annotations

from ...model.base import find
from ...model.errors import InputError
from ...model.scenario import Scenario
from ..ruleset import Ruleset
from ..survey import Survey
from .english import joined
from .words import Words


def reading(scenario: Scenario, rules: Ruleset, side: str | None) -> Words:
    """Raises InputError for a side that the scenario does not have."""
    if side is not None and find(scenario.sides, side) is None:
        sides = joined(repr(each.id) for each in scenario.sides) or "none"
        raise InputError(f"The scenario has no side {side!r}. It has {sides}.")
    return Words(Survey(scenario, rules), side)


def copy_name(words: Words) -> str:
    """Nothing for the whole card, unless a player would learn secrets from it."""
    if words.reader is not None:
        return f"The copy for {words.side(words.reader)}"
    players = (Words(words.survey, side.id) for side in words.scenario.sides if not side.neutral)
    has_secrets = any(player.is_secret(*each) for player in players for each in words.scenario.units())
    return "The referee's copy, with every side's secrets" if has_secrets else ""
