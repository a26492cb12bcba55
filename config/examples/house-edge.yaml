# yaml-language-server: $schema=../schema.json
# Which costs the player more: extra decks, a dealer who hits soft 17, or 6:5 for a blackjack?

scenarios:
  - name: edge
    game: blackjack_player
    trials: 100_000_000
    sweep:
      decks: [1, 2, 4, 6, 8]
      soft_17: [stand, hit]
      blackjack_pays: ["3:2", "6:5"]
