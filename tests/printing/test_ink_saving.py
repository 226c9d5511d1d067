from itertools import combinations

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage

from hexwright.art.canvas import blank_image, painting
from hexwright.art.counters import draw_counter, print_counter
from hexwright.art.swatches import draw_swatch
from hexwright.engine.display import Counter
from hexwright.model.designs import TerrainDesign
from hexwright.rulesets import ruleset

SIZE = 96
SQUARE = QRectF(0, 0, SIZE, SIZE)


def darkness(paint):
    image = blank_image(SIZE, SIZE)
    image.fill(QColor("white"))
    with painting(image) as painter:
        paint(painter)
    grey = image.convertToFormat(QImage.Format.Format_Grayscale8)
    return 1 - np.frombuffer(grey.constBits(), np.uint8) / 255


def sample(item, design=None):
    return darkness(lambda painter: draw_swatch(painter, SIZE, item, "green", design, ink_saving=True))


def apart(a, b):
    """The pixels that are black in one and white in the other."""
    return (abs(a - b) > 0.5).sum()


def test_everything_on_a_map_is_light_and_told_apart_in_black_and_white():
    rules = ruleset("ogre")
    items = [term.id for term in (*rules.terrains, *rules.features, *rules.links)]
    pictures = {item: sample(item) for item in (*items, "cut", "damaged", "bridge_out")}
    for term in rules.patterns:
        design = TerrainDesign(id="own", name=term.name, like="clear", colour="#202020", pattern=term.id)
        pictures[f"own {term.id}"] = sample("own", design)
    assert {item for item, each in pictures.items() if each.mean() > 0.3} == set()
    assert [(a, b) for a, b in combinations(pictures, 2) if apart(pictures[a], pictures[b]) < 100] == []


def test_terrains_that_differ_only_in_colour_or_have_no_art_carry_their_names():
    lava, ice = (
        sample("own", TerrainDesign(id="own", name=name, like="clear", colour=colour, pattern="cracks"))
        for name, colour in (("Lava", "#d03010"), ("Pack ice", "#d0f0ff"))
    )
    assert apart(lava, ice) > 40
    assert apart(sample("scree"), sample("tundra")) > 40


def test_counters_take_under_half_the_ink_and_sides_of_one_grey_differ():
    tank = Counter("heavy_tank", "HVY", ("4/2", "D3", "M3"), "#b03028")
    full, saving = (
        darkness(lambda painter, on=on: draw_counter(painter, SQUARE, tank, on)) for on in (False, True)
    )
    assert saving.mean() < full.mean() / 2
    sides = [darkness(lambda painter, n=n: print_counter(painter, SQUARE, tank, n)) for n in range(6)]
    assert min(apart(a, b) for a, b in combinations(sides, 2)) > 20
