"""A CSV file with a row for each game. The rows wait on disk, so memory does not grow."""

from __future__ import annotations

import csv
import io
import tempfile
import threading
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Self

from ..model import files
from .games import Played, Series
from .provenance import boards, caveats

_CHUNK = 1 << 16
# A spreadsheet takes a cell that starts so for a formula.
_FORMULA = ("=", "+", "-", "@", "\t", "\r", "\n")


class Rows:
    """One thread may add while another saves."""

    def __init__(self) -> None:
        self._spool = tempfile.TemporaryFile()  # noqa: SIM115 - `close` closes it
        self._lock = threading.Lock()
        self._sides: list[str] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._spool.close()

    def add(self, played: Played) -> None:
        assert played.series is not None
        with self._lock:
            first = not self._sides
            self._sides = self._sides or list(played.series.sides)
            cells = _cells(played.series, played, self._sides)
            if first:
                # Without the mark, Excel does not read it as UTF-8.
                self._spool.write("\ufeff".encode() + _line(cells))
            self._spool.write(_line(cells.values()))

    def save(self, path: Path) -> None:
        with self._lock:
            self._spool.seek(0)
            try:
                files.write_bytes(iter(partial(self._spool.read, _CHUNK), b""), path)
            finally:
                self._spool.seek(0, io.SEEK_END)


def _cells(series: Series, played: Played, sides: list[str]) -> dict[str, object]:
    result, record = played.result, played.record
    ending = "crashed" if not result else "unfinished" if not result.finished else "draw"
    cells: dict[str, object] = {
        "scenario": series.scenario.title,
        "version": series.label,
        "game": played.index + 1,
        "seed": series.seed_of(played.index),
        "result": "win" if result and result.winner else ending,
        "winner": result and result.winner,
        "level": result and result.level,
        "turns": result and result.turns,
        "won_toss": record and record.first,
    }
    for side in sides:
        entries = record.units.items() if record else ()
        lost = sum(amount for entry, amount in entries if (entry.side, entry.column) == (side, "lost"))
        cells[f"{side}_bot"] = series.players[side]
        cells[f"{side}_points"] = result and result.points.get(side)
        cells[f"{side}_lost"] = record and round(lost)
    return cells | {
        "fault": played.fault,
        "boards": boards(series.scenario),
        "note": " ".join(caveats(series)),
    }


def _line(cells: Iterable[object]) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow(
        f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA) else cell
        for cell in cells
    )
    return line.getvalue().encode(errors="replace")
