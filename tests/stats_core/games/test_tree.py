import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats

from stats_core import Simulated, StatsError
from stats_core.games import (
    NODES,
    PATHS,
    PRICES,
    Option,
    binomial_tree,
    black_scholes,
    discounted_payoffs,
    end_prices,
    payoff_spread,
    tree_nodes,
    tree_paths,
    tree_price,
    tree_prices,
)
from stats_core.tallies import running_mean

PUT = Option("put", spot=100, strike=100, rate=0.05, volatility=0.2, years=1)
CALM = Option("call", spot=50, strike=54, rate=0.08, volatility=0.02, years=1)
OPTIONS = st.builds(
    Option,
    st.sampled_from(["call", "put"]),
    st.floats(10, 200),
    st.floats(10, 200),
    st.floats(-0.05, 0.2),
    st.floats(0.02, 1),
    st.floats(0.1, 5),
)


def textbook(option, steps, american):
    """Backward induction over every node: the values at each step, from now to the end."""
    dt = option.years / steps
    u, growth = math.exp(option.volatility * math.sqrt(dt)), math.exp(option.rate * dt)
    q, sign = (growth - 1 / u) / (u - 1 / u), 1 if option.kind == "call" else -1

    def payoff(step):
        return np.maximum(sign * (option.spot * u ** np.arange(-step, step + 1, 2) - option.strike), 0)

    layers = [payoff(steps)]
    for step in reversed(range(steps)):
        waiting = (q * layers[-1][1:] + (1 - q) * layers[-1][:-1]) / growth
        layers.append(np.maximum(waiting, payoff(step)) if american else waiting)
    return layers[::-1]


def test_prices_match_extended_precision(reference):
    for case in reference["options"]:
        call, put = Option("call", *case["terms"]), Option("put", *case["terms"])
        assert {"call": black_scholes(call), "put": black_scholes(put)} == pytest.approx(
            case["black_scholes"]
        )
        for steps, exact in case["trees"].items():
            n = int(steps)
            ours = {"q": binomial_tree(put, n).q, "american_put": tree_price(put, n, american=True)}
            ours |= {"european_call": tree_price(call, n), "european_put": tree_price(put, n)}
            assert ours == pytest.approx(exact, rel=1e-10)


@given(OPTIONS, st.integers(1, 500), st.booleans())
def test_the_trimmed_tree_and_the_discrete_formula_match_the_whole_tree(option, steps, american):
    assume(steps >= option.least_steps)
    exact = textbook(option, steps, american)[0].item()
    assert tree_price(option, steps, american=american) == pytest.approx(exact, rel=1e-9, abs=1e-9)


@given(OPTIONS, st.integers(1, 64), st.booleans())
def test_every_drawn_node_has_its_value(option, steps, american):
    assume(steps >= option.least_steps)
    nodes, exact = tree_nodes(option, steps, american=american), textbook(option, steps, american)
    assert nodes.schema == NODES
    assert np.allclose(nodes["value"], np.concatenate(exact), rtol=1e-9, atol=1e-9)


def test_the_exercise_region():
    def early(option, steps):
        nodes = tree_nodes(option, steps, american=True).filter("exercise")
        return [(step, ups) for step, ups in nodes["step", "ups"].rows() if step < steps]

    assert early(PUT, 2) == [(1, 0)]  # It pays 13.19 there, against 10.72 for waiting.
    assert not early(replace(PUT, kind="call"), 40)
    assert not early(replace(PUT, rate=0), 40)
    assert early(replace(PUT, kind="call", rate=-0.05), 40)


