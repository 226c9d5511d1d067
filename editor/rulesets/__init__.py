"""The games. This is the one place that lists them."""

from __future__ import annotations

from ..engine.ruleset import Ruleset
from ..model.errors import InputError, choices
from .ogre import OGRE

RULESETS = {OGRE.id: OGRE}


def ruleset(ruleset_id: str) -> Ruleset:
    if ruleset_id not in RULESETS:
        raise InputError(f"There is no rule set {ruleset_id!r}. {choices(ruleset_id, RULESETS)}")
    return RULESETS[ruleset_id]
