import threading
from functools import cache

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest

from hexwright.hexes import Cell
from hexwright.hexes.geometry import centre
from hexwright.maps.assemble import assemble, layout_of
from hexwright.model import files
from hexwright.model.board import Board
from hexwright.widgets.tracing import jobs, menu
from hexwright.widgets.tracing.menu import Tracer
from tests.tracing.photos import photograph
from tests.window.user import CTRL, LEFT, NONE, SHIFT, click, fill_in, press_button

LAKE, WOOD = ("0303", "0304", "0403", "0404", "0504"), ("0705", "0706", "0805", "0806", "0905")
PRINTED = dict.fromkeys(LAKE, "water") | dict.fromkeys(WOOD, "forest")


def board(terrain):
    cells = [Cell(column, row) for column in range(1, 11) for row in range(1, 9)]
    return Board.from_cells(
        {cell: terrain.get(cell.label(), "clear") for cell in cells}, id="own", name="Own", low_columns="even"
    )


@cache
def printed_board():
    hexmap = assemble(layout_of(board(PRINTED)))
    return hexmap, photograph(hexmap, 2)


@pytest.fixture(autouse=True)
def no_progress_dialog(monkeypatch):
    monkeypatch.setattr(jobs, "MOMENT_SECONDS", 60)


@pytest.fixture
def scan(qapp, tmp_path):
    printed_board()[1].image.save(str(tmp_path / "my-scan.jpg"), quality=90)
    return tmp_path / "my-scan.jpg"


@pytest.fixture
def traced(blank, scan):
    trace(blank, scan)
    return blank


def tracer(user):
    found = user.window.findChild(Tracer)
    user.qtbot.waitUntil(lambda: not found.tracing.is_busy, timeout=30_000)
    return found


def spot(dialog, label):
    hexmap, photo = printed_board()
    return dialog.view.mapFromScene(photo.view.map(QPointF(*centre(hexmap.frame.find(label)))))


def click_hexes(dialog, labels):
    for label in labels:
        QTest.mouseClick(dialog.view.viewport(), LEFT, NONE, spot(dialog, label))


def as_prompted(dialog):
    for name in dialog.names:
        assert f"Click the centre of hex {name.text()}" in dialog.prompt.text()
        click_hexes(dialog, [name.text()])
    click(dialog.accept_button)


def trace(user, path, answer=as_prompted):
    with user.answering(user.naming(path), answer):
        user.menu("Map", "Trace a scan or photo…")
    tracer(user)


def saying(words):
    def answer(box):
        assert words in box.text()
        box.accept()

    return answer


def dab(user, terrain, *labels):
    user.take("terrain", terrain)
    for label in labels:
        user.drag(label)


def give_samples(user):
    dab(user, "water", *LAKE[:2])
    dab(user, "forest", *WOOD[:2])
    dab(user, "clear", "0207", "0802")


def propose(user):
    press_button(tracer(user).bar, "Propose terrain")


def rough(user):
    return {user.hexmap.frame.label(at): kind for at, kind in user.hexmap.terrain.items() if kind != "clear"}


def looks_wet(user):
    """The labels of the hexes that are blue on the screen."""
    tracer(user)
    user.canvas.fit()
    image = user.canvas.viewport().grab().toImage()
    beside_pin = QPoint(round(16 * user.canvas.zoom), 0)
    seen = {at: image.pixelColor(user.canvas.position_of(at) + beside_pin) for at in user.hexmap.frame}
    return tuple(sorted(user.hexmap.frame.label(at) for at, c in seen.items() if c.blue() > c.red() + 8))


def resize(user, **margins):
    def answer(dialog):
        for edge, count in margins.items():
            fill_in(dialog.edges[edge], count)
        press_button(dialog, "Resize")

    with user.answering(answer):
        user.menu("Map", "Resize map…")


