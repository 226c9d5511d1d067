"""The buttons of the Problems panel, and the replay viewer."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from hexwright import api
from hexwright.model import files
from hexwright.model.replay import Replay
from hexwright.widgets.replay.viewer import ReplayViewer
from tests.checks.skirmish import budget, skirmish, unit
from tests.checks.test_trials import stand_off
from tests.checks.test_variants import BROKE, added
from tests.window.user import click

pytestmark = pytest.mark.unpainted


@pytest.fixture
def opening(user, tmp_path):
    def open_it(document):
        path = tmp_path / f"game{files.suffix(type(document))}"
        files.write(document, path)
        user.open(path)
        return user

    return open_it


def overspent():
    units = [unit("howitzer", "0101", budget="armor"), unit("gev", "0201", id="u", count=2)]
    return skirmish(red={"units": units, "budgets": [budget(1)]})


def watching(user):
    (viewer,) = [each for each in user.window.findChildren(ReplayViewer) if each.isVisible()]
    return viewer


def test_a_fix_is_one_step_by_mouse_or_by_keyboard(opening):
    user = opening(overspent())
    panel = user.editor.problems
    assert user.problems() == ["count-too-high"]
    click(panel.button(0))
    assert user.problems() == ["over-budget"]
    panel.list.setFocus()
    QTest.keyClick(panel.list, Qt.Key.Key_Tab)
    assert QApplication.focusWidget().text() == "Fix: Raise the budget to 2"
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Space)
    assert user.problems() == []
    assert user.steps() == ["Make it 1", "Raise the budget to 2"]
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert user.scenario == overspent()


def test_a_fix_is_refused_once_the_scenario_has_changed(opening):
    user = opening(overspent())
    user.problems()
    user.document.commit("Retitle", user.scenario.changed(title="New"))
    QTest.mouseClick(user.editor.problems.button(0), Qt.MouseButton.LeftButton)
    assert "Not fixed" in user.editor.problems.progress.text()
    assert user.steps() == ["Retitle"]


def test_a_variants_problem_opens_the_variant_and_is_fixed_there(opening):
    user = opening(added(BROKE)[0])
    user.click_problem("over-budget")
    assert list(user.document.editing) == ["broke"]
    user.document.edit_variants(())
    assert user.problems() == ["over-budget"]
    click(user.editor.problems.button(0))
    amounts = [each.groups[0].budgets[0].amount for each in (user.document.base, user.document.committed)]
    assert (amounts, user.problems()) == ([2, 1], [])


def test_an_unfinished_game_opens_at_its_end_and_can_be_saved(opening, tmp_path):
    user = opening(stand_off().changed(special_rules=[{"id": "fog", "name": "Fog"}]))
    assert user.problems() == ["never-ends"] * 3
    assert "not simulated" in user.editor.problems.progress.text()
    click(user.editor.problems.button(0))
    viewer = watching(user)
    assert viewer.match.lines.position == viewer.match.lines.length > 0
    assert "had not ended by turn 4" in viewer.remark.text()
    assert "Not simulated: “Fog”." in viewer.remark.text()
    with user.answering(user.naming(tmp_path / "kept")):
        click(viewer.buttons["Save replay…"])
    assert files.read(tmp_path / "kept.hwreplay", Replay).result.turns == 4


def test_the_viewer_steps_scrubs_and_plays(opening):
    game = api.play(skirmish(*["...."] * 9, blue={"units": [unit("command_post", "0109")]}))
    user = opening(game)
    viewer = watching(user)

    def press(name):
        click(viewer.timeline.buttons[name])
        return viewer.match.lines.position

    def places():
        return sorted(viewer.view.hexmap.frame.label(token.at) for token in viewer.view.tokens)

    assert places() == ["0101", "0109"]
    assert press("action_on") == 1
    assert "0101" not in places()
    turn = press("turn_on")
    assert viewer.log.toPlainText().strip().endswith("Turn 1: Blue")
    assert (press("action_back"), press("turn_back")) == (turn - 1, 0)
    assert places() == ["0101", "0109"]
    QTest.keyClick(viewer.timeline.track, Qt.Key.Key_End)
    user.qtbot.waitUntil(lambda: viewer.match.lines.position == len(game.actions))
    assert len(places()) == 1
    assert all(event.log in viewer.log.toPlainText() for event in game.events)
    press("run")
    user.qtbot.waitUntil(lambda: 0 < viewer.match.lines.position < len(game.actions))


def test_a_replay_of_a_scenario_that_now_has_errors_is_shown_from_its_events(opening):
    game = api.play(stand_off())
    user = opening(game.changed(scenario=overspent()))
    assert "its scenario now has errors" in watching(user).remark.text()


def test_a_replay_of_a_broken_scenario_is_refused(user, tmp_path):
    game = api.play(stand_off())
    files.write(game.changed(scenario=game.scenario.changed(ruleset="retired")), tmp_path / "bad.hwreplay")

    def read(box):
        assert "bad.hwreplay: scenario: " in box.text() and "retired" in box.text()
        click(box.button(QMessageBox.StandardButton.Ok))

    with user.answering(user.naming(tmp_path / "bad.hwreplay"), read):
        user.keys("Ctrl+O")
    assert user.window.findChildren(ReplayViewer) == []
