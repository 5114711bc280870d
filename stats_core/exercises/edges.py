"""Maximum likelihood where the support moves with the parameter, so that calculus fails."""

from stats_core import exact, fit
from stats_core.arrays import Floats
from stats_core.exercises.kind import Draw, Given, Input, kind
from stats_core.exercises.problem import Problem, Question, Span, Step, written
from stats_core.exercises.regular import SUBJECT, span
from stats_core.families import Uniform
from stats_core.likelihood import conditional_margin, fit_unit_uniform, unit_uniform
from stats_core.studies.exact_risk import MLE, exact_moments


@kind(
    "A uniform endpoint",
    SUBJECT,
    {"values": Input("Values", 1e-9, many=True)},
    {"Five values": {"values": [3.1, 7.4, 0.8, 5.9, 4.2]}},
    lambda draw: {"values": draw.values(Uniform(0, draw.whole(10, 90)), draw.whole(5, 9), 1)},
)
def endpoint(values: Floats) -> Problem:
    fitted, n, top = fit(Uniform, values, known={"low": 0}), len(values), values.max()
    share = exact_moments(Uniform(0, 1), MLE, "high", n, ["low"])[0]
    limits = span(fitted, exact)
    numbers = {"values": values, "n": n, "top": top, "share": share, "fair": top / share, "exact": limits}
    steps = [
        Step(
            "Likelihood",
            r"Each value contributes $1/\theta$ if it is at most $\theta$, and $0$ if not. So $L(\theta) = "
            r"\theta^{-n}$ from the largest value upwards, and $0$ below it.",
            r"$L(\theta) = \theta^{-@n}$ for $\theta \ge @top$",
        ),
        Step("Log-likelihood", r"$\ell(\theta) = -n\log\theta$ there.", r"$\ell(\theta) = -@n\log\theta$"),
        Step("Score", r"$\ell'(\theta) = -n/\theta$ is never zero.", r"$\ell'(\theta) = -@n/\theta < 0$"),
        Step(
            "MLE",
            r"$L$ falls as $\theta$ grows, so take the least $\theta$ that the data allow: the maximum.",
            r"$\hat\theta = @top$",
        ),
        Step(
            "Bias",
            r"The maximum always falls short, with mean $\theta n/(n+1)$. Dividing by $n/(n+1)$ removes the "
            "bias.",
            r"$@top/@share = @fair$",
        ),
        Step(
            "95% interval",
            r"The peak is a cliff, so information and the Wald interval do not apply. But $P(\max \le "
            r"t\theta) = t^n$, so $\theta$ lies from $\max$ to $\max/0.05^{1/n}$ in 95% of samples.",
            r"$@exact$",
        ),
    ]
    questions = [
        Question(
            "The MLE of θ",
            top,
            {"That is twice the mean, the estimate by moments. Sketch the likelihood.": 2 * values.mean()},
            exact=True,
        ),
        Question(
            "The multiple of the MLE that is unbiased for θ",
            top / share,
            {"That shrinks the maximum, which is already too small.": top * share},
        ),
        Question(
            "The upper limit of the exact 95% interval that starts at the MLE",
            limits.high,
            {"That leaves 2.5% above. Nothing is left below, so leave 5%.": top / 0.025 ** (1 / n)},
        ),
    ]
    statement = r"These $n = @n$ independent values are uniform from $0$ to an unknown $\theta$: @values."
    return written(numbers, statement, steps, questions, fitted)


def _between_two_ends(draw: Draw) -> Given:
    low = draw.whole(1, 20)
    return {"values": draw.values(Uniform(low, low + draw.whole(8, 30)), draw.whole(5, 9), 1)}


