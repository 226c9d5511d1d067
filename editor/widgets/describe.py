"""A hex in words, for the status bar."""

from __future__ import annotations

from collections.abc import Iterable

from ..engine.ruleset import Ruleset, Term
from ..hexes import Hex
from ..maps.hexmap import HexMap
from ..model.base import find

_WAYS = ("N", "NE", "SE", "S", "SW", "NW")
_DAMAGE = {"cut": "road cut", "damaged": "damaged", "bridge_out": "bridge out"}


def name_of(terms: Iterable[Term], term_id: str) -> str:
    term = find(terms, term_id)
    return term.name if term else term_id


def describe_hex(hexmap: HexMap, ruleset: Ruleset, at: Hex, extras: Iterable[str] = ()) -> str:
    """Empty off the map. `extras`, such as units and zones, come before the terrain's effect."""
    if at not in hexmap:
        return ""
    terrain_id = hexmap.terrain_now(at)
    terrain = find(ruleset.terrains, terrain_id) or Term(terrain_id, terrain_id)
    damage = _DAMAGE.get(hexmap.damage.get(at, ""))
    parts = [
        " = ".join([hexmap.frame.label(at), *hexmap.frame.aliases(at)]),
        f"{terrain.name} ({damage})" if damage else terrain.name,
    ]
    ways: dict[str, list[str]] = {}
    for way, side in zip(_WAYS, at.sides(), strict=True):
        for kind in filter(None, (hexmap.feature(side), *hexmap.links_now(side))):
            ways.setdefault(name_of(ruleset.features + ruleset.links, kind), []).append(way)
    parts += [f"{name} {', '.join(towards)}" for name, towards in ways.items()]
    return "  ·  ".join(filter(None, [*parts, *extras, terrain.help]))
