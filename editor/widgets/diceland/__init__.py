"""The editors that only Diceland needs."""
