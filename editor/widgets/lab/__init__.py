"""The balance lab: bots play a scenario many times, and the designer watches the results come in."""
