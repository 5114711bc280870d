"""Every family's coverage study with profile intervals, against the Weibull's."""

from collections.abc import Iterator
from functools import partial

import stats_core as sc
from benchmarks.harness import Race
from stats_core.families import FAMILIES, Weibull


def races() -> Iterator[Race]:
    study = partial(sc.simulate, methods=[sc.profile], n=50, reps=10_000, rng=1)
    for family in (family for family in FAMILIES if family is not Weibull):
        most = 15 if len(family.parameters) > 2 else 5
        ours, peer = partial(study, family.example()), partial(study, Weibull.example())
        yield Race(f"Profile coverage study: {family.title}", ours, "our Weibull", peer, round(1 / most, 3))
