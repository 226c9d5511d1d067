"""The game."""


class OgreGame:
    def __init__(self, scenario):
        raise NotImplementedError("the Ogre rules cannot be played yet")
