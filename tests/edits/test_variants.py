"""Edits are recorded in the variant being edited, and names are followed everywhere."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexwright.edits import items
from hexwright.edits.paths import appended, removed, replaced
from hexwright.edits.renaming import rename_parameter, rename_player, rename_tag, rename_variant
from hexwright.edits.variants import recorded, viewed
from hexwright.engine.changes import told
from hexwright.model import files
from hexwright.model.base import find
from hexwright.model.errors import InputError
from hexwright.model.forces import Unit
from hexwright.model.problems import Where
from hexwright.model.scenario import Scenario, Variant
from hexwright.model.zones import Named
from hexwright.rulesets import ruleset
from tests.model.edits import RICH, SIZE, edited, runs

BASE = RICH.changed(variants=(Variant(id="a", name="A"), Variant(id="b", name="B")))
OGRE = Unit(id="ogre", type="ogre_mk3", at="main:0505")
RULES = ruleset("ogre")


def edit(base, ids, change):
    shown = viewed(base, ids)
    return recorded(base, ids, shown, change(shown))


def put(path, value):
    return lambda scenario: replaced(scenario, path, value)


def add_ogre(scenario, group=0):
    return appended(scenario, ("groups", group, "units"), OGRE)


def places(base, *ids):
    return {unit.type: unit.at and unit.at.cell.label() for _, unit in viewed(base, ids).units()}


def words(base, variant_id):
    return [(each.subject, each.text) for each in told(base, find(base.variants, variant_id), RULES)]


@settings(max_examples=50)
@given(st.lists(st.tuples(st.sampled_from([("a",), ("b",), ("a", "b")]), runs), min_size=2, max_size=4))
def test_any_edit_shows_as_it_was_made_and_leaves_the_base_alone(sessions):
    base = BASE
    for ids, run in sessions:
        for step in run:
            shown = viewed(base, ids)
            wanted = edited(shown, [step])
            base = recorded(base, ids, shown, wanted)
            assert viewed(base, ids) == wanted.changed(variants=base.variants)
    assert base.changed(variants=()) == RICH
    assert files.loads(files.dumps(base), Scenario) == base
    for variant in base.variants:
        assert {each for line in told(base, variant, RULES) for each in line.changes} == set(variant.changes)


def test_an_edit_that_is_taken_back_leaves_no_change():
    base = edit(edit(BASE, ["a"], add_ogre), ["a"], put(("victory", "last_turn"), 9))
    base = edit(base, ["a"], put(("victory", "last_turn"), None))
    assert edit(base, ["a"], lambda shown: removed(shown, ("groups", 0, "units", 1))) == BASE


@pytest.mark.parametrize(("adder", "mover"), ["ab", "ba"])
def test_a_change_to_what_another_variant_adds_is_made_together_and_survives_apart(adder, mover):
    base = edit(BASE, [adder], add_ogre)
    base = edit(base, [adder, mover], put(("groups", 0, "units", 1, "at"), "main:0707"))
    base = edit(base, [mover], put(("groups", 0, "units", 0, "at"), "main:0808"))
    assert places(base, adder) == {"heavy_tank": "0303", "ogre_mk3": "0505", "gev": None}
    assert places(base, mover) == {"heavy_tank": "0808", "gev": None}
    assert places(base, "a", "b") == {"heavy_tank": "0808", "ogre_mk3": "0707", "gev": None}
    assert words(base, mover)[1][1].endswith(f"0707 (was 0505), together with “{adder.upper()}”")


def test_a_change_that_another_variant_makes_too_survives():
    base = edit(edit(BASE, ["a"], put(("title",), "Same")), ["b"], put(("title",), "Same"))
    assert viewed(edit(base, ["a", "b"], add_ogre), ["b"]).title == "Same"


def test_an_edit_that_a_later_variant_would_override_is_refused():
    base = edit(BASE, ["b"], put(("victory", "last_turn"), 9))
    with pytest.raises(InputError, match="cannot be recorded in “A”, because “B” would override it"):
        edit(base, ["b", "a"], put(("victory", "last_turn"), 5))


@pytest.mark.parametrize("second", [["b"], []])
def test_items_added_apart_are_never_taken_for_each_other(second):
    def add(group):
        def change(shown):
            shown, where = items.add_zone(add_ogre(shown, group))
            return replaced(shown, ("groups", group, "zone"), Named(zone=where.id))

        return change

    both = viewed(edit(edit(BASE, ["a"], add(0)), second, add(1)), ["a", *second])
    assert [unit.type for _, unit in both.units()].count("ogre_mk3") == 2
    assert {group.zone.zone for group in both.groups} == {zone.id for zone in both.zones[1:]}
    assert len(both.zones) == 3


def test_changes_follow_a_unit_to_another_force_and_go_with_it():
    base = edit(BASE, ["a"], put(("groups", 0, "units", 0, "at"), "main:0808"))
    tank = RICH.groups[0].units[0]
    base = edit(
        base, [], lambda s: appended(removed(s, ("groups", 0, "units", 0)), ("groups", 1, "units"), tank)
    )
    assert places(base, "a")["heavy_tank"] == "0808"
    assert edit(base, [], lambda shown: removed(shown, ("groups", 1, "units", 1))).variants == BASE.variants


def test_a_parameters_command_line_name_follows_its_name_into_the_variants():
    base = edit(
        edit(BASE, ["a"], put(("parameters", 0, "value"), 9)), ["b"], put(("victory", "last_turn"), SIZE)
    )
    both = viewed(rename_parameter(base, "size", "Armor units"), ["a", "b"])
    assert [(each.id, each.name, each.value) for each in both.parameters] == [
        ("armor-units", "Armor units", 9)
    ]
    assert both.victory.last_turn.parameter == both.groups[0].budgets[0].amount.parameter == "armor-units"


def test_a_variants_command_line_name_follows_its_name():
    base, new = rename_variant(replaced(BASE, ("variants", 1, "needs"), ("a",)), "a", "B")
    assert (new, base.variants[0].id, base.variants[1].needs) == ("b-2", "b-2", ("b-2",))


def test_tags_and_players_are_renamed_in_the_variants_too():
    base = edit(BASE, ["a"], lambda shown: items.duplicate_item(shown, Where(part="group", id="guard"))[0])
    shown = viewed(rename_player(rename_tag(base, "key", "vital"), "blue", 1, "Reserve"), ["a"])
    assert [(group.player, group.units[0].tags) for group in shown.groups[:2]] == [
        ("Reserve", ("vital",))
    ] * 2
    assert shown.triggers[0].effects[0].units.tag == "vital"


def test_changes_are_told_in_the_designers_words():
    base = BASE
    for change in (
        add_ogre,
        put(("groups", 0, "budgets", 0, "amount"), 20),
        put(("groups", 1, "zone"), Named(zone="camp")),
        put(("victory", "last_turn"), 9),
        put(("map", "placements", 0, "board"), "g2"),
        lambda shown: items.remove_item(shown, Where(part="exit", id="home")),
    ):
        base = edit(base, ["a"], change)
    assert words(base, "a") == [
        ("Blue's force “Guard”", "Adds 1 Ogre Mark III in 0505"),
        ("Blue's force “Guard”", "The budget in armor units, amount: 20 (was 6)"),
        ("Red's force “Raiders”", "Zone: “Camp” (was the south edge)"),
        ("Victory", "Last turn: 9 (was none)"),
        ("Map", "The board: G2 Long Mere (was G1 Kingfisher Bridge)"),
        ("The exit “Home”", "Removes it"),
    ]
