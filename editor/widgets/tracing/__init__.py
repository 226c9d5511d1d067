"""Tracing over a picture of a printed board."""
