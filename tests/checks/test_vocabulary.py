"""References and figures, across the whole scenario model."""

import typing

from hexwright.engine.survey import Survey
from hexwright.model import designs, expressions, forces, reinforcements, triggers, victory, zones
from hexwright.model.base import Record
from hexwright.model.mentions import FIELDS
from hexwright.rulesets import ruleset
from tests.checks.skirmish import SIDES, all_are, budget, hexes, level, skirmish, unit, won_by
from tests.checks.twins import (
    ALWAYS,
    LEAD,
    NORTH,
    TURN,
    check_twins,
    compare,
    either,
    ending,
    score,
    table,
    trigger,
    triggered,
    twins,
)

TANK = unit("heavy_tank", "0101")
SIZE = {"id": "size", "name": "Size", "value": 2, "lowest": 1, "highest": 5}
FLAG = {"id": "flag", "name": "Flag", "at": "main:0203"}
CAMP = {"id": "camp", "name": "Camp", "plus": ["main:0202"]}
IN_CAMP = {"kind": "named", "zone": "camp"}


def on_map(**fields):
    return skirmish(zones=[CAMP]).changed(map=skirmish().map.changed(**fields))


def ruin(**fields):
    return on_map(ruins=[{"id": "r", "what": "town", **fields}])


def terrain(**fields):
    pattern = ruleset("ogre").patterns[0].id
    mud = {"id": "mud", "name": "Mud", "like": "clear", "colour": "#553311", "pattern": pattern}
    return on_map(terrains=[{**mud, **fields}])


def design(**fields):
    return skirmish(unit_types=[{"id": "x", "name": "X", "like": "heavy_tank", **fields}])


def rule(**fields):
    return skirmish(terrain_rules=[{"id": "r", "name": "Bog", "cost": 2, **fields}])


def red(*units, **fields):
    return skirmish(red={"units": [TANK, *units], **fields})


def with_neutral(group=None, **fields):
    sides = [*SIDES, {"id": "town", "name": "Town", "colour": "#888888", "neutral": True}]
    folk = {"id": "folk", "name": "Folk", "side": "town", "units": [unit("truck", "0303")], **(group or {})}
    return skirmish(sides=sides, groups=[*skirmish().groups, folk], **fields)


def rolling(**fields):
    return skirmish(tables=[table(**fields)])


def steps(*tops):
    return {"kind": "steps", "of": TURN, "steps": [{"up_to": top, "value": top} for top in tops]}


def variants(*listed):
    return skirmish(variants=[{"id": name, "name": name.upper(), **fields} for name, fields in listed])


