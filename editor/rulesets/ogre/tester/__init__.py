"""What a tester may do to a game, and scenarios that begin in the middle of one."""
