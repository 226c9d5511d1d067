"""The turns that the scenario book counts on, raced with the movement of rules 5.07, 5.08 and 9.02."""

import pytest

from hexwright.hexes import Cell
from hexwright.maps.standard import standard_board
from hexwright.model.board import Board
from hexwright.model.places import Border
from tests.boards.survey import Survey, at, flood, hexes, shipped

# Just off the south edge, and just off the north.
STARTS = {Cell(column, 24 if column % 2 else 23).to_hex("even") for column in range(1, 24)}
EXITS = {Cell(column, 0).to_hex("even") for column in range(1, 24)}


class Breakthrough:
    """An unopposed run north with the towns in rubble and the bridges out, taking no chance on a die."""

    def __init__(self, survey, links, hovering=False):
        self.survey = survey
        self.open_water = survey.of("water") if hovering else set()
        cut = survey.of("town", "water")
        self.roads = {}
        for side, kind in survey.map.all_links():
            if kind in links and cut.isdisjoint(side) and not survey.crosses_stream(*side):
                for end in side:
                    self.roads.setdefault(end, set()).add(side.across(end))

    def phase(self, starts, points, cost):
        """Where a phase can end. `cost` is given a step off the road, and whether it is the phase's first."""
        spent = dict.fromkeys(starts, 0)
        for used in range(points):
            for place in [place for place, so_far in spent.items() if so_far == used]:
                for other in place.neighbours():
                    if other in EXITS or other in self.roads.get(place, ()):
                        step = 1
                    else:
                        step = cost(place, other, used == 0) if other in self.survey.map else None
                    if step and used + step <= points:
                        spent[other] = min(spent.get(other, points), used + step)
        on_road, afloat = set(starts), self.open_water.intersection(starts)
        for _ in range(points + 1):
            on_road |= {other for place in on_road for other in self.roads.get(place, ())}
            afloat |= self.open_water & {other for place in afloat for other in place.neighbours()}
        return on_road.union(afloat, spent)

    def turn_of_escape(self, phases, cost):
        reached = STARTS
        for turn in range(1, 20):
            for points in phases:
                reached = self.phase(reached, points, cost)
            if reached & EXITS:
                return turn
        return None


def mark_iv_escapes(survey):
    costs = {"clear": 1, "forest": 1, "town": 1, "water": 2, "swamp": None}
    return Breakthrough(survey, ["road"]).turn_of_escape([4], lambda _, to, __: costs[survey.terrain[to]])


def gev_escapes(survey):
    def cost(place, to, first):
        shore = (survey.terrain.get(place) == "water") != (survey.terrain[to] == "water")
        delayed = (shore or survey.crosses_stream(place, to)) and not first
        return None if delayed or survey.terrain[to] not in ("clear", "water") else 1

    return Breakthrough(survey, ["road", "rail"], hovering=True).turn_of_escape([4, 3], cost)


def test_an_unbroken_road_would_let_the_mark_iv_out_a_turn_early():
    blank = standard_board("open", "Open ground")
    road = {Border.between(Cell(4, row), Cell(4, row + 1)): ("road",) for row in range(23)}
    assert mark_iv_escapes(Survey(blank)) == 6
    assert gev_escapes(Survey(blank)) == 4
    assert mark_iv_escapes(Survey(Board.model_validate({**dict(blank), "links": road}))) == 5


@pytest.mark.parametrize("board_id", ["g1", "g2"])
def test_the_mark_iv_can_break_through_on_turn_6_and_no_sooner(board_id):
    assert mark_iv_escapes(shipped(board_id)) == 6


def test_g1_costs_gevs_a_turn_more_than_open_ground():
    assert gev_escapes(shipped("g1")) == 5


def test_gevs_must_cross_an_obstacle_on_g2_but_can_leave_before_turn_8():
    survey = shipped("g2")
    clear = survey.of("clear")

    def onward(place):
        ahead = (clear | EXITS).intersection(place.neighbours()) if place not in EXITS else ()
        return [to for to in ahead if not survey.crosses_stream(place, to)]

    assert flood(STARTS, onward).isdisjoint(EXITS)
    assert gev_escapes(survey) < 8


@pytest.mark.parametrize("board_id", ["g1", "g2"])
@pytest.mark.parametrize("south", ["0422", "1822"])
@pytest.mark.parametrize("north", ["0401", "1801"])
def test_every_north_south_road_is_cut_by_a_town_or_a_bridge(board_id, south, north):
    survey = shipped(board_id)
    roads = Breakthrough(survey, ["road"]).roads
    assert survey.route(f"{south} {north}")
    assert at(north) not in flood([at(south)], roads.get)


def test_the_train_crosses_g1_in_four_turns_at_top_speed():
    track = shipped("g1").route("0108 2308", "rail")
    front, rear = len(track) + 1, len(track) + 2
    assert 3 * 7 < front < rear <= 4 * 7


def test_missiles_from_the_south_east_of_g1_reach_the_end_of_the_track():
    assert min(place.distance(at("2308")) for place in shipped("g1").land("1822")) <= 5


def test_the_last_train_can_leave_g2_on_turn_11_and_no_sooner():
    track = shipped("g2").route("2002 2308", "rail")
    assert track[:2] == hexes("2002 2003")
    covered_by_turn = {9: 1, 10: 4, 11: 9}
    front, rear = len(track) - 1, len(track)
    assert front == 7
    assert covered_by_turn[10] < front < rear <= covered_by_turn[11]
