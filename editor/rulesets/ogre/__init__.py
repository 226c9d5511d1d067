"""Ogre and G.E.V.

A view is a `state.State`, read-only: `turn`, `phase`, `result`, `units` by id, `stack(place)`,
`fielded[side]`, `waiting(side)`, `mines()`, the map as it now stands (`map`, `ground`, `goings`), and
`setting` (the scenario, its options, `forces`, `gateways`, `referee.score(view)`). A `Unit` is its own record
sheet, and its `kind` has the printed figures. Hexes are integers: `engine.places` converts with `place_of`
and `hex_of`. `actions` has what a player can do, and `events` what comes of it.

`view.side` must act, and `view.mover` has the turn. They differ only while there is a `view.decision`, one of
the records in `agenda`; nothing else may happen until it is answered. Bots and the presenter share these
queries, each taking the view first:

    decisions               answers, automatic
    setup                   groups, purses, offers, budget_left, unplaced, sample (not yet bought), placements
    staging.steps           unmet, has_work, has_secrets
    staging.bidding         parameter, choices
    staging.packages        choices
    staging.placement       zone, uncovered
    staging.counters        stocks, sites, removable
    staging.deployments     suggested, actions, misfit, capture
    arrivals                appointments, due, can_decline
    entry                   entrances
    movement                can_move, why_still, allowance, moves, route_to, ways_out, underfoot
    ramming                 charges, each with its route and its impact
    overrun                 approaches, rams
    riders                  mounts, can_dismount
    squads                  can_combine, team (the counters that defend as one), pool, groupings
    fire                    why_silent, ready, targets, parts, power, defense, forecast, salvos
    optional.demolition     sites, forecast
    missiles.flight         launchers, steps, course
    missiles.interception   chances
    missiles.blast          odds
    train.running           runs, why_halted
    train.yard              orders

A `routes.Route` has `path`, `spent` and `risk`. `route_to` and `forecast` raise IllegalAction with the
reason, and `OgreGame.refusal` gives it for any action. A unit may pause in a full hex if it can go on; it is
then `view.passing`, and nothing else may happen until it does. `palette.face` gives a counter's figures.
"""

from __future__ import annotations

from ...engine.ruleset import Ruleset
from . import designs, localrules, palette, surfaces
from .bots import BOTS, PROFILES
from .checks import problems
from .chronicle import OgreChronicler
from .deeds import RECORDER
from .game import OgreGame
from .presenter import OgrePresenter
from .reference import REFERENCE
from .templates import TEMPLATES, usual_options
from .tester.sandbox import OgreSandbox

OGRE = Ruleset(
    id="ogre",
    name="Ogre and G.E.V.",
    terrains=palette.TERRAINS,
    features=palette.FEATURES,
    links=palette.LINKS,
    road_costs=palette.ROAD_COSTS,
    classes=palette.CLASSES,
    currencies=palette.CURRENCIES,
    measures=palette.MEASURES,
    sites=palette.SITES,
    options=palette.OPTIONS,
    catalogue=palette.CATALOGUE,
    counter=palette.counter,
    checks=problems,
    game=OgreGame,
    bots=BOTS,
    bot_profiles=PROFILES,
    chronicler=OgreChronicler,
    recorder=RECORDER,
    presenter=OgrePresenter,
    scorer=OgreSandbox(),
    sandbox=OgreSandbox(),
    omits=frozenset(("Scenario.tabletop", "Unit.lie", "Unit.facing", "Unit.turrets", "UnitDesign.blueprint")),
    templates=TEMPLATES,
    usual_options=usual_options,
    sheet=palette.sheet,
    reference=REFERENCE,
    mobilities=surfaces.MOBILITIES,
    defense_kinds=surfaces.DEFENSE_KINDS,
    patterns=surfaces.PATTERNS,
    entry_effects=surfaces.ENTRY_EFFECTS,
    attacking_effects=(surfaces.ATTACK,),
    sizes=palette.SIZES,
    terrain_figures=designs.TERRAIN_FIGURES,
    example_rules=localrules.EXAMPLES,
    design=designs.designed,
)
