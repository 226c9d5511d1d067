"""What the balance lab is told of a game."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ...engine.deeds import Deed, Harmed, Recorder, Went, everyone
from ...engine.game import Event
from .events import Deployed, Destroyed, Fired, Moved, Struck
from .palette import ECV
from .state import State


def deeds(state: State, events: Sequence[Event]) -> Iterator[Deed]:
    """Those who hit a vehicle share the credit for its loss by the internal damage that each did."""
    units = state.units
    yield from everyone(state)
    placed: dict[int, Deployed] = {}
    wounds: defaultdict[int, Counter[int]] = defaultdict(Counter)
    attack: Fired | None = None
    for event in events:
        match event:
            case Deployed():
                placed[event.unit] = event
            case Moved() if event.path:
                yield Went(units[event.unit], event.turn, event.path)
            case Fired():
                attack = event
                wounds[event.target][event.unit] += units[event.target].sheet.rip * (
                    event.luck == "instant_death"
                )
            case Struck() if attack:
                # A rammer is struck back by its target.
                by = attack.target if event.unit == attack.unit else attack.unit
                wounds[event.unit][by] += sum(event.internal)
                yield Harmed(units[event.unit], event.at, [(units[by], 1)], lost=0)
            case Destroyed():
                credit = [(units[by], share) for by, share in wounds[event.unit].items() if share]
                yield Harmed(units[event.unit], event.at, credit if event.by else ())
    # A vehicle may be placed several times before its owner is content.
    yield from (
        Went(units[each.unit], each.turn, [each.at]) for each in placed.values() if each.unit in units
    )


RECORDER = Recorder(deeds, worth=ECV)
