"""The 1986 Ogre's figures, in words."""

from __future__ import annotations

from collections.abc import Sequence

from .....engine.advice import Advice
from .....engine.places import hex_of
from .....hexes import Hex
from ...actions import Action
from ...state import State
from ...unit import Unit
from .marks import Mark
from .strategy import Target
from .tactics import Appraisal
from .weapons import Aim


def for_move(
    view: State,
    action: Action,
    targets: Sequence[Target],
    chosen: Appraisal,
    all_of_them: Sequence[Appraisal],
) -> Advice:
    values: dict[Hex, float] = {}
    for each in all_of_them:
        at = hex_of(each.end)
        values[at] = max(each.value, values.get(at, each.value))
    reasons = [
        f"{view.ground.label(chosen.end)} is the best of {len(values)} hexes, worth {chosen.value:.0f}: "
        f"attack {chosen.attack:.0f}, less damage {chosen.damage:.0f}, with a draw of {chosen.draw:+.0f}. "
        "A tank is worth 100."
    ]
    if victims := [_named(view, mark) for _, mark in chosen.path.struck]:
        reasons.append(f"On the way it runs down {' and '.join(victims)}.")
    if targets:
        names = [
            f"{each.name} at {view.ground.label(each.unit.at)}"
            if each.unit and each.unit.at is not None
            else each.name
            for each in targets
        ]
        reasons.append(f"It is making for {', then '.join(names)}.")
    return Advice(action, tuple(reasons), values)


def for_shot(view: State, action: Action, aim: Aim) -> Advice:
    weapon, mark = aim.weapon, aim.mark
    if weapon.antipersonnel:
        why = "Antipersonnel guns fire first, shared among as many targets as they can attack."
    elif not weapon.missile:
        why = "Each battery takes the most valuable target in its range."
    elif mark.prime:
        why = "This is what its missiles were kept for."
    else:
        why = "Its missiles may be shot away next turn, so it uses them now."
    odds = f"It rates {_named(view, mark)} at {mark.value:.0f}, and this shot at {aim.chance:.0%} of a kill."
    return Advice(action, (why, odds))


def for_leaving(action: Action, ogre: Unit) -> Advice:
    return Advice(action, (f"{ogre.name} has no target left, and leaves as quickly as it can.",))


def _named(view: State, mark: Mark) -> str:
    unit = mark.unit
    where = f"{unit.alias} at {view.ground.label(mark.at)}"
    if mark.part is None:
        return where
    weapon = unit.kind.weapons.get(mark.part)
    return f"the {weapon.name.lower() if weapon else 'treads'} of {where}"
