"""Scoring, endings and the edges of the victory bands, as the referee judges them. Figures are the book's."""

from __future__ import annotations

import pytest

from hexwright.engine.places import place_of
from tests.library.field import SETUPS, Field, of

A, D = "attacker", "defender"
GRADES = [(A, "Decisive Combine victory"), (A, "Marginal Combine victory"), (None, "No clear victor")]
GRADES += [(D, "Marginal Paneuropean victory"), (D, "Decisive Paneuropean victory")]
# From the top: each result, with the least lead that earns it. Less than the last earns the last result.
LADDERS = {
    "breakthrough": (A, GRADES, [50, 21, 0, -20]),
    "raid": (A, GRADES, [150, 110, 80, 30]),
    "recon-in-force": (A, GRADES, [150, 110, 80, 30]),
    "the-train": (
        A,
        [
            *GRADES[:2],
            (None, "Tie, with honors to Combine"),
            (None, "Tie"),
            (None, "Tie, with honors to Paneurope"),
            *GRADES[3:],
        ],
        [40, 20, 1, 0, -19, -39],
    ),
    "ceasefire-collapse": (
        "combine",
        [
            *(("combine", f"{grade}Combine victory") for grade in ("Decisive ", "", "Marginal ")),
            (None, "No clear winner"),
            *(("paneurope", f"{grade}Paneuropean victory") for grade in ("Marginal ", "", "Decisive ")),
        ],
        [40, 20, 10, -9, -19, -39],
    ),
    "nuts": (A, [(A, "Paneuropean victory"), (None, "Tie"), (D, "Combine victory")], [25, 1]),
}
# The attack strength that must survive for a complete defense.
STRENGTH = {
    "basic": 30, "advanced": 50, "mark-iii-defending": 30, "mark-iiis-attacking": 50, "ogre-defending": 30,
    "ogre-defending advanced": 50, "day-before": 50, "day-before overrun": 50,
    "super-cp": 30, "super-cp lasers": 30,
}  # fmt: skip


def test_every_setup_has_its_levels_tested_here():
    assert {*of(*LADDERS, "duel", "casey-joneski", "last-train-out"), *STRENGTH} == set(SETUPS)


@pytest.mark.parametrize("setup", of(*LADDERS))
def test_both_edges_of_every_band(setup):
    side, results, floors = LADDERS[setup.split()[0]]
    field = Field(setup)
    assert set(field.referee.score(field.state).values()) == {0}
    for number, floor in enumerate(floors):
        assert field.with_lead(side, floor).verdict == results[number]
        assert field.with_lead(side, floor - 1).verdict == results[number + 1]
    assert [field.with_lead(side, lead).verdict for lead in (999, -999)] == [results[0], results[-1]]


def raiders(field: Field) -> list:
    return [unit for unit in field.units(A) if unit.kind.role != "missile"]


def graded(field: Field) -> tuple[str | None, str]:
    assert field.is_over
    winner, level = field.verdict
    return winner, level.split()[0] if level.startswith(("Complete", "Marginal")) else "Plain"


@pytest.mark.parametrize("setup", STRENGTH)
def test_the_six_results_on_the_ogre_map(setup):
    def raid(post_falls: bool, one_escapes: bool) -> Field:
        field = Field(setup)
        first, *others = raiders(field)
        field.destroy(*others, *["cp"] * post_falls)
        return field.escape("river", first) if one_escapes else field.destroy(first)

    assert not Field(setup).destroy("cp").is_over
    assert graded(Field(setup).destroy(D)) == (A, "Complete")
    assert graded(raid(post_falls=True, one_escapes=True)) == (A, "Plain")
    assert graded(raid(post_falls=True, one_escapes=False)) == (A, "Marginal")
    assert graded(raid(post_falls=False, one_escapes=True)) == (D, "Marginal")
    field = raid(post_falls=False, one_escapes=False)
    last, *others = (unit for unit in field.units(D) if unit.origin != "cp")
    field.destroy(*others)
    last.strength, last.count = STRENGTH[setup], 1
    assert graded(field) == (D, "Complete")
    last.strength -= 1
    assert graded(field) == (D, "Plain")


def test_the_day_befores_tower_counts_as_10_and_missiles_score_nothing():
    field = Field("day-before")
    assert field.units("laser_tower")[0].measure("attack") == 10
    assert field.referee.score(field.state) == {}


def test_super_cps_post_has_60_points_and_one_watchdogs_guns_make_a_complete_defense():
    field = Field("super-cp")
    assert field.units("cp")[0].structure == 60
    # A Mark III: 4 + 4 x 3 + 2 x 6 + 8.
    assert graded(field.destroy(A, "garrison", field.units("watchdog")[0])) == (D, "Complete")


