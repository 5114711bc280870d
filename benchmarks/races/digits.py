"""The first two digits of a ledger: exact here, and through floating-point logarithms in the peer."""

from collections.abc import Iterator

import numpy as np

from benchmarks.harness import Race
from stats_core.digits import leading_digits


def races() -> Iterator[Race]:
    import benford

    ledger = np.random.default_rng(1).lognormal(5, 2.5, 10**7).round(2)
    fifth = ledger[: len(ledger) // 5]
    yield Race(
        "First two digits of 10⁷ floats",
        lambda: leading_digits(ledger, count=2),
        "benford_py",
        lambda: benford.first_digits(fifth, digs=2, decimals=2, verbose=False, show_plot=False),
        target=20,
        scale=5,
    )
