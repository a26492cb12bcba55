"""Deal shoes to their cut card, and keep each one's sums. `plain.py` says the same in plain Python.

A shoe is shuffled a little past its cut card before any of it is played, with the running count noted at
every card. A round is then a function of where it starts, and counts nothing itself.
"""

import math
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sim.core.compiled import inline, kernel, lowest_bit
from sim.core.streams import Word, below, fair_word, stream_key, substream, take, ways
from sim.games.blackjack import dealing
from sim.games.blackjack.counting.rules import AMOUNTS, FURTHEST_ROW, SUMS, TRUE_COUNTS, Rules
from sim.games.blackjack.dealing import NO_CARDS, PER_WORD, STRIDE
from sim.games.blackjack.hands import OUTCOMES
from sim.games.blackjack.player import solver, tree
from sim.games.blackjack.player.plays import FURTHEST_COUNT
from sim.games.blackjack.player.tree import BUST, NATURAL
from sim.games.blackjack.player.worth import DOUBLE, HIT, SPLIT, STAND, SURRENDER, choose

SEEN, NET, WIN, BET, SWING = range(len(AMOUNTS))
ALL = len(TRUE_COUNTS)
DEALER_NATURAL = OUTCOMES.index("blackjack") * STRIDE
REACH = FURTHEST_COUNT + 1  # no key tells true counts beyond this apart
PAST_THE_CUT = 12  # cards shuffled beyond the cut card, which are enough for nearly every last round
LONGEST_ROUND = 128
UNSPLIT, AFTER_SPLIT, AFTER_SPLIT_ACES = 0, 1, 3  # a hand's situation; one more if it may split again
SITUATIONS = 5
BY_COUNT = 255  # in place of an action


class Table(NamedTuple):
    """The rules and the player's habits, as numbers and look-ups. Payoffs are in chips."""

    size: int
    cut: int
    fresh: np.ndarray
    ways: np.ndarray  # the outcomes that each word of a shuffle decides
    tags: np.ndarray  # by card, times `tag_scale`
    tag_scale: int
    chips: int
    natural_pays: int
    peeks: bool
    early_surrender: bool
    most_hands: int
    most_ace_hands: int
    insurance_at: int
    swing_unit: int
    steps_bet: np.ndarray  # by true count, from -REACH
    bands: np.ndarray  # by true count, from -REACH: counts in one band play alike
    banded_actions: np.ndarray  # [band, upcard, situation, hand]
    actions: np.ndarray  # [upcard, situation, hand]: what all bands agree on, else BY_COUNT
    after: np.ndarray  # [hand, card]
    dealt_hands: np.ndarray  # [STRIDE * first card + second]
    totals: np.ndarray  # by hand; 22 if bust
    dealer_steps: np.ndarray
    results: np.ndarray  # [total, the dealer's outcome]: bets won for each bet


class Shoe(NamedTuple):
    """Room to play one in."""

    cards: np.ndarray  # in the order dealt, and behind them the discards if those are needed
    running: np.ndarray  # the count of all cards before each place, times `tag_scale`
    rounds: np.ndarray  # by the row of their true count
    nets: np.ndarray  # likewise
    ends: np.ndarray  # the total and the bets of each hand of a round


def count(rules: Rules, seed: int, start: int, stop: int) -> np.ndarray:
    room = 2 * sum(rules.counts) + LONGEST_ROUND
    shoe = Shoe(
        np.full(room, 10, np.uint8), *(np.zeros(shape, np.int64) for shape in (room, ALL, ALL, (4, 2)))
    )
    sums = np.zeros((ALL + 1, len(AMOUNTS), len(SUMS)), np.int64)
    squares = np.zeros(ALL + 1, np.int64)
    squares[ALL] = _play(stream_key(seed, "blackjack_counting"), start, stop, _table(rules), shoe, sums)
    sums[:ALL, SEEN, :2] = sums[ALL, NET, :2]  # a count is seen out of all rounds, even of shoes that lack it
    return np.column_stack([np.full(ALL + 1, stop - start), sums.reshape(ALL + 1, -1), squares])


def shuffle_ways(size: int) -> np.ndarray:
    return ways(list(range(size, 0, -1)), PER_WORD)


