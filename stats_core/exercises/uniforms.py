"""Making uniform numbers, and the law of leading digits."""

import math

from stats_core.digits import digit_law
from stats_core.exercises.kind import Draw, Given, Input, kind
from stats_core.exercises.problem import Problem, Question, Step, written
from stats_core.families import Binomial
from stats_core.generators import Lcg


def _constants(draw: Draw) -> Given:
    m = draw.whole(200, 999) if draw.wide else draw.whole(20, 120)
    return {"a": draw.whole(3, 19), "c": draw.whole(1, m - 1), "m": m, "start": draw.whole(1, m - 1)}


@kind(
    "A congruential generator",
    "Generators",
    {
        "a": Input("Multiplier a", 1, 10**6, whole=True),
        "c": Input("Increment c", 0, 10**6, whole=True),
        "m": Input("Modulus m", 2, 2**32, whole=True),
        "start": Input("Seed x₀", 0, 10**6, whole=True),
    },
    {
        "Full period": {"a": 5, "c": 3, "m": 16, "start": 7},
        "MINSTD": {"a": 16807, "c": 0, "m": 2**31 - 1, "start": 1},
    },
    _constants,
)
def congruential(a: int, c: int, m: int, start: int) -> Problem:
    lcg = Lcg(a % m, c % m, m)
    x1, x2, x3 = map(int, lcg.states(start, 3))
    numbers = {"a": a, "c": c, "m": m, "x0": start, "x1": x1, "x2": x2, "x3": x3, "u": x3 / m}
    numbers |= {"raw": a * start + c, "period": lcg.cycle(start).period}
    steps = [
        Step(
            "One step",
            "Multiply by $a$, add $c$, and keep the remainder on division by $m$.",
            r"$@a \times @x0 + @c = @raw$, so $x_1 = @x1$.",
        ),
        Step("Two more", "Each state is made from the one before it.", "$x_2 = @x2$ and $x_3 = @x3$"),
        Step("A uniform", "Dividing by $m$ brings a state into $[0, 1)$.", "$@x3/@m = @u$"),
        Step(
            "The period",
            "There are only $m$ states, so one must come back, and from then on all repeats.",
            "The cycle from this seed has length $@period$.",
        ),
    ]
    questions = [
        Question("The state x₁", x1, {"That is before the remainder is taken.": a * start + c}, exact=True),
        Question("The state x₃", x3, {"That is x₂. The seed is x₀, so take one more step.": x2}, exact=True),
        Question("The uniform x₃/m", x3 / m, {"That is the state. Divide it by m.": x3}),
    ]
    statement = (
        r"A generator follows $x_{k+1} = (ax_k + c) \bmod m$, with $a = @a$, $c = @c$ and $m = @m$. Its seed "
        "is $x_0 = @x0$."
    )
    return written(numbers, statement, steps, questions)


@kind(
    "Benford's law",
    "Generators",
    {"digits": Input("First two digits", 10, 99, whole=True), "n": Input("Amounts", 1, 10**9, whole=True)},
    {"Just under 50": {"digits": 49, "n": 5000}},
    lambda draw: {"digits": draw.whole(10, 99), "n": draw.whole(1000, 999_999 if draw.wide else 9999)},
)
def benford(digits: int, n: int) -> Problem:
    first = digits // 10
    p, q = digit_law("first")["law"][first - 1], digit_law("first two")["law"][digits - 10]
    count = Binomial(n, q)
    mean, sd = float(count.expectation), math.sqrt(count.variance)
    numbers = {"d": first, "dd": digits, "n": n, "p": p, "q": q, "mean": mean, "sd": sd}
    steps = [
        Step(
            "The first digit",
            r"An amount starts with $d$ when the fractional part of its $\log_{10}$ lies from $\log_{10}d$ "
            r"to $\log_{10}(d+1)$. If that part is uniform, the chance is $\log_{10}(1+1/d)$.",
            r"$\log_{10}(1+1/@d) = @p$",
        ),
        Step("The first two", "The same formula holds for $d$ from 10 to 99.", r"$\log_{10}(1+1/@dd) = @q$"),
        Step(
            "The count",
            r"With that chance $q$, it is binomial: mean $nq$, standard deviation $\sqrt{nq(1-q)}$.",
            "Mean $@mean$, standard deviation $@sd$.",
        ),
    ]
    natural = "That uses the natural logarithm. Use base 10."
    questions = [
        Question(
            f"The chance that an amount starts with {first}",
            p,
            {natural: p * math.log(10), "That takes all nine digits as equally likely.": 1 / 9},
        ),
        Question(f"The expected number that start with {digits}", mean, {natural: mean * math.log(10)}),
    ]
    statement = (
        "A ledger's $n = @n$ amounts follow Benford's law. Look at those that start with the digits $@dd$."
    )
    return written(numbers, statement, steps, questions)
