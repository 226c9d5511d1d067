import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from hexwright.hexes.geometry import centre
from hexwright.widgets.docks import minimap
from tests.window.user import LEFT, NONE, settle


@pytest.fixture
def drawn(monkeypatch):
    """The areas that the minimap has drawn."""
    areas, paint_map = [], minimap.paint_map

    def noting(painter, hexmap, area, *rest):
        areas.append(area)
        paint_map(painter, hexmap, area, *rest)

    monkeypatch.setattr(minimap, "paint_map", noting)
    return areas


def look(user):
    user.editor.reveal("minimap")
    settle()
    user.qtbot.waitUntil(lambda: user.editor.minimap.is_current)
    return user.editor.minimap


def place(user, at):
    return user.editor.minimap.position_of(QPointF(*centre(at))).toPoint()


def colour(user, at):
    return look(user).grab().toImage().pixelColor(place(user, at))


def is_blue(colour):
    return colour.blue() > colour.red() + 40 and colour.blue() > colour.green()


def test_it_follows_an_edit_its_undo_and_the_tab_in_front(user, drawn):
    user.blank_scenario(40, 30)
    at = user.hex("0504")
    assert not is_blue(colour(user, at))
    whole = len(drawn)
    user.take("terrain", "water")
    user.drag("0504")
    assert is_blue(colour(user, at))
    assert len(drawn) - whole <= 4 < whole
    user.blank_scenario(40, 30)
    assert not is_blue(colour(user, at))
    drawn.clear()
    user.keys("Ctrl+W")
    assert is_blue(colour(user, at)) and not drawn
    user.tool_bar("edit.undo")
    assert not is_blue(colour(user, at))


def test_a_click_and_a_drag_move_the_view_and_its_frame(basic):
    widget = look(basic)
    basic.canvas.set_zoom(2)
    first, second = basic.hex("0405"), basic.hex("1218")
    QTest.mousePress(widget, LEFT, NONE, place(basic, first))
    assert basic.canvas.visible_area().contains(QPointF(*centre(first)))
    lit = colour(basic, first)
    QTest.mouseMove(widget, place(basic, second))
    QTest.mouseRelease(widget, LEFT, NONE, place(basic, second))
    assert (basic.canvas.visible_area().center() - QPointF(*centre(second))).manhattanLength() < 30
    assert colour(basic, first).lightness() < lit.lightness()


def test_a_counter_is_a_dot_in_its_sides_colour(blank):
    blank.take("units", "heavy_tank")
    blank.drag("0504")
    (token,) = blank.canvas.tokens
    assert colour(blank, token.at) == QColor(token.counter.colour)


def test_nothing_is_drawn_while_it_is_out_of_sight(blank, drawn):
    look(blank)
    blank.editor.reveal("problems")
    drawn.clear()
    blank.take("terrain", "water")
    blank.drag("0504")
    blank.qtbot.wait(300)
    assert not drawn
    assert is_blue(colour(blank, blank.hex("0504")))
