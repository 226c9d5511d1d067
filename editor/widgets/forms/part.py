"""How a kind of scenario part shows in the Scenario list and in Properties."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtWidgets import QWidget

from ...edits.paths import Path
from ...engine.ruleset import Ruleset
from ...engine.survey import Survey
from ...model.problems import Part, Where
from ...model.scenario import Scenario
from .form import Form


@dataclass(frozen=True, slots=True)
class PartForm:
    part: Part
    title: str
    build: Callable[[Form, Path], QWidget]
    # An icon's name; a part with a colour shows that instead.
    picture: str
    # Such as "Add a zone", and the edit that does it.
    add_label: str = ""
    add: Callable[[Scenario, Ruleset], tuple[Scenario, Where]] | None = None
    # Its line in the list.
    text: Callable[[Survey, Any], str] = lambda survey, item: item.name
