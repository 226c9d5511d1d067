"""Reads a module as VASSAL does: its delimited lists, and the place that its grid gives a point."""

import math
from io import BytesIO
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

import shapely


def tokens(text, delimiter):
    found = [""]
    for letter in text:
        if letter != delimiter:
            found[-1] += letter
        elif found[-1].endswith("\\"):
            found[-1] = found[-1][:-1] + letter
        else:
            found.append("")
    return [each[1:-1] if len(each) > 1 and each[0] == each[-1] == "'" else each for each in found]


def within(element, name):
    return [each for each in element.iter() if each.tag.rpartition(".")[2] == name]


def traits(slot):
    """By the name of each: its other fields, and its state."""
    command, _, kind, state = tokens(slot.text, "/")
    assert command == "+"
    found = {}
    while not kind.startswith("piece;"):
        (own, kind), (own_state, state) = tokens(kind, "\t"), tokens(state, "\t")
        name, *fields = tokens(own, ";")
        found[name] = fields, own_state
    return found | {"piece": (tokens(kind, ";")[1:], state)}


def _cell(grid, x, y):
    """Counted from the grid's origin. Every second column is half a hex lower."""
    dx, dy, x0, y0 = (float(grid.get(name)) for name in ("dx", "dy", "x0", "y0"))
    column = math.floor((x - x0) / dx + 0.5)
    row = math.floor((y - y0 - column % 2 * dy / 2) / dy + 0.5)
    return column, row, (int(x0 + column * dx), int(y0 + (row + column % 2 / 2) * dy))


def _number(grid, x, y):
    [rule] = within(grid, "HexGridNumbering")
    assert [rule.get(name) for name in ("first", "hType", "vType", "hDescend", "vDescend")] == [
        *"HNN",
        "false",
        "false",
    ]
    column, row, _ = _cell(grid, x, y)
    row += rule.get("stagger") == "true" and column % 2
    parts = [(column, "h"), (row, "v")]
    return rule.get("sep").join(
        str(value + int(rule.get(f"{axis}Off"))).zfill(int(rule.get(f"{axis}Leading")) + 1)
        for value, axis in parts
    )


class Module:
    def __init__(self, data):
        self.zip = ZipFile(BytesIO(data))
        self.root = fromstring(self.zip.read("buildFile.xml"))
        self._grid = within(self.root, "HexGrid")[0]
        self._zones = within(self.root, "Zone")
        paths = (
            [[int(n) for n in point.split(",")] for point in zone.get("path").split(";")]
            for zone in self._zones
        )
        self._shapes = [shapely.Polygon(path) for path in paths]

    def drop(self, x, y):
        """Where a piece dropped here snaps to, and what that place is called."""
        if not self._zones:
            return _cell(self._grid, x, y)[2], _number(self._grid, x, y)
        [index] = shapely.contains_xy(self._shapes, x, y).nonzero()[0]
        zone = self._zones[index]
        grid = self._grid if zone.get("useParentGrid") == "true" else within(zone, "HexGrid")[0]
        name = zone.get("locationFormat").replace("$name$", zone.get("name"))
        if "$gridLocation$" in name:
            name = name.replace("$gridLocation$", _number(grid, x, y))
        return _cell(grid, x, y)[2], name

    def stacks(self):
        """By the name of its place, the pieces of each at-start stack."""
        found = {}
        for stack in within(self.root, "SetupStack"):
            at = int(stack.get("x")), int(stack.get("y"))
            snapped, name = self.drop(*at)
            assert snapped == at
            found[name] = [traits(slot) for slot in stack]
        return found

    def palette(self):
        [entries] = within(self.root, "ListWidget")
        return {slot.get("entryName"): traits(slot) for slot in entries}
