"""Laying a picture of a printed board over the map, and reading terrain from it."""
