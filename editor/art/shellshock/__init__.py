"""Shellshock's vehicles and terrain."""
