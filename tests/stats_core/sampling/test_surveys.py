"""Finite populations. Each statistical check has a false-alarm rate of about 1e-6."""

import math
from collections import Counter
from functools import partial
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from stats_core import StatsError
from stats_core.generators import Lcg
from stats_core.sampling import (
    Population,
    clusters,
    estimated_error,
    first_units,
    seed_sack,
    stratified,
    survey,
    systematic,
    with_replacement,
    without_replacement,
)
from stats_core.sampling.designs import distinct_units
from stats_core.sampling.population import MARGINS
from stats_core.sampling.surveys import PERFORMANCE, SURVEYS

ALARM = 1e-6
RANDOM = {d.__name__: d for d in (with_replacement, without_replacement, stratified, systematic, clusters)}


class Listed:
    """Hands out the columns of a table of uniforms in turn."""

    def __init__(self, u):
        self.u = u

    def random(self, size):
        taken, self.u = np.split(self.u, [size[1]], axis=1)
        return taken


def every_outcome(*sizes):
    return (np.array(list(product(*map(range, sizes)))) + 0.5) / sizes


def measure(surveys, design, name):
    return surveys.performance.filter(design=design, measure=name).row(0, named=True)


@pytest.mark.parametrize(
    ("size", "n", "p", "margin", "errors", "sizes"),
    [
        (2_000_000, 1000, 0.5, 0.03, (0.015811388300841896, 0.015807438911397458), (1068, 1067)),
        (2_000_000, 100, 0.3, 0.01, (0.0458257569495584, 0.04582462274747087), (8068, 8035)),
        (200, 100, 0.3, 0.05, (0.0458257569495584, 0.03248501780682208), (323, 124)),
    ],
)
def test_errors_and_sample_sizes_for_a_share(size, n, p, margin, errors, sizes):
    sack = seed_sack(size, p)
    assert (sack.standard_error(n, replace=True), sack.standard_error(n)) == pytest.approx(errors, rel=1e-12)
    assert (sack.sample_size(margin, replace=True), sack.sample_size(margin)) == sizes
    margins = sack.margins(n)
    assert margins.schema == MARGINS
    assert margins.row(-1)[1:] == pytest.approx(1.959963984540054 * np.array(errors))


@pytest.mark.parametrize(
    ("size", "n", "margin", "least", "most"),
    [(200, 124, 0.05, 31, 43), (2_000_000, 100, 0.03, 27, 33), (20, 19, 0.5, 0, 19)],
)
def test_the_chance_of_coming_close_is_hypergeometric(size, n, margin, least, most):
    exact = np.diff(stats.hypergeom(size, round(0.3 * size), n).cdf([least - 1, most]))[0]
    assert seed_sack(size, 0.3).chance_within(n, margin) == pytest.approx(exact)


def test_errors_of_a_mean_match_enumeration():
    assert Population([2, 4, 6, 8, 10, 18]).standard_error(3) == pytest.approx(2.309401076758503)
    assert estimated_error([2, 4, 6], 6) == pytest.approx(0.816496580927726)
    six = Population([2, 5, 6, 9, 13, 19])
    assert six.standard_error(4) == pytest.approx(1.77951304201)
    assert six.standard_error(4, replace=True) ** 2 == pytest.approx(7.91666666667)
    assert estimated_error([2, 6, 9, 19], 6) == pytest.approx(2.094967515)
    assert six.standard_error(6) == 0


@pytest.mark.parametrize(("size", "n"), [(6, 3), (7, 5), (6, 6), (9, 1)])
def test_every_set_of_units_is_exactly_as_likely(size, n):
    units = distinct_units(size, every_outcome(*range(size - n + 1, size + 1)))
    counts = Counter(map(frozenset, units.tolist()))
    assert {len(chosen) for chosen in counts} == {n}
    assert list(counts.values()) == [math.factorial(n)] * math.comb(size, n)


@given(st.lists(st.floats(0, 1, exclude_max=True), min_size=1, max_size=60), st.integers(0, 10**7))
def test_any_uniforms_give_distinct_units(u, spare):
    units = distinct_units(len(u) + spare, np.array([u]))[0]
    assert len(set(units)) == len(u) and 0 <= units.min() <= units.max() < len(u) + spare


@pytest.mark.parametrize("size", [8, 9])
@pytest.mark.parametrize("name", RANDOM)
def test_each_design_is_unbiased_with_its_exact_error_over_every_outcome(name, size):
    population = Population([2, 5, 6, 9, 13, 19, 4, 30, 11][:size])
    choices = {
        "with_replacement": [size] * 4,
        "without_replacement": range(size - 3, size + 1),
        "stratified": [size - 5, size - 4, 3, 4],
        "systematic": [size],
        "clusters": [size] * 2,
    }
    u, plan = every_outcome(*choices[name]), RANDOM[name](population, 4)
    estimates, errors = plan.draw(len(u), Listed(u))
    assert estimates.mean() == pytest.approx(population.mean)
    assert estimates.std() == pytest.approx(plan.se)
    assert (np.mean(errors**2) == pytest.approx(plan.se**2)) == (name != "systematic")


