"""Zones, exits, objective markers and ruins, by clicks and keys."""

from itertools import combinations

import pytest
from PySide6.QtWidgets import QApplication, QWidget

from hexwright.model import zones as z
from hexwright.model.expressions import Selector
from hexwright.model.triggers import Reveal, Trigger
from hexwright.widgets.picking import HexPicker
from tests.window.opening import open_on_g1, tags
from tests.window.user import RIGHT, choose, click, fill_in, settle

pytestmark = pytest.mark.unpainted

SHAPE = "zones.0.shape"


@pytest.fixture
def g1(user, tmp_path):
    return open_on_g1(user, tmp_path)


def zone_labels(user, index=0):
    hexes = user.document.zones.named(user.scenario.zones[index].id)
    return sorted(map(user.hexmap.frame.label, hexes))


def banner(user):
    picker = user.canvas.findChild(HexPicker)
    return picker.banner.text() if picker.banner.isVisible() else None


def offered(box):
    return [box.itemText(row) for row in range(box.count())]


def test_one_side_of_a_road_from_two_clicks(g1):
    g1.outline("Add a zone")
    choose(g1.field(f"{SHAPE}.kind"), "One side of a road or line")
    assert "starts" in banner(g1)
    g1.drag("0401")
    g1.drag("0422")
    g1.keys("Escape")
    zones = g1.document.zones
    assert banner(g1) is None and g1.document.selection.part == "zone"
    assert g1.scenario.zones[0].plus == ()
    assert set(g1.canvas.areas.lines[0].hexes) == zones.hexes(z.Landmark(name="west-road"))
    assert "0101" in zone_labels(g1) and "2301" not in zone_labels(g1)
    choose(g1.field(f"{SHAPE}.side"), "east")
    assert "0101" not in zone_labels(g1) and "2301" in zone_labels(g1)
    assert tags(g1) == [f"Zone 1: {len(zone_labels(g1))} hexes"]
    fill_in(g1.field(f"{SHAPE}.line"), "0401")
    assert "each end" in g1.field(f"{SHAPE}.line.fault").text()
    assert len(g1.scenario.zones[0].shape.line) == 2


def test_hexes_are_pasted_corrected_and_clicked(g1):
    g1.outline("Add a zone")
    choose(g1.field(f"{SHAPE}.kind"), "Listed hexes")
    QApplication.clipboard().setText("0403; 0404\n9901 and 1718")
    g1.field(f"{SHAPE}.hexes").setFocus()
    g1.keys("Ctrl+V")
    fault = g1.field(f"{SHAPE}.hexes.fault")
    assert zone_labels(g1) == ["0403", "0404", "1718"]
    assert fault.isVisible() and "no hex 9901" in fault.text()
    click(g1.field(f"{SHAPE}.hexes.pick"))
    g1.drag("0404")
    g1.drag("1818")
    assert g1.field(f"{SHAPE}.hexes.pick").isChecked()
    assert g1.field(f"{SHAPE}.hexes").toPlainText() == "0403, 1718, 1818"
    g1.drag("1010", button=RIGHT)
    assert banner(g1) is None and not g1.field(f"{SHAPE}.hexes.pick").isChecked()
    click(g1.field(f"{SHAPE}.hexes.pick"))
    g1.canvas.setFocus()
    g1.keys("Ctrl+Z")
    assert zone_labels(g1) == ["0403", "1718"] and banner(g1) is None


def test_the_trains_buffer_is_built_from_nested_shapes(g1):
    g1.outline("Add a zone")
    choose(g1.field(f"{SHAPE}.kind"), "A landmark of a board")
    choose(g1.field(f"{SHAPE}.name"), "South east")
    assert "A named zone" not in offered(g1.field(f"{SHAPE}.kind"))
    g1.outline("Add a zone")
    choose(g1.field("zones.1.shape.kind"), "One area without others")
    part = "zones.1.shape.zones"
    choose(g1.field(f"{part}.1.kind"), "A named zone")
    choose(g1.field(f"{part}.1.kind"), "A buffer around an area")
    fill_in(g1.field(f"{part}.1.distance"), 3)
    corner, rest = (g1.document.zones.named(zone.id) for zone in g1.scenario.zones)
    assert rest == {at for at in g1.hexmap.frame if min(map(at.distance, corner)) >= 4}
    click(g1.field(f"{part}.1.unwrap"))
    click(g1.field(f"{part}.0.remove"))
    assert g1.scenario.zones[1].shape == z.Named(zone="zone-1")
    g1.outline("Zone 1")
    assert "A named zone" not in offered(g1.field(f"{SHAPE}.kind"))


