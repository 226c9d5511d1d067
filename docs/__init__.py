"""The manual, shipped for the Help menu."""
