"""The movement phases: moves, entries, rams and exits."""

from __future__ import annotations

from collections.abc import Iterator

from ....engine.display import Button, Highlight, Odds, Pick, Preview, Screen, Section
from ....engine.game import IllegalAction
from ....engine.places import Place, hex_of, place_of
from ....hexes import Hex
from .. import movement, ramming
from ..actions import Action, Leave, Move, Ram, Split
from ..game import OgreGame
from ..movement import WayOut
from ..ramming import Charge
from ..routes import Route
from ..state import State, Unit
from .pieces import (
    CONFIRM,
    END_PHASE,
    PHASE_NAMES,
    counted,
    pointed_at,
    regroupings,
    tokens,
    unit_button,
    where,
)


class Moving:
    def __init__(self, game: OgreGame) -> None:
        self._game = game
        self._chosen: int | None = None
        # A ram or an exit that waits to be confirmed, since the click may have meant less.
        self._pending: Charge | WayOut | None = None

    def screen(self, view: State) -> Screen:
        ready, unit = _ready(view), self._unit(view)
        sections = list(_waiting(view, unit))
        if unit and (orders := self._orders(view, unit)):
            sections.insert(0, Section(where(view, unit), tuple(button for button, _ in orders)))
        confirm, odds = None, None
        if unit and isinstance(self._pending, Charge):
            confirm = Button(CONFIRM, "Ram", "Carries out the ram.")
            odds = Odds("Ram", f"{self._pending.target.name}: {'; '.join(_impact(self._pending))}.", ())
        elif isinstance(self._pending, WayOut):
            confirm = Button(CONFIRM, "Leave the map", "A unit that leaves cannot come back.")
        return Screen(
            PHASE_NAMES[view.phase],
            self._prompt(view, unit, ready),
            tokens(view, [unit.id] if unit else [], {each.id for each in ready}),
            self._highlights(view, unit) if unit else {},
            tuple(sections),
            odds,
            confirm,
            Button(END_PHASE, "End movement", "Units that have not moved stay where they are."),
            idle=not ready,
        )

    def pick(self, view: State, pick: Pick) -> Action | None:
        unit = self._unit(view)
        action = self._press(view, unit, pick.button) if pick.button else self._click(view, unit, pick)
        if action is None:
            return None
        if refusal := self._game.refusal(view, action):
            raise refusal
        self._pending = None
        if isinstance(action, Split):
            self._chosen = view.next_id
        elif isinstance(action, Move | Ram | Leave):
            # Only an Ogre often goes on. Left selected, another unit would drive onto the next one clicked.
            self._chosen = action.unit if view.units[action.unit].kind.role == "ogre" else None
        return action

    def preview(self, view: State, pick: Pick) -> Preview | None:
        unit = self._unit(view)
        if unit is None or pick.hex is None or (at := place_of(pick.hex)) == unit.at:
            return None
        if charge := _charge(view, unit, pick):
            verb = "Drive over" if charge.target.kind.role == "infantry" else "Ram"
            text, route = "\n".join([f"{verb} {charge.target.name}", *_impact(charge)]), charge.route
        elif way := _way_out(view, unit, at):
            text, route = f"Leave the map: {view.setting.gateways[way.exit].name}", way.route
        elif found := movement.moves(view, unit).get(at):
            text, route = _cost(view, unit, found), found
        else:
            return None
        risk = f"\n{route.risk:.0%} risk from terrain" if route.rolls else ""
        return Preview(
            text + risk, tuple(hex_of(each) for each in (unit.at, *route.path) if each is not None)
        )

    def _unit(self, view: State) -> Unit | None:
        """The selected unit. One that is the only one able to move needs no click."""
        unit = view.units.get(view.passing or self._chosen or 0)
        if unit and (_can_act(view, unit) or (unit.at is not None and regroupings(view, unit))):
            return unit
        ready = _ready(view)
        return ready[0] if len(ready) == 1 else None

    def _click(self, view: State, unit: Unit | None, pick: Pick) -> Action | None:
        assert pick.hex is not None
        at, there = place_of(pick.hex), pointed_at(view, pick)
        if unit:
            reachable = at in movement.moves(view, unit)
            if (charge := _charge(view, unit, pick)) and (at != unit.at or charge.target is there[0]):
                if not charge.impact.fatal and (not reachable or charge.target.kind.role == "infantry"):
                    return Ram(unit.id, charge.route.path, charge.target.id)
                self._chosen, self._pending = unit.id, charge
                return None
            if at != unit.at and (way := _way_out(view, unit, at)) and (reachable or not there):
                self._chosen, self._pending = unit.id, way
                return None
            if reachable:
                return Move(unit.id, movement.route_to(view, unit, at).path)
        if own := next((each for each in there if each.side == view.side), None):
            self._select(view, own)
        elif unit:
            if there and (refusal := self._why_no_ram(view, unit, there[0])):
                raise refusal
            return Move(unit.id, movement.route_to(view, unit, at).path)
        elif there:
            view.own(there[0].id)
        return None

    def _why_no_ram(self, view: State, unit: Unit, target: Unit) -> IllegalAction | None:
        assert target.at is not None
        if unit.at is None or hex_of(unit.at).distance(hex_of(target.at)) != 1:
            return None
        return self._game.refusal(view, Ram(unit.id, (target.at,), target.id))

    def _select(self, view: State, unit: Unit) -> None:
        if unit.id != self._chosen and not _can_act(view, unit):
            movement.require_free(view, unit)
            if not regroupings(view, unit):
                raise IllegalAction(f"{unit.name} can go no further in this phase", "5.01")
        self._chosen, self._pending = None if unit.id == self._chosen else unit.id, None

    def _press(self, view: State, unit: Unit | None, button: str) -> Action | None:
        verb, _, detail = button.partition(":")
        if verb == "unit":
            self._select(view, view.own(int(detail)))
            return None
        if unit is None:
            return None
        if verb == CONFIRM and isinstance(self._pending, Charge):
            return Ram(unit.id, self._pending.route.path, self._pending.target.id)
        if verb == CONFIRM and isinstance(self._pending, WayOut):
            return Leave(unit.id, self._pending.route.path, self._pending.exit)
        return next((action for each, action in self._orders(view, unit) if each.id == button), None)

    def _pending_at(self) -> Place | None:
        if isinstance(self._pending, Charge):
            return self._pending.target.at
        return self._pending.at if self._pending else None

    def _orders(self, view: State, unit: Unit) -> list[tuple[Button, Action]]:
        """What a unit can do without a click on another hex."""
        if (at := self._pending_at()) is not None:
            route = movement.moves(view, unit).get(at)
            button = Button("stop_there", "Only move there", "It ends this move in that hex.", key="M")
            return [(button, Move(unit.id, route.path))] if route else []
        orders: list[tuple[Button, Action]] = []
        for charge in ramming.charges(view, unit):
            if not charge.route.path:
                name = "Reduce again" if charge.target.kind.role == "infantry" else "Ram again"
                if charge.impact.fatal:
                    name = "Ram, and be lost"
                hint, key = f"For a movement point: {'; '.join(_impact(charge))}.", "" if orders else "R"
                button = Button(f"ram:{charge.target.id}", name, hint, note=charge.target.name, key=key)
                orders.append((button, Ram(unit.id, (), charge.target.id)))
        for way in movement.ways_out(view, unit):
            if not way.route.path:
                name = view.setting.gateways[way.exit].name
                button = Button(f"exit:{way.exit}", "Leave the map", "It cannot come back.", note=name)
                orders.append((button, Leave(unit.id, (), way.exit)))
        return orders + regroupings(view, unit)

    def _highlights(self, view: State, unit: Unit) -> dict[Hex, Highlight]:
        marks: dict[Place | None, Highlight] = {
            at: "risky" if route.rolls else "move" for at, route in movement.moves(view, unit).items()
        }
        if unit.at is not None:
            ways = movement.ways_out(view, unit)
            marks.update((way.at, "exit") for way in ways if way.at in marks or way.at == unit.at)
        marks.update((charge.target.at, "ram") for charge in ramming.charges(view, unit))
        marks[self._pending_at()] = "aim"
        return {hex_of(at): kind for at, kind in marks.items() if at is not None}

    def _prompt(self, view: State, unit: Unit | None, ready: list[Unit]) -> str:
        if unit is None:
            if not ready:
                return "No unit can move any further."
            how = "Click one with a green dot" if any(each.at is not None for each in ready) else "Choose one"
            return f"{counted(len(ready), 'unit')} can still move. {how}, then click where it goes."
        if isinstance(self._pending, Charge):
            return f"Ram {self._pending.target.name} with {unit.name}? Esc calls it off."
        if self._pending:
            return f"Take {unit.name} off the map for good? Esc calls it off."
        if view.passing is not None:
            return f"{movement.must_move_on(view)[0]}."
        if not _can_act(view, unit):
            return f"{unit.name} can go no further, but its squads can regroup."
        points = movement.allowance(view, unit)
        left = f"{max(points - unit.spent, 0)} of {counted(points, 'movement point')} left"
        if unit.at is None:
            return f"Click a marked hex to bring {unit.name} onto the map. It has {left}."
        return f"Click a marked hex to move {unit.name}. It has {left}."


