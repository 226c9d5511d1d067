"""Lines of sight, firing arcs, and the side that is struck."""

import pytest

from hexwright.rulesets.shellshock.ground import in_arc, side_towards
from tests.shellshock.range import HEADS, NE, SURE, N, Range, S, at, item, place, tank, walker, weapon


def pair(target="N4", facing=S, **fields):
    return Range([at(tank())], [at(tank(), target, facing)], **fields)


@pytest.mark.parametrize(
    ("near", "between", "far", "seen"),
    [
        *[("clear", each, "clear", True) for each in ("clear", "rough", "shallow_water", "pavement")],
        *[("clear", each, "clear", False) for each in ("trees", "building", "level_1", "level_2")],
        ("trees", "clear", "trees", True),
        ("trees", "trees", "trees", False),
        ("level_1", "trees", "clear", True),
        ("clear", "level_1", "level_1", True),
        ("level_1", "level_2", "level_1", False),
        ("level_2", "level_2", "clear", True),
    ],
)
def test_a_hex_blocks_when_its_top_is_above_the_ground_of_both(near, between, far, seen):
    game = pair(terrain={"": near, "N2": between, "N4": far})
    assert (game.sees(), game.sees("blue1", "red1")) == (seen, seen)


@pytest.mark.parametrize(("woods", "seen"), [(["N"], True), (["NE"], True), (["N", "NE"], False)])
def test_along_a_hexside_both_hexes_must_block(woods, seen):
    assert pair("N NE", terrain=dict.fromkeys(woods, "trees")).sees() == seen


def test_a_hex_blocks_a_line_that_crosses_it_but_not_one_that_touches_its_corner():
    # The line goes 4.5 rows up for one column across, and so meets corners at 1.5 and at 3 rows.
    near = ("N", "N2", "N3", "N4", "NE", "N NE", "N2 NE", "N3 NE")
    blocking = [path for path in near if not pair("N4 NE", terrain={path: "building"}).sees()]
    assert blocking == ["N", "N2", "N2 NE", "N3 NE"]


@pytest.mark.parametrize(
    ("own", "between", "seen"),
    [("clear", "clear", False), ("level_1", "clear", True), ("level_1", "level_1", False)],
)
def test_even_a_friend_blocks_and_it_stands_one_level_high(own, between, seen):
    game = Range([at(tank()), at(tank(), "N2")], [at(tank(), "N4")], terrain={"": own, "N2": between})
    assert game.sees() == seen


def test_a_wreck_is_cover_and_is_in_the_way():
    game = Range([at(tank(weapon("L", "99/0/0")))], [at(tank(), "N2"), at(tank(), "N4")])
    game.settle().refuses("no line of sight", "fire", target="blue2").fire(*SURE, HEADS)
    assert game["blue1"].wreck and not game.sees(target="blue2")
    game.refuses("in the way", "move", "red1", 2, "FF")


@pytest.mark.parametrize(("device", "hidden"), [("sealing", True), ("pontoons", False)])
def test_under_water_a_vehicle_neither_sees_nor_is_seen_nor_hides_another(device, hidden):
    wader = at(walker(fitted=[item("E", device)]), "N2")
    game = Range([at(tank())], [wader, at(tank(), "N4")], terrain={"N2": "deep_water"})
    assert (game.sees(), game.sees("blue1", "red1")) == (not hidden, not hidden)
    assert game.sees(target="blue2") == hidden


@pytest.mark.parametrize(
    ("path", "inside"),
    [
        ("N", True),
        ("N NE", True),
        ("N3 NW3", True),
        ("NE", False),
        ("N2 NE3", False),
        ("N2 NW3", False),
        ("S", False),
    ],
)
def test_the_arc_is_30_degrees_to_each_side(path, inside):
    assert in_arc(place(""), N, place(path)) == inside


def test_the_body_fires_ahead_and_a_turret_where_it_faces():
    gunship = walker(weapon("L"), weapon("N", section="body"))
    game = Range([at(gunship, turret=NE)], [at(tank(), "NE3"), at(tank(), "N3")]).settle()
    game.refuses("outside the firing arc", "fire", target="blue2")
    game.refuses("outside the firing arc", "fire", letters="N", gunner="pilot")
    assert game.needs() == game.needs(letters="N", gunner="pilot", target="blue2") == (12,)


@pytest.mark.parametrize(
    ("path", "side"),
    [
        ("N", 0), ("NE", 1), ("SE", 2), ("S", 3), ("SW", 4), ("NW", 5),
        ("N NE", 0), ("N NW", 0), ("NE SE", 1), ("NW SW", 5), ("S SE", 2), ("S SW", 4), ("S2 SE", 3),
    ],
)  # fmt: skip
def test_the_side_struck_and_at_a_corner_the_one_nearer_the_front(path, side):
    assert side_towards(place(""), N, place(path)) == side
