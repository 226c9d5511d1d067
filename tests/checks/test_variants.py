"""What variants break."""

from hexwright.checks.validate import problems, variant_problems
from hexwright.model.patches import patched
from hexwright.model.variants import configure
from tests.checks.skirmish import budget, skirmish, unit


def variant(name, *changes, **fields):
    listed = [{"at": at.split("/"), "to": to} for at, to in changes]
    return {"id": name.lower(), "name": name, "changes": listed, **fields}


def added(*variants, **fields):
    """Red has spent 1 of its 2 armor units."""
    red = {"units": [unit("gev", "0101", id="u", budget="armor")], "budgets": [budget(2)]}
    scenario = skirmish(red=red, variants=variants, **fields)
    return scenario, variant_problems(scenario, problems(scenario))


POOR = variant("Poor", ("groups/van/budgets/armor/amount", 1))
HEAVY = variant("Heavy", ("groups/van/units/u/type", "howitzer"))
BROKE = variant("Broke", ("groups/van/budgets/armor/amount", 0.5))


def test_variants_that_are_sound_apart_may_break_together():
    scenario, (problem,) = added(POOR, HEAVY)
    assert (problem.code, problem.variants) == ("over-budget", ("poor", "heavy"))
    assert problem.message.startswith("With “Poor” and “Heavy”: Red's force")
    assert problems(scenario) == []
    assert problems(patched(configure(scenario, problem.variants), problem.fix.changes)) == []
    assert added({**POOR, "family": "F"}, {**HEAVY, "family": "F"})[1] == []


def test_a_problem_is_laid_to_the_smallest_set_up_that_has_it():
    assert [problem.variants for problem in added(BROKE, HEAVY)[1]] == [("broke",)]


def test_what_the_scenario_already_has_is_not_repeated():
    scenario, found = added(POOR, victory={})
    assert ([problem.code for problem in problems(scenario)], found) == (["no-levels"], [])


def test_an_optional_rule_is_checked_too():
    assert [problem.variants for problem in added({**BROKE, "extra": True})[1]] == [("broke",)]


def test_a_change_that_hits_nothing_in_any_set_up():
    rename = variant("Rename", ("groups/rear/name", "Tail"), ("author", "Somebody"))
    scenario, (problem,) = added(rename)
    assert (problem.code, problem.where.id, problem.variants) == ("idle-change", "rename", ())
    mended = patched(scenario, problem.fix.changes)
    assert variant_problems(mended, []) == []
    assert configure(mended, ["rename"]).author == "Somebody"
    rear = variant("Rear", ("groups/rear", {"id": "rear", "name": "Rear", "side": "red"}))
    assert added(rear, rename)[1] == []
