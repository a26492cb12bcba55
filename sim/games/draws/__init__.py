"""The chance of any event in a hand drawn from any deck."""
