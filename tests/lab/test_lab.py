"""The balance lab, worked with the mouse and the keyboard."""

import csv
import re
import subprocess

import pytest
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QApplication, QComboBox

from hexwright.balance import figures
from hexwright.engine.match import Match
from hexwright.model import files
from hexwright.model.layout import NO_BOARDS
from hexwright.model.patches import Change
from hexwright.model.scenario import Variant
from hexwright.model.tabletop import Tabletop
from hexwright.widgets.lab.heatview import HeatView
from hexwright.widgets.lab.running import Runner
from hexwright.widgets.replay.viewer import ReplayViewer
from tests.lab.hands import click_spot, finish, open_lab, play, ridge, turn_to
from tests.window.user import choose, click, fill_in, move_pointer, press_button, settle


def tanks(scenario):
    return scenario.parameters[0].value


def set_tanks(document, value):
    now = document.committed
    document.commit("Tanks", now.changed(parameters=(now.parameters[0].changed(value=value),)))
    settle()


def watched(lab):
    """The game in the viewer that has just opened, which is then closed."""
    (viewer,) = (each for each in lab.findChildren(ReplayViewer) if each.isVisible())
    replay = viewer.replay
    viewer.close()
    return replay


def test_results_name_their_games_and_lead_to_replays_the_map_and_the_editor(user, lab):
    assert "measures bots, not people" in lab.caveats.text()
    assert not lab.report.isEnabled() and not lab.table.isEnabled()
    choose(lab.choices.seats["blue"].box, "The random bot")
    fill_in(lab.choices.seed, 7)
    tally = play(user, lab, 30)

    cards = lab.results.cards
    assert {"wins", "findings", "levels", "margin", "length", "examples", "units"} <= set(cards)
    for card in cards.values():
        assert re.search("standard v random bots.*board.*30 games.*seed 7", card.text)
    assert f"Red {tally.wins['red'] / 30:.0%}" in cards["wins"].text

    spot = click_spot(cards["wins"], "Red")
    replay = watched(lab)
    assert (replay.result.winner, replay.seed) == ("red", tally.series.seed_of(spot.game))
    user.keys("Shift+F6", "F6")
    cards["examples"].setFocus()
    user.keys(*["Down"] * 9, "Return")
    assert watched(lab).result.turns == max(max(each.counts) for each in tally.turns.values())

    user.keys("Ctrl+2")
    assert user.window.map_view is lab.heat.view
    start = user.hex("0104")
    assert lab.heat.heat.values[start] >= 1
    choose(lab.heat.side, "Blue")
    press_button(lab.heat, "Where they die")
    blue = next(row for row in figures.units(tally) if row.side == "blue")
    assert lab.heat.heat.kind == "deaths"
    assert sum(lab.heat.heat.values.values()) == pytest.approx(blue.lost)
    assert "Where they die: Blue" in lab.heat.key.text
    move_pointer(lab.heat.view.viewport(), lab.heat.view.position_of(start))
    assert re.match("0104.*Losses a game", user.window.described.text())
    press_button(lab.heat, "Ground nobody uses")
    assert lab.heat.heat.kind == "unused" and start not in lab.heat.heat.values

    turn_to(lab, lab.results)
    click_spot(cards["findings"], "The victory level “Rout” never")
    assert user.window.is_editing and user.document.selection.part == "level"


def test_cancel_keeps_the_games_and_play_goes_on_from_them(user, lab):
    fill_in(lab.choices.games, 100_000)
    user.keys("Tab", "Tab", "Return")
    user.qtbot.waitUntil(lambda: "wins" in lab.results.cards)
    assert lab.progress.isVisible() and "of 100,000 games" in lab.pace.text() and lab.cancel.hasFocus()
    user.keys("Esc")
    finish(user, lab)
    kept, study = lab.bench.tally.games, lab.bench.games
    assert 0 < kept < 100_000 and lab.pace.text().startswith(f"Cancelled after {kept}")

    fill_in(lab.choices.games, kept + 2)
    assert lab.run.text() == "Play 2 more games"
    assert play(user, lab, kept + 2).games == kept + 2 and lab.bench.games is study
    assert lab.run.hasFocus()
    fill_in(lab.choices.seed, 2)
    assert lab.run.text() == f"Play {kept + 2} games"


