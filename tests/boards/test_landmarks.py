"""Our stand-ins keep the printed green boards' size, numbering and every landmark that a scenario names."""

from itertools import combinations, pairwise

import pytest

from hexwright.maps.standard import edge_faults
from tests.boards.survey import GREEN, ROAD_GATES, at, cell, flood, hexes, masses, shipped

G1, G2, S1, S2 = map(shipped, GREEN)
SHARES = {"clear": (45, 65), "forest": (12, 25), "town": (3, 8), "swamp": (3, 10), "water": (4, 15)}
DIAGONAL = (
    "0104 0204 0305 0405 0506 0606 0707 0807 0908 1008 1109 1209 "
    "1310 1410 1511 1611 1712 1812 1913 2013 2114 2214 2315"
)
every_board = pytest.mark.parametrize("survey", [G1, G2, S1, S2], ids=GREEN)


def beside(survey, boundary, corner):
    """On the boundary, or on the corner's side of it."""
    return survey.region(corner, boundary).union(boundary)


def lake_of(survey):
    """The largest expanse of water that is wider than a river."""
    water = survey.of("water")
    wide = {
        place
        for place in water
        if any(a in water and b in water for a, b in pairwise([*place.neighbours(), place.neighbour(0)]))
    }
    return max(masses(wide), key=len)


@every_board
def test_size_numbering_and_layer(survey):
    expected = {f"{c:02}{r:02}" for c in range(1, 24) for r in range(1, 24 if c % 2 else 23)}
    assert {each.label() for each, _ in survey.board.cells()} == expected
    assert len(expected) == 518
    assert (survey.board.low_columns, survey.board.geomorphic) == ("even", True)
    assert survey.board.layer == survey.board.id.startswith("s")
    assert "stand-in for the printed map" in survey.board.description


@every_board
def test_the_edge_is_standard(survey):
    assert edge_faults(survey.map) == []


@every_board
def test_terrain_shares(survey):
    shares = survey.shares()
    assert set(shares) == set(SHARES)
    for terrain, (least, most) in SHARES.items():
        assert least <= shares[terrain] <= most, terrain


@every_board
def test_at_least_forty_stream_hexsides_drain_somewhere(survey):
    assert len(survey.sides("stream")) >= 40
    assert survey.stray_streams() == set()


@every_board
def test_one_road_network_joins_every_gate(survey):
    assert survey.network("0401", "road") == survey.carrying("road") >= set(hexes(ROAD_GATES))


@every_board
def test_bridges_span_one_hex_of_river_and_some_streams(survey):
    assert survey.bridges("river")
    assert survey.bad_bridges() == []
    assert len(survey.bridges("stream")) >= 3


@every_board
def test_every_water_gate_leads_to_a_river_or_a_pond(survey):
    for gate in hexes("1301 1323 0112 2312"):
        assert len(next(mass for mass in masses(survey.of("water")) if gate in mass)) >= 3


@every_board
def test_three_command_posts_can_stand_twelve_hexes_apart(survey):
    sites = sorted(place for place in survey.of("clear") if not survey.map.frame.is_edge(place))
    trios = combinations(sites[::5], 3)
    assert any(all(a.distance(b) >= 12 for a, b in combinations(trio, 2)) for trio in trios)


@every_board
def test_a_tank_can_reach_all_firm_ground_without_entering_swamp(survey):
    firm = survey.of("clear", "forest", "town")

    def onward(place):
        dry = firm.intersection(place.neighbours()) if survey.terrain[place] != "water" else set()
        return dry.union(survey.linked(place, "road"), survey.linked(place, "rail"))

    assert firm <= flood([at("0422")], onward)


@pytest.mark.parametrize("survey", [G1, S1, S2], ids=["g1", "s1", "s2"])
def test_one_railroad_runs_from_west_to_east(survey):
    track = survey.route("0108 2308", "rail")
    assert set(track) == survey.carrying("rail")
    assert survey.landmark("railroad") == track


def test_g1_is_split_by_the_road_from_0104_to_2315():
    road = G1.route("0104 2315")
    assert G1.landmark("cross-road") == road
    north = beside(G1, road, "1201")
    assert not any(cell(place).row >= 22 for place in north)
    assert 518 / 3 <= len(north) <= 518 * 2 / 3


def test_g1_ceasefire_areas_hold_their_towns_and_do_not_touch():
    west_road, east_roads = G1.route("0401 0422"), G1.route("1801 2203 1408 2315 1822")
    assert (G1.landmark("west-road"), G1.landmark("east-roads")) == (west_road, east_roads)
    assert len(set(east_roads)) == len(east_roads)
    west = beside(G1, west_road, "0112")
    east = beside(G1, east_roads, "2312") | beside(G1, east_roads, "2323")
    assert min(a.distance(b) for a in west for b in east) >= 7
    assert G1.landmark("north-west-towns") == hexes("0403 0404")
    assert G1.landmark("south-east-towns") == hexes("1718 1818")
    assert set(hexes("0403 0404")) <= west & G1.of("town")
    assert set(hexes("1718 1818")) <= east & G1.of("town")
    assert len(G1.of("town")) > 4
    assert at("2304") in G1.linked(at("2203"), "road")