def _can_act(view: State, unit: Unit) -> bool:
    return movement.can_move(view, unit) and bool(
        movement.moves(view, unit) or ramming.charges(view, unit) or movement.ways_out(view, unit)
    )


def _ready(view: State) -> list[Unit]:
    return [unit for unit in (*view.fielded[view.side], *view.waiting(view.side)) if _can_act(view, unit)]


def _waiting(view: State, chosen: Unit | None) -> Iterator[Section]:
    buttons = []
    for unit in view.waiting(view.side) if view.phase == "move" else ():
        turn = view.setting.forces[unit.group].first_turn(view)
        note = "May enter now" if turn <= view.turn else f"From turn {turn:g}"
        hint = "Select it, then click a marked hex."
        buttons.append(unit_button(view, unit, note, hint, unit is chosen, turn <= view.turn))
    if buttons:
        yield Section("Waiting to enter", tuple(buttons))


def _charge(view: State, unit: Unit, pick: Pick) -> Charge | None:
    enemies = [each for each in pointed_at(view, pick) if each.side != unit.side]
    charges = {charge.target.id: charge for charge in ramming.charges(view, unit)} if enemies else {}
    return next((charges[each.id] for each in enemies if each.id in charges), None)


def _way_out(view: State, unit: Unit, at: Place) -> WayOut | None:
    """A click that brings a unit onto the map never offers to take it off again."""
    ways = movement.ways_out(view, unit) if unit.at is not None else ()
    return next((way for way in ways if way.at == at), None)


def _cost(view: State, unit: Unit, route: Route) -> str:
    points = movement.allowance(view, unit)
    if route.spent > points and not route.strayed:
        return f"Costs {route.spent - unit.spent}, with the road bonus"
    left = "must stop" if route.stopped else f"{max(points - route.spent, 0)} left"
    return f"Costs {route.spent - unit.spent}, {left}"


def _impact(charge: Charge) -> list[str]:
    """What becomes of the target, and then of the rammer."""
    blow = charge.impact
    lost = "structure point" if charge.target.kind.role == "building" else "tread"
    if blow.kill_chance:
        harm = "destroyed" if blow.kill_chance == 1 else f"{blow.kill_chance:.0%} destroyed, else disabled"
    elif blow.dice:
        harm = f"it loses {blow.dice} {'die' if blow.dice == 1 else 'dice'} of {lost}s"
    elif blow.loss:
        harm = f"it loses {counted(blow.loss, lost)}"
    else:
        harm = f"an attack of strength {blow.strength}" if blow.strength else "it loses a squad"
    if blow.fatal:
        return [harm, "your unit is destroyed"]
    return [harm, f"costs {counted(blow.own_treads, 'tread')}"] if blow.own_treads else [harm]
