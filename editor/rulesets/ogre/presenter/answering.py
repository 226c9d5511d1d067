"""Decisions about the units of one hex: excess stacks, groups of squads, and riders in an overrun."""

from __future__ import annotations

from collections.abc import Iterator

from ....engine.display import Button, Pick, Preview, Screen
from ....engine.game import IllegalAction
from ....engine.places import hex_of
from .. import decisions
from ..actions import Action, Dismount, GroupSquads, Pass, Scrap
from ..agenda import Dismounting, Grouping, Overstack
from ..kinds import Kind
from ..state import State
from .orders import chosen, section
from .pieces import CONFIRM, PASS, Order, counted, declining, tokens, unit_button


class Answering:
    def screen(self, view: State) -> Screen:
        decision = view.decision
        assert isinstance(decision, Overstack | Grouping | Dismounting)
        here, advance, confirm = view.ground.label(decision.at), None, None
        if isinstance(decision, Overstack):
            title = "Click one to give it up"
            prompt = f"{here} is over the stacking limit. Give up units until it fits; the enemy scores them."
        elif isinstance(decision, Grouping):
            title = "Click a way to group them"
            prompt = f"The enemy is about to fire. Your squads in {here} defend in groups of up to three."
            confirm = Button(CONFIRM, "Group them in threes", "Those told to defend alone stay apart.")
        else:
            title = "Click a rider to dismount it"
            prompt = (
                f"An overrun begins in {here}. Riders that stay on share the fate of their vehicle's roll."
            )
            advance = declining("The rest stay aboard", "The overrun begins.")
        sections = tuple(section(title, list(_orders(view))))
        return Screen(
            "", prompt, tokens(view), {hex_of(decision.at): "aim"}, sections, confirm=confirm, advance=advance
        )

    def pick(self, view: State, pick: Pick) -> Action | None:
        if pick.hex is not None:
            raise IllegalAction("This decision comes first, and is made with the buttons", "4.02")
        if pick.button == CONFIRM:
            return decisions.automatic(view)
        return Pass() if pick.button == PASS else chosen(list(_orders(view)), pick.button or "")

    def preview(self, view: State, pick: Pick) -> Preview | None:
        return None


def _orders(view: State) -> Iterator[Order]:
    for number, action in enumerate(decisions.answers(view)):
        match action:
            case Scrap():
                unit = view.units[action.unit]
                note = f"{'One squad, ' * (unit.kind.role == 'infantry')}{unit.points} VP"
                yield Order(unit_button(view, unit, note, "It is destroyed.", None, verb="scrap"), action)
            case Dismount():
                unit = view.units[action.unit]
                note = f"On {view.units[unit.carrier or 0].name}"
                hint = "It fights on foot, and cannot get on again this turn."
                yield Order(unit_button(view, unit, note, hint, None, verb="dismount"), action)
            case GroupSquads():
                yield Order(_grouping(view, number, action), action)


def _grouping(view: State, number: int, action: GroupSquads) -> Button:
    sizes = sorted(map(len, action.groups), reverse=True)
    singles = sizes.count(1)
    parts = [str(size) for size in sizes if size > 1] + (
        [f"{singles} singles"] if singles > 2 else ["1"] * singles
    )
    kinds = [{view.units[each].kind for each in group} for group in action.groups]
    note = counted(len(sizes), "group")
    if len(set[Kind]().union(*kinds)) > 1:
        note = "Some mix marines in" if any(len(each) > 1 for each in kinds) else "Marines kept apart"
    hint = "A large group is harder to hit, but an X destroys all of it. Fire at one spills onto the rest."
    return Button(f"group:{number}", ("+" if len(parts) > 4 else " + ").join(parts), hint, note=note)
