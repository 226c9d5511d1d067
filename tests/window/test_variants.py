"""Variants, made and edited in the window."""

import json

import pytest
from PySide6.QtWidgets import QLabel

from hexwright.model import files
from hexwright.model.scenario import Scenario
from hexwright.model.variants import configure
from hexwright.widgets.document import Document
from tests.model.edits import RICH
from tests.play.driver import click_button, find_button, wait_for_person
from tests.window.test_whole_loop import seats
from tests.window.user import choose, click, fill_in, press_button


@pytest.fixture
def designer(user):
    user.window.edit(Document(RICH))
    return user


def add_variant(user, name):
    number = len(user.scenario.variants)
    user.outline("Add a variant")
    fill_in(user.field(f"variants.{number}.name"), name)
    click(user.field(f"variants.{number}.edit"))


def paint(user, terrain, label):
    user.take("terrain", terrain)
    user.drag(label)


def texts(user):
    return [each.text() for each in user.editor.properties.page.findChildren(QLabel)]


def mark(user, text):
    return user.outline_items(text)[0].toolTip(1)


def test_edits_go_into_the_variant_and_the_file_keeps_the_base(designer, tmp_path):
    user, banner = designer, designer.editor.sheet.banner
    printed = user.terrain("1010")
    assert not banner.isVisible()
    add_variant(user, "Heavy shelling")
    assert (banner.isVisible(), banner.setups.currentText()) == (True, "Heavy shelling")
    paint(user, "crater", "1010")
    user.outline("Rules")
    fill_in(user.field("parameters.0.value"), 9)
    user.outline("Briefing")
    fill_in(user.field("title"), "Other")
    assert user.window.windowTitle().startswith("Trial[*]") and user.window.isWindowModified()
    user.save_as(path := tmp_path / "trial.hwscenario")
    saved = files.read(path, Scenario)
    assert saved.changed(variants=()) == RICH
    assert configure(saved, ["heavy-shelling"]).parameters[0].value == 9
    assert user.terrain("1010") == "crater"
    click(banner.back)
    assert (user.terrain("1010"), user.field("title").text()) == (printed, "Trial")
    assert not user.window.isWindowModified()


def test_undo_and_redo_show_the_set_up_that_each_step_belongs_to(designer):
    user, banner = designer, designer.editor.sheet.banner
    add_variant(user, "Flood")
    paint(user, "water", "1010")
    choose(banner.setups, "Base scenario")
    paint(user, "crater", "1111")
    choose(banner.setups, "Flood")
    seen = []
    for key in ("Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+Y"):
        user.canvas.setFocus()
        user.keys(key)
        seen.append(
            (banner.setups.currentText(), user.terrain("1010") == "water", user.terrain("1111") == "crater")
        )
    assert seen == [
        ("Base scenario", False, False),
        ("Flood", False, False),
        ("Flood", True, False),
        ("Base scenario", False, True),
    ]
    user.document.history.setIndex(0)
    assert user.document.base is RICH and not banner.isVisible()


def test_a_variants_changes_are_marked_listed_and_reverted(designer):
    user = designer
    add_variant(user, "More")
    user.outline("Add an exit")
    user.drag("0303", "0404")
    assert ("adds" in mark(user, "Exit 2"), "changes" in mark(user, "Guard"), mark(user, "Raiders")) == (
        True,
        True,
        "",
    )
    user.outline("More")
    assert "Heavy Tank, hex: 0404 (was 0303)" in texts(user)
    click(user.field("variants.0.changes.1.revert"))
    assert (user.units(), len(user.scenario.exits), mark(user, "Guard")) == ([("heavy_tank", "0303")], 2, "")
    user.keys("Ctrl+Z")
    assert user.units() == [("heavy_tank", "0404")]


