import pytest

from hexwright.model.expressions import Selector
from hexwright.model.forces import Arrival, Bid, CoverEvery, OwnZone, PerHex, SetupStep, Spacing
from hexwright.model.zones import Edge
from tests.forces.hands import fits, tick, words
from tests.window.user import choose, click, fill_in

pytestmark = pytest.mark.unpainted


def test_a_force_enters_in_secret_frozen_and_dormant(force):
    choose(force.field("groups.0.arrival"), "Enters during play")
    fill_in(force.field("groups.0.arrival.turn"), 4)
    click(force.field("groups.0.arrival.secret"))
    choose(force.field("groups.0.arrival.may_wait"), "Units must enter at once")
    choose(force.field("groups.0.arrival.blocked"), "may use the nearest hex")
    click(force.field("groups.0.more"))
    click(force.field("groups.0.frozen"))
    fill_in(force.field("groups.0.moves_from"), 9)
    click(force.field("groups.0.dormant"))
    fill_in(force.field("groups.0.tags"), "Supply train, rear,, rear")
    group = force.scenario.groups[0]
    assert group.arrival == Arrival(turn=4, latest=8, may_wait=False, blocked="nearest")
    assert (group.moves_from, group.dormant, group.tags) == (9, True, ("supply-train", "rear"))
    assert fits(force)


def test_placement_rules_and_terrain_counters(force):
    for rule in (
        "Units keep apart",
        "Only so many in a hex",
        "Some units have their own zone",
        "Every hex of a zone is filled",
    ):
        choose(force.field("groups.0.constraints.add"), rule)
    choose(force.field("groups.0.constraints.0.units.kind"), "Command posts")
    fill_in(force.field("groups.0.constraints.0.distance"), 12)
    fill_in(force.field("groups.0.constraints.1.most"), 2)
    choose(force.field("groups.0.constraints.2.also"), "may also set up in")
    choose(force.field("groups.0.constraints.2.zone"), "The east edge")
    choose(force.field("groups.0.constraints.3.zone"), "The west edge")
    click(force.field("groups.0.terrain.add"))
    choose(force.field("groups.0.terrain.0.damage"), "hexes of rubble")
    fill_in(force.field("groups.0.terrain.0.count"), 5)
    group = force.scenario.groups[0]
    assert group.constraints == (
        Spacing(units=Selector(classes=("command_post",)), distance=12),
        PerHex(most=2),
        OwnZone(zone=Edge(edge="east"), also=True),
        CoverEvery(zone=Edge(edge="west")),
    )
    assert [(each.damage, each.count) for each in group.terrain] == [("rubble", 5)]
    assert fits(force)


def test_an_ogre_starts_damaged(force):
    choose(force.field("groups.0.units.add"), "Ogre Mark III")
    click(force.field("groups.0.units.0.edit"))
    fill_in(force.field("groups.0.units.0.damage.treads"), 20)
    fill_in(force.field("groups.0.units.0.damage.main"), 1)
    fill_in(force.field("groups.0.units.0.damage.ap"), 2)
    fill_in(force.field("groups.0.units.0.damage.ap"), 0)
    click(force.field("groups.0.units.0.damage.stuck"))
    fill_in(force.field("groups.0.units.0.at"), "0305")
    assert force.scenario.groups[0].units[0].damage == {"treads": 20, "main": 1, "stuck": 1}
    assert force.units() == [("ogre_mk3", "0305")]
    # A Mark III has 45 treads.
    assert (force.field("groups.0.units.0.sheet").sheet.rows[-1].left, fits(force)) == (25, True)
    choose(force.field("groups.0.units.0.type"), "Heavy Tank")
    assert force.scenario.groups[0].units[0].damage == {"stuck": 1}
    click(force.field("groups.0.units.0.back"))
    assert force.document.selection.part == "group"


def test_a_side_has_a_clock_or_is_neutral(blank):
    blank.outline("Attacker")
    click(blank.field("sides.0.clock.on"))
    fill_in(blank.field("sides.0.clock.minutes"), 12)
    fill_in(blank.field("sides.0.clock.seconds"), 30)
    blank.outline("Defender")
    click(blank.field("sides.1.neutral"))
    assert [(side.clock, side.neutral) for side in blank.scenario.sides] == [(750, False), (None, True)]


def test_the_order_of_set_up_the_first_move_and_a_bid(blank):
    blank.outline("Attacker")
    click(blank.field("sides.0.add-force"))
    reserve = blank.scenario.groups[2].id
    blank.outline("Order of set-up")
    assert blank.field("setup.0.side").currentText() == "Defender"
    assert not blank.field("setup.0.remove").isEnabled()
    click(blank.field("setup.1.up"))
    choose(blank.field("setup.0.blind"), "Blind: shown when all have set up")
    click(blank.field("setup.add"))
    tick(blank.field("setup.2.groups"), reserve)
    steps = (
        SetupStep(side="attacker", blind=True),
        SetupStep(side="defender"),
        SetupStep(side="attacker", groups=(reserve,)),
    )
    assert blank.scenario.setup == steps
    assert blank.field("setup.0.groups").text() == "Its other forces"
    choose(blank.field("first"), "A toss decides, after set-up")
    assert blank.scenario.toss
    choose(blank.field("first"), "Defender")
    assert ([side.id for side in blank.scenario.sides], blank.scenario.toss) == (
        ["defender", "attacker"],
        False,
    )
    assert blank.scenario.setup == steps
    click(blank.field("bid.on"))
    choose(blank.field("bid.wins"), "highest bid")
    choose(blank.field("bid.side"), "Defender")
    assert blank.scenario.bid == Bid(parameter="bid", side="defender", wins="highest")
    assert "Nothing uses this parameter" in words(blank) and fits(blank)
