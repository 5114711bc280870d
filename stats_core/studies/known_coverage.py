"""The exact coverage that belongs beside a simulated one, for the models in which it is known."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np
import polars as pl

from stats_core.arrays import Numbers, proper_fraction, whole_number
from stats_core.families import Exponential, Family, Gamma, Lognormal, Normal, Sample, StudentT
from stats_core.frames import frame
from stats_core.inference.exact import exact, jeffreys
from stats_core.inference.fits import Fits, checked_known
from stats_core.inference.methods import Method, name_of, require
from stats_core.inference.profile import profile
from stats_core.inference.score import score
from stats_core.inference.wald import wald
from stats_core.studies.coverage import ENUMERABLE, coverage_table

KNOWN_COVERAGE = pl.Schema({"n": pl.Int64, "method": pl.String, "parameter": pl.String, "exact": pl.Float64})
_EQUIVARIANT = (wald, profile, score, exact, jeffreys)
_STANDARD = {Normal: [-1.0, 1.0], Lognormal: np.exp([-1, 1]), Exponential: [0.5, 1.5]}
"""Two values that, taken equally often, give a location of 0 and a scale of 1."""
_MOST_VARIANCE = 1e5
"""Of a total of counts. Beyond it the sum has too many terms to be had in passing."""


def known_coverage(
    truth: Family,
    methods: Sequence[Method],
    *,
    n: int | Sequence[int],
    level: float = 0.95,
    known: Collection[str] = (),
) -> pl.DataFrame:
    """A row for each n, method and parameter whose coverage needs no simulation (KNOWN_COVERAGE)."""
    sizes = np.array([whole_number(size, "n") for size in np.atleast_1d(n).tolist()])
    rows = [
        frame(KNOWN_COVERAGE, n=sizes, method=name_of(method), parameter=name, exact=chance)
        for method, name, chance in _chances(truth, methods, sizes, proper_fraction(level), known)
    ]
    return pl.concat([KNOWN_COVERAGE.to_frame(), *rows]).drop_nulls()


def _chances(
    truth: Family, methods: Sequence[Method], n: Numbers, level: float, known: Collection[str]
) -> Iterator[tuple[Method, str, Numbers]]:
    family, served = type(truth), [method for method in methods if method in _EQUIVARIANT]
    if served and family in ENUMERABLE and n.max() * truth.variance < _MOST_VARIANCE:
        chances = coverage_table(truth, served, n=n, level=level)["coverage"].to_numpy()
        for method, chance in zip(served, chances.reshape(len(served), -1), strict=True):
            yield method, list(truth.parameters)[-1], chance
    elif family in _STANDARD:
        # These intervals move with the data's location and scale, so one sample's limits bound a pivot.
        standard = family(*(0, 1)[-len(family.parameters) :])
        told = checked_known(family, {name: float(standard.values.get(name, 0)) for name in known})
        values = np.tile(np.c_[_STANDARD[family]], len(n))
        fits = Fits(family, Sample(values, np.tile(n / 2, (2, 1))), told)
        for method in served:
            require(method, family, told, censored=False)
            for name, answer in method(fits, level).items():
                assert answer.low is not None and answer.high is not None
                yield (
                    method,
                    name,
                    np.diff(_pivot_cdf(fits, name, n, np.array([answer.low, answer.high])), axis=0)[0],
                )


@np.errstate(all="ignore")
def _pivot_cdf(fits: Fits, name: str, n: Numbers, t: Numbers) -> Numbers:
    """Of λ/λ̂, of (μ − x̄)/σ̂ or of σ/σ̂."""
    if fits.family is Exponential:
        return Gamma(n, n).cdf(t)
    centre, spread = fits.family.parameters
    df = np.where(n >= len(fits.free), n - (centre in fits.free), np.nan)
    if name == spread:
        return Gamma.unchecked([df / 2, n / 2]).sf(np.maximum(t, 0) ** -2)
    return (StudentT.unchecked([df, 0, df**-0.5]) if spread in fits.free else Normal(0, n**-0.5)).cdf(t)
