"""The record of a game at the play-test screen: its timeline, its file, its seats and its match."""
