"""A turn: choosing a die, and what it does."""

from __future__ import annotations

from dataclasses import replace

from ....engine.display import NEXT, PREVIOUS, Button, Pick, Preview, Screen, Section, Shape, Tag
from ....engine.game import IllegalAction
from ....hexes.geometry import Point
from ....maps.table import toward
from .. import actions as a
from .. import facewords, geometry, sight, tipping, turns
from .. import rulebook as r
from ..facewords import CORNER_NAMES
from ..state import State, Unit
from ..tipping import Tip
from . import foresight, pieces
from .aiming import THROW, Aim
from .foresight import GO, GREY, HARM, ORDER
from .gunnery import Gunnery

Deed = a.Throw | a.Maneuver | a.Shoot | a.Command | a.Pass
PASS = "pass"
_CAUSES = {"landed": "has landed", "commanded": "is Commanded", "shot": "has shot"}
_MUST_ACT = "You and your opponent have both just passed, so you must act"


def flags(view: State, allies: tuple[int, ...], button: str = "") -> tuple[Tag, ...]:
    """Command Flags, numbered in the order in which they are followed."""
    return tuple(
        Tag(foresight.above(view.units[each]), f"Flag {number}", ORDER, button)
        for number, each in enumerate(allies, 1)
    )


class Acting:
    def __init__(self, view: State, habits: dict[str, str]) -> None:
        """`habits` has the system that each side last aimed at, and outlives this."""
        self._habits = habits
        self._aim: Aim | None = None
        self._held: int | None = None
        self._colour: str | None = None
        self._part: str | None = None
        self._able = [each.id for each in turns.actors(view) if turns.can_act(view, each)]
        # With only one thing to pick up, it is in hand already.
        if len(choices := self._choices(view)) == 1:
            self._take(view.units[choices[0]])

    def screen(self, view: State, shown: Screen) -> Screen:
        unit, aim = self._unit(view), self._aim
        tokens = (
            replace(each, ready=int(each.id) in self._able, selected=int(each.id) == self._held)
            for each in shown.tokens
        )
        shown = replace(
            shown,
            tokens=tuple(tokens),
            advance=self._pass(view),
            to_act=tuple(map(str, self._choices(view))),
            in_hand=(str(unit.id),) if unit else (),
        )
        if aim and unit:
            return aim.screen(view, replace(shown, sections=(self._calls(view, unit),)))
        if aim:
            return aim.screen(view, replace(shown, sections=tuple(pieces.off_table(view, aim.unit))))
        if unit:
            return self._orders(view, unit, shown)
        ways = (
            "pick a die in your hand to throw" * bool(view.hand(view.side)),
            "click one of yours with a white ring to activate it" * bool(self._able),
        )
        return replace(
            shown,
            prompt=f"Take one action: {', or '.join(filter(None, ways)) or 'you can only pass'}.",
            shapes=tuple(foresight.ring(view.units[each], foresight.WHITE) for each in self._able),
        )

    def pick(self, view: State, pick: Pick) -> Deed | None:
        unit = self._unit(view)
        match (pick.button or "").split("/"):
            case [word] if word in (NEXT, PREVIOUS):
                self._go_round(view, 1 if word == NEXT else -1)
            case ["pass"]:
                return a.Pass()
            case ["hand", number]:
                self._from_hand(view, view.units[int(number)])
            case ["call", number] if unit:
                self._aim = replace(self._aim or Aim(0), unit=int(number), caller=unit.id)
            case _ if self._aim:
                return self._line_up(view, self._aim, pick)
            case ["weapon", colour]:
                self._colour = colour
            case ["system", part]:
                self._part = self._habits[view.side] = part
            case ["tip", corner] if unit:
                return a.Maneuver(unit.id, int(corner))
            case ["shoot", number] if unit:
                return self._gunnery(view, unit).action(view.units[int(number)])
            case ["command", *ally] if unit:
                return a.Command(unit.id, int(ally[0]) if ally else None)
            case _ if pick.point:
                return self._click(view, unit, pieces.under(view, pick.token))
        return None

    def preview(self, view: State, pick: Pick) -> Preview | None:
        unit, other = self._unit(view), pieces.under(view, pick.token)
        if self._aim:
            return self._aim.preview(view, pick)
        match (pick.button or "").split("/"):
            case ["tip", corner] if unit:
                return _foresee_tip(view, unit, tipping.tip(view, unit, int(corner)))
            case ["shoot", number] if unit and (other := pieces.under(view, number)):
                return self._gunnery(view, unit).preview(other)
            case ["weapon", colour] if unit:
                weapons = (each for each in sight.weapons(unit) if each.colour == colour)
                fields = (foresight.field(view, unit, each, unit.place, faint=True) for each in weapons)
                return Preview("", shapes=tuple(next(fields, ())))
        if other is None or other is unit:
            return None
        portrait = pieces.portrait(view, other)
        if unit and unit.die and other.side != unit.side and not turns.only_moves(view):
            return replace(self._gunnery(view, unit).preview(other), portrait=portrait)
        return Preview("", shapes=tuple(foresight.fields(view, other, other.place, True)), portrait=portrait)

    def _unit(self, view: State) -> Unit | None:
        return None if self._held is None else view.units[self._held]

    def _choices(self, view: State) -> list[int]:
        hand = [] if view.active else pieces.lots(view.hand(view.side))
        return [*(lot[0].id for lot in hand), *self._able]

    def _take(self, unit: Unit) -> None:
        self._colour = self._part = None
        self._held, self._aim = (
            (unit.id, None) if unit.lie else (None, replace(self._aim or Aim(0), unit=unit.id, caller=None))
        )

    def _go_round(self, view: State, step: int) -> None:
        choices, held = self._choices(view), self._aim.unit if self._aim and not self._held else self._held
        if choices:
            place = choices.index(held) + step if held in choices else min(step, 0)
            self._take(view.units[choices[place % len(choices)]])

    def _from_hand(self, view: State, die: Unit) -> None:
        if die.side != view.side:
            raise IllegalAction("That is in your opponent's hand", r.PLACES)
        if view.active is None:
            self._take(die)
        elif die in turns.calls(view, active := view.units[view.active.unit]):
            self._aim = Aim(die.id, active.id)
        else:
            raise IllegalAction(f"It is for {active.name} to act, and it cannot Call that die", r.CALL)

    def _line_up(self, view: State, aim: Aim, pick: Pick) -> a.Throw | None:
        other = pieces.under(view, pick.token)
        if not (view.active or pick.start) and other and other.id in self._able:
            self._take(other)
            return None
        aim = self._aim = aim.after(view, pick)
        return aim.action(view) if aim.at and (pick.start or pick.button == THROW) else None

    def _click(self, view: State, unit: Unit | None, other: Unit | None) -> Deed | None:
        if other is None:
            if unit is None:
                raise IllegalAction("First pick a die in your hand, or one of yours on the table", r.TURN)
        elif other.side != view.side:
            if unit is None:
                raise IllegalAction("First click the die of yours that is to shoot", r.SHOOTING)
            if turns.only_moves(view):
                raise IllegalAction(f"{unit.name} has shot, and may now only maneuver", r.OGRE)
            return self._gunnery(view, unit).action(other)
        elif unit and view.active and other is not unit:
            raise IllegalAction(f"It is for {unit.name} to act", r.TURN)
        elif other.id not in self._able:
            if other.die is None:
                raise IllegalAction("You have no die on the table for it to Command", r.COMMAND)
            raise IllegalAction(f"{other.name} has no target, and no room to maneuver", r.TURN)
        elif other is not unit:
            self._take(other)
        return None

    def _gunnery(self, view: State, unit: Unit) -> Gunnery:
        return Gunnery(view, unit, self._colour, self._part, self._habits.get(view.side))

    def _pass(self, view: State) -> Button:
        if view.active:
            return Button(PASS, f"Leave {view.units[view.active.unit].name} as it is", "It takes no action.")
        allowed = turns.can_pass(view)
        why = None if allowed else (_MUST_ACT, r.TURN)
        return Button(PASS, "Pass", "You take no action this turn.", allowed, why=why)

    def _orders(self, view: State, unit: Unit, shown: Screen) -> Screen:
        """All that the die in hand can do, above the trays."""
        trays, free = shown.sections, not turns.only_moves(view)
        shown = replace(shown, sections=(), portrait=pieces.portrait(view, unit))
        if calls := self._calls(view, unit).buttons:
            shown = replace(shown, sections=(self._calls(view, unit),))
        if free:
            shown = _commanding(view, unit, self._gunnery(view, unit).screen(shown))
        shown = _maneuvering(view, unit, shown)
        deeds = {type(each) for each in turns.deeds(view, unit)}
        ways = (
            "click a target to shoot" * (a.Shoot in deeds),
            "click a green tag to tip it onto that side" * (a.Maneuver in deeds),
            "give its Command" * (a.Command in deeds),
            f"use its {facewords.effect_line(unit.face)}" if calls else "",
        )
        state = f" {_CAUSES[view.active.cause]}" if view.active else ""
        prompt = f"{unit.name}{state}: {', or '.join(filter(None, ways)).removesuffix('.')}."
        if a.Shoot in deeds and unit.face.effect == "shoot_and_move":
            prompt += " If it shoots first, it may then maneuver too."
        return replace(shown, prompt=prompt, sections=(*shown.sections, *trays))

    def _calls(self, view: State, unit: Unit) -> Section:
        dice, held = turns.calls(view, unit), self._aim.unit if self._aim else 0
        if dice == [unit]:
            help = "Picks it up and throws it again. It may act when it lands."
            return Section("", (Button(f"call/{unit.id}", "Jump", help, checked=bool(held), key="T"),))
        if not dice:
            return Section("")
        title = f"{facewords.effect_line(unit.face)}: throw one of these  (T)"
        tray = pieces.tray(view, title, dice, lambda each: f"call/{each.id}", held)
        # The key goes round them.
        after = next((place + 1 for place, each in enumerate(tray.buttons) if each.checked), 0) % len(
            tray.buttons
        )
        keyed = (replace(each, key="T" * (place == after)) for place, each in enumerate(tray.buttons))
        return replace(tray, buttons=tuple(keyed))


