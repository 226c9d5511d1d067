"""The figures of the units that are in a scenario."""

from __future__ import annotations

from ....engine.card.blocks import Grid, Section, paragraph
from ....model.forces import Unit
from ..designs import catalogue_of
from ..kinds import CONSTANTS, STRUCTURE, Kind, Weapon
from .scope import NOTHING, Scope, is_partial
from .terrain import class_name

_WITHOUT_FIGURES = ("ogre", "mine", "dummy", "missile")


def figures(scope: Scope) -> Section:
    catalogue = catalogue_of(scope.scenario)
    spent = {budget.currency for group in scope.scenario.groups for budget in group.budgets}
    currencies = [each for each in scope.words.rules.currencies if each.id in spent and each.id != "points"]
    rows = []
    for unit in scope.units:
        kind, costs = scope.every_kind[unit.type], catalogue[unit.type].costs
        if kind.role not in _WITHOUT_FIGURES:
            price = next((str(costs[each.id]) for each in currencies if each.id in costs), NOTHING)
            # Rule 13.07 values a Superheavy at its price in points.
            worth = costs.get("points") if is_partial(scope.scenario, kind) else None
            points = unit.stats.get("points", worth or kind.figures.points)
            rows.append((*_row(kind, unit), *[price] * bool(currencies), str(points)))
    headings = ("Unit", "Attack", "Range", "Defense", "Move", "Moves as", "Size", "Carries")
    notes = ["Infantry figures are for one squad."] * scope.has("infantry")
    notes += ["Two move figures: before and after the fire phase."] * any(k.second_move for k in scope.kinds)
    notes += ["SP: structure points."] * scope.has("building")
    notes += [f"Cost: in {' or '.join(each.name.lower() for each in currencies)}."] * bool(currencies)
    notes += ["Points: what the enemy scores for it, where standard points count."]
    grid = Grid((*headings, *["Cost"] * bool(currencies), "Points"), tuple(dict.fromkeys(rows)))
    return Section("Units", (grid, *paragraph(notes)) if rows else ())


def _row(kind: Kind, unit: Unit) -> tuple[str, ...]:
    stock = kind.figures
    guns = unit.stats.get("guns", 0) if kind.role == "train" else stock.guns
    armed = bool(stock.attack and guns)
    attack = f"{guns} × {stock.attack}" if guns > 1 else str(stock.attack)
    attack += "".join(f", {each.count} AP" for each in kind.weapons.values() if each.antipersonnel)
    defense = str(unit.stats.get("defense", stock.defense))
    move = f"{kind.move}-{kind.second_move}" if kind.second_move else str(kind.move)
    return (
        stock.name + f" “{unit.name}”" * bool(unit.name and unit.stats),
        attack if armed else NOTHING,
        str(stock.range) if armed else NOTHING,
        f"{unit.stats.get(STRUCTURE, stock.structure)} SP" if kind.role == "building" else defense,
        f"Up to {move}" if kind.role == "train" else move,
        class_name(kind),
        str(stock.size or NOTHING),
        str(stock.carries or NOTHING),
    )


def ogres(scope: Scope) -> Section:
    kinds = [kind for kind in scope.kinds if kind.role == "ogre"]
    # A design may give a weapon other figures under the same name.
    arms: dict[tuple[str, ...], dict[Kind, int]] = {}
    for kind in kinds:
        for weapon in kind.weapons.values():
            arms.setdefault(_weapon(weapon), {})[kind] = weapon.count
    strongest = sorted(arms, key=lambda weapon: -int(weapon[1]))
    lines = [(weapon, [arms[weapon].get(kind, 0) for kind in kinds]) for weapon in strongest]
    for name, points, key in (
        ("Internal missiles", CONSTANTS.missile_points, "internal_missiles"),
        ("Treads", CONSTANTS.tread_points, "treads"),
        ("Move", "", "move"),
        ("Size", "", "size"),
    ):
        lines.append(((name, "", "", "", str(points)), [getattr(kind.figures, key) for kind in kinds]))
    rows = tuple((*name, *(str(each or NOTHING) for each in counts)) for name, counts in lines if any(counts))
    grid = Grid(("Part", "Attack", "Range", "Defense", "Points", *(k.figures.short for k in kinds)), rows)
    return Section("Ogres", (grid,) if kinds else ())


def _weapon(weapon: Weapon) -> tuple[str, ...]:
    return weapon.name, *map(str, (weapon.attack, weapon.range, weapon.defense, weapon.points))
