from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stats_core import StatsError
from stats_core.games import EDGE, IMPORTANCE, SCORES, edge_growth, tennis_game, tennis_match, tennis_tiebreak

SERVES = st.floats(0.1, 0.9)


def hold(p):
    q = 1 - p
    return p**4 * (1 + 4 * q + 10 * q**2) + 20 * p**5 * q**3 / (p**2 + q**2)


def test_every_contest_matches_exact_fractions(reference):
    for case in reference["tennis"]:
        p_a, p_b = case["p_a"], case["p_b"]
        contests = {"game_a_serving": tennis_game(p_a), "tiebreak": tennis_tiebreak(p_a, p_b)}
        contests |= {f"set_{sets}": tennis_match(p_a, p_b, 1, sets) for sets in ("tiebreak", "advantage")}
        for sets in ("tiebreak", "advantage", "final_advantage"):
            contests |= {f"best_of_{n}_{sets}": tennis_match(p_a, p_b, n, sets) for n in (3, 5)}
        for name, contest in contests.items():
            ours = {"p_hold": contest.p_win, "p_a_wins": contest.p_win, "points": contest.expected_points}
            ours |= {"games": contest.expected_games, "sets": contest.expected_sets}
            assert {key: ours[key] for key in case[name]} == pytest.approx(case[name], rel=1e-10), name


@given(st.floats(0, 1))
def test_a_game_has_17_states_and_a_closed_form(p):
    game = tennis_game(p)
    assert len(game.chain.names) == 17
    assert game.p_win == pytest.approx(hold(p))
    assert game.scores().filter(score="30–30")["p_win"].item() == pytest.approx(p**2 / (p**2 + (1 - p) ** 2))


@given(SERVES, SERVES, st.sampled_from(["tiebreak", "advantage"]))
def test_serving_first_does_not_help_in_a_set(p_a, p_b, sets):
    assert tennis_match(p_a, p_b, 1, sets).p_win == pytest.approx(1 - tennis_match(p_b, p_a, 1, sets).p_win)


def test_the_tiebreak_serve_changes_after_one_point_and_then_every_two():
    scores = tennis_tiebreak(0.6, 0.6).scores()
    assert scores.schema == SCORES
    assert "".join(scores.filter(points_b=0).sort("points_a")["server"]) == "ABBAABB"


def test_one_game_follows_the_uniforms():
    game = tennis_game(0.6)
    path = [game.chain.names[state] for state in game.chain.path(3)]
    onward = {score: moves for score, *moves in game.scores()["score", "if_held", "if_lost"].rows()}
    for u, (score, after) in zip(np.random.default_rng(3).random(100), pairwise(path), strict=False):
        assert after == onward[score][int(u >= 0.6)]
    assert path[0] == "0–0" and path[-1].endswith("wins")


@pytest.mark.parametrize("sets", ["tiebreak", "advantage", "final_advantage"])
def test_played_matches_agree_with_the_exact_answer(sets, source, reference, fits):
    exact = reference["tennis"][0][f"best_of_3_{sets}"]
    played = tennis_match(0.65, 0.6, 3, sets).play(20_000, source)
    chances = [exact["p_a_wins"], 1 - exact["p_a_wins"]]
    assert fits(played.endings()["count"], chances)
    assert abs(played.mean_steps.errors_from(exact["points"])) < 4.9  # One false alarm in a million.
    assert not fits(tennis_match(0.66, 0.6, 3, sets).play(20_000, source).endings()["count"], chances)


def test_the_errors_of_the_wins_and_the_length_cover(covers):
    game = tennis_game(0.6)
    runs = [game.play(1000, seed) for seed in range(500)]
    assert covers([played.share("A wins") for played in runs], hold(0.6))
    assert covers([played.mean_steps for played in runs], 6.484184615384615)


def test_importance_sums_to_the_slope_of_the_chance():
    """Raising p at every point raises the chance by the sum of visits × importance."""
    scores, h = tennis_match(0.65, 0.6).scores().filter(server="A"), 1e-6
    slope = (tennis_match(0.65 + h, 0.6).p_win - tennis_match(0.65 - h, 0.6).p_win) / (2 * h)
    assert scores["visits"].dot(scores["importance"]) == pytest.approx(slope)


def test_break_point_and_the_tiebreak_matter_most():
    match = tennis_match(0.65, 0.62)
    points, games = match.importance_by_points(), match.importance_by_games()
    assert points.schema == games.schema == IMPORTANCE
    assert points.sort("importance").row(-1)[:2] == ("30", "40")
    assert games.sort("importance").row(-1)[:2] == ("6", "6")
    assert match.mean_importance == pytest.approx(np.average(games["importance"], weights=games["visits"]))


def test_an_edge_grows(reference):
    case, growth = reference["tennis"][0], edge_growth([0.6, 0.65], 0.6)
    longer = ("tiebreak", "set_tiebreak", "best_of_3_tiebreak", "best_of_5_tiebreak")
    exact = [0.525, (hold(0.65) + 1 - hold(0.6)) / 2, *(case[name]["p_a_wins"] for name in longer)]
    assert growth.schema == EDGE
    assert growth.filter(p_a=0.6)["p_win"].to_list() == pytest.approx([0.5] * 6)
    assert growth.filter(p_a=0.65)["p_win"].to_list() == pytest.approx(exact)


def test_a_whitewash(source):
    match = tennis_match(1, 0, best_of=5)
    assert (match.p_win, match.expected_points) == pytest.approx((1, 72))
    assert set(match.play(100, source).steps) == {72}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((1, 1), "never ends"),
        ((0, 0), "never ends"),
        ((0.999, 0.999, 5, "advantage"), "never ends"),
        ((65, 0.6), "p_a is a chance"),
        ((0.6, np.nan), "p_b is a chance"),
        ((0.6, 0.6, 4), "best_of"),
        ((0.6, 0.6, 3, "golden"), "sets must be"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(StatsError, match=message):
        tennis_match(*arguments)
