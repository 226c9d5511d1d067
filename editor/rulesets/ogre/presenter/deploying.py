"""Set-up by hand: buying, placing, shifting and selling."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

from ....engine.display import Batch, Button, Gauge, Highlight, Pick, Preview, Screen, Section, Tally
from ....engine.forces import Cap, Force
from ....engine.game import IllegalAction
from ....engine.places import Place, hex_of, place_of
from ....hexes import Hex
from ....model.base import find
from ....model.zones import Named
from .. import setup
from ..actions import Action, Buy, Clear, Deploy, Lay, Sell, Split
from ..kinds import SLOT
from ..palette import CURRENCIES, MEASURES
from ..setup import Offer
from ..staging import counters, placement, steps
from ..state import State
from ..unit import Unit
from . import preparing, waiting
from .orders import chosen, in_place, section, stackmates
from .pieces import (
    END_PHASE,
    PHASE_NAMES,
    Order,
    counted,
    counter,
    ids,
    pointed_at,
    tokens,
    where,
)

_ASSIST = Button(
    "assist",
    "Set up for me",
    "The standard bot buys and places the rest. You can change it before you finish.",
)
_KEEP = Button(
    "keep", "Save as a suggestion…", "Adds this set-up to the scenario, as a suggested deployment."
)


def _id(offer: Offer) -> str:
    return f"buy:{offer.group}:{offer.budget}:{offer.kind.id}"


def _amount(number: Fraction | float) -> str:
    whole, rest = divmod(number, 1)
    return f"{int(whole) or ''}½" if rest == 0.5 else f"{float(number):.4g}"


class Deploying:
    def __init__(self) -> None:
        # The id of the palette button that is down.
        self._armed: str | None = None
        self._held: int | None = None
        self._squads = SLOT

    def screen(self, view: State) -> Screen:
        offers, unit, offer = setup.offers(view), self._in_hand(view), self._offer(view)
        held = None if offer else unit
        highlights: dict[Hex, Highlight] = {}
        if unit:
            highlights = {hex_of(at): "place" for at in setup.placements(view, unit)}
        unspent, unmet = any(each.most for each in offers), steps.unmet(view)
        sections = [
            *preparing.sections(view, self._armed),
            *self._palette(view, offers, offer),
            *self._waiting(view, held),
        ]
        if held:
            sections[:0] = [*section(where(view, held), _orders(view, held)), *stackmates(view, held)]
        finish = "Finish set-up without spending it all" if unspent and not unmet else "Finish set-up"
        working = steps.has_work(view)
        shown = Screen(
            PHASE_NAMES["setup"],
            f"{unmet[0]}."
            if unmet and not unit
            else self._prompt(view, unit, offer, offers, bool(highlights)),
            tokens(view, [held.id] if held else []),
            highlights,
            tuple(sections),
            advance=Button(END_PHASE, finish, "Whatever is left of a budget is lost."),
            gauges=tuple(_gauges(view)),
            areas=(*_areas(view), *(() if unit else _camps(view))),
            assist=_ASSIST if working else None,
            idle=not working,
            keep=None if unmet or unspent else _KEEP,
            to_act=ids(setup.unplaced(view)),
            in_hand=ids([held] if held else []),
        )
        stock = self._stock(view)
        return preparing.laying(view, stock, shown) if stock else shown

    def pick(self, view: State, pick: Pick) -> Action | Batch | None:
        if pick.button:
            return self._press(view, pick.button, pick.add)
        assert pick.hex is not None
        at, unit, offer = place_of(pick.hex), self._in_hand(view), self._offer(view)
        if stock := self._stock(view):
            return Clear(at) if at in counters.removable(view) else Lay(stock.group, stock.counters, at)
        there = [*pointed_at(view, pick), *(mine for mine in view.mines() if mine.at == at)]
        there.sort(key=lambda each: str(each.id) != pick.token)
        own = next((each for each in there if view.commands(each)), None)
        if own and not (unit and unit.at != at and _fits(view, unit, at)):
            self._armed, self._held = None, None if own.id == self._held else own.id
            return None
        if unit is None:
            if there:
                view.own(there[0].id)
            raise IllegalAction("Nothing is in hand to place. Choose a unit first", setup.RULE)
        if offer:
            first = Buy(offer.group, offer.budget, offer.kind.id, unit.count, at)
            return Batch((first,), partial(self._purchase, _id(offer), at=at)) if pick.add else first
        if _fits(view, unit, at):
            self._held = None
        return Deploy(unit.id, at)

    def preview(self, view: State, pick: Pick) -> Preview | None:
        unit = None if self._stock(view) else self._in_hand(view)
        if pick.hex is None or unit is None or not _fits(view, unit, at := place_of(pick.hex)):
            return None
        return None if at == unit.at else Preview(f"{unit.name} in {view.ground.label(at)}")

    def take(self, view: State, unit: int | None) -> None:
        self._armed, self._held = None, unit

    def gather(self, view: State, pick: Pick) -> None:
        raise IllegalAction("Units are set up one at a time", setup.RULE)

    def _press(self, view: State, button: str, all_of_it: bool) -> Action | Batch | None:
        verb, _, detail = button.partition(":")
        if verb in ("plan", "take", "turn"):
            self._armed = self._held = None
            return preparing.pressed(view, button)
        if verb == "lay":
            self._armed, self._held = None if self._armed == button else button, None
        elif verb == "squads":
            self._squads = int(detail)
        elif verb == "unit":
            self._armed, self._held = None, int(detail)
        elif offer := next((each for each in setup.offers(view) if _id(each) == button), None):
            if offer.left is not None and offer.left <= 0:
                raise IllegalAction(f"This budget may buy no more of {offer.kind.figures.name}", setup.RULE)
            if not offer.most:
                raise IllegalAction(
                    f"This budget has too little left for {offer.kind.figures.name}", setup.RULE
                )
            if view.setting.forces[offer.group].arrives:
                return (
                    Batch((), partial(self._purchase, button)) if all_of_it else self._purchase(button, view)
                )
            self._armed, self._held = None if self._armed == button else button, None
        elif held := self._in_hand(view):
            action = chosen(_orders(view, held), button)
            if isinstance(action, Split):
                self._held = view.next_id
            return action
        return None

    def _purchase(self, button: str, view: State, at: Place | None = None) -> Buy | None:
        """One more, if the budget allows it and the hex has room. Without a hex it enters during play."""
        offer = next((each for each in setup.offers(view) if each.most and _id(each) == button), None)
        if offer is None:
            return None
        unit = self._sample(view, offer)
        return (
            Buy(offer.group, offer.budget, offer.kind.id, unit.count, at)
            if at is None or _fits(view, unit, at)
            else None
        )

    def _stock(self, view: State) -> counters.Stock | None:
        return next((each for each in counters.stocks(view) if preparing.stock_id(each) == self._armed), None)

    def _offer(self, view: State) -> Offer | None:
        """The palette stays armed until the budget runs out."""
        offers = setup.offers(view) if self._armed else ()
        return next((each for each in offers if each.most and _id(each) == self._armed), None)

    def _in_hand(self, view: State) -> Unit | None:
        """What a click would place: a purchase, a unit picked up, or the next one that must be placed."""
        if offer := self._offer(view):
            return self._sample(view, offer)
        held = view.units.get(self._held or 0)
        return held or next(iter(setup.unplaced(view)), None)

    def _sample(self, view: State, offer: Offer) -> Unit:
        count = min(self._squads, offer.most or offer.kind.figures.squads)
        return setup.sample(view, offer.group, offer.kind, count, offer.budget)

    def _waiting(self, view: State, held: Unit | None) -> Iterator[Section]:
        loose = setup.unplaced(view)
        arriving = [
            unit
            for unit in view.waiting(view.side)
            if view.setting.forces[unit.group].arrives and unit.kind.role != "missile" and view.commands(unit)
        ]
        for title, units, hint in (
            ("To place", loose, "Select it, then click a marked hex."),
            ("Entering during play", arriving, "It waits off the map until it may enter."),
        ):
            if units:
                buttons = (
                    waiting.lot_button(
                        view, lot, view.setting.forces[lot[0].group].name, hint, [held.id] if held else []
                    )
                    for lot in waiting.alike(view, units)
                )
                yield Section(title, tuple(buttons))

    def _palette(self, view: State, offers: list[Offer], armed: Offer | None) -> Iterator[Section]:
        for group, budget in dict.fromkeys((offer.group, offer.budget) for offer in offers):
            mine = [offer for offer in offers if (offer.group, offer.budget) == (group, budget)]
            buttons = tuple(self._offer_button(view, offer, offer == armed) for offer in mine)
            most = max(offer.kind.figures.squads for offer in mine)
            sizes = tuple(
                Button(f"squads:{count}", str(count), counted(count, "squad"), checked=count == self._squads)
                for count in range(1, most + 1)
            )
            # One choice of size serves every budget, so only the last that buys squads shows it.
            last = next((offer for offer in reversed(offers) if offer.kind.figures.squads > 1), None)
            tallies = (Tally("Squads in a counter", sizes),) if last in mine else ()
            yield Section(_budget_name(view, group, budget), buttons, tallies)

    def _offer_button(self, view: State, offer: Offer, armed: bool) -> Button:
        unit, figures = self._sample(view, offer), offer.kind.figures
        price = f"Costs {_amount(offer.price)}{' a squad' if figures.squads > 1 else ''}"
        if offer.left is not None:
            price += f"; {max(offer.left, 0)} left"
        front = replace(counter(view, unit), marker="")
        hint = f"{'  '.join(front.figures)}. {figures.help}"
        if cargo := offer.cargo:
            hint += f" It comes with {cargo.count} × {view.setting.kinds[cargo.type].figures.name} aboard."
        if view.setting.forces[offer.group].arrives:
            hint += " A click buys one, and Shift+click as many as the budget allows."
        sold_out = offer.left is not None and offer.left <= 0
        why = f"This budget {'may buy no more of' if sold_out else 'has too little left for'} {figures.name}"
        return Button(
            _id(offer), figures.name, hint, offer.most > 0, armed, front, price, why=(why, setup.RULE)
        )

    def _prompt(
        self, view: State, unit: Unit | None, offer: Offer | None, offers: list[Offer], room: bool
    ) -> str:
        forces = view.setting.forces
        entering = [forces[each.group].arrives for each in offers if each.most]
        if unit is None:
            if entering and all(entering):
                return "Click a unit to buy it; Shift+click buys all you can afford. They enter during play."
            if entering:
                return "Choose a unit to buy, then click the map. Click a placed unit to shift or sell it."
            if all(force.arrives for force in view.setting_up()):
                return "Your force is ready, and enters during play. Choose a unit to change it, or finish."
            return "Your force is ready. Click a unit to shift or sell it, or finish the set-up."
        if unit.berth:
            return f"{unit.name} is aboard, and goes wherever its carrier is placed."
        if unit.fixed:
            return f"The scenario fixes where {unit.name} starts."
        if not room and forces[unit.group].arrives:
            return f"{unit.name} waits off the map, and enters during play."
        if not room:
            return f"{unit.name} cannot be placed on the map now."
        if offer:
            fills = " Shift+click fills it." * (view.setting.stacking > 1)
            return f"Click a marked hex for each {unit.name} that you want.{fills} Esc puts it down."
        return f"Click a marked hex to {'place' if unit.at is None else 'shift'} {unit.name}."


def _orders(view: State, unit: Unit) -> list[Order]:
    orders = []
    if unit.budget:
        orders.append(
            Order(Button("sell", "Sell back", "Returns its price to the budget.", key="S"), Sell(unit.id))
        )
    if unit.at is not None and placement.is_movable(view, unit):
        orders.append(
            Order(Button("lift", "Take off the map", "It waits to be placed again."), Deploy(unit.id))
        )
        if unit.kind.role == "mine" and view.ground.has_road(unit.at):
            hint = "It is sure to go off under a unit that follows the road. Beside the road it needs a roll."
            button = Button("on_road", "On the road", hint, checked=unit.on_track)
            orders.append(Order(button, Deploy(unit.id, unit.at, not unit.on_track)))
    return orders + in_place(view, unit)


def _fits(view: State, unit: Unit, at: Place) -> bool:
    return at in setup.placements(view, unit, [at])


def _budget_name(view: State, group: str, budget: str) -> str:
    forces = view.setting.forces
    currency = find(CURRENCIES, forces[group].purses[budget].currency)
    name = currency.name if currency else budget
    several = len({force.id for force, _ in setup.purses(view)}) > 1
    return f"{forces[group].name}: {name}" if several else name


def _zone_name(view: State, force: Force, cap: Cap) -> str:
    zone = cap.limit.zone
    named = find(view.setting.scenario.zones, zone.zone) if isinstance(zone, Named) else None
    return named.name if named else f"Limit on {force.name}"


def _areas(view: State) -> Iterator[tuple[str, frozenset[Hex]]]:
    for force in view.setting_up():
        for cap in force.caps:
            if cap.places:
                yield _zone_name(view, force, cap), frozenset(map(hex_of, cap.places))
    if wanting := placement.uncovered(view):
        yield "Each needs a unit", frozenset(map(hex_of, wanting))


def _camps(view: State) -> Iterator[tuple[str, frozenset[Hex]]]:
    """Where purchases will go, so that a player can see the ground before choosing them."""
    for force in dict.fromkeys(force for force, _ in setup.purses(view)):
        if 0 < len(force.area.places) < len(view.map.terrain):
            yield (
                f"{force.name} {'enters' if force.arrives else 'sets up'} here",
                frozenset(map(hex_of, force.area.places)),
            )


def _gauges(view: State) -> Iterator[Gauge]:
    for force, purse in setup.purses(view):
        left = setup.budget_left(view, force.id, purse.id)
        yield _gauge(_budget_name(view, force.id, purse.id), float(left), float(purse.amount(view)))
    for force in view.setting_up():
        for cap in force.caps:
            measure = find(MEASURES, cap.limit.measure)
            what = measure.name.lower() if measure else cap.limit.measure
            yield _gauge(f"{_zone_name(view, force, cap)}: {what}", cap.room(view), cap.most(view))


def _gauge(name: str, left: float, whole: float) -> Gauge:
    return Gauge(
        name, f"{_amount(max(left, 0))} of {_amount(whole)} left", 1 - left / whole if whole > 0 else 1
    )
