"""What dice are thrown for, from the events that report them."""

from __future__ import annotations

from collections.abc import Sequence

from ....engine.game import Event
from ....engine.sandbox import Purpose
from .. import events as e
from ..presenter.pieces import known, side_of
from ..presenter.words import aimed_at, firers, site_name
from ..script import events as s
from ..staging import events as staged
from ..state import State


def purpose(view: State, event: Event, after: Sequence[Event]) -> Purpose | None:
    def name(unit: int) -> str:
        return known(view, unit).name

    label = view.ground.label
    match event:
        case e.Attacked():
            source = firers(view, event.shots) or ("Spillover" if event.spillover else "The attack")
            victim = aimed_at(known(view, event.target), event.part)
            return Purpose(f"{source} against {victim} in {label(event.at)}, at {event.odds}.", event.result)
        case e.Shelled() if event.roll:
            site = site_name(view, event.at, event.aim, event.across)
            return Purpose(
                f"{firers(view, event.shots) or 'Spillover'} against {site}, at {event.odds}.", event.result
            )
        case e.Blasted() if event.roll:
            victim = (
                site_name(view, event.at, event.part)
                if event.unit is None
                else aimed_at(known(view, event.unit), event.part)
            )
            return Purpose(f"An attack on {victim}, at {event.odds}.", event.result)
        case e.HazardRolled():
            fate = "stuck" if event.hazard == "stuck" else "disabled"
            return Purpose(
                f"Whether the terrain leaves {name(event.unit)} {fate}.", "safe" if event.safe else fate
            )
        case e.RecoveryTried() if event.roll:
            return Purpose(f"Whether {name(event.unit)} recovers.", "yes" if event.recovered else "no")
        case e.Rammed() if event.rolls:
            fates = (
                it for it in after if isinstance(it, e.Destroyed | e.Disabled) and it.unit == event.target
            )
            fate = next(("destroyed" if isinstance(it, e.Destroyed) else "disabled" for it in fates), "")
            text = f"{name(event.unit)} rams {name(event.target)}."
            return Purpose(text, fate if len(event.rolls) == 1 else "", len(event.rolls))
        case e.DamageRolled():
            return Purpose(f"Damage to {name(event.unit)}.", dice=len(event.rolls))
        case e.Intercepted():
            text = (
                f"{name(event.unit)} fires at the missile, needing {event.needs - event.bonus} on the dice."
            )
            return Purpose(text, "hit" if event.hit else "miss", len(event.rolls))
        case e.MissileLost() | e.Detonated() if event.roll:
            outcome = "explodes" if isinstance(event, e.Detonated) else "falls"
            return Purpose("Whether the missile that was hit explodes.", outcome)
        case e.MineTried() if event.roll:
            return Purpose(f"Whether {name(event.unit)} sets off a mine.", "yes" if event.exploded else "no")
        case s.Alerted() if event.roll:
            return Purpose(f"Whether {name(event.unit)} is alerted.", "yes" if event.released else "no")
        case s.Thrown():
            return Purpose("The scenario's own dice.", dice=len(event.rolls))
        case staged.Rolled():
            text = f"{view.setting.forces[event.table].name}: what comes, and then where it enters."
            return Purpose(text, dice=len(event.rolls) + len(event.entry_rolls))
        case staged.Tossed():
            return Purpose("Who moves first.", side_of(view, event.side).name)
        case staged.Collided() if event.roll:
            return Purpose(f"Who keeps {label(event.at)}.", side_of(view, event.side).name)
        case staged.BidWon() if event.roll:
            return Purpose("Which of the tied bids wins.")
    return None
