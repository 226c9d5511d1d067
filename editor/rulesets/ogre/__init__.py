"""Ogre and G.E.V."""

from __future__ import annotations

from ...engine.ruleset import Ruleset
from . import palette
from .bots import BOTS
from .checks import problems
from .game import OgreGame
from .presenter import OgrePresenter

OGRE = Ruleset(
    id="ogre",
    name="Ogre and G.E.V.",
    terrains=palette.TERRAINS,
    features=palette.FEATURES,
    links=palette.LINKS,
    classes=palette.CLASSES,
    currencies=palette.CURRENCIES,
    measures=palette.MEASURES,
    options=palette.OPTIONS,
    catalogue=palette.CATALOGUE,
    counter=palette.counter,
    checks=problems,
    game=OgreGame,
    bots=BOTS,
    presenter=OgrePresenter,
)
