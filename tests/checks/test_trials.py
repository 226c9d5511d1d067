from dataclasses import replace

import pytest

from hexwright.checks.trials import trial_problems
from hexwright.checks.validate import problems
from hexwright.rulesets import RULESETS
from tests.checks.skirmish import all_are, hexes, place, skirmish, unit, won_by

RED_LIVES = all_are("surviving", {"side": "red"})


def stand_off(**victory):
    """Two command posts, which can neither move nor fire."""
    return skirmish(
        red={"units": [unit("command_post", "0101")]},
        blue={"units": [unit("command_post", "0106")]},
        victory={**won_by(RED_LIVES), "turn_cap": 4, **victory},
    )


def test_a_sound_scenario_passes_every_game():
    played = []
    assert trial_problems(skirmish(), 3, played=lambda: played.append(1)) == []
    assert len(played) == 3


def test_a_game_that_never_ends_is_a_warning():
    (problem,) = trial_problems(stand_off(), 2)
    assert (problem.severity, problem.code) == ("warning", "never-ends")
    assert "2 of 2 trial games had not ended by turn 4" in problem.message
    assert trial_problems(stand_off(last_turn=3), 2) == []


def test_a_game_that_is_over_before_anybody_moves():
    (problem,) = trial_problems(skirmish(victory={**won_by(RED_LIVES), "ends": [RED_LIVES]}), 1)
    assert problem.code == "over-at-once"


def test_a_game_that_cannot_be_set_up():
    def limited(most):
        limit = {"zone": {"kind": "everywhere"}, "measure": "attack", "most": most}
        return skirmish(red={"zone": hexes("0101"), "units": [unit("heavy_tank")], "limits": [limit]})

    (problem,) = trial_problems(limited(3), 1)
    assert (problem.severity, problem.code, place(problem)) == ("error", "cannot-set-up", "group van 0101")
    assert problems(limited(4)) == trial_problems(limited(4), 1) == []


def test_a_failure_in_the_engine_is_a_problem(monkeypatch):
    monkeypatch.setitem(RULESETS, "ogre", replace(RULESETS["ogre"], bots={"standard": lambda *_: None}))
    (problem,) = trial_problems(skirmish(), 2)
    assert problem.code == "internal-error"
    assert "seed 1 (AttributeError" in problem.message


def test_the_caller_can_abandon_the_games():
    def give_up():
        raise LookupError

    with pytest.raises(LookupError):
        trial_problems(skirmish(), 1, give_up)