def test_a_combination_is_edited_and_families_shape_the_set_ups(designer):
    user, banner = designer, designer.editor.sheet.banner
    add_variant(user, "Reserve")
    user.outline("Guard")
    user.take("units", "howitzer")
    user.drag("0505")
    add_variant(user, "Far")
    choose(banner.setups, "Reserve + Far")
    assert banner.target.currentText() == "Far"
    user.tool_bar("tool.select")
    user.drag("0505", "0606")
    choose(banner.target, "Reserve")
    with user.answering(
        lambda box: press_button(box, "OK") or "“Far” would override it" in box.text() or 1 / 0
    ):
        user.drag("0606", "0707")
    assert ("howitzer", "0606") in user.units()
    choose(banner.setups, "Reserve")
    assert ("howitzer", "0505") in user.units()
    user.outline("Variants")
    assert "4 set-ups" in texts(user)
    for number, name in enumerate(("Reserve", "Far")):
        user.outline(name)
        fill_in(user.field(f"variants.{number}.family"), "Forces")
    click(user.field("variants.1.needs.reserve"))
    user.outline("Variants")
    assert {"3 set-ups", "Reserve + Far"} < set(texts(user)) and "Far" not in texts(user)


def test_renaming_or_deleting_the_variant_being_edited(designer):
    user = designer
    add_variant(user, "Old")
    fill_in(user.field("variants.0.name"), "New name")
    assert user.document.editing == ("new-name",)
    assert "On the command line: --variant new-name" in texts(user)
    user.outline("New name")
    user.keys("Del")
    assert (user.document.editing, user.document.base) == ((), RICH)
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert (user.document.editing, user.field("variants.0.name").text()) == (("old",), "Old")


def test_the_problems_and_the_play_test_are_those_of_the_set_up_being_edited(basic):
    user = basic
    add_variant(user, "No north")
    user.outline("North area")
    with user.answering(lambda dialog: press_button(dialog, "Delete anyway")):
        user.keys("Del")
    assert user.problems() and not any(problem.variants for problem in user.window.validation.problems)
    refusals = []
    with user.answering(lambda box: (refusals.append(box.windowTitle()), press_button(box, "OK"))):
        user.keys("F5")
    assert refusals == ["Not ready to play"]
    click(user.editor.sheet.banner.back)
    user.click_problem(user.problems()[0])
    assert user.document.editing == ("no-north",)


@pytest.mark.parametrize(
    "change",
    [
        {"at": ["groups", "guard", "zone"], "to": 7},
        {"at": ["map", "placements", "main", "board"], "to": "none"},
    ],
)
def test_a_malformed_change_in_a_file_is_explained_and_can_be_reverted(user, tmp_path, change):
    fields = json.loads(files.dumps(RICH)) | {"variants": [{"id": "v", "name": "Bad", "changes": [change]}]}
    (path := tmp_path / "bad.hwscenario").write_text(json.dumps(fields))
    user.open(path)
    user.outline("Bad")
    told = []
    with user.answering(lambda box: (told.append(box.text()), press_button(box, "OK"))):
        click(user.field("variants.0.edit"))
    assert "groups/guard/zone" in told[0] or "'none'" in told[0]
    click(user.field("variants.0.changes.0.revert"))
    click(user.field("variants.0.edit"))
    assert user.document.editing == ("v",)


def test_resizing_in_a_variant_gives_it_a_map_of_its_own_and_in_the_base_takes_it_along(designer):
    user = designer

    def grow(dialog):
        fill_in(dialog.edges["north"], 2)
        press_button(dialog, "Resize")

    def rows():
        return [configure(user.document.base, ids).groups[0].units[0].at.cell.row for ids in ([], ["wide"])]

    add_variant(user, "Wide")
    with user.answering(grow):
        user.menu("Map", "Resize map…")
    assert rows() == [3, 5]
    click(user.editor.sheet.banner.back)
    with user.answering(grow):
        user.menu("Map", "Resize map…")
    assert rows() == [5, 7]


def test_a_set_up_made_in_the_play_test_is_kept_in_the_variant_that_was_played(basic, qtbot):
    user, before = basic, basic.scenario
    add_variant(user, "Mine")
    with user.answering(seats(attacker="The standard bot", defender="A person")):
        user.keys("F5")
    screen = user.window.playing
    wait_for_person(qtbot, screen)
    click_button(qtbot, screen, "assist")
    qtbot.waitUntil(lambda: find_button(screen, "keep") is not None, timeout=60_000)
    with user.answering(lambda dialog: press_button(dialog, "OK")):
        click_button(qtbot, screen, "keep")
    kept = user.scenario.deployments[-1]
    assert (kept.name, kept.side, len(kept.pieces) > 10) == ("My plan", "defender", True)
    assert user.document.base.deployments == before.deployments
