"""Turns clicks into Ogre actions."""


class OgrePresenter:
    def __init__(self, game):
        self.game = game
