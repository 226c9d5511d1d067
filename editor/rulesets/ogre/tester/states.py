"""What a scenario's `Resumption` says of a unit: reading it from a position, and writing it into one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from ....engine.places import AROUND
from .. import events as e
from ..figures import parts_of
from ..kinds import DISABLED, FIGURES, GUN, STUCK, TREADS, pace
from ..optional import camouflage
from ..play import Play
from ..script.events import RULE
from ..state import State
from ..unit import Unit

# Fields of `Unit` that are kept as they are. The first matter only in the unit's own turn.
_OF_THE_TURN = {
    "spent": "Movement points used:",
    "strayed": "Has gone cross-country",
    "stopped": "May move no more this turn",
    "at_risk": "Has yet to roll for its terrain",
    "rams": "Rams made:",
}
_LASTING = {
    "engaged": "Has fought an overrun where it stands",
    "apart": "Defends alone",
    "on_track": "Stands on the track",
    "distracted": "Has fired since its own turn",
}
_FIRED, _LOST = "fired.", "lost."
TEAM, CONSIST, TRAILS = "team", "consist", "trails"
NAMES: Mapping[str, str] = {
    **_OF_THE_TURN,
    **_LASTING,
    _FIRED + GUN: "Guns or squads fired:",
    **{_FIRED + each.id: f"{each.name} fired:" for each in FIGURES.weapons},
    _LOST + GUN: "Guns lost:",
    _LOST + TREADS: "Treads lost:",
    "recovers": "Recovers as its next turn begins",
    "bogged": "Disabled by terrain",
    "worn": "Worn out by ramming",
    "stranded": "Stranded",
    "wet": "In the water under a bridge",
    "revealed": "Known to the enemy",
    "released": "No longer dormant",
    TEAM: "Defends in group",
    CONSIST: "Part of train",
    TRAILS: "Follows its other half",
    "rear": "Began as the rear half",
    "next_speed": "Speed in its next turn:",
    "rolled": "Was moving in its latest turn",
    "behind": "Counting clockwise from north, came through hexside",
}
# A figure follows these. The others only hold or do not.
FIGURED = frozenset(
    {TEAM, CONSIST, "behind", *(state for state, name in NAMES.items() if name.endswith(":"))}
)


def read(state: State, unit: Unit, dormant_group: bool, camouflaged_group: bool) -> dict[str, int]:
    """Leaves out whatever a fresh unit has too."""
    own_turn = unit.side == state.mover and unit.at is not None and state.turn > 0
    found = {name: int(getattr(unit, name)) for name in (*_LASTING, *(_OF_THE_TURN if own_turn else ()))}
    if state.phase == "fire":
        found |= {"spent": 0, "strayed": 0}
    found |= {_FIRED + weapon: count for weapon, count in unit.fired.items()}
    if unit.kind.role not in ("ogre", "train"):
        found[_LOST + TREADS] = unit.kind.figures.treads - unit.treads
    if unit.partial:
        found[_LOST + GUN] = unit.kind.weapons[GUN].count - unit.weapons[GUN]
    found |= {
        "on_track": unit.on_track and unit.kind.role != "mine",
        "engaged": unit.engaged and any(other.side != unit.side for other in state.stack(unit.at)),
        "recovers": unit.disabled == "fire" and not unit.turns_down,
        "bogged": unit.disabled == "terrain",
        "worn": unit.disabled == "worn",
        "stranded": unit.stuck and all(part.id != STUCK for part in parts_of(unit.kind)),
        "wet": unit.wet and unit.at is not None and not (unit.berth or state.ground.open_water[unit.at]),
        "revealed": not unit.hidden
        and state.setting.secrets
        and camouflage.starts_hidden(state, unit)
        and (camouflaged_group or unit.kind.role == "mine" or camouflage.is_plain(state, unit)),
        "released": dormant_group and not unit.dormant,
    }
    if unit.kind.role == "infantry" and unit.at is not None and state.phase == "fire" and not state.agenda:
        found[TEAM] = unit.team
    if unit.kind.role == "train":
        found |= _of_train(unit)
    kept = {name: int(value) for name, value in found.items() if value}
    return kept | ({"next_speed": unit.next_pace} if unit.next_pace != unit.pace else {})


def write(play: Play, unit: Unit, states: Mapping[str, int]) -> None:
    """All but a train's states and the teams, which are about several units."""
    turn = play.state.turn
    for name in (*_OF_THE_TURN, *_LASTING):
        if name in states:
            setattr(unit, name, type(getattr(unit, name))(max(0, states[name])))
    unit.fired = {arm: count for arm in unit.kind.arms if (count := states.get(_FIRED + arm, 0)) > 0}
    if states.get("revealed") and unit.kind.role != "dummy":
        play.reveal(unit)
    unit.dormant &= not states.get("released") or unit.side in play.state.setting.neutral
    if (lost := min(states.get(_LOST + TREADS, 0), unit.treads)) > 0 and unit.kind.role != "ogre":
        unit.treads -= lost
        play.events.append(e.Damaged(turn, RULE, unit.id, TREADS, lost, unit.treads))
    if unit.partial and (lost := min(states.get(_LOST + GUN, 0), unit.weapons[GUN])) > 0:
        unit.weapons = {**unit.weapons, GUN: unit.weapons[GUN] - lost}
        play.events.append(e.Damaged(turn, RULE, unit.id, GUN, lost, unit.weapons[GUN]))
    if unit.at is None:
        return
    unit.wet |= bool(states.get("wet")) and unit.kind.water is not None
    if states.get("recovers"):
        unit.turns_down = 0
    # These only say why a unit that starts disabled is so.
    if unit.disabled and (states.get("bogged") or states.get("worn")):
        unit.disabled = "worn" if states.get("worn") else "terrain"
        play.events.append(e.Disabled(turn, RULE, unit.id, unit.disabled))
    if states.get("stranded") and not unit.stuck:
        unit.stuck = True
        play.events.append(e.Stranded(turn, RULE, unit.id))


