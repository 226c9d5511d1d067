"""The choices of set-up other than units: bids, packages, secret turns, terrain counters and suggestions."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ....engine.display import Batch, Button, Pick, Preview, Screen, Section, Tally
from ....engine.places import hex_of
from ....model.base import find
from .. import arrivals
from ..actions import Action, Bid, Schedule, Take
from ..staging import bidding, counters, deployments, packages
from ..staging.counters import Stock
from ..state import State
from .pieces import CONFIRM, Order, side_of, tokens

COUNTER_NAMES = {"crater": "Crater", "rubble": "Rubble", "cut": "Road cut"}
_STEPS = (-10, -1, 1, 10)


class Haggling:
    def __init__(self) -> None:
        self._value: int | None = None

    def screen(self, view: State) -> Screen:
        terms, named, value = view.setting.scenario.bid, bidding.parameter(view), self._bid(view)
        assert terms is not None and named is not None
        steps = tuple(
            Button(
                f"step:{step}", f"{step:+}".replace("-", "−"), enabled=value + step in bidding.choices(view)
            )
            for step in _STEPS
        )
        return Screen(
            "",
            f"Bid in secret for “{named.name}”. The {terms.wins} bid sets it, "
            f"and that player takes {side_of(view, terms.side).name}.",
            tokens(view),
            sections=(Section(f"Your bid: {value}", (*steps[1:3], steps[0], steps[3])),),
            confirm=Button(CONFIRM, f"Bid {value}"),
        )

    def pick(self, view: State, pick: Pick) -> Action | None:
        verb, _, step = (pick.button or "").partition(":")
        if verb == "step":
            self._value = self._bid(view) + int(step)
        return Bid(self._bid(view)) if verb == CONFIRM else None

    def preview(self, view: State, pick: Pick) -> Preview | None:
        return None

    def _bid(self, view: State) -> int:
        return bidding.usual(view).value if self._value is None else self._value


def sections(view: State, armed: str | None) -> Iterator[Section]:
    if plans := deployments.suggested(view):
        hint = "The designer's suggestion. It replaces what you have set up, and you can then change it."
        yield Section("Suggested", tuple(Button(f"plan:{plan.id}", plan.name, hint) for plan in plans))
    for title, orders in _packages(view):
        yield Section(title, tuple(order.button for order in orders))
    for title, orders in _appointments(view):
        yield Section(title, tallies=(Tally("Turn", tuple(order.button for order in orders)),))
    hint = "Click a marked hex to lay one, or one that is laid to take it back."
    stocks = tuple(
        Button(
            stock_id(each),
            COUNTER_NAMES[each.damage],
            hint,
            True,
            stock_id(each) == armed,
            None,
            f"{each.left} of {each.total} left",
        )
        for each in counters.stocks(view)
    )
    if stocks:
        yield Section("Terrain counters", stocks)


def pressed(view: State, button: str) -> Action | Batch | None:
    verb, _, detail = button.partition(":")
    if verb == "plan" and (plan := find(deployments.suggested(view), detail)):
        return Batch(tuple(deployments.actions(view, plan)))
    offered = (order for _, orders in (*_packages(view), *_appointments(view)) for order in orders)
    return next(
        (each.action for each in offered if each.button.id == button and not each.button.checked), None
    )


def stock_id(stock: Stock) -> str:
    return f"lay:{stock.group}:{stock.counters}"


def laying(view: State, stock: Stock, shown: Screen) -> Screen:
    """The screen while a terrain counter is in hand."""
    name = COUNTER_NAMES[stock.damage].lower()
    lay = f"Click a marked hex to lay a {name} counter; {stock.left} left. " * bool(stock.left)
    sites = counters.sites(view, stock.group, stock.counters)
    prompt = f"{lay}Click one that is laid to take it back. Esc stops."
    return replace(shown, prompt=prompt, highlights={hex_of(at): "place" for at in sites})


def _packages(view: State) -> Iterator[tuple[str, list[Order]]]:
    for force, choice, taken in packages.choices(view):
        orders = []
        for package in choice.packages:
            given = [unit for unit in force.units if unit.package == package.id]
            hint = ", ".join(f"{unit.count} × {view.setting.kinds[unit.type].figures.name}" for unit in given)
            button = Button(f"take:{force.id}:{package.id}", package.name, hint, checked=package.id == taken)
            orders.append(Order(button, Take(force.id, choice.id, package.id)))
        yield f"Choose one: {choice.name}", orders


def _appointments(view: State) -> Iterator[tuple[str, list[Order]]]:
    for force, turns, chosen in arrivals.appointments(view):
        orders = [
            Order(
                Button(f"turn:{force.id}:{turn}", str(turn), f"Turn {turn}", checked=turn == chosen),
                Schedule(force.id, turn),
            )
            for turn in turns
        ]
        yield f"Choose in secret when {force.name} arrives", orders