def test_arbitrage_is_refused_with_the_least_steps_that_work():
    for steps in (4, 16):
        with pytest.raises(StatsError, match=r"arbitrage.* at least 17 steps"):
            tree_price(CALM, steps)
    assert 0 < binomial_tree(CALM, 17).q < 1
    assert tree_price(CALM, 200) == pytest.approx(0.463276072378, rel=1e-10)
    assert black_scholes(CALM) == pytest.approx(0.478778401561, rel=1e-10)
    prices = tree_prices(CALM, 20)
    assert prices.schema == PRICES and prices["steps"].to_list() == [17, 18, 19, 20]
    with pytest.raises(StatsError, match=r"share never does worse.* at least 17 steps"):
        tree_price(replace(CALM, rate=-0.08), 16)


def test_the_tree_tends_to_black_scholes():
    assert tree_price(PUT, 100_000) == pytest.approx(5.573526022256968, abs=1e-4)


@pytest.mark.parametrize(
    "change", [{"kind": "swap"}, {"spot": 0}, {"years": np.nan}, {"volatility": 20}, {"rate": np.nan}]
)
def test_an_impossible_option_is_refused(change):
    with pytest.raises(StatsError, match=next(iter(change))):
        replace(PUT, **change)


def test_the_error_of_a_simulated_price_covers(covers):
    prices = [Simulated.mean(discounted_payoffs(PUT, 1000, rng=seed)) for seed in range(1000)]
    assert covers(prices, 5.573526022256968)
    assert not covers(prices, 5.573526022256968 * math.exp(0.05))


def test_far_out_of_the_money_the_error_needs_the_exact_spread(covers):
    """Error bars that cover 95% fall short of 360 in 400 under once in 10,000."""
    call = replace(PUT, kind="call", strike=170)
    spread, exact = payoff_spread(call), black_scholes(call)
    runs = [discounted_payoffs(call, int(spread.skewness**2 / 2), rng=seed) for seed in range(400)]
    assert not covers([Simulated.mean(payoffs) for payoffs in runs], exact)
    bands = [running_mean(payoffs, spread=spread).select("low", "high").row(-1) for payoffs in runs]
    assert sum(low <= exact <= high for low, high in bands) >= 360


def test_exact_spreads():
    share = replace(PUT, kind="call", strike=1e-9, volatility=0.8)
    law = stats.lognorm(0.8, scale=100 * math.exp(-0.32))
    assert payoff_spread(share) == pytest.approx((law.std(), law.stats("s")))
    tree, ups = binomial_tree(share, 12), np.arange(13)
    ends = stats.rv_discrete(values=(np.exp(tree.jump * (2 * ups - 12)), stats.binom.pmf(ups, 12, tree.q)))
    assert tree.end_spread == pytest.approx((100 * ends.std(), ends.stats(moments="s")))


def test_end_prices_follow_the_tree_and_tend_to_the_lognormal(source, fits):
    ends, q = end_prices(PUT, 3, 50_000, rng=source), 0.5437765963610326
    assert fits(ends.bars["count"], stats.binom.pmf(range(4), 3, q))
    assert not fits(ends.bars["count"], stats.binom.pmf(range(4), 3, 0.5))
    limit = stats.lognorm(0.2, scale=100 * math.exp(0.03))
    assert ends.lognormal["y"].to_numpy() == pytest.approx(limit.pdf(ends.lognormal["x"]))
    # The largest jump of a binomial cdf is about √(2/πn), and a continuous cdf can at best halve it.
    assert end_prices(PUT, 2500, 1, rng=1).distance == pytest.approx((2 * math.pi * 2500) ** -0.5, rel=0.01)


def test_the_error_of_the_mean_end_price_covers(covers):
    assert covers([end_prices(PUT, 30, 500, rng=seed).mean for seed in range(400)], 100 * math.exp(0.05))


def test_paths_move_one_node_a_step(source, fits):
    paths, q = tree_paths(PUT, 10, 5000, rng=source), 0.5237949309104093
    moves = np.diff(np.log(paths["price"].to_numpy().reshape(5000, 11)))
    assert paths.schema == PATHS
    assert np.allclose(abs(moves), 0.2 / math.sqrt(10))
    assert fits([(moves > 0).sum(), (moves < 0).sum()], [q, 1 - q])
