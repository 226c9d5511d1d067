import json
from dataclasses import replace
from importlib import resources
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor

from hexwright.art.canvas import blank_image, painting
from hexwright.art.counters import counter_image, draw_counter
from hexwright.art.lettering import fitted, ink_for
from hexwright.art.logo import logo
from hexwright.art.ogre.cybertanks import CYBERTANKS
from hexwright.art.registry import SILHOUETTES
from hexwright.art.sheets import draw_sheet, sheet_height
from hexwright.engine.display import Counter, Sheet, SheetRow
from tests.art.samples import differing, grey

pytestmark = pytest.mark.usefixtures("qapp")

TANK = Counter("heavy_tank", "HVY", ("4/2", "D3", "M3"), "#b3312a")
UNITS = json.loads((resources.files("hexwright.library") / "units/ogre.json").read_text("utf-8"))["units"]
MARK_V = Sheet(
    "ogre",
    "Ogre Mark V",
    "Attacker",
    "#2f5fa8",
    (
        SheetRow("Main battery", "4/3 D4", 2, 2),
        SheetRow("Secondary battery", "3/2 D3", 6, 6),
        SheetRow("Missile", "6/5 D3", 6, 6),
        SheetRow("Antipersonnel", "1/1 D1", 12, 12),
        SheetRow("Treads", "", 60, 60, bands=("M1", "M2", "M3")),
    ),
)


def is_blank_outside(image, rect):
    rest = image.copy()
    with painting(rest) as painter:
        painter.setCompositionMode(painter.CompositionMode.CompositionMode_Clear)
        painter.fillRect(rect, QColor("black"))
    return rest == blank_image(image.width(), image.height())


def card(sheet, width):
    """The sheet with a margin of 20 around it."""
    height = round(sheet_height(sheet, width))
    image = blank_image(width + 40, height + 40)
    with painting(image) as painter:
        draw_sheet(painter, QRectF(20, 20, width, height), sheet)
    return image


def test_every_unit_of_the_catalogue_has_a_silhouette():
    assert {unit["id"] for unit in UNITS} <= set(SILHOUETTES)


def test_ogres_carry_the_guns_of_their_record_sheets():
    ogres = {unit["id"]: unit["weapons"] for unit in UNITS if unit["role"] == "ogre"}
    assert ogres.keys() == CYBERTANKS.keys()
    for name, weapons in ogres.items():
        drawn = CYBERTANKS[name]
        assert (drawn.main, drawn.secondary, drawn.antipersonnel, drawn.missiles, drawn.racks) == tuple(
            weapons.get(weapon, 0) for weapon in ("main", "secondary", "ap", "missile", "rack")
        )


def test_every_silhouette_differs_at_the_size_of_a_counter_on_the_map():
    faces = {name: counter_image(replace(TANK, silhouette=name), 48) for name in [*SILHOUETTES, "undrawn"]}
    for a, b in combinations(faces, 2):
        assert len(differing(faces[a], faces[b], 60)) > 40, (a, b)


@pytest.mark.parametrize("change", [{"disabled": True}, {"marker": "STUCK"}, {"count": 2}, {"count": 3}])
def test_a_counters_state_shows_without_colour(change):
    squad = replace(TANK, silhouette="infantry")
    before, after = (grey(counter_image(face, 48)) for face in (squad, replace(squad, **change)))
    assert len(differing(before, after, 60)) > 80


@given(st.tuples(*[st.integers(0, 255)] * 3))
def test_ink_contrasts_with_any_colour(rgb):
    def luminance(colour):
        # As WCAG 2 defines it.
        linear = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in colour.getRgbF()[:3])
        return sum(weight * v for weight, v in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    dark, light = sorted(map(luminance, (QColor(*rgb), ink_for(QColor(*rgb)))))
    assert (light + 0.05) / (dark + 0.05) >= 4


@given(
    st.text("Wil4/-<&> é日\n", max_size=300),
    st.integers(5, 200),
    st.sampled_from(["left", "centre", "right"]),
)
def test_text_fits_the_width_of_its_box(text, width, align):
    bounds = fitted(text, QRectF(0, 0, width, 10), align).boundingRect()
    assert bounds.left() >= -0.01
    assert bounds.right() <= width + 0.01


def test_a_crowded_counter_stays_inside_its_square():
    crowded = Counter("ogre_mk6", "W" * 60, ("100/100", "D100", "M10-10"), "#ffffff", 9, True, "W" * 30)
    image = blank_image(140, 140)
    with painting(image) as painter:
        draw_counter(painter, QRectF(20, 20, 100, 100), crowded)
    assert is_blank_outside(image, QRect(20, 20, 100, 100))
    assert not is_blank_outside(image, QRect(30, 30, 80, 80))


def test_changing_a_counters_image_does_not_spoil_the_next():
    counter_image(TANK, 32).fill(0)
    assert counter_image(TANK, 32).pixelColor(16, 16).alpha() == 255


def test_a_mark_v_is_compact():
    assert sheet_height(MARK_V, 280) <= 260


@pytest.mark.parametrize("width", [240, 280, 420])
def test_the_largest_sheet_stays_on_its_card(width):
    rows = (
        SheetRow("Internal missiles " * 4, "6/5 " * 20, 20, 3, 1),
        SheetRow("Treads " * 9, "D1 " * 30, 72, 30, bands=("M1", "M2", "M3")),
    )
    image = card(replace(MARK_V, title="Ogre " * 30, rows=rows), width)
    assert is_blank_outside(image, image.rect().adjusted(20, 20, -20, -20))


def test_every_loss_and_shot_shows_on_the_sheet():
    states = [(left, 0) for left in range(8)] + [(7, used) for used in range(1, 8)]
    cards = [card(replace(MARK_V, rows=(SheetRow("Guns", "", 7, *state),)), 240) for state in states]
    assert all(a != b for a, b in combinations(cards, 2))


@pytest.mark.parametrize("pixels", [16, 256])
def test_the_icon_is_a_hex_on_a_clear_background(pixels):
    image = logo(pixels)
    assert (image.width(), image.height()) == (pixels, pixels)
    assert (image.pixelColor(0, 0).alpha(), image.pixelColor(pixels // 2, pixels // 2).alpha()) == (0, 255)
