"""Our stand-in keeps the printed Ogre map's size, numbering and landmarks."""

from hexwright.maps.assemble import assemble, layout_of
from hexwright.model import library
from tests.maps.sketch import labels

MAP = assemble(layout_of(library.board("ogre")))
CRATERS = [at for at, terrain in MAP.terrain.items() if terrain == "crater"]


def row(at):
    return MAP.frame.spot(at).cell.row


def test_even_columns_have_22_rows_and_odd_ones_21():
    expected = {f"{c:02}{r:02}" for c in range(1, 16) for r in range(1, 22 if c % 2 else 23)}
    assert set(labels(MAP, MAP.frame).split()) == expected
    assert len(expected) == 322


def test_odd_columns_are_low():
    assert labels(MAP, MAP.frame.find("0211").neighbours()) == "0110 0111 0210 0212 0310 0311"


def test_seventeen_craters_lie_in_rows_3_to_13():
    assert set(MAP.terrain.values()) == {"clear", "crater"}
    assert len(CRATERS) == 17
    assert all(3 <= row(at) <= 13 for at in CRATERS)


def test_the_hexes_of_the_example_of_play_are_clear():
    used = ["0109", "0111", "0210", "0211", "0309", "0310", "0511"]
    assert {MAP.terrain[MAP.frame.find(label)] for label in used} == {"clear"}


def test_about_sixty_ridges_lie_north_of_the_south_area():
    features = MAP.all_features()
    assert 55 <= len(features) <= 65
    assert all(feature == "ridge" and max(map(row, side)) <= 16 for side, feature in features)


def test_no_hex_is_sealed_off_from_a_vehicle():
    reached, pending = set(), [MAP.frame.find("0822")]
    while pending:
        at = pending.pop()
        if at not in reached and MAP.terrain.get(at) == "clear":
            reached.add(at)
            pending += [side.across(at) for side in at.sides() if not MAP.feature(side)]
    assert len(reached) == 322 - 17
