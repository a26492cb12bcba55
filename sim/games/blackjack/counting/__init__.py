"""One player who counts cards, in a shoe that is dealt to a cut card."""
