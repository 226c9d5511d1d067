"""Special Rules for the Ogre."""

import pytest

from hexwright.rulesets.diceland import geometry, sight, tipping
from hexwright.rulesets.diceland.kinds import kinds
from tests.diceland.felt import POST, Felt, at, die, ogre

WHOLE = {"main": 2, "missiles": 2, "ap": 2, "treads": 12}


def shot(attack, system=None, **lie):
    felt = Felt([at(die(attack), 0, 15)], [at(ogre(), **lie)])
    return felt.shoot("red1", "blue1", system=system)


@pytest.mark.parametrize(
    ("attack", "system", "lost"),
    [
        (5, "treads", 3),
        (2, "treads", 0),
        (1, "treads", 0),
        (19, "treads", 12),
        (9, "main", 1),
        (8, "main", 0),
        (9, "ap", 1),
    ],
)
def test_a_hit_rolls_it_down_and_scratches_the_chosen_system(attack, system, lost):
    felt = shot(attack, system)
    assert (felt["blue1"].left, felt.side_up("blue1")) == (WHOLE | {system: WHOLE[system] - lost}, 7)


def test_a_system_that_it_lacks_cannot_be_chosen():
    Felt([at(die(), 0, 15)], [at(ogre())]).refuses("no such system", "shoot", "red1", "blue1", system="laser")


def test_only_side_1_kills_it_and_that_wins():
    assert shot(20).side_up("blue1") == 7
    felt = shot(1, side=1)
    assert (felt.score, felt.state.result.winner) == ((50, 0), "red")


@pytest.mark.parametrize(("lost", "dots"), [(3, [0, 1, 2]), (4, [1, 2]), (11, [2]), (12, [])])
def test_green_dots_go_with_whole_lines_of_treads(lost, dots):
    felt = Felt([at(ogre(), damage={"treads": lost})], [die()])
    assert tipping.green_dots(felt["red1"]) == dots


def test_without_treads_it_cannot_maneuver_but_damage_still_rolls_it():
    felt = Felt([at(ogre(green=[{"corner": 0}]), damage={"treads": 12})], [at(die(), 0, 15)])
    felt.refuses("no green dot", "tip", "red1").wait().shoot("blue1", "red1")
    assert felt["red1"].lie.centre == (0, -2.887)


@pytest.mark.parametrize(("lost", "works"), [(1, True), (2, False)])
def test_a_weapon_works_until_its_last_circle_goes(lost, works):
    felt = Felt([at(ogre(), damage={"main": lost})], [die()])
    assert ("red" in [each.colour for each in sight.weapons(felt["red1"])]) == works


def test_each_weapon_has_its_own_sight_line_and_missiles_are_used_up():
    felt = Felt([at(ogre())], [POST, at(die(), 15, 8)])
    felt.refuses("baseline", "shoot", "red1", "blue2", "red").refuses("baseline", "shoot", "red1", "blue1")
    felt = Felt([at(ogre(), heading=240)], [POST, die()])
    for _ in range(2):
        felt.shoot("red1", "blue1").wait(2)
    assert (felt["red1"].left["missiles"], felt["blue1"].left["armor"]) == (0, 36)
    felt.refuses("no such Weapon", "shoot", "red1", "blue1")


def test_it_shoots_one_weapon_and_then_moves_but_not_the_other_way_round():
    def position():
        return Felt([at(ogre())], [at(die(), 0, -20), at(die(), 9, -20)])

    felt = position().shoot("red1", "blue1", "red")
    felt.refuses("only maneuver", "shoot", "red1", "blue2", "purple").tip("red1")
    assert (felt["red1"].lie.centre, felt.state.side) == ((0, -2.887), "blue")
    assert position().tip("red1").state.side == "blue"


