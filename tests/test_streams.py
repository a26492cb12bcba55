import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest
from scipy.stats import chisquare
from support import ROOT, counts, environment, scenario

from sim.core import streams
from sim.pipeline.jobs.shard import count
from sim.pipeline.shards import Shard, parts_of

GAMES = [
    ("blackjack_dealer", {}),
    ("blackjack_dealer", {"decks": 1, "penetration": 0.75}),
    ("blackjack_player", {"decks": 1}),
    ("holdem", {"opponents": 3}),
    ("holdem", {"hands": ["AKs"], "board": "Qh7h2c", "seats": ["QQ+, AKs:0.5", "random"]}),
    ("patterns", {"cards": 13}),
]


def test_words_are_those_of_splitmix64():
    state, words = np.uint64(1234567), []
    for _ in range(3):
        state, word = streams.next_word(np.uint64(state))
        words.append(word)
    assert words == [6457827717110365317, 3203168211198807973, 9817491932198370423]


def test_keys_differ_by_seed_game_and_part():
    seeds = (0, 1, 2, 2**32, 2**32 + 1, 2**63 - 1)
    keys = {streams.stream_key(seed, game, part) for seed in seeds for game in "ab" for part in range(3)}
    assert len(keys) == 36


def test_draws_are_fair_where_a_plain_product_would_not_be():
    # Without rejection, a third of these outcomes would come up twice as often as the rest.
    state, thirds = np.uint64(1), [0, 0, 0]
    for _ in range(6000):
        state, drawn = streams.below(np.uint64(state), np.uint64(3 << 62))
        thirds[drawn % 3] += 1
    assert chisquare(thirds).pvalue > 1e-4


@pytest.mark.parametrize(("game", "keys"), GAMES)
def test_counts_do_not_depend_on_where_shards_are_cut(game, keys):
    (part,) = parts_of(scenario(game, **keys))
    cuts = [0, 1, 777, streams.BLOCK, streams.BLOCK + 5, 70_000]
    pieces = [count(Shard(part, 1, *span)).select("trials", *part.rules.COUNTED) for span in pairwise(cuts)]
    whole = count(Shard(part, 1, 0, cuts[-1])).select("trials", *part.rules.COUNTED)
    assert np.array_equal(sum(piece.to_numpy() for piece in pieces), whole.to_numpy())


def fingerprints():
    frames = (counts(scenario(game, trials=40_000, **keys)).drop("seed") for game, keys in GAMES)
    numbers = (frame[:, frame.columns.index("trials") :].to_numpy().ravel() for frame in frames)
    return [int(each @ np.arange(1, len(each) + 1)) for each in numbers]


def test_the_streams_are_pinned():
    """A change here changes every stored result, and old figures no longer replay."""
    assert fingerprints() == [3782150, 3771324, 9347933, 13481739877, 97720, 1232406]


@pytest.mark.full
def test_a_cpu_without_vector_instructions_gives_the_same_counts(tmp_path):
    variables = environment(NUMBA_CPU_NAME="generic", NUMBA_CACHE_DIR=str(tmp_path))
    command = [sys.executable, "-c", "import test_streams; print(test_streams.fingerprints())"]
    printed = subprocess.check_output(command, cwd=ROOT / "tests", env=variables, text=True)
    assert printed.strip() == str(fingerprints())


@pytest.mark.parametrize(("game", "keys"), GAMES)
def test_the_last_trials_that_the_limit_allows_can_be_dealt(game, keys):
    (part,) = parts_of(scenario(game, **keys))
    last = count(Shard(part, 2**63 - 1, 10**12 - 100, 10**12))["trials"]
    assert (last.max() if game == "holdem" else last.sum()) == 100
