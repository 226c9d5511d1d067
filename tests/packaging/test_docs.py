"""The manual's examples run, and its list of problems is whole."""

import re
from importlib import resources
from pathlib import Path

import hexwright
from tests.checks import test_ogre, test_static


def page(name):
    return resources.files("hexwright.docs").joinpath(name).read_text("utf-8")


def example(name, language):
    return re.search(rf"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def test_the_python_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(example("python.md", "python"), {})
    assert hexwright.load("thin.hwscenario").title == "A thinner garrison"
    assert Path("thin.hwreplay").exists()


def test_the_example_scenario_is_sound(tmp_path):
    path = tmp_path / "duel.hwscenario"
    path.write_text(example("files.md", "json"))
    assert hexwright.validate(path, games=1) == []


def test_every_code_is_listed():
    codes = {case[3] for module in (test_static, test_ogre) for case in module.ERRORS + module.WARNINGS}
    assert codes <= set(re.findall(r"`([a-z-]+)`", page("validation.md")))
