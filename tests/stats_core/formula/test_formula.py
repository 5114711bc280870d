import builtins
import math
import pickle
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from stats_core import StatsError
from stats_core.formula import Formula, constant, names_in
from stats_core.formula.tokens import as_python
from stats_core.formula.vocabulary import FUNCTIONS

X = np.array([-2.5, -1.0, 0.0, 0.5, 1.0, 3.0])


def of_x(text):
    return Formula(text, ("x",))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2x(1-x)", -12),
        ("-x^2", -9),
        ("2^x^2", 512),
        ("2^-x", 1 / 8),
        ("x² − x⁻¹", 9 - 1 / 3),
        ("1/2x", 1.5),
        ("(x+1)(x-1)", 8),
        ("2e-3x", 0.006),
        ("2e^x", 2 * math.e**3),
        ("2πx", 6 * math.pi),
        ("x sin(x)cos (x)", 1.5 * math.sin(6)),
        ("2x!", 12),
        ("2^x!", 64),
        ("2|1-|x||x", 12),
        ("√x√(4x)", 6),
        ("Γ(x+1) + choose(5, x) + beta(x, 1)", 16 + 1 / 3),
        ("min(x, 2, 5) + max(x, 7) + floor(x/2)", 10),
        ("(0 < x ≤ 3) + (x = 3) - (x != 3)", 2),
        ("where(x < 1 or x > 2 and x < 4, 007, 1)", 7),
        ("-exp(300x)/(1 + exp(300x))", -1),
        ("(9^9999)^9999", math.inf),
    ],
)
def test_handwritten_mathematics_at_three(text, expected):
    assert of_x(text)(x=3) == pytest.approx(expected, rel=1e-13)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "empty"),
        ("x+" * 100 + "x", "201 characters"),
        ("(x", "brackets"),
        ("x +", "cannot be read"),
        ("x * * 2", "cannot be read"),
        ("exp(*x)", "cannot be read"),
        ("()", "cannot be read"),
        ("sin x", r"sin\(x\)"),
        ("exp(x, x)", "one argument"),
        ("min(x)", "two or more"),
        ("0,5", "point"),
        ("1 000", "side by side"),
        ("xy", "uses xy"),
        ("x.tofile", r"contain '\.'"),
        ("__import__('os')", "contain '_'"),
        ("open(x)", "uses open"),
        ("x if x else x", "uses if"),
        ("lambda: x", "contain ':'"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(StatsError, match=cause):
        of_x(text)


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("1/2x", r"\frac{1}{2}\,x"),
        ("λ^x/x!", r"\frac{\lambda^{x}}{x!}"),
        ("(-x)^2 - (a - b)", r"\left(-x\right)^{2} - \left(a - b\right)"),
        ("x1 2 rate", r"x_{1} \cdot 2\,\mathrm{rate}"),
        ("(x-1)!(0<x<=1)", r"\left(x - 1\right)! \cdot \mathbf{1}\left[0 < x \le 1\right]"),
    ],
)
def test_it_is_shown_as_it_was_read(text, latex):
    assert Formula(text, names_in(text)).latex == latex


def test_names_and_constants():
    assert names_in("λ^x e^-lambda beta/beta(gamma, pi)") == ("lambda", "x", "beta", "gamma")
    assert Formula("b + a", ("a", "x", "b")).used == ("a", "b")
    assert (constant("pi/2"), constant("−∞")) == (math.pi / 2, -math.inf)
    for text in ("x", "0/0"):
        with pytest.raises(StatsError, match="no value"):
            constant(text)


def test_results_are_new_arrays_broadcast_over_every_argument():
    assert Formula("2", ("x", "y"))(x=X, y=X[:, None]).shape == (6, 6)
    assert not np.shares_memory(of_x("x")(x=X), X)
    assert of_x("x > 0")(x=[1]).dtype == np.float64
    with pytest.raises(StatsError, match="value for x"):
        of_x("x")(y=1)


def test_it_is_a_value():
    assert {pickle.loads(pickle.dumps(of_x("2x"))), of_x("2x")} == {of_x("2x")}


@pytest.mark.parametrize(
    ("text", "x", "law"),
    [
        ("900^x exp(-900)/factorial(x)", [0, 900, 5000], stats.poisson(900).logpmf),
        ("choose(5000, x) 0.3^x 0.7^(5000-x)", [-1, 0, 1500, 5001], stats.binom(5000, 0.3).logpmf),
        ("x^899 (1-x)^799/beta(900, 800)", [0, 0.01, 0.5], stats.beta(900, 800).logpdf),
        ("where(x > 0, x^499 e^-x/gamma(500), 0)", [-1, 500, 9000], stats.gamma(500).logpdf),
        ("exp(-x)/(1 + exp(-x))^2", [-2000, 0, 2000], stats.logistic.logpdf),
        ("1/(4cosh(x/2)^2)", [-2000, 0, 2000], stats.logistic.logpdf),
        ("(1-x)^0", [1], stats.uniform.logpdf),
    ],
)
def test_logarithms_do_not_overflow(text, x, law):
    np.testing.assert_allclose(of_x(text).log(x=x), law(x), rtol=1e-10)


