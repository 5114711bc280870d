"""Maximum likelihood by calculus: a proportion, counts, waiting times and the normal law."""

import math
from typing import Any

from stats_core import Fit, StatsError, exact, exact_coverage, fit, profile, wald
from stats_core.arrays import Floats
from stats_core.data import EXAMPLES
from stats_core.exercises.kind import Draw, Given, Input, kind
from stats_core.exercises.problem import Problem, Question, Span, Step, written
from stats_core.families import Binomial, Exponential, Normal, Poisson
from stats_core.inference.estimators import squares_over
from stats_core.inference.information import expected_information, observed
from stats_core.inference.methods import Method

SUBJECT = "Likelihood"
DIVISOR_SLIP = "That has the divisor n − 1. Here the divisor is n."
_MOST_SUMMED = 10_000
_WALD = (
    r"The Wald interval is $\hat\theta \pm 1.96/\sqrt{J}$. It treats $\ell$ as a parabola. The likelihood "
    r"interval needs no parabola: it holds each value at which $\ell$ is within $1.92$ of its peak."
)
_STANDARD_ERROR = Step(
    "Standard error",
    r"A sharper peak means a more precise estimate. In large samples the variance is about $1/J$, so the "
    r"standard error is $1/\sqrt{J}$.",
    r"$1/\sqrt{@J} = @se$",
)


def span(fitted: Fit, method: Method, row: int = 0) -> Span:
    return Span(*fitted.interval(method).select("low", "high").row(row))


def _facts(fitted: Fit) -> dict[str, Any]:
    """The first free parameter's estimate, information and intervals."""
    name, se = next(iter(fitted.se.items()))
    intervals = {"wald": span(fitted, wald), "profile": span(fitted, profile), "exact": span(fitted, exact)}
    information = observed(fitted).information[0, 0]
    return intervals | {"mle": fitted.estimate.values[name], "se": se, "J": information, "n": fitted.n}


def _away_from_the_peak(fitted: Fit, factor: float) -> dict[str, float]:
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


def _interval(facts: dict[str, Any], symbol: str, most: float = math.inf) -> Step:
    numbers = r"Wald: $@mle \pm 1.96 \times @se$ gives $@wald$. Likelihood: $@profile$."
    for outside, where in ((facts["wald"].high > most, "above 1"), (facts["wald"].low < 0, "below 0")):
        numbers += outside * (
            f" Wald reaches {where}, where ${symbol}$ cannot be: the parabola is symmetric, but this "
            "log-likelihood is lopsided. Report the likelihood interval."
        )
    return Step("95% interval", _WALD.replace(r"\theta", f" {symbol}"), numbers)


def _precision(facts: dict[str, Any], of: str, one: float) -> list[Question]:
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


