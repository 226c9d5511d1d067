"""Set-up and reinforcements, in words."""

from __future__ import annotations

from ....engine.game import Event
from ....model.base import find
from ..staging import events as e
from ..state import State
from .pieces import known, side_of
from .preparing import COUNTER_NAMES


def describe(view: State, event: Event) -> str | None:
    label, forces = view.ground.label, view.setting.forces
    match event:
        case e.BidMade():
            return f"The player of {side_of(view, event.side).name} made a bid."
        case e.BidWon():
            bids = ", ".join(f"{side_of(view, seat).name}'s player {value}" for seat, value in event.bids)
            tie = " A die settled the tie." * bool(event.roll)
            swap = "keeps" if event.seat == event.side else "changes sides, and takes"
            winner, side = side_of(view, event.seat).name, side_of(view, event.side).name
            return f"The bids: {bids}.{tie} {winner}'s player {swap} {side} at {event.value}."
        case e.Taken():
            offered = (package for choice in forces[event.group].choices for package in choice.packages)
            package = find(offered, event.package)
            return f"{forces[event.group].name} took “{package.name}”." if package else None
        case e.Laid():
            return f"{COUNTER_NAMES[event.damage]} laid in {label(event.at)}."
        case e.Cleared():
            return f"The terrain counter in {label(event.at)} was taken back."
        case e.Scheduled():
            turn = "a secret turn" if event.arrival is None else f"turn {event.arrival}"
            return f"{forces[event.group].name} will arrive on {turn}."
        case e.Disclosed():
            return f"{forces[event.group].name} is on schedule: turn {event.arrival} was chosen."
        case e.Unveiled() if event.at is not None:
            what = COUNTER_NAMES[event.damage] if event.damage else known(view, event.unit or 0).name
            return f"{side_of(view, event.side).name} had {what} in {label(event.at)}."
        case e.Collided():
            return f"Two sides set up in {label(event.at)}, and {side_of(view, event.side).name} kept it."
        case e.Tossed():
            return f"{side_of(view, event.side).name} won the toss, and moves first."
        case e.Rolled():
            rolled = f"{forces[event.table].name}: roll {' + '.join(map(str, event.rolls))}"
            if event.entry is None:
                return f"{rolled}, and nothing comes."
            return rolled + (
                f", and {' + '.join(map(str, event.entry_rolls))} for the entry."
                if event.entry_rolls
                else "."
            )
        case e.Declined():
            return f"{event.name} was sent back."
    return None
