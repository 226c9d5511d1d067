"""The documents that only the Ogre rules use."""
