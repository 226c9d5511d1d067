"""What the validator says of a Shellshock scenario."""

import pytest

from hexwright.checks.validate import problems
from hexwright.model.patches import patched
from hexwright.rulesets.shellshock.kinds import kinds
from hexwright.rulesets.shellshock.palette import OPTIONS
from tests.shellshock.range import at, cell, leads, scenario, spot, zone

TANK, HOVER, WALKER = "mastiff", "skimmer", "strider"
STRIDER = kinds().vehicles[WALKER].sheet
AROUND = ("N", "NE", "SE", "S", "SW", "NW")
OUT = {"id": "out", "name": "Out", "zone": zone("N26")}


def game(*red, blue=None, **fields):
    return scenario(red or [at(TANK)], blue or [at(TANK, "N20")], **fields)


def ring(terrain, centre=""):
    return {f"{centre} {way}": terrain for way in AROUND}


def buying(amount, *allow, **force):
    return {"budgets": [{"id": "ecv", "currency": "ecv", "amount": amount, "allow": allow}], **force}


def won_by(when, *others, **more):
    levels = [
        {"id": f"l{n}", "name": "Win", "winner": "red", "when": it} for n, it in enumerate((when, *others))
    ]
    return {"levels": levels, **more}


def reds(state, quantifier="all", **more):
    return {"kind": "units", "quantifier": quantifier, "units": {"side": "red"}, "state": state, **more}


def at_least(number, kind, **fields):
    return {"kind": "compare", "left": {"kind": kind, "side": "red", **fields}, "test": ">=", "right": number}


def dash(last_turn, path="N12"):
    """From a standstill, a vehicle that gains 2 a turn goes 2, 6 and 12 hexes in three turns."""
    sheet = STRIDER.changed(acceleration=2)
    return game(at(sheet), victory=won_by(reds("on_map", zone=zone(path)), last_turn=last_turn))


def penned(**fields):
    """Trees keep the hovercraft, but not the tank, from the exit."""
    return game(at(HOVER), at(TANK, "N5"), exits=[OUT], terrain=ring("trees"), **fields)


def scarred():
    usual = game()
    placed = usual.map.placements[0]
    edited = placed.changed(edits=placed.edits.changed(damage={cell("N"): "rubble"}))
    return usual.changed(map=usual.map.changed(placements=(edited,)))


