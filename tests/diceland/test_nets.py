"""Paper dice: folded in three dimensions, and measured on the page."""

import math
from itertools import combinations

import numpy as np
import pytest
import shapely
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor

import hexwright
from hexwright.art.canvas import blank_image, painting
from hexwright.art.diceland import icons
from hexwright.art.diceland.above import draw_die
from hexwright.art.diceland.look import Look
from hexwright.art.diceland.net import STRIP, pieces, unfolded
from hexwright.engine.card import Grid, Words
from hexwright.engine.survey import Survey
from hexwright.formats.exports.kinds import suited
from hexwright.formats.nets import net_pages
from hexwright.formats.paper import PAPERS, picture
from hexwright.formats.text import markdown
from hexwright.maps.table import toward
from hexwright.model import library
from hexwright.model.diceland.dice import beyond, winding
from hexwright.model.errors import InputError
from hexwright.model.forces import Unit
from hexwright.rulesets.diceland import DICELAND, geometry
from tests.diceland.owndice import die, having, system

pytestmark = pytest.mark.usefixtures("qapp")
# How far paper turns at an octahedron's edge.
FOLD = math.acos(1 / 3)


def folded(net):
    """Each face's corners in space. It uses only where they lie on the paper, which is printed side up."""
    flat = [np.array([(x, -y, 0) for x, y in laid.corners]) for laid in net]
    for done in range(1, len(flat)):
        a, b = (each for each in flat[done] if np.linalg.norm(flat[done - 1] - each, axis=1).min() < 1e-6)
        axis, normal = b - a, np.cross(*(flat[done - 1][1:] - flat[done - 1][0])) * sense(net[done - 1])
        # Backwards, away from the print.
        angle = FOLD if np.cross(axis, flat[done].mean(0) - a) @ normal < 0 else -FOLD
        for later in range(done, len(flat)):
            arm = flat[later] - a
            along = np.outer(arm @ axis, axis)
            flat[later] = a + along + (arm - along) * math.cos(angle) + np.cross(axis, arm) * math.sin(angle)
    return {laid.face: corners for laid, corners in zip(net, flat, strict=True)}


def sense(laid):
    """1 if its corners run anticlockwise on the paper, where y is down."""
    return -1 if shapely.LinearRing(laid.corners).is_ccw else 1


def test_the_net_folds_into_the_models_octahedron():
    solid = folded(unfolded(STRIP, 75))
    middle = np.mean(list(solid.values()), axis=(0, 1))
    for face, corners in solid.items():
        assert np.linalg.norm(corners - middle, axis=1) == pytest.approx([math.sqrt(0.5)] * 3)
        # Seen from outside, anticlockwise corners give a normal that points out.
        assert np.sign(np.cross(*(corners[1:] - corners[0])) @ (corners[0] - middle)) == -winding(face)
        for pressed in range(3):
            meets = np.linalg.norm(solid[beyond(face, pressed)] - corners, axis=1) < 1e-6
            assert list(meets) == [corner != pressed for corner in range(3)]
    assert middle[2] < 0, "the print is outside"


@pytest.mark.parametrize("count", [1, 2, 4, 8])
def test_each_cut_edge_has_one_tab_that_is_lettered_for_its_twin(count):
    parts = pieces(count, 30, 0.13)
    seams = [seam for piece in parts for seam in piece.seams]
    assert sorted(laid.face for piece in parts for laid in piece.faces) == list(range(8))
    # Of twelve edges, a piece of n faces has n - 1 as folds.
    assert len({seam.letter for seam in seams}) == len(seams) / 2 == 12 - (8 - count)
    for one, other in combinations(seams, 2):
        if one.letter == other.letter:
            assert (beyond(one.laid.face, one.corner), one.corner) == (other.laid.face, other.corner)
            assert bool(one.tab) != bool(other.tab)
    for piece in parts:
        assert [sense(laid) for laid in piece.faces] == [-winding(laid.face) for laid in piece.faces]
        shapes = [shapely.Polygon(laid.corners) for laid in piece.faces]
        shapes += [shapely.Polygon(seam.tab) for seam in piece.seams if seam.tab]
        assert all(a.intersection(b).area < 1e-9 for a, b in combinations(shapes, 2))


def alone(blueprint):
    scenario = having(blueprint)
    group = scenario.groups[0].changed(budgets=(), units=(Unit(id="one", type="raider"),))
    return scenario.changed(groups=(group,), deployments=())


