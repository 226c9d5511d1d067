"""Where each side's points have come from, and how the game would end now."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..model.base import find
from ..model.expressions import ALWAYS
from ..model.forces import Side
from ..model.problems import listed
from ..model.triggers import AddPoints
from .card import Words
from .card.ladder import lead_bands
from .game import Result
from .sandbox import Earning, Scorer


class Account(NamedTuple):
    side: Side
    total: int
    # For the enemy's losses, from the scoring rules, and from triggers.
    standard: tuple[Earning, ...]
    rules: tuple[Earning, ...]
    awards: tuple[Earning, ...]


class Reckoning(NamedTuple):
    result: Result
    # Why that level holds; nothing where no other does.
    because: str
    # Empty where the scenario does not use points.
    accounts: tuple[Account, ...]


def reckon(scorer: Scorer, words: Words, view: Any) -> Reckoning:
    """It knows only what the view shows."""
    scenario, referee = words.scenario, scorer.referee(view)
    earnings, accounts = referee.earnings(view), []
    for side_id, total in referee.score(view).items():
        side = find(scenario.sides, side_id)
        assert side is not None
        standard = scorer.standard_points(view, side_id) if scenario.victory.standard_points else ()
        rules = (Earning(words.score(score), worth) for score, worth in earnings if score.side == side_id)
        givers = [
            f"“{trigger.name}”"
            for trigger in scenario.triggers
            if trigger.id in view.ledger.fired
            if any(isinstance(each, AddPoints) and each.side == side_id for each in trigger.effects)
        ]
        award = Earning(f"Awarded by {listed(givers)}", view.ledger.awarded.get(side_id, 0))
        accounts.append(Account(side, total, tuple(standard), tuple(rules), (award,) if givers else ()))
    # The referee's own copy, since dice that were thrown before set-up go by identity.
    levels = scorer.scenario(view).victory.levels
    holding = next((it for it in levels if referee.questions.condition(it.when)(view, view.turn)), None)
    because = words.condition(holding.when) if holding and holding.when != ALWAYS else ""
    # A level's own condition gives only one end of its band.
    index = levels.index(holding) if holding else None
    if len(bands := [band for band, level in lead_bands(words) if level == index]) == 1:
        because = f"the score is in the band “{bands[0]}”"
    return Reckoning(referee.outcome(view), because, tuple(accounts))
