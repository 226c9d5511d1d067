"""Joining up boards that do not meet, as a turned board and its neighbours do not."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import combinations, pairwise

from ..hexes import Hex, Hexside
from ..maps.assemble import assemble
from ..maps.hexmap import WATER, HexMap
from ..maps.seams import Mismatch, mismatches
from ..model.scenario import Scenario
from .routing import route
from .terrain import add_links, remove_links, set_terrain


def join_seams(scenario: Scenario, costs: Mapping[str, float]) -> Scenario:
    """Rivers and routes are led to their fellows over the seam. A route with none stops a hex sooner.

    `costs` are a road builder's, as for `route`.
    """
    hexmap = assemble(scenario.map)
    terrain: dict[Hex, str] = {}
    built: dict[str, list[Hexside]] = {}
    erased: dict[str, list[Hexside]] = {}
    for mismatch in mismatches(hexmap):
        terrain |= _settled(hexmap, mismatch)
        for kind, ends in mismatch.dead_ends.items():
            loose = {at: next(each for each in at.sides() if kind in hexmap.links(each)) for at in ends}
            for pair in _facing(hexmap, mismatch, loose):
                if not all(at in loose for at in pair):
                    continue
                # An end that has overshot onto the next board is drawn back, or the join would double back.
                start, goal = (at if at in hexmap.frame.seams else loose[at].across(at) for at in pair)
                closed = [side for at in (start, goal) for side in at.sides() if kind in hexmap.links(side)]
                if path := route(hexmap, start, goal, kind, costs, closed):
                    built.setdefault(kind, []).extend(Hexside.between(*step) for step in pairwise(path))
                    for at in {start, goal}.intersection(pair):
                        del loose[at]
                    erased.setdefault(kind, []).extend(loose.pop(at) for at in pair if at in loose)
            erased.setdefault(kind, []).extend(loose.values())
    scenario = set_terrain(scenario, terrain)
    for edit, links in ((remove_links, erased), (add_links, built)):
        for kind, sides in links.items():
            scenario = edit(scenario, sides, kind)
    return scenario


def _settled(hexmap: HexMap, mismatch: Mismatch) -> dict[Hex, str]:
    """Water wins, so that no river is dammed. Otherwise the hex stays as it looks."""
    wet = [
        at
        for at in sorted(mismatch.terrain)
        if any(each.board.terrain_at(each.cell(at)) == WATER for each in hexmap.frame.holders(at))
    ]
    for a, b in combinations(tuple(wet), 2):
        if a.distance(b) == 2:
            wet += [at for at in a.neighbours() if at.distance(b) == 1 and at in hexmap][:1]
    return {at: hexmap.terrain[at] for at in mismatch.terrain} | dict.fromkeys(wet, WATER)


def _facing(hexmap: HexMap, mismatch: Mismatch, loose: Mapping[Hex, Hexside]) -> list[tuple[Hex, Hex]]:
    """Every pair of ends that come from different boards, the nearest first."""
    first = hexmap.frame.boards[mismatch.placements[0]]
    ours = {at for at, side in loose.items() if first.has(first.cell(side.across(at)))}
    return sorted(((a, b) for a in ours for b in loose.keys() - ours), key=lambda p: (p[0].distance(p[1]), p))
