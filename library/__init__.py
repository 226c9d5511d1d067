"""The shipped boards, units and scenarios, as data."""
