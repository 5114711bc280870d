"""Absorbing Markov chains: where they end and how long they take, exactly and by simulation."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from stats_core.arrays import Bools, Floats, Ints, finite_column, name_rows, whole_number
from stats_core.errors import StatsError
from stats_core.frames import frame
from stats_core.games.tally import running_share, tally
from stats_core.games.walk import MOST_PLAYED_STEPS, Walker
from stats_core.generators import Rng, as_source
from stats_core.simulated import Simulated
from stats_core.tallies import CURVE, histogram

if TYPE_CHECKING:
    from scipy.sparse import csr_array

ABSORPTION = pl.Schema({"start": pl.String, "end": pl.String, "chance": pl.Float64, "steps": pl.Float64})
MOST_STATES = 500
MOST_MEAN_STEPS = 10**9
"""The solver loses as many of its 16 digits as the mean number of steps has."""


@dataclass(frozen=True, eq=False)
class Chain:
    """A solved chain. From state i it goes to state `moves[i, k]` with chance `chances[i, k]`."""

    names: tuple[str, ...]
    moves: Ints
    chances: Floats
    start: int
    ends: Ints
    """The absorbing states."""
    absorption: Floats
    """The chance of each end (columns) from each state (rows)."""
    steps: Floats
    """The mean number of steps to an end, from each state."""
    visits: Floats
    """The mean number of steps taken out of each state, from the start."""

    @property
    def expected_steps(self) -> float:
        return float(self.steps[self.start])

    @property
    def playable(self) -> bool:
        """Whether its walks are short enough to simulate."""
        return bool(self.steps.max() <= MOST_PLAYED_STEPS)

    def table(self) -> pl.DataFrame:
        """The chance of each end and the mean steps to any, from each transient state (ABSORPTION)."""
        start, end = np.nonzero(np.broadcast_to(self.steps[:, None] > 0, self.absorption.shape))
        names = pl.Series(self.names)
        chance, steps = self.absorption[start, end], self.steps[start]
        return frame(ABSORPTION, start=names[start], end=names[self.ends[end]], chance=chance, steps=steps)

    def length_law(self, most: int) -> Floats:
        """The chances of ending after exactly 0, 1, ..., `most` steps."""
        law = np.zeros(whole_number(most, "most", least=0, most=10**7) + 1)
        going = (self.steps > 0)[:, None]
        forward = _matrix(self.moves, self.chances * going).T.tocsr()
        here = np.eye(1, len(self.names), self.start)[0]
        for step in range(len(law)):
            law[step] = here[self.ends].sum()
            here = forward @ here
        return law

    def play(self, reps: int, rng: Rng = None) -> "Walks":
        """`reps` walks from the start to an end, at one uniform a step."""
        reached, steps = Walker.of(self).walks(whole_number(reps, "reps", most=10**7), as_source(rng))
        return Walks(self, reached, steps)

    def path(self, rng: Rng = None) -> list[int]:
        """The states of one walk, from the start to its end."""
        return Walker.of(self).path(as_source(rng))


@dataclass(frozen=True, eq=False)
class Walks:
    """The end that each walk reached, and the steps that it took."""

    chain: Chain
    reached: Ints
    steps: Ints

    @property
    def mean_steps(self) -> Simulated:
        return Simulated.mean(self.steps)

    def ended_at(self, name: str) -> Bools:
        """Whether each walk ended in the state of that name."""
        if name not in self.chain.names:
            raise StatsError(f"No state is called {name!r}. Choose one of the chain's names.")
        return np.equal(self.reached, self.chain.names.index(name))

    def share(self, name: str) -> Simulated:
        """The share of walks that ended in the state of that name."""
        return Simulated.share(int(self.ended_at(name).sum()), len(self.reached))

    def running_share(self, name: str) -> pl.DataFrame:
        """That share as the walks accumulate, with Clopper and Pearson's 95% limits (RUNNING_MEAN)."""
        return running_share(self.ended_at(name))

    def endings(self) -> pl.DataFrame:
        """How often each end was reached, beside its exact chance (TALLY)."""
        chain = self.chain
        count = np.bincount(self.reached, minlength=len(chain.names))[chain.ends]
        return tally([chain.names[end] for end in chain.ends], count, chain.absorption[chain.start])

    def lengths(self) -> tuple[pl.DataFrame, pl.DataFrame]:
        """The lengths to their 99.8% point (HISTOGRAM), and each bin's exact chance per step (CURVE)."""
        least, most = int(self.steps.min()), int(np.quantile(self.steps, 0.998))
        # Many chains end only after an even, or an odd, number of steps. Bins of odd width would ripple.
        width = 1 if most - least < 60 else 2 * math.ceil((most - least) / 100)
        edges = np.arange(least, most + width + 1, width, dtype=np.float64)
        exact = self.chain.length_law(int(edges[-1]) - 1)[least:].reshape(-1, width).mean(axis=1)
        return histogram(self.steps, edges - 0.5), frame(CURVE, x=edges[:-1] + (width - 1) / 2, y=exact)


