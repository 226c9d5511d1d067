"""What `hexwright play`, `replay` and `bots` print. A game is shown from its recording, not the rules."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Any

from ..engine.bots import profile
from ..engine.ruleset import Ruleset
from ..model.problems import counted
from ..model.replay import Replay
from ..model.scenario import SpecialRule
from .console import say, say_table, text


def bot_fields(rulesets: Iterable[Ruleset]) -> dict[str, Any]:
    return {
        "bots": [
            {"name": name, "ruleset": rules.id, **asdict(profile(rules, name))}
            for rules in rulesets
            for name in rules.bots
        ]
    }


def show_bots(fields: dict[str, Any]) -> None:
    for bot in fields["bots"]:
        say(text(bot["name"], "bold"), f": {bot['help']}")
        if bot["settings"]:
            say_table(
                (
                    text(f"  {each['id']}={each['default']:g}", "cyan"),
                    f"{each['lowest']:g} to {each['highest']:g}",
                    each["help"],
                )
                for each in bot["settings"]
            )
        say()
    say(
        "Choose one with `hexwright play TARGET --bot SIDE=NAME`, or SIDE=NAME:SETTING=NUMBER,SETTING=NUMBER."
    )


def game_fields(replay: Replay) -> dict[str, Any]:
    return {
        **replay.result.model_dump(mode="json"),
        "seed": replay.seed,
        "bots": dict(sorted(replay.bots.items())),
        "caveats": list(replay.caveats),
        "not_simulated": [rule.name for rule in replay.scenario.special_rules],
        "events": [event.model_dump(mode="json", exclude_defaults=True) for event in replay.events],
    }


def show_game(replay: Replay, log: bool) -> None:
    result = replay.result
    names = {side.id: side.name for side in replay.scenario.sides if not side.neutral}
    players = (
        f"{name} ({replay.bots[side]} bot)" if side in replay.bots else name for side, name in names.items()
    )
    say(text(replay.scenario.title, "bold"), f": {' v '.join(players)}, seed {replay.seed}")
    if log:
        for turn, events in groupby(
            (event for event in replay.events if event.log), lambda event: event.turn
        ):
            say()
            say(text(f"Turn {turn}" if turn else "Set-up", "bold"))
            say_table((text(f"  {event.rule:<6}", "dim"), event.log) for event in events)
        say()
    turns = counted(result.turns, "turn")
    if not result.finished:
        say(text("Unfinished", "bold"), f": stopped after {turns}.")
    else:
        verdict = f"{names.get(result.winner, result.winner)} wins" if result.winner else "nobody wins"
        say(text(result.level or "Finished", "bold"), f": {verdict} after {turns}.")
    if any(result.points.values()):
        say(
            "Victory points: ",
            ", ".join(f"{name} {result.points.get(side, 0)}" for side, name in names.items()),
        )
    for caveat in replay.caveats:
        say(text("Note", "bold"), f": {caveat}")
    show_unsimulated(replay.scenario.special_rules)


def show_unsimulated(rules: Sequence[SpecialRule]) -> None:
    if rules:
        say(text("Not simulated", "bold"), f": {'; '.join(rule.name for rule in rules)}.")
