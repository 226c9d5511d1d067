"""Seeded damage to sound files, and all that must survive it. `benchmarks/fuzz.py` runs it at length."""

import json
import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

import hexwright
from hexwright.engine.replay import difference
from hexwright.maps.assemble import assemble
from hexwright.model import files
from hexwright.model.replay import Replay
from hexwright.model.scenario import Scenario
from hexwright.rulesets import ruleset
from hexwright.widgets.replay.opening import read as watch
from tests.checks.test_mangled import ODDITIES, failures, slots
from tests.tiled import maps

FROZEN = Path(__file__).parents[1] / "frozen" / "format-1"
READERS = ("board", "overlay", "ogre", "diceland", "shellshock", "replay", "tmx", "tmj")
VALUES = [
    *ODDITIES, "", " ", "-", "0", "0000", "9999", "999999", "99999999", "G1 104", "0101-0101", "0101-0102",
    "1,-2", "0,0/0,1", "main:", "main:0000", "HVY", "Mk III", "a" * 70, "\0", "²", "東京", "<b>",
    "../x", "#ffffff",
    2, 6, 20, 255, 10**6, 2**31, 2**63, -(2**63), 10**30, 1e308, -1e308, 1e-320, float("nan"), float("inf"),
    [[]], [None], [0], ["0101"], [{}], {"": ""}, {"kind": None}, {"kind": []}, {"id": "a"},
]  # fmt: skip
BYTES = [
    *(bytes([each]) for each in b'{}[]<>"\\,:&-.e09 \n\0\xff'), b"\xef\xbb\xbf", b"\\ud800", b"null",
    b"1e999", b"&#0;", b"&x;", b"<!--", b"<![CDATA[", b"]]>", b"9" * 40,
]  # fmt: skip
_ATTRIBUTE = re.compile(r' ([a-z]+)="([^"]*)"')
_ELEMENT = re.compile(r"<(\w+)[^<>]*/>|<(\w+)[^<>]*>.*?</\2>", re.DOTALL)


@cache
def samples(reader):
    if reader in ("tmx", "tmj"):
        more = _tmx_samples() if reader == "tmx" else _tmj_samples()
        return [(FROZEN / f"exported.{reader}").read_bytes(), *(text.encode() for text in more)]
    pattern = f"*.hw{reader}" if reader in ("board", "overlay", "replay") else f"{reader}*.hwscenario"
    return [path.read_bytes() for path in sorted(FROZEN.glob(pattern))]


def _tmx_samples():
    for how in maps.PACKERS:
        yield maps.tmx(
            maps.layer(maps.packed([1, 2, 3, 4, 5, 6], how), f'encoding="base64" compression="{how}"')
        )
    chunk = maps.layer('<chunk x="-2" y="4" width="3" height="2">1,2,3,4,5,2147483654</chunk>')
    things = '<object gid="2" x="64" y="56" rotation="30"/><object x="9" y="9"><text>Mill</text></object>'
    yield maps.tmx(f'<group offsetx="2">{chunk}</group><objectgroup>{things}</objectgroup>', infinite=1)
    yield maps.tmx(maps.layer('<tile gid="2"/>' * 6, ""), staggeraxis="y")


def _tmj_samples():
    tiles = [{"id": 0, "type": "forest"}, {"id": 1, "properties": [{"name": "terrain", "value": "town"}]}]
    head = {"orientation": "hexagonal", "width": 2, "height": 2, "tilewidth": 64, "tileheight": 56}
    head["tilesets"] = [{"firstgid": 1, "tilecount": 4, "image": "a.png", "tiles": tiles}]
    head["tilesets"][0]["tileproperties"] = {"2": {"terrain": "water"}}
    things = {"type": "objectgroup", "objects": [{"gid": 2, "x": 64, "y": 56}, {"text": {"text": "Mill"}}]}
    yield json.dumps(head | {"layers": [{"data": [1, 2, 3, 4]}, things]})
    chunk = {"x": -2, "y": 0, "width": 2, "height": 1, "data": maps.packed([1, 2], "zlib")}
    layer = {"encoding": "base64", "compression": "zlib", "chunks": [chunk]}
    yield json.dumps(head | {"infinite": True, "layers": [{"type": "group", "layers": [layer]}]})


