"""Rule 13.04. A mine goes off under either side."""

from __future__ import annotations

from ....engine.places import Place, hex_of
from ....hexes import Hexside
from ..events import DamageRolled, MineTried
from ..kinds import CONSTANTS
from ..play import Play
from ..state import State
from ..unit import Unit
from . import damage

RULE = "13.04"


def lying(state: State, start: Place | None, to: Place, wet: bool) -> list[Unit]:
    """The mines that a unit could set off by this step, those on the road first."""
    mines = [unit for unit in state.units.values() if unit.at == to and unit.kind.role == "mine"]
    if not mines:
        return mines
    if start is None:
        by_road = bool(state.ground.ways_off[to])
    else:
        by_road = not wet and bool(state.map.links_now(Hexside.between(hex_of(start), hex_of(to))))
    on_road = [mine for mine in mines if by_road and _is_on_road(state, mine)]
    return on_road + [mine for mine in mines if not _is_on_road(state, mine)]


def trip(play: Play, unit: Unit, mine: Unit) -> None:
    """Only one mine is tried each time a unit enters the hex."""
    state, at, ogre = play.state, mine.at, unit.kind.role == "ogre"
    assert at is not None
    on_road = _is_on_road(state, mine)
    roll = None if on_road else play.dice.roll()
    exploded = roll is None or roll >= (CONSTANTS.mine_roll_ogre if ogre else CONSTANTS.mine_roll)
    play.reveal(mine)
    play.events.append(MineTried(state.turn, RULE, unit.id, mine.id, at, roll, exploded))
    if not exploded:
        return
    by = state.rival(unit.side) if mine.side == unit.side else mine.side
    play.obliterate(mine, by, RULE)
    if ogre:
        lost = play.dice.roll()
        play.events.append(DamageRolled(state.turn, RULE, unit.id, (lost,)))
        play.lose_treads(unit, lost, by, RULE)
    else:
        play.suffer([unit], "D" if unit.kind.role == "infantry" else "X", by, RULE)
    if on_road:
        for span in list(state.ground.spans.values()):
            if span.across is not None and at in span.places:
                damage.fell(play, span, RULE)
    if on_road or (at, None) in state.ground.spans:
        damage.cut(play, at, RULE)


def _is_on_road(state: State, mine: Unit) -> bool:
    return mine.on_track and mine.at is not None and state.ground.has_road(mine.at)
