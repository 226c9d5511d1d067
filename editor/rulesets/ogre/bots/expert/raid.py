"""The odds that a lone Ogre destroys the one unarmed unit that it has come for."""

from __future__ import annotations

from math import log, sqrt
from typing import NamedTuple

from .....engine.places import DISTANCE, Place
from ... import fire
from ...state import State
from ...unit import Unit
from ..outlook import Outlook, toward

# What a point of the Ogre's attack strength destroys in a turn, in the defenders' attack strength.
_GUN_KILLS, _AP_KILLS, _RAM_KILLS = 0.35, 0.3, 1.5
# The share of the defenders' fire that goes at its weapons while it has any, and what a point of that takes.
_AT_WEAPONS, _WEAPON_LOSS = 0.4, 0.35
_MOST_TURNS = 16
# The log-odds of a raid that is over, and the most that the margin adds.
_SURE, _MARGIN = 3.5, 3.0


class Signs(NamedTuple):
    """What the odds depend on, as the Ogre's turn begins. Most are logarithms, so that any size will do."""

    base: float
    # By how much it wins a race in which every die rolls its average, and the same with a limit.
    race: float
    close_race: float
    treads: float
    speed: float
    distance: float
    turns: float
    guns: float
    missiles: float
    antipersonnel: float
    # The defenders' attack strength: all that they could fire on its way in, and what they have.
    gauntlet: float
    tanks: float
    hovercraft: float
    infantry: float
    artillery: float


# A logistic fit to the standard bot's games against itself; benchmarks/fit_raid.py prints it.
WEIGHTS = Signs(
    base=-1.55,
    race=1.56,
    close_race=-1.52,
    treads=1.61,
    speed=-0.18,
    distance=1.84,
    turns=-1.43,
    guns=1.49,
    missiles=0.17,
    antipersonnel=0.29,
    gauntlet=-2.97,
    tanks=0.37,
    hovercraft=-0.11,
    infantry=1.56,
    artillery=0.31,
)


