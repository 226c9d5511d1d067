"""A designer's whole job, by clicks, drags and keys alone."""

from PySide6.QtWidgets import QWidget

from hexwright.hexes.geometry import corners
from tests.play.driver import play_by_clicks
from tests.window.user import choose, click, fill_in, press_button


def seats(**players):
    def answer(dialog):
        for side, player in players.items():
            choose(dialog.findChild(QWidget, f"seat:{side}"), player)
        fill_in(dialog.findChild(QWidget, "seed"), 7)
        press_button(dialog, "Start")

    return answer


def test_from_a_blank_map_to_a_result(user, qtbot, tmp_path):
    user.new_scenario(8, 8, "Relay Station")

    user.take("terrain", "forest")
    user.drag("0203", "0205")
    user.take("terrain", "water")
    user.drag("0703", "0704")
    user.take("hexsides", "ridge")
    user.drag(*corners(user.hex("0605"))[:3])
    user.take("links", "road")
    user.drag("0408", "0401")

    user.outline("Main force", 1)
    fill_in(user.field("groups.1.name"), "Garrison")
    click(user.field("groups.1.budgets.add"))
    choose(user.field("groups.1.budgets.0.currency"), "Infantry squads")
    fill_in(user.field("groups.1.budgets.0.amount"), 3)
    click(user.field("groups.1.paint"))
    user.drag("0302", "0602")
    user.take("buildings", "admin")
    user.drag("0401")
    fill_in(user.field("groups.1.units.0.name"), "Relay")

    user.outline("Main force")
    fill_in(user.field("groups.0.name"), "Raiders")
    click(user.field("groups.0.budgets.add"))
    fill_in(user.field("groups.0.budgets.0.amount"), 2)
    click(user.field("groups.0.paint"))
    user.drag("0208", "0708")
    user.take("units", "heavy_tank")
    user.drag("0704")

    user.outline("Add a victory level")
    fill_in(user.field("victory.levels.0.name"), "Relay silenced")
    choose(user.field("victory.levels.0.when.conditions.0.units.whose"), "Relay in 0401")
    user.outline("Add a victory level")
    click(user.field("victory.levels.1.when.conditions.0.remove"))
    user.outline("Victory")
    click(user.field("victory.last_turn.on"))

    assert user.problems() == ["forbidden-terrain"]
    user.click_problem("forbidden-terrain")
    assert user.field("groups.0.units.0.type").currentText() == "Heavy Tank"
    user.tool_bar("tool.select")
    user.drag("0704", "0407")
    assert user.problems() == []

    designed = user.scenario
    with user.answering(user.naming(tmp_path / "relay")):
        user.keys("Ctrl+S")
    user.keys("Ctrl+W")
    assert user.window.start.isVisible()
    user.open(tmp_path / "relay.hwscenario")
    assert user.scenario == designed
    assert (user.terrain("0204"), user.hexmap.feature(user.side("0605", "0604"))) == ("forest", "ridge")
    assert user.hexmap.links(user.side("0404", "0405")) == ("road",)
    assert user.units() == [("admin", "0401"), ("heavy_tank", "0407")]
    assert [zone.name for zone in user.scenario.zones] == ["Defender set-up", "Attacker set-up"]

    with user.answering(seats(attacker="A person", defender="The standard bot")):
        user.keys("F5")
    screen = user.window.playing
    play_by_clicks(qtbot, screen)
    result = screen.match.status.result
    relay_stands = any(
        token.counter.silhouette == "admin" for token in screen.view.tokens.stack(user.hex("0401"))
    )
    assert result.finished
    assert (result.winner, result.level) == (
        ("defender", "Defender wins") if relay_stands else ("attacker", "Relay silenced")
    )


def test_a_play_test_has_unsaved_edits_and_leaves_the_document_alone(basic, qtbot):
    basic.take("terrain", "town")
    basic.drag("0820")
    basic.drag("0819")
    basic.keys("Ctrl+Z")
    scenario, history = basic.scenario, basic.document.history
    with basic.answering(seats(attacker="A person", defender="A person")):
        basic.keys("F5")
    screen = basic.window.playing
    assert screen.view.hexmap.terrain[basic.hex("0820")] == "town"
    basic.keys("Ctrl+Z", "E", "Shift+F5")
    assert basic.window.is_editing
    assert basic.scenario is scenario
    assert (history.index(), history.count(), basic.document.is_modified) == (1, 2, True)
    basic.keys("Ctrl+Y")
    assert basic.terrain("0819") == "town"
