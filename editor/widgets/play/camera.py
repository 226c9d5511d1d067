"""Keeps the action in sight, at a size at which counters can be read."""

from __future__ import annotations

from collections.abc import Collection

from ...engine.display import Screen
from ...hexes import Hex
from ...hexes.geometry import RADIUS, bounds
from ..mapview.chunks import rect_of
from ..mapview.shapes import point_of
from ..mapview.view import MapView

# The least zoom at which a counter's figures can be read, and the zoom that is then chosen.
_LEGIBLE, _CLOSE = 0.55, 2**-0.5


def close_in(view: MapView, always: bool = False) -> None:
    if view.zoom >= _LEGIBLE and always:
        view.zoom_by(2)
    elif view.zoom < _LEGIBLE:
        across = view.viewport().width() / rect_of(view.hexmap.frame.box.grown(RADIUS / 4)).width()
        view.set_zoom(across if _LEGIBLE <= across < _CLOSE else _CLOSE)


def shows_all(view: MapView) -> bool:
    return view.visible_area().contains(rect_of(view.hexmap.frame.box))


def follow(view: MapView, hexes: Collection[Hex]) -> None:
    """Scrolls no further than it must, and never changes the zoom."""
    area = rect_of(bounds(hexes))
    if not view.visible_area().contains(area):
        view.ensureVisible(area.adjusted(0, -2 * RADIUS, 0, 2 * RADIUS), 0, 0)


def attend(view: MapView, screen: Screen, new_phase: bool) -> None:
    """In mid-phase the map stays still under the pointer, unless nothing to click is in sight."""
    visible = view.visible_area()
    chosen = [*screen.highlights, *(token.at for token in screen.tokens if token.selected)]
    wanted = chosen or [token.at for token in screen.tokens if token.ready]
    if not wanted:
        return
    area = rect_of(bounds(wanted))
    if new_phase and area.width() <= visible.width() and area.height() <= visible.height():
        follow(view, wanted)
    elif not any(visible.contains(point_of(at)) for at in wanted):
        follow(view, [min(wanted, key=lambda at: (point_of(at) - visible.center()).manhattanLength())])
