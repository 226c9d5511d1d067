"""The scenario card: it tells of everything that affects play, in words, and keeps secrets."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal, get_args, get_origin

import pytest

from hexwright.engine.card import Bullets, Card, Grid, Paragraph, Words, card
from hexwright.engine.survey import Survey
from hexwright.model import expressions as e
from hexwright.model import library
from hexwright.model import triggers as t
from hexwright.model import zones as z
from hexwright.model.base import Record
from hexwright.model.board import Board
from hexwright.model.errors import InputError
from hexwright.model.forces import Deployed, Laid
from hexwright.model.overlay import Overlay
from hexwright.model.patches import Change
from hexwright.model.places import Spot
from hexwright.model.resumption import Resumption
from hexwright.model.scenario import Scenario
from hexwright.model.variants import configure
from hexwright.rulesets.ogre import OGRE
from tests.library.everything import BLUE, EVERYTHING, RED

# Boards and overlays are shown by the map, deployments by the set-up screen, and changes by their own cards.
ELSEWHERE = (Board, Overlay, Deployed, Laid, Change)
UNTOLD = {
    "id", "kind", "format", "version", "ruleset", "colour", "pattern", "short", "labels", "origin", "boards",
    "own_overlays", "changes", "Deployment.packages", "Deployment.pieces", "Deployment.terrain",
    "Choice.name", "Package.name",
}  # fmt: skip


def lines(shown: Card, heading: str | None = None) -> list[str]:
    found = [] if heading else [shown.title, shown.author]
    for section in shown.sections:
        for block in section.blocks if heading in (None, section.heading) else ():
            match block:
                case Paragraph():
                    found.append(block.text)
                case Bullets():
                    found += block.items
                case Grid():
                    assert {len(row) for row in block.rows} == {len(block.headings)}
                    found += (" | ".join(row) for row in block.rows)
    return found


def card_of(scenario: Scenario, side: str | None = None) -> Card:
    return card(Survey(scenario, OGRE), side)


def record_types(annotation: Any, found: set[type[Record]]) -> set[type[Record]]:
    if isinstance(annotation, type) and issubclass(annotation, Record):
        if annotation not in found and annotation not in ELSEWHERE:
            found.add(annotation)
            for name, field in annotation.model_fields.items():
                if f"{annotation.__name__}.{name}" not in OGRE.omits:
                    record_types(field.annotation, found)
    else:
        for each in get_args(annotation):
            record_types(each, found)
    return found


def other_value(record: Record, name: str) -> Any:
    """Its default, if it has one. Otherwise something else, which for an id is a reference to nothing."""
    field, value = type(record).model_fields[name], getattr(record, name)
    if not field.is_required() and name != "map":
        return field.default
    if get_origin(field.annotation) is Literal:
        return next(each for each in get_args(field.annotation) if each != value)
    if isinstance(value, Spot):
        return "zq-nowhere:0101"
    if isinstance(value, bool | int | str):
        return not value if isinstance(value, bool) else value + ("x" if isinstance(value, str) else 1)
    if isinstance(value, tuple):
        return value[:-1] if len(value) != 2 or isinstance(value[0], Record) else value[::-1]
    others = {"zones": z.Edge(edge="west"), "layout": library.scenario("basic").map}
    return others.get(
        type(value).__module__.rpartition(".")[2], e.Selector() if isinstance(value, e.Selector) else 77
    )


def altered(value: Any) -> Iterator[tuple[str, Any]]:
    """Each copy that differs in one field of one record, with that field's name."""
    if isinstance(value, Record):
        for name, part in value.__dict__.items():
            own = f"{type(value).__name__}.{name}"
            edits = (
                []
                if name in ("kind", "format", "version", "ruleset", "colour")
                else [(own, other_value(value, name))]
            )
            for field, new in (*edits, *altered(part)):
                if new != part:
                    with suppress(ValueError):
                        yield field, value.changed(**{name: new})
    elif type(value) is tuple:
        for index, item in enumerate(value):
            for field, new in altered(item):
                yield field, (*value[:index], new, *value[index + 1 :])


def test_every_field_that_affects_play_changes_the_card_and_no_id_ever_shows():
    resumption = Resumption(
        side=RED,
        phase="fire",
        player="Right",
        riders={"zq-squads": "zq-ogre"},
        states={"zq-ogre": {"spent": 2}},
        carried={"zq-flag": "zq-squads"},
        held={BLUE: ["zq-west:0909"]},
        fired=["zq-event"],
        last_combat=-2,
    )
    everything = EVERYTHING.changed(resumption=resumption)
    whole, told = card_of(everything), set()
    for field, scenario in altered(everything):
        if field in told:
            continue
        try:
            shown = card_of(scenario)
        except InputError:
            # A board or an overlay that does not exist: such a file is refused when it is opened.
            assert field in ("Placement.board", "PlacedOverlay.overlay")
            told.add(field)
            continue
        assert not [line for line in lines(shown) if "zq" in line or "_" in line], field
        if shown != whole:
            told.add(field)
    wanted = {
        f"{kind.__name__}.{name}"
        for kind in record_types(Scenario, set())
        for name in kind.model_fields
        if name not in UNTOLD and f"{kind.__name__}.{name}" not in OGRE.omits
    }
    assert len(wanted) > 200
    assert sorted(wanted - UNTOLD - told) == []


