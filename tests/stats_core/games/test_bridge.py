from itertools import product

import numpy as np
import pytest
from scipy import stats

from stats_core import StatsError
from stats_core.games import HANDS, TALLY, deal_bridge
from stats_core.generators import Lcg

METHODS = ["fair", "equal", "independent"]


@pytest.mark.parametrize("method", ["fair", "equal"])
def test_the_exact_shapes(method, reference):
    shapes = deal_bridge(1, method, rng=1).shapes()
    exact = reference["shapes"][method] | {"not 13 cards": 0}
    assert shapes.schema == TALLY
    assert dict(shapes["outcome", "exact"].rows()) == pytest.approx(exact, rel=1e-10, abs=0)
    assert shapes["outcome"].to_list()[:5] == list(reference["shapes"]["fair"])[:5]


def test_the_exact_points(reference):
    exact = deal_bridge(1, rng=1).high_card_points()["exact"].to_list()
    assert exact == pytest.approx([*reference["points"], 0, 0, 0], rel=1e-10, abs=0)


def test_the_exact_chances_for_a_stretch_of_the_pack(reference):
    for case in reference["stretches"]:
        deals, cards = deal_bridge(1, case["method"], rng=1), (case["first"], case["last"])
        assert deals.stretch(*cards)["exact"].to_list() == pytest.approx(case["north"], rel=1e-10, abs=0)
        assert deals.to_one_player(*cards)[1] == pytest.approx(case["one_player"], rel=1e-10, abs=0)


def test_independent_cards_are_binomial():
    deals, size = deal_bridge(1, "independent", rng=1), stats.binom(52, 1 / 4).pmf(range(53))
    assert deals.stretch(1, 52)["exact"].to_numpy() == pytest.approx(size)
    assert deals.shapes()["exact"][-1] == pytest.approx(1 - size[13])


@pytest.mark.parametrize("method", METHODS)
def test_deals_follow_their_own_law_and_only_the_fair_one_is_fair(method, source, fits):
    deals, fair = deal_bridge(70_000, method, rng=source), deal_bridge(1, rng=1)
    for table in (lambda d: d.shapes(), lambda d: d.high_card_points(), lambda d: d.stretch(40, 52)):
        assert fits(table(deals)["count"], table(deals)["exact"])
        assert fits(table(deals)["count"], table(fair)["exact"]) == (method == "fair")


def test_in_a_fair_deal_every_card_and_every_pair_of_neighbours_is_placed_fairly(source, fits):
    seats = deal_bridge(50_000, rng=source).seats
    assert fits([np.bincount(card) for card in seats], 1 / 4, 50_000)
    pairs = [np.bincount(pair) for pair in 4 * seats[:-1] + seats[1:]]
    assert fits(pairs, (13 - np.eye(4).ravel()) / (4 * 51), 50_000)


@pytest.mark.parametrize("method", METHODS)
def test_a_shown_deal_is_one_pack_with_its_lengths_and_points(method):
    deals, suits = deal_bridge(9, method, rng=1), ("clubs", "diamonds", "hearts", "spades")
    hands, pack = deals.hands(8), []
    for seat, hand in enumerate(hands.rows(named=True)):
        cards = [(suit, rank) for suit in suits for rank in hand[suit].split()]
        assert hand["points"] == sum({"A": 4, "K": 3, "Q": 2, "J": 1}.get(rank, 0) for _, rank in cards)
        assert deals.lengths[seat, :, 8].tolist() == [len(hand[suit].split()) for suit in suits]
        pack += cards
    assert hands.schema == HANDS
    assert sorted(pack) == sorted(product(suits, [*map(str, range(2, 11)), *"JQKA"]))


@pytest.mark.parametrize("method", ["fair", "equal"])
@pytest.mark.parametrize("lcg", [Lcg(0, 0, 2**64), Lcg(0, 2**64 - 1, 2**64), Lcg(5, 1, 16)])
def test_even_the_worst_generator_fills_every_hand(method, lcg):
    assert (deal_bridge(20, method, rng=lcg.stream(1)).lengths.sum(axis=1) == 13).all()


def test_the_error_of_a_share_covers(covers):
    assert covers([deal_bridge(1000, rng=seed).to_one_player(51, 52)[0] for seed in range(300)], 12 / 51)


def test_refusals():
    deals = deal_bridge(3, rng=1)
    for call, message in [
        (lambda: deal_bridge(0), "reps"),
        (lambda: deal_bridge(10**9), "reps"),
        (lambda: deal_bridge(1, "riffle"), "method"),
        (lambda: deals.hands(3), "deal"),
        (lambda: deals.stretch(5, 4), "first"),
        (lambda: deals.to_one_player(1, 53), "last"),
    ]:
        with pytest.raises(StatsError, match=message):
            call()
