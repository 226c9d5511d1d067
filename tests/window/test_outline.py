"""The Scenario list, the briefing and its card."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexwright.edits.paths import collection, value_at
from hexwright.model.problems import Where
from hexwright.model.scenario import Variant
from hexwright.widgets.docks.rows import SECTIONS
from hexwright.widgets.document import Document
from tests.model.edits import RICH
from tests.window.user import click, click_action, fill_in, press_button

pytestmark = pytest.mark.unpainted

LATER = Variant(id="later", name="Later", changes=[{"at": ["exits", "home", "name"], "to": "Away"}])


@pytest.fixture
def designer(user):
    user.window.edit(Document(RICH.changed(variants=(LATER,))))
    return user


def typing(text):
    def answer(dialog):
        QTest.keyClicks(dialog.focusWidget(), text)
        QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)

    return answer


def reading(seen, button):
    def answer(dialog):
        seen.extend(
            [dialog.question.text(), *(dialog.users.item(n).text() for n in range(dialog.users.count()))]
        )
        press_button(dialog, button)

    return answer


def card_text(user, wanted):
    page = user.editor.sheet.card.page
    user.qtbot.waitUntil(lambda: page.isVisible() and wanted in page.toPlainText())
    return page.toPlainText()


def test_every_kind_of_part_is_added_duplicated_moved_deleted_and_undone(designer):
    user, first = designer, designer.scenario
    for part in (part for name, parts in SECTIONS.items() if name != "Table" for part in parts):
        if part == "timeline":
            continue

        def ids(part=part):
            return [item.id for item in value_at(user.scenario, collection(part))]

        before = ids()
        user.outline(user.window.commands[f"add.{part}"].text())
        assert len(ids()) == len(before) + 1, part
        (added,) = set(ids()) - set(before)
        assert user.document.selection == Where(part=part, id=added)
        user.editor.outline.setFocus()
        user.keys("Ctrl+Shift+D")
        copy = user.document.selection.id
        assert ids()[-2:] == [added, copy], part
        user.keys("Alt+Up")
        assert ids()[-2:] == [copy, added], part
        user.keys("Del")
        assert (ids(), user.document.selection.id) == ([*before, added], added)
    user.document.history.setIndex(0)
    assert user.scenario is first


def test_an_undone_add_returns_to_the_designers_place_and_a_redo_to_the_new_part(designer):
    user = designer
    user.outline("Guard")
    user.outline("Add an exit")
    user.keys("Ctrl+Z")
    assert user.editor.outline.currentItem().text(0) == user.field("groups.0.name").text() == "Guard"
    user.keys("Ctrl+Y")
    assert user.editor.outline.currentItem().text(0) == "Exit 2"


def test_the_context_menu_renames_and_the_card_follows(designer):
    user, tree = designer, designer.editor.outline
    user.outline("Camp")
    place = tree.visualItemRect(tree.currentItem()).center()
    QApplication.sendEvent(
        tree.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, tree.mapToGlobal(place))
    )
    with user.answering(typing("Depot")):
        click_action(QApplication.activePopupWidget(), user.window.commands["item.rename"])
    user.keys("F4")
    assert "Camp" not in card_text(user, "Depot")


def test_the_keyboard_adds_a_part(designer):
    designer.outline("Later")
    designer.keys("Ins")
    assert [each.name for each in designer.scenario.variants] == ["Later", "Variant 2"]


def test_a_copy_of_a_side_has_forces_of_its_own(designer):
    designer.outline("Blue")
    designer.keys("Ctrl+Shift+D")
    assert [(group.side, unit.type) for group, unit in designer.scenario.units()][-1] == (
        "blue-copy",
        "heavy_tank",
    )


def test_deleting_something_in_use_can_be_cancelled_followed_up_or_done(designer):
    user, first, seen = designer, designer.scenario, []
    user.outline("Camp")
    with user.answering(reading(seen, "Cancel")):
        user.keys("Del")
    assert seen == ["The zone “Camp” is used by:", "Blue's force “Guard”"]
    user.outline("Camp")
    with user.answering(lambda dialog: QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)):
        user.keys("Del")
    user.outline("Camp")
    with user.answering(reading([], "Go there")):
        user.keys("Del")
    assert (user.scenario, user.document.selection.id) == (first, "guard")
    user.outline("Camp")
    with user.answering(reading([], "Delete anyway")):
        user.keys("Del")
    assert user.scenario.zones == ()
    user.keys("Ctrl+Z")
    assert (user.scenario, user.document.selection.id) == (first, "camp")


def test_the_question_comes_by_any_route_and_names_variants(designer):
    user, first, seen = designer, designer.scenario, []
    user.drag("0303")
    user.canvas.setFocus()
    with user.answering(reading(seen, "Cancel")):
        user.keys("Del")
    user.outline("Rules")
    with user.answering(reading(seen, "Cancel")):
        click(user.field("parameters.0.remove"))
    user.outline("Red")
    with user.answering(reading(seen, "Cancel")):
        user.keys("Del")
    assert user.scenario is first
    user.outline("Home")
    with user.answering(reading(seen, "Delete anyway")):
        user.keys("Del")
    assert seen == [
        "The unit “Heavy Tank” is used by:",
        "The victory level “Rout”",
        "The parameter “Size” is used by:",
        "Blue's force “Guard”",
        "The side “Red” is used by:",
        "The victory level “Rout”",
        "Red's force “Raiders”, which goes too",
        "The exit “Home” is used by:",
        "The variant “Later”",
    ]
    assert user.scenario.variants[0].changes == ()


def test_parameters_and_tags_are_renamed_with_all_that_uses_them(designer):
    user = designer
    user.outline("Rules")
    fill_in(user.field("parameters.0.name"), "Armor units")
    with user.answering(typing("Must hold")):
        click(user.field("tags.key.rename"))
    guard = user.scenario.groups[0]
    assert guard.budgets[0].amount.parameter == user.scenario.parameters[0].id == "armor-units"
    assert guard.units[0].tags == (user.scenario.triggers[0].effects[0].units.tag,) == ("must-hold",)
    assert user.steps() == ["Rename parameter", "Rename tag"]


def test_every_section_can_be_seen_as_a_large_scenario_opens(user):
    user.click_tile(user.window.start.library, "raid")
    tree = user.editor.outline
    last = user.outline_items("Variants")[0]
    user.qtbot.waitUntil(lambda: tree.viewport().rect().contains(tree.visualItemRect(last).bottomLeft()))


def test_the_card_follows_the_briefing_and_gives_way_to_the_map(designer):
    user = designer
    user.outline("Briefing")
    fill_in(user.field("title"), "<b>R&D</b>")
    fill_in(user.field("briefing"), "<img src=x> Hold on.")
    assert card_text(user, "<img src=x> Hold on.").startswith("<b>R&D</b>")
    click(user.field("special_rules.add"))
    fill_in(user.field("special_rules.0.text"), "No talking.")
    assert "not simulated" in card_text(user, "No talking.").lower()
    user.outline("Guard")
    assert user.canvas.isVisible()
    user.menu("View", "Scenario card")
    user.outline("Raiders")
    assert not user.canvas.isVisible()
    user.take("terrain", "forest")
    assert user.canvas.isVisible()


def test_a_hidden_card_is_not_written(designer, monkeypatch):
    monkeypatch.setattr("hexwright.widgets.cardview.card", lambda *_: pytest.fail("the card was written"))
    designer.take("terrain", "crater")
    designer.drag("1010", "1011")
    assert not designer.editor.sheet.card._pause.isActive()
