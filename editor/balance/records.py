"""What is kept of one game besides its result."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..engine.deeds import Harmed, Joined, Recorder, Went
from ..engine.game import Result
from ..engine.match import Match
from ..engine.places import Place
from ..engine.questions import FATES
from ..engine.roster import Position
from ..model import expressions as e
from ..model.scenario import Scenario
from ..model.walk import records

_LOST = FATES["destroyed"]
Objective = tuple[Literal["score", "marker", "exit", "trigger", "target"], str | e.Selector]


def targets(scenario: Scenario) -> list[e.Selector]:
    """The units, short of a whole side, whose loss the victory levels or the end of the game ask about."""
    victory = scenario.victory
    found = (
        each.units
        for each in records((victory.levels, victory.ends))
        if isinstance(each, e.UnitsAre) and each.state == "destroyed"
    )
    return [each for each in dict.fromkeys(found) if each.unit or each.tag or each.types or each.classes]


class Entry(NamedTuple):
    """A line in the account of one side's units of one type."""

    side: str
    type: str
    # `fielded`, `lost` and `kills` are in squads; `spent` and `harm` in the rule set's measure of worth.
    column: Literal["fielded", "spent", "lost", "kills", "harm"]


@dataclass(slots=True)
class Record:
    units: defaultdict[Entry, float] = field(default_factory=lambda: defaultdict(float))
    # By side.
    visits: defaultdict[str, Counter[Place]] = field(default_factory=lambda: defaultdict(Counter))
    deaths: defaultdict[str, Counter[Place]] = field(default_factory=lambda: defaultdict(Counter))
    # The side that won the toss.
    first: str | None = None
    # Those that paid, changed hands, were used, fired or lost a unit.
    touched: set[Objective] = field(default_factory=set)
    # By force, the turn on which its first unit was on the map.
    arrivals: dict[str, int] = field(default_factory=dict)
    # The forces that came after the lead had changed hands for the last time, and lost or did not fight.
    late: set[str] = field(default_factory=set)


class Scribe:
    """Looks on as a match is played."""

    def __init__(self, match: Match, recorder: Recorder) -> None:
        self._match, self._recorder = match, recorder
        self._referee = recorder.referee(match.state)
        self._record = Record()
        # By turn: who would have won had the game ended as it began.
        self._leaders: dict[int, str | None] = {}
        self._fighters: set[str] = set()

    def new_turn(self) -> None:
        position: Position = self._match.state
        self._leaders[position.turn] = self._referee.outcome(position).winner
        self._note_markers(position)

    def finish(self, result: Result) -> Record:
        record, position = self._record, self._match.state
        self._read_deeds()
        self._note_markers(position)
        record.touched.update(("score", score.id) for score, paid in self._referee.earnings(position) if paid)
        record.touched.update(("exit", piece.exit) for piece in position.roster() if piece.exit)
        record.touched.update(("trigger", name) for name in position.ledger.fired)
        scenario, lost = self._match.scenario, [each for each in position.roster() if each.fate in _LOST]
        for target in targets(scenario):
            if any(map(self._referee.questions.selector(target), lost)):
                record.touched.add(("target", target))
        if result.winner:
            open_until = max(
                (turn for turn, side in self._leaders.items() if side != result.winner), default=0
            )
            owners = {each.id: each.side for each in scenario.groups}
            owners |= {each.id: each.side for each in scenario.tables}
            record.late = {
                force
                for force, turn in record.arrivals.items()
                if turn > max(1, open_until)
                and (owners.get(force) != result.winner or force not in self._fighters)
            }
        return record

    def _note_markers(self, position: Position) -> None:
        for marker in self._match.scenario.markers:
            flag = position.ledger.flags.get(marker.id)
            if flag and (flag.holder != marker.held_by or flag.carrier is not None or flag.escaped):
                self._record.touched.add(("marker", marker.id))

    def _read_deeds(self) -> None:
        record, match = self._record, self._match
        for deed in self._recorder.deeds(match.state, match.events):
            if isinstance(deed, Went):
                record.visits[deed.who.side].update(deed.places)
                record.arrivals.setdefault(deed.who.group, deed.turn)
            elif isinstance(deed, Harmed):
                self._charge(deed)
            elif isinstance(deed, Joined):
                side, kind = deed.who.side, deed.who.type
                worth = self._worth(kind) if deed.worth is None else deed.worth
                record.units[Entry(side, kind, "fielded")] += deed.squads
                record.units[Entry(side, kind, "spent")] += deed.squads * worth
            else:
                record.first = record.first or deed.side

    def _charge(self, harm: Harmed) -> None:
        record, victim = self._record, harm.who
        self._fighters.add(victim.group)
        if harm.lost:
            record.units[Entry(victim.side, victim.type, "lost")] += harm.lost
            if harm.at is not None:
                record.deaths[victim.side][harm.at] += harm.lost
        worth = harm.lost * self._worth(victim.type) if harm.worth is None else harm.worth
        enemies = [(who, weight) for who, weight in harm.by if who.side != victim.side and weight > 0]
        total = sum(weight for _, weight in enemies)
        for who, weight in enemies:
            self._fighters.add(who.group)
            record.units[Entry(who.side, who.type, "kills")] += harm.lost * weight / total
            record.units[Entry(who.side, who.type, "harm")] += worth * weight / total

    def _worth(self, type_id: str) -> float:
        return self._match.ruleset.catalogue[type_id].measures.get(self._recorder.worth, 0)
