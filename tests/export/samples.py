from hexwright.maps.assemble import layout_of
from hexwright.model.board import blank_board
from hexwright.model.layout import Edits
from hexwright.model.victory import Marker
from hexwright.model.zones import NamedZone
from tests.printing.proofs import BLUE, RED, force, scenario


def marked(name="{}"):
    """Something on every layer. `name` is the pattern of all that a designer names."""
    layout = layout_of(blank_board(5, 4))
    (placed,) = layout.placements
    edits = Edits.model_validate(
        {
            "terrain": {"0102": "swamp"},
            "hexsides": {"0301-0302": "ridge"},
            "links": {"0401-0402": ["road"]},
            "damage": {"0504": "crater"},
            "labels": {"0304": name.format("Ford")},
        }
    )
    zone = NamedZone(id="camp", name=name.format("Camp"), plus=(f"{placed.id}:0302",))
    tank = {"type": "heavy_tank", "name": name.format("Tank"), "at": f"{placed.id}:0202"}
    return scenario(
        title=name.format("Title"),
        map=layout.changed(placements=(placed.changed(edits=edits),)),
        sides=(RED.changed(name=name.format("Red")), BLUE),
        zones=(zone,),
        markers=(Marker(id="flag", name=name.format("Flag"), at=f"{placed.id}:0501"),),
        groups=(
            force("red", tank, camouflaged=True),
            force("blue", {"type": "gev"}, arrival={}, zone={"kind": "edge", "edge": "west"}),
        ),
    )