def test_the_picture_lies_on_its_hexes_and_hides_fades_and_goes(traced):
    assert looks_wet(traced) == LAKE
    assert not traced.steps() and not traced.document.is_modified
    traced.keys("K")
    assert not looks_wet(traced)
    traced.keys("K")
    slider = tracer(traced).bar.opacity
    QTest.keyClick(slider, Qt.Key.Key_Home)
    assert not looks_wet(traced)
    QTest.keyClick(slider, Qt.Key.Key_End)
    traced.take("units", "heavy_tank")
    traced.drag("0802")
    items = traced.canvas.items(traced.point("0802"))
    counter = traced.canvas.tokens.item(next(iter(traced.canvas.tokens)).id)
    assert items.index(counter) < [type(item).__name__ for item in items].index("PictureItem")
    traced.new_scenario(10, 8)
    assert not looks_wet(traced) and not slider.isVisible()
    traced.keys("Ctrl+Tab")
    assert set(LAKE) <= set(looks_wet(traced)) and slider.isVisible() and slider.value() == 100
    traced.menu("Map", "Remove the picture")
    assert not set(LAKE) & set(looks_wet(traced)) and not slider.isVisible()


def test_points_are_refused_dragged_nudged_and_renamed(blank, scan):
    def answer(dialog):
        view, port = dialog.view, dialog.view.viewport()
        fill_in(dialog.names[0], "9999")
        assert "Point 1 needs a hex of this map" in dialog.fault.text()
        fill_in(dialog.names[0], "0303")
        first, second, third, fourth = (name.text() for name in dialog.names)
        click_hexes(dialog, [first, second, "0504", fourth])
        assert "crossed" in dialog.fault.text() and not dialog.accept_button.isEnabled() and not view.grid
        QTest.mousePress(port, LEFT, NONE, spot(dialog, "0504"))
        QTest.mouseMove(port, spot(dialog, third) + QPoint(10, -1))
        QTest.mouseRelease(port, LEFT, NONE, spot(dialog, third) + QPoint(10, -1))
        assert view.grid and not dialog.fault.text()
        QTest.keyClick(view, Qt.Key.Key_Left, SHIFT)
        QTest.keyClick(view, Qt.Key.Key_Down)
        assert view.mapFromScene(view.points[2]) == spot(dialog, third)
        whole = view.zoom
        QTest.keyClicks(view, "2++")
        assert view.zoom == pytest.approx(2 * whole)
        QTest.keyClick(view, Qt.Key.Key_Delete)
        assert second in dialog.prompt.text() and not dialog.accept_button.isEnabled()
        click_hexes(dialog, [second])
        QTest.keyClick(view, Qt.Key.Key_Return)

    trace(blank, scan, answer)
    assert looks_wet(blank) == LAKE

    def spoil_and_cancel(dialog):
        assert dialog.names[0].text() == "0303" and dialog.accept_button.isEnabled()
        press_button(dialog, "Clear the points")
        press_button(dialog, "Cancel")

    with blank.answering(spoil_and_cancel):
        blank.menu("Map", "Align the picture…")
    assert looks_wet(blank) == LAKE


def test_a_file_that_is_no_picture_gets_a_message(blank, tmp_path):
    (tmp_path / "notes.jpg").write_text("not a scan")
    trace(blank, tmp_path / "notes.jpg", saying("notes.jpg: it is not a picture"))
    assert not tracer(blank).bar.isVisible()


def test_it_asks_for_the_samples_that_it_lacks_then_proposes_in_one_step(traced):
    with traced.answering(saying("Paint two or three hexes of each terrain")):
        propose(traced)
    dab(traced, "water", *LAKE[:2])
    with traced.answering(saying("Clear needs samples")):
        propose(traced)
    dab(traced, "clear", "0207", "0802", WOOD[4])
    traced.drag(WOOD[4], keys=CTRL)
    dab(traced, "town", "0602")
    traced.keys("Ctrl+Z")
    propose(traced)
    assert set(rough(traced).values()) == {"water"}
    # What was proposed is no sample, so a second proposal can put it right.
    dab(traced, "forest", *WOOD[:2])
    before, steps = traced.scenario, traced.steps()
    propose(traced)
    assert rough(traced) == PRINTED and traced.steps() == [*steps, "Propose terrain"]
    assert "2 clear, 2 forest, 2 water." in tracer(traced).bar.advice.text()
    traced.tool_bar("edit.undo")
    assert traced.scenario == before
    traced.menu("Map", "Forget the samples")
    assert not tracer(traced).tracing.pins.hexes and traced.scenario == before


