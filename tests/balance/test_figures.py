import csv
import pickle
from dataclasses import replace

import pytest

from hexwright.balance import figures
from hexwright.balance.findings import findings, verdict
from hexwright.balance.games import Played, Series
from hexwright.balance.provenance import provenance
from hexwright.balance.records import Record
from hexwright.balance.rows import Rows
from hexwright.balance.runner import Workers
from hexwright.balance.tally import Tally
from hexwright.engine.game import Result
from hexwright.rulesets import RULESETS
from tests.balance.made_up import DUEL, result, tally_of

CAPPED = Result(False, None, None, 100, {"red": 900, "blue": 0})
MIXED = [
    result("red", "Win", 4, 10),
    result("red", "Win", 6, 30),
    result("red", "Win", 5, 20),
    result("blue", "Loss", 9, -25),
    result(None, "Draw", 6, 0),
    CAPPED,
    None,
]


def codes(tally):
    return [each.code for each in findings(tally)]


def test_unfinished_and_crashed_games_are_neither_draws_nor_in_the_means():
    tally = tally_of(MIXED)
    bars = figures.outcomes(tally)
    assert [(bar.label, bar.count) for bar in bars] == [
        ("Red", 3),
        ("Blue", 1),
        ("Draw", 1),
        ("Unfinished", 1),
    ]
    assert (tally.games, tally.crashed, bars[0].share.value) == (7, 1, 0.5)
    assert (figures.margin(tally).value, figures.length(tally).value) == (7, 6)
    assert codes(tally) == ["undecided", "crashed", "unfinished"]


def test_each_bar_and_extreme_names_a_game_that_belongs_to_it():
    tally = tally_of(MIXED)
    assert [bar.example for bar in figures.outcomes(tally)] == [2, 3, 4, 5]
    assert [(bar.label, bar.count, bar.example) for bar in figures.margins(tally, 4)] == [
        ("-40 to -21", 1, 3), ("-20 to -1", 0, None), ("0 to 19", 2, 0), ("20 to 39", 2, 1),
    ]  # fmt: skip
    assert dict(figures.examples(tally)) == {
        "A typical game": 2, "Red's best score": 1, "Blue's best score": 3, "The shortest game": 0,
        "The longest game": 3, "An unfinished game": 5, "A game that crashed": 6,
    }  # fmt: skip


def test_totals_do_not_grow_with_the_games_and_a_copy_stands_still():
    few, many = (len(pickle.dumps(tally_of(MIXED * times))) for times in (30, 300))
    assert many < few + 50
    tally = tally_of(MIXED)
    before = tally.copy()
    tally.add(Played(7, result("red", "Win", 4, 90)))
    assert (before.wins["red"], figures.margin(before).value) == (3, 7)


@pytest.mark.parametrize(
    ("red", "blue", "words"),
    [
        (90, 10, "heavily favours Red"),
        (35, 65, "It favours Blue"),
        (11, 9, "may be"),
        (205, 195, "about even"),
    ],
)
def test_the_verdict_claims_no_more_than_the_interval_allows(red, blue, words):
    assert words in verdict(tally_of([result("red")] * red + [result("blue")] * blue))


def test_the_first_players_advantage_is_of_the_games_with_a_winner():
    games = [result("red")] * 20 + [result("blue")] * 5 + [result(None)] * 2
    tally = tally_of(games, record=Record(first="red"))
    assert figures.first_player(tally).value == 0.8
    assert "Moving first is an advantage" in findings(tally)[1].text
    assert figures.first_player(tally_of(games, record=Record())) is None


def test_a_rule_set_with_no_recorder_still_has_results_and_may_add_a_caveat(monkeypatch):
    monkeypatch.setitem(
        RULESETS, "ogre", replace(RULESETS["ogre"], recorder=None, caveat="Throws are guessed.")
    )
    tally = Tally(Series(DUEL, {"blue": "random"}, 7))
    list(tally.run(Workers(0), 2))
    assert tally.finished == 2
    assert figures.length(tally) and figures.margins(tally)
    assert not (figures.units(tally) or figures.heat(tally, "visits") or figures.unused(tally))
    assert provenance(tally.series, 2) == (
        "Test: Red (standard bot) v Blue (random bot) on the board “Test”; 2 games, seed 7. "
        "The lab measures bots, not people. Throws are guessed."
    )


def test_the_csv_has_a_row_for_each_game_and_text_stays_text(tmp_path):
    series = Series(DUEL.changed(title='=SUM(A1), "é"'))
    with Rows() as rows:
        for index, each in enumerate([result("red", "+1\nlevel", lead=-150), CAPPED, None]):
            rows.add(Played(index, each, series=series))
            rows.save(tmp_path / "games.csv")
    with (tmp_path / "games.csv").open(encoding="utf-8-sig", newline="") as file:
        won, *others = csv.DictReader(file)
    assert (won["scenario"], won["level"], won["red_points"]) == ('\'=SUM(A1), "é"', "'+1\nlevel", "-50")
    assert [(row["result"], row["seed"]) for row in others] == [
        ("unfinished", "1000001"),
        ("crashed", "1000002"),
    ]
