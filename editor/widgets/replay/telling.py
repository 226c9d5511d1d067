"""A replay's log, as one side or a referee may read it."""

from __future__ import annotations

from typing import Any

from ...engine.display import Presenter
from ...engine.history import History
from ...model.base import find
from ..play.log import Pages
from ..play.narrator import turn_name

# Only the end of a long log is written.
_MOST_EVENTS = 400


def tell(log: Pages, match: History, presenter: Presenter[Any, Any], side: str | None, start: int) -> None:
    """Writes the steps from `start` to the position. From 0, it begins the log afresh."""
    steps = match.lines.played[start:]
    worded = {id(event): line for step in steps for event, line in zip(step.events, step.log, strict=True)}
    events = match.shown(side, [event for step in steps for event in step.events])
    view = match.view(side)
    if not start:
        log.wipe()
        log.write("line", match.scenario.title, f"Seed {match.seed}")
    if len(events) > _MOST_EVENTS:
        log.write("line", "", "Go back to read the earlier turns.")
    by_hand = {id(step.events[-1]) for step in steps if step.entered and step.events}
    for event in events[-_MOST_EVENTS:]:
        if opener := find(match.scenario.sides, presenter.opens(event)):
            log.write(
                "heading", f"{turn_name(event.turn)}: {opener.name}", presenter.stage(event), opener.colour
            )
        # The recorded words hide nothing, so they serve only where there is nothing to hide.
        is_open = view is match.state and id(event) in worded
        if line := worded[id(event)] if is_open else presenter.describe(view, event):
            rule = event.rule and f"[{presenter.cite(event.rule).removeprefix('rule ')}]"
            log.write("line", line, rule, run=presenter.routine(event))
        if id(event) in by_hand:
            log.write("line", "", "Dice entered by hand.")