class Raid(NamedTuple):
    side: str
    ogre: int
    ward: int

    def is_over(self, state: State) -> bool:
        ogre, ward = state.units.get(self.ogre), state.units.get(self.ward)
        if ogre is None or ward is None or ogre.fate_turn is not None or ward.fate_turn is not None:
            return True
        if ogre.at is None or ward.at is None or not ogre.immobile:
            return False
        return DISTANCE[ogre.at - ward.at] > _reach(ogre, ward)

    def odds(self, state: State, outlook: Outlook) -> float:
        """The logarithm of the odds on the Ogre."""
        ogre, ward = state.units.get(self.ogre), state.units.get(self.ward)
        if ogre is None or ward is None:
            return 0
        if ward.fate in ("destroyed", "captured"):
            return _SURE + _MARGIN * sqrt(ogre.treads / ogre.kind.figures.treads)
        if self.is_over(state):
            short = 3 if ogre.at is None or ward.at is None else DISTANCE[ogre.at - ward.at]
            return -_SURE - _MARGIN * min(1, short / 8)
        found = self.signs(state, outlook)
        total = sum(weight * sign for weight, sign in zip(WEIGHTS, found, strict=True)) if found else 0
        return max(-_SURE - _MARGIN, min(total, _SURE + _MARGIN))

    def signs(self, state: State, outlook: Outlook) -> Signs | None:
        """None until both are on the map."""
        ogre, ward = state.units[self.ogre], state.units[self.ward]
        if ogre.at is None or ward.at is None:
            return None
        field = outlook.atlas.near(outlook.going(state, ogre), ward.at, 0)
        distance = min(field.cost(ogre.at * 2 + ogre.wet), 2 * DISTANCE[ogre.at - ward.at])
        guns = missiles = antipersonnel = 0
        for weapon in ogre.kind.weapons.values():
            strength = weapon.attack * ogre.usable(weapon)
            if weapon.missile:
                missiles += strength
            elif weapon.antipersonnel:
                antipersonnel += strength
            else:
                guns += strength
        guards = [_guard(unit, unit.at) for unit in state.enemies(self.side) if unit.at and unit.kind.weapons]
        arms = dict.fromkeys(("tanks", "hovercraft", "infantry", "artillery"), 0.0)
        for guard in guards:
            arms[guard.arm] += guard.attack
        reach = _reach(ogre, ward)
        race, gauntlet = _race(ogre, ogre.at, ward.at, distance, guards, guns + missiles / 3, antipersonnel)
        return Signs(
            1,
            race,
            max(-0.5, min(race, 0.5)),
            log(ogre.treads + 2),
            ogre.speed,
            log(distance + 1),
            log(max(1, -((reach - distance) // max(ogre.speed, 1)))),
            log(guns + 3),
            log(missiles + 3),
            log(antipersonnel + 3),
            log(gauntlet + 10),
            **{arm: log(strength + 6) for arm, strength in arms.items()},
        )


def raid_in(view: State, outlook: Outlook) -> Raid | None:
    """There is one if nothing is scored, and one side is a lone Ogre with one unarmed objective."""
    if view.setting.referee.uses_points or len(view.order) != 2:
        return None
    for side in view.order:
        own = [unit for unit in view.units.values() if unit.side == side]
        if len(own) == 1 and own[0].kind.role == "ogre" and not view.setting.drafts[side]:
            others = (unit for unit in view.units.values() if unit.side != side)
            wards = [unit for unit in others if outlook.aims[side].is_objective(view, unit)]
            wards = [unit for unit in wards if not unit.kind.weapons and not unit.structure]
            if len(wards) == 1:
                return Raid(side, own[0].id, wards[0].id)
    return None


class _Guard(NamedTuple):
    at: Place
    attack: float
    speed: int
    # How far off it could hit the Ogre with no turn to move in; less if it must first recover.
    reach: int
    arm: str
    # The turns that it will miss.
    idle: int


def _guard(unit: Unit, at: Place) -> _Guard:
    kind = unit.kind
    reach = max([weapon.range for weapon in kind.weapons.values()])
    arm = "infantry" if kind.role == "infantry" else "hovercraft" if kind.second_move else "tanks"
    speed, idle = 0 if unit.immobile else unit.speed + kind.second_move, unit.turns_down
    attack = unit.measure("attack") * (0.6 if unit.disabled and idle else 1)
    arm = "artillery" if reach > 3 else arm
    return _Guard(at, attack, speed, reach - kind.second_move - idle * speed, arm, idle)


def _reach(ogre: Unit, ward: Unit) -> int:
    weapons = ogre.kind.weapons.values()
    return max([each.range for each in weapons if ogre.usable(each) and fire.strength(each, ward)], default=0)


def _race(
    ogre: Unit, start: Place, goal: Place, distance: float, guards: list[_Guard], guns: float, ap: float
) -> tuple[float, float]:
    """The Ogre drives straight in. Gives the log of its treads over those that it needs, and the fire met."""
    move, whole, line = ogre.kind.move, ogre.kind.figures.treads, DISTANCE[goal - start]
    left = [guard.attack for guard in guards]
    gone = lost = gauntlet = 0.0
    for turn in range(1, _MOST_TURNS):
        # Past the first turn its speed is smoothed, since the dice could leave it on either side of a step.
        speed = (
            ogre.speed if turn == 1 else max(1, min(ogre.speed, move * (ogre.treads - lost) / whole + 0.5))
        )
        gone += speed
        beyond = gone + 1 + min(guns, 3) / 3 - distance
        if beyond >= 1:
            break
        at = toward(start, goal, round(gone * line / distance))
        near = [
            number
            for number, (there, _, pace, reach, _, idle) in enumerate(guards)
            if turn > idle and DISTANCE[at - there] <= reach + pace * turn
        ]
        share = min(1, 1 - beyond)
        foot = sum([left[each] for each in near if guards[each].arm == "infantry"])
        armor = sum([left[each] for each in near]) - foot
        gauntlet += share * sum([guards[each].attack for each in near])
        diverted = min((foot + armor) * _AT_WEAPONS, guns / _WEAPON_LOSS)
        guns -= diverted * _WEAPON_LOSS
        lost += share * (foot + armor - diverted) / 3
        kills = guns * _GUN_KILLS + _RAM_KILLS
        spared = max(0, 1 - kills / max(armor, 1)), max(0, 1 - ap * _AP_KILLS / max(foot, 1))
        for each in near:
            left[each] *= spared[guards[each].arm == "infantry"]
    return log((ogre.treads + 3) / (lost + 3)), gauntlet
