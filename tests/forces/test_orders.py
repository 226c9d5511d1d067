from hexwright.checks.references import reference_problems
from hexwright.engine.survey import Survey
from hexwright.model.expressions import Selector
from hexwright.model.orders import Charge, Escape, HitAndRun, Hold
from hexwright.model.zones import Edge
from hexwright.rulesets.ogre import OGRE
from tests.forces.hands import fits
from tests.rules.table import scenario
from tests.window.user import choose


def test_a_force_is_given_each_kind_of_standing_orders_and_none(force):
    def orders():
        assert fits(force)
        return force.scenario.groups[0].orders

    posts = Selector(side=force.scenario.sides[1].id, classes=("command_post",))
    choose(force.field("groups.0.orders"), "Charge a target")
    choose(force.field("groups.0.orders.target.kind"), "Command posts")
    assert orders() == Charge(target=posts)
    choose(force.field("groups.0.orders"), "Hit and run")
    assert orders() == HitAndRun(target=posts)
    choose(force.field("groups.0.orders"), "Hold a zone")
    choose(force.field("groups.0.orders.zone"), "The east edge")
    assert orders() == Hold(zone=Edge(edge="east"))
    choose(force.field("groups.0.orders"), "Escape")
    assert orders() == Escape()
    choose(force.field("groups.0.orders"), "None: play to win")
    assert orders() is None


def test_orders_to_escape_by_a_removed_exit_are_an_error_with_a_fix():
    runners = {
        "id": "runners",
        "name": "Runners",
        "side": "red",
        "orders": {"kind": "escape", "exit": "gone"},
    }
    (problem,) = reference_problems(Survey(scenario(["gev 0101"], ["gev 0505"], groups=[runners]), OGRE))
    assert problem.code == "unknown-exit" and "Runners" in problem.message
    assert problem.fix.label == "Remove the standing orders"
