# yaml-language-server: $schema=../schema.json
# Big Two tables differ on what counts as a straight. How much does it matter in 13 cards?

scenarios:
  - name: poker
    game: patterns
    trials: 10_000_000
    cards: 13

  - name: our-table
    game: patterns
    trials: 10_000_000
    cards: 13
    straights: [34567, 45678, 56789, 6789T, 789TJ, 89TJQ, 9TJQK, TJQKA]
    compare_with: poker

  - name: named-rules
    game: patterns
    trials: 10_000_000
    cards: 13
    sweep:
      straights: [two_high, poker, wraparound]
