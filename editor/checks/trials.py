"""What only playing can show: bots play the scenario through the engine."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..engine.game import CannotSetUp, Game
from ..engine.match import Match
from ..engine.survey import Survey
from ..model.base import find
from ..model.problems import Problem, Where, error, warning
from ..model.scenario import Scenario
from ..rulesets import ruleset
from .validate import internal_error

DEFAULT_GAMES = 3


class _Interrupted(BaseException):
    """Carries what `between` raised past the handler for the engine's own failures."""

    def __init__(self, cause: Exception) -> None:
        self.cause = cause


def trial_problems(
    scenario: Scenario,
    games: int,
    between: Callable[[], None] | None = None,
    played: Callable[[], None] | None = None,
) -> list[Problem]:
    """The scenario must have no errors. `between` runs before each action and `played` after each game;
    whatever they raise reaches the caller."""
    survey = Survey(scenario, ruleset(scenario.ruleset))
    game: Game[Any, Any, Any] | None = None
    unfinished, instant = [], 0
    for seed in range(1, games + 1):
        try:
            match = Match(survey.rules, scenario, seed, game)
            game = match.game
            moved = _play(match, between)
        except _Interrupted as interrupted:
            raise interrupted.cause from None
        except CannotSetUp as refusal:
            return [cannot_set_up(scenario, refusal)]
        except Exception as failure:
            return [internal_error(f"play a trial game with seed {seed}", failure)]
        result = match.status.result
        if result and not result.finished:
            unfinished.append(seed)
        instant += not moved
        if played:
            played()

    found = []
    if unfinished:
        message = (
            f"{len(unfinished)} of {games} trial games had not ended by turn {scenario.victory.turn_cap} "
            f"(the first had seed {unfinished[0]}). Set a last turn, or make sure that the sides can reach "
            "each other."
        )
        found.append(warning("never-ends", message, Where(part="victory")))
    if instant:
        message = (
            "The game is over before anybody moves. Check that each side has units once set-up is done, "
            "and that no condition that ends the game holds from the start."
        )
        found.append(warning("over-at-once", message, Where(part="victory")))
    return found


def cannot_set_up(scenario: Scenario, refusal: CannotSetUp) -> Problem:
    survey = Survey(scenario, ruleset(scenario.ruleset))
    group = find(scenario.groups, refusal.group)
    hexes = survey.zones.hexes(group.zone) if group else frozenset()
    message = (
        f"The game cannot be set up. {str(refusal).rstrip('.')}. "
        "Enlarge the zone, loosen its limits, or shrink the force."
    )
    return error("cannot-set-up", message, survey.where("group", refusal.group, hexes))


def _play(match: Match, between: Callable[[], None] | None) -> bool:
    """Whether any side acted after set-up."""
    moved = False

    def before_action() -> None:
        nonlocal moved
        moved = moved or match.status.turn > 0
        try:
            if between:
                between()
        except Exception as cause:
            raise _Interrupted(cause) from None

    match.play_out({}, before_action)
    return moved