@twins(
    (lambda x: rolling(side=x), "green", "red", "error unknown-side table help", "a side that was removed"),
    (lambda x: skirmish(tables=[table(x)]), "ship", "gev", "error unknown-type table help", "“Help”"),
    (lambda x: rolling(entries=x), [], table()["entries"], "error empty-table table help", "where its units"),
    (lambda x: rolling(rolls=[x]), 0, 1, "warning empty-table table help", "no rolls", "Roll once a turn"),
    (lambda x: skirmish(tables=[table("gev", "truck", dice=x)]), 2, 1,
     "warning unused-row table help", "row 1 of its units", "Remove the unused rows"),
    (lambda x: rolling(first_turn=3, last_turn=x), 2, 3,
     "warning never-arrives table help", "stops after turn 2", "Let it run to the end"),
    (lambda x: rolling(entries=[{"up_to": 6, "zone": hexes(x)}]), "0203", "0103",
     "error no-edge-hex table help 0203", "brings units on"),
    (lambda x: skirmish(tables=x, victory=score(units={"group": "help"})), [], [table()],
     "error unknown-group score s", "force or table", "Remove the rule"),
    (lambda x: skirmish(tables=[table(tags=x)], victory=score(units={"tag": "late"})), [], ["late"],
     "error unknown-tag score s", "“late”, which no unit has", "Remove the rule"),
    (lambda x: skirmish(victory=score(units={"types": ["heavy_tank", x]})), "ship", "gev",
     "error unknown-type score s", "unit type that was removed", "Remove the reference"),
    (lambda x: skirmish(victory=score(units={"unless": [{"by": x}]})), "green", "red",
     "error unknown-side score s", "Scoring rule 1", "Remove the rule"),
    (lambda x: skirmish(victory=score(points=x)), LEAD, TURN, "warning circular-score score s",
     "of which it is part"),
    (lambda x: skirmish(victory=score(units=x, per={"kind": "held", "side": "red", "zone": NORTH})), {}, None,
     "warning ignored-filter score s", "only the units", "Count only the units"),
    (lambda x: skirmish(victory=score(points=steps(*x))), (5, 3), (3, 5),
     "warning unused-row score s", "rising order", "Sort the rows"),
    (lambda x: skirmish(victory=ending(rematch={"tie_break": x})), "tons", "attack",
     "error unknown-measure victory", "“tons”", "Remove the reference"),
    (lambda x: skirmish(triggers=x, victory=ending(ends=[compare({"kind": "fired", "trigger": "t"}, ">",
         0)])),
     [], [trigger()], "error unknown-trigger victory", "a trigger that was removed", "Remove the ending"),
    (lambda x: skirmish(markers=x, victory=score(per={"kind": "markers", "marker": "flag"})), [], [FLAG],
     "error unknown-marker score s", "a marker that was removed", "Remove the rule"),
    (lambda x: skirmish(markers=[{**FLAG, "at": x}]), None, "main:0202", "error unplaced-marker marker flag",
     "no hex"),
    (lambda x: skirmish(markers=[{**FLAG, "at": x}]), "main:0909", "main:0202", "error off-map marker flag",
     "“Flag”"),
    (lambda x: skirmish(markers=[{**FLAG, "held_by": x}]), "green", "red",
     "error unknown-side marker flag", "removed", "Remove the reference"),
    (lambda x: triggered({"kind": "announce"}, {"kind": "add", "group": x, "type": "gev"}), "rear", "van",
     "error unknown-group trigger t", "a force that was removed", "Remove the effect"),
    (lambda x: skirmish(red={"zone": hexes(x)},
         triggers=[trigger({"kind": "add", "group": "van", "type": "gev"})]),
     "0203", "0103", "error no-edge-hex trigger t 0203", "adds units that enter"),
    (lambda x: triggered({"kind": "add", "group": "van", "type": "gev", "count": x}), 9999, 9,
     "error too-many-units trigger t", "5,000"),
    (lambda x: triggered({"kind": "remove", "most": x}), -1, 1, "error number-too-low trigger t", "-1",
     "Make it 1"),
    (lambda x: triggered({"kind": "announce"}, {"kind": "rule", "option": x, "value": True}), "mines",
     "terrain_damage",
     "error fixed-option trigger t", "“Mines”, which cannot change", "Remove the effect"),
    (lambda x: triggered({"kind": "rule", "option": "stacking", "value": x}), 4, 5,
     "error bad-option trigger t", "Five units"),
    (lambda x: triggered({"kind": "harm", "how": x}), "part", "attack", "error unknown-part trigger t",
     "does not say which"),
    (lambda x: triggered({"kind": "map", "zone": x, "damage": "cut"}), hexes(), NORTH,
     "warning empty-zone trigger t", "changes a zone"),
    (lambda x: triggered(first_turn=4, last_turn=x), 3, 4, "warning never-fires trigger t", "after turn 3",
     "Let it run to the end"),
    (lambda x: skirmish(triggers=[trigger(first_turn=x)], victory=ending(last_turn=5)), 6, 5,
     "warning never-fires trigger t", "game stops after turn 5"),
    (lambda x: skirmish(triggers=[{**trigger(), "effects": x}]), [], [{"kind": "end"}],
     "warning does-nothing trigger t", "Add an effect", "Remove the trigger"),
    (lambda x: red(unit("gev", "0201", id="u", package=x), unit("gev", "0301", package="a"),
         choices=either("a", "b")), "c", "b",
     "error unknown-package unit u 0201", "a package that was removed", "Always give it"),
    (lambda x: red(unit("gev", package="a"), budgets=[budget(1, package=x)], choices=either("a", "b")), "c",
     "b",
     "error unknown-package group van", "a budget in a package", "Always give it"),
    (lambda x: red(unit("gev", id="u", budget="armor", package=x), budgets=[budget(1, package="a")],
         choices=either("a", "b")),
     "b", "a", "error wrong-package unit u", "not in that package", "Put it in the package"),
    (lambda x: skirmish(groups=[*skirmish().groups, {"id": "late", "name": "Late", "side": "red",
         "zone": NORTH, "arrival": {"turn": 2}, "units": x}]), [], [unit("gev")],
     "warning empty-force group late", "nothing will enter"),
    (lambda x: red(choices=x), either(), [], "error empty-choice group van", "nothing to pick",
     "Remove the choice"),
    (lambda x: red(unit("gev", package=x), choices=either("a", "b")), None, "a",
     "warning empty-choice group van", "any package", "Remove the choice"),
    (lambda x: red(unit("gev", package="a", budget="armor"), unit("howitzer", package="b", budget="armor"),
                   budgets=[budget(x)], choices=either("a", "b")), 1, 2,
     "error over-budget group van", "cost 2, and it has 1", "Raise the budget to 2"),
    (lambda x: red(unit("gev", budget="armor"), budgets=[budget(2, prices={"gev": x})]), "7/3", "2",
     "error over-budget group van", "cost 2.33", "Raise the budget to 2.34"),
    (lambda x: skirmish(red={"units": [unit("gev", count=2, budget="armor")],
         "budgets": [budget({"kind": "parameter", "parameter": "size"})]},
                        parameters=[SIZE], bid=x), {"parameter": "size", "side": "red"}, None,
     "error over-budget group van", "may have only 1"),
    (lambda x: red(unit("gev", count=2, budget="armor"), budgets=[budget(3, caps={"gev": x})]), 1, 2,
     "error over-cap group van", "2 × GEV", "Raise the cap to 2"),
    (lambda x: red(budgets=[budget(3, allow=["gev"], caps={"gev": x})]), 0, 1,
     "warning budget-buys-nothing group van", "allows no unit", "Remove the budget"),
    (lambda x: red(budgets=[budget(3, allow=["gev"], prices={"gev": x})]), "4", "3",
     "warning budget-buys-nothing group van", "costs 4", "Raise the budget to 4"),
    (lambda x: red(budgets=[budget(3, caps={x: 1})]), "ship", "gev", "error unknown-type group van",
     "removed", "Remove the reference"),
    (lambda x: skirmish(red={"budgets": [budget(3, allow=[x], cargo={"gev_pc": {"type": "infantry"}})]},
         options={"stacking": 5}),
     "gev", "gev_pc", "warning idle-cargo group van", "cannot buy", "Drop the cargo"),
    (lambda x: red(unit("ogre_mk3", "0201", id="u", damage={"treads": x})), 46, 44,
     "error damage-out-of-range unit u 0201", "from 0 to 45", "Make it 45"),
    (lambda x: red(unit(x, "0201", id="u", damage={"treads": 1})), "gev", "ogre_mk3",
     "error unknown-part unit u 0201", "“treads”", "Remove it"),
    (lambda x: red(constraints=[{"kind": "per_hex", "most": x}]), 0, 1, "error number-too-low group van",
     "counters in a hex", "Make it 1"),
    (lambda x: skirmish(red={"units": [unit("gev")], "arrival": {"turn": 4, "latest": x}}), 3, 4,
     "error never-arrives group van", "from 4 to 3", "Drop the choice"),
    (lambda x: skirmish(red={"units": [unit("gev")], "arrival": {"turn": x}}, victory=ending(last_turn=5)),
     6, 5,
     "warning never-arrives group van", "arrives on turn 6"),
    (lambda x: skirmish(setup=[{"side": "red", "groups": [x]}]), "guard", "van", "error bad-step setup",
     "in a step of Red", "Remove the step"),
    (lambda x: skirmish(setup=[{"side": "red", "groups": ["van"]}] * x), 2, 1, "error bad-step setup",
     "twice", "Remove the step"),
    (lambda x: skirmish(bid={"parameter": "size", "side": "red"}, parameters=x), [], [SIZE],
     "error unknown-parameter setup", "The bid refers to a parameter that was removed", "Remove the bid"),
    (lambda x: with_neutral({"units": [unit("truck", x, id="u")]}), None, "0303",
     "error unplaced-neutral unit u", "Put it in a hex"),
    (lambda x: with_neutral({"budgets": x}), [budget(2)], [], "error neutral-side group folk", "a budget",
     "Keep only its units"),
    (lambda x: with_neutral(victory={"levels": [level(x, ALWAYS)]}), "town", "red",
     "error neutral-side level town-victory", "is won by Town", "Make it a draw"),
    (lambda x: with_neutral(tables=[table(side=x)]), "town", "red", "error neutral-side table help",
     "rolled by Town"),
    (lambda x: with_neutral(triggers=[trigger({"kind": "add", "group": "folk", "type": "truck",
         "zone": x})]), None, NORTH,
     "error neutral-side trigger t", "cannot enter by themselves", "Use the force's zone"),
    (lambda x: skirmish(sides=[SIDES[0], {**SIDES[1], "neutral": x}]), True, False,
     "error too-few-sides side", "with players"),
    (lambda x: ruin(zone=x), IN_CAMP, NORTH, "error zone-in-ruin ruin r", "named zone",
     "Use the zone's hexes"),
    (lambda x: ruin(what=x), "lava", "bridge", "error unknown-terrain ruin r", "Map change 1",
     "Remove the change"),
    (lambda x: ruin(spared=[x]), "main:0909", "main:0202", "warning off-map ruin r", "0909",
     "Drop those hexes"),
    (lambda x: terrain(like=x), "lava", "swamp", "error bad-design terrain mud", "not based on"),
    (lambda x: terrain(costs={x: 2}), "legs", ruleset("ogre").mobilities[0].id,
     "error unknown-mobility terrain mud", "“legs”", "Remove the reference"),
    (lambda x: terrain(entry=x), "warp", None, "error unknown-effect terrain mud", "“warp”",
     "Remove the reference"),
    (lambda x: design(like=x), "ship", "gev", "error bad-design unit_type x", "not based on"),
    (lambda x: design(id="gev", like=x), "infantry", "gev", "error bad-design unit_type gev",
     "replaces the GEV", "Base it on the original"),
    (lambda x: design(figures={x: 3}), "luck", "attack", "error unknown-stat unit_type x", "“luck”",
     "Remove it"),
    (lambda x: design(figures={"attack": x}), -1, 0, "error stat-out-of-range unit_type x", "from 0",
     "Make it 0"),
    (lambda x: design(mobility=x), "legs", None, "error unknown-mobility unit_type x", "movement class",
     "Use the standard class"),
    (lambda x: rule(crossing=x), "wall", "stream", "error unknown-feature terrain_rule r", "“wall”"),
    (lambda x: rule(units=x), {"side": "red"}, {"classes": ["armor"]},
     "warning ignored-filter terrain_rule r", "ignored", "Drop the rest"),
    (lambda x: rule(cost=x), None, 2, "warning does-nothing terrain_rule r", "changes nothing",
     "Remove the rule"),
    (lambda x: variants(("a", {}), ("b", {"needs": [x]})), "c", "a", "warning bad-needs variant b",
     "a variant that was removed", "Stop building on it"),
    (lambda x: variants(("a", {"needs": x}), ("b", {})), ["b"], [], "warning bad-needs variant a",
     "“B”, which comes after", "Move it down"),
    (lambda x: variants(("a", {"extra": x}), ("b", {"needs": ["a"]})), True, False,
     "warning bad-needs variant b", "optional rule “A”", "Make it optional too"),
    (lambda x: variants(("a", {"family": "Map"}), ("b", {"family": x}), ("c", {"needs": ["a", "b"]})), "Map",
     "Size",
     "warning bad-needs variant c", "exclude each other"),
)  # fmt: skip
def test_a_fault_is_found_and_mended(row):
    check_twins(*row)


