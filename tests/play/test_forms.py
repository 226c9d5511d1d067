"""The editor's controls for what only a play-test shows: players and camouflage."""

from hexwright.model.problems import Where
from tests.window.conftest import blank, launch, user  # noqa: F401
from tests.window.user import choose, click, fill_in


def test_players_are_added_given_forces_renamed_and_removed(blank):  # noqa: F811
    blank.outline("Attacker")
    click(blank.field("sides.0.players.add"))
    assert blank.scenario.sides[0].players == ("Player 1", "Player 2")
    blank.outline("Main force")
    choose(blank.field("groups.0.player"), "Player 2")
    blank.outline("Attacker")
    fill_in(blank.field("sides.0.players.1"), "South")
    assert (blank.scenario.sides[0].players[1], blank.scenario.groups[0].player) == ("South", "South")
    blank.tool_bar("edit.undo")
    assert blank.scenario.groups[0].player == "Player 2"
    click(blank.field("sides.0.players.1.remove"))
    assert (blank.scenario.sides[0].players, blank.scenario.groups[0].player) == (("Player 1",), "")


def test_a_force_is_camouflaged_until_a_turn(blank):  # noqa: F811
    blank.outline("Main force")
    click(blank.field("groups.0.camouflaged"))
    click(blank.field("groups.0.timed"))
    fill_in(blank.field("groups.0.uncovered"), "3")
    assert (blank.scenario.groups[0].camouflaged, blank.scenario.groups[0].uncovered) == (True, 3)
    click(blank.field("groups.0.camouflaged"))
    assert (blank.scenario.groups[0].camouflaged, blank.scenario.groups[0].uncovered) == (False, None)


def test_a_mine_is_put_beside_the_road(blank):  # noqa: F811
    blank.take("units", "mine")
    blank.drag("0303")
    blank.editor.go_to(Where(part="unit", id=blank.scenario.groups[0].units[0].id))
    click(blank.field("groups.0.units.0.stats.on_road"))
    assert blank.scenario.groups[0].units[0].stats == {"on_road": 0}
