"""What each one-line command prints for people, paragraph by paragraph."""

from collections.abc import Iterator

import click
import polars as pl

from sim.asking import Question
from sim.cli import showing
from sim.cli.asking import as_page
from sim.cli.showing import aligned, blocks, spaced, with_suits, wrapped
from sim.games.scenario import Scenario
from sim.games.study import Study

FEW_ROWS = 4  # up to this many stand side by side, with a line for each measure


def _rules(scenario: Scenario) -> str:
    if scenario.members:
        return wrapped(
            f"A sweep over {', '.join(scenario.sweep)}; its first member: {scenario.rules.describe()}"
        )
    return wrapped(scenario.rules.describe())


def table_view(question: Question, study: Study) -> Iterator[str]:
    return stored_view(question.scenario, question.rows(study))


def stored_view(scenario: Scenario, rows: pl.DataFrame, compared: bool = False) -> Iterator[str]:
    yield _rules(scenario)
    if compared:
        yield f"Minus {scenario.compare_with}:"
    if compared or not {"measure", "estimate", "exact"} <= set(rows.columns):
        yield showing.plain(rows)
    elif rows.columns[1] == "measure" and rows[:, 0].n_unique() <= FEW_ROWS:
        key = rows.columns[0]
        yield from blocks(scenario, rows, across=key, heading=lambda value: f"{spaced(key)} {value}")
    else:
        yield from blocks(scenario, rows)


def seats_view(question: Question, study: Study) -> Iterator[str]:
    scenario = question.scenario
    yield with_suits(_rules(scenario))
    yield from map(with_suits, blocks(scenario, study.table))
    for kind in question.further:
        parts = study.details[kind].filter(measure="equity")
        if kind == "next_card":  # which is the same for all seats, so they can stand side by side
            parts = parts.with_columns(seat=pl.format("seat {}", "seat")).drop("player", "chance")
            yield "Equity for each next card:"
            yield from map(with_suits, blocks(scenario, parts, across="seat"))
        else:
            yield f"Equity for each {spaced(kind)}:"
            yield from map(with_suits, blocks(scenario, parts.filter(pl.col("chance") > 0)))


def dealer_view(question: Question, study: Study) -> Iterator[str]:
    after_peek = pl.col("measure").str.ends_with("_after_peek")
    may_be_natural = study.table.filter(pl.coalesce("exact", "estimate") > 0, measure="blackjack")["upcard"]
    peeked = study.table.filter(after_peek, pl.col("upcard").is_in(may_be_natural.to_list()))
    peeked = peeked.with_columns(upcard=pl.format("{}, no blackjack", "upcard"))
    outcomes = pl.concat([study.table.filter(~after_peek), peeked])
    yield _rules(question.scenario)
    yield from blocks(
        question.scenario, outcomes.with_columns(pl.col("measure").str.strip_suffix("_after_peek"))
    )


def edge_view(question: Question, study: Study) -> Iterator[str]:
    from sim.games.blackjack.player.answers import headline

    (edge,) = headline(study).to_dicts()
    found = [] if edge["exact"] is None else [f"{100 * edge['exact']:.3f}% (exact)"]
    if edge["estimate"] is not None:
        found.insert(0, f"{showing.estimated_value(edge, True, showing.reach(edge))} (estimate)")
    yield _rules(question.scenario)
    ahead = ": the player is ahead" if (edge["exact"] or edge["estimate"] or 0) < 0 else ""
    yield click.style(f"House edge: {', '.join(found)}", bold=True) + f" of the initial bet{ahead}"
    if edge["estimate"] is not None:
        yield wrapped(f"Estimate: {showing.sample(question.scenario)}.")
    if "removal" in question.further:
        effects = [
            (card, f"{100 * effect:+.4f}%") for card, effect in study.details["removal"].drop_nulls().rows()
        ]
        yield "The exact change in the player's ev when one card leaves the shoe:"
        yield aligned(["card", "effect"], effects)


def edge_with_chart_view(question: Question, study: Study) -> Iterator[str]:
    from sim.games.blackjack.player import chart
    from sim.games.blackjack.shoe import UPCARDS

    yield from edge_view(question, study)
    cells, upcards = chart.chart(study.details["actions"]), (*UPCARDS[1:], UPCARDS[0])
    texts = {spot: cell.play + cell.marks for spot, cell in cells.items()}
    for title, hands in chart.ROWS.items():
        rows = [[hand, *(texts.get((hand, upcard), "–").ljust(4) for upcard in upcards)] for hand in hands]
        yield aligned([title.ljust(11), *(upcard.ljust(4) for upcard in upcards)], rows)
    plays = {cell.play for cell in cells.values()}
    yield wrapped("; ".join(f"{play} {words}" for play, words in chart.WORDS.items() if play in plays))


def actions_view(question: Question, hand: str, upcard: str, actions: pl.DataFrame) -> str:
    rows = [(action, showing.exact_value(value, is_share=False)) for action, value in actions.rows()]
    best = click.style(f"{hand} against {upcard}: {actions['action'][0]}", bold=True)
    note = "These values are exact: in initial bets, after the peek."
    return as_page([_rules(question.scenario), best, f"{aligned(['action', 'ev'], rows)}\n{note}"])


def chance_view(question: Question, study: Study) -> Iterator[str]:
    rows = question.rows(study)
    yield _rules(question.scenario)
    yield from blocks(question.scenario, rows, heading=spaced if question.measure else str)
