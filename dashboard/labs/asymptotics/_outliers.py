"""What the labs on robustness share."""

import streamlit as st

from dashboard.charts.palette import RIVALS
from dashboard.shell.lab import Keys
from stats_core.studies.robustness import STATISTICS

COLOURS = dict(zip(STATISTICS, RIVALS, strict=False))
MATHEMATICS = r"""
Suppose one of $n$ values is wrong by a large $\delta$.

| Statistic | Moves by | As $n$ grows | Share of bad values it can stand |
|---|---|---|---|
| Maximum or minimum | about $\delta$ | never recovers, if the law is bounded | none |
| Mean | $\delta/n$ | recovers | none |
| Trimmed mean | a bounded amount | recovers | a fifth |
| Median | at most one rank | recovers | just under half |

The extremes are the MLEs of a uniform's endpoints: the estimators with the fastest rate are the most fragile.
**A common slip** is to call the mean robust because it recovers. At any one $n$, $\delta/n$ has no bound.
"""


def pick_distance(key: Keys) -> int:
    about = "In standard deviations from the mean, or their stand-ins for a law that has none."
    return st.slider("Outlier's distance (sd)", -50, 50, 10, help=about, **key("distance"))
