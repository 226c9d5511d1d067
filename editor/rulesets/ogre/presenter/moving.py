"""The movement phases: moves, entries, rams, overruns, exits and the train's runs."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from ....engine.display import Button, Highlight, Pick, Preview, Screen, Section
from ....engine.game import IllegalAction
from ....engine.places import Place, hex_of, place_of
from ....hexes import Hex
from .. import arrivals, movement, overrun, ramming
from ..actions import Action, Approach, Leave, Move, Overrun, Ram, Split
from ..game import OgreGame
from ..state import State, Unit
from ..train import running
from .goals import Goal, goals, impact, runs
from .orders import chosen, in_place, ridings, stackmates
from .pieces import (
    CONFIRM,
    END_PHASE,
    PHASE_NAMES,
    Order,
    counted,
    line,
    pointed_at,
    tokens,
    unit_button,
    where,
)
from .scripted import errands


class Moving:
    def __init__(self, game: OgreGame) -> None:
        self._game = game
        self._chosen: int | None = None
        # A click that waits to be confirmed, since it is costly or may have meant something else.
        self._pending: Pick | None = None
        # The other units that join the overrun that is pending.
        self._allies: list[int] = []
        # The next click may be on a full hex.
        self._through = False

    def screen(self, view: State) -> Screen:
        ready, unit = _ready(view), self._unit(view)
        own = (*view.fielded[view.side], *view.waiting(view.side))
        shown = Screen(
            PHASE_NAMES[view.phase],
            self._prompt(view, unit, ready),
            tokens(view, [unit.id, *self._allies] if unit else [], {each.id for each in ready}),
            self._highlights(view, unit) if unit else {},
            (*(self._sections(view, unit) if unit else ()), *_waiting(view, unit)),
            advance=Button(END_PHASE, "End movement", _ending(ready), view.passing is None),
            idle=not ready and not any(any(ridings(view, each)) or any(errands(view, each)) for each in own),
            legend=_legend(view, unit),
        )
        if not (unit and (meant := self._goals(view, unit))):
            return shown
        first = meant[0]
        paths = [(unit, first.path)]
        if isinstance(first.action, Overrun):
            paths = [(view.units[each.unit], each.path) for each in first.action.approaches]
        more = " Click others to join in." if len(self._able_allies(view, unit)) > len(self._allies) else ""
        return replace(
            shown,
            prompt=f"{first.question or 'Which way?'}{more} Esc calls it off.",
            odds=first.odds,
            confirm=Button(CONFIRM, first.button.label, first.button.help),
            paths=tuple(line(mover.at, *path) for mover, path in paths),
        )

    def pick(self, view: State, pick: Pick) -> Action | None:
        unit = self._unit(view)
        action = self._press(view, unit, pick.button) if pick.button else self._click(view, unit, pick)
        if action is None:
            return None
        if refusal := self._game.refusal(view, action):
            raise refusal
        self._hold(self._chosen)
        if isinstance(action, Split):
            self._chosen = view.next_id
        elif isinstance(action, Move | Ram | Leave):
            # Only an Ogre often goes on. Left selected, another unit would drive onto the next one clicked.
            self._chosen = action.unit if view.units[action.unit].kind.role == "ogre" else None
        return action

    def preview(self, view: State, pick: Pick) -> Preview | None:
        unit = self._unit(view)
        if (
            unit is None
            or pick.hex is None
            or place_of(pick.hex) == unit.at
            or self._joiner(view, unit, pick)
        ):
            return None
        meant = goals(view, unit, pick, through=self._through)
        return Preview(meant[0].words, line(unit.at, *meant[0].path)) if meant else None

    def _hold(self, unit: int | None, pending: Pick | None = None) -> None:
        self._chosen, self._pending, self._allies = unit, pending, []
        self._through &= pending is not None

    def _unit(self, view: State) -> Unit | None:
        """The selected unit. One that is the only one able to move needs no click."""
        unit = view.units.get(view.passing or self._chosen or 0)
        if unit and (_can_act(view, unit) or (unit.fate in ("on_map", "waiting") and in_place(view, unit))):
            return unit
        ready = _ready(view)
        return ready[0] if len(ready) == 1 else None

    def _goals(self, view: State, unit: Unit) -> list[Goal]:
        return goals(view, unit, self._pending, self._allies, self._through) if self._pending else []

    def _able_allies(self, view: State, unit: Unit) -> list[Unit]:
        """Rule 8.06: the others that could join the overrun that is pending."""
        if not (self._pending and self._pending.hex and view.setting.overruns and view.passing is None):
            return []
        at = place_of(self._pending.hex)
        if at not in overrun.approaches(view, unit):
            return []
        own = (*view.fielded[view.side], *view.waiting(view.side))
        return [each for each in own if each is not unit and at in overrun.approaches(view, each)]

    def _joiner(self, view: State, unit: Unit, pick: Pick) -> Unit | None:
        able = {each.id for each in self._able_allies(view, unit)}
        return next((each for each in pointed_at(view, pick) if each.id in able), None)

    def _toggle(self, ally: int) -> None:
        self._allies = [each for each in self._allies if each != ally] + [ally] * (ally not in self._allies)

    def _click(self, view: State, unit: Unit | None, pick: Pick) -> Action | None:
        assert pick.hex is not None
        at, there = place_of(pick.hex), pointed_at(view, pick)
        if unit and (ally := self._joiner(view, unit, pick)):
            self._toggle(ally.id)
        elif there and self._chosen is None and any(ridings(view, there[0])):
            # The unit in hand was not chosen, so it must not stand in the way of choosing a rider.
            self._select(view, there[0])
        elif unit and (meant := goals(view, unit, pick, through=self._through)):
            # An Ogre that drives over infantry would crush it by any move there.
            same = isinstance(meant[0].action, Ram) and all(
                isinstance(each.action, Move) for each in meant[1:]
            )
            if not meant[0].question and (len(meant) == 1 or same):
                return meant[0].action
            self._hold(unit.id, pick)
        elif own := next((each for each in there if each.side == view.side), None):
            self._select(view, view.own(own.id))
        elif unit and unit.kind.role == "train":
            raise IllegalAction(
                f"{unit.name} must run the distance that its speed gives, on the rails", "9.02"
            )
        elif unit:
            if there and (refusal := self._why_no_contact(view, unit, there[0])):
                raise refusal
            return Move(unit.id, movement.route_to(view, unit, at).path)
        elif there:
            view.own(there[0].id)
        return None

    def _why_no_contact(self, view: State, unit: Unit, target: Unit) -> IllegalAction | None:
        assert target.at is not None
        if unit.at is None or hex_of(unit.at).distance(hex_of(target.at)) != 1:
            return None
        if view.setting.overruns:
            return self._game.refusal(view, Overrun((Approach(unit.id, (target.at,)),)))
        return self._game.refusal(view, Ram(unit.id, (target.at,), target.id))

    def _select(self, view: State, unit: Unit) -> None:
        if unit.id != self._chosen and not _can_act(view, unit) and not in_place(view, unit):
            movement.require_free(view, unit)
            raise IllegalAction(f"{unit.name} can go no further in this phase", "5.01")
        self._hold(None if unit.id == self._chosen else unit.id)

    def _press(self, view: State, unit: Unit | None, button: str) -> Action | None:
        verb, _, detail = button.partition(":")
        if verb == "unit":
            self._select(view, view.own(int(detail)))
        elif unit is None:
            return None
        elif verb == "join":
            self._toggle(int(detail))
        elif verb == "join_all":
            self._allies = [each.id for each in self._able_allies(view, unit)]
        elif verb == "through":
            self._chosen, self._through = unit.id, not self._through
        elif verb == "overrun_here" and unit.at is not None:
            enemy = next(each for each in view.stack(unit.at) if each.side != unit.side)
            self._hold(unit.id, Pick(hex_of(unit.at), str(enemy.id)))
        elif verb == CONFIRM:
            return next((goal.action for goal in self._goals(view, unit)), None)
        else:
            return chosen(self._orders(view, unit), button)
        return None

    def _orders(self, view: State, unit: Unit) -> list[Order]:
        """What a unit can do without a click on another hex."""
        if self._pending:
            meant = self._goals(view, unit)
            return [Order(goal.button, goal.action) for goal in meant] if len(meant) > 1 else []
        orders = [Order(goal.button, goal.action) for goal in runs(view, unit)]
        for charge in ramming.charges(view, unit):
            if not charge.route.path:
                name = "Reduce again" if charge.target.kind.role == "infantry" else "Ram again"
                if charge.impact.fatal:
                    name = "Ram, and be lost"
                hint, key = f"For a movement point: {'; '.join(impact(charge))}.", "" if orders else "R"
                button = Button(f"ram:{charge.target.id}", name, hint, note=charge.target.name, key=key)
                orders.append(Order(button, Ram(unit.id, (), charge.target.id)))
        for way in movement.ways_out(view, unit):
            if not way.route.path:
                name = view.setting.gateways[way.exit].name
                button = Button(f"exit:{way.exit}", "Leave the map", "It cannot come back.", note=name)
                orders.append(Order(button, Leave(unit.id, (), way.exit)))
        return orders + in_place(view, unit)

    def _sections(self, view: State, unit: Unit) -> Iterator[Section]:
        buttons = [order.button for order in self._orders(view, unit)]
        if not self._pending and unit.at in overrun.approaches(view, unit):
            buttons.append(Button("overrun_here", "Overrun this hex", "Costs a movement point.", key="O"))
        if not self._pending and _pauses(view, unit):
            hint = "Pauses in a full hex, to choose its own way through. It must then move on at once."
            buttons.append(Button("through", "Pass through…", hint, checked=self._through, key="P"))
        if buttons:
            yield Section(where(view, unit), tuple(buttons))
        if allies := self._able_allies(view, unit):
            tiles = (
                unit_button(
                    view, each, _whence(view, each), "It attacks too.", each.id in self._allies, verb="join"
                )
                for each in allies
            )
            everyone = Button(
                "join_all",
                "All in reach",
                "Every unit that can get there joins.",
                note="Attack together",
                key="A",
            )
            yield Section("Others that can join the overrun", (*tiles, everyone))
        elif not self._pending:
            yield from stackmates(view, unit)

    def _highlights(self, view: State, unit: Unit) -> dict[Hex, Highlight]:
        routes = movement.moves(view, unit)
        marks: dict[Place | None, Highlight] = {
            at: "risky" if route.rolls else "move" for at, route in routes.items()
        }
        if self._through:
            marks = dict.fromkeys(_pauses(view, unit), "move")
        if unit.at is not None:
            ways = movement.ways_out(view, unit)
            marks.update((way.at, "exit") for way in ways if way.at in marks or way.at == unit.at)
        for run in reversed(running.runs(view, unit)):
            if run.action.path:
                safe: Highlight = "move" if run.fate == "runs" else "exit"
                marks[run.action.path[-1]] = safe if run.fate in ("runs", "leaves") else "risky"
        contacts = [
            *overrun.approaches(view, unit),
            *(each.target.at for each in ramming.charges(view, unit)),
        ]
        marks.update(dict.fromkeys(contacts, "ram"))
        if self._pending and self._pending.hex:
            marks = {place_of(self._pending.hex): "aim"}
        return {hex_of(at): kind for at, kind in marks.items() if at is not None}

    def _prompt(self, view: State, unit: Unit | None, ready: list[Unit]) -> str:
        if unit is None:
            if not ready:
                return "No unit can move any further."
            how = "Click one with a green dot" if any(each.at is not None for each in ready) else "Choose one"
            return f"{counted(len(ready), 'unit')} can still move. {how}, then click where it goes."
        if view.passing is not None:
            return f"{movement.must_move_on(view)[0]}."
        if not _can_act(view, unit):
            state = "is a passenger" if unit.carrier is not None else "can go no further"
            return f"{unit.name} {state}. The buttons show what it can do here."
        if unit.kind.role == "train":
            return f"Click a marked hex, or a button, to say how far {unit.name} runs."
        if self._through:
            return f"Click the full hex in which {unit.name} pauses."
        points = movement.allowance(view, unit)
        left = f"{max(points - unit.spent, 0)} of {counted(points, 'movement point')} left"
        if unit.at is None:
            return f"Click a marked hex to bring {unit.name} onto the map. It has {left}."
        return f"Click a marked hex to move {unit.name}. It has {left}."


def _can_act(view: State, unit: Unit) -> bool:
    if unit.kind.role == "train":
        return bool(running.runs(view, unit))
    return movement.can_move(view, unit) and bool(
        movement.moves(view, unit)
        or ramming.charges(view, unit)
        or movement.ways_out(view, unit)
        or overrun.approaches(view, unit)
    )


def _ready(view: State) -> list[Unit]:
    return [unit for unit in (*view.fielded[view.side], *view.waiting(view.side)) if _can_act(view, unit)]


def _pauses(view: State, unit: Unit) -> list[Place]:
    """Rule 5.03: the full hexes in which it could pause."""
    found = []
    for at in movement.search(view, unit).best:
        if not view.has_room(unit, at):
            with suppress(IllegalAction):
                found.append(movement.route_to(view, unit, at).path[-1])
    return found


def _whence(view: State, unit: Unit) -> str:
    return "From off the map" if unit.at is None else f"From {view.ground.label(unit.at)}"


def _ending(ready: list[Unit]) -> str:
    train = " A train runs its shorter distance." * any(unit.kind.role == "train" for unit in ready)
    return f"Units that have not moved stay where they are.{train}"


def _legend(view: State, unit: Unit | None) -> dict[Highlight, str]:
    if unit and unit.kind.role == "train":
        return {"move": "It can stop here", "risky": "It is wrecked here"}
    return {"ram": "It can overrun this hex"} if view.setting.overruns else {}


def _waiting(view: State, held: Unit | None) -> Iterator[Section]:
    buttons, due = [], arrivals.due(view)
    for unit in view.waiting(view.side) if view.phase == "move" else ():
        if unit.kind.role == "missile" or not view.commands(unit):
            continue
        turn = view.setting.forces[unit.group].first_turn(view)
        note = "May enter now" if turn <= view.turn else f"From turn {turn:g}"
        if unit.dormant or unit in due:
            note = "Not yet called" if unit.dormant else "Must enter now"
        if unit.carrier is not None:
            note = f"On {view.units[unit.carrier].name}"
        hint = "Select it, then click a marked hex."
        usable = _can_act(view, unit) or bool(in_place(view, unit))
        buttons.append(unit_button(view, unit, note, hint, unit is held, usable))
    if buttons:
        yield Section("Waiting to enter", tuple(buttons))
