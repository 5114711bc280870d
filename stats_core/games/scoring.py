"""The rules of tennis, and the table of every score that they allow."""

from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
import polars as pl

from stats_core.arrays import Floats, Ints

Sets: TypeAlias = Literal["tiebreak", "advantage", "final_advantage"]
Unit: TypeAlias = Literal["game", "tiebreak", "match"]
Pair: TypeAlias = tuple[int, int]

WINNERS = ("A wins", "B wins")
CALLS = ("0", "15", "30", "40")
_LEVEL = (0, 0)


class Score(NamedTuple):
    """Each pair is A's, then B's. `opener` (0 for A) serves the first point of this game or tiebreak."""

    sets: Pair = _LEVEL
    games: Pair = _LEVEL
    points: Pair = _LEVEL
    opener: int = 0

    @property
    def in_tiebreak(self) -> bool:
        return self.games == (6, 6)

    @property
    def server(self) -> int:
        """In a tiebreak the serve changes after the first point, and then after every two."""
        return (self.opener + self.in_tiebreak * (sum(self.points) + 1) // 2) % 2


@dataclass(frozen=True)
class Rules:
    unit: Unit
    best_of: int = 1
    sets: Sets = "tiebreak"

    def after(self, score: Score, winner: int) -> Score | None:
        """The score once `winner` has won a point, or None if that ends the contest.

        Level scores with the same future are merged, which makes the table finite. Deuce is 30–30.
        """
        sets, games, points, opener = score
        points = _plus(points, winner)
        if not _won(points, 7 if score.in_tiebreak else 4):
            merged = {(7, 7): (5, 5)} if score.in_tiebreak else {(3, 3): (2, 2)}
            return Score(sets, games, merged.get(points, points), opener)
        if self.unit != "match":
            return None
        games = _plus(games, winner)
        if not (score.in_tiebreak or _won(games, 6)):
            deciding = sum(sets) == self.best_of - 1
            advantage = self.sets == "advantage" or (self.sets == "final_advantage" and deciding)
            return Score(sets, (5, 5) if advantage and games == (6, 6) else games, _LEVEL, 1 - opener)
        sets = _plus(sets, winner)
        return None if max(sets) > self.best_of / 2 else Score(sets, _LEVEL, _LEVEL, 1 - opener)


def _plus(pair: Pair, winner: int) -> Pair:
    return pair[0] + 1 - winner, pair[1] + winner


def _won(pair: Pair, target: int) -> bool:
    return max(pair) >= target and abs(pair[0] - pair[1]) >= 2


@dataclass(frozen=True, eq=False)
class Table:
    """Every score, then the two winners. The server wins the point on a state's first move."""

    names: tuple[str, ...]
    moves: Ints
    server: Ints
    scores: pl.DataFrame
    """The scores in columns, without the winners."""

    def chances(self, p_a: float, p_b: float) -> Floats:
        p = np.array([p_a, p_b], np.float64)[self.server]
        return np.column_stack([p, 1 - p])


@cache
def table_of(rules: Rules) -> Table:
    """The scores in the order that play first reaches them, which keeps the matrix nearly triangular."""
    scores = [Score(games=(6, 6) if rules.unit == "tiebreak" else _LEVEL)]
    index, moves = {scores[0]: 0}, []
    for score in scores:
        for winner in (score.server, 1 - score.server):
            if (after := rules.after(score, winner)) and after not in index:
                index[after] = len(scores)
                scores.append(after)
            moves.append(index[after] if after else winner - 2)
    names = [_name(score, rules) for score in scores]
    counts = np.array([(*score.sets, *score.games, *score.points, score.server) for score in scores])
    columns = [f"{part}_{player}" for part in ("sets", "games", "points") for player in "ab"]
    return Table(
        names=(*names, *WINNERS),
        moves=np.reshape([*moves, -2, -2, -1, -1], (-1, 2)) % (len(scores) + 2),
        server=np.r_[counts[:, -1], 0, 0],
        scores=pl.DataFrame(
            {"score": names, **dict(zip(columns, counts.T, strict=False))}
            | {"server": ["AB"[server] for server in counts[:, -1]]}
        ),
    )


def _name(score: Score, rules: Rules) -> str:
    a, b = score.points
    points = f"{a}–{b}" if score.in_tiebreak else f"{CALLS[a]}–{CALLS[b]}"
    if rules.unit != "match":
        return points
    sets = "sets {}–{}, ".format(*score.sets) if rules.best_of > 1 else ""
    games = "games {}–{}, ".format(*score.games)
    return f"{sets}{games}{'tiebreak ' * score.in_tiebreak}{points}, {'AB'[score.server]} serving"
