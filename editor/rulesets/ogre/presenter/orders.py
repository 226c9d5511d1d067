"""What a unit can do where it stands, each with its button."""

from __future__ import annotations

from collections.abc import Iterator

from ....engine.display import Button, Section
from .. import arrivals, riders, squads
from ..actions import (
    Action,
    ArmTrain,
    BlockTrack,
    Combine,
    Decline,
    Dismount,
    SetSpeed,
    Split,
    StandApart,
    Uncouple,
)
from ..state import State
from ..train import yard
from ..unit import Unit
from . import scripted
from .pieces import Order, counted, speed_name, unit_button, where


def chosen(orders: list[Order], button: str) -> Action | None:
    return next((order.action for order in orders if order.button.id == button), None)


def section(title: str, orders: list[Order]) -> Iterator[Section]:
    if orders:
        yield Section(title, tuple(order.button for order in orders))


def in_place(view: State, unit: Unit) -> list[Order]:
    """During set-up or movement."""
    if view.passing is not None:
        return []
    return [
        *_refusal(view, unit),
        *ridings(view, unit),
        *_regroupings(view, unit),
        *_yard_work(view, unit),
        *scripted.errands(view, unit),
    ]


def stackmates(view: State, unit: Unit) -> Iterator[Section]:
    """Counters in a stack are small, so the others are listed too."""
    others = [each for each in view.stack(unit.at) if each is not unit and view.commands(each)]
    if others and view.passing is None:
        buttons = (unit_button(view, each, _role(view, each), "Selects it.", False) for each in others)
        yield Section("Also in this hex", tuple(buttons))


def ridings(view: State, unit: Unit) -> Iterator[Order]:
    for mount in riders.mounts(view, unit):
        carrier = view.units[mount.carrier]
        note = f"{carrier.name}, {'front' if carrier.leads else 'rear'}" if carrier.mate else carrier.name
        yield Order(Button(f"mount:{carrier.id}", "Get aboard", "It rides along.", note=note), mount)
    if riders.can_dismount(view, unit):
        hint = "It stays in this hex, and may still fire."
        yield Order(Button("dismount", "Dismount", hint, key="D"), Dismount(unit.id))


def speeds(view: State) -> Iterator[tuple[str, list[Order]]]:
    """Rule 9.021: a train's speed may be set at any time in its turn, so it needs no selecting."""
    for train in view.units.values() if view.setting.trains else ():
        if train.kind.role != "train" or not train.leads:
            continue
        if train.at is None and view.setting.forces[train.group].first_turn(view) > view.turn:
            continue
        offered = {each.speed for each in yard.orders(view, train) if isinstance(each, SetSpeed)}
        hint = "The speed changes by one step at most, as this turn ends."
        orders = [
            Order(
                Button(f"speed:{train.id}:{pace}", speed_name(pace), hint, checked=pace == train.next_pace),
                SetSpeed(train.id, pace),
            )
            for pace in sorted({*offered, train.next_pace})
        ]
        if len(orders) > 1:
            when = "Speed as it enters" if train.at is None else "Next turn's speed"
            yield f"{when}: {where(view, train)}", orders


def _role(view: State, unit: Unit) -> str:
    if unit.carrier is not None:
        return f"On {view.units[unit.carrier].name}"
    return counted(unit.count, "squad") if unit.kind.role == "infantry" else ""


def _refusal(view: State, unit: Unit) -> Iterator[Order]:
    if arrivals.can_decline(view, unit):
        yield Order(
            Button("decline", "Send it back", "It never enters, and nobody scores for it."), Decline(unit.id)
        )


def _regroupings(view: State, unit: Unit) -> Iterator[Order]:
    if unit.kind.role != "infantry" or view.phase not in ("setup", "move"):
        return
    for count in range(1, unit.count):
        hint = "They become a counter of their own, which is then selected."
        yield Order(
            Button(f"split:{count}", f"Split off {counted(count, 'squad')}", hint), Split(unit.id, count)
        )
    for other in view.stack(unit.at):
        if squads.can_combine(view, unit, other):
            name, hint = f"Join with {counted(other.count, 'squad')}", "The two counters become one."
            yield Order(Button(f"combine:{other.id}", name, hint), Combine(unit.id, other.id))
    if view.setting.stacking > 1:
        hint = "When its squads are grouped for you, this counter is kept apart from the others in its hex."
        button = Button("stand_apart", "Defend alone", hint, checked=unit.apart)
        yield Order(button, StandApart(unit.id, not unit.apart))


def _yard_work(view: State, unit: Unit) -> Iterator[Order]:
    for action in yard.orders(view, unit):
        match action:
            case Uncouple():
                yield Order(Button("uncouple", "Uncouple", "Each half becomes a train of its own."), action)
            case ArmTrain():
                name = f"Buy {counted(action.guns, 'gun')}" if action.guns else "Buy no guns"
                hint = "Each costs one armor unit, and goes on both halves."
                note = f"Paid by {view.setting.forces[action.group].name}"
                yield Order(
                    Button(f"guns:{action.group}:{action.budget}:{action.guns}", name, hint, note=note),
                    action,
                )
            case BlockTrack():
                hint = "A train that runs into it is rammed by it."
                yield Order(Button("block_track", "Stand on the track", hint, checked=unit.on_track), action)
