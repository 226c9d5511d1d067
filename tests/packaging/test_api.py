import subprocess
import sys

import pytest

import hexwright
from tests.checks.skirmish import skirmish

PROGRAM = """
import sys, hexwright
assert "pydantic" not in sys.modules
from hexwright import *
import hexwright.cli.main
play(load("basic", values={"armor": 1, "infantry": 1}))
print(sorted(name for name in sys.modules if "PySide" in name))
"""


def test_importing_is_cheap_and_playing_needs_no_qt():
    assert subprocess.check_output([sys.executable, "-c", PROGRAM], text=True).strip() == "[]"


def test_the_loop_from_python(tmp_path):
    path = tmp_path / "mine.hwscenario"
    hexwright.save(skirmish(), path)
    assert hexwright.load(path) == hexwright.load(str(path)) == skirmish()
    assert hexwright.validate(path) == []
    game = hexwright.play(path, bots={"blue": "random"}, seed=3)
    assert (game.result.finished, game.bots) == (True, {"red": "standard", "blue": "random"})


def test_a_refusal_to_play_carries_the_problems():
    with pytest.raises(hexwright.InputError, match="Blue has no forces") as refusal:
        hexwright.play(skirmish(blue={"units": []}))
    assert refusal.value.problems[0].code == "no-forces"
