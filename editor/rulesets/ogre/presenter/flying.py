"""Missiles in the air: steering one, and shooting at one."""

from __future__ import annotations

from ....engine.display import Button, Highlight, Pick, Preview, Screen, Section
from ....engine.game import IllegalAction
from ....engine.places import hex_of, place_of
from ....hexes import Hex
from ..actions import Action, Fly, Pass
from ..agenda import Interception, LaserDefense, Steering
from ..missiles import flight, interception
from ..missiles.interception import Chance
from ..state import State
from .orders import chosen
from .pieces import CONFIRM, PASS, Order, counted, counter, declining, line, pointed_at, tokens


class Piloting:
    def screen(self, view: State) -> Screen:
        assert isinstance(view.decision, Steering)
        missile = view.decision.missile
        assert missile.target is not None
        highlights: dict[Hex, Highlight] = {hex_of(at): "move" for at in flight.steps(view)}
        highlights[hex_of(missile.target)] = "aim"
        flown = f" Hexes flown: {missile.flown}." if missile.flown and not missile.off_board else ""
        return Screen(
            "",
            f"Enter flies the dotted route. To go round defenders, click a hex to fly there first.{flown}",
            tokens(view),
            highlights,
            confirm=Button(
                CONFIRM, "Fly to the target", "By the shortest route. The enemy may fire on the way."
            ),
            legend={"move": "It can enter the map here" if missile.at is None else "It can fly here next"},
            paths=(line(missile.at, *flight.course(view)),),
        )

    def pick(self, view: State, pick: Pick) -> Fly | None:
        if pick.hex is None:
            return Fly(tuple(flight.course(view))) if pick.button == CONFIRM else None
        if not (path := flight.course(view, place_of(pick.hex))):
            raise IllegalAction("The missile cannot fly to that hex", "10.02")
        return Fly(tuple(path))

    def preview(self, view: State, pick: Pick) -> Preview | None:
        assert isinstance(view.decision, Steering)
        path = flight.course(view, place_of(pick.hex)) if pick.hex else ()
        if not path:
            return None
        return Preview(f"Fly {len(path)} hex{'es' * (len(path) > 1)}", line(view.decision.missile.at, *path))


class Intercepting:
    def screen(self, view: State) -> Screen:
        decision, chances = view.decision, interception.chances(view)
        if isinstance(decision, LaserDefense):
            at, left = decision.at, counted(len(decision.missiles), "Ogre missile")
            prompt = (
                f"{left} on the way to {view.ground.label(at)}. A laser that fires loses its next attack."
            )
            hold = declining("Hold fire", "Lets this missile through.")
            paths = (line(view.units[decision.missiles[0][0]].at, at),)
        else:
            assert isinstance(decision, Interception) and decision.missile.at is not None
            at = decision.missile.at
            prompt = f"A missile is over {view.ground.label(at)}. Each gun has one shot at it, here or later."
            hold = declining(
                "Hold fire", "Lets the missile fly one hex on, or explode if this is its target."
            )
            paths = (line(),)
        best = _order(view, _best(chances, view)).button
        return Screen(
            "",
            prompt,
            tokens(view, (), {chance.action.unit for chance in chances}),
            {hex_of(at): "aim"},
            (Section("Click one to fire", tuple(_order(view, chance).button for chance in chances)),),
            confirm=Button(CONFIRM, f"Fire {best.label}", best.help),
            advance=hold,
            paths=paths,
        )

    def pick(self, view: State, pick: Pick) -> Action | None:
        chances = interception.chances(view)
        if pick.button in (PASS, CONFIRM):
            return Pass() if pick.button == PASS else _best(chances, view).action
        if pick.button:
            return chosen([_order(view, chance) for chance in chances], pick.button)
        if not (there := _pointed(view, pick)):
            raise IllegalAction("Only a unit with a green frame can fire at the missile here", "10.031")
        return there.action

    def preview(self, view: State, pick: Pick) -> Preview | None:
        there = _pointed(view, pick)
        return Preview(f"Fire: {there.chance:.0%} to hit") if there else None


def _pointed(view: State, pick: Pick) -> Chance | None:
    chances = interception.chances(view)
    for unit in pointed_at(view, pick):
        if own := [chance for chance in chances if chance.action.unit == unit.id]:
            return _best(own, view)
    return None


def _best(chances: list[Chance], view: State) -> Chance:
    """A missile is spent for good, so guns go first."""

    def merit(chance: Chance) -> tuple[bool, float]:
        return not view.units[chance.action.unit].kind.arms[chance.action.weapon].missile, chance.chance

    return max(chances, key=merit)


def _order(view: State, chance: Chance) -> Order:
    unit = view.units[chance.action.unit]
    assert unit.at is not None
    name = unit.kind.arms[chance.action.weapon].name if unit.kind.role == "ogre" else unit.name
    hint = f"{unit.name} in {view.ground.label(unit.at)} needs {chance.needs} on two dice."
    note = f"{view.ground.label(unit.at)}: {chance.chance:.0%} to hit"
    button = Button(
        f"intercept:{unit.id}:{chance.action.weapon}", name, hint, counter=counter(view, unit), note=note
    )
    return Order(button, chance.action)
