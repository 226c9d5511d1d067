"""Keeps the action in sight, at a size at which counters can be read."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from PySide6.QtCore import QPointF, QRectF

from ...engine.display import Screen, Spot
from ...engine.game import Status
from ...hexes.geometry import RADIUS
from ...maps.table import INCH
from ..mapview.shapes import point_of
from ..mapview.view import MapView
from . import ground

# The least zoom at which a counter's figures can be read, and the zoom that is then chosen.
_LEGIBLE, _CLOSE = 0.55, 2**-0.5
# A view draws back this far to show every counter, and further only for what must be in sight.
_WIDE = 0.36
# The least width that is shown of an open table, and the room that is left about its pieces.
_LEAST_SPAN, _ELBOW_ROOM = 36 * INCH, 2 * INCH


def _grown(area: QRectF, margin: float) -> QRectF:
    return area.adjusted(-margin, -margin, margin, margin)


def close_in(view: MapView, always: bool = False) -> None:
    if view.zoom >= _LEGIBLE and always:
        view.zoom_by(2)
    elif view.zoom < _LEGIBLE:
        across = view.viewport().width() / _grown(view.extent, RADIUS / 4).width()
        view.set_zoom(across if _LEGIBLE <= across < _CLOSE else _CLOSE)


def shows_all(view: MapView) -> bool:
    return view.visible_area().contains(view.extent)


def follow(view: MapView, spots: Collection[Spot]) -> None:
    """Scrolls no further than it must, and never changes the zoom."""
    _show(view, ground.around(spots))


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
    area = ground.around(wanted)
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


def _inland(view: MapView, point: QPointF, margin: float = RADIUS) -> QPointF:
    """The nearest centre for the view that wastes no room beyond the map's edge."""
    board, half = _grown(view.extent, margin), view.visible_area().size() / 2
    across, down = min(half.width(), board.width() / 2), min(half.height(), board.height() / 2)
    return QPointF(
        min(max(point.x(), board.left() + across), board.right() - across),
        min(max(point.y(), board.top() + down), board.bottom() - down),
    )


def _play_area(view: MapView, screen: Screen) -> QRectF:
    """The part of an open table that the pieces take up; all of it while there are none."""
    table = view.extent
    # A card at the far edge would make every die small, so it counts only when it can be played.
    spots = [each.at for each in screen.tokens if each.ready or not each.body or each.body.blueprint]
    return _grown(ground.around(spots), _ELBOW_ROOM).intersected(table) if spots else table


def _fitting(view: MapView, area: QRectF) -> float:
    room = view.viewport().size()
    return 0.98 * min(room.width() / area.width(), room.height() / area.height())


def _frame(view: MapView, area: QRectF) -> None:
    room = view.viewport().size()
    wide, deep = max(area.width(), _LEAST_SPAN) + 2 * _ELBOW_ROOM, area.height() + 2 * _ELBOW_ROOM
    view.set_zoom(min(room.width() / wide, room.height() / deep))
    view.look_at(_inland(view, area.center(), 0))


class Camera:
    """Follows the bots' play, and brings a person's units into view as each phase begins."""

    def __init__(self, view: MapView) -> None:
        self._view = view
        # Where a bot has just done something.
        self.sights: list[Spot] = []
        # The turn, side and heading that a person last had before them.
        self._moment: tuple[int, str | None, str] = (0, None, "")
        self._held: tuple[str, ...] = ()
        # The zoom that it chose and, on an open table, the pieces that it saw. It leaves another zoom alone.
        self._zoom: float | None = None
        self._pieces = QRectF()
        self._subject: object = None

    def reset(self) -> None:
        self._moment, self.sights = (0, None, ""), []
        self._zoom, self._pieces, self._subject = None, QRectF(), None
        self._view.fit()

    def watch_table(self, screen: Screen) -> None:
        """Keeps all the pieces of an open table in sight, as large as they can be."""
        view, area = self._view, _play_area(self._view, screen)
        if area in (self._pieces, view.extent):
            return
        if self._zoom is None or (self._zoom == view.zoom and not view.visible_area().contains(area)):
            _frame(view, area)
            self._zoom = view.zoom
        self._pieces = area

    def aim(self, status: Status, screen: Screen, acting: bool) -> None:
        if ground.is_open(self._view):
            if status.turn:
                self.watch_table(screen)
        elif acting and screen.focus:
            self._frame_focus(status, screen)
        elif acting and status.turn:
            if not self._moment[0]:
                close_in(self._view)
            moment = status.turn, status.side, screen.heading
            entering = bool(screen.in_hand) and not any(token.selected for token in screen.tokens)
            attend(self._view, screen, moment != self._moment or (entering and screen.in_hand != self._held))
            self._moment, self._held = moment, screen.in_hand
        elif self.sights:
            follow(self._view, self.sights)
        self.sights = []

    def _frame_focus(self, status: Status, screen: Screen) -> None:
        """Once for each unit in hand, so that the map stays still while its orders are given."""
        view, subject = self._view, (status.turn, screen.heading, screen.in_hand or screen.focus)
        is_new, self._subject = subject != self._subject, subject
        if not is_new:
            return
        needed = _grown(ground.around(screen.focus), RADIUS)
        whole = needed.united(_grown(ground.around([each.at for each in screen.tokens]), RADIUS))
        area = whole if _fitting(view, whole) >= _WIDE else needed
        zoom = min(_fitting(view, area), _CLOSE if area is whole else _LEGIBLE)
        if self._zoom not in (None, view.zoom):
            _show(view, needed)
        elif not view.visible_area().contains(area) or view.zoom < zoom * _CLOSE:
            view.set_zoom(zoom)
            view.look_at(_inland(view, area.center()))
            self._zoom = view.zoom

    def switch(self, screen: Screen) -> None:
        if shows_all(self._view) and ground.is_open(self._view):
            _frame(self._view, _play_area(self._view, screen))
            self._zoom = self._view.zoom
        elif shows_all(self._view):
            close_in(self._view, always=True)
            attend(self._view, screen, new_phase=True)
        else:
            self._view.fit()

    def centre_on_selection(self, screen: Screen) -> Spot | None:
        """For a unit that is off the map, on the hexes by which it may come on."""
        spots: Sequence[Spot] = [token.at for token in screen.tokens if token.selected] or sorted(
            screen.highlights
        )
        if not (spots and screen.in_hand):
            return None
        middle = ground.around(spots).center()
        at = min(spots, key=lambda each: (point_of(each) - middle).manhattanLength())
        if ground.is_open(self._view):
            follow(self._view, [at])
        elif not (screen.focus or shows_all(self._view)):
            self._view.look_at(_inland(self._view, point_of(at)))
        return at
