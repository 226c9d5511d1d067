import subprocess
import threading
from dataclasses import replace

import pytest
from PySide6.QtGui import QImage, QPageRanges
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox, QWidget

from hexwright.formats.exports.kind import Plan
from hexwright.formats.exports.kinds import KINDS, suited
from hexwright.model.patches import Change
from hexwright.model.scenario import Parameter, Variant
from hexwright.widgets.document import Document
from hexwright.widgets.export.request import DRAWING
from tests.export.samples import marked
from tests.printing.proofs import needs_poppler, scenario
from tests.window.user import choose, click, click_item, fill_in, press_button


@pytest.fixture
def user(launch, monkeypatch):
    monkeypatch.setattr("hexwright.widgets.export.preview._PAUSE_MS", 0)
    # So that a slow machine shows no progress dialog for a test to trip over.
    monkeypatch.setattr("hexwright.widgets.tracing.jobs.MOMENT_SECONDS", 60)
    night = Variant(id="night", name="Night", changes=(Change(at=("briefing",), to="It is dark."),))
    yield launch(lambda user: user.window.edit(Document(marked().changed(variants=(night,)))))
    # A preview that was overtaken may still be drawing.
    with DRAWING:
        pass


def control(dialog, name):
    (found,) = [
        each for each in dialog.findChildren(QWidget) if each.accessibleName() == name and each.isVisible()
    ]
    return found


def pick(dialog, name):
    (item,) = [each for each in map(dialog.kinds.item, range(dialog.kinds.count())) if each.text() == name]
    click_item(dialog.kinds, item)


def settled(user, dialog):
    user.qtbot.waitUntil(lambda: dialog.preview.is_settled, timeout=30_000)
    return dialog.facts.text()


def test_a_selection_is_measured_exported_and_exported_again(user, tmp_path):
    path = tmp_path / "part 1.2.png"
    user.document.select_hexes([user.hex("0101"), user.hex("0102")])

    def answer(dialog):
        fill_in(control(dialog, "Resolution"), 50)
        assert settled(user, dialog).startswith("231 by 225 pixels")
        click(control(dialog, "Selected hexes only"))
        assert settled(user, dialog).startswith("58 by 100 pixels")
        shown = dialog.preview.sheet.pixmap()
        assert shown.width() / shown.height() == pytest.approx(0.577, abs=0.01)
        assert not dialog.print_button.isEnabled()
        click(dialog.save_button)

    with user.answering(answer, user.naming(tmp_path / "part 1.2")):
        user.menu("File", "Export", "PNG image…")
    first = QImage(str(path))
    assert (first.width(), first.height()) == (58, 100)
    user.keys("Ctrl++", "Ctrl+E")
    assert QImage(str(path)) == first
    user.document.commit("Drop the swamp", user.scenario.changed(map=scenario(5, 4).map))
    user.keys("Ctrl+E")
    assert QImage(str(path)) != first

    path.write_text("Retouched")
    with user.answering(lambda box: press_button(box, "Cancel")):
        user.keys("Ctrl+E")
    assert path.read_text() == "Retouched"


def test_a_parameter_is_set_for_the_export_alone(user, tmp_path):
    tanks, guns = (Parameter(id=name.lower(), name=name, value=3, highest=99) for name in ("Tanks", "Guns"))
    siege = Variant(id="siege", name="Siege", changes=(Change(at=("parameters",), to=[guns.model_dump()]),))
    user.document.commit("Numbers", user.scenario.changed(parameters=(tanks,), variants=(siege,)))

    def answer(dialog):
        setup = dialog.findChild(QComboBox, "setup")
        box = control(dialog, "Tanks")
        fill_in(box, 77)
        pick(dialog, "Poster map")
        assert not box.isVisible()
        pick(dialog, "Markdown text")
        choose(setup, "Siege")
        settled(user, dialog)
        assert dialog.request.values == () and control(dialog, "Guns").value() == 3
        choose(setup, "As written")
        setup.setFocus()
        dialog.focusNextChild()
        assert dialog.focusWidget() is control(dialog, "Tanks")
        settled(user, dialog)
        click(dialog.save_button)

    with user.answering(answer, user.naming(tmp_path / "card")):
        user.menu("File", "Export", "Markdown text…")
    assert "| Tanks | 77 |" in (tmp_path / "card.md").read_text()
    assert user.scenario.parameters == (tanks,)


