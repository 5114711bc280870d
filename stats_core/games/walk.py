"""Walks through a chain's table of moves, thousands abreast."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import numpy as np

from stats_core.arrays import Bools, Ints, blocks
from stats_core.errors import StatsError
from stats_core.generators import Source
from stats_core.parallel import map_chunks

if TYPE_CHECKING:
    from stats_core.games.chain import Chain

MOST_PLAYED_STEPS = 10**5
"""The longest mean walk, from any state, that is simulated."""
MOST_WORK = 10**10
"""Comparisons in one run: a step makes one fewer than the most moves from any state."""
_ABREAST = 16_384
_STRIDE = 8
"""Steps between looks for the walks that have ended."""
_TICKS = 2**31
"""A uniform is read to 31 bits, so that NumPy's 64 serve two steps. Drawing them is most of the work."""


@dataclass(frozen=True, eq=False)
class Walker:
    """A chain laid flat. A place is a state times `width`, so place + k indexes the state's k-th move."""

    width: int
    cuts: Ints
    """Row k, at each place: the ticks from here up take a move after the k-th."""
    onward: Ints
    going: Bools
    start: int
    longest: float
    """The greatest mean number of steps from any state."""

    @classmethod
    def of(cls, chain: "Chain") -> Self:
        longest = float(chain.steps.max())
        if not chain.playable:
            raise StatsError(
                f"A walk can average {longest:,.0f} steps, and the most that is simulated is "
                f"{MOST_PLAYED_STEPS:,}. Use the exact answer."
            )
        width, running = chain.moves.shape[1], chain.chances.cumsum(axis=1)
        cuts = np.rint(_TICKS * running[:, :-1] / running[:, -1:]).astype(np.uint32).T.repeat(width, axis=1)
        going = (chain.steps > 0).repeat(width)
        return cls(width, cuts, width * chain.moves.ravel(), going, width * chain.start, longest)

    def walks(self, reps: int, source: Source) -> tuple[Ints, Ints]:
        """The end and the length of each walk."""
        if reps * (each := self.longest * len(self.cuts)) > MOST_WORK:
            raise StatsError(f"That many walks would take too long. Keep reps to {MOST_WORK // each:,.0f}.")
        sizes = [part.stop - part.start for part in blocks(reps, _ABREAST)]
        # A walk's need for uniforms is unknown beforehand, so only a source that spawns can be shared out.
        if isinstance(source, np.random.Generator):
            chunks = zip(sizes, source.spawn(len(sizes)), strict=True)
            parts = list(map_chunks(lambda chunk: self._abreast(*chunk), chunks, len(sizes)))
        else:
            parts = [self._abreast(size, source) for size in sizes]
        reached, steps = np.hstack(parts)
        return reached, steps

    def path(self, source: Source) -> list[int]:
        """The states of one walk."""
        places = [self.start]
        while self.going[place := places[-1]]:
            self._watch(len(places), live=1, reps=1)
            move = (np.floor(_TICKS * source.random(1)) >= self.cuts[:, place]).sum()
            places.append(int(self.onward[place + move]))
        return [place // self.width for place in places]

    def _abreast(self, reps: int, source: Source) -> Ints:
        results = np.empty((2, reps), np.intp)
        live, place, taken = np.arange(reps), np.full(reps, self.start), 0
        while live.size:
            self._watch(taken, live.size, reps)
            trail = []
            for tick in _ticks(source, live.size):
                trail.append(move := place)
                for cuts in self.cuts:
                    move = move + (tick >= cuts.take(place, mode="wrap"))
                place = self.onward.take(move, mode="wrap")
            going = self.going.take(place)
            if (ended := np.flatnonzero(~going)).size:
                steps = taken + self.going[[before[ended] for before in trail]].sum(axis=0)
                results[:, live[ended]] = place[ended] // self.width, steps
                live, place = live[going], place[going]
            taken += _STRIDE
        return results

    def _watch(self, taken: int, live: int, reps: int) -> None:
        """Stop walks that a regular source has caught in a loop.

        By Markov's inequality a walk outlasts each span of e × `longest` steps with chance at most 1/e,
        so true uniforms pass either limit with chance below 1e-12.
        """
        spans = taken / (math.e * self.longest + _STRIDE)
        if spans > 45 or live * spans > 2 * reps + 200:
            raise StatsError(
                f"{live:,} of {reps:,} runs had still not ended after {taken:,} steps: the generator's "
                "numbers are too regular, and go round in a loop. Choose a better generator."
            )


def _ticks(source: Source, walks: int) -> Ints:
    """Whole numbers below _TICKS, in a row for each step of a stride."""
    if isinstance(source, np.random.Generator):
        words = source.integers(2**64, size=(_STRIDE // 2, walks), dtype=np.uint64)
        return words.view(np.uint32).reshape(_STRIDE, walks) >> 1
    return (_TICKS * source.random((_STRIDE, walks))).astype(np.uint32)
