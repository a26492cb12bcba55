from collections import Counter
from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import Z_LIMIT, exact, reference, rules, table, value, worst_z

from sim.core.cards import RANKS
from sim.core.streams import ways
from sim.games.patterns import kernel
from sim.games.patterns.chapter import flushless
from sim.games.patterns.exact import hands_with

GAME = "patterns"


@pytest.mark.parametrize("row", reference(GAME).to_dicts(), ids=str)
def test_exact_counts_match_the_reference(row):
    hands = hands_with(rules(GAME, straights=row["straights"]))
    names = ("straight", "flush", "full_house", "four_of_a_kind", "straight_flush")
    assert {name: hands[name][row["cards"]] for name in names} == {name: row[name] for name in names}


def test_hands_that_hold_a_pattern_twice_count_once():
    hands = hands_with(rules(GAME))
    assert hands["full_house"][7] == 3_514_992
    assert value(exact(GAME), "exact", cards=13, measure="flush") == pytest.approx(0.649194752, abs=1e-9)
    assert (hands["plain_straight"][5], hands["plain_flush"][5]) == (10_200, 5_108)


def test_the_reports_derivation_of_the_flush_holds_for_every_size():
    flushes = hands_with(rules(GAME))["flush"]
    for size in range(5, 53):
        assert comb(52, size) - sum(split["hands"] for split in flushless(size)) == flushes[size]


@pytest.mark.parametrize(
    "straights", ["poker", "two_high", "wraparound", ["A2345", "34567", "QKA23"]], ids=str
)
def test_estimates_agree_with_the_exact_values(straights):
    keys = {"cards": [5, 6, 10, 11, 13, 21, 40, 52], "straights": straights}
    assert worst_z(table(GAME, exact(GAME, **keys), trials=1_000_000, **keys)) < Z_LIMIT


@given(st.integers(0, 2**64 - 1), st.integers(5, 52))
def test_no_card_is_dealt_twice(state, size):
    _, hand = kernel.deal_hand(np.uint64(state), size, ways(list(range(53 - size, 53)), kernel.PER_WORD))
    assert hand.bit_count() == size
    assert hand < 1 << 52


POKER = rules(GAME)
SUIT_PATTERNS = (np.array(POKER.has_run()) + 2 * (np.bitwise_count(np.arange(8192)) >= 5)).astype(np.uint8)


@given(st.sets(st.integers(0, 51), min_size=5, max_size=24), st.permutations(range(4)))
def test_patterns_are_what_their_names_say_whatever_the_suits_are_called(cards, suits):
    by_suit = [{RANKS[card % 13] for card in cards if card // 13 == suit} for suit in range(4)]
    held = sorted(Counter(card % 13 for card in cards).values(), reverse=True)
    expected = {
        "straight_flush": any(set(run) <= ranks for run in POKER.runs for ranks in by_suit),
        "flush": max(map(len, by_suit)) >= 5,
        "straight": any(set(run) <= set().union(*by_suit) for run in POKER.runs),
        "pair": held[0] >= 2,
        "two_pair": held[1] >= 2,
        "three_of_a_kind": held[0] >= 3,
        "four_of_a_kind": held[0] == 4,
    }
    bits = kernel.patterns_in(sum(1 << 13 * suits[card // 13] + card % 13 for card in cards), SUIT_PATTERNS)
    assert {name: bool(bits >> bit & 1) for bit, name in enumerate(kernel.BITS)} == expected
