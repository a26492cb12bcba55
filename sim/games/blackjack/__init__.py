"""Blackjack: the dealer's game and the player's, with the shoe and the chapter that they share."""
