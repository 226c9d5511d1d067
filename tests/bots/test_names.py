"""A bot's name, with its settings."""

import pytest

from hexwright import play
from hexwright.engine.bots import profile, read_name, write_name
from hexwright.engine.match import Match
from hexwright.model import library
from hexwright.model.errors import InputError
from hexwright.rulesets.ogre import OGRE


def test_a_name_is_read_and_written():
    assert read_name(OGRE, "classic") == ("classic", {})
    assert read_name(OGRE, "classic: tread=2, damage=0.5") == ("classic", {"tread": 2, "damage": 0.5})
    defaults = {each.id: each.default for each in profile(OGRE, "classic").settings}
    assert write_name(OGRE, "classic", defaults) == "classic"
    assert write_name(OGRE, "classic", defaults | {"tread": 2.5}) == "classic:tread=2.5"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("clasic:tread=2", "There is no bot 'clasic'. Did you mean 'classic'?"),
        ("classic:treads=2", "The classic bot has no setting 'treads'. Did you mean 'tread'?"),
        ("classic:tread", "as NAME=NUMBER"),
        ("classic:", "as NAME=NUMBER"),
        ("classic:tread=two", "tread must be a number from 0 to 500, not 'two'"),
        ("classic:tread=nan", "not 'nan'"),
        ("classic:tread=-1", "not '-1'"),
        ("classic:tread=1,tread=2", "given twice"),
        ("gev:close=1.5", "a whole number"),
        ("random:tread=2", "The random bot has no settings"),
    ],
)
def test_a_bad_name_says_what_is_wrong(name, words):
    with pytest.raises(InputError) as refusal:
        read_name(OGRE, name)
    assert words in str(refusal.value)


@pytest.mark.parametrize("bot", OGRE.bots)
def test_every_bot_is_described_and_takes_its_settings(bot):
    about = profile(OGRE, bot)
    assert about.help and all(each.lowest <= each.default <= each.highest for each in about.settings)
    name = write_name(OGRE, bot, {each.id: each.lowest for each in about.settings})
    match = Match(OGRE, library.scenario("basic"), 0)
    side = match.status.side
    match.apply(match.bot(side, name).decide(match.view(side)))


def test_settings_change_the_game_and_are_kept_in_its_replay():
    games = [
        play("basic", {"attacker": name, "defender": "gev"}) for name in ("classic", "classic:damage=50")
    ]
    assert games[1].bots["attacker"] == "classic:damage=50"
    assert games[0].events != games[1].events
