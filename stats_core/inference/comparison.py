"""Families ranked by AIC on one set of data, with a check that the leaders fit at all."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import ArrayLike
from scipy.special import softmax

from stats_core.arrays import Floats, Numbers
from stats_core.errors import StatsError
from stats_core.families import FAMILIES, Family, Sample
from stats_core.families.likelihood import Known
from stats_core.families.parameters import COUNT
from stats_core.frames import frame
from stats_core.generators import Rng, Source, as_source
from stats_core.inference.cases import Case
from stats_core.inference.fit import Fit
from stats_core.inference.fitting import as_sample, fit
from stats_core.parallel import Progress

RANKING = pl.Schema(
    {"family": pl.String, "parameters": pl.Int64}
    | dict.fromkeys(["loglik", "aic", "delta_aic", "aic_weight", "bic", "bic_weight", "p_value"], pl.Float64)
    | {"note": pl.String}
)
LEFT_OUT = pl.Schema({"family": pl.String, "reason": pl.String})
CLOSE, REJECTED, FIRST_RESAMPLES = 2.0, 0.05, 99


@dataclass(frozen=True, repr=False)
class Comparison:
    fits: Mapping[str, Fit]
    """By the family's title, best first."""
    ranking: pl.DataFrame
    """RANKING. `p_value` tests the fit, down the list as far as the first family that is not rejected."""
    left_out: pl.DataFrame

    @property
    def leaders(self) -> list[str]:
        """The best family that is not rejected, and those within 2 of its AIC. Empty if none fits."""
        standing = self.ranking.filter(pl.col("p_value").fill_null(1) > REJECTED)
        return standing.filter(pl.col("delta_aic") < pl.col("delta_aic").min() + CLOSE)["family"].to_list()

    @property
    def verdict(self) -> str:
        lowest, leaders = self.ranking["family"][0], self.leaders
        if not leaders:
            return f"None of these fits: even {lowest}, the best by AIC, is rejected at the 5% level."
        passed_over = f"{lowest} is the best by AIC, but its fit is rejected. " * (lowest != leaders[0])
        if len(leaders) > 1:
            names = f"{', '.join(leaders[:-1])} and {leaders[-1]}"
            return f"{passed_over}{names} are too close to separate: their AICs are within {CLOSE:g}."
        tested = self.ranking.filter(family=leaders[0])["p_value"][0] is not None
        check = "its fit is not rejected" if tested else "its fit has not been tested"
        return f"{passed_over}{leaders[0]} is the best of {'the rest' if passed_over else 'these'}: {check}."

    def __repr__(self) -> str:
        with pl.Config(tbl_rows=-1, tbl_cols=-1, fmt_str_lengths=200):
            return f"{self.verdict}\n{self.ranking}\nLeft out:\n{self.left_out}"


def compare(
    values: ArrayLike,
    families: Sequence[type[Family]] | None = None,
    *,
    censored: ArrayLike | None = None,
    counts: ArrayLike | None = None,
    known: Mapping[type[Family], Known] | None = None,
    rows: ArrayLike | None = None,
    resamples: int = 500,
    rng: Rng = None,
    progress: Progress | None = None,
) -> Comparison:
    """Fit and rank the families, which must be all densities or all laws of counts.

    By default they are the laws of counts for whole numbers with a median under 30, and the densities
    otherwise. `known` gives a family's known parameters. `resamples=0` skips the tests of fit.
    """
    sample, source = as_sample(values, censored, counts), as_source(rng)
    families, reasons = _candidates(families, sample)
    fits = []
    for family in families:
        try:
            told = (known or {}).get(family)
            fits.append(fit(family, values, censored=censored, counts=counts, known=told, rows=rows))
        except StatsError as refusal:
            reasons[family.title] = str(refusal)
    if not fits:
        raise StatsError(f"None of these families can be fitted. {reasons[families[0].title]}")
    fits.sort(key=_criterion)

    p_values: list[float | None] = []
    for one in fits if resamples else ():
        p_values.append(p := _p_value(one, resamples, source, progress))
        if p is None or p > REJECTED:
            break
    aic, criterion, bic = np.array([(one.aic, _criterion(one), one.bic) for one in fits]).T
    ranking = frame(
        RANKING,
        family=[one.family.title for one in fits],
        parameters=[len(one.fits.free) for one in fits],
        loglik=[one.loglik for one in fits],
        aic=aic,
        delta_aic=criterion - criterion[0],
        aic_weight=_weights(criterion),
        bic=bic,
        bic_weight=_weights(bic),
        p_value=p_values + [None] * (len(fits) - len(p_values)),
        note=[_note(one) for one in fits],
    )
    left_out = pl.DataFrame([list(reasons), list(reasons.values())], LEFT_OUT, orient="col")
    return Comparison({one.family.title: one for one in fits}, ranking, left_out)


def _candidates(
    families: Sequence[type[Family]] | None, sample: Sample
) -> tuple[Sequence[type[Family]], dict[str, str]]:
    """The families to fit, and why each other is left out."""
    if families is not None:
        if len({family.discrete for family in families}) != 1:
            raise StatsError(
                "Give densities or laws of counts, but not both: their likelihoods cannot be compared."
            )
        return list(dict.fromkeys(families)), {}
    whole = sample.censored is None and COUNT.contains(sample.x).all()
    discrete = bool(whole and sample.quantiles(0.5)[0].item() < 30)
    kind = "counts" if discrete else "measurements"
    reason = f"The values were taken as {kind}, and a density cannot be ranked against a probability mass."
    others = {family.title: reason for family in FAMILIES if family.discrete != discrete}
    return [family for family in FAMILIES if family.discrete == discrete], others


def _p_value(one: Fit, resamples: int, source: Source, progress: Progress | None) -> float | None:
    """A fit worse than all of the first 99 simulated ones is rejected without more."""
    test = one.goodness_of_fit(min(resamples, FIRST_RESAMPLES), rng=source, progress=progress)
    if resamples > FIRST_RESAMPLES and (test["p_value"][0] or 0) > 1 / (1 + FIRST_RESAMPLES):
        test = one.goodness_of_fit(resamples, rng=source, progress=progress)
    p_value: float | None = test["p_value"][0]
    return p_value


def _criterion(one: Fit) -> float:
    """Estimating an endpoint raises 2 log L by χ² with 2 degrees of freedom, so it is charged twice."""
    return one.aic + 2 * len(one.fits.endpoints)


def _weights(criterion: Floats) -> Numbers:
    return softmax(-criterion / 2)


def _note(one: Fit) -> str | None:
    if one.fits.endpoints:
        return "an estimated endpoint counts as two parameters in the ranking"
    return None if one.case is Case.ORDINARY else one.case.meaning
