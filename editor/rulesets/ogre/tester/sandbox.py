"""The Ogre rules behind the interface that a tester's tools use."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from ....engine.game import Event
from ....engine.places import place_of
from ....engine.referee import Referee
from ....engine.ruleset import Term, UnitType
from ....engine.sandbox import Dial, Earning, Purpose, Sequel, Sketch
from ....hexes import Hex
from ....model.scenario import Scenario
from ..actions import Action
from ..game import OgreGame
from ..presenter.pieces import PHASE_NAMES, counted, side_of, times
from ..state import State
from . import edits, purposes, resuming, sketches, snapshot, states
from .actions import Add, Adjust, Remove, Shift


class OgreSandbox:
    phases = tuple(Term(phase, PHASE_NAMES[phase]) for phase in resuming.PHASES)

    def state_words(self, state: str, value: int) -> str | None:
        name = states.NAMES.get(state)
        return name and (f"{name} {value}" if state in states.FIGURED else name)

    def copy(self, view: State) -> State:
        return view.copy()

    def scenario(self, view: State) -> Scenario:
        return view.setting.scenario

    def referee(self, view: State) -> Referee:
        return view.setting.referee

    def standard_points(self, view: State, side: str) -> Sequence[Earning]:
        points, counts = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        for unit in view.roster() if side not in view.setting.neutral else ():
            if (toll := unit.tolls.get(side)) and unit.side not in view.setting.neutral:
                name = "" if unit.kind.role == "infantry" and unit.type == "infantry" else unit.name
                lost = unit.fate in ("destroyed", "captured") and unit.kind.role != "missile"
                how = unit.fate if lost else "damaged or spent" if unit.kind.role == "ogre" else "fired"
                points[name, how] += toll
                counts[name, how] += unit.count
        return [
            Earning(
                f"{times(counts[name, how], name) if name else counted(counts[name, how], 'squad')} {how}",
                toll,
            )
            for (name, how), toll in points.most_common()
        ]

    def sketch(self, game: OgreGame, view: State, action: Action) -> Sketch:
        return sketches.sketch(game, view, action)

    def purpose(self, view: State, event: Event, after: Sequence[Event]) -> Purpose | None:
        return purposes.purpose(view, event, after)

    def why_closed(self, view: State) -> str | None:
        return edits.why_closed(view)

    def forces(self, view: State) -> Sequence[Term]:
        forces = sorted(view.setting.forces.values(), key=lambda force: view.setting.sides.index(force.side))
        return [Term(force.id, f"{side_of(view, force.side).name}: {force.name}") for force in forces]

    def stock(self, view: State) -> Sequence[UnitType]:
        kinds = view.setting.kinds
        return [each for each in view.setting.catalogue.values() if edits.can_add(view, kinds[each.id])]

    def dials(self, view: State, token: str) -> Sequence[Dial]:
        unit = view.units.get(_unit(token))
        return edits.dials(view, unit) if unit and unit.at is not None else ()

    def add(self, force: str, kind: str, count: int, at: Hex) -> Add:
        return Add(force, kind, count, place_of(at))

    def move(self, token: str, at: Hex) -> Shift:
        return Shift(_unit(token), place_of(at))

    def adjust(self, token: str, dial: str, value: int) -> Adjust:
        return Adjust(_unit(token), dial, value)

    def remove(self, token: str, scored: bool) -> Remove:
        return Remove(_unit(token), scored)

    def sequel(self, view: State, title: str) -> Sequel:
        return snapshot.sequel(view, title)


def _unit(token: str) -> int:
    """No unit has the id 0."""
    return int(token) if token.isdecimal() else 0
