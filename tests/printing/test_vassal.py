from dataclasses import replace
from html import unescape
from xml.etree.ElementTree import fromstring

import pytest
from PySide6.QtGui import QImage

from hexwright.formats.vassal import board, module, vmod
from hexwright.formats.vassal.encoding import sequence
from hexwright.hexes.geometry import RADIUS, centre
from hexwright.maps.assemble import assemble
from hexwright.model.board import blank_board
from hexwright.model.errors import InputError
from hexwright.model.layout import NO_BOARDS, Edits, Layout, Placement
from hexwright.model.tabletop import Tabletop
from hexwright.model.victory import Marker
from hexwright.rulesets import ruleset
from tests.printing.proofs import AWKWARD, BLUE, RED, force, scenario
from tests.printing.vassal_reader import Module, tokens, within

EVEN = blank_board(5, 4).changed(id="e", low_columns="even", geomorphic=True)
ODD = EVEN.changed(id="o", low_columns="odd")
LAYOUTS = {
    "even columns low": [{"board": "e"}],
    "odd columns low": [{"board": "o"}],
    "turned": [{"board": "o", "turned": True}],
    "half": [{"board": "e", "half": "south"}],
    "three figures": [{"board": "long"}],
    "side by side": [{"board": "e"}, {"board": "e", "column": 1}, {"board": "e", "column": -1, "row": -1}],
    "some turned": [{"board": "o"}, {"board": "o", "row": 1, "turned": True}, {"board": "o", "column": 1}],
    "published boards": [
        {"board": "g1", "half": "north"},
        {"board": "s1", "row": -1, "half": "north", "turned": True},
    ],
}


def laid_out(*placements):
    placed = tuple(Placement(id=f"p{number}", **each) for number, each in enumerate(placements))
    return Layout(placements=placed, boards=(EVEN, ODD, blank_board(2, 101).changed(id="long")))


@pytest.fixture
def unpainted(monkeypatch):
    monkeypatch.setattr(board.Sheet, "image", lambda *_: QImage(1, 1, QImage.Format.Format_RGB32))


@pytest.mark.usefixtures("unpainted")
@pytest.mark.parametrize("name", LAYOUTS)
def test_every_hex_has_its_printed_label_and_one_point_to_snap_to(name):
    layout = laid_out(*LAYOUTS[name])
    read, frame = Module(vmod(scenario(map=layout), layers=())), assemble(layout).frame
    scale = 97 / (1.5 * RADIUS)
    for at in frame:
        x, y = (centre(at).x - frame.box.left) * scale, (centre(at).y - frame.box.top) * scale
        [(snapped, label)] = {read.drop(round(x) + dx, round(y) + dy) for dx, dy in ((-30, -40), (30, 40))}
        assert label == frame.label(at)
        assert snapped == pytest.approx((x, y), abs=1)


@pytest.mark.usefixtures("unpainted")
@pytest.mark.parametrize(("name", "y0", "stagger"), [("e", "56", "false"), ("o", "112", "true")])
def test_one_board_has_the_grid_that_vassal_is_known_to_number_rightly(name, y0, stagger):
    root = Module(vmod(scenario(map=laid_out({"board": name})), layers=())).root
    [grid], [numbering] = within(root, "HexGrid"), within(root, "HexGridNumbering")
    assert [grid.get(each) for each in ("dy", "y0", "snapTo", "sideways")] == ["112.0", y0, "true", "false"]
    assert [numbering.get(each) for each in ("hOff", "vOff", "stagger")] == ["1", "1", stagger]


def test_the_picture_lies_under_the_grid():
    layout = laid_out({"board": "o", "turned": True, "edits": Edits(terrain={"0203": "water"})})
    read = Module(vmod(scenario(map=layout, groups=(force("red", {"type": "gev", "at": "p0:0203"}),))))
    image, [stack] = QImage.fromData(read.zip.read("images/board.png")), within(read.root, "SetupStack")
    x, y = int(stack.get("x")), int(stack.get("y"))

    def is_blue(dx, dy):
        colour = image.pixelColor(x + dx, y + dy)
        return colour.blue() > colour.red() + 30

    assert list(read.stacks()) == ["0203"]
    assert all(is_blue(dx, dy) for dx, dy in ((0, 0), (-42, 0), (42, 0), (0, 42), (28, -30)))
    assert not any(is_blue(dx, dy) for dx, dy in ((-70, 0), (70, 0), (0, 62), (0, -62)))


