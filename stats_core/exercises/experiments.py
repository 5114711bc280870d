"""Monte Carlo estimates, and games whose chances are known exactly."""

import math

import numpy as np

from stats_core import Simulated, StatsError
from stats_core.arrays import Floats
from stats_core.exercises.kind import Draw, Given, Input, kind
from stats_core.exercises.problem import Problem, Question, Step, written
from stats_core.families import Binomial, Uniform
from stats_core.games import Option, binomial_tree, black_scholes, tennis_game, tree_price
from stats_core.montecarlo import crossing_probability


@kind(
    "A Monte Carlo integral",
    "Monte Carlo",
    {"high": Input("Upper limit b", 0.001, 1000), "uniforms": Input("Uniforms", 0, 1, many=True)},
    {"Five points": {"high": 3, "uniforms": [0.12, 0.85, 0.47, 0.66, 0.31]}},
    lambda draw: {"high": draw.whole(2, 6), "uniforms": draw.values(Uniform(0, 1), draw.whole(4, 6), 2)},
)
def integral(high: float, uniforms: Floats) -> Problem:
    if (n := len(uniforms)) < 2:
        raise StatsError("One point gives no standard error. Give at least two uniforms.")
    x, law = high * uniforms, Uniform(0, high)
    found = Simulated.mean(high * x**2)
    numbers = {"b": high, "n": n, "u": uniforms, "x": x, "mean": found.value / high, "value": found.value}
    numbers |= {"se": found.mcse, "exact": high * (law.variance + law.expectation**2)}
    steps = [
        Step("The points", "$x = bu$ is uniform from $0$ to $b$, with density $1/b$.", "@x"),
        Step(
            "The estimate",
            "The integral is $b$ times the mean of $f(X)$. Only on an interval of length 1 is it the mean "
            "alone.",
            r"$@b \times @mean = @value$",
        ),
        Step(
            "Its standard error",
            r"$s/\sqrt n$, where $s$ is the standard deviation of the terms $bf(x_i)$, with divisor $n-1$.",
            "$@se$",
        ),
        Step("The exact answer", "$b^3/3$. Four times as many points would halve the error.", "$@exact$"),
    ]
    questions = [
        Question(
            "The estimate of the integral",
            found.value,
            {"That is the mean of f. Multiply by the interval's length.": found.value / high},
        ),
        Question(
            "Its standard error, with divisor n − 1 in the variance",
            found.mcse,
            {
                "That is the spread of one term. Divide by √n.": found.mcse * math.sqrt(n),
                "That has the divisor n in the variance. Use n − 1.": found.mcse * math.sqrt(1 - 1 / n),
            },
        ),
    ]
    statement = r"Estimate $\int_0^b x^2\,dx$ for $b = @b$, at the points $x = bu$ from these uniforms: @u."
    return written(numbers, statement, steps, questions)


def _drops(draw: Draw) -> Given:
    length, n = draw.decimal(0.4, 0.95), draw.whole(200, 2000)
    (hits,) = draw.values(Binomial(n, crossing_probability(length)), 1)
    return {"length": length, "n": n, "hits": int(hits)}


@kind(
    "Buffon's needle",
    "Monte Carlo",
    {
        "length": Input("Needle's length", 0.01, 1),
        "n": Input("Drops", 2, 10**9, whole=True),
        "hits": Input("Crossings", 1, 10**9, whole=True),
    },
    {"A thousand drops": {"length": 0.8, "n": 1000, "hits": 497}},
    _drops,
)
def needle(length: float, n: int, hits: int) -> Problem:
    if hits >= n:
        raise StatsError("The standard error needs some needles that miss. Give fewer crossings than drops.")
    p, share = crossing_probability(length), Simulated.share(hits, n)
    pi = 2 * length / share.value
    se = pi * share.mcse / share.value
    numbers = {"l": length, "n": n, "hits": hits, "p": p, "share": share.value, "mcse": share.mcse}
    steps = [
        Step(
            "The chance of a crossing",
            r"At angle $\phi$ to the lines the needle spans $l\sin\phi$ of a gap. Over all angles that "
            r"averages $p = 2l/\pi$.",
            "$p = @p$",
        ),
        Step(
            "The share that crossed",
            r"$\hat p$ has standard error $\sqrt{\hat p(1-\hat p)/n}$.",
            r"$@hits/@n = @share$, with error $@mcse$.",
        ),
        Step("The estimate of π", r"$\hat\pi = 2l/\hat p$", "$@pi$"),
        Step("Its standard error", r"To first order, $\hat\pi$ has the relative error of $\hat p$.", "$@se$"),
    ]
    questions = [
        Question("The exact chance of a crossing", p, {"A factor of 2 is missing.": p / 2}),
        Question("The estimate of π", pi, {"That leaves out the needle's length.": pi / length}),
        Question("Its standard error", se, {"That is the error of the share, not of π.": share.mcse}),
    ]
    statement = (
        "A needle of length $l = @l$ is dropped $n = @n$ times on lines one unit apart. It crosses a line "
        "$@hits$ times."
    )
    return written(numbers | {"pi": pi, "se": se}, statement, steps, questions)


