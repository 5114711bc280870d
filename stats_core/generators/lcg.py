"""Linear congruential generators, exactly, and their streams of uniforms."""

import math
from dataclasses import dataclass

import numpy as np
import polars as pl

from stats_core.arrays import BLOCK, Floats, blocks, whole_number
from stats_core.errors import StatsError
from stats_core.frames import frame
from stats_core.generators.modular import Words, affine_maps
from stats_core.generators.periods import Cycle, cycle_of, hull_dobell, leap
from stats_core.generators.source import Rng, Size, as_source
from stats_core.generators.spectral import Spectral, spectral_test

TRACE = pl.Schema({"step": pl.UInt64, "state": pl.UInt64, "uniform": pl.Float64})
MOST_STATES = 10**9
_BELOW_ONE = math.nextafter(1, 0)


@dataclass(frozen=True)
class Lcg:
    """The generator x → (a·x + c) mod m, for a, c and m up to 2⁶⁴. A seed is x₀, taken modulo m."""

    a: int
    c: int
    m: int

    def __post_init__(self) -> None:
        for name, role, least in (("a", "multiplier", 0), ("c", "increment", 0), ("m", "modulus", 1)):
            object.__setattr__(self, name, _exact(getattr(self, name), f"The {role} {name}", least, 2**64))

    def jump(self, seed: int, k: int) -> int:
        """The state xₖ, in about log k operations."""
        a, c = leap(self.a, self.c, self.m, _exact(k, "The step k"))
        return (a * _exact(seed, "The seed") + c) % self.m

    def states(self, seed: int, n: int) -> Words:
        """The states x₁, …, xₙ. Each block of them is an affine image of the first."""
        x, n = self.jump(seed, 0), whole_number(n, "The number of states n", 0, MOST_STATES)
        if n <= 128:
            return np.array([x := (self.a * x + self.c) % self.m for _ in range(n)], dtype=np.uint64)
        first = self.states(x, min(n // 4 + 1, BLOCK // 2))
        image = affine_maps(first, self.m)
        stride_a, stride_c = leap(self.a, self.c, self.m, len(first))
        rows, a, c = np.empty((-(-n // len(first)), len(first)), dtype=np.uint64), 1 % self.m, 0
        for row in rows:
            image(a, c, row)
            a, c = stride_a * a % self.m, (stride_a * c + stride_c) % self.m
        return rows.ravel()[:n]

    def trace(self, seed: int, first: int, last: int) -> pl.DataFrame:
        """The steps from `first` to `last`, each with its state and its uniform (TRACE)."""
        last = _exact(last, "The last step", 0, 2**64 - 1)
        first = _exact(first, "The first step", 0, last)
        x = self.jump(seed, first)
        states = np.append(np.uint64(x), self.states(x, last - first))
        steps = np.arange(len(states), dtype=np.uint64) + first
        return frame(TRACE, step=steps, state=states, uniform=_to_uniforms(states, self.m))

    def cycle(self, seed: int) -> Cycle:
        """The tail and the period from this seed."""
        return cycle_of(self.a, self.c, self.m, self.jump(seed, 0))

    def hull_dobell(self) -> pl.DataFrame:
        """The three conditions that together give every seed the period m (HULL_DOBELL)."""
        return hull_dobell(self.a, self.c, self.m)

    def spectral(self, t: int) -> Spectral:
        """The most widely spaced hyperplanes that hold every run of t successive states, for t = 2, …, 8."""
        return spectral_test(self.a, self.c, self.m, whole_number(t, "The dimension t", 2, 8))

    def stream(self, seed: int) -> "LcgStream":
        """A source of the uniforms (x + ½)/m for x = x₁, x₂, …, all strictly between 0 and 1."""
        return LcgStream(self, self.jump(seed, 0))

    def random_stream(self, rng: Rng = None) -> "LcgStream":
        """A stream from a random seed that shares no factor with m, as a generator with c = 0 needs."""
        seed = int(as_source(rng).random(1)[0] * self.m)
        while math.gcd(seed, self.m) > 1:
            seed += 1
        return self.stream(seed)


@dataclass
class LcgStream:
    """An LCG as a Source. `drawn` counts the numbers handed out, those split off included."""

    lcg: Lcg
    seed: int
    drawn: int = 0
    allowance: int | None = None
    """The length of a stream that was split from another."""

    def random(self, size: Size, /) -> Floats:
        """The next uniforms, in an array of that shape."""
        uniforms = np.empty(size)
        x, flat = self._take(uniforms.size), uniforms.reshape(-1)
        for block in blocks(flat.size, 8 * BLOCK):
            states = self.lcg.states(x, block.stop - block.start)
            x, flat[block] = int(states[-1]), _to_uniforms(states, self.lcg.m)
        return uniforms

    def split(self, draws: int) -> "LcgStream":
        """The next `draws` numbers as a stream of their own. This one jumps past them."""
        draws = whole_number(draws, "The number of draws", least=0)
        return LcgStream(self.lcg, self._take(draws), allowance=draws)

    @property
    def warning(self) -> str | None:
        """Why the numbers handed out cannot pass for a random sample, if the generator's cycle shows that."""
        cycle = self.lcg.cycle(self.seed)
        if cycle.period == 1:
            x = self.lcg.jump(self.seed, cycle.tail)
            cause = "With c = 0, zero leads only to zero. " if x == self.lcg.c == 0 else ""
            return (
                f"This generator has period 1: its state is {x} from step {cycle.tail} on, so nothing is "
                f"random. {cause}Choose another seed or generator."
            )
        if self.drawn > max(cycle.tail - 1, 0) + cycle.period:
            return (
                f"This run drew {self.drawn:,} numbers from a generator with period {cycle.period:,}, so "
                "its error bars mean nothing. Draw fewer, or choose a generator with a longer period."
            )
        return None

    def _take(self, n: int) -> int:
        """The state just before the next n numbers, which are now counted as drawn."""
        if self.allowance is not None and self.drawn + n > self.allowance:
            raise StatsError(
                f"This stream was split off with {self.allowance:,} numbers, and {self.drawn + n:,} would "
                "overlap the next one. Split off more."
            )
        self.drawn += n
        return self.lcg.jump(self.seed, self.drawn - n)


def _to_uniforms(states: Words, m: int) -> Floats:
    u = (states.view(np.int64) if m <= 2**63 else states).astype(np.float64)  # Signed words convert faster.
    u += 0.5
    u /= m
    return u if m <= 2**52 else np.minimum(u, _BELOW_ONE, out=u)  # The largest states would round to 1.


def _exact(value: object, name: str, least: int = 0, most: int | None = None) -> int:
    if isinstance(value, float) and value >= 2**53:
        raise StatsError(f"{name} is a float too large to be exact. Give it as an int.")
    return whole_number(value, name, least, most)
