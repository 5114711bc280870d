"""How estimators behave: bias, variance and mean squared error."""

import math

from stats_core.exercises.kind import Draw, Given, Input, kind
from stats_core.exercises.problem import Problem, Question, Step, written
from stats_core.families import Exponential, Normal
from stats_core.studies.exact_risk import MLE, cramer_rao, exact_moments

SUBJECT = "Asymptotics"
_MEAN, _SD = Input("True mean μ", -1e6, 1e6), Input("Standard deviation σ", 0.001, 1e6)
N = Input("Sample size n", 3, 10**5, whole=True)
RATE = Input("True rate λ", 0.001, 1e6)
_NO_BIAS = "That is the variance alone. Add the square of the bias."
_RAW_BIAS = "That adds the bias itself. Square it first."


@kind(
    "Bias of the mean and the variance",
    SUBJECT,
    {"mean": _MEAN, "sd": _SD, "n": N},
    {"Five observations": {"mean": 10, "sd": 2, "n": 5}},
    lambda draw: {"mean": draw.whole(5, 90), "sd": draw.decimal(1.2, 9), "n": draw.whole(4, 20)},
)
def bias(mean: float, sd: float, n: int) -> Problem:
    law = Normal(mean, sd)
    centre, spread = exact_moments(law, "Mean", "mean", n)
    expected, _ = exact_moments(law, MLE, "variance", n)
    numbers = {"mu": mean, "sd": sd, "n": n, "v": law.variance, "centre": centre, "spread": spread}
    numbers |= {"expected": expected, "bias": (short := expected - float(law.variance))}
    steps = [
        Step(
            "The mean is unbiased",
            r"Bias is an estimator's mean less its target. Means add, so $E\bar X = n\mu/n = \mu$, whatever "
            "the law.",
            r"$E\bar X = @centre$, a bias of $0$.",
        ),
        Step(
            "Its variance",
            r"Independent variances add, so $\operatorname{Var}\bar X = n\sigma^2/n^2 = \sigma^2/n$.",
            r"$@v/@n = @spread$",
        ),
        Step(
            "The variance is biased",
            r"$S^2$ is the mean square about $\mu$, less $(\bar X-\mu)^2$. So $ES^2 = \sigma^2-\sigma^2/n$: "
            r"the data sit closer to their own mean than to $\mu$.",
            r"$ES^2 = @expected$, a bias of $@bias$.",
        ),
    ]
    questions = [
        Question(
            "The variance of the sample mean",
            spread,
            {
                "That is the standard error. Square it.": math.sqrt(spread),
                "That divides σ by n. Divide σ².": sd / n,
            },
        ),
        Question(
            "The bias of S² for σ²",
            short,
            {
                "The sign is wrong. Bias is the estimator's mean less the truth.": -short,
                "No bias would need the divisor n − 1. Here the divisor is n.": 0,
            },
        ),
    ]
    statement = (
        r"A sample of $n = @n$ comes from a law with mean $\mu = @mu$ and standard deviation $\sigma = @sd$. "
        r"Estimate $\mu$ by $\bar X$, and $\sigma^2$ by $S^2 = \frac1n\sum(X_i-\bar X)^2$."
    )
    return written(numbers, statement, steps, questions)


def _with_a_guess(draw: Draw) -> Given:
    mean, sd, n = draw.whole(10, 60), draw.decimal(2, 6, 1), draw.whole(4, 15)
    return {"mean": mean, "sd": sd, "n": n, "guess": draw.decimal(mean - 9, mean + 9, 0)}


