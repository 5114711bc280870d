"""How often a credible interval covers: at each true value, and on average over its prior."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from stats_core.arrays import proper_fraction, whole_number
from stats_core.estimation.bayes import CONJUGATES, Credible, confidence_for
from stats_core.families import Family
from stats_core.families.likelihood import Known
from stats_core.frames import frame
from stats_core.generators import Rng, as_source
from stats_core.inference.draws import chunks_of, draw_samples
from stats_core.inference.fits import Fits, checked_known
from stats_core.inference.methods import require
from stats_core.simulated import Simulated

COVERED = pl.Schema({"method": pl.String, "truth": pl.Float64, "coverage": pl.Float64, "mcse": pl.Float64})
_SHARES = np.sin(np.linspace(0.07, np.pi / 2 - 0.07, 21)) ** 2
"""The prior's quantiles at which coverage is found, crowded into its tails."""
_FROM_PRIOR = 4


@dataclass(frozen=True)
class Credibility:
    by_truth: pl.DataFrame
    """COVERED, for the 'credible' and the 'confidence' interval."""
    credible: Simulated
    """Coverage when the truth is drawn from the prior. Its exact value is the level."""
    confidence: Simulated


@np.errstate(all="ignore")
def credibility(
    family: type[Family],
    prior: Family,
    *,
    n: int,
    reps: int,
    known: Known | None = None,
    level: float = 0.95,
    rng: Rng = None,
) -> Credibility:
    """`reps` samples at each of 21 true values, and four times as many with truths drawn from the prior."""
    n, reps, level = whole_number(n, "n"), whole_number(reps, "reps", most=10**6), proper_fraction(level)
    known, source = checked_known(family, known), as_source(rng)
    methods = Credible(prior), confidence_for(family, known)
    require(methods[0], family, known, censored=False)
    name, fixed = CONJUGATES[family].parameter, prior.quantile(_SHARES)
    truths, parts = np.r_[fixed.repeat(reps), prior.sample(_FROM_PRIOR * reps, source)], []
    for chunk in chunks_of(n, len(truths)):
        truth = truths[chunk]
        fits = Fits(family, draw_samples(family(**known, **{name: truth}), n, len(truth), source), known)
        answers = [method(fits, level)[name] for method in methods]
        parts.append([(answer.low <= truth) & (truth <= answer.high) for answer in answers])
    hits = np.hstack(parts).reshape(2, -1, reps).sum(2)
    share = hits[:, : len(fixed)].ravel() / reps
    by_truth = frame(
        COVERED,
        method=np.repeat(["credible", "confidence"], len(fixed)),
        truth=np.tile(fixed, 2),
        coverage=share,
        mcse=np.sqrt(share * (1 - share) / reps),
    )
    averages = (Simulated.share(total, _FROM_PRIOR * reps) for total in hits[:, len(fixed) :].sum(1))
    return Credibility(by_truth, *averages)
