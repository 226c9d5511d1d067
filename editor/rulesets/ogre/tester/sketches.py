"""Actions that have not been taken, in words and on the map."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ....engine.dice import SeededDice
from ....engine.game import Event, IllegalAction
from ....engine.places import Place
from ....engine.sandbox import Sketch
from ....model.problems import listed
from .. import actions as a
from .. import agenda
from ..events import Attacked
from ..game import OgreGame
from ..presenter.pieces import PHASE_NAMES, counted, known, line, speed_name, where
from ..presenter.words import aimed_at, firers, site_name
from ..state import State


def sketch(game: OgreGame, view: State, action: a.Action) -> Sketch:
    label = view.ground.label

    def named(unit: int) -> str:
        return where(view, known(view, unit))

    def drawn(text: str, moves: Iterable[tuple[int, Sequence[Place]]], *targets: Place | None) -> Sketch:
        starts = [(known(view, unit).at, path) for unit, path in moves]
        paths = tuple(line(at, *path) for at, path in starts if path)
        return Sketch(text, line(*(at for at, _ in starts)), paths, line(*targets))

    def still(units: Iterable[int]) -> list[tuple[int, Sequence[Place]]]:
        return [(unit, ()) for unit in units]

    match action:
        case a.Move():
            verb = "Bring on" if known(view, action.unit).at is None else "Move"
            return drawn(
                f"{verb} {named(action.unit)} to {label(action.path[-1])}.", [(action.unit, action.path)]
            )
        case a.RunTrain():
            end = f"to {label(action.path[-1])}" if action.path else ""
            text = f"Run {named(action.unit)} {end}{' and on' * bool(action.beyond)}."
            return drawn(text.replace("  and", " straight"), [(action.unit, action.path)])
        case a.Leave():
            way = view.setting.gateways[action.exit].name
            return drawn(f"Take {named(action.unit)} off the map: {way}.", [(action.unit, action.path)])
        case a.Ram():
            text = f"Ram {named(action.target)} with {named(action.unit)}."
            return drawn(text, [(action.unit, action.path)], known(view, action.target).at)
        case a.Overrun():
            first = action.approaches[0]
            at = first.path[-1] if first.path else known(view, first.unit).at
            units = listed([named(each.unit) for each in action.approaches])
            text = f"Overrun {'the hex' if at is None else label(at)} with {units}."
            return drawn(text, [(each.unit, each.path) for each in action.approaches], at)
        case a.Attack():
            target = known(view, action.target)
            victim = aimed_at(target, action.part) if action.part else named(action.target)
            odds = next(
                (f", at {it.odds}" for it in _tried(game, view, action) if isinstance(it, Attacked)), ""
            )
            text = f"Fire {firers(view, action.shots)} at {victim}{odds}."
            return drawn(text, still(shot.unit for shot in action.shots), target.at)
        case a.Demolish():
            site = site_name(view, action.at, action.aim, action.across)
            text = f"Fire {firers(view, action.shots)} at {site}."
            return drawn(text, still(shot.unit for shot in action.shots), action.at, action.across)
        case a.Launch():
            places = [each.at for each in action.strikes]
            text = f"Launch cruise missiles at {listed([label(at) for at in places])}."
            return drawn(text, still(each.unit for each in action.strikes), *places)
        case a.Fly():
            return Sketch(f"Fly the missile to {label(action.path[-1])}.", paths=(line(*action.path),))
        case a.Intercept():
            return drawn(f"Fire {named(action.unit)} at the missile.", still([action.unit]))
        case a.Buy():
            squads = f" ({action.count} squads)" * (action.count > 1)
            there = "" if action.at is None else f", and set it up in {label(action.at)}"
            return drawn(f"Buy {view.setting.kinds[action.kind].figures.name}{squads}{there}.", (), action.at)
        case a.Deploy() if action.at is not None:
            return drawn(
                f"Set up {named(action.unit)} in {label(action.at)}.", still([action.unit]), action.at
            )
        case a.Scrap():
            return drawn(f"Give up {named(action.unit)}.", still([action.unit]))
        case a.Alert():
            units = listed([named(each) for each in action.units]) or "nobody"
            return drawn(f"Roll for {units}.", still(action.units))
        case a.Bid():
            return Sketch(f"Bid {action.value}.")
        case a.EndPhase():
            return Sketch(f"End this phase: {PHASE_NAMES[view.phase]}.")
        case a.Pass():
            return Sketch(
                "Fight on." if isinstance(view.decision, agenda.Parley) else "Do no more, and pass."
            )
        case a.OfferEnd() | a.Agree():
            return Sketch(
                "Agree to end the game." if isinstance(action, a.Agree) else "Offer to end the game."
            )
    actor = still([action.unit] if hasattr(action, "unit") else [])
    return drawn(f"{_order(view, action) or _preparation(view, action)}.", actor, getattr(action, "at", None))


def _order(view: State, action: a.Action) -> str | None:
    """Those that are given to one unit."""
    unit = where(view, known(view, getattr(action, "unit", 0)))
    match action:
        case a.Deploy():
            return f"Pick up {unit}"
        case a.Sell():
            return f"Sell {unit}"
        case a.Decline():
            return f"Decline {unit}"
        case a.Split():
            return f"Split {counted(action.count, 'squad')} off {unit}"
        case a.Combine():
            return f"Combine two counters of {unit}"
        case a.StandApart():
            return f"Have {unit} defend {'alone' if action.apart else 'with the other squads'}"
        case a.Mount():
            return f"Put {unit} aboard {known(view, action.carrier).name}"
        case a.Dismount():
            return f"Dismount {unit}"
        case a.SetSpeed():
            return f"Set the speed of {unit} to {speed_name(action.speed)}"
        case a.Uncouple():
            return f"Uncouple {unit}"
        case a.ArmTrain():
            return f"Buy {counted(action.guns, 'gun')} for each half of {unit}"
        case a.BlockTrack():
            return f"Have {unit} {'stand on' if action.on else 'clear'} the track"
        case a.Carry() | a.Drop():
            marker = next(each.name for each in view.setting.scenario.markers if each.id == action.marker)
            return f"Have {unit} {'pick up' if isinstance(action, a.Carry) else 'put down'} {marker}"
    return None


def _preparation(view: State, action: a.Action) -> str:
    label, forces = view.ground.label, view.setting.forces
    match action:
        case a.Take():
            packages = (package for choice in forces[action.group].choices for package in choice.packages)
            return f"Take “{next(each.name for each in packages if each.id == action.package)}”"
        case a.Lay():
            return f"Lay a terrain counter in {label(action.at)}"
        case a.Clear():
            return f"Take back the terrain counter in {label(action.at)}"
        case a.Schedule():
            return f"Have “{forces[action.group].name}” arrive on turn {action.turn}"
        case a.GroupSquads():
            sizes = " + ".join(str(len(group)) for group in action.groups)
            return f"Group the squads in {label(action.at)} as {sizes}"
    return action.type.replace("_", " ").capitalize()


def _tried(game: OgreGame, view: State, action: a.Action) -> Sequence[Event]:
    """With dice of its own, so the game's are not given away."""
    try:
        return game.apply(view.copy(), action, SeededDice(0))
    except IllegalAction:
        return ()
