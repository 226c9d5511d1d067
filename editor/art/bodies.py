"""Pieces that are drawn as the things themselves. This is the one place that lists them."""

from __future__ import annotations

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPainterPath

from ..engine.display import Body, Counter
from ..model.diceland.dice import Die
from ..model.tabletop import INCH
from ..rulesets.diceland import geometry
from ..rulesets.diceland.kinds import ARMOR, POST_ARMOR
from .diceland.above import draw_die
from .diceland.look import Look
from .diceland.post import draw_post
from .motif import polygon


def draw_body(painter: QPainter, body: Body, counter: Counter, ink_saving: bool = False) -> None:
    """About the origin, in scene units. The counter gives its colour and its picture."""
    left = dict(body.left)
    if isinstance(body.blueprint, Die):
        look = Look(body.blueprint, body.name, counter.title, counter.silhouette, counter.colour)
        draw_die(painter, QPointF(), INCH, look.worn(left), body.face, body.heading, ink_saving)
    else:
        armor = left.get(ARMOR, POST_ARMOR)
        draw_post(painter, QPointF(), INCH, counter.colour, body.heading, armor, body.name, ink_saving)


def outline(body: Body) -> QPainterPath:
    lie = geometry.Lie(0, 0, body.heading, body.face)
    rim = (
        geometry.rim(lie, body.blueprint.edge) if isinstance(body.blueprint, Die) else geometry.card_rim(lie)
    )
    return polygon((x * INCH, y * INCH) for x, y in rim)


def reach(body: Body) -> float:
    """It stays within so far of its middle, shadow included, however it is turned."""
    if isinstance(body.blueprint, Die):
        return 1.12 * geometry.radius(body.blueprint.edge) * INCH
    return 0.65 * geometry.CARD_WIDTH * INCH
