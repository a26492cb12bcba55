import math
import os
import pty
import re
import subprocess
from collections import Counter

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare
from support import BIN, Z_LIMIT, counts, exact, reference, rules, scenario, table, value, worst_z

from sim.games.blackjack import dealing
from sim.games.blackjack.dealer import kernel, measures, one_deal, questions
from sim.games.blackjack.hands import OUTCOMES, dealer_draws, final_total, outcome
from sim.games.blackjack.shoe import UPCARDS
from sim.games.checks import check

GAME = "blackjack_dealer"
REFERENCE = reference(GAME, "decks", "upcard").partition_by("decks", "soft_17", as_dict=True)


@pytest.mark.parametrize(("decks", "soft_17"), REFERENCE)
def test_exact_values_and_estimates_match_the_reference(decks, soft_17):
    known = REFERENCE[decks, soft_17].unpivot(OUTCOMES, index="upcard", variable_name="measure")
    keys = {"decks": decks, "soft_17": soft_17}
    both = table(GAME, exact(GAME, **keys), trials=5_000_000, **keys).join(known, on=["upcard", "measure"])
    assert len(both) == 70
    assert (both["exact"] - both["value"]).abs().max() < 1e-9
    assert worst_z(both, "value") < Z_LIMIT


@pytest.mark.parametrize(
    ("cards", "hits", "taken", "end"),
    [
        ([1, 1, 10, 4, 5], False, 5, "21"),
        ([1, 1, 1, 5, 9], True, 4, "18"),
        ([1, 1, 5, 4], False, 3, "17"),
        ([1, 1, 5, 4], True, 4, "21"),
        ([1, 5, 10, 1, 9], False, 4, "17"),
        ([1, 5, 10, 1, 9], True, 4, "17"),
        ([1, 10, 5], True, 2, "blackjack"),
        ([10, 6, 10], False, 3, "bust"),
    ],
)
def test_the_dealer_plays_by_the_rules(cards, hits, taken, end):
    assert [dealer_draws(tuple(cards[:n]), hits) for n in range(1, taken + 1)] == [True] * (taken - 1) + [
        False
    ]
    assert outcome(final_total(tuple(cards[:taken]))) == end
    steps, state = dealing.dealer_steps(hits), dealing.NO_CARDS
    for card in cards:
        state = steps[state + card]
    assert OUTCOMES[state // dealing.STRIDE] == end


def test_the_peek():
    solved = exact(GAME)
    assert value(solved, "exact", upcard="A", measure="bust") == pytest.approx(0.115472965880, abs=1e-11)
    assert value(solved, "exact", upcard="A", measure="bust_after_peek") == pytest.approx(
        0.167032987854, abs=1e-11
    )
    found = table(GAME, trials=50_000).filter(upcard="A")
    dealt = value(found, "trials", measure="bust")
    blackjacks = round(value(found, "estimate", measure="blackjack") * dealt)
    assert value(found, "trials", measure="bust_after_peek") == dealt - blackjacks


def test_both_rules_see_the_same_cards():
    stands, hits = (counts(scenario(GAME, trials=100_000, soft_17=rule)) for rule in ("stand", "hit"))
    assert stands[6:].equals(hits[6:])
    assert stands["trials"].equals(hits["trials"])
    assert (stands[:6]["17"] > hits[:6]["17"]).all()


def test_a_cut_card_makes_blackjacks_rarer():
    keys = {"decks": 1, "penetration": "75%"}
    found = measures.overall(rules(GAME, **keys), table(GAME, trials=100_000_000, **keys))
    estimate, se = (value(found, name, measure="blackjack") for name in ("estimate", "se"))
    assert abs(estimate - 0.04790) < Z_LIMIT * math.hypot(se, 0.00002)
    assert 0.048265 - estimate > 10 * se
    assert rules(GAME, **keys).solution() is None


def test_a_row_tells_which_rule_made_it():
    shares = [0.058009, 0.143974, 0.143987, 0.142291, 0.065956, 0.137050, 0.308734]
    row = pl.DataFrame({"upcard": "A", "measure": OUTCOMES, "trials": 77_000, "estimate": shares})
    row = row.with_columns(se=0.0, low=0.0, high=1.0)
    stands, hits = (
        row.join(exact(GAME, soft_17=rule), on=["upcard", "measure"]) for rule in ("stand", "hit")
    )
    assert check(GAME, hits)["verdict"] == "agrees"
    assert check(GAME, stands)["verdict"] == "disagrees"
    assert 58 < worst_z(stands) < 61


def test_every_card_is_as_likely_in_every_position():
    places = kernel.positions(rules(GAME, decks=1), 1, 0, 200_000)
    assert min(chisquare(np.bincount(column, minlength=52)).pvalue for column in places.T) > 1e-5
    first_two = np.bincount(places[:, 0] * 52 + places[:, 1], minlength=52 * 52)
    assert chisquare(first_two[~np.eye(52, dtype=bool).ravel()]).pvalue > 1e-4


@given(st.integers(0, 2**63 - 1), st.integers(0, 10**12 - 20), st.sampled_from([1, 2, 100]))
def test_no_card_is_dealt_twice(seed, start, decks):
    for places in kernel.positions(rules(GAME, decks=decks), seed, start, start + 20):
        assert len(set(places)) == len(places)
        assert 0 <= min(places) <= max(places) < 52 * decks


@pytest.mark.parametrize(
    "keys",
    [
        {"removed": {"5": 24, "T": 10}},
        {"decks": 1, "removed": {"A": 4}, "soft_17": "hit"},
        {"decks": 1, "removed": {"T": 16, "9": 4, "8": 4, "7": 4, "6": 4, "5": 4, "4": 4}, "soft_17": "hit"},
        {"decks": 1, "removed": dict.fromkeys("23456789", 4) | {"T": 13, "A": 2}},
        {"decks": 100},
    ],
)
def test_other_shoes_agree_with_their_exact_values(keys):
    found = table(GAME, exact(GAME, **keys), trials=1_000_000, **keys)
    assert worst_z(found) < Z_LIMIT
    assert found.filter(trials=0)["estimate"].is_null().all()


@pytest.mark.parametrize("keys", [{}, {"decks": 1, "soft_17": "hit"}, {"decks": "infinite"}])
def test_one_deal_is_the_pipelines_own(keys):
    hands = (one_deal.deal(rules(GAME, **keys), 7, index)[0] for index in range(1500))
    ends = Counter((UPCARDS[hand[0] - 1], outcome(final_total(hand))) for hand in hands)
    dealt = counts(scenario(GAME, trials=1500, seeds=7, **keys))
    assert ends == Counter({(row["upcard"], end): row[end] for row in dealt.to_dicts() for end in OUTCOMES})


def test_the_deal_command_shows_the_shoe(project):
    *shoe_lines, places, dealt = project.cli("deal", "--seed", "7", "--deal", "3", "--show-shoe").splitlines()
    shoe = [card for line in shoe_lines[1:] for card in line.split()[1:]]
    cards = re.fullmatch(r"Cards dealt: ([\d ]+) :: total = \d+", dealt)[1].split()
    assert len(shoe) == 312
    assert [shoe[int(place) - 1] for place in places.split()[1:]] == cards
    assert dealt == one_deal.show(rules(GAME), 7, 2, with_shoe=False)


def test_the_deal_command_asks_for_a_seed_only_at_a_terminal(project):
    assert "--seed" in project.cli("deal", fails=True)
    assert "decks is 'six'" in project.cli("deal", "--seed", "1", "--decks", "six", fails=True)
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"7\n")
    printed = subprocess.check_output([BIN / "cardodds", "deal"], stdin=terminal, text=True)
    assert printed.count("Seed ?") == 1
    assert printed.strip().endswith(one_deal.show(rules(GAME), 7, 0, with_shoe=False))


def test_the_experiments_find_what_theory_says():
    six_decks, deals = rules(GAME), 300_000
    errors = questions.convergence(six_decks, 1, deals)
    assert (errors["rms_error"] / errors["expected"]).is_between(0.6, 1.6).all()
    totals = questions.totals(six_decks, 1, deals)
    assert totals["measure"][-1] == "26"
    assert worst_z(totals) < Z_LIMIT
    shuffles = questions.shuffles(six_decks, 1, deals)
    assert worst_z(shuffles) < Z_LIMIT
    assert [retry > 0 for retry in shuffles.filter(measure="retry")["estimate"]] == [False, False, True]
    seeded = questions.seeding(six_decks, 1, deals).filter(measure="same_first_value")
    assert [worst_z(seeded[place]) > Z_LIMIT for place in range(3)] == [True, False, False]
