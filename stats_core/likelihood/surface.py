"""The log-likelihood of two parameters: on a grid, as contours, and as a profile of each."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from contourpy import FillType, contour_generator
from numpy.typing import ArrayLike

from stats_core.arrays import Floats
from stats_core.errors import StatsError
from stats_core.families import Family
from stats_core.frames import frame
from stats_core.inference.fit import Fit
from stats_core.inference.fits import Fits
from stats_core.inference.information import observed
from stats_core.likelihood.paths import Path, round_grid, span_of

_POINT = {"x": pl.Float64, "y": pl.Float64}
SURFACE = pl.Schema(_POINT | {"loglik": pl.Float64})
CONTOURS = pl.Schema({"fall": pl.Float64, "ring": pl.Int64} | _POINT)
RIDGES = pl.Schema({"parameter": pl.String} | SURFACE)
REGIONS = (0.5, 0.8, 0.95, 0.99)
"""The levels of the joint confidence regions that `Surface.contours` outlines by default."""


@dataclass(frozen=True)
class Surface:
    """Its x is the first free parameter, and its y the second."""

    fit: Fit
    across: Path
    up: Path

    @property
    def names(self) -> tuple[str, str]:
        return self.across.parameter, self.up.parameter

    def laws(self, x: ArrayLike, y: ArrayLike) -> Family:
        theta = self.fit.estimate.values | dict(zip(self.names, (x, y), strict=True))
        return self.fit.family.unchecked(np.broadcast_arrays(*theta.values()))

    def lattice(self, nodes: int) -> Family:
        """The laws on a coarser grid of nodes × nodes over the same ranges, with y varying fastest."""
        x, y = (np.linspace(path.values[0], path.values[-1], nodes) for path in (self.across, self.up))
        return self.laws(np.repeat(x, nodes), np.tile(y, nodes))

    @property
    def correlation(self) -> float | None:
        """Of the two estimates, from the observed information. None if one has no standard error."""
        if None in self.fit.se.values():
            return None
        (a, b), covariance = self.fit.fits.free.values(), self.fit.fits.covariance[..., 0]
        return float(covariance[a, b] / np.sqrt(covariance[a, a]) / np.sqrt(covariance[b, b]))

    def grid(self) -> pl.DataFrame:
        """SURFACE, with y varying fastest. The loglik is null where the likelihood is 0."""
        x, y = (axis.ravel() for axis in np.meshgrid(self.across.values, self.up.values, indexing="ij"))
        return frame(SURFACE, x=x, y=y, loglik=_finite(self._loglik(x, y)))

    def ridges(self) -> pl.DataFrame:
        """Each parameter's profile, and the line on the surface that it follows (RIDGES)."""
        return pl.concat(
            frame(
                RIDGES,
                parameter=path.parameter,
                x=path.laws.values[self.names[0]],
                y=path.laws.values[self.names[1]],
                loglik=_finite(path.observed.loglik),
            )
            for path in (self.across, self.up)
        )

    def contours(self, falls: ArrayLike | None = None) -> pl.DataFrame:
        """Closed outlines of where the log-likelihood is within each fall of its maximum (CONTOURS)."""
        falls = -np.log1p(-np.array(REGIONS)) if falls is None else np.atleast_1d(falls)
        x, y = self._mesh()
        # The root of the fall is nearly a cone, so linear interpolation suits it.
        root = np.sqrt(np.clip(self.fit.loglik - self._loglik(x, y), 0, 1e4))
        tracer = contour_generator(x, y, root, fill_type=FillType.OuterOffset)
        rings = [
            (fall, points[: offsets[1]])
            for fall in falls
            for points, offsets in zip(*tracer.filled(-1, np.sqrt(fall)), strict=True)
        ]
        sizes, points = (
            [len(ring) for _, ring in rings],
            np.vstack([np.empty((0, 2)), *(r for _, r in rings)]),
        )
        return frame(
            CONTOURS,
            fall=np.repeat([fall for fall, _ in rings], sizes),
            ring=np.repeat(np.arange(len(rings)), sizes),
            x=points[:, 0],
            y=points[:, 1],
        )

    @np.errstate(all="ignore")
    def _mesh(self) -> list[Floats]:
        """Its rows crowd around the ridge, which is narrow when the estimates are strongly correlated."""
        (left, right), (bottom, top) = self._possible(self.across), self._possible(self.up)
        path = Path.along(self.fit, self.names[0], np.linspace(left, right, 65))
        ridge, t = np.clip(path.laws.values[self.names[1]], bottom, top), np.linspace(-1, 1, 65)[:, None]
        width = np.fmin(1.5 / np.sqrt(path.observed.information[1, 1]), (top - bottom) / 8)
        room = np.where(t < 0, ridge - bottom, top - ridge)
        y = np.clip(ridge + width * np.sinh(t * np.arcsinh(room / width)), bottom, top)
        return list(np.broadcast_arrays(path.values, y))

    def _loglik(self, x: Floats, y: Floats) -> Floats:
        return observed(self.fit, **dict(zip(self.names, (x, y), strict=True))).loglik

    def _possible(self, path: Path) -> Floats:
        """The ends of the path, or the edge of the data where that comes first."""
        likelihood, j = self.fit.fits.likelihood, self.fit.fits.free[path.parameter]
        return np.clip(path.values[[0, -1]], likelihood.lowest[j], likelihood.highest[j])


def likelihood_surface(fit: Fit, reach: float = 3.5) -> Surface:
    """The surface within `reach` standard errors. Parameters beyond two are held: see `at_most_two`."""
    fit = at_most_two(fit)
    if len(fit.fits.free) < 2:
        raise StatsError(
            "With one free parameter the likelihood is a curve. For a surface, choose a family with two, "
            "and leave both unknown."
        )
    grids = {
        name: round_grid(*span_of(fit, name, reach), fit.family, name, most=90) for name in fit.fits.free
    }
    return Surface(fit, *(Path.along(fit, name, grid) for name, grid in grids.items()))


def at_most_two(fit: Fit) -> Fit:
    """The fit, with all but its last two free parameters taken as known to be their estimates."""
    held = {name: float(fit.estimate.values[name]) for name in list(fit.fits.free)[:-2]}
    return Fit(Fits(fit.family, fit.fits.sample, fit.known | held)) if held else fit


def _finite(loglik: Floats) -> Floats:
    return np.where(np.isfinite(loglik), loglik, np.nan)
