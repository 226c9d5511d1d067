"""A scenario's own terrain and unit types, copied to other documents."""

from hexwright.edits import clips
from hexwright.edits.boards.baking import baked, workbench
from hexwright.edits.terrain import set_terrain
from hexwright.hexes.pose import Pose
from hexwright.maps.assemble import assemble
from hexwright.model.designs import TerrainDesign
from tests.rules.table import scenario

SCREE = TerrainDesign(id="own", name="Scree", like="rubble", colour="#808080", pattern="rocks")
TYPES = [{"id": "wasp", "name": "Wasp", "like": "gev"}, {"id": "gev", "name": "GEV", "like": "gev"}]
AT = assemble(scenario().map).frame.find("0202")


def with_terrain(played, design=SCREE):
    return played.changed(map=played.map.changed(terrains=(design,)))


SOURCE = set_terrain(with_terrain(scenario(["wasp 0202", "gev 0202"], unit_types=TYPES)), {AT: "own"})


def pasted_into(other):
    pasted = clips.paste(other, clips.copy(SOURCE, {AT}), AT, Pose())
    return pasted, assemble(pasted.map).terrain[AT]


def test_a_paste_brings_the_designs_that_it_uses_but_alters_no_stock_type():
    pasted, terrain = pasted_into(scenario())
    assert (terrain, pasted.map.terrains) == ("own", (SCREE,))
    assert [each.id for each in pasted.unit_types] == ["wasp"]
    assert pasted_into(pasted)[0].map.terrains == (SCREE,)


def test_another_design_with_the_same_id_is_not_mistaken_for_it():
    other = scenario(unit_types=[{"id": "wasp", "name": "Fort", "like": "admin"}])
    pasted, terrain = pasted_into(with_terrain(other, SCREE.changed(name="Lava")))
    assert assemble(pasted.map).designs[terrain].name == "Scree"
    names = {each.id: each.name for each in pasted.unit_types}
    assert names[pasted.groups[0].units[0].type] == "Wasp"


def test_boards_and_overlays_get_the_terrain_that_it_is_like():
    pasted, terrain = pasted_into(workbench(scenario().map.boards[0], "ogre"))
    assert (terrain, pasted.map.terrains, pasted.unit_types) == ("rubble", (), ())
    assert list(clips.as_face(SOURCE, {AT}, "Face").patch.terrain.values()) == ["rubble"]
    assert set(baked(SOURCE).legend.values()) == {"clear", "rubble"}


def test_only_a_change_of_look_redraws_its_hexes():
    before = assemble(SOURCE.map)
    assert before.differences(assemble(with_terrain(SOURCE, SCREE.changed(colour="#ff0000")).map)) == {AT}
    assert before.differences(assemble(with_terrain(SOURCE, SCREE.changed(name="Talus")).map)) == set()
