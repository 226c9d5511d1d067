"""A scenario as a VASSAL module."""

from .module import vmod

__all__ = ["vmod"]
