"""Events in words, and as lines on the map. The past tense suits singular and plural names alike."""

from __future__ import annotations

from typing import Literal

from ....engine.game import Event
from ....engine.places import Place
from ....engine.sandbox import TESTER
from ....hexes import Hex
from .. import events as e
from ..kinds import TREADS, UNKNOWN, UNKNOWN_BUILDING
from ..script.events import RULE
from ..state import State
from ..tester import story as tester_story
from ..unit import Unit
from . import mustering, scripted
from .pieces import counted, known, line, part_name, side_of, speed_name
from .words import aimed_at, firers, loss, site_name

_SCARS = {
    "cut": "The road or railroad in {} was cut.",
    "damaged": "The terrain in {} was damaged, and any road there cut.",
    "rubble": "{} was turned to rubble.",
    "crater": "{} is now a crater.",
    "bridge_out": "The bridge in {} fell.",
}
_CAUSES = {"5.08": "The terrain", RULE: "An attack"}


def describe(view: State, event: Event) -> str | None:
    if event.rule == TESTER:
        return tester_story.describe(view, event)
    tellers = (
        _manoeuvre,
        _blow,
        _harm,
        _overrun,
        _demolition,
        _missile,
        _railway,
        _secret,
        scripted.describe,
        mustering.describe,
    )
    return next(filter(None, (tell(view, event) for tell in tellers)), None)


def trail(event: Event) -> tuple[Literal["move", "fire"], tuple[Hex, ...]] | None:
    match event:
        case e.Moved() | e.Flew():
            return "move", line(event.start, *event.path)
        case e.Attacked() | e.Bombarded() | e.Shelled() | e.Wasted() if event.origins:
            return "fire", line(*event.origins, event.at)
    return None


def _manoeuvre(view: State, event: Event) -> str | None:
    def name(unit: int) -> str:
        return known(view, unit).name

    label = view.ground.label
    match event:
        case e.PhaseBegan() if event.player:
            return f"{event.player} {'fires' if event.phase == 'fire' else 'moves'}."
        case e.Mounted():
            return f"{name(event.unit)} got aboard {name(event.carrier)}."
        case e.Dismounted():
            return f"{name(event.unit)} dismounted from {name(event.carrier)}."
        case e.Grouped():
            sizes = " + ".join(str(sum(known(view, each).count for each in group)) for group in event.groups)
            return f"The squads in {label(event.at)} grouped as {sizes}."
        # What the scenario gives is on the map for all to see, and needs no line.
        case e.Mustered() if event.turn or event.budget or event.kind in (UNKNOWN.id, UNKNOWN_BUILDING.id):
            squads = f" ({event.count} squads)" if event.count > 1 else ""
            deed = (
                ("bought" if event.budget else "joined the force")
                if event.at is None
                else f"{'appeared' if event.turn else 'set up'} in {label(event.at)}"
            )
            return f"{event.name}{squads} {deed}."
        case e.Deployed():
            deed = "picked up" if event.at is None else f"set up in {label(event.at)}"
            return f"{name(event.unit)} {deed}."
        case e.Sold():
            return f"{event.name} sold back."
        case e.Divided():
            return f"{name(event.unit)} split off {counted(event.count, 'squad')}."
        case e.Combined():
            return f"{name(event.unit)} combined into {counted(event.count, 'squad')}."
        case e.StoodApart():
            return (
                f"{name(event.unit)} will defend {'alone' if event.apart else 'with the squads in its hex'}."
            )
        case e.Moved() if event.start is None:
            onward = f" and moved to {label(event.path[-1])}" if len(event.path) > 1 else ""
            return f"{name(event.unit)} entered at {label(event.path[0])}{onward}."
        case e.Moved() if event.start is not None:
            verb = "moved" if known(view, event.unit).carrier is None else "rode"
            return f"{name(event.unit)} {verb} {label(event.start)} to {label(event.path[-1])}."
        case e.Escaped():
            way = view.setting.gateways[event.exit].name
            return f"{name(event.unit)} left the map at {label(event.at)} ({way})."
        case e.HazardRolled():
            fate = "safe" if event.safe else "stuck" if event.hazard == "stuck" else "failed"
            return f"{name(event.unit)} rolled {event.roll} for the terrain: {fate}."
        case e.RecoveryTried():
            rolled = f"rolled {event.roll} and " if event.roll else ""
            return f"{name(event.unit)} {rolled}{'recovered' if event.recovered else 'stayed disabled'}."
    return None


