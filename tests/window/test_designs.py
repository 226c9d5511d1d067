"""Custom units, terrain and local terrain rules, made by clicks."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor

from hexwright.art.patterns import PATTERNS
from hexwright.art.swatches import swatch
from hexwright.model.designs import TerrainDesign
from hexwright.rulesets.ogre import OGRE
from hexwright.widgets.describe import describe_hex
from hexwright.widgets.thumbnails import thumbnail
from tests.window.user import choose, click, fill_in, press_button

TYPE, TERRAIN, RULE = "unit_types.0", "map.terrains.0", "terrain_rules.0"


def shown(user, path):
    return user.field(f"{path}.preview").pixmap().toImage()


def test_a_new_vehicle_is_designed_priced_and_placed(blank):
    blank.outline("Add a unit type")
    choose(blank.field(f"{TYPE}.like"), "GEV")
    before = shown(blank, TYPE)
    fill_in(blank.field(f"{TYPE}.figures.attack"), 3)
    assert shown(blank, TYPE) != before
    fill_in(blank.field(f"{TYPE}.name"), "Wasp")
    fill_in(blank.field(f"{TYPE}.figures.defense"), 5)
    fill_in(blank.field(f"{TYPE}.figures.defense"), 2)
    choose(blank.field(f"{TYPE}.mobility"), "Trucks")
    fill_in(blank.field(f"{TYPE}.prices.armor"), "1.33")
    click(blank.field(f"{TYPE}.prices.points.on"))
    (design,) = blank.scenario.unit_types
    assert (design.name, design.figures, design.mobility) == ("Wasp", {"attack": 3}, "wheeled")
    assert design.prices == {"armor": "4/3", "points": None}
    click(blank.field(f"{TYPE}.place"))
    assert blank.editor.pieces.pieces.currentItem() is blank.editor.pieces.pieces.tile(
        ("units", design.id, 1)
    )
    blank.drag("0303")
    (token,) = blank.canvas.tokens.stack(blank.hex("0303"))
    assert (token.counter.silhouette, token.counter.title, token.counter.figures[0]) == ("gev", "WASP", "3/2")
    blank.outline("Wasp")
    assert not blank.field(f"{TYPE}.replaces").isEnabled()


def test_an_ogres_record_sheet_follows_its_figures(blank):
    blank.outline("Add a unit type")
    choose(blank.field(f"{TYPE}.like"), "Ogre Mark I")
    assert not blank.field(f"{TYPE}.figures.missile.range").isEnabled()
    fill_in(blank.field(f"{TYPE}.figures.missile"), 2)
    fill_in(blank.field(f"{TYPE}.figures.missile.range"), 7)
    fill_in(blank.field(f"{TYPE}.figures.treads"), 24)
    (sheet,) = blank.field(f"{TYPE}.sheet").sheets
    rows = {row.name: (row.total, row.figures) for row in sheet.rows}
    assert (rows["Missile"], rows["Treads"]) == ((2, "6/7  D3"), (24, "Move 3"))
    click(blank.field(f"{TYPE}.prices.armor.on"))
    assert blank.document.rules.catalogue[blank.scenario.unit_types[0].id].costs == {"armor": 4}


def test_a_design_replaces_a_stock_type_and_that_undoes(blank):
    blank.outline("Add a unit type")
    click(blank.field(f"{TYPE}.replaces"))
    choose(blank.field(f"{TYPE}.like"), "Howitzer")
    fill_in(blank.field(f"{TYPE}.figures.points"), 20)
    catalogue = blank.document.rules.catalogue
    assert (
        catalogue.keys() == OGRE.catalogue.keys() and catalogue["heavy_tank"] == OGRE.catalogue["heavy_tank"]
    )
    assert (catalogue["howitzer"].name, catalogue["howitzer"].measures["points"]) == ("Howitzer", 20)
    click(blank.field(f"{TYPE}.replaces"))
    assert blank.document.rules.catalogue["howitzer"] == OGRE.catalogue["howitzer"]
    blank.keys(*["Ctrl+Z"] * 5)
    assert blank.document.rules is OGRE


def test_a_terrain_is_designed_painted_and_described(blank):
    blank.outline("Add a terrain")
    fill_in(blank.field(f"{TERRAIN}.name"), "Lava")
    before = shown(blank, TERRAIN)
    click(blank.field(f"{TERRAIN}.pattern.cracks"))
    assert shown(blank, TERRAIN) != before and not blank.field(f"{TERRAIN}.pattern.grass").isChecked()
    choose(blank.field(f"{TERRAIN}.like"), "Rubble")
    click(blank.field(f"{TERRAIN}.costs.infantry.on"))
    click(blank.field(f"{TERRAIN}.costs.wheeled.on"))
    fill_in(blank.field(f"{TERRAIN}.costs.wheeled"), 3)
    fill_in(blank.field(f"{TERRAIN}.defense.others"), 2)
    choose(blank.field(f"{TERRAIN}.entry"), "It is attacked")
    fill_in(blank.field(f"{TERRAIN}.strength"), 4)
    (design,) = blank.scenario.map.terrains
    assert (design.costs, design.defense) == ({"infantry": None, "wheeled": 3}, {"others": 2})
    blank.take("terrain", design.id)
    blank.drag("0303", "0403")
    assert (blank.terrain("0303"), blank.terrain("0403")) == (design.id, design.id)
    words = describe_hex(blank.hexmap, blank.document.rules, blank.hex("0303"))
    assert "Lava" in words and "Closed to infantry" in words and "at strength 4" in words


def test_a_new_colour_reaches_the_palette_and_the_small_pictures(blank):
    def red(dialog):
        dialog.setCurrentColor(QColor("#ff0000"))
        press_button(dialog, "OK")

    def is_red(image):
        colour = image.pixelColor(image.rect().center())
        return colour.red() > 2 * colour.green()

    blank.outline("Add a terrain")
    click(blank.field(f"{TERRAIN}.pattern.plain"))
    click(blank.field(f"{TERRAIN}.paint"))
    blank.drag("0504", "0604", "0605", "0505")
    tile = ("terrain", blank.scenario.map.terrains[0].id, 1)
    assert not is_red(blank.editor.pieces.terrain.tile(tile).icon().pixmap(44).toImage())
    with blank.answering(red):
        click(blank.field(f"{TERRAIN}.colour"))
    assert is_red(blank.editor.pieces.terrain.tile(tile).icon().pixmap(44).toImage())
    assert is_red(thumbnail(blank.hexmap, QSize(90, 90))) and is_red(thumbnail(blank.hexmap, QSize(400, 400)))


def test_every_pattern_that_is_offered_has_a_drawing_of_its_own(qapp):
    assert [each.id for each in OGRE.patterns] == list(PATTERNS)
    designs = (
        TerrainDesign(id="own", name="", like="clear", colour="#b8a070", pattern=each) for each in PATTERNS
    )
    pictures = [swatch("own", "green", 60, design) for design in designs]
    assert all(pictures.count(picture) == 1 for picture in pictures)


def test_each_example_rule_is_one_click(blank):
    for index, example in enumerate(OGRE.example_rules):
        blank.outline("Add a local terrain rule")
        click(blank.field(f"terrain_rules.{index}.example.{example.id}"))
        assert blank.scenario.terrain_rules[index].changed(id=example.id) == example


def test_a_rule_is_built_as_a_sentence(blank):
    blank.outline("Add a local terrain rule")
    choose(blank.field(f"{RULE}.units.kind"), "Tanks")
    choose(blank.field(f"{RULE}.crossing"), "crosses a ridge")
    choose(blank.field(f"{RULE}.effect"), "the hex counts as…, and costs…")
    choose(blank.field(f"{RULE}.acts_as"), "Swamp")
    fill_in(blank.field(f"{RULE}.cost"), 3)
    click(blank.field(f"{RULE}.on_roads"))
    (rule,) = blank.scenario.terrain_rules
    assert (rule.units.classes, rule.crossing) == (("tank",), "ridge")
    assert (rule.acts_as, rule.cost, rule.on_roads) == ("swamp", 3, True)
    choose(blank.field(f"{RULE}.effect"), "it may not")
    (rule,) = blank.scenario.terrain_rules
    assert (rule.barred, rule.cost, rule.acts_as) == (True, None, None)
