"""The scenario book's timetables and worked figures, played on the library's own set-ups."""

from __future__ import annotations

import pytest

from hexwright.engine.places import hex_of, place_of
from hexwright.rulesets.ogre import actions as a
from hexwright.rulesets.ogre import movement
from hexwright.rulesets.ogre.missiles import flight, interception
from hexwright.rulesets.ogre.train import running, yard
from tests.library.field import Field

A, D = "attacker", "defender"


def test_recons_20_transports_fill_the_19_towns_and_s1_0420():
    field = Field("recon-in-force")
    hexmap = field.setting.map
    towns = {hexmap.frame.label(at) for at, terrain in hexmap.terrain.items() if terrain == "town"}
    northern = {label for label in towns if label.startswith("S1")}
    transport = field.units("transport")
    assert (len(northern), len(transport)) == (19, 20)
    assert field.labels(unit.at for unit in transport) == northern | {"S1-0420"}


def test_recons_northern_board_wakes_on_turn_3_and_its_trucks_from_turn_4():
    field = Field("recon-in-force")

    def moving(group: str) -> set[str]:
        return field.labels(unit.at for unit in field.units(group) if movement.moves(field.state, unit))

    field.until(2, D)
    assert moving("screen") and not moving("militia") | moving("depot") | moving("transport")
    field.until(3, D)
    assert moving("militia") and moving("transport") == {"S1-0420"}
    assert not field.units("reserves")
    field.until(4, A)
    while field.state.mover == A:
        field.do(field.game.automatic(field.state) or a.EndPhase())
    asleep = tuple(unit.id for unit in field.units("transport") if unit.dormant)
    assert len(asleep) == 19
    assert field.game.refusal(field.state, a.Alert(asleep[:11]))
    assert field.game.refusal(field.state, a.Alert(asleep[:10])) is None
    assert field.until(4, D).units("reserves")


def test_the_last_train_makes_at_most_1_4_and_9_hexes_by_turns_9_10_and_11():
    field = Field("last-train-out")
    state, (front,) = field.state, field.units("front")
    field.until(8, D)
    assert not running.runs(state, front)
    assert not [order for order in yard.orders(state, front) if isinstance(order, a.SetSpeed)]
    covered = []
    for turn in (9, 10, 11):
        field.until(turn, D)
        assert front.fate == "on_map"
        run = max(
            (
                each.action
                for each in running.runs(state, front)
                if each.action.path[0] != field.place("2002")
            ),
            key=lambda run: len(run.path) + run.beyond,
        )
        covered.append(front.pace + 1)
        field.do(run)
        if turn < 11:
            assert len(run.path) == covered[-1]
            field.do(a.SetSpeed(front.id, front.pace + 2))
    assert [sum(covered[:turns]) for turns in (1, 2, 3)] == [1, 4, 9]
    assert field.verdict == (D, "Decisive Paneuropean victory")


@pytest.mark.parametrize("setup", ["breakthrough ogre", "breakthrough ogre g2"])
def test_an_unopposed_mark_iv_breaks_through_on_turn_6_for_60_points(setup):
    field = Field(setup).escape("withdrawal", D)
    (ogre,) = field.units("ogre_mk4")
    # Each hex that it can be in as a turn begins, with the moves that lead there without risk.
    ways = {None: ()}
    for turn in range(1, 7):
        onward, exits = {}, []
        for start, before in ways.items():
            trial = field.state.copy()
            there = trial.units[ogre.id]
            if start is not None:
                trial.put(there, start, trial.ground.open_water[start])
            exits += [
                (*before, a.Leave(ogre.id, way.route.path, way.exit))
                for way in movement.ways_out(trial, there)
                if way.exit == "north" and not way.route.risk
            ]
            for at, route in movement.moves(trial, there).items():
                if not route.risk and at not in ways:
                    onward.setdefault(at, (*before, a.Move(ogre.id, route.path)))
        assert bool(exits) == (turn == 6)
        ways |= onward
    for turn, action in enumerate(min(exits, key=len), 1):
        field.until(turn, A).do(action)
    assert (ogre.fate, ogre.fate_turn, field.points()) == ("escaped", 6, 60)


def test_the_day_befores_tower_stops_a_missile_on_a_6_or_more():
    field = Field("day-before").destroy("garrison")
    state, (tower,) = field.state, field.units("laser_tower")
    field.do(a.EndPhase())
    target = place_of(hex_of(tower.at))
    field.do(a.Launch((a.Strike(flight.launchers(state)[0].id, target),)))
    while not interception.chances(state):
        field.do(field.game.automatic(state) or flight.course(state))
    (chance,) = interception.chances(state)
    assert (chance.needs, chance.chance) == (6, pytest.approx(26 / 36))
