"""The record-sheet editor."""
