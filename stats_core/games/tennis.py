"""Tennis as an absorbing chain, with a state for every score."""

from dataclasses import dataclass
from typing import get_args

import numpy as np
import polars as pl
from numpy.typing import ArrayLike
from scipy.special import betainc

from stats_core.arrays import Floats, finite_column, whole_number
from stats_core.errors import StatsError
from stats_core.frames import frame
from stats_core.games.chain import Chain, Walks, solve
from stats_core.games.scoring import CALLS, WINNERS, Rules, Sets, table_of
from stats_core.generators import Rng

_COUNTS = ("sets_a", "sets_b", "games_a", "games_b", "points_a", "points_b")
SCORES = pl.Schema(
    {"score": pl.String}
    | dict.fromkeys(_COUNTS, pl.Int64)
    | dict.fromkeys(("server", "if_held", "if_lost"), pl.String)
    | dict.fromkeys(("p_win", "visits", "importance"), pl.Float64)
)
IMPORTANCE = pl.Schema(
    {"row": pl.String, "column": pl.String, "visits": pl.Float64, "importance": pl.Float64}
)
EDGE = pl.Schema({"p_a": pl.Float64, "contest": pl.String, "p_win": pl.Float64})


@dataclass(frozen=True, eq=False)
class Contest:
    """A game, tiebreak, set or match that A serves first. Its chain ends in 'A wins' or 'B wins'."""

    rules: Rules
    chain: Chain

    @property
    def p_win(self) -> float:
        """The chance that A wins."""
        return float(self.chain.absorption[0, 0])

    @property
    def expected_points(self) -> float:
        return self.chain.expected_steps

    @property
    def expected_games(self) -> float:
        """A tiebreak counts as one game."""
        return float(self.scores().filter(points_a=0, points_b=0)["visits"].sum())

    @property
    def expected_sets(self) -> float:
        return float(self.scores().filter(games_a=0, games_b=0, points_a=0, points_b=0)["visits"].sum())

    @property
    def mean_importance(self) -> float:
        """The importance of the average point played."""
        scores = self.scores()
        return float(scores["importance"].to_numpy() @ scores["visits"].to_numpy()) / self.expected_points

    def play(self, reps: int, rng: Rng = None) -> Walks:
        """`reps` contests, played point by point."""
        return self.chain.play(reps, rng)

    def scores(self) -> pl.DataFrame:
        """Each score, with A's chance from it, the mean number of points played at it, and their importance.

        A point's importance is A's chance if A wins it, less A's chance if A loses it (SCORES).
        """
        scores, win = table_of(self.rules).scores, self.chain.absorption[:, 0]
        names = pl.concat([scores["score"], pl.Series(WINNERS)])
        held, lost = self.chain.moves[:-2].T
        return frame(
            SCORES,
            **scores.to_dict(),
            if_held=names[held],
            if_lost=names[lost],
            p_win=win[:-2],
            visits=self.chain.visits[:-2],
            importance=abs(win[held] - win[lost]),
        )

    def importance_by_points(self) -> pl.DataFrame:
        """The mean importance at each score in a game: the server's is the row (IMPORTANCE). No tiebreaks."""
        a, b = (pl.col(name).replace_strict(dict(enumerate(CALLS))) for name in ("points_a", "points_b"))
        a_serves = pl.col("server") == "A"
        games = self.scores().filter(pl.col("games_a") + pl.col("games_b") < 12)
        return _mean_importance(
            games, pl.when(a_serves).then(a).otherwise(b), pl.when(a_serves).then(b).otherwise(a)
        )

    def importance_by_games(self) -> pl.DataFrame:
        """The mean importance of a point at each score in a set: A's games are the row (IMPORTANCE)."""
        return _mean_importance(self.scores(), pl.col("games_a"), pl.col("games_b"))


def _mean_importance(scores: pl.DataFrame, row: pl.Expr, column: pl.Expr) -> pl.DataFrame:
    visits = pl.col("visits")
    groups = scores.filter(visits > 0).group_by(row=row, column=column)
    means = groups.agg(visits.sum(), importance=visits.dot("importance") / visits.sum())
    return means.cast(IMPORTANCE).sort("row", "column")


