"""A bound of 5 standard errors gives a false alarm once in a million."""

import math
from contextlib import suppress

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import qmc

from stats_core import StatsError
from stats_core.montecarlo import (
    Antithetic,
    ControlVariate,
    Importance,
    Integral,
    Plain,
    Sobol,
    Stratified,
    Unweighted,
    compare_methods,
    exact_mcse,
    integrand_curve,
    integrate,
    places,
    quadrature,
    race_grid,
    reference,
)
from stats_core.montecarlo.dimensions import ERRORS
from stats_core.montecarlo.estimates import COMPARISON
from stats_core.montecarlo.pictures import PLACES
from stats_core.montecarlo.sobol import scrambled_sobol
from stats_core.tallies import CURVE, RUNNING_MEAN

INF, PI, E = math.inf, math.pi, math.e
GROWTH = Integral("e^x")
METHODS = [Plain(), Antithetic(), ControlVariate("1 + x"), Importance("1 + x"), Stratified(8), Sobol(16)]
each_method = pytest.mark.parametrize("method", METHODS, ids=lambda method: method.name)


def bands(integral, exact, n, method, rng, reps=500):
    lasts = (integrate(integral, n, method=method, rng=rng).running.row(-1, named=True) for _ in range(reps))
    return [last["low"] <= exact <= last["high"] for last in lasts]


@pytest.mark.parametrize(
    ("integral", "exact"),
    [
        (GROWTH, 1.7182818284590453),
        (Integral("1/x^0.9"), 10),
        (Integral("log(x)"), -1),
        (Integral("x < 1/pi"), 1 / PI),
        (Integral("1/sqrt(1 - x^2)", -1, 1), PI),
        (Integral("1/sqrt(|x - 0.3|)"), 2 * (0.3**0.5 + 0.7**0.5)),
        (Integral("sin(1/x)"), float(mpmath.sin(1) - mpmath.ci(1))),
        (Integral("x^10 e^-x", 0, INF), math.factorial(10)),
        (Integral("1/x^1.1", 1, INF), 10),
        (Integral("1/(1 + |x|)^1.1", -INF, INF), 20),
        (Integral("e^x", -INF, 1), E),
        (Integral("exp(-(x - 100)^2)", -INF, INF), PI**0.5),
        (Integral("exp(-(x - 1e6)^2)", -INF, INF), PI**0.5),
        (Integral("exp(-(x + 1e4)^2)", -INF, 3), PI**0.5),
        (Integral("exp(-(x - 54321)^2)", 0, 1e7), PI**0.5),
        (Integral("exp(-x^2) + exp(-(x - 1000)^2)", -INF, INF), 2 * PI**0.5),
        (Integral("exp(-x^2) + 1e4 exp(-1e8 (x - 3)^2)", -INF, INF), 2 * PI**0.5),
        (Integral("100 < x < 100.25", -INF, INF), 0.25),
        (Integral("x^1000 e^-x / 1000!", 0, INF), 1),
        (Integral("exp(-(x - 100)^2 - (y + 50)^2/9)", -INF, INF, 2), 3 * PI),
        (Integral("exp(-x^2)", 0, 1e6), PI**0.5 / 2),
        (Integral("x y", 0, 2, 20), 2**20),
        (Integral("1/(1 - x y)", dimension=2), PI**2 / 6),
        (Integral("x < y", dimension=2), 1 / 2),
        (Integral("max(x, y, z)", dimension=3), 3 / 4),
        (Integral("exp(-s)", 0, INF, 5), 1),
        (Integral("s^2", dimension=10), 25 + 10 / 12),
        (Integral("r^2", dimension=20), 20 / 3),
    ],
    ids=lambda case: getattr(case, "f", ""),
)
def test_quadrature_is_within_its_stated_error(integral, exact):
    found = quadrature(integral)
    assert abs(found.value - exact) <= found.error + 1e-12 * abs(exact)
    assert found.error < abs(exact) * (1e-3 if integral.active == 1 else 1e-2)


@pytest.mark.parametrize(
    "case",
    [
        ("1/x",),
        ("1/x", -1, 1),
        ("1/x", 1, INF),
        ("1/(x log(x))", 2, INF),
        ("1/(x - 0.3)",),
        ("x/(1 + x^2)", -INF, INF),
        ("1/(x log(x))", 0, 0.5),
        ("1/r^2", 0, 1, 2),
        ("x + y", -INF, INF, 2),
        ("s", -INF, INF, 7),
        ("exp(-x)", 0, INF, 2),
    ],
)
def test_a_divergent_integral_gets_no_value(case):
    assert quadrature(Integral(*case)) is None


@pytest.mark.parametrize(
    ("dimension", "volume"),
    [(2, PI), (3, 4.188790204786391), (5, 5.263789013914325), (10, 2.5501640398773455)],
)
def test_the_unit_ball(dimension, volume, rng):
    ball = Integral("r <= 1", -1, 1, dimension)
    assert reference(ball).value == pytest.approx(volume, rel=1e-14)
    assert abs(integrate(ball, 200_000, rng=rng).estimate.errors_from(volume)) < 5


