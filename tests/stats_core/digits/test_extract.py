"""Digits against the decimal text of each number."""

import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stats_core import StatsError
from stats_core.digits import decimal_places, last_digits, leading_digits, second_digits


def from_text(value, count):
    figures = "".join(map(str, Decimal(repr(value)).as_tuple().digits)).lstrip("0")
    return int(figures.ljust(count, "0")[:count]) if value and math.isfinite(value) else 0


def test_signs_and_leading_zeros_are_skipped():
    values = [0.0047, -0.062, 0.00091, 0.58, -730.0, 0.0]
    assert leading_digits(values).tolist() == [4, 6, 9, 5, 7, 0]
    assert leading_digits(values, count=2).tolist() == [47, 62, 91, 58, 73, 0]
    assert second_digits(values).tolist() == [7, 2, 1, 8, 3, -1]


def test_digits_are_those_typed_not_those_of_the_binary_value():
    values = [0.3, 0.29, 0.57, 1.15, 0.0006, 1e23, 999.9999999, 999.9999999999999, 1000.0]
    assert leading_digits(values).tolist() == [3, 2, 5, 1, 6, 1, 9, 9, 1]
    assert leading_digits(values, 2).tolist() == [30, 29, 57, 11, 60, 10, 99, 99, 10]
    assert leading_digits(np.float32([0.29, 0.7]), 2).tolist() == [29, 70]
    assert leading_digits(pl.Series([0.29, None], dtype=pl.Float32), 2).tolist() == [29, 0]


def test_every_boundary_and_its_neighbours():
    edges = np.array([float(f"{d}e{n}") for n in range(-325, 308) for d in range(10, 100)])
    values = np.concatenate([edges, -np.nextafter(edges, 0), np.nextafter(edges, np.inf)])
    assert leading_digits(values, 2).tolist() == [from_text(value, 2) for value in values.tolist()]


def test_a_column_long_enough_for_several_chunks():
    values = np.append(np.tile([0.099, np.nan, -1e300, 0.0], 600_000), 5e-324)
    digits = leading_digits(values, 2)
    assert (digits[:-1].reshape(-1, 4) == [99, 0, 10, 0]).all() and digits[-1] == 50


@given(st.lists(st.floats(), max_size=30), st.integers(1, 4))
def test_any_double(values, count):
    assert leading_digits(np.array(values), count).tolist() == [from_text(value, count) for value in values]


@given(st.integers(1, 10**60), st.sampled_from([2, 8, 16]))
def test_any_integer_in_other_bases(value, base):
    text = format(value, {2: "b", 8: "o", 16: "x"}[base])
    assert leading_digits([value], 2, base=base)[0] == int(text.ljust(2, "0")[:2], base)


@pytest.mark.parametrize(
    "values",
    [
        [10**17 - 1, 0.5],
        np.array([10**17 - 1, 5]),
        np.array([10**19 - 1, 5], np.uint64),
        pl.Series([10**17 - 1, 5, None]),
        pl.Series([10**30 - 1, 5], dtype=pl.Int128),
        pl.Series([Decimal("9.99999999999999999999"), Decimal("0.5")]),
        [10**5000 - 1, Fraction(1, 2), None],
    ],
    ids=lambda values: type(values).__name__,
)
def test_numbers_that_a_double_would_round_up(values):
    assert leading_digits(values, 2).tolist()[:2] == [99, 50]


def test_masked_values_have_no_digits():
    assert leading_digits(np.ma.array([3.0, 4.0], mask=[False, True])).tolist() == [3, 0]


def test_second_and_last_digits_of_amounts_in_pence():
    amounts = [12.50, 7.00, 103.07, 48.20, 9.99, 250.10, 19.99, 16.08]
    assert decimal_places(amounts) == 2
    assert second_digits(amounts).tolist() == [2, 0, 0, 8, 9, 5, 9, 6]
    assert last_digits(amounts, decimals=2).tolist() == [0, 0, 7, 0, 9, 0, 9, 8]
    assert last_digits(amounts, 2, decimals=2).tolist() == [50, 0, 7, 20, 99, 10, 99, 8]
    assert last_digits([10**30 + 17, None, math.inf], 2).tolist() == [17, -1, -1]


@given(
    st.floats(allow_nan=False, allow_infinity=False) | st.integers(0, 10**9).map(lambda k: k / 1000),
    st.integers(0, 6),
)
def test_last_digits_of_any_double(value, decimals):
    whole, _, part = format(Decimal(repr(abs(value))), "f").partition(".")
    text = whole + part.ljust(decimals, "0")[:decimals]
    assert last_digits(np.array([value]), 2, decimals=decimals)[0] == int(text[-2:])


@pytest.mark.parametrize("values", [["12"], [[1, 2], [3, 4]], [[1], [2, 3]], 5, [1, None, "x"], [1j]])
def test_what_is_not_a_column_of_numbers_is_refused(values):
    with pytest.raises(StatsError, match="numbers"):
        leading_digits(values)
