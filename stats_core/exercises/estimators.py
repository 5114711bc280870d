"""How estimators behave: bias, variance, mean squared error and limit laws."""

import math

from stats_core.exercises.kind import Draw, Given, Input, kind
from stats_core.exercises.problem import Problem, Question, Step, written
from stats_core.families import Beta, Exponential, Gamma, Normal, Uniform
from stats_core.studies.exact_risk import MLE, cramer_rao, exact_moments
from stats_core.studies.limits import limit_of

SUBJECT = "Asymptotics"
_MEAN, _SD = Input("True mean μ", -1e6, 1e6), Input("Standard deviation σ", 0.001, 1e6)
_N = Input("Sample size n", 3, 10**5, whole=True)
_RATE = Input("True rate λ", 0.001, 1e6)
_NO_BIAS = "That is the variance alone. Add the square of the bias."
_RAW_BIAS = "That adds the bias itself. Square it first."


@kind(
    "Bias of the mean and the variance",
    SUBJECT,
    {"mean": _MEAN, "sd": _SD, "n": _N},
    {"Five observations": {"mean": 10, "sd": 2, "n": 5}},
    lambda draw: {"mean": draw.decimal(5, 90, 1), "sd": draw.decimal(1.2, 9), "n": draw.whole(4, 20)},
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
    return {"mean": mean, "sd": sd, "n": n, "guess": mean + draw.whole(-9, 9)}


@kind(
    "Rival estimators: variance and MSE",
    SUBJECT,
    {"mean": _MEAN, "sd": _SD, "n": _N, "guess": Input("Guess g", -1e6, 1e6)},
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
    {"rate": _RATE, "n": _N},
    {"Ten waits": {"rate": 1, "n": 10}, "A thousand waits": {"rate": 1, "n": 1000}},
    lambda draw: {"rate": draw.decimal(1.2, 9, 3), "n": draw.whole(5, 30)},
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


def _total_to_beat(draw: Draw) -> Given:
    rate, n = draw.decimal(0.2, 0.8), draw.whole(20, 120)
    return {"rate": rate, "n": n, "total": round((n + draw.decimal(0.3, 1.5) * math.sqrt(n)) / rate, 1)}


@kind(
    "The central limit theorem",
    SUBJECT,
    {"rate": _RATE, "n": _N, "total": Input("Total t", 0, 1e9)},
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
    {"width": Input("Width b − a", 0.001, 1e6), "n": _N, "t": Input("Multiple t", 0.01, 3)},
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
