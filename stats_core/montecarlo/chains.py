"""Random-walk Metropolis chains."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from stats_core.arrays import Bools, Floats, blocks, whole_number
from stats_core.errors import StatsError
from stats_core.frames import frame
from stats_core.generators import Rng, as_source
from stats_core.sampling import normals

LogDensity: TypeAlias = Callable[..., Floats]
"""Takes one array per coordinate. It need not be normalised, and is -inf or NaN outside the support."""

MOST_NUMBERS = 20_000_000
STEPS = pl.Schema(
    {"step": pl.Int64}
    | dict.fromkeys(("x", "y", "proposed_x", "proposed_y", "ratio", "uniform"), pl.Float64)
    | {"accepted": pl.Boolean}
)
_FEW_CHAINS = 16
_LOOK_AHEAD = 6


@dataclass(frozen=True, eq=False)
class Chains:
    path: Floats
    """Laid out (step, coordinate, chain). Step 0 is the start."""
    jumps: Floats
    """What was proposed, as moves from `path[:-1]`."""
    uniforms: Floats
    accepted: Bools
    """Like `uniforms`, laid out (step, chain)."""


def metropolis(
    log_density: LogDensity, starts: ArrayLike, steps: int, step_size: float = 1.0, *, rng: Rng = None
) -> Chains:
    """A chain from each row of `starts`. It proposes x' = x + step_size × Z, and moves if U < p(x')/p(x)."""
    x, source = _starting_points(log_density, starts), as_source(rng)
    steps = whole_number(steps, "steps", 1, MOST_NUMBERS // x.size)
    if not 0 < step_size < 1e100:
        raise StatsError(f"The step size must be a positive number, not {step_size!r}.")
    jumps = normals(steps * x.size, rng=source).reshape(steps, *x.shape)
    jumps *= step_size
    uniforms = source.random((steps, x.shape[1]))
    chains = Chains(np.empty((steps + 1, *x.shape)), jumps, uniforms, np.empty(uniforms.shape, bool))
    chains.path[0] = x
    with np.errstate(all="ignore"):
        (_look_ahead if x.shape[1] <= _FEW_CHAINS else _in_lockstep)(log_density, chains)
    return chains


def _starting_points(log_density: LogDensity, starts: ArrayLike) -> Floats:
    x = np.asarray(starts, dtype=np.float64)
    if x.ndim > 2 or not x.size or not np.isfinite(x).all():
        raise StatsError(
            "The starts must be finite numbers: a row for each chain, a column for each coordinate."
        )
    x = np.atleast_2d(x.T)
    with np.errstate(all="ignore"):
        inside = np.isfinite(log_density(*x))
    if not inside.all():
        raise StatsError(
            f"Chain {inside.argmin() + 1} starts where the density is 0 or infinite. Move its start."
        )
    return x


def _in_lockstep(log_density: LogDensity, chains: Chains) -> None:
    x, here = chains.path[0], log_density(*chains.path[0])
    for step, (jump, uniform) in enumerate(zip(chains.jumps, chains.uniforms, strict=True)):
        there = log_density(*(x + jump))
        move = np.less(np.log(uniform), there - here, out=chains.accepted[step])
        x, here = np.add(x, jump * move, out=chains.path[step + 1]), np.where(move, there, here)


def _look_ahead(log_density: LogDensity, chains: Chains) -> None:
    """The same chains with a sixth of the calls, which are most of the cost when chains are few.

    One call covers all 64 points that the next six steps could reach. Bit j of a point's number says
    whether step j was accepted on the way there.
    """
    bits = (np.arange(2**_LOOK_AHEAD) >> np.arange(_LOOK_AHEAD)[:, None]) & 1
    x = chains.path[0]
    thresholds, routes = np.log(chains.uniforms).T.tolist(), []
    for block in blocks(len(chains.jumps), _LOOK_AHEAD):
        jumps = chains.jumps[block].transpose(1, 2, 0)
        reachable = x[..., None] + jumps @ bits[: jumps.shape[-1]]
        heights = log_density(*reachable.reshape(len(x), -1)).reshape(x.shape[1], -1).tolist()
        routes.append(
            [_route(height, chain[block]) for height, chain in zip(heights, thresholds, strict=True)]
        )
        x = reachable[:, np.arange(x.shape[1]), routes[-1]]
    moves = bits.T[np.array(routes)].transpose(0, 2, 1).reshape(-1, x.shape[1])
    chains.accepted[:] = moves[: len(chains.jumps)]
    np.multiply(chains.jumps, chains.accepted[:, None], out=chains.path[1:])
    np.cumsum(chains.path, axis=0, out=chains.path)


def _route(heights: list[float], thresholds: list[float]) -> int:
    at, bit = 0, 1
    for threshold in thresholds:
        if threshold < heights[at + bit] - heights[at]:
            at += bit
        bit *= 2
    return at


def steps_of(chains: Chains, log_density: LogDensity) -> pl.DataFrame:
    """Each decision of the first chain, in its first two coordinates (STEPS). y is null in one dimension."""
    here = chains.path[:-1, :, 0].T
    there = here + chains.jumps[:, :, 0].T
    with np.errstate(all="ignore"):
        ratio = np.nan_to_num(np.exp(log_density(*there) - log_density(*here)), posinf=np.inf)
    y, proposed_y = (here[1], there[1]) if len(here) > 1 else (None, None)
    return frame(
        STEPS,
        step=np.arange(1, len(ratio) + 1),
        x=here[0],
        y=y,
        proposed_x=there[0],
        proposed_y=proposed_y,
        ratio=ratio,
        uniform=chains.uniforms[:, 0],
        accepted=chains.accepted[:, 0],
    )
