import numpy as np
import pytest

from hexwright.engine.survey import Survey
from hexwright.formats import countermix, counters
from hexwright.formats.counters import counter_pages
from hexwright.formats.paper import PAPERS, pdf, picture
from hexwright.model import library
from hexwright.model.designs import UnitDesign
from hexwright.model.errors import InputError
from hexwright.model.forces import Budget, Lot
from hexwright.model.layout import NO_BOARDS, PlacedOverlay
from hexwright.model.reinforcements import Table, UnitRow
from hexwright.model.tabletop import Tabletop
from hexwright.model.triggers import AddUnits, Trigger
from hexwright.rulesets import ruleset
from tests.printing.proofs import AWKWARD, BLUE, RED, force, greys, lines, needs_poppler, scenario, texts

A4 = PAPERS["a4"]
ARMIES = (
    force("red", {"type": "heavy_tank", "count": 11}, {"type": "infantry", "count": 3}),
    force("blue", {"type": "gev", "count": 2}),
)


def mix(played, reader=None):
    return {each.name: each.copies for each in countermix.piles(Survey(played, ruleset("ogre")), RED, reader)}


def overlaid(overlay, **fields):
    played = scenario(9, 9, **fields)
    return played.changed(
        map=played.map.changed(overlays=(PlacedOverlay(id="o", overlay=overlay, at="main:0505"),))
    )


def test_there_are_enough_counters_to_spend_a_budget_on_any_one_type():
    allow = ("heavy_tank", "light_tank", "howitzer", "gev")
    budget = Budget(id="b", currency="armor", amount=5, allow=allow, caps={"gev": 3})
    group = force("red", {"type": "heavy_tank"}, {"type": "howitzer", "budget": "b"}, budgets=(budget,))
    assert mix(scenario(groups=(group,))) == {"Heavy Tank": 6, "Light Tank": 10, "Howitzer": 2, "GEV": 3}


def test_squads_can_be_split_every_way():
    found = mix(scenario(groups=(force("red", {"type": "infantry", "count": 7}),)))
    assert found == {"Infantry ×3": 2, "Infantry ×2": 3, "Infantry": 7}


def test_reinforcements_have_counters_too():
    rows = (
        UnitRow(up_to=1, units=(Lot(type="howitzer"),)),
        UnitRow(up_to=6, units=(Lot(type="gev", count=2),)),
    )
    table = Table(id="t", name="", side="red", first_turn=3, last_turn=6, units=rows)
    added = AddUnits(group="red", type="light_tank", count=2)
    trigger = Trigger(id="x", name="", last_turn=3, repeats=True, effects=(added,))
    found = mix(scenario(groups=(force("red"),), tables=(table,), triggers=(trigger,)))
    # Four rolls can bring no more than 8 GEVs, and bring 2/3 of a howitzer on average.
    assert found == {"GEV": 8, "Howitzer": 2, "Light Tank": 6}


def test_a_side_is_not_shown_its_enemys_secrets():
    played = scenario(groups=(force("red", {"type": "mine", "at": "main:0101"}, {"type": "gev"}),))
    assert mix(played, "red") == {"GEV": 1, "Mine": 1}
    assert mix(played, "blue") == {"GEV": 1}


@pytest.mark.parametrize("name", library.ids("scenarios"))
def test_every_unit_of_a_shipped_scenario_and_its_suggested_set_ups_has_a_counter(name):
    played = library.scenario(name)
    survey = Survey(played, ruleset(played.ruleset))
    for side in played.sides:
        piles = countermix.piles(survey, side)
        given = [unit for group, unit in played.units() if group.side == side.id]
        for units in (given, *(each.pieces for each in played.deployments if each.side == side.id)):
            for kind in {unit.type for unit in units if countermix.counter_types(survey, unit.type)}:
                singles = sum(each.copies for each in piles if (each.unit.type, each.unit.count) == (kind, 1))
                assert singles >= sum(unit.count for unit in units if unit.type == kind)


