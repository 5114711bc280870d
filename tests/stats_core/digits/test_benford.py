"""Laws and counts against values worked out with exact integers and mpmath."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from stats_core import StatsError, digits
from stats_core.digits import compare_counts, count_digits, digit_law, printed_table


def counted(*arguments, **options):
    return count_digits(*arguments, **options).table["count"].to_list()


def test_the_laws():
    assert digit_law()["law"][[0, 8]].to_list() == approx([0.3010299956639812, 0.04575749056067512])
    assert digit_law("second")["law"][[0, 9]].to_list() == approx([0.11967926859688077, 0.0849973520576922])
    assert digit_law("first two")["law"][[0, 89]].to_list() == approx(
        [0.04139268515822504, 0.004364805402450085]
    )
    assert digit_law(base=8)["law"][[0, 6]].to_list() == approx([1 / 3, 0.06421502598079863])
    assert digit_law(base=16)["law"][[0, 14]].to_list() == approx([0.25, 0.023277351097870366])


@pytest.mark.parametrize("place", digits.PLACES)
@pytest.mark.parametrize("base", [2, 10, 36])
def test_every_law_adds_up_to_one(place, base):
    law = digit_law(place, base=base)
    assert law.schema == digits.DIGIT_LAW and law["law"].sum() == approx(1)


SEQUENCES = {
    digits.powers: (
        [301, 176, 125, 97, 79, 69, 56, 52, 45],
        [124, 112, 109, 108, 98, 95, 94, 91, 83, 86],
        (0.158550576, 0.999998455, 0.000678208512),
    ),
    digits.fibonacci: (
        [301, 177, 125, 96, 80, 67, 56, 53, 45],
        [125, 115, 103, 107, 102, 95, 93, 92, 86, 82],
        (0.169462416, 0.999997993, 0.000819876936),
    ),
    digits.factorials: (
        [293, 176, 124, 102, 69, 87, 51, 51, 47],
        [145, 114, 105, 88, 105, 99, 90, 95, 84, 75],
        (8.68168737, 0.369855745, 0.0058634904),
    ),
    digits.squares: (
        [194, 146, 123, 111, 97, 91, 84, 78, 76],
        [113, 104, 108, 96, 103, 93, 101, 98, 92, 92],
        (103.669943, 7.57605971e-19, 0.0309022203),
    ),
    digits.primes: (
        [160, 146, 139, 139, 131, 135, 118, 17, 15],
        [109, 91, 104, 105, 95, 104, 104, 102, 94, 92],
        (299.737585, 4.68290093e-60, 0.0524513928),
    ),
}
TABLES = {
    ("logs", 3, 4): (
        [35, 44, 54, 69, 84, 106, 132, 168, 207],
        [86, 79, 100, 92, 98, 115, 75, 72, 81, 102],
        (1473.78303, 18.9333333, 0.0257657517),
    ),
    ("logs", 4, 4): (
        [353, 437, 544, 678, 848, 1060, 1327, 1664, 2088],
        [923, 874, 903, 908, 889, 905, 907, 876, 927, 888],
        (14809.2367, 3.24666667, 0.953707282),
    ),
    ("antilogs", 3, 3): (
        [301, 177, 125, 96, 80, 67, 58, 51, 45],
        [99, 96, 107, 96, 100, 95, 108, 89, 110, 100],
        (0.0347721439, 3.92, 0.916598521),
    ),
    ("antilogs", 4, 3): (
        [3010, 1761, 1250, 969, 792, 669, 580, 512, 457],
        [1016, 984, 999, 1019, 997, 998, 1008, 986, 1017, 976],
        (0.00189058251, 2.012, 0.991276417),
    ),
    ("sines", 3, 4): (
        [70, 65, 67, 70, 76, 82, 93, 117, 259],
        [108, 96, 78, 87, 90, 92, 83, 85, 94, 87],
        (1529.15504, 6.84444444, 0.6533111),
    ),
}


@pytest.mark.parametrize("sequence", SEQUENCES)
def test_a_thousand_terms(sequence):
    first, second, statistics = SEQUENCES[sequence]
    counts = count_digits(terms := sequence(1000))
    assert counts.table.schema == digits.DIGIT_COUNTS
    assert (counts.table["count"].to_list(), counted(terms, "second")) == (first, second)
    assert (counts.chi_square, counts.p_value, counts.mad) == approx(statistics, rel=1e-7, abs=0)
    assert sequence(1) == terms[:1]


def test_the_sieve_reaches_the_last_prime_allowed():
    assert digits.primes(10_000)[-1] == 104_729


@pytest.mark.parametrize(("function", "figures", "decimals"), TABLES)
def test_printed_tables(function, figures, decimals):
    first_counts, last_counts, statistics = TABLES[function, figures, decimals]
    entries = printed_table(function, figures=figures, decimals=decimals)["entry"]
    first, last = count_digits(entries), count_digits(entries, "last", decimals=decimals)
    assert (first.table["count"].to_list(), last.table["count"].to_list()) == (first_counts, last_counts)
    assert (first.chi_square, last.chi_square, last.p_value) == approx(statistics)
    assert first.n + first.without == len(entries)


def test_the_law_of_one_uniform_factor():
    assert digits.product_law(1)["law"].to_list() == approx([1 / 9] * 9)
    # On (0, 2), a first digit of 1 takes all of (1, 2) and a ninth of (0, 1).
    assert digits.product_law(1, scale=2)["law"].to_list() == approx([5 / 9] + [1 / 18] * 8)


@pytest.mark.parametrize("scale", [1, 2.54, 1e-7])
def test_many_factors_give_benfords_law_at_any_scale(scale):
    assert digits.product_law(100, scale=scale)["law"].to_list() == approx(digit_law()["law"].to_list())


def test_products_follow_their_law_and_no_other():
    """False alarms: 1e-6."""
    counts = counted(digits.random_products(100_000, 2, scale=3, rng=1))
    right, wrong = (
        stats.chisquare(counts, 1e5 * digits.product_law(k, scale=3)["law"].to_numpy()) for k in (2, 3)
    )
    assert right.pvalue > 1e-6 > wrong.pvalue


@pytest.mark.parametrize(
    "call",
    [
        lambda: count_digits([0, np.nan]),
        lambda: count_digits([1], "third"),
        lambda: count_digits([1], "last", base=8),
        lambda: compare_counts([1, 2, 3]),
        lambda: compare_counts([0.5] * 9),
        lambda: digits.factorials(10**6),
        lambda: digits.random_products(10, 2, scale=0),
        lambda: printed_table("tangents"),
    ],
)
def test_refusals(call):
    with pytest.raises(StatsError):
        call()
