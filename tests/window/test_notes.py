"""A tester's notes and the score, from the play-test to the designer's viewer, in every game."""

from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLabel, QTextBrowser

from hexwright import api
from hexwright.engine.card import Words, aims
from hexwright.engine.game import Status
from hexwright.engine.lines import Lines, Step
from hexwright.engine.match import Match
from hexwright.engine.moments import after_cut, moment
from hexwright.engine.reckoning import reckon
from hexwright.engine.survey import Survey
from hexwright.model import files
from hexwright.model.replay import Note
from hexwright.rulesets import ruleset
from hexwright.widgets.play.screen import PlayScreen
from hexwright.widgets.play.seating import Seating
from tests.play.table import fight
from tests.play.test_games import APART
from tests.window.test_saved_games import begin, quick, table_of, viewer_of  # noqa: F401
from tests.window.user import click, fill_in


def writing(text):
    def answer(dialog):
        fill_in(dialog.words, text)
        QTest.keyClick(dialog.words, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)

    return answer


@pytest.mark.parametrize("name", [None, "diceland-mark-iii", "shellshock-duel"])
def test_the_designer_goes_to_the_moment_and_place_of_a_note(launch, tmp_path, name):
    user, scenario, path = launch(), api.load(name) if name else APART, tmp_path / "back.hwreplay"
    rules, bots = ruleset(scenario.ruleset), {side.id: "standard" for side in scenario.sides}
    scenario = scenario.changed(victory=scenario.victory.changed(last_turn=1))
    user.window.sit(screen := PlayScreen(scenario, rules, Seating(bots, 1)))
    user.qtbot.waitUntil(lambda: screen.match.status.result is not None, timeout=30_000)
    table, position = table_of(user), screen.match.lines.length - 1
    table.do("[", "q")
    with user.answering(writing("Why here?")):
        click(screen.view.viewport())
    ((spot, words),) = screen.extras["tester"].notes.list.pins.items()
    assert words == "Note 1: Why here?"
    table.do(Qt.Key.Key_F2)
    assert table.words(screen.extras["tester"].score)[0].startswith("If the game ended now")
    files.write(screen.extras["record"].replay(), path)

    user.load(path)
    viewer = viewer_of(user)
    assert viewer.windowTitle().startswith("back.hwreplay") and viewer.notes.isVisible()
    assert "Why here?" in [each.text() for each in viewer.notes.findChildren(QLabel)]
    click(viewer.findChild(QAbstractButton, "go_note_1"))
    assert viewer.match.lines.position == position and viewer.notes.pins == {spot: words}
    assert [pin.position for pin in viewer.timeline.track.pins] == [position]


def test_a_tester_reads_how_to_win_and_saves_beside_the_scenario(launch, tmp_path):
    user, seen = launch(), []
    table = begin(user, tmp_path, fight("heavy_tank 0101", "gev 0408", victory={"last_turn": 7}))
    with user.answering(lambda it: (seen.append(it.findChild(QTextBrowser).toPlainText()), it.reject())):
        click(table.screen.records.aims)
    (tmp_path / "fight.hwreplay").touch()
    with user.answering(lambda it: (seen.append(Path(it.selectedFiles()[0])), it.reject())):
        user.keys("Ctrl+S")
    assert "turn 7" in seen[0].lower() and seen[1] == tmp_path / "fight 2.hwreplay"


def grown(*actions):
    """Each run of letters is played from the opening. An action's turn is its place in the run."""
    lines = Lines(Step(None, None, Status(0, "red", None), (), ()))
    for run in actions:
        lines.position = 0
        for turn, action in enumerate(run, 1):
            lines.add(Step(action, "red", Status(turn, "red", None), (), ()))
    return lines


def test_a_note_keeps_its_line_of_play():
    lines = grown("abc", "ax")
    assert moment(Note(turn=1, position=1, text="Shared"), lines) == (1, 1)
    assert moment(Note(turn=2, position=2, text="Left behind"), lines) == (2, 0)
    assert moment(Note(turn=3, text="Only a turn"), lines) == (3, 0)
    assert moment(Note(turn=2, position=99, line=9, text="Mistyped"), lines) == (2, 1)
    assert moment(Note(turn=9, text="Never reached"), lines) is None


def test_a_note_outlasts_the_action_that_is_taken_back():
    lines = grown("abc", "ax", "yz")
    notes = Note(turn=2, position=2, line=1, text="On x"), Note(turn=2, position=2, line=2, text="On z")
    before, lines.index, lines.position = [list(each) for each in lines.all], 1, 1
    lines.cut()
    kept = after_cut(notes, before, lines)
    assert [lines.all[each.line][each.position].action for each in kept] == ["a", "z"]


def test_how_to_win_says_how_a_marker_is_held():
    text = str(aims(Survey(api.load("shellshock-duel"), ruleset("shellshock"))))
    assert "Red holds at least 1 marker" in text and "alone in a marker's hex holds it" in text


def test_the_score_names_the_band_of_the_lead():
    scenario, rules = api.load("breakthrough"), ruleset("ogre")
    view = Match(rules, scenario, 1).view(None)
    assert "Combine ahead by 0 to 20" in reckon(rules.scorer, Words(Survey(scenario, rules)), view).because
