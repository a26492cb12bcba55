"""The dealer's kernel beside the textbook method, what seeding costs, the solver, and counted rounds."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numba
import numpy as np
from polars.testing import assert_frame_equal

from benchmarks.timing import by_turns, rate, same_shares, timed
from sim.core.streams import next_word, substream
from sim.games.blackjack.counting import kernel as counting_kernel
from sim.games.blackjack.counting.rules import Rules as CountingRules
from sim.games.blackjack.dealer import kernel
from sim.games.blackjack.dealer.rules import Rules
from sim.games.blackjack.player import exact, plain, solver, standing
from sim.games.blackjack.player import kernel as player_kernel
from sim.games.blackjack.player.rules import Rules as PlayerRules

DEALS = 20_000_000
DEAREST = {"rules": "8D H17 RSA HSA ES", "strategy": "basic", "plays": "12-16 v any: hit"}
PLAYS = (
    "16 v T: stand at 0; 15 v T: stand at 4; 12 v 3: stand at 2; 11 v A: double at 1; TT v 5-6: split at 5"
)
COUNTERS: dict[str, dict[str, Any]] = {
    "6 decks": {},
    "6 decks, with plays and insurance": {"plays": PLAYS, "insurance_at": 3},
    "1 deck to 65%": {"decks": 1, "penetration": 0.65},
}


@numba.njit
def _textbook(shoe: np.ndarray, deals: int) -> np.ndarray:
    """A flag for each card, cleared for each deal, and another draw when a flag is set."""
    np.random.seed(1)
    counts, dealt = np.zeros((10, 7), np.int64), np.zeros(len(shoe), np.bool_)
    for _ in range(deals):
        dealt[:] = False
        upcard = cards = hard = total = aces = 0
        while total < 17:
            position = np.random.randint(0, len(shoe))
            if not dealt[position]:
                dealt[position], card = True, shoe[position]
                upcard, cards, hard, aces = upcard or card, cards + 1, hard + card, aces + (card == 1)
                total = hard + 10 if aces and hard <= 11 else hard
        counts[upcard - 1, 6 if cards == 2 and total == 21 else min(total, 22) - 17] += 1
    return counts


def dealer() -> None:
    """Dealer hands a second, beside flags and retries compiled with numba; and the player's rounds."""
    rules, rounds = Rules(), PlayerRules()
    seconds, ours = timed(lambda: kernel.count(rules, 1, 0, 5 * DEALS))
    textbook_seconds, theirs = timed(lambda: _textbook(np.array(rules.shoe), DEALS))
    speed, textbook = 5 * DEALS / seconds, DEALS / textbook_seconds
    agree = same_shares(ours[:, 1:], 5 * DEALS, theirs, DEALS)
    print(f"  dealer: {rate(speed)}, textbook {rate(textbook)}: {speed / textbook:.1f}×; {agree}")
    player = DEALS / timed(lambda: player_kernel.count(rounds, 1, 0, DEALS))[0]
    print(f"  player: {rate(player)}, {player / speed:.2f} of the dealer's rate")


@numba.njit
def _our_words(deals: int, reseed: bool) -> Any:
    state = key = mixed = np.uint64(1)
    for deal in range(deals):
        state, word = next_word(substream(key, deal) if reseed else state)
        mixed ^= word
    return mixed


@numba.njit
def _twister_words(deals: int, reseed: bool) -> int:
    """numba's np.random is NumPy's Mersenne Twister, compiled, so no time goes to Python."""
    mixed = 0
    for deal in range(deals):
        if reseed:
            np.random.seed(deal)
        mixed ^= np.random.randint(0, 312**5)
    return mixed


def seeding() -> None:
    """The random bits of one deal, seeded once and seeded for every deal."""
    for name, words, deals in (
        ("cardodds", _our_words, 200_000_000),
        ("Mersenne Twister", _twister_words, 1_000_000),
    ):
        once, each = (1e9 * timed(partial(words, deals, reseed))[0] / deals for reseed in (False, True))
        print(f"  {name}: {once:.1f} ns once, {each:,.1f} ns for every deal: {each / once:,.1f}×")


def _afresh(work: Callable[[PlayerRules], Any], rules: PlayerRules) -> Any:
    solver.against.cache_clear()
    standing.dealer_draws.cache_clear()
    return work(rules)


def solving() -> None:
    """The player's table of actions for unseen rules, beside the plain solver; and the effects of removal."""
    usual = PlayerRules()
    seconds, ours = timed(partial(_afresh, exact.actions, usual))
    plain_seconds, theirs = timed(partial(plain.actions, usual), 1)
    assert_frame_equal(ours, theirs, rel_tol=0, abs_tol=1e-12)
    print(f"  default rules: {seconds:.2f} s, {plain_seconds / seconds:.0f}× as fast as plain; tables agree")
    for name, work, keys in (
        ("basic strategy", exact.actions, {"strategy": "basic"}),
        (f"the dearest rules, {DEAREST['rules']} with basic and plays", exact.actions, DEAREST),
        ("effects of removal", exact.removal, {}),
    ):
        print(f"  {name}: {timed(partial(_afresh, work, PlayerRules.model_validate(keys)), 2)[0]:.2f} s")


def counting() -> None:
    """Counted rounds a second, beside the player's rounds from a fresh shoe."""
    fresh = partial(player_kernel.count, PlayerRules(), 1, 0, DEALS)
    for name, keys in COUNTERS.items():
        rules = CountingRules.model_validate(keys)
        counted = partial(counting_kernel.count, rules, 1, 0, 3 * DEALS // rules.cut)
        sides = [partial(timed, fresh), partial(timed, counted)]
        (player_seconds, _), (seconds, sums) = by_turns(sides, 4, key=lambda run: run[0])
        speed, player = sums[-1, 1 + rules.COUNTED.index("net_rounds")] / seconds, DEALS / player_seconds
        print(f"  {name}: {rate(speed)}, fresh shoe {rate(player)}: {speed / player:.2f} of it")


BENCHMARKS = {"dealer": dealer, "seeding": seeding, "solving": solving, "counting": counting}
