"""One seat's choice of player: a person here, a person by file, or a bot with its settings."""

from __future__ import annotations

from collections.abc import Mapping

from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFormLayout,
    QGridLayout,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from ...engine.bots import BotProfile, profile, read_name, write_name
from ...engine.match import DEFAULT_BOT
from ...engine.ruleset import Ruleset
from ...model.errors import InputError
from ...model.forces import Side
from .. import theme
from ..labels import label, tooltip

# No bot has these names.
HERE, BY_FILE = "", " by file"
_PEOPLE = {
    HERE: ("A person", "account", "Plays at this screen."),
    BY_FILE: ("A person, by file", "email-outline", "Plays elsewhere. You send each other the saved game."),
}
_STANDARD = QDialogButtonBox.StandardButton


class SettingsDialog(QDialog):
    def __init__(self, parent: QWidget, bot: str, about: BotProfile, values: Mapping[str, float]) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"The {bot} bot")
        self.boxes: dict[str, QDoubleSpinBox] = {}
        self._about = about
        form = QFormLayout()
        for each in about.settings:
            box = self.boxes[each.id] = QDoubleSpinBox(decimals=0 if each.whole else 2)
            box.setObjectName(f"setting:{each.id}")
            box.setAccessibleName(each.name)
            box.setRange(each.lowest, each.highest)
            box.setSingleStep(1 if each.whole or each.highest > 10 else 0.1)
            box.setValue(values.get(each.id, each.default))
            name = label(each.name)
            for part in (name, box):
                part.setToolTip(tooltip(each.help, f"Usually {each.default:g}."))
            form.addRow(name, box)
        buttons = QDialogButtonBox(_STANDARD.Ok | _STANDARD.Cancel | _STANDARD.RestoreDefaults)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        buttons.button(_STANDARD.RestoreDefaults).clicked.connect(self._restore)
        column = QVBoxLayout(self)
        column.setSpacing(12)
        column.addWidget(label(about.help, "muted", wrap=True))
        column.addLayout(form)
        column.addWidget(buttons)

    def _restore(self) -> None:
        for each in self._about.settings:
            self.boxes[each.id].setValue(each.default)


class SeatBox(QWidget):
    def __init__(self, side: Side, ruleset: Ruleset, player: str) -> None:
        super().__init__()
        self._ruleset = ruleset
        # By bot.
        self._values: dict[str, Mapping[str, float]] = {}
        self.box = QComboBox()
        self.box.setObjectName(f"seat:{side.id}")
        self.box.setAccessibleName(side.name)
        self.box.setToolTip("Who plays this side: a person here, a person by file, or a bot")
        self.box.setMaxVisibleItems(20)
        for key, (name, icon, _) in _PEOPLE.items():
            self.box.addItem(theme.icon(icon), name, key)
        for bot in sorted(ruleset.bots, key=lambda bot: bot != DEFAULT_BOT):
            self.box.addItem(theme.icon("robot"), f"The {bot} bot", bot)
        self.settings = QPushButton("Settings…", autoDefault=False)
        self.settings.setObjectName(f"settings:{side.id}")
        self.settings.setToolTip("Adjust how this bot plays")
        self.settings.clicked.connect(self._adjust)
        self.about = label(role="muted", wrap=True)
        self.about.setObjectName(f"about:{side.id}")
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(0, 1)
        grid.addWidget(self.box, 0, 0)
        grid.addWidget(self.settings, 0, 1)
        grid.addWidget(self.about, 1, 0, 1, 2)
        if player not in _PEOPLE:
            try:
                player, values = read_name(ruleset, player)
                self._values[player] = values
            except InputError:
                player = DEFAULT_BOT
        self.box.setCurrentIndex(max(self.box.findData(player), 0))
        self.box.currentIndexChanged.connect(self._present)
        self._present()

    @property
    def player(self) -> str:
        """HERE, BY_FILE, or a bot's name with its settings."""
        chosen: str = self.box.currentData()
        return (
            chosen if chosen in _PEOPLE else write_name(self._ruleset, chosen, self._values.get(chosen, {}))
        )

    def _present(self) -> None:
        chosen = self.box.currentData()
        about = BotProfile(_PEOPLE[chosen][2]) if chosen in _PEOPLE else profile(self._ruleset, chosen)
        changed = self.player.partition(":")[2].replace(",", ", ")
        self.about.setText(about.help + (f" Changed: {changed}." if changed else ""))
        self.settings.setEnabled(bool(about.settings))

    def _adjust(self) -> None:
        bot = self.box.currentData()
        dialog = SettingsDialog(self, bot, profile(self._ruleset, bot), self._values.get(bot, {}))
        if dialog.exec():
            self._values[bot] = {name: box.value() for name, box in dialog.boxes.items()}
            self._present()
        dialog.deleteLater()


def seated(boxes: Mapping[str, SeatBox]) -> tuple[dict[str, str], tuple[str, ...]]:
    """The bots by seat, and the seats that play by file."""
    bots = {seat: box.player for seat, box in boxes.items() if box.player not in _PEOPLE}
    return bots, tuple(seat for seat, box in boxes.items() if box.player == BY_FILE)


def fault(boxes: Mapping[str, SeatBox]) -> str:
    players = [box.player for box in boxes.values()]
    return "A game by file needs a person at this screen too." * (BY_FILE in players and HERE not in players)
