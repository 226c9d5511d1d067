"""A force's budgets: their size, what they may buy, and on what terms."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from ....edits.forces import pack_budget, remove_budget
from ....edits.paths import Path
from ....edits.units import MOST_COUNT
from ....engine.accounts import Account
from ....engine.ruleset import UnitType
from ....model.base import fresh_id
from ....model.forces import Budget, Group, Lot
from ....model.problems import figure
from ...labels import ElidedLabel
from ..controls import Choice, TickList
from ..form import Form
from ..layout import card, column, note, row
from ..pickers import amount, term_choices, type_choices
from .fields import package_choices
from .gauge import account_of, price_text

_DEAREST = 10_000


def budgets(form: Form, path: Path) -> QWidget:
    cards = [_budget(form, (*path, "budgets", index)) for index in range(len(form.get(path).budgets))]
    return column(
        *cards or [note("With a budget, the player chooses units at set-up.")],
        row(form.adder((*path, "budgets"), "a budget", lambda: new_budget(form, form.get(path)))),
    )


def new_budget(form: Form, group: Group, package: str | None = None) -> Budget:
    peers = [old.currency for old in group.budgets if old.package == package]
    currency = min(form.rules.currencies, key=lambda term: peers.count(term.id))
    return Budget(
        id=fresh_id(currency.id, group.budgets),
        currency=currency.id,
        amount=form.rules.usual_budget,
        package=package,
    )


def _budget(form: Form, path: Path) -> QWidget:
    group: Group = form.get(path[:-2])
    budget: Budget = form.get(path)

    def pack(package: str | None) -> None:
        form.set(path[:-2], pack_budget(form.get(path[:-2]), budget.id, package), "package")

    def remove() -> None:
        form.document.commit("Remove budget", remove_budget(form.scenario, form.get(path[:-2]), budget.id))

    currency = form.choice(
        (*path, "currency"), "What the budget is counted in", term_choices(form.rules.currencies)
    )
    packages = package_choices(group, "Whichever package is taken")
    return card(
        row(currency, _allowed(form, path), form.tool((*path, "remove"), "Remove budget", "close", remove)),
        amount(form, (*path, "amount"), "Budget", 0, decimals=1, depth=1),
        form.pick((*path, "package"), "The package that it comes with", packages, budget.package, pack)
        if group.choices or budget.package
        else None,
        form.live(
            lambda: _account_words(account_of(form, path)),
            lambda: "error" if account_of(form, path).is_overspent else "muted",
        ),
        form.fold(
            (*path, "more"),
            lambda: _terms(form, path),
            "Caps, prices and free cargo" if form.plays("Budget.cargo") else "Caps and prices",
            bool(budget.caps or budget.prices or budget.cargo),
        ),
    )


def _account_words(now: Account) -> str:
    if not now.spent:
        return "The player may spend all of it."
    if now.left is None:
        return f"Fixed units cost {figure(now.spent)}."
    rest = f"{figure(-now.left)} over budget" if now.is_overspent else f"{figure(now.left)} left"
    whole = f" of {figure(now.amount)}+{figure(now.bonus)}" if now.bonus and now.amount is not None else ""
    return f"Fixed units cost {figure(now.spent)}{whole}: {rest}."


def _priced(form: Form, budget: Budget) -> dict[str, Fraction]:
    """What it could buy if nothing were barred."""
    free = budget.changed(allow=(), deny=())
    prices = {kind.id: kind.price(free) for kind in form.rules.catalogue_for(form.scenario).values()}
    return {type_id: price for type_id, price in prices.items() if price is not None}


def _buyable(form: Form, budget: Budget) -> list[UnitType]:
    return [
        kind for kind in form.rules.catalogue_for(form.scenario).values() if kind.price(budget) is not None
    ]


def _listing(form: Form, budget: Budget, allowed: set[str], only: bool) -> Budget:
    """The budget with a list of the only types that it buys, or else of those that it does not."""
    priced = _priced(form, budget)
    if only and allowed:
        return budget.changed(allow=[each for each in priced if each in allowed], deny=())
    # A ban on a type that has no price just now still holds if an optional rule gives it one.
    dormant = [each for each in budget.deny if each not in priced]
    return budget.changed(allow=(), deny=[*dormant, *(each for each in priced if each not in allowed)])


def _allowed(form: Form, path: Path) -> QWidget:
    budget: Budget = form.get(path)
    priced, allowed = _priced(form, budget), {kind.id for kind in _buyable(form, budget)}

    def store(ticked: set[str]) -> None:
        form.set(
            path, _listing(form, form.get(path), ticked, 2 * len(ticked) <= len(priced)), "allowed types"
        )

    names = {
        each: f"{form.rules.catalogue[each].name} ({price_text(price)})" for each, price in priced.items()
    }
    button = QPushButton(
        "All types" if len(allowed) == len(priced) else f"{len(allowed)} of {len(priced)} types"
    )
    button.setMenu(TickList(button, names, allowed, store))
    return form.named(button, (*path, "types"), "The types that this budget may buy")


def _terms(form: Form, path: Path) -> QWidget:
    budget: Budget = form.get(path)
    buyable = _buyable(form, budget)

    def set_only(only: bool) -> None:
        form.set(path, _listing(form, form.get(path), {kind.id for kind in buyable}, only), "allowed types")

    def price(type_id: str) -> None:
        now: Budget = form.get(path)
        usual = _priced(form, now).get(type_id, Fraction(1))
        # Pricing a type is asking for it to be on sale.
        allow = tuple(dict.fromkeys([*now.allow, type_id])) if now.allow else ()
        deny = [each for each in now.deny if each != type_id]
        form.set(
            path, now.changed(prices={**now.prices, type_id: str(usual)}, allow=allow, deny=deny), "prices"
        )

    def adder(name: str, words: str, kinds: list[UnitType], add: Callable[[str], None]) -> QWidget:
        offered: list[Choice] = [(None, words)]
        offered += [(kind.id, kind.name) for kind in kinds if kind.id not in getattr(budget, name)]
        return form.pick((*path, name, "add"), words, offered, None, add)

    def entry(name: str, what: str, value: object) -> Callable[[str], None]:
        return lambda type_id: form.set((*path, name, type_id), value, what)

    # Cargo is squads, as a rule.
    rider = max(form.rules.catalogue.values(), key=lambda kind: kind.most)
    only = "Otherwise it also buys types that are added later, or that an optional rule puts on sale."
    return column(
        *(_cap(form, (*path, "caps", each)) for each in budget.caps),
        adder("caps", "Cap a type…", buyable, entry("caps", "caps", 2)),
        *(_price(form, (*path, "prices", each)) for each in budget.prices),
        adder("prices", "Set the price of a type…", list(form.rules.catalogue.values()), price),
        *(_cargo(form, (*path, "cargo", each)) for each in budget.cargo),
        adder(
            "cargo",
            "Give a type free cargo…",
            buyable,
            entry("cargo", "cargo", Lot(type=rider.id, count=rider.most)),
        )
        if form.plays("Budget.cargo")
        else None,
        form.check((*path, "only"), "Never buys any other type", bool(budget.allow), set_only, only),
    )


def _term(form: Form, path: Path, what: str, *pieces: QWidget | str) -> QWidget:
    """A line about the type that the path ends in."""

    def remove() -> None:
        table: dict[str, Any] = {key: value for key, value in form.get(path[:-1]).items() if key != path[-1]}
        form.set(path[:-1], table, what)

    kind = form.rules.catalogue.get(str(path[-1]))
    name = ElidedLabel(kind.name if kind else "A type that was removed")
    return row(name, *pieces, form.tool((*path, "remove"), f"Remove this {what}", "close", remove))


def _cap(form: Form, path: Path) -> QWidget:
    return _term(form, path, "cap", "at most", form.number(path, "Cap", 0, 999))


def _price(form: Form, path: Path) -> QWidget:
    def store(text: str) -> None:
        if price := read_price(text):
            form.type(path, str(price), "price")

    box = QLineEdit(form.get(path))
    box.setFixedWidth(box.fontMetrics().horizontalAdvance("00/00") + 24)
    box.setMaxLength(8)
    box.textEdited.connect(store)
    # What could not be read gives way to the price that holds.
    box.editingFinished.connect(partial(_show_price, form, path, box))
    help = "A number above 0, or a fraction such as 1/2"
    return _term(form, path, "price", "costs", form.named(box, path, "Price", help))


def _show_price(form: Form, path: Path, box: QLineEdit) -> None:
    if box.isVisible() and not read_price(box.text()):
        box.setText(form.get(path))


def read_price(text: str) -> Fraction | None:
    try:
        price = Fraction(text.replace(",", ".").replace("e", "?").replace("E", "?")).limit_denominator(100)
    except (ValueError, ZeroDivisionError):
        return None
    return price if 0 < price <= _DEAREST else None


def _cargo(form: Form, path: Path) -> QWidget:
    count = form.number((*path, "count"), "Free cargo", 1, MOST_COUNT)
    return column(
        _term(form, path, "cargo", "comes with"),
        row(count, form.choice((*path, "type"), "Type of cargo", type_choices(form))),
    )
