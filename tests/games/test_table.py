"""Designing on an open table, by mouse and keyboard."""

import pytest
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest

import hexwright
from hexwright.hexes.geometry import Point
from hexwright.model.tabletop import INCH, Lie, Tabletop
from hexwright.widgets.document import Document
from hexwright.widgets.wizard import EMPTY
from tests.window.user import LEFT, NONE, SHIFT, choose, click, fill_in, settle


def at(x, y):
    return Point(x * INCH, y * INCH)


@pytest.fixture
def table(launch):
    """A user with a bare table, 36 by 48 inches."""
    return launch(
        lambda user: (
            user.window.editor.add(Document(EMPTY.scenario("Mine", "diceland", Tabletop())))
            and user.window.show_editor()
        )
    )


def obstacles(user):
    return [
        (each.shape, each.x, each.y, each.width, each.depth, each.heading)
        for each in user.scenario.tabletop.obstacles
    ]


def near(*figures):
    """The pointer moves by whole pixels."""
    return tuple(each if isinstance(each, str) else pytest.approx(each, abs=0.51) for each in figures)


def test_an_obstacle_is_drawn_moved_turned_resized_and_deleted(table):
    table.keys("C")
    table.drag(at(2, 2), at(5, 3), at(10, 6))
    assert obstacles(table) == [near("rectangle", 6, 4, 8, 4, 0)]
    table.keys("S")
    table.drag(at(7, 4), at(3, 0), at(-3, -6))
    table.drag(at(0, -4), at(1, -3), at(2, -2))
    assert obstacles(table) == [near("rectangle", -4, -6, 12, 8, 0)]
    table.drag(at(-4, -8), at(4, -6), at(14, -6), keys=SHIFT)
    table.keys("Z")
    assert obstacles(table) == [near("rectangle", -4, -6, 12, 8, 105)]
    table.keys("Del")
    assert table.steps() == [
        "Add an obstacle",
        "Move obstacle",
        "Resize obstacle",
        "Turn obstacle",
        "Turn obstacle",
        "Remove obstacle",
    ]
    assert obstacles(table) == []


def test_a_die_is_laid_turned_tipped_and_taken_back_into_the_hand(table):
    table.take("units", "heavy_tank")
    table.drag(at(30, 0))
    table.drag(at(-6, 8), at(0, 8), at(12, 8))
    ((_, unit),), die = table.scenario.units(), table.document.rules.catalogue["heavy_tank"].blueprint
    assert (unit.lie.x, unit.lie.y, unit.lie.heading, die.faces[unit.lie.face].number) == near(-6, 8, 90, 8)
    table.keys("S", "Y", "Y")
    table.drag(at(-6, 8), at(0, 4), at(3, 3))
    ((_, unit),) = table.scenario.units()
    assert (unit.lie.x, unit.lie.y, die.faces[unit.lie.face].number) == near(3, 3, 6)
    choose(table.field("groups.0.units.0.lie.face"), "Side 2")
    (token,) = table.canvas.tokens
    assert die.faces[token.body.face].number == 2
    click(table.field("groups.0.units.0.lift"))
    assert [unit.lie for _, unit in table.scenario.units()] == [None] and not list(table.canvas.tokens)


def test_a_throwing_line_is_dragged_round_the_table_and_goes_with_its_side(table):
    table.drag(at(5, 24), at(15, 10), at(21, 0))
    line = table.scenario.tabletop.lines[0]
    assert (line.side, line.bearing, line.setback) == ("attacker", 90, 3)
    choose(table.field("tabletop.lines.0.skill"), "5: an expert")
    assert table.scenario.tabletop.lines[0].skill == 5
    table.outline("Table")
    choose(table.field("tabletop.shape"), "Round")
    fill_in(table.field("tabletop.width"), 60)
    assert (
        table.canvas.visible_area().contains(table.canvas.extent) and table.canvas.extent.width() > 60 * INCH
    )
    table.outline("Attacker")
    with table.answering(lambda in_use: in_use.accept()):
        table.menu("Scenario", "Delete")
    assert [line.side for line in table.scenario.tabletop.lines] == ["defender"]


def test_the_army_builder_counts_plus_x_and_a_die_can_be_dragged_to_the_table(table):
    table.outline("Main force")
    click(table.field("groups.0.budgets.add"))
    for kind in ("heavy_tank", "infantry"):
        click(table.field(f"groups.0.palette.{kind}"))
    tile = table.field("groups.0.palette.light_tank")
    there = tile.mapFromGlobal(table.canvas.viewport().mapToGlobal(table.canvas.position_of(at(4, 10))))
    QTest.mousePress(tile, LEFT, NONE, tile.rect().center())
    QTest.mouseMove(tile, there)
    QTest.mouseRelease(tile, LEFT, NONE, there)
    settle()
    tank = table.scenario.groups[0].units[-1]
    assert (tank.type, tank.budget, tank.lie.x, tank.lie.y) == ("light_tank", "points", *near(4, 10))
    said = {each.text() for each in table.editor.properties.page.findChildren(type(table.canvas.note))}
    assert {"Points: 18 of 30+2 left", "Fixed units cost 14 of 30+2: 18 left."} <= said


def test_commands_for_hexes_leave_and_come_back(table):
    commands = table.window.commands
    names = ("tool.terrain", "select.all", "map.resize", "tool.obstacles")
    assert [commands[name].isVisible() for name in names] == [False, False, False, True]
    table.window.filing.open("basic")
    assert [commands[name].isVisible() for name in names] == [True, True, True, False]


def test_a_table_exports_as_an_image_to_scale(qapp, tmp_path):
    scenario = EMPTY.scenario("Mine", "diceland", Tabletop(width=20, depth=30, cloth="#204080"))
    ogre = {"id": "ogre", "type": "ogre_mk3", "lie": Lie(x=0, y=0, face=4)}
    scenario = scenario.changed(groups=[scenario.groups[0].changed(units=[ogre])])
    hexwright.export(scenario, tmp_path / "table.png", pixels=20)
    image = QImage(str(tmp_path / "table.png"))
    # The table, and a margin of 2.2 inches all round.
    assert (image.width(), image.height()) == (488, 688)
    assert image.pixelColor(244 + 100, 344 + 100) == QColor("#204080") != image.pixelColor(244, 344)