def markov_chain(
    matrix: Sequence[Sequence[float]] | Floats, names: Sequence[str] | None = None, *, start: int = 0
) -> Chain:
    """The chain whose row i holds the chances of moving from state i, solved. `start` counts from 0."""
    n = whole_number(len(matrix), "The number of rows", most=MOST_STATES)
    rows = [finite_column(row, f"chances of state {i}") for i, row in enumerate(matrix, 1)]
    if (ragged := np.array([len(row) != n for row in rows])).any():
        raise StatsError(f"With {n} rows, each row needs {n} chances. Correct {name_rows(ragged)}.")
    p = np.array(rows)
    if (outside := (p.min(axis=1) < 0) | (p.max(axis=1) > 1)).any():
        raise StatsError(f"Chances lie from 0 to 1. Correct {name_rows(outside)}.")
    if (uneven := abs(p.sum(axis=1) - 1) > 1e-9).any():
        raise StatsError(f"Each row must add up to 1 (write a third as 1/3). Correct {name_rows(uneven)}.")
    names = tuple(map(str, range(n) if names is None else names))
    if not len(names) == len(set(names)) == n:
        raise StatsError(f"Give each of the {n} states a name of its own.")
    moves = np.argsort(p == 0, axis=1, kind="stable")[:, : np.count_nonzero(p, axis=1).max()]
    chances = np.take_along_axis(p / p.sum(axis=1, keepdims=True), moves, axis=1)
    return solve(names, moves, chances, whole_number(start, "start", least=0, most=n - 1))


def solve(names: tuple[str, ...], moves: Ints, chances: Floats, start: int = 0) -> Chain:
    """The chain, solved: with N = (I − Q)⁻¹, absorption is NR, steps are N1 and visits are a row of N."""
    from scipy.sparse import csgraph, diags_array, linalg

    n = len(names)
    away = _matrix(moves, chances * (moves != np.arange(n)[:, None]))
    leaving: Floats = away.sum(axis=1)  # 1 − Q[i, i], without the subtraction.
    going, ends = leaving > 0, np.flatnonzero(leaving == 0)
    if not ends.size:
        raise StatsError("No state absorbs, so the chain never ends. Give some row a 1 on the diagonal.")
    if (trapped := np.isinf(csgraph.dijkstra(away.T, indices=ends, unweighted=True, min_only=True))).any():
        raise StatsError(f"From {name_rows(trapped)} the chain never ends. Add a way to an absorbing state.")
    endless = StatsError(
        f"It all but never ends: it can take over {MOST_MEAN_STEPS:,} steps on average. Make an end likelier."
    )
    try:
        # I − Q is diagonally dominant, so it needs no pivoting, and tiny chances keep their digits.
        system = (diags_array(leaving + ~going) - away).tocsc()
        lu = linalg.splu(system, "NATURAL", diag_pivot_thresh=0, relax=1, panel_size=1)
    except RuntimeError as singular:
        raise endless from singular
    steps = lu.solve(going.astype(np.float64))
    if not ((steps >= 0) & (steps <= MOST_MEAN_STEPS)).all():
        raise endless
    absorption = lu.solve(np.equal.outer(np.arange(n), ends).astype(np.float64)).clip(0, 1)
    visits = lu.solve(np.eye(1, n, start)[0], trans="T") * going  # type: ignore[call-overload]
    return Chain(names, moves, chances, start, ends, absorption, steps, visits)


def _matrix(moves: Ints, chances: Floats) -> "csr_array[np.float64, tuple[int, int]]":
    from scipy.sparse import csr_array

    state, move = np.nonzero(chances)
    return csr_array((chances[state, move], (state, moves[state, move])), shape=(len(moves), len(moves)))
