"""What `hexwright validate` prints."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ..api import Document
from ..maps.assemble import assemble, layout_of
from ..model import files
from ..model.board import Board
from ..model.errors import FileError
from ..model.overlay import Overlay
from ..model.problems import Problem, counted
from ..model.replay import Replay
from ..model.variants import configure
from .console import say, say_table, text
from .making import write_replay

_STYLES = {"error": "bold red", "warning": "yellow"}


def problem_fields(document: Document, problems: list[Problem]) -> dict[str, Any]:
    return {
        "problems": [
            {
                "severity": problem.severity,
                "code": problem.code,
                "message": problem.message,
                "where": {
                    "part": problem.where.part,
                    "id": problem.where.id,
                    "hexes": _labels(document, problem),
                },
                "variants": list(problem.variants),
                "fix": problem.fix.label if problem.fix else None,
            }
            for problem in problems
        ]
    }


def _labels(document: Document, problem: Problem) -> list[str]:
    if isinstance(document, Overlay) or not problem.where.hexes:
        return []
    layout = layout_of(document) if isinstance(document, Board) else configure(document, problem.variants).map
    frame = assemble(layout).frame
    return [frame.label(at) for at in frame.hexes(problem.where.hexes)]


def write_replays(problems: list[Problem], folder: Path) -> list[Path | None]:
    """For each problem, the file of the game that shows it, if one does."""
    paths = [
        folder / f"{each.code}-{each.replay.seed}{files.suffix(Replay)}" if each.replay else None
        for each in problems
    ]
    for problem, path in zip(problems, paths, strict=True):
        if problem.replay and path:
            try:
                folder.mkdir(parents=True, exist_ok=True)
            except OSError as failure:
                raise FileError(folder, f"this folder cannot be made: {failure.strerror}") from failure
            write_replay(problem.replay, path)
    return paths


def show_problems(problems: list[Problem], stderr: bool = False) -> None:
    rows = (
        (text(each.severity, _STYLES[each.severity]), text(each.message) + text(f" [{each.code}]", "dim"))
        for each in problems
    )
    say_table(rows, stderr=stderr)


def show_verdict(name: str, problems: list[Problem], games: int) -> None:
    errors = sum(problem.severity == "error" for problem in problems)
    warnings = len(problems) - errors
    verdict = f"{counted(errors, 'error')} and {counted(warnings, 'warning')}" if problems else "no problems"
    say(text(name, "bold"), f": {verdict}", f" after {counted(games, 'trial game')}." if games else ".")
