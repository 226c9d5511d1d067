"""Boards side by side: one map, with one hex where they overlap."""

from itertools import product

import pytest

from hexwright.checks.validate import problems
from hexwright.edits.boards.plan import Plan, grid_plan
from hexwright.edits.overlays import add_overlay
from hexwright.edits.terrain import add_links, paint, remove_links
from hexwright.hexes import Cell, Hexside
from hexwright.hexes.pose import Pose
from hexwright.maps.assemble import assemble
from hexwright.maps.seams import mismatches
from hexwright.maps.standard import standard_board
from hexwright.model import library
from hexwright.model.board import Board, blank_board
from hexwright.model.errors import InputError
from hexwright.model.places import Border
from tests.assembly.maps import frame_of, plan, scenario, unit_hexes


def found(scenario):
    hexmap = assemble(scenario.map)
    return {each.placements: sorted(map(hexmap.frame.label, each.hexes())) for each in mismatches(hexmap)}


def altered(terrain=None, without=(), layer=0):
    """The blank standard board, with other terrain in some hexes and without some links."""
    board = standard_board("mine", "Mine")
    cells = dict(board.cells()) | {Cell.parse(label): kind for label, kind in (terrain or {}).items()}
    gone = set(map(Border.parse, without))
    links = {border: kinds for border, kinds in board.links.items() if border not in gone}
    return Board.from_cells(
        cells, id="mine", name="Mine", low_columns="even", geomorphic=True, links=links, layer=layer
    )


@pytest.mark.parametrize(
    ("columns", "rows", "hexes"), [(1, 1, 518), (2, 1, 1013), (1, 2, 1024), (2, 2, 2003), (10, 10, 48_731)]
)
def test_hex_counts(columns, rows, hexes):
    hexmap = assemble(Plan().filled(columns, rows).layout())
    assert (len(hexmap.frame), mismatches(hexmap)) == (hexes, [])


def test_a_seam_hex_answers_to_two_labels_and_a_corner_to_four():
    frame = assemble(plan("g1,s1/s2,g1").layout()).frame
    assert frame.find("G1-2310") == frame.find("S1-0110")
    assert (frame.label(frame.find("G1-2310")), frame.aliases(frame.find("G1-2310"))) == (
        "S1-0110",
        ["G1-2310"],
    )
    corner = frame.find("G1-2323")
    assert {frame.label(corner), *frame.aliases(corner)} == {"G1-2323", "S1-0123", "S2-2301", "G1.2-0101"}
    assert frame.aliases(frame.find("G1.2-1010")) == []


@pytest.mark.parametrize("order", [1, -1])
def test_s_lies_over_g_whichever_came_first(order):
    g = altered({"0110": "town", "2310": "town"})
    hexmap = assemble(grid_plan([[g, library.board("s1")][::order]]).layout())
    at = hexmap.frame.find("MINE-2310" if order == 1 else "MINE-0110")
    assert (hexmap.terrain[at], hexmap.frame.owner(at).id) == ("clear", "s1")


def reached(start, steps):
    seen, rim = {start}, [start]
    while rim:
        fresh = set(steps(rim.pop())) - seen
        seen |= fresh
        rim += fresh
    return seen


@pytest.mark.parametrize(("g", "s"), list(product(("g1", "g2"), ("s1", "s2"))))
@pytest.mark.parametrize("grid", ["{g},{s}", "{s},{g}", "{g}/{s}", "{s}/{g}"])
def test_any_s_joins_any_side_of_any_g(g, s, grid):
    hexmap = assemble(plan(grid.format(g=g, s=s)).layout())
    first, second = hexmap.frame.boards.values()
    assert mismatches(hexmap) == []
    across = "," in grid
    gates = {"road": ["2304", "2315"], "rail": ["2308"]} if across else {"road": ["0422", "1822"]}
    gates["water"] = ["2312" if across else "1323"]
    for kind, label in ((kind, label) for kind, labels in gates.items() for label in labels):
        gate = first.hex(Cell.parse(label))

        def steps(at, kind=kind, gate=gate):
            near = (each for each in at.neighbours() if each in hexmap and each.distance(gate) <= 3)
            if kind == "water":
                return (each for each in near if hexmap.terrain[each] == hexmap.terrain[at] == "water")
            return (each for each in near if kind in hexmap.links(Hexside.between(at, each)))

        boards = {hexmap.frame.owner(at).id for at in reached(gate, steps) if at not in hexmap.frame.seams}
        assert boards == {first.id, second.id}, (kind, label)


