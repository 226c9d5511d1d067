from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hexwright
from hexwright.model.patches import patched
from hexwright.rulesets.diceland import DICELAND, faceedits, soundness
from hexwright.rulesets.diceland.kinds import kinds
from tests.diceland.owndice import die, having, system

MANUAL = (Path(__file__).parents[2] / "docs" / "validation.md").read_text(encoding="utf-8")
CLASSES = ("infantry", "gev", "tank")
# The code, whether it has a fix, words of its message, and a die with no other fault.
CASES = [
    ("side-numbers", False, "No face is Side 1", die({0: {"number": 2, "block": 1}})),
    ("side-numbers", False, "Side 4b borders on Sides 1, 5 and 7", die({4: {"number": 4}})),
    ("skipped-side", False, "skip 7", die({5: {"number": 8}, 4: {"number": 6, "red": [1]}})),
    ("red-dot", True, "Side 3 has a red dot that leads to Side 6, not to Side 2", die({3: {"red": [2]}})),
    ("red-dot", True, "leads to Side 4, not to Side 2", die({3: {"red": [1, 0]}})),
    ("red-dot", True, "Side 8 needs a red dot that leads to Side 7", die({4: {"red": []}})),
    ("no-block", False, "Side 5 needs a Block", die({6: {"block": None}})),
    ("marked-side-one", True, "a Block and a red dot", die({0: {"block": 2, "red": [0]}})),
    ("arrows-disagree", True, "yellow", die({1: {"arrows": [{"strength": 2}, {"corner": 1}]}})),
    ("arrows-disagree", True, "yellow", die({1: {"arrows": [{}, {"corner": 1, "range": "long"}]}})),
    ("idle-mark", True, "no strength", die({1: {"arrows": [{"strength": None}]}})),
    ("idle-mark", True, "has no Call", die({1: {"calls": "tank"}})),
    ("repeated-mark", True, "twice", die({1: {"green": [{"corner": 2}] * 2}})),
    ("unknown-call", True, "“Tanks”", die({1: {"effect": "call", "calls": "tanks"}})),
    ("unknown-call", False, "“Ship”", die({1: {"effect": "call", "calls": "ship"}})),
    ("bad-class", False, "Command Post", die(family="card")),
    ("unknown-tread-line", True, "no tracking card", die({1: {"green": [{"corner": 0, "line": 1}]}})),
    (
        "unknown-tread-line",
        True,
        "has 1 line",
        die({1: {"green": [{"corner": 0, "line": 2}]}}, card={"systems": [system()], "treads": [4]}),
    ),
    ("unused-tread-line", False, "line 1", die(card={"systems": [system()], "treads": [4, 4]})),
    (
        "untracked-weapon",
        False,
        "red",
        die({1: {"arrows": [{"colour": "red"}]}}, card={"systems": [system()]}),
    ),
    ("unused-system", False, "red", die(card={"systems": [system(), system("red", id="b")]})),
    ("bad-system", False, "both yellow", die(card={"systems": [system(), system(id="b")]})),
    ("bad-system", True, "id of the treads", die(card={"systems": [system(id="treads")]})),
]


@pytest.mark.parametrize(("code", "has_fix", "words", "flawed"), CASES)
def test_a_fault_is_found_alone_and_its_fix_cures_it(code, has_fix, words, flawed):
    scenario = having(flawed)
    (problem,) = soundness.problems(scenario)
    assert (problem.code, problem.fix is not None, problem.where.id) == (code, has_fix, "raider")
    assert problem.message.startswith("Raider: ") and words in problem.message
    assert any(f"`{code}`" in line and f"| {problem.severity} |" in line for line in MANUAL.splitlines())
    if has_fix:
        assert list(soundness.problems(patched(scenario, problem.fix.changes))) == []


def test_the_stock_dice_are_sound():
    assert len(kinds().dice) == 9
    assert [name for name, each in kinds().dice.items() if soundness.flaws(each, CLASSES)] == []


def test_a_die_may_call_a_class_of_the_scenarios_own_and_command_by_an_arrow():
    faces = {1: {"effect": "call", "calls": "ship"}, 2: {"effect": "command", "arrows": [{"strength": None}]}}
    scenario = having(die(faces, family="ship"))
    assert list(soundness.problems(scenario)) == []
    assert [each.name for each in DICELAND.for_scenario(scenario).classes[-2:]] == ["Command Post", "Ship"]


def test_the_validator_reports_them():
    assert [each.code for each in hexwright.validate(having(die({3: {"red": [2]}})), games=0)] == ["red-dot"]
    (problem,) = hexwright.validate(having(die(), like="command_post"), games=0)
    assert problem.code == "ignored-design" and "`ignored-design`" in MANUAL


@given(st.lists(st.tuples(st.integers(0, 7), st.integers(1, 8)), max_size=10))
def test_red_dots_follow_any_numbering(changes):
    numbered = die()
    for place, number in changes:
        numbered = faceedits.renumbered(numbered, place, number)
    assert not {"red-dot", "marked-side-one"} & {flaw.code for flaw in soundness.flaws(numbered, CLASSES)}
