"""Tabletop combat for Fallout pen and paper and Fallout: Equestria.

The names in `__all__` are the public API. Every module and package inside this one is private.
"""

from hexfire.api import Fight, Odds, Question, Result, Roll
from hexfire.errors import AmbiguousName, HexfireError, IllegalAction, InputError, SaveError

__all__ = [
    "AmbiguousName",
    "Fight",
    "HexfireError",
    "IllegalAction",
    "InputError",
    "Odds",
    "Question",
    "Result",
    "Roll",
    "SaveError",
]
