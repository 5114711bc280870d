"""Every kind against formulas written here, over many seeds."""

import math
import re
import statistics as s
from contextlib import suppress
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from stats_core import StatsError
from stats_core.exercises import KINDS, Question, mark
from stats_core.generators import Lcg

Z = stats.norm.ppf(0.975)


def regular(mle, information):
    return [mle, information, information**-0.5, mle + Z * information**-0.5]


def congruential(a, c, m, start):
    states = [start]
    for _ in range(3):
        states.append((a * states[-1] + c) % m)
    return [states[1], states[3], states[3] / m]


def rivals(mean, sd, n, guess):
    bias, variance = 2 * (guess - mean) / (n + 2), n * sd**2 / (n + 2) ** 2
    return [bias, variance, variance + bias**2]


def rejection(a, b, y):
    c = stats.beta.pdf((a - 1) / (a + b - 2), a, b)
    return [c, stats.beta.pdf(y, a, b) / c, 1 / c]


def tennis(p, r):
    def hold(p):
        return p**4 * (15 - 4 * p - 10 * p**2 / (1 - 2 * p * (1 - p)))

    return [p**2 / (1 - 2 * p * (1 - p)), hold(p), hold(p) * (1 - hold(r))]


def option(spot, strike, rate, volatility):
    u = math.exp(volatility)
    q = (math.exp(rate) - 1 / u) / (u - 1 / u)
    return [q, math.exp(-rate) * (q * max(spot * u - strike, 0) + (1 - q) * max(spot / u - strike, 0))]


def needle(length, n, hits):
    pi = 2 * length * n / hits
    return [2 * length / math.pi, pi, pi * math.sqrt(1 / hits - 1 / n)]


def integral(high, uniforms):
    terms = [high**3 * u**2 for u in uniforms]
    return [s.mean(terms), stats.sem(terms)]


