"""The scenario book's boundaries and ruins, on the boards that it names."""

import pytest

from hexwright.edits.hexlists import read_hexes, write_hexes
from hexwright.maps.assemble import assemble, layout_of
from hexwright.maps.zones import Zones
from hexwright.model import library
from hexwright.model import zones as z
from hexwright.model.layout import Layout, Placement, Ruin
from tests.maps.sketch import labels, sketch

G1, G2 = (layout_of(library.board(name)) for name in ("g1", "g2"))
RECON = Layout(placements=(Placement(id="north", board="s1"), Placement(id="main", board="g1", row=1)))


def spots(numbers):
    return tuple(f"main:{number}" for number in numbers.split())


def beside(numbers, side, along="road"):
    return z.Beside(line=spots(numbers), side=side, along=along)


@pytest.mark.parametrize(
    ("layout", "zone", "landmark", "inside", "outside"),
    [
        (G1, beside("0104 2315", "north"), "cross-road", "0101 2301 2314 0403", "0105 2316 0422 1718"),
        (G1, beside("0401 0422", "west"), "west-road", "0101 0122 0403 0404", "0501 0522 1408"),
        (
            G1,
            beside("1801 2203 1408 2315 1822", "east"),
            "east-roads",
            "1718 1818 2304 2322",
            "1701 1722 0404",
        ),
        (G2, beside("0104 2304", "north"), "north-road", "1205 2003 0101 2303", "2204 2305 0105"),
        (G2, beside("0422 2120 2220 2321", "south"), "south-boundary", "1119 2120 2322", "0322 2320 1205"),
        (G2, beside("0104 2315", "north", None), "diagonal", "2002 2003 2314", "0105 2316"),
    ],
)
def test_one_side_of_each_boundary(layout, zone, landmark, inside, outside):
    hexmap = assemble(layout)
    zones, find = Zones(hexmap, ()), hexmap.frame.find
    hexes, line = zones.hexes(zone), zones.hexes(z.Landmark(name=landmark))
    assert set(zones.line(zone)) == line and not zones.gaps(zone)
    assert set(map(find, inside.split())) <= hexes and hexes.isdisjoint(map(find, outside.split()))
    other = zones.hexes(zone.changed(side=z.OPPOSITE[zone.side]))
    assert hexes & other == line and hexes | other == set(hexmap.frame)


def test_rubble_on_the_road_does_not_move_the_boundary():
    ruined = G1.changed(ruins=(Ruin(id="towns", what="town"), Ruin(id="bridges", what="bridge")))
    zone = beside("0104 2315", "north")
    assert Zones(assemble(ruined), ()).hexes(zone) == Zones(assemble(G1), ()).hexes(zone)


@pytest.mark.parametrize("zone", [beside("0104 2315", "north"), beside("0401 0422", "west")])
def test_a_boundary_divides_its_board_alike_when_another_is_joined_on(zone):
    alone, joined = assemble(G1), assemble(RECON)
    within = Zones(joined, ()).hexes(
        z.Combined(by="intersection", zones=(zone, z.Everywhere(placement="main")))
    )
    placed = joined.frame.boards["main"]
    assert sorted(map(placed.label, within)) == labels(alone, Zones(alone, ()).hexes(zone)).split()


def test_north_of_a_road_takes_in_the_board_to_the_north():
    zones = Zones(assemble(RECON), ())
    assert zones.hexes(z.Everywhere(placement="north")) < zones.hexes(beside("0104 2315", "north"))


def test_a_line_that_stops_short_or_has_no_road_is_told_apart():
    hexmap = assemble(G1)
    zones, find = Zones(hexmap, ()), hexmap.frame.find
    assert zones.cuts_off(beside("0104 2315", "north")) and not zones.cuts_off(beside("0104 1408", "north"))
    assert zones.gaps(beside("0101 0404 2315", "north")) == [(find("0101"), find("0404"))]


@pytest.mark.parametrize(("layout", "spared"), [(G1, "0403 0404 1718 1818"), (G2, "1119 1205 2003 2120")])
def test_ceasefire_leaves_four_towns_and_every_bridge(layout, spared):
    hexmap = assemble(layout.changed(ruins=(Ruin(id="towns", what="town", spared=spots(spared)),)))
    assert labels(hexmap, (at for at in hexmap.frame if hexmap.terrain_now(at) == "town")) == spared
    assert {hexmap.terrain[at] for at in hexmap.damage} == {"town"}
    assert not any(bridge.out for bridge in hexmap.bridges() if bridge.kind == "river")


@pytest.mark.parametrize("layout", [G1, G2])
def test_breakthrough_has_no_bridge_standing(layout):
    bridges = list(assemble(layout.changed(ruins=(Ruin(id="bridges", what="bridge"),))).bridges())
    assert bridges and all(bridge.out for bridge in bridges)


@pytest.mark.parametrize("order", [1, -1])
def test_recon_ruins_only_the_southern_board(order):
    south = z.Everywhere(placement="main")
    ruins = (
        Ruin(id="towns", what="town", zone=south, damage="damaged"),
        Ruin(id="rails", what="rail", zone=south, damage="cut"),
        Ruin(id="bridges", what="bridge", zone=south),
    )
    hexmap = assemble(RECON.changed(ruins=ruins[::order]))
    zones = Zones(hexmap, ())
    board = zones.hexes(south)
    assert set(hexmap.damage) <= board
    assert {hexmap.damage[at] for at in board if hexmap.terrain[at] == "town"} == {"damaged"}
    assert zones.hexes(z.Landmark(name="railroad", placement="main")) <= set(hexmap.damage)
    assert all(bridge.out == (bridge.hexes[0] in board) for bridge in hexmap.bridges())


def test_a_ruined_road_drops_its_bridge_and_a_bridge_on_the_edge_goes_too():
    links = {"0101-0201": ["road"], "0201-0301": ["road"], "0301-0401": ["road"]}
    layout = sketch(".~.", links=links, hexsides={"0301-0401": "stream"})
    road = assemble(layout.changed(ruins=(Ruin(id="r", what="road"),)))
    assert [road.damage[at] for at in sorted(road.damage)] == ["rubble", "bridge_out", "rubble"]
    bridges = assemble(layout.changed(ruins=(Ruin(id="b", what="bridge"),))).bridges()
    assert [(each.kind, each.out) for each in bridges] == [("stream", True), ("river", True)]


@pytest.mark.parametrize(
    ("layout", "text", "read", "fault"),
    [
        (G1, "0403 and 0404;1718\n\t1818.", "0403, 0404, 1718, 1818", None),
        (G1, "hexes 2002-2003, g1-104", "2002, 2003, 0104", None),
        (G1, "0104, 2499", "0104", "no hex 2499 (column 24, row 99)"),
        (G1, "01o4 0105", "0105", "“01O4” is not a hex number"),
        (G1, "S1-0711", "", "not in this map"),
        (RECON, "S1-0711, 0420 G1 0104", "S1-0711, S1-0420, G1-0104", None),
        (RECON, "0711", "", "Say which board"),
    ],
)
def test_typed_lists_of_hexes(layout, text, read, fault):
    frame = assemble(layout).frame
    reading = read_hexes(frame, text)
    assert write_hexes(frame, reading.spots) == read
    assert [fault in each for each in reading.faults] == ([True] if fault else [])
