"""What the exercises on maximum likelihood by calculus share: the facts of a fit, and some steps."""

import math
from typing import Any

from stats_core import Fit, exact, profile, wald
from stats_core.exercises.problem import Question, Span, Step
from stats_core.inference.information import expected_information, observed
from stats_core.inference.methods import Method

SUBJECT = "Likelihood"
DIVISOR_SLIP = "That has the divisor n − 1. Here the divisor is n."
_WALD = (
    r"The Wald interval is $\hat\theta \pm 1.96/\sqrt{J}$. It treats $\ell$ as a parabola. The likelihood "
    r"interval needs no parabola: it holds each value at which $\ell$ is within $1.92$ of its peak."
)
STANDARD_ERROR = Step(
    "Standard error",
    r"A sharper peak means a more precise estimate. In large samples the variance is about $1/J$, so the "
    r"standard error is $1/\sqrt{J}$.",
    r"$1/\sqrt{@J} = @se$",
)


def span(fitted: Fit, method: Method, row: int = 0) -> Span:
    return Span(*fitted.interval(method).select("low", "high").row(row))


def facts_of(fitted: Fit) -> dict[str, Any]:
    """The first free parameter's estimate, information and intervals."""
    name, se = next(iter(fitted.se.items()))
    intervals = {"wald": span(fitted, wald), "profile": span(fitted, profile), "exact": span(fitted, exact)}
    information = observed(fitted).information[0, 0]
    return intervals | {"mle": fitted.estimate.values[name], "se": se, "J": information, "n": fitted.n}


def away_from_the_peak(fitted: Fit, factor: float) -> dict[str, float]:
    """J and I at a multiple of the estimate, and I at the estimate."""
    (name,) = fitted.se
    away = factor * fitted.estimate.values[name]
    elsewhere = fitted.family(**fitted.estimate.values | {name: away})
    return {
        "away": away,
        "J_away": observed(fitted, **{name: away}).information[0, 0],
        "I_away": fitted.n * expected_information(elsewhere)[0, 0],
        "I": fitted.n * expected_information(fitted.estimate)[0, 0],
    }


def interval_step(facts: dict[str, Any], symbol: str, most: float = math.inf) -> Step:
    numbers = r"Wald: $@mle \pm 1.96 \times @se$ gives $@wald$. Likelihood: $@profile$."
    for outside, where in ((facts["wald"].high > most, "above 1"), (facts["wald"].low < 0, "below 0")):
        numbers += outside * (
            f" Wald reaches {where}, where ${symbol}$ cannot be: the parabola is symmetric, but this "
            "log-likelihood is lopsided. Report the likelihood interval."
        )
    return Step("95% interval", _WALD.replace(r"\theta", f" {symbol}"), numbers)


def precision_questions(facts: dict[str, Any], of: str, one: float) -> list[Question]:
    """The questions on J, the standard error and the upper limit. `one` is an observation's share of J."""
    j, se, mle = facts["J"], facts["se"], facts["mle"]
    return [
        Question(
            "The observed information J at the estimate",
            j,
            {
                "That is the second derivative. The information is its negative.": -j,
                "That is the information in one observation. J belongs to the whole sample.": one,
            },
        ),
        Question(
            f"The standard error of the estimate of {of}",
            se,
            {
                "That is 1/J, the variance. The standard error is 1/√J.": 1 / j,
                "That is √J. More information means a smaller error: 1/√J.": 1 / se,
            },
        ),
        Question(
            "The upper limit of the 95% Wald interval",
            facts["wald"].high,
            {
                "That adds 1.96/J. The margin is 1.96/√J.": mle + 1.96 / j,
                "That adds one standard error. A 95% interval needs 1.96 of them.": mle + se,
            },
        ),
    ]