def _blow(view: State, event: Event) -> str | None:
    if not isinstance(event, e.Attacked | e.Bombarded | e.Rammed):
        return None
    target = known(view, event.target)
    there = f"{target.name} in {view.ground.label(event.at)}"
    if isinstance(event, e.Rammed):
        rolled = f": roll {' + '.join(map(str, event.rolls))}" if event.rolls else ""
        return f"{known(view, event.unit).name} rammed {there}{rolled}."
    if isinstance(event, e.Bombarded):
        return f"{firers(view, event.shots)} against {there}, with a strength of {event.strength:g}."
    unaimed = "The same attack" if event.rule == "5.112" else "The crash"
    source = firers(view, event.shots) or ("Spillover" if event.spillover else unaimed)
    victim = aimed_at(target, event.part) if event.part else there
    return f"{source} against {victim} at {event.odds}: roll {event.roll}, {_result(event, target)}."


def _result(attack: e.Attacked, target: Unit) -> str:
    if attack.result == "D" and attack.part:
        return f"D, which does nothing to {'treads' if attack.part == TREADS else 'an Ogre'}"
    if attack.result == "D" and target.kind.role == "train":
        return "D, which does nothing to a train"
    return _read(attack.result, attack.spillover)


def _harm(view: State, event: Event) -> str | None:
    match event:
        case e.Damaged() if not event.expended:
            unit = known(view, event.unit)
            return f"{unit.name} lost {loss(unit, event)}; {event.left} left."
        case e.Damaged():
            unit = known(view, event.unit)
            return f"{part_name(unit, event.part)} of {unit.name} used; {event.left} left."
        case e.DamageRolled():
            return f"Damage to {known(view, event.unit).name}: roll {' + '.join(map(str, event.rolls))}."
        case e.Reduced():
            return f"{known(view, event.unit).name} lost a squad; {event.left} left."
        case e.Disabled():
            return f"{known(view, event.unit).name} disabled."
        case e.Destroyed() if event.rule == "7.133":
            ogre = f"{known(view, event.unit).name}{_place(view, event.at)}"
            return f"{ogre} destroyed: it could neither move nor hit back."
        case e.Destroyed() | e.Captured():
            fate = "destroyed" if isinstance(event, e.Destroyed) else "captured"
            return f"{known(view, event.unit).name}{_place(view, event.at)} {fate}."
    return None


def _overrun(view: State, event: Event) -> str | None:
    match event:
        case e.OverrunBegan():
            return f"{side_of(view, event.side).name} overran {view.ground.label(event.at)}."
        case e.RoundBegan():
            return f"Fire round {event.number}: {side_of(view, event.side).name}."
        case e.Withdrew():
            return f"{known(view, event.unit).name}, with no guns left, dropped out of the overrun."
        case e.OverrunEnded():
            return f"The overrun in {view.ground.label(event.at)} ended."
    return None


