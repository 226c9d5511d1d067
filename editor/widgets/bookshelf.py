"""The library's scenarios for one game, as covers under headings. The maps on them are drawn in idle time."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QFont, QHideEvent, QImage, QPainter, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from ..art.canvas import blank_image, painting
from ..art.counters import draw_counter
from ..engine.display import Counter
from ..maps.assemble import assemble
from ..model import library
from ..model.contents import Title, contents
from ..model.forces import Unit
from ..model.layout import Layout
from ..model.problems import counted
from ..model.scenario import Scenario
from ..model.tabletop import Tabletop
from ..model.variants import setups
from ..rulesets import ruleset
from . import faces
from .docks.tiles import Tiles
from .labels import tooltip
from .thumbnails import scenario_thumbnail, thumbnail_in_steps

# The setting that holds the game whose shelves were last looked at.
LAST_GAME = "start/game"
_PICTURE = QSize(360, 360)
_NARROWEST, _WIDEST = 108, 190
_PAD = 5
# Each map is drawn in this many parts each way, with the window's events seen to between them.
_PARTS = 4
_MUTED = 0.7
# Shared by all windows; the library has few maps.
_Surface = Layout | Tabletop
_drawn: dict[_Surface, QImage] = {}


@dataclass(frozen=True, slots=True)
class _Cover:
    scenario: Scenario
    counters: tuple[Counter, ...]
    note: str

    @property
    def surface(self) -> _Surface:
        return self.scenario.tabletop or self.scenario.map


def _cover(title: Title) -> _Cover:
    scenario = library.scenario(title.id)
    rules = ruleset(scenario.ruleset).for_scenario(scenario)
    pairs = zip(scenario.sides, title.cover, strict=False)
    counters = (faces.face(rules, Unit(id=kind, type=kind), side.colour) for side, kind in pairs)
    return _Cover(scenario, tuple(counters), counted(len(setups(scenario)), "set-up"))


@lru_cache(maxsize=128)
def _picture(layout: _Surface | None, counters: tuple[Counter, ...], side: int, ratio: float) -> QImage:
    """The counters, over the map if that has been drawn."""
    pixels = round(side * ratio)
    image = blank_image(pixels, pixels)
    with painting(image) as painter:
        if layout is not None:
            small = _drawn[layout].scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
            painter.drawImage(0, 0, small)
        painter.scale(ratio, ratio)
        size = side * 0.4
        left = (side - len(counters) * (size + 4)) / 2 + 2
        for number, counter in enumerate(counters):
            draw_counter(painter, QRectF(left + number * (size + 4), side - size - 3, size, size), counter)
    return image


class Bookshelf(Tiles):
    def __init__(self) -> None:
        super().__init__("Library scenarios", _PICTURE)
        # By row; a heading has none.
        self.covers: list[_Cover | None] = []
        self._game, self._longest = "", 1
        self._work: Iterator[None] = iter(())
        self._idle = QTimer(self)
        self._idle.timeout.connect(self._draw_some)
        self.setItemDelegate(_Painter(self))
        self.setMouseTracking(True)

    def show_game(self, game: str) -> None:
        if game != self._game:
            self._game, self._longest = game, 1
            self.covers.clear()
            self.fill([])
            if self.isVisible():
                self._show()

    def is_drawn(self) -> bool:
        return all(cover.surface in _drawn for cover in self.covers if cover)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._show()

    def _show(self) -> None:
        if not self.covers:
            self._stock()
        self._fit()
        self._idle.start(1)

    def hideEvent(self, event: QHideEvent) -> None:
        self._idle.stop()
        super().hideEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def _stock(self) -> None:
        for shelf in contents():
            titles = [title for title in shelf.titles if library.scenario(title.id).ruleset == self._game]
            if not titles:
                continue
            self._longest = max(self._longest, len(titles))
            QListWidgetItem(shelf.name, self).setFlags(Qt.ItemFlag.NoItemFlags)
            self._keys.append(None)
            self.covers.append(None)
            for title in titles:
                cover = _cover(title)
                scenario = cover.scenario
                variants = ", ".join(variant.name for variant in scenario.variants)
                item = QListWidgetItem(scenario.title, self)
                item.setToolTip(
                    tooltip(scenario.title, scenario.briefing, variants and f"Variants: {variants}")
                )
                item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, cover.note)
                self._keys.append(title.id)
                self.covers.append(cover)
        self._work = self._drawing()

    def _choose(self, item: QListWidgetItem) -> None:
        if self.covers[self.row(item)]:
            super()._choose(item)

    def _fit(self) -> None:
        """A shelf takes one row if it can. Room is left for the scroll bar, so the rows never flicker."""
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 6
        across = max(1, min(self._longest, room // _NARROWEST))
        width = min(room // across - 2 * self.spacing(), _WIDEST)
        line = self.fontMetrics().lineSpacing()
        for row, cover in enumerate(self.covers):
            self.item(row).setSizeHint(QSize(width, width + 3 * line) if cover else QSize(room, line + 8))
        # No taller than its shelves, so that on a large screen the boards follow on from them.
        self.doItemsLayout()
        self.setMaximumHeight(self.contentsSize().height() + 2 * (self.frameWidth() + _PAD))

    def _drawing(self) -> Iterator[None]:
        for cover in filter(None, self.covers):
            layout = cover.surface
            if isinstance(layout, Tabletop):
                _drawn[layout] = scenario_thumbnail(cover.scenario.changed(groups=()), _PICTURE)
            if layout in _drawn:
                continue
            for image in thumbnail_in_steps(assemble(cover.scenario.map), _PICTURE, _PARTS):  # noqa: B007
                yield
            _drawn[layout] = image
            self.viewport().update()

    def _draw_some(self) -> None:
        try:
            next(self._work)
        except StopIteration:
            self._idle.stop()
            self.viewport().update()


class _Painter(QStyledItemDelegate):
    def __init__(self, shelf: Bookshelf) -> None:
        super().__init__(shelf)
        self._shelf = shelf

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        shelf, cover = self._shelf, self._shelf.covers[index.row()]
        box = option.rect.adjusted(_PAD, _PAD, -_PAD, 0)
        painter.save()
        painter.setPen(shelf.palette().windowText().color())
        if cover is None:
            font = QFont(shelf.font())
            font.setBold(True)
            painter.setFont(font)
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, index.data())
        else:
            shelf.style().drawPrimitive(QStyle.PrimitiveElement.PE_PanelItemViewItem, option, painter, shelf)
            self._paint_cover(painter, box, cover)
        painter.restore()

    def _paint_cover(self, painter: QPainter, box: QRect, cover: _Cover) -> None:
        picture = QRectF(box.left(), box.top(), box.width(), box.width())
        layout = cover.surface if cover.surface in _drawn else None
        if layout is None:
            painter.fillRect(picture, self._shelf.palette().alternateBase())
        ratio = self._shelf.devicePixelRatioF()
        painter.drawImage(picture, _picture(layout, cover.counters, box.width(), ratio))
        flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
        words = box.adjusted(-2, box.width() + 2, 2, 0)
        used = painter.boundingRect(words, flags, cover.scenario.title)
        painter.drawText(words, flags, cover.scenario.title)
        painter.setOpacity(_MUTED)
        painter.drawText(words.adjusted(0, used.height(), 0, 0), flags, cover.note)