def mutated(reader, seed):
    random = Random(f"{reader}/{seed}")
    data, times = random.choice(samples(reader)), random.choice((1, 1, 1, 2, 3))
    change = _bytes if random.random() < 0.3 else _xml if reader == "tmx" else _json
    for _ in range(times):
        data = change(data, random)
    return data


def _bytes(data, random):
    start = random.randrange(len(data) + 1)
    end = start + random.choice((0, 1, 1, 2, 8, 100))
    digit = str(random.randrange(10)).encode()
    if random.random() < 0.4 and (found := re.compile(rb"\d").search(data, start)):
        return data[: found.start()] + digit + data[found.end() :]
    middle = random.choice((b"", data[start:end] * 2, random.randbytes(end - start), random.choice(BYTES)))
    return data[:start] + middle + (data[end:] if random.random() < 0.95 else b"")


def _json(data, random):
    fields = json.loads(data)
    every = list(slots(fields, spared=()))
    (owner, key), (other, its_key) = random.choice(every), random.choice(every)
    value, how = owner[key], random.randrange(9)
    if how == 0:
        del owner[key]
    elif how == 1 and isinstance(owner, dict):
        owner[str(random.choice([its_key, key.upper(), random.choice(VALUES)]))] = owner.pop(key)
    elif how == 1:
        owner.insert(key, value)
    elif how in (2, 3):
        # Another value of the same key is the likeliest to load, and so to reach the checks.
        owner[key] = json.loads(json.dumps(random.choice([each[k] for each, k in every if k == key])))
    elif how == 4:
        owner[key] = json.loads(json.dumps(other[its_key]))
    elif how in (5, 6):
        owner[key] = random.choice([each for each in VALUES if type(each) is type(value)])
    else:
        owner[key] = random.choice(VALUES)
    return json.dumps(fields).encode()


def _xml(data, random):
    text = data.decode()
    if random.random() < 0.25 and (found := _ELEMENT.search(text, random.randrange(1, len(text)))):
        middle = random.choice(
            ("", found[0] * 2, f"<group>{found[0]}</group>", f"<tileset>{found[0]}</tileset>")
        )
    else:
        every = list(_ATTRIBUTE.finditer(text))
        found, other = random.choice(every), random.choice(every)
        value = str(random.choice([*VALUES, other[2]])).replace("<", "&lt;").replace("\0", "")
        middle = random.choice(("", f' {other[1]}="{found[2]}"', *[f' {found[1]}="{value}"'] * 4))
    return (text[: found.start()] + middle + text[found.end() :]).encode()


def outcome(reader, seed, folder, thorough):
    """Whether it was "refused" or "opened". Anything raised is a fault."""
    path = folder / f"damaged.{reader}"
    path.write_bytes(mutated(reader, seed))
    try:
        if reader in ("tmx", "tmj"):
            document = maps.imported(path)
        else:
            document = files.read(path, Replay) if reader == "replay" else hexwright.load(path)
    except hexwright.InputError as refusal:
        message = str(refusal)
        assert message.startswith(f"{path}: ") and message.encode(), message
        assert len(message) < 1500, message
        return "refused"
    if thorough:
        _use(document)
    return "opened"


def _use(document):
    saved = files.encoded(document, Path("copy"))
    assert files.encoded(files.loads(saved, type(document)), Path("copy")) == saved
    scenario = document.scenario if isinstance(document, Replay) else document
    found = hexwright.validate(scenario, games=0)
    assert failures(found) == []
    if isinstance(document, Replay):
        with suppress(hexwright.InputError):
            watch(document)
        if not any(problem.severity == "error" for problem in found):
            difference(document, ruleset(scenario.ruleset))
    elif isinstance(document, Scenario):
        assemble(document.map)