def test_it_crushes_enemies_and_allies_for_a_tread_each_and_their_opponents_score():
    felt = Felt([at(ogre()), at(die(points=3), 2, -5.5)], [at(die(points=7), -2, -5.5)]).tip("red1")
    assert (felt.score, felt["red1"].left["treads"]) == ((7, 3), 10)
    assert felt.names(felt.state.reserve("red") + felt.state.reserve("blue")) == ["red2", "blue1"]


def test_damage_rolls_it_over_the_die_that_shot_it():
    felt = Felt([at(die(5), 0, -5, heading=180)], [at(ogre())]).shoot("red1", "blue1")
    assert (felt.score, felt["blue1"].left["treads"], felt.side_up("blue1")) == ((0, 4), 8, 7)


def test_another_ogre_blocks_it_and_pins_it():
    felt = Felt([at(ogre(), 0, -8, heading=180)], [at(ogre())])
    felt.refuses("up against", "tip", "red1").shoot("red1", "blue1", "red")
    assert felt.state.result.winner == "red"


def test_the_edge_does_not_pin_it_and_it_stays_flat_on_the_table():
    felt = shot(5, y=-28.4)
    assert felt.side_up("blue1") == 7
    assert felt.state.setting.table.top.covers(geometry.foot(felt["blue1"].lie, 5))


def test_only_an_enemy_ogre_harms_the_command_post_by_rolling_onto_it():
    enemy = Felt([at(ogre(), 0, -23)], [POST, die()]).tip("red1")
    assert (enemy["blue1"].fate, enemy.score, enemy["red1"].left) == ("destroyed", (0, 0), WHOLE)
    assert Felt([at(ogre(), 0, 23, heading=180), POST], [die()]).tip("red1")["red2"].lie
    assert Felt([at(die(), 0, -26)], [POST, die()]).tip("red1")["blue1"].lie


def test_a_thrown_ogre_crushes_what_it_lands_on():
    felt = Felt([ogre()], [at(die(), 1, 0), at(die(), 9, 0)]).throw("red1")
    assert (felt.score, felt["red1"].lie.centre, felt["blue2"].lie.centre) == ((4, 0), (0, 0), (9, 0))


def test_the_stock_dice_fit_the_rule_sheets_descriptions():
    dice = kinds().dice

    def faces(kind, effect, calls=None):
        return sum((face.effect, face.calls) == (effect, calls) for face in dice[kind].faces)

    def attack(kind, colour="yellow"):
        shots = (
            [each.strength for each in face.arrows if each.colour == colour] for face in dice[kind].faces
        )
        return [each[0] for each in shots]

    def blocks(kind):
        return [face.block for face in dice[kind].faces if face.block]

    costs = {"infantry": 2, "light_tank": 4, "heavy_tank": 8, "ogre_mk3": 50, "ogre_mk5": 50}
    assert {kind: dice[kind].points for kind in costs} == costs
    assert sorted(face.number for face in dice["infantry"].faces) == [1, 1, 2, 2, 3, 3, 4, 4]
    assert (faces("gev", "call", "gev"), faces("light_tank", "call", "tank")) == (3, 4)
    assert faces("gev", "call", "tank") and faces("infantry", "call", "infantry")
    assert [kind for kind in dice if faces(kind, "jump") or faces(kind, "dodge")] == ["gev"]
    assert attack("heavy_tank") == [2 * each for each in attack("light_tank")]
    ladder = ("infantry", "gev", "light_tank", "missile_tank", "heavy_tank", "mobile_howitzer", "howitzer")
    assert sorted(ladder, key=lambda kind: sum(attack(kind))) == list(ladder)
    assert min(attack("ogre_mk3", "red")) >= max(blocks("heavy_tank"))
    assert max(attack("ogre_mk3", "purple")) >= max(blocks("infantry"))
    assert dice["ogre_mk3"].faces == dice["ogre_mk5"].faces
    assert dice["ogre_mk3"].card.systems[0].block == 9
    assert {kind for kind in dice for face in dice[kind].faces if face.immune} == {"ogre_mk3", "ogre_mk5"}
