"""A scenario's own units, terrain and local rules on the play-test screen."""

from hexwright.model.designs import TerrainDesign
from hexwright.rulesets.ogre import OGRE
from tests.rules.table import SYMBOLS, scenario

LAVA = TerrainDesign(
    id="lava", name="Lava", like="clear", colour="#c2502a", pattern="cracks", entry="attack", strength=4
)


def test_a_custom_unit_is_refused_by_a_local_rule_and_attacked_by_custom_terrain(sit):
    played = scenario(
        ["wasp 0202", "heavy_tank 0101"],
        ["heavy_tank 0505"],
        (".T...", ".....", ".*...", ".....", "....."),
        board={"legend": SYMBOLS | {"*": "lava"}},
        unit_types=[{"id": "wasp", "name": "Wasp", "like": "gev"}],
        terrain_rules=[OGRE.example_rules[1]],
    )
    table = sit(played.changed(map=played.map.changed(terrains=(LAVA,))), dice=[6])
    (wasp,) = table.tokens("0202")
    assert (wasp.counter.silhouette, wasp.counter.title) == ("gev", "WASP")
    table.do("0202", "0201")
    assert "Heavy forest" in table.refusal
    table.do("0203")
    assert "at 2-1: roll 6, X" in table.log and not table.tokens("0203")
