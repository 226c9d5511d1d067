"""Where a figure comes from."""

from __future__ import annotations

from ..maps.assemble import assemble
from ..model.base import find
from ..model.problems import counted, listed
from ..model.scenario import Scenario
from .games import Series

BOTS_NOT_PEOPLE = "The lab measures bots, not people."


def _has_own_map(scenario: Scenario) -> bool:
    used = [find(scenario.map.boards, each.board) for each in scenario.map.placements]
    return len(used) == 1 and used[0] is not None and used[0].is_blank


def boards(scenario: Scenario) -> str:
    if scenario.tabletop:
        return "an open table"
    if _has_own_map(scenario):
        return "its own map"
    layout = scenario.map
    placed = assemble(layout).frame.boards
    names = [f"“{placed[each.id].board.name}”" for each in layout.placements if each.id in placed]
    edits = (value for each in layout.placements for _, value in each.edits)
    changed = ", with changes" if layout.overlays or layout.ruins or any(edits) else ""
    return f"the board{'s' * (len(names) > 1)} {listed(names)}{changed}"


def caveats(series: Series) -> list[str]:
    unsimulated = "; ".join(rule.name for rule in series.scenario.special_rules)
    found = (BOTS_NOT_PEOPLE, series.rules.caveat, unsimulated and f"Not simulated: {unsimulated}.")
    return [each for each in found if each]


def source(series: Series, games: int) -> str:
    """A line short enough to go under a chart."""
    scenario = series.scenario
    used = [each.board for each in scenario.map.placements]
    ground = f"board{'s' * (len(used) > 1)} {listed(used, 3)}" if used else "open table"
    ground = "its own map" if _has_own_map(scenario) else ground
    bots = " v ".join(series.players.values())
    return " · ".join((f"{bots} bots", ground, counted(games, "game"), f"seed {series.seed}"))


def provenance(series: Series, games: int) -> str:
    scenario, sides = series.scenario, series.sides
    title = f"{scenario.title}, {series.label}" if series.label else scenario.title
    players = " v ".join(f"{sides[side]} ({bot} bot)" for side, bot in series.players.items())
    origin = f"{title}: {players} on {boards(scenario)}; {counted(games, 'game')}, seed {series.seed}."
    return " ".join([origin, *caveats(series)])
