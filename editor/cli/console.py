"""Writing to the terminal. Results go to stdout, messages and progress to stderr, and text stays text."""

from __future__ import annotations

import codecs
import io
import json
import re
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn
from rich.table import Table
from rich.text import Text

_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_PLAIN = {"“": '"', "”": '"', "‘": "'", "’": "'", "–": "-", "—": "-", "×": "x", "→": "->", "…": "..."}


def prepare_streams() -> None:
    """A console that lacks a character gets the nearest that it has, rather than an exception."""
    codecs.register_error("hexwright-nearest", _nearest)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="hexwright-nearest")


def _nearest(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start]
    bare = unicodedata.normalize("NFKD", lacking).encode("ascii", "ignore").decode()
    return _PLAIN.get(lacking) or bare or "?", error.start + 1


def text(words: object, style: str = "") -> Text:
    """Never read as markup, and with no codes that a terminal would obey."""
    return Text(_CONTROLS.sub(" ", str(words)), style)


def _console(stderr: bool = False) -> Console:
    console = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        # A pipe gets whole lines, for the sake of grep.
        console.width = 10_000
    return console


def say(*parts: Text | str, stderr: bool = False) -> None:
    line = Text.assemble(*(text(part) if isinstance(part, str) else part for part in parts))
    _console(stderr).print(line, soft_wrap=True)


def say_json(fields: dict[str, Any]) -> None:
    print(json.dumps(fields))


def say_table(
    rows: Iterable[Iterable[Text | str]], headings: Iterable[str] = (), stderr: bool = False
) -> None:
    """Columns that line up; only the last one wraps."""
    cells = [[text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    if not cells:
        return
    names = list(headings)
    table = Table(box=None, show_header=bool(names), header_style="dim", pad_edge=False)
    for number in range(len(cells[0])):
        table.add_column(names[number] if names else "", no_wrap=number < len(cells[0]) - 1, overflow="fold")
    for row in cells:
        table.add_row(*row)
    console = _console(stderr)
    with console.capture() as capture:
        console.print(table)
    console.file.write("".join(f"{line.rstrip()}\n" for line in capture.get().splitlines()))


@contextmanager
def progress(
    doing: str, total: int, revised: Callable[[], int] | None = None
) -> Iterator[Callable[[], None]]:
    """Yields what to call after each step. The bar shows only on a terminal, and then vanishes.

    `revised` gives a total that is only found out on the way.
    """
    console = _console(stderr=True)
    columns = (TextColumn(doing), BarColumn(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not (total and console.is_terminal)
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda: bar.update(task, advance=1, total=revised() if revised else total)
