"""Families made from a typed density or mass function."""

from stats_core.families.typed.building import parameter_names, typed_family, typed_law
from stats_core.families.typed.law import Typed

__all__ = ["Typed", "parameter_names", "typed_family", "typed_law"]
