"""What is anchored to a board stays with it."""

from hypothesis import given
from hypothesis import strategies as st

from hexwright.edits.boards.arranging import arrange, substitute
from hexwright.edits.boards.plan import Plan
from hexwright.edits.overlays import add_overlay, hexes_under
from hexwright.edits.terrain import paint, set_features
from hexwright.hexes import Cell, Hexside
from hexwright.hexes.pose import Pose
from hexwright.maps.assemble import assemble
from hexwright.maps.standard import CELLS, standard_board
from hexwright.model import files, library
from hexwright.model import zones as z
from hexwright.model.board import blank_board
from hexwright.model.places import Spot
from hexwright.model.variants import configure
from tests.assembly.maps import (
    check_undo_and_reload,
    frame_of,
    plan,
    scenario,
    squares,
    unit_hexes,
    zone_cells,
    zone_hexes,
)

G1, G2, S1 = map(library.board, ("g1", "g2", "s1"))
ROWS = {"kind": "band", "of": "rows", "first": 1, "last": 3}
BRIDGE = {"kind": "landmark", "name": "river-bridge"}


def rearranged(scenario, change):
    return arrange(scenario, change(Plan.of(scenario.map)))


def test_filling_alternates_g_and_s_around_the_boards_that_stay():
    assert squares(Plan().filled(3, 1).layout()) == {(0, 0): "g1", (1, 0): "s1", (2, 0): "g2"}
    assert squares(plan("s2,,g1").filled(2, 2).layout()) == {
        (0, 0): "s2",
        (1, 0): "g1",
        (0, 1): "g2",
        (1, 1): "s1",
    }


def test_what_lies_on_a_seam_passes_to_the_neighbour_when_its_board_goes():
    before = scenario(
        plan("g1,s1").changed((1, 0), turned=True),
        ["s1:2310", "s1:1010"],
        {"camp": {"kind": "hexes", "hexes": ["s1:2311", "s1:2211"]}},
    )
    frame = frame_of(before)
    seam, ridge = frame.find("S1-2310"), Hexside.between(frame.find("S1-2310"), frame.find("S1-2311"))
    before = set_features(paint(before, [seam, frame.find("S1-1010")], "crater"), [ridge], "ridge")
    before, _ = add_overlay(before, library.overlay("forest-belt"), frame.find("S1-2303"), Pose(1), False)
    after, losses = rearranged(before, lambda plan: plan.without((1, 0)))
    assert [str(unit.at) for _, unit in after.units()] == ["g1:2314"]
    assert zone_cells(after, "camp", "g1") == {Cell(23, 13)}
    assert (assemble(after.map).terrain[seam], assemble(after.map).feature(ridge)) == ("crater", "ridge")
    assert hexes_under(after, after.map.overlays[0]) == hexes_under(before, before.map.overlays[0])
    assert losses == [
        "hexes of the zone “camp”",
        "heavy_tank in S1-1010",
        "1 change drawn on “S1 Market Country”",
    ]


def test_numbered_zones_are_pinned_to_their_board_when_others_join_in_variants_too():
    shapes = {
        "rows": ROWS,
        "bridge": BRIDGE,
        "stretch": {"kind": "edge", "edge": "north", "first": 1, "last": 4},
        "south": {"kind": "edge", "edge": "south"},
    }
    more = {"id": "more", "name": "More", "shape": ROWS}
    variant = {"id": "v", "name": "V", "changes": [{"at": ["zones", "more"], "to": more}]}
    before = scenario("g1", shapes=shapes, variants=[variant])
    after, losses = rearranged(before, lambda plan: plan.put(G1, (1, 0)))
    assert losses == []
    for name in ("rows", "bridge", "stretch", "more"):
        assert zone_hexes(configure(after, ["v"]), name) == zone_hexes(configure(before, ["v"]), name)
    assert (len(zone_hexes(before, "south")), len(zone_hexes(after, "south"))) == (23, 45)


def test_edges_and_sides_of_a_line_turn_with_their_board():
    shapes = {
        "edge": {"kind": "edge", "edge": "south"},
        "side": {"kind": "beside", "line": ["g1:0104", "g1:2315"], "side": "north"},
    }
    before = scenario("g1", shapes=shapes)
    after, _ = rearranged(before, lambda plan: plan.changed((0, 0), turned=True))
    assert all(zone_cells(after, name, "g1") == zone_cells(before, name, "g1") for name in shapes)
    assert isinstance(after.zones[1].shape, z.Beside)


def test_a_side_of_a_line_does_not_leak_round_through_a_new_board():
    before = scenario(
        "g1", shapes={"side": {"kind": "beside", "line": ["g1:0104", "g1:2315"], "side": "north"}}
    )
    after, losses = rearranged(before, lambda plan: plan.put(S1, (1, 0)))
    assert (zone_hexes(after, "side"), losses) == (zone_hexes(before, "side"), [])


def test_losses_are_found_in_every_part_of_a_scenario():
    there = {"kind": "everywhere", "placement": "s1"}
    hex_there = {"kind": "hexes", "hexes": ["s1:0909"]}
    reserve = {"id": "r", "name": "R", "side": "red", "units": [{"id": "x", "type": "gev", "at": "s1:0505"}]}
    before = scenario(
        "g1,s1",
        exits=[{"id": "out", "name": "Out", "zone": {"kind": "near", "distance": 1, "zone": hex_there}}],
        victory={
            "ends": [{"kind": "units", "quantifier": "any", "units": {"zone": there}, "state": "on_map"}]
        },
        variants=[{"id": "v", "name": "Reserves", "changes": [{"at": ["groups", "r"], "to": reserve}]}],
    )
    before, _ = add_overlay(before, library.overlay("lake"), frame_of(before).find("S1-1010"), Pose(), False)
    after, losses = rearranged(before, lambda plan: plan.without((1, 0)))
    assert losses == [
        "hexes of the exit “Out”",
        "hexes of the end of the game",
        f"the overlay “{library.overlay('lake').faces[0].name}” in S1-1010",
        "gev in S1-0505, in the variant “Reserves”",
    ]
    assert "s1" not in files.dumps(after)