def pixels(image):
    return np.array(image.constBits()).view(np.uint32).reshape(image.height(), -1)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("edge", "sheets"), [(2, 1), (5, 2)])
def test_dice_print_whole_and_at_true_size(paper, edge, sheets):
    dpi, area = 40, 0
    pages = net_pages(alone(die(edge=edge)), PAPERS[paper])
    assert len(pages) == sheets
    for page in pages:
        found = pixels(picture(page, dpi))
        coloured = (found >> 16 & 255) != (found & 255)
        # Faces are cream, edged in the side's colour. Their black lettering is filled in by the row.
        rows = [np.flatnonzero(row) for row in coloured]
        area += sum(np.diff(row)[np.diff(row) < edge * dpi / 9].sum() for row in rows)
        margin = int(0.3 * dpi)
        assert coloured[margin:-margin, margin:-margin].sum() == coloured.sum()
    assert math.sqrt(area / (2 * math.sqrt(3))) / dpi == pytest.approx(edge, rel=0.02)


def test_a_sheet_of_each_die_for_sale_and_the_cards_are_exported(tmp_path):
    scenario = library.scenario("diceland-mark-iii")
    defender, ogre = (side.id for side in scenario.sides)
    # The Command Post, then seven types; and four pieces of Ogre, then its card.
    assert [len(net_pages(scenario, PAPERS["a4"], side=each)) for each in (defender, ogre)] == [8, 3]
    assert len(net_pages(scenario, None)) == 1
    (path,) = hexwright.export(alone(die(card={"systems": [system()]})), tmp_path / "dice.pdf", "nets")
    assert path.read_bytes().startswith(b"%PDF")
    offered = [
        {kind.id for kind in suited(each)} & {"nets", "counters"}
        for each in (scenario, library.scenario("basic"))
    ]
    assert offered == [{"nets"}, {"counters"}]


def test_what_cannot_be_printed_is_refused():
    with pytest.raises(InputError, match="Raider, with an edge of 12 inches, is too large"):
        net_pages(alone(die(edge=12)), PAPERS["a4"])
    with pytest.raises(InputError, match="no dice to print"):
        net_pages(having(die()).changed(groups=(), deployments=()), PAPERS["a4"])


@pytest.mark.parametrize("face", [3, 7])
def test_marks_are_at_the_corners_that_the_rules_use_and_lost_ones_are_struck_out(face):
    marks = {"arrows": [{"corner": 2}], "green": [{"corner": 2, "line": 1}]}
    ogre = die({face: marks}, card={"systems": [system()], "treads": [3, 3]})
    look, lie = Look(ogre, "Ogre", "O", "ogre_mk3", "#336699"), geometry.Lie(200, 200, 47, face)

    def colours(look):
        image = blank_image(400, 400)
        with painting(image) as painter:
            draw_die(painter, QPointF(200, 200), 100 * math.sqrt(3), look, face, lie.heading)
        spots = (toward(geometry.bearing(lie, 2), far, lie.centre) for far in (173, 138))
        return [QColor(image.pixel(int(x), int(y))).name() for x, y in spots]

    assert colours(look) == colours(look.worn({"gun": 1, "treads": 4})) == [icons.GREEN, icons.HUES["yellow"]]
    assert not set(colours(look)) & set(colours(look.worn({"gun": 0, "treads": 3})))


def test_the_card_and_the_reference_sheet_tell_of_a_scenarios_own_die():
    marks = {"arrows": [{"strength": 7, "range": "long", "corner": at} for at in (2, 0)], "effect": "dodge"}
    scenario = having(die({3: {**marks, "green": [{"corner": 0}]}}))
    text = markdown(scenario).replace("\\", "")
    assert "with a die of this scenario's own (5 points, Tank class, team Ogre" in text
    assert "points + X. The dice start in hand." in text and "the map" not in text
    charts = DICELAND.reference.charts(Words(Survey(scenario, DICELAND)), [Unit(id="a", type="raider")])
    assert [chart.heading for chart in charts] == ["Reading the dice", "Raider"]
    (grid,) = [block for block in charts[1].blocks if isinstance(block, Grid)]
    assert grid.rows[2] == ("3", "5", "7 long (A, C)", "Dodge", "A→4", "B→2")
