"""Our exports, read by ourselves and by Tiled."""

import json
import shutil
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QColor, QImage

from hexwright import api
from hexwright.edits.items import new_scenario
from hexwright.formats.tiled import tileart
from hexwright.formats.tiled.reading import read_tiled
from hexwright.formats.tiled.writing import tiled_files
from hexwright.hexes import Cell
from hexwright.maps.assemble import assemble
from hexwright.model.board import Board
from hexwright.model.designs import TerrainDesign
from hexwright.model.errors import InputError
from hexwright.model.layout import NO_BOARDS, Edits, Layout, Placement
from hexwright.model.tabletop import Tabletop
from tests.tiled.maps import ODD_NAME, drawn, imported, layer, needs_tiled, run, tileset, tmx


def valley(low_columns="odd", turned=False):
    """A little of everything, with a hole, and with a road and a ridge at the edge."""
    terrain = {Cell(column, row): "clear" for column in range(1, 5) for row in range(1, 4)}
    terrain |= {Cell(2, 1): "water", Cell(4, 3): "forest", Cell(1, 3): "town"}
    del terrain[Cell(4, 1)]
    board = Board.from_cells(
        terrain,
        id="valley",
        name="Valley",
        ground="wasteland",
        low_columns=low_columns,
        hexsides={"0100-0101": "ridge", "0202-0302": "stream", "0302-0303": "ridge"},
        links={"0002-0102": ("road",), "0102-0202": ("road",), "0202-0302": ("rail", "road")},
        labels={"0203": ODD_NAME, "0402": "Two\nlines"},
    )
    edits = Edits(terrain={"0301": "lava"}, damage={"0103": "rubble"}, bridges_out=("0202-0302",))
    lava = TerrainDesign(id="lava", name=ODD_NAME, like="swamp", colour="#d04010", pattern="dots")
    placement = Placement(id="main", board="valley", turned=turned, edits=edits)
    return new_scenario(ODD_NAME, "ogre", Layout(placements=(placement,), boards=(board,), terrains=(lava,)))


def export(scenario, out):
    for path, data in tiled_files(scenario, out).items():
        path.write_bytes(data)
    return out


@pytest.fixture
def undrawn(monkeypatch):
    """Drawing the tileset is most of an export's time."""
    monkeypatch.setattr(tileart, "sheet", lambda looks, progress: b"")


@pytest.fixture(scope="module")
def exported(qapp, tmp_path_factory):
    return export(valley(), tmp_path_factory.mktemp("tiled") / "é & 東京.tmx")


@pytest.mark.parametrize("suffix", ["tmx", "tmj"])
@pytest.mark.parametrize(("low_columns", "turned"), list(product(("odd", "even"), (False, True))))
def test_an_export_comes_back_whole(undrawn, tmp_path, suffix, low_columns, turned):
    scenario = valley(low_columns, turned)
    back = imported(export(scenario, tmp_path / f"a.{suffix}"))
    assert drawn(back) == drawn(scenario)
    assert (back.title, back.map.boards[0].ground) == (ODD_NAME, "wasteland")
    if not turned:
        assert back.map.boards[0].links == scenario.map.boards[0].links


@pytest.mark.parametrize("name", ["basic", "breakthrough", "nuts"])
def test_the_librarys_maps_come_back_whole(undrawn, tmp_path, name):
    scenario = api.load(name)
    assert drawn(imported(export(scenario, tmp_path / "a.tmj"))) == drawn(scenario)


def test_a_scenario_without_hexes_is_refused():
    with pytest.raises(InputError, match="has none"):
        tiled_files(valley().changed(map=NO_BOARDS, tabletop=Tabletop()), Path("a.tmx"))


def test_every_tile_has_art(exported):
    tiles = ElementTree.parse(exported).find("tileset")
    sheet = QImage(str(exported.with_name(tiles.find("image").get("source"))))
    width, height, columns = (int(tiles.get(name)) for name in ("tilewidth", "tileheight", "columns"))
    pictures = set()
    for tile in tiles.findall("tile"):
        row, column = divmod(int(tile.get("id")), columns)
        picture = sheet.copy(column * width, row * height, width, height)
        pixels = bytes(picture.constBits())
        assert pixels.strip(b"\0"), tile.attrib
        pictures.add(pixels)
    assert len(pictures) > 4 * 63