def test_a_radius_part_of_an_edge_and_an_overlap(g1):
    g1.outline("Add a zone")
    choose(g1.field(f"{SHAPE}.kind"), "A radius around a hex")
    g1.drag("0911")
    assert len(zone_labels(g1)) == 37
    choose(g1.field(f"{SHAPE}.kind"), "An edge")
    choose(g1.field(f"{SHAPE}.edge"), "west")
    click(g1.field(f"{SHAPE}.part"))
    fill_in(g1.field(f"{SHAPE}.first"), 9)
    choose(g1.field(f"{SHAPE}.kind"), "Where areas overlap")
    choose(g1.field(f"{SHAPE}.zones.1.kind"), "Rows")
    fill_in(g1.field(f"{SHAPE}.zones.1.last"), 11)
    assert zone_labels(g1) == ["0109", "0110", "0111"]


def test_the_names_of_many_zones_never_overlap(user, tmp_path):
    shapes = [z.Everywhere(), z.Edge(edge="north"), z.Hexes(hexes=("main:2301",))] * 4
    zones = [z.NamedZone(id=f"z{n}", name=f"Long name {n}", shape=shape) for n, shape in enumerate(shapes)]
    canvas = open_on_g1(user, tmp_path, lambda scenario: scenario.changed(zones=zones)).canvas
    for _ in range(2):
        view = canvas.viewportTransform()
        boxes = [tag.deviceTransform(view).mapRect(tag.boundingRect()) for tag in canvas.areas.tags]
        assert len(boxes) == 12
        assert not any(
            a.adjusted(1, 1, -1, -1).intersects(b.adjusted(1, 1, -1, -1)) for a, b in combinations(boxes, 2)
        )
        user.keys("Ctrl+-", "Ctrl+-")


def test_a_shape_in_its_own_window_steps_aside_for_the_map(user, tmp_path):
    effect = Reveal(units=Selector(zone=z.Hexes(hexes=("main:0101",))))
    trigger = Trigger(id="t", name="Spotted", effects=(effect,))
    open_on_g1(user, tmp_path, lambda scenario: scenario.changed(triggers=(trigger,)))
    user.outline("Spotted")
    assert tags(user) == ["Units here: 1 hex"]
    path = "triggers.0.effects.0.units.zone"
    click(user.field(f"{path}.open"))
    dialog = QApplication.activeModalWidget()
    click(dialog.findChild(QWidget, f"{path}.hexes.pick"))
    assert QApplication.activeModalWidget() is None
    user.drag("0505")
    user.drag("0505", button=RIGHT)
    assert QApplication.activeModalWidget() is dialog
    assert dialog.findChild(QWidget, f"{path}.hexes").toPlainText() == "0101, 0505"
    dialog.reject()


def test_other_edges_lose_the_unit(g1):
    g1.outline("Add an exit")
    assert tags(g1) == ["Exit 1: 23 hexes"]
    click(g1.field("exits.0.others"))
    assert [(each.zone, each.lost) for each in g1.scenario.exits] == [
        (z.Edge(edge="south"), False),
        (z.Everywhere(), True),
    ]
    click(g1.field("exits.0.others"))
    assert len(g1.scenario.exits) == 1


def test_a_marker_is_placed_given_and_dragged(g1):
    g1.outline("Add an objective marker")
    settle()
    g1.drag("1010")
    assert banner(g1) is None
    choose(g1.field("markers.0.held_by"), "Defender")
    click(g1.field("markers.0.carried"))
    (flag,) = g1.canvas.areas.flags
    assert (flag.at, flag.colour) == (g1.hex("1010"), g1.scenario.sides[1].colour)
    assert g1.scenario.markers[0].carriers == Selector()
    g1.drag("1010", "1111", "1212")
    assert g1.steps()[-1] == "Move marker" and g1.field("markers.0.at").toPlainText() == "1212"
    fill_in(g1.field("markers.0.at"), "0303 0404")
    assert g1.field("markers.0.at.fault").text() == "Give one hex only."


def test_ruins_and_the_eraser(g1):
    def towns():
        hexmap = g1.hexmap
        return sorted(hexmap.frame.label(at) for at in hexmap.frame if hexmap.terrain_now(at) == "town")

    g1.outline("Add ruins")
    assert towns() == []
    fill_in(g1.field("map.ruins.0.spared"), "0403 0404")
    g1.tool_bar("tool.eraser")
    g1.drag("1718")
    assert towns() == ["0403", "0404", "1718"]
    assert g1.field("map.ruins.0.spared").toPlainText() == "0403, 0404, 1718"
    choose(g1.field("map.ruins.0.damage"), "damaged")
    assert set(g1.hexmap.damage.values()) == {"damaged"}
    g1.outline("Add ruins")
    assert all(bridge.out for bridge in g1.hexmap.bridges())
