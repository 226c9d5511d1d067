"""Small Tiled files, written from the format's description, and ways to compare what they give."""

import base64
import gzip
import os
import shutil
import struct
import subprocess
import zlib

import pytest

from hexwright.formats.tiled.importing import Import
from hexwright.formats.tiled.layers import zstd
from hexwright.formats.tiled.reading import read_tiled
from hexwright.maps.assemble import assemble

needs_tiled = pytest.mark.skipif(
    not (shutil.which("tiled") and shutil.which("tmxrasterizer")), reason="the Tiled editor is not installed"
)
ODD_NAME = 'Café <b>&amp;/;"東京"'
KINDS = ("clear", "forest", "water", "town", "swamp", "crater")
TILES = "".join(f'<tile id="{number}" type="{kind}"/>' for number, kind in enumerate(KINDS))
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}


def tileset(tiles=TILES, head='firstgid="1" tilecount="8" columns="8"', image='width="512" height="56"'):
    sheet = f'<image source="sheet.png" {image}/>'
    return f'<tileset name="land" tilewidth="64" tileheight="56" {head}>{sheet}{tiles}</tileset>'


def packed(numbers, compression=""):
    return base64.b64encode(PACKERS[compression](struct.pack(f"<{len(numbers)}I", *numbers))).decode()


def layer(cells="1,2,3,4,5,6", coding='encoding="csv"', more=""):
    return f'<layer name="Ground" {more}><data {coding}>{cells}</data></layer>'


def tmx(body=None, tilesets=None, **attributes):
    usual = {"orientation": "hexagonal", "width": 3, "height": 2, "tilewidth": 64, "tileheight": 56}
    usual |= {"hexsidelength": 32, "staggeraxis": "x", "staggerindex": "odd"}
    head = " ".join(f'{key}="{value}"' for key, value in (usual | attributes).items() if value is not None)
    return (
        f"<map {head}>{tileset() if tilesets is None else tilesets}{layer() if body is None else body}</map>"
    )


def imported(path, answers=None):
    reading = Import(read_tiled(path))
    return reading.scenario(reading.answers(answers or {}))


def rows(scenario):
    """Each hex's terrain by its first two letters, with a slash between rows."""
    (board,) = scenario.map.boards
    return "/".join(" ".join(board.legend.get(each, "--")[:2] for each in row) for row in board.terrain)


def drawn(scenario):
    """All that is on the map, wherever the map lies."""
    hexmap = assemble(scenario.map)
    first = min(hexmap.terrain)

    def sides(found):
        return {(side.a.minus(first), side.b.minus(first), kind) for side, kind in found}

    return {
        "terrain": {at.minus(first): kind for at, kind in hexmap.terrain.items()},
        "hexsides": sides(hexmap.all_features()),
        "links": sides(hexmap.all_links()),
        "labels": {at.minus(first): text for at, text in hexmap.labels.items() if text},
        "damage": {at.minus(first): kind for at, kind in hexmap.damage.items()},
        "bridges": sides((side, "out") for side in hexmap.changes.bridges_out),
        "designs": dict(hexmap.designs),
    }


def run(program, *arguments, home):
    """One of Tiled's programs, with settings of its own and without our Qt."""
    own = {name: str(home) for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR")}
    settings = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "QT_QPA_PLATFORM": "offscreen", **own}
    done = subprocess.run([program, *map(str, arguments)], env=settings, capture_output=True, timeout=120)
    assert done.returncode == 0, done.stderr
