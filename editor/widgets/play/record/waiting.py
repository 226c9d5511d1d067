"""What the orders panel offers while the game stands still."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from ....engine.display import Button, Screen, Section
from ....model.base import find
from ..conductor import Conductor

PLAY_ON = Button(
    "play_on", "Play on from here", "The dice fall as they did. What came after is kept as a line."
)
NEW_DICE = Button("new_dice", "Play on with new dice", "The record notes that other dice were asked for.")
PRESENT = Button("present", "Back to the present", "Goes to the end of this line, where the game goes on.")
SEND = Button("send", "Save to send…", "The file holds the whole game, secrets included.")
REPLY = Button("reply", "Open the reply…", "Leaves this game, and opens the file that has come back.")
ANSWER = Button(
    "answer_for",
    "Answer for them",
    "Makes a sensible choice in their place, and saves an exchange of files. Agree on this beforehand.",
)


def looking_back(conductor: Conductor, shown: Screen, catching_up: bool) -> Screen:
    lines = conductor.match.lines
    if catching_up:
        prompt = "This is what has happened since your last turn, as your side saw it."
        return replace(shown, prompt=prompt, confirm=replace(PRESENT, label="Skip to the present"))
    prompt = f"You are looking back at action {lines.position} of {lines.length}."
    # In a game by file, one press too many must not begin another line.
    first, second = (PRESENT, PLAY_ON) if conductor.players.absent else (PLAY_ON, PRESENT)
    return replace(shown, prompt=prompt, sections=(Section("Timeline", (second, NEW_DICE)),), confirm=first)


def by_file(conductor: Conductor, shown: Screen, saved: Path | None) -> Screen:
    """`saved` is the file that holds the game as it stands, if any does."""
    match = conductor.match
    side = find(match.scenario.sides, match.status.side or "")
    assert side is not None
    is_asked = conductor.presenter.question(match.view(side.id)) is not None
    why = f"{side.name} has a decision to make." if is_asked else f"It is for {side.name} to play."
    sections = (Section("Or, if you have agreed to", (ANSWER,)),) if is_asked else ()
    if saved:
        prompt = f"{why} Send {saved.name} to {side.name}'s player, and open the file that comes back."
        return replace(shown, prompt=prompt, sections=sections, confirm=REPLY)
    prompt = f"{why} Save the game, and send the file to {side.name}'s player."
    return replace(shown, prompt=prompt, sections=sections, confirm=SEND)
