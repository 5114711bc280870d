"""Typed formulas: read through one whitelist, evaluated on arrays, and shown back as mathematics."""

from stats_core.formula.formula import Formula, constant, names_in
from stats_core.formula.landmarks import ladders
from stats_core.formula.tokens import MOST_CHARACTERS

__all__ = ["MOST_CHARACTERS", "Formula", "constant", "ladders", "names_in"]
