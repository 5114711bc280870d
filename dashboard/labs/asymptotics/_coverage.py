"""What the parts of the coverage study share: their controls, and their sentences."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.labs.asymptotics._studies import TITLES
from dashboard.shell.costs import study_seconds
from dashboard.shell.counts import pick_count
from dashboard.shell.lab import Keys, Settings
from dashboard.shell.models import INTERVALS, law_settings, pick_known, pick_law, pick_level, pick_methods
from dashboard.shell.text import number, table
from dashboard.shell.trust import AS_IN_THE_DATA, NOT_CENSORED, censoring_of_the_fit
from stats_core import Censoring, Method, Simulated
from stats_core.families import Binomial, Cauchy, Exponential, Family, Gamma, Normal, Uniform, Weibull
from stats_core.generators import Source

SIZES = [5, 10, 25, 100]
_AT_A_FIXED_TIME = "At a fixed time"
_USUAL = ["Wald", "Profile"]


def study_controls(key: Keys, *, one_size: bool = True) -> Settings:
    truth = pick_law(key, Normal)
    size = {"n": _size(key)} if one_size else {}
    chosen, more = st.container(gap="xsmall"), st.expander("More")
    with more:
        reps = pick_count("Samples", [200, 500, 2000, 10_000, 100_000], 2000, key("reps"))
        level, known, censoring = pick_level(key), pick_known(key, type(truth)), _censoring(key, truth)
    with chosen:
        methods = pick_methods(key, INTERVALS, _USUAL, type(truth), known, censored=censoring is not None)
    study = {"truth": truth, "methods": list(methods.values()), "reps": reps, "level": level}
    return study | size | {"known": known, "censoring": censoring}


def _size(key: Keys) -> int:
    if st.session_state[key.of("typed")]:
        return st.number_input("Sample size n", 1, 2_000_000_000, 10, **key("n-typed"))
    return st.slider("Sample size n", 2, 120, 8, **key("n"))


def _censoring(key: Keys, truth: Family) -> Censoring | None:
    if truth.discrete:
        return None
    kind = st.selectbox("Censoring", [NOT_CENSORED, _AT_A_FIXED_TIME, AS_IN_THE_DATA], **key("censoring"))
    if kind == _AT_A_FIXED_TIME:
        share = st.slider("Still running then (%)", 5, 90, 50, step=5, **key("censored")) / 100
        return Censoring((float(truth.quantile(1 - share)),))
    return censoring_of_the_fit() if kind == AS_IN_THE_DATA else None


def _case(law: Family, n: int, methods: Sequence[str] = _USUAL, **more: object) -> Settings:
    usual = {"n": n, "methods": list(methods), "reps": "2,000", "censoring": NOT_CENSORED}
    return law_settings(law) | usual | more


PRESETS = {
    "A small sample": _case(Normal(0, 1), 8),
    "A large sample keeps the promise": _case(Normal(0, 1), 120),
    "A skewed estimate": _case(Gamma(2.5, 1.5), 10),
    "Wald fails for a proportion": _case(Binomial(10, 0.9), 2, ["Wald", "Score", "Exact", "Jeffreys"]),
    "The normal, exactly": _case(Normal(0, 1), 5, ["Wald", "Profile", "Exact"]),
    "Heavy tails": _case(Cauchy(0, 1), 8),
    "An endpoint": _case(Uniform(0, 1), 10, ["Profile", "Exact"]),
    "Most units still running": _case(Weibull(1.5, 2), 30, censoring=_AT_A_FIXED_TIME, censored=80)
    | {"show-shape-scale": "scale"},
    "The bootstrap": _case(
        Exponential(1), 10, ["Profile", "Bootstrap percentile", "Bootstrap BCa"], reps="200"
    ),
}


def distinct(column: pl.Series) -> list[str]:
    return column.unique(maintain_order=True).to_list()


class Record(NamedTuple):
    """How one interval did, for one parameter at one n."""

    measures: dict[str, Simulated | None]
    used: int
    failed: int
    exact: float | None


def records(summary: pl.DataFrame, exact: pl.DataFrame | None, n: int) -> dict[tuple[str, str], Record]:
    """By the method's title and the parameter."""
    known = {(size, *key): value for size, *key, value in (() if exact is None else exact.rows())}
    measures: dict[tuple[str, str], dict[str, Simulated | None]] = {}
    found = {}
    for size, method, name, measure, value, mcse, used, failed in summary.rows():
        if size == n:
            own = measures.setdefault((method, name), {})
            own[measure] = None if value is None else Simulated(value, mcse or 0)
            if measure == "coverage":
                found[TITLES[method], name] = Record(own, used, failed, known.get((n, method, name)))
    return found