def test_an_edit_makes_results_stale_and_can_be_compared_and_exported(user, lab, tmp_path):
    play(user, lab, 12)
    assert not lab.stale.isVisible()
    click(lab.back)
    set_tanks(user.document, 1)
    user.tool_bar("lab.open")
    assert lab.stale.isVisible()
    user.keys("Ctrl+Z")
    assert not lab.stale.isVisible()
    user.keys("Ctrl+Y")

    turn_to(lab, lab.versions)
    assert lab.versions.box.currentText() == "The previous run" and not lab.stale.isVisible()
    click(lab.versions.compare)
    finish(user, lab)
    cards = lab.versions.figures.cards
    assert "noise" in cards["changes"].chart.title and "The previous run" in cards["before"].text
    for key, value in (("before", 3), ("after", 1)):
        click_spot(cards[key], "Red")
        assert tanks(watched(lab).scenario) == value

    with user.answering(user.naming(tmp_path / "games.csv")):
        click(lab.table)
    rows = list(csv.DictReader((tmp_path / "games.csv").read_text("utf-8-sig").splitlines()))
    assert [row["version"] for row in rows] == ["The previous run", "This version"] * 12
    with user.answering(user.naming(tmp_path / "lab.pdf")):
        click(lab.report)
    assert (tmp_path / "lab.pdf").read_bytes().startswith(b"%PDF")

    turn_to(lab, lab.results)
    click(lab.again)
    finish(user, lab)
    assert tanks(lab.bench.tally.series.scenario) == 1 and not lab.stale.isVisible()


def test_it_compares_with_the_saved_file_or_another_and_refuses_a_bad_one(user, lab, tmp_path):
    user.document.save(tmp_path / "mine.hwscenario")
    files.write(ridge(2), tmp_path / "theirs.hwscenario")
    (tmp_path / "torn.hwscenario").write_text("{")
    set_tanks(user.document, 1)
    fill_in(lab.choices.games, 2)
    turn_to(lab, lab.versions)

    def compared(*answers):
        with user.answering(*answers):
            click(lab.versions.compare)
        finish(user, lab)
        return tanks(lab.bench.comparison.shown.before.series.scenario)

    def refusal(box):
        assert "torn.hwscenario" in box.text()
        box.accept()

    choose(lab.versions.box, "The saved file")
    assert compared() == 3
    choose(lab.versions.box, "Another file…")
    assert compared(user.naming(tmp_path / "theirs.hwscenario")) == 2
    assert compared(user.naming(tmp_path / "torn.hwscenario"), refusal) == 2


def test_balance_it_is_one_undoable_edit_and_a_sweep_offers_any_value(user, lab):
    tuning = lab.tuning
    turn_to(lab, tuning)
    for box, value in ((tuning.lowest, 1), (tuning.highest, 4), (tuning.games, 12)):
        fill_in(box, value)
    click(tuning.balance)
    finish(user, lab)
    even = lab.bench.sweep.shown.even_at
    assert even < 3 and tanks(user.scenario) == 3 and tuning.apply.hasFocus()
    user.keys("Return")
    assert tanks(user.scenario) == even and user.steps() == [f"Set Red tanks to {even}"]
    assert not lab.stale.isVisible() and not tuning.apply.isVisible()
    click(tuning.undo)
    assert user.scenario == ridge() and tuning.apply.isVisible()

    fill_in(tuning.games, 3)
    click(tuning.sweep)
    finish(user, lab)
    cards = tuning.figures.cards
    assert [spot.value for spot in cards["curve"].drawing.spots] == [1, 2, 3]
    assert "4: The set-up zone is too small" in cards["skipped"].text
    click_spot(cards["curve"], "At 2")
    click(tuning.watch)
    assert tanks(watched(lab).scenario) == 2
    set_tanks(user.document, 1)
    assert not tuning.apply.isEnabled()


