"""The silhouettes of Ogre and G.E.V."""

from .cybertanks import CYBERTANKS
from .units import UNITS

SILHOUETTES = UNITS | CYBERTANKS