FORMULAS = {
    "proportion": lambda x, n: regular(x / n, n**3 / (x * (n - x))),
    "counts": lambda x: [*regular(s.mean(x), len(x) / s.mean(x)), math.exp(-s.mean(x))],
    "waiting_times": lambda x: regular(1 / s.mean(x), len(x) * s.mean(x) ** 2),
    "normal": lambda x: [s.mean(x), s.pvariance(x), math.sqrt(s.pvariance(x) / len(x))],
    "endpoint": lambda x: [max(x), max(x) * (1 + 1 / len(x)), max(x) * 20 ** (1 / len(x))],
    "both_ends": lambda x: [np.ptp(x), (min(x) + max(x)) / 2, -len(x) * math.log(np.ptp(x))],
    "midrange": lambda x: [max(x) - 0.5, min(x) + 0.5, (min(x) + max(x)) / 2],
    "trials": lambda x: [1 - s.pvariance(x) / s.mean(x), s.mean(x) ** 2 / (s.mean(x) - s.pvariance(x))],
    "covariance": lambda x, y: [np.cov(x, y, ddof=0)[0, 1], s.correlation(x, y)],
    "bias": lambda mean, sd, n: [sd**2 / n, -(sd**2) / n],
    "rivals": rivals,
    "bound": lambda r, n: [r**2 / n, r / (n - 1), r**2 * (n + 2) / ((n - 1) * (n - 2))],
    "central_limit": lambda r, n, t: [n / r, n**0.5 / r, stats.norm.sf((r * t - n) / n**0.5)],
    "extremes": lambda width, n, t: [(1 - t / n) ** n, math.exp(-t), width / (n + 1)],
    "congruential": congruential,
    "benford": lambda d, n: [math.log10(1 + 1 / (d // 10)), n * math.log10(1 + 1 / d)],
    "inversion": lambda mean, u: [-mean * math.log(1 - u)],
    "normal_pair": lambda u, v: [r := math.sqrt(-2 * math.log(u)), r * math.cos(math.tau * v)],
    "rejection": rejection,
    "survey": lambda size, n, p: [math.sqrt(p * (1 - p) / n * f) for f in (1, (size - n) / (size - 1))],
    "integral": integral,
    "needle": needle,
    "tennis": tennis,
    "option": option,
}
every_kind = pytest.mark.parametrize("name", KINDS)


@cache
def drawn(name):
    return [KINDS[name].fresh(seed, wide=seed >= 30) for seed in range(60)]


def text_of(problem):
    return " ".join([problem.statement, *(f"{step.formula} {step.numbers}" for step in problem.steps)])


def assert_well_written(problem):
    text = text_of(problem)
    assert not re.search(r"@|\bnan\b|undefined|\d[eE][-+]\d", "".join(text.split("$")[1::2])), text
    assert "@" not in text and text.count("$") % 2 == 0 and text.count("{") == text.count("}")


def test_the_kinds_cover_all_six_pages():
    assert len({kind.subject for kind in KINDS.values()}) == 6
    assert len({kind.title for kind in KINDS.values()}) == len(KINDS) >= 12


@every_kind
def test_answers_agree_with_the_textbook_formulas(name):
    for exercise in drawn(name):
        answers = [question.answer for question in exercise.problem.questions]
        assert answers == pytest.approx(FORMULAS[name](*exercise.given.values()), rel=1e-6, abs=1e-12)
        assert_well_written(exercise.problem)
    assert KINDS[name].fresh(7).given == drawn(name)[7].given


@every_kind
def test_rounded_answers_are_accepted_and_every_slip_is_named(name):
    for question in (q for exercise in drawn(name) for q in exercise.problem.questions):
        style = ".12g" if question.exact else ".3g"
        assert question.slips
        assert mark(question, format(question.answer, style).replace(".", ",")).right
        if abs(question.answer) >= 0.01:
            assert mark(question, f"{question.answer:.3f}").right
        assert not mark(question, 1.06 * question.answer + math.copysign(0.001, question.answer)).right
        for hint, value in question.slips.items():
            marked = mark(question, format(value, style))
            assert (marked.verdict, marked.message) == ("slip", hint)


@every_kind
@settings(max_examples=15, deadline=None)
@given(st.data())
def test_any_numbers_are_worked_or_refused(name, data):
    numbers = {}
    for key, box in KINDS[name].inputs.items():
        one = st.integers(int(box.low), int(box.high)) if box.whole else st.floats(box.low, box.high)
        numbers[key] = data.draw(st.lists(one, min_size=1, max_size=4) if box.many else one)
    with suppress(StatsError):
        assert_well_written(KINDS[name].work(**numbers))


@every_kind
def test_the_cases_are_worked(name):
    for case in KINDS[name].cases.values():
        assert_well_written(KINDS[name].work(**case))


@pytest.mark.parametrize(
    ("name", "case", "expected"),
    [
        ("proportion", "9 heads in 10", ["111.1", r"(0.714,\ 1.086)", r"(0.628,\ 0.994)", "above 1"]),
        ("proportion", "16 heads in 20", ["J(0.8) = 125", r"(0.625,\ 0.975)"]),
        ("proportion", "67 heads in 100", ["452.3", "chance $0.9439", r"(0.578,\ 0.762)"]),
        ("counts", "Horse kicks", ["= 0.61$", "327.9", r"(0.502,\ 0.718)", "0.5434"]),
        ("counts", "Ten zeros", ["on the boundary", r"(0,\ 0.369)"]),
        ("normal", "Eight readings", [r"\ell_{vv} = -0.25", r"\ell = -16.9$"]),
        ("midrange", "Three values", [r"0.4 \le \hat\theta \le 0.6"]),
        ("trials", "Five counts", ["k = 102.3"]),
        ("trials", "Too much spread", ["no binomial has these moments"]),
    ],
)
def test_known_results_appear_in_the_steps(name, case, expected):
    text = text_of(KINDS[name].work(**KINDS[name].cases[case]))
    assert [piece for piece in expected if piece not in text] == []


@pytest.mark.parametrize(
    ("name", "numbers", "cause"),
    [
        ("proportion", {"heads": 11, "tosses": 10}, "cannot give 11 heads"),
        ("proportion", {"heads": 1}, "takes heads, tosses"),
        ("counts", {"values": [1, 2.5]}, "whole numbers"),
        ("counts", {"values": [1] * 10_001}, "at most 10,000"),
        ("covariance", {"x": [1, 2, 3], "y": [2, 4, 6]}, "on one line"),
        ("survey", {"size": 5, "n": 6, "share": 0.5}, "from 1 to 5"),
    ],
)
def test_refusals_name_the_cause(name, numbers, cause):
    with pytest.raises(StatsError, match=cause):
        KINDS[name].work(**numbers)


def test_a_source_of_period_one_is_refused():
    with pytest.raises(StatsError, match="better generator"):
        KINDS["normal"].fresh(Lcg(1, 0, 16).stream(3))


ERROR = Question("", 452.3**-0.5, {"variance": 1 / 452.3})


@pytest.mark.parametrize(
    ("verdict", "answers"),
    [
        (
            "right",
            ["0.047", " 0,047 ", ",047", "4.7%", "4,70 %", "47/1000", "1/sqrt(452,3)", "4.7e-2", 0.047],
        ),
        ("slip", ["0.00221", "0,0022", "0.002", "1/452.3"]),
        ("rough", ["0.05", "5%"]),
        ("wrong", ["0.050", "0.046", "0", "-0.047", "47"]),
        ("unreadable", ["", "abc", "1/0", "nan", "9^9^9", "![x](y)", "1" * 500, "0.047 0.048", "%"]),
    ],
)
def test_how_answers_are_read(verdict, answers):
    assert {answer: mark(ERROR, answer).verdict for answer in answers} == dict.fromkeys(answers, verdict)


def test_a_comma_may_group_thousands_and_an_exact_answer_is_not_rounded():
    assert all(mark(Question("", 2415.4), text).right for text in ["2,415", "2 415", "2,415.4", "2415,4"])
    assert mark(Question("", -2.415), "−2,415").right
    assert mark(Question("", 1001, exact=True), "1000").verdict == "wrong"
