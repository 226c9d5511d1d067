"""Faults that other map editors have shipped, where no test of a feature already covers them."""

from hexwright.widgets.modes import MODES
from tests.window.monkey.pen import by_game
from tests.window.user import press_button, settle


def test_any_tool_may_be_in_hand_as_another_kind_of_document_comes_forward(blank):
    blank.window.setUpdatesEnabled(False)
    scenario, toolbox = blank.document, blank.window.toolbox
    blank.outline("Add a zone")
    toolbox.clip = toolbox.copy_of({blank.hex("0101")})
    blank.load("ogre")
    board = blank.document
    blank.load(by_game()["diceland"][0])
    table = blank.document
    for mode in MODES:
        # Each goes to a document that has no use for it, if there is one.
        others = [each for each in (board, table, scenario) if not toolbox.suits(mode, each)]
        if not others:
            continue
        blank.editor.bring_forward(table if mode == "obstacles" else scenario)
        toolbox.use(mode)
        assert toolbox.mode == mode
        blank.editor.bring_forward(others[0])
        assert toolbox.suits(toolbox.mode, blank.document)
        blank.drag(blank.canvas.mapToScene(blank.canvas.viewport().rect().center()).toTuple())
    assert not any(board.committed.units())


def test_a_cancelled_question_is_no_step_and_no_change(blank):
    blank.keys("A")
    with blank.answering(lambda dialog: press_button(dialog, "Cancel")):
        blank.drag("0303")
    assert blank.steps() == [] and not blank.document.is_modified


def test_an_export_is_the_same_at_any_zoom(blank, tmp_path, monkeypatch):
    monkeypatch.setattr("hexwright.widgets.tracing.jobs.MOMENT_SECONDS", 60)

    def export(dialog):
        dialog.kinds.setCurrentRow([kind.suffix for kind in dialog._kinds].index(".png"))
        press_button(dialog, "Export…")

    path = tmp_path / "map.png"
    blank.canvas.set_zoom(0.3)
    with blank.answering(export, blank.naming(path)):
        blank.keys("Ctrl+Shift+E")
    first = path.read_bytes()
    path.unlink()
    blank.canvas.set_zoom(2)
    settle()
    with blank.answering():
        blank.keys("Ctrl+E")
    assert path.read_bytes() == first
