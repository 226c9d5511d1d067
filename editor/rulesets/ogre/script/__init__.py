"""What a scenario adds to the rules: triggers, objectives on the map, and other ways to end."""
