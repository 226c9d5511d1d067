"""What the games share: the loop, dice, events, replays, set-up and scoring."""
