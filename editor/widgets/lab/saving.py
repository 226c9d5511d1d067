"""The lab's report and its table of games, as files."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QFileDialog, QWidget

from ...art.charts.figure import Figure
from ...balance.rows import Rows
from ...formats.report import report_pdf
from ...model import files
from ...model.errors import InputError
from ...model.scenario import Scenario
from ..labels import warn
from ..tracing.jobs import wait_for
from .bench import Bench


def save_report(
    parent: QWidget, bench: Bench, fitted: Figure | None, base: Scenario, folder: Path
) -> Path | None:
    """Of everything that the lab holds."""
    studies = [each for each in (bench.games, bench.sweep, bench.comparison) if each]
    stale = [each.shown for each in studies if each.basis.is_stale(base)]
    tally, sweep = bench.tally, bench.sweep.shown if bench.sweep else None
    comparison = bench.comparison.shown if bench.comparison else None
    paper = "letter" if QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem else "a4"

    def write(path: Path) -> bool:
        data = wait_for(
            parent,
            "Drawing the report…",
            lambda _: report_pdf(tally, sweep, comparison, stale=stale, fitted=fitted, paper=paper),
        )
        if data:
            files.write_bytes(data, path)
        return bool(data)

    return _save(parent, "Save the report", "PDF files", folder / f"{_stem(base)} balance.pdf", write)


def save_rows(parent: QWidget, rows: Rows, base: Scenario, folder: Path) -> Path | None:
    def write(path: Path) -> bool:
        rows.save(path)
        return True

    return _save(parent, "Save the games", "CSV files", folder / f"{_stem(base)} games.csv", write)


def _stem(scenario: Scenario) -> str:
    return re.sub(r'[<>:"/\\|?*\x00-\x1f]+', " ", scenario.title).strip(" .")[:80] or "Untitled"


def _save(parent: QWidget, title: str, kind: str, usual: Path, write: Callable[[Path], bool]) -> Path | None:
    dialog = QFileDialog(parent, title, filter=f"{kind} (*{usual.suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(usual.suffix[1:])
    dialog.selectFile(str(usual))
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        return None
    path = Path(dialog.selectedFiles()[0])
    if path.suffix.lower() != usual.suffix:
        # A slip must not put a report in place of a scenario.
        warn(parent, "Cannot save there", f"The name must end in {usual.suffix}, and {path.name} does not.")
        return None
    try:
        return path if write(path) else None
    except (InputError, OSError) as error:
        warn(parent, "Cannot save", str(error))
        return None
