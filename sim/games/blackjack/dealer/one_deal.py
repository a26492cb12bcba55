"""One of the pipeline's deals, card by card."""

from sim.games.blackjack.dealer.kernel import positions
from sim.games.blackjack.dealer.rules import Rules
from sim.games.blackjack.hands import Hand, dealer_draws, total

PER_LINE = 20


def deal(rules: Rules, seed: int, index: int) -> tuple[Hand, list[int]]:
    """The hand of the deal with this index, from 0, and where in `rules.shoe` its cards lay."""
    shoe, places = rules.shoe, positions(rules, seed, index, index + 1)[0].tolist()
    hand: Hand = ()
    while dealer_draws(hand, rules.hits_soft_17):
        hand += (shoe[places[len(hand)]],)
    return hand, places[: len(hand)]


def show(rules: Rules, seed: int, index: int, with_shoe: bool) -> str:
    hand, places = deal(rules, seed, index)
    dealt = f"Cards dealt: {' '.join(map(_printed, hand))} :: total = {total(hand)}"
    if not with_shoe:
        return dealt
    cards = [_printed(card).rjust(2) for card in rules.shoe]
    lines = [
        f"{first + 1:>4}: {' '.join(cards[first : first + PER_LINE])}"
        for first in range(0, len(cards), PER_LINE)
    ]
    put_back = "" if rules.finite else ", each put back once drawn"
    heading = f"Shoe: {len(cards)} cards{put_back}; positions count from 1"
    return "\n".join([heading, *lines, f"Positions: {' '.join(str(place + 1) for place in places)}", dealt])


def _printed(card: int) -> str:
    return str(11 if card == 1 else card)
