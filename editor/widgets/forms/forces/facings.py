"""Which way a unit and its turrets face."""

from __future__ import annotations

from functools import partial

from PySide6.QtWidgets import QWidget

from ....edits.paths import Path
from ....engine.faces import BEARINGS, COMPASS, facing_on_map
from ....engine.ruleset import UnitType
from ....model.forces import Unit
from ..controls import Choice
from ..form import Form
from ..layout import column, heading, note, table


def facings(form: Form, path: Path, kind: UnitType) -> QWidget:
    unit: Unit = form.get(path)

    def aim(turret: str, bearing: int) -> None:
        others = {name: old for name, old in form.get(path).turrets.items() if name != turret}
        form.set((*path, "turrets"), others | {turret: bearing} if bearing else others, "turret facing")

    frame = form.document.hexmap.frame
    compass: list[Choice] = [
        (facing, COMPASS[facing_on_map(frame, unit.changed(facing=facing))].capitalize())
        for facing in range(6)
    ]
    bearings: list[Choice] = [(bearing, name.capitalize()) for bearing, name in enumerate(BEARINGS)]
    here = (*path, "facing")
    store = partial(form.set, here, what="facing")
    body = ("Vehicle", form.pick(here, "Facing", compass, unit.facing or 0, store)) if unit.at else None
    turrets = (
        (
            each.name,
            form.pick(
                (*path, "turrets", each.id),
                f"Facing of the {each.name}",
                bearings,
                unit.turrets.get(each.id, 0),
                partial(aim, each.id),
            ),
        )
        for each in kind.turrets
    )
    return column(
        heading("Facing"),
        table(body, *turrets),
        note("Z and Shift+Z turn it on the map." if unit.at else "The player chooses which way it faces."),
    )
