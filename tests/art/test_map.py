import hashlib
import math
import os
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QBuffer, QRect, QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

from hexwright.art.canvas import blank_image, painting
from hexwright.art.mapart import REACH, MapStyle, paint_map
from hexwright.art.swatches import swatch
from hexwright.hexes.geometry import Point, centre, hex_at, midpoint
from hexwright.maps.hexmap import HexMap, Marks
from tests.art.samples import LEGEND, at, channels, differing, frame_of, grey, render, sample, side, whole

pytestmark = pytest.mark.usefixtures("qapp")

SAMPLE = sample()
BARE = MapStyle(grid=False, numbers=False)
# Qt's antialiasing varies a little with where a curve leaves the image.
UNSEEN = 12


def around(point, scale, half):
    return QRect(round(point.x * scale) - half, round(point.y * scale) - half, 2 * half, 2 * half)


def colour_at(hexmap, point, style=BARE):
    return render(hexmap, 2, around(point, 2, 1), style).pixelColor(1, 1)


def is_blue(colour):
    return colour.blue() > colour.red() + 40


@pytest.mark.parametrize("scale", [0.0625, 0.15, 0.25, 0.5, 0.77, 1, 2.5, 5])
def test_chunks_make_the_same_picture_as_one_painting(scale):
    pixels = whole(SAMPLE, scale) if scale <= 1 else QRect(1300, 400, 800, 600)
    size = max(16, round(min(scale, 1) * 230))
    mosaic = blank_image(pixels.width(), pixels.height())
    with painting(mosaic) as painter:
        for x in range(0, pixels.width(), size):
            for y in range(0, pixels.height(), size):
                painter.drawImage(
                    x, y, render(SAMPLE, scale, QRect(pixels.x() + x, pixels.y() + y, size, size))
                )
    assert differing(mosaic, render(SAMPLE, scale, pixels), UNSEEN) == []


def test_a_high_density_screen_shows_the_same_picture_as_a_doubled_scale():
    image = blank_image(400, 400)
    image.setDevicePixelRatio(2)
    with painting(image) as painter:
        painter.translate(-500, -100)
        paint_map(painter, SAMPLE, QRectF(500, 100, 200, 200), 2)
    assert differing(image, render(SAMPLE, 2, QRect(1000, 200, 400, 400)), UNSEEN) == []


@settings(max_examples=60)
@given(
    st.sampled_from(sorted(SAMPLE.frame)),
    st.sampled_from([*LEGEND.values(), "stream", "ridge", "road", "rail", "erase", "damaged", "cut"]),
    st.integers(0, 5),
    st.sampled_from([0.15, 0.3, 0.7]),
)
def test_a_change_shows_only_within_reach(place, change, way, scale):
    border = place.sides()[way]
    marks, changed = Marks(), list(border)
    if change in ("stream", "ridge"):
        marks.hexsides[border] = change
    elif change in ("road", "rail"):
        marks.links[border] = (change,)
    elif change == "erase":
        marks.hexsides[border], marks.links[border] = None, ()
    elif change in ("damaged", "cut"):
        marks.damage[place], changed = change, [place]
    else:
        marks.terrain[place], changed = change, [place]
    pixels = around(centre(place), scale, round(190 * scale))
    for x, y in differing(render(SAMPLE, scale, pixels), render(sample(marks), scale, pixels), UNSEEN):
        point = (pixels.x() + x + 0.5) / scale, (pixels.y() + y + 0.5) / scale
        assert min(math.dist(point, centre(each)) for each in changed) <= REACH


def test_another_process_paints_the_same_picture():
    script = (
        "import hashlib; from tests.art.samples import *;"
        "print(hashlib.sha256(channels(render(sample(), 0.7))).hexdigest())"
    )
    other = subprocess.run(
        [sys.executable, "-c", script],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "PYTHONHASHSEED": "77"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert other.stdout.strip() == hashlib.sha256(channels(render(SAMPLE, 0.7))).hexdigest()


@pytest.mark.parametrize("scale", [0.15, 1])
def test_the_map_is_opaque_and_nothing_is_painted_off_it(scale):
    pixels, image = whole(SAMPLE, scale), render(SAMPLE, scale)
    step = max(1, round(7 * scale))
    for x in range(0, pixels.width(), step):
        for y in range(0, pixels.height(), step):
            near = {
                hex_at(Point((pixels.x() + x + dx) / scale, (pixels.y() + y + dy) / scale)) in SAMPLE
                for dx in (-1.5, 0.5, 2.5)
                for dy in (-1.5, 0.5, 2.5)
            }
            if len(near) == 1:
                assert image.pixelColor(x, y).alpha() == (255 if near.pop() else 0)


@pytest.mark.parametrize("ground", ["green", "wasteland"])
def test_terrains_and_features_differ_without_colour(ground):
    items = [*LEGEND.values(), "ridge", "stream", "road", "rail"]
    pictures = {item: grey(swatch(item, ground, 48)) for item in items}
    for a, b in combinations(items, 2):
        assert len(differing(pictures[a], pictures[b], 20)) > 60, (a, b)


@pytest.mark.parametrize(
    ("layer", "label"), [("terrain", "0102"), ("hexsides", "0211"), ("links", "0606"), ("damage", "1710")]
)
def test_a_hidden_layer_looks_as_if_it_were_not_there(layer, label):
    frame, marks = frame_of(("." * 18,) * 12)
    if layer in ("damage", "hexsides"):
        marks.terrain.update(SAMPLE.terrain)
    pixels = around(centre(at(label)), 1, 28)
    without = render(HexMap(frame, marks, Marks()), 1, pixels)
    assert differing(render(SAMPLE, 1, pixels, MapStyle(hidden=frozenset({layer}))), without) == []
    assert differing(render(SAMPLE, 1, pixels), without, UNSEEN)


def test_numbers_are_dropped_when_too_small_to_read():
    plain = MapStyle(numbers=False)
    assert render(SAMPLE, 0.7) != render(SAMPLE, 0.7, style=plain)
    assert render(SAMPLE, 0.4) == render(SAMPLE, 0.4, style=plain)


def test_a_river_is_unbroken_and_runs_off_the_map():
    for text in ("0701-0702", "0704-0804", "0804-0905", "0907-0908"):
        assert is_blue(colour_at(SAMPLE, midpoint(side(text))))
    x, y = midpoint(side("0700-0701"))
    assert is_blue(colour_at(SAMPLE, Point(x, y + 5)))
    assert not is_blue(colour_at(SAMPLE, centre(at("1111"))))


def test_a_fallen_bridge_leaves_open_water():
    x, y = centre(at("0906"))
    deck = [Point(x + along * math.sqrt(3) / 2, y - along / 2) for along in range(-18, 19, 2)]
    fallen = sample(Marks(damage={at("0906"): "bridge_out"}))
    assert not any(is_blue(colour_at(SAMPLE, point)) for point in deck)
    assert any(is_blue(colour_at(fallen, point)) for point in deck)


def test_a_vector_device_gets_no_bitmaps_or_translucent_gradients():
    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setSize(QSize(200, 200))
    painter = QPainter(generator)
    painter.translate(-550, -150)
    paint_map(painter, SAMPLE, QRectF(550, 150, 200, 200), 1)
    painter.end()
    svg = bytes(buffer.data().data())
    assert svg.count(b"<path") > 100
    assert b"<image" not in svg
    assert b"<radialGradient" not in svg
