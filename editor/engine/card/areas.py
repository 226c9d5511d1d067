"""Zones in words."""

from __future__ import annotations

from collections.abc import Sequence

from ...model import zones as z
from ...model.places import Spot
from ...model.problems import counted
from .english import joined, quoted, spoken
from .names import MOST_HEXES, Names

# A landmark this small is also given by its hexes.
_FEW = 8


class Areas(Names):
    def zone(self, zone: z.Zone) -> str:
        """A noun phrase, such as "the south edge"."""
        match zone:
            case z.Everywhere():
                return self.board(zone.placement) if zone.placement else "the whole map"
            case z.Hexes():
                return self.hexes(zone.hexes)
            case z.Band():
                return _numbered(zone.of[:-1], zone.first, zone.last) + self._of_board(zone.placement)
            case z.Edge():
                return self._edge(zone)
            case z.OfTerrain():
                return f"the {self.terrain(zone.terrain)} hexes"
            case z.Landmark():
                return self._landmark(zone)
            case z.Near() | z.Beside():
                return f"the ground {self.within(zone)}"
            case z.Combined():
                return self._combined(zone)
            case z.Named():
                return self.named(self.scenario.zones, zone.zone, "zone")

    def within(self, zone: z.Zone) -> str:
        """Where something is, such as "on the south edge" or "in hex 0104"."""
        match zone:
            case z.Everywhere(placement=None):
                return "anywhere on the map"
            case z.Everywhere() | z.Edge():
                return f"on {self.zone(zone)}"
            case z.Near():
                return f"within {counted(zone.distance, 'hex', 'hexes')} of {self._inner(zone.zone)}"
            case z.Beside():
                first, *between, last = map(self.label, zone.line)
                way = self.term(self.rules.links, zone.along, "route") if zone.along else "line"
                by = f" by {joined(between)}" if between else ""
                return f"on or {zone.side} of the {way} from {first}{by} to {last}"
            case z.Combined(zones=(only,)):
                return self.within(only)
            case z.Combined(by="union") if _are_edges(zone):
                return f"on {self._combined(zone, 'or')}"
            case z.Combined(by="union"):
                return joined(map(self._inner_within, zone.zones), "or")
            case z.Combined(by="difference", zones=(first_zone, *others)):
                start = "anywhere" if first_zone == z.Everywhere() else f"{self._inner_within(first_zone)},"
                return f"{start} except {joined(map(self._inner_within, others), 'or')}"
        return f"in {self.zone(zone)}"

    def edge_of(self, zone: z.Zone) -> str:
        """The hexes of a zone by which units enter or leave the map."""
        if isinstance(zone, z.Combined) and zone.by == "union":
            return (
                self._combined(zone, "or")
                if _are_edges(zone)
                else joined(map(self.edge_of, zone.zones), "or")
            )
        if zone == z.Everywhere():
            return "any edge"
        return self.zone(zone) if isinstance(zone, z.Edge | z.Hexes) else f"any edge hex {self.within(zone)}"

    def named_zone(self, zone: z.NamedZone) -> str:
        """What a named zone is made of."""
        parts = [self.zone(zone.shape)] if zone.shape else []
        parts += [self._painted(zone.plus)] if zone.plus or not parts else []
        return ", with ".join(parts) + (f", but not {self._painted(zone.minus)}" if zone.minus else "")

    def _painted(self, spots: Sequence[Spot]) -> str:
        """Whole columns or rows are called so, and a list is never cut short."""
        boards = self.survey.map.frame.boards
        if len(spots) > _FEW and (placed := boards.get(spots[0].placement)):
            chosen = set(spots)
            for noun in ("column", "row"):
                numbers = [getattr(spot.cell, noun) for spot in spots]
                first, last = min(numbers), max(numbers)
                band = (cell for cell, _ in placed.board.cells() if first <= getattr(cell, noun) <= last)
                if chosen == {Spot(placed.id, cell) for cell in band}:
                    return _numbered(noun, first, last) + self._of_board(placed.id)
        return f"the {len(spots):,} hexes marked on the map" if len(spots) > MOST_HEXES else self.hexes(spots)

    def _of_board(self, placement: str | None) -> str:
        one = list(self.survey.map.frame.boards) == [placement]
        return f" of {self.board(placement)}" if placement and not one else ""

    def _edge(self, zone: z.Edge) -> str:
        words = f"the {zone.edge} edge{self._of_board(zone.placement)}"
        along, onward = ("column", "east") if zone.edge in ("north", "south") else ("row", "south")
        if zone.first is not None and zone.last is not None:
            return f"{words} in {_numbered(along, zone.first, zone.last)}"
        if zone.first is not None:
            return f"{words} from {along} {zone.first:02} {onward}"
        return words if zone.last is None else f"{words} as far {onward} as {along} {zone.last:02}"

    def _landmark(self, zone: z.Landmark) -> str:
        spots = [
            Spot(placed.id, cell)
            for placed in self.survey.map.frame.boards.values()
            if zone.placement in (None, placed.id)
            for cell in placed.board.landmarks.get(zone.name, ())
        ]
        if not spots:
            return "a missing landmark"
        words = f"the landmark {quoted(spoken(zone.name))}{self._of_board(zone.placement)}"
        return f"{words} ({self.labels(spots)})" if len(spots) <= _FEW else words

    def _combined(self, zone: z.Combined, word: str = "and") -> str:
        first, *others = zone.zones
        if not others:
            return self.zone(first)
        if _are_edges(zone):
            sides = joined((each.edge for each in zone.zones if isinstance(each, z.Edge)), word)
            return f"the {sides} edge{'s' * (word == 'and')}"
        if zone.by == "union":
            return joined((self._inner(each, each is others[-1]) for each in zone.zones), word)
        if zone.by == "difference":
            return f"{self._inner(first)} except {joined(map(self._inner, others))}"
        places = joined(map(self._inner_within, others))
        if isinstance(first, z.OfTerrain):
            return f"{self.zone(first)} {places}"
        return f"the part of {self._inner(first)} that lies {places}"

    def _inner(self, zone: z.Zone, last: bool = False) -> str:
        closed = isinstance(zone, z.Combined) and zone.by == "intersection" and len(zone.zones) == 2
        return f"({self.zone(zone)})" if _is_compound(zone) and not (closed and last) else self.zone(zone)

    def _inner_within(self, zone: z.Zone) -> str:
        return f"({self.within(zone)})" if _is_compound(zone) else self.within(zone)


def _numbered(noun: str, first: int, last: int) -> str:
    return f"{noun} {first:02}" if first == last else f"{noun}s {first:02} to {last:02}"


def _are_edges(zone: z.Combined) -> bool:
    """A union of whole edges of the map."""
    whole = (isinstance(each, z.Edge) and each == z.Edge(edge=each.edge) for each in zone.zones)
    return zone.by == "union" and all(whole)


def _is_compound(zone: z.Zone) -> bool:
    return isinstance(zone, z.Combined) and len(zone.zones) > 1 and not _are_edges(zone)
