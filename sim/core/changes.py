"""What a change of rules does to the same deals: the mean change, and its 95% interval."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from sim.core.stats import Numbers, Z, mean

_A_TRACE = 1e-12  # of a count, so that a payoff that never came can still be given a chance


def paired_change(gains: Numbers, losses: Numbers, trials: Numbers) -> pl.DataFrame:
    """The difference of two chances on the same trials, in some of which only this side hit, or only that."""
    unchanged = np.asarray(trials) - np.asarray(gains) - np.asarray(losses)
    return mean_change([gains, losses, unchanged], [1, -1, 0])


def mean_change(counts: Sequence[Numbers], payoffs: Sequence[float]) -> pl.DataFrame:
    """A `mean` with Pearson's score interval, which for payoffs of 1, −1 and 0 is Tango's (1998).

    Changes are rare and mostly of one sign. `stats.reach` would explain a smaller mean by changes of the
    other sign, where fewer of the same are likelier, and so would be too wide.
    """
    distinct = np.unique(payoffs)
    tallies = np.array([np.asarray(counts)[np.equal(payoffs, payoff)].sum(axis=0) for payoff in distinct])
    low, high = (pl.Series(_furthest_mean(tallies, distinct, end), nan_to_null=True) for end in (0, -1))
    rows = mean(counts, payoffs)
    return rows.with_columns(low=pl.min_horizontal(low, "estimate"), high=pl.max_horizontal(high, "estimate"))


def _furthest_mean(tallies: np.ndarray, payoffs: np.ndarray, end: int) -> np.ndarray:
    """For each column of tallies, the mean nearest to `payoffs[end]` that Pearson's test does not reject.

    Among the distributions with a given mean, the likeliest gives each payoff a chance in proportion to
    its count / (its distance from that end + a slack). So this bisects on the slack.
    """
    trials, distances = tallies.sum(axis=0), np.abs(payoffs - payoffs[end])[:, None]
    tallies = tallies + _A_TRACE * (distances == 0)
    rejected, accepted = np.full(len(trials), 1e-40), np.full(len(trials), 1e20)
    with np.errstate(invalid="ignore", divide="ignore"):
        for _ in range(60):
            slack = np.sqrt(rejected * accepted)
            weights = tallies / (distances + slack)
            expected = trials * weights / weights.sum(axis=0)
            fits = np.sum(np.square(tallies - expected) / expected, axis=0, where=expected > 0) <= Z * Z
            rejected, accepted = np.where(fits, rejected, slack), np.where(fits, slack, accepted)
        return np.asarray((payoffs[:, None] * expected).sum(axis=0) / trials)
