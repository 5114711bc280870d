"""Maximum likelihood for counts: a proportion and a Poisson rate."""

from typing import Any

from stats_core import StatsError, exact_coverage, fit, wald
from stats_core.arrays import Floats
from stats_core.data import EXAMPLES
from stats_core.exercises.kind import Draw, Given, Input, kind
from stats_core.exercises.problem import Problem, Question, Span, Step, written
from stats_core.exercises.regular import (
    STANDARD_ERROR,
    SUBJECT,
    away_from_the_peak,
    facts_of,
    interval_step,
    precision_questions,
)
from stats_core.families import Binomial, Poisson

_MOST_SUMMED = 10_000


def _tosses(draw: Draw) -> Given:
    # Beyond 12,000 tosses, three figures cannot tell 1.96 standard errors from one.
    n = draw.whole(5000, 12_000) if draw.wide else draw.whole(30, 800)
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
    facts: dict[str, Any] = facts_of(fitted) | {"x": heads, "n": tosses, "tails": tosses - heads}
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
        STANDARD_ERROR,
        interval_step(facts, "p", most=1),
    ]
    p = facts["mle"]
    if tosses <= _MOST_SUMMED:
        facts["cover"] = exact_coverage(fitted.estimate, wald, n=1)
        steps.append(
            Step(
                "True coverage",
                "Add up the chances of those numbers of heads whose Wald interval holds the true $p$.",
                "If $p = @mle$, the Wald interval covers it with chance $@cover$.",
            )
        )
    questions = [
        Question("The MLE of p", p, {"That is the share of tails.": 1 - p}),
        *precision_questions(facts, "p", facts["J"] / tosses),
    ]
    return written(facts | away_from_the_peak(fitted, 0.5), statement, steps, questions, fitted)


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
    lambda draw: {"values": draw.values(Poisson(draw.decimal(0.6, 4)), draw.whole(13, 20))},
)
def counts(values: Floats) -> Problem:
    fitted = fit(Poisson, values)
    zero = fitted.probability(below=0)
    facts: dict[str, Any] = facts_of(fitted) | {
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
        STANDARD_ERROR,
        interval_step(facts, r"\lambda"),
        invariance,
    ]
    questions = [
        Question("The MLE of λ", facts["mle"], {"That is the sum. Divide it by n.": facts["s"]}),
        *precision_questions(facts, "λ", facts["J"] / fitted.n),
        Question(
            "The MLE of P(X = 0)",
            facts["zero"],
            {"That is the share of zeros. Put the MLE of λ into exp(−λ).": float((values == 0).mean())},
        ),
    ]
    return written(facts | away_from_the_peak(fitted, 2), statement, steps, questions, fitted)
