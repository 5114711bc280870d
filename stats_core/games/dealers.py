"""Three ways to deal a pack card by card: played in bytes, and followed exactly."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from math import prod
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import NDArray

from stats_core.arrays import Floats, Numbers, blocks
from stats_core.generators import Source

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Bytes: TypeAlias = NDArray[np.uint8]
Places: TypeAlias = tuple[int, ...]
"""The empty places in the four hands, North's first."""

_SEATS = np.arange(4, dtype=np.uint8)[:, None]


@dataclass(frozen=True)
class Dealer:
    deal: Callable[[Source, Bytes], None]
    """Fills a (52, deals) array with the seat that gets each card."""
    weight: Callable[[int], int]
    """A seat's weight for the next card, given its empty places."""
    fills: bool = True
    """Whether a card uses up a place."""


def _by_empty_places(source: Source, seats: Bytes) -> None:
    """Each card takes any empty place with equal chance. `ends` divide the places among the seats."""
    ends = np.repeat(13 * _SEATS[1:], seats.shape[1], axis=1)
    for seat, place in zip(seats, _picks(source, range(52, 0, -1), seats.shape[1]), strict=True):
        before = (place < ends).view(np.uint8)
        ends -= before
        seat[:] = 3 - before[0] - before[1] - before[2]


def _among_unfilled(source: Source, seats: Bytes) -> None:
    """A pick from 12 splits evenly among one, two, three or four unfilled hands."""
    empty = np.full((4, seats.shape[1]), 13, np.uint8)
    for seat, pick in zip(seats, _picks(source, [12] * 52, seats.shape[1]), strict=True):
        north, east, south, west = (empty > 0).view(np.uint8)
        turn = pick * (north + east + south + west) // 12
        seat[:] = sum(
            (turn >= passed).view(np.uint8) for passed in (north, north + east, north + east + south)
        )
        empty -= (seat == _SEATS).view(np.uint8)


def _independently(source: Source, seats: Bytes) -> None:
    seats[:] = list(_picks(source, [4] * 52, seats.shape[1]))


def uniforms_per_deal(source: Source) -> int:
    return -(-52 // _cards_per_uniform(source))


def _cards_per_uniform(source: Source) -> int:
    """NumPy's 53 bits give five picks, fair to 1 part in 10^7. Other sources may have few bits."""
    return 5 if isinstance(source, np.random.Generator) else 1


def _picks(source: Source, choices: Sequence[int], n: int) -> Iterator[Bytes]:
    """For each k of `choices`, n whole numbers below k: the digits of a uniform in a mixed base."""
    for group in blocks(len(choices), _cards_per_uniform(source)):
        number = (source.random(n) * prod(choices[group])).astype(np.int32).view(np.uint32)
        low = number.astype(np.uint8)
        for k in choices[group]:
            number //= k
            rest = number.astype(np.uint8)
            yield low - k * rest  # The remainder fits a byte, so arithmetic modulo 256 finds it.
            low = rest


DEALERS = {
    "fair": Dealer(_by_empty_places, lambda empty: empty),
    "equal": Dealer(_among_unfilled, lambda empty: min(empty, 1)),
    "independent": Dealer(_independently, lambda empty: 1, fills=False),
}


@lru_cache(maxsize=256)
def law_of_total(method: str, values: tuple[int, ...]) -> Floats:
    """The chances that North's cards total 0, 1, 2, ..., when the pack's first cards are worth `values`."""
    law: Numbers = np.ones((1, 1))  # By the empty places (rows) and the total so far (columns).
    for value, (to_north, to_others) in zip(values, _transitions(method), strict=False):
        law = to_north @ np.pad(law, ((0, 0), (value, 0))) + to_others @ np.pad(law, ((0, 0), (0, value)))
    total: Floats = law.sum(axis=0)
    total.flags.writeable = False
    return total


@cache
def _transitions(method: str) -> list[list["csr_array[np.float64, tuple[int, int]]"]]:
    """For each card, how the empty places change if North gets it and if another does, as two matrices."""
    from scipy.sparse import csr_array

    dealer, matrices = DEALERS[method], []
    states: dict[Places, int] = {(13, 13, 13, 13): 0}
    for _ in range(52):
        following: dict[Places, int] = {}
        moves: tuple[list[tuple[float, int, int]], ...] = ([], [])
        for empty, state in states.items():
            weights = [dealer.weight(places) for places in empty]
            for seat in (seat for seat in range(4) if weights[seat]):
                north, *others = (places - dealer.fills * (i == seat) for i, places in enumerate(empty))
                others.sort()  # The other three seats are alike.
                after = following.setdefault((north, *others), len(following))
                moves[seat > 0].append((weights[seat] / sum(weights), after, state))
        shape, columns = (len(following), len(states)), (zip(*some, strict=True) for some in moves)
        matrices.append([csr_array((chance, (to, since)), shape=shape) for chance, to, since in columns])
        states = following
    return matrices
