"""Bridge deals: their shapes and high-card points, beside the exact chances."""

from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Literal, TypeAlias

import numpy as np
import polars as pl

from stats_core.arrays import BLOCK, Floats, Ints, blocks, whole_number
from stats_core.errors import StatsError
from stats_core.frames import frame
from stats_core.games.dealers import DEALERS, Bytes, law_of_total, uniforms_per_deal
from stats_core.games.tally import tally
from stats_core.generators import Rng, Source, as_source, split
from stats_core.parallel import map_chunks
from stats_core.simulated import Simulated

Method: TypeAlias = Literal["fair", "equal", "independent"]

SEATS = ("North", "East", "South", "West")
SUITS = ("clubs", "diamonds", "hearts", "spades")
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
POINTS = (0,) * 9 + (1, 2, 3, 4)
HANDS = pl.Schema({"seat": pl.String, **dict.fromkeys(SUITS[::-1], pl.String), "points": pl.Int64})
MOST_DEALS = 5_000_000
NOT_A_HAND = "not 13 cards"


@dataclass(frozen=True, eq=False)
class Deals:
    """Deals of a pack sorted from the two of clubs up to the ace of spades. The last axes count the deals.

    The tallies follow North alone, since the four hands of a deal are not independent.
    """

    method: Method
    seats: Bytes
    """Who holds each card: 0 is North."""
    lengths: Bytes
    """By seat and suit."""
    points: Bytes
    """High-card points by seat: 4 for an ace, 3 a king, 2 a queen and 1 a jack."""

    def hands(self, deal: int = 0) -> pl.DataFrame:
        """One deal, with each suit from its highest card down (HANDS)."""
        deal = whole_number(deal, "deal", least=0, most=self.seats.shape[1] - 1)
        suits = {
            suit: [" ".join(np.array(RANKS)[holders == seat][::-1]) for seat in range(4)]
            for suit, holders in zip(SUITS, self.seats[:, deal].reshape(4, 13), strict=True)
        }
        return frame(HANDS, seat=SEATS, **suits, points=self.points[:, deal])

    def shapes(self) -> pl.DataFrame:
        """North's suit lengths, longest first, in the order of their chances in a fair deal (TALLY)."""
        names, shape_of = _shapes()
        held = shape_of[tuple(self.lengths[0])]
        return tally(names, np.bincount(held, minlength=len(names)), _shape_law(self.method, shape_of))

    def high_card_points(self) -> pl.DataFrame:
        """North's points (TALLY)."""
        return _totals(self.points[0], law_of_total(self.method, POINTS * 4))

    def stretch(self, first: int, last: int) -> pl.DataFrame:
        """How many North gets of the cards dealt `first` to `last`, from 1. Spades are 40 to 52 (TALLY)."""
        law = _stretch_law(self.method, first, last)
        return _totals((self.seats[first - 1 : last] == 0).sum(axis=0, dtype=np.uint8), law)

    def to_one_player(self, first: int, last: int) -> tuple[Simulated, float]:
        """How often the cards dealt `first` to `last` all go to the same player, and the exact chance."""
        exact, seats = 4 * _stretch_law(self.method, first, last)[-1], self.seats[first - 1 : last]
        return Simulated.share(int((seats == seats[0]).all(axis=0).sum()), seats.shape[1]), float(exact)


def deal_bridge(reps: int, method: Method = "fair", *, rng: Rng = None) -> Deals:
    """`reps` deals, made card by card.

    "fair" weights each seat by its empty places, which makes all deals equally likely. The other two are
    tempting and wrong: "equal" chances among the unfilled hands, and an "independent" seat for each card.
    """
    if method not in DEALERS:
        raise StatsError(f"method must be one of {', '.join(DEALERS)}, not {method!r}.")
    reps, source = whole_number(reps, "reps", most=MOST_DEALS), as_source(rng)
    seats, lengths, points = (np.empty((*shape, reps), np.uint8) for shape in ((52,), (4, 4), (4,)))

    def deal(chunk: tuple[slice, Source]) -> None:
        part, stream = chunk
        DEALERS[method].deal(stream, seats[:, part])
        for seat in range(4):
            held = (seats[:, part] == seat).view(np.uint8).reshape(4, 13, -1)
            lengths[seat, :, part] = held.sum(axis=1, dtype=np.uint8)
            jacks, queens, kings, aces = held[:, -4:].sum(axis=0, dtype=np.uint8)
            points[seat, part] = jacks + 2 * queens + 3 * kings + 4 * aces

    parts, each = list(blocks(reps, 2 * BLOCK)), uniforms_per_deal(source)
    chunks = ((part, split(source, each * (part.stop - part.start))) for part in parts)
    list(map_chunks(deal, chunks, len(parts)))
    return Deals(method, seats, lengths, points)


def _totals(totals: Bytes, law: Floats) -> pl.DataFrame:
    return tally(range(len(law)), np.bincount(totals, minlength=len(law)), law)


def _stretch_law(method: Method, first: int, last: int) -> Floats:
    last = whole_number(last, "last", most=52)
    first = whole_number(first, "first", most=last)
    return law_of_total(method, (0,) * (first - 1) + (1,) * (last - first + 1))


@cache
def _shapes() -> tuple[list[str], Ints]:
    """The 39 shapes, likeliest first, then NOT_A_HAND; and which of them any four suit lengths make."""
    hands = [(*three, 13 - sum(three)) for three in product(range(14), repeat=3) if sum(three) <= 13]
    names, index = np.unique(["-".join(map(str, sorted(hand)[::-1])) for hand in hands], return_inverse=True)
    shape_of = np.full((14,) * 4, len(names))
    shape_of[tuple(np.transpose(hands))] = index
    order = np.argsort(-_shape_law("fair", shape_of), kind="stable")
    return [[*names.tolist(), NOT_A_HAND][i] for i in order], np.argsort(order)[shape_of]


def _shape_law(method: Method, shape_of: Ints) -> Floats:
    """Three suits' lengths are the digits of a total in base 14, and the fourth makes up 13 cards."""
    if method == "independent":  # Given that it has 13 cards, such a hand is fair.
        full = _stretch_law(method, 1, 52)[13]
        return np.append(full * _shape_law("fair", shape_of)[:-1], 1 - full)
    law = law_of_total(method, (1,) * 13 + (14,) * 13 + (196,) * 13)
    three = np.unravel_index(np.flatnonzero(law), (14,) * 3)
    shape = shape_of[(*three, 13 - sum(three))]
    return np.bincount(shape, law[law > 0], minlength=shape_of.max() + 1).astype(np.float64)
