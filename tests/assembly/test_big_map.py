"""From an arrangement with turned boards to a map that can be played on paper."""

import re
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QLabel, QTextBrowser

from hexwright import load
from hexwright.art.mapart import MapStyle
from hexwright.checks.validate import problems
from hexwright.edits.boards.plan import grid_plan
from hexwright.edits.overlays import add_overlay
from hexwright.edits.seams import join_seams
from hexwright.formats import images
from hexwright.formats.boardnames import borders, name_hexes
from hexwright.formats.exports.kinds import KINDS
from hexwright.formats.options import Options
from hexwright.formats.picture import ACROSS_FLATS, MapPicture
from hexwright.hexes import Hexside
from hexwright.hexes.geometry import centre
from hexwright.hexes.pose import CLOCKWISE
from hexwright.maps.assemble import assemble, layout_of
from hexwright.model import library
from hexwright.model.board import blank_board
from hexwright.model.problems import Where
from hexwright.rulesets import ruleset
from hexwright.widgets.dialogs import fit_to_screen
from hexwright.widgets.document import Document
from tests.assembly.hands import keys, pressing
from tests.assembly.maps import frame_of, plan, scenario
from tests.assembly.test_seams import altered, found, reached

COSTS = ruleset("ogre").road_costs


def turned(grid):
    return scenario(plan(grid).changed((0, 0), turned=True))


@pytest.mark.parametrize(
    ("grid", "joins"),
    [
        ("g1,s1", [("road", "0104", "0109"), ("road", "0115", "0120"), ("rail", "0108", "0116")]),
        ("g2/s1", [("road", "0401", "G2-1801"), ("road", "1801", "G2-0401"), ("water", "1101", "1301")]),
    ],
)
def test_joining_leads_each_route_and_river_to_its_fellow(grid, joins):
    joined = join_seams(turned(grid), COSTS)
    hexmap = assemble(joined.map)
    assert found(joined) == {}
    for kind, *numbers in joins:
        start, goal = (hexmap.frame.find(number if "-" in number else f"S1-{number}") for number in numbers)

        def steps(at, kind=kind, start=start):
            near = [each for each in at.neighbours() if each in hexmap and each.distance(start) <= 9]
            if kind == "water":
                return [each for each in near if hexmap.terrain[each] == hexmap.terrain[at] == "water"]
            return [each for each in near if kind in hexmap.links(Hexside.between(at, each))]

        assert goal in reached(start, steps), (kind, numbers)


def test_a_route_with_no_fellow_stops_sooner_and_the_validator_offers_it():
    trial = scenario(grid_plan([[library.board("g1"), altered(without=["0108-0207", "0008-0108"])]]))
    assert found(trial) and found(join_seams(trial, COSTS)) == {}
    (problem,) = [each for each in problems(trial) if each.code == "seam-mismatch"]
    assert problem.fix.label == "Join up all the seams" and problem.fix.changes


def test_each_board_is_named_and_bounded_where_there_are_several(qapp):
    frame = frame_of(turned("g1,s1/s2,g1"))
    numbers = {each.id: sorted(map(frame.number, name_hexes(frame, each))) for each in frame.boards.values()}
    assert all(len(each) == 4 for each in numbers.values()), numbers
    assert Hexside.between(frame.find("S2-2210"), frame.find("S2-2310")) not in borders(frame)
    assert Hexside.between(frame.find("G1.2-0210"), frame.find("S2-2310")) in borders(frame)

    def is_inked(grid, layers):
        picture = MapPicture(scenario(grid), layers, style=MapStyle(ink_saving=True))
        frame, scale = picture.hexmap.frame, 24 / ACROSS_FLATS
        x, y = centre(min(name_hexes(frame, frame.boards["g1"])))
        x, y = round((x - picture.bounds.left()) * scale), round((y - picture.bounds.top()) * scale)
        image = QImage.fromData(images.png(picture, 24, 32))
        return any(image.pixelColor(x + step, y + 3).lightness() < 128 for step in range(-4, 5))

    assert is_inked("g1,s1", ["numbers"])
    assert not is_inked("g1,s1", []) and not is_inked("g1", ["numbers"])


