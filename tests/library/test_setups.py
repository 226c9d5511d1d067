"""Every set-up is sound, keeps the contract, and has the forces, ground and exits that the book gives it."""

from __future__ import annotations

import pytest

from hexwright.checks.validate import problems
from hexwright.engine.forces import setup_steps
from hexwright.engine.match import Match
from hexwright.engine.places import hex_of
from hexwright.model import files, library
from hexwright.model.contents import contents
from hexwright.model.variants import configure
from hexwright.rulesets.ogre import OGRE
from hexwright.rulesets.ogre.actions import EndPhase
from hexwright.rulesets.ogre.setup import budget_left
from hexwright.rulesets.ogre.staging import deployments
from tests.library.field import SETUPS, TITLES, Field, of, scenario
from tests.rules.contract import check

# The side that moves first, then the other. A is armor units and I is squads; the rest are given.
CP, TRAIN, POSTS = "1 command_post", "2 train", "1 command_post, 2 mobile_cp"
FORCES = {
    "basic": ("1 ogre_mk3", f"{CP}, 20 I, 12 A"),
    "advanced": ("1 ogre_mk5", f"{CP}, 30 I, 20 A"),
    "mark-iii-defending": ("1 ogre_mk5", f"{CP}, 1 ogre_mk3, 15 I, 12 A"),
    "mark-iiis-attacking": ("2 ogre_mk3", f"{CP}, 30 I, 22 A"),
    "ogre-defending": ("20 I, 12 A", f"{CP}, 1 ogre_mk3, 10 I, 6 A"),
    "ogre-defending advanced": ("30 I, 20 A", f"{CP}, 1 ogre_mk5, 15 I, 10 A"),
    "duel": ("25 A", "25 A"),
    "day-before": ("1 ogre_mk5, 20 cruise_missile", f"{CP}, 1 laser_tower, 40 I, 25 A"),
    "day-before overrun": ("1 ogre_mk5, 20 cruise_missile", f"{CP}, 1 laser_tower, 40 I, 25 A"),
    "super-cp": ("2 ogre_mk5", "1 strongpoint, 2 ogre_mk3, 40 I, 30 A"),
    "super-cp lasers": (
        "2 ogre_mk5, 10 cruise_missile",
        "1 strongpoint, 1 laser_tower, 2 ogre_mk3, 40 I, 30 A",
    ),
    "breakthrough": ("12 gev", "20 I, 6 A"),
    "breakthrough advanced": ("16 gev", "24 I, 8 A"),
    "breakthrough ogre": ("1 ogre_mk4, 6 gev", "30 I, 20 A"),
    "raid": ("10 gev", f"{CP}, 1 mobile_cp, 2 dummy, 20 I, 4 A"),
    "raid heavy-tanks": ("10 A", f"{CP}, 1 mobile_cp, 2 dummy, 20 I, 4 A"),
    "raid advanced": ("16 gev", f"{POSTS}, 4 dummy, 24 I, 8 A"),
    "raid ogre": ("1 ogre_mk4, 6 gev", f"{POSTS}, 6 dummy, 30 I, 16 A"),
    "raid ogre mark-v": ("1 ogre_mk4, 6 gev", f"{POSTS}, 1 ogre_mk5"),
    "recon-in-force": ("25 A", "35 I, 12 A, 12 truck, 8 hovertruck"),
    "recon-in-force ogre": ("35 A", "35 I, 12 A, 12 truck, 8 hovertruck, 1 ogre_mk3, 1 admin"),
    "the-train": ("12 I, 20 A", f"{TRAIN}, 20 I, 12 A"),
    "the-train armed": ("12 I, 20 A", f"{TRAIN}, 20 I, 12 A"),
    "the-train ogre": ("1 ogre_mk4", f"{TRAIN}, 40 I, 24 A"),
    "casey-joneski": ("15 A", f"{TRAIN}, 1 howitzer, 20 I, 12 A"),
    "casey-joneski infantry": ("15 A, 15 I", f"{TRAIN}, 1 howitzer, 20 I, 12 A"),
    "casey-joneski ogre": ("25 A, 15 I", f"{TRAIN}, 1 howitzer, 1 ogre_mk3, 20 I, 12 A"),
    "last-train-out": ("20 A", f"{TRAIN}, 6 dummy, 12 I, 12 A"),
    "ceasefire-collapse": (f"{CP}, 18 I, 16 A",) * 2,
    "ceasefire-collapse advanced": (f"{CP}, 30 I, 20 A",) * 2,
    "ceasefire-collapse ogre": (f"{CP}, 18 I, 36 A",) * 2,
    "ceasefire-collapse advanced ogre": (f"{CP}, 30 I, 40 A",) * 2,
    "nuts": ("1 strongpoint, 12 I, 20 A", "30 I, 35 A"),
    "nuts advanced": ("1 strongpoint, 18 I, 30 A", "30 I, 50 A"),
    "nuts ogre": ("1 strongpoint, 1 ogre_mk3, 12 I, 20 A", "30 I, 50 A"),
}
LASERS = ["5 laser", "1 laser_tower, 2 laser"]
CHOICES = {
    "casey-joneski": LASERS,
    "casey-joneski infantry": [*LASERS, "1 howitzer", "1 mobile_howitzer"],
    "ceasefire-collapse": ["1 command_post D2", "1 mobile_cp D1"] * 2,
    "nuts": ["2 laser S30", "1 laser_tower S30"],
}
EXTRAS = [
    f"{name} {variant.id}" for name in TITLES for variant in library.scenario(name).variants if variant.extra
]


