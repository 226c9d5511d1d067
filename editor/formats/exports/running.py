"""An export from start to finish, for the command line and the Python API."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ...maps.assemble import layout_of
from ...model.board import Board
from ...model.errors import FileError, InputError, choices
from ...model.names import as_id, id_meant, meant
from ...model.overlay import Overlay
from ...model.scenario import Scenario
from ...rulesets import RULESETS
from ..headless import ensure_application
from ..lengths import millimetres
from ..options import Options
from ..paper import Progress, unwatched
from .kind import Kind
from .kinds import KINDS, suited
from .writing import require_room, write_files

_LENGTHS, _LISTS = ("hex_size", "overlap", "counter_size"), ("layers", "parts", "hexes")


class NoSuchOption(InputError):
    def __init__(self, kind: Kind, name: str) -> None:
        super().__init__(f"“{kind.name}” takes no {name}. Its options: {', '.join(kind.options) or 'none'}.")
        self.kind, self.option = kind, name


@dataclass(frozen=True, slots=True)
class Exported:
    # The one that was named comes last.
    paths: tuple[Path, ...]
    facts: tuple[str, ...]


def export(
    document: Scenario | Board | Overlay,
    out: Path,
    kind_id: str | None,
    given: Mapping[str, Any],
    force: bool = False,
    progress: Progress | None = None,
) -> Exported:
    scenario = _scenario(document)
    kind = kind_for(scenario, out, kind_id)
    options = _options(kind, given)
    if options.side is not None:
        options = replace(options, side=id_meant(options.side, scenario.sides))
    require_room(out)
    ensure_application()
    plan = kind.plan(scenario, options)
    made = plan.files(out, progress or unwatched)
    write_files(made, made if force else ())
    return Exported(tuple(made), tuple(plan.facts))


def kind_for(scenario: Scenario, out: Path, kind_id: str | None) -> Kind:
    suffix = out.suffix.lower()
    if kind_id is None:
        for kind in (*suited(scenario), *KINDS.values()):
            if kind.suffix == suffix:
                return kind
        endings = ", ".join(dict.fromkeys(kind.suffix for kind in KINDS.values()))
        raise FileError(out, f"the name of an export ends in one of {endings}")
    if (kind_id := meant(kind_id, KINDS)) not in KINDS:
        raise InputError(f"There is no kind of export {kind_id!r}. {choices(kind_id, KINDS)}")
    kind = KINDS[kind_id]
    if kind.suffix != suffix:
        raise FileError(out, f"for “{kind.name}” the name should end in {kind.suffix}")
    return kind


def _scenario(document: Scenario | Board | Overlay) -> Scenario:
    if isinstance(document, Overlay):
        raise InputError("An overlay is not exported alone. Lay it on a map, and print the counter sheets.")
    if isinstance(document, Board):
        return Scenario(title=document.name, ruleset=next(iter(RULESETS)), map=layout_of(document))
    return document


def _options(kind: Kind, given: Mapping[str, Any]) -> Options:
    values: dict[str, Any] = {}
    for name, value in given.items():
        if name not in kind.options:
            raise NoSuchOption(kind, name)
        if value is not None:
            values[name] = _value(name, value)
    return Options(**values)


def _value(name: str, value: object) -> object:
    """Lengths and lists may be given as on the command line."""
    if isinstance(value, str) and name in _LENGTHS:
        return millimetres(value)
    if isinstance(value, str) and name == "hexes":
        # Each is a run of labels, or a range.
        return tuple(filter(str.strip, re.split("[,;\n]", value)))
    if isinstance(value, str) and name in _LISTS:
        return tuple(re.findall(r"[^\s,;|/]+", value.lower()))
    if name in _LISTS:
        fits = isinstance(value, Collection) and all(isinstance(each, str) for each in value)
    elif name in _LENGTHS:
        fits = isinstance(value, int | float)
    else:
        fits = isinstance(value, str if name == "side" else type(getattr(Options(), name)))
    if not fits:
        raise InputError(f"The option {name} cannot be {value!r}.")
    return as_id(value) if isinstance(value, str) else value
