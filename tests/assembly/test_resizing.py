"""Resizing never moves a hex that remains."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexwright.edits.boards.plan import Plan
from hexwright.edits.boards.resizing import Margins, resize
from hexwright.edits.overlays import add_overlay
from hexwright.edits.terrain import paint, set_damage, set_features, set_labels
from hexwright.hexes import Cell
from hexwright.hexes.pose import Pose
from hexwright.maps.assemble import assemble
from hexwright.maps.standard import CELLS
from hexwright.model import library
from hexwright.model.board import blank_board
from hexwright.model.errors import InputError
from hexwright.model.places import Spot
from tests.assembly.maps import check_undo_and_reload, frame_of, plan, scenario, unit_hexes, zone_hexes

SHAPES = {
    "rows": {"kind": "band", "of": "rows", "first": 2, "last": 6},
    "columns": {"kind": "band", "of": "columns", "first": 1, "last": 2},
    "rails": {"kind": "landmark", "name": "railroad"},
    "side": {"kind": "beside", "line": ["g1:0104", "g1:2315"], "side": "north"},
    "camp": {"kind": "hexes", "hexes": ["g1:0101", "g1:1111"]},
}


def drawn_on(before):
    frame = frame_of(before)
    at = frame.find("1212")
    before = set_labels(paint(before, [at], "crater"), {at: "Here"})
    before = set_damage(set_features(before, at.sides()[:2], "ridge"), {frame.find("1413"): "rubble"}, {})
    return add_overlay(before, library.overlay("forest-belt"), frame.find("1315"), Pose(1), False)[0]


def check(before, margins):
    after, losses = resize(before, margins)
    old, new = assemble(before.map), assemble(after.map)
    kept = old.terrain.keys() & new.terrain.keys()

    def look(hexmap, at):
        sides = [(hexmap.feature(side), hexmap.links(side)) for side in at.sides()]
        return hexmap.terrain[at], hexmap.damage.get(at), hexmap.labels.get(at), sides

    assert all(look(old, at) == look(new, at) for at in kept)
    assert unit_hexes(after) == {name: at for name, at in unit_hexes(before).items() if at in kept}
    for zone in before.zones:
        assert zone_hexes(after, zone.id) & kept == zone_hexes(before, zone.id) & kept, zone.id
        assert (f"hexes of the zone “{zone.id}”" in losses) == (not zone_hexes(before, zone.id) <= kept)
    return after, losses, kept


@pytest.mark.parametrize("edge", Margins._fields)
def test_each_edge_by_up_to_three_either_way(edge):
    before = drawn_on(scenario("g1", ["g1:0101", "g1:1010", "g1:2323"], SHAPES))
    for count in (-3, -2, -1, 1, 2, 3):
        after, losses, kept = check(before, Margins(**{edge: count}))
        (board,) = after.map.boards
        assert (board.columns, board.rows) == (
            (23 + count, 23) if edge in ("east", "west") else (23, 23 + count)
        )
        assert board.low_columns == ("odd" if edge == "west" and count % 2 else "even")
        assert bool(losses) == (count < 0) == (len(kept) < 518)
        assert board.id not in library.ids("boards") and not board.geomorphic


@given(
    st.builds(Margins, *[st.integers(-5, 4)] * 4),
    st.booleans(),
    st.sampled_from([None, None, "east", "south"]),
    st.lists(st.sampled_from(CELLS), max_size=4),
)
def test_any_resize_keeps_hexes_in_place_makes_no_holes_and_reloads(qapp, margins, turned, half, cells):
    boards = plan(",g1").changed((1, 0), turned=turned, half=half)
    spots = [Spot("g1", cell) for cell in cells if assemble(boards.layout()).frame.boards["g1"].has(cell)]
    shapes = {"rows": {"kind": "band", "of": "rows", "first": 12, "last": 16}}
    before = scenario(boards, spots, shapes)
    before = before if half else drawn_on(before)
    after, _, _ = check(before, margins)
    frame = frame_of(after)
    for q in {at.q for at in frame}:
        column = [at.r for at in frame if at.q == q]
        assert max(column) - min(column) + 1 == len(column)
    check_undo_and_reload(before, after)


def test_the_edges_are_those_of_the_map_as_it_lies():
    before = scenario(plan("g1").changed((0, 0), turned=True))
    old, new = frame_of(before).box, frame_of(resize(before, Margins(west=2)).scenario).box
    assert (new.left < old.left, new.right, new.top, new.bottom) == (True, old.right, old.top, old.bottom)


def test_edge_zones_follow_the_edge_and_a_stretch_keeps_its_rows():
    shapes = {
        "south": {"kind": "edge", "edge": "south"},
        "stretch": {"kind": "edge", "edge": "west", "first": 2, "last": 3},
        "top": {"kind": "band", "of": "rows", "first": 1, "last": 1},
    }
    before = scenario(Plan().put(blank_board(4, 4), (0, 0)), shapes=shapes)
    after, losses = resize(before, Margins(north=-1, south=2))
    assert {frame_of(after).spot(at).cell for at in zone_hexes(after, "south")} == {
        Cell(n, 5) for n in (1, 2, 3, 4)
    }
    assert zone_hexes(after, "stretch") == zone_hexes(before, "stretch")
    assert (zone_hexes(after, "top"), losses) == (set(), ["hexes of the zone “top”"])


def test_cutting_blank_ground_loses_nothing_and_cutting_a_drawing_does():
    before = scenario(Plan().put(blank_board(6, 6), (0, 0)))
    before = paint(before, [frame_of(before).find("0101")], "town")
    assert resize(before, Margins(east=-2)).losses == []
    assert resize(before, Margins(west=-1)).losses == ["1 hex with terrain, routes, hexsides or text"]


@pytest.mark.parametrize(
    ("boards", "margins", "reason"),
    [
        ("g1,s1", Margins(1), "Only a map of one board"),
        ("g1", Margins(west=-12, east=-11), "Nothing of the map"),
        ("g1", Margins(south=977), "at most 999"),
        ("g1", Margins(south=900, east=900), "the limit is 250,000"),
    ],
)
def test_impossible_sizes_are_refused(boards, margins, reason):
    with pytest.raises(InputError, match=reason):
        resize(scenario(boards), margins)
