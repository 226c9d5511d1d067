"""Sending an export's pages to a printer, at true scale."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import CancelledError
from functools import partial

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from ...edits.tracing.looks import Progress
from ...formats.exports.kind import Plan
from ...formats.paper import MM, Page, load_paper, send
from ...model.errors import InputError
from ...model.scenario import Scenario
from ..labels import warn
from ..tracing.jobs import wait_for
from .request import DRAWING, Request

_OPTION = QPrintDialog.PrintDialogOption


def print_out(parent: QWidget, scenario: Scenario, request: Request) -> bool:
    """False if the user cancels, or has been told why it cannot be done."""
    try:
        plan = wait_for(parent, "Laying out the pages…", partial(_planned, scenario, request))
        printer = plan and _choose_printer(parent, scenario.title, plan)
        if not (plan and printer):
            return False
        _require_paper(printer, plan.pages[0])
        return bool(wait_for(parent, "Printing…", partial(_send, _wanted(plan.pages, printer), printer)))
    except InputError as error:
        warn(parent, "Cannot print", str(error))
    except OSError as error:
        warn(parent, "Cannot print", f"The printer did not take the job: {error}.")
    return False


def _planned(scenario: Scenario, request: Request, progress: Progress) -> Plan:
    with DRAWING:
        return request.plan(scenario)


def _choose_printer(parent: QWidget, title: str, plan: Plan) -> QPrinter | None:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(title)
    printer.setCreator("Hexwright")
    printer.setDuplex(QPrinter.DuplexMode.DuplexLongSide if plan.duplex else QPrinter.DuplexMode.DuplexNone)
    load_paper(printer, plan.pages[0].size)
    dialog = QPrintDialog(printer, parent)
    dialog.setOptions(_OPTION.PrintToFile | _OPTION.PrintPageRange | _OPTION.PrintCollateCopies)
    dialog.setMinMax(1, len(plan.pages))
    accepted = dialog.exec()
    dialog.setParent(None)
    return printer if accepted else None


def _require_paper(printer: QPrinter, page: Page) -> None:
    """A printer would otherwise cut the page down to its own paper."""
    short, long = sorted((page.size.width() / MM, page.size.height() / MM))
    if not printer.setPageSize(QPageSize(QSizeF(short, long), QPageSize.Unit.Millimeter)):
        raise InputError(f"This printer has no paper of {short:.0f} by {long:.0f} mm. Choose another size.")


def _wanted(pages: Sequence[Page], printer: QPrinter) -> list[Page]:
    ranges = printer.pageRanges()
    chosen = [page for number, page in enumerate(pages, 1) if ranges.isEmpty() or ranges.contains(number)]
    if not chosen:
        raise InputError(f"None of those pages is among the {len(pages)} that there are.")
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        chosen.reverse()
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    return chosen * copies if printer.collateCopies() else [page for page in chosen for _ in range(copies)]


def _send(pages: Sequence[Page], printer: QPrinter, progress: Progress) -> bool:
    def follow(done: int, total: int) -> None:
        try:
            progress(done / total)
        except CancelledError:
            printer.abort()
            raise

    with DRAWING:
        send(pages, printer, follow)
    return True
