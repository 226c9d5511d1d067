"""`hexwright export`: its arguments, and what it says."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from .. import api
from ..checks.validate import problems
from ..formats.lengths import HEX_MM, OVERLAP_MM
from ..formats.options import LAYERS, PIXELS
from ..model.errors import FileError, InputError
from ..model.problems import has_errors
from ..model.scenario import Scenario
from .console import progress, say

_STEPS = 100


def _option(metavar: str, help: str) -> object:
    return typer.Option(metavar=metavar, help=help)


Out = Annotated[
    Path, typer.Argument(metavar="OUT", help="Its ending chooses: png, svg, pdf, md, odt, tmx, tmj or vmod.")
]
Poster = Annotated[bool, typer.Option("--poster", help="PDF: the map at true scale.")]
Counters = Annotated[bool, typer.Option("--counters", help="PDF: counter sheets.")]
Kind = Annotated[str | None, _option("ID", "PDF: card (the usual), map, poster, counters or nets.")]
Side = Annotated[str | None, _option("ID", "That side's copy, without its enemies' secrets.")]
Paper = Annotated[str | None, _option("SIZE", "a4 (the usual), letter, a3, or sheet for one large sheet.")]
InkSaving = Annotated[bool, typer.Option("--ink-saving", help="Line art on white.")]
Parts = Annotated[str | None, _option("A,B", "Of the booklet: card, records, reference.")]
Layers = Annotated[str | None, _option("A,B", f"Show only these, of: {', '.join(LAYERS)}.")]
Hexes = Annotated[str | None, _option("A:B,C", "Part of the map, such as 0101:0808.")]
Pixels = Annotated[int | None, _option("N", f"Images: pixels across a hex's flats; {PIXELS} unless given.")]
HexSize = Annotated[
    str | None, _option("LENGTH", f"Across the flats, such as 1.5in; {HEX_MM}mm unless given.")
]
Overlap = Annotated[str | None, _option("LENGTH", f"Of a poster's sheets; {OVERLAP_MM}mm unless given.")]
CounterSize = Annotated[str | None, _option("LENGTH", "A counter's edge; it suits the hex unless given.")]
NoBacks = Annotated[bool, typer.Option("--no-backs", help="Counters: print their fronts alone.")]


def one_kind(kind: str | None, **flags: bool) -> str | None:
    named = {name for name, given in flags.items() if given} | ({kind} if kind else set())
    if len(named) > 1:
        raise InputError(f"Export one kind at a time, not {' and '.join(sorted(named))}.")
    return next(iter(named), None)


def export_file(
    document: api.Document, out: Path, kind: str | None, options: Mapping[str, object], force: bool
) -> None:
    # Only now: most commands need no Qt.
    from ..formats.exports.running import NoSuchOption, export
    from ..formats.exports.writing import Occupied

    given, shown = {name: value for name, value in options.items() if value is not None}, 0
    with progress("Exporting", _STEPS) as advance:

        def follow(done: int, total: int) -> None:
            nonlocal shown
            while shown < _STEPS * done // max(total, 1):
                shown += 1
                advance()

        try:
            exported = export(document, out, kind, given, force, follow)
        except NoSuchOption as error:
            taken = ", ".join(map(_flag, error.kind.options)) or "none"
            refusal = f"“{error.kind.name}” takes no {_flag(error.option)}. Its options: {taken}."
            raise InputError(refusal) from error
        except Occupied as error:
            cause = "it already holds other work. Choose another name, or add --force to replace it"
            raise FileError(error.path, cause) from error
    say(f"Saved {' and '.join(map(str, reversed(exported.paths)))}.", stderr=True)
    for fact in exported.facts:
        say(fact, stderr=True)
    if isinstance(document, Scenario) and has_errors(problems(document)):
        say("Note: the scenario has errors, which `hexwright validate` lists.", stderr=True)


def _flag(option: str) -> str:
    return "--no-backs" if option == "backs" else f"--{option.replace('_', '-')}"
