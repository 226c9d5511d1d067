import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from shapely import LinearRing, Polygon
from shapely import Point as Dot

from hexwright.hexes import Hex, geometry
from hexwright.hexes.geometry import RADIUS, Box, Point
from tests.hexes.test_coordinates import hexes

HEX_AREA = 1.5 * math.sqrt(3) * RADIUS**2
patches = st.sets(st.builds(Hex, st.integers(-3, 3), st.integers(-3, 3)), min_size=1)
lengths = st.floats(-5000, 5000)


@given(hexes, st.integers(0, 5))
def test_neighbours_share_exactly_the_ends_of_their_hexside(at, direction):
    shared = set(geometry.corners(at)) & set(geometry.corners(at.neighbour(direction)))
    assert shared == set(geometry.ends(at.sides()[direction]))
    assert math.dist(*shared) == pytest.approx(RADIUS)


@given(hexes, st.integers(0, 5))
def test_picking_a_centre_or_a_midpoint_returns_its_owner(at, direction):
    side = at.sides()[direction]
    assert geometry.hex_at(geometry.centre(at)) == at
    assert geometry.hexside_at(geometry.midpoint(side)) == side


@given(lengths, lengths)
def test_a_picked_hex_contains_the_point(x, y):
    assert Polygon(geometry.corners(geometry.hex_at(Point(x, y)))).distance(Dot(x, y)) < 1e-6


def test_a_box_holds_the_hexes_whose_centres_are_in_it():
    box = Box(-130, -75, 200, 111)
    centres = {at: geometry.centre(at) for at in Hex(0, 0).within(8)}
    expected = {at for at, (x, y) in centres.items() if -130 <= x <= 200 and -75 <= y <= 111}
    assert set(geometry.hexes_in(box)) == expected != set()


@given(patches)
def test_bounds_touch_the_outermost_corners(patch):
    xs, ys = zip(*(corner for at in patch for corner in geometry.corners(at)), strict=True)
    assert geometry.bounds(patch) == pytest.approx((min(xs), min(ys), max(xs), max(ys)))


@given(patches)
def test_an_outline_encloses_its_hexes_and_not_its_holes(patch):
    # Clockwise on a screen, where y grows downwards, is anticlockwise to shapely.
    areas = [Polygon(ring).area * (1 if LinearRing(ring).is_ccw else -1) for ring in geometry.outline(patch)]
    assert sum(areas) == pytest.approx(len(patch) * HEX_AREA)
