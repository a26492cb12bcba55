# yaml-language-server: $schema=../schema.json
# What does it cost never to risk going bust? And which cards does a single deck miss most?

scenarios:
  - name: by-the-card
    game: blackjack_player
    strategy: basic

  - name: never-bust
    game: blackjack_player
    strategy: basic
    plays:
      12-16 v any: stand
    compare_with: by-the-card

  - name: one-deck
    game: blackjack_player
    decks: 1
    removal_effects: true