@kind(
    "A game of tennis",
    "Games",
    {"p": Input("A's chance of a point on serve", 0.01, 0.99), "r": Input("B's chance on serve", 0.01, 0.99)},
    {"Six points in ten": {"p": 0.6, "r": 0.55}},
    lambda draw: {"p": draw.decimal(0.52, 0.78, 3), "r": draw.decimal(0.52, 0.78, 3)},
)
def tennis(p: float, r: float) -> Problem:
    hold, other = tennis_game(p).p_win, tennis_game(r).p_win
    six = Binomial(6, p)
    early, level = float(six.sf(3)), float(six.pdf(3))
    deuce = p**2 / (p**2 + (1 - p) ** 2)
    numbers = {"p": p, "r": r, "early": early, "level": level, "deuce": deuce, "hold": hold, "other": other}
    steps = [
        Step(
            "From deuce",
            "Two points either settle the game or bring back deuce. With $q = 1-p$, the server wins from "
            "there with chance $d = p^2/(p^2+q^2)$.",
            "$d = @deuce$",
        ),
        Step("Before deuce", "The server wins to love, 15 or 30 with chance $p^4(1+4q+10q^2)$.", "$@early$"),
        Step(
            "The game",
            "Deuce is reached with chance $20p^3q^3$. Add that route to the early wins.",
            r"$@early + @level \times @deuce = @hold$",
        ),
        Step(
            "Two games",
            "B's serve is worked in the same way. A wins both games by holding and then breaking.",
            r"$@hold \times (1-@other) = @both$",
        ),
    ]
    both = hold * (1 - other)
    questions = [
        Question(
            "A's chance of winning from deuce, on serve", deuce, {"That ignores returns to deuce.": p**2}
        ),
        Question("A's chance of holding serve", hold, {"That leaves out the games that reach deuce.": early}),
        Question("A's chance of winning both games", both, {"That has B holding serve.": hold * other}),
    ]
    statement = (
        "A serves one game of tennis, winning each point with chance $p = @p$. Then B serves one, winning "
        "each point with chance $@r$. Points are independent."
    )
    return written(numbers | {"both": both}, statement, steps, questions)


def _call(draw: Draw) -> Given:
    spot = draw.whole(40, 160)
    terms = {"rate": draw.decimal(0.02, 0.08), "volatility": draw.decimal(0.15, 0.45)}
    return {"spot": spot, "strike": spot + draw.whole(-4, 4)} | terms


@kind(
    "An option on a one-step tree",
    "Games",
    {
        "spot": Input("Share price", 1, 10_000),
        "strike": Input("Strike", 1, 10_000),
        "rate": Input("Interest rate r", 0, 0.2),
        "volatility": Input("Volatility σ", 0.01, 1),
    },
    {"At the money": {"spot": 100, "strike": 100, "rate": 0.05, "volatility": 0.2}},
    _call,
)
def option(spot: float, strike: float, rate: float, volatility: float) -> Problem:
    call = Option("call", spot, strike, rate, volatility, 1)
    tree, price = binomial_tree(call, 1), tree_price(call, 1)
    ends = tree.price_at(np.array([1, -1]))
    gain, rest = call.payoff(ends)
    numbers = {
        "S": spot,
        "K": strike,
        "r": rate,
        "s": volatility,
        "up": ends[0],
        "down": ends[1],
        "q": tree.q,
    }
    numbers |= {"gain": gain, "rest": rest, "price": price, "limit": black_scholes(call)}
    steps = [
        Step(
            "The two ends",
            r"The call pays the share's excess over the strike, if there is any.",
            "At $@up$ it pays $@gain$, and at $@down$ it pays $@rest$.",
        ),
        Step(
            "The pricing chance",
            r"Choose the chance $q$ of a rise so that the share grows like money in the bank: $q = "
            r"(e^r - d)/(u - d)$.",
            "$q = @q$",
        ),
        Step(
            "The price",
            "Average the payoffs with that chance, and discount.",
            r"$e^{-@r}\{@q \times @gain + (1-@q) \times @rest\} = @price$",
        ),
        Step("Many steps", "With ever shorter steps, the price tends to Black and Scholes's.", "$@limit$"),
    ]
    questions = [
        Question("The risk-neutral chance of a rise", tree.q, {"That is the chance of a fall.": 1 - tree.q}),
        Question(
            "The price of the call",
            price,
            {
                "That has not been discounted.": price / call.discount,
                "That gives each end a chance of ½. Use q.": call.discount * (gain + rest) / 2,
            },
        ),
    ]
    statement = (
        "A share costs $@S$. In a year its price will be multiplied by $u = e^{@s}$ or by $d = 1/u$, while "
        "money grows by $e^r$, with $r = @r$. A call gives the right to buy it then for $@K$."
    )
    return written(numbers, statement, steps, questions)
