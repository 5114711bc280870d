"""What every family owes. A new entry in FAMILIES is covered with no change here.

Each statistical check has a false-alarm rate of ALARM, so the file as a whole has one under 1 in 5,000.
"""

import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import stats_core as sc
from stats_core.families import FAMILIES, Exponential, Sample
from stats_core.generators import PRESETS

ALARM = 1e-6
every_family = pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.__name__)
continuous = pytest.mark.parametrize(
    "family", [f for f in FAMILIES if not f.discrete], ids=lambda f: f.__name__
)


def laws(family):
    ranges = ((st.floats if p.estimable else st.integers)(*p.typical) for p in family.parameters.values())
    return st.builds(family, *ranges)


def told(law):
    return {name: law.values[name] for name, p in law.parameters.items() if not p.estimable}


def regular(law):
    """The parameters in which the likelihood is smooth."""
    named = enumerate(law.parameters.items())
    return [name for j, (name, p) in named if p.estimable and not p.endpoint and j not in law.kernel.corners]


def loglik(law, x, censored=False):
    return np.where(censored, law.logsf(x), law.logpdf(x)).sum(0)


def moved(law, **steps):
    return law.unchecked(value + steps.get(name, 0) for name, value in law.values.items())


def data(law, n, censor, seed=0):
    x = law.sample(n, seed)
    stop = law.quantile(np.random.default_rng(seed + 1).uniform(0.3, 1, n)) if censor else np.inf
    return np.minimum(x, stop), x > stop


def follows(law, x):
    """The Dvoretzky-Kiefer-Wolfowitz bound, which holds for counts too."""
    values, counts = np.unique(x, return_counts=True)
    gap = np.abs(counts.cumsum() / len(x) - law.cdf(values)).max()
    return gap < np.sqrt(np.log(2 / ALARM) / (2 * len(x)))


@every_family
@settings(max_examples=8)
@given(data=st.data())
def test_the_density_adds_up_to_the_cdf(family, data):
    law = data.draw(laws(family))
    cuts = law.quantile(np.linspace(0.05, 0.95, 19))
    if law.discrete:
        x = np.arange(cuts[-1] + 1)
        np.testing.assert_allclose(law.pdf(x).cumsum(), law.cdf(x), atol=1e-12)
        assert (law.cdf(cuts - 1) < np.linspace(0.05, 0.95, 19) + 1e-12).all()
    else:
        nodes, weights = np.polynomial.legendre.leggauss(60)
        half = np.diff(cuts) / 2
        np.testing.assert_allclose(
            half * (weights @ law.pdf(cuts[:-1] + half * (1 + nodes[:, None]))), 0.05, 1e-5
        )
        np.testing.assert_allclose(law.cdf(cuts), np.linspace(0.05, 0.95, 19), 1e-7)
    np.testing.assert_allclose(law.cdf(cuts) + law.sf(cuts), 1)


@every_family
@pytest.mark.parametrize("source", [lambda: 0, lambda: PRESETS["MMIX"].stream(1)], ids=["numpy", "inversion"])
def test_samples_follow_the_cdf(family, source):
    assert follows(family.example(), family.example().sample(20_000, source()))


def test_a_wrong_sampler_fails_that_check():
    assert not follows(Exponential(1), Exponential(1.1).sample(20_000, 0))


@every_family
def test_the_moments_are_those_of_the_quantiles(family):
    law = family.example()
    x = law.quantile((np.arange(40_000) + 0.5) / 40_000)
    if np.isfinite(law.variance):
        assert x.mean() == pytest.approx(law.expectation, abs=2e-3 * np.sqrt(law.variance))
        assert x.var() == pytest.approx(law.variance, rel=0.1)  # The grid loses some of a heavy tail.
    else:
        assert x.var() > 1000


@every_family
@pytest.mark.parametrize("censor", [False, True], ids=["complete", "censored"])
def test_the_estimate_is_a_maximum_with_the_stated_curvature(family, censor):
    law = family.example()
    x, censored = data(law, 150, censor and not law.discrete)
    fit = sc.fit(family, x, censored=censored, known=told(law))
    best, names = fit.estimate, regular(law)
    assert fit.loglik == pytest.approx(loglik(best, x, censored), abs=1e-8)
    assert fit.loglik >= loglik(law, x, censored)
    for name in fit.se:
        for step in (-1e-4, 1e-4):
            assert loglik(moved(best, **{name: step}), x, censored) <= fit.loglik + 1e-9
    if len(names) == len(fit.se):
        h = {name: fit.se[name] / 300 for name in names}

        def bend(a, b):
            corners = [(s, t) for s in (1, -1) for t in (1, -1)]
            at = [moved(moved(best, **{a: s * h[a]}), **{b: t * h[b]}) for s, t in corners]
            return -np.dot([loglik(law, x, censored) for law in at], [1, -1, -1, 1]) / (4 * h[a] * h[b])

        covariance = np.linalg.inv([[bend(a, b) for a in names] for b in names])
        np.testing.assert_allclose(np.sqrt(np.diag(covariance)), [fit.se[name] for name in names], 1e-3)


