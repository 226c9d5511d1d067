"""Units that are brought on where they cannot enter."""

from __future__ import annotations

from collections.abc import Iterator

from ....engine.survey import Item
from ....model.forces import Group
from ....model.problems import Problem, error, listed, warning
from ....model.reinforcements import Table
from ....model.zones import Zone
from ..unit import Unit
from .opening import Opening


def entry_problems(opening: Opening) -> Iterator[Problem]:
    for item in opening.survey.items():
        match item.content:
            case Group() as group:
                yield from _cargo(opening, item, group)
                if group.arrival:
                    unable = _unable(opening, group)
                    for zone in dict.fromkeys(opening.zones(unit)[0] for unit in unable):
                        here = [unit for unit in unable if opening.zones(unit)[0] == zone]
                        yield from _barred(opening, item, "enters at", zone, here)
            case Table() as table:
                for number, row in enumerate(table.entries, 1):
                    barred = [unit for unit in opening.rolled[table.id] if not opening.enters(unit, row.zone)]
                    # What cannot move is no fault of the row.
                    barred = [unit for unit in barred if unit.kind.mobility or number == 1]
                    verb = (
                        f"brings units on by entry row {number} at"
                        if table.entries[1:]
                        else "brings units on at"
                    )
                    yield from _barred(opening, item, verb, row.zone, barred)
    for trigger, effect, unit in opening.added:
        item = opening.survey.item("trigger", trigger.id)
        if unit.kind.role == "missile" or opening.starts(unit):
            continue
        if effect.zone is None:
            yield from _barred(
                opening, item, "adds units that enter at", opening.groups[effect.group].zone, [unit]
            )
        elif places := opening.setting.areas[effect.zone].places:
            message = (
                f"{item.name} adds units in {opening.survey.zone_name(effect.zone, 'a zone')}, but no hex "
                "there can "
                f"take its {unit.name}. Change the terrain, or choose another zone."
            )
            yield warning("cannot-enter", message, opening.where(item.part, item.id, places))


def _unable(opening: Opening, group: Group) -> list[Unit]:
    def enters(unit: Unit) -> bool:
        return any(map(opening.starts, (unit, *opening.trains_for(unit))))

    barred = [unit for unit in opening.given if unit.group == group.id and not enters(unit)]
    for budget in opening.budgets(group):
        on_sale = opening.on_sale[group.id, budget.id]
        barred += [] if any(map(enters, on_sale)) else on_sale
    # Of units for sale, those that cannot move are no news while others are barred too.
    has_movers = any(unit.kind.mobility for unit in barred)
    return [unit for unit in barred if unit.kind.mobility or unit.origin or not has_movers]


def _barred(opening: Opening, item: Item, verb: str, zone: Zone, barred: list[Unit]) -> Iterator[Problem]:
    causes: dict[str, list[str]] = {}
    places = opening.setting.areas[zone].places
    for unit in barred if places else ():
        if unit.kind.role == "train":
            cause = (
                "has no track that comes onto the map there. Lay a railroad off the edge, or choose "
                "another zone"
            )
        elif unit.kind.mobility:
            cause = "cannot enter the terrain there. Change the terrain, or choose another zone"
        elif unit.kind.role != "missile":
            cause = "cannot move. Place it on the map, or put it in a force that sets up there"
        else:
            continue
        causes.setdefault(cause, []).append(unit.name)
    for cause, names in causes.items():
        place = opening.survey.zone_name(zone, opening.survey.labels(opening.survey.zones.hexes(zone)))
        message = f"{item.name} {verb} {place}, but its {listed(list(dict.fromkeys(names)))} {cause}."
        way_in = item.content.arrival if isinstance(item.content, Group) else item.content
        movers = cause.startswith("cannot enter") and getattr(way_in, "blocked", None) == "nearest"
        # It is then let in at the nearest edge hex that it can enter.
        report = warning if movers else error
        yield report("cannot-enter", message, opening.where(item.part, item.id, places))


def _cargo(opening: Opening, item: Item, group: Group) -> Iterator[Problem]:
    """Rule 5.111."""
    kinds, mend = opening.setting.kinds, opening.survey.mend
    for budget in opening.budgets(group):
        for type_id, lot in budget.cargo.items():
            carrier, rider = kinds[type_id].figures, kinds[lot.type]
            seats = carrier.carries if rider.role == "infantry" and opening.setting.stacking > 1 else 0
            if lot.count <= seats or opening.price(budget, type_id) is None:
                continue
            why = f"it carries only {seats}" if seats else "it cannot carry them"
            if carrier.carries and rider.role == "infantry" and not seats:
                why = "without stacking, a hex has no room for a vehicle and its riders"
            message = (
                f"{item.name} gets {lot.count} × {rider.figures.name} free aboard each {carrier.name}, but "
                f"{why}. They will come on foot."
            )
            cargo = {name: each for name, each in budget.cargo.items() if name != type_id}
            label = f"Make it {seats}" if seats else "Drop the cargo"
            fix = mend.change(
                label, budget, cargo=cargo | ({type_id: lot.changed(count=seats)} if seats else {})
            )
            yield warning("bad-cargo", message, item.where, fix)