def write_train(unit: Unit, mate: Unit | None, states: Mapping[str, int], stats: Mapping[str, int]) -> None:
    speed, side = pace(stats.get("speed", 0)), states.get("behind", 0)
    unit.car = replace(
        unit.car,
        mate=mate.id if mate else None,
        leads=mate is None or not states.get(TRAILS),
        rear=bool(states.get("rear")),
        behind=unit.at + AROUND[side - 1] if unit.at is not None and 1 <= side <= len(AROUND) else None,
        pace=speed,
        next_pace=pace(max(0, states.get("next_speed", speed))),
        rolled=bool(states.get("rolled")),
        track=stats.get("track", 1),
        departs=stats.get("departs", 1),
    )


def damage(unit: Unit, structure: int) -> dict[str, int]:
    """For `Unit.damage`, of a unit that was built with so many structure points."""
    whole = {part.id: part.highest for part in parts_of(unit.kind)}
    left = {**unit.weapons, TREADS: unit.treads, "internal_missiles": unit.internal_missiles}
    lost = {part: whole[part] - left[part] for part in whole if part in left}
    lost |= {"structure": structure - unit.structure, DISABLED: bool(unit.disabled), STUCK: unit.stuck}
    return {part: int(count) for part, count in lost.items() if count > 0 and part in whole}


def _of_train(unit: Unit) -> dict[str, int]:
    car = unit.car
    offset = None if car.behind is None or unit.at is None else car.behind - unit.at
    return {
        CONSIST: min(unit.id, unit.mate or unit.id),
        TRAILS: not car.leads,
        "rear": car.rear,
        "rolled": car.rolled,
        "behind": AROUND.index(offset) + 1 if offset in AROUND else 0,
    }
