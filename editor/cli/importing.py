"""What `hexwright import` makes of a Tiled map, and what it says about it."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from ..edits.boards.baking import baked
from ..formats.tiled import MAP_SUFFIXES
from ..formats.tiled.importing import Import
from ..formats.tiled.reading import read_tiled
from ..model import files
from ..model.board import Board
from ..model.errors import FileError, InputError
from ..model.problems import counted
from .console import say, say_table
from .making import write_new


def import_map(source: Path, out: Path, pairs: Iterable[str], game: str | None, force: bool) -> None:
    if out.suffix.lower() in (*MAP_SUFFIXES, ".tsx", ".tsj"):
        raise FileError(out, "OUT is the Hexwright file to make, such as mine.hwscenario or mine.hwboard")
    wanted = dict(map(_pair, pairs))
    reading = Import(read_tiled(source), game)
    answers = reading.answers(wanted)
    scenario, notes = reading.scenario(answers), list(reading.tiled.notes)
    as_board = out.suffix.lower() == files.suffix(Board)
    if as_board and any(scenario.map.placements[0].edits.__dict__.values()):
        notes.append("A board has no damage or terrain of its own, so they became the terrain they play as.")
    write_new(baked(scenario) if as_board else scenario, out, force)
    for note in notes:
        say(note, stderr=True)
    if left := [tile for tile in reading.unknown if tile.gid not in answers]:
        plain, uses = reading.plain.name.lower(), reading.tiled.uses
        beneath = ", or kept the terrain beneath" if reading.covering & {tile.gid for tile in left} else ""
        say(
            f"{counted(len(left), 'tile', 'tiles')} named no terrain and became {plain}{beneath}:",
            stderr=True,
        )
        rows = [(str(t.gid), f"{uses[t.gid]:,}", t.place, ", ".join(t.names)) for t in left]
        say_table(rows, ("Tile", "Hexes", "In its tileset", "Name"), stderr=True)
        ids = [term.id for term in reading.terrains]
        say(f"To choose, add --force --map {left[0].gid}=TERRAIN, from: {', '.join(ids)}.", stderr=True)


def _pair(words: str) -> tuple[str, str]:
    # A tile's name may hold an equals sign, and a terrain's id cannot.
    tile, equals, terrain = words.rpartition("=")
    if not equals:
        raise InputError(f"--map takes TILE=TERRAIN, as in --map 3=forest, not {words!r}.")
    return tile.strip(), terrain.strip()
