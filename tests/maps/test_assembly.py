import pytest

from hexwright.hexes import Hexside
from hexwright.maps.assemble import assemble, layout_of
from hexwright.model import library
from hexwright.model.board import blank_board
from hexwright.model.errors import InputError
from tests.maps.sketch import labels, sketch

ROAD = {"0101-0102": ["road"], "0102-0103": ["road"]}


def side(hexmap, a, b):
    return Hexside.between(hexmap.frame.find(a), hexmap.frame.find(b))


def test_edits_cover_the_printed_board_and_leave_it_alone():
    edits = {"terrain": {"0101": "town"}, "hexsides": {"0101-0102": None}, "links": {"0102-0103": []}}
    hexmap = assemble(sketch("T", ".", ".", hexsides={"0101-0102": "ridge"}, links=ROAD, edits=edits))
    top = hexmap.frame.find("0101")
    assert (hexmap.terrain[top], hexmap.printed.terrain[top]) == ("town", "forest")
    assert hexmap.all_features() == []
    assert hexmap.all_links() == [(side(hexmap, "0101", "0102"), "road")]


def test_damage_lies_over_the_printed_map():
    hexmap = assemble(sketch("#", ".", ".", links=ROAD, edits={"damage": {"0101": "rubble"}}))
    top, cut, whole = hexmap.frame.find("0101"), side(hexmap, "0101", "0102"), side(hexmap, "0102", "0103")
    assert (hexmap.terrain[top], hexmap.terrain_now(top)) == ("town", "rubble")
    assert (hexmap.links(cut), hexmap.links_now(cut), hexmap.links_now(whole)) == (("road",), (), ("road",))


def test_bridges_follow_from_links_that_cross_water():
    river = assemble(sketch(".", "~", ".", links=ROAD))
    stream = assemble(
        sketch(*"...", links=ROAD, hexsides={"0101-0102": "stream"}, edits={"bridges_out": ["0101-0102"]})
    )
    assert [(b.kind, labels(river, b.hexes), b.out) for b in river.bridges()] == [
        ("river", "0101 0102 0103", False)
    ]
    assert [(b.kind, labels(stream, b.hexes), b.out) for b in stream.bridges()] == [
        ("stream", "0101 0102", True)
    ]


def test_differences_are_the_hexes_that_an_edit_touched():
    before = assemble(sketch("...", "..."))
    after = assemble(
        sketch("...", "...", edits={"terrain": {"0302": "town"}, "hexsides": {"0101-0102": "ridge"}})
    )
    assert labels(after, after.differences(before)) == "0101 0102 0302"
    assert after.differences(assemble(sketch(".."))) is None


def test_an_edit_off_its_board_is_refused():
    with pytest.raises(InputError, match="hex 0909 is not on the board"):
        assemble(sketch("..", edits={"terrain": {"0909": "town"}}))


def test_a_board_is_embedded_unless_it_is_the_librarys():
    shipped = library.board("ogre")
    mine = shipped.changed(name="Mine")
    assert (layout_of(shipped).boards, layout_of(mine).boards) == ((), (mine,))


@pytest.mark.parametrize(("columns", "first"), [(99, "0101"), (100, "001001")])
def test_every_label_finds_its_hex(columns, first):
    frame = assemble(layout_of(blank_board(columns, 3))).frame
    assert frame.label(min(frame)) == first
    assert all(frame.find(frame.label(at)) == frame.hex(frame.spot(at)) == at for at in frame)
    assert frame.find("0104") is frame.find("hill") is None
