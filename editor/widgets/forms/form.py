"""Controls bound to paths in a scenario. Each is named after its path, which is how focus finds it again."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QCheckBox,
    QColorDialog,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from ...edits.paths import Path, appended, removed, replaced, value_at
from ...engine.survey import Survey
from ...model.scenario import Scenario
from ..document import Document
from ..labels import caption, label, tooltip
from ..theme import colour_chip, icon
from ..toolbox import Toolbox
from .controls import Ask, Choice, DropDown, FormDropDown, NumberBox
from .hints import hint
from .layout import column, row

Widget = TypeVar("Widget", bound=QWidget)
Made = TypeVar("Made")

# How the user has arranged each document's forms. It outlives the forms, and is never saved.
_ARRANGED: WeakKeyDictionary[Document, dict[object, Any]] = WeakKeyDictionary()


def name_of_path(path: Path) -> str:
    return ".".join(map(str, path))


class Form:
    """A form is built afresh after each change, except while the user is typing in it."""

    def __init__(self, document: Document, toolbox: Toolbox) -> None:
        self.document = document
        self.toolbox = toolbox
        self.rules = document.rules
        self.typing = False
        self._live: list[Callable[[], None]] = []
        self._survey: Survey | None = None
        self._made: dict[object, Any] = {}

    @property
    def scenario(self) -> Scenario:
        return self.document.committed

    @property
    def survey(self) -> Survey:
        if self._survey is None or self._survey.scenario is not self.scenario:
            self._survey = Survey(self.scenario, self.rules)
        return self._survey

    def plays(self, field: str) -> bool:
        """Whether the rule set plays a field such as `Group.dormant`. If not, the form leaves it out."""
        return field not in self.rules.omits

    def get(self, path: Path) -> Any:
        return value_at(self.scenario, path)

    def set(self, path: Path, value: Any, what: str) -> None:
        self.document.commit(f"Change {what.lower()}", replaced(self.scenario, path, value))

    def type(self, path: Path, value: Any, what: str) -> None:
        """Like `set`, but a run of keystrokes is one undo step."""
        self.typing = True
        try:
            self.document.commit(f"Change {what.lower()}", replaced(self.scenario, path, value), merge=path)
        finally:
            self.typing = False

    def refresh(self) -> None:
        for update in self._live:
            update()

    def watch(self, update: Callable[[], None]) -> None:
        """Runs it now, and after each change that does not rebuild the form."""
        update()
        self._live.append(update)

    def once(self, make: Callable[[Form], Made]) -> Made:
        """For a long list of choices that many rows share."""
        if make not in self._made:
            self._made[make] = make(self)
        return self._made[make]  # type: ignore[no-any-return]

    def recall(self, path: Path, otherwise: Any = None) -> Any:
        """What `remember` was last told about this control of the selected item."""
        return _ARRANGED.get(self.document, {}).get((self.document.selection, path), otherwise)

    def remember(self, path: Path, value: object) -> None:
        _ARRANGED.setdefault(self.document, {})[self.document.selection, path] = value

    def named(self, widget: Widget, path: Path, what: str, help: str = "") -> Widget:
        widget.setObjectName(name_of_path(path))
        widget.setAccessibleName(what)
        # A picture is explained by its name.
        is_picture = isinstance(widget, QToolButton) and not widget.text()
        widget.setToolTip(tooltip(help) or tooltip(what, "" if is_picture else hint(what, path)))
        return widget

    def live(self, text: Callable[[], str], role: Callable[[], str] = lambda: "muted") -> QWidget:
        """A note that keeps up with typing."""
        widget = label(wrap=True)

        def update() -> None:
            widget.setText(text())
            widget.setProperty("role", role())
            widget.style().polish(widget)

        self.watch(update)
        return widget

    def warning(self, text: Callable[[], str]) -> QWidget:
        """A live note that takes no room while it has nothing to say."""
        widget = label("", "error", wrap=True)

        def update() -> None:
            widget.setText(text())
            # Showing it before it has a parent would open a window.
            if widget.parent() or not widget.text():
                widget.setVisible(bool(widget.text()))

        self.watch(update)
        return widget

    def text(self, path: Path, what: str, placeholder: str = "") -> QWidget:
        box = QLineEdit(self.get(path))
        box.setCursorPosition(0)
        box.setPlaceholderText(placeholder)
        box.textEdited.connect(lambda text: self.type(path, text, what))
        return self.named(box, path, what)

    def prose(self, path: Path, what: str, placeholder: str) -> QWidget:
        box = QPlainTextEdit(self.get(path))
        box.setPlaceholderText(placeholder)
        box.setTabChangesFocus(True)
        box.setFixedHeight(box.fontMetrics().lineSpacing() * 5 + 12)
        box.textChanged.connect(lambda: self.type(path, box.toPlainText(), what))
        return self.named(box, path, what)

    def number(
        self,
        path: Path,
        what: str,
        lowest: float,
        highest: float,
        decimals: int = 0,
        value: float | None = None,
    ) -> NumberBox:
        """Give `value` where the path may not exist yet, as for a figure still at its default."""
        box = NumberBox(self.get(path) if value is None else value, lowest, highest, decimals)
        box.valueChanged.connect(lambda: self.type(path, box.number, what))
        return self.named(box, path, what)

    def pick(
        self,
        path: Path,
        what: str,
        choices: Sequence[Choice],
        current: object,
        picked: Callable[[Any], None],
        snug: bool = False,
    ) -> DropDown:
        def choose() -> None:
            value, before = box.value, self.scenario
            if value != current:
                picked(value)
                # The user may have cancelled a question that the choice led to.
                if self.scenario is before and isinstance(value, Ask):
                    box.setCurrentIndex(shown)

        box = FormDropDown(choices, current, snug)
        shown = box.currentIndex()
        box.activated.connect(choose)
        self.named(box, path, what)
        # The choice may be cut short in a narrow form.
        box.setToolTip(tooltip(f"{what}: {box.currentText()}", hint(what, path)))
        return box

    def choice(self, path: Path, what: str, choices: Sequence[Choice], snug: bool = False) -> QWidget:
        return self.pick(path, what, choices, self.get(path), lambda value: self.set(path, value, what), snug)

    def check(
        self, path: Path, what: str, on: bool, toggled: Callable[[bool], None], help: str = ""
    ) -> QWidget:
        box = QCheckBox(caption(what))
        box.setChecked(on)
        box.clicked.connect(lambda: toggled(box.isChecked()))
        return self.named(box, path, what, help)

    def colour(self, path: Path, what: str) -> QWidget:
        def choose() -> None:
            chosen = QColorDialog.getColor(QColor(self.get(path)), button.window(), what)
            if chosen.isValid():
                self.set(path, chosen.name(), what)

        button = QToolButton()
        button.setIcon(colour_chip(self.get(path)))
        button.clicked.connect(choose)
        return self.named(button, path, what)

    def button(self, path: Path, text: str, picture: str, run: Callable[[], None], help: str = "") -> QWidget:
        button = QPushButton(icon(picture), caption(text))
        button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        button.clicked.connect(lambda: run())
        return self.named(button, path, text, help)

    def tool(self, path: Path, what: str, picture: str, run: Callable[[], None]) -> QWidget:
        button = QToolButton()
        button.setIcon(icon(picture))
        button.setAutoRaise(True)
        button.clicked.connect(lambda: run())
        return self.named(button, path, what)

    def adder(self, path: Path, what: str, make: Callable[[], object], help: str = "") -> QWidget:
        def add() -> None:
            self.document.commit(f"Add {what}", appended(self.scenario, path, make()))

        return self.button((*path, "add"), f"Add {what}", "plus", add, help)

    def remover(self, path: Path, what: str) -> QWidget:
        def remove() -> None:
            self.document.commit(f"Remove {what}", removed(self.scenario, path))

        return self.tool((*path, "remove"), f"Remove {what}", "close", remove)

    def fold(
        self, path: Path, build: Callable[[], QWidget], title: str = "More options", in_use: bool = False
    ) -> QWidget:
        """A disclosure whose content is built only once it is open. It starts open if that is `in_use`."""
        button = QToolButton()
        button.setText(caption(title))
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        button.setAutoRaise(True)
        whole = column(row(self.named(button, path, title)))
        content: list[QWidget] = []

        def show(opened: bool) -> None:
            button.setProperty("folded", not opened)
            button.setIcon(icon("chevron-down" if opened else "chevron-right"))
            if opened and not content and (layout := whole.layout()):
                content.append(build())
                layout.addWidget(content[0])
            if content:
                content[0].setVisible(opened)
                self.remember(path, opened)

        show(self.recall(path, in_use))
        button.clicked.connect(lambda: show(not content or content[0].isHidden()))
        return whole
