"""What the parts of the coverage study share: their controls, and their sentences."""

from collections.abc import Sequence

import polars as pl
import streamlit as st

from dashboard.shell.lab import Keys, Settings
from dashboard.shell.models import INTERVALS, law_settings, pick_known, pick_law, pick_level, pick_methods
from dashboard.shell.text import number, table
from dashboard.shell.trust import AS_IN_THE_DATA, NOT_CENSORED, censoring_of_the_fit
from stats_core import Censoring, Simulated
from stats_core.families import Binomial, Cauchy, Exponential, Family, Gamma, Normal, Uniform, Weibull
from stats_core.inference.methods import name_of

TITLES = {name_of(method): title for title, method in INTERVALS.items()}
TITLED = pl.col("method").replace(TITLES)
_AT_A_FIXED_TIME = "At a fixed time"
_USUAL = ["Wald", "Profile"]


def study_controls(key: Keys, *, one_size: bool = True) -> Settings:
    truth = pick_law(key, Normal)
    size = {"n": _size(key)} if one_size else {}
    chosen, more = st.container(gap="xsmall"), st.expander("More")
    with more:
        reps = st.select_slider("Replications", [200, 500, 2000, 10_000, 100_000], 2000, **key("reps"))
        level, known, censoring = pick_level(key), pick_known(key, type(truth)), _censoring(key, truth)
    with chosen:
        methods = pick_methods(key, INTERVALS, _USUAL, type(truth), known, censored=censoring is not None)
    study = {"truth": truth, "methods": list(methods.values()), "reps": reps, "level": level}
    return study | size | {"known": known, "censoring": censoring}


def _size(key: Keys) -> int:
    if st.session_state[key.of("typed")]:
        return st.number_input("Sample size n", 1, 2_000_000_000, 10, **key("n-typed"))
    return st.slider("Sample size n", 2, 200, 10, **key("n"))


def _censoring(key: Keys, truth: Family) -> Censoring | None:
    if truth.discrete:
        return None
    kind = st.selectbox("Censoring", [NOT_CENSORED, _AT_A_FIXED_TIME, AS_IN_THE_DATA], **key("censoring"))
    if kind == _AT_A_FIXED_TIME:
        share = st.slider("Still running then (%)", 5, 90, 50, step=5, **key("censored")) / 100
        return Censoring((float(truth.quantile(1 - share)),))
    return censoring_of_the_fit() if kind == AS_IN_THE_DATA else None


def _case(law: Family, n: int, methods: Sequence[str] = _USUAL, **more: object) -> Settings:
    usual = {"n": n, "methods": list(methods), "reps": 2000, "censoring": NOT_CENSORED}
    return law_settings(law) | usual | more


PRESETS = {
    "A small sample": _case(Normal(0, 1), 10),
    "A large sample keeps the promise": _case(Normal(0, 1), 200),
    "A skewed estimate": _case(Gamma(2.5, 1.5), 10),
    "Wald fails for a proportion": _case(Binomial(10, 0.9), 2, ["Wald", "Score", "Exact", "Jeffreys"]),
    "The normal, exactly": _case(Normal(0, 1), 5, ["Wald", "Profile", "Exact"]),
    "Heavy tails": _case(Cauchy(0, 1), 8),
    "An endpoint": _case(Uniform(0, 1), 10, ["Profile", "Exact"]),
    "Most units still running": _case(Weibull(1.5, 2), 30, censoring=_AT_A_FIXED_TIME, censored=80),
    "The bootstrap": _case(
        Exponential(1), 10, ["Profile", "Bootstrap percentile", "Bootstrap BCa"], reps=200
    ),
}


def distinct(column: pl.Series) -> list[str]:
    return column.unique(maintain_order=True).to_list()


def measured(summary: pl.DataFrame) -> dict[tuple[str, str], dict[str, Simulated | None]]:
    """One sample size's measures, by method and parameter."""
    found: dict[tuple[str, str], dict[str, Simulated | None]] = {}
    for row in summary.iter_rows(named=True):
        value = None if row["value"] is None else Simulated(row["value"], row["mcse"] or 0)
        found.setdefault((TITLES[row["method"]], row["parameter"]), {})[row["measure"]] = value
    return found


def judged(coverage: Simulated | None, level: float) -> str:
    """Such as 'covers 92.2% ± 0.6%, short of its promise'."""
    if coverage is None:
        return "could not be computed for any sample"
    gap = coverage.errors_from(level)
    verdict = "short of" if gap < -2 else "more than" if gap > 2 else "within chance of"
    return f"covers **{coverage:%}**, {verdict} the promised {level:.0%}"


def show_measures(summary: pl.DataFrame, parameter: str | None = None) -> None:
    """A row for each method and parameter. No failed replication goes uncounted."""
    failed = summary.filter(measure="coverage")["failed"]
    table(
        {
            "Interval": f"{method}, {name}",
            "Covers": _share(measures["coverage"]),
            "Falls below": _share(measures["too_low"]),
            "Falls above": _share(measures["too_high"]),
            "Mean finite width": number(measures["width"].value if measures["width"] else None, 3),
            "No interval": f"{lost:,}",
        }
        for ((method, name), measures), lost in zip(measured(summary).items(), failed, strict=True)
        if parameter in (None, name)
    )


def _share(share: Simulated | None) -> str:
    return "none" if share is None else f"{share:%}"


MATHEMATICS = r"""
An interval's **coverage** is the share of samples whose interval holds the true value. From $R$ replications
its Monte Carlo error is $\sqrt{c(1-c)/R}$. Every method sees the same samples, and a sample that gives no
interval is counted apart.

| Interval | The values of $\theta$ with |
|---|---|
| Wald | $\lvert\theta - \hat\theta\rvert \le z/\sqrt{J}$, for the observed information $J$ |
| Profile | $2\{\ell(\hat\theta) - \ell_p(\theta)\} \le z^2$, the other parameters at their best |
| Score | a score $\ell'(\theta)$ within $z$ of its standard deviations of 0 |
| Exact | both tail probabilities of the data above $\alpha/2$ |
| Jeffreys | neither tail of the posterior below $\alpha/2$, under the prior $\sqrt{I(\theta)}$ |
| Bootstrap | a rank in the middle of 500 refitted resamples; BCa corrects the ranks for bias and skew |

Only the exact interval keeps its promise at every $n$. The others do so in the limit, for regular models.
"""
