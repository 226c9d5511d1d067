"""A short run of the monkey; `benchmarks/monkey.py` makes the long one. And what it has found."""

from PySide6.QtCore import Qt, QTimer

from hexwright.model.problems import Where
from hexwright.rulesets import RULESETS
from hexwright.widgets.bookshelf import Bookshelf
from tests.window.chunks import share_chunks
from tests.window.monkey.pen import by_game
from tests.window.monkey.run import Monkey
from tests.window.user import NEVER_MS, settle


def test_random_gestures_raise_nothing_but_what_is_planted(qapp, tmp_path, monkeypatch):
    monkeypatch.setattr(Bookshelf, "_drawing", lambda shelf: iter(()))
    monkeypatch.setattr("hexwright.widgets.validation._PAUSE_MS", NEVER_MS)
    share_chunks(monkeypatch)

    def planted():
        raise LookupError("planted in a slot")

    def watch(monkey):
        if monkey.made == 5:
            QTimer.singleShot(0, planted)

    monkey = Monkey(tmp_path, seed=1, spell=15, watch=watch, modes=("editor",)).run(45)
    assert [kind for kind, _ in monkey.faults] == ["LookupError"], "\n".join(monkey.faults.values())
    assert {screen.split()[0] for screen in monkey.reached["screens"]} >= RULESETS.keys()


def test_the_overlays_may_be_in_front_as_a_table_comes_forward(user):
    user.load(by_game()["diceland"][0])
    user.blank_scenario(4, 4)
    user.palette_tab("Overlays")
    user.keys("Ctrl+Tab")
    assert user.document.rules.on_table and not user.editor.pieces.overlays.isVisible()


def test_a_section_with_nothing_to_add_has_no_plus(user):
    user.load(by_game()["shellshock"][0])
    tree = user.editor.outline
    for section, menu in tree.adders.items():
        for item in (tree.topLevelItem(row) for row in range(tree.topLevelItemCount())):
            if item.text(0) == section:
                assert bool(tree.itemWidget(item, 2)) == any(each.isVisible() for each in menu.actions())


def test_a_command_does_not_run_in_the_moment_before_it_is_greyed_out(blank):
    blank.keys("Ctrl+A")
    blank.document.select_hexes(())
    action = blank.window.commands["edit.duplicate"]
    assert action.isEnabled()
    action.trigger()
    assert blank.window.toolbox.clip is None


def test_tab_through_the_scenario_list_keeps_the_chosen_counter(blank):
    blank.take("units", "heavy_tank")
    blank.drag("0202")
    ((_, unit),) = blank.scenario.units()
    blank.document.select(chosen := Where(part="unit", id=unit.id))
    blank.editor.outline.rebuild()
    blank.editor.outline.setFocus(Qt.FocusReason.TabFocusReason)
    settle()
    assert blank.document.selection == chosen
