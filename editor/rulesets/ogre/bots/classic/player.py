"""The 1986 Ogre as a player: it moves and fires its side's Ogres, and leaves all else to `standard`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple

from .....engine.places import DISTANCE, Place
from ... import fire, movement
from ...actions import Action, Attack, Leave, Overrun, Shot
from ...game import OgreGame
from ...state import State
from ...terrain import footing
from ...unit import Unit
from ..deputy import Order, Specialist
from . import reasons
from .constants import Constants
from .strategy import Strategist, Target
from .tactics import Appraisal, Tactician


class Course(NamedTuple):
    """The path that an Ogre has chosen for this phase."""

    origin: int | None
    targets: list[Target]
    chosen: Appraisal | None
    appraisals: list[Appraisal]
    # By the hex and the movement points spent: what comes next, and the victim that it takes to be alive.
    steps: dict[tuple[Place | None, int], tuple[Action | None, int | None]]


class ClassicBot(Specialist):
    def __init__(self, game: OgreGame, side: str, random: Random, **settings: float) -> None:
        super().__init__(game, side, random)
        self._constants = Constants(**settings)
        # Ties between hexes are broken by this, so that asking for advice draws nothing from the stream.
        self._salt = random.getrandbits(30)
        self._courses: dict[int, Course] = {}

    def leads(self, unit: Unit) -> bool:
        return unit.kind.role == "ogre"

    def begin_phase(self, view: State) -> None:
        self._courses = {}

    def order(self, view: State) -> Order | None:
        if view.phase == "setup":
            return None
        act: Callable[[State, Unit], Order | None] = self._fire if view.phase == "fire" else self._move
        for unit in (*view.fielded[view.side], *view.waiting(view.side)):
            if self.leads(unit) and (order := act(view, unit)):
                return order
        return None

    def _targets(self, view: State, ogre: Unit) -> list[Target]:
        return Strategist(view, self.outlook(view), ogre, self._constants.hits).targets()

    def _fire(self, view: State, ogre: Unit) -> Order | None:
        """One shot at a time, so that each is aimed knowing what the last one did."""
        reach = max((weapon.range for weapon, _ in fire.ready(view, ogre)), default=-1)
        if not any(_within(ogre, enemy, reach) for enemy in view.enemies(ogre.side)):
            return None
        if ogre.id not in self._courses:
            self._courses[ogre.id] = Course(None, self._targets(view, ogre), None, [], {})
        targets = self._courses[ogre.id].targets
        for aim in Tactician(view, self.outlook(view), ogre, targets, self._constants).shots():
            attack = Attack((Shot(ogre.id, aim.weapon.id, aim.guns),), aim.mark.unit.id, aim.mark.part)
            if fire.is_legal(view, attack):
                return Order(attack, partial(reasons.for_shot, view, attack, aim))
        return None

    def _move(self, view: State, ogre: Unit) -> Order | None:
        if not movement.can_move(view, ogre):
            return None
        course = self._courses.get(ogre.id)
        if course is None or not self._holds(view, ogre, course):
            targets = self._targets(view, ogre)
            exits = targets[0].exits if targets else ()
            for way in movement.ways_out(view, ogre) if exits else ():
                if way.exit in exits:
                    leave = Leave(ogre.id, way.route.path, way.exit)
                    return Order(leave, partial(reasons.for_leaving, leave, ogre))
            here = None if ogre.at is None else footing(ogre.at, ogre.wet)
            origin = course.origin if course and ogre.spent else here
            course = self._courses[ogre.id] = self._plot(view, ogre, targets, origin)
        action = course.steps[ogre.at, ogre.spent][0]
        if action is None or course.chosen is None:
            return None
        return Order(
            action, partial(reasons.for_move, view, action, course.targets, course.chosen, course.appraisals)
        )

    def _holds(self, view: State, ogre: Unit, course: Course) -> bool:
        """It thinks again if a ram has killed outright, or if anything else is not as it expected."""
        if (ogre.at, ogre.spent) not in course.steps:
            return False
        action, survivor = course.steps[ogre.at, ogre.spent]
        if survivor is not None and (survivor not in view.units or view.units[survivor].at is None):
            return False
        if action is None:
            # With the command post just crushed, the rest of its move goes towards the way out.
            quarry = course.targets[0].unit if course.targets else None
            gone = quarry is not None and (quarry.id not in view.units or view.units[quarry.id].at is None)
            return ogre.at is not None and view.passing != ogre.id and not gone
        return self.game.refusal(view, action) is None

    def _plot(self, view: State, ogre: Unit, targets: list[Target], origin: int | None) -> Course:
        appraisals = Tactician(view, self.outlook(view), ogre, targets, self._constants, origin).appraisals()
        salt = self._salt + view.turn
        now = ogre.at, ogre.spent

        def rank(each: Appraisal) -> tuple[float, int, int]:
            return -round(each.value, 6), each.path.route.spent, (each.end + 1) * salt % 1009

        for chosen in sorted(appraisals, key=rank):
            steps: dict[tuple[Place | None, int], tuple[Action | None, int | None]] = {}
            key, survivor = now, None
            for leg in chosen.path.legs:
                steps[key] = leg.action, survivor
                assert isinstance(leg.route.footing, int)
                key, survivor = (leg.route.footing // 2, leg.route.spent), leg.survivor
                # Nobody knows what it will have left after an overrun.
                if isinstance(leg.action, Overrun):
                    break
            else:
                steps[key] = chosen.path.last_move(ogre), survivor
                steps.setdefault((chosen.end, chosen.path.route.spent), (None, None))
            first = steps[now][0]
            if first is None or self.game.refusal(view, first) is None:
                return Course(origin, targets, chosen, appraisals, steps)
        return Course(origin, targets, None, appraisals, {now: (None, None)})


def _within(ogre: Unit, enemy: Unit, reach: int) -> bool:
    return ogre.at is not None and enemy.at is not None and DISTANCE[ogre.at - enemy.at] <= reach
