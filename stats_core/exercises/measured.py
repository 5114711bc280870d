"""Maximum likelihood for measurements: waiting times and the normal law."""

import math
from typing import Any

from stats_core import fit
from stats_core.arrays import Floats
from stats_core.data import EXAMPLES
from stats_core.exercises.kind import Input, kind
from stats_core.exercises.problem import Problem, Question, Step, written
from stats_core.exercises.regular import (
    DIVISOR_SLIP,
    STANDARD_ERROR,
    SUBJECT,
    facts_of,
    interval_step,
    precision_questions,
)
from stats_core.families import Exponential, Normal
from stats_core.inference.estimators import squares_over
from stats_core.inference.information import observed


@kind(
    "Waiting times: an exponential rate",
    SUBJECT,
    {"values": Input("Times", 1e-9, many=True)},
    {
        "Six waits": {"values": [2.1, 0.4, 5.3, 1.2, 3.6, 0.9]},
        "Air conditioning": {"values": EXAMPLES["Air conditioning"].values.tolist()},
    },
    lambda draw: {"values": draw.values(Exponential(1 / draw.decimal(2, 9)), draw.whole(6, 12), 1)},
)
def waiting_times(values: Floats) -> Problem:
    fitted = fit(Exponential, values)
    mean = float(fitted.estimate.expectation)
    facts: dict[str, Any] = facts_of(fitted) | {"values": values, "s": values.sum(), "mean": mean}
    steps = [
        Step(
            "Likelihood",
            r"$L(\lambda) = \prod \lambda e^{-\lambda x_i} = \lambda^n e^{-\lambda s}$, where $s$ is the "
            "total time.",
            r"$L(\lambda) = \lambda^{@n} e^{-@s\lambda}$",
        ),
        Step(
            "Log-likelihood",
            r"$\ell(\lambda) = n\log\lambda - \lambda s$",
            r"$\ell(\lambda) = @n\log\lambda - @s\lambda$",
        ),
        Step("Score", r"$\ell'(\lambda) = n/\lambda - s$", r"$\ell'(\lambda) = @n/\lambda - @s$"),
        Step(
            "MLE",
            r"The slope is zero at $\hat\lambda = n/s$. By invariance, the MLE of the mean $1/\lambda$ is "
            r"$\bar x$.",
            r"$\hat\lambda = @n/@s = @mle$, and $\bar x = @mean$.",
        ),
        Step(
            "Second derivative",
            r"$\ell''(\lambda) = -n/\lambda^2$, always negative.",
            r"$\ell''(@mle) = -@J$",
        ),
        Step(
            "Observed and expected information",
            r"$J(\lambda) = n/\lambda^2$ has no data in it, so averaging leaves it alone: $I = J$ at every "
            r"$\lambda$.",
            r"$J(@mle) = I(@mle) = @J$",
        ),
        STANDARD_ERROR,
        interval_step(facts, r"\lambda"),
    ]
    questions = [
        Question("The MLE of λ", facts["mle"], {"That is the mean. The rate is its reciprocal.": mean}),
        *precision_questions(facts, "λ", facts["J"] / fitted.n),
    ]
    statement = r"These $n = @n$ independent waiting times have density $\lambda e^{-\lambda x}$: @values."
    return written(facts, statement, steps, questions, fitted)


