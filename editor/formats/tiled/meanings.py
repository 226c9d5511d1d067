"""What tiles stand for. The export marks its own this way, and anyone else may."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from ...engine.ruleset import Term
from ...model.base import find
from ...model.names import id_meant

# The properties of a map, and of a tile.
TITLE, RULESET = "title", "ruleset"
SIDES, GROUND, DESIGN = "sides", "ground", "design"
# The class of a tile of damage, and its property that gives the kind.
DAMAGE = "damage"
# The class of a tile whose sides have lost their stream bridges.
BRIDGE_OUT = "bridge_out"


@dataclass(frozen=True, slots=True)
class Meaning:
    kind: Literal["terrain", "hexside", "link", "damage", "bridge_out"]
    id: str
    # By their compass points, as the tile is drawn in its tileset.
    sides: tuple[str, ...] = ()


def named(name: str, terms: Iterable[Term]) -> str | None:
    """The id of the term with this id or name, however it is capitalised and spaced."""
    terms = list(terms)
    found = find(terms, id_meant(name, terms))
    return found.id if found else None
