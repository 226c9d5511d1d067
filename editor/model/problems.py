"""What the validator finds: data with a severity, a stable code and a place."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Literal

from .base import Record
from .errors import InputError
from .patches import Change
from .places import SpotText
from .replay import Replay

# An error stops play; a warning does not.
Severity = Literal["error", "warning"]
Part = Literal[
    "scenario", "rules", "setup", "map", "overlay", "ruin", "terrain", "terrain_rule", "unit_type",
    "special_rule", "side", "group", "unit", "deployment", "zone", "exit", "marker", "timeline", "table",
    "trigger", "victory", "score", "level", "variant", "obstacle", "line",
]  # fmt: skip


class Where(Record):
    """The item that has the problem, and the hexes at which to look."""

    part: Part
    id: str | None = None
    hexes: tuple[SpotText, ...] = ()


class Fix(Record):
    """The obvious cure, as changes to the scenario that was checked."""

    # What it does, as a button would say it.
    label: str
    changes: tuple[Change, ...]


class Problem(Record):
    severity: Severity
    code: str
    message: str
    where: Where
    # The set-up that has it, if the scenario as it stands does not.
    variants: tuple[str, ...] = ()
    fix: Fix | None = None
    # The trial game that shows it.
    replay: Replay | None = None


class ScenarioError(InputError):
    """A scenario was read, but has errors that stop it being played."""

    def __init__(self, title: str, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        errors = [problem.message for problem in self.problems if problem.severity == "error"]
        super().__init__("\n".join([f"{title} cannot be played.", *errors]))


def error(code: str, message: str, where: Where, fix: Fix | None = None) -> Problem:
    return Problem(severity="error", code=code, message=message, where=where, fix=fix)


def warning(code: str, message: str, where: Where, fix: Fix | None = None) -> Problem:
    return Problem(severity="warning", code=code, message=message, where=where, fix=fix)


def has_errors(problems: Iterable[Problem]) -> bool:
    return any(problem.severity == "error" for problem in problems)


def listed(names: Sequence[str], most: int = 4) -> str:
    """Names as a phrase: "a, b and c", or "a, b, c, d and 5 more"."""
    shown = [*names[:most], f"{len(names) - most:,} more"] if len(names) > most + 1 else list(names)
    return f"{', '.join(shown[:-1])} and {shown[-1]}" if len(shown) > 1 else "".join(shown)


def counted(number: float | Fraction, noun: str, plural: str = "") -> str:
    return f"{figure(number)} {noun if number == 1 else plural or noun + 's'}"


def capital(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]


def figure(number: float | Fraction) -> str:
    return f"{float(number):,.2f}".rstrip("0").removesuffix(".")
