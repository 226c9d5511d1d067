from hypothesis import given
from hypothesis import strategies as st

from hexwright.edits import clips, regions
from hexwright.edits.items import new_scenario
from hexwright.edits.overlays import add_overlay
from hexwright.hexes import Hex
from hexwright.hexes.pose import CLOCKWISE, LEFT_RIGHT, ORIGIN, TOP_BOTTOM, Move, Pose
from hexwright.maps.assemble import assemble, layout_of
from hexwright.model import library
from hexwright.model.board import blank_board
from hexwright.model.layout import Layout, Placement
from hexwright.rulesets.ogre import OGRE

hexes = st.builds(Hex, st.integers(-30, 30), st.integers(-30, 30))
poses = st.builds(Pose, st.integers(0, 5), st.booleans())


def test_poses_by_the_compass():
    north, north_east, south_east, south, _, north_west = ORIGIN.neighbours()
    assert CLOCKWISE.of(north) == north_east
    assert (LEFT_RIGHT.of(north), LEFT_RIGHT.of(north_east)) == (north, north_west)
    assert (TOP_BOTTOM.of(north), TOP_BOTTOM.of(north_east)) == (south, south_east)


@given(hexes, hexes, hexes, hexes, poses)
def test_any_move_keeps_every_distance(a, b, start, end, pose):
    move = Move(start, end, pose)
    assert move.hex(a).distance(move.hex(b)) == a.distance(b)


@given(hexes, poses, poses)
def test_poses_compose(at, first, second):
    assert first.then(second).of(at) == second.of(first.of(at))


@given(
    st.integers(2, 12),
    st.integers(2, 12),
    st.sampled_from(["even", "odd"]),
    st.sampled_from(list(regions.MIRRORS)),
)
def test_a_mirror_undoes_itself_and_misses_at_most_the_rim(columns, rows, low, kind):
    frame = assemble(layout_of(blank_board(columns, rows, low_columns=low))).frame
    mirror = regions.mirror(frame, kind)
    assert all(mirror.hex(mirror.hex(at)) == at for at in frame)
    assert all(mirror.hex(at) in frame for at in frame if not frame.is_edge(at))


@given(st.sampled_from(list(regions.MIRRORS)))
def test_every_mirror_is_exact_on_a_geomorphic_board(kind):
    frame = assemble(layout_of(library.board("g1"))).frame
    assert set(map(regions.mirror(frame, kind).hex, frame)) == set(frame)


@given(st.integers(3, 18), st.integers(3, 9), st.integers(-3, 3), st.integers(-3, 3), poses, st.booleans())
def test_a_paste_looks_like_its_source_across_seams_and_negative_hexes(q, r, dq, dr, pose, turned):
    source = new_scenario("Source", "ogre", layout_of(library.board("g1")))
    middle = Hex(q, r + 2 - q // 2)
    source, _ = add_overlay(source, library.overlay("ridge-bend"), middle, Pose(2, True), False)
    piece = set(middle.within(2))
    slots = [(-1, -1), (0, -1), (-1, 0), (0, 0)]
    boards = [
        Placement(id=f"b{n}", board="s2", column=x, row=y, turned=turned and n % 2)
        for n, (x, y) in enumerate(slots)
    ]
    target = new_scenario("Target", "ogre", Layout(placements=boards))
    move = Move(middle, Hex(dq, dr), pose)

    old, new = (
        assemble(source.map),
        assemble(clips.paste(target, clips.copy(source, piece), move.end, pose).map),
    )

    for at in piece:
        assert new.terrain[move.hex(at)] == old.terrain[at]
        for side in at.sides():
            if side.across(at) in piece:
                assert new.feature(move.hexside(side)) == old.feature(side)
                assert new.links(move.hexside(side)) == old.links(side)
            else:
                assert set(new.links(move.hexside(side))) >= set(old.links(side))


def test_the_library_has_every_kind_of_overlay():
    overlays = [library.overlay(name) for name in library.ids("overlays")]
    patches = [face.patch for overlay in overlays for face in overlay.faces]
    assert len(overlays) >= 20
    terrains = {terrain for patch in patches for terrain in patch.terrain.values()}
    assert (
        {"clear", "forest", "town", "swamp", "water", "beach"}
        <= terrains
        <= {term.id for term in OGRE.terrains}
    )
    assert {kind for patch in patches for kind in patch.damage.values()} == {
        "crater",
        "damaged",
        "rubble",
        "cut",
        "bridge_out",
    }
    assert {kind for patch in patches for kind in patch.hexsides.values()} == {"ridge", "stream", None}
    assert any(patch.bridges_out for patch in patches)


def test_a_lake_hides_a_road_and_a_town_does_not():
    scenario = new_scenario("Test", "ogre", layout_of(library.board("g1")))
    at = assemble(scenario.map).frame.find("0422")
    roads = {
        name: sum(
            map(
                len,
                map(
                    assemble(
                        add_overlay(scenario, library.overlay(name), at, Pose(), False)[0].map
                    ).links_now,
                    at.sides(),
                ),
            )
        )
        for name in ("lake", "town-market", "road-cut")
    }
    assert roads == {"lake": 0, "town-market": 2, "road-cut": 0}