def test_a_side_is_not_told_its_enemys_secrets():
    full, own, enemy = ("\n".join(lines(card_of(EVERYTHING, side))) for side in (None, BLUE, RED))
    assert own == full
    for secret in ("G1-0808", "G1-0909", "G1-1010", "1 Mine", "treads lost", "Forward defense"):
        assert secret in full and secret not in enemy
    assert "hidden units" in enemy
    assert "60 victory points" in enemy


def test_an_empty_scenario_has_a_card():
    bare = Scenario(title="", ruleset="ogre", map=library.scenario("basic").map)
    assert "Whatever happens, the result is “Draw”." in lines(card_of(bare))


def test_a_rule_in_words_is_marked():
    assert "Fog (not simulated): Roll for fog." in lines(card_of(EVERYTHING), "Special rules")


@pytest.mark.parametrize(
    ("name", "bands"),
    [
        (
            "breakthrough",
            "Combine ahead by 50 or more; Combine ahead by 21 to 49; Combine ahead by 0 to 20; "
            "Paneurope ahead by 1 to 20; Paneurope ahead by 21 or more",
        ),
        (
            "raid",
            "Combine ahead by 150 or more; Combine ahead by 110 to 149; Combine ahead by 80 to 109; "
            "Combine ahead by 30 to 79; Combine ahead by 29 or less, or behind",
        ),
        ("nuts", "Combine level or ahead; Paneurope ahead by 1 to 24; Paneurope ahead by 25 or more"),
    ],
)
def test_a_ladder_of_leads_reads_as_the_books_bands(name, bands):
    rows = lines(card_of(library.scenario(name)), "Victory levels")
    assert "; ".join(row.partition(" | ")[0] for row in rows) == bands


def test_a_dice_table_reads_as_the_books():
    text, *rows = lines(card_of(configure(library.scenario("raid"), ["advanced"])), "Reinforcements")
    assert "once on odd turns and twice on even turns" in text
    assert rows[:5] == [
        "1 | 1 Heavy Tank", "2 | 2 Light Tanks", "3 | 1 Missile Tank", "4 to 5 | 1 GEV",
        "6 | 3 squads of Infantry",
    ]  # fmt: skip
    assert (rows[5], rows[-1]) == ("1 | Hex 2315", "6 | The north edge")


def denied(condition: e.Condition) -> e.Logic:
    return e.Logic(of="none", conditions=[condition])


POST = e.UnitsAre(quantifier="all", units=e.Selector(unit="cp"), state="destroyed")
ROUT = e.UnitsAre(quantifier="all", units=e.Selector(side="defender"), state="escaped")
LATE = e.Compare(left=e.Turn(), test=">=", right=5)


@pytest.mark.parametrize(
    ("method", "thing", "words"),
    [
        ("zone", z.Edge(edge="west", first=9), "the west edge from row 09 south"),
        ("zone", z.Named(zone="gone"), "a missing zone"),
        ("units", e.Selector(), "all units"),
        (
            "units",
            e.Selector(side="attacker", classes=["ogre"], smallest=7),
            "Attacker Ogres of size 7 or more",
        ),
        ("number", e.ParameterValue(parameter="armor"), "12"),
        ("number", e.Roll(dice=2, plus=-1), "the roll of two dice minus 1"),
        ("condition", denied(POST), "the Command Post is not destroyed"),
        ("condition", denied(ROUT), "not all Defender units have escaped"),
        ("condition", denied(LATE), "it is before turn 5"),
        (
            "condition",
            e.Logic(conditions=[LATE, e.Logic(of="any", conditions=[POST, ROUT])]),
            "it is turn 5 or later, and "
            "(either the Command Post is destroyed, or all Defender units have escaped)",
        ),
        ("effect", t.AddPoints(side="defender", points=-1), "Defender loses 1 point"),
        (
            "trigger",
            t.Trigger(id="a", name="A", side="attacker", first_turn=3, effects=[t.EndGame()]),
            "On turn 3, at the start of Attacker's turn: the game ends.",
        ),
    ],
)
def test_phrases(method, thing, words):
    assert getattr(Words(Survey(library.scenario("basic"), OGRE)), method)(thing) == words
