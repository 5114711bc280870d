"""The multivariate normal: its maximum likelihood fit, draws and ellipses."""

import math
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from stats_core.arrays import Floats, finite_column, name_rows, proper_fraction, whole_number
from stats_core.errors import StatsError
from stats_core.families import Normal
from stats_core.frames import frame
from stats_core.generators import Rng

ELLIPSE = pl.Schema({"share": pl.Float64, "step": pl.Int64, "x": pl.Float64, "y": pl.Float64})
ENTRIES = pl.Schema(
    {"row": pl.Int64, "column": pl.Int64, "covariance": pl.Float64, "correlation": pl.Float64}
)
SHORTCUT = pl.Schema({"offset": pl.Float64, "centred": pl.Float64, "shortcut": pl.Float64})
MOST_DIMENSIONS = 1000


@dataclass(frozen=True, eq=False)
class MultivariateNormal:
    mean: Floats
    covariance: Floats

    @property
    def sd(self) -> Floats:
        return np.sqrt(np.diag(self.covariance))

    @property
    def correlation(self) -> Floats:
        return np.clip(self.covariance / np.outer(self.sd, self.sd), -1, 1)

    @property
    def rank(self) -> int:
        """The dimensions that the law fills. It is judged on the correlations, so units do not matter."""
        return int(np.linalg.matrix_rank(self.correlation, 1e-12 * len(self.mean), hermitian=True))

    @property
    def entries(self) -> pl.DataFrame:
        """Both matrices, with rows and columns counted from 1 (ENTRIES)."""
        row, column = np.indices(self.covariance.shape).reshape(2, -1) + 1
        covariance, correlation = self.covariance.ravel(), self.correlation.ravel()
        return frame(ENTRIES, row=row, column=column, covariance=covariance, correlation=correlation)

    def marginal(self, *chosen: int) -> "MultivariateNormal":
        """The law of those coordinates, counted from 0."""
        kept = [whole_number(i, "A coordinate", 0, len(self.mean) - 1) for i in chosen]
        return MultivariateNormal(self.mean[kept], self.covariance[np.ix_(kept, kept)])

    def sample(self, n: int, rng: Rng = None) -> Floats:
        """A row for each draw: μ + Az, where AAᵀ = Σ."""
        return self._from_standard(Normal(0, 1).sample((whole_number(n, "n"), len(self.mean)), rng))

    def ellipses(self, *shares: float) -> pl.DataFrame:
        """For the first two coordinates, the contours that enclose these shares of the law (ELLIPSE)."""
        angle = np.linspace(0, 2 * np.pi, 73)
        radii = [math.sqrt(-2 * math.log1p(-proper_fraction(share, "A share"))) for share in shares]
        circles = np.vstack([radius * np.c_[np.cos(angle), np.sin(angle)] for radius in radii])
        x, y = self.marginal(0, 1)._from_standard(circles).T
        return frame(ELLIPSE, share=np.repeat(shares, len(angle)), step=np.arange(len(x)), x=x, y=y)

    def _from_standard(self, z: Floats) -> Floats:
        """By the symmetric root of the correlations, which unlike Cholesky's exists at any rank."""
        values, vectors = np.linalg.eigh(self.correlation)
        return np.asarray(self.mean + z @ (vectors * np.sqrt(np.maximum(values, 0)) @ vectors.T) * self.sd)


@dataclass(frozen=True)
class MultivariateFit:
    law: MultivariateNormal
    """The sample's mean, and its covariance with divisor n."""
    n: int
    loglik: float | None
    """None if the covariance is singular: the likelihood is then unbounded, and there is no MLE."""


def fit_multivariate(rows: ArrayLike) -> MultivariateFit:
    """From a table with a row for each observation and a column for each variable."""
    x = _table(rows)
    (n, d), shifted = x.shape, x - x[0]
    centred = shifted - shifted.mean(0)
    law = MultivariateNormal(x[0] + shifted.mean(0), centred.T @ centred / n)
    if not law.sd.all():
        raise StatsError(
            f"Column {law.sd.argmin() + 1} never varies, so it has no correlations. Leave it out."
        )
    if law.rank < d:
        return MultivariateFit(law, n, None)
    log_determinant = np.linalg.slogdet(law.correlation)[1] + 2 * np.log(law.sd).sum()
    return MultivariateFit(law, n, float(-n * (d * math.log(2 * math.pi * math.e) + log_determinant) / 2))


def chained_normal(dimensions: int, correlation: float) -> MultivariateNormal:
    """Standard normal coordinates in which the correlation of the ith and the jth is ρ^|i − j|."""
    if not -1 <= correlation <= 1:
        raise StatsError(f"A correlation must be from -1 to 1, not {correlation!r}.")
    place = np.arange(whole_number(dimensions, "dimensions", 1, MOST_DIMENSIONS))
    return MultivariateNormal(np.zeros(len(place)), float(correlation) ** np.abs(place[:, None] - place))


def shortcut_variances(values: ArrayLike, offsets: ArrayLike) -> pl.DataFrame:
    """The variance after adding each offset: about the mean, and from the mean square (SHORTCUT)."""
    x, offsets = finite_column(values), finite_column(offsets, "offsets")
    moved = x + offsets[:, None]
    shortcut = (moved * moved).mean(1) - moved.mean(1) ** 2
    return frame(SHORTCUT, offset=offsets, centred=moved.var(1), shortcut=shortcut)


def _table(rows: ArrayLike) -> Floats:
    try:
        x = np.asarray(rows, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise StatsError("The table must hold numbers, as many in every row.") from error
    if x.ndim != 2 or len(x) < 2 or not 1 <= x.shape[1] <= MOST_DIMENSIONS:
        raise StatsError(f"Give two or more rows of 1 to {MOST_DIMENSIONS:,} columns, not shape {x.shape}.")
    if (odd := np.logical_not(np.abs(x).max(1) < 1e100)).any():
        raise StatsError(f"A value is missing or beyond 1e100 in {name_rows(odd)}. Correct or remove it.")
    return x
