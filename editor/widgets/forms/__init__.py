"""The forms that define a scenario."""
