"""What a scenario's own rules do, in words and on the map."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ....engine.display import Button, Objective, Roll
from ....engine.game import Event
from ....engine.places import hex_of
from ....model.base import find
from ..actions import Carry, OfferEnd
from ..palette import OPTIONS
from ..script import ending, markers
from ..script import events as s
from ..staging.events import BidWon, Rolled, Tossed
from ..state import State
from ..unit import Unit
from .pieces import Order, counted, known, side_of, where

_FATES = {"escaped": "withdrawn", "destroyed": "lost", "captured": "captured"}


def objectives(view: State) -> Iterator[Objective]:
    for name, flag in view.ledger.flags.items():
        at = flag.at if flag.carrier is None else view.whereabouts(flag.carrier)
        side = side_of(view, flag.holder) if flag.holder else None
        how = "carried" if flag.carrier is not None else "held"
        if at is not None:
            summary = f"{_marker(view, name)} ({how} by {side.name if side else 'nobody'})"
            yield Objective(hex_of(at), summary, side.colour if side else None)


def errands(view: State, unit: Unit) -> Iterator[Order]:
    for action in markers.orders(view, unit):
        verb, hint = (
            ("Pick up", "It goes where the unit goes.")
            if isinstance(action, Carry)
            else ("Put down", "It stays in this hex.")
        )
        yield Order(
            Button(f"{action.type}:{action.marker}", verb, hint, note=_marker(view, action.marker)), action
        )


def truce(view: State) -> list[Order]:
    if not ending.can_offer(view):
        return []
    if ending.is_alone(view):
        return [Order(Button("offer_end", "End the game", "It ends as it now stands."), OfferEnd())]
    hint = "If the other side agrees, the game ends as it now stands."
    return [Order(Button("offer_end", "Offer to stop", hint), OfferEnd())]


def describe(view: State, event: Event) -> str | None:
    match event:
        case s.Thrown():
            rolled = " + ".join(map(str, event.rolls))
            return f"The scenario's dice: {rolled}" + (
                "." if event.rolls == (event.total,) else f", giving {event.total}."
            )
        case s.Triggered():
            return f"{_trigger(view, event.trigger)}."
        case s.Announced():
            return event.text or None
        case s.Alerted():
            rolled = f" rolled {event.roll} and" if event.roll else ""
            outcome = "was alerted" if event.released else "stayed dormant"
            return f"{where(view, known(view, event.unit))}{rolled} {outcome}."
        case s.Awarded() if event.points:
            verb = "gained" if event.points > 0 else "lost"
            return f"{side_of(view, event.side).name} {verb} {counted(abs(event.points), 'victory point')}."
        case s.RuleChanged() if option := find(OPTIONS, event.option):
            now = dict(option.choices).get(event.value, "on" if event.value else "off")
            return f"{option.name}: now {now.lower()}."
        case s.Reshaped():
            design = find(view.setting.scenario.map.terrains, event.terrain)
            change = f"became {design.name if design else event.terrain}" if event.terrain else "was repaired"
            return f"{view.ground.label(event.at)} {change}."
        case s.Recalled():
            return f"{known(view, event.unit).name} was {_FATES[event.fate]}."
        case s.MarkerMoved() if event.turn:
            return _moved(view, event)
        case s.Parleyed():
            return (
                f"{side_of(view, event.side).name} {'is willing to stop' if event.willing else 'fights on'}."
            )
    return None


def news(view: State, events: Sequence[Event]) -> Iterator[Roll]:
    """What a player should not have to find in the log."""
    title = ""
    for event in events:
        match event:
            case s.Triggered():
                title = _trigger(view, event.trigger)
            case s.Announced() if event.text:
                yield Roll(event, (), title, None, True)
            case Rolled():
                verdict = "No reinforcements" if event.entry is None else "Reinforcements"
                yield Roll(event, (*event.rolls, *event.entry_rolls), verdict, None, False)
            case Tossed():
                yield Roll(event, (), f"{side_of(view, event.side).name} moves first", None, False)
            case BidWon():
                yield Roll(event, (), f"The winning bid is {event.value}", None, False)
            case s.Alerted() if event.roll and event.released:
                at = known(view, event.unit).at
                yield Roll(event, (event.roll,), "Alerted", None if at is None else hex_of(at), False)


def _moved(view: State, event: s.MarkerMoved) -> str:
    name = _marker(view, event.marker)
    if event.carrier is not None:
        return f"{known(view, event.carrier).name} has {name}."
    if event.at is None:
        return f"{name} was carried off the map."
    if event.holder is None:
        return f"{name} fell in {view.ground.label(event.at)}."
    return f"{side_of(view, event.holder).name} holds {name} in {view.ground.label(event.at)}."


def _marker(view: State, marker_id: str) -> str:
    return next(each.name for each in view.setting.scenario.markers if each.id == marker_id)


def _trigger(view: State, trigger_id: str) -> str:
    return next(each.name for each in view.setting.scenario.triggers if each.id == trigger_id)