def test_g1_1408_is_a_junction_on_firm_ground():
    assert len(G1.linked(at("1408"), "road")) >= 3
    assert G1.terrain[at("1408")] == "clear"


def test_g1_has_one_river_bridge_at_2013():
    [bridge] = G1.bridges("river")
    assert (bridge.hexes[0], set(bridge.hexes[1:])) == (at("2013"), set(hexes("1913 2114")))
    assert G1.landmark("river-bridge") == [at("2013")]


def test_g1_river_and_lake_seal_off_the_south_east():
    area = G1.land("1822")
    assert set(G1.landmark("south-east")) == area
    assert 60 <= len(area) <= 100
    assert set(hexes("2114 1718 1818 2315 2323")) <= area
    assert area.isdisjoint(G1.carrying("rail"))
    lake = lake_of(G1)
    assert len(lake) >= 10
    assert any(area.intersection(place.neighbours()) for place in lake)


def test_g2_north_road_runs_by_its_towns_and_north_of_the_howitzer_swamps():
    road = G2.route("0104 2304")
    assert G2.landmark("north-road") == road == G2.route("0104 1205 2003 2203 2304")
    assert G2.landmark("railroad-gap") == G2.route("1205 2003")
    assert len(G2.route("1205 2003")) - 1 == 8
    swamps = hexes("2204 2305")
    assert G2.landmark("howitzer-swamps") == swamps
    assert set(swamps) <= G2.of("swamp") - beside(G2, road, "1201")
    assert set(hexes("1205 2003")) <= G2.of("town")


def test_g2_south_boundary_holds_its_towns():
    road = G2.route("0422 2120")
    boundary = road + hexes("2220 2321")
    assert (G2.landmark("south-road"), G2.landmark("south-boundary")) == (road, boundary)
    south = beside(G2, boundary, "1323")
    assert set(hexes("1119 2120")) <= south & G2.of("town")
    assert 50 <= len(south) <= 100


def test_g2_has_seven_town_hexes_north_of_a_lake_that_reaches_the_east_edge():
    lake = set(G2.landmark("lake"))
    assert at("2312") in lake
    assert lake_of(G2) - set(hexes("1515")) <= lake <= G2.of("water")
    assert len(lake) >= 25
    rows = [cell(place).row for place in lake]
    north = {place for place in G2.of("town") if cell(place).row < min(rows)}
    assert len(north) == 7
    assert north == set(G2.landmark("north-towns")) >= set(hexes("1205 2003"))
    assert min(cell(place).row for place in G2.of("town") - north) > max(rows)
    assert G2.landmark("edge-above-lake") == [at(f"23{row:02}") for row in range(1, 13)]


def test_g2_has_two_railroads_with_a_gap_from_1205_to_2003():
    west, east = G2.route("0108 1205", "rail"), G2.route("2002 2308", "rail")
    assert (G2.landmark("west-railroad"), G2.landmark("east-railroad")) == (west, east)
    assert G2.carrying("rail") == {*west, *east}
    assert G2.route("1205 2003", "rail") is None


def test_g2_has_firm_ground_for_the_mark_v_and_for_entry():
    assert G2.terrain[at("1610")] == "clear"
    entries = [at(f"01{row:02}") for row in range(9, 24)] + [at(f"{c:02}22") for c in range(2, 23, 2)]
    assert set(entries) - G2.of("clear") == {at("0112")}
    assert G2.landmark("diagonal") == hexes(DIAGONAL)


def test_s1_has_nineteen_town_hexes_from_which_a_truck_can_drive_north():
    def onward(place):
        ground = S1.of("clear", "town").intersection(place.neighbours()) if place in S1.of("town") else ()
        return [*S1.linked(place, "road"), *(to for to in ground if not S1.crosses_stream(place, to))]

    assert len(S1.of("town")) == 19
    for town in S1.of("town"):
        assert at("0401") in flood([town], onward)
    assert S1.terrain[at("0420")] == "clear"
    assert S1.route("0422 0420") == hexes("0422 0421 0420")


def test_s1_has_exactly_two_river_bridges():
    bridges = {bridge.hexes[0]: bridge.carries for bridge in S1.bridges("river")}
    assert bridges == {at("0311"): ("rail",), at("0408"): ("road",)}
    assert set(S1.landmark("river-bridges")) == set(bridges)


def test_s1_has_firm_ground_where_scenarios_put_units():
    assert set(hexes("0711 0810 1314 0413 0911")) <= S1.of("clear", "town")
    assert at("0413") in S1.route("0108 2308", "rail")
    assert len(S1.of("clear", "town", "forest").intersection(at("0911").within(3))) >= 33


def test_s1_lake_and_river_bound_the_north_west_corner():
    corner = S1.land("0101")
    assert set(S1.landmark("north-west")) == corner
    assert 40 <= len(corner) <= 70
    assert set(hexes("0111 1201")) <= corner
    lake = lake_of(S1)
    assert len(lake) >= 10
    assert any(corner.intersection(place.neighbours()) for place in lake)


def test_s2_has_a_town_on_an_island():
    island = S2.land("1211")
    assert set(S2.landmark("island")) == island
    assert island & S2.of("town")
    assert not any(map(S2.map.frame.is_edge, island))
