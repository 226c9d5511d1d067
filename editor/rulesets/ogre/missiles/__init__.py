"""Section 10, and lasers against missiles."""
