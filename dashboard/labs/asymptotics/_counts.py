"""What the labs on exact coverage share: the models of counts, and the intervals."""

from collections.abc import Sequence
from typing import NamedTuple

import streamlit as st

from dashboard.charts.palette import INTERVAL_COLOURS, TRUTH
from dashboard.shell.lab import Keys
from dashboard.shell.models import INTERVALS, pick_methods
from stats_core import Method
from stats_core.families import Binomial, Family, Geometric, Poisson

TITLE = "Exact coverage"
CLOSED = {title: method for title, method in INTERVALS.items() if not hasattr(method, "resamples")}
"""The intervals that the total alone decides."""
COLOURS = INTERVAL_COLOURS | {"promised": TRUTH}
MATHEMATICS = r"""
Each interval depends on the sample only through its total $T$, so no simulation is needed:

$$\text{coverage} = \sum_t P_\theta(T = t)\;\mathbf 1\{\text{low}(t) \le \theta \le \text{high}(t)\}.$$

| Interval | For a proportion | For a Poisson rate |
|---|---|---|
| Wald | $\hat p \pm z\sqrt{\hat p(1-\hat p)/n}$ | $\bar x \pm z\sqrt{\bar x/n}$ |
| Score | Wilson's: $n(\hat p - p)^2 \le z^2 p(1-p)$ | $n(\bar x - \lambda)^2 \le z^2\lambda$ |
| Profile | $2(\hat\ell - \ell) \le z^2$ | the same |
| Exact | Clopper–Pearson: neither binomial tail is below $\alpha/2$ | Garwood's, with Poisson tails |
| Jeffreys | equal tails of Beta$(t + \frac12,\, n - t + \frac12)$ | of Gamma$(t + \frac12,\, n)$ |

Coverage jumps whenever one total's interval gains or loses the truth. No interval for counts can sit on its
level everywhere: the "exact" one is only never below it.
"""


class Model(NamedTuple):
    family: type[Family]
    known: dict[str, float]
    parameter: str
    total: str
    span: tuple[float, float]
    usual: float

    @property
    def symbol(self) -> str:
        return self.family.parameters[self.parameter].symbol


MODELS = {
    "Proportion": Model(Binomial, {"trials": 1}, "p", "Successes", (0.001, 0.999), 0.2),
    "Poisson rate": Model(Poisson, {}, "rate", "Total count", (0.001, 2.0), 0.2),
    "Geometric chance": Model(Geometric, {}, "p", "Total failures", (0.2, 0.999), 0.8),
}


def pick_model(key: Keys) -> Model:
    return MODELS[st.selectbox("Estimate a", list(MODELS), **key("model"))]


def pick_truth(key: Keys, model: Model) -> Family:
    linked = key(f"{model.family.__name__.lower()}-{model.parameter}")
    value = st.number_input(f"True {model.symbol}", *model.span, model.usual, 0.01, "%g", **linked)
    return model.family(**model.known, **{model.parameter: value})


def pick_intervals(key: Keys, model: Model) -> list[Method]:
    return list(pick_methods(key, CLOSED, ["Wald", "Score", "Exact"], model.family).values())


def coverage_window(lowest: float, level: float) -> tuple[float, float]:
    """Deep enough to show the dips, but not so deep that a collapse flattens the rest."""
    return max(min(lowest, level) - 0.01, level - 0.25), 1.002


def terms_seconds(terms: float, methods: Sequence[Method]) -> float:
    return terms * (3e-7 + 8e-7 * len(methods))
