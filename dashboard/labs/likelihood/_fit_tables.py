"""A fit's frames as words and as rows of text, for the page and for the report."""

import polars as pl

from dashboard.shell.text import number
from stats_core import Fit, Simulated
from stats_core.inference.wording import figures_for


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
            "Δ": f"{row['delta_aic']:,.2f}",
            "Weight": f"{row['aic_weight']:.0%}",
            "BIC": f"{row['bic']:,.1f}",
            "Fit p": "" if row["p_value"] is None else f"{row['p_value']:.2g}",
        }
        | ({} if brief else {"Note": row["note"] or ""})
        for row in ranking.iter_rows(named=True)
    ]
