"""The fire phase: firers, weapons, a target and its odds."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from copy import copy
from textwrap import fill
from typing import NamedTuple

from ....engine.display import Button, Highlight, Odds, Pick, Preview, Screen, Section
from ....engine.game import IllegalAction
from ....engine.places import DISTANCE, hex_of
from ....hexes import Hex
from .. import fire
from ..actions import Attack, Shot
from ..fire import Forecast, Outcome
from ..kinds import TREADS
from ..state import State
from ..unit import Unit
from .pieces import CONFIRM, END_PHASE, PHASE_NAMES, boxed, counted, ids, part_name, pointed_at, tokens, where
from .volleys import Volley, bearing, everything, shots, suggested, weapon_section
from .words import aimed_at, firers

_OUTCOMES: Mapping[Outcome, str] = {
    "destroyed": "Destroyed",
    "disabled": "Disabled",
    "reduced": "Loses a squad",
    "no_effect": "No effect",
    "revealed": "Revealed, then attacked",
}
# Letters in a line of words by the pointer.
_WIDTH = 44
# The units that were clicked, by id, each with the weapons chosen for it, if any were.
Firers = Mapping[int, Volley | None]


class Plan(NamedTuple):
    """What was chosen, with the obvious filled in."""

    volleys: Mapping[int, Volley]
    target: Unit | None
    part: str | None

    @property
    def attack(self) -> Attack | None:
        return (
            Attack(shots(self.volleys), self.target.id, self.part) if self.target and self.volleys else None
        )


class Firing:
    def __init__(self, aims: dict[int, str]) -> None:
        self._aims = aims
        self._firers: Firers = {}
        self._target: int | None = None
        # The firers were gathered in a box, so those that cannot reach the target drop out.
        self._loose = False

    def screen(self, view: State) -> Screen:
        plan, ready = self.plan(view), _able(view, None)
        odds = _odds(view, plan.attack) if plan.attack else None
        shooters = [view.units[each] for each in plan.volleys] or ready
        highlights: dict[Hex, Highlight] = {
            hex_of(enemy.at): "target" for enemy in _targets(view, shooters) if enemy.at is not None
        }
        if plan.target and plan.target.at is not None:
            highlights[hex_of(plan.target.at)] = "aim"
        why = _why_not(view, plan)
        waste = f"{counted(len(ready), 'unit')} could still fire." if ready else "No unit can fire."
        return Screen(
            PHASE_NAMES["fire"],
            _prompt(view, plan, ready),
            tokens(view, plan.volleys, {unit.id for unit in ready}),
            highlights,
            (*_target_section(view, plan), *_weapon_sections(view, plan)),
            odds,
            Button(CONFIRM, "Fire", "Rolls the die.", not why, why=why) if ready else None,
            Button(END_PHASE, "End fire", waste),
            idle=not ready,
            to_act=ids(ready),
            in_hand=tuple(map(str, plan.volleys)),
            gathers=True,
        )

    def pick(self, view: State, pick: Pick) -> Attack | None:
        plan = self.plan(view)
        verb, _, detail = (pick.button or "").partition(":")
        if verb in ("firer", "target"):
            there = [view.units[int(detail)]]
        elif pick.button:
            return self._press(view, plan, pick.button)
        else:
            there = pointed_at(view, pick)
        if there and there[0].side == view.side:
            self._toggle(view, plan, there[0])
        elif there:
            self._firers, self._target = self._aimed(view, plan, there[0]), there[0].id
        else:
            raise IllegalAction("There is no unit in that hex. Fire is aimed at a ringed enemy", "7.07")
        return None

    def take(self, view: State, unit: int | None) -> None:
        target = view.units.get(self._target or 0)
        if unit is None or not (target and target.at is not None and bearing(view, view.units[unit], target)):
            self._target = None
        self._firers, self._loose = {} if unit is None else {unit: None}, False

    def gather(self, view: State, pick: Pick) -> None:
        own, target = boxed(view, pick), self.plan(view).target if self._target else None
        able = {unit.id: None for unit in own if bearing(view, unit, target)}
        if not able:
            whom = target.name if target else "an enemy"
            raise IllegalAction(
                f"None of those units has {whom} in range of a weapon that has yet to fire", "7.02"
            )
        self._firers, self._loose = {**(self._firers if pick.add else {}), **able}, True

    def preview(self, view: State, pick: Pick) -> Preview | None:
        """The odds that the click would give or, before any firer is chosen, those of everything in range."""
        there = pointed_at(view, pick)
        if not (there and _able(view, None)):
            return None
        trial = copy(self)
        try:
            trial.pick(view, pick)
        except IllegalAction as refusal:
            return None if there[0].side == view.side or view.melee else Preview(fill(refusal.reason, _WIDTH))
        plan, title = trial.plan(view), ""
        if plan.target is None:
            return None
        if there[0].side == view.side:
            title = f"{'With' if there[0].id in plan.volleys else 'Without'} {there[0].name}: "
        attack = plan.attack
        if attack is None and not title:
            volleys = {each.id: everything(view, each, plan.target) for each in _able(view, plan.target)}
            attack, title = (
                Attack(shots(volleys), plan.target.id, plan.part),
                f"All {len(volleys)} in range: ",
            )
        if attack is None:
            return None
        odds, aim = _odds(view, attack), aimed_at(plan.target, plan.part)
        if not odds.chances:
            return Preview(fill(f"{title}{odds.summary}", _WIDTH))
        head = title + (f"{aim} at {odds.column}" if odds.column[0].isdigit() else aim)
        return Preview(
            "\n".join(
                [head[0].upper() + head[1:], *(f"{name}: {chance:.0%}" for name, chance in odds.chances)]
            )
        )

    def plan(self, view: State) -> Plan:
        return self._plan(view, self._firers, self._target)

    def _plan(self, view: State, chosen: Firers, target_id: int | None) -> Plan:
        target = view.units.get(target_id or 0)
        if target is None or target.at is None or not _able(view, target):
            targets = _targets(view, [view.units[each] for each in chosen] or _able(view, None))
            alone = len(targets) == 1 and all(bearing(view, view.units[each], targets[0]) for each in chosen)
            target = targets[0] if alone else None
        part = self._part(target, len(chosen)) if target and target.kind.role == "ogre" else None
        if not chosen:
            # Treads are attacked unit by unit, so the next unit steps up unasked.
            able = _able(view, target)
            chosen = {able[0].id: None} if len(able) == 1 or (able and part == TREADS) else {}
        volleys = {
            unit: suggested(view, view.units[unit], target, part)
            if target and volley is None
            else volley or {}
            for unit, volley in chosen.items()
        }
        return Plan(volleys, target, part)

    def _part(self, ogre: Unit, firing: int) -> str:
        parts = fire.parts(ogre)
        if firing > 1:
            parts = [part for part in parts if part != TREADS] or parts
        return next(part for part in (self._aims.get(ogre.id), TREADS, parts[0]) if part and part in parts)

    def _toggle(self, view: State, plan: Plan, unit: Unit) -> None:
        if unit.id in self._firers:
            self._firers = {each: volley for each, volley in self._firers.items() if each != unit.id}
            return
        if refusal := fire.why_silent(view, unit):
            raise IllegalAction(*refusal)
        if not fire.ready(view, unit):
            reason = "has nothing left to fire this turn" if unit.armed else "has no weapons"
            raise IllegalAction(f"{unit.name} {reason}", "7.05")
        joins = plan.target is None or bool(bearing(view, unit, plan.target))
        if not bearing(view, unit, None) or (not joins and self._firers and self._target):
            if plan.target:
                _require_bearing(view, unit, plan.target)
            raise IllegalAction(f"{unit.name} has no enemy in range", "7.02")
        if not joins:
            self._firers, self._target = {unit.id: None}, None
        else:
            self._firers = {unit.id: None} if plan.part == TREADS else {**self._firers, unit.id: None}

    def _aimed(self, view: State, plan: Plan, target: Unit) -> Firers:
        """The firers for a new target. Weapons that were picked for another are picked afresh."""
        if plan.target is target:
            return self._firers
        if self._loose and (
            able := [each for each in self._firers if bearing(view, view.units[each], target)]
        ):
            return dict.fromkeys(able)
        for unit in [view.units[each] for each in self._firers]:
            _require_bearing(view, unit, target)
        if not _able(view, target):
            ready = _able(view, None)
            if len(ready) == 1:
                _require_bearing(view, ready[0], target)
            for unit in (unit for unit in view.fielded[view.side] if _is_near(view, unit, target)):
                _require_bearing(view, unit, target)
            raise IllegalAction(f"No unit that has yet to fire has {target.name} in range", "7.02")
        if plan.target:
            return dict.fromkeys(self._firers)
        for each, volley in self._firers.items():
            for weapon in (weapon for weapon, count in (volley or {}).items() if count):
                _require_bearing(view, view.units[each], target, weapon)
        return self._firers

    def _press(self, view: State, plan: Plan, button: str) -> Attack | None:
        verb, *details = button.split(":")
        if verb == "weapon":
            unit, weapon, count = int(details[0]), details[1], int(details[2])
            kept = {} if plan.part == TREADS else plan.volleys[unit]
            self._firers = {**self._firers, unit: {**kept, weapon: count}}
        elif plan.target and verb == "part":
            self._aims[plan.target.id] = details[0]
            if details[0] == TREADS:
                self._firers = dict.fromkeys(list(self._firers)[:1])
        elif plan.target and verb == "all":
            self._firers = {each.id: everything(view, each, plan.target) for each in _able(view, plan.target)}
            self._target = plan.target.id
        elif plan.target and plan.attack and verb == CONFIRM:
            fire.forecast(view, plan.attack)
            # An Ogre takes many attacks, so it stays in the sights.
            self._firers, self._target = {}, plan.target.id if plan.part else None
            self._loose = False
            if plan.part:
                self._aims[plan.target.id] = plan.part
            return plan.attack
        return None


def _able(view: State, target: Unit | None) -> list[Unit]:
    return [unit for unit in view.fielded[view.side] if bearing(view, unit, target)]


def _is_near(view: State, unit: Unit, target: Unit) -> bool:
    """It has the range, so something else must keep it from firing."""
    assert unit.at is not None and target.at is not None
    return any(DISTANCE[unit.at - target.at] <= weapon.range for weapon, _ in fire.ready(view, unit))


def _why_not(view: State, plan: Plan) -> tuple[str, str] | None:
    if plan.attack is None:
        return ("Choose the units that fire" if plan.target else "Choose a target first"), "7.07"
    try:
        fire.forecast(view, plan.attack)
    except IllegalAction as refusal:
        return refusal.reason, refusal.rule
    return None


def _targets(view: State, units: list[Unit]) -> list[Unit]:
    found = {
        enemy.id: enemy
        for unit in units
        for weapon, _ in fire.ready(view, unit)
        for enemy in fire.targets(view, unit, weapon)
    }
    return list(found.values())


def _require_bearing(view: State, unit: Unit, target: Unit, weapon_id: str | None = None) -> None:
    """Raises the rules' own reason why the weapon, or even the longest-ranged one, cannot fire there."""
    if any(weapon_id in (None, weapon.id) for weapon, _ in bearing(view, unit, target)):
        return
    longest = max((weapon for weapon, _ in fire.ready(view, unit)), key=lambda weapon: weapon.range)
    fire.forecast(view, Attack((Shot(unit.id, weapon_id or longest.id),), target.id))