def test_every_kind_has_a_preview_and_the_choices_are_remembered(user):
    def tour(dialog):
        click(control(dialog, "Save ink"))
        for kind in suited(user.scenario):
            pick(dialog, kind.name)
            assert settled(user, dialog) and not dialog.fault.isVisible(), kind.id
            preview = dialog.preview
            assert (
                "Title" in preview.text.toPlainText() if preview.text.isVisible() else preview.sheet.pixmap()
            )
        for each in dialog.findChildren(QWidget):
            if isinstance(each, QAbstractButton | QComboBox | QAbstractSpinBox) and each.accessibleName():
                assert each.toolTip() or each.parent().toolTip(), each.accessibleName()
        pick(dialog, "Markdown text")
        choose(dialog.findChild(QComboBox, "setup"), "Night")
        choose(control(dialog, "Copy for"), "Blue")
        settled(user, dialog)
        assert "It is dark." in dialog.preview.text.toPlainText()
        assert "The copy for Blue" in dialog.preview.text.toPlainText()
        pick(dialog, "Poster map")
        choose(control(dialog, "Paper"), "Letter")
        choose(control(dialog, "Unit"), "Inches")
        fill_in(control(dialog, "Hex size"), 3)
        click(control(dialog, "Hex numbers"))
        assert "Letter.\nHexes are 76.2 mm (3 in)" in settled(user, dialog)
        click(dialog.preview.next)
        assert dialog.preview.caption.text().startswith("Page 2 of")
        press_button(dialog, "Cancel")

    def again(dialog):
        assert dialog.kinds.currentItem().text() == "Poster map"
        assert control(dialog, "Hex size").text() == "3.000 in"
        assert not control(dialog, "Hex numbers").isChecked()
        pick(dialog, "Counter sheets")
        assert (dialog.request.options.hex_size, dialog.request.options.paper) == (
            pytest.approx(76.2),
            "letter",
        )
        pick(dialog, "Scenario booklet")
        for part in ("Scenario card", "Record sheets", "Reference sheet"):
            click(control(dialog, part))
        settled(user, dialog)
        assert "nothing to print" in dialog.fault.text() and not dialog.save_button.isEnabled()
        dialog.reject()

    for answer in (tour, again):
        with user.answering(answer):
            user.keys("Ctrl+Shift+E")


def test_cancelling_a_long_export_writes_nothing(user, tmp_path, monkeypatch):
    stopped = threading.Event()

    def endless(out, progress):
        try:
            while not stopped.wait(0.005):
                progress(1, 2)
        finally:
            stopped.set()

    monkeypatch.setitem(KINDS, "md", replace(KINDS["md"], planner=lambda *_: Plan(endless)))
    monkeypatch.setattr("hexwright.widgets.tracing.jobs.MOMENT_SECONDS", 0)

    def answer(dialog):
        click(dialog.save_button)
        assert dialog.isVisible()
        dialog.reject()

    def cancel(progress):
        user.qtbot.waitUntil(lambda: progress.value() == 50)
        press_button(progress, "Cancel")

    try:
        with user.answering(answer, user.naming(tmp_path / "card.md"), cancel):
            user.menu("File", "Export", "Markdown text…")
        assert stopped.wait(10) and not list(tmp_path.glob("*.*"))
    finally:
        stopped.set()


@needs_poppler
def test_the_chosen_pages_go_to_the_printer(user, tmp_path, monkeypatch):
    def to_a_file(dialog):
        printer = dialog.printer()
        printer.setOutputFileName(str(tmp_path / "spool.pdf"))
        printer.setPageRanges(QPageRanges.fromString("2"))
        return 1

    monkeypatch.setattr(QPrintDialog, "exec", to_a_file)

    def answer(dialog):
        pick(dialog, "Counter sheets")
        choose(control(dialog, "Paper"), "A3")
        click(dialog.print_button)

    with user.answering(answer):
        user.keys("Ctrl+P")
    read = subprocess.run(
        ["pdftotext", "-bbox", tmp_path / "spool.pdf", "-"], capture_output=True, text=True
    ).stdout
    assert read.count("<page ") == read.count('<page width="842.000000" height="1191.000000"') == 1
    assert ">backs<" in read
