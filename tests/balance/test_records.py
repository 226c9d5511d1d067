from collections import Counter

import pytest

from hexwright.balance import figures, findings
from hexwright.balance.games import Series, play, replay
from hexwright.balance.runner import Workers
from hexwright.balance.tally import Tally
from hexwright.engine.deeds import Harmed
from hexwright.maps.assemble import assemble
from hexwright.model import library
from hexwright.rulesets.ogre.bots.standard import StandardBot
from hexwright.rulesets.ogre.deeds import deeds
from tests.balance.made_up import DUEL
from tests.rules.table import firing, scenario


def measured(played, games=1):
    tally = Tally(Series(played))
    list(tally.run(Workers(0), games))
    assert not tally.faults
    return tally


def destroyed(**units):
    return {"kind": "units", "quantifier": "all", "units": units, "state": "destroyed"}


def test_a_walkover_has_its_losses_kills_and_heat():
    # The tank must leave its hex to get the post in range, and craters shut off the last row.
    played = scenario(["heavy_tank 0101"], ["command_post 0104"], ("." * 1,) * 4 + ("O", "."))
    tally, label = measured(played, 2), assemble(played.map).frame.label
    tank, post = figures.units(tally)
    assert (tank.cost, tank.fielded, tank.lost, tank.kills, post.lost, post.kills) == (6, 1, 0, 1, 1, 0)
    assert {label(at): times for at, times in figures.heat(tally, "deaths").items()} == {"0104": 1}
    assert {"0101", "0102"} <= set(map(label, figures.heat(tally, "visits", "red")))
    assert set(map(label, figures.unused(tally))) - {"0103"} == {"0106"}


def losses(match):
    lost = Counter()
    for unit in match.state.roster():
        lost[unit.side] += unit.count * (unit.fate in ("destroyed", "captured"))
    return lost, match.state.standard_points("attacker")


def test_the_record_agrees_with_the_last_position():
    played = play(Series(library.scenario("basic"), observe=losses), 0)
    lost, points = played.observed

    def total(side, column):
        return sum(
            n for entry, n in played.record.units.items() if (entry.side, entry.column) == (side, column)
        )

    assert {side: total(side, "lost") for side in lost} == lost
    assert (total("attacker", "kills"), total("attacker", "harm")) == pytest.approx(
        (lost["defender"], points)
    )
    # Its forces: 12 armor units at 6 points, and 20 squads at 2.
    assert total("defender", "spent") == 112


def test_guns_that_combine_share_the_credit_by_strength():
    table = firing(["heavy_tank 0101", "gev 0201"], ["heavy_tank 0102", "gev 0909"])
    table.do(table.attack("red1, red2", "blue1"), 6)
    (harm,) = (each for each in deeds(table.state, table.events) if isinstance(each, Harmed))
    assert (harm.worth, [(who.type, weight) for who, weight in harm.by]) == (
        6,
        [("heavy_tank", 4), ("gev", 2)],
    )


def test_findings_name_what_never_happened_and_what_came_too_late(monkeypatch):
    monkeypatch.setattr(findings, "ENOUGH", 1)

    def reserve(name, turn):
        units = [{"id": name, "type": "infantry"}]
        zone = {"kind": "edge", "edge": "south"}
        arrival = {"turn": turn, "may_wait": False}
        return {"id": name, "name": name, "side": "blue", "zone": zone, "arrival": arrival, "units": units}

    played = scenario(
        ["heavy_tank 0101"],
        ["command_post 0102", "command_post 0109"],
        (".",) * 3 + ("O",) * 5 + (".",) * 2,
        groups=[reserve("late", 3), reserve("never", 9)],
        markers=[{"id": "flag", "name": "Flag", "at": "main:0109", "held_by": "blue"}],
        victory={
            "last_turn": 4,
            "scoring": [
                {"id": "far", "side": "red", "units": {"unit": "blue2", "state": "destroyed"}, "points": 5}
            ],
            "levels": [
                {"id": "rout", "name": "Rout", "winner": "red", "when": destroyed(unit="blue2")},
                {"id": "win", "name": "Win", "winner": "red", "when": destroyed(unit="blue1")},
            ],
        },
    )
    found = findings.findings(measured(played))
    assert [(each.code, each.where.id) for each in found if each.where and each.warning] == [
        ("level-never", "rout"), ("untouched", None), ("untouched", "far"), ("untouched", "flag"),
        ("arrives-late", "late"), ("never-arrives", "never"),
    ]  # fmt: skip
    assert "arrives about turn 3, after the game is decided" in found[5].text


def test_a_replay_is_the_game_that_was_counted():
    series = Series(DUEL, {"red": "random"}, 3)
    counted, shown = play(series, 4).result, replay(series, 4)
    assert (shown.seed, shown.bots["red"]) == (3_000_004, "random")
    assert (shown.result.turns, shown.result.points) == (counted.turns, counted.points)


def test_a_crashed_game_is_replayed_as_far_as_it_went(monkeypatch):
    decide = StandardBot.decide
    monkeypatch.setattr(
        StandardBot, "decide", lambda bot, view: decide(bot, view) if view.turn < 2 else 1 / 0
    )
    assert "ZeroDivisionError" in play(Series(DUEL), 0).fault
    shown = replay(Series(DUEL), 0)
    assert (shown.result.finished, shown.events[-1].turn) == (False, 2)