def test_a_duel_goes_to_the_last_side_on_the_map():
    assert Field("duel").destroy("red").verdict == ("blue", "Blue holds the field")
    assert Field("duel").escape("river", "blue").verdict == ("red", "Red holds the field")
    assert Field("duel").destroy("red", "blue").verdict == (None, "Draw")
    field = Field("duel four-way").destroy("red", "blue")
    assert not field.is_over
    assert field.destroy("green").is_over and field.verdict[0] == "gold"


@pytest.mark.parametrize("setup", of("breakthrough"))
def test_breakthrough_pays_for_speed(setup):
    def paid(kind: str, turn: int, way: str = "north") -> int:
        field = Field(setup).on_turn(turn)
        return (
            field.escape(way, next(unit for unit in field.units(A) if unit.type == kind)).on_turn(20).points()
        )

    assert [paid("gev", turn) for turn in (4, 8, 9, 10, 11)] == [8, 8, 5, 5, 3]
    assert paid("gev", 4, "south") == 0
    if "ogre" in setup:
        assert [paid("ogre_mk4", turn) for turn in range(5, 11)] == [60, 60, 45, 30, 15, 0]


def test_breakthrough_ends_when_the_raiders_are_gone_and_not_when_the_screen_is():
    assert not Field("breakthrough").destroy(D).is_over
    field = Field("breakthrough").escape("north", A)
    assert (field.is_over, field.points()) == (True, 12 * 8)
    assert Field("breakthrough").destroy(A).points(D) == 12 * 6


@pytest.mark.parametrize("setup", of("raid"))
def test_raid_pays_for_command_posts_and_ends_when_the_raiders_are_gone(setup):
    assert Field(setup).destroy("alpha").points() == 25
    trailers = 2 if "advanced" in setup or "ogre" in setup else 1
    assert Field(setup).destroy("mobile_cp").points() == 15 * trailers
    assert not Field(setup).destroy(D).is_over
    assert Field(setup).escape("south", A).is_over


@pytest.mark.parametrize(
    ("setup", "damage", "label", "points"),
    [
        ("raid", "damaged", "0403", 3),
        ("raid", "rubble", "0403", 8),
        ("raid", "bridge_out", "2013", 8),
        ("raid", "cut", "0208", 2),
        ("raid", "cut", "0402", 0),
        ("raid g2", "rubble", "1119", 8),
        ("recon-in-force", "damaged", "S1-1413", 3),
        ("recon-in-force", "rubble", "S1-1413", 8),
        ("recon-in-force", "bridge_out", "S1-0311", 8),
        ("recon-in-force", "bridge_out", "S1-0408", 8),
        ("recon-in-force", "cut", "S1-0208", 2),
        ("recon-in-force", "rubble", "G1-0403", 0),
        ("recon-in-force", "crater", "G1-0208", 0),
    ],
)
def test_havoc(setup, damage, label, points):
    assert Field(setup).scar(damage, label).points() == points


def test_a_town_scores_once_and_a_stream_bridge_4():
    field = Field("raid").scar("damaged", "0403").scar("rubble", "0403")
    assert field.points() == 8
    bridge = next(each for each in field.setting.map.bridges() if each.kind == "stream")
    near, far = sorted(map(place_of, bridge.hexes))
    field.play.scar(near, "bridge_out", "13.02", across=far)
    assert field.points() == 8 + 4


def test_recon_pays_for_transport_and_the_admin_building():
    assert Field("recon-in-force").destroy("truck").points() == 12 * 4
    assert Field("recon-in-force").destroy("hovertruck").points() == 8 * 6
    field = Field("recon-in-force ogre")
    assert field.units("admin")[0].structure == 20
    assert field.destroy("admin").points() == 25


def running(setup: str, front: str, rear: str) -> Field:
    """The train stands in these hexes."""
    field = Field(setup)
    for half, label in (("front", front), ("rear", rear)):
        field.state.put(field.units(half)[0], field.place(label))
    return field


@pytest.mark.parametrize("setup", of("the-train"))
def test_each_half_of_the_train_scores(setup):
    assert Field(setup).destroy("rear").points() == 20
    assert Field(setup).destroy("train").points() == 40
    assert Field(setup).escape("withdrawal", "train").points() == 10
    field = Field(setup).destroy("rear").escape("east", "front")
    assert (field.points(), field.points(D)) == (20, 15)
    field = running(setup, "0610", "0510").scar("cut", "0811")
    assert field.points() == 0
    assert field.scar("cut", "0208").points() == 20
    assert field.capture("train").points() == 20
    assert Field(setup).scar("bridge_out", "2013", by=D).points(D) == -12
    assert Field(setup).scar("bridge_out", "2013", by=A).points(D) == 0


def test_the_train_runs_on_after_the_attackers_have_gone_unless_the_line_is_cut():
    assert not Field("the-train").escape("home", A).is_over
    field = running("the-train", "0610", "0510").escape("home", A)
    assert not field.is_over
    assert field.scar("cut", "2208").is_over
    assert Field("the-train").escape("home", A).escape("east", "train").is_over
    assert Field("the-train").destroy(D).is_over


