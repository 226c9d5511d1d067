"""When `run.py` installs, and what it says when it cannot. CI runs the installation itself."""

import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def script(tmp_path):
    """A copy of the script, in a clone of its own."""
    path = shutil.copy(Path(__file__).parents[2] / "run.py", tmp_path)
    (tmp_path / "pyproject.toml").write_text("first")
    spec = importlib.util.spec_from_file_location("run", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def test_it_installs_once_and_again_only_when_it_must(script, monkeypatch):
    commands = []

    def call(command, **options):
        commands.append(command)
        script.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        script.PYTHON.touch()
        return 0

    def installs(*arguments):
        commands.clear()
        script.main(list(arguments))
        return any("pip" in command for command in commands)

    monkeypatch.setattr(subprocess, "call", call)
    assert [installs(), installs(), installs("--test"), installs("--test")] == [True, False, True, False]
    assert not installs("play", "basic")
    assert commands[-1][-3:] == ["hexwright", "play", "basic"]
    (script.ROOT / "pyproject.toml").write_text("second")
    assert installs()


@pytest.mark.parametrize(
    ("owner", "name", "value", "message"),
    [
        (sys, "version_info", (3, 9, 2), "needs Python 3.11 or later, and this is 3.9"),
        (importlib.util, "find_spec", lambda name: None, "-venv"),
        (subprocess, "call", lambda command, **options: int("pip" in command), "The installation failed"),
    ],
)
def test_it_names_what_stops_it(script, monkeypatch, capsys, owner, name, value, message):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="2"):
        patch.setattr(owner, name, value)
        script.main([])
    assert message in capsys.readouterr().err
    assert not script.STAMP.exists()
