"""How the dealer's hand ends, for each upcard."""
