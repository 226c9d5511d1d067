import json
import os
import subprocess
import sys
import unicodedata
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from PySide6.QtGui import QImage, QTextDocument

import hexwright
from hexwright.formats.exports.kinds import KINDS, suited
from hexwright.model.board import blank_board
from hexwright.model.scenario import Scenario
from hexwright.model.tabletop import Tabletop
from tests.export.samples import marked
from tests.printing.proofs import RED, needs_poppler, scenario

AWKWARD = '{} <&>/;" é 鉄道'
# Which of the names each kind carries. A PNG has only pixels.
CARRIED = {
    "card": "Title Red Camp Flag Tank Ford",
    "map": "Title Camp Flag Ford",
    "poster": "Title Ford",
    "counters": "Title Red",
    "svg": "Title Camp Flag Ford",
    "md": "Title Red Camp Flag Tank",
    "odt": "Title Red Camp Flag Tank",
    "vmod": "Title Red Tank",
    "tmx": "Title Ford",
    "tmj": "Title Ford",
}


@pytest.fixture(autouse=True)
def _plain_tiles(monkeypatch):
    """The tileset's art is slow to paint, and Tiled's own tests look at it."""
    monkeypatch.setattr("hexwright.formats.tiled.tileart.sheet", lambda looks, progress: b"Tiles")


def xml_words(data):
    root = ElementTree.fromstring(data)
    return " ".join(
        ["".join(root.itertext()), *(value for each in root.iter() for value in each.attrib.values())]
    )


def json_words(value):
    if isinstance(value, dict | list):
        return " ".join(map(json_words, value.values() if isinstance(value, dict) else value))
    return str(value)


def words_in(path):
    """As a program that reads such files has them."""
    if path.suffix == ".pdf":
        text = subprocess.run(["pdftotext", "-raw", path, "-"], capture_output=True, check=True).stdout
        return unicodedata.normalize("NFKC", text.decode())
    if path.suffix in (".odt", ".vmod"):
        with ZipFile(path) as archive:
            return xml_words(archive.read("content.xml" if path.suffix == ".odt" else "buildFile.xml"))
    if path.suffix == ".md":
        document = QTextDocument()
        document.setMarkdown(path.read_text("utf-8"))
        return document.toPlainText()
    return (
        json_words(json.loads(path.read_bytes())) if path.suffix == ".tmj" else xml_words(path.read_bytes())
    )


@pytest.mark.parametrize(
    "kind", [pytest.param(kind, marks=[needs_poppler] * (KINDS[kind].suffix == ".pdf")) for kind in CARRIED]
)
def test_names_come_through_as_text_and_an_export_replaces_its_like(kind, tmp_path):
    out = tmp_path / f"é & 鉄道{KINDS[kind].suffix}"
    if kind in ("map", "svg", "odt", "vmod", "tmx"):
        hexwright.export(marked().changed(map=scenario(5, 4).map), out, kind)
    assert hexwright.export(marked(AWKWARD), out, kind)[-1] == out
    found = "".join(words_in(out).split())
    assert [
        name for name in CARRIED[kind].split() if AWKWARD.format(name).replace(" ", "") not in found
    ] == []


def test_characters_that_xml_forbids_do_not_spoil_a_drawing(tmp_path):
    (path,) = hexwright.export(marked("{}\x01!"), tmp_path / "map.svg", layers="zones,units")
    assert {"Title!", "Camp!"} <= set(ElementTree.parse(path).getroot().itertext())


def test_a_sides_image_lacks_its_enemys_secrets(tmp_path):
    def image(target, side):
        return hexwright.export(target, tmp_path / "map.png", side=side, pixels=30, layers="units")[
            0
        ].read_bytes()

    assert image(marked(), "red") == image(marked(), None)
    assert image(marked(), "red") != image(marked(), "blue") == image(marked().changed(groups=()), None)


