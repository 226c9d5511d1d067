"""Files beyond each limit. `benchmarks/files.py` measures their refusal at full size, and the tests at the
least size that is too much."""

import base64
import json
import struct
import zlib

from hexwright.model import library
from tests.tiled import maps

MB = 2**20
BOARD = {"format": "hexwright-board", "id": "b", "name": "B", "low_columns": "even", "legend": {".": "clear"}}


def _basic(**changes):
    return json.dumps(json.loads(library.data("scenarios", "basic")) | changes, separators=(",", ":"))


def _units(count):
    units = [{"id": f"u{number:028}", "type": "gev"} for number in range(count)]
    return _basic(groups=[{"id": "g", "name": "G", "side": "attacker", "units": units}])


def _boards(count):
    slots = [
        {"id": f"b{n}", "board": "g1", "column": n % 101 - 50, "row": n // 101 - 50} for n in range(count)
    ]
    return _basic(map={"placements": slots})


def _board(side, ridges):
    spots = ((n % side + 1, n // side % side + 1, n // side**2) for n in range(ridges))
    borders = (f"{x:03}{y:03}-{x + east:03}{y + 1 - east:03}" for x, y, east in spots)
    return json.dumps(BOARD | {"terrain": ["." * side] * side, "hexsides": dict.fromkeys(borders, "ridge")})


def _nested(depth, opening='{"kind":"logic","conditions":[', closing="]}", wrap="%s"):
    return _basic(victory={"ends": ["?"]}).replace('"?"', wrap % (opening * depth + closing * depth))


def _packed(how, megabytes, side, byte=b"\0"):
    if how == "zstd":
        packer = maps.zstd.ZstdCompressor()
    else:
        packer = zlib.compressobj(1, wbits=31 if how == "gzip" else 15)
    data = b"".join(packer.compress(byte * MB) for _ in range(megabytes)) + packer.flush()
    coding = f'encoding="base64" compression="{how}"'
    return maps.tmx(maps.layer(base64.b64encode(data).decode(), coding), width=side, height=side)


def _laughs():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    return f'<!DOCTYPE map [<!ENTITY e0 "ha">{entities}]>' + maps.tmx(maps.layer("&e12;"))


def _tmj(side):
    head = {"orientation": "hexagonal", "width": side, "height": side, "tilewidth": 64, "tileheight": 56}
    layers = [{"data": [1] * side**2}]
    return json.dumps(head | {"tilesets": [{"tilecount": 1}], "layers": layers}, separators=(",", ":"))


def _png(side):
    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

    head = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0))
    rows = chunk(b"IDAT", zlib.compress(bytes((side // 8 + 2) * min(side, 500)), 1))
    return b"\x89PNG\r\n\x1a\n" + head + rows + chunk(b"IEND", b"")


_UNLESS = ('{"unless":[', "]}", '{"kind":"units","quantifier":"any","state":"gone","units":%s}')
_CELLS, _DEEP = "the limit of 250,000", "expressions nest at most 32 deep"
# By file name: what the refusal says, and how to make the file, at `full` size or just over the limit.
CASES = {
    "large.hwscenario": ("limit of 50 MB", lambda full: _basic().ljust((500 if full else 50) * MB + 1)),
    "lists.hwscenario": (
        "lists and objects",
        lambda full: "[" + "[]," * (17 * MB - MB // 2 if full else 10**6),
    ),
    "values.hwreplay": ("more values", lambda full: "[" + "0," * (24 * MB if full else 4 * 10**6 + 1)),
    "hexes.hwboard": (
        "1 to 250,000 hexes",
        lambda full: _board(999, 499_000).ljust(50 * MB) if full else _board(501, 0),
    ),
    "hexsides.hwboard": (
        "entries for hexes",
        lambda full: _board(999, 1_950_000) if full else "{" + '"0101":0,' * 500_001,
    ),
    "boards.hwscenario": (_CELLS, lambda full: _boards(101**2 if full else 550)),
    "units.hwscenario": ("at most 5,000 units", lambda full: _units(990_000 if full else 5001)),
    "deep.hwscenario": (_DEEP, lambda full: _nested(300 if full else 33)),
    "unless.hwscenario": (_DEEP, lambda full: _nested(300 if full else 33, *_UNLESS)),
    "deeper.hwscenario": ("nested too deeply", lambda full: _nested(490_000 if full else 20_000)),
    "zlib.tmx": ("more than the limit of 50 MB", lambda full: _packed("zlib", 1000 if full else 1, 16_000)),
    "gzip.tmx": ("more than the", lambda full: _packed("gzip", *((1000, 3600) if full else (1, 10)))),
    "zstd.tmx": ("more than the", lambda full: _packed("zstd", *((1000, 3600) if full else (1, 10)))),
    "packed-hexes.tmx": (_CELLS, lambda full: _packed("zlib", *((49, 3584) if full else (1, 512)), b"\1")),
    "csv-hexes.tmx": (
        _CELLS,
        lambda full: maps.tmx(
            maps.layer("1," * (side := 3600 if full else 501) ** 2), width=side, height=side
        ),
    ),
    "hexes.tmj": (_CELLS, lambda full: _tmj(1990 if full else 501)),
    "entities.tmx": ("declares an XML entity", lambda full: _laughs()),
    "elements.tmx": ("more elements", lambda full: maps.tmx("<a/>" * (12 * MB if full else 10**6))),
    "picture.png": ("limit is 250 megapixels", lambda full: _png(30_000 if full else 15_812)),
}


def write(name, folder, full):
    data = CASES[name][1](full)
    (path := folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return path


def reader(path):
    """What opens such a file."""
    if path.suffix == ".png":
        from hexwright.widgets.tracing.pictures import read_picture

        return read_picture
    from hexwright import load

    return maps.imported if path.suffix in (".tmx", ".tmj") else load
