"""What comes before the first turn, beyond buying and placing: bids, steps, packages and constraints."""
