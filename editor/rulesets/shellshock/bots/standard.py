"""The bot that plays to win."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import Any
from weakref import WeakKeyDictionary

from ....engine.game import CannotSetUp, IllegalAction
from ....engine.kit import muster
from ....engine.kit.actions import Buy, Done
from ....engine.kit.state import SETUP
from ....engine.places import AROUND, nearest
from .. import actions as a
from .. import deployment, initiative, movement, sequence
from ..game import ShellshockGame
from ..gunnery import FOOT
from ..state import COMBAT, ENTRY, RED, State, Unit
from . import army, firing
from .aims import Aims, named_zones
from .atlas import Atlas
from .odds import Odds
from .outlook import Outlook
from .random import any_move
from .reach import Ending, endings, with_free_facings

# The hexes that are judged with care, of those that look best; and the sites that it looks at, to deploy.
_SHORTLIST, _SITES = 8, 60
# Of a vehicle's ECV. It parts moves that are nearly as good, so that no two games are alike.
_WHIM = 0.01
# Every game of a scenario shares what has been worked out about it.
_LORE: WeakKeyDictionary[Any, tuple[Atlas, Odds]] = WeakKeyDictionary()


class StandardBot:
    def __init__(self, game: ShellshockGame, side: str, random: Random) -> None:
        self._side, self._random = side, random
        if game not in _LORE:
            _LORE[game] = Atlas(game.setting.ground), Odds()
        self._atlas, self._odds = _LORE[game]
        self._zones = named_zones(game.blank())
        self._aimed: tuple[object, Aims] | None = None
        self._lists: dict[tuple[str, str], list[str]] = {}

    def decide(self, view: State) -> Any:
        if view.phase in (SETUP, ENTRY):
            return self._buy(view) or self._deploy(view) or Done()
        if view.drawn is not None:
            return self._assign(view, view.drawn)
        if view.phase == COMBAT:
            return firing.best_volley(view, self._aims(view), self._odds) or Done()
        # Whoever moves last chooses the angle, so nothing moves before it must.
        if view.plot:
            return a.Wait()
        if sequence.why_not_done(view) is None:
            return Done()
        return self._move(
            view, min(movement.movers(view), key=lambda each: (each.chit == RED, _urgency(view, each)))
        )

    def _whim(self, unit: Unit) -> float:
        return _WHIM * unit.sheet.ecv * self._random.random()

    def _aims(self, view: State) -> Aims:
        moment = view.turn, view.mustered, len(view.fielded()) * bool(view.turn)
        if self._aimed is None or self._aimed[0] != moment:
            self._aimed = moment, Aims(view, self._side, self._zones)
        return self._aimed[1]

    def _buy(self, view: State) -> Buy | None:
        for force, purse in muster.purses(view):
            if (key := (force.id, purse.id)) not in self._lists:
                self._lists[key] = army.shopping_list(view, force, purse, self._odds, self._random)
            while self._lists[key]:
                if muster.why_not(view, purchase := Buy(*key, self._lists[key].pop())) is None:
                    return purchase
        return None

    def _deploy(self, view: State) -> a.Deploy | None:
        """Those with the fewest sites go first. A placed vehicle is left as it is."""
        waiting = [each for each in deployment.deployable(view) if each.fate == "waiting"]
        choices = [(unit, sites) for unit in waiting if (sites := deployment.sites(view, unit))]
        if not choices:
            if owed := deployment.owed(view):
                raise CannotSetUp(f"There is no room for {owed[0].name}", owed[0].group)
            return None
        unit, sites = min(choices, key=lambda each: len(each[1]))
        sites = self._random.sample(sites, min(len(sites), _SITES))
        outlook = Outlook(view, unit, sites[0], self._aims(view), self._atlas, self._odds)
        # From this speed it can still stop, and is the soonest at full speed.
        speed = min(deployment.first_speeds(view, unit), key=lambda each: abs(each - unit.sheet.deceleration))
        best = sorted(sites, key=outlook.glance)[-_SHORTLIST:]
        trials = (Ending(at, facing, speed, None) for at in best for facing in range(6))
        ending = max(trials, key=lambda each: outlook.judge(each)[0] + self._whim(unit))
        return a.Deploy(unit.id, ending.at, ending.facing, speed, outlook.judge(ending)[1])

    def _assign(self, view: State, chit: int) -> a.Assign:
        """The later the chit, of those still to be drawn, the more needy the vehicle that gets it."""
        units = sorted(initiative.chitless(view, view.side), key=lambda each: _urgency(view, each))
        bag = initiative.bag(view)
        return a.Assign(units[len(units) * (2 * bag.index(chit) + 1) // (2 * len(bag))].id)

    def _move(self, view: State, unit: Unit) -> a.Move:
        outlook = Outlook(view, unit, unit.place, self._aims(view), self._atlas, self._odds)
        rated = [(value + self._whim(unit), move) for value, move in self._moves(view, unit, outlook)]
        for _, (ending, turrets, ram) in sorted(rated, key=lambda each: -each[0]):
            try:
                movement.check(view, move := a.Move(unit.id, ending.speed, ending.steps, turrets, ram))
            except IllegalAction:
                continue
            return move
        return any_move(view, unit, self._random)

    def _moves(
        self, view: State, unit: Unit, outlook: Outlook
    ) -> Iterator[tuple[float, tuple[Ending, a.Turrets, int | None]]]:
        found = endings(view, unit, self._atlas.roads(unit))
        for at in sorted(found, key=outlook.glance)[-_SHORTLIST:]:
            turned = (each for ending in found[at] for each in with_free_facings(unit, ending))
            for ending in {(each.facing, each.speed, each.halts): each for each in turned}.values():
                value, turrets = outlook.judge(ending)
                yield value, (ending, turrets, None)
        for target in (each for each in view.enemies(unit.side) if each.moved):
            for way, step in enumerate(AROUND):
                for ending in found.get(target.place - step, ()):
                    if ending.halts and ending.facing == way and (gain := outlook.ram(ending, target)) > 0:
                        value, turrets = outlook.judge(ending)
                        yield value + gain, (ending, turrets, target.id)
        prize, terrain = outlook.errand.prize, view.setting.ground.terrain
        for at in prize.places if prize and prize.kind == "exit" else ():
            for ending in found.get(at, ()):
                if ending.halts and ending.speed > 0 and at + AROUND[ending.facing] not in terrain:
                    leaving = ending._replace(trail=("ahead", ending.trail))
                    yield outlook.errand.reward + unit.sheet.ecv, (leaving, (), None)


def _urgency(view: State, unit: Unit) -> float:
    """How much it gains by moving late: a dear, fast vehicle near the enemy gains most."""
    if unit.immobile:
        return 0
    away = nearest(unit.place, (each.place for each in view.enemies(unit.side)))
    return unit.sheet.ecv * unit.vehicle.top_speed / (away + FOOT)
