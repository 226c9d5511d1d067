"""What a search found, for a hint."""

from __future__ import annotations

from statistics import fmean

from .....engine.places import hex_of
from .....hexes import Hex
from ...actions import Move
from .search import Verdict


def reasons(verdict: Verdict) -> tuple[str, ...]:
    finding, plans = verdict.finding, verdict.plans
    games, best = sum(map(len, finding.values)), finding.best
    far = "to the end" if verdict.depth is None else f"{verdict.depth} turn{'s' * (verdict.depth != 1)} ahead"
    tried = f"It tried {len(plans)} plans in {games} trial games, each played {far}."
    if not best:
        return tried, "None did clearly better than the standard bot's choice."
    own = fmean(finding.values[best])
    rating = (
        f"Out of 100, that rates {100 * own:.0f}, and the usual play {100 * (own - finding.edge(best)):.0f}."
    )
    return f"The plan is to {plans[best].name}.", tried, rating


def values(verdict: Verdict) -> dict[Hex, float]:
    """How each hex that an Ogre tried rates, out of 100."""
    finding = verdict.finding
    usual = fmean(finding.values[0])
    return {
        hex_of(action.path[-1]): 100 * min(1, max(0, usual + finding.edge(number)))
        for number, plan in enumerate(verdict.plans)
        for action in plan.opening
        if isinstance(action, Move)
    }
