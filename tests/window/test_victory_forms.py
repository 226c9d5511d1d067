import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from hexwright.model import expressions as e
from hexwright.model import library
from hexwright.model import zones as z
from hexwright.model.problems import Where
from hexwright.model.victory import Rematch
from tests.window.user import LEFT, NONE, choose, click, fill_in, press_button, settle


def answer(**answers):
    """Text chooses from a drop-down, a number is typed, and True clicks."""

    def respond(dialog):
        for name, value in answers.items():
            box = dialog.findChild(QWidget, f"preset.{name}")
            if value is True:
                click(box)
            else:
                (choose if isinstance(value, str) else fill_in)(box, value)
        press_button(dialog, "Add")

    return respond


def preset(user, name, respond):
    user.outline("Victory")
    with user.answering(respond):
        click(user.field(f"victory.preset.{name}"))


def type_keys(text):
    for key in text:
        QTest.keyClick(
            QApplication.focusWidget(), {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return}.get(key, key)
        )
    settle()


def rung_text(user, index):
    labels = user.field(f"victory.levels.{index}").findChildren(QLabel)
    return " ".join(each.text() for each in labels if each.isVisible())


def raids_bands(user):
    def respond(dialog):
        dialog.activateWindow()
        user.qtbot.waitUntil(dialog.isActiveWindow)
        type_keys("150\t110\t80\t30\n")

    preset(user, "bands", respond)


def test_five_bands_are_four_numbers_and_one_step(blank):
    raids_bands(blank)
    levels = blank.scenario.victory.levels
    assert [level.winner for level in levels] == ["attacker", "attacker", None, "defender", "defender"]
    assert [level.degree for level in levels] == [2, 1, 1, 1, 2]
    for index, words in enumerate(["150 or more", "110 to 149", "80 to 109", "30 to 79", "29 or less"]):
        assert f"Attacker leads by {words}" in rung_text(blank, index)
    assert blank.field("victory.gaps").text() == "The levels leave no gap."
    assert len(blank.steps()) == 1


def test_the_ladder_follows_typed_thresholds_and_opens_a_level(blank):
    raids_bands(blank)
    fill_in(blank.field("victory.levels.0.when.conditions.0.right"), 100)
    assert "Never the result: “Decisive Attacker victory” always comes first" in rung_text(blank, 1)
    type_keys("\t90")
    assert "90 to 99" in rung_text(blank, 1) and "Never" not in rung_text(blank, 1)

    scale = blank.field("victory.scale")
    QTest.mouseClick(scale, LEFT, NONE, scale.blocks()[0][0].center().toPoint())
    settle()
    click(blank.field("victory.levels.4.when.conditions.add"))
    choose(blank.field("victory.levels.4.when.conditions.0.kind"), "Points, strength or turn")
    click(blank.field("victory.levels.4.ladder"))
    assert "Attacker leads by 0 to 29" in blank.field("victory.gaps").text()

    click(blank.field("victory.levels.3"))
    assert blank.document.selection == Where(part="level", id=blank.scenario.victory.levels[3].id)
    fill_in(blank.field("victory.levels.3.when.conditions.0.right"), -5)
    click(blank.field("victory.levels.3.ladder"))
    assert "comes first if Defender leads by 1 to 5" in rung_text(blank, 4)
    click(blank.field("victory.levels.4.up"))
    assert "Decisive Defender victory" in rung_text(blank, 3)


def test_bands_out_of_order_are_refused(blank):
    def respond(dialog):
        choose(dialog.findChild(QWidget, "preset.count"), "3 bands")
        fill_in(dialog.findChild(QWidget, "preset.least.1"), 25)
        assert "must start lower" in dialog.findChild(QWidget, "preset.preview").text()
        QTest.keyClick(dialog, Qt.Key.Key_Return)
        assert dialog.isVisible()
        press_button(dialog, "Cancel")

    preset(blank, "bands", respond)
    assert blank.steps() == []


