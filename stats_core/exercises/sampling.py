"""Turning uniform numbers into other laws, and into samples."""

import math

from stats_core.arrays import whole_number
from stats_core.exercises.kind import Draw, Given, Input, kind
from stats_core.exercises.problem import Problem, Question, Step, written
from stats_core.families import Beta, Binomial, Exponential, Uniform
from stats_core.sampling import Envelope, box_muller
from stats_core.sampling.population import variance_of_mean

_U = (0.000001, 0.999999)


@kind(
    "Inversion: an exponential wait",
    "Sampling",
    {"mean": Input("Mean wait", 0.001, 1e6), "u": Input("Uniform u", *_U)},
    {"A long wait": {"mean": 4, "u": 0.9}},
    lambda draw: {"mean": draw.decimal(1.5, 20, 1), "u": draw.decimal(0.05, 0.95, 3)},
)
def inversion(mean: float, u: float) -> Problem:
    law = Exponential(1 / mean)
    x, mirrored = map(float, law.quantile([u, 1 - u]))
    numbers = {"mean": mean, "u": u, "rate": law.rate, "x": x, "mirrored": mirrored}
    steps = [
        Step(
            "The distribution function",
            r"$F(x) = 1 - e^{-\lambda x}$, where the rate $\lambda$ is one over the mean.",
            r"$\lambda = 1/@mean = @rate$",
        ),
        Step("Invert it", r"$F(x) = u$ gives $x = -\log(1-u)/\lambda$.", r"$x = -@mean\log(1-@u) = @x$"),
        Step(
            "The mirror image",
            r"$-\log(u)/\lambda$ has the same law, but it is $F^{-1}(1-u)$, and is infinite if a generator "
            "returns $0$.",
            r"$-@mean\log @u = @mirrored$",
        ),
    ]
    slips = {
        "That takes the mean for the rate. The rate is 1/mean.": float(Exponential(mean).quantile(u)),
        "That is F⁻¹(1 − u). It has the right law, but is not the inverse at u.": mirrored,
        "That uses logarithms to base 10. Use natural ones.": x / math.log(10),
    }
    statement = (
        "Turn the uniform number $u = @u$ into an exponential wait with mean $@mean$, by inverting $F$."
    )
    return written(numbers, statement, steps, [Question("The wait F⁻¹(u)", x, slips)])


@kind(
    "Box-Muller: two normals",
    "Sampling",
    {"u1": Input("Uniform u₁", *_U), "u2": Input("Uniform u₂", *_U)},
    {"A first pair": {"u1": 0.3, "u2": 0.15}},
    lambda draw: {"u1": draw.decimal(0.02, 0.9, 3), "u2": draw.decimal(0.03, 0.97, 3)},
)
def normal_pair(u1: float, u2: float) -> Problem:
    x, y = map(float, box_muller(u1, u2))
    r = math.hypot(x, y)
    numbers = {"u1": u1, "u2": u2, "r": r, "angle": math.tau * u2, "x": round(x, 12), "y": round(y, 12)}
    steps = [
        Step(
            "The radius",
            r"For two independent standard normals, $P(R > r) = e^{-r^2/2}$. Setting that to $u_1$ gives "
            r"$r = \sqrt{-2\log u_1}$.",
            r"$r = \sqrt{-2\log @u1} = @r$",
        ),
        Step(
            "The angle",
            r"Their density is the same in every direction: $\phi = 2\pi u_2$.",
            "$@angle$ radians",
        ),
        Step("The pair", r"$x = r\cos\phi$ and $y = r\sin\phi$", "$x = @x$ and $y = @y$"),
    ]
    degrees = "That reads the angle as degrees. It is in radians."
    questions = [
        Question("The radius", r, {"That is the squared radius. Take its root.": r * r}),
        Question(
            "The first normal, x",
            x,
            {degrees: r * math.cos(math.radians(math.tau * u2)), "That is y. Use the cosine.": y},
        ),
    ]
    statement = (
        r"Box and Muller's method takes a radius from $u_1 = @u1$, through $\log u_1$, and an angle from "
        "$u_2 = @u2$. The point's coordinates $x$ and $y$ are standard normals."
    )
    return written(numbers, statement, steps, questions)


