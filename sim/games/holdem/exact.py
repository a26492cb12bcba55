"""The jobs that solve hold'em exactly. `Rules.solution` chains them; docs/methods.md explains them.

Against random opponents: graphs, matchings, combos_by_graphs, rows.
Against ranges: combos_by_enumeration, rows.
"""

import math
from functools import reduce

import numpy as np
import polars as pl

from sim.games.holdem import evaluator
from sim.games.holdem import graphs as graph_kernels
from sim.games.holdem import matchings as matching_kernels
from sim.games.holdem.boards import board_groups, runouts
from sim.games.holdem.decks import DECKS, Combo, class_of, combos_of
from sim.games.holdem.enumeration import enumerate_deals
from sim.games.holdem.graphs import HOLDINGS, TYPES
from sim.games.holdem.measures import break_even, unit_bet_ev
from sim.games.holdem.ranges import RANDOM
from sim.games.holdem.rules import WINS, Rules
from sim.games.holdem.seating import Group

TOTALS = (*WINS, "tie", "equity", "deals")


def graphs(rules: Rules, piece: int, pieces: int) -> pl.DataFrame:
    """The fingerprint of the graph for each group of boards and each pair of types that the hero can hold."""
    examples = board_groups(rules).examples
    pairs = np.flatnonzero(np.triu(np.ones((TYPES, TYPES)))).astype(np.int16)
    parts = []
    for groups in np.array_split(np.arange(piece, len(examples), pieces, dtype=np.int32), 16):
        group, holding = np.repeat(groups, len(pairs)), np.tile(pairs, len(groups))
        prints, _ = _build(rules, examples[group], holding, keep=False)
        parts.append(pl.DataFrame({"group": group, "holding": holding, "graph": prints}).filter(prints != 0))
    return pl.concat(parts)


def matchings(rules: Rules, piece: int, pieces: int, opponents: int, graphs: pl.DataFrame) -> pl.DataFrame:
    """The chances against 1 to `opponents`, for this piece's share of the distinct graphs."""
    spots = graphs.filter(pl.col("graph") // 2 % pieces == piece).unique("graph", keep="first")
    spots = spots.sort("group", "holding")
    boards = board_groups(rules).examples[spots["group"].to_numpy()]
    _, built = _build(rules, boards, spots["holding"].to_numpy(writable=True), keep=True)
    return pl.DataFrame({"graph": spots["graph"], "chances": matching_kernels.chances(built, opponents)})


def _build(
    rules: Rules, boards: np.ndarray, holdings: np.ndarray, keep: bool
) -> tuple[np.ndarray, np.ndarray]:
    prints, built = np.zeros(len(boards), np.uint64), np.zeros((len(boards) * keep, 2, TYPES), np.int64)
    tables = evaluator.tables(DECKS[rules.deck])
    graph_kernels.build(
        boards, holdings, np.array(rules.unseen), tables, graph_kernels.bench(), prints, built
    )
    return prints, built


def combos_by_graphs(rules: Rules, graphs: pl.DataFrame, matchings: pl.DataFrame) -> pl.DataFrame:
    groups, combos = board_groups(rules), list(rules.combos(RANDOM))
    solved = graphs["graph"].replace_strict(matchings["graph"], np.arange(len(matchings), dtype=np.int32))
    graph_of = np.zeros((len(groups.weights), HOLDINGS), np.int32)
    graph_of[graphs["group"].to_numpy(), graphs["holding"].to_numpy()] = solved.to_numpy()
    chances = matchings["chances"].to_numpy(writable=True)
    totals = np.zeros((len(combos), len(TOTALS), chances.shape[1]))
    tables = evaluator.tables(DECKS[rules.deck])
    graph_kernels.weigh(*groups, graph_of, chances, np.array(combos), tables, totals)
    if not rules.known:  # the groups hold for whole classes only
        index = {combo: place for place, combo in enumerate(combos)}
        alike = [[index[other] for other in combos_of(class_of(combo))] for combo in combos]
        totals = np.array([sum(totals[places]) / len(places) for places in alike])
    return pl.concat(_by_combo(rules, combos, n + 1, totals[..., n]) for n in range(chances.shape[1]))


def combos_by_enumeration(rules: Rules, piece: int, pieces: int, opponents: int) -> pl.DataFrame:
    heroes = sorted({combo for hand in rules.row_hands for combo in rules.combos(hand)})
    seats = [rules.combos(text) for text in rules.ranges(opponents)]
    legal = reduce(Group.join, (Group.of(seat, weights) for seat, weights in enumerate(seats, 1)))
    combos = np.array([*heroes, *sorted({combo for weights in seats for combo in weights} - set(heroes))])
    index = np.zeros((64, 64), np.uint16)
    index[combos[:, 0], combos[:, 1]] = np.arange(len(combos))
    totals = np.zeros((len(heroes), len(TOTALS)))
    enumerate_deals(
        runouts(rules)[piece::pieces].copy(),
        combos,
        (1 << combos[: len(heroes)]).sum(axis=1),
        index[legal.cards[..., 0], legal.cards[..., 1]],
        legal.masks,
        legal.weights,
        evaluator.tables(DECKS[rules.deck]),
        totals,
    )
    return _by_combo(rules, heroes, opponents, totals)


def _by_combo(rules: Rules, combos: list[Combo], opponents: int, totals: np.ndarray) -> pl.DataFrame:
    by_strength = [f"win_with_{category}" for category in DECKS[rules.deck].categories]
    frame = pl.DataFrame(totals, schema=[*by_strength, *TOTALS[-3:]], orient="row").select(TOTALS)
    return frame.with_columns(combo=np.array(combos) @ [64, 1], opponents=pl.lit(opponents, pl.Int64))


def rows(rules: Rules, **needs: pl.DataFrame) -> pl.DataFrame:
    """Every measure of every row. Combos are added up before dividing, so card removal reaches the hero."""
    (by_combo,) = needs.values()
    held = {hand: rules.combos(hand) for hand in rules.row_hands}
    found = []
    for (opponents,), part in by_combo.group_by("opponents", maintain_order=True):
        totals = np.zeros((64 * 64, len(TOTALS)))
        np.add.at(totals, part["combo"].to_numpy(), part.select(TOTALS).to_numpy())
        for hand, weights in held.items():
            weighted = [totals[64 * one + other] * weight for (one, other), weight in weights.items()]
            sums = [math.fsum(column) for column in zip(*weighted, strict=True)]
            if sums and sums[-1]:
                found.append([hand, opponents, *(min(total / sums[-1], 1) for total in sums[:-1])])
    schema = {"hand": pl.String, "opponents": pl.Int64} | dict.fromkeys(TOTALS[:-1], pl.Float64)
    wide = pl.DataFrame(found, schema, orient="row").with_columns(
        win=reduce(pl.Expr.add, map(pl.col, WINS)).clip(0, 1),
        unit_bet_ev=unit_bet_ev(pl.col("equity"), pl.col("opponents")),
        break_even=break_even(pl.col("equity"), pl.col("opponents")),
    )
    return wide.unpivot(index=["hand", "opponents"], variable_name="measure", value_name="exact")
