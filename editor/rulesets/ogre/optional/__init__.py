"""Section 13, and what is hidden under rule 11.06."""
