"""Record sheets, and the count of survivors."""

from __future__ import annotations

from collections.abc import Collection

from ....engine.display import Gauge, Sheet, SheetRow
from ....engine.places import Place
from ..kinds import INTERNAL_MISSILES, TREADS
from ..state import State
from ..unit import Unit
from .pieces import part_name, side_of

_FATES = {"waiting": "yet to enter", "escaped": "escaped", "destroyed": "destroyed", "captured": "captured"}


def sheets(view: State, aimed: Collection[Place]) -> tuple[Sheet, ...]:
    """An Ogre that is aimed at comes first, and those off the map last."""
    ogres = [unit for unit in view.units.values() if unit.kind.role == "ogre" or unit.partial]
    ogres.sort(key=lambda ogre: (ogre.at not in aimed, ogre.at is None))
    return tuple(_sheet(view, ogre) for ogre in ogres)


def survivors(view: State) -> tuple[Gauge, ...]:
    """What each side has left at the end, counting each squad."""
    gauges = []
    for side in view.setting.scenario.sides:
        force = [unit for unit in view.roster() if unit.side == side.id]
        whole = sum(unit.count for unit in force)
        left = sum(unit.count for unit in force if unit.fate not in ("destroyed", "captured"))
        gauges.append(
            Gauge(f"{side.name}: survivors", f"{left} of {whole}", left / max(whole, 1), side.colour)
        )
    return tuple(gauges)


def _sheet(view: State, ogre: Unit) -> Sheet:
    kind, side = ogre.kind, side_of(view, ogre.side)
    firing = (view.phase == "fire" or view.melee is not None) and view.side == ogre.side
    rows = [
        SheetRow(
            weapon.name,
            f"{weapon.attack}/{weapon.range}" + ("" if ogre.partial else f"  D{weapon.defense}"),
            weapon.count,
            ogre.weapons[weapon.id],
            ogre.fired.get(weapon.id, 0) if firing else 0,
        )
        for weapon in kind.weapons.values()
    ]
    if missiles := kind.figures.internal_missiles:
        rows.append(SheetRow(part_name(ogre, INTERNAL_MISSILES), "", missiles, ogre.internal_missiles))
    bands = tuple(f"M{move}" for move in range(1, kind.move + 1))
    rows.append(
        SheetRow(part_name(ogre, TREADS), f"Move {ogre.speed}", kind.figures.treads, ogre.treads, bands=bands)
    )
    state = _FATES[ogre.fate] if ogre.at is None else f"in {view.ground.label(ogre.at)}"
    return Sheet(str(ogre.id), ogre.name, f"{side.name}, {state}", side.colour, tuple(rows))
