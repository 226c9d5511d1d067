"""The outlines and names of exits and set-up zones."""

from hexwright.hexes import Hex
from hexwright.widgets.play.marks import _name_place
from tests.play.table import SOUTH, fight


def test_exits_are_marked_on_the_edge_with_no_unit_in_reach(sit):
    later = {"kind": "compare", "left": {"kind": "turn"}, "test": ">=", "right": 3}
    exits = [
        {"id": "home", "name": "Home", "zone": SOUTH},
        {"id": "any", "name": "Rout", "zone": {"kind": "everywhere"}, "gate": later},
    ]
    screen = sit(fight("heavy_tank 0101", "heavy_tank 0401", exits=exits)).screen
    view = screen.match.state
    for acting in (True, False):
        shown = screen.match.ruleset.presenter(screen.match.game).screen(view, acting)
        areas = {name: sorted(map(view.map.frame.label, hexes)) for name, hexes in shown.areas}
        assert areas["Exit: Home"] == ["0108", "0208", "0308", "0408"]
        assert "0104" in areas["Exit: Rout (closed)"] and "0204" not in areas["Exit: Rout (closed)"]


def test_a_zones_name_moves_away_from_counters_or_goes():
    strip = frozenset(Hex(0, r) for r in range(9))
    assert _name_place(strip, []) == Hex(0, 4)
    assert _name_place(strip, [Hex(0, 4), Hex(0, 0)]) == Hex(0, 7)
    assert _name_place(strip, [Hex(0, 2), Hex(0, 6)]) is None
