import pytest
from PySide6.QtCore import QProcess
from PySide6.QtWidgets import QMessageBox

from tests.window.user import click

pytestmark = [pytest.mark.background_work, pytest.mark.unpainted]


def test_the_library_scenario_is_sound_and_is_played_by_bots(basic):
    assert basic.problems() == []
    assert basic.window.validation.games > 0
    assert "No problems" in basic.editor.problems.progress.text()


def test_clicking_a_problem_goes_to_its_place(basic):
    basic.outline("Headquarters")
    basic.take("units", "howitzer")
    basic.drag("0303")
    basic.outline("Victory")
    basic.keys("Ctrl+0", *["Ctrl+="] * 4)
    assert not basic.canvas.viewport().rect().contains(basic.point("0303"))
    basic.click_problem("forbidden-terrain")
    assert basic.canvas.viewport().rect().contains(basic.point("0303"))
    assert basic.field("groups.1.units.1.type").currentText() == "Howitzer"
    basic.canvas.setFocus()
    basic.keys("Del")
    assert "forbidden-terrain" not in basic.problems()


def test_errors_stop_a_play_test(blank):
    def read(box):
        assert "Attacker has no forces" in box.text()
        click(box.button(QMessageBox.StandardButton.Ok))

    with blank.answering(read):
        blank.keys("F5")
    assert blank.window.playing is None


def test_checking_resumes_after_the_checker_dies(blank):
    assert "no-forces" in blank.problems()
    worker = blank.window.validation.findChild(QProcess)
    worker.kill()
    worker.waitForFinished()
    blank.outline("Add a victory level")
    assert "no-forces" in blank.problems()