def test_the_library_has_the_books_16_titles_in_47_setups():
    assert [len(shelf.titles) for shelf in contents()[:2]] == [8, 8]
    assert sorted(title.id for shelf in contents() for title in shelf.titles) == library.ids("scenarios")
    on_the_island = [setup for setup in SETUPS if scenario(setup).map.placements[0].board == "ogre"]
    assert (len(SETUPS), len(on_the_island), len(FORCES)) == (47, 11, 35)
    assert {setup.removesuffix(" g2") for setup in SETUPS} == set(FORCES)


@pytest.mark.parametrize("name", library.ids("scenarios"))
def test_a_title_is_canonical_valid_in_every_variant_and_wholly_simulated(name):
    title = library.scenario(name)
    assert files.dumps(title) == library.data("scenarios", name).decode()
    assert [problem.message for problem in problems(title)] == []
    assert title.briefing and title.notes and not title.special_rules


@pytest.mark.parametrize("setup", SETUPS + EXTRAS)
def test_a_setup_is_valid_and_keeps_the_contract_under_random_play(setup):
    played = scenario(setup)
    assert [problem.message for problem in problems(played)] == []
    # Long enough for every scheduled arrival; benchmarks/contract.py plays them out.
    turns = 12 if "train" in setup else 5
    played = played.changed(victory=played.victory.changed(turn_cap=turns))
    match = check(played, 1, {side.id: "random" for side in played.sides}, thoroughness=0.02)
    assert match.status.result.turns >= 1


@pytest.mark.parametrize("setup", SETUPS)
def test_forces(setup):
    field = Field(setup)
    for side, book in zip(field.scenario.sides, FORCES[setup.removesuffix(" g2")], strict=True):
        assert field.forces(side.id) == {name: int(n) for n, name in map(str.split, book.split(", "))}
    packages = [
        ", ".join(
            " ".join(
                [f"{unit.count} {unit.type}", *(f"{key[0].upper()}{n}" for key, n in unit.stats.items())]
            )
            for unit in group.units
            if unit.package == package.id
        )
        for group in field.scenario.groups
        for choice in group.choices
        for package in choice.packages
    ]
    assert packages == CHOICES.get(setup, CHOICES.get(setup.split()[0], []))


def on_sale(setup: str, group: str) -> set[str]:
    return set(Field(setup).setting.forces[group].purses["armor"].prices)


def test_what_budgets_may_buy():
    assert on_sale("raid heavy-tanks", "raiders") == {"gev", "heavy_tank"}
    assert on_sale("recon-in-force ogre", "raiders") == {"gev", "light_gev", "gev_pc"}
    assert all("ogre" in OGRE.catalogue[each].classes for each in on_sale("duel", "red"))
    assert on_sale("ceasefire-collapse ogre", "combine") >= on_sale("duel", "red")
    assert not on_sale("ceasefire-collapse", "combine") & on_sale("duel", "red")
    crawlers = {setup for setup in SETUPS if scenario(setup).options.get("cruise_missiles")}
    assert crawlers == {"day-before overrun", *of("nuts")}
    assert [setup for setup in SETUPS if Field(setup).setting.armed_train] == ["the-train armed"]
    (budget,) = scenario("recon-in-force").groups[0].budgets
    assert (budget.caps, budget.cargo["gev_pc"].count) == ({"gev_pc": 10}, 3)


