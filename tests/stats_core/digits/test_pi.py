"""π against digits from MPFR and mpmath, and its formulas against exact fractions."""

import math
import os
import time
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from pytest import approx
from scipy import stats

from stats_core import StatsError, digits
from stats_core.digits import count_blocks, find_in_pi, pi_digits, pi_expansion, pi_seconds

AFTER = {
    0: "14159265358979323846",
    761: "99999983729780499510",
    1_000: "38095257201065485863",
    10_000: "56672279661988578279",
    100_000: "41260024379684543777",
    999_980: "22090106105779458151",
    1_000_000: "30927562832084531584",
}
COUNTS = {
    1_000: ([93, 116, 103, 102, 93, 97, 94, 95, 101, 106], (4.74, 0.856358658, 109.2, 0.227112008)),
    10_000: (
        [968, 1026, 1021, 974, 1012, 1046, 1021, 970, 948, 1014],
        (9.318, 0.408452889, 110.88, 0.194996039),
    ),
    100_000: (
        [9999, 10137, 9908, 10025, 9971, 10026, 10029, 10025, 9978, 9902],
        (4.093, 0.905185465, 125.06, 0.0394519373),
    ),
    1_000_000: (
        [99959, 99758, 100026, 100229, 100230, 100359, 99548, 99800, 99985, 100106],
        (5.50908, 0.787866944, 105.8272, 0.300975193),
    ),
}


@pytest.mark.parametrize("skip", AFTER)
def test_digits_after_an_offset(skip):
    assert pi_digits(20, skip=skip) == AFTER[skip]


@pytest.mark.skipif(not os.environ.get("CHANCELAB_LONG_TESTS"), reason="computes 32 million digits")
def test_digits_after_nineteen_million_places():
    assert pi_digits(20, skip=19_031_945) == "03042281616298499655"


@pytest.mark.parametrize("n", COUNTS)
def test_digit_and_pair_frequencies(n):
    single, pairs = (count_blocks(pi_expansion(n), length) for length in (1, 2))
    assert single.table["count"].to_list() == COUNTS[n][0]
    assert (single.chi_square, single.p_value, pairs.chi_square, pairs.p_value) == approx(COUNTS[n][1])


def test_pi_fails_about_one_test_in_twenty():
    tests = digits.stretch_tests(pi_expansion(10**6), 1000)
    assert (tests.height, tests["fails"].sum(), tests["chi_square"][0]) == (1000, 42, approx(4.74))
    assert tests["p_value"].min() == approx(0.0009392972864693909)


@pytest.mark.parametrize("base", [2, 3, 7, 16])
def test_other_bases(base):
    with mpmath.workdps(400):
        expected = np.base_repr(int((mpmath.pi - 3) * base**200), base).zfill(200).lower()
    assert pi_digits(200, base=base) == expected
    assert pi_expansion(200, base=base).tolist() == [int(digit, base) for digit in expected]


def test_a_long_run_is_computed_once_and_a_damaged_file_is_replaced(tmp_path, monkeypatch):
    monkeypatch.setenv("CHANCELAB_CACHE", str(tmp_path))
    assert pi_digits(10, skip=19_990, base=2) and not list(tmp_path.iterdir())
    assert pi_seconds(20_000, base=2) < 0.01 and pi_seconds(20_001, base=2) > 0.3
    computed = pi_digits(64, skip=50_000, base=2)
    [file] = tmp_path.glob("*.txt")
    file.write_text("0101")
    assert pi_seconds(50_064, base=2) > 0.3 and pi_digits(64, skip=50_000, base=2) == computed
    monkeypatch.setattr(digits.pi, "_compute", None)
    assert pi_seconds(50_064, base=2) < 0.01 and pi_digits(64, skip=50_000, base=2) == computed


