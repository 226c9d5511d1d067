"""Every kind of scenario part that has a form. Each module lists its own."""

from __future__ import annotations

from . import designs, forces, maps, scenario, tabletop, timeline, variants, victory, zones

PARTS = {
    each.part: each
    for module in (scenario, maps, tabletop, designs, forces, zones, timeline, victory, variants)
    for each in module.PARTS
}
