"""What a player who stands wins against each of the dealer's outcomes."""

STANDING = {"16 or less": 16, "17": 17, "18": 18, "19": 19, "20": 20, "21": 21}


def standing_payoffs(held: int) -> list[int]:
    """What standing on a total wins against each of the dealer's outcomes after the peek."""
    return [*((held > dealer) - (held < dealer) for dealer in range(17, 22)), 1]
