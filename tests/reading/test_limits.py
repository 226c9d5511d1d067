"""Files that are too much, or damaged, or that point at other computers."""

import re
import socket
from pathlib import Path

import pytest
from PySide6.QtGui import QTextDocument

import hexwright
from hexwright.engine.replay import BadRecording
from hexwright.model import files
from hexwright.model.errors import FileError
from hexwright.model.replay import Replay
from hexwright.widgets.replay.opening import read as watch
from tests.reading import fuzzing, oversized
from tests.tiled import maps

# The tests of `files` have these, on both sides of the limit.
BOUNDED = {"large.hwscenario", "units.hwscenario", "deep.hwscenario", "hexes.hwboard"}


@pytest.mark.parametrize("name", sorted(oversized.CASES.keys() - BOUNDED))
def test_a_file_beyond_a_limit_is_refused(name, tmp_path):
    path = oversized.write(name, tmp_path, full=False)
    with pytest.raises(FileError) as refusal:
        oversized.reader(path)(path)
    path.unlink()
    assert str(refusal.value).startswith(f"{path}: ")
    assert oversized.CASES[name][0] in str(refusal.value)


def test_what_could_not_be_opened_again_is_not_saved(tmp_path):
    with pytest.raises(FileError, match="cannot be saved: it has more lists and objects"):
        hexwright.save(hexwright.load("basic").changed(notes="[" * 10**6), tmp_path / "big")


def test_a_file_that_is_nearly_all_faults_is_refused_without_listing_them():
    with pytest.raises(FileError, match="too damaged to read"):
        files.loads('{"format": "hexwright-replay", "lines": [' + "1," * 30_000 + "1]}", Replay)


@pytest.mark.parametrize("reader", fuzzing.READERS)
def test_a_damaged_file_opens_or_is_refused(reader, tmp_path):
    numbers = range(12 if reader == "replay" else 30)
    found = {fuzzing.outcome(reader, number, tmp_path, thorough=number % 4 == 0) for number in numbers}
    assert found == {"opened", "refused"}


def test_an_event_that_names_a_missing_trigger_is_refused_with_its_place():
    text = (fuzzing.FROZEN / "ogre.hwreplay").read_text(encoding="utf-8")
    with pytest.raises(BadRecording, match=r"steps\[\d+\]\.events\[\d+\]: .* not in the game"):
        watch(files.loads(text.replace('"id": "dusk"', '"id": "dawn"'), Replay))


def test_events_that_lead_to_an_impossible_position_are_refused():
    text = (fuzzing.FROZEN / "shellshock.hwreplay").read_text(encoding="utf-8")
    with pytest.raises(BadRecording, match="a position that no game can reach"):
        watch(files.loads(re.sub(r'"speed": \d+', f'"speed": {2**63}', text), Replay))


@pytest.fixture
def opened(monkeypatch):
    """The files that are asked for. Nothing but the test's own map is really opened, and no socket is."""
    paths, real = [], Path.open

    def spy(path, *arguments, **options):
        if "library" not in path.parts:
            paths.append(path.name)
            if path.name != "map.tmx":
                raise FileNotFoundError
        return real(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", spy)
    monkeypatch.setattr(socket, "socket", lambda *_: pytest.fail("a socket was opened"))
    return paths


ELSEWHERE = [
    "https://host.invalid/a", "//host.invalid/share/a", r"\\host.invalid\share\a", r"\\?\UNC\host.invalid\a",
    r"\??\UNC\host.invalid\a", "file://host.invalid/a",
]  # fmt: skip


@pytest.mark.parametrize("address", ELSEWHERE)
def test_no_tileset_picture_or_entity_is_fetched(address, tmp_path, opened):
    path = tmp_path / "map.tmx"
    path.write_text(maps.tmx(tilesets=f'<tileset firstgid="1" source="{address}"/>'))
    with pytest.raises(FileError, match="not a file on this computer"):
        maps.imported(path)
    path.write_text(f'<!DOCTYPE map [<!ENTITY e SYSTEM "{address}">]>{maps.tmx(maps.layer("&e;"))}')
    with pytest.raises(FileError, match="declares an XML entity"):
        maps.imported(path)
    # With no size given, the picture would have to be read.
    tileset = maps.tileset(head='firstgid="1"', image="").replace("sheet.png", address)
    path.write_text(f'<!DOCTYPE map SYSTEM "{address}">{maps.tmx(tilesets=tileset)}')
    assert maps.rows(maps.imported(path)) == "cl fo wa/to sw cr"
    assert set(opened) == {"map.tmx"}


def test_the_source_has_no_way_to_fetch_or_evaluate():
    """Only the lab unpickles, and only what its own worker processes send."""
    modules = "socket|ssl|urllib|http|ftplib|requests|pickle|marshal|shelve|yaml|PySide6.QtNetwork"
    pattern = re.compile(rf"[\n (](?:(?:import|from) ({modules})\b|(?<!def )(eval|exec|__import__)\()")
    root = Path(hexwright.__file__).parent
    found = {
        (path.relative_to(root).as_posix(), "".join(names))
        for path in root.rglob("*.py")
        for names in pattern.findall(path.read_text(encoding="utf-8"))
    }
    assert found == {("balance/runner.py", "pickle"), ("balance/worker.py", "pickle")}


def test_a_picture_or_link_in_a_users_text_stays_text(qtbot, tmp_path):
    address = "//host.invalid/a.png"
    markup = f'<img src="{address}"> ![a]({address}) <a href="{address}">b</a> [c]({address})'
    scenario = hexwright.load(fuzzing.FROZEN / "diceland.hwscenario")
    scenario = scenario.changed(
        title=markup, briefing=markup, sides=[s.changed(name=markup) for s in scenario.sides]
    )
    hexwright.export(scenario, tmp_path / "card.md")
    # As the export's preview shows it.
    page = QTextDocument()
    page.setMarkdown((tmp_path / "card.md").read_text(encoding="utf-8"))
    assert markup in page.toPlainText()
    assert "<img" not in page.toHtml() and "<a " not in page.toHtml()