def test_intervals_cover_on_a_normal_population():
    population = Population(np.random.default_rng(1).normal(50, 10, 5003))
    designs = {name: design for name, design in RANDOM.items() if name != "systematic"}
    surveys = survey(population, designs, 40, 4000, rng=2)
    assert (surveys.runs.schema, surveys.performance.schema) == (SURVEYS, PERFORMANCE)
    for name in designs:
        assert stats.binomtest(surveys.runs.filter(design=name)["covers"].sum(), 4000, 0.95).pvalue > ALARM
    n = population.sample_size(1)
    within = survey(population, {"random": without_replacement}, n, 2000, rng=3).within("random", 1)
    assert abs(within.errors_from(0.95)) < 5


def test_the_monte_carlo_errors_cover():
    population, rng, z = Population(np.random.default_rng(1).normal(size=300)), np.random.default_rng(2), []
    for _ in range(300):
        table = survey(population, {"random": without_replacement}, 30, 200, rng=rng).performance
        exact = [0, *[population.standard_error(30)] * 2, 0.95]
        z.append((table["value"].to_numpy() - exact) / table["mcse"].to_numpy().clip(1e-9))
    for covered in (np.abs(z) < 1).sum(axis=0):
        assert stats.binomtest(int(covered), 300, 0.683).pvalue > ALARM


def test_the_first_seeds_are_biased_and_strata_gain():
    surveys = survey(seed_sack(20_000, 0.3, 1), {"first": first_units} | RANDOM, 1000, 20, rng=1)
    assert measure(surveys, "first", "bias")["value"] == pytest.approx(0.3)
    assert measure(surveys, "first", "se")["value"] == measure(surveys, "first", "coverage")["value"] == 0
    assert (
        measure(surveys, "stratified", "se")["exact"] < measure(surveys, "without_replacement", "se")["exact"]
    )


def test_a_systematic_sample_of_a_cycle_is_sure_and_wrong():
    surveys = survey(Population(np.arange(1000) % 10), {"every tenth": systematic}, 100, 50, rng=1)
    assert measure(surveys, "every tenth", "se")["exact"] == pytest.approx(math.sqrt(99 / 12))
    assert surveys.runs["se"].max() == surveys.runs["covers"].sum() == 0


def test_a_census_has_no_error_and_covers():
    designs = {name: RANDOM[name] for name in ("without_replacement", "stratified", "systematic")}
    surveys = survey(Population(np.random.default_rng(1).random(37)), designs, 37, 20, rng=1)
    assert surveys.runs["covers"].all()
    assert surveys.performance.filter(measure="se")["exact"].to_list() == pytest.approx([0] * 3, abs=1e-15)


def test_a_stuck_source_hangs_nothing():
    assert survey(seed_sack(200), RANDOM, 200, 5, rng=Lcg(a=0, c=0, m=8).stream(1)).runs.height == 25


@given(st.integers(1, 50), st.floats(0, 1), st.floats(0, 1))
def test_a_sack_holds_its_share(layer, share, settling):
    assert abs(seed_sack(20 * layer, share, settling).values.sum() - 20 * layer * share) <= 0.5 + 1e-9


@pytest.mark.parametrize(
    "call",
    [
        lambda: Population([1]),
        lambda: Population([1, math.nan]),
        lambda: Population([1, 1e200]),
        lambda: Population([1, 2]).standard_error(3),
        lambda: Population([1, 2]).sample_size(0),
        lambda: estimated_error([1]),
        lambda: seed_sack(30),
        lambda: survey(seed_sack(20), RANDOM, 21, 10),
        lambda: survey(seed_sack(20), {}, 10, 10),
        lambda: survey(seed_sack(20), {"none": partial(stratified, strata=0)}, 10, 10),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(StatsError):
        call()


def test_labelled_strata_against_every_possible_sample():
    population = Population([1, 20, 3, 26, 8, 21, 4, 100, 9, 2], [*"abab", "a", "b", "a", None, "a", "a"])
    plan = stratified(population, 6)  # Three of the six a's, two of the three b's, and the one left.
    u = every_outcome(4, 5, 6, 2, 3)
    estimates, errors = plan.draw(len(u), Listed(u))
    assert (estimates.mean(), estimates.std()) == pytest.approx((19.4, plan.se))
    assert np.mean(errors**2) == pytest.approx(plan.se**2)
    with pytest.raises(StatsError, match="sample of 5 or more"):
        stratified(population, 4)
    with pytest.raises(StatsError, match="broader groups"):
        Population(range(500), range(500))


def test_the_exact_sample_size_mends_the_formula_for_a_rare_kind():
    sack = seed_sack(20_000, 0.01)
    assert sack.sample_size(0.1, level=0.99) == 7 and sack.chance_within(7, 0.1) < 0.94
    wanted = next(n for n in range(7, 99) if stats.hypergeom(20_000, 200, n).cdf(int(0.11 * n)) >= 0.99)
    assert sack.exact_sample_size(0.1, level=0.99) == wanted
    assert Population([1, 2, 3]).exact_sample_size(0.1) is None
