"""What only playing can show: bots play the scenario through the engine."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ..engine.game import CannotSetUp, Game, IllegalAction
from ..engine.match import DEFAULT_BOT, Match
from ..engine.replay import record
from ..engine.survey import Survey
from ..model.base import find
from ..model.limits import MAX_UNITS
from ..model.problems import Problem, Where, error, warning
from ..model.scenario import Scenario
from ..rulesets import ruleset
from .validate import internal_error

DEFAULT_GAMES = 3
# Far more than any turn needs. A game that takes more is going round in circles.
_ACTIONS_A_TURN, _ACTIONS_A_UNIT, _ACTIONS_IN_SETUP = 2_000, 20, 4 * MAX_UNITS


class Stall(Exception):
    """Its message says what the bot did."""


class Watchdog:
    """Called before each action, it stops a game that is going round in circles."""

    def __init__(self, match: Match, new_turn: Callable[[], None] | None = None) -> None:
        self._match, self._new_turn = match, new_turn
        self.turn = self._taken = 0
        self._most = _ACTIONS_A_TURN

    def __call__(self) -> None:
        events = self._match.events
        if events and events[-1].turn > self.turn:
            if not self.turn:
                # Set-up leaves at least one event for each unit.
                self._most += _ACTIONS_A_UNIT * len(events)
            self.turn, self._taken = events[-1].turn, 0
            if self._new_turn:
                self._new_turn()
        self._taken += 1
        if self._taken > (self._most if self.turn else _ACTIONS_IN_SETUP):
            raise Stall(f"was still going after {self._taken - 1:,} actions in one turn")

    def and_then(self, between: Callable[[], None] | None) -> Callable[[], None]:
        """Whatever `between` raises comes out as `Interrupted`."""

        def before_action() -> None:
            self()
            try:
                if between:
                    between()
            except Exception as cause:
                raise Interrupted(cause) from None

        return before_action


class Interrupted(BaseException):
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
    rules = ruleset(scenario.ruleset).for_scenario(scenario)
    game: Game[Any, Any, Any] | None = None
    stalled: list[tuple[Match, str]] = []
    unfinished: list[Match] = []
    instant: list[Match] = []
    failures = []
    for seed in range(1, games + 1):
        match = None
        try:
            match = Match(rules, scenario, seed, game)
            game = match.game
            if not _play(match, between):
                instant.append(match)
            elif match.status.result and not match.status.result.finished:
                unfinished.append(match)
        except Interrupted as interrupted:
            raise interrupted.cause from None
        except CannotSetUp as refusal:
            failures.append(_shown_by(match, cannot_set_up(scenario, refusal)))
            break
        except Exception as failure:
            if match is None or not isinstance(failure, Stall | IllegalAction):
                crash = internal_error(f"play a trial game with seed {seed}", failure)
                failures.append(_shown_by(match, crash))
                break
            cause = failure if isinstance(failure, Stall) else f"tried what the rules refuse: {failure}"
            stalled.append((match, str(cause)))
        if played:
            played()

    found = [*failures, *(_stall(*each) for each in stalled), *(_unfinished(each) for each in unfinished)]
    if instant:
        message = (
            "The game is over before anybody moves. Check that each side has units once set-up is done, "
            "and that no condition that ends the game holds from the start."
        )
        found.append(_shown_by(instant[0], warning("over-at-once", message, Where(part="victory"))))
    return found


def _stall(match: Match, cause: str) -> Problem:
    status = match.status
    side = Survey(match.scenario, match.ruleset).side_name(status.side or "")
    when = f"on turn {status.turn}" if status.turn else "during set-up"
    message = f"Trial game {match.seed} stalled {when}: the bot that played {side} {cause}."
    return _shown_by(match, warning("stalled", message, Where(part="side", id=status.side)))


def _unfinished(match: Match) -> Problem:
    trail, cap = match.ruleset.presenter(match.game).trail, match.scenario.victory.turn_cap
    last = next((event.turn for event in reversed(match.events) if trail(event)), 0)
    since = f"after turn {last}" if last else "at all"
    still = f", and nothing moved or fired {since}" if last < cap - 1 else ""
    cure = "Set a last turn" if match.scenario.victory.last_turn is None else "Raise the turn cap"
    message = (
        f"Trial game {match.seed} had not ended by turn {cap}{still}. {cure}, or make sure that the sides "
        "can reach each other."
    )
    return _shown_by(match, warning("never-ends", message, Where(part="victory")))


def _shown_by(match: Match | None, problem: Problem) -> Problem:
    """With the game as far as it went, unless the fault is in recording it too."""
    if match:
        with suppress(Exception):
            bots = {side.id: DEFAULT_BOT for side in match.scenario.sides if not side.neutral}
            return problem.changed(replay=record(match, match.by_side(bots)))
    return problem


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
    watch = Watchdog(match)
    match.play_out({}, watch.and_then(between))
    return watch.turn > 0