def _commanding(view: State, unit: Unit, shown: Screen) -> Screen:
    orders = [each.target for each in turns.commands(view, unit)]
    if orders == [None]:
        allies = tuple(each.id for each in sight.listeners(view, unit)[1])
        button = Button("command", "Command All", "Each die with a flag takes one action, in their order.")
        shown = replace(shown, tags=(*shown.tags, *flags(view, allies) * (not view.flags)))
        if shown.confirm is None:
            return replace(shown, confirm=button)
        return replace(shown, sections=(*shown.sections, Section("", (button,))))
    chosen = [view.units[each] for each in orders if each is not None]
    buttons = tuple(Button(f"command/{each.id}", each.name, "It takes one action.") for each in chosen)
    return replace(
        shown,
        sections=(*shown.sections, *[Section("Command", buttons)] * bool(chosen)),
        tags=(
            *shown.tags,
            *(Tag(foresight.above(each), "Command", ORDER, f"command/{each.id}") for each in chosen),
        ),
    )


def _maneuvering(view: State, unit: Unit, shown: Screen) -> Screen:
    buttons, tags = [], []
    shapes: list[Shape] = []
    for corner in sorted(tipping.green_dots(unit)):
        assert unit.die is not None
        way = tipping.tip(view, unit, corner)
        face, side = unit.die.faces[way.lie.face], facewords.side_name(unit.die, way.lie.face)
        crushes = foresight.crushing(view, way.crushed)
        buttons.append(
            Button(
                f"tip/{corner}",
                f"To {side}",
                "\n".join((pieces.face_line(face), crushes and f"It {crushes}.")),
                not way.blocked,
                note=_gist(unit, way),
                key=CORNER_NAMES[corner],
                why=(f"{unit.name} is up against {way.blocked}", r.MANEUVER) if way.blocked else None,
            )
        )
        words = "×" if way.blocked else f"{face.number}, crush" if way.crushed else str(face.number)
        tags.append(Tag(_beyond(unit, corner), words, GREY if way.blocked else GO, f"tip/{corner}"))
        shapes += () if way.blocked else foresight.landing(unit, way, GO)
    return replace(
        shown,
        sections=(*shown.sections, *[Section("Maneuver", tuple(buttons))] * bool(buttons)),
        tags=(*shown.tags, *tags),
        shapes=(*shown.shapes, *shapes),
    )