@pytest.mark.parametrize("setup", SETUPS)
def test_rules_in_force(setup):
    setting, name = Field(setup).setting, setup.split()[0]
    island = scenario(setup).map.placements[0].board == "ogre"
    assert (setting.stacking, setting.overruns) == (
        (1, False) if island and "overrun" not in setup else (5, True)
    )
    assert setting.terrain_damage == (not island and name != "nuts")
    assert setting.bridge_damage == (not island and name not in ("nuts", "ceasefire-collapse"))
    assert scenario(setup).toss == (name in ("duel", "ceasefire-collapse"))


def test_who_sets_up_first():
    attacker_first = [setup for setup in SETUPS if setup_steps(scenario(setup))[0].side == "attacker"]
    assert attacker_first == ["the-train", "the-train armed"]
    assert scenario("nuts").sides[0].id == "defender"
    assert [step.blind for step in scenario("ceasefire-collapse").setup] == [True, True]


@pytest.mark.parametrize(
    ("setup", "group", "inside", "outside"),
    [
        ("basic", "garrison", "0101 0816", "0817"),
        ("basic", "ogre", "0222 0121", "0221"),
        ("mark-iii-defending", "garrison", "0807", "0808"),
        ("mark-iii-defending", "watchdog", "0816", "0817"),
        ("ogre-defending", "assault", "0222", "0221"),
        ("day-before", "headquarters", "0816", "0817"),
        ("day-before", "missiles", "0222", "0221"),
        ("super-cp", "garrison", "0816", "0817"),
        ("breakthrough", "screen", "0101 0104 1408 2013 2315", "0105 1409 2014 2316"),
        ("breakthrough g2", "screen", "0110 2310", "0111 2311"),
        ("breakthrough", "raiders", "0123 0222 2323", "0122"),
        ("raid", "garrison", "0101 2323", ""),
        ("recon-in-force", "screen", "G1-0201 G1-0104 G1-2315", "S1-0222 G1-0105 G1-2316"),
        ("recon-in-force", "depot", "S1-0711", "S1-0712"),
        ("recon-in-force", "militia", "S1-1413", "S1-0420 G1-0403"),
        ("recon-in-force", "raiders", "G1-0222", "S1-0222"),
        ("the-train", "assault", "1718 1822 2323 2114", "2013 1913 1222"),
        ("the-train", "second-wave", "1822 2315", "0422 2304"),
        ("the-train", "escort", "0101 2110", "2111 1913"),
        ("casey-joneski", "raiders", "G1-0222 G1-2222", "S1-0222"),
        ("casey-joneski", "train", "G1-0108", "S1-2308"),
        ("last-train-out", "rearguard", "0104 1209 2013 2315", "0105 1210 2014 2316"),
        ("last-train-out", "assault", "0109 0110 1822", "0108 2315"),
        ("last-train-out", "demolitions", "0101 2222", ""),
        ("ceasefire-collapse", "combine", "0101 0401 0422 0608", "0501 0522 0708"),
        ("ceasefire-collapse", "paneurope", "1801 2203 1408 2315 1822 1718 2010", "1701 1308 1722 2014"),
        ("ceasefire-collapse g2", "combine", "0104 1205 2003 2304", "0105 2204 2305"),
        ("ceasefire-collapse g2", "paneurope", "0422 1119 2120 2220 2321", "0322 2219 2320"),
        ("nuts", "pocket", "0908 0911 0914", "0907 0915"),
        ("nuts", "besiegers", "0903 0919 0111", "0904 0918 0211"),
        ("nuts advanced", "reserve", "0422", "0401"),
        ("nuts ogre", "relief", "0401", "0422"),
    ],
)
def test_ground(setup, group, inside, outside):
    field = Field(setup)
    found = [label for label in f"{inside} {outside}".split() if field.place(label) in field.zone(group)]
    assert found == inside.split()


