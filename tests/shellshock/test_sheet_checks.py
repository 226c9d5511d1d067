"""Whether a record sheet agrees with itself, and the edits that keep it so."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexwright import validate
from hexwright.edits.paths import replaced, value_at
from hexwright.model import library
from hexwright.model.designs import UnitDesign
from hexwright.model.shellshock.catalogue import catalogue
from hexwright.model.shellshock.sheet import Dsp, Punch
from hexwright.rulesets.shellshock import sheetedits as edits
from hexwright.rulesets.shellshock.sheetwords import PURPOSES, amounts
from hexwright.rulesets.shellshock.soundness import flaws

STOCK = {entry.id: entry.sheet for entry in catalogue().units}
TANK = STOCK["mastiff"]
HARMLESS = Punch(high=Dsp(), mid=Dsp(), low=Dsp())


def having(blueprint):
    design = UnitDesign(id="badger", name="Badger", like="mastiff", blueprint=blueprint)
    return library.scenario("shellshock-duel").changed(unit_types=(design,), variants=())


def index_of(purpose):
    return next(index for index, each in enumerate(TANK.equipment) if each.purpose == purpose)


@pytest.mark.parametrize("name", STOCK)
def test_stock_sheets_are_sound_and_stay_so_when_laid_out_afresh(name):
    assert flaws(STOCK[name]) == []
    assert flaws(edits.laid_out(STOCK[name])) == []


@pytest.mark.parametrize(
    ("field", "value", "code", "blamed", "curable"),
    [
        (("acceleration",), 0, "cannot-drive", None, False),
        (("movement", 0), 0, "cannot-drive", None, False),
        (("terrain", "swamp"), 2, "unknown-cost", ("terrain",), True),
        (("terrain", "trees"), 11, "dear-terrain", None, True),
        (("speeds", 10, "turn"), 0, "speed-table", None, False),
        (("road_speeds", 2, "kreigs"), 1, "speed-table", None, False),
        (("defense", "energy", "sides"), 0, "no-defense", None, False),
        (("weapons", 0, "section"), "arm", "unknown-section", None, True),
        (("weapons", 2, "kreigs"), 7, "too-few-kreigs", None, True),
        (
            ("weapons", 2, "punch"),
            HARMLESS,
            "harmless-weapon",
            ("weapons", 2, "punch", "high", "damage"),
            False,
        ),
        (("weapons", 1, "bins", 0, "punch", "low", "shock"), 3, "dsp-order", None, True),
        (("crew", 0, "piloting"), None, "no-pilot", None, True),
        (("crew", 0, "piloting"), 1, "unskilled-pilot", None, True),
        (("crew", 0, "gunnery"), None, "no-gunner", None, False),
        (("weapons",), TANK.weapons[:1], "empty-section", ("sections", 0, "name"), True),
        (("equipment", index_of("engine"), "purpose"), "other", "missing-equipment", ("equipment",), True),
        (("equipment", index_of("sensors"), "purpose"), "other", "missing-equipment", ("equipment",), True),
        (("equipment", index_of("turret"), "serves"), None, "serves-nothing", None, True),
        (("equipment", index_of("drive"), "hits"), 3, "drive-hits", None, True),
        (("lines", 3), 4, "internal-amounts", None, True),
        (("rip",), 13, "internal-amounts", None, True),
        (("weapons", 0, "letter"), "B", "shared-letter", None, True),
        (("locations", 0), ("aa",), "uncharted-item", ("equipment", index_of("ram_plate"), "letter"), True),
        (("locations", 17), ("B", "B"), "repeated-letter", None, True),
        (("locations", 17), ("b",), "unknown-letter", None, True),
        (("locations", 17), (), "empty-row", None, True),
    ],
)
def test_a_fault_names_its_field_and_its_cure_removes_it(field, value, code, blamed, curable):
    (flaw,) = (each for each in flaws(replaced(TANK, field, value)) if each.code == code)
    assert (flaw.field, flaw.cure is not None) == (blamed or field, curable)
    if curable:
        assert code not in [each.code for each in flaws(flaw.cure[1])]


def test_the_validator_reports_what_the_editor_does():
    broken = replaced(TANK, ("locations", 17), ("zz",)).changed(deceleration=0)
    found = [each for each in validate(having(broken)) if each.where.id == "badger"]
    assert [(each.severity, each.code, each.fix is not None) for each in found] == [
        ("error", "unknown-letter", True),
        ("warning", "cannot-drive", False),
    ]
    assert [each.message for each in found] == [f"Badger: {each.message}" for each in flaws(broken)]


def test_the_amount_chart_reads_as_the_rules_print_it():
    spans = [span.replace("\N{EN DASH}", "-") for _, span in amounts(STOCK["strider"])]
    assert spans == ["2", "3", "4-5", "6", "7", "8-9", "10", "11-12", "13", "14+"]


def test_taking_another_items_letter_swaps_them_and_neither_moves_in_the_chart():
    def named(record):
        names = {item.letter: item.name for _, item in edits.items(record)}
        return [[names[letter] for letter in row] for row in record.locations]

    swapped = edits.relettered(TANK, ("crew", 0), "B")
    assert (swapped.crew[0].letter, swapped.equipment[index_of("engine")].letter) == ("B", "A")
    assert named(swapped) == named(TANK)


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.sampled_from(list(STOCK)), st.lists(st.tuples(st.integers(0, 6), st.integers(0, 99)), max_size=12))
def test_edits_keep_letters_and_chart_in_step(name, steps):
    record = STOCK[name]
    for step, pick in steps:
        paths = [path for path, _ in edits.items(record)]
        path = paths[pick % len(paths)]
        if step == 0:
            record = edits.without_item(record, path)
        elif step == 1:
            record = edits.relettered(record, path, "ABQZ"[pick % 4])
            assert value_at(record, path).letter == "ABQZ"[pick % 4]
        elif step == 2:
            record = edits.with_item(record, ("weapons",), TANK.weapons[pick % 3].changed(section="body"))
        elif step == 3:
            record = edits.with_item(record, ("equipment",), edits.fitting(record, list(PURPOSES)[pick % 4]))
        elif step == 4 and edits.has_room(record, "crew"):
            record = edits.with_crewman(record)
        elif step == 5 and edits.has_room(record, "sections"):
            record = edits.with_turret(record)
        elif record.sections:
            record = edits.without_section(record, pick % len(record.sections))
    letters = [item.letter for _, item in edits.items(record)]
    assert sorted(letters) == sorted(set().union(*record.locations))
    assert not {"unknown-section", "serves-nothing"} & {each.code for each in flaws(record)}
