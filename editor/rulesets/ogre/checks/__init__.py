"""Problems that only the Ogre rules can see."""


def problems(scenario):
    return []
