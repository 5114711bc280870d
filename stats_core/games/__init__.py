"""Games of chance with exact answers: dice, absorbing chains, tennis, bridge and the binomial tree."""

from stats_core.games.bridge import HANDS, Deals, Method, deal_bridge
from stats_core.games.chain import ABSORPTION, Chain, Walks, markov_chain
from stats_core.games.dice import CUTS, THROWS, Rolls, roll_dice
from stats_core.games.options import Option, black_scholes
from stats_core.games.prices import (
    PATHS,
    EndPrices,
    discounted_payoffs,
    end_prices,
    payoff_spread,
    tree_paths,
)
from stats_core.games.scoring import Sets
from stats_core.games.tally import TALLY
from stats_core.games.tennis import (
    EDGE,
    IMPORTANCE,
    SCORES,
    Contest,
    edge_growth,
    tennis_game,
    tennis_match,
    tennis_tiebreak,
)
from stats_core.games.tree import NODES, PRICES, Tree, binomial_tree, tree_nodes, tree_price, tree_prices
from stats_core.games.typed import read_chances, read_matrix

__all__ = [
    "ABSORPTION",
    "CUTS",
    "EDGE",
    "HANDS",
    "IMPORTANCE",
    "NODES",
    "PATHS",
    "PRICES",
    "SCORES",
    "TALLY",
    "THROWS",
    "Chain",
    "Contest",
    "Deals",
    "EndPrices",
    "Method",
    "Option",
    "Rolls",
    "Sets",
    "Tree",
    "Walks",
    "binomial_tree",
    "black_scholes",
    "deal_bridge",
    "discounted_payoffs",
    "edge_growth",
    "end_prices",
    "markov_chain",
    "payoff_spread",
    "read_chances",
    "read_matrix",
    "roll_dice",
    "tennis_game",
    "tennis_match",
    "tennis_tiebreak",
    "tree_nodes",
    "tree_paths",
    "tree_price",
    "tree_prices",
]
