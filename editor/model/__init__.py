"""Frozen documents, and how they are read and written."""