@kind(
    "Measurements: a normal mean and variance",
    SUBJECT,
    {"values": Input("Measurements", many=True)},
    {"Eight readings": {"values": [2, 4, 4, 4, 5, 5, 7, 9]}},
    lambda draw: {
        "values": draw.values(Normal(draw.whole(8, 30), draw.decimal(1.5, 5)), draw.whole(5, 9), 1)
    },
)
def normal(values: Floats) -> Problem:
    fitted = fit(Normal, values)
    facts, v = facts_of(fitted), float(fitted.estimate.variance)
    unbiased = squares_over(fitted.fits.sample, -1).item()
    facts |= {
        "values": values,
        "v": v,
        "q": fitted.n * v,
        "unbiased": unbiased,
        "top": fitted.loglik,
        "J_v": observed(fitted).information[1, 1] / (4 * v),  # From σ to σ², by the chain rule.
    }
    steps = [
        Step(
            "Likelihood",
            r"$L = (2\pi v)^{-n/2}\exp\{-\sum(x_i-\mu)^2/2v\}$",
            r"$L = (2\pi v)^{-@n/2}\exp\{-\sum(x_i-\mu)^2/2v\}$",
        ),
        Step(
            "Sufficient statistics",
            r"With $q = \sum(x_i-\bar x)^2$, the sum is $q + n(\bar x-\mu)^2$. So $\bar x$ and $q$ hold all "
            "that the data say.",
            r"$\bar x = @mle$ and $q = @q$",
        ),
        Step(
            "Log-likelihood",
            r"$\ell = -\dfrac n2\log(2\pi v) - \dfrac{q + n(\bar x-\mu)^2}{2v}$",
            r"$\ell = -\dfrac{@n}2\log(2\pi v) - \dfrac{@q + @n(@mle-\mu)^2}{2v}$",
        ),
        Step(
            "Score",
            r"$\ell_\mu = \dfrac{n(\bar x-\mu)}v$ and $\ell_v = \dfrac{q + n(\bar x-\mu)^2}{2v^2} - "
            r"\dfrac n{2v}$",
            r"$\ell_\mu = \dfrac{@n(@mle-\mu)}v$, and where that is zero, $\ell_v = \dfrac{@q}{2v^2} - "
            r"\dfrac{@n}{2v}$.",
        ),
        Step(
            "MLE",
            r"Both slopes are zero at $\hat\mu = \bar x$ and $\hat v = q/n$. The unbiased estimate, "
            r"$q/(n-1)$, is larger.",
            r"$\hat\mu = @mle$ and $\hat v = @v$, where $\ell = @top$. The unbiased estimate is $@unbiased$.",
        ),
        Step(
            "Second derivatives",
            r"At the estimate $\ell_{\mu\mu} = -n/\hat v$, $\ell_{\mu v} = 0$ and $\ell_{vv} = -n/(2\hat "
            r"v^2)$. The surface bends down in every direction.",
            r"$\ell_{\mu\mu} = -@J$, $\ell_{\mu v} = 0$, $\ell_{vv} = -@J_v$",
        ),
        Step(
            "Observed and expected information",
            r"$J$ is the matrix of those derivatives, negated. Its average is $I = \operatorname{diag}(n/v,"
            r"\ n/2v^2)$, and the two agree at the estimate.",
            r"$J = I = \operatorname{diag}(@J,\ @J_v)$, so $\hat\mu$ has standard error $1/\sqrt{@J} = @se$.",
        ),
        Step(
            "95% interval for the mean",
            r"Wald's $\bar x \pm 1.96\sqrt{\hat v/n}$ ignores the error in $\hat v$, so it is too short in "
            r"small samples. Student's $t$ interval is exact.",
            r"Wald: $@wald$. Likelihood: $@profile$. Student: $@exact$.",
        ),
    ]
    questions = [
        Question("The MLE of μ", facts["mle"], {"That is the sum. Divide it by n.": values.sum()}),
        Question(
            "The MLE of the variance v",
            v,
            {DIVISOR_SLIP: unbiased, "That is the standard deviation. Square it.": math.sqrt(v)},
        ),
        Question(
            "The standard error of the estimate of μ, from the observed information",
            facts["se"],
            {
                DIVISOR_SLIP: math.sqrt(unbiased / fitted.n),
                "That is 1/J, the variance. The standard error is 1/√J.": 1 / facts["J"],
            },
        ),
    ]
    statement = (
        r"These $n = @n$ independent measurements are normal, with mean $\mu$ and variance $v$: @values."
    )
    return written(facts, statement, steps, questions, fitted)
