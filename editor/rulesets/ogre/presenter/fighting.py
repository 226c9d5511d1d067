"""The fire phase with its three kinds of target, and the fire rounds of an overrun."""

from __future__ import annotations

from dataclasses import replace

from ....engine.display import Button, Pick, Preview, Screen, Section
from .. import fire, overrun
from ..actions import Action, Pass
from ..missiles import flight
from ..state import State
from ..unit import Unit
from .firing import Firing
from .launching import Launching
from .orders import chosen, section
from .pieces import END_PHASE, PASS, Order, counter, declining, unit_button
from .shelling import Shelling, can_shell
from .volleys import bearing

_UNITS = Button("mode:units", "Fire at units", "Ordinary attacks.", key="U")
_TERRAIN = Button("mode:terrain", "Fire at terrain", "Attacks on hexes, roads and bridges.", key="T")
_MISSILES = Button("mode:missiles", "Cruise missiles", "Declares this turn's targets, and launches.", key="C")


class FirePhase:
    def __init__(self, aims: dict[int, str]) -> None:
        self._aims = aims
        self._mode = _UNITS
        self._hand: Firing | Shelling | Launching = Firing(aims)

    def screen(self, view: State) -> Screen:
        modes = self._modes(view)
        shown = self._hand.screen(view)
        if len(modes) == 1:
            return shown
        switch = Section("", tuple(replace(mode, checked=mode is self._mode) for mode in modes))
        others = " or ".join(f"“{mode.label}”" for mode in modes[1:])
        return replace(
            shown,
            prompt=f"No enemy unit is in range. Choose {others}, or end the phase."
            if shown.idle
            else shown.prompt,
            sections=(switch, *shown.sections),
            advance=Button(END_PHASE, "End fire", "Whatever has not fired holds its fire."),
            idle=False,
        )

    def pick(self, view: State, pick: Pick) -> Action | None:
        if mode := next((each for each in self._modes(view) if each.id == pick.button), None):
            self._switch(mode)
            return None
        # A crawler has no other way to fire.
        if self._mode is not _MISSILES and pick.token in [str(unit.id) for unit in flight.launchers(view)]:
            self._switch(_MISSILES)
            return None
        return self._hand.pick(view, pick)

    def preview(self, view: State, pick: Pick) -> Preview | None:
        return self._hand.preview(view, pick)

    def take(self, view: State, unit: int | None) -> None:
        if isinstance(self._hand, Firing):
            self._hand.take(view, unit)

    def gather(self, view: State, pick: Pick) -> None:
        if isinstance(self._hand, Firing):
            self._hand.gather(view, pick)

    def _modes(self, view: State) -> list[Button]:
        """Those with something to do. One that has run out gives way to ordinary fire."""
        modes = [_UNITS, *[_TERRAIN] * can_shell(view), *[_MISSILES] * bool(flight.launchers(view))]
        if self._mode not in modes:
            self._switch(_UNITS)
        return modes

    def _switch(self, mode: Button) -> None:
        self._mode = mode
        self._hand = (
            Shelling() if mode is _TERRAIN else Launching() if mode is _MISSILES else Firing(self._aims)
        )


class Melee:
    """Rule 8.04. The fighters share one hex, so they are listed as if set beside the board."""

    def __init__(self, aims: dict[int, str]) -> None:
        self._firing = Firing(aims)

    def screen(self, view: State) -> Screen:
        melee, shown = view.melee, self._firing.screen(view)
        assert melee is not None
        plan, rams = self._firing.plan(view), _rams(view)
        fighters = [unit for unit in view.stack(melee.at) if unit.id in melee.fighters]
        own = (
            unit_button(
                view,
                unit,
                _strength(view, unit),
                "It joins the attack.",
                unit.id in plan.volleys,
                bool(bearing(view, unit, None)),
                "firer",
                fire.why_silent(view, unit)
                or (f"{unit.name} has nothing left that can fire in this round", "8.04"),
            )
            for unit in fighters
            if unit.side == view.side
        )
        enemy = (
            unit_button(
                view,
                unit,
                _defense(view, unit),
                "Aims at it.",
                unit is plan.target,
                any(bearing(view, each, unit) for each in fighters),
                "target",
                (f"Nothing that has yet to fire in this round can harm {unit.name}", "8.04"),
            )
            for unit in fighters
            if unit.side != view.side
        )
        prompt = "Choose a target and the units that fire at it. Each fires once a round, and a D destroys."
        if rams:
            prompt += " An Ogre may then ram, from the foot of the list."
        if shown.idle:
            prompt = "Nothing is left to fire in this round. An Ogre may now ram one enemy."
        return replace(
            shown,
            prompt=prompt,
            sections=(
                Section("The enemy, with their defense", tuple(enemy), tray=True),
                Section("Yours, with their attack here", tuple(own), tray=True),
                *shown.sections,
                *section("Ram, once your fire is done", rams),
            ),
            advance=declining("End this round", "Whatever has not fired holds its fire."),
            idle=False,
        )

    def pick(self, view: State, pick: Pick) -> Action | None:
        if pick.button == PASS:
            return Pass()
        return chosen(_rams(view), pick.button or "") or self._firing.pick(view, pick)

    def preview(self, view: State, pick: Pick) -> Preview | None:
        return self._firing.preview(view, pick)

    def take(self, view: State, unit: int | None) -> None:
        self._firing.take(view, unit)

    def gather(self, view: State, pick: Pick) -> None:
        self._firing.gather(view, pick)


def _rams(view: State) -> list[Order]:
    orders = []
    for ram in overrun.rams(view):
        ogre, target = view.units[ram.unit], view.units[ram.target]
        fate = "Both lose treads" if target.kind.role == "ogre" else "It is destroyed"
        if target.kind.role == "building":
            fate = "It loses structure points, and the Ogre treads"
        hint = f"{ogre.name} rams it. {fate}."
        button = Button(
            f"ram:{ogre.id}:{target.id}",
            target.name,
            hint,
            counter=counter(view, target),
            note=f"By {ogre.kind.figures.short}",
        )
        orders.append(Order(button, ram))
    return orders


def _strength(view: State, unit: Unit) -> str:
    ready = fire.ready(view, unit)
    if not ready:
        return "Fired" if unit.fired else "–"
    powers = (
        sum(fire.power(view, unit, weapon, enemy) * count for weapon, count in ready)
        for weapon, _ in ready
        for enemy in fire.targets(view, unit, weapon)
    )
    return f"{max(powers, default=0):g}"


def _defense(view: State, unit: Unit) -> str:
    if unit.kind.role == "ogre":
        return "Parts"
    if unit.kind.role == "building":
        return f"{unit.structure} SP"
    return "Rides" if unit.carrier is not None else f"D{fire.defense(view, unit)}"
