"""What `hexwright validate` prints."""

from __future__ import annotations

from typing import Any

from ..api import Document
from ..maps.assemble import assemble, layout_of
from ..model.board import Board
from ..model.overlay import Overlay
from ..model.problems import Problem, counted
from .console import say, say_table, text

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
            }
            for problem in problems
        ]
    }


def _labels(document: Document, problem: Problem) -> list[str]:
    if isinstance(document, Overlay):
        return []
    frame = assemble(layout_of(document) if isinstance(document, Board) else document.map).frame
    return [frame.label(at) for at in frame.hexes(problem.where.hexes)]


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
