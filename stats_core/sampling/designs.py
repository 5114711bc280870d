"""Ways to choose n units from a list, each with its estimate, estimated error and exact error."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from stats_core.arrays import Floats, Ints, Numbers, whole_number
from stats_core.errors import StatsError
from stats_core.generators import Source
from stats_core.sampling.population import Population, estimated_error, variance_of, variance_of_mean


@dataclass(frozen=True)
class Plan:
    """A design, set up for one population and sample size."""

    draw: Callable[[int, Source], tuple[Floats, Floats]]
    """The estimates and estimated standard errors of that many surveys."""
    df: int
    se: float
    bias: float = 0.0


Design: TypeAlias = Callable[[Population, int], Plan]


def first_units(population: Population, n: int) -> Plan:
    """The top of the list, treated as if it were a random sample."""
    sample = population.values[:n]
    mean, error = map(float, _summary(sample, population.size))
    return Plan(lambda reps, _: (np.full(reps, mean), np.full(reps, error)), n - 1, 0, mean - population.mean)


def with_replacement(population: Population, n: int) -> Plan:
    def draw(reps: int, source: Source) -> tuple[Floats, Floats]:
        return _summary(population.values[_below(population.size, source.random((reps, n)))])

    return Plan(draw, n - 1, population.standard_error(n, replace=True))


def without_replacement(population: Population, n: int) -> Plan:
    def draw(reps: int, source: Source) -> tuple[Floats, Floats]:
        units = distinct_units(population.size, source.random((reps, n)))
        return _summary(population.values[units], population.size)

    return Plan(draw, n - 1, population.standard_error(n))


def stratified(population: Population, n: int, strata: int = 5) -> Plan:
    """A simple random sample from each of the population's strata, in proportion to its size.

    If it has none, they are `strata` equal stretches of the list, or n/2 if that is fewer.
    """
    strata = min(whole_number(strata, "The number of strata"), n // 2)
    groups = population.strata or np.array_split(population.values, strata)
    shares = zip(groups, _allocation(np.array([len(y) for y in groups]), n).tolist(), strict=True)
    parts: list[tuple[Numbers, int]] = [(y, take) for y, take in shares if len(y) > 1]
    singles = sum(float(y[0]) for y in groups if len(y) == 1)

    def draw(reps: int, source: Source) -> tuple[Floats, Floats]:
        total, variance = np.full(reps, float(singles)), np.zeros(reps)
        for part, take in parts:
            mean, error = _summary(part[distinct_units(len(part), source.random((reps, take)))], len(part))
            total += len(part) * mean
            variance += (len(part) * error) ** 2
        return total / population.size, np.sqrt(variance) / population.size

    exact = np.sum([len(y) ** 2 * variance_of_mean(variance_of(y), take, len(y)) for y, take in parts])
    return Plan(draw, max(n - len(groups), 1), math.sqrt(exact) / population.size)


def _allocation(sizes: Ints, n: int) -> Ints:
    """Two units from each stratum, for its error, and each further one where it is most owed (Webster)."""
    takes: Ints = np.minimum(sizes, 2)
    if takes.sum() > n:
        raise StatsError(f"These {len(sizes)} strata need a sample of {takes.sum()} or more. Raise n.")
    np.maximum(takes, (n - takes.sum()) * sizes // sizes.sum(), out=takes)
    for _ in range(n - takes.sum()):
        takes[np.argmax((takes < sizes) * sizes / (takes + 0.5))] += 1
    return takes


def systematic(population: Population, n: int) -> Plan:
    """Every (N/n)th unit from a random start. No unbiased error exists, so it borrows a random sample's."""
    y, size = population.values, population.size
    steps = np.arange(n) * size

    def draw(reps: int, source: Source) -> tuple[Floats, Floats]:
        return _summary(y[(_below(size, source.random((reps, 1))) + steps) // n], size)

    if size % n == 0:
        totals = y.reshape(n, -1).sum(axis=0)
    else:  # Unit i takes over from unit i − 1 as the start passes i·n mod N.
        totals = np.bincount(np.arange(1, size) * n % size, np.diff(y.astype(np.float64)), size).cumsum()
    return Plan(draw, n - 1, float(totals.std()) / n)


def clusters(population: Population, n: int, length: int = 10) -> Plan:
    """⌊n/length⌋ runs of neighbours, two at least, drawn with replacement and in proportion to their size."""
    length = min(whole_number(length, "The length of a cluster"), n // 2)
    y, size, count = population.values, population.size, n // length
    whole = size - size % length
    means = np.einsum("ij->i", y[:whole].reshape(-1, length), dtype=np.float64) / length
    squares = length * ((means - population.mean) ** 2).sum()
    if whole < size:
        means = np.append(means, y[whole:].mean())
        squares += (size - whole) * (means[-1] - population.mean) ** 2

    def draw(reps: int, source: Source) -> tuple[Floats, Floats]:
        return _summary(means[_below(size, source.random((reps, count))) // length])

    return Plan(draw, count - 1, math.sqrt(squares / size / count))


def distinct_units(size: int, u: Floats) -> Ints:
    """For each row of n uniforms, n different numbers below `size`, with every such set equally likely.

    Floyd's rule: step j picks from 0 to top = size − n + j, and takes its top if the pick is already in.
    """
    n = u.shape[1]
    step, bits = np.arange(n), n.bit_length()
    top = size - n + step
    pick = _below(top + 1, u)
    keys = np.sort(pick << bits | step)
    row, place = np.nonzero(keys[:, 1:] >> bits == keys[:, :-1] >> bits)
    taken = np.zeros(u.shape, bool)
    taken[row, keys[row, place + 1] & (1 << bits) - 1] = True
    # A pick that repeats no earlier pick is still in if it is the top that an earlier step fell back on.
    row, late = np.nonzero((pick >= top[0]) & ~taken)
    earlier = pick[row, late] - top[0]
    while (more := taken[row, earlier] & ~taken[row, late]).any():
        taken[row[more], late[more]] = True
    return np.where(taken, top, pick)


def _below(size: Numbers, u: Floats) -> Ints:
    return np.asarray(u * size).astype(np.int64)


def _summary(samples: Numbers, size: float = math.inf) -> tuple[Numbers, Numbers]:
    return samples.mean(axis=-1), estimated_error(samples, size)
