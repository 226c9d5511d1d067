from hypothesis import given
from hypothesis import strategies as st

from hexwright.edits.deployments import save_charged
from hexwright.edits.items import new_scenario
from hexwright.edits.units import add_more, deploy
from hexwright.engine.accounts import account
from hexwright.engine.survey import Survey
from hexwright.maps.assemble import assemble, layout_of
from hexwright.model.board import blank_board
from hexwright.model.forces import Budget, Unit
from hexwright.rulesets.ogre import OGRE
from hexwright.widgets.mapview.tokens import Badges
from tests.forces.hands import add_budget, drag_to_map, fits, shown, words
from tests.window.user import choose, click, fill_in

GHOST = Badges(ghost=True)


def pieces(user):
    frame = user.hexmap.frame
    (deployment,) = user.scenario.deployments
    return [(it.type, it.budget, it.at and frame.label(frame.hex(it.at))) for it in deployment.pieces]


def test_bought_units_are_saved_shown_edited_and_deleted(force):
    add_budget(force, 6)
    choose(force.field("groups.0.units.add"), "Command Post")
    drag_to_map(force, "groups.0.palette.howitzer", "0202")
    drag_to_map(force, "groups.0.palette.gev", "0303")
    click(force.field("groups.0.suggest"))
    assert pieces(force) == [("howitzer", "armor", "0202"), ("gev", "armor", "0303")]
    assert [unit.type for _, unit in force.scenario.units()] == ["command_post"]
    assert shown(force, "0202") == [("HWZ", GHOST)]
    assert "Armor units: 3 of 6 left" in words(force)

    force.drag("0202", "0204", "0205")
    drag_to_map(force, "deployments.0.forces.0.units.command-post", "0101")
    drag_to_map(force, "deployments.0.forces.0.palette.light_tank", "0606")
    force.drag("0303")
    force.keys("Del")
    assert pieces(force) == [
        ("howitzer", "armor", "0205"),
        ("command_post", None, "0101"),
        ("light_tank", "armor", "0606"),
    ]
    assert force.scenario.groups[0].units[0].at is None
    click(force.field("deployments.0.list"))
    fill_in(force.field("deployments.0.pieces.2.at"), "0707")
    assert shown(force, "0707") == [("LT", GHOST)] and fits(force)

    fill_in(force.field("deployments.0.name"), "Hedgehog")
    force.outline("Main force")
    assert not list(force.canvas.tokens)
    assert "Armor units: 6 of 6 left" in words(force)
    force.outline("Hedgehog")
    assert len(list(force.canvas.tokens)) == 3
    force.keys("Del")
    assert not force.scenario.deployments and not list(force.canvas.tokens)


def test_a_deployment_takes_packages_lays_craters_and_buys_what_enters(force):
    click(force.field("groups.0.choices.add"))
    choose(force.field("groups.0.choices.0.packages.0.units.add"), "Laser")
    choose(force.field("groups.0.choices.0.packages.1.units.add"), "Laser Tower")
    click(force.field("groups.0.terrain.add"))
    force.outline("Attacker")
    click(force.field("sides.0.add-force"))
    choose(force.field("groups.2.arrival"), "Enters during play")
    add_budget(force, 4, group=2)
    force.outline("Add a suggested deployment")
    click(force.field("deployments.0.forces.0.units.laser"))
    assert [each[0] for each in pieces(force)] == ["laser"]
    choose(force.field("deployments.0.forces.0.choices.0"), "Package 2")
    drag_to_map(force, "deployments.0.forces.0.units.laser-tower", "0202")
    drag_to_map(force, "deployments.0.forces.0.terrain.craters", "0404")
    click(force.field("deployments.0.forces.2.palette.gev"))
    assert pieces(force) == [("laser_tower", None, "0202"), ("gev", "armor", None)]
    assert shown(force, "0404") == [("CRATER", GHOST)]
    assert force.field("deployments.0.forces.0.terrain.craters").text() == "2 left"
    assert force.scenario.deployments[0].packages == {"attacker-main-force": ("package-2",)}


@given(st.lists(st.tuples(st.sampled_from(["gev", "light_tank", "infantry"]), st.integers(1, 7)), max_size=5))
def test_deploying_and_saving_neither_make_nor_lose_units(lots):
    scenario = new_scenario("Test", "ogre", layout_of(blank_board(8, 8)))
    budget = Budget(id="points", currency="points", amount=50)
    scenario = scenario.changed(groups=[scenario.groups[0].changed(budgets=[budget])])
    for kind, count in lots:
        unit = Unit(id=kind, type=kind, count=count, budget=budget.id)
        scenario = add_more(scenario, scenario.groups[0].id, unit)
    frame = assemble(scenario.map).frame
    for unit, at in zip(scenario.groups[0].units, frame, strict=False):
        scenario = deploy(scenario, unit.id, 4, frame.spot(at))
    saved, _ = save_charged(scenario, "attacker", lambda kind: OGRE.catalogue[kind].most)
    cost = sum({"gev": 6, "light_tank": 3, "infantry": 2}[kind] * count for kind, count in lots)
    assert account(Survey(scenario, OGRE), scenario.groups[0], budget).spent == cost
    assert account(Survey(saved, OGRE), saved.groups[0], budget, saved.deployments[0]).spent == cost
    assert all(piece.count <= OGRE.catalogue[piece.type].most for piece in saved.deployments[0].pieces)
    assert not any(unit.at for _, unit in saved.units())