@pytest.mark.parametrize("setup", of("casey-joneski"))
def test_caseys_raiders_must_wreck_the_train_and_get_15_points_home(setup):
    def home(strength: int, *halves: str) -> Field:
        field = Field(setup).destroy(*halves)
        first, *others = field.units(A)
        first.strength, first.count = strength, 1
        return field.destroy(*others).escape("south", first)

    assert not Field(setup).destroy(D).is_over
    assert (home(15, "train").is_over, home(15, "train").verdict) == (True, (A, "Combine victory"))
    assert (home(14, "train").is_over, home(14, "train").verdict) == (True, (None, "Tie"))
    assert home(15, "rear").verdict == (None, "Tie")


@pytest.mark.parametrize("setup", of("casey-joneski"))
def test_casey_wins_by_reaching_the_depot_alive(setup):
    assert running(setup, "S1-0412", "S1-0411").verdict == (None, "Tie")
    assert running(setup, "S1-0413", "S1-0412").destroy("train").verdict == (None, "Tie")
    field = running(setup, "S1-0413", "S1-0412").until(2, A)
    assert (field.state.result.winner, field.state.result.turns) == (D, 1)


def test_casey_may_still_reach_the_depot_when_the_line_is_cut_beyond_it():
    def deserted(cut: str) -> Field:
        return running("casey-joneski", "G1-0610", "G1-0510").destroy(A).scar("cut", cut)

    assert deserted("S1-0412").is_over
    assert not deserted("S1-0614").is_over


def test_the_fates_of_the_last_train():
    def last() -> Field:
        return Field("last-train-out")

    def ending(field: Field) -> tuple[str | None, str | None]:
        assert field.is_over
        return field.verdict

    assert last().escape("east", "train").verdict == (D, "Decisive Paneuropean victory")
    assert last().destroy("rear").escape("east", "front").verdict == (D, "Paneuropean victory")
    assert ending(last().scar("cut", "2006").destroy(A)) == (D, "Paneuropean victory, with the train trapped")
    assert ending(last().scar("cut", "2006").destroy("rear", A)) == (None, "Tie")
    assert ending(last().destroy("train")) == (A, "Combine victory")
    assert not last().destroy(A).is_over


@pytest.mark.parametrize(
    ("cut", "lost", "level"),
    [
        (["2006"], ["rearguard"], "Decisive Combine victory"),
        (["2003"], ["rearguard", "front"], "Combine victory, with the rear half captured"),
        (["2006"], [], None),
        ([], ["rearguard"], None),
    ],
)
def test_the_last_train_is_captured_once_it_is_cut_off_and_alone(cut, lost, level):
    field = Field("last-train-out").scar("cut", *cut).destroy(*lost)
    field.state.put(field.units(A)[0], field.place("0222"))
    result = field.until(2, A).state.result
    assert (result and result.level) == level


@pytest.mark.parametrize("setup", of("ceasefire-collapse"))
def test_ceasefire_pays_for_towns_posts_and_the_field(setup):
    towns = {"combine": ("1205", "2003"), "paneurope": ("1119", "2120")}
    if "g2" not in setup:
        towns = {"combine": ("0403", "0404"), "paneurope": ("1718", "1818")}
    for side, enemy in (("combine", "paneurope"), ("paneurope", "combine")):
        field, (one, other) = Field(setup), towns[enemy]
        assert field.scar("rubble", *towns[side], by=side).scar("damaged", one, by=side).points(side) == 0
        assert field.scar("rubble", one, by=side).points(side) == 5
        assert field.scar("rubble", other, by=side).points(side) == 15
        field = Field(setup)
        assert field.units(f"{enemy}-main")[0].defense == 3
        assert field.destroy(f"{enemy}-main").points(side) == 30
        assert field.destroy(f"{enemy}-posts").points(side) == 45
        field.escape(enemy, enemy)
        assert field.is_over
        assert field.points(side) == 45 + (25 if "advanced" in setup or "ogre" in setup else 15)


def test_the_ceasefire_may_be_honored_after_three_quiet_turns():
    field = Field("ceasefire-collapse")
    first = field.state.mover
    assert not field.referee.may_agree(field.until(3, first).state)
    assert field.referee.may_agree(field.until(4, first).state)


@pytest.mark.parametrize("setup", of("nuts"))
def test_nuts_pays_for_lasers_and_for_taking_the_strongpoint_early(setup):
    paid = [
        Field(setup).on_turn(turn).destroy("strongpoint").on_turn(20).points()
        for turn in (5, 6, 8, 9, 10, 11)
    ]
    assert paid == [35, 20, 20, 5, 5, 0]
    field = Field(setup)
    lasers = field.units("laser") + field.units("laser_tower")
    assert [(each.type, each.structure) for each in lasers] in ([("laser", 30)] * 2, [("laser_tower", 30)])
    assert field.destroy(*lasers).points() == 12 * len(lasers)
