"""A palette of counters, each with its price."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from ....edits.paths import Path
from ....edits.tools.pieces import Drop
from ....engine.accounts import Account
from ....engine.display import Counter
from ....engine.ruleset import UnitType
from ....hexes import Hex
from ....model.forces import Group, OwnZone, Unit
from ....model.problems import figure
from ... import faces
from ...describe import name_of
from ...labels import tooltip
from ..form import Form
from .dragging import CounterButton
from .gauge import balance, price_text

_ACROSS = 5
_PICTURE = 42


@dataclass(frozen=True, slots=True)
class Ware:
    path: Path
    name: str
    counter: Counter
    # The words under it, and the lines of its tooltip.
    tag: Callable[[], tuple[str, Sequence[str]]]
    add: Callable[[], None]
    drop: Callable[[], Drop] | None
    # How many the force has. Its list may be out of sight, and a click must be seen to work.
    held: Callable[[], int] = lambda: 0


def counters_of(kinds: Iterable[UnitType]) -> Iterator[tuple[UnitType, Unit]]:
    """Each type, in each size of counter."""
    for kind in kinds:
        for count in range(kind.most, 0, -1):
            yield kind, Unit(id=kind.id, type=kind.id, count=count)


def ware_path(path: Path, unit: Unit) -> Path:
    return (*path, "palette", unit.type, *[unit.count] * (unit.count > 1))


def price_tag(form: Form, kind: UnitType, unit: Unit, payer: Account | None) -> tuple[str, list[str]]:
    name = faces.unit_name(form.rules, unit)
    price = kind.price(payer.budget) if payer else None
    if payer is None or price is None:
        return "free", [name, "Free: no budget pays for it.", kind.help]
    cost = f"{name_of(form.rules.currencies, payer.budget.currency)}: {figure(price * unit.count)}"
    return price_text(price * unit.count), [name, cost, kind.help]


def drop_note(form: Form, group: Group, at: Hex, payer: Account | None) -> str:
    """What the budget would have left, and whether the player could have put it there."""
    zones = [group.zone, *(rule.zone for rule in group.constraints if isinstance(rule, OwnZone))]
    outside = (
        at in form.document.hexmap
        and not group.arrival
        and not any(at in form.document.zones.hexes(zone) for zone in zones)
    )
    lines = [balance(form.rules, payer) if payer else "", "Outside the force's set-up zone" * outside]
    return "\n".join(filter(None, lines))


def palette(form: Form, wares: Sequence[Ware]) -> QWidget:
    widget = QWidget()
    grid = QGridLayout(widget)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(0)
    for across in range(_ACROSS):
        grid.setColumnStretch(across, 1)
    for index, ware in enumerate(wares):
        grid.addWidget(_tile(form, ware), *divmod(index, _ACROSS))
    return widget


def _tile(form: Form, ware: Ware) -> QWidget:
    button = form.named(CounterButton(form.document, _PICTURE, ware.add, ware.drop), ware.path, ware.name)
    button.show_counter(ware.counter)
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
    button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    button.setMinimumWidth(_PICTURE + 2)

    def update() -> None:
        words, lines = ware.tag()
        button.setText(words)
        held = ware.held()
        button.show_badge(f"{held:,}" if held else "")
        button.setToolTip(tooltip(*lines, *[f"The force has {held:,}."] * bool(held)))

    form.watch(update)
    return button
