"""Bots by name. A name may carry settings, as in `classic:tread=2,damage=0.5`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any

from ..model.base import find
from ..model.errors import InputError, choices
from ..model.names import id_meant, meant
from ..model.scenario import Scenario
from .game import Bot

if TYPE_CHECKING:
    from .ruleset import Ruleset


@dataclass(frozen=True, slots=True)
class BotSetting:
    """A number that a user may change. The bot is given it as a keyword argument named `id`."""

    id: str
    name: str
    help: str
    default: float
    lowest: float
    highest: float
    # It takes whole numbers only.
    whole: bool = False

    def read(self, text: str, bot: str) -> float:
        try:
            value = float(text)
        except ValueError:
            value = float("nan")
        if not self.lowest <= value <= self.highest or (self.whole and not value.is_integer()):
            raise InputError(
                f"The {bot} bot's {self.id} must be a {'whole ' * self.whole}number "
                f"from {self.lowest:g} to {self.highest:g}, not {text!r}."
            )
        return int(value) if self.whole else value


@dataclass(frozen=True, slots=True)
class BotProfile:
    # One or two plain sentences.
    help: str = ""
    settings: tuple[BotSetting, ...] = ()


def profile(ruleset: Ruleset, bot: str) -> BotProfile:
    """Of a bot named without settings. Raises InputError if there is no such bot."""
    if bot not in ruleset.bots:
        raise InputError(f"There is no bot {bot!r}. {choices(bot, ruleset.bots)}")
    return ruleset.bot_profiles.get(bot, BotProfile())


def read_name(ruleset: Ruleset, name: str) -> tuple[str, dict[str, float]]:
    """The bot, and the settings that the name gives. Raises InputError."""
    bot, colon, rest = (part.strip() for part in name.partition(":"))
    known = {each.id: each for each in profile(ruleset, bot).settings}
    if colon and not known:
        raise InputError(f"The {bot} bot has no settings, so name it {bot!r}, not {name!r}.")
    values: dict[str, float] = {}
    for pair in rest.split(",") if colon else ():
        key, equals, text = (part.strip() for part in pair.partition("="))
        if not (key and equals):
            first = next(iter(known.values()))
            raise InputError(
                f"Write each setting in {name!r} as NAME=NUMBER, such as {bot}:{first.id}={first.default:g}."
            )
        if key not in known:
            raise InputError(f"The {bot} bot has no setting {key!r}. {choices(key, known)}")
        if key in values:
            raise InputError(f"The {bot} bot's {key} is given twice in {name!r}.")
        values[key] = known[key].read(text, bot)
    return bot, values


def spelt(ruleset: Ruleset, scenario: Scenario, bots: Mapping[str, str]) -> dict[str, str]:
    """Bots by side as a person typed them, with the ids that they meant. Raises InputError."""
    sides = [side for side in scenario.sides if not side.neutral]
    found = {}
    for typed, name in bots.items():
        side = id_meant(typed, sides)
        if find(sides, side) is None:
            raise InputError(f"{scenario.title} has no side {side!r}. {choices(side, (s.id for s in sides))}")
        bot, colon, settings = name.partition(":")
        found[side] = meant(bot.strip(), ruleset.bots) + colon + settings.lower()
        read_name(ruleset, found[side])
    return found


def write_name(ruleset: Ruleset, bot: str, values: Mapping[str, float]) -> str:
    """The inverse of `read_name`. Settings at their defaults are left out."""
    changed = [
        f"{each.id}={values[each.id]:.12g}"
        for each in profile(ruleset, bot).settings
        if values.get(each.id, each.default) != each.default
    ]
    return f"{bot}:{','.join(changed)}" if changed else bot


def make_bot(ruleset: Ruleset, name: str, game: Any, side: str, random: Random) -> Bot[Any, Any]:
    """Raises InputError if the name or its settings make no sense."""
    bot, values = read_name(ruleset, name)
    return ruleset.bots[bot](game, side, random, **values)
