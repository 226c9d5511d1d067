"""Hexes as Qt paths, which the view shares with the art."""

from ...art.shapes import pen, point_of, polyline, region, tint

__all__ = ["pen", "point_of", "polyline", "region", "tint"]
