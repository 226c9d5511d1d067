"""The combat phase: a vehicle, a section, a target, and what to fire at it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ....engine.display import Button, Gauge, Highlight, Pick, Preview, Screen, Section, Shape, Tag, Tally
from ....engine.game import IllegalAction
from ....engine.kit.presenter import DONE
from ....engine.places import DISTANCE, hex_of, place_of
from ....hexes import Hex
from ....model.problems import counted
from ....model.shellshock.sheet import BODY
from .. import damage, gunnery, sight
from .. import rulebook as r
from ..actions import Fire
from ..ground import in_arc
from ..gunnery import MOST_SPREAD, Load
from ..state import State, Unit
from . import odds, pieces, sights

_END = Button(DONE, "End fire", "Gunners who have not fired hold their fire in this turn.")


def _refusal(view: State, action: Fire) -> IllegalAction | None:
    try:
        gunnery.volley(view, action)
    except IllegalAction as refusal:
        return refusal
    return None


def _section(view: State, shot: Fire) -> str:
    return view.units[shot.unit].vehicle.weapons[shot.shots[0][0]].section


def _promise(view: State, shot: Fire) -> float:
    """Roughly, the harm to expect of one weapon. It only orders what is suggested."""
    volley = gunnery.volley(view, shot)
    dsp = damage.total([volley.loads[0].punch.mid])
    return volley.chances[0] * (sum(damage.inside(volley.target, dsp, volley.hexside)) + sum(dsp) / 4)


class Firing:
    def __init__(self, view: State, last: int | None) -> None:
        """It starts with the vehicle that was `last` in hand, if that can still fire."""
        shots = {each.id: list(gunnery.single_shots(view, each)) for each in view.fielded(view.side)}
        busy = {(shot.unit, shot.gunner) for found in shots.values() for shot in found}

        def rank(shot: Fire) -> tuple[bool, bool, float, bool]:
            """The pilot is kept for the body's weapons, and a spotter with no shot to take is best."""
            unit = view.units[shot.unit]
            is_borrowed = unit.vehicle.crew[shot.gunner] is unit.pilot and _section(view, shot) != BODY
            return view.units[shot.target].doomed, is_borrowed, -_promise(view, shot), shot.spotter in busy

        self._shots = {number: sorted(found, key=rank) for number, found in shots.items() if found}
        self.held = last if last is not None and last in self._shots else next(iter(self._shots), None)
        self._section: str | None = None
        self._aimed: Fire | None = None

    def screen(self, view: State, shown: Screen) -> Screen:
        if self.held is None:
            return replace(shown, prompt="Nothing can fire.", advance=_END, idle=True)
        unit, aimed, section = view.units[self.held], self._aimed, self._manned(view)
        chances, is_ready = sights.prospects(view, unit), bool(aimed and aimed.shots)
        highlights: dict[Hex, Highlight] = dict.fromkeys(sights.field(view, unit, section), "danger")
        highlights |= {hex_of(view.units[each].place): "target" for each in chances}
        living = (each for each in view.enemies(unit.side) if not each.doomed)
        tags = [*shown.tags, *(sights.verdict(view, unit, each, chances.get(each.id)) for each in living)]
        shapes: list[Shape] = []
        prompt = f"{unit.name}: click a ringed enemy to aim at it, or press T."
        shown = pieces.offered(shown, [view.units[each] for each in self._shots], unit)
        if aimed:
            target = view.units[aimed.target]
            highlights[hex_of(target.place)] = "aim"
            prompt = f"{unit.name}: change the weapons if you wish, and fire."
            if target.doomed:
                prompt = f"{target.name} is killed already. Another volley would be wasted."
            shown = replace(shown, featured=str(target.id))
            if aimed.spotter:
                spotter = view.units[aimed.spotter[0]]
                shapes += sights.line(view, spotter.place, target.place, pieces.YELLOW)
                tags.append(Tag(pieces.beneath(view, spotter.place), "spotter", pieces.YELLOW))
        prompt += " It is killed, but fire is simultaneous." * unit.doomed
        dice = odds.dice_words(unit, aimed.spread if aimed else 0)
        why = ("Choose a weapon" if aimed else "Click a target first", r.WEAPONS)
        return replace(
            shown,
            prompt=prompt,
            highlights=highlights,
            legend={}
            if aimed
            else {"danger": "In this section's arc, and in sight", "target": "It can be fired on"},
            shapes=tuple(shapes),
            tags=tuple(tags),
            sections=tuple(self._choices(view, unit, section)),
            gauges=self._kreigs(unit),
            odds=odds.of_volley(view, aimed) if aimed and is_ready else None,
            confirm=Button("fire", f"Fire: roll {dice}", "One roll serves every weapon.", is_ready, why=why),
            advance=_END,
            keys=(Button("target", "Next target", key="T"), Button("section", "Next section", key="S")),
            focus=tuple(hex_of(view.units[each].place) for each in (unit.id, *chances)),
        )

    def pick(self, view: State, pick: Pick) -> Fire | None:
        if self.held is None:
            return None
        unit, other = view.units[self.held], pieces.under(view, pick)
        if mine := pieces.chosen([view.units[each] for each in self._shots], unit, pick):
            self.held, self._section, self._aimed = mine.id, None, None
        elif pick.button == "fire":
            return self._aimed
        elif pick.button:
            self._press(view, unit, pick.button.split("/"))
        elif other and other.side != unit.side and not other.wreck:
            self._aim(view, self._suggested(view, other))
        elif other and not other.wreck:
            done = "has no shot left" if other.duties else "has no enemy in its arcs and in sight"
            raise IllegalAction(f"{other.name} {done}", r.SIGHT)
        return None

    def preview(self, view: State, pick: Pick) -> Preview | None:
        if self.held is None or pick.hex is None or place_of(pick.hex) == view.units[self.held].at:
            return None
        unit, at, other = view.units[self.held], place_of(pick.hex), pieces.under(view, pick)
        if other and other.side == unit.side:
            return Preview(f"Select {other.name}") if other.id in self._shots else None
        words = sights.hidden_by(view, unit.place, at) or "In sight"
        if other and not other.wreck:
            try:
                shot = self._aimed if self._aimed and self._aimed.target == other.id else None
                volley = gunnery.volley(view, shot if shot and shot.shots else self._suggested(view, other))
                way = ", by indirect fire" * bool(sight.why_unseen(view, unit, other))
                words = (
                    f"{sights.percent(max(volley.chances))} to hit its {pieces.SIDES[volley.hexside]}{way}"
                )
            except IllegalAction as refusal:
                words = refusal.reason.replace(". ", ".\n")
        line = tuple(sights.line(view, unit.place, at))
        return Preview(f"Range {DISTANCE[at - unit.place]}\n{words}", shapes=line)

    @property
    def _mine(self) -> list[Fire]:
        return self._shots[self.held] if self.held is not None else []

    def _manned(self, view: State) -> str:
        return self._section or _section(view, self._mine[0])

    def _aim(self, view: State, action: Fire) -> None:
        self._aimed, self._section = action, _section(view, action)

    def _suggested(self, view: State, target: Unit, section: str | None = None) -> Fire:
        """Every weapon that fits, from the section in hand if that bears. Raises IllegalAction."""
        shots = [each for each in self._mine if each.target == target.id]
        if not shots:
            raise self._why_no_shot(view, target)
        action = min(shots, key=lambda each: _section(view, each) != (section or self._section))
        for shot in shots:
            more = replace(action, shots=(*action.shots, *shot.shots))
            if all(letter != shot.shots[0][0] for letter, _ in action.shots) and not _refusal(view, more):
                action = more
        return action

    def _why_no_shot(self, view: State, target: Unit) -> IllegalAction:
        unit = view.units[self._mine[0].unit]
        trials = (
            Fire(unit.id, gunner.id, target.id, (load.shot,))
            for gunner in unit.crew
            for section in gunnery.sections(unit, gunner)
            for load in gunnery.loads(unit, section)
            if in_arc(unit.place, unit.bearing(section), target.place)
        )
        if (trial := next(trials, None)) is None:
            return IllegalAction(
                f"{target.name} is outside the arc of every section that can still fire", r.SIGHT
            )
        if unseen := sights.why_unseen(view, unit, target):
            lobs = any(each.lobs for each in gunnery.loads(unit))
            hint = f". Indirect fire needs a spotter, and a range of {gunnery.FOOT}" * lobs
            return IllegalAction(unseen + hint, r.SIGHT)
        return _refusal(view, trial) or IllegalAction("There is no shot at it", r.SIGHT)

    def _press(self, view: State, unit: Unit, words: list[str]) -> None:
        aimed = self._aimed
        sections = list(dict.fromkeys(_section(view, each) for each in self._mine))
        match words:
            case ["target"]:
                targets = list(dict.fromkeys(each.target for each in self._mine))
                place = (targets.index(aimed.target) + 1) % len(targets) if aimed else 0
                self._aim(view, self._suggested(view, view.units[targets[place]]))
            case ["section", *named]:
                section = named[0] if named else sections[sections.index(self._manned(view)) - 1]
                self._section, self._aimed = section, None
                if aimed and any(
                    (each.target, _section(view, each)) == (aimed.target, section) for each in self._mine
                ):
                    self._aim(view, self._suggested(view, view.units[aimed.target]))
            case _ if aimed:
                after = self._changed(view, unit, aimed, words)
                if after.shots and (refusal := _refusal(view, after)):
                    raise refusal
                self._aimed = after

    def _changed(self, view: State, unit: Unit, aimed: Fire, words: list[str]) -> Fire:
        match words:
            case ["spread", dice]:
                return replace(aimed, spread=int(dice))
            case ["gunner", gunner]:
                return replace(aimed, gunner=gunner)
            case ["spotter", other, gunner]:
                return replace(aimed, spotter=(int(other), gunner))
            case ["load", letter, held]:
                shot, weapon = (letter, held or None), unit.vehicle.weapons[letter]
                others = tuple(each for each in aimed.shots if each[0] != letter)
                twice = replace(aimed, shots=(shot, shot))
                if aimed.shots == (shot,) and weapon.grenade and not _refusal(view, twice):
                    return twice
                if shot in aimed.shots:
                    return replace(aimed, shots=others)
                return replace(
                    aimed, shots=(*dict.fromkeys(others), shot), spread=aimed.spread * weapon.spreadfire
                )
        return aimed

    def _choices(self, view: State, unit: Unit, section: str) -> Iterator[Section]:
        aimed, able = self._aimed, {_section(view, each) for each in self._mine}
        stations = []
        for each in dict.fromkeys(weapon.section for weapon in unit.sheet.weapons):
            name, has_fired = (
                pieces.section_name(unit, each),
                any(duty.section == each for duty in unit.duties),
            )
            why = f"The {name} has fired" if has_fired else f"The {name} has no gunner, weapon or target"
            help = "Each gunner fires one section in a turn. S goes to the next."
            stations.append(
                Button(f"section/{each}", name, help, each in able, each == section, why=(why, r.WEAPONS))
            )
        yield Section("", tuple(stations), across=min(len(stations), 3))
        loads = gunnery.loads(unit, section)
        tallies = []
        if any(each.weapon.spreadfire for each in loads):
            tallies.append(
                Tally("Spreadfire dice", tuple(self._sweep(view, dice) for dice in range(MOST_SPREAD + 1)))
            )
        weapons = (self._weapon(view, unit, load, number) for number, load in enumerate(loads, 1))
        yield Section("", tuple(weapons), tuple(tallies), wide=True)
        if aimed is None:
            return
        alike = [
            each for each in self._mine if (each.target, _section(view, each)) == (aimed.target, section)
        ]
        if len(gunners := dict.fromkeys(each.gunner for each in alike)) > 1:
            crew = (unit.vehicle.crew[each] for each in gunners)
            buttons = (
                Button(
                    f"gunner/{each.id}",
                    f"{each.name} +{gunnery.skill(unit, each)}",
                    "Fires this section, with that skill and targeting computer, and no other in this turn.",
                    checked=each.id == aimed.gunner,
                )
                for each in crew
            )
            yield Section("", tuple(buttons))
        if aimed.spotter:
            spotters = (
                Button(
                    f"spotter/{number}/{gunner}",
                    f"Spotter: {view.units[number].name}",
                    "A spotter can fire on no other target in this turn.",
                    checked=(number, gunner) == aimed.spotter,
                    note=view.units[number].vehicle.crew[gunner].name,
                )
                for number, gunner in gunnery.spotters(view, unit, view.units[aimed.target])
            )
            yield Section("", tuple(spotters), wide=True)

    def _sweep(self, view: State, dice: int) -> Button:
        aimed = self._aimed
        help = (
            f"Adds {dice}d6 to the roll, and takes {dice} off each figure of each weapon"
            if dice
            else "No spreadfire"
        )
        why = self._why_not(view, aimed and replace(aimed, spread=dice))
        return Button(
            f"spread/{dice}", str(dice), help, why is None, bool(aimed and aimed.spread == dice), why=why
        )

    def _weapon(self, view: State, unit: Unit, load: Load, number: int) -> Button:
        aimed, (weapon, held), punch = self._aimed, load, load.punch
        times = aimed.shots.count(load.shot) if aimed else 0
        words = ["load", weapon.letter, held.letter if held else ""]
        why = None if times else self._why_not(view, aimed and self._changed(view, unit, aimed, words))
        facts = [f"{held.name}: {counted(unit.rounds[held.letter], 'round')}"] if held else []
        facts += [counted(weapon.kreigs, "kreig")] * bool(weapon.kreigs)
        facts += ["spreadfires"] * weapon.spreadfire + ["fires indirectly"] * load.lobs
        facts += ["by itself, click again to fire two"] * weapon.grenade
        bands = ", ".join(
            f"{band.title()} {odds.dsp_words(getattr(punch, band))}" for band in ("high", "mid", "low")
        )
        name = f"{held.name}: {weapon.name}" if held and weapon.bins[1:] else weapon.name
        note = (odds.dsp_words(punch.mid), f"{weapon.kreigs} kr" * bool(weapon.kreigs))
        return Button(
            "/".join(words),
            "2 × " * (times > 1) + name,
            f"Damage/shock/penetration: {bands}\n{'; '.join(facts)}",
            why is None,
            bool(times),
            note=" · ".join(filter(None, note)),
            key=str(number) if number < 10 else "",
            why=why,
        )

    def _why_not(self, view: State, action: Fire | None) -> tuple[str, str] | None:
        if action is None:
            return "Click a target first", r.SIGHT
        refusal = _refusal(view, action)
        return (refusal.reason, refusal.rule) if refusal else None

    def _kreigs(self, unit: Unit) -> tuple[Gauge, ...]:
        if not any(each.kreigs for each in unit.sheet.weapons):
            return ()
        drawn = sum(
            unit.vehicle.weapons[letter].kreigs for letter, _ in (self._aimed.shots if self._aimed else ())
        )
        return (
            Gauge(
                f"Kreigs at speed {abs(unit.speed)}", f"{drawn} of {unit.kreigs}", drawn / (unit.kreigs or 1)
            ),
        )
