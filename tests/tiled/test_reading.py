import json
import math
import os
from itertools import combinations, product

import pytest
from PySide6.QtGui import QColor, QImage

from hexwright.formats.tiled.pictures import tile_pictures
from hexwright.formats.tiled.reading import read_tiled
from hexwright.maps.assemble import assemble
from hexwright.model.errors import FileError
from tests.tiled.maps import KINDS, ODD_NAME, PACKERS, TILES, imported, layer, packed, rows, tileset, tmx

SIX, PLAIN = [1, 2, 3, 4, 5, 6], "cl fo wa/to sw cr"
STAGGERS = list(product("xy", ("odd", "even")))


def tmj(data=SIX, tilesets=None, **more):
    tiles = [{"id": number, "type": kind} for number, kind in enumerate(KINDS)]
    head = {"orientation": "hexagonal", "width": 3, "height": 2, "tilewidth": 64, "tileheight": 56}
    layers = [{"type": "tilelayer", "name": "Ground", "width": 3, "height": 2, "data": data, **more}]
    tilesets = tilesets or [{"firstgid": 1, "tiles": tiles}]
    return json.dumps(
        {**head, "hexsidelength": 32, "staggeraxis": "x", "layers": layers, "tilesets": tilesets}
    )


def base64_layer(text, compression):
    return layer(text, f'encoding="base64" compression="{compression}"')


SAME = {
    "csv": tmx(layer("\r\n1,2,3,\r\n4, 5,6\r\n")),
    "elements": tmx(layer("".join(f'<tile gid="{gid}"/>' for gid in SIX), "")),
    **{f"tmx {how}": tmx(base64_layer(f"\n  {packed(SIX, how)}\n", how)) for how in PACKERS},
    **{f"tmj {how}": tmj(packed(SIX, how), encoding="base64", compression=how) for how in PACKERS},
    "tmj": tmj(),
    "flags": tmx(layer(",".join(str(gid | flags << 28) for gid, flags in enumerate((1, 2, 4, 8, 15, 3), 1)))),
    "class, as in 1.9": tmx(tilesets=tileset(TILES.replace("type=", "class="))),
    "capitals": tmx(tilesets=tileset(TILES.replace("forest", " FOREST"))),
    "groups and strangers": tmx(f"<editorsettings/><group><group>{layer()}</group></group>"),
    "an old DTD": '<!DOCTYPE map SYSTEM "map.dtd">' + tmx(tilesets=tileset(head='firstgid="1"')),
    "old json": tmj(
        tilesets=[
            {"firstgid": 1, "image": "a.png", "tileproperties": {n: {"Name": k} for n, k in enumerate(KINDS)}}
        ]
    ),
    "old json tiles": tmj(tilesets=[{"firstgid": 1, "tiles": {n: {"type": k} for n, k in enumerate(KINDS)}}]),
    "pictures' names": tmx(
        tilesets='<tileset firstgid="1">'
        + "".join(f'<tile id="{n}"><image source="art\\{k}.png"/></tile>' for n, k in enumerate(KINDS))
        + "</tileset>"
    ),
    "an unused tileset is missing": tmx(tilesets='<tileset firstgid="50" source="gone.tsx"/>' + tileset()),
    "utf-16": tmx().encode("utf-16"),
    "byte-order mark": tmj().encode("utf-8-sig"),
}


@pytest.mark.parametrize("form", SAME)
def test_every_way_to_write_a_map_reads_the_same(saved, form):
    assert rows(imported(saved(SAME[form]))) == PLAIN


def test_tilesets_in_other_files_are_found_beside_the_map(saved):
    saved(tileset(head='tilecount="8"'), "sets/a.tsx")
    saved(json.dumps({"type": "tileset", "tiles": [{"id": 7, "class": "beach"}]}), "sets/b.tsj")
    sets = '<tileset firstgid="1" source="../sets/a.tsx"/><tileset firstgid="9" source="..\\sets\\b.tsj"/>'
    assert rows(imported(saved(tmx(layer("2,16,0,0,3,16"), sets), "maps/a.tmx"))) == "fo be --/-- wa be"