@pytest.mark.usefixtures("unpainted")
def test_pieces_start_in_place_and_flip():
    red = force(
        "red",
        {"type": "heavy_tank", "at": "main:0202", "damage": {"disabled": 1}},
        {"type": "infantry", "count": 5, "at": "main:0303"},
        {"type": "mine", "at": "main:0101"},
        {"type": "gev"},
    )
    blue = force("blue", {"type": "ogre_mk3", "at": "main:0401", "damage": {"treads": 5}})
    played = scenario(
        groups=(red, blue), markers=(Marker(id="m", name="Depot", at="main:0202", held_by="blue"),)
    )
    read = Module(vmod(played))
    stacks = read.stacks()
    assert sorted(stacks) == ["0101", "0202", "0303", "0401"]

    def showing(piece):
        fields, level = piece["emb2"]
        return piece["piece"][0][3] + tokens(fields[16], ",")[int(level) - 1][1:]

    assert [showing(each) for each in stacks["0202"]] == ["Depot (Blue)", "Red: Heavy Tank (disabled)"]
    assert [showing(each) for each in stacks["0303"]] == ["Red: Infantry ×3", "Red: Infantry ×2"]
    assert "hide" in stacks["0101"][0]
    assert tokens(stacks["0401"][0]["propertysheet"][1], "~")[-1] == "40"
    gev = read.palette()["Red: GEV"]
    front, back = (read.zip.read(f"images/{name}") for name in tokens(gev["emb2"][0][15], ","))
    assert showing(gev) == "Red: GEV" and front != back and "rotate" not in gev
    slots = within(read.root, "PieceSlot")
    assert len({slot.get("gpid") for slot in slots}) == len(slots) < int(read.root.get("nextPieceSlotId"))
    assert all(f"images/{each['piece'][0][2]}" in read.zip.namelist() for each in read.palette().values())
    secret = Module(vmod(played, side="blue"))
    assert "0101" not in secret.stacks() and "Red: Mine" not in secret.palette()


@pytest.mark.usefixtures("unpainted")
def test_secret_units_start_concealed_and_only_their_sides_card_has_them():
    red = force("red", {"type": "mine", "at": "main:0101"}, {"type": "gev", "at": "main:0202"})
    blue = force("blue", {"type": "howitzer", "at": "main:0303"}).changed(camouflaged=True)
    played = scenario(sides=(RED, BLUE.changed(name="Blue; or/not")), groups=(red, blue))
    read = Module(vmod(played, layers=["units"]))
    assert [each.text for each in within(read.root, "entry")] == ["Red", "Blue; or/not"]
    [mine], [gev], [howitzer] = (read.stacks()[label] for label in ("0101", "0202", "0303"))
    assert (mine["hide"][0][-1], mine["hide"][1]) == ("side:", "Red")
    assert (howitzer["obs"][0][-1], tokens(howitzer["obs"][1], ";")[0]) == ("side:", "Blue; or/not")
    assert not {"hide", "obs"} & set(gev) and "hide" not in howitzer
    assert read.palette()["Red: Mine"]["hide"][1] == "null"

    def told(chart):
        page = read.zip.read(chart.get("fileName")).decode()
        return [label for label in ("0101", "0202", "0303") if f"in {label}" in page]

    assert {each.get("chartName"): told(each) for each in within(read.root, "HtmlChart")} == {
        "Scenario": ["0202"],
        "For Red only": ["0101", "0202"],
        "For Blue; or/not only": ["0202", "0303"],
        "Charts": [],
    }
    blind = Module(vmod(played.changed(setup=[{"side": "red", "blind": True}]), layers=["units"]))
    assert blind.stacks()["0202"][0]["hide"][1] == "Red"


@pytest.mark.usefixtures("unpainted")
def test_the_die_and_facings_are_the_rule_sets(monkeypatch):
    group = force("red", {"type": "gev", "at": "p0:0101", "facing": 4})
    played = scenario(map=laid_out({"board": "e", "turned": True}), groups=(group,))
    assert [die.get("nSides") for die in within(Module(vmod(played)).root, "DiceButton")] == ["6"]
    monkeypatch.setattr(module, "ruleset", lambda name: replace(ruleset(name), die=10, facings=True))
    read = Module(vmod(played))
    assert [die.get("nSides") for die in within(read.root, "DiceButton")] == ["10"]
    assert read.stacks()["0101"][0]["rotate"][1] == "1"
    assert read.palette()["Red: GEV"]["rotate"][0][0] == "6"


@pytest.mark.usefixtures("unpainted")
@pytest.mark.parametrize("name", [AWKWARD, "a,b~$c$ \\/ end\\", "'quoted'"])
def test_names_stay_text(name):
    group = force("red", {"type": "gev", "name": name, "at": "main:0101"})
    marker = Marker(id="m", name=name, at="main:0101", held_by="red")
    sides = RED.changed(name=name), BLUE
    read = Module(
        vmod(scenario(title=name, briefing=f"See {name}", sides=sides, groups=(group,), markers=(marker,)))
    )
    flag, unit = read.stacks()["0101"]
    assert (flag["piece"][0][3], unit["piece"][0][3]) == (name, f"{name}: {name}")
    assert tokens(flag["emb2"][0][16], ",")[1] == f"+ ({name})"
    assert read.root.get("name") == fromstring(read.zip.read("moduledata")).findtext("name") == name
    page = read.zip.read(within(read.root, "HtmlChart")[0].get("fileName")).decode("ascii")
    assert "<&>" not in page and "$" not in page and f"<p>See {name}</p>" in unescape(page)


def test_each_level_escapes_its_own_delimiter():
    assert sequence("/", "+", sequence(";", "piece", "a/b;c")) == r"+/piece;a\/b\;c"
    assert sequence(";", "\\a", "'b'") == r"'\a';''b''"


def test_a_table_or_a_vast_map_is_refused():
    with pytest.raises(InputError, match="open table"):
        vmod(scenario(map=NO_BOARDS, tabletop=Tabletop()))
    with pytest.raises(InputError, match="too large for VASSAL"):
        vmod(scenario(105, 105))