def _demolition(view: State, event: Event) -> str | None:
    match event:
        case e.Shelled():
            source = "Spillover" if event.spillover else firers(view, event.shots) or "The same fire"
            attack = f"{source} against {site_name(view, event.at, event.aim, event.across)}"
            if event.roll is None:
                return f"{attack}: {'a certain hit' if event.result == 'X' else 'too weak until next turn'}."
            return f"{attack} at {event.odds}: roll {event.roll}, {_read(event.result, event.spillover)}."
        case e.Scarred() if event.across is not None:
            return f"Down went {site_name(view, event.at, 'bridge', event.across)}."
        case e.Scarred():
            return _SCARS[event.damage].format(view.ground.label(event.at))
        case e.Blasted():
            if event.unit is None:
                victim = site_name(view, event.at, event.part)
            else:
                victim = aimed_at(known(view, event.unit), event.part) + _place(view, event.at)
            cause = "Blast" if event.rule.startswith("10.") else _CAUSES.get(event.rule, "The crash")
            if event.roll is None:
                return f"{cause} against {victim}: an automatic X."
            result = (
                "D, which does nothing"
                if event.result == "D" and event.unit and event.part
                else _read(event.result)
            )
            return f"{cause} against {victim} at {event.odds}: roll {event.roll}, {result}."
    return None


def _missile(view: State, event: Event) -> str | None:
    label = view.ground.label
    match event:
        case e.Launched():
            origin = "beyond the map" if event.start is None else label(event.start)
            return f"A cruise missile was launched from {origin}."
        case e.Flew():
            origin = "in" if event.start is None else f"from {label(event.start)}"
            return f"The missile flew {origin} to {label(event.path[-1])}."
        case e.Intercepted():
            unit = known(view, event.unit)
            gun = f" ({part_name(unit, event.weapon).lower()})" if unit.kind.role == "ogre" else ""
            rolled = " + ".join(map(str, event.rolls)) + (
                f", +{event.bonus} for tracking" if event.bonus else ""
            )
            outcome = "a hit" if event.hit else "a miss"
            shot = f"{unit.name}{gun} fired at the missile over {label(event.at)}"
            return f"{shot}, needing {event.needs}: roll {rolled}, {outcome}."
        case e.MissileLost() if event.roll is None:
            return "A cruise missile was lost to the explosion of another."
        case e.MissileLost():
            return f"The missile came down{_place(view, event.at)} without exploding: roll {event.roll}."
        case e.Detonated():
            early = f" as it was hit: roll {event.roll}" if event.roll else ""
            return f"The missile exploded in {label(event.at)}{early}."
    return None


def _railway(view: State, event: Event) -> str | None:
    match event:
        case e.SpeedSet():
            return f"{known(view, event.unit).name} will run at {speed_name(event.speed)} next turn."
        case e.Uncoupled():
            return f"{known(view, event.unit).name} uncoupled its halves."
        case e.Armed():
            return f"{known(view, event.unit).name} now has {counted(event.guns, 'gun')}."
        case e.TrackBlocked():
            return f"{known(view, event.unit).name} {'stood on' if event.on else 'cleared'} the track."
        case e.Stranded():
            return f"{known(view, event.unit).name} is stuck for the rest of the game."
        case e.Derailed():
            return f"{known(view, event.unit).name} ran off the rails{_place(view, event.at)}."
    return None


def _secret(view: State, event: Event) -> str | None:
    match event:
        case e.MineTried():
            rolled = f"roll {event.roll}, " if event.roll else ""
            outcome = "it exploded" if event.exploded else "it did not go off"
            return f"{known(view, event.unit).name} met a mine{_place(view, event.at)}: {rolled}{outcome}."
        case e.Revealed():
            squads = f" ({event.count} squads)" if event.count > 1 else ""
            return f"Revealed{_place(view, event.at)}: {event.name}{squads}."
        case e.Removed():
            return f"{known(view, event.unit).name}{_place(view, event.at)} removed."
        case e.Wasted():
            return f"{firers(view, event.shots)} fired into {view.ground.label(event.at)}, to no effect."
    return None


def _place(view: State, at: Place | None) -> str:
    return "" if at is None else f" in {view.ground.label(at)}"


def _read(result: str, spillover: bool = False) -> str:
    if spillover and result != "NE":
        return "D, which does nothing as spillover" if result == "D" else "X, which is a D as spillover"
    return "no effect" if result == "NE" else result