def test_callers_who_ask_together_share_one_computation(tmp_path, monkeypatch):
    computed = []

    def slowly(length, base):
        computed.append(length)
        time.sleep(0.1)
        return "7" * length

    monkeypatch.setenv("CHANCELAB_CACHE", str(tmp_path))
    monkeypatch.setattr(digits.pi, "_compute", slowly)
    with ThreadPoolExecutor(4) as callers:
        answers = set(callers.map(lambda skip: pi_digits(3, skip=skip), range(50_000, 50_004)))
    assert answers == {"777"} and len(computed) == 1


def test_digits_come_even_if_they_cannot_be_stored(tmp_path, monkeypatch):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("CHANCELAB_CACHE", str(tmp_path / "a file"))
    assert len(pi_digits(64, skip=50_000, base=2)) == 64 and pi_seconds(50_064, base=2) > 0.3


def test_the_search():
    found = find_in_pi("9999999", within=20_000)
    assert found["position"].to_list() == [5, 44, 762, 762, 762, 762, None]
    assert [find_in_pi(string)["position"][-1] for string in ("314159", "1945")] == [176_451, 13_656]
    # The classical waiting times: 100 digits to complete 12, and 110 to complete 99.
    assert (find_in_pi("12", within=10)["expected"][1], found["expected"][1]) == (99, 109)
    assert find_in_pi("5926", within=6)["position"].to_list() == [4, 4, 4, None]


@pytest.mark.parametrize("base", [2, 10, 16])
def test_champernowne_and_the_rational(base):
    text = "".join(np.base_repr(k, base) for k in range(1, 3000))[:4321]
    assert digits.champernowne_expansion(4321, base=base).tolist() == [int(digit, base) for digit in text]
    rational = digits.rational_expansion(100 * base + 1, base=base)
    assert count_blocks(rational[:-1], base=base).chi_square == approx(0)
    pairs = count_blocks(rational, 2, base=base)
    assert (pairs.table["count"] > 0).sum() == base // 2 and pairs.without == 1


@pytest.mark.parametrize("n", [1, 2, 3, 10, 100, 1000])
def test_brouncker_and_wallis(n):
    tail = Fraction(0)
    for k in range(n, 0, -1):
        tail = (2 * k - 1) ** 2 / (2 + tail)
    wallis = 2 * math.prod(Fraction(4 * k * k, 4 * k * k - 1) for k in range(1, n + 1))
    values = digits.pi_approximations(n).filter(n=n)["value"].to_list()
    assert values == approx([4 / (1 + tail), wallis], rel=1e-13)


def test_the_simple_continued_fraction():
    convergents = digits.pi_convergents(200)
    assert convergents["fraction"].to_list()[:4] == ["3", "22/7", "333/106", "355/113"]
    with mpmath.workdps(600):
        rest = +mpmath.pi
        for term in convergents["term"]:
            assert term == int(rest)
            rest = 1 / mpmath.frac(rest)


def test_only_patterns_compress():
    """Fewer than 2^971 descriptions have 970 bits or less, so a false alarm has chance 2^-29."""
    bits = dict(digits.description_lengths(1000, rng=1).select("sequence", "bits").rows())
    assert bits["Coin tosses"] > 970 < bits["Binary digits of π"]
    assert bits["All ones"] < 100 > bits["Alternating"]
    assert digits.description_lengths(1000, p=0.99, rng=1)["bits"][0] < 970
    assert digits.entropy_bits(1000, 0.9) == approx(1000 * stats.entropy([0.9, 0.1], base=2))


@pytest.mark.parametrize(
    "call",
    [
        lambda: pi_digits(1, skip=32_000_001),
        lambda: pi_digits(10**9),
        lambda: pi_digits(2 * 10**6, base=2),
        lambda: find_in_pi("19.03"),
        lambda: find_in_pi(""),
        lambda: count_blocks([1, 10]),
        lambda: count_blocks([1, 2], 3),
        lambda: digits.stretch_tests([1] * 20, 50),
        lambda: digits.compressed_bits([0, 2]),
    ],
)
def test_refusals(call):
    with pytest.raises(StatsError):
        call()