@pytest.mark.parametrize(("axis", "index"), STAGGERS)
@pytest.mark.parametrize(("left", "top"), [(None, None), (-3, -1), (-2, 4)])
def test_hexes_that_touch_in_tiled_touch_here_and_nothing_is_mirrored(saved, axis, index, left, top):
    cells = "1,2,3,4,5,6"
    if left is not None:
        cells = f'<chunk x="{left}" y="{top}" width="3" height="2">{cells}</chunk>'
        cells += '<chunk x="32" y="32" width="1" height="1">0</chunk>'
    text = tmx(layer(cells), staggeraxis=axis, staggerindex=index, infinite=int(left is not None))
    scenario = imported(saved(text))
    hexes = {kind: at for at, kind in assemble(scenario.map).terrain.items()}

    def seen(number):
        """In hexes' widths, and turned clockwise if the tops are pointed."""
        x, y = number % 3 + (left or 0), number // 3 + (top or 0)
        across, along = (x, y) if axis == "x" else (y, x)
        along += (across % 2 == (index == "odd")) / 2
        return (across if axis == "x" else -across) * math.sqrt(3) / 2, along

    for a, b in combinations(range(6), 2):
        q, r = hexes[KINDS[b]].minus(hexes[KINDS[a]])
        assert (q * math.sqrt(3) / 2, r + q / 2) == pytest.approx(
            [n - m for m, n in zip(seen(a), seen(b), strict=True)]
        )
    (board,) = scenario.map.boards
    assert (board.columns, board.rows) == ((3, 2) if axis == "x" else (2, 3))


def test_a_map_with_fixed_bounds_keeps_its_numbers(saved):
    assert rows(imported(saved(tmx(layer("0,0,0,0,2,3"))))) == "-- -- --/-- fo wa"


def test_higher_layers_win_but_unknown_and_hidden_ones_do_not(saved):
    path = saved(tmx(layer("2,2,2,0,0,2") + layer("3,7,0,7,0,8") + layer("4,4,4,4,4,4", more='visible="0"')))
    assert rows(imported(path)) == "wa fo fo/cl -- fo"
    assert rows(imported(path, {"7": "town", "land:7": "-", "Water": "swamp"})) == "sw to fo/to -- --"
    assert read_tiled(path).notes == [
        "Hidden layers were left out: 'Ground'. Show them in Tiled to import them."
    ]


def test_text_points_and_tile_objects_go_to_the_hex_under_them(saved):
    name = ODD_NAME.replace("&", "&amp;").replace("<", "&lt;")
    objects = (
        f'<object x="-16" y="18" width="96" height="20"><text>{name}</text></object>'
        '<object name="Ford" x="80" y="56"><point/></object><object name="Mill" x="82" y="50"/>'
        '<object gid="4" x="96" y="112" width="64" height="56"/>'
        '<object name="Area" x="0" y="0" width="9" height="9"/><object name="Far" x="900" y="0"/>'
    )
    path = saved(
        tmx(f'{layer()}<group offsetx="-48"><objectgroup offsetx="48">{objects}</objectgroup></group>')
    )
    scenario = imported(path)
    labels = {cell.label(): text for cell, text in scenario.map.boards[0].labels.items()}
    assert labels == {"0101": ODD_NAME, "0201": "Ford / Mill"}
    assert rows(scenario) == "cl fo wa/to sw to"
    assert "Left out 2 objects" in read_tiled(path).notes[0]


def test_a_tile_is_cut_from_its_sheet_past_margin_and_spacing(saved, tmp_path):
    sheet = QImage(3 + 64 + 2 + 64, 3 + 56 + 2 + 56, QImage.Format.Format_RGB32)
    sheet.fill(QColor("magenta"))
    sheet.setPixelColor(69, 61, QColor("red"))
    sheet.save(str(tmp_path / "sheet.png"))
    sets = tileset("", 'firstgid="1" margin="3" spacing="2"', 'trans="ff00ff"')
    picture = tile_pictures(read_tiled(saved(tmx(layer("4,0,0,0,0,0"), sets))).tiles.values(), 64)[4]
    assert picture.pixelColor(0, 0) == QColor("red")
    assert picture.pixelColor(1, 1).alpha() == 0
    with pytest.raises(FileError, match="tile 5 is beyond its tileset: 'land' ends at tile 4"):
        read_tiled(saved(tmx(layer("5,0,0,0,0,0"), sets)))


