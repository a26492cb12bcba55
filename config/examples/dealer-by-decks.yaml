# yaml-language-server: $schema=../schema.json
# Does the number of decks change how often the dealer busts?

scenarios:
  - name: dealer
    game: blackjack_dealer
    trials: 100_000_000
    sweep:
      decks: [1, 2, 4, 6, 8, infinite]
      soft_17: [stand, hit]