@kind(
    "Rejection under a flat envelope",
    "Sampling",
    {
        "a": Input("Shape a", 2, 50, whole=True),
        "b": Input("Shape b", 2, 50, whole=True),
        "y": Input("Proposal y", *_U),
    },
    {"A lopsided hump": {"a": 2, "b": 4, "y": 0.6}},
    lambda draw: {"a": draw.whole(2, 9), "b": draw.whole(2, 9), "y": draw.decimal(0.15, 0.85, 4)},
)
def rejection(a: int, b: int, y: float) -> Problem:
    target = Beta(a, b)
    c, height = Envelope(target, Uniform(0, 1)).best or math.nan, float(target.pdf(y))
    numbers = {"i": a - 1, "j": b - 1, "y": y, "c": c, "f": height, "keep": height / c, "share": 1 / c}
    numbers |= {"k": a * math.comb(a + b - 1, a), "mode": (a - 1) / (a + b - 2)}
    steps = [
        Step(
            "The envelope",
            r"The proposal's density is $g = 1$, so the least $c$ with $cg \ge f$ is the peak of $f$. For "
            r"$x^i(1-x)^j$ that is at $i/(i+j)$.",
            "$c = f(@mode) = @c$",
        ),
        Step("One proposal", "Keep $y$ with chance $f(y)/cg(y)$.", "$@f/@c = @keep$"),
        Step(
            "All proposals",
            "The area under $f$ is $1$ and that under $cg$ is $c$.",
            "A share $@share$ is kept.",
        ),
    ]
    questions = [
        Question(
            "The least valid constant c", c, {"That is where f peaks. c is its height.": numbers["mode"]}
        ),
        Question("The chance of keeping y", height / c, {"That is f(y). Divide it by c.": height}),
        Question("The share of all proposals that are kept", 1 / c, {"That is the share lost.": 1 - 1 / c}),
    ]
    statement = (
        "Sample the density $f(x) = @k x^{@i}(1-x)^{@j}$ on $(0, 1)$ by rejection, with uniform proposals "
        "and the lowest envelope that works. The first proposal is $y = @y$."
    )
    return written(numbers, statement, steps, questions)


def _survey(draw: Draw) -> Given:
    size = draw.whole(200, 2000)
    return {"size": size, "n": draw.whole(size // 8, size // 2), "share": draw.decimal(0.15, 0.85)}


@kind(
    "Sampling without replacement",
    "Sampling",
    {
        "size": Input("Seeds N", 2, 10**9, whole=True),
        "n": Input("Sample size n", 1, 10**9, whole=True),
        "share": Input("Share p", 0.001, 0.999),
    },
    {
        "A small packet": {"size": 500, "n": 200, "share": 0.3},
        "Two million seeds": {"size": 2_000_000, "n": 200, "share": 0.3},
    },
    _survey,
)
def survey(size: int, n: int, share: float) -> Problem:
    variance, n = float(Binomial(1, share).variance), whole_number(n, "The sample size n", most=size)
    replaced, kept = (math.sqrt(variance_of_mean(variance, n, units)) for units in (math.inf, size))
    numbers = {"N": size, "n": n, "p": share, "replaced": replaced, "kept": kept, "factor": kept / replaced}
    steps = [
        Step(
            "With replacement",
            r"The draws are independent, so the sample's share has standard error $\sqrt{p(1-p)/n}$.",
            r"$\sqrt{@p(1-@p)/@n} = @replaced$",
        ),
        Step(
            "The finite-population correction",
            r"A seed that is kept out cannot be drawn twice, which cuts the error by $\sqrt{(N-n)/(N-1)}$.",
            r"$\sqrt{(@N-@n)/(@N-1)} = @factor$",
        ),
        Step(
            "Without replacement",
            "Multiply the two. Unless the sample is a good part of the whole, $N$ hardly matters.",
            r"$@replaced \times @factor = @kept$",
        ),
    ]
    square = "That is the variance. Take its square root."
    questions = [
        Question(
            "The standard error of the sample's share, with replacement", replaced, {square: replaced**2}
        ),
        Question(
            "The standard error without replacement",
            kept,
            {
                "That leaves out the finite-population correction.": replaced,
                "The correction belongs under the square root.": kept**2 / replaced,
            },
        ),
    ]
    statement = (
        "Of $N = @N$ seeds, a share $p = @p$ will flower white. A random sample of $n = @n$ is tested."
    )
    return written(numbers, statement, steps, questions)
