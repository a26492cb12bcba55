from functools import cache

import numpy as np
import polars as pl
import pytest
from support import Z_LIMIT, reference, rules, table, value

from sim.games.blackjack import dealing
from sim.games.blackjack.hands import OUTCOMES
from sim.games.blackjack.player import chart, exact, kernel
from sim.games.blackjack.player.measures import round_deviation
from sim.games.blackjack.player.splits import split_terms

GAME = "blackjack_player"


@cache
def actions(player_rules):
    return exact.actions(player_rules)


def solved(**keys):
    return exact.round_values(rules(GAME, **keys), actions(rules(GAME, **keys)))


@pytest.mark.parametrize("row", reference(GAME, "decks").to_dicts(), ids=str)
def test_the_edge_matches_the_reference(row):
    keys = {key: row[key] for key in row if key != "ev"}
    assert value(solved(**keys), "exact", upcard="all") == pytest.approx(row["ev"], abs=1e-9)


@pytest.mark.parametrize("row", reference("blackjack_actions", "hand", "upcard").to_dicts(), ids=str)
def test_action_values_match_the_reference(row):
    hand = "".join(sorted(row["hand"], key="AT98765432".index))
    for surrender, best in (("late", "best"), ("none", "best_without_surrender")):
        found = actions(rules(GAME, soft_17=row["soft_17"], surrender=surrender))
        (ours,) = found.filter(hand=hand, upcard=row["upcard"].replace("T", "10")).to_dicts()
        names = ["dealer_natural", "stand", "hit", "double", "split", *["surrender"] * (surrender == "late")]
        assert {name: ours[name] for name in names} == pytest.approx(
            {name: row[name] for name in names}, abs=1e-9
        )
        assert ours["best"] == row[best]


def test_the_peek_changes_the_players_draws():
    found = actions(rules(GAME)).filter(hand="A8", upcard="10").select("stand", "hit", "double").row(0)
    assert found == pytest.approx((0.063321350314, -0.087615727233, -0.233592348913), abs=1e-11)


@pytest.mark.parametrize(
    ("player", "dealer", "column"),
    [([5, 6, 10], [10, 1], "net_-1"), ([1, 10], [10, 1], "net_0"), ([1, 10], [7, 7, 7], "natural")],
)
def test_a_natural_against_a_drawn_21(player, dealer, column):
    dealer_steps, steps, firsts, columns = kernel._tables(rules(GAME))
    ours, his = firsts[dealer[0], 0, 0], dealing.NO_CARDS
    for card in player:
        ours = steps[ours + card]
    for card in dealer:
        his = dealer_steps[his + card]
    assert his // dealing.STRIDE < len(OUTCOMES)
    assert rules(GAME).COUNTED[columns[ours // dealing.STRIDE, his // dealing.STRIDE]] == column


def test_the_terms_of_a_split():
    assert split_terms(2) == ([0], [2])
    assert split_terms(4) == ([2, 4, -6, 2], [0, 0, 14, -14, 4])


@pytest.mark.parametrize(
    "keys",
    [
        {},
        {"decks": 1, "split_hands": 3, "soft_17": "hit", "surrender": "late", "blackjack_pays": "6:5"},
        {"decks": "infinite", "double_on": "10-11", "double_after_split": False, "split_hands": 2},
        # Rich in eights, so that resplitting carries weight.
        {"decks": 4, "split_hands": 3, "removed": dict.fromkeys("A23479", 14) | {"T": 50}},
        {"decks": 2, "double_on": "9-11", "split_hands": 1, "removed": {"A": 8}},
    ],
    ids=str,
)
def test_rounds_played_card_by_card_agree_with_the_exact_value(keys):
    found = table(GAME, solved(**keys), trials=30_000_000, **keys).filter(pl.col("trials") > 0)
    ev = found.filter(measure="ev")
    assert ((ev["estimate"] - ev["exact"]) / ev["se"]).abs().max() < Z_LIMIT
    shares = found.filter(pl.col("measure") != "ev").group_by("upcard").agg(pl.sum("estimate"))
    assert np.allclose(shares["estimate"], 1)
    if not keys:
        assert 1.15 < ev.select(round_deviation())[-1].item() < 1.16


def test_the_chart_is_the_familiar_one():
    cells = chart.chart(actions(rules(GAME)))
    plays = {row: " ".join(cells[row, str(up)].play for up in (*range(2, 11), "A")) for row, _ in cells}
    assert plays["11"] == "Dh Dh Dh Dh Dh Dh Dh Dh Dh H"
    assert plays["12"] == "H H S S S H H H H H"
    assert plays["A7"] == "S Ds Ds Ds Ds S S H H H"
    assert plays["99"] == "P P P P P S P P S S"
    assert "*" in cells["12", "4"].marks
    assert cells["16", "10"].marks == "†"
    assert cells["13", "5"].marks == ""


def test_three_cells_change_when_the_dealer_hits_soft_17():
    changed = chart.changes(actions(rules(GAME, soft_17="hit")), actions(rules(GAME)))
    assert changed == {("11", "A"): ("H", "Dh"), ("A7", "2"): ("S", "Ds"), ("A8", "6"): ("S", "Ds")}


def test_what_a_natural_pays_changes_no_shard():
    assert rules(GAME, blackjack_pays="6:5").parts() == rules(GAME).parts()
    assert rules(GAME, blackjack_pays="1.2").payout == rules(GAME, blackjack_pays="6 to 5").payout