def test_a_selection_limits_the_proposal_and_a_lock_stops_it(traced):
    give_samples(traced)
    traced.keys("R")
    traced.drag("0602", "1007")
    propose(traced)
    assert rough(traced).keys() == {*LAKE[:2], *WOOD}
    traced.keys("T", "Ctrl+L")
    with traced.answering(saying("locked")):
        propose(traced)


def test_a_slow_proposal_shows_progress_and_can_be_cancelled(traced, monkeypatch):
    go, ended, real = threading.Event(), threading.Event(), menu.propose

    def slow(*arguments):
        arguments[-1](0.4)
        go.wait(30)
        try:
            return real(*arguments)
        finally:
            ended.set()

    def cancel(dialog):
        traced.qtbot.waitUntil(lambda: dialog.value() == 40)
        press_button(dialog, "Cancel")

    monkeypatch.setattr(menu, "propose", slow)
    monkeypatch.setattr(jobs, "MOMENT_SECONDS", 0)
    give_samples(traced)
    before = traced.scenario
    with traced.answering(cancel):
        propose(traced)
    go.set()
    assert ended.wait(30)
    traced.qtbot.wait(50)
    assert traced.scenario == before
    go.clear()
    with traced.answering(lambda _: go.set()):
        propose(traced)
    assert rough(traced) == PRINTED


def test_the_picture_is_in_no_file_but_follows_save_as_and_survives_going_missing(blank, scan, tmp_path):
    plain, first, second = (tmp_path / f"{name}.hwscenario" for name in ("plain", "first", "second"))
    blank.save_as(plain)
    blank.save_as(first)
    trace(blank, scan)
    QTest.keyClick(tracer(blank).bar.opacity, Qt.Key.Key_PageUp)
    blank.save_as(second)
    assert second.read_bytes() == plain.read_bytes()
    for path, wet in ((plain, ()), (first, LAKE), (second, LAKE)):
        blank.keys("Ctrl+W")
        blank.open(path)
        assert looks_wet(blank) == wet
    assert tracer(blank).bar.opacity.value() == 70
    blank.keys("Ctrl+W")
    moved = scan.rename(tmp_path / "moved.jpg")
    blank.open(second)
    assert "my-scan.jpg: there is no such file" in tracer(blank).bar.advice.text()
    with blank.answering(blank.naming(moved), lambda dialog: click(dialog.accept_button)):
        blank.menu("Map", "Align the picture…")
    assert looks_wet(blank) == LAKE
    blank.keys("Ctrl+W")
    for note in (tmp_path / "home" / "tracing").iterdir():
        note.write_text('{"picture": 3')
    blank.open(second)
    assert blank.document.path == second and not looks_wet(blank)


def test_a_boards_picture_stays_registered_through_resize_undo_and_reopening(user, scan, tmp_path):
    path, shifted = tmp_path / "own.hwboard", ("0605", "0606", "0705", "0706", "0806")
    files.write(board({}), path)
    user.open(path)
    assert user.document.is_board
    trace(user, scan)
    resize(user, west=3, north=2)
    assert looks_wet(user) == shifted
    user.tool_bar("edit.undo")
    assert looks_wet(user) == LAKE
    user.tool_bar("edit.redo")
    # A note made now must still fit the file, which is not resized.
    user.keys("K", "K")
    with user.answering(lambda box: press_button(box, "Discard")):
        user.keys("Ctrl+W")
    user.open(path)
    assert looks_wet(user) == LAKE
    give_samples(user)
    resize(user, west=3, north=2)
    user.keys("Ctrl+S", "Ctrl+W")
    assert b"scan" not in path.read_bytes()
    user.open(path)
    assert looks_wet(user) == shifted
    propose(user)
    assert tuple(sorted(label for label, kind in rough(user).items() if kind == "water")) == shifted
