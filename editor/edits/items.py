"""Adding, removing and reordering the named parts of a scenario."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from ..model.base import HasId, fresh_id
from ..model.expressions import ALWAYS, Logic, Selector, UnitsAre
from ..model.forces import Group, Side
from ..model.layout import Layout
from ..model.problems import Part, Where
from ..model.scenario import Scenario, SpecialRule, Variant
from ..model.tabletop import Obstacle, ThrowingLine
from ..model.victory import Exit, Level, Score
from ..model.zones import Edge, NamedZone
from .overlays import remove_overlays
from .paths import appended, collection, path_of, removed, replaced, value_at
from .renaming import free_id, renamed_inside

_SIDE_COLOURS = ("#b8322a", "#2660a8", "#3c7d3a", "#d9a521", "#6f4a9c", "#50555c")
_ZONE_COLOURS = ("#3d7fd9", "#d9483d", "#1f9e89", "#9b59d0", "#e08a1e", "#d6479b")
_HOLDERS: dict[Part, Part] = {
    "table": "timeline", "trigger": "timeline", "level": "victory", "score": "victory", "variant": "variant",
    "ruin": "rules", "terrain_rule": "rules", "terrain": "rules", "unit_type": "rules",
    "obstacle": "map", "line": "map",
}  # fmt: skip


def new_scenario(title: str, ruleset: str, layout: Layout) -> Scenario:
    """Two sides, each with an empty force, so that units can be placed at once."""
    scenario = Scenario(title=title, ruleset=ruleset, map=layout)
    for name in ("Attacker", "Defender"):
        scenario, _ = add_side(scenario, name)
    return scenario


def add_side(scenario: Scenario, name: str = "") -> tuple[Scenario, Where]:
    name = name or _numbered("Side", [side.name for side in scenario.sides])
    colour = _least_used(_SIDE_COLOURS, [side.colour for side in scenario.sides])
    side = Side(id=fresh_id(name, scenario.sides), name=name, colour=colour)
    scenario, where = _added(scenario, "side", side)
    return add_group(scenario, side.id)[0], where


def add_group(scenario: Scenario, side_id: str) -> tuple[Scenario, Where]:
    names = [group.name for group in scenario.groups if group.side == side_id]
    name = _numbered("Force", names) if names else "Main force"
    group = Group(
        id=fresh_id(f"{side_id} {name}", (*scenario.groups, *scenario.tables)), name=name, side=side_id
    )
    return _added(scenario, "group", group)


def add_zone(scenario: Scenario, name: str = "", colour: str = "") -> tuple[Scenario, Where]:
    name = name or _numbered("Zone", [zone.name for zone in scenario.zones])
    colour = colour or _least_used(_ZONE_COLOURS, [zone.colour for zone in scenario.zones])
    return _added(scenario, "zone", NamedZone(id=fresh_id(name, scenario.zones), name=name, colour=colour))


def add_obstacle(scenario: Scenario, **fields: Any) -> tuple[Scenario, Where]:
    others = value_at(scenario, collection("obstacle"))
    name = _numbered("Obstacle", [each.name for each in others])
    return _added(scenario, "obstacle", Obstacle(id=fresh_id(name, others), name=name, **fields))


def add_line(scenario: Scenario) -> tuple[Scenario, Where]:
    """For the side with the fewest, opposite the last line."""
    lines = value_at(scenario, collection("line"))
    side = min(scenario.sides, key=lambda each: sum(line.side == each.id for line in lines)).id
    bearing = (lines[-1].bearing + 180) % 360 if lines else 180
    return _added(scenario, "line", ThrowingLine(id=fresh_id(side, lines), side=side, bearing=bearing))


def add_exit(scenario: Scenario) -> tuple[Scenario, Where]:
    name = _numbered("Exit", [each.name for each in scenario.exits])
    return _added(
        scenario, "exit", Exit(id=fresh_id(name, scenario.exits), name=name, zone=Edge(edge="south"))
    )


def add_level(scenario: Scenario) -> tuple[Scenario, Where]:
    """Starts as a win, by destroying every enemy, for the first side that has no way to win yet."""
    levels = scenario.victory.levels
    side = min(scenario.sides, key=lambda each: sum(old.winner == each.id for old in levels), default=None)
    name = f"{side.name} wins" if side else "Draw"
    when = Logic(conditions=(enemy_destroyed(scenario, side.id),)) if side else ALWAYS
    level = Level(id=fresh_id(name, levels), name=name, winner=side.id if side else None, when=when)
    return _added(scenario, "level", level)


def add_score(scenario: Scenario) -> tuple[Scenario, Where]:
    side = scenario.sides[0].id
    units = enemy_destroyed(scenario, side).units.changed(state="destroyed")
    score = Score(id=fresh_id("points", scenario.victory.scoring), side=side, units=units, points=10)
    return _added(scenario, "score", score)


def add_special_rule(scenario: Scenario) -> tuple[Scenario, Where]:
    name = _numbered("Special rule", [each.name for each in scenario.special_rules])
    return _added(scenario, "special_rule", SpecialRule(id=fresh_id(name, scenario.special_rules), name=name))


def add_variant(scenario: Scenario) -> tuple[Scenario, Where]:
    name = _numbered("Variant", [each.name for each in scenario.variants])
    return _added(scenario, "variant", Variant(id=fresh_id(name, scenario.variants), name=name))


def duplicate_item(scenario: Scenario, where: Where) -> tuple[Scenario, Where]:
    """The copy comes next in its list. A side's forces are copied with it."""
    path = path_of(scenario, where)
    assert path is not None
    item, peers = value_at(scenario, path), value_at(scenario, path[:-1])
    copy = _copy(scenario, where.part, item, peers)
    place = int(path[-1]) + 1
    scenario = replaced(scenario, path[:-1], (*peers[:place], copy, *peers[place:]))
    for group in scenario.groups if where.part == "side" else ():
        if group.side == item.id:
            twin = _copy(scenario, "group", group, ()).changed(name=group.name)
            scenario = appended(scenario, ("groups",), renamed_inside(twin, "sides", item.id, copy.id))
    return scenario, Where(part=where.part, id=copy.id)


