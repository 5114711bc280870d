"""What one visitor may ask of the server. A host sets each limit as CHANCELAB_<NAME>."""

import os
from collections.abc import Mapping
from typing import NamedTuple


class Limits(NamedTuple):
    seconds: int = 120
    """For one run."""
    workers: int = 2
    """Slow runs at a time."""
    queue: int = 30
    """Slow runs that may wait for a worker."""
    results_mb: int = 150
    tables_mb: int = 350
    """For what has been read from visitors' files."""


def read_limits(environment: Mapping[str, str]) -> Limits:
    found = {}
    for field, usual in Limits()._asdict().items():
        text = environment.get(name := f"CHANCELAB_{field.upper()}", str(usual)).strip()
        if not text.isdecimal() or not 1 <= int(text) <= 10**6:
            raise SystemExit(f"{name} must be a whole number from 1 to 1000000, not {text!r}.")
        found[field] = int(text)
    return Limits(**found)


LIMITS = read_limits(os.environ)