@pytest.mark.parametrize(
    "case",
    [
        ("exp(-r^2)", -INF, INF),
        ("exp(-r^2/2)", -INF, INF),
        ("exp(-r^2)", 0, 1),
        ("exp(s)", 0, 1),
        ("cos(s)", 0, 1),
    ],
)
def test_closed_forms_agree_with_quadrature(case):
    known = reference(integral := Integral(*case, dimension=2))
    assert known.method == "closed form"
    assert known.value == pytest.approx(quadrature(integral).value, rel=1e-8)


@pytest.mark.parametrize(
    ("method", "per_evaluation"),
    [
        (Plain(), 0.24203560745276537),
        (Antithetic(), 2 * 0.003912496949625418),
        (ControlVariate("x"), 0.003940222923628912),
        (Stratified(2), (E**2 - 1) / 2 - 2 * (E**0.5 - 1) ** 2 * (1 + E)),
    ],
)
def test_exact_variances(method, per_evaluation):
    assert 1000 * exact_mcse(GROWTH, 1000, method) ** 2 == pytest.approx(per_evaluation, rel=1e-10)


@pytest.mark.parametrize(
    ("t", "p", "variance"),
    [(3, 0.0013498980316300946, 6.172177793850616e-06), (4, 3.1671241833119924e-05, 4.524946761418154e-09)],
)
def test_a_normal_tail_by_importance_sampling(t, p, variance, rng):
    tail, shifted = Integral(f"(x > {t}) exp(-x^2/2)/sqrt(2pi)", -INF, INF), Importance(f"exp(-(x-{t})^2/2)")
    assert reference(tail).value == pytest.approx(p, rel=1e-9)
    # The proposal is linear between knots, so it is N(t, 1) only to about 3 figures.
    assert 100 * exact_mcse(tail, 100, shifted) ** 2 == pytest.approx(variance, rel=2e-3)
    found = integrate(tail, 50_000, method=shifted, rng=rng).estimate
    assert abs(found.errors_from(p)) < 5
    assert 50_000 * found.mcse**2 == pytest.approx(variance, rel=0.1)


@each_method
def test_each_error_bar_covers(method, rng, covers):
    assert covers(bands(GROWTH, E - 1, 512, method, rng))


@pytest.mark.parametrize(
    ("integral", "exact", "method"),
    [
        (Integral("exp(-x^2)", -INF, INF), PI**0.5, Plain()),
        (Integral("exp(-(x - 100)^2/2)", -INF, INF), (2 * PI) ** 0.5, Plain()),
        (Integral("cos(s)", dimension=20), math.cos(10) * (2 * math.sin(0.5)) ** 20, Plain()),
        (Integral("cos(s)", dimension=4), math.cos(2) * (2 * math.sin(0.5)) ** 4, Sobol()),
    ],
)
def test_error_bars_cover_on_the_whole_line_and_in_many_dimensions(integral, exact, method, rng, covers):
    assert covers(bands(integral, exact, 512, method, rng))


@pytest.mark.parametrize(
    ("integral", "exact", "method"),
    [
        (Integral("1/x^0.4"), 1 / 0.6, Sobol()),
        (Integral("log(x)"), -1, Sobol()),
        (Integral("exp(-(x - 500)^2)", 0, 2000), PI**0.5, Plain()),
    ],
)
def test_error_bars_cover_when_the_terms_are_skewed(integral, exact, method, rng):
    """Bands that cover 95% fall short of this once in 100,000."""
    assert sum(bands(integral, exact, 512, method, rng, reps=300)) >= 267


def test_an_infinite_variance_fails_to_cover(rng, covers):
    assert not covers(bands(Integral("1/x^0.75"), 4, 512, Plain(), rng, reps=200))


@each_method
def test_estimated_errors_match_exact_ones(method, rng):
    """With 512 or more terms the ratio has an error under 4%."""
    method = Sobol(512) if isinstance(method, Sobol) else method
    found = integrate(GROWTH, 2**16, method=method, rng=rng).estimate
    assert found.mcse == pytest.approx(exact_mcse(GROWTH, 2**16, method), rel=0.2)
    assert abs(found.errors_from(E - 1)) < 5


def test_the_unweighted_slip_misses_by_the_volume(rng):
    found = integrate(Integral("x y", 0, 3, 2), 10_000, method=Unweighted(), rng=rng).estimate
    assert abs(found.errors_from(81 / 4 / 9)) < 5


@pytest.mark.parametrize("n", [100, 10_000])
def test_doubt(n, rng):
    def doubts(*case):
        return sum(bool(integrate(Integral(*case), n, rng=rng).doubt) for _ in range(30))

    assert doubts("1/sqrt(x)") == doubts("1/x", 1, INF) == 30
    assert doubts("1/x^0.75", 0, 1, 2) >= 22
    assert doubts("exp(-x^2)", 0, 2) == 0
    assert doubts("r <= 1", -1, 1, 5) <= 6
    assert "same value" in integrate(Integral("r < 0.5", -1, 1, 20), n, rng=rng).doubt


