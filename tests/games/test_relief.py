"""Shellshock's terrain is drawn alike in any part of the map, and each kind differently."""

from itertools import combinations

import pytest
from PySide6.QtCore import QRect

from hexwright.art.mapart import MapStyle
from hexwright.art.swatches import swatch
from hexwright.maps.assemble import assemble
from hexwright.rulesets.shellshock import SHELLSHOCK
from tests.art.samples import differing, render, whole
from tests.contract.shellshock import random_scenario

pytestmark = pytest.mark.usefixtures("qapp")


def test_a_part_of_the_map_is_the_same_as_in_the_whole():
    hexmap, style = assemble(random_scenario(3).map), MapStyle()
    pixels = whole(hexmap, 0.5)
    entire = render(hexmap, 0.5, pixels, style)
    for x, y in ((30, 100), (120, 250), (60, 380)):
        part = render(hexmap, 0.5, QRect(pixels.x() + x, pixels.y() + y, 90, 90), style)
        assert differing(part, entire.copy(x, y, 90, 90), 12) == []


@pytest.mark.parametrize("ink_saving", [False, True])
def test_no_two_terrains_look_alike(ink_saving):
    pictures = {term.id: swatch(term.id, "green", 48, ink_saving=ink_saving) for term in SHELLSHOCK.terrains}
    assert [
        (a, b) for a, b in combinations(pictures, 2) if len(differing(pictures[a], pictures[b], 20)) < 40
    ] == []
