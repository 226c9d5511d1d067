"""The silhouettes of Ogre and G.E.V."""

from .cybertanks import CYBERTANKS
from .heavies import HEAVIES
from .scars import SCARS
from .secrets import SECRETS
from .units import UNITS

SILHOUETTES = UNITS | CYBERTANKS | HEAVIES | SECRETS | SCARS
