"""The dice editor: a window with the net, the chosen face, the tracking card and the die's problems."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QCompleter,
    QFrame,
    QHBoxLayout,
    QScrollArea,
    QStackedWidget,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from ...edits.paths import Path
from ...model.problems import counted
from ...rulesets.diceland.faceedits import cleared
from ...rulesets.diceland.facewords import class_name
from ...rulesets.diceland.kinds import kinds
from ..forms.choices import named_choices
from ..forms.controls import NumberBox
from ..forms.flaws import FlawList
from ..forms.form import Form
from ..forms.layout import column, heading, note, row
from ..forms.popout import PopOut
from .dicebench import DieBench
from .dicecard import card_panel
from .diceface import FacePanel, class_id
from .diceviews import CardView, NetView

_SIZE = 1220, 670
_NET_HELP = (
    "Click a face or use the arrow keys. Type 1 to 8 to number it and go on to the next; the red dots "
    "follow. Enter goes to its figures."
)


def die_form(form: Form, path: Path) -> QWidget:
    """What Properties shows of it."""
    bench = DieBench(form, path)

    def edit() -> None:
        dialog = PopOut(net.window(), form, "Dice editor", lambda fresh: _Editor(DieBench(fresh, path)))
        room = dialog.screen().availableSize()
        dialog.resize(min(_SIZE[0], room.width() - 20), min(_SIZE[1], room.height() - 40))
        dialog.open()
        if larger := dialog.findChild(NetView):
            larger.setFocus()

    def state() -> str:
        if bench.flaws:
            return f"It has {counted(len(bench.flaws), 'problem')}."
        if bench.design.blueprint:
            return "The faces are this scenario's own."
        return "The stock faces are Hexwright's own. If you own the die, enter it."

    net = NetView(bench, edit)
    net.setFixedHeight(net.sizeHint().height())
    net.setCursor(Qt.CursorShape.PointingHandCursor)
    return column(
        heading("Die"),
        row(
            bench.button("edit", "Edit the die…", "open-in-new", edit, "Its faces, points and tracking card")
        ),
        form.live(state, lambda: "error" if bench.flaws else "muted"),
        bench.named(net, "preview", "Its net", "Click a face to edit it"),
    )


class _Editor(QWidget):
    def __init__(self, bench: DieBench) -> None:
        super().__init__()
        policy = self.sizePolicy()
        policy.setVerticalStretch(1)
        self.setSizePolicy(policy)
        top, net, face = _identity(bench), NetView(bench), FacePanel(bench)
        card, pictures, tabs = CardView(bench), QStackedWidget(), QTabWidget()
        pictures.addWidget(bench.named(net, "net", "The die's net", _NET_HELP))
        pictures.addWidget(bench.named(card, "card_picture", "Its tracking card"))
        pictures.setMinimumSize(380, 280)
        tabs.addTab(_scrolling(face), "Face")
        tabs.addTab(_scrolling(_padded(card_panel(bench))), "Tracking card")
        tabs.setFixedWidth(max(face.sizeHint().width() + 30, self.fontMetrics().averageCharWidth() * 76))
        bench.named(tabs, "tabs", "What to edit").setToolTip("")
        tabs.setTabToolTip(0, "The chosen face")
        tabs.setTabToolTip(1, "An Ogre's Weapons and treads")
        tabs.currentChanged.connect(lambda index: bench.remember("tab", index))
        hint = note(_NET_HELP)

        def update() -> None:
            with QSignalBlocker(tabs):
                tabs.setCurrentIndex(bench.recall("tab", 0))
            pictures.setCurrentWidget(card if tabs.currentIndex() and bench.die.card else net)

        bench.form.watch(update)
        left, middle, layout = QVBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(top)
        layout.addLayout(middle, 1)
        middle.addLayout(left, 1)
        left.addWidget(pictures, 1)
        left.addWidget(bench.show_if(hint, lambda: not tabs.currentIndex()))
        middle.addWidget(tabs)
        left.addWidget(
            FlawList(bench, "die", lambda: bench.flaws, lambda flaw, _: bench.visit(flaw), bench.put)
        )
        for key, by in ((Qt.Key.Key_PageUp, -1), (Qt.Key.Key_PageDown, 1)):
            self._bind(self, key, partial(face.step, by))
        for key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._bind(net, key, face.begin)

    @staticmethod
    def _bind(widget: QWidget, key: Qt.Key, run: Callable[[], None]) -> None:
        shortcut = QShortcut(QKeySequence(key), widget, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)
        shortcut.activated.connect(run)


def _padded(content: QWidget) -> QWidget:
    page = QWidget()
    layout = QVBoxLayout(page)
    layout.addWidget(content)
    layout.addStretch()
    return page


def _scrolling(page: QWidget) -> QWidget:
    area = QScrollArea()
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidgetResizable(True)
    area.setWidget(page)
    return area


def _identity(bench: DieBench) -> QWidget:
    """What belongs to the whole die."""

    def put(what: str, **changes: object) -> None:
        bench.put(bench.die.changed(**changes), what, typed=what)

    def rename(name: str) -> None:
        bench.put_design(bench.design.changed(name=name), "name", "name")

    family = bench.text(
        "class",
        "Its class, which a Call may ask for",
        lambda: class_name(bench.die.family),
        lambda name: put("class", family=class_id(name)) if name.strip() else None,
    )
    offers = QCompleter([class_name(each) for each in bench.classes], family)
    offers.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    offers.activated.connect(lambda name: put("class", family=class_id(name)))
    family.setCompleter(offers)
    edge = NumberBox(bench.die.edge, 0.5, 12, decimals=2)
    edge.setSingleStep(0.25)
    edge.valueChanged.connect(lambda: put("size", edge=edge.number))

    def show_edge() -> None:
        if edge.value() != bench.die.edge:
            with QSignalBlocker(edge):
                edge.setValue(bench.die.edge)

    bench.form.watch(show_edge)
    back = bench.button(
        "stock",
        "Back to stock",
        "restore",
        lambda: bench.put(bench.stock, "die to stock"),
        "Drop every change to the die",
    )
    bench.form.watch(lambda: back.setEnabled(bench.design.blueprint is not None))
    return row(
        "Name",
        bench.text("name", "Name", lambda: bench.design.name, rename),
        *_picture(bench),
        "Points",
        bench.number(
            "points",
            "What it costs, and what killing it scores",
            (1, 999),
            lambda: bench.die.points,
            lambda points: put("points", points=points),
        ),
        "Class",
        family,
        "Team",
        bench.text(
            "team",
            "An army that mixes teams has no +X",
            lambda: bench.die.team,
            lambda team: put("team", team=team),
        ),
        "Edge",
        bench.named(edge, "edge", "The length of an edge, in inches"),
        "in",
        bench.button(
            "clear",
            "Clear the faces",
            "eraser",
            lambda: bench.put(cleared(bench.die), "faces"),
            "Keep only the side numbers and red dots, to enter a die of your own",
        ),
        back,
    )


def _picture(bench: DieBench) -> tuple[str, QWidget] | tuple[()]:
    """A die that replaces a stock one keeps that one's picture."""
    stock = kinds()
    if bench.design.id in stock.types:
        return ()
    return "Picture", bench.pick(
        "picture",
        "Its silhouette. The faces stay as they are",
        named_choices(stock.types[each] for each in stock.dice),
        lambda: bench.design.like,
        lambda like: bench.put_design(bench.design.changed(like=like, blueprint=bench.die), "picture"),
    )
