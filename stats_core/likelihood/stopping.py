"""The same tosses under two stopping rules: proportional likelihoods, and different p-values."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from stats_core.arrays import proper_fraction, whole_number
from stats_core.families import Binomial, NegativeBinomial
from stats_core.frames import frame

RULE_LIKELIHOODS = pl.Schema({"rule": pl.String, "p": pl.Float64, "likelihood": pl.Float64})
RULE_OUTCOMES = pl.Schema({"rule": pl.String, "heads": pl.Int64, "chance": pl.Float64, "extreme": pl.Boolean})
FIXED_TOSSES, FIXED_TAILS = "tosses fixed", "tails fixed"


@dataclass(frozen=True)
class StoppingRules:
    likelihoods: pl.DataFrame
    """RULE_LIKELIHOODS."""
    outcomes: pl.DataFrame
    """RULE_OUTCOMES: the law of the heads under the null. Extreme means at least as many as were seen."""
    p_values: dict[str, float]
    estimate: float
    ratio: float
    """Of the first likelihood to the second, at every p."""


def stopping_rules(heads: int, tails: int, null: float = 0.5) -> StoppingRules:
    """Toss heads + tails times, or until the last of those tails. The tests are of p = null against more."""
    heads, tails = whole_number(heads, "heads", 0, 500), whole_number(tails, "tails", 1, 500)

    def laws(p: float | np.ndarray) -> dict[str, Binomial | NegativeBinomial]:
        return {
            FIXED_TOSSES: Binomial(heads + tails, p),
            FIXED_TAILS: NegativeBinomial(tails, tails * p / (1 - p)),
        }

    p, nulls = np.linspace(0, 1, 201)[:-1], laws(proper_fraction(null, "null"))
    seen = np.arange(int(min(max(heads + tails, nulls[FIXED_TAILS].quantile(0.99)), 2 * (heads + tails))) + 2)
    return StoppingRules(
        pl.concat(
            frame(RULE_LIKELIHOODS, rule=rule, p=p, likelihood=law.pdf(heads))
            for rule, law in laws(p).items()
        ),
        pl.concat(
            frame(RULE_OUTCOMES, rule=rule, heads=seen, chance=law.pdf(seen), extreme=seen >= heads)
            for rule, law in nulls.items()
        ),
        {rule: float(law.sf(heads - 1)) for rule, law in nulls.items()},
        heads / (heads + tails),
        (heads + tails) / tails,
    )
