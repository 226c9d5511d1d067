"""The movement phases: moves, entries, rams, overruns, exits and the train's runs."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ....engine.display import EVERYONE, Batch, Button, Pick, Preview, Screen, Section
from ....engine.game import IllegalAction
from ....engine.places import Place, hex_of, place_of
from ....hexes import Hex
from .. import movement, overrun
from ..actions import Action, Approach, Leave, Move, Overrun, Ram, Split
from ..game import OgreGame
from ..state import State
from ..unit import Unit
from . import marching, obstacles, reach, waiting
from .company import LEAVE, Company
from .goals import Goal, goals
from .orders import chosen, in_place, ridings, stackmates
from .pieces import (
    CONFIRM,
    END_PHASE,
    PHASE_NAMES,
    Order,
    boxed,
    ids,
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
        self._company = Company()

    def screen(self, view: State) -> Screen:
        ready, unit = reach.able(view), self._unit(view)
        own = (*view.fielded[view.side], *view.waiting(view.side))
        several = self._several(view)
        held = several or ([unit, *(view.units[each] for each in self._allies)] if unit else [])
        chosen, able = [each.id for each in held], {each.id for each in ready}
        usable = able | {each.id for each in view.waiting(view.side) if in_place(view, each)}
        moved = {each.id for each in ready if each.spent}
        entering = tuple(waiting.sections(view, chosen, able, usable))
        unmoved = len(ready) - len(moved)
        why = None if view.passing is None else movement.must_move_on(view)
        shown = Screen(
            PHASE_NAMES[view.phase],
            reach.prompt(view, unit, ready, self._through),
            tokens(view, chosen, able, moved),
            reach.highlights(view, unit, self._through) if unit and not several else {},
            (*(self._sections(view, unit) if unit and not several else ()), *entering),
            advance=Button(
                END_PHASE,
                f"End movement, leaving {unmoved} unmoved" if unmoved else "End movement",
                reach.ending(ready),
                not why,
                why=why,
            ),
            to_act=ids(each for each in ready if each.id not in moved),
            in_hand=ids(held),
            gathers=True,
            idle=not ready and not any(any(ridings(view, each)) or any(errands(view, each)) for each in own),
            legend=reach.legend(view, unit),
        )
        if several:
            return self._company.dress(view, several, shown)
        if not (unit and (meant := self._goals(view, unit))):
            return shown
        assert self._pending and self._pending.hex
        first = meant[0]
        paths = [(unit, first.path)]
        if isinstance(first.action, Overrun):
            paths = [(view.units[each.unit], each.path) for each in first.action.approaches]
        more = " Click others to join in." if len(self._able_allies(view, unit)) > len(self._allies) else ""
        return replace(
            shown,
            prompt=f"{first.question or 'Which way?'}{more} Esc calls it off.",
            highlights={self._pending.hex: "aim"},
            odds=first.odds,
            confirm=Button(CONFIRM, first.button.label, first.button.help),
            paths=tuple(line(mover.at, *path) for mover, path in paths),
        )

    def pick(self, view: State, pick: Pick) -> Action | Batch | None:
        if self._regroup(view, pick):
            return None
        if pick.button == LEAVE:
            return self._set_off(view, self._several(view), None)
        if pick.hex is not None and (several := self._several(view)):
            return self._march(view, several, pick)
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
            self._follow_on(view, [view.units[action.unit]])
        return action

    def take(self, view: State, unit: int | None) -> None:
        self._hold(unit)

    def gather(self, view: State, pick: Pick) -> None:
        own = boxed(view, pick)
        able = [each for each in own if reach.can_act(view, each) and each.kind.role != "train"]
        if not able and own:
            raise obstacles.spent(view, own[0])
        if not able:
            raise IllegalAction("None of those units is yours to move", "4.01")
        self._hold_all([*(self._held(view) if pick.add else ()), *able])

    def preview(self, view: State, pick: Pick) -> Preview | None:
        unit, several = self._unit(view), self._several(view)
        if several and pick.hex is not None:
            if _selects(view, several, pick):
                return None
            if storm := self._storm(view, several, pick):
                return Preview(storm.words, others=_approaches(view, storm))
            return marching.preview(view, several, place_of(pick.hex))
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
        self._company = Company()

    def _hold_all(self, units: list[Unit]) -> None:
        self._hold(units[0].id if units else None)
        self._company = Company(units)

    def _several(self, view: State) -> list[Unit]:
        """The selection, if it is of more than one unit."""
        units = [each for each in self._company.units(view) if reach.can_act(view, each)]
        return units if len(units) > 1 and view.passing is None else []

    def _held(self, view: State) -> list[Unit]:
        unit = self._unit(view)
        return self._several(view) or ([unit] if unit and reach.can_act(view, unit) else [])

    def _regroup(self, view: State, pick: Pick) -> bool:
        """Takes a pick that changes which units move together."""
        verb, _, detail = (pick.button or "").partition(":")
        if verb == EVERYONE:
            self._hold_all([each for each in reach.marchers(view) if each.at is None])
        elif verb == "stack":
            self._hold_all([each for each in reach.marchers(view) if each.at == view.units[int(detail)].at])
        elif verb == "lot":
            first, count = map(int, detail.split(":"))
            lot = waiting.lot_of(view, view.units[first])
            self._hold_all([*(each for each in self._held(view) if each not in lot), *lot[:count]])
        elif pick.add and not self._pending and (verb == "unit" or pointed_at(view, pick)):
            unit = view.own(int(detail) if verb else pointed_at(view, pick)[0].id)
            if unit.kind.role == "train":
                raise IllegalAction("A train makes its run on its own", "9.02")
            if not reach.can_act(view, unit):
                raise obstacles.spent(view, unit)
            held, lot = self._held(view), waiting.lot_of(view, unit)
            others = [each for each in held if each not in lot and each.kind.role != "train"]
            self._hold_all(others if all(each in held for each in lot) else [*others, *lot])
        else:
            return False
        return True

    def _march(self, view: State, several: list[Unit], pick: Pick) -> Batch | None:
        assert pick.hex is not None
        at = place_of(pick.hex)
        if own := _selects(view, several, pick):
            self._select(view, own)
        elif storm := self._storm(view, several, pick):
            assert isinstance(storm.action, Overrun)
            first, *others = (each.unit for each in storm.action.approaches)
            self._hold(first, pick)
            self._allies = others
        elif not marching.foresee(view, several, at):
            raise IllegalAction(
                f"None of these units can get nearer to {view.ground.label(at)} without a risk or a fight",
                "5.01",
            )
        else:
            return self._set_off(view, several, at)
        return None

    def _set_off(self, view: State, several: list[Unit], goal: Place | None) -> Batch:
        march = marching.March(view, several, goal)
        self._hold(None)
        self._follow_on(view, several)
        self._company.watch(march)
        return Batch((), march)

    def _storm(self, view: State, several: list[Unit], pick: Pick) -> Goal | None:
        """An overrun by those of the selection that can reach the hex."""
        assert pick.hex is not None
        able = [each for each in several if place_of(pick.hex) in overrun.approaches(view, each)]
        meant = goals(view, able[0], pick, [each.id for each in able[1:]]) if able else []
        return next((goal for goal in meant if isinstance(goal.action, Overrun)), None)

    def _follow_on(self, view: State, entering: list[Unit]) -> None:
        """As many more of a lot step up as have just come on, so that each click brings on the next."""
        lot = waiting.lot_of(view, entering[0])
        if all(each in lot for each in entering) and (rest := [each for each in lot if each not in entering]):
            self._hold_all(rest[: len(entering)])

    def _unit(self, view: State) -> Unit | None:
        """The selected unit. It needs no click if only it, or its like off the map, can move."""
        unit = view.units.get(view.passing or self._company.leader(view) or self._chosen or 0)
        if unit and (
            reach.can_act(view, unit) or (unit.fate in ("on_map", "waiting") and in_place(view, unit))
        ):
            return unit
        ready = reach.able(view)
        alone = len(ready) == 1 or (ready and ready[0].at is None and ready == waiting.lot_of(view, ready[0]))
        return ready[0] if alone else None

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
            return Move(unit.id, obstacles.route_to(view, unit, at).path)
        elif there:
            view.own(there[0].id)
        elif reach.able(view):
            raise IllegalAction(
                "Choose the unit first: one with a green frame, or one that waits to enter", "5.01"
            )
        else:
            raise IllegalAction("No unit can move any further in this phase", "5.01")
        return None

    def _why_no_contact(self, view: State, unit: Unit, target: Unit) -> IllegalAction | None:
        assert target.at is not None
        if unit.at is None or hex_of(unit.at).distance(hex_of(target.at)) != 1:
            return None
        if view.setting.overruns:
            return self._game.refusal(view, Overrun((Approach(unit.id, (target.at,)),)))
        return self._game.refusal(view, Ram(unit.id, (target.at,), target.id))

    def _select(self, view: State, unit: Unit) -> None:
        if unit.id != self._chosen and not reach.can_act(view, unit) and not in_place(view, unit):
            raise obstacles.spent(view, unit)
        self._hold(None if unit.id == self._chosen and not self._several(view) else unit.id)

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
        return reach.on_the_spot(view, unit)

    def _sections(self, view: State, unit: Unit) -> Iterator[Section]:
        buttons = [order.button for order in self._orders(view, unit)]
        if not self._pending and unit.at in overrun.approaches(view, unit):
            buttons.append(Button("overrun_here", "Overrun this hex", "Costs a movement point.", key="O"))
        if not self._pending and reach.pauses(view, unit):
            hint = "Pauses in a full hex, to choose its own way through. It must then move on at once."
            buttons.append(Button("through", "Pass through…", hint, checked=self._through, key="P"))
        if not self._pending and unit.at is not None and reach.can_act(view, unit):
            stack = [
                each
                for each in view.stack(unit.at)
                if each.kind.role != "train" and reach.can_act(view, each)
            ]
            if len(stack) > 1:
                hint = "Selects every unit in this hex that can move."
                buttons.append(Button(f"stack:{unit.id}", "Whole stack", hint, key="W"))
        if buttons:
            yield Section(where(view, unit), tuple(buttons))
        if allies := self._able_allies(view, unit):
            tiles = (
                unit_button(
                    view,
                    each,
                    reach.whence(view, each),
                    "It attacks too.",
                    each.id in self._allies,
                    verb="join",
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


def _selects(view: State, several: list[Unit], pick: Pick) -> Unit | None:
    """The friend that a click picks in place of the selection: one of them, or one that they cannot join."""
    own = next((each for each in pointed_at(view, pick) if each.side == view.side), None)
    if own is None or any(each.at == own.at for each in several):
        return own
    joins = (each.at is None or own.at in movement.moves(view, each) for each in several)
    return None if any(joins) else own


def _approaches(view: State, storm: Goal) -> tuple[tuple[Hex, ...], ...]:
    assert isinstance(storm.action, Overrun)
    return tuple(line(view.units[each.unit].at, *each.path) for each in storm.action.approaches)