def _tosses(draw: Draw) -> Given:
    n = draw.whole(30, 800)
    return {"heads": draw.whole(n // 10, 9 * n // 10), "tosses": n}


@kind(
    "Coin tosses: a proportion",
    SUBJECT,
    {"heads": Input("Heads", 0, 10**7, whole=True), "tosses": Input("Tosses", 1, 10**7, whole=True)},
    {f"{x} heads in {n}": {"heads": x, "tosses": n} for x, n in [(9, 10), (16, 20), (67, 100), (10, 10)]},
    _tosses,
)
def proportion(heads: int, tosses: int) -> Problem:
    if heads > tosses:
        raise StatsError(f"{tosses:,} tosses cannot give {heads:,} heads. Lower the number of heads.")
    fitted = fit(Binomial, [heads], known={"trials": tosses})
    facts: dict[str, Any] = _facts(fitted) | {"x": heads, "n": tosses, "tails": tosses - heads}
    statement = "A coin lands heads with an unknown chance $p$. In $n = @n$ tosses it gives $x = @x$ heads."
    steps = [
        Step(
            "Likelihood",
            r"Independent tosses multiply: $L(p) = p^x(1-p)^{n-x}$. Counting the orders adds a factor "
            r"$\binom nx$, which is free of $p$ and changes nothing below.",
            r"$L(p) = p^{@x}(1-p)^{@tails}$",
        ),
        Step(
            "Log-likelihood",
            r"$\ell(p) = x\log p + (n-x)\log(1-p)$ peaks where $L$ does.",
            r"$\ell(p) = @x\log p + @tails\log(1-p)$",
        ),
        Step(
            "Score",
            r"The slope is $\ell'(p) = \dfrac xp - \dfrac{n-x}{1-p}$.",
            r"$\ell'(p) = \dfrac{@x}p - \dfrac{@tails}{1-p}$",
        ),
    ]
    if facts["se"] is None:
        return written(facts, statement, steps + _on_the_boundary("p"), fit=fitted)
    steps += [
        Step("MLE", r"The slope is zero at $\hat p = x/n$.", r"$\hat p = @x/@n = @mle$"),
        Step(
            "Second derivative",
            r"$\ell''(p) = -\dfrac x{p^2} - \dfrac{n-x}{(1-p)^2}$ is negative everywhere, so this peak is "
            "the only one.",
            r"$\ell''(@mle) = -@J$",
        ),
        Step(
            "Observed information",
            r"$J(p) = -\ell''(p)$. At the peak, $J(\hat p) = \dfrac n{\hat p(1-\hat p)}$.",
            r"$J(@mle) = @J$",
        ),
        Step(
            "Expected information",
            r"Average $J$ over samples, in which $x$ has mean $np$: $I(p) = \dfrac n{p(1-p)}$, for all "
            r"$n$ tosses together.",
            r"$I(@mle) = @I$, the same as $J$. Away from the peak they part: $J(@away) = @J_away$, "
            r"$I(@away) = @I_away$.",
        ),
        _STANDARD_ERROR,
        _interval(facts, "p", most=1),
    ]
    p = facts["mle"]
    if tosses <= _MOST_SUMMED:
        facts["cover"] = exact_coverage(fitted.estimate, wald, n=1)
        steps.append(
            Step(
                "Is it really 95%?",
                "Add up the chances of those numbers of heads whose Wald interval holds the true $p$.",
                "If $p = @mle$, the Wald interval covers it with chance $@cover$.",
            )
        )
    questions = [
        Question("The MLE of p", p, {"That is the share of tails.": 1 - p}),
        *_precision(facts, "p", facts["J"] / tosses),
    ]
    return written(facts | _away_from_the_peak(fitted, 0.5), statement, steps, questions, fitted)


def _on_the_boundary(symbol: str) -> list[Step]:
    return [
        Step(
            "MLE",
            "For these data the slope never changes sign, so setting it to zero finds nothing. The "
            "likelihood climbs to the edge of the parameter's range, and an MLE exists only if that edge "
            "is allowed.",
            rf"$\hat {symbol} = @mle$, on the boundary.",
        ),
        Step(
            "Why Wald fails",
            r"The Wald interval needs a peak with zero slope, shaped like a parabola. There is none here, "
            r"and the expected information $I$ is infinite at the boundary.",
            r"The usual formula gives $@wald$, which claims certainty from $@n$ observations.",
        ),
        Step(
            "95% interval",
            r"The exact interval keeps every value under which data this extreme have a chance of at least "
            r"$0.025$.",
            r"Exact: $@exact$. The likelihood interval, $@profile$, is shorter, but its cut-off also "
            "assumes a peak inside the range.",
        ),
    ]


@kind(
    "Counts: a Poisson rate",
    SUBJECT,
    {"values": Input("Counts", 0, 10**7, whole=True, many=True)},
    {
        "Horse kicks": {"values": EXAMPLES["Horse kicks"].expanded.values.tolist()},
        "Ten zeros": {"values": [0] * 10},
        "Five days of calls": {"values": [3, 1, 4, 2, 6]},
    },
    lambda draw: {"values": draw.values(Poisson(draw.decimal(0.6, 4)), draw.whole(9, 20))},
)
def counts(values: Floats) -> Problem:
    fitted = fit(Poisson, values)
    zero = fitted.probability(below=0)
    facts: dict[str, Any] = _facts(fitted) | {
        "values": values,
        "s": values.sum(),
        "zero": zero["estimate"][0],
        "zero_span": Span(zero["low"][0], zero["high"][0]),
    }
    statement = r"These $n = @n$ counts are independent and Poisson, with an unknown rate $\lambda$: @values."
    steps = [
        Step(
            "Likelihood",
            r"$L(\lambda) = \prod e^{-\lambda}\lambda^{x_i}/x_i! \propto e^{-n\lambda}\lambda^s$. The data "
            r"enter only through their sum $s$, which is therefore sufficient.",
            r"$s = @s$, so $L(\lambda) \propto e^{-@n\lambda}\lambda^{@s}$",
        ),
        Step(
            "Log-likelihood",
            r"$\ell(\lambda) = s\log\lambda - n\lambda$, apart from a constant.",
            r"$\ell(\lambda) = @s\log\lambda - @n\lambda$",
        ),
        Step("Score", r"$\ell'(\lambda) = s/\lambda - n$", r"$\ell'(\lambda) = @s/\lambda - @n$"),
    ]
    invariance = Step(
        "Chance of a zero",
        r"By invariance, the MLE of $P(X = 0) = e^{-\lambda}$ is $e^{-\hat\lambda}$. The ends of the "
        "likelihood interval carry over in the same way.",
        r"$e^{-@mle} = @zero$, with likelihood interval $@zero_span$.",
    )
    if facts["se"] is None:
        return written(facts, statement, [*steps, *_on_the_boundary(r"\lambda"), invariance], fit=fitted)
    steps += [
        Step(
            "MLE",
            r"Provided that $s > 0$, the slope is zero at $\hat\lambda = s/n$.",
            r"$\hat\lambda = @s/@n = @mle$",
        ),
        Step(
            "Second derivative",
            r"$\ell''(\lambda) = -s/\lambda^2$ is negative everywhere, so this peak is the only one.",
            r"$\ell''(@mle) = -@J$",
        ),
        Step(
            "Observed information",
            r"$J(\lambda) = -\ell''(\lambda) = s/\lambda^2$",
            r"$J(@mle) = @s/@mle^2 = @J$",
        ),
        Step(
            "Expected information",
            r"$I(\lambda) = n/\lambda$. The two differ because $J$ uses the sum that was seen, and $I$ the "
            r"sum $n\lambda$ that is expected. Those agree only at $\hat\lambda$.",
            r"$I(@mle) = @I$, the same as $J$. But $J(@away) = @J_away$, while $I(@away) = @I_away$.",
        ),
        _STANDARD_ERROR,
        _interval(facts, r"\lambda"),
        invariance,
    ]
    questions = [
        Question("The MLE of λ", facts["mle"], {"That is the sum. Divide it by n.": facts["s"]}),
        *_precision(facts, "λ", facts["J"] / fitted.n),
        Question(
            "The MLE of P(X = 0)",
            facts["zero"],
            {"That is the share of zeros. Put the MLE of λ into exp(−λ).": float((values == 0).mean())},
        ),
    ]
    return written(facts | _away_from_the_peak(fitted, 2), statement, steps, questions, fitted)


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
    facts: dict[str, Any] = _facts(fitted) | {"values": values, "s": values.sum(), "mean": mean}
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
        _STANDARD_ERROR,
        _interval(facts, r"\lambda"),
    ]
    questions = [
        Question("The MLE of λ", facts["mle"], {"That is the mean. The rate is its reciprocal.": mean}),
        *_precision(facts, "λ", facts["J"] / fitted.n),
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
    facts, v = _facts(fitted), float(fitted.estimate.variance)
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