@needs_tiled
def test_tiled_draws_our_art_where_the_hexes_are(exported, tmp_path):
    run("tmxrasterizer", "--hide-layer", "Labels", exported, tmp_path / "a.png", home=tmp_path)
    picture = QImage(str(tmp_path / "a.png"))
    assert (picture.width(), picture.height()) == (4 * 90 + 30, 3 * 104 + 52)
    # The second column is a high one: water at its top, and the hole two columns on.
    water, forest, hole = (picture.pixelColor(*at) for at in ((150, 52), (330, 260), (330, 52)))
    assert water.blue() > water.red() + 50
    assert forest.green() > max(forest.red(), forest.blue())
    assert hole.alpha() == 0
    # The ridge on the north side of 0101 reaches off the map.
    assert picture.pixelColor(60, 49).alpha() > 200


@needs_tiled
def test_tiled_reads_our_tmj(exported, undrawn, tmp_path):
    ours = export(valley(), tmp_path / exported.with_suffix(".tmj").name)
    shutil.copy(exported.with_suffix(".tiles.png"), tmp_path)
    run("tiled", "--export-map", "tmx", ours, tmp_path / "theirs.tmx", home=tmp_path)
    back = imported(tmp_path / "theirs.tmx")
    assert (drawn(back), back.title) == (drawn(valley()), ODD_NAME)


@needs_tiled
@pytest.mark.parametrize(
    ("kind", "compression", "infinite", "sign"),
    [
        ("json", None, False, '"data":['),
        ("json", "zstd", True, '"compression":"zstd"'),
        ("tmx", "gzip", False, 'compression="gzip"'),
        ("tmx", "zlib", True, "<chunk"),
    ],
)
def test_what_tiled_writes_of_our_export_reads_the_same(
    exported, tmp_path, kind, compression, infinite, sign
):
    # Tiled keeps a map's last encoding, so an empty layer chooses the one that it writes all of them in.
    tree = ElementTree.parse(exported)
    tree.getroot().set("infinite", str(int(infinite)))
    if compression:
        last = ElementTree.SubElement(tree.getroot(), "layer", name="Empty", width="4", height="3")
        ElementTree.SubElement(last, "data", encoding="base64", compression=compression)
    source, out = exported.with_name("source.tmx"), tmp_path / "theirs"
    tree.write(source, "utf-8")
    run("tiled", "--export-map", kind, source, out, home=tmp_path)
    text = out.read_text("utf-8")
    assert sign in text and (kind == "tmx" or json.loads(text)["infinite"] == infinite)
    assert drawn(imported(out)) == drawn(valley())


@needs_tiled
@pytest.mark.parametrize(("axis", "index"), list(product("xy", ("odd", "even"))))
def test_a_flipped_and_turned_road_leads_where_tiled_draws_it(saved, tmp_path, axis, index):
    """Sixteen tiles, one for each set of flags, have a red spot by their north-east side."""
    width, height = (64, 56) if axis == "x" else (56, 64)
    sheet = QImage(width, height, QImage.Format.Format_ARGB32)
    sheet.fill(0)
    spot = (49, 18) if axis == "x" else (38, 15)
    for dx, dy in product(range(-3, 4), repeat=2):
        sheet.setPixelColor(spot[0] + dx, spot[1] + dy, QColor("red"))
    sheet.save(str(tmp_path / "sheet.png"))
    road = '<tile id="0" type="road"><properties><property name="sides" value="NE"/></properties></tile>'
    size = f'tilewidth="{width}" tileheight="{height}"'
    sets = tileset(road, 'firstgid="1"', "").replace('tilewidth="64" tileheight="56"', size)
    cells = [0] * 81
    for flags in range(16):
        cells[9 * (1 + flags // 4 * 2) + 1 + flags % 4 * 2] = 1 | flags << 28
    # Odd and even lines both get tiles.
    cells = cells[:45] + [0] * 10 + cells[45:71]
    shape = {"width": 9, "height": 9, "tilewidth": width, "tileheight": height}
    body = layer(",".join(map(str, cells)), more='width="9" height="9"')
    path = saved(tmx(body, sets, staggeraxis=axis, staggerindex=index, **shape))
    run("tmxrasterizer", path, tmp_path / "a.png", home=tmp_path)
    picture, tiled = QImage(str(tmp_path / "a.png")), read_tiled(path)
    hexmap, origin = assemble(imported(path).map), tiled.numbering.origin
    assert len(hexmap.all_links()) == 16
    for side, _ in hexmap.all_links():
        start, end = side if side.a in hexmap else side[::-1]
        a, b = (tiled.grid.centre(*tiled.grid.cell(at.plus(origin))) for at in (start, end))
        x, y = (round(m + (n - m) * 20 / 56) for m, n in zip(a, b, strict=True))
        assert picture.pixelColor(x, y) == QColor("red")
        assert tiled.grid.hex_at(x, y) == start.plus(origin)