@kind(
    "Both ends of a uniform",
    SUBJECT,
    {"values": Input("Values", many=True)},
    {"Six values": {"values": [12.4, 17.9, 10.6, 15.2, 19.1, 13.3]}},
    _between_two_ends,
)
def both_ends(values: Floats) -> Problem:
    fitted = fit(Uniform, values)
    (a, b), n, law = (values.min(), values.max()), fitted.n, fitted.estimate
    numbers = {"values": values, "n": n, "a": a, "b": b, "width": b - a, "top": fitted.loglik}
    numbers |= {"mean": law.expectation, "a_span": span(fitted, exact), "b_span": span(fitted, exact, 1)}
    steps = [
        Step(
            "Likelihood",
            r"$L(a, b) = (b-a)^{-n}$ if the interval holds every value, and $0$ if not. Only the extremes "
            "matter, so they are sufficient.",
            r"$L = (b-a)^{-@n}$ for $a \le @a$ and $b \ge @b$",
        ),
        Step(
            "MLE",
            "The narrower the interval, the higher the likelihood. Close it until it touches the data.",
            r"$\hat a = @a$ and $\hat b = @b$, where $\ell = -@n\log @width = @top$.",
        ),
        Step(
            "The mean, by invariance",
            r"The law's mean is $(a+b)/2$, so its MLE is the midrange and not $\bar x$.",
            r"$(@a + @b)/2 = @mean$",
        ),
        Step(
            "95% intervals",
            r"The gap beyond each extreme, divided by the range, exceeds $t$ with chance $(1+t)^{1-n}$. "
            r"Set that to $0.05$.",
            r"For $a$: $@a_span$. For $b$: $@b_span$.",
        ),
    ]
    questions = [
        Question("The MLE of b − a", b - a, {"That is the MLE of b alone.": b}, exact=True),
        Question(
            "The MLE of the law's mean",
            float(law.expectation),
            {"That is the sample mean. Put the MLEs of a and b into (a + b)/2.": values.mean()},
        ),
        Question(
            "The greatest value of the log-likelihood",
            fitted.loglik,
            {"That is one observation's term. Add all n.": fitted.loglik / n},
        ),
    ]
    statement = r"These $n = @n$ independent values are uniform between unknown ends $a$ and $b$: @values."
    return written(numbers, statement, steps, questions, fitted)


@kind(
    "Many maxima: the midrange",
    SUBJECT,
    {"values": Input("Values", many=True)},
    {"Three values": {"values": [0.1, 0.4, 0.9]}, "Three close values": {"values": [0.45, 0.5, 0.55]}},
    lambda draw: {"values": draw.values(unit_uniform(draw.decimal(1, 4)), draw.whole(4, 7), 2)},
)
def midrange(values: Floats) -> Problem:
    found = fit_unit_uniform(values)
    (low, high), mid, margin = found.maxima, found.midrange, float(conditional_margin(found.range))
    numbers = {
        "values": values,
        "n": len(values),
        "min": found.least,
        "max": found.greatest,
        "r": found.range,
    }
    numbers |= {"low": low, "high": high, "mid": mid, "limits": Span(mid - margin, mid + margin)}
    steps = [
        Step(
            "Likelihood",
            r"$L(\theta) = 1$ if every value is within $\frac12$ of $\theta$, and $0$ if not. It takes both "
            "extremes to tell which: two sufficient statistics for one parameter.",
            r"$\min = @min$ and $\max = @max$",
        ),
        Step(
            "Every MLE",
            r"$L$ is flat from $\max - \frac12$ to $\min + \frac12$, and all those values are MLEs. A common "
            r"slip is to give $\min$ to $\max$.",
            r"$@low \le \hat\theta \le @high$",
        ),
        Step("The midrange", r"The middle one is $(\min + \max)/2$.", r"$(@min + @max)/2 = @mid$"),
        Step(
            "The range is ancillary",
            r"The law of the range $r$ is free of $\theta$, yet $r$ sets the accuracy. Given $r$, the "
            r"midrange's error is uniform within $\pm(1-r)/2$.",
            r"$r = @r$, so a 95% interval is $@limits$.",
        ),
    ]
    ends = "That is an extreme of the data. θ must be within ½ of every value."
    questions = [
        Question("The least MLE of θ", low, {ends: found.least}, exact=True),
        Question("The greatest MLE of θ", high, {ends: found.greatest}, exact=True),
        Question("The midrange", mid, {"That is the mean. Use only the extremes.": values.mean()}),
    ]
    statement = (
        r"These $n = @n$ independent values are uniform within $\frac12$ of an unknown $\theta$: @values."
    )
    return written(numbers, statement, steps, questions)
