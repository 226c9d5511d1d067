import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexwright.edits.tracing.alignment import Alignment, corner_hexes, project
from hexwright.edits.tracing.proposal import propose
from hexwright.hexes import Cell
from hexwright.hexes.geometry import Point, centre
from hexwright.maps.assemble import assemble, layout_of
from hexwright.model import library
from hexwright.model.board import Board
from hexwright.model.errors import InputError
from hexwright.widgets.tracing.pictures import pixels_of
from tests.tracing.photos import photograph, samples_of, shares_right

SQUARE = (0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9)


def shipped(name):
    return assemble(layout_of(library.board(name)))


def aligned(points, hexes=None):
    return Alignment(hexes or corner_hexes(shipped("g1").frame), tuple(Point(*each) for each in points))


def proposed(hexmap, pixels, alignment, samples):
    return propose(pixels, alignment, list(hexmap.frame), hexmap.frame.box, samples)


@pytest.mark.parametrize(("name", "seed"), [("g2", 51), ("ogre", 54)])
def test_a_bad_photo_is_read_from_two_samples_of_each_terrain(qapp, name, seed):
    hexmap = shipped(name)
    photo, samples = photograph(hexmap, seed), samples_of(hexmap, seed, 2)
    pixels = pixels_of(photo.image)
    # As taken, and as a board printed in quite other colours.
    for picture in (pixels, 255 - pixels[..., ::-1]):
        terrain = proposed(hexmap, picture, photo.alignment, samples)
        assert terrain.keys() == hexmap.terrain.keys() - samples.keys()
        assert min(shares_right(hexmap, terrain)) >= 0.9


def test_only_what_the_picture_covers_is_proposed_or_learnt_from():
    hexmap, pixels = shipped("g1"), np.full((400, 400, 3), 128, np.uint8)
    find = hexmap.frame.find
    alignment = aligned(SQUARE, tuple(map(find, ("0202", "1002", "1010", "0210"))))
    terrain = proposed(hexmap, pixels, alignment, {find("0303"): "clear", find("0404"): "town"})
    assert find("0909") in terrain and find("1305") not in terrain and find("0513") not in terrain
    with pytest.raises(InputError, match=r"Only clear.*outside the picture"):
        proposed(hexmap, pixels, alignment, {find("0303"): "clear", find("2020"): "town"})


@given(st.lists(st.floats(-0.09, 0.09), min_size=8, max_size=8), st.integers(0, 3))
def test_any_view_from_any_side_puts_the_four_hexes_on_their_points(shifts, turns):
    points = np.roll(SQUARE + np.reshape(shifts, (4, 2)), turns, axis=0)
    alignment = aligned(points)
    assert alignment.fault(800, 600) is None
    seen = project(alignment.matrix(800, 600), np.array([centre(at) for at in alignment.hexes]))
    assert np.allclose(seen, points * (800, 600))


def test_the_middle_of_the_map_lies_where_the_diagonals_cross():
    alignment = aligned([(0.4, 0), (0.6, 0), (0.8, 0.8), (0.2, 0.8)])
    middle = np.mean([centre(at) for at in alignment.hexes], axis=0)
    assert math.dist(project(alignment.matrix(1000, 1000), middle), (500, 200)) < 1e-6


@pytest.mark.parametrize(
    ("points", "reason"),
    [
        ([SQUARE[index] for index in (0, 1, 3, 2)], "crossed"),
        ([*SQUARE[:2], (0.3, 0.3), SQUARE[3]], "crossed"),
        (SQUARE[::-1], "mirror"),
        ([*SQUARE[:3], SQUARE[0]], "1 and 4 are in the same place"),
        ([(0.1, 0.1), (0.5, 0.5), (0.9, 0.9), (0.1, 0.9)], "1, 2 and 3 are in a line"),
        (np.array(SQUARE) / 20, "close together"),
    ],
)
def test_impossible_points_are_refused_with_the_reason(points, reason):
    assert reason in aligned(points).fault(1000, 1000)


@pytest.mark.parametrize(("last", "reason"), [("0202", "different hexes"), ("0211", "in a line")])
def test_hexes_that_fix_no_perspective_are_refused(last, reason):
    hexes = tuple(map(shipped("g1").frame.find, ("0202", "2202", "0221", last)))
    assert reason in aligned(SQUARE, hexes).fault(1000, 1000)


def test_the_suggested_hexes_are_whole_ones_unless_the_map_is_too_small():
    frame = shipped("g1").frame
    assert [frame.label(at) for at in corner_hexes(frame)] == ["0202", "2202", "2221", "0221"]
    cells = {Cell(column, row): "clear" for column in (1, 2, 3) for row in (1, 2, 3)}
    frame = assemble(layout_of(Board.from_cells(cells, id="tiny", name="Tiny", low_columns="even"))).frame
    assert [frame.label(at) for at in corner_hexes(frame)] == ["0101", "0301", "0303", "0103"]
