"""How much of a budget is spent, as a bar and in words."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ....edits.paths import Path
from ....engine import accounts
from ....engine.accounts import Account
from ....engine.ruleset import Ruleset
from ....model.problems import figure, listed
from ...describe import name_of
from ...theme import colours
from ..form import Form
from ..layout import column, note
from .fields import survey_of

_GLYPHS = {
    Fraction(1, 2): "½",
    Fraction(1, 3): "⅓",
    Fraction(2, 3): "⅔",
    Fraction(1, 4): "¼",
    Fraction(3, 4): "¾",
}
_BAR = 9


def price_text(price: Fraction) -> str:
    whole, part = divmod(price, 1)
    return f"{whole or ''}{_GLYPHS[part]}" if part in _GLYPHS else figure(price)


def balance(rules: Ruleset, account: Account) -> str:
    """Such as "Armor units: 3 of 12 left"."""
    currency = name_of(rules.currencies, account.budget.currency)
    if account.amount is None or account.left is None:
        return f"{currency}: {figure(account.spent)} spent"
    if account.is_overspent:
        return f"{currency}: {figure(-account.left)} over budget"
    extra = f"+{figure(account.bonus)}" if account.bonus else ""
    return f"{currency}: {figure(account.left)} of {figure(account.amount)}{extra} left"


class BudgetBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(_BAR)
        self.share = 0.0
        self.is_over = False

    def show_account(self, account: Account) -> None:
        self.is_over = account.is_overspent
        most = (account.amount or 0) + account.bonus
        self.share = 1.0 if self.is_over else float(account.spent / most) if most else 0.0
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, painter = colours(), QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for share, colour in ((1.0, theme.line), (self.share, theme.error if self.is_over else theme.accent)):
            if share:
                painter.setBrush(QColor(colour))
                painter.drawRoundedRect(
                    QRectF(0, 0, max(self.width() * share, _BAR), _BAR), _BAR / 2, _BAR / 2
                )
        painter.end()


def account_of(form: Form, path: Path) -> Account:
    """Of the budget at this path."""
    return accounts.account(survey_of(form), form.get(path[:-2]), form.get(path))


def gauge(form: Form, path: Path, account: Callable[[], Account]) -> QWidget:
    bar = form.named(BudgetBar(), (*path, "bar"), "How much of the budget is spent")
    form.watch(lambda: bar.show_account(account()))

    def faults() -> list[str]:
        now, kinds = account(), form.rules.catalogue
        return [
            f"{lead_in} {listed([kinds[each].name for each in types if each in kinds])}."
            for lead_in, types in (("Over the cap:", now.over_caps), ("It cannot buy:", now.barred))
            if types
        ]

    return column(
        form.live(
            lambda: "\n".join([balance(form.rules, account()), *faults()]),
            lambda: "error" if account().is_overspent or faults() else "",
        ),
        bar,
        note(form.rules.budget_note) if form.rules.budget_note else None,
    )