@pytest.mark.parametrize(
    "text",
    [
        "-" * 199 + "x",
        "(" * 99 + "x" + ")" * 99,
        "x" + "!" * 199,
        "x" + "^x" * 99,
        "(0<" * 33 + "x" + "<2)" * 33,
        "where(" * 18 + "x" + ",x,1)" * 18,
        "π" * 200,
    ],
)
def test_the_deepest_formulas_finish(text):
    formula = of_x(text)
    assert formula(x=X).shape == formula.log(x=X).shape == X.shape
    assert len(formula.latex) < 10_000


PIECES = [*"x12.e+-*/^()|!,<=√² _'[]θ", "**", "exp(", "where(", "min(", "beta", "lambda", " and ", "inf"]


@settings(max_examples=400)
@given(st.one_of(st.text(max_size=20), st.lists(st.sampled_from(PIECES), max_size=9).map("".join)))
def test_any_text_is_a_formula_or_a_refusal(text):
    try:
        formula = Formula(text, names_in(text))
    except StatsError as refusal:
        assert str(refusal).endswith(".")
    else:
        values = dict.fromkeys(formula.variables, X)
        assert formula(**values).shape == formula.log(**values).shape
        assert formula.latex.count("{") == formula.latex.count("}")
        assert "$" not in formula.latex


@settings(max_examples=300)
@given(st.one_of(st.text(max_size=20), st.lists(st.sampled_from(PIECES), max_size=12).map("".join)))
def test_python_is_shown_only_numbers_operators_and_marked_names(text):
    """So no keyword, attribute, string or comment can arise."""
    token = r"[0-9.]+([eE][-+]?[0-9]+)?|_[A-Za-z]\w*\(?|and|or|\[0\]|\*\*|[<>=!]=|[-+*/()<>,~]"
    try:
        written = as_python(text)
    except StatsError:
        return
    assert all(re.fullmatch(token, each, re.ASCII) for each in written.split())


def test_nothing_is_executed(monkeypatch):
    with monkeypatch.context() as without:
        for name in ("eval", "exec"):
            without.delattr(builtins, name)
        found = Formula("2 exec + eval^2 print", ("exec", "eval", "print"))(exec=1, eval=2, print=3)
    assert found == 14


EXTREMES = np.array([-np.inf, -1e308, -1e15, -2, -0.5, 0, 5e-324, 1, 1e15, 1e308, np.inf, np.nan])


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_function_finishes_on_extreme_values_at_any_depth(name):
    """A pass that visited an argument twice would need 2^depth steps here."""
    rest = ",y" * ((FUNCTIONS[name].arguments or 2) - 1)
    for opening, closing in [(f"{name}(", f"{rest})"), (f"e^{name}(", f"{rest})-y")]:
        for depth in (1, 199 // len(opening + closing)):
            formula = Formula(opening * depth + "x" + closing * depth, ("x", "y"))
            grid = {"x": EXTREMES, "y": EXTREMES[:, None]}
            assert formula(**grid).shape == formula.log(**grid).shape == (12, 12)
            assert len(formula.latex) < 10_000


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if hasattr(math, name.replace("arc", "a"))])
def test_functions_agree_with_the_standard_library(name):
    x = 4 if name == "factorial" else 0.3
    assert of_x(f"{name}(x)")(x=x) == pytest.approx(getattr(math, name.replace("arc", "a"))(x), rel=1e-14)


def joined(pairs):
    """Each case is a text, and its value at X by NumPy."""
    return st.one_of(
        st.builds(lambda a, b: (f"({a[0]}+{b[0]})", a[1] + b[1]), pairs, pairs),
        st.builds(lambda a, b: (f"({a[0]}−{b[0]})", a[1] - b[1]), pairs, pairs),
        st.builds(lambda a, b: (f"(({a[0]})({b[0]}))", a[1] * b[1]), pairs, pairs),
        st.builds(lambda a, b: (f"({a[0]}/(1+{b[0]}²))", a[1] / (1 + b[1] ** 2)), pairs, pairs),
        st.builds(lambda a: (f"(-{a[0]}^3)", -(a[1] ** 3)), pairs),
        st.builds(lambda a: (f"exp(-|{a[0]}|)", np.exp(-np.abs(a[1]))), pairs),
    )


@settings(max_examples=150)
@given(st.recursive(st.sampled_from([("x", X), ("2", 2 + 0 * X), ("0", 0 * X)]), joined, max_leaves=5))
def test_values_and_logarithms_agree_with_numpy(case):
    text, expected = case
    np.testing.assert_allclose(of_x(text)(x=X), expected, rtol=1e-12, atol=1e-12)
    logs, clear = of_x(text).log(x=X), np.abs(expected) > 1e-6
    np.testing.assert_array_equal(np.isnan(logs[clear]), expected[clear] < 0)
    np.testing.assert_allclose(np.exp(logs[expected > 1e-6]), expected[expected > 1e-6], rtol=1e-7)


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("exp(-(x - 100)^2) + exp(-(y - 7)^2)", [0, 100]),
        ("-3 < x < 1e6", [-3, 0, 1e6]),
        ("x^1000 e^-x", [0, 1000]),
        ("exp(-log(x/50)^2)", [0, 50]),
        ("sin(x)", [0]),
    ],
)
def test_landmarks(text, places):
    assert Formula(text, ("x", "y")).landmarks("x") == pytest.approx(places, rel=1e-6)
