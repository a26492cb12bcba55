"""The keys of a `blackjack_player` scenario."""

import re
from typing import Annotated, Any, ClassVar, Self

from pydantic import model_validator

from sim.core import values
from sim.core.keys import Values
from sim.games.blackjack.shoe import UPCARDS, ShoeRules

MOST_BETS = 8  # four split hands, each doubled
NETS = {f"net_{bets}": bets for bets in range(-MOST_BETS, MOST_BETS + 1)}
SPARE_CARDS = 6  # the kernel sets aside three draws for each side, needed or not


def _read_payout(value: Any) -> str:
    parts = [values.decimal(part) for part in re.split(r"\s*(?::|/|to)\s*", values.text(value).lower())]
    if len(parts) <= 2 and all(parts):
        payout = ":".join(f"{float(part or 0):g}" for part in parts)
        if 1 <= _ratio(payout) <= MOST_BETS:
            return payout
    raise ValueError(f"give odds such as 3:2, 6:5 or 1:1, or a number from 1 to {MOST_BETS}")


def _ratio(payout: str) -> float:
    won, _, staked = payout.partition(":")
    return float(won) / float(staked or 1)


class Rules(ShoeRules):
    """The player's best strategy, and what a round is worth. `trials` counts rounds."""

    split_hands: Annotated[int, values.whole(1, 4)] = 4
    """The most hands that splitting may make: 1 (never split) to 4."""
    double_after_split: Annotated[bool, values.FLAG] = True
    """Whether a split hand may double."""
    double_on: Annotated[str, values.choice("any", "9-11", "10-11")] = "any"
    """The first two cards that may double: `any`, or the hard totals `9-11` or `10-11`."""
    surrender: Annotated[str, values.choice("none", "late", no="none", false="none")] = "none"
    """`none`, or `late`: give up half the bet on the first two cards, after the peek."""
    blackjack_pays: Annotated[str, values.Reads(_read_payout, values.TEXT)] = "3:2"
    """What a natural wins: odds such as `3:2`, `6:5` or `1:1`, or a number from 1 to 8."""

    ALWAYS_WRITTEN: ClassVar = (
        *("decks", "soft_17", "removed", "split_hands"),
        *("double_after_split", "double_on", "surrender", "blackjack_pays"),
    )
    COUNTED: ClassVar = (*NETS, "surrender", "natural")

    @property
    def payout(self) -> float:
        return _ratio(self.blackjack_pays)

    @model_validator(mode="after")
    def _never_runs_out(self) -> Self:
        needed = 31 * self.split_hands + 26  # the highest totals that can be reached, aces as 1
        if self.finite and sum(self.shoe[:-SPARE_CARDS]) < needed:
            raise ValueError(
                f"removed: the shoe could run out in the middle of a round; leave {needed} points, "
                f"with aces as 1, and {SPARE_CARDS} cards more"
            )
        return self

    def rows(self) -> dict[str, list[Any]]:
        return {"upcard": list(UPCARDS)}

    def parts(self) -> dict[str, Values]:
        # Naturals are counted apart, and what they pay changes no decision.
        return {"all": self.values("blackjack_pays")}
