# yaml-language-server: $schema=../schema.json
# What does one joker do to the table of poker hands? Three of a kind becomes commoner than two pair.
scenarios:
  - name: textbook
    game: patterns
    cards: [5, 7]
    best_hand: true

  - name: one-joker
    game: patterns
    cards: [5, 7]
    jokers: 1
    best_hand: true
    compare_with: textbook
