"""Hints in words, and the dice that an action will need."""

import pytest

from hexwright.engine.match import Match
from hexwright.engine.throws import Rehearsal
from hexwright.rulesets.ogre import OGRE
from tests.rules.chaos import random_scenario
from tests.rules.table import table


@pytest.mark.parametrize("seed", range(8))
def test_every_action_has_words_and_asks_for_just_the_dice_that_it_rolls(seed):
    match, sandbox = Match(OGRE, random_scenario(seed), seed), OGRE.sandbox
    bots = {}
    while (side := match.status.side) and len(match.actions) < 80:
        action = bots.setdefault(side, match.bot(side, "random")).decide(match.view(side))
        before, rolled = match.state.copy(), len(match.dice.rolls)
        assert sandbox.sketch(match.game, match.view(side), action).text.endswith(".")
        assert match.state == before
        match.apply(action)
        rolls, rehearsal = match.dice.rolls[rolled:], Rehearsal(match.game, sandbox, before, action, ())
        assert rehearsal.after(rolls) is None
        assert not rolls or rehearsal.after(rolls[:-1]).faces >= rolls[-1]


def test_a_ram_shows_what_each_face_would_do():
    t = table(["ogre_mk3 0101"], ["heavy_tank 0102", "gev 0108"])
    throw = Rehearsal(t.game, OGRE.sandbox, t.state, t.ram("red1", "0102", "blue1"), ()).after(())
    # Rule 6.02: disabled on 1 to 3, and destroyed on 4 to 6.
    assert throw.outcomes == ("disabled",) * 3 + ("destroyed",) * 3
