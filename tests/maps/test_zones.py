import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexwright.maps.assemble import assemble, layout_of
from hexwright.maps.zones import Zones
from hexwright.model import library
from hexwright.model import zones as z
from tests.maps.sketch import labels, sketch

MAP = assemble(
    sketch("#...", "..T.", "....", landmarks={"hill": ["0202", "0403"]}, edits={"damage": {"0101": "rubble"}})
)
TOP = z.Band(of="rows", first=1, last=1)
WEST = z.Edge(edge="west")
NAMED = (
    z.NamedZone(id="camp", name="Camp", shape=TOP, plus=("main:0403",), minus=("main:0201", "main:0301")),
    z.NamedZone(id="loop", name="Loop", shape=z.Named(zone="loop"), plus=("main:0101",)),
)


@pytest.mark.parametrize(
    ("zone", "expected"),
    [
        (z.Everywhere(), "0101 0102 0103 0201 0202 0203 0301 0302 0303 0401 0402 0403"),
        (z.Everywhere(placement="gone"), ""),
        (z.Hexes(hexes=("main:0102", "main:0909", "gone:0101")), "0102"),
        (TOP, "0101 0201 0301 0401"),
        (z.Band(of="columns", first=3, last=9), "0301 0302 0303 0401 0402 0403"),
        (z.Edge(edge="north"), "0101 0201 0301 0401"),
        (z.Edge(edge="south", first=2, last=3), "0203 0303"),
        (z.Edge(edge="east"), "0401 0402 0403"),
        (z.Edge(edge="west", first=2), "0102 0103"),
        (z.OfTerrain(terrain="town"), "0101"),
        (z.OfTerrain(terrain="rubble"), ""),
        (z.Landmark(name="hill"), "0202 0403"),
        (z.Near(zone=z.OfTerrain(terrain="forest"), distance=1), "0201 0202 0301 0302 0303 0401 0402"),
        (z.Beside(line=("main:0201", "main:0203"), side="west"), "0101 0102 0103 0201 0202 0203"),
        (z.Combined(by="union", zones=(TOP, WEST)), "0101 0102 0103 0201 0301 0401"),
        (z.Combined(by="intersection", zones=(TOP, WEST)), "0101"),
        (z.Combined(by="difference", zones=(TOP, WEST)), "0201 0301 0401"),
        (z.Named(zone="camp"), "0101 0401 0403"),
        (z.Named(zone="loop"), "0101"),
        (z.Named(zone="nowhere"), ""),
    ],
)
def test_each_kind_of_zone(zone, expected):
    assert labels(MAP, Zones(MAP, NAMED).hexes(zone)) == expected


def test_the_edges_of_a_board_whose_columns_differ_in_length():
    hexmap = assemble(layout_of(library.board("ogre")))
    south, east = (labels(hexmap, Zones(hexmap, ()).hexes(z.Edge(edge=edge))) for edge in ("south", "east"))
    assert south.split() == [f"{column:02}{21 if column % 2 else 22}" for column in range(1, 16)]
    assert east.split() == [f"15{row:02}" for row in range(1, 22)]


@given(st.data(), st.integers(0, 6))
def test_near_measures_distance_even_across_holes(data, distance):
    hexmap = assemble(sketch("..-..", ".---.", "..-..", "-...-"))
    centre = data.draw(st.sampled_from(sorted(hexmap.frame)))
    zone = z.Near(zone=z.Hexes(hexes=(hexmap.frame.spot(centre),)), distance=distance)
    assert Zones(hexmap, ()).hexes(zone) == {at for at in hexmap.frame if at.distance(centre) <= distance}
