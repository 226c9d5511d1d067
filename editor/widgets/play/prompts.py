"""What the play-test says of the game's state, apart from the presenter's own prompts."""

from __future__ import annotations

from typing import NamedTuple

from ...engine.display import Screen
from ...model.base import find
from .conductor import Conductor
from .narrator import not_simulated, turn_name, verdict


class Heading(NamedTuple):
    above: str
    title: str
    colour: str


class Words(NamedTuple):
    heading: Heading
    prompt: str
    # Over the map: the result, or who is to take the screen.
    notice: Heading | None = None


def words(conductor: Conductor, shown: Screen) -> Words:
    scenario, status = conductor.match.scenario, conductor.match.status
    if status.result:
        summary, title, colour = verdict(scenario, status.result)
        prompt = f"{summary}. {not_simulated(scenario)}".strip() + f"\n\n{shown.prompt}".rstrip()
        return Words(Heading("Game over", title, colour), prompt, Heading(summary, title, colour))
    side = find(scenario.sides, status.side or "")
    assert side is not None
    above = "  ·  ".join(
        filter(None, (turn_name(status.turn) if status.turn else "", side.name, shown.player))
    )
    heading = Heading(above, shown.heading, side.colour)
    if conductor.curtained:
        return Words(heading, shown.prompt, Heading("Hand the screen to", side.name, side.colour))
    if conductor.awaits_person or conductor.is_waiting:
        return Words(heading, shown.prompt)
    if conductor.trouble:
        return Words(heading, "The game has stopped.")
    bot = conductor.bot_names.get(side.id)
    if bot and conductor.paused:
        return Words(heading, f"The {bot} bot is paused. The . key steps it on, and the , key lets it play.")
    return Words(heading, f"The {bot} bot is playing {side.name}." if bot else "Deciding for you…")
