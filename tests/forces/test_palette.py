from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hexwright.model.forces import Unit
from hexwright.widgets.mapview.tokens import Badges
from hexwright.widgets.theme import colours
from tests.forces.hands import add_budget, drag_to_map, fits, hold_over, let_go, shown, tick, words
from tests.window.user import choose, click, fill_in, settle


def rows(user):
    return [(unit.type, unit.count, unit.budget) for unit in user.scenario.groups[0].units]


def bar_ends(user):
    bar = user.field("groups.0.budgets.0.bar")
    image = bar.grab().toImage()
    return [image.pixelColor(x, image.height() // 2).name() for x in (8, image.width() - 8)]


def test_clicks_buy_one_row_and_the_bar_turns_red_over_budget(force):
    add_budget(force, 4)
    prices = [force.field(f"groups.0.palette.{name}").text() for name in ("light_tank", "gev", "howitzer")]
    assert prices == ["½", "1", "2"]
    click(force.field("groups.0.palette.gev"))
    click(force.field("groups.0.palette.gev"))
    assert rows(force) == [("gev", 2, "armor")]
    assert "Armor units: 2 of 4 left" in words(force)
    assert bar_ends(force) == [colours().accent, colours().line]
    fill_in(force.field("groups.0.units.0.count"), 12)
    assert "Armor units: 8 over budget" in words(force)
    assert bar_ends(force) == [colours().error] * 2
    choose(force.field("groups.0.palette.payer"), "Free")
    assert force.field("groups.0.palette.gev").text() == "free"
    click(force.field("groups.0.palette.gev"))
    assert rows(force) == [("gev", 12, "armor"), ("gev", 1, None)]
    click(force.field("groups.0.budgets.0.remove"))
    assert rows(force) == [("gev", 12, None), ("gev", 1, None)]


def test_a_drag_shows_a_ghost_and_is_one_step(force):
    add_budget(force, 6)
    before, steps = force.scenario, force.steps()
    button = hold_over(force, "groups.0.palette.howitzer", "0202", "0504")
    (ghost,) = force.canvas.ghost.look.tokens
    assert (ghost.counter.title, ghost.at) == ("HWZ", force.hex("0504"))
    assert force.canvas.note.text() == "Armor units: 4 of 6 left"
    assert force.document.scenario is before
    let_go(force, button, "0504")
    assert (force.units(), rows(force)) == ([("howitzer", "0504")], [("howitzer", 1, "armor")])
    assert force.steps() == [*steps, "Place Howitzer"]
    assert not force.canvas.ghost.look.tokens and not force.canvas.note.isVisible()
    force.keys("Ctrl+Z")
    assert force.scenario == before

    button = hold_over(force, "groups.0.palette.gev", "0303")
    QTest.keyClick(button, Qt.Key.Key_Escape)
    assert not force.canvas.ghost.look.tokens
    let_go(force, button, "0303")
    button = hold_over(force, "groups.0.palette.gev", "0303")
    let_go(force, button, (-900, -900))
    assert force.scenario == before


def test_unplaced_units_are_deployed_a_counter_at_a_time(force):
    choose(force.field("groups.0.units.add"), "Infantry")
    fill_in(force.field("groups.0.units.0.count"), 5)
    drag_to_map(force, "groups.0.units.0.counter", "0101")
    assert [(unit.count, bool(unit.at)) for unit in force.scenario.groups[0].units] == [(3, True), (2, False)]
    drag_to_map(force, "groups.0.units.1.counter", "0202")
    assert force.units() == [("infantry", "0101"), ("infantry", "0202")]
    assert "Infantry ×3, in 0101\nInfantry ×2, in 0202" in words(force)


def test_many_placed_counters_fold_away_and_a_heap_is_marked(force):
    frame, group = force.hexmap.frame, force.scenario.groups[0]
    units = [
        Unit(id=f"gev-{n}", type="gev", count=n, at=frame.spot(force.hex(f"0{n}01"))) for n in range(1, 10)
    ]
    force.document.commit("Set up", force.scenario.changed(groups=[group.changed(units=units)]))
    settle()
    assert [shown(force, label) for label in ("0101", "0301")] == [
        [("GEV", Badges())],
        [("GEV", Badges(copies="×3"))],
    ]
    assert "GEV, in 0101" not in words(force)
    click(force.field("groups.0.placed"))
    assert "GEV, in 0101" in words(force)


def test_a_train_comes_as_two_counters_along_the_track(force):
    force.take("links", "rail")
    force.drag("0302", "0303", "0304")
    choose(force.field("groups.0.palette.shelf"), "Trains")
    drag_to_map(force, "groups.0.palette.train", "0304")
    assert [unit.at.cell.row for unit in force.scenario.groups[0].units] == [4, 3]
    assert "Train front, in 0304\nTrain rear, in 0303" in words(force)
    choose(force.field("groups.0.units.add"), "Train")
    assert rows(force) == [("train", 1, None)] * 4


def test_a_budget_has_caps_prices_cargo_and_lists(force):
    def budget():
        return force.scenario.groups[0].budgets[0]

    add_budget(force, 25)
    tick(force.field("groups.0.budgets.0.types"), "howitzer")
    assert (budget().allow, budget().deny) == ((), ("howitzer",))
    click(force.field("groups.0.budgets.0.more"))
    choose(force.field("groups.0.budgets.0.caps.add"), "GEV-PC")
    fill_in(force.field("groups.0.budgets.0.caps.gev_pc"), 1)
    choose(force.field("groups.0.budgets.0.cargo.add"), "GEV-PC")
    choose(force.field("groups.0.budgets.0.prices.add"), "Truck")
    box = force.field("groups.0.budgets.0.prices.truck")
    fill_in(box, "0.25")
    assert force.field("groups.0.palette.truck").text() == "¼"
    fill_in(box, "0/0")
    QTest.keyClick(box, Qt.Key.Key_Return)
    assert box.text() == "1/4"
    assert (budget().caps, budget().prices) == ({"gev_pc": 1}, {"truck": "1/4"})
    assert (budget().cargo["gev_pc"].type, budget().cargo["gev_pc"].count) == ("infantry", 3)
    click(force.field("groups.0.palette.gev_pc"))
    assert "Over the cap" not in words(force)
    click(force.field("groups.0.palette.gev_pc"))
    assert "Over the cap: GEV-PC." in words(force) and fits(force)
    click(force.field("groups.0.budgets.0.caps.gev_pc.remove"))
    click(force.field("groups.0.budgets.0.only"))
    assert not budget().caps and not budget().deny
    assert "truck" in budget().allow and "howitzer" not in budget().allow


def test_packages_exclude_each_other_and_are_marked_on_the_map(force):
    add_budget(force, 6)
    click(force.field("groups.0.choices.add"))
    fill_in(force.field("groups.0.choices.0.packages.1.name"), "Guns")
    choose(force.field("groups.0.choices.0.packages.0.units.add"), "Laser Tower")
    choose(force.field("groups.0.palette.into"), "A: Package 1")
    click(force.field("groups.0.palette.gev"))
    choose(force.field("groups.0.palette.into"), "B: Guns")
    drag_to_map(force, "groups.0.palette.howitzer", "0404")
    # The dearer package, not both.
    assert "Armor units: 4 of 6 left" in words(force)
    assert shown(force, "0404") == [("HWZ", Badges(package="B"))]
    assert "only with “Guns”" in force.canvas.tokens.stack(force.hex("0404"))[0].summary
    click(force.field("groups.0.choices.0.packages.1.budgets.add"))
    assert "It has Howitzer and 6 armor units." in words(force) and fits(force)
    click(force.field("groups.0.choices.0.packages.1.remove"))
    assert [each[0] for each in rows(force)] == ["laser_tower", "gev"]
    assert len(force.scenario.groups[0].budgets) == 1
    choose(force.field("groups.0.palette.into"), "In no package")
    click(force.field("groups.0.palette.heavy_tank"))
    choose(force.field("groups.0.budgets.0.package"), "A: Package 1")
    assert [unit.package for unit in force.scenario.groups[0].units] == ["package"] * 3
    click(force.field("groups.0.choices.0.remove"))
    assert (rows(force), force.scenario.groups[0].choices) == ([], ())
