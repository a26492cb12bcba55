"""How often a hand of 5 to 52 cards contains each poker pattern."""