def test_scrambled_points_stay_as_even_as_scipys(rng):
    points = scrambled_sobol(5, 256, 3, rng)
    assert (np.sort((points * 256).astype(int)) == np.arange(256)).all()
    for x, y in zip(*points[:2], strict=True):
        assert (np.histogram2d(x, y, 16, [(0, 1)] * 2)[0] == 1).all()
    assert qmc.discrepancy(points[:, 0].T) < 2 * qmc.discrepancy(qmc.Sobol(5, seed=1).random(256))


def test_a_comparison_keeps_a_row_for_a_method_that_cannot_run(rng):
    methods = [Plain(), ControlVariate("1/x^0.75"), Importance("1/x^0.75"), Importance("x < 0.5")]
    rows = compare_methods(Integral("e^x/x^0.75"), 1024, methods, rng=rng)
    assert rows.schema == COMPARISON
    assert rows["estimate"].is_null().to_list() == [False, True, False, True]
    assert rows["note"].is_null().to_list() == [False, False, True, False]
    assert rows["exact_mcse"][0] == rows["gain"][2] == INF


def test_a_symmetric_function_wastes_half_of_each_antithetic_pair(rng):
    rows = compare_methods(Integral("sin(pi x)"), 1024, METHODS[:2], rng=rng)
    assert rows["gain"].to_list() == pytest.approx([1, 0.5])


def test_the_grid_race_against_a_real_grid(rng):
    race = race_grid("6x(1 - x)", 3, error=0.01, rng=rng)
    x = (np.stack(np.meshgrid(*[np.arange(5)] * 3)) + 0.5) / 5
    assert race.grid.row(4) == pytest.approx((125, (6 * x * (1 - x)).prod(axis=0).mean() - 1))
    assert race.grid_side == next(m for m in range(1, 99) if (1 + 1 / (2 * m * m)) ** 3 < 1.01)
    assert race.random_points == pytest.approx((1.2**3 - 1) / 0.01**2, abs=1)
    assert race.simulated["error"][-1] < 5 * math.sqrt((1.2**3 - 1) / 10_000)
    assert race.typical.schema == race.simulated.schema == race.grid.schema == ERRORS


def test_frames(rng):
    found = integrate(GROWTH, 1000, method=Antithetic(), rng=rng)
    assert found.running.schema == RUNNING_MEAN and found.running["n"][-1] == 1000
    for curve in (found.first, integrand_curve(GROWTH)):
        assert curve.schema == CURVE
        np.testing.assert_allclose(curve["y"], np.exp(curve["x"].to_numpy()))
    taken = places(GROWTH, 1024, METHODS, rng=rng)
    assert taken.schema == PLACES and taken.height == 6 * 32


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Integral("x", 1, 1), "below the upper"),
        (lambda: Integral("x", math.nan), "below the upper"),
        (lambda: Integral("z", dimension=2), "Raise the dimension to 3"),
        (lambda: Integral("x", dimension=21), "1 to 20"),
        (lambda: integrate(Integral("log(x)", -1, 1), 100, rng=1), "no value at x = -"),
        (lambda: integrate(GROWTH, 10**9), "whole number"),
        (lambda: integrate(GROWTH, 1000, method=Sobol()), "power of two"),
        (lambda: integrate(GROWTH, 101, method=Antithetic()), "groups of 2"),
        (lambda: integrate(GROWTH, 100, method=Importance("1/x")), "no density"),
        (lambda: exact_mcse(GROWTH, 2**24, Sobol()), "Lower n"),
        (lambda: race_grid("1", 3), "must vary"),
    ],
)
def test_refusals(attempt, cause):
    with pytest.raises(StatsError, match=cause):
        attempt()


@each_method
def test_a_stuck_source_gives_a_finite_answer_in_doubt(method, stuck):
    found = integrate(Integral("exp(-x^2)", 0, 2), 256, method=method, rng=stuck)
    assert math.isfinite(found.estimate.value) and found.doubt


@given(st.lists(st.integers(-9, 9), min_size=1, max_size=5), st.floats(-5, 5), st.floats(0.01, 5))
def test_polynomials(coefficients, low, width):
    text = " + ".join(f"{c} x^{k}" for k, c in enumerate(coefficients))
    exact = np.polynomial.Polynomial(coefficients).integ(lbnd=low)(low + width)
    assert quadrature(Integral(text, low, low + width)).value == pytest.approx(exact, rel=1e-9, abs=1e-9)


AWKWARD = st.sampled_from(
    ["0", "1", "x", "1/x", "log(x)", "tan(x)", "e^(x^2)", "x^-x", "x>1", "1e200x", "x!"]
)


@given(AWKWARD, AWKWARD, st.sampled_from([(0, 1), (-1, 1), (1, INF), (-INF, 0), (-INF, INF), (1e9, 1e9 + 1)]))
def test_any_comparison_is_answered_without_nan_or_refused(f, guide, limits):
    with suppress(StatsError):
        methods = [*METHODS[:2], ControlVariate(guide), Importance(guide), *METHODS[4:]]
        rows = compare_methods(Integral(f, *limits), 64, methods, rng=1)
        assert rows.equals(rows.fill_nan(None))
        assert (rows["estimate"].is_not_null() | rows["note"].is_not_null()).all()
