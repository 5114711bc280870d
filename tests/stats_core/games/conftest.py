"""Reference values, and statistical checks that each raise a false alarm once in a million runs."""

import json
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from stats_core.generators import PRESETS

FALSE_ALARM = 1e-6


@pytest.fixture(scope="session")
def reference():
    return json.loads(Path(__file__).with_name("reference.json").read_text())


@pytest.fixture(params=["PCG64", "MMIX"])
def source(request):
    """NumPy's generators and other sources are read in different ways."""
    return np.random.default_rng(1) if request.param == "PCG64" else PRESETS["MMIX"].stream(1)


@pytest.fixture
def fits():
    """Whether every count lies within its binomial limits, with Bonferroni's correction."""

    def check(count, chances, reps=None):
        count = np.asarray(count)
        law = stats.binom(reps or count.sum(), np.clip(chances, 0, 1))
        return bool(np.minimum(law.cdf(count), law.sf(count - 1)).min() > FALSE_ALARM / 2 / count.size)

    return check


@pytest.fixture
def covers():
    """Whether independent `Simulated` values lie within 1.96 errors of `exact` 95% of the time."""

    def check(results, exact):
        hits = sum(abs(result.errors_from(exact)) <= 1.96 for result in results)
        return stats.binomtest(hits, len(results), 0.95).pvalue > FALSE_ALARM

    return check
