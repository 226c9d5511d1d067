"""What the editor offers a Diceland scenario."""

from __future__ import annotations

from ...engine.ruleset import Option, Term
from .kinds import CARD, OGRE, POINTS

CLASSES = (
    Term("infantry", "Infantry"),
    Term("gev", "G.E.V."),
    Term("tank", "Tank"),
    Term("howitzer", "Howitzer"),
    Term(OGRE, "Ogre"),
    Term(CARD, "Command Post"),
)
CURRENCIES = (Term(POINTS, "Points", "A die costs what the opponent scores for killing it."),)
MEASURES = (
    Term("count", "Number of units", "Each die or Command Post counts as one."),
    Term(POINTS, "Point value", "The number on a die's Side 1."),
)
OPTIONS = (
    Option(
        "plus_x",
        "Budgets have +X",
        "An army of one team may exceed its budget by the value of its cheapest die, as in 30+X.",
        True,
    ),
    Option(
        "first",
        "Who goes first",
        "By the rules, the side that faces a lone Ogre goes first. Otherwise the smaller army chooses, and "
        "a coin settles a tie.",
        "rules",
        (("rules", "As the rules say"), ("order", "The first side in the list")),
    ),
    Option(
        "orient",
        "Owners turn their Ogres",
        "At set-up an Ogre's owner chooses which side is up, and which way it points.",
        True,
    ),
)
