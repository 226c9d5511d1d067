"""Diceland: Ogre.

A view is a `state.State`, read-only, and nothing in it is secret. `actions` has what a player can do, and
`events` what comes of it. Bots and the presenter share these queries, each taking the view first:

    engine.kit.muster   offers, why_not, can_sell
    opening             turnable, openers, misfit
    turns               actors, deeds, calls, can_pass
    sight               weapons, targets, listeners
    shooting            aim, blow
    tipping             green_dots, tip, tips
    flight              scatter, release, fly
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
from .game import DicelandGame
from .kinds import bonus, kinds
from .opening import starting_lie
from .presenter import DicelandPresenter
from .record import RECORDER
from .reference import REFERENCE
from .templates import TEMPLATES, usual_victory

_GRIDLESS = (
    "Scenario.map", "Scenario.zones", "Scenario.markers", "Scenario.exits", "Group.zone", "Group.arrival",
    "Group.limits", "Group.moves_from", "Unit.at", "Unit.facing", "Unit.turrets", "Unit.stats", "Score.per",
    "Selector.zone", "Selector.reached", "Selector.exit", "UnitsAre.zone", "UnitsAre.exit",
    "Victory.plays_on",
)  # fmt: skip


def _designed(units: tuple[UnitDesign, ...], terrains: tuple[TerrainDesign, ...] = ()) -> Designed:
    made = kinds(units)
    return Designed(
        made.types,
        partial(faces.counter, made),
        partial(faces.sheet, made),
        (),
        {},
        {},
        faces.own_classes(made),
    )


_STOCK = _designed(())
DICELAND = Ruleset(
    id="diceland",
    name="Diceland: Ogre",
    manual="diceland-play.md",
    on_table=True,
    omits=OMITS.union(_GRIDLESS),
    terrains=(),
    features=(),
    links=(),
    road_costs={},
    sites=(),
    classes=palette.CLASSES,
    currencies=palette.CURRENCIES,
    measures=palette.MEASURES,
    options=palette.OPTIONS,
    catalogue=_STOCK.catalogue,
    counter=_STOCK.counter,
    sheet=_STOCK.sheet,
    design=_designed,
    bonus=bonus,
    budget_note="With +X, an army of one team may go over by its cheapest die. Mixing teams loses that.",
    lie=starting_lie,
    usual_budget=30,
    usual_victory=usual_victory,
    templates=TEMPLATES,
    checks=problems,
    scorer=KitScorer(),
    recorder=RECORDER,
    reference=REFERENCE,
    game=DicelandGame,
    chronicler=lambda game: game,
    bots=BOTS,
    bot_profiles=PROFILES,
    presenter=DicelandPresenter,
    caveat="Throws follow Hexwright's own model of scatter and collisions, and these figures depend on it.",
)
