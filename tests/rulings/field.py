"""A table that also knows overruns, missiles and decisions out of turn."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from hexwright.engine.places import hex_of
from hexwright.rulesets.ogre import actions as a
from hexwright.rulesets.ogre import agenda, decisions, fire
from hexwright.rulesets.ogre.missiles import flight
from tests.rules.table import Loaded, Table, scenario

STACKED = {"stacking": 5}
OVERRUNS = {"stacking": 5, "contact": "overrun"}
LENGTH = 30


class Weighted(Loaded):
    """After its first rolls, it always shows one face."""

    def __init__(self, face: int, *rolls: int) -> None:
        super().__init__(*rolls)
        self.face = face

    def roll(self, faces: int = 6) -> int:
        return self.rolls.pop(0) if self.rolls else self.face


class Field(Table):
    @property
    def decision(self) -> Any:
        return self.state.decision

    def all_rolls(self, face: int, action: Any, *first: int) -> list[Any]:
        events = list(self.game.apply(self.state, action, Weighted(face, *first)))
        self.events += events
        return events

    def end(self, *rolls: int) -> list[Any]:
        """Squads take their default groups."""
        events = self.do(a.EndPhase(), *rolls)
        while isinstance(self.decision, agenda.Grouping):
            events += self.do(decisions.automatic(self.state))
        return events

    def hold(self, *rolls: int) -> list[Any]:
        return self.do(a.Pass(), *rolls)

    def overrun(self, **paths: str) -> a.Overrun:
        return a.Overrun(tuple(a.Approach(self[unit].id, self.path(path)) for unit, path in paths.items()))

    def mount(self, rider: str, carrier: str) -> a.Mount:
        return a.Mount(self[rider].id, self[carrier].id)

    def dismount(self, rider: str) -> a.Dismount:
        return a.Dismount(self[rider].id)

    def demolish(self, shots: str, at: str, aim: str = "hex", across: str | None = None) -> a.Demolish:
        volley = self.attack(shots, shots.split(",")[0].split()[0]).shots
        return a.Demolish(volley, self.place(at), aim, self.place(across) if across else None)

    def launch(self, **targets: str) -> a.Launch:
        return a.Launch(tuple(a.Strike(self[unit].id, self.place(at)) for unit, at in targets.items()))

    def intercept(self, unit: str, weapon: str = "gun") -> a.Intercept:
        return a.Intercept(self[unit].id, weapon)

    def fly(self, until: str | None = None, face: int = 1) -> list[Any]:
        """Missiles go straight and unopposed until all have landed, or one can be shot at in this hex."""
        events = []
        while self.decision is not None:
            if isinstance(self.decision, agenda.Steering):
                events += self.all_rolls(face, a.Fly(flight.course(self.state)))
            elif until and self.decision.missile.at == self.place(until):
                break
            else:
                events += self.all_rolls(face, a.Pass())
        return events

    def strike(self, face: int = 1, **targets: str) -> list[Any]:
        return self.all_rolls(face, self.launch(**targets)) + self.fly(face=face)

    def strength(self, shots: str, target: str, part: str | None = None) -> float:
        return fire.forecast(self.state, self.attack(shots, target, part)).strength

    def squads(self, origin: str) -> int:
        return sum(
            unit.count for unit in self.state.units.values() if unit.origin == origin and unit.at is not None
        )

    def fates(self, *origins: str) -> list[str]:
        return [self[origin].fate for origin in origins]

    def damage(self, label: str) -> str | None:
        return self.state.map.damage.get(hex_of(self.place(label)))

    def points(self, side: str) -> int:
        return self.state.standard_points(side)

    def refused(self, action: Any) -> bool:
        return self.game.refusal(self.state, action) is not None

    def seen_by(self, side: str, origin: str) -> str:
        return self.game.view(self.state, side).units[self[origin].id].type


def field(*args: Any, **fields: Any) -> Field:
    return Field(scenario(*args, **fields))


def lane(red: Any, blue: Any = (), terrain: str = "", options: Any = None, **fields: Any) -> Field:
    """A column of hexes, clear beyond `terrain`. Each side has a far building, so that play goes on."""
    red, blue = ([each] if isinstance(each, str | dict) else each for each in (red, blue))
    rows = tuple(terrain.ljust(LENGTH, "."))
    homes = f"admin 01{len(rows) - 1}", f"admin 01{len(rows)}"
    return field([*red, homes[0]], [*blue, homes[1]], rows, options=options or {}, **fields)


def shooting(*args: Any, **fields: Any) -> Field:
    """A lane in red's first fire phase."""
    t = lane(*args, **fields)
    t.until("red", "fire")
    return t


def unit(text: str, **stats: int) -> dict[str, Any]:
    return {"unit": text, "stats": stats}


def force(side: str, *units: str, **fields: Any) -> dict[str, Any]:
    """A further group, whose units are `extra1` and so on."""
    listed = [
        {"id": f"extra{number}", "type": kind, "at": f"main:{at[0]}" if at else None}
        for number, (kind, *at) in enumerate(map(str.split, units), 1)
    ]
    return {"id": "extra", "name": "Extra", "side": side, "units": listed, **fields}


def of(kind: str, events: Iterable[Any]) -> list[Any]:
    """The events of one class."""
    return [event for event in events if type(event).__name__ == kind]
