"""The window, its docks, the map view and the play-test screen."""
