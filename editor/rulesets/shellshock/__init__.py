"""Shellshock, by its basic rules.

A view is a `state.State`, read-only. Hexes are integers: `engine.places` converts with `place_of` and
`hex_of`. `actions` has what a player can do, and `events` what comes of it. Bots and the presenter share
these queries, most taking the view first:

    engine.kit.muster   offers, why_not, can_sell
    deployment          deployable, owed, sites, first_speeds
    initiative          chitless, shares
    movement            movers, due, red, check
    driving             speeds, Drive (step, courses, may_stop, halts, rams)
    ground              in_arc, side_towards
    sight               blocker, screens, why_unseen, is_sitting
    gunnery             loads, sections, spotters, single_shots, volley
    combat              bands, ram_from
    damage              total, inside, lines
    sequence            why_not_done
"""

from __future__ import annotations

from functools import partial

from ...engine.kit.omissions import OMITS
from ...engine.kit.scorer import KitScorer
from ...engine.ruleset import Designed, Ruleset
from ...model.designs import TerrainDesign, UnitDesign
from . import faces, palette
from .bots import BOTS, PROFILES
from .checks import problems
from .game import ShellshockGame
from .kinds import kinds
from .presenter import ShellshockPresenter
from .record import RECORDER
from .reference import REFERENCE
from .templates import TEMPLATES


def _designed(units: tuple[UnitDesign, ...], terrains: tuple[TerrainDesign, ...] = ()) -> Designed:
    made = kinds(units)
    counter, sheet = partial(faces.counter, made), partial(faces.sheet, made)
    return Designed(made.types, counter, sheet, palette.TERRAINS, {}, palette.ROAD_COSTS)


_STOCK = _designed(())
SHELLSHOCK = Ruleset(
    id="shellshock",
    name="Shellshock",
    omits=OMITS.union(("Scenario.tabletop", "Unit.lie")),
    manual="shellshock-play.md",
    die=10,
    usual_budget=9000,
    facings=True,
    terrains=palette.TERRAINS,
    features=(),
    links=palette.LINKS,
    road_costs=palette.ROAD_COSTS,
    sites=(),
    classes=palette.CLASSES,
    currencies=palette.CURRENCIES,
    measures=palette.MEASURES,
    options=palette.OPTIONS,
    catalogue=_STOCK.catalogue,
    counter=_STOCK.counter,
    sheet=_STOCK.sheet,
    design=_designed,
    checks=problems,
    game=ShellshockGame,
    chronicler=lambda game: game,
    bots=BOTS,
    bot_profiles=PROFILES,
    scorer=KitScorer(),
    recorder=RECORDER,
    reference=REFERENCE,
    templates=TEMPLATES,
    presenter=ShellshockPresenter,
)
