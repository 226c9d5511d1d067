import signal
from pathlib import Path

import pytest

from hexwright import load, save
from hexwright.balance import runner
from hexwright.balance.games import Played
from tests.balance.made_up import DUEL
from tests.balance.test_tuning import TUNED, curve

RUN = "balance duel.hwscenario --jobs 0"


@pytest.fixture(autouse=True)
def duel(hexwright):
    save(DUEL.changed(parameters=TUNED.parameters), "duel.hwscenario")


def test_it_counts_every_game_and_writes_what_is_asked(hexwright):
    run = hexwright(f"{RUN} --games 3 --json --csv games.csv --replays games")
    found = run.json
    assert (run.status, found["games"], found["crashed"]) == (0, 3, 0)
    assert sum(found["wins"].values()) + found["draws"] + found["unfinished"] == 3
    assert len(Path("games.csv").read_text(encoding="utf-8").splitlines()) == 4
    (longest,) = Path("games").glob("the-longest-game-*")
    again = hexwright(f"play duel.hwscenario --json --seed {longest.stem.rpartition('-')[2]}")
    assert hexwright(f"replay {longest} --json").json == again.json


def test_sweep_solve_and_compare(hexwright, monkeypatch):
    answer = curve(13, 0.2).answer
    monkeypatch.setattr(runner, "play", lambda series, index: Played(index, answer(series.scenario, index)))
    points = hexwright(f"{RUN} --games 20 --sweep armor=12..14:2 --json").json["points"]
    assert [(each["value"], each["wins"]["red"]) for each in points] == [(12, 6), (14, 14)]
    assert hexwright(f"{RUN} --games 20 --solve armor --save even.hwscenario --json").json["even_at"] == 13
    assert load("even.hwscenario").parameters[0].value == 13
    out = hexwright(f"{RUN} --games 40 --compare even.hwscenario").out
    assert "more than noise: on 40 seeds, Red wins 30% before and 50% after" in out


def test_ctrl_c_keeps_what_is_done(hexwright, monkeypatch):
    play = runner.play

    def interrupted(series, index):
        if index == 1:
            signal.raise_signal(signal.SIGINT)
        return play(series, index)

    monkeypatch.setattr(runner, "play", interrupted)
    run = hexwright(RUN)
    assert run.status == 130
    assert "2 games, seed 1. The lab measures bots, not people." in run.out


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--sweep armor=8", "NAME=A..B"),
        ("--sweep armour=8..9", "Did you mean 'armor'?"),
        ("--sweep armor=8..99", "from 0 to 60, not 99"),
        ("--solve armor --fit", "only one of"),
        ("--fit", "one scale of victory points"),
        ("--csv duel.hwscenario", "should end in .csv"),
        ("--solve armor --save duel.hwscenario", "already exists"),
        ("--bot green=random", "no side 'green'"),
    ],
)
def test_bad_arguments_are_refused_before_any_game(hexwright, monkeypatch, options, words):
    monkeypatch.setattr(runner, "play", None)
    run = hexwright(f"{RUN} {options}")
    assert (run.status, run.out) == (2, "")
    assert words in run.err
