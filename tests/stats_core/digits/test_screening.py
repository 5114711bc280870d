"""The screen's verdicts on cases that fixed rules get wrong, and its false-alarm rate."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from stats_core import StatsError, digits
from stats_core.data import read_table
from stats_core.digits import compare_counts, digit_law, judge, screen, sort_figures
from stats_core.generators import Lcg

FIVE_ERRORS = 5  # A false alarm once in 1.7 million.
REAL_COLUMNS = {
    "votes in 4,600 US areas": (
        [1372, 751, 524, 484, 370, 310, 319, 256, 214],
        (24.38238946, 0.0019766423, 0.005916713),
        "close",
    ),
    "Danish fire losses over a million": (
        [1338, 393, 174, 113, 71, 30, 26, 14, 8],
        (1198.13202036, 2.4287731e-253, 0.0714842066),
        "large",
    ),
    "pupils in California's schools": (
        [1080, 937, 1176, 1053, 719, 487, 323, 214, 168],
        (1111.80732763, 1.0796911e-234, 0.0422055089),
        "large",
    ),
}


def test_a_huge_sample_is_detectable_but_close():
    counts = compare_counts([606060, 348183, 249877, 193820, 158362, 133894, 115984, 102305, 91515])
    assert (counts.chi_square, counts.mad) == approx((71.9955868811, 0.000444506037121))
    judgement = judge(counts, rng=1)
    assert judgement.p_value == approx(1.96653217951e-12, rel=1e-9, abs=0)
    assert judgement.detectable and judgement.size == "close"


@pytest.mark.parametrize(("n", "flagged"), [(100, 0.916), (200, 0.612), (500, 0.072), (1000, 0.001)])
def test_the_fixed_cutoff_flags_true_benford_samples(n, flagged):
    """The shares are from a separate simulation of 100,000. The tolerance is 5 errors of the difference."""
    null = digits.null_statistics(n, reps=100_000, rng=n)
    error = math.sqrt(2 * flagged * (1 - flagged) / 1e5)
    assert (null["mad"] > 0.015).mean() == approx(flagged, abs=FIVE_ERRORS * error + 0.0005)
    assert null["mad"].mean() == approx(digits.mean_mad(n), abs=FIVE_ERRORS * null["mad"].std() / 1e5**0.5)


def test_false_alarms_fall_wholly_in_the_bars_past_the_cutoff():
    alarms = digits.false_alarms(100, rng=1)
    past = alarms.bars["count"].filter(alarms.bars["left"] > 0.015 - 1e-9).sum()
    assert past / 10_000 == alarms.flagged.value == approx(0.916, abs=FIVE_ERRORS * 0.003)


def test_the_mean_mad_by_summation():
    k, p = np.arange(31)[:, None], digit_law("first two")["law"].to_numpy()
    mean = (stats.binom.pmf(k, 30, p) * abs(k / 30 - p)).sum(axis=0).mean()
    assert digits.mean_mad(30, "first two") == approx(mean)


def test_six_values_get_a_simulated_p_value():
    """The exact p-value is from enumerating the multinomial."""
    result = screen(sort_figures([47, 712, 78, 860, 93, 9150]), reps=100_000, rng=1)
    counts, judgement = result.counts, result.judgement
    assert counts.table["count"].to_list() == [0, 0, 0, 1, 0, 0, 2, 1, 2]
    assert (counts.chi_square, counts.p_value, counts.mad) == approx(
        (25.0434507713, 0.00152841913, 0.166264006)
    )
    assert result.statistics.schema == digits.SCREEN_STATISTICS
    assert result.statistics.row(0)[1:4] == approx((25.0434507713, 8, judgement.p_value))
    assert counts.sparse and result.enough == 110
    assert judgement.p_value == approx(0.00772483207697, abs=FIVE_ERRORS * judgement.chi_square_p.mcse)


@pytest.mark.parametrize("name", REAL_COLUMNS)
def test_real_columns_from_their_counts(name):
    counts, statistics, size = REAL_COLUMNS[name]
    compared = compare_counts(counts)
    assert (compared.chi_square, compared.p_value, compared.mad) == approx(statistics, rel=1e-7, abs=0)
    assert judge(compared, reps=200, rng=1).size == size


def test_a_narrow_range_is_no_anomaly():
    result = screen(sort_figures(range(420, 781, 3)), rng=1)
    assert result.counts.table["count"].to_list() == [0, 0, 0, 27, 33, 34, 27, 0, 0]
    assert (result.counts.chi_square, result.counts.mad) == approx((301.428553247, 0.15532666763))
    assert result.figures.decades == approx(0.268845312293)
    assert result.verdict == "not applicable"
    assert sort_figures([0.01, *range(420, 781, 3), 1e6]).narrow
    assert screen(sort_figures(range(420, 781, 3), "last"), rng=1).verdict == "consistent"


def test_rows_of_a_ledger_are_all_accounted_for():
    values = [1480.25, -312.4, -86.1, -57.0, -94.3, 0.07, 0.0, None, math.nan, math.inf]
    figures = sort_figures(values)
    assert figures.rows.schema == digits.FIGURE_ROWS
    assert figures.rows["digit"].to_list() == [1, 3, 8, 5, 9, 7, None, None, None, None]
    assert dict(figures.account.rows()) == {"used": 6, "zero": 1, "missing": 2, "infinite": 1}
    assert figures.negatives == 4
    credits = dict(sort_figures(values, signs="negative", minimum=60).account.rows())
    assert (credits["used"], credits["other sign"], credits["below the minimum"]) == (3, 2, 1)
    assert dict(sort_figures(values, "last two").account.rows())["too few digits"] == 1
    assert sort_figures([7, 70, 71], "first two").padded == 1


@pytest.mark.parametrize("place", ["second", "first two"])
def test_honest_counts_are_not_flagged_for_having_one_digit(place):
    counts = np.floor(10 ** np.linspace(0, 4, 8000, endpoint=False))
    result = screen(sort_figures(counts, place), reps=200, rng=1)
    assert result.verdict == "consistent"
    assert dict(result.figures.account.rows()) == {"used": 6000, "too few digits": 2000}
    assert sort_figures([4, *counts[2000:]], place).padded == 1


def test_last_digits_that_never_come_round_get_no_verdict():
    years = np.repeat(np.arange(1995, 2025), 50)
    assert screen(sort_figures(years, "last two"), reps=200, rng=1).verdict == "not applicable"
    assert screen(sort_figures(years, "last"), reps=200, rng=1).verdict == "consistent"


def test_amounts_typed_in_every_style_are_all_accounted_for():
    typed = ["$1,480.25", "(312.40)", "- 86.10", "−57.00", "94.30-", "€ 0.07", "$0.00", "", "n/a", "inf"]
    lines = ["Invoice;Amount", *(f"A{k};{text}" for k, text in enumerate(typed))]
    column = read_table("\n".join(lines).encode()).column("Amount")
    figures = sort_figures(column.values)
    assert figures.rows["digit"].to_list() == [1, 3, 8, 5, 9, 7, None]
    assert dict(figures.account.rows()) == {"used": 6, "zero": 1}
    assert dict(column.reasons.rows()) == {"header": 1, "missing": 2, "not finite": 1}


def test_last_digits_that_a_double_has_lost_are_not_counted():
    account = sort_figures([123.45, 1e14, 6.02214076e23], "last", decimals=2).account
    assert dict(account.rows()) == {"used": 1, "too many digits": 2}
    assert sort_figures([10**20 + 7], "last").rows["digit"].to_list() == [7]


@given(st.lists(st.floats() | st.none(), max_size=20), st.sampled_from(digits.PLACES))
def test_any_column_is_screened_in_full(values, place):
    figures = sort_figures([*values, 1234.5], place)
    result = screen(figures, reps=20, rng=1)
    assert figures.account["rows"].sum() == len(values) + 1 == result.counts.n + result.counts.without
    assert result.judgement.table.schema == digits.JUDGED_DIGITS
    assert result.judgement.table.null_count().sum_horizontal().item() == 0


@pytest.mark.parametrize("n", [3, 500, 10**6])
def test_each_pair_is_tested_exactly_with_allowance_for_ninety(n):
    p = digit_law("first two")["law"].to_numpy()
    k = np.random.default_rng(n).multinomial(n, p) + 25 * (np.arange(90) == 39)
    table, n = judge(compare_counts(k, "first two"), "first two", reps=10, rng=1).table, k.sum()
    law = stats.binom(n, p)
    assert table["p_adjusted"].to_numpy() == approx(
        np.minimum(180 * np.minimum(law.cdf(k), law.sf(k - 1)), 1)
    )
    assert n * table["low"].to_numpy() == approx(law.ppf(0.05 / 180))
    assert n * table["high"].to_numpy() == approx(law.isf(0.05 / 180))
    assert (table["unusual"] == ((k < law.ppf(0.05 / 180)) | (k > law.isf(0.05 / 180)))).all()


def test_small_true_samples_are_rarely_called_large():
    """At most 5% should be, where the fixed cut-off flags 92%. False alarms: 1e-6."""
    rng = np.random.default_rng(1)
    samples = rng.multinomial(100, digit_law()["law"].to_numpy(), 200)
    judgements = [judge(compare_counts(counts), reps=199, rng=rng) for counts in samples]
    most = stats.binom.isf(5e-7, 200, 0.05)
    assert sum(j.size == "large" for j in judgements) <= most >= sum(j.detectable for j in judgements)


def test_planted_amounts_are_found():
    figures = sort_figures(digits.made_up_ledger(20_000, split=0.2, rng=1), "first two")
    result = screen(figures, reps=200, rng=1)
    assert (result.verdict, result.judgement.largest_excess) == ("large", 49)
    assert digits.most_repeated(figures, 1)["value"].item() == 129.99


def test_a_stuck_generator_does_not_spoil_the_verdict():
    counts = compare_counts([30, 18, 12, 10, 8, 7, 6, 5, 4])
    assert judge(counts, rng=Lcg(a=1, c=0, m=2).stream(1)).p_value > 0.99


def test_sums_mantissas_and_repeats_by_hand():
    figures = sort_figures([10, 150, -150, 999.9999999999999, 0])
    sums = digits.summation(figures)
    assert sums["share"][[0, 8]].to_list() == approx([310 / 1310, 1000 / 1310])
    assert sums["significand_share"][[0, 8]].to_list() == approx([4 / 14, 10 / 14])
    assert digits.most_repeated(sort_figures([5, 9, 5, 7, 0, 0, 0]), 2).rows() == [(5, 2, 0.5), (9, 1, 0.25)]
    even, same = (digits.mantissas(sort_figures(10**m), 4) for m in (np.arange(0.5, 100) / 100, np.ones(100)))
    assert even.bars["count"].to_list() == [25] * 4 and (even.mean, even.p_value) == approx((0.5, 1))
    assert same.resultant == approx(1) and same.p_value < 1e-40


@pytest.mark.parametrize(
    "call",
    [
        lambda: sort_figures([]),
        lambda: sort_figures([0, None]),
        lambda: sort_figures([10**400]),
        lambda: sort_figures([1], signs="debits"),
        lambda: sort_figures([1], minimum=-1),
        lambda: judge(compare_counts([1] * 10, "last"), "second"),
        lambda: digits.summation(sort_figures([123], "last")),
    ],
)
def test_refusals(call):
    with pytest.raises(StatsError):
        call()