def test_fitted_thresholds_go_into_the_set_up_that_was_measured(user, monkeypatch):
    monkeypatch.setattr(Runner, "jobs", 0)
    thin = Variant(id="thin", name="Thin", changes=(Change(at=("parameters", "tanks", "value"), to=2),))
    lab = open_lab(user, ridge().changed(variants=(thin,)))
    choose(lab.choices.findChild(QComboBox, "setup"), "Thin")
    fill_in(lab.choices.games, 30)
    turn_to(lab, lab.tuning)
    choose(lab.tuning.box, "Victory levels")
    assert not lab.tuning.sweep.isEnabled()
    click(lab.tuning.balance)
    finish(user, lab)
    assert tanks(lab.bench.tally.series.scenario) == 2 and "Rout" in lab.tuning.figures.cards["fit"].text
    click(lab.tuning.apply)
    assert user.steps() == ["Fit the victory levels"]
    assert user.document.base.victory == ridge().victory != user.document.setup.victory

    user.keys("Ctrl+Z", "Ctrl+4")
    assert lab.versions.box.findText("The set-up “As written”") >= 0
    choose(lab.choices.findChild(QComboBox, "setup"), "As written")
    turn_to(lab, lab.results)
    assert lab.stale.isVisible() and "another set-up: Skirmish (Thin)" in lab.stale.text


def test_a_crashed_game_is_listed_with_its_replay_and_errors_stop_a_run(user, lab, monkeypatch):
    whole = Match.play_out

    def play_out(match, *arguments):
        if match.seed % 10 == 1:
            raise RuntimeError("<b>lost</b> a tread")
        return whole(match, *arguments)

    monkeypatch.setattr(Match, "play_out", play_out)
    play(user, lab, 3)
    card = lab.results.cards["faults"]
    assert "1 game crashed" in card.text
    click_spot(card, "Game 2: RuntimeError: <b>lost</b> a tread")
    assert watched(lab).seed == 1_000_001

    def refusal(box):
        assert "The set-up zone is too small" in box.text()
        box.accept()

    set_tanks(user.document, 4)
    with user.answering(refusal):
        click(lab.run)
        finish(user, lab)
    assert lab.bench.tally.games == 3 and lab.stale.isVisible()


def test_it_fits_a_small_screen_and_every_control_explains_itself(user, lab):
    assert user.window.size().toTuple() == (1366, 740) and lab.minimumSizeHint().width() < 1100
    for kind in (QAbstractButton, QComboBox, QAbstractSpinBox):
        for control in lab.findChildren(kind):
            if control.parent() is not lab.tabs.tabBar():
                assert control.toolTip() and (control.accessibleName() or control.text()), control
    reached = []
    for _ in range(14):
        user.keys("Tab")
        reached.append(QApplication.focusWidget())
    seat = lab.choices.seats["blue"].box
    assert {lab.back, seat, lab.choices.games, lab.run, lab.tabs.tabBar()} <= set(reached)


def test_the_heat_tab_opens_for_a_scenario_with_no_hexes(qtbot):
    view = HeatView(ridge().changed(map=NO_BOARDS, tabletop=Tabletop(), groups=()))
    qtbot.addWidget(view)
    view.show()
    settle()
    assert view.heat is None and "Play some games" in view.key.text


def test_the_heat_map_shows_the_objective_markers_of_its_scenario(qtbot):
    view = HeatView(ridge(markers=[{"id": "mill", "name": "Mill", "at": "main:0202", "held_by": "blue"}]))
    qtbot.addWidget(view)
    view.show()
    settle()
    [flag] = view.areas.flags
    assert (flag.name, view.view.hexmap.frame.label(flag.at)) == ("Mill", "0202")
    view.show_tally(None, ridge())
    assert not view.areas.flags


@pytest.mark.parametrize("keys", ["Ctrl+W", "Ctrl+Q"])
def test_closing_the_tab_or_the_window_leaves_no_process(user, monkeypatch, keys):
    monkeypatch.setattr(Runner, "jobs", 1)
    lab, started, popen = open_lab(user, ridge()), [], subprocess.Popen

    def hire(*arguments, **options):
        started.append(popen(*arguments, **options))
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", hire)
    fill_in(lab.choices.games, 100_000)
    click(lab.run)
    user.qtbot.waitUntil(lambda: bool(started), timeout=30_000)
    user.keys("Shift+F6")
    assert started[0].poll() is None
    user.keys(keys)
    assert all(worker.poll() is not None for worker in started)
