from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZIP_STORED, ZipFile

import pytest
from PySide6.QtGui import QTextDocument

from hexwright.formats.text import markdown, odt
from hexwright.model.scenario import Parameter
from tests.book.booklet import AWKWARD, force, scenario, unit

pytestmark = pytest.mark.usefixtures("qapp")
TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
MARKUP = ["# one", "1. two", "- three", "---", "> four", "*a* _b_ `c` [d](e) ~~f~~ \\g | h", "```", AWKWARD]


def awkward():
    return scenario(
        force("red", unit("gev", name=AWKWARD), name=AWKWARD),
        title=f"{AWKWARD} #",
        briefing="\n".join(MARKUP),
        notes="A\x07 bell",
        parameters=[Parameter(id="p", name=f"a|b\n{AWKWARD}", value=3)],
    )


EXPECTED = [f"{AWKWARD} #", *MARKUP, f"a|b {AWKWARD}", "A bell"]


def test_markdown_reads_back_as_the_designers_words():
    document = QTextDocument()
    document.setMarkdown(markdown(awkward()))
    blocks = [document.findBlockByNumber(number) for number in range(document.blockCount())]
    texts = [block.text() for block in blocks]
    assert [each for each in EXPECTED if each not in texts] == []
    assert any(text.startswith(f"{AWKWARD}: “{AWKWARD}” (GEV)") for text in texts)
    headings = [block.text() for block in blocks if block.blockFormat().headingLevel() == 2]
    assert headings[:3] == ["Situation", "Components", "Map"]


def test_odt_holds_the_designers_words_and_the_map():
    with ZipFile(BytesIO(odt(awkward()))) as package:
        first, content = package.infolist()[0], package.read("content.xml")
        assert (first.filename, first.compress_type) == ("mimetype", ZIP_STORED)
        assert any(name.startswith("Pictures/") for name in package.namelist())
    paragraphs = ElementTree.fromstring(content).iter(f"{TEXT}p")
    texts = ["".join(each.itertext()) for each in paragraphs]
    assert [each for each in EXPECTED if each not in texts] == []
    # Qt would write the screen's 106% as 79.5 points.
    assert content.count(b"letter-spacing=") == content.count(b'letter-spacing="0pt"')


def test_odt_headings_have_named_styles_and_no_formats_of_their_own():
    with ZipFile(BytesIO(odt(awkward()))) as package:
        content, styles = (ElementTree.fromstring(package.read(f"{n}.xml")) for n in ("content", "styles"))
        assert b'"styles.xml"' in package.read("META-INF/manifest.xml")
    name = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}name"
    assert [each.get(name) for each in styles[0]] == ["Title", "Heading_20_1"]
    titles = [each.text for each in content.iter(f"{TEXT}p") if each.get(f"{TEXT}style-name") == "Title"]
    assert titles == [f"{AWKWARD} #"]
    headings = list(content.iter(f"{TEXT}h"))
    assert [each.text for each in headings[:3]] == ["Situation", "Components", "Map"]
    assert {(each.get(f"{TEXT}style-name"), len(each)) for each in headings} == {("Heading_20_1", 0)}


def test_a_sides_documents_are_the_same_whatever_the_enemy_hides():
    one, other = (
        scenario(force("blue", hidden, camouflaged=True))
        for hidden in (unit("howitzer", "0101"), unit("ogre_mk1", "0303"))
    )

    def parts(shown, side):
        with ZipFile(BytesIO(odt(shown, side))) as package:
            return [package.read(name) for name in package.namelist()]

    assert markdown(one, "red") == markdown(other, "red")
    assert "1 Howitzer in 0101" in markdown(one, "blue")
    assert parts(one, "red") == parts(other, "red")


def test_a_facing_is_given_as_the_map_lies():
    shown = scenario(force("red", unit("mastiff", "0202", facing=1))).changed(ruleset="shellshock")
    assert "1 Mastiff Tank (facing north-east) in 0202" in markdown(shown)
    turned = shown.map.changed(placements=[shown.map.placements[0].changed(turned=True)])
    assert "facing south-west" in markdown(shown.changed(map=turned))