def test_every_id_in_the_model_is_listed_as_a_mention_or_checked_where_it_stands():
    elsewhere = {
        "id", "tags", "budget", "package", "counters", "stats", "damage", "like", "figures",
    }  # fmt: skip
    in_place = {
        ("UnitDesign", "mobility"),
        ("Die", "family"),
        ("RecordSheet", "terrain"),
        ("Unit", "turrets"),
    }
    for module in (designs, expressions, forces, reinforcements, triggers, victory, zones):
        for kind in vars(module).values():
            if isinstance(kind, type) and issubclass(kind, Record):
                hints = typing.get_type_hints(kind, include_extras=True)
                for name in kind.model_fields.keys() - elsewhere - FIELDS.get(kind, {}).keys():
                    is_id = "[a-z0-9_.-]" in repr(hints[name])
                    assert not is_id or (kind.__name__, name) in in_place, (kind, name)


def test_the_survey_says_what_uses_an_item():
    deepen = {"id": "v", "name": "Deep", "changes": [{"at": ["groups", "guard", "zone"], "to": IN_CAMP}]}
    scenario = skirmish(
        zones=[CAMP],
        tables=[table()],
        triggers=[trigger({"kind": "reveal", "units": {"group": "help", "unless": [{"zone": IN_CAMP}]}})],
        victory=won_by(all_are("destroyed", {"types": ["gev"]})),
        variants=[deepen],
    )
    survey = Survey(scenario, ruleset("ogre"))

    def users(part, item_id):
        return [item.name for item in survey.uses(part, item_id)]

    assert users("zone", "camp") == ["The trigger “Alarm”", "The variant “Deep”"]
    assert users("table", "help") == ["The trigger “Alarm”"]
    assert users("unit_type", "gev") == ["The reinforcement table “Help”", "The victory level “Victory”"]
    assert users("group", "van") == []


def test_the_survey_does_arithmetic_on_what_is_known():
    value = Survey(skirmish(parameters=[SIZE]), ruleset("ogre")).value
    size = expressions.ParameterValue(parameter="size")
    assert value(expressions.Arithmetic(by="difference", terms=(10, size, 1))) == 7
    assert value(expressions.Arithmetic(terms=(size, expressions.Roll()))) is None
