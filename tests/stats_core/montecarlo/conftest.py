import numpy as np
import pytest
from scipy import stats


@pytest.fixture
def rng():
    return np.random.default_rng(1)


@pytest.fixture
def covers():
    """Whether the hits could come from 95% intervals. A right one fails once in 100,000."""
    return lambda hits: stats.binomtest(int(np.sum(hits)), len(hits), 0.95).pvalue > 1e-5


@pytest.fixture(params=[0.0, 0.5, 1 - 2.0**-53])
def stuck(request):
    """A source of period 1."""

    class Stuck:
        def random(self, size):
            return np.full(size, request.param)

    return Stuck()
