"""Small scenarios, and their pages as another program reads them."""

import shutil
import subprocess
import unicodedata

import numpy as np
import pytest

from hexwright.formats.paper import pdf
from hexwright.maps.assemble import layout_of
from hexwright.model.board import blank_board
from hexwright.model.forces import Group, Side, Unit
from hexwright.model.scenario import Scenario

AWKWARD = 'Île <&>/;" 鉄道の戦い'
RED, BLUE = Side(id="red", name="Red", colour="#c00000"), Side(id="blue", name="Blue", colour="#0000c0")
needs_poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="poppler-utils is not installed")


def scenario(columns=4, rows=3, **fields):
    plain = {
        "title": "Proof",
        "ruleset": "ogre",
        "sides": (RED, BLUE),
        "map": layout_of(blank_board(columns, rows)),
    }
    return Scenario(**plain | fields)


def force(side, *units, **fields):
    made = tuple(Unit(id=f"{side}-{number}", **unit) for number, unit in enumerate(units))
    return Group(id=side, name="Force", side=side, units=made, **fields)


def _run(pages, *command):
    return subprocess.run(command, input=pdf(pages, "Proof"), capture_output=True, check=True).stdout


def greys(pages, per_mm):
    """Each page as rows of pixels, from 0 for black to 255."""
    data, found = _run(pages, "pdftoppm", "-gray", "-r", str(25.4 * per_mm), "-"), []
    while data:
        _, size, _, data = data.split(b"\n", 3)
        width, height = map(int, size.split())
        found.append(np.frombuffer(data, np.uint8, width * height).reshape(height, width))
        data = data[width * height :]
    return found


def texts(pages):
    # Qt writes some kanji as the Kangxi radicals that look the same.
    text = unicodedata.normalize("NFKC", _run(pages, "pdftotext", "-raw", "-", "-").decode())
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


def lines(pixels, per_mm):
    """The middle of each dark run, in millimetres."""
    edges = np.flatnonzero(np.diff(np.concatenate(([0], pixels < 200, [0]))))
    return (edges[::2] + edges[1::2]) / 2 / per_mm
