"""Every part of a scenario, and every variant, follows a change of boards."""

from hexwright.edits.boards.arranging import arrange, substitute
from hexwright.edits.boards.plan import Plan
from hexwright.edits.boards.resizing import Margins, resize
from hexwright.edits.terrain import paint
from hexwright.edits.variants import recorded, viewed
from hexwright.maps.assemble import assemble
from hexwright.maps.zones import Zones
from hexwright.model import library
from hexwright.model import zones as z
from hexwright.model.base import find
from hexwright.model.designs import TerrainDesign
from hexwright.model.layout import Ruin
from hexwright.model.places import Spot
from hexwright.model.scenario import Variant
from hexwright.model.variants import configure
from hexwright.model.walk import records
from tests.assembly.maps import check_undo_and_reload, frame_of, scenario, squares, unit_hexes, zone_hexes

MUD = TerrainDesign(id="mud", name="Mud", like="swamp", colour="#554433", pattern="plain")


def hexes(*spots):
    return {"kind": "hexes", "hexes": spots}


def everything(boards, at):
    made = scenario(
        boards,
        markers=[{"id": "flag", "name": "Flag", "at": at}],
        tables=[{"id": "t", "name": "Help", "side": "red", "entries": [{"up_to": 6, "zone": hexes(at)}]}],
        triggers=[{"id": "t", "name": "Flood", "effects": [{"kind": "map", "zone": hexes(at)}]}],
        terrain_rules=[{"id": "r", "name": "Ford", "zone": hexes(at)}],
        deployments=[
            {
                "id": "d",
                "name": "Forward",
                "side": "blue",
                "pieces": [{"group": "force", "type": "gev", "at": at}, {"group": "force", "type": "gev"}],
                "terrain": [{"group": "force", "counters": "c", "at": at}],
            }
        ],
    )
    ruin = Ruin(id="r", what="town", zone=hexes(at), spared=[at])
    return made.changed(map=made.map.changed(ruins=(ruin,), terrains=(MUD,)))


def spots_in(scenario):
    values = [value for record in records(scenario) for value in record.__dict__.values()]
    values += [each for value in values if type(value) is tuple for each in value]
    return [str(each) for each in values if isinstance(each, Spot)]


def test_resizing_renumbers_every_hex_that_a_scenario_names():
    before = everything("g1", "g1:0505")
    after, losses = resize(before, Margins(north=3, west=2))
    assert (spots_in(after), losses) == (["g1:0708"] * 8, [])
    assert after.map.terrains == (MUD,)
    check_undo_and_reload(before, after)


def test_removing_a_board_lists_every_part_that_was_on_it():
    before = everything("g1,s1", "s1:0505")
    after, losses = arrange(before, Plan.of(before.map).without((1, 0)))
    assert sorted(losses) == [
        "hexes of a change to the map",
        "hexes of the reinforcement table “Help”",
        "hexes of the suggested deployment “Forward”",
        "hexes of the terrain rule “Ford”",
        "hexes of the trigger “Flood”",
        "the place of the marker “Flag” in S1-0505",
    ]
    assert (spots_in(after), len(after.deployments[0].pieces), after.map.terrains) == ([], 1, (MUD,))


def test_a_line_goes_on_following_its_road():
    hexmap = assemble(scenario("g1").map)
    ends = sorted(at for side, kinds in hexmap.all_links() if "rail" in kinds for at in side if at in hexmap)
    line = [hexmap.frame.spot(at) for at in (ends[0], ends[-1])]
    before = scenario("g1", shapes={"side": z.Beside(line=line, side="north", along="rail")})
    assert not Zones(hexmap, ()).gaps(before.zones[0].shape)
    after, _ = arrange(before, Plan.of(before.map).changed((0, 0), turned=True))
    assert (after.zones[0].shape.along, after.zones[0].shape.side) == ("rail", "south")
    assert len(zone_hexes(after, "side")) == len(zone_hexes(before, "side"))


def varied():
    """One variant adds a unit and paints a crater. The other swaps the board, and moves both units."""
    units = ["groups", "force", "units"]
    extra = {"id": "x", "type": "gev", "at": "g1:0808"}
    swap = [
        {"at": ["map", "placements", "g1", "board"], "to": "g2"},
        {"at": [*units, "u0", "at"], "to": "g1:1212"},
        {"at": [*units, "x", "at"], "to": "g1:1414"},
    ]
    variants = [
        Variant(id="more", name="More", changes=[{"at": [*units, "x"], "to": extra}]),
        Variant(id="g2", name="G2", changes=swap),
    ]
    base = scenario("g1", ["g1:0202"], variants=variants)
    shown = viewed(base, ["more"])
    return recorded(base, ["more"], shown, paint(shown, [frame_of(shown).find("0909")], "crater"))


def test_variants_are_resized_with_the_base_each_on_its_own_board():
    before = varied()
    after, losses = resize(before, Margins(north=2, west=2))
    assert losses == []
    for setup in ([], ["more"], ["g2"], ["more", "g2"]):
        old, new = configure(before, setup), configure(after, setup)
        assert unit_hexes(new) == unit_hexes(old)
        assert assemble(old.map).terrain.items() < assemble(new.map).terrain.items()
    check_undo_and_reload(before, after)


def test_a_variant_keeps_a_unit_that_the_base_loses():
    after, losses = resize(varied(), Margins(north=-3))
    assert losses[0] == "heavy_tank in 0202"
    assert (list(unit_hexes(after)), list(unit_hexes(configure(after, ["g2"])))) == ([], ["u0"])


def test_a_variant_keeps_its_own_board_when_another_joins():
    before = varied()
    after, losses = arrange(before, Plan.of(before.map).put(library.board("s1"), (1, 0)))
    assert (squares(configure(after, ["g2"]).map), losses) == ({(0, 0): "g2", (1, 0): "s1"}, [])
    assert [set(each.changes) for each in after.variants] == [set(each.changes) for each in before.variants]


def test_a_board_that_only_a_variant_uses_can_be_replaced():
    mine = library.board("g2").changed(id="mine")
    after, losses = substitute(varied(), {"g2": mine})
    assert (squares(after.map), after.map.boards, losses) == ({(0, 0): "g1"}, (), [])
    assert find(configure(after, ["g2"]).map.boards, "mine") == mine
