import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QLabel, QTreeWidgetItemIterator, QWidget

from hexwright.maps.zones import Zones
from hexwright.model import zones as z
from hexwright.model.expressions import Compare, Lead, ParameterValue, Selector, UnitsAre
from tests.window.user import CTRL, choose, click, fill_in, press_button


def form_text(user):
    return " ".join(each.text() for each in user.editor.properties.page.findChildren(QLabel))


def test_typing_a_name_is_one_step_and_keeps_the_focus(blank):
    blank.outline("Attacker")
    box = blank.field("sides.0.name")
    fill_in(box, "Eastern Union")
    assert blank.scenario.sides[0].name == "Eastern Union"
    assert blank.steps() == ["Change name"]
    assert QApplication.focusWidget() is box
    # Its letters are also the keys of tools.
    assert blank.window.toolbox.mode == "terrain"
    blank.tool_bar("edit.undo")
    assert blank.field("sides.0.name").text() == "Attacker"


def test_sides_are_added_reordered_and_removed(blank):
    blank.outline("Add a side")
    assert [side.name for side in blank.scenario.sides] == ["Attacker", "Defender", "Side 3"]
    click(blank.field("sides.2.add-force"))
    assert len(blank.scenario.groups) == 4
    blank.outline("Side 3")
    blank.keys("Alt+Up")
    assert blank.scenario.sides[1].name == "Side 3"
    blank.keys("Del")
    assert [group.side for group in blank.scenario.groups] == ["attacker", "defender"]


def test_a_budget_shows_what_placed_units_cost(blank):
    blank.outline("Main force")
    click(blank.field("groups.0.budgets.add"))
    fill_in(blank.field("groups.0.budgets.0.amount"), "2.5")
    blank.take("units", "howitzer")
    blank.drag("0101")
    blank.outline("Main force")
    (listed,) = [
        each
        for each in blank.editor.properties.page.findChildren(QLabel)
        if "Howitzer, in 0101" in each.text()
    ]
    assert listed.width() > listed.fontMetrics().horizontalAdvance(listed.text())
    assert "cost 2: 0.5 left" in form_text(blank)
    fill_in(blank.field("groups.0.budgets.0.amount"), "1")
    assert "1 over budget" in form_text(blank)
    click(blank.editor.pieces.charged)
    blank.drag("0202")
    assert [unit.budget for _, unit in blank.scenario.units()] == ["armor", None]


def test_a_budget_that_is_a_parameter_edits_the_parameter(basic):
    basic.outline("Garrison")
    fill_in(basic.field("parameters.0.value"), 10)
    assert basic.scenario.parameters[0].value == 10
    assert basic.scenario.groups[2].budgets[0].amount == ParameterValue(parameter="armor")
    choose(basic.field("groups.2.budgets.0.amount.source"), "Fixed")
    assert basic.scenario.groups[2].budgets[0].amount == 10


def test_painting_over_a_zone_of_rows(basic):
    basic.outline("North area")
    fill_in(basic.field("zones.0.shape.last"), 2)
    click(basic.field("zones.0.paint"))
    basic.drag("0820")
    basic.drag("0101", keys=CTRL)
    hexes = Zones(basic.hexmap, basic.scenario.zones).named("north")
    assert len(hexes) == 30 and basic.hex("0820") in hexes and basic.hex("0101") not in hexes
    assert hexes in [area.hexes for area in basic.canvas.areas.shown]


def test_a_force_can_enter_from_two_edges(blank):
    blank.outline("Main force")
    choose(blank.field("groups.0.arrival"), "Enters during play")
    fill_in(blank.field("groups.0.arrival.turn"), 3)
    click(blank.field("groups.0.zone.add"))
    choose(blank.field("groups.0.zone.1"), "The west edge")
    choose(blank.field("groups.0.units.add"), "Heavy Tank")
    group = blank.scenario.groups[0]
    assert group.arrival.turn == 3
    assert group.zone == z.Combined(by="union", zones=(z.Edge(edge="south"), z.Edge(edge="west")))
    assert [(unit.type, unit.at) for unit in group.units] == [("heavy_tank", None)]


def test_a_building_has_its_own_figures(blank):
    blank.take("buildings", "strongpoint")
    blank.drag("0303")
    fill_in(blank.field("groups.0.units.0.stats.structure"), 75)
    choose(blank.field("groups.0.units.0.force"), "Defender: Main force")
    assert blank.scenario.groups[1].units[0].stats == {"structure": 75}
    assert blank.canvas.tokens.stack(blank.hex("0303"))[0].counter.figures == ("SP 75",)


