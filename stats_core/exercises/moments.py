"""Estimates made of sample moments: a binomial's trials, and a normal pair's covariance."""

import numpy as np

from stats_core import StatsError
from stats_core.arrays import Floats
from stats_core.estimation import fit_multivariate, unknown_trials
from stats_core.exercises.kind import Draw, Given, Input, kind
from stats_core.exercises.problem import Problem, Question, Step, written
from stats_core.exercises.regular import DIVISOR_SLIP, SUBJECT
from stats_core.families import Binomial, Normal


@kind(
    "Moments: unknown trials",
    SUBJECT,
    {"values": Input("Counts", 0, 10_000, whole=True, many=True)},
    {
        "Five counts": {"values": [16, 18, 22, 25, 27]},
        "The last one raised by 1": {"values": [16, 18, 22, 25, 28]},
        "Too much spread": {"values": [12, 18, 22, 25, 31]},
    },
    lambda draw: {
        "values": draw.values(Binomial(draw.whole(20, 60), draw.decimal(0.4, 0.7)), draw.whole(7, 9))
    },
)
def trials(values: Floats) -> Problem:
    found, n = unknown_trials(values), len(values)
    m, v, k = found.mean, found.variance, found.moments
    numbers = {"values": values, "n": n, "m": m, "v": v, "top": found.largest}
    statement = (
        "Each of $k$ events is reported with chance $p$, and both are unknown. In $n = @n$ independent "
        "periods the numbers reported are @values. Match the mean and the variance, with divisor $n$."
    )
    steps = [
        Step(
            "Sample moments", r"$\bar x$, and $S^2 = \frac1n\sum(x_i-\bar x)^2$", r"$\bar x = @m$, $S^2 = @v$"
        ),
        Step("Match them", r"A binomial has mean $kp$ and variance $kp(1-p)$.", r"$kp = @m$, $kp(1-p) = @v$"),
    ]
    if k is None:
        steps.append(
            Step(
                "No solution",
                "A binomial's variance is below its mean, so no binomial has these moments.",
                r"$@v \ge @m$",
            )
        )
        return written(numbers, statement, steps)
    steps += [
        Step(
            "Solve",
            r"Dividing gives $p = 1 - S^2/\bar x$, and then $k = \bar x^2/(\bar x - S^2)$.",
            r"$p = @p$ and $k = @k$",
        ),
        Step(
            "Check",
            r"Nothing makes this $k$ whole, or as large as the counts. When $S^2$ is near $\bar x$, a small "
            "change in one count moves it a long way.",
            "The largest count is $@top$, "
            + ("so this estimate is impossible." if k < found.largest else "which this estimate allows."),
        ),
    ]
    slipped = 1 - v * n / max(n - 1, 1) / m
    questions = [
        Question("The estimate of p", m / k, {DIVISOR_SLIP: slipped, "That is 1 − p.": 1 - m / k}),
        Question(
            "The estimate of k, not rounded to a whole number", k, {DIVISOR_SLIP: np.divide(m, slipped)}
        ),
    ]
    return written(numbers | {"k": k, "p": m / k}, statement, steps, questions if m / k > 0.2 else [])


def _pairs(draw: Draw) -> Given:
    x = draw.values(Normal(10, 3), n := draw.whole(5, 7))
    return {"x": x, "y": [a + b for a, b in zip(x, draw.values(Normal(5, 3), n), strict=True)]}


@kind(
    "Pairs: covariance and correlation",
    SUBJECT,
    {"x": Input("x", many=True), "y": Input("y", many=True)},
    {"Five pairs": {"x": [1, 2, 4, 5, 8], "y": [3, 2, 6, 9, 10]}},
    _pairs,
)
def covariance(x: Floats, y: Floats) -> Problem:
    if len(x) != len(y):
        raise StatsError(f"There are {len(x):,} values of x and {len(y):,} of y. Give them in pairs.")
    found, n = fit_multivariate(np.column_stack([x, y])), len(x)
    if found.loglik is None:
        raise StatsError("The pairs lie on one line, so the likelihood has no maximum. Add a pair off it.")
    (xx, xy), (_, yy), r = *found.law.covariance, found.law.correlation[0, 1]
    numbers = {"x": x, "y": y, "n": n, "xx": xx, "xy": xy, "yy": yy, "r": r, "top": found.loglik}
    numbers |= {"mx": found.law.mean[0], "my": found.law.mean[1]}
    steps = [
        Step("Mean vector", "The MLE of each mean is its sample mean.", r"$\bar x = @mx$, $\bar y = @my$"),
        Step(
            "Covariance matrix",
            r"Its MLE $S$ averages products about the means, with divisor $n$: $S_{xy} = \frac1n\sum(x_i-"
            r"\bar x)(y_i-\bar y)$. With the means, it is sufficient.",
            r"$S = \begin{pmatrix} @xx & @xy \\ @xy & @yy \end{pmatrix}$",
        ),
        Step("Correlation", r"By invariance, $r = S_{xy}/\sqrt{S_{xx}S_{yy}}$.", r"$r = @r$"),
        Step(
            "The maximum",
            r"$\ell = -n\log 2\pi - \frac n2\log\det S - n$. It is finite only if the pairs are not on a "
            "line, which takes at least three.",
            r"$\ell = @top$",
        ),
    ]
    questions = [
        Question("The MLE of the covariance", xy, {DIVISOR_SLIP: xy * n / (n - 1)}),
        Question(
            "The MLE of the correlation",
            r,
            {"That divides by the variances. Divide by the standard deviations.": xy / (xx * yy)},
        ),
    ]
    statement = (
        "Here are $n = @n$ independent normal pairs. The values of $x$ are @x, and those of $y$ are @y."
    )
    return written(numbers, statement, steps, questions)