def tennis_game(p: float) -> Contest:
    """One game, in which the server A wins each point with chance p. It has 17 states."""
    return _contest(Rules("game"), _chance(p, "p"), p)


def tennis_tiebreak(p_a: float, p_b: float) -> Contest:
    """A tiebreak to 7 points. Each p is the chance of winning a point on one's own serve."""
    return _contest(Rules("tiebreak"), p_a, p_b)


def tennis_match(p_a: float, p_b: float, best_of: int = 3, sets: Sets = "tiebreak") -> Contest:
    """A match, or with `best_of=1` a set. Each p is the chance of winning a point on one's own serve.

    At six games all, `sets` calls for a tiebreak, for play until one leads by two games ("advantage"),
    or for that in the deciding set alone ("final_advantage").
    """
    if best_of not in (1, 3, 5, 7):
        raise StatsError(f"best_of must be 1, 3, 5 or 7, not {best_of!r}.")
    if sets not in get_args(Sets):
        raise StatsError(f"sets must be one of {', '.join(get_args(Sets))}, not {sets!r}.")
    return _contest(Rules("match", int(best_of), sets), p_a, p_b)


def edge_growth(p_a: ArrayLike, p_b: float) -> pl.DataFrame:
    """A's chance of a point, game, tiebreak, set and match at each `p_a`, with a toss for serve (EDGE).

    A set's chance s is the same whoever serves first, so A is first to k sets with chance I_s(k, k).
    """
    p = finite_column(p_a, "values of p_a")
    whole_number(len(p), "The number of values of p_a", most=1000)
    for each in p:
        _check_serves(float(each), p_b)
    holds, one_set = _p_wins(Rules("game"), np.r_[p, p_b], p_b), _p_wins(Rules("match"), p, p_b)
    chances = {
        "point": (p + 1 - p_b) / 2,
        "game": (holds[:-1] + 1 - holds[-1]) / 2,
        "tiebreak": _p_wins(Rules("tiebreak"), p, p_b),
        "set": one_set,
        "best of 3": betainc(2, 2, one_set),
        "best of 5": betainc(3, 3, one_set),
    }
    return pl.concat(frame(EDGE, p_a=p, contest=name, p_win=chance) for name, chance in chances.items())


def _p_wins(rules: Rules, p_a: Floats, p_b: float) -> Floats:
    """A's chance at each p_a, from one chain with a copy of the table for each, all sharing two ends."""
    table = table_of(rules)
    n, moves = len(table.scores), table.moves[:-2]
    starts, ends = n * np.arange(len(p_a)), n * (len(p_a) - 1)
    copies = [moves + np.where(moves < n, start, ends) for start in starts]
    chances = [table.chances(p, p_b)[:-2] for p in p_a]
    chain = solve(
        table.names[:-2] * len(p_a) + table.names[-2:],
        np.vstack([*copies, table.moves[-2:] + ends]),
        np.vstack([*chances, np.eye(2)]),
    )
    return chain.absorption[:, 0].take(starts)


def _contest(rules: Rules, p_a: float, p_b: float) -> Contest:
    if rules.unit != "game":
        _check_serves(p_a, p_b)
    table = table_of(rules)
    return Contest(rules, solve(table.names, table.moves, table.chances(p_a, p_b)))


def _check_serves(p_a: float, p_b: float) -> None:
    if _chance(p_a, "p_a") == _chance(p_b, "p_b") and p_a in (0, 1):
        raise StatsError(
            f"This never ends: the server {'wins' if p_a else 'loses'} every point, so neither player "
            f"can get two clear. Move one of the serve chances away from {p_a:g}."
        )


def _chance(p: float, name: str) -> float:
    if not 0 <= p <= 1:
        raise StatsError(f"{name} is a chance and must lie from 0 to 1 (60% is 0.6), not {p!r}.")
    return p
