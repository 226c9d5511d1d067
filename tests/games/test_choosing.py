"""Starting a scenario for each game, and an editor that offers only what the game plays."""

from itertools import pairwise

import pytest
from PySide6.QtWidgets import QWidget

from hexwright.checks.validate import problems
from hexwright.engine.card import card
from hexwright.engine.survey import Survey
from hexwright.model import library
from hexwright.model.forces import Group, Side, Unit
from hexwright.model.patches import patched
from hexwright.model.scenario import Scenario
from hexwright.model.walk import records
from hexwright.rulesets import RULESETS, game_for, ruleset
from tests.contract import diceland, shellshock
from tests.library.test_card import lines, record_types
from tests.window.user import choose, click, click_item, fill_in, press_button


def new(user, game, *steps):
    def answer(dialog):
        choose(dialog.game, game)
        for step in steps:
            step(dialog)
        press_button(dialog, "Create")

    with user.answering(answer):
        click(user.window.start.new_button)


def controls(user):
    return {each.objectName() for each in user.editor.properties.page.findChildren(QWidget)}


def test_a_shellshock_scenario_has_its_own_terrain_and_vehicles_that_face(user):
    offered = []
    new(user, "Shellshock", lambda dialog: offered.extend(each.key for each in dialog._tiles))
    assert user.scenario.ruleset == "shellshock" and "board g1" not in offered
    shown = {
        name
        for name in ("terrain", "links", "hexsides", "overlays", "buildings")
        if user.window.commands[f"tool.{name}"].isVisible()
    }
    assert shown == {"terrain", "links"} and not user.window.commands["add.trigger"].isVisible()
    user.take("terrain", "level_2")
    user.drag("0303")
    user.take("units", "mastiff")
    user.drag("0505")
    user.keys("S")
    user.drag("0505")
    user.keys("Z", "Z", "Shift+Z")
    choose(user.field("groups.0.units.0.turrets.turret"), "Back")
    fill_in(user.field("groups.0.units.0.stats.speed"), 4)
    ((_, unit),), (token,) = user.scenario.units(), user.canvas.tokens
    assert (user.terrain("0303"), unit.facing, unit.turrets, unit.stats) == (
        "level_2",
        1,
        {"turret": 3},
        {"speed": 4},
    )
    assert (token.counter.facing, token.counter.turrets) == (1, (4,))
    assert any(
        "facing north-east, Turret back" in each
        for each in lines(card(Survey(user.scenario, user.document.rules)))
    )
    user.outline("Main force")
    assert "groups.0.zone" in controls(user) and "groups.0.camouflaged" not in controls(user)


@pytest.mark.parametrize("game", RULESETS)
def test_the_templates_of_each_game_stand_side_by_side(user, game):
    boxes = []

    def measure(dialog):
        tiles = dialog.templates
        boxes.extend(tiles.visualItemRect(tiles.item(row)) for row in range(tiles.count()))
        assert boxes[-1].right() <= tiles.viewport().width()

    new(user, ruleset(game).name, measure)
    assert all(one.right() < other.left() for one, other in pairwise(boxes))


def test_an_empty_diceland_scenario_is_won_at_50_points(user):
    new(user, "Diceland: Ogre")
    victory = user.scenario.victory
    assert [end.right for end in victory.ends] == [50, 50]
    assert [level.winner for level in victory.levels] == ["attacker", "defender"]


def test_a_diceland_scenario_starts_on_a_table_with_a_line_for_each_side(user):
    depths = []
    new(
        user,
        "Diceland: Ogre",
        lambda dialog: click_item(dialog.maps, dialog.maps.tile("round")),
        lambda dialog: fill_in(dialog.width_box, 42),
        lambda dialog: depths.append(dialog.depth_box.value()),
    )
    assert depths == [42]
    table = user.scenario.tabletop
    assert (table.shape, table.width) == ("round", 42)
    assert [(line.side, line.bearing) for line in table.lines] == [("attacker", 180), ("defender", 0)]
    tree = user.editor.outline
    sections = [tree.topLevelItem(row).text(0) for row in range(tree.topLevelItemCount())]
    assert sections == ["Briefing", "Sides and forces", "Table", "Victory", "Rules", "Variants"]
    user.outline("Victory")
    assert "victory.preset.lead" in controls(user) and "victory.preset.hold" not in controls(user)


@pytest.mark.parametrize("game", RULESETS)
def test_what_a_game_omits_are_real_fields(game):
    kinds = {type(each) for each in records(library.scenario("basic"))} | record_types(Scenario, set())
    assert ruleset(game).omits <= {f"{kind.__name__}.{name}" for kind in kinds for name in kind.model_fields}


def test_the_validator_refuses_what_a_game_does_not_play_and_offers_to_remove_it():
    battle = shellshock.random_scenario(1)
    hidden = Group(
        id="hid", name="Ambush", side="red", camouflaged=True, units=[Unit(id="x", type="mastiff")]
    )
    (found,) = problems(battle.changed(groups=[*battle.groups, hidden]))
    assert (found.code, found.where.id) == ("not-played", "hid")
    assert "“Ambush” has camouflage, which the Shellshock rules do not play" in found.message
    mended = patched(battle.changed(groups=[*battle.groups, hidden]), found.fix.changes)
    assert not mended.groups[-1].camouflaged
    bystander = Side(id="town", name="Town", colour="#888888", neutral=True)
    assert [each.code for each in problems(battle.changed(sides=[*battle.sides, bystander]))] == [
        "not-played"
    ]
    assert [each.code for each in problems(battle.changed(ruleset="diceland"))] == ["wrong-surface"]
    assert [each.code for each in problems(diceland.random_scenario(1).changed(ruleset="ogre"))] == [
        "wrong-surface"
    ]


def test_a_board_opens_with_the_first_game_that_knows_its_terrain():
    assert game_for(library.board("g1")) == "ogre"
    assert game_for(*shellshock.random_scenario(1).map.boards) == "shellshock"