def test_terrain_that_differs_is_a_mismatch_until_an_edit_or_an_overlay_settles_it():
    trial = scenario(grid_plan([[altered({"2310": "forest", "2320": "town"}), library.board("s1")]]))
    assert found(trial) == {("mine", "s1"): ["S1-0110", "S1-0120"]}
    frame = frame_of(trial)
    trial = paint(trial, [frame.find("S1-0110")], "clear")
    assert found(trial) == {("mine", "s1"): ["S1-0120"]}
    trial, _ = add_overlay(trial, library.overlay("clear-patch"), frame.find("S1-0120"), Pose(), False)
    assert found(trial) == {}


def test_a_rail_that_stops_on_a_shared_hex_is_a_mismatch_until_it_is_carried_on():
    trial = scenario(grid_plan([[library.board("g1"), altered(without=["0108-0207", "0008-0108"])]]))
    assert found(trial) == {("g1", "mine"): ["G1-2308"]}
    frame = frame_of(trial)
    assert (
        found(add_links(trial, [Hexside.between(*map(frame.find, ("MINE-0108", "MINE-0208")))], "rail")) == {}
    )


def test_a_road_that_stops_just_over_the_seam_is_a_mismatch_until_it_is_erased():
    trial = scenario(grid_plan([[library.board("g1")], [altered(without=["0400-0401", "0401-0402"])]]))
    assert found(trial) == {("g1", "mine"): ["MINE-0401"]}
    frame = frame_of(trial)
    assert found(remove_links(trial, [Hexside.between(*map(frame.find, ("G1-0422", "MINE-0401")))])) == {}


def test_a_turned_board_gives_one_warning_for_each_neighbour():
    trial = scenario(plan("g1,s1/s2,g2").changed((0, 0), turned=True))
    warnings = [each for each in problems(trial) if each.code == "seam-mismatch"]
    assert [(each.severity, each.where.part) for each in warnings] == [("warning", "map")] * 2
    assert "G1 and S1" in warnings[0].message and "G1 and S2" in warnings[1].message
    # Swamp at row 05 and its mirror, 19; roads at 04 and 15, and 20 and 09; rails at 08 and 16.
    assert {str(spot) for spot in warnings[0].where.hexes} == {
        f"s1:01{row:02}" for row in (4, 5, 8, 9, 15, 16, 19, 20)
    }


def test_two_units_anchored_to_different_boards_stack_on_a_seam_hex():
    trial = scenario("g1,s1", ["g1:2310", "s1:0110"], options={"stacking": 1})
    assert len(set(unit_hexes(trial).values())) == 1
    assert "overstacked" in [each.code for each in problems(trial)]


@pytest.mark.parametrize(
    ("other", "reason"),
    [
        (library.board("ogre"), "is not geomorphic"),
        (blank_board(11, 11).changed(geomorphic=True), "Only boards of one size"),
        (blank_board(23, 23, low_columns="odd").changed(geomorphic=True), "would not line up"),
        (blank_board(23, 23).changed(geomorphic=True, id="g1"), "different outlines"),
    ],
)
def test_boards_that_cannot_tile_are_refused(other, reason):
    with pytest.raises(InputError, match=reason):
        plan("g1").put(other, (1, 0))