def _copy(scenario: Scenario, part: Part, item: Any, peers: Sequence[HasId]) -> Any:
    units = {unit.id for _, unit in scenario.units()}
    rivals: Sequence[HasId] = (*scenario.groups, *scenario.tables) if part in ("group", "table") else peers
    name = getattr(item, "name", "") and f"{item.name} (copy)"
    new = free_id(name or item.id, units if part == "unit" else {each.id for each in rivals})
    if part == "group":
        item = renamed_inside(item, "groups", item.id, new)
        for unit in item.units:
            units.add(fresh := free_id(unit.id, units))
            item = renamed_inside(item, "units", unit.id, fresh)
    return item.changed(id=new, **({"name": name} if name else {}))


def neighbour(scenario: Scenario, where: Where) -> Where:
    """What to select once the item is gone: the next of its kind, the one before, or what held it."""
    path = path_of(scenario, where)
    assert path is not None
    item, place = value_at(scenario, path), int(path[-1])
    if where.part == "unit":
        return Where(part="group", id=value_at(scenario, path[:2]).id)
    peers = value_at(scenario, path[:-1])
    for other in (*peers[place + 1 :], *reversed(peers[:place])):
        if where.part != "group" or other.side == item.side:
            return Where(part=where.part, id=other.id)
    return (
        Where(part="side", id=item.side)
        if where.part == "group"
        else Where(part=_HOLDERS.get(where.part, "scenario"))
    )


def enemy_destroyed(scenario: Scenario, side_id: str | None) -> UnitsAre:
    enemy = next((side.id for side in scenario.sides if side.id != side_id), None)
    return UnitsAre(quantifier="all", units=Selector(side=enemy), state="destroyed")


def remove_item(scenario: Scenario, where: Where) -> Scenario:
    """A side takes its forces, steps and line with it. The validator points out other references."""
    path = path_of(scenario, where)
    assert path is not None
    if where.part == "overlay":
        return remove_overlays(scenario, [value_at(scenario, path)])
    scenario = removed(scenario, path)
    if where.part == "variant":
        variants = (
            each.changed(needs=tuple(n for n in each.needs if n != where.id)) for each in scenario.variants
        )
        return scenario.changed(variants=tuple(variants))
    if where.part != "side":
        return scenario
    if top := scenario.tabletop:
        scenario = replaced(
            scenario, ("tabletop", "lines"), [each for each in top.lines if each.side != where.id]
        )
    return scenario.changed(
        groups=tuple(group for group in scenario.groups if group.side != where.id),
        setup=tuple(step for step in scenario.setup if step.side != where.id),
    )


def move_item(scenario: Scenario, where: Where, step: int) -> Scenario:
    """Swaps the item with the one before or after it; a force moves among its own side's.

    A variant stays after those that it builds on.
    """
    path = collection(where.part)
    items = list(value_at(scenario, path))
    here, item = next((n, item) for n, item in enumerate(items) if item.id == where.id)
    peers = [n for n, other in enumerate(items) if where.part != "group" or other.side == item.side]
    place = peers.index(here) + step
    if not 0 <= place < len(peers):
        return scenario
    other = items[peers[place]]
    if where.part == "variant" and (item.id in other.needs if step > 0 else other.id in item.needs):
        return scenario
    items[here], items[peers[place]] = items[peers[place]], item
    return replaced(scenario, path, tuple(items))


def _added(scenario: Scenario, part: Part, item: HasId) -> tuple[Scenario, Where]:
    return appended(scenario, collection(part), item), Where(part=part, id=item.id)


def _numbered(stem: str, names: Sequence[str]) -> str:
    return next(
        name for name in (f"{stem} {number}" for number in count(len(names) + 1)) if name not in names
    )


def _least_used(colours: Iterable[str], used: Sequence[str]) -> str:
    return min(colours, key=used.count)