@pytest.mark.parametrize(
    ("setup", "most"),
    [("basic", 20), ("advanced", 40), ("mark-iiis-attacking", 40), ("ogre-defending advanced", 40)],
)
def test_the_central_area_holds_only_so_much(setup, most):
    field = Field(setup)
    (cap,) = field.setting.forces["garrison"].caps
    assert cap.most(field.state) == most
    assert {int(label[2:]) for label in field.labels(cap.places)} == set(range(8, 17))


@pytest.mark.parametrize(
    ("setup", "places"),
    [
        ("raid ogre mark-v", {"watchdog": "1408"}),
        ("raid ogre mark-v g2", {"watchdog": "1610"}),
        ("recon-in-force ogre", {"ogre_mk3": "S1-1314", "admin": "S1-1314"}),
        ("casey-joneski ogre", {"ogre_mk3": "S1-0810"}),
        ("last-train-out", {"front": "2003", "rear": "2002"}),
    ],
)
def test_fixed_hexes(setup, places):
    field = Field(setup)
    assert {name: field.labels([field.units(name)[0].at]).pop() for name in places} == places


def test_caseys_howitzer_and_the_trains_guns():
    field = Field("casey-joneski")
    assert [unit.at for unit in field.units("howitzer") if unit.origin] == [field.place("S1-0413")]
    assert [half.measure("attack") for half in field.units("train")] == [4, 4]


@pytest.mark.parametrize(
    ("setup", "arrivals"),
    [
        ("the-train", {"second-wave": (2, None), "train": (4, 8)}),
        ("the-train ogre", {"train": (4, 8)}),
        ("casey-joneski", {"raiders": (1, None), "train": (1, None)}),
        ("nuts", {}),
        ("nuts advanced", {"reserve": (3, None)}),
        ("nuts ogre", {"reserve": (3, None), "relief": (2, None)}),
    ],
)
def test_arrivals(setup, arrivals):
    groups = [group for group in scenario(setup).groups if group.arrival]
    assert {group.id: (group.arrival.turn, group.arrival.latest) for group in groups} == arrivals


@pytest.mark.parametrize("setup", of("raid"))
def test_raids_command_posts(setup):
    posts = [unit for unit in Field(setup).units("garrison") if unit.kind.role == "command_post"]
    assert [(unit.defense, unit.speed) for unit in posts] == [(3, 0), *[(1, 1)] * (len(posts) - 1)]
    hexes = [hex_of(unit.at) for unit in posts]
    assert min(a.distance(b) for a in hexes for b in hexes if a is not b) >= 12


@pytest.mark.parametrize("setup", of("raid", "recon-in-force"))
def test_the_reinforcement_tables(setup):
    field = Field(setup)
    (table,), recon = field.scenario.tables, "recon" in setup
    by_roll = [next(row for row in table.units if roll <= row.up_to) for roll in range(1, 7)]
    assert [[(lot.count, lot.type) for lot in row.units] for row in by_roll] == [
        [(1, "heavy_tank")], [(2, "light_tank")], [(1, "missile_tank")], [(1, "gev")], [(1, "gev")],
        [(3, "infantry")],
    ]  # fmt: skip
    *roads, edge = (field.labels(field.setting.areas[row.zone].places) for row in table.entries)
    board = "S1-" * recon
    assert roads == [{board + label} for label in ("2315", "2304", "1801", "0401", "0104")]
    assert edge == {f"{board}{column:02}01" for column in range(1, 24)}
    rolls = (1,) if recon else (2,) if "ogre" in setup else (1, 2) if "advanced" in setup else (1,)
    assert (table.first_turn, table.rolls, table.may_wait, table.blocked) == (
        4 if recon else 1,
        rolls,
        True,
        "nearest",
    )


@pytest.mark.parametrize(
    ("setup", "standing"),
    [
        ("breakthrough", ""),
        ("breakthrough g2", ""),
        ("ceasefire-collapse", "0403 0404 1718 1818"),
        ("ceasefire-collapse g2", "1119 1205 2003 2120"),
        ("last-train-out", "1105 1204 1205 1903 2002 2003 2103"),
    ],
)
def test_the_towns_that_are_not_rubble(setup, standing):
    hexmap = Field(setup).setting.map
    towns = [at for at, terrain in hexmap.terrain.items() if terrain == "town"]
    assert (
        sorted(hexmap.frame.label(at) for at in towns if hexmap.damage.get(at) != "rubble")
        == standing.split()
    )
    assert {bridge.out for bridge in hexmap.bridges()} == {setup.startswith("breakthrough")}