@kind(
    "Rival estimators: variance and MSE",
    SUBJECT,
    {"mean": _MEAN, "sd": _SD, "n": N, "guess": Input("Guess g", -1e6, 1e6)},
    {
        "A good guess": {"mean": 10, "sd": 3, "n": 8, "guess": 11},
        "A bad guess": {"mean": 10, "sd": 3, "n": 8, "guess": 18},
    },
    _with_a_guess,
)
def rivals(mean: float, sd: float, n: int, guess: float) -> Problem:
    (_, usual), (_, first), (centre, variance) = (
        exact_moments(Normal(mean, sd), name, "mean", n, guess=guess)
        for name in ("Mean", "First value", "Shrunk mean")
    )
    off = centre - mean
    mse = variance + off**2
    numbers = {"mu": mean, "sd": sd, "n": n, "g": guess, "usual": usual, "first": first}
    numbers |= {"bias": off, "variance": variance, "mse": mse}
    steps = [
        Step(
            "Two unbiased rivals",
            r"$X_1$ and $\bar X$ both have mean $\mu$. Their variances are $\sigma^2$ and $\sigma^2/n$, so "
            r"$\bar X$ is $n$ times as efficient.",
            r"$@first$ against $@usual$",
        ),
        Step("The bias of T", r"$ET - \mu = \dfrac{2(g-\mu)}{n+2}$", r"$@bias$"),
        Step(
            "The variance of T", r"$\dfrac{n\sigma^2}{(n+2)^2}$, which is below $\sigma^2/n$.", r"$@variance$"
        ),
        Step(
            "Mean squared error",
            r"$E(T-\mu)^2$ is the variance plus the squared bias. A little bias can pay for itself.",
            r"$@variance + (@bias)^2 = @mse$, against $@usual$ for $\bar X$. "
            + ("$T$ does better." if mse < usual else "$T$ does no better."),
        ),
    ]
    questions = [
        Question("The bias of T", off, {"The sign is wrong. Bias is the mean of T less μ.": -off}),
        Question("The variance of T", variance, {"That is the variance of the sample mean.": usual}),
        Question("The mean squared error of T", mse, {_NO_BIAS: variance, _RAW_BIAS: variance + off}),
    ]
    statement = (
        r"A sample of $n = @n$ comes from a law with mean $\mu = @mu$ and standard deviation $\sigma = @sd$. "
        r"Besides $X_1$ and $\bar X$, one estimator of $\mu$ is $T = (\sum X_i + 2g)/(n+2)$, which leans "
        "towards a guess $g = @g$."
    )
    return written(numbers, statement, steps, questions)


@kind(
    "The Cramér-Rao bound",
    SUBJECT,
    {"rate": RATE, "n": N},
    {"Ten waits": {"rate": 1, "n": 10}, "A thousand waits": {"rate": 1, "n": 1000}},
    lambda draw: {"rate": draw.decimal(1.2, 9, 3), "n": draw.whole(5, 60)},
)
def bound(rate: float, n: int) -> Problem:
    law = Exponential(rate)
    least = float(cramer_rao(law, "rate", n=n) or math.nan)
    centre, variance = exact_moments(law, MLE, "rate", n)
    off = centre - rate
    numbers = {"rate": rate, "n": n, "least": least, "I": 1 / least, "bias": off, "variance": variance}
    numbers |= {"mse": (mse := variance + off**2), "fair": variance * (rate / centre) ** 2}
    steps = [
        Step(
            "Information", r"One wait carries $1/\lambda^2$, so the sample has $I = n/\lambda^2$.", "$I = @I$"
        ),
        Step("The bound", "No unbiased estimator has a variance below $1/I$.", "$1/I = @least$"),
        Step(
            "Bias of the MLE",
            r"The total $s$ is gamma, with $E(1/s) = \lambda/(n-1)$. So $n/s$ is too large by "
            r"$\lambda/(n-1)$: an MLE need be unbiased only in the limit.",
            "$@bias$",
        ),
        Step(
            "Its mean squared error",
            r"The variance is $\dfrac{n^2\lambda^2}{(n-1)^2(n-2)}$. Add the squared bias.",
            "$@variance + (@bias)^2 = @mse$",
        ),
        Step(
            "Without the bias",
            r"$(n-1)/s$ is unbiased, with variance $\lambda^2/(n-2)$. It nears the bound as $n$ grows.",
            "$@fair$, against the bound of $@least$.",
        ),
    ]
    questions = [
        Question(
            "The Cramér-Rao bound on the variance of an unbiased estimator of λ",
            least,
            {
                "That is the bound for one observation. The sample has n times the information.": n * least,
                "That is the bound for the mean 1/λ, not for the rate.": 1 / (n * rate**2),
            },
        ),
        Question("The bias of the MLE", off, {"An MLE need be unbiased only in the limit.": 0}),
        Question("The mean squared error of the MLE", mse, {_NO_BIAS: variance}),
    ]
    statement = (
        r"There are $n = @n$ independent exponential waits with rate $\lambda = @rate$. The MLE of $\lambda$ "
        "is $n/s$, where $s$ is their total."
    )
    return written(numbers, statement, steps, questions)