@every_family
def test_derivatives_match_differences_away_from_the_maximum(family):
    law = family.example()
    likelihood = family.likelihood(Sample(law.sample((40, 3), 0)), told(law))
    eta = likelihood.at(*law.values.values())
    jet = likelihood.jet(eta)
    for name in regular(law):
        j = list(law.parameters).index(name)
        step = 1e-5 * np.eye(len(eta))[:, [j]]
        up, down = likelihood.jet(eta + step), likelihood.jet(eta - step)
        np.testing.assert_allclose(jet.gradient[j], (up.value - down.value) / 2e-5, 1e-5, 1e-5)
        np.testing.assert_allclose(jet.information[j, j], (down.gradient[j] - up.gradient[j]) / 2e-5, 1e-5)


@every_family
def test_the_information_is_the_variance_of_the_score(family):
    law = family.example()
    likelihood = family.likelihood(Sample(law.sample((30, 4000), 0)), told(law))
    jet = likelihood.jet(likelihood.at(*law.values.values()))
    for j in (list(law.parameters).index(name) for name in regular(law)):
        for excess in (jet.gradient[j], jet.gradient[j] ** 2 - jet.information[j, j]):
            assert stats.ttest_1samp(excess, 0).pvalue > ALARM


@every_family
def test_a_batch_gives_what_a_loop_gives(family):
    law = family.example()
    x = law.sample((25, 4), 0)
    with np.errstate(all="ignore"):
        batch = sc.profile(sc.Fits(family, Sample(x), told(law)), 0.95)
    for i, column in enumerate(x.T):
        for name, *alone in (
            sc.fit(family, column, known=told(law)).interval()["parameter", "estimate", "low", "high"].rows()
        ):
            together = batch[name].estimate[i], batch[name].low[i], batch[name].high[i]
            assert together == pytest.approx(alone, rel=1e-6)


@every_family
def test_a_table_of_counts_gives_what_its_rows_give(family):
    law = family.example()
    x, censored = data(law, 30, not law.discrete)
    counts = np.arange(30) % 4
    table = sc.fit(family, x, censored=censored, counts=counts, known=told(law))
    rows = sc.fit(family, x.repeat(counts), censored=censored.repeat(counts), known=told(law))
    assert (table.n, table.loglik) == pytest.approx((rows.n, rows.loglik))
    np.testing.assert_allclose(table.interval()["low", "high"], rows.interval()["low", "high"], 1e-5)


@continuous
@pytest.mark.parametrize("censor", [False, True], ids=["complete", "censored"])
def test_the_units_change_nothing(family, censor):
    if family.data.high < np.inf:
        pytest.skip("its data have no units")
    x, censored = data(family.example(), 40, censor)
    usual = sc.fit(family, x, censored=censored)
    for unit in (1e-12, 1e12):
        fit = sc.fit(family, x * unit, censored=censored)
        assert fit.loglik + (~censored).sum() * np.log(unit) == pytest.approx(usual.loglik, abs=1e-7)
        np.testing.assert_allclose(fit.estimate.cdf(x * unit), usual.estimate.cdf(x), atol=1e-6)
    expected = usual.quantile(0.3)["low", "high"].to_numpy()
    np.testing.assert_allclose(fit.quantile(0.3)["low", "high"].to_numpy() / unit, expected, 1e-4)


@every_family
def test_any_parameter_can_be_known(family):
    law = family.example()
    x = law.sample(60, 0)
    for name in law.parameters if len(law.parameters) - len(told(law)) > 1 else ():
        fit = sc.fit(family, x, known={name: law.values[name]})
        assert fit.estimate.values[name] == law.values[name] and name not in fit.se
        assert loglik(law, x) - 1e-9 <= fit.loglik <= sc.fit(family, x).loglik + 1e-9
    with pytest.raises(sc.StatsError, match="Every parameter"):
        sc.fit(family, x, known=law.values)


@every_family
def test_laws_and_fits_pickle_and_bad_parameters_are_refused(family):
    law = family.example()
    fit = sc.fit(family, law.sample(30, 0), known=told(law))
    assert pickle.loads(pickle.dumps((law, fit)))[1].estimate == fit.estimate
    for name in law.parameters:
        with pytest.raises(sc.StatsError, match=name):
            replace(law, **{name: np.nan})
