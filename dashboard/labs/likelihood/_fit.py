"""What the parts of 'Fit your data' share: the data, the family, and how estimates are written."""

import re

import polars as pl
import streamlit as st

from dashboard.shell.costs import fitting_seconds
from dashboard.shell.lab import Keys, Settings
from dashboard.shell.models import pick_family, pick_known_values, pick_level
from dashboard.shell.picker import pick_data
from dashboard.shell.text import number
from stats_core import Fit, Simulated
from stats_core.arrays import Bools, Floats
from stats_core.data import Example
from stats_core.families import FAMILIES, Family, Normal
from stats_core.inference.wording import figures_for

TITLE = "Fit your data"


def pick_model(key: Keys) -> Settings:
    """The data, family and known parameters. Each example remembers its own family."""
    data = pick_data(key, default="Air conditioning", censoring=True, counts=True)
    example: Example | None = data["example"]
    own = keys_for(key, example)
    suggested = next((family for family in FAMILIES if example and family.__name__ == example.family), Normal)
    family = pick_family(own, suggested)
    slot = st.container(gap="xsmall")
    with (more := st.expander("More", expanded=not all(p.estimable for p in family.parameters.values()))):
        known = pick_known_values(own, family, example.known if example else None)
    with slot:
        level = pick_level(key)
    return data | {"family": family, "known": known, "level": level, "slot": slot, "more": more}


def keys_for(key: Keys, example: Example | None) -> Keys:
    return key if example is None else Keys(key.of(re.sub(r"\W+", "-", example.title.lower())))


def refit_seconds(family: type[Family], values: Floats, censored: Bools | None, fits: float) -> float:
    return fitting_seconds(family, len(values), fits, censored=censored is not None)


def resampling_seconds(
    family: type[Family], values: Floats, censored: Bools | None, counts: Floats | None, resamples: int
) -> float:
    """Simulated measurements are drawn one by one, even where the data came as a table."""
    n = len(values) if counts is None else counts.sum()
    return fitting_seconds(
        family, min(n, 2000) if family.discrete else n, resamples, censored=censored is not None
    )


def observed(fit: Fit) -> str:
    if fit.n_censored:
        return f"{fit.n - fit.n_censored:,} failures and {fit.n_censored:,} censored values"
    return f"{fit.n:,} value{'s' * (fit.n != 1)}"


def written(row: dict[str, float | None], *, percent: bool = False) -> tuple[str, str]:
    """A row's estimate and its interval, with figures enough to tell them apart."""
    estimate, low, high = (
        None if (value := row[part]) is None else value * (100 if percent else 1)
        for part in ("estimate", "low", "high")
    )
    figures, unit = figures_for(estimate or 0, low, high, least=3 if percent else 4), "%" * percent
    limits = (
        "none"
        if low is None or high is None
        else f"{number(low, figures)}{unit} to {number(high, figures)}{unit}"
    )
    return number(estimate, figures) + unit * (estimate is not None), limits


def estimate_rows(intervals: pl.DataFrame, titles: dict[str, str]) -> list[dict[str, str]]:
    """A row for each parameter, with a column for each method in `titles`."""
    rows: dict[str, dict[str, str]] = {}
    for row in intervals.iter_rows(named=True):
        estimate, limits = written(row)
        usual = {"Parameter": row["parameter"], "Estimate": estimate, "Standard error": number(row["se"], 3)}
        rows.setdefault(row["parameter"], usual)[f"{row['level']:.0%} {titles[row['method']]}"] = limits
    return list(rows.values())


def remarks(intervals: pl.DataFrame, titles: dict[str, str]) -> list[str]:
    noted = intervals.drop_nulls("note").select("method", "parameter", "note")
    return [f"For the {name}'s {titles[method]}, {note}." for method, name, note in noted.rows()]


def case(title: str, family: type[Family]) -> Settings:
    """A preset: an example with a family."""
    return {"data": title, re.sub(r"\W+", "-", title.lower()) + ".family": family.title}


def pick_questions(key: Keys) -> Settings:
    """The model, a share whose quantile is wanted, and a value whose tail probability is."""
    model = pick_model(key)
    with model["slot"]:
        share = st.slider("Quantile (%)", 1, 99, 10, **key("share")) / 100
        linked = keys_for(key, model["example"])("below")
        below = st.number_input(
            "Share at or below", value=None, format="%.10g", placeholder="A value from the data", **linked
        )
    return model | {"share": share, "below": _middle(model["values"].value) if below is None else below}


def _middle(values: Floats) -> float:
    return float(values[len(values) // 2])


def pick_resamples(key: Keys) -> int:
    return st.slider("Resamples", 200, 10_000, 2000, step=200, **key("resamples"))


def pick_rivals(key: Keys, model: Settings) -> Settings:
    """Families of the same kind as the chosen one, which keeps its known parameters."""
    alike = {family.title: family for family in FAMILIES if family.discrete == model["family"].discrete}
    with model["more"]:
        linked = key("counts-rivals" if model["family"].discrete else "rivals")
        chosen = st.multiselect("Families to compare", list(alike), placeholder="All", **linked)
    return model | {
        "families": [alike[title] for title in chosen or alike],
        "told": {model["family"]: model["known"]},
    }


def comparing_seconds(
    families: list[type[Family]], values: Floats, censored: Bools | None, counts: Floats | None
) -> float:
    """A small sample usually passes the first test of fit. A large one is tested against every family."""
    tests = sum(resampling_seconds(family, values, censored, counts, 1000) for family in families)
    return tests * min(1, len(values) / 3000 + 0.02)


def prediction_rows(predictions: pl.DataFrame) -> list[dict[str, str]]:
    return [
        {"Quantity": row["quantity"], "Estimate": estimate, f"{row['level']:.0%} profile interval": limits}
        | ({"Note": row["note"] or ""} if predictions["note"].count() else {})
        for row in predictions.iter_rows(named=True)
        for estimate, limits in [written(row, percent=row["quantity"].startswith("P("))]
    ]


def test_rows(tests: pl.DataFrame) -> list[dict[str, str]]:
    return [
        {
            "Test": row["statistic"],
            "Statistic": number(row["value"], 3),
            "p-value": "none" if row["p_value"] is None else str(Simulated(row["p_value"], row["mcse"])),
            "Samples refitted": f"{row['used']:,}",
            "With no fit": f"{row['failed']:,}",
        }
        for row in tests.iter_rows(named=True)
    ]


def ranking_rows(ranking: pl.DataFrame, *, brief: bool = False) -> list[dict[str, str]]:
    return [
        {
            "Family": row["family"],
            "AIC": f"{row['aic']:,.2f}",
            "Δ": f"{row['delta_aic']:,.1f}",
            "Weight": f"{row['aic_weight']:.0%}",
            "BIC": f"{row['bic']:,.1f}",
            "Fit p": "" if row["p_value"] is None else f"{row['p_value']:.2g}",
        }
        | ({} if brief else {"Note": row["note"] or ""})
        for row in ranking.iter_rows(named=True)
    ]