FLAG = {"markers": [{"id": "flag", "name": "Flag", "at": spot("N9")}], "terrain": {"N9": "building"}}
PAIR, LAKE = {"zone": zone("", "N")}, {"": "deep_water", "N": "deep_water"}
ENTRY = {"zone": zone("S3", "S4"), "arrival": {}}
LIMIT = {"limits": [{"zone": zone("", "N"), "measure": "count", "most": 1}]}
CASES = [
    ("forbidden-terrain", "error", game(terrain={"": "building"}), True),
    ("forbidden-terrain", "error", game(terrain={"": "deep_water"}), True),
    ("forbidden-terrain", "error", game(at(HOVER), terrain={"": "trees"}), True),
    ("overstacked", "error", game(at(TANK), at(TANK)), True),
    ("enemies-in-hex", "error", game(blue=[at(TANK)]), True),
    ("unknown-turret", "error", game(at(TANK, turrets={"arm": 1})), True),
    ("speed-off-road", "error", game(at(WALKER, speed=14)), True),
    ("stat-out-of-range", "error", game(at(WALKER, speed=17), terrain={"": "pavement"}), True),
    ("idle-speed", "warning", game(at(TANK, speed=3), force={"moves_from": 2}), True),
    ("zone-too-small", "error", game(TANK, TANK, TANK, force=PAIR), False),
    ("zone-too-small", "error", game(TANK, TANK, blue=[at(TANK, "N")], force=PAIR), False),
    ("zone-too-small", "error", game(TANK, TANK, force=PAIR, terrain={"N": "building"}), False),
    ("zone-too-small", "error", game(TANK, force=buying(9999, TANK, **PAIR)), False),
    ("closed-zone", "error", game(TANK, force=PAIR, terrain=LAKE), False),
    ("closed-zone", "error", game((WALKER, {"stats": {"speed": 14}}), force=PAIR), False),
    ("closed-zone", "warning", game(HOVER, force=buying(3500, TANK, WALKER, **PAIR), terrain=LAKE), True),
    ("cannot-enter", "error", game(TANK, force=ENTRY, terrain={"S4": "building"}), False),
    ("over-limit", "error", game(at(TANK), at(TANK, "N"), force=LIMIT), True),
    ("over-limit", "error", game(TANK, TANK, force=PAIR | LIMIT), True),
    ("budget-buys-nothing", "warning", game(force=buying(10, zone=zone("N"))), True),
    ("idle-option", "warning", game(options={"tree_cover": True}), True),
    ("bad-option", "error", game(options={"damage": "low"}), True),
    ("ignored-damage", "warning", scarred(), False),
    ("unreachable-objective", "error", game(victory=won_by(at_least(1, "markers")), **FLAG), False),
    (
        "unreachable-objective",
        "warning",
        game(victory=won_by(at_least(1, "markers"), leads("red")), **FLAG),
        False,
    ),
    (
        "unreachable-objective",
        "error",
        game(victory=won_by(at_least(1, "held", zone=zone("N9"))), terrain=ring("deep_water")),
        False,
    ),
    ("unreachable-objective", "error", game(victory=won_by(reds("escaped"))), False),
    ("unreachable-objective", "error", penned(victory=won_by(reds("escaped"))), False),
    ("unreachable-objective", "warning", penned(victory=won_by(reds("escaped", "any"))), False),
    ("unreachable-exit", "warning", penned(), False),
    ("late-objective", "error", dash(2), True),
    ("late-objective", "error", dash(3, "N13"), True),
    ("unreachable-level", "warning", game(victory=won_by(at_least(99_999, "points"))), False),
    ("no-such-markers", "warning", game(victory=won_by(at_least(1, "markers"))), False),
    (
        "no-such-units",
        "warning",
        game(victory=won_by(reds("destroyed", units={"classes": ["hover"]}))),
        False,
    ),
]


@pytest.mark.parametrize(("code", "severity", "faulty", "has_fix"), CASES, ids=[each[0] for each in CASES])
def test_a_fault_is_reported_alone_and_its_fix_cures_it(code, severity, faulty, has_fix):
    found = problems(faulty)
    assert {(each.code, each.severity) for each in found} == {(code, severity)}
    assert (found[0].fix is not None) == has_fix
    if has_fix:
        assert problems(patched(faulty, found[0].fix.changes)) == []


def test_ecv_keeps_its_capitals():
    assert "a budget of ECV" in problems(game(force=buying(10, zone=zone("N"))))[0].message


def test_a_scenarios_own_sheets_are_checked():
    found = problems(game(at(STRIDER.changed(defense={}))))
    assert {(each.code, each.where.part) for each in found} == {("no-defense", "unit_type")}


SOUND = {
    "a floater and a wader": game(at(HOVER), at(WALKER, "N"), terrain=LAKE),
    "a bridge": game(
        terrain=ring("deep_water"), road=("", "N", "N2"), victory=won_by(reds("escaped")), exits=[OUT]
    ),
    "road speed on a road": game(at(WALKER, speed=16), road=("", "N")),
    "a full zone": game(TANK, TANK, force=PAIR),
    "a queue at an entry": game(TANK, TANK, TANK, force=ENTRY),
    "room outside a limit": game(TANK, TANK, force=LIMIT),
    "just in time": dash(3),
    "a walled-in enemy": game(exits=[OUT], terrain=ring("building", "N20")),
    "points from a budget": game(force=buying(9999), victory=won_by(at_least(9000, "points", side="blue"))),
    "every switch": game(terrain={"N": "trees"}, options={it.id: True for it in OPTIONS if not it.choices}),
}


@pytest.mark.parametrize("name", SOUND)
def test_what_the_rules_allow_is_not_reported(name):
    assert problems(SOUND[name]) == []
