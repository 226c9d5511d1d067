"""Questions about one board, answered from its map alone."""

from collections import Counter
from functools import cache
from itertools import pairwise

from hexwright.hexes import Cell, Hexside
from hexwright.hexes.corners import Corner
from hexwright.maps.assemble import assemble, layout_of
from hexwright.model import library

GREEN = ("g1", "g2", "s1", "s2")
ROAD_GATES = "0401 1801 0422 1822 0104 0115 2304 2315"


def at(label):
    return Cell.parse(label).to_hex("even")


def hexes(labels):
    return [at(label) for label in labels.split()]


def cell(place):
    return Cell.of(place, "even")


def flood(starts, onward):
    reached = set(starts)
    pending = list(reached)
    while pending:
        fresh = set(onward(pending.pop())) - reached
        reached |= fresh
        pending += fresh
    return reached


def masses(places):
    left, found = set(places), []
    while left:
        found.append(flood([min(left)], lambda place: left.intersection(place.neighbours())))
        left.difference_update(found[-1])
    return found


class Survey:
    def __init__(self, board):
        self.board = board
        self.map = assemble(layout_of(board))
        self.terrain = self.map.terrain

    def of(self, *terrains):
        return {place for place, terrain in self.terrain.items() if terrain in terrains}

    def shares(self):
        return Counter({name: count / 5.18 for name, count in Counter(self.terrain.values()).items()})

    def sides(self, feature):
        return {side for side, found in self.map.all_features() if found == feature}

    def bridges(self, kind):
        return [bridge for bridge in self.map.bridges() if bridge.kind == kind]

    def landmark(self, name):
        return [each.to_hex("even") for each in self.board.landmarks[name]]

    def linked(self, place, kind):
        across = (side.across(place) for side in place.sides() if kind in self.map.links(side))
        return [other for other in across if other in self.map]

    def carrying(self, kind):
        return {place for place in self.terrain if self.linked(place, kind)}

    def network(self, start, kind):
        return flood([at(start)], lambda place: self.linked(place, kind))

    def route(self, stops, kind="road"):
        """The shortest way along the links through these hexes; None if there is none."""
        first, *later = hexes(stops)
        way = [first]
        for stop in later:
            ways = {way[-1]: way}
            for place in (queue := [way[-1]]):
                for other in self.linked(place, kind):
                    if other not in ways:
                        ways[other] = [*ways[place], other]
                        queue.append(other)
            if stop not in ways:
                return None
            way = ways[stop]
        return way

    def region(self, start, walls):
        inside = set(self.terrain).difference(walls)
        return flood([at(start)], lambda place: inside.intersection(place.neighbours()))

    def land(self, start):
        return self.region(start, self.of("water"))

    def bad_bridges(self):
        """River bridges other than one water hex between two separate banks."""
        return [
            bridge
            for bridge in self.bridges("river")
            if [self.terrain[end] == "water" for end in bridge.hexes] != [True, False, False]
            or bridge.hexes[1].distance(bridge.hexes[2]) != 2
        ]

    def stray_streams(self):
        """Stream hexsides that lie along a shore, or do not drain into water or swamp."""
        joins = {}
        for side in self.sides("stream"):
            for a, b in pairwise([*(ends := corners_of(side)), ends[0]]):
                joins.setdefault(a, []).append(b)
        water, wet = self.of("water"), self.of("water", "swamp")
        drained = flood((corner for corner in joins if corner.hexes & wet), joins.get)
        return {s for s in self.sides("stream") if corners_of(s)[0] not in drained or water.intersection(s)}

    def crosses_stream(self, a, b):
        return self.map.feature(Hexside.between(a, b)) == "stream"


def corners_of(side):
    return [Corner(frozenset((*side, third))) for third in side.a.neighbours() if third.distance(side.b) == 1]


@cache
def shipped(board_id):
    return Survey(library.board(board_id))