def test_victory_points_and_levels(blank):
    blank.outline("Add an exit")
    choose(blank.field("exits.0.zone"), "The north edge")
    click(blank.field("exits.0.lost"))
    assert blank.scenario.exits[0].lost
    blank.outline("Add a scoring rule")
    choose(blank.field("victory.scoring.0.units.whose"), "Attacker")
    choose(blank.field("victory.scoring.0.units.kind"), "Hovercraft")
    choose(blank.field("victory.scoring.0.units.state"), "escaped")
    choose(blank.field("victory.scoring.0.units.exit"), "Exit 1")
    fill_in(blank.field("victory.scoring.0.points"), 8)
    blank.outline("Add a victory level")
    click(blank.field("victory.levels.0.when.conditions.add"))
    choose(blank.field("victory.levels.0.when.conditions.1.kind"), "Points, strength or turn")
    fill_in(blank.field("victory.levels.0.when.conditions.1.right"), 21)
    choose(blank.field("victory.levels.0.when.of"), "Any")
    blank.outline("Victory")
    click(blank.field("victory.last_turn.on"))
    victory = blank.scenario.victory
    assert victory.scoring[0].points == 8
    assert victory.scoring[0].units == Selector(
        side="attacker", classes=("hovercraft",), state="escaped", exit="exit-1"
    )
    assert victory.levels[0].when.of == "any"
    assert victory.levels[0].when.conditions == (
        UnitsAre(quantifier="all", units=Selector(side="defender"), state="destroyed"),
        Compare(left=Lead(side="attacker"), test=">=", right=21),
    )
    assert victory.last_turn == 10


def test_rule_options(blank):
    blank.outline("Rules")
    choose(blank.field("options.stacking"), "Five units a hex")
    assert blank.scenario.options == {"stacking": 5}
    choose(blank.field("options.stacking"), "One unit a hex")
    assert blank.scenario.options == {}


@pytest.mark.parametrize("without", [None, "North area", "Defender"])
def test_every_form_opens_fits_and_changes_nothing(basic, without):
    if without:
        basic.outline(without)
        with basic.answering(lambda dialog: press_button(dialog, "Delete anyway")):
            basic.keys("Del")
    before = basic.scenario
    names = [each.value().text(0) for each in QTreeWidgetItemIterator(basic.editor.outline)]
    for name in names:
        if not name.startswith("Add "):
            basic.outline(name)
            properties = basic.editor.properties
            assert properties.horizontalScrollBar().maximum() == 0, name
            texts = [box.currentText() for box in properties.page.findChildren(QComboBox)]
            assert all(texts)
            assert without or not any("Missing" in text or "in the file" in text for text in texts), name
    assert basic.scenario is before


def test_allowed_types_are_ticked_in_one_go(blank):
    blank.outline("Main force")
    click(blank.field("groups.0.budgets.add"))
    button = blank.field("groups.0.budgets.0.types")

    def tick():
        menu = button.menu()
        press_button(menu, "None")
        click(menu.boxes["gev"])
        click(menu.boxes["light_gev"])
        QTest.keyClick(menu, Qt.Key.Key_Escape)

    QTimer.singleShot(0, tick)
    click(button)
    budget = blank.scenario.groups[0].budgets[0]
    assert {kind.id for kind in blank.document.rules.catalogue.values() if kind.price(budget)} == {
        "gev",
        "light_gev",
    }
    assert blank.steps() == ["Add a budget", "Change allowed types"]


def test_a_limit_can_cap_one_type(blank):
    blank.outline("Main force")
    click(blank.field("groups.0.limits.add"))
    choose(blank.field("groups.0.limits.0.units.kind"), "Marines")
    fill_in(blank.field("groups.0.limits.0.most"), 6)
    (limit,) = blank.scenario.groups[0].limits
    assert (limit.measure, limit.units.types, limit.most) == ("count", ("marines",), 6)


def test_a_rebuilt_form_keeps_its_place_and_the_focus(basic):
    basic.outline("Rules")
    properties = basic.editor.properties
    bar, box = properties.verticalScrollBar(), basic.field("options.terrain_damage")
    bar.setValue(place := bar.maximum())
    click(box)
    assert place > 0 and bar.value() == place
    again = properties.page.findChild(QWidget, "options.terrain_damage")
    assert again is not box and again.hasFocus()


def test_a_control_outlasts_a_dialog_that_it_opens_after_a_change(blank):
    blank.outline("Rules")
    box, seen = blank.field("options.terrain_damage"), []

    def ask():
        dialog = QDialog(blank.window)
        QTimer.singleShot(0, lambda: QTimer.singleShot(20, dialog.accept))
        dialog.exec()
        seen.append(box.isChecked())

    box.clicked.connect(ask)
    # From an event loop, as in the program: Qt times a deletion by the loop that asked for it.
    QTimer.singleShot(0, lambda: click(box))
    blank.qtbot.waitUntil(lambda: seen == [True])
