from dataclasses import replace
from types import SimpleNamespace

import pytest

from hexwright.checks import trials
from hexwright.checks.trials import trial_problems
from hexwright.checks.validate import problems
from hexwright.engine.replay import difference
from hexwright.rulesets import RULESETS
from hexwright.rulesets.ogre.actions import Deploy, EndPhase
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
    first, second = trial_problems(stand_off(), 2)
    assert (second.severity, second.code) == ("warning", "never-ends")
    assert "Trial game 2 had not ended by turn 4, and nothing moved or fired at all" in second.message
    assert (first.replay.seed, first.replay.result.finished, first.replay.result.turns) == (1, False, 4)
    assert difference(first.replay, RULESETS["ogre"]) is None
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


def played_by(monkeypatch, decide):
    bots = {"standard": lambda *_: SimpleNamespace(decide=decide)}
    monkeypatch.setitem(RULESETS, "ogre", replace(RULESETS["ogre"], bots=bots))


def test_a_bot_with_no_legal_action_is_a_stall_with_its_replay(monkeypatch):
    played_by(monkeypatch, lambda view: EndPhase() if view.turn < 3 else Deploy(999, None))
    (problem,) = trial_problems(skirmish(), 1)
    assert (problem.code, place(problem)) == ("stalled", "side red")
    assert "on turn 3: the bot that played Red tried what the rules refuse" in problem.message
    assert problem.replay.result.turns == 3


def test_a_turn_that_goes_round_in_circles_is_a_stall(monkeypatch):
    monkeypatch.setattr(trials, "_ACTIONS_IN_SETUP", 50)
    played_by(monkeypatch, lambda view: Deploy(view.waiting("red")[0].id, None))
    (problem,) = trial_problems(skirmish(red={"units": [unit("gev")]}), 1)
    assert "stalled during set-up" in problem.message
    assert len(problem.replay.actions) == 50


def test_a_crash_keeps_the_game_up_to_it(monkeypatch):
    played_by(monkeypatch, lambda view: EndPhase() if view.turn < 2 else 1 / 0)
    (problem,) = trial_problems(skirmish(), 3)
    assert (problem.code, problem.replay.result.turns) == ("internal-error", 2)


def test_the_caller_can_abandon_the_games():
    def give_up():
        raise LookupError

    with pytest.raises(LookupError):
        trial_problems(skirmish(), 1, give_up)