def test_each_preset_is_one_step(blank):
    preset(blank, "destroy", answer(kind="Command posts", turn=12))
    victory = blank.scenario.victory
    posts = e.Selector(side="defender", classes=("command_post",))
    assert victory.ends == (e.UnitsAre(quantifier="all", units=posts, state="destroyed"),)
    assert ([level.winner for level in victory.levels], victory.last_turn) == (["attacker", "defender"], 12)

    preset(blank, "escape", answer(side="Defender", count=3, way="The west edge"))
    (way,) = blank.scenario.exits
    assert (way.zone, way.units.side) == (z.Edge(edge="west"), "defender")
    assert [level.winner for level in blank.scenario.victory.levels] == ["defender", "attacker", "defender"]

    preset(blank, "hold", answer(count=2, replace=True))
    blank.drag("0303", "0304")
    assert len(blank.document.zones.named("objective")) == 2
    (level,) = blank.scenario.victory.levels
    assert (level.when.conditions[0].left.zone, blank.scenario.victory.ends) == (
        z.Named(zone="objective"),
        (),
    )

    preset(blank, "income", answer(points=4))
    assert [effect.points.terms[0] for effect in blank.scenario.triggers[0].effects] == [4, 4]
    preset(blank, "survive", answer(count=5, turn=7))
    assert (blank.scenario.victory.ends[0].right, blank.scenario.victory.last_turn) == (5, 7)
    preset(blank, "lead", answer(margin=25))
    assert [level.when.conditions[0].right for level in blank.scenario.victory.levels] == [25, 25]
    # And the stroke that painted the zone.
    assert len(blank.steps()) == 7


def test_points_by_turn_and_by_count(blank):
    blank.outline("Victory")
    click(blank.field("victory.scoring.add"))
    fill_in(blank.field("victory.scoring.0.points"), 8)
    click(blank.field("victory.scoring.0.by-turn"))
    fill_in(blank.field("victory.scoring.0.points.steps.0.up_to"), 8)
    fill_in(blank.field("victory.scoring.0.points.beyond"), 5)
    click(blank.field("victory.scoring.0.points.steps.add"))
    fill_in(blank.field("victory.scoring.0.points.steps.1.up_to"), 10)
    fill_in(blank.field("victory.scoring.0.points.beyond"), 3)
    steps = (e.Step(up_to=8, value=8), e.Step(up_to=10, value=5))
    assert blank.scenario.victory.scoring[0].points == e.Steps(of=e.Turn(), steps=steps, beyond=3)
    labels = blank.editor.properties.page.findChildren(QLabel)
    assert any("3 after that" in each.text() for each in labels)

    blank.outline("Add a scoring rule")
    choose(blank.field("victory.scoring.1.for"), "Each map feature")
    choose(blank.field("victory.scoring.1.per.by"), "Attacker")
    fill_in(blank.field("victory.scoring.1.points"), 5)
    click(blank.field("victory.scoring.1.by-count"))
    fill_in(blank.field("victory.scoring.1.points.beyond"), 15)
    score = blank.scenario.victory.scoring[1]
    steps = (e.Step(up_to=0, value=0), e.Step(up_to=1, value=5))
    assert (score.units, score.per) == (None, None)
    assert score.points == e.Steps(of=e.Features(what="town", by="attacker"), steps=steps, beyond=15)


def test_the_rarer_ways_to_end_stay_unfolded(blank):
    blank.outline("Victory")
    click(blank.field("victory.more"))
    click(blank.field("victory.consent.on"))
    click(blank.field("victory.consent.on"))
    click(blank.field("victory.consent.on"))
    fill_in(blank.field("victory.consent"), 4)
    click(blank.field("victory.plays_on"))
    click(blank.field("victory.rematch.on"))
    choose(blank.field("victory.rematch.tie_break"), "Victory point value")
    fill_in(blank.field("victory.timeout"), "Flag fell")
    fill_in(blank.field("victory.turn_cap"), 40)
    victory = blank.scenario.victory
    assert (victory.consent, victory.plays_on, victory.timeout, victory.turn_cap) == (
        4,
        True,
        "Flag fell",
        40,
    )
    assert victory.rematch == Rematch(tie_break="points")


@pytest.mark.parametrize(
    ("name", "link"),
    [("last-train-out", "victory.levels.5"), ("ceasefire-collapse", "victory.scoring.3.edit")],
)
def test_the_hardest_rules_open_from_the_victory_form_and_fit(user, name, link):
    user.click_tile(user.window.start.library, name)
    victory, properties = user.scenario.victory, user.editor.properties
    user.outline("Victory")
    assert properties.horizontalScrollBar().maximum() == 0
    click(user.field(link))
    items = victory.scoring if "scoring" in link else victory.levels
    assert user.document.selection.id == items[int(link.split(".")[2])].id
    assert properties.horizontalScrollBar().maximum() == 0
    assert user.scenario == library.scenario(name)