@lru_cache(maxsize=4)
def _table(rules: Rules) -> Table:
    tags = [Fraction(str(tag)) for tag in rules.tags]
    scale = math.lcm(*(tag.denominator for tag in tags))
    true_counts = range(-REACH, REACH + 1)
    banded = np.array([_actions(rules, lowest) for lowest in (-REACH, *rules.indices)])
    after = np.full((BUST + 1, STRIDE), BUST, np.uint16)
    after[:BUST, :11] = np.column_stack([np.arange(BUST), tree.AFTER])
    return Table(
        size=sum(rules.counts),
        cut=rules.cut,
        fresh=np.array(rules.shoe, np.uint8),
        ways=shuffle_ways(sum(rules.counts)),
        tags=np.array([0, *(int(tag * scale) for tag in tags)]),
        tag_scale=scale,
        chips=rules.chips,
        natural_pays=int(rules.odds * rules.chips),
        peeks=rules.hole_card,
        early_surrender=rules.surrender != "late",
        most_hands=rules.split_hands,
        most_ace_hands=rules.most_hands(1),
        insurance_at=next(filter(rules.insures_at, true_counts), REACH + 1),
        swing_unit=rules.swing_unit,
        steps_bet=np.array([rules.steps_at(true_count) for true_count in true_counts]),
        bands=np.searchsorted(rules.indices, true_counts, "right").astype(np.uint8),
        banded_actions=banded,
        actions=np.where((banded == banded[0]).all(axis=0), banded[0], np.uint8(BY_COUNT)),
        after=after,
        dealt_hands=after[after[0]].ravel(),
        totals=np.append(tree.TOTAL, 22).astype(np.uint8),
        dealer_steps=dealing.dealer_steps(rules.hits_soft_17),
        results=np.array([[dealing.result(held, dealer) for dealer in OUTCOMES] for held in range(23)]),
    )


def _actions(rules: Rules, true_count: int) -> np.ndarray:
    actions = np.full((11, SITUATIONS, BUST + 1), STAND, np.uint8)
    for upcard in solver.upcards(rules):
        liking = upcard.with_plays(true_count)
        after_split = (
            upcard.allowed_after_split(aces, again) for aces in (False, True) for again in (False, True)
        )
        for situation, allowed in enumerate([upcard.allowed, *after_split]):
            actions[upcard.card, situation, :BUST] = choose(liking, allowed)
    return actions


@kernel
def _play(key: Word, start: int, stop: int, table: Table, shoe: Shoe, sums: np.ndarray) -> int:
    """Adds each shoe to `sums`, and gives the sum of all rounds' squared wins."""
    squares = 0
    for number in range(start, stop):
        squares += _play_shoe(substream(key, number), table, shoe, sums)
    return squares


