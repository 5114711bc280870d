"""Profile limits at n = 5, where the fast solver often fails, against a brute-force search."""

import numpy as np
import pytest
from scipy import stats

import stats_core as sc
from stats_core import families as f

CUT = stats.chi2.ppf(0.95, 1) / 2
DENSITIES = {
    f.Gamma: lambda x, a, b: stats.gamma.logpdf(x, a, scale=1 / b),
    f.Weibull: lambda x, a, b: stats.weibull_min.logpdf(x, a, scale=b),
    f.Cauchy: stats.cauchy.logpdf,
    f.Gumbel: stats.gumbel_r.logpdf,
    f.Logistic: stats.logistic.logpdf,
}


def best_over_the_other(family, x, j, value):
    """A grid over every plausible value, then finer ones round the best point."""
    if family.parameters[list(family.parameters)[1 - j]].domain.low == 0:
        grid = np.geomspace(1e-7, 1e6, 600)
    else:
        grid = np.unique(np.linspace(np.sort(x)[:-1], np.sort(x)[1:], 200))
        grid = np.r_[x.min() - np.ptp(x) * np.geomspace(30, 0.01, 50), grid]
    for _ in range(4):
        heights = np.nan_to_num(
            DENSITIES[family](x[:, None], *((value, grid), (grid, value))[j]).sum(0), nan=-np.inf
        )
        best = heights.argmax()
        grid = np.linspace(grid[max(best - 1, 0)], grid[min(best + 1, len(grid) - 1)], 41)
    return heights.max()


@pytest.mark.parametrize("family", DENSITIES)
@np.errstate(all="ignore")
def test_the_profile_has_fallen_by_the_cut_at_each_limit(family):
    samples = family.example().sample((5, 40), 0)
    fits = sc.Fits(family, f.Sample(samples), {})
    answers = sc.profile(fits, 0.95)
    for i, x in enumerate(samples.T):
        peak = DENSITIES[family](x, *(answer.estimate[i] for answer in answers.values())).sum()
        for j, answer in enumerate(answers.values()):
            for limit in (answer.low[i], answer.high[i]):
                assert peak - best_over_the_other(family, x, j, limit) == pytest.approx(CUT, abs=1e-4)