def cut(compression):
    return tmx(base64_layer(packed(SIX, compression)[:-8], compression))


SIDED = '<tile id="0" type="road"><properties><property name="sides" value="E"/></properties></tile>'
REFUSED = {
    "not hexagonal: its orientation is 'orthogonal'": tmx(orientation="orthogonal"),
    "not hexagonal: its orientation is 'staggered'": tmx(orientation="staggered"),
    "layer 'Ground': it is truncated: it has 5 cells, and 3 by 2 needs 6": tmx(layer("1,2,3,4,5,")),
    "truncated: it has 4 cells": tmj(SIX[:4]),
    "truncated: it has 0 cells": tmx('<layer name="Ground"/>'),
    "truncated: it has 2 cells": tmx(base64_layer(packed([1, 2], "zlib"), "zlib")),
    **{f"truncated: its {how} data stops short": cut(how) for how in ("zlib", "gzip", "zstd")},
    "chunk at -2,0: it is truncated": tmx(layer('<chunk x="-2" y="0" width="2" height="1">1</chunk>')),
    "its zstd data is damaged": tmx(base64_layer(packed(SIX), "zstd")),
    "not valid base64": tmx(base64_layer("é!", "")),
    "the compression 'lzma'": tmx(base64_layer(packed(SIX), "lzma")),
    "more than the 6 cells": tmx(base64_layer(packed([0] * 100_000, "zstd"), "zstd")),
    "cell 2 should be a tile's number, not '-2'": tmx(layer("1,-2,3,4,5,6")),
    "cell 1 should be a tile's number, not 'True'": tmj([True, *SIX[1:]]),
    "cell 2,1: tile 9 is beyond its tileset: 'land' ends at tile 8": tmx(layer("1,2,3,4,5,9")),
    "has no tile with the id 6": tmj([7] * 6),
    "tile 1 is in none of the map's tilesets": tmx(tilesets=""),
    "tileset 'gone.tsx'.*cannot be read": tmx(tilesets='<tileset firstgid="1" source="gone.tsx"/>'),
    "a folder or a device": tmx(tilesets='<tileset firstgid="1" source="."/>'),
    "this is a Tiled map, not a tileset": tmx(tilesets='<tileset firstgid="1" source="map.tmx"/>'),
    "this is a Tiled tileset, not a map": tileset(),
    "this is not a Tiled map": b"\x89PNG",
    "line 1: this is not a Tiled map: it should begin with": "// My map\n" + tmj(),
    "it is empty": " ",
    "it has no tiles": tmx(layer("0,0,0,0,0,0")),
    "line 1.*the file is cut short": tmx()[:-9],
    "not valid JSON": tmj()[:-9],
    "not UTF-8 text": tmx(layer(more='class="é"')).encode("cp1252"),
    "declares an XML entity": '<!DOCTYPE map [<!ENTITY a "b">]>' + tmx(),
    "nested too deeply": tmx("<group>" * 70 + "</group>" * 70),
    'width: this should be a whole number, not "wide"': tmx(width="wide"),
    "staggeraxis: this should be 'x' or 'y'": tmx(staggeraxis="z"),
    "tilewidth: this is missing": tmx(tilewidth=None),
    "unpacks to more than the limit of 50 MB": tmx(width=100_000, height=100_000),
    "limit of 250,000": tmx(base64_layer(packed([1] * 501 * 500, "zlib"), "zlib"), width=501, height=500),
    "span 1,000 by 1 hexes": tmx(layer("1," + "0," * 998 + "1"), width=1000, height=1),
    "tile land:0, property 'sides'.*no side 'E'": tmx(tilesets=tileset(SIDED)),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(saved, cause):
    with pytest.raises(FileError, match=rf"map\.tmx: .*{cause}"):
        imported(saved(REFUSED[cause]))


def test_a_tileset_is_never_taken_from_an_address(saved, tmp_path):
    """Each would be the tileset beside the map, were it followed."""
    path = saved(tileset(), "a.tsx")
    for source in (path.as_uri(), f"/{path}" if os.name == "posix" else f"//?/{path}"):
        with pytest.raises(FileError, match="not a file on this computer"):
            read_tiled(saved(tmx(tilesets=f'<tileset firstgid="1" source="{source}"/>')))
