import math
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

import hexwright
from hexwright.formats import images
from hexwright.formats.exports.kinds import KINDS
from hexwright.formats.options import LAYERS, Options
from hexwright.maps.assemble import layout_of
from hexwright.model.board import blank_board
from hexwright.model.zones import NamedZone
from tests.export.samples import marked
from tests.printing.proofs import scenario


def array(image):
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4).astype(int)


@pytest.fixture
def pixels(tmp_path):
    def export(target, **options):
        return array(QImage(str(hexwright.export(target, tmp_path / "map.png", **options)[0])))

    return export


@pytest.mark.parametrize(
    ("low", "hexes", "label"),
    [("even", None, "0101"), ("odd", None, "0101"), ("even", ["0202:0403"], "0202")],
)
def test_the_size_grid_and_offset_that_are_promised_are_in_the_pixels(pixels, low, hexes, label):
    plain = scenario(map=layout_of(blank_board(5, 4).changed(low_columns=low)))
    options = {"pixels": 60, "hexes": hexes, "layers": ["grid"], "ink_saving": True}
    size, grid, offset, _ = KINDS["png"].plan(plain, Options(**options)).facts
    high, wide, step, x, y = map(float, re.findall(r"\d+(?:\.\d+)?", grid + offset.partition(" is at ")[2]))
    image = pixels(plain, **options)

    assert size.startswith(f"{image.shape[1]} by {image.shape[0]} pixels")
    assert f"hex {label} " in offset
    assert (high, wide) == (60, pytest.approx(60 / math.cos(math.pi / 6), abs=0.01))
    ink = (255 - image[:, :, 0]) * image[:, :, 3]

    def centre(line, near, reach):
        start = max(0, round(near - reach))
        weights = line[start : round(near + reach)]
        return np.average(np.arange(start, start + len(weights)) + 0.5, weights=weights)

    drop = -high / 2 if "first column is the low" in offset else high / 2
    for column, middle in ((0, y), (1, y + drop), (2, y)):
        assert centre(ink[:, round(x + column * step)], middle + high / 2, 9) == pytest.approx(
            middle + high / 2, abs=0.5
        )
    # A quarter of a hex down from the centre, the side is midway between its corners.
    for side in (x + 0.375 * wide, x + 2 * step - 0.375 * wide):
        assert centre(ink[round(y + high / 4)], side, 9) == pytest.approx(side, abs=0.8)


def test_a_selection_is_cut_out_of_the_same_picture(pixels):
    zoned = marked().changed(zones=(NamedZone(id="z", name="", shape={"kind": "everywhere"}),))
    options = {"pixels": 40, "layers": "terrain,grid,numbers,zones"}
    whole, part = pixels(zoned, **options), pixels(zoned, hexes="0102:0102", **options)
    assert part.shape[:2] == (40, 47)
    assert part[0, 0, 3] == 0
    assert np.abs(part[3:-3, 12:-12] - whole[43:77, 12:35]).mean() < 1


def test_each_layer_can_be_left_out(pixels):
    whole = pixels(marked(), pixels=36)
    for layer in LAYERS:
        assert (pixels(marked(), pixels=36, layers=set(LAYERS) - {layer}) != whole).any(), layer


def test_the_bands_of_a_large_image_do_not_show(pixels, monkeypatch):
    whole = pixels(marked(), pixels=40)
    monkeypatch.setattr(images, "_BAND_PIXELS", whole.shape[1] * 37)
    assert np.abs(pixels(marked(), pixels=40) - whole).mean(axis=(1, 2)).max() < 1


def test_an_image_prints_at_its_hex_size(tmp_path):
    (path,) = hexwright.export(scenario(1, 1), tmp_path / "map.png", pixels=150, hex_size="1.5in")
    assert QImage(str(path)).dotsPerMeterY() == round(100 / 0.0254)


def test_the_drawing_looks_like_the_image(pixels, tmp_path):
    (path,) = hexwright.export(marked(), tmp_path / "map.svg", pixels=140, layers="terrain,links,units")
    expected = pixels(marked(), pixels=140, layers="terrain,links,units")
    root = ElementTree.parse(path).getroot()
    image = QImage(int(root.get("width")), int(root.get("height")), QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(path)).render(painter)
    # Qt's reader does not clip, so only what is on the map counts.
    assert np.abs(array(image) - expected)[expected[:, :, 3] == 255].mean() < 3
    assert b"<image" not in path.read_bytes()


def test_an_image_that_is_too_large_is_refused_with_what_would_fit(tmp_path):
    # 20 columns are 15.25 widths, or 17.61 heights, across; 20 rows are 20.5 heights down.
    most = math.floor(math.sqrt(250e6 / (17.61 * 20.5)))
    with pytest.raises(hexwright.InputError, match=rf"21,132 by 24,600 pixels.*at most {most} pixels"):
        hexwright.export(scenario(20, 20), tmp_path / "map.png", pixels=1200)
    with pytest.raises(hexwright.InputError, match="32,000 pixels a side"):
        hexwright.export(scenario(1, 40), tmp_path / "map.png", pixels=1000)
    with pytest.raises(hexwright.InputError, match="too large for SVG"):
        hexwright.export(scenario(80, 80), tmp_path / "map.svg")
    assert not list(tmp_path.iterdir())
