"""Parts from which to build a rule set's game: forces bought at set-up, a referee, and a record.

Rules check an action and then emit events. Only an event's `follow` changes the state, so the events alone
rebuild any position.
"""
