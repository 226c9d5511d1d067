"""Keeps the action in sight, at a size at which counters can be read."""

from __future__ import annotations

from collections.abc import Collection

from PySide6.QtCore import QPointF, QRectF

from ...engine.display import Screen
from ...engine.game import Status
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
    _show(view, rect_of(bounds(hexes)))


def _show(view: MapView, area: QRectF) -> None:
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
    if new_phase:
        # Of an area wider or taller than the view, such as a map's edge, as much as one scroll shows.
        if area.width() > visible.width():
            area.setLeft(visible.center().x())
            area.setWidth(1)
        if area.height() > visible.height() - 2 * RADIUS:
            area.setTop(visible.center().y())
            area.setHeight(1)
        _show(view, area)
        visible = view.visible_area()
    if not any(visible.contains(point_of(at)) for at in wanted):
        follow(view, [min(wanted, key=lambda at: (point_of(at) - visible.center()).manhattanLength())])


def _inland(view: MapView, point: QPointF) -> QPointF:
    """The nearest centre for the view that wastes no room beyond the map's edge."""
    board, half = rect_of(view.hexmap.frame.box.grown(RADIUS)), view.visible_area().size() / 2
    across, down = min(half.width(), board.width() / 2), min(half.height(), board.height() / 2)
    return QPointF(
        min(max(point.x(), board.left() + across), board.right() - across),
        min(max(point.y(), board.top() + down), board.bottom() - down),
    )


class Camera:
    """Follows the bots' play, and brings a person's units into view as each phase begins."""

    def __init__(self, view: MapView) -> None:
        self._view = view
        # Where a bot has just done something.
        self.sights: list[Hex] = []
        # The turn, side and heading that a person last had before them.
        self._moment: tuple[int, str | None, str] = (0, None, "")
        self._held: tuple[str, ...] = ()

    def reset(self) -> None:
        self._moment, self.sights = (0, None, ""), []
        self._view.fit()

    def aim(self, status: Status, screen: Screen, acting: bool) -> None:
        if acting and status.turn:
            if not self._moment[0]:
                close_in(self._view)
            moment = status.turn, status.side, screen.heading
            entering = bool(screen.in_hand) and not any(token.selected for token in screen.tokens)
            attend(self._view, screen, moment != self._moment or (entering and screen.in_hand != self._held))
            self._moment, self._held = moment, screen.in_hand
        elif self.sights:
            follow(self._view, self.sights)
        self.sights = []

    def switch(self, screen: Screen) -> None:
        if shows_all(self._view):
            close_in(self._view, always=True)
            attend(self._view, screen, new_phase=True)
        else:
            self._view.fit()

    def centre_on_selection(self, screen: Screen) -> Hex | None:
        """For a unit that is off the map, on the hexes by which it may come on."""
        hexes = [token.at for token in screen.tokens if token.selected] or sorted(screen.highlights)
        if not (hexes and screen.in_hand):
            return None
        middle = rect_of(bounds(hexes)).center()
        at = min(hexes, key=lambda each: (point_of(each) - middle).manhattanLength())
        if not shows_all(self._view):
            self._view.look_at(_inland(self._view, point_of(at)))
        return at