def _odds(view: State, attack: Attack) -> Odds:
    try:
        expected = fire.forecast(view, attack)
    except IllegalAction as refusal:
        return Odds("–", f"{refusal}.", ())
    target = view.units[attack.target]
    strengths = f"strength {expected.strength:g}"
    if expected.defense is not None:
        strengths = f"{expected.strength:g} to {expected.defense}"
    return Odds(
        expected.column.name if expected.column else "?" if expected.chances[0][0] == "revealed" else "Hit",
        f"{firers(view, attack.shots)} against {aimed_at(target, attack.part)}: {strengths}.",
        tuple(
            (_outcome(outcome, expected, target, attack.part), chance) for outcome, chance in expected.chances
        ),
    )


def _outcome(outcome: Outcome, expected: Forecast, target: Unit, part: str | None) -> str:
    if outcome == "damaged":
        return f"Loses {counted(expected.loss, 'tread' if part else 'structure point')}"
    if outcome == "destroyed" and part:
        return f"{part_name(target, part)} destroyed"
    return _OUTCOMES[outcome]


def _target_section(view: State, plan: Plan) -> Iterator[Section]:
    target = plan.target
    if target is None:
        return
    buttons = []
    for part in fire.parts(target) if plan.part else ():
        if part == TREADS:
            note, hint = (
                f"{target.treads} left",
                "Each unit attacks treads on its own, whatever its strength.",
            )
        else:
            note = f"{target.weapons[part]} left, D{fire.defense(view, target, part)}"
            hint = "A hit destroys one. Units may combine their fire."
        buttons.append(
            Button(f"part:{part}", part_name(target, part), hint, checked=part == plan.part, note=note)
        )
    alone = "Each unit attacks treads on its own. Aim at a weapon to combine fire", "7.132"
    hint = "Combines every weapon in range. A missile joins only for a unit that has nothing else."
    buttons.append(
        Button("all", "All in range", hint, plan.part != TREADS, note="Combined fire", key="A", why=alone)
    )
    yield Section(f"Target: {where(view, target)}", tuple(buttons))


def _weapon_sections(view: State, plan: Plan) -> Iterator[Section]:
    for unit_id, volley in plan.volleys.items():
        unit = view.units[unit_id]
        usable = {weapon.id for weapon, _ in bearing(view, unit, plan.target)}
        yield from weapon_section(
            view, unit, volley, usable, plan.part == TREADS and unit.kind.role == "ogre"
        )


def _prompt(view: State, plan: Plan, ready: list[Unit]) -> str:
    if not ready:
        return "No unit has anything left to fire at."
    if plan.target is None:
        if plan.volleys:
            return "Click a ringed enemy to aim at it" + (
                ", or more of your units to combine their fire." if len(ready) > 1 else "."
            )
        return "Click your units with a green frame and a ringed enemy, in either order."
    if not plan.volleys:
        return f"Click the units that fire at {plan.target.name}. Those with a green frame have yet to fire."
    others = len(_able(view, plan.target)) > len(plan.volleys)
    if plan.part == TREADS and others:
        return "Enter fires at the treads, one unit after another. Aim at a weapon to combine fire."
    return "Enter fires. " + ("Click more of your units to combine." if others else "Esc starts afresh.")
