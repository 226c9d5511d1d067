"""Rule 10.021: declaring the targets of a turn's cruise missiles."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ....engine.display import Button, Highlight, Odds, Pick, Preview, Screen, Section
from ....engine.game import IllegalAction
from ....engine.places import DISTANCE, Place, hex_of, place_of
from ....hexes import Hex
from ..actions import Launch, Strike
from ..kinds import CONSTANTS
from ..missiles import blast, flight
from ..state import State
from ..unit import Unit
from . import waiting
from .pieces import CONFIRM, PHASE_NAMES, counted, line, roll_call, tokens, unit_button


class Launching:
    def __init__(self) -> None:
        self._chosen: int | None = None
        # Target hexes by launcher, in the order of flight.
        self._targets: dict[int, Place] = {}

    def screen(self, view: State) -> Screen:
        launchers, current = flight.launchers(view), self._current(view)
        highlights: dict[Hex, Highlight] = {
            at: "danger" for target in self._targets.values() for at in _blast_area(view, target)
        }
        highlights.update((hex_of(target), "aim") for target in self._targets.values())
        prompt = f"Click the hex at which {current.name} is aimed."
        if current.id in self._targets:
            prompt = "Enter launches. Click another hex to aim afresh."
            if len(self._targets) < len(launchers):
                prompt = "Shift+click aims another missile. Enter launches; there is one launch a turn."
        count = len(self._targets)
        return Screen(
            PHASE_NAMES["fire"],
            prompt,
            tokens(view, [current.id, *self._targets], [each.id for each in launchers]),
            highlights,
            (Section("Missiles", tuple(self._buttons(view, launchers, current))),),
            Odds("", self._toll(view), ()) if count else None,
            Button(
                CONFIRM,
                f"Launch {counted(count, 'missile')}" if count else "Launch",
                "You steer each in turn.",
                count > 0,
                why=("Click a hex first: each missile's target is declared before it is launched", "10.021"),
            ),
            legend={"danger": "The blast reaches here"},
            notes={hex_of(at): f"Missile {number}" for number, at in enumerate(self._targets.values(), 1)},
            paths=tuple(line(view.units[unit].at, at) for unit, at in self._targets.items()),
        )

    def pick(self, view: State, pick: Pick) -> Launch | None:
        verb, _, detail = (pick.button or "").partition(":")
        current = self._current(view)
        if pick.hex is not None:
            if pick.add and current.id in self._targets:
                current = next(
                    (each for each in flight.launchers(view) if each.id not in self._targets), current
                )
            if place_of(pick.hex) == current.at:
                raise IllegalAction("A missile is not aimed at its own crawler's hex", "10.02")
            self._chosen, self._targets[current.id] = current.id, place_of(pick.hex)
        elif verb == "missile":
            if int(detail) == current.id:
                self._targets.pop(current.id, None)
            self._chosen = int(detail)
        elif verb == CONFIRM and self._targets:
            return Launch(tuple(Strike(unit, at) for unit, at in self._targets.items()))
        return None

    def preview(self, view: State, pick: Pick) -> Preview | None:
        current = self._current(view)
        origin = current.at
        if pick.hex is None or place_of(pick.hex) in (origin, self._targets.get(current.id)):
            return None
        away = "" if origin is None else f", at a range of {DISTANCE[place_of(pick.hex) - origin]}"
        return Preview(f"Aim here{away}")

    def _current(self, view: State) -> Unit:
        launchers = flight.launchers(view)
        return next((each for each in launchers if each.id == self._chosen), launchers[0])

    def _buttons(self, view: State, launchers: list[Unit], current: Unit) -> Iterator[Button]:
        """Missiles that are held back beyond the map are all alike, so they share a button."""
        spare = [
            each for each in launchers if each.at is None and each.id not in (current.id, *self._targets)
        ]
        yield from (self._button(view, each, each is current) for each in launchers if each not in spare)
        for lot in waiting.alike(view, spare):
            yield replace(
                self._button(view, lot[0], False), label="Another missile", note=f"{len(lot)} held back"
            )

    def _button(self, view: State, unit: Unit, current: bool) -> Button:
        note = "Held back"
        if unit.id in self._targets:
            number = list(self._targets).index(unit.id) + 1
            note = f"No. {number}, at {view.ground.label(self._targets[unit.id])}"
        hint = "Choose it, then click its target. Choose it again to hold it back."
        return unit_button(view, unit, note, hint, current, verb="missile")

    def _toll(self, view: State) -> str:
        """Whom the blasts may harm, and whether one would bring another missile down."""
        targets = list(self._targets.values())
        words = [f"Enemies in the blast: {_victims(view, list(view.enemies(view.side)), targets) or 'none'}."]
        if own := _victims(view, view.fielded[view.side], targets):
            words.append(f"Yours in the blast: {own}.")
        for number, target in enumerate(targets):
            if any(DISTANCE[target - earlier] <= CONSTANTS.fratricide_range for earlier in targets[:number]):
                words.append(f"Missile {number + 1} is lost if an earlier one explodes so near its target.")
        return " ".join(words)


def _blast_area(view: State, target: Place) -> list[Hex]:
    centre = hex_of(target)
    return [at for at in centre.within(blast.REACH) if at in view.map]


def _victims(view: State, units: list[Unit], targets: list[Place]) -> str:
    """Those that the blasts destroy outright, and those that they roll against."""
    fates = [(unit, {blast.odds(view, unit, target) for target in targets} - {None}) for unit in units]
    doomed = roll_call([unit for unit, odds in fates if "X" in odds])
    at_risk = roll_call([unit for unit, odds in fates if odds and "X" not in odds])
    return "; ".join(filter(None, (doomed and f"{doomed} destroyed", at_risk and f"{at_risk} at risk")))
