"""Rules 13.01 and 13.02: fire at terrain, roads and bridges."""

from __future__ import annotations

from collections.abc import Iterator

from ....engine.display import Button, Highlight, Odds, Pick, Preview, Screen, Section
from ....engine.game import IllegalAction
from ....engine.places import Place, hex_of, place_of
from ....hexes import Hex
from .. import fire
from ..actions import Demolish
from ..kinds import Weapon
from ..optional import demolition
from ..optional.demolition import Site
from ..state import State
from ..unit import Unit
from .pieces import CONFIRM, PHASE_NAMES, tokens, unit_button
from .volleys import Volley, guns_first, shots, weapon_section
from .words import firers, site_name

_OUTCOMES = {"destroyed": "Destroyed", "damaged": "Damaged", "disabled": "Damaged", "no_effect": "No effect"}
_AIMS = {"hex": "The terrain", "road": "The road or rails", "bridge": "The bridge"}
# For each site, the weapons that bear on it and how many of each, by unit.
Reach = dict[Site, dict[int, list[tuple[Weapon, int]]]]


def can_shell(view: State) -> bool:
    units = view.fielded[view.side] if view.setting.terrain_damage or view.setting.bridge_damage else ()
    return any(demolition.sites(view, unit, weapon) for unit in units for weapon, _ in fire.ready(view, unit))


def _reach(view: State) -> Reach:
    found: Reach = {}
    for unit in view.fielded[view.side]:
        for weapon, count in fire.ready(view, unit):
            for site in demolition.sites(view, unit, weapon):
                found.setdefault(site, {}).setdefault(unit.id, []).append((weapon, count))
    return found


class Shelling:
    """Any hex may be the target, one's own included, so the firers are chosen from a list."""

    def __init__(self) -> None:
        self._at: Place | None = None
        self._site: Site | None = None
        self._volleys: dict[int, Volley] = {}
        # As last shown. A laser reaches too many hexes to search at each move of the pointer.
        self._sites: Reach = {}

    def screen(self, view: State) -> Screen:
        sites = self._sites = _reach(view)
        highlights: dict[Hex, Highlight] = {hex_of(at): "target" for site in sites for at in _hexes(site)}
        prompt = "Click a ringed hex to fire at its terrain, road or bridge."
        action = self._action()
        odds = _odds(view, action) if action else None
        if self._at is not None:
            highlights[hex_of(self._at)] = "aim"
            prompt = "Choose the units that fire from the list. Enter fires."
        lack = "Choose the units that fire" if self._site else "Choose a ringed hex first"
        why = (odds.summary, "") if odds else (lack, "13.01")
        return Screen(
            PHASE_NAMES["fire"],
            prompt,
            tokens(view, self._volleys, sites[self._site] if self._site else ()),
            highlights,
            tuple(self._sections(view, sites)),
            odds,
            Button(CONFIRM, "Fire", "Rolls the die.", bool(odds and odds.chances), why=why),
        )

    def pick(self, view: State, pick: Pick) -> Demolish | None:
        sites = self._sites
        verb, *details = (pick.button or "").split(":")
        if pick.hex is not None:
            if not (there := _sites_in(sites, place_of(pick.hex))):
                raise IllegalAction("Nothing there can be destroyed by a unit that has yet to fire", "13.01")
            self._at = place_of(pick.hex)
            self._aim(sites, there[0])
        elif verb == "site":
            self._aim(sites, next(site for site in sites if _id(site) == pick.button))
        elif self._site and verb == "firer":
            if self._volleys.pop(unit := int(details[0]), None) is None:
                self._volleys[unit] = guns_first(sites[self._site][unit])
        elif verb == "weapon":
            self._volleys[int(details[0])][details[1]] = int(details[2])
        elif verb == CONFIRM and (action := self._action()):
            demolition.forecast(view, action)
            self._at, self._site, self._volleys = None, None, {}
            return action
        return None

    def preview(self, view: State, pick: Pick) -> Preview | None:
        there = _sites_in(self._sites, place_of(pick.hex)) if pick.hex else []
        return Preview(f"Fire at {site_name(view, *there[0])}") if there else None

    def _aim(self, sites: Reach, site: Site) -> None:
        able = sites[site]
        self._site = site
        self._volleys = {unit: guns_first(arms) for unit, arms in able.items() if len(able) == 1}

    def _action(self) -> Demolish | None:
        return Demolish(shots(self._volleys), *self._site) if self._site and self._volleys else None

    def _sections(self, view: State, sites: Reach) -> Iterator[Section]:
        if self._site is None or self._at is None:
            return
        label, able = view.ground.label, sites[self._site]
        if len(there := _sites_in(sites, self._at)) > 1:
            aims = (
                Button(
                    _id(site),
                    _AIMS[site.aim],
                    checked=site == self._site,
                    note=" to ".join(map(label, _hexes(site))),
                )
                for site in there
            )
            yield Section("Target", tuple(aims))
        units = [view.units[each] for each in able]
        yield Section("In range", tuple(self._firer(view, unit) for unit in units))
        for unit, volley in self._volleys.items():
            yield from weapon_section(view, view.units[unit], volley, {weapon.id for weapon, _ in able[unit]})

    def _firer(self, view: State, unit: Unit) -> Button:
        assert unit.at is not None
        note = f"In {view.ground.label(unit.at)}"
        return unit_button(view, unit, note, "It joins the attack.", unit.id in self._volleys, verb="firer")


def _id(site: Site) -> str:
    return f"site:{site.aim}:{site.at}:{site.across}"


def _hexes(site: Site) -> tuple[Place, ...]:
    return (site.at,) if site.across is None else (site.at, site.across)


def _sites_in(sites: Reach, at: Place) -> list[Site]:
    """A bridge is the likeliest target, and then a road."""
    return sorted(
        (site for site in sites if at in _hexes(site)), key=lambda site: -list(_AIMS).index(site.aim)
    )


def _odds(view: State, action: Demolish) -> Odds:
    try:
        expected = demolition.forecast(view, action)
    except IllegalAction as refusal:
        return Odds("–", f"{refusal}.", ())
    summary = f"{firers(view, action.shots)} against {site_name(view, action.at, action.aim, action.across)}"
    chances = tuple((_OUTCOMES[outcome], chance) for outcome, chance in expected.chances)
    if expected.column:
        return Odds(expected.column.name, f"{summary}: {expected.strength:g} to {expected.defense}.", chances)
    if chances[0][0] == _OUTCOMES["no_effect"]:
        return Odds("–", f"{summary}: so weak an attack must be made two turns running.", chances)
    return Odds("Hit", f"{summary}: no roll is needed.", chances)
