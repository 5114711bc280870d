"""A million rows: judged and accounted for here, and read by polars after being told the format."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from benchmarks.harness import Race
from stats_core.arrays import Floats
from stats_core.data import read_table

ROWS = 10**6


def races() -> Iterator[Race]:
    rng = np.random.default_rng(1)
    table = pl.DataFrame(
        {
            "id": np.arange(1, ROWS + 1),
            "supplier": rng.choice(["Acme", "Müller", "Birch Ltd"], ROWS),
            "amount": rng.lognormal(6, 2, ROWS).round(2),
            "hours": rng.weibull(1.5, ROWS).round(4),
            "failed": rng.integers(0, 2, ROWS),
        }
    )
    grouped = pl.Series([f"{amount:,.2f}" for amount in table["amount"]])
    dollars = table.with_columns(amount="$" + grouped)
    euros = table.with_columns(amount=grouped.str.replace_many({",": ".", ".": ","}) + " €")
    yield _race("plain", table.write_csv(), ",", "")
    yield _race('quoted "$1,480.25"', dollars.write_csv(), ",", "[$,]")
    yield _race("semicolons and 1.480,25 €", euros.write_csv(separator=";", decimal_comma=True), ";", "[. €]")


def _race(kind: str, text: str, separator: str, unwanted: str) -> Race:
    data = text.encode()

    def by_hand() -> pl.Series:
        amounts = pl.read_csv(data, separator=separator, decimal_comma=separator == ";")["amount"]
        if unwanted:
            amounts = amounts.str.replace_all(unwanted, "").str.replace(",", ".").cast(pl.Float64)
        return amounts

    def ours() -> Floats:
        return read_table(data).column("amount").values

    assert np.array_equal(ours(), by_hand())
    return Race(f"CSV of 10⁶ rows and 5 columns: {kind}", ours, "polars, told the format", by_hand, 0.03)
