"""Decisions that fall in another side's turn, and what a side is shown."""

from hexwright.engine.dice import SeededDice
from hexwright.rulesets.ogre import actions as a
from hexwright.rulesets.ogre import events as e
from hexwright.rulesets.ogre.agenda import FireRound
from tests.rules.table import table

OVERRUNS = {"options": {"contact": "overrun", "stacking": 5}}


def overrun(t, origin, path):
    return a.Overrun((a.Approach(t[origin].id, t.path(path)),))


def test_the_defender_must_act_in_the_attackers_turn_and_only_answers_are_accepted():
    t = table(["heavy_tank 0101"], ["light_tank 0102", "admin 0909"], **OVERRUNS)
    assert t.game.automatic(t.state) is None
    t.do(overrun(t, "red1", "0102"))
    assert isinstance(t.state.decision, FireRound)
    assert (t.game.status(t.state).side, t.state.mover) == ("blue", "red")
    t.refuses(a.EndPhase(), "8.01")
    t.do(t.attack("blue1", "red1"), 1)
    t.do(t.attack("red1", "blue1"), 2)
    assert (t["blue1"].fate, t.state.decision, t.game.status(t.state).side) == ("destroyed", None, "red")


def test_automatic_answers_fight_an_overrun_to_its_end():
    t = table(["ogre_mk3 0101", "admin 0901"], ["infantry 0102 3", "gev 0102", "admin 0909"], **OVERRUNS)
    t.do(overrun(t, "red1", "0102"))
    dice = SeededDice(1)
    while action := t.game.automatic(t.state):
        t.game.apply(t.state, action, dice)
    assert [unit.side for unit in t.state.stack(t.place("0102"))] == ["red"]


def test_squads_that_an_overrun_divided_re_form_when_the_phase_ends():
    t = table(["infantry 0101 3"], ["truck 0102", "admin 0909"], **OVERRUNS)
    t.do(overrun(t, "red1", "0102"))
    t.do(t.attack("red1", "blue1"), 1)
    assert [unit.count for unit in t.state.fielded["red"]] == [1, 1, 1]
    t.end()
    assert [unit.count for unit in t.state.fielded["red"]] == [3]


def test_a_scenario_without_secrets_is_shown_without_being_copied():
    t = table(["gev 0101"], ["gev 0909"])
    assert t.game.view(t.state, "red") is t.state
    assert t.game.shown(t.state, "red", t.events) is t.events


def test_the_events_shown_to_a_side_do_not_change_with_its_enemys_secrets():
    def seen(kind, mine):
        units = [{"id": "hider", "type": kind, "at": "main:0505"}, {"id": "m", "type": "mine", "at": mine}]
        group = {"id": "hidden", "name": "Hidden", "side": "blue", "camouflaged": True, "units": units}
        t = table(["gev 0101"], ["admin 0909"], groups=[group])
        return t.game.shown(t.state, "red", t.events), t.game.view(t.state, "red")

    shown, view = seen("howitzer", "main:0303")
    assert (shown, view) == seen("dummy", "main:0707")
    assert [each.kind for each in shown if isinstance(each, e.Mustered)] == ["gev", "admin", "unknown"]


def test_a_refusal_does_not_name_a_hidden_unit():
    units = [{"id": "hider", "type": "howitzer", "at": "main:0505"}]
    group = {"id": "hidden", "name": "Hidden", "side": "blue", "camouflaged": True, "units": units}
    t = table(["gev 0101"], groups=[group]).until("red", "fire")
    assert t.refuses(t.attack("red1", "hider"), "7.02").startswith("Unknown unit is 6 hexes")
    assert t.refuses(t.attack("hider", "hider"), "4.01") == "Unknown unit belongs to another side"


def test_a_train_with_its_track_cut_at_both_ends_is_stranded_and_captured():
    rails = {f"01{row:02}-01{row + 1:02}": ["rail"] for row in range(1, 6)}
    t = table(
        ["gev 0909"],
        ["train 0103", "train 0104"],
        board={"links": rails},
        edits={"damage": {"0102": "cut", "0105": "cut"}},
        victory={"standard_points": True},
    )
    t.until("blue")
    assert (t["blue1"].fate, t["blue2"].fate) == ("captured", "captured")


def test_a_scenario_can_expose_a_unit_to_antipersonnel_fire():
    t = table(["ogre_mk1 0101"], [{"unit": "hovertruck 0102", "tags": ["soft"]}, "hovertruck 0201"])
    t.until("red", "fire").refuses(t.attack("red1 ap 2", "blue2"), "7.051")
    assert t.odds("red1 ap 2", "blue1") == "2-1"
