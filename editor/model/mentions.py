"""Which fields of a scenario name something else, and what they name."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from . import designs as d
from . import expressions as e
from . import forces as f
from . import triggers as t
from . import victory as v
from . import zones as z
from .base import Record
from .layout import Ruin
from .orders import Escape
from .reinforcements import Table
from .tabletop import ThrowingLine
from .walk import records

# A `group` must be a force, but a `source` of units may also be a table. A mapping names things by its keys.
# Budgets, packages and the like are known only within their force, and are not listed.
FIELDS: Mapping[type[Record], Mapping[str, str]] = {
    z.Everywhere: {"placement": "board"},
    z.Band: {"placement": "board"},
    z.Edge: {"placement": "board"},
    z.OfTerrain: {"terrain": "terrain"},
    z.Landmark: {"name": "landmark", "placement": "board"},
    z.Beside: {"along": "link"},
    z.Named: {"zone": "zone"},
    e.Selector: {
        "side": "side", "group": "source", "unit": "unit", "tag": "tag", "types": "type", "classes": "class",
        "exit": "exit", "by": "side",
    },
    e.ParameterValue: {"parameter": "parameter"},
    e.Points: {"side": "side"},
    e.Lead: {"side": "side"},
    e.Total: {"measure": "measure"},
    e.Features: {"what": "site", "by": "side"},
    e.HeldHexes: {"side": "side"},
    e.Markers: {"side": "side", "marker": "marker"},
    e.TimesFired: {"trigger": "trigger"},
    e.UnitsAre: {"exit": "exit"},
    e.TrackOpen: {"exit": "exit"},
    f.Unit: {"type": "type"},
    f.Lot: {"type": "type"},
    f.Budget: {
        "currency": "currency", "allow": "type", "deny": "type", "caps": "type", "prices": "type",
        "cargo": "type",
    },
    f.Limit: {"measure": "measure"},
    f.Group: {"side": "side"},
    f.SetupStep: {"side": "side", "groups": "group"},
    f.Bid: {"parameter": "parameter", "side": "side"},
    f.Deployed: {"group": "group", "type": "type", "unit": "unit"},
    f.Laid: {"group": "group"},
    f.Deployment: {"side": "side", "packages": "group"},
    Table: {"side": "side"},
    ThrowingLine: {"side": "side"},
    Escape: {"exit": "exit"},
    t.RollToRelease: {"side": "side"},
    t.ChangeMap: {"terrain": "terrain"},
    t.ChangeRule: {"option": "option"},
    t.AddPoints: {"side": "side"},
    t.AddUnits: {"group": "group", "type": "type"},
    t.HarmUnits: {"part": "part"},
    t.Trigger: {"side": "side"},
    v.Marker: {"held_by": "side"},
    v.Score: {"side": "side"},
    v.Level: {"winner": "side"},
    v.Rematch: {"tie_break": "measure"},
    d.UnitDesign: {"prices": "currency"},
    d.TerrainDesign: {"costs": "mobility", "defense": "cover", "entry": "effect", "pattern": "pattern"},
    d.TerrainRule: {"crossing": "feature", "acts_as": "terrain"},
    Ruin: {"what": "ruinable"},
}  # fmt: skip


class Mention(NamedTuple):
    kind: str
    name: str
    record: Record
    field: str


def mentions(content: object) -> Iterator[Mention]:
    """Every name in a record, or a tuple of them, and in all that it holds."""
    for record in records(content):
        for field, kind in FIELDS.get(type(record), {}).items():
            value = getattr(record, field)
            for name in (value,) if isinstance(value, str) else value or ():
                yield Mention(kind, name, record, field)
        if isinstance(record, f.Budget):
            yield from mentions(tuple(record.cargo.values()))