def test_recons_southern_board_is_wrecked_and_its_northern_one_whole():
    hexmap = Field("recon-in-force").setting.map

    def board(at):
        return hexmap.frame.label(at)[:2]

    towns = {
        (board(at), hexmap.damage.get(at)) for at, terrain in hexmap.terrain.items() if terrain == "town"
    }
    rails = {at for side, kind in hexmap.all_links() if kind == "rail" for at in side if at in hexmap}
    assert towns == {("G1", "damaged"), ("S1", None)}
    assert {(board(at), at in hexmap.damage) for at in rails} == {("G1", True), ("S1", False)}
    assert {(board(each.hexes[0]), each.out) for each in hexmap.bridges()} == {("G1", True), ("S1", False)}


ISLAND, GREEN = "0801 1510 0822 0110", "1001 2310 1022 0110"


@pytest.mark.parametrize(
    ("setup", "unit", "tried", "allowed"),
    [
        ("basic", "ogre", ISLAND, "0822"),
        ("basic", "garrison", ISLAND, ""),
        ("ogre-defending", "assault", ISLAND, "0822"),
        ("super-cp", "ogre_mk5", ISLAND, "0822"),
        ("duel", "red", ISLAND, "0822"),
        ("breakthrough", "raiders", GREEN, "1001 1022"),
        ("breakthrough g2", "screen", GREEN, "1001 2310 0110"),
        ("raid", "raiders", GREEN, "1022"),
        ("raid", "infantry", GREEN, "1001 2310 0110"),
        ("raid", "mobile_cp", GREEN, ""),
        ("recon-in-force", "raiders", "S1-1001 G1-2310 G1-1022", "G1-1022"),
        ("recon-in-force", "truck", "S1-1001 S1-2310 G1-1022", "S1-1001"),
        ("the-train", "assault", f"{GREEN} 2320", "1022 2320"),
        ("the-train", "escort", GREEN, "1001 0110"),
        ("the-train", "front", "0108 2308", "0108 2308"),
        ("casey-joneski", "raiders", "G1-1001 G1-1022 S1-1022 S1-2310", "G1-1022 S1-1022"),
        ("casey-joneski", "front", "G1-0108 S1-2308", "S1-2308"),
        ("last-train-out", "assault", GREEN, ""),
        ("last-train-out", "rearguard", GREEN, ""),
        ("ceasefire-collapse", "infantry", GREEN, "0110"),
        ("ceasefire-collapse g2", "infantry", GREEN, "1001"),
        ("ceasefire-collapse", "combine-posts", GREEN, ""),
        ("nuts", "pocket", f"{GREEN} 0113", "1001 0110"),
        ("nuts", "besiegers", f"{GREEN} 0113", "2310 1022 0113"),
    ],
)
def test_exits(setup, unit, tried, allowed):
    field = Field(setup)
    assert field.ways_out(field.units(unit)[0], tried) == allowed


def test_the_rearguard_may_leave_once_the_last_train_has():
    field = Field("last-train-out").escape("east", "train")
    assert field.ways_out(field.units("rearguard")[-1], f"{GREEN} 2313") == "1001 2310"


def test_parameters_handicap_a_setup():
    eased = configure(library.scenario("ceasefire-collapse"), ["ogre", "g2"], {"extra": 25, "armor": 10})
    game = OGRE.game(eased)
    state, _ = game.start(Field("basic").dice)
    assert game.setting.forces["paneurope"].purses["armor"].amount(state) == 35


@pytest.mark.parametrize("name", ["advanced", "mark-iii-defending"])
def test_a_suggested_setup_is_legal_and_spends_everything(name):
    match = Match(OGRE, library.scenario(name), 1)
    (suggestion,) = deployments.suggested(match.view("defender"))
    for action in deployments.actions(match.view("defender"), suggestion):
        match.apply(action)
    assert [budget_left(match.state, "garrison", budget) for budget in ("armor", "infantry")] == [0, 0]
    match.apply(EndPhase())
    assert match.state.turn == 1
