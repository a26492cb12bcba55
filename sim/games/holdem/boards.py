"""Every way that the board can come, and the groups of boards that play alike."""

from math import comb
from typing import NamedTuple

import numpy as np

from sim.core.cards import ALL_RANKS, mask, parse_cards
from sim.games.holdem.rules import Rules


class BoardGroups(NamedTuple):
    boards: np.ndarray  # masks, sorted by group
    bounds: np.ndarray  # group g has boards bounds[g] to bounds[g + 1]
    weights: np.ndarray  # how many boards each of a group's boards stands for

    @property
    def examples(self) -> np.ndarray:
        return self.boards[self.bounds[:-1]]


def runouts(rules: Rules) -> np.ndarray:
    """The mask of every complete board."""
    boards = np.array([mask(parse_cards(rules.board))])
    for dealt in range(rules.to_come):
        # In this order, the boards that use only the first i cards are the first C(i, dealt).
        boards = np.concatenate([boards[: comb(i, dealt)] | 1 << card for i, card in enumerate(rules.unseen)])
    return boards


def board_groups(rules: Rules) -> BoardGroups:
    """Boards are alike if they have the same ranks, and the same cards of a suit held three times or more.

    With no known cards, suits are interchangeable: boards with such a suit are taken in suit 0
    only, and count four times. That leaves 42,783 groups. Results then hold for whole classes of
    hands, not for single combos.
    """
    boards = runouts(rules)
    flush_cards = np.zeros_like(boards)
    for suit in range(0, 64, 16):
        cards = boards & ALL_RANKS << suit
        flush_cards += cards * (np.bitwise_count(cards) >= 3)
    if not rules.known:
        boards, flush_cards = boards[flush_cards <= ALL_RANKS], flush_cards[flush_cards <= ALL_RANKS]
    three_bits_a_rank = sum((np.arange(ALL_RANKS + 1) >> rank & 1) << 3 * rank for rank in range(13))
    ranks = np.sum([np.take(three_bits_a_rank, boards >> suit & ALL_RANKS) for suit in range(0, 64, 16)], 0)
    order = np.lexsort((flush_cards, ranks))
    flush_cards, ranks = flush_cards[order], ranks[order]
    firsts = np.flatnonzero(np.diff(flush_cards, prepend=-1) | np.diff(ranks, prepend=-1))
    weights = np.where((flush_cards[firsts] != 0) & (not rules.known), 4.0, 1.0)
    return BoardGroups(boards[order], np.append(firsts, len(boards)), weights)
