"""Limit laws: of a sum, and of an extreme."""

import math

from stats_core.exercises.estimators import RATE, SUBJECT, N
from stats_core.exercises.kind import Draw, Given, Input, kind
from stats_core.exercises.problem import Problem, Question, Step, written
from stats_core.families import Beta, Gamma, Normal, Uniform
from stats_core.studies.limits import limit_of


def _total_to_beat(draw: Draw) -> Given:
    rate, n = draw.decimal(0.2, 0.8), draw.whole(20, 120)
    return {"rate": rate, "n": n, "total": round((n + draw.decimal(0.3, 1.5) * math.sqrt(n)) / rate, 1)}


@kind(
    "The central limit theorem",
    SUBJECT,
    {"rate": RATE, "n": N, "total": Input("Total t", 0, 1e9)},
    {"Fifty waits": {"rate": 0.5, "n": 50, "total": 120}, "Three waits": {"rate": 0.5, "n": 3, "total": 16}},
    _total_to_beat,
)
def central_limit(rate: float, n: int, total: float) -> Problem:
    law = Gamma(n, rate)
    mean, sd = float(law.expectation), math.sqrt(law.variance)
    z, tail = (total - mean) / sd, float(Normal(mean, sd).sf(total))
    numbers = {"rate": rate, "n": n, "t": total, "mean": mean, "sd": sd, "z": z, "tail": tail}
    steps = [
        Step("Mean of the total", r"Each wait has mean $1/\lambda$, so $ES = n/\lambda$.", "$@mean$"),
        Step("Its standard deviation", r"Variances add, which gives $\sqrt n/\lambda$.", "$@sd$"),
        Step(
            "Normal approximation",
            r"Standardise $t$ to $z$. Then $P(S > t) \approx 1 - \Phi(z)$.",
            r"$z = (@t - @mean)/@sd = @z$, which gives $@tail$.",
        ),
        Step("The exact answer", r"$S$ is gamma with shape $n$, and is skewed to the right.", "$@exact$"),
    ]
    questions = [
        Question("The mean of S", mean, {"That takes the rate for the mean of one wait.": n * rate}),
        Question("The standard deviation of S", sd, {"That is the variance. Take its square root.": sd**2}),
        Question("The normal approximation to P(S > t)", tail, {"That is the lower tail.": 1 - tail}),
    ]
    statement = (
        r"$S$ is the total of $n = @n$ independent exponential waits with rate $\lambda = @rate$. How likely "
        "is it to exceed $t = @t$?"
    )
    return written(numbers | {"exact": law.sf(total)}, statement, steps, questions)


@kind(
    "Faster than root n: an extreme",
    SUBJECT,
    {"width": Input("Width b − a", 0.001, 1e6), "n": N, "t": Input("Multiple t", 0.01, 3)},
    {"Twenty values": {"width": 10, "n": 20, "t": 1}, "Two thousand": {"width": 10, "n": 2000, "t": 1}},
    lambda draw: {"width": draw.decimal(2, 40, 1), "n": draw.whole(5, 25), "t": draw.decimal(0.8, 2.8)},
)
def extremes(width: float, n: int, t: float) -> Problem:
    gap = Beta(1, n)
    mean, tail = width * float(gap.expectation), float(gap.sf(t / n))
    limit = float(limit_of(Uniform(0, 1), "high").law.sf(t))
    numbers = {"w": width, "n": n, "t": t, "mean": mean, "tail": tail, "limit": limit}
    steps = [
        Step(
            "The law of the gap",
            r"$G$ exceeds $tw/n$ only if all $n$ values miss a share $t/n$ of the interval. The chance of "
            r"that is $(1-t/n)^n$.",
            "$(1-@t/@n)^{@n} = @tail$",
        ),
        Step(
            "Its limit",
            r"That tends to $e^{-t}$, so $nG/w$ becomes exponential, and not normal.",
            "$e^{-@t} = @limit$",
        ),
        Step(
            "Its rate",
            r"$EG = w/(n+1)$ shrinks like $1/n$, where a regular error shrinks like $1/\sqrt n$. The price "
            "is that one stray value spoils the estimate for good.",
            "$EG = @mean$",
        ),
    ]
    questions = [
        Question("The exact value of P(nG/w > t)", tail, {"That is the limit, not the exact value.": limit}),
        Question("Its limit as n grows", limit, {"That is the lower tail.": 1 - limit}),
        Question("The mean of G", mean, {"n values cut the interval into n + 1 gaps, not n.": width / n}),
    ]
    statement = (
        "The largest of $n = @n$ values, uniform on an interval of width $w = @w$, falls short of the upper "
        "end by a gap $G$. Take $t = @t$."
    )
    return written(numbers, statement, steps, questions)