@pytest.mark.parametrize("paper", ["a4", "letter", None])
def test_each_back_lies_behind_its_own_front(paper, monkeypatch):
    drawn = []
    monkeypatch.setattr(
        counters, "print_counter", lambda _, rect, counter, emblem: drawn.append((rect, counter))
    )
    pages = counter_pages(scenario(groups=ARMIES), PAPERS.get(paper), counter_mm=55)
    pairs = []
    for front, back in zip(pages[::2], pages[1::2], strict=True):
        assert front.size == back.size and front.size.width() < front.size.height()
        picture(front, 2)
        fronts, width = list(drawn), front.size.width()
        drawn.clear()
        picture(back, 2)
        behind = {(round(width - rect.right()), round(rect.top())): counter for rect, counter in drawn}
        drawn.clear()
        for rect, counter in fronts:
            assert (
                rect.left() >= 100
                and rect.right() <= width - 100
                and rect.bottom() <= front.size.height() - 220
            )
            pairs.append((counter, behind.pop((round(rect.left()), round(rect.top())))))
        assert not behind
    assert len(pairs) == 11 + 5 + 2
    for front, back in pairs:
        assert (back.title, back.colour, front.disabled) == (front.title, front.colour, False)
        if front.silhouette == "infantry":
            assert (back.count, back.disabled) == (max(front.count - 1, 1), False)
        else:
            assert back.disabled


@needs_poppler
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_fronts_and_backs_register_in_the_pdf(paper):
    played = scenario(groups=(force("red", {"type": "command_post", "count": 3}),))
    front, back = greys(counter_pages(played, PAPERS[paper], counter_mm=20), 10)

    def edges(page):
        """Of the colour, which is the only wide run of ink, and of the crosses."""
        dark = page[:-230] < 200
        rows = np.flatnonzero((dark.sum(axis=1) > 500) & (np.arange(len(dark)) > 250))
        rows = rows[rows > rows[-1] - 230]
        # This row is in the bleed, clear of the line to cut along.
        columns = np.flatnonzero(dark[rows[-1] - 3])
        return [rows[-1] / 10, columns[0] / 10, columns[-1] / 10, *lines(page[105], 10)]

    found = edges(front)
    assert len(found) == 5 and found[2] - found[1] == pytest.approx(3 * 20 + 2, abs=0.3)
    assert edges(back[:, ::-1]) == pytest.approx(found, abs=0.21)


@needs_poppler
def test_an_overlay_is_at_the_maps_scale():
    [page] = greys(counter_pages(overlaid("clear-patch"), A4, 38.1, backs=False, ink_saving=True), 10)
    art = page[240:-220]
    left = np.flatnonzero(art.min(axis=0) < 200)[0]
    top, bottom = lines(art[:, left + 125], 10)[:2]
    assert bottom - top == pytest.approx(38.1, abs=0.2)


@needs_poppler
def test_an_overlay_too_large_for_the_paper_comes_in_parts_that_fit():
    pages = counter_pages(overlaid("clear-plain"), A4, 70, backs=False, ink_saving=True)
    assert len(pages) > 1
    for page in greys(pages, 1):
        assert page[25:-25].min() < 200
        assert page[:, :9].min() == page[:, -9:].min() == page[-8:].min() == 255


@needs_poppler
def test_names_stay_text():
    design = UnitDesign(id="own", name=f"T {AWKWARD}", like="gev")
    sides = (RED.changed(name=f"S {AWKWARD}"), BLUE)
    played = scenario(
        title=AWKWARD, sides=sides, unit_types=(design,), groups=(force("red", {"type": "own"}),)
    )
    pages = counter_pages(played, A4)
    front, _ = texts(pages)
    assert all(f"{start} {AWKWARD}" in front for start in "ST·")
    assert b"/Subtype /Image" not in pdf(pages, "")


def test_an_open_table_needs_no_map_and_an_empty_scenario_is_refused():
    assert len(counter_pages(scenario(groups=ARMIES, map=NO_BOARDS, tabletop=Tabletop()), A4)) == 2
    with pytest.raises(InputError, match="no forces or overlays"):
        counter_pages(scenario(), A4)
