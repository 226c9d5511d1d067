"""The editors of unit types that are more than a few figures. This is the one place that lists them."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QWidget

from ...edits.paths import Path
from ...model.diceland.dice import Die
from ...model.shellshock.sheet import RecordSheet
from ..diceland.dice import die_form
from ..shellshock.editor import sheet_form
from .form import Form

# By the class of the blueprint. Each takes the path of a `UnitDesign`, whose own blueprint may still be None.
EDITORS: Mapping[type, Callable[[Form, Path], QWidget]] = {Die: die_form, RecordSheet: sheet_form}
