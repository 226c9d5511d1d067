"""Maps and scenarios in a line of text."""

from hexwright.edits.boards.plan import grid_plan
from hexwright.maps.assemble import assemble
from hexwright.maps.zones import Zones
from hexwright.model import files, library
from hexwright.model.scenario import Scenario
from hexwright.widgets.document import Document

SIDES = [{"id": name, "name": name.title(), "colour": "#2660a8"} for name in ("blue", "red")]


def plan(grid):
    """Commas across and slashes down."""
    rows = [row.split(",") for row in grid.split("/")]
    return grid_plan([[library.board(name) if name else None for name in row] for row in rows])


def scenario(boards, units=(), shapes=None, **fields):
    """Each unit is a spot, and is named for its place in the list. `shapes` are zones by id."""
    layout = (plan(boards) if isinstance(boards, str) else boards).layout()
    tanks = [{"id": f"u{number}", "type": "heavy_tank", "at": at} for number, at in enumerate(units)]
    return Scenario.model_validate(
        {
            "title": "Trial",
            "ruleset": "ogre",
            "map": layout,
            "sides": SIDES,
            "groups": [{"id": "force", "name": "Force", "side": "blue", "units": tanks}],
            "zones": [{"id": name, "name": name, "shape": shape} for name, shape in (shapes or {}).items()],
            **fields,
        }
    )


def frame_of(scenario):
    return assemble(scenario.map).frame


def unit_hexes(scenario):
    return {unit.id: frame_of(scenario).hex(unit.at) for _, unit in scenario.units() if unit.at}


def zone_hexes(scenario, zone_id):
    return Zones(assemble(scenario.map), scenario.zones).named(zone_id)


def zone_cells(scenario, zone_id, placement):
    """The zone in one board's own numbers, whether or not they lie on that board."""
    placed = frame_of(scenario).boards[placement]
    return {placed.cell(at) for at in zone_hexes(scenario, zone_id)}


def squares(layout):
    return {(each.column, each.row): each.board for each in layout.placements}


def check_undo_and_reload(before, after):
    document, text = Document(before), files.dumps(before)
    document.commit("Change", after)
    assert files.loads(files.dumps(document.committed), Scenario) == after
    document.history.undo()
    assert files.dumps(document.committed) == text
