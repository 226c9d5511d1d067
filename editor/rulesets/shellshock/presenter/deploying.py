"""Placing vehicles, at set-up and as they arrive, with their facing, turrets and speed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ....engine.display import Button, Pick, Preview, Screen, Section, Tally
from ....engine.game import IllegalAction
from ....engine.kit import muster
from ....engine.kit.play import SET_UP
from ....engine.places import DISTANCE, Place, hex_of, place_of
from .. import deployment
from ..actions import Deploy
from ..ground import side_towards
from ..state import State, Unit
from . import pieces, sights


class Deploying:
    """The controls work on the vehicle in hand. A click on a hex places the next that is waiting."""

    def __init__(self) -> None:
        self._held: int | None = None
        # It was picked out, so a click on a hex is for it even while others wait.
        self._lifted = False

    def screen(self, view: State, shown: Screen) -> Screen:
        units, unit, placing = deployment.deployable(view), self._unit(view), self._placing(view)
        if unit is None:
            return shown
        tray = (
            Button(
                f"hold/{each.id}",
                each.name,
                "Selects it, to place or turn it.",
                checked=each is unit,
                counter=pieces.counter(view, each),
                note="place" if each.at is None else pieces.label(view, each.place),
            )
            for each in units
        )
        prompt = f"Click a blue hex to place {placing.name}." if placing and placing.at is None else ""
        if unit.at is not None:
            more = ", or click another blue hex to shift it" * (placing is unit)
            prompt = f"Set the facings and speed of {unit.name} below{more}. {prompt}"
        return replace(
            pieces.offered(shown, units, unit),
            prompt=prompt.strip(),
            highlights=dict.fromkeys(
                map(hex_of, deployment.sites(view, placing) if placing else ()), "place"
            ),
            sections=(
                *shown.sections,
                Section("Your vehicles", tuple(tray), tray=True),
                *self._controls(view, unit),
            ),
            shapes=tuple(sights.turret_wedges(unit)) if unit.at is not None else (),
            keys=(
                Button("turn/-1", "Turn left", key="A"),
                Button("turn/1", "Turn right", key="D"),
                *pieces.DIALS,
            ),
        )

    def pick(self, view: State, pick: Pick) -> Deploy | None:
        unit, placing = self._unit(view), self._placing(view)
        if unit is None:
            if pick.hex is not None:
                raise IllegalAction("Buy a vehicle first", SET_UP)
        elif other := pieces.chosen(deployment.deployable(view), unit, pick):
            self._held, self._lifted = other.id, True
        elif pick.hex is not None:
            placing, at = placing or unit, place_of(pick.hex)
            if at in deployment.sites(view, placing):
                self._held, self._lifted = placing.id, False
            if placing.at is None:
                return Deploy(placing.id, at, _onward(view, placing, at))
            return Deploy(placing.id, at, placing.facing, placing.speed)
        elif pick.button and unit.at is not None:
            return _adjusted(view, unit, pick.button.split("/"))
        return None

    def preview(self, view: State, pick: Pick) -> Preview | None:
        unit = self._placing(view)
        if (
            unit is None
            or pick.hex is None
            or pick.token
            or place_of(pick.hex) not in deployment.sites(view, unit)
        ):
            return None
        return Preview(f"{'Place' if unit.at is None else 'Shift'} {unit.name}")

    def buy(self) -> None:
        """The purchase is what comes next."""
        self._held, self._lifted = None, False

    def _unit(self, view: State) -> Unit | None:
        units = deployment.deployable(view)
        return min(units, key=lambda each: (each.id != self._held, each.at is not None), default=None)

    def _placing(self, view: State) -> Unit | None:
        unit = self._unit(view)
        if unit and unit.at is not None and not self._lifted:
            unit = next((each for each in deployment.deployable(view) if each.at is None), unit)
        return None if unit is None or deployment.is_fixed(view, unit) else unit

    def _controls(self, view: State, unit: Unit) -> Iterator[Section]:
        tallies = []
        if unit.at is not None:
            why = (
                (f"The scenario says how {unit.name} faces", SET_UP)
                if deployment.is_fixed(view, unit)
                else None
            )
            tallies.append(pieces.compass("Facing  (A, D)", "face", unit.facing, why))
            for each in unit.sheet.sections:
                tallies.append(
                    pieces.compass(f"{each.name}  (T)", f"turret/{each.id}", unit.bearing(each.id), why)
                )
            if len(speeds := deployment.first_speeds(view, unit)) > 1:
                buttons = (
                    Button(
                        f"speed/{each}", str(each), f"It starts at speed {each}", checked=each == unit.speed
                    )
                    for each in speeds
                )
                tallies.append(Tally("Starting speed  (S, Shift+S)", tuple(buttons)))
        yield Section("", tallies=tuple(tallies))
        if muster.can_sell(view, unit.id):
            yield Section(
                "",
                (Button(f"sell/{unit.id}", f"Give back {unit.name}", "For its price.", key="Del"),),
                across=1,
            )


def _onward(view: State, unit: Unit, at: Place) -> int:
    """It starts facing the nearest enemy, or else the middle of the map."""
    places = sorted(view.setting.ground.terrain)
    hexes = [hex_of(each) for each in places]
    middle = hexes[0].nearest(*(sum(each) / len(hexes) for each in zip(*hexes, strict=True)))
    goals = [each.place for each in view.enemies(unit.side)] or [place_of(middle)]
    goal = min(goals, key=lambda each: DISTANCE[each - at])
    return 0 if goal == at else side_towards(at, 0, goal)


def _adjusted(view: State, unit: Unit, words: list[str]) -> Deploy | None:
    now = Deploy(unit.id, unit.place, unit.facing, unit.speed)
    match words:
        case ["face", way]:
            return replace(now, facing=int(way))
        case ["turn", step]:
            return replace(now, facing=(unit.facing + int(step)) % 6)
        case ["turret", section, way]:
            return replace(now, turrets=((section, (int(way) - unit.facing) % 6),))
        case ["swing", step] if unit.sheet.sections:
            swung = (
                (each.id, (unit.turrets.get(each.id, 0) + int(step)) % 6) for each in unit.sheet.sections
            )
            return replace(now, turrets=tuple(swung))
        case ["speed", speed]:
            return replace(now, speed=int(speed))
        case ["pace", step]:
            return replace(now, speed=unit.speed + int(step))
    return None