def test_a_half_cuts_off_units_but_keeps_the_drawing_for_when_it_comes_back():
    before = scenario("g1", ["g1:1210", "g1:1310"])
    before = paint(before, [frame_of(before).find("2020")], "crater")
    halved, losses = rearranged(before, lambda plan: plan.changed((0, 0), half="west"))
    assert (list(unit_hexes(halved)), losses, len(frame_of(halved))) == (["u0"], ["heavy_tank in 1310"], 270)
    whole, _ = rearranged(halved, lambda plan: plan.changed((0, 0), half=None))
    assert whole.map == before.map


def test_a_replacement_keeps_units_and_zones_even_landmarks_that_it_lacks():
    before = scenario(
        "g1,s1", ["g1:1408"], {"bridge": BRIDGE, "rails": {"kind": "landmark", "name": "railroad"}}
    )
    after, losses = substitute(before, {"g1": G2})
    assert (squares(after.map), losses) == ({(0, 0): "g2", (1, 0): "s1"}, [])
    assert unit_hexes(after) == unit_hexes(before)
    assert all(zone_hexes(after, name) == zone_hexes(before, name) != set() for name in ("bridge", "rails"))


def test_a_board_that_is_not_geomorphic_can_be_replaced_too():
    before, mine = library.scenario("basic"), library.board("ogre").changed(id="mine", hexsides={})
    after, losses = substitute(before, {"ogre": mine})
    assert (after.map.boards, after.zones, after.groups, losses) == ((mine,), before.zones, before.groups, [])


def test_embedded_boards_never_share_an_id_and_go_when_unused():
    first, second = standard_board("mine", "First"), standard_board("mine", "Second")
    impostor = standard_board("s1", "Impostor")
    before, _ = rearranged(scenario("g1"), lambda plan: plan.put(first, (1, 0)))
    after, _ = rearranged(
        before, lambda plan: plan.put(second, (-1, 0)).put(impostor, (2, 0)).put(first, (3, 0))
    )
    assert {board.id: board.name for board in after.map.boards} == {
        "mine": "First",
        "mine-2": "Second",
        "s1-2": "Impostor",
    }
    again, _ = rearranged(after, lambda plan: plan.put(second, (0, 1)).without((2, 0)))
    assert [board.id for board in again.map.boards] == ["mine", "mine-2"]


def test_an_embedded_board_gives_up_a_shipped_id_when_the_shipped_board_joins():
    before = scenario("g1", ["g1:0505"])
    before = before.changed(map=before.map.changed(boards=(G1.changed(name="Altered"),)))
    after, _ = rearranged(before, lambda plan: plan.put(G1, (1, 0)))
    assert [each.board.name for each in frame_of(after).boards.values()] == ["Altered", G1.name]


def test_a_board_of_another_size_does_not_inherit_the_drawing():
    before = scenario(Plan().put(blank_board(5, 5), (0, 0)), ["blank:0202"])
    before = paint(before, [frame_of(before).find("0303")], "crater")
    after, losses = rearranged(before, lambda plan: plan.put(G1, (0, 0)))
    assert (after.map.boards, list(unit_hexes(after))) == ((), ["u0"])
    assert (assemble(after.map).changes.terrain, losses) == ({}, ["1 change drawn on “Blank map”"])


SQUARES = st.tuples(st.integers(-1, 2), st.integers(-1, 1))
STEPS = st.one_of(
    st.builds(lambda a, b: lambda plan: plan.moved(a, b), SQUARES, SQUARES),
    st.builds(lambda at, board: lambda plan: plan.put(board, at), SQUARES, st.sampled_from([G2, S1])),
    st.builds(lambda at: lambda plan: plan.changed(at, turned=True), SQUARES),
    st.builds(
        lambda at, half: lambda plan: plan.changed(at, half=half), SQUARES, st.sampled_from(["north", "east"])
    ),
    st.builds(lambda at: lambda plan: plan.without(at) if len(plan.pieces) > 1 else plan, SQUARES),
)
SPOTS = st.builds(Spot, st.sampled_from(["g1", "s1"]), st.sampled_from(CELLS))


@given(st.lists(SPOTS, min_size=4, max_size=8), st.lists(STEPS, min_size=2, max_size=8))
def test_any_arrangement_keeps_distances_on_a_board_lists_what_it_loses_and_reloads(qapp, spots, steps):
    before = scenario("g1,s1", spots, {"camp": z.Hexes(hexes=tuple(spots))})
    arranged = Plan.of(before.map)
    for step in steps:
        arranged = step(arranged)
    after, losses = arrange(before, arranged)
    old, new = unit_hexes(before), unit_hexes(after)
    assert zone_hexes(after, "camp") == set(new.values())
    for name in old.keys() - new.keys():
        assert any(frame_of(before).label(old[name]) in line for line in losses)
    assert bool(losses) == (len(new) < len(old))
    boards = {unit.id: unit.at.placement for _, unit in after.units()}
    for a, b in ((a, b) for a in new for b in new if boards[a] == boards[b]):
        assert new[a].distance(new[b]) == old[a].distance(old[b])
    check_undo_and_reload(before, after)