def _gist(unit: Unit, way: Tip) -> str:
    """As much as fits on a button."""
    if way.blocked or unit.is_ogre:
        return "Blocked" if way.blocked else f"Crushes {len(way.crushed)}" * bool(way.crushed)
    assert unit.die is not None
    attack = max((each.strength for each in sight.weapons(unit, way.lie.face)), default=0)
    effect = facewords.effect_line(unit.die.faces[way.lie.face])
    return ", ".join(filter(None, (f"Attack {attack}" * bool(attack), effect)))


def _beyond(unit: Unit, corner: int) -> Point:
    away = geometry.radius(unit.edge) + 1.1
    return pieces.scene(toward(geometry.bearing(unit.place, corner), away, unit.place.centre))


def _foresee_tip(view: State, unit: Unit, way: Tip) -> Preview:
    assert unit.die is not None
    if way.blocked:
        shapes: list[Shape] = foresight.landing(unit, way, HARM, 0.25)
        return Preview(f"It is up against {way.blocked}", shapes=tuple(shapes))
    crushes = foresight.crushing(view, way.crushed)
    lines = (
        f"Maneuver to {facewords.side_name(unit.die, way.lie.face)}",
        crushes and f"It {crushes}",
        foresight.prospects(view, unit, way.lie, way.crushed),
    )
    shapes = [*foresight.fields(view, unit, way.lie, faint=True), *foresight.landing(unit, way, GO, 0.35)]
    portrait = pieces.portrait(view, unit, way.lie)
    return Preview("\n".join(filter(None, lines)), shapes=tuple(shapes), portrait=portrait)
