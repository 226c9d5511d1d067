"""What the editor does differently on an open table: its tools, and turning and outlining what is chosen."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath

from ..art.table import line_path
from ..art.table import path_of as outline_of
from ..edits import tabletop
from ..edits.paths import path_of, value_at
from ..edits.tools.base import Tool
from ..edits.tools.table import ObstacleTool, TableEraser, TableRuler, TableSelect, TableStamp
from ..engine.card.tabletop import position
from ..engine.ruleset import UnitType
from ..hexes.geometry import Point
from ..hexes.pose import Pose
from ..maps.table import laid, obstacle_shape
from ..model.diceland.dice import Die
from ..model.forces import Unit
from ..model.problems import Where, capital
from ..model.tabletop import INCH, Lie
from .document import Document

_TURN, _GRIP = 15, 6
_PLAIN: dict[str, Tool] = {"obstacles": ObstacleTool(), "eraser": TableEraser(), "ruler": TableRuler()}


def table_tool(mode: str, document: Document) -> Tool | None:
    return (
        TableSelect(document.selection, partial(lie_of, document)) if mode == "select" else _PLAIN.get(mode)
    )


def table_stamp(group: str, model: Unit, kind: UnitType) -> Tool:
    return TableStamp(group, model, kind.name, sides_of(kind)[-1])


def sides_of(kind: UnitType | None) -> list[int]:
    """The faces that may be uppermost, from the lowest side number."""
    die = kind.blueprint if kind else None
    return (
        sorted(range(len(die.faces)), key=lambda face: die.faces[face].number)
        if isinstance(die, Die)
        else [0]
    )


def lie_of(document: Document, where: Where) -> Lie | None:
    scenario, path = document.committed, path_of(document.committed, where)
    if path and where.part == "unit":
        return document.rules.lie(scenario, value_at(scenario, path[:2]).side, value_at(scenario, path))
    if path and where.part == "obstacle":
        obstacle = value_at(scenario, path)
        return Lie(x=obstacle.x, y=obstacle.y, heading=obstacle.heading)
    return None


def turn_chosen(document: Document, pose: Pose) -> None:
    """A turn is a few degrees, and a flip brings up a die's next or previous side."""
    where, scenario = document.selection, document.committed
    if (lie := lie_of(document, where)) is None:
        return
    step = 1 if pose.turns < 3 else -1
    if not pose.mirrored:
        lie = lie.changed(heading=(lie.heading + step * _TURN) % 360)
    elif where.part == "unit":
        faces = sides_of(
            document.rules.catalogue.get(value_at(scenario, path_of(scenario, where) or ()).type)
        )
        lie = lie.changed(face=faces[(faces.index(lie.face) + step) % len(faces)] if lie.face in faces else 0)
    document.commit(f"Turn {where.part}", tabletop.placed(scenario, where, lie))


def chosen_outline(document: Document) -> QPainterPath:
    """Around the chosen obstacle, with its grip, or along the chosen throwing line."""
    where, table = document.selection, laid(document.scenario)
    path = path_of(document.scenario, where) if where.part in ("obstacle", "line") else None
    if not (table and path):
        return QPainterPath()
    chosen = value_at(document.scenario, path)
    if where.part == "line":
        return line_path(table, chosen)
    outline = outline_of(obstacle_shape(chosen))
    outline.addEllipse(QPointF(*tabletop.grip(chosen)) * INCH, _GRIP, _GRIP)
    return outline


def describe_point(document: Document, point: Point, piece: str) -> str:
    at, scenario = tabletop.inches(point), document.scenario
    where = tabletop.fixture_at(scenario, at)
    thing = (
        getattr(value_at(scenario, path_of(scenario, where) or ()), "name", "A throwing line")
        if where
        else ""
    )
    place = capital(position(*map(tabletop.snapped, at))) if tabletop.is_on(scenario, at) else ""
    return " · ".join(filter(None, (place, piece or thing)))