@inline
def _play_shoe(state: Word, table: Table, shoe: Shoe, sums: np.ndarray) -> int:
    size, cards, running = table.size, shoe.cards, shoe.running
    for place in range(size):
        cards[place] = table.fresh[place]
    ready = min((table.cut + PAST_THE_CUT) // PER_WORD * PER_WORD, size)
    state = shuffle(state, cards, size, table.ways, 0, ready)
    _note_counts(cards, running, table.tags, 0, ready)
    dealt = staked = won = squares = 0
    while dealt < table.cut:
        end, net = _round(table, cards, running, dealt, shoe.ends)
        if end > ready:  # it took cards that were not yet shuffled, so shuffle them and play it again
            state = shuffle(state, cards, size, table.ways, ready, size)
            add_discards(state, cards, size, dealt)
            _note_counts(cards, running, table.tags, ready, size + dealt)
            ready = len(cards)
            continue
        true_count = _true_count(table, running[np.uint64(dealt)], size - dealt)
        row = np.uint64(min(max(true_count, -FURTHEST_ROW), FURTHEST_ROW) + FURTHEST_ROW)
        shoe.rounds[row] += 1
        shoe.nets[row] += net
        bet = table.steps_bet[np.uint64(true_count + REACH)]
        staked += bet
        won += bet * net
        squares += bet * net * bet * net
        dealt = end
    _add_shoe(sums, shoe.rounds, shoe.nets, won, staked, squares // table.swing_unit)
    return squares


@inline
def shuffle(state: Word, cards: np.ndarray, size: int, outcomes: np.ndarray, start: int, stop: int) -> Word:
    """Settle the places from `start`, a multiple of PER_WORD, by Fisher and Yates's method."""
    for first in range(start, stop, PER_WORD):
        state, word = fair_word(state, outcomes[np.uint64(first) // np.uint64(PER_WORD)])
        for step in range(
            PER_WORD
        ):  # always five, so that the loop unrolls; a place past the end stays as it is
            word, offset = take(word, max(size - first - step, 1))
            here = np.uint64(first + step)
            there = here + offset
            cards[here], cards[there] = cards[there], cards[here]
    return state


@inline
def add_discards(state: Word, cards: np.ndarray, size: int, discards: int) -> None:
    """Put the cards of earlier rounds, shuffled, behind the shoe's last."""
    for place in range(discards):
        state, offset = below(state, place + 1)
        there = np.uint64(size) + offset
        cards[size + place] = cards[there]
        cards[there] = cards[place]


@inline
def _note_counts(cards: np.ndarray, running: np.ndarray, tags: np.ndarray, start: int, stop: int) -> None:
    count = running[start]
    for place in range(start, stop):
        count += tags[cards[np.uint64(place)]]
        running[np.uint64(place + 1)] = count


@inline
def _true_count(table: Table, running: int, unseen: int) -> int:
    """Shifted so as to divide without a sign, which rounds down with no branch."""
    divisor = table.tag_scale * unseen
    shifted = min(max(52 * running + REACH * divisor, 0), 2 * REACH * divisor)
    return np.int64(np.uint64(shifted) // np.uint64(divisor)) - REACH  # type: ignore[return-value]


@inline
def _count_in_play(table: Table, cards: np.ndarray, running: np.ndarray, start: int, dealt: int) -> int:
    """The true count in the round from `start`, with its hole card unseen."""
    seen, unseen = running[np.uint64(dealt)] - table.tags[cards[np.uint64(start + 3)]], table.size - dealt + 1
    if dealt > table.size:  # the discards are back in the shoe
        seen, unseen = seen - running[start], unseen + start
    return _true_count(table, seen, unseen)


@inline
def _decide(
    table: Table, cards: np.ndarray, running: np.ndarray, start: int, dealt: int, situation: int, hand: int
) -> int:
    upcard = cards[np.uint64(start + 1)]
    action = table.actions[upcard, np.uint64(situation), np.uint64(hand)]
    if action == BY_COUNT:
        band = table.bands[np.uint64(_count_in_play(table, cards, running, start, dealt) + REACH)]
        action = table.banded_actions[band, upcard, situation, hand]
    return action


@inline
def _round(
    table: Table, cards: np.ndarray, running: np.ndarray, start: int, ends: np.ndarray
) -> tuple[int, int]:
    """Where the round ends, and its net in chips. `ends` is room for each hand's total and bets."""
    first, upcard = cards[np.uint64(start)], cards[np.uint64(start + 1)]
    hand = table.dealt_hands[np.uint64(STRIDE * first + cards[np.uint64(start + 2)])]
    dealer = table.dealer_steps[
        np.uint64(table.dealer_steps[NO_CARDS + upcard] + cards[np.uint64(start + 3)])
    ]
    dealt, net, beaten = start + 4, 0, dealer == DEALER_NATURAL
    if table.insurance_at <= REACH and upcard == 1:
        insured = _count_in_play(table, cards, running, start, dealt) >= table.insurance_at
        net = insured * (table.chips if beaten else -table.chips // 2)
    if hand == NATURAL:
        return dealt, net + (0 if beaten else table.natural_pays)
    action = _decide(table, cards, running, start, dealt, UNSPLIT, hand)
    if action == SURRENDER:
        return dealt, net - (table.chips if beaten and not table.early_surrender else table.chips // 2)
    if beaten and table.peeks:
        return dealt, net - table.chips

    if action == SPLIT:
        dealt, won = _split(table, cards, running, start, dealer, ends)
        return dealt, net + table.chips * won
    dealt, held, bets = _finish(table, cards, running, start, dealt, UNSPLIT, hand, action)
    dealt, outcome = _dealer_plays(table, cards, dealt, dealer, held <= 21)
    return dealt, net + table.chips * bets * table.results[held, outcome]


@inline
def _finish(
    table: Table,
    cards: np.ndarray,
    running: np.ndarray,
    start: int,
    dealt: int,
    situation: int,
    hand: int,
    action: int,
) -> tuple[int, int, int]:
    """Play a hand on from its first action. Gives the cards dealt by then, its total and its bets.

    Most hands take one card or none. That is done with no guess at a branch: the card 0 is none.
    """
    doubled, hit = action == DOUBLE, action == HIT
    takes = doubled | hit
    hand, dealt = table.after[hand, np.uint64(cards[np.uint64(dealt)] * takes)], dealt + takes
    while hit & (_decide(table, cards, running, start, dealt, situation, hand) == HIT):
        hand, dealt = table.after[hand, cards[np.uint64(dealt)]], dealt + 1
    return dealt, table.totals[hand], 1 + doubled


@inline
def _split(
    table: Table, cards: np.ndarray, running: np.ndarray, start: int, dealer: int, ends: np.ndarray
) -> tuple[int, int]:
    """Where a round that is split ends, and the bets that it wins."""
    pair = cards[start]
    situation = AFTER_SPLIT_ACES if pair == 1 else AFTER_SPLIT
    most_hands = table.most_ace_hands if pair == 1 else table.most_hands
    dealt, hands, played, live = start + 4, 2, 0, False
    while played < hands:
        hand, dealt = table.after[table.after[0, pair], cards[dealt]], dealt + 1
        action = _decide(table, cards, running, start, dealt, situation + (hands < most_hands), hand)
        if action == SPLIT:
            hands += 1
            continue
        dealt, held, bets = _finish(table, cards, running, start, dealt, situation, hand, action)
        ends[played, 0], ends[played, 1] = held, bets
        played, live = played + 1, live or held <= 21
    dealt, outcome = _dealer_plays(table, cards, dealt, dealer, live)
    won = 0
    for each in range(hands):
        won += ends[each, 1] * table.results[ends[each, 0], outcome]
    return dealt, won


@inline
def _dealer_plays(table: Table, cards: np.ndarray, dealt: int, dealer: int, live: bool) -> tuple[int, Word]:
    """The cards dealt by the end, and his outcome. He takes none of them unless a hand is `live`.

    A finished hand stays as it is, so he is shown three cards at a time, with no guess at a branch.
    """
    state, shown, drawn = np.uint64(dealer), dealt, 0
    while True:
        for _ in range(3):
            drawn += int(state >= NO_CARDS)
            state, shown = np.uint64(table.dealer_steps[state + cards[np.uint64(shown)]]), shown + 1
        if state < NO_CARDS:
            return dealt + drawn * live, state // np.uint64(STRIDE)


@inline
def _add_shoe(
    sums: np.ndarray, rounds: np.ndarray, nets: np.ndarray, won: int, staked: int, swing: int
) -> None:
    """Add one shoe's amounts to the sums, and clear its `rounds` and `nets`, which are by true count."""
    all_rounds = net = met = 0
    for row in range(ALL):
        all_rounds, net, met = all_rounds + rounds[row], net + nets[row], met | (rounds[row] > 0) << row
    while met:  # a bit for each row with rounds, lowest first: a test of every row is often guessed wrong
        row, met = lowest_bit(met), met & (met - 1)
        _add(sums, row, SEEN, rounds[row], all_rounds)
        _add(sums, row, NET, nets[row], rounds[row])
        rounds[row] = nets[row] = 0
    _add(sums, ALL, NET, net, all_rounds)
    _add(sums, ALL, WIN, won, all_rounds)
    _add(sums, ALL, BET, staked, all_rounds)
    _add(sums, ALL, SWING, swing, all_rounds)


@inline
def _add(sums: np.ndarray, row: int, which: int, amount: int, rounds: int) -> None:
    """In the order of SUMS."""
    up, down = max(amount, 0), max(-amount, 0)
    sums[row, which, 0] += rounds
    sums[row, which, 1] += rounds * rounds
    sums[row, which, 2] += up
    sums[row, which, 3] += down
    sums[row, which, 4] += amount * amount
    sums[row, which, 5] += up * rounds
    sums[row, which, 6] += down * rounds
