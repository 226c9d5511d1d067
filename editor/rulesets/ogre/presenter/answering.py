"""Decisions about the units of one hex: excess stacks, groups of squads, and riders in an overrun."""

from __future__ import annotations

from collections.abc import Iterator

from ....engine.display import Button, Pick, Preview, Screen
from ....engine.places import hex_of
from .. import decisions
from ..actions import Action, Dismount, GroupSquads, Pass, Scrap
from ..agenda import Dismounting, Grouping, Overstack
from ..state import State
from .orders import Order, chosen, section
from .pieces import PASS, counted, tokens, unit_button


class Answering:
    def screen(self, view: State) -> Screen:
        decision = view.decision
        assert isinstance(decision, Overstack | Grouping | Dismounting)
        here, advance = view.ground.label(decision.at), None
        if isinstance(decision, Overstack):
            title = "Click one to give it up"
            prompt = f"{here} is over the stacking limit. Give up units until it fits; the enemy scores them."
        elif isinstance(decision, Grouping):
            title = "Click a way to group them"
            prompt = f"The enemy is about to fire. Your squads in {here} defend in groups of up to three."
        else:
            title = "Click a rider to dismount it"
            prompt = (
                f"An overrun begins in {here}. Riders that stay on share the fate of their vehicle's roll."
            )
            advance = Button(PASS, "The rest stay aboard", "The overrun begins.")
        sections = tuple(section(title, list(_orders(view))))
        return Screen("", prompt, tokens(view), {hex_of(decision.at): "aim"}, sections, advance=advance)

    def pick(self, view: State, pick: Pick) -> Action | None:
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
    groups = [[view.units[each] for each in group] for group in action.groups]
    mixed = len({unit.kind for group in groups for unit in group}) > 1
    sizes = [
        "".join(unit.kind.figures.name[0] for unit in group) if mixed else str(len(group)) for group in groups
    ]
    hint = (
        "A large group is harder to hit, but an X destroys all of it. Fire at one group spills onto the rest."
    )
    key = " I is a squad of infantry, and M of marines." * mixed
    return Button(f"group:{number}", " + ".join(sizes), hint + key, note=counted(len(groups), "group"))
