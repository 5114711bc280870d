"""Coverage studies, the bootstrap, tests of fit and single large fits, against SciPy and statsmodels."""

import compileall
import math
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from scipy import optimize, special, stats

import stats_core as sc
from benchmarks.harness import Race
from stats_core.families import Cauchy, Family, Gamma, NegativeBinomial, StudentT, Weibull

REPS, N, RESAMPLES = 10_000, 50, 2000
GAMMA, WEIBULL, CAUCHY = Gamma(2.5, 1.5), Weibull(1.5, 2), Cauchy(0, 1)
PEERS = {Gamma: stats.gamma, Weibull: stats.weibull_min, Cauchy: stats.cauchy, StudentT: stats.t}


def scipy_fit(law: Family, x: np.ndarray) -> tuple[float, ...]:
    """(shape, scale) with no shift for the positive families, and every parameter for the others."""
    fit = PEERS[type(law)].fit
    return fit(x, floc=0)[::2] if law.data.low == 0 else fit(x)


def scipy_wald(law: Family, x: np.ndarray) -> tuple[tuple[float, ...], list[float]]:
    """SciPy gives no standard errors, so these come the cheapest way: from the expected information."""
    a, s = estimate = scipy_fit(law, x)
    if law is GAMMA:
        excess = a * (trigamma := special.zeta(2, a)) - 1
        variances = a / excess, trigamma * s * s / excess
    else:
        variances = (0.6079 * a * a, 1.1087 * (s / a) ** 2) if law is WEIBULL else (2 * s * s,) * 2
    return estimate, [math.sqrt(variance / N) for variance in variances]


def scipy_profile(law: Family, x: np.ndarray) -> list[float]:
    """brentq around minimize_scalar, on a log-likelihood written out, which is faster than `logpdf`."""
    (a, s), (se_a, se_s) = scipy_wald(law, x)
    total, logs = x.sum(), np.log(np.abs(x)).sum()
    loglik = {
        Gamma: lambda a, s: (a - 1) * logs - total / s - N * (math.lgamma(a) + a * math.log(s)),
        Weibull: lambda a, s: N * math.log(a / s**a) + (a - 1) * logs - ((x / s) ** a).sum(),
        Cauchy: lambda a, s: N * math.log(s) - np.log(s * s + (x - a) ** 2).sum(),
    }[type(law)]
    peak = loglik(a, s)

    def fall(u: float, v: float) -> float:
        return peak - loglik(
            a + u * se_a if law is CAUCHY else a * math.exp(u * se_a / a), s * math.exp(v * se_s / s)
        )

    def excess(z: float, along: Callable[[float, float], float]) -> float:
        return optimize.minimize_scalar(partial(along, z), bounds=(-8, 8), method="bounded").fun - 1.9207

    orders = fall, lambda v, u: fall(u, v)
    return [optimize.brentq(excess, 0, end, (along,), xtol=1e-6) for along in orders for end in (-5, 5)]


def looped(work: Callable[[Family, np.ndarray], object], law: Family, reps: int) -> object:
    return [work(law, x) for x in law.sample((reps, N), 1)]


def coverage() -> Iterator[Race]:
    for method, peer, name in (sc.wald, scipy_wald, "SciPy"), (sc.profile, scipy_profile, "SciPy and brentq"):
        for law in GAMMA, WEIBULL, CAUCHY:
            quick = method is sc.wald and law is GAMMA
            part, target = (5000, 15) if quick else (100, 650 if method is sc.wald else 500)
            ours = partial(sc.simulate, law, [method], n=N, reps=REPS, rng=1)
            workload = f"Coverage, 10,000 x n = 50, {method.__name__}: {law.title}"
            yield Race(workload, ours, name, partial(looped, peer, law, part), target, REPS / part)


def resampling(law: Family, part: int, bootstrap_target: float, test_target: float) -> Iterator[Race]:
    x, title = law.sample(254, 1), f"2,000 x n = 254: {law.title}"
    refit = partial(scipy_fit, law)
    yield Race(
        f"Bootstrap, {title}",
        lambda: sc.fit(type(law), x).bootstrap(RESAMPLES, rng=1),
        "SciPy",
        lambda: stats.bootstrap((x,), refit, n_resamples=part, method="percentile", rng=1),
        bootstrap_target,
        RESAMPLES / part,
    )
    if law is GAMMA:
        yield Race(
            f"Parametric bootstrap, {title}",
            lambda: sc.fit(Gamma, x).bootstrap(RESAMPLES, parametric=True, rng=1),
            "SciPy",
            lambda: [refit(y) for y in np.random.default_rng(1).gamma(*refit(x), (RESAMPLES, len(x)))],
            target=4,
        )
    yield Race(
        f"Anderson-Darling by refits, {title}",
        lambda: sc.fit(type(law), x).goodness_of_fit(RESAMPLES, rng=1),
        "SciPy",
        lambda: stats.goodness_of_fit(PEERS[type(law)], x, known_params={"loc": 0}, n_mc_samples=part, rng=1),
        test_target,
        RESAMPLES / part,
    )


def statsmodels_fit(law: Family, x: np.ndarray) -> object:
    from statsmodels.discrete.discrete_model import NegativeBinomial as Model

    return Model(x, np.ones(len(x))).fit(disp=False)


def one_fit(law: Family, target: float) -> Race:
    x = law.sample(10**6, 1)
    name, peer = ("statsmodels", statsmodels_fit) if law.discrete else ("SciPy", scipy_fit)
    return Race(
        f"One fit, n = 10^6: {law.title}", lambda: sc.fit(type(law), x).se, name, lambda: peer(law, x), target
    )


def importing(modules: str) -> Callable[[], object]:
    """With bytecode cached, as it is in an installed package."""
    compileall.compile_dir(sc.__path__[0], quiet=1)
    return partial(subprocess.run, [sys.executable, "-c", f"import {modules}"], check=True)


def races() -> Iterator[Race]:
    yield from coverage()
    yield from resampling(GAMMA, RESAMPLES, 10, 7)
    yield from resampling(WEIBULL, 200, 240, 150)
    yield one_fit(GAMMA, 0.7)
    yield one_fit(WEIBULL, 50)
    yield one_fit(CAUCHY, 50)
    yield one_fit(StudentT(5, 1, 2), 400)
    yield one_fit(NegativeBinomial(3, 7), 300)
    peer = "numpy, scipy.special, polars"
    yield Race("import stats_core", importing("stats_core"), f"import {peer}", importing(peer), 0.8)
