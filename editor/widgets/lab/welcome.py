"""What each tab says before it has any games."""

from __future__ import annotations

from ...art.charts.bars import Note, Notes
from ...art.charts.drawing import LARGE
from ...art.charts.figure import Figure


def results(is_busy: bool) -> list[Figure]:
    return _card(
        is_busy,
        "Is it fair?",
        "Choose a bot for each side and press Play. The figures appear at once, and tighten as games finish.",
        "See who wins, by how much and how soon, and which units earn their cost.",
        "Read what stands out, such as a victory level that never comes up.",
        "Click any bar to watch a game that ended that way.",
    )


def tuning(is_busy: bool) -> list[Figure]:
    return _card(
        is_busy,
        "What would make it even?",
        "Choose one of the scenario's parameters or budgets, and a range.",
        "Sweep plays every value in the range and plots who wins.",
        "Balance it searches the range for the value nearest to even.",
        "With “Victory levels” chosen, Balance it fits their thresholds to the margins of the games.",
        "To try another number, such as the last turn, choose “Make this a parameter…” beside it.",
        "Nothing changes until you press Apply, and Undo takes that back.",
    )


def versions(is_busy: bool) -> list[Figure]:
    return _card(
        is_busy,
        "Did the change matter?",
        "Two versions play the same seeds with the same bots, and the lab says what is more than noise.",
        "The previous run is the scenario as you last measured it, before your edits.",
        "The saved file, another set-up or another file will do as well.",
    )


def _card(is_busy: bool, title: str, lead: str, *lines: str) -> list[Figure]:
    notes = Notes(tuple(Note(line, 0) for line in lines))
    if is_busy:
        title, lead = "The bots are playing…", "The figures appear as soon as the first game ends."
    return [Figure("welcome", title, notes, lead, wide=True, face=LARGE)]
