"""The parts of the play-test that are made for testers."""