def judged(record: Record, level: float) -> str:
    """Such as 'covers 92.2% ± 0.6%, short of the promised 95%'."""
    if (coverage := record.measures["coverage"]) is None:
        return "could not be computed for any sample"
    covers = f"covers **{coverage:%}**" + f" of the {record.used:,} times that it exists" * bool(
        record.failed
    )
    if record.exact is not None:
        gap = round(record.exact - level, 4)
        verdict = "short of" if gap < 0 else "above" if gap else "which is"
        return f"{covers} (exactly {record.exact:.2%}, {verdict} the promised {level:.0%})"
    # The error is that of an interval that keeps its promise. A coverage of 100% has none of its own.
    gap = -Simulated.share(level * record.used, record.used).errors_from(coverage.value)
    side = "short of" if gap < 0 else "above"
    verdict = side if abs(gap) > 3.5 else f"perhaps {side}" if abs(gap) > 2 else "within chance of"
    return f"{covers}, {verdict} the promised {level:.0%}"


def show_records(found: dict[tuple[str, str], Record], parameter: str | None = None) -> None:
    """A row for each method and parameter. No failed replication goes uncounted."""
    exact, failed = any(r.exact is not None for r in found.values()), any(r.failed for r in found.values())
    table(
        {"Interval": f"{method}, {name}", "Covers": _share(record.measures["coverage"])}
        | ({"Exactly": "" if record.exact is None else f"{record.exact:.2%}"} if exact else {})
        | {
            "Falls below": _share(record.measures["too_low"]),
            "Falls above": _share(record.measures["too_high"]),
            "Mean finite width": number(width.value if (width := record.measures["width"]) else None, 3),
        }
        | ({"No interval": f"{record.failed:,}"} if failed else {})
        for (method, name), record in found.items()
        if parameter in (None, name)
    )


def _share(share: Simulated | None) -> str:
    return "none" if share is None else f"{share:%}"


def seconds(
    truth: Family,
    methods: Sequence[Method],
    reps: int,
    censoring: Censoring | None,
    rng: Source,
    n: int | None = None,
) -> float:
    sizes, censored = SIZES if n is None else [n], censoring is not None
    return sum(study_seconds(truth, methods, size, reps, rng, censored=censored) for size in sizes)


MATHEMATICS = r"""
An interval's **coverage** is the share of samples whose interval holds the true value. From $R$ replications
its Monte Carlo error is $\sqrt{c(1-c)/R}$. Every method sees the same samples, and a sample that gives no
interval is counted apart. Where a sum over counts or a pivot's law gives the coverage exactly, that is shown.

| Interval | The values of $\theta$ with |
|---|---|
| Wald | $\lvert\theta - \hat\theta\rvert \le z/\sqrt{J}$, for the observed information $J$ |
| Profile | $2\{\ell(\hat\theta) - \ell_p(\theta)\} \le z^2$, the other parameters at their best |
| Score | a score $\ell'(\theta)$ within $z$ of its standard deviations of 0 |
| Exact | both tail probabilities of the data above $\alpha/2$ |
| Jeffreys | neither tail of the posterior below $\alpha/2$, under the prior $\sqrt{I(\theta)}$ |
| Bootstrap | a rank in the middle of 500 refitted resamples; BCa corrects the ranks for bias and skew |

The exact interval keeps its promise at every $n$, and for normal, lognormal and exponential data Jeffreys' is
the same interval. The others do so only in the limit, for regular models.
"""
