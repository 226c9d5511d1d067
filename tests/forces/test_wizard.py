import pytest
from PySide6.QtGui import QColor

from hexwright.checks.validate import problems
from hexwright.edits.boards.plan import Plan
from hexwright.engine.match import Match
from hexwright.maps.assemble import layout_of
from hexwright.model import library
from hexwright.model.base import find
from hexwright.model.board import blank_board
from hexwright.rulesets.ogre import OGRE
from tests.window.user import click, click_item, fill_in, press_button

LAYOUTS = {
    **{
        name: layout_of(library.board(name))
        for name in library.ids("boards")
        if OGRE.suits(library.board(name))
    },
    "2x1": Plan().filled(2, 1).layout(),
    "2x2": Plan().filled(2, 2).layout(),
    "three": Plan().filled(2, 2).without((1, 0)).layout(),
    "smallest": layout_of(blank_board(8, 8)),
}


def made(template, layout):
    return find(OGRE.templates, template).scenario("Test", "ogre", LAYOUTS[layout])


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("template", [each.id for each in OGRE.templates])
def test_a_template_is_sound_and_plays(template, layout):
    scenario = made(template, layout)
    # On 8 rows a howitzer does reach the post at once, and the validator is right to warn of it.
    expected = ["early-loss"] if (template, layout) == ("attack", "smallest") else []
    assert [problem.code for problem in problems(scenario)] == expected
    if layout not in ("ogre", "g1", "2x2"):
        return
    # Whole games are played on the one map where they are quickest.
    if layout != "ogre":
        scenario = scenario.changed(victory=scenario.victory.changed(last_turn=1))
    match = Match(OGRE, scenario, seed=1)
    assert match.play_out({}).finished
    fielded = {unit.side for unit in match.state.units.values() if unit.fate != "waiting"}
    assert fielded == {side.id for side in scenario.sides}


@pytest.mark.parametrize(("layout", "maps"), [("ogre", 1), ("g1", 1), ("2x1", 2), ("three", 3), ("2x2", 4)])
def test_forces_are_the_books_for_each_map(layout, maps):
    for group in made("meeting", layout).groups:
        armor, squads = (budget.amount / maps for budget in group.budgets)
        assert 16 <= armor <= 20 and 18 <= squads <= 24
    for template, gevs, defense in (("breakthrough", 12, [6, 20]), ("raid", 10, [4, 20])):
        attackers, defenders = made(template, layout).groups
        assert [(unit.type, unit.count / maps) for unit in attackers.units] == [("gev", gevs)]
        assert [budget.amount / maps for budget in defenders.budgets] == defense


def test_a_raids_levels_follow_what_there_is_to_wreck():
    def leads(layout):
        return [level.when.conditions[0].right for level in made("raid", layout).victory.levels[:4]]

    assert leads("g1") == [150, 110, 80, 30]
    # The Ogre map has nothing but the garrison and its posts, which are worth 104.
    assert leads("ogre")[0] < 104


def test_new_starts_from_a_template_on_several_boards(user):
    def answer(dialog):
        fill_in(dialog.title, "Crossroads")
        click_item(dialog.templates, dialog.templates.tile("meeting"))
        fill_in(dialog.columns, 5)
        press_button(dialog, "Create")
        assert dialog.isVisible() and "at least 8 hexes" in dialog.preview.summary.text()
        click_item(dialog.maps, dialog.maps.tile("several"))
        fill_in(dialog.preview.names[0], "Combine")
        before = dialog.preview.picture.pixmap().toImage()
        click(dialog.preview.chips[1])
        assert dialog.preview.picture.pixmap().toImage() != before
        assert "Combine: 72 armor units, 84 infantry squads" in dialog.preview.summary.text()
        click(dialog.adjust)
        press_button(dialog, "Create")

    def green(dialog):
        dialog.setCurrentColor(QColor("#118833"))
        press_button(dialog, "OK")

    with user.answering(answer, green, lambda dialog: press_button(dialog, "Use this map")):
        click(user.window.start.new_button)
    scenario = user.scenario
    assert [(side.name, side.colour) for side in scenario.sides] == [
        ("Combine", "#b8322a"),
        ("Blue", "#118833"),
    ]
    assert (scenario.title, len(scenario.map.placements), scenario.toss) == ("Crossroads", 4, True)
    assert user.document.is_modified
