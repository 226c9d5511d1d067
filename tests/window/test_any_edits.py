"""Any run of gestures undoes to the identical document, and survives saving and reloading."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexwright.edits.boards.arranging import arrange
from hexwright.edits.boards.plan import Plan
from hexwright.edits.boards.resizing import Margins, resize
from hexwright.edits.items import add_zone, new_scenario
from hexwright.edits.layers import LAYERS, Layers
from hexwright.edits.regions import MIRRORS
from hexwright.edits.terrain import set_labels
from hexwright.hexes.geometry import Point, hex_at
from hexwright.maps.assemble import assemble, layout_of
from hexwright.model import files, library
from hexwright.model.board import blank_board
from hexwright.model.layout import Layout, Placement
from hexwright.model.scenario import Scenario
from hexwright.widgets.document import Document
from hexwright.widgets.modes import MODES
from tests.window.user import ALT, CTRL, LEFT, NONE, RIGHT, SHIFT

# The four boards meet at the origin, where the gestures fall; one is turned and one is halved.
FOUR = Layout(
    placements=(
        Placement(id="a", board="s1", column=-1, row=-1),
        Placement(id="b", board="g2", row=-1, turned=True),
        Placement(id="c", board="g1", column=-1, half="east"),
        Placement(id="d", board="s2"),
    )
)
KEYS = [
    "Z",
    "Shift+Z",
    "X",
    "Y",
    "Del",
    "Ctrl+X",
    "Ctrl+C",
    "Ctrl+V",
    "Ctrl+Shift+V",
    "Ctrl+D",
    "Shift+F",
    "Ctrl+Z",
    "Ctrl+Y",
    "Esc",
]
ITEMS = {"terrain": ["forest", "water", "clear"], "hexsides": ["ridge", "stream"], "links": ["road", "rail"]}

# All that UTF-8 can hold. Naming the codec would have Hypothesis try each one.
CHARACTERS = st.characters(exclude_categories=["Cs"])

points = st.builds(Point, st.integers(-50, 250).map(float), st.integers(-50, 250).map(float))
gestures = st.tuples(
    st.just("drag"),
    st.sampled_from(
        [*ITEMS, "overlays", "units", "rectangle", *(mode for mode in MODES if mode != "labels")]
    ),
    st.integers(0, 27),
    st.lists(points, min_size=1, max_size=3),
    st.sampled_from([NONE] * 5 + [SHIFT, CTRL, ALT, SHIFT | CTRL]),
    st.sampled_from([LEFT] * 7 + [RIGHT]),
)
steps = st.one_of(
    gestures,
    gestures,
    st.tuples(st.just("boards"), st.tuples(*[st.integers(-1, 1)] * 4)),
    st.tuples(st.just("text"), points, st.text(CHARACTERS, min_size=1, max_size=8)),
    st.tuples(st.just("keys"), st.lists(st.sampled_from(KEYS), min_size=1, max_size=3)),
    st.tuples(
        st.just("options"), st.sampled_from([None, *MIRRORS]), st.sampled_from([None] * 7 + list(LAYERS))
    ),
)


def reshaped(scenario, a, b, c, d):
    if len(scenario.map.placements) == 1:
        (placed,) = assemble(scenario.map).frame.boards.values()
        small = min(placed.board.columns, placed.board.rows) < 3
        return resize(scenario, Margins(1, 1, 1, 1) if small else Margins(a, b, c, d)).scenario
    square = (min(a, 0), min(b, 0))
    plan = Plan.of(scenario.map).changed(square, turned=c > 0, half=(None, "north", "east")[d])
    return arrange(scenario, plan.moved(square, (0, 0))).scenario


def perform(user, kind, *details):
    toolbox = user.window.toolbox
    if kind == "keys":
        user.canvas.setFocus()
        user.keys(*details[0])
    elif kind == "boards":
        user.document.commit("Boards", reshaped(user.scenario, *details[0]))
    elif kind == "text":
        user.document.commit("Text", set_labels(user.scenario, {hex_at(details[0]): details[1]}))
    elif kind == "options":
        toolbox.adjust(mirror=details[0])
        user.document.set_layers(Layers(locked=frozenset(filter(None, details[1:]))))
    else:
        mode, choice, path, keys, button = details
        if mode == "overlays":
            toolbox.use_overlay(library.overlay(library.ids("overlays")[choice]), choice % 2 == 1)
        toolbox.use(mode, ITEMS[mode][choice % len(ITEMS[mode])] if mode in ITEMS else None)
        user.drag(*path, keys=keys, button=button)


@pytest.mark.parametrize(
    "layout", [layout_of(blank_board(5, 4, low_columns="odd")), FOUR], ids=["blank", "four"]
)
def test_any_edits_undo_and_reload(user, tmp_path, layout):
    first = add_zone(new_scenario("Any", "ogre", layout))[0]
    user.window.edit(Document(first))
    # Nothing here looks at the picture.
    user.window.setUpdatesEnabled(False)
    user.canvas.set_zoom(0.5)
    user.canvas.centerOn(0, 0)
    history, made = user.document.history, []

    @settings(max_examples=20)
    @given(st.lists(steps, min_size=8, max_size=16))
    def check(run):
        user.document.set_layers(Layers())
        for step in run:
            before = history.index()
            perform(user, *step)
            assert user.document.scenario is user.scenario, "a draft outlived its gesture"
            assert step[0] != "drag" or history.index() - before in (0, 1)
        last, depth = user.scenario, history.index()
        made.append(depth)
        path = tmp_path / "any.hwscenario"
        files.write(last, path)
        reloaded = files.read(path, Scenario)
        assert reloaded == last and files.dumps(reloaded).encode() == path.read_bytes()
        assert all(at in user.hexmap.frame for at in user.hexmap.terrain)
        history.setIndex(0)
        assert user.scenario is first
        history.setIndex(depth)
        assert user.scenario is last
        history.setIndex(0)

    check()
    assert sum(made) > 30
