# yaml-language-server: $schema=../schema.json
# Which starting hands gain and lose when the twos to fives leave the deck?

scenarios:
  - name: full-deck
    game: holdem
    trials: 1_000_000
    opponents: [1, 5]

  - name: short-deck
    game: holdem
    trials: 1_000_000
    opponents: [1, 5]
    deck: short
    compare_with: full-deck
