"""What holds in any position."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from hexwright.engine.dice import SeededDice
from hexwright.engine.game import IllegalAction
from hexwright.engine.places import AROUND, DISTANCE
from hexwright.rulesets.shellshock import actions as a
from hexwright.rulesets.shellshock import damage, gunnery, sight
from hexwright.rulesets.shellshock.bots.random import offered
from hexwright.rulesets.shellshock.driving import Drive
from hexwright.rulesets.shellshock.ground import PASSED, in_arc, side_towards
from hexwright.rulesets.shellshock.palette import OPTIONS, TERRAINS
from tests.shellshock.range import LINK, Range, S, at, duel, item, place, rounds, tank, walker, weapon

PATHS = [f"N{up} {way}{over}" for up in range(8) for way in ("NE", "NW") for over in range(1, 4)]
grounds = st.dictionaries(st.sampled_from(PATHS), st.sampled_from([it.id for it in TERRAINS]), max_size=20)
offsets = st.builds(lambda q, r: q * AROUND[0] + r * AROUND[1], *[st.integers(-15, 15)] * 2).filter(bool)
switches = st.fixed_dictionaries(
    {it.id: st.sampled_from([name for name, _ in it.choices] or [False, True]) for it in OPTIONS}
)
GUNS = (
    weapon("L", "12/7/7", "9/5/6", "6/5/5", indirect=True, spreadfire=True, bins=[rounds("M", 2)]),
    weapon("N", "9/6/0", section="body", against="energy", kreigs=8),
    weapon("V", "6/6/4", against="missile", grenade=True, bins=[rounds("W", 3)]),
)


@settings(max_examples=15)
@given(grounds)
def test_without_tree_cover_sight_is_the_same_both_ways(terrain):
    state = Range([at(tank(), "N3")], terrain=terrain).state
    for one, other in zip(map(place, PATHS), map(place, PATHS[::-1][5:] + PATHS[:5]), strict=True):
        assert (sight.blocker(state, one, other) is None) == (sight.blocker(state, other, one) is None)


@given(offsets, st.integers(0, 5))
def test_a_line_has_no_gaps_and_the_front_is_the_arc(offset, facing):
    chain = [(0,), *PASSED[offset], (offset,)]
    assert all(DISTANCE[b - a] == 1 for n in range(1, len(chain)) for a in chain[n - 1] for b in chain[n])
    assert in_arc(0, facing, offset) == (side_towards(0, facing, offset) == 0)


@given(st.frozensets(st.integers(1, 20)), st.integers(1, 20), st.integers(1, 9))
def test_a_hit_crosses_off_as_many_fresh_rows_as_it_can(crossed, roll, lines):
    target = duel()["blue1"]
    target.crossed = crossed
    rows, _ = damage.rows_hit(target, roll, lines)
    assert len(set(rows) - crossed) == len(rows) == min(lines, 20 - len(crossed))


@settings(max_examples=10)
@given(grounds, st.integers(-5, 7))
def test_every_course_that_may_stop_is_a_legal_move(terrain, speed):
    game = Range([at(walker(), "N3")], terrain=terrain)
    drive = Drive(game.state, game["red1"], speed)
    ends = [(end, steps) for end, steps in drive.courses().items() if drive.may_stop(end)]
    assert ends
    for end, steps in ends[:: len(ends) // 10 + 1]:
        assert drive.follow(steps)[-1] == end
        assert game.game.refusal(game.state, a.Move(game["red1"].id, speed, steps)) is None


@settings(max_examples=8)
@given(grounds, switches, st.integers(0, 999))
def test_in_random_play_a_refusal_changes_nothing_and_nothing_is_overspent(terrain, options, seed):
    armed = walker(*GUNS, fitted=[*LINK, item("C", "fuel"), item("E", "pontoons")], acceleration=3)
    red, blue = [at(armed), at(tank(*GUNS), "N")], [at(armed, "N6", S), at(tank(*GUNS), "N5", S)]
    game = Range(red, blue, terrain=terrain, options=options, victory={"last_turn": 5})
    state, random, dice, earlier = game.state, Random(seed), SeededDice(seed), []
    while not state.result:
        before, legal = state.copy(), offered(state, random)
        for stale in random.sample(earlier, min(len(earlier), 3)):
            trial, unrolled = state.copy(), SeededDice(0)
            try:
                game.game.apply(trial, stale, unrolled)
            except IllegalAction:
                assert (trial, unrolled.rolls) == (state, [])
        assert all(gunnery.volley(state, each) for each in legal if isinstance(each, a.Fire))
        earlier += legal
        for event in game.game.apply(state, random.choice(legal), dice):
            game.game.follow(before, event)
        assert before == state
        assert len(state.standing()) == sum(it.fate == "on_map" or it.wreck for it in state.units.values())
        for unit in state.fielded():
            assert min(unit.kreigs, *unit.armor.values(), *unit.rounds.values()) >= 0