def test_a_kind_is_offered_only_where_it_suits(tmp_path):
    table = Scenario(title="Table", ruleset="ogre", sides=(RED,), tabletop=Tabletop())
    offered = {kind.id for kind in suited(table)}
    assert {"card", "md"} <= offered and not offered & {"poster", "vmod", "tmx", "tmj"}
    with pytest.raises(hexwright.InputError, match="no map of hexes"):
        hexwright.export(table, tmp_path / "table.tmx")
    board = blank_board(2, 2)
    assert hexwright.export(board, tmp_path / "board.pdf")[0].read_bytes().startswith(b"%PDF")
    with pytest.raises(hexwright.InputError, match="no sides"):
        hexwright.export(board, tmp_path / "board.md")


def test_other_work_is_replaced_only_by_force(command, tmp_path):
    hexwright.save(scenario(2, 2), "s.hwscenario")
    (tmp_path / "map.tiles.png").write_text("A painting")
    refusal = command("export s.hwscenario map.tmx")
    assert refusal.status == 2 and "map.tiles.png" in refusal.err and "--force" in refusal.err
    assert (tmp_path / "map.tiles.png").read_text() == "A painting" and not (tmp_path / "map.tmx").exists()
    assert command("export s.hwscenario map.tmx --force").status == 0

    edited = (tmp_path / "map.tmx").read_text("utf-8").replace("<map ", '<map tiledversion="1.8.2" ')
    (tmp_path / "map.tmx").write_text(edited, "utf-8")
    assert "map.tmx: it already holds other work" in command("export s.hwscenario map.tmx").err
    (tmp_path / "s.hwscenario").rename("s.md")
    assert "this is a Hexwright scenario" in command("export s.md s.md --force").err


def test_an_export_that_is_stopped_leaves_the_old_file_alone(tmp_path):
    (path,) = hexwright.export(scenario(1, 1), tmp_path / "map.pdf", "poster")
    old = path.read_bytes()

    def stop(done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        hexwright.export(scenario(3, 3), path, "poster", hex_size=100, ink_saving=True, progress=stop)
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == old


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("a.gif", "ends in one of .pdf, .png"),
        ("a.png --poster", "should end in .pdf"),
        ("a.pdf --poster --counters", "one kind at a time"),
        ("a.pdf --kind postre", "Did you mean 'poster'?"),
        ("a.png --paper a3", "takes no --paper"),
        ("a.pdf --paper a5", "no paper 'a5'"),
        ("a.png --layers terrain,zone", "Did you mean 'zones'?"),
        ("a.png --side defendr", "Did you mean 'defender'?"),
        ("a.png --hexes 0101:9999", "no hex '9999'"),
        ("a.png --pixels 0", "from 8 to 1200"),
        ("a.pdf --poster --hex-size 2ft", "not a length"),
        ("nowhere/a.md", "no folder nowhere"),
    ],
)
def test_the_command_says_what_it_cannot_use(command, tmp_path, words, cause):
    run = command(f"export basic {words}")
    assert run.status == 2 and cause in run.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("option", [{"pixels": "many"}, {"layers": [1]}, {"ink_saving": "no"}, {"colour": 1}])
def test_a_script_is_told_of_a_wrong_option(tmp_path, option):
    with pytest.raises(hexwright.InputError, match=next(iter(option))):
        hexwright.export(scenario(), tmp_path / "map.png", **option)


def test_the_command_needs_no_display_and_heeds_no_screen(tmp_path):
    hexwright.save(marked(), tmp_path / "s.hwscenario")
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    dense = bare | {"QT_QPA_PLATFORM": "xcb", "QT_SCALE_FACTOR": "2", "QT_FONT_DPI": "144"}
    words = ["export", "s.hwscenario", "there.png", "--pixels", "50"]
    run = [sys.executable, "-c", "from hexwright.cli.main import main; main()", *words]
    said = subprocess.run(run, env=dense, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    assert "231 by 225 pixels" in said
    (here,) = hexwright.export(marked(), tmp_path / "here.png", pixels=50)
    assert QImage(str(here)) == QImage(str(tmp_path / "there.png"))
