"""Inversion and the transforms. Each statistical check has a false-alarm rate of 1e-6 or less."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from stats_core import Simulated, StatsError
from stats_core.families import FAMILIES, Beta, Exponential, Gamma, Normal, Poisson, typed_law
from stats_core.generators import PRESETS, Lcg
from stats_core.sampling import (
    ProbabilityTable,
    box_muller,
    cdf_outline,
    chi_squares,
    compare,
    exponentials,
    follow,
    gammas,
    invert,
    moment_generating,
    normal_pairs,
    normals,
)
from stats_core.sampling.inversion import PATHS
from stats_core.sampling.plane import PAIRS
from stats_core.sampling.transforms import MGF
from stats_core.tallies import CURVE, HISTOGRAM

ALARM = 1e-6


class Constant:
    def __init__(self, u):
        self.u = u

    def random(self, size):
        return np.full(size, self.u)


def fits(draws, cdf):
    return stats.kstest(draws, cdf, method="asymp").pvalue > ALARM


@pytest.mark.parametrize(
    ("u", "rate", "quantile", "mirrored", "normal"),
    [
        (0.1, 1, 0.1053605156578263, 2.302585092994046, -1.2815515655446004),
        (0.25, 2, 0.14384103622589045, 0.6931471805599453, -0.6744897501960817),
        (0.5, 2, 0.34657359027997264, 0.34657359027997264, 0),
        (0.975, 0.5, 7.3777589082278725, 0.05063561596857975, 1.9599639845400543),
    ],
)
def test_one_uniform_gives_the_closed_forms(u, rate, quantile, mirrored, normal):
    assert invert(Exponential(rate), 1, rng=Constant(u)) == pytest.approx([quantile], rel=1e-14)
    assert exponentials(1, rate, rng=Constant(u)) == pytest.approx([quantile], rel=1e-14)
    assert exponentials(1, rate, mirrored=True, rng=Constant(u)) == pytest.approx([mirrored], rel=1e-14)
    assert follow(Normal(0, 1), [u])["x"][0] == pytest.approx(normal, rel=1e-14)


def test_a_table_has_jumps_and_flats():
    table = ProbabilityTable([5, 0, 1, 3, 0], [0.2, 0.4, 0.1, 0, 0.3])
    paths = follow(table, [0.01, 0.7, 0.70001, 0.8, 0.80001])
    assert paths.schema == PATHS
    assert paths["x"].to_list() == [0, 0, 1, 1, 5]
    assert paths.row(2)[2:] == pytest.approx((0.7, 0.8))
    outline = cdf_outline(table)
    assert outline.schema == CURVE
    assert outline["y"].to_list() == pytest.approx([0, 0, 0, 0.7, 0.7, 0.8, 0.8, 1, 1, 1])
    assert ProbabilityTable(range(1, 7), [1] * 6).quantile([0.1, 0.25, 0.975]).tolist() == [1, 2, 6]


@given(
    st.lists(st.tuples(st.floats(-1e6, 1e6), st.integers(1, 1000)), min_size=1, max_size=20),
    st.floats(1e-9, 1 - 1e-9),
)
def test_the_inverse_is_the_least_value_that_reaches_u(rows, u):
    x = ProbabilityTable(*zip(*rows, strict=True)).quantile(u)
    total = sum(weight for _, weight in rows)
    assert sum(w for v, w in rows if v < x) / total < u + 1e-13
    assert sum(w for v, w in rows if v <= x) / total >= u - 1e-13


@pytest.mark.parametrize("family", FAMILIES)
def test_every_family_can_be_inverted_and_drawn(family):
    law = family.example()
    comparison = compare(law, invert(law, 3000, rng=1), level=1 - ALARM)
    assert comparison.gap.agrees
    assert (comparison.bars.schema, comparison.curve.schema) == (HISTOGRAM, CURVE)
    assert np.diff(cdf_outline(law).to_numpy(), axis=0).min() >= -1e-12


@pytest.mark.parametrize(
    ("shape", "rate", "x", "pdf", "cdf"),
    [
        (3, 2, 1, 0.5413411329464508, 0.32332358381693654),
        (0.5, 0.5, 1, 0.24197072451914334, 0.6826894921370859),
        (1.5, 0.5, 2, 0.20755374871029736, 0.4275932955291202),
        (5, 0.5, 10, 0.08773368488392536, 0.5595067149347875),
    ],
)
def test_the_law_that_sums_are_held_to(shape, rate, x, pdf, cdf):
    assert (Gamma(shape, rate).pdf(x), Gamma(shape, rate).cdf(x)) == pytest.approx((pdf, cdf), rel=1e-12)


def test_a_pole_does_not_flatten_the_picture():
    comparison = compare(Gamma(0.5, 0.5), chi_squares(1000, 1, rng=1))
    assert comparison.curve["y"].max() < 3 * comparison.bars["density"].max()


def test_a_typed_density_is_inverted_across_its_gap():
    draws = invert(typed_law("where(|x| > 1, 1, 0)", -2, 2), 3000, rng=1)
    assert np.abs(draws).min() >= 1
    assert fits(draws, lambda x: np.interp(x, [-2, -1, 1, 2], [0, 0.5, 0.5, 1]))


def test_the_gap_is_kolmogorovs_and_catches_a_wrong_law():
    draws = np.random.default_rng(1).normal(0.1, 1, 10_000)
    gap = compare(Normal(0, 1), draws).gap
    assert gap.value == pytest.approx(stats.kstest(draws, "norm").statistic)
    assert not gap.agrees
    assert compare(ProbabilityTable([0, 1], [1, 1]), [0, 1, 1, 1]).gap.value == 0.25


@pytest.mark.parametrize("law", [Normal(0, 1), Poisson(2), Beta(1, 0.05)], ids=repr)
def test_the_allowed_gap_holds_at_its_level(law):
    rng = np.random.default_rng(1)
    misses = sum(not compare(law, invert(law, 200, rng=rng), level=0.8).gap.agrees for _ in range(150))
    assert misses <= stats.binom.isf(ALARM, 150, 0.2)


@pytest.mark.parametrize(
    ("u1", "u2", "x", "y"),
    [
        (0.5, 0.125, 0.8325546111576978, 0.8325546111576978),
        (0.1, 0.3, -0.6631399714746835, 2.0409349730505006),
        (0.9, 0.7, -0.14185227511230505, -0.4365764118239962),
    ],
)
def test_box_muller_values(u1, u2, x, y):
    assert box_muller(u1, u2) == pytest.approx((x, y), rel=1e-14)


@given(st.floats(1e-300, 1), st.floats(0, 1) | st.sampled_from([0.25, 0.5, 0.75]))
def test_the_half_angle_form_is_the_sine_and_cosine(u1, u2):
    r, angle = math.sqrt(-2 * math.log(u1)), 2 * math.pi * u2
    assert box_muller(u1, u2) == pytest.approx((r * math.cos(angle), r * math.sin(angle)), abs=1e-13)


def test_an_lcg_that_visits_zero_gives_finite_values():
    lcg = Lcg(a=5, c=1, m=16)
    z, e = normals(16, rng=lcg.stream(3)), exponentials(16, mirrored=True, rng=lcg.stream(3))
    assert np.isfinite([z, e]).all()
    assert z[:2] == pytest.approx([2.18906729311, 1.46268800222], rel=1e-10)
    assert e[0] == pytest.approx(3.4657359028, rel=1e-10)


@pytest.mark.parametrize("u", [0.0, 1 - 2**-53])
def test_the_ends_of_a_source_give_finite_values(u):
    rng = Constant(u)
    draws = [normals(3, rng=rng), exponentials(3, rng=rng), exponentials(3, mirrored=True, rng=rng)]
    draws += [gammas(3, 2.3, rng=rng), chi_squares(3, 3, rng=rng), invert(Normal(0, 1), 3, rng=rng)]
    assert np.isfinite(draws).all()


def test_the_pair_is_normal_and_independent():
    pairs = normal_pairs(20_000, rng=1)
    x, y = pairs["x"].to_numpy(), pairs["y"].to_numpy()
    assert pairs.schema == PAIRS
    assert normals(39_999, rng=1) == pytest.approx(np.c_[x, y].ravel()[:-1])
    assert fits(x, "norm") and fits(y, "norm")

    def independent(x, y):
        cells = np.histogram2d(stats.norm.cdf(x), stats.norm.cdf(y), 20, [[0, 1], [0, 1]])[0]
        return stats.chisquare(cells.ravel()).pvalue > ALARM

    assert independent(x, y)
    assert not independent(*normals(4096, rng=Lcg(a=5, c=1, m=4096).stream(1)).reshape(-1, 2).T)


@pytest.mark.parametrize("shape", [0.3, 0.5, 1, 1.5, 3, 7.2])
def test_sums_are_gamma_for_any_shape(shape):
    for rng in (1, PRESETS["MMIX"].stream(1)):
        assert fits(gammas(10_000, shape, 2, rng=rng), stats.gamma(shape, scale=0.5).cdf)


@pytest.mark.parametrize(
    ("df", "point"), [(1, 3.841458820694126), (3, 7.81472790325118), (10, 18.307038053275146)]
)
def test_squares_are_chi_square(df, point):
    draws = chi_squares(20_001, df, rng=1)
    assert fits(draws, stats.chi2(df).cdf)
    assert stats.binomtest(int((draws > point).sum()), len(draws), 0.05).pvalue > ALARM
    assert Gamma(df / 2, 0.5).quantile(0.95) == pytest.approx(point, rel=1e-12)


@pytest.mark.parametrize(
    ("draw", "exact"),
    [
        (lambda rng: exponentials(1000, 2, rng=rng), 0.5),
        (lambda rng: gammas(1000, 2.5, 2, rng=rng), 1.25),
        (lambda rng: chi_squares(1000, 3, rng=rng), 3),
        (lambda rng: normals(2000, rng=rng).reshape(-1, 2).prod(axis=1), 0),
    ],
)
def test_the_error_of_a_mean_covers(draw, exact):
    rng = np.random.default_rng(1)
    covered = sum(abs(Simulated.mean(draw(rng)).errors_from(exact)) < 1 for _ in range(500))
    assert stats.binomtest(covered, 500, 0.683).pvalue > ALARM


def test_whole_exponentials_cannot_make_three_degrees():
    assert not any(fits(gammas(5000, k, 0.5, rng=1), stats.chi2(3).cdf) for k in (1, 2))


@pytest.mark.parametrize("shape", [0.5, 3, 12])
def test_the_band_of_the_mgf_covers_wherever_it_is_given(shape):
    """Skewness costs up to a point of coverage at the band's ends, so it is held to 94%."""
    law, rng, reps = Gamma(shape, 2), np.random.default_rng(1), 400
    tables = [moment_generating(law, rng.gamma(shape, 0.5, 1000)) for _ in range(reps)]
    table = tables[0]
    assert table.schema == MGF
    exact = stats.gamma(shape, scale=0.5).expect(lambda x: math.exp(0.5 * x), ub=200)
    assert table.filter(t=0.5)["exact"][0] == pytest.approx(exact)
    assert table.drop_nulls()["t"].max() < 2 / 3
    bands = np.array(
        [t.drop_nulls().filter(t.drop_nulls()["t"] != 0)["low", "exact", "high"] for t in tables]
    )
    covered = (np.diff(bands) > 0).all(axis=2).sum(axis=0)
    assert len(covered) > 5
    assert covered.min() >= stats.binom.ppf(ALARM / 30, reps, 0.94)
    assert covered.max() <= stats.binom.isf(ALARM / 30, reps, 0.95)


@pytest.mark.parametrize(
    "call",
    [
        lambda: ProbabilityTable([1, 2], [1]),
        lambda: ProbabilityTable([1, 2], [1, -1]),
        lambda: ProbabilityTable([1], [0]),
        lambda: follow(Normal(0, 1), [0]),
        lambda: invert(Normal(0, 1), 10**12),
        lambda: box_muller(0, 0.5),
        lambda: exponentials(5, -1),
        lambda: gammas(5, 1e9),
        lambda: gammas(10**8, 900),
        lambda: chi_squares(5, 2.5),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(StatsError):
        call()
