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
from ..presenter import story
from ..presenter.pieces import PHASE_NAMES, known, line, where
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
    # The rest need no dice, so the log's own line says what they do.
    after = view.copy()
    told = next(filter(None, (story.describe(after, it) for it in _tried(game, view, action, after))), None)
    text = f"Do this: {told}" if told else f"{action.type.replace('_', ' ').capitalize()}."
    return drawn(text, still([action.unit] if hasattr(action, "unit") else []), getattr(action, "at", None))


def _tried(game: OgreGame, view: State, action: a.Action, on: State | None = None) -> Sequence[Event]:
    """With dice of its own, so the game's are not given away."""
    try:
        return game.apply(on or view.copy(), action, SeededDice(0))
    except IllegalAction:
        return ()