def test_a_poster_says_how_much_table_it_needs(qapp):
    # 45 columns of 32 mm hexes span 34 hexes' corners, of 36.95 mm; 23 rows are 736 mm.
    poster = KINDS["poster"].plan(scenario("g1,s1"), Options(layers=("terrain",)))
    assert poster.facts[-1].startswith("The map is 1256 mm (49.45 in) wide and 736 mm (28.98 in) high.")


def test_a_poster_that_just_spills_over_suggests_a_hex_that_does_not(qapp):
    blank = scenario("g1").changed(map=layout_of(blank_board(20, 16)))
    poster = KINDS["poster"].plan(blank, Options(layers=()))
    size, sheets = re.search(r"With ([\d.]+) mm .* take (\d+) sheets", poster.facts[-1]).groups()
    smaller = KINDS["poster"].plan(blank, Options(layers=(), hex_size=float(size)))
    assert len(smaller.pages) - 1 == int(sheets) < len(poster.pages) - 1
    assert "With" not in smaller.facts[-1]


def test_the_block_follows_the_boards_and_esc_asks_before_losing_them(user):
    user.window.edit(Document(scenario("g1,s1,g2")))

    def answer(dialog):
        assert (dialog.columns.value(), dialog.rows.value()) == (3, 1)
        keys(dialog, "Down", "Return")
        assert (dialog.columns.value(), dialog.rows.value()) == (3, 2)
        QTest.keyClick(dialog.windowHandle(), Qt.Key.Key_F1)
        manual = dialog.findChild(QDialog, "manual")
        assert manual.findChild(QTextBrowser).source().path() == "assembly.md"
        manual.close()
        QTest.keyClick(dialog, Qt.Key.Key_Escape)
        assert dialog.isVisible()
        keys(dialog, "Ctrl+Z", "Esc")

    with user.answering(answer, pressing("Go back", "Discard the changes")):
        user.keys("Ctrl+B")
    assert user.steps() == []


def test_an_overlay_is_pictured_as_it_lies(user):
    trial = scenario("g1")
    at = frame_of(trial).find("1010")
    trial, placed = add_overlay(trial, library.overlay("beach-strand"), at, CLOCKWISE, False)
    user.window.edit(Document(trial))
    user.document.select(Where(part="overlay", id=placed))

    def pictures():
        labels = user.window.editor.docks["properties"].findChildren(QLabel)
        return [each.pixmap().toImage() for each in labels if not each.pixmap().isNull()]

    user.qtbot.waitUntil(lambda: bool(pictures()))
    image = pictures()[0].scaled(144, 144)
    # Upright it would fill the top of the middle, and leave the sides empty.
    assert (image.pixelColor(72, 12).alpha(), image.pixelColor(115, 47).alpha()) == (0, 255)


@pytest.mark.parametrize(("room", "size"), [((1366, 768), (1000, 688)), ((2560, 1600), (1400, 1120))])
def test_a_large_dialog_suits_the_screen(qtbot, room, size):
    qtbot.addWidget(dialog := QDialog())
    dialog.screen = lambda: SimpleNamespace(availableSize=lambda: QSize(*room))
    fit_to_screen(dialog, QSize(1000, 800))
    assert dialog.size() == QSize(*size)


@pytest.mark.parametrize(("title", "kept"), [("Untitled", "Club night"), ("Trial", "Trial")])
def test_an_untitled_scenario_takes_the_name_of_its_file(user, tmp_path, title, kept):
    user.window.edit(Document(scenario("g1", title=title)))
    user.save_as(tmp_path / "Club night")
    assert (load(tmp_path / "Club night.hwscenario").title, user.document.is_modified) == (kept, False)
