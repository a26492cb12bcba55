# yaml-language-server: $schema=schema.json
# The default studies. Edit or add scenarios, check them with `cardodds plan`, and run again:
# only what changed is redone. Editors complete the keys from schema.json.

seeds: [1, 2] # each seed is one full, independent repeat
formats: [png] # any of png, svg and pdf
# output: results

scenarios:
  # How the dealer's hand ends. Both rules see the same cards.
  - name: dealer-s17
    game: blackjack_dealer
    trials: 1_000_000
    decks: 6
    soft_17: stand
    questions: true # the report's experiments on method

  - name: dealer-h17
    game: blackjack_dealer
    trials: 1_000_000
    decks: 6
    soft_17: hit
    compare_with: dealer-s17

  # The best strategy and the house edge under the same two rules.
  - name: player-s17
    game: blackjack_player
    trials: 50_000_000
    decks: 6
    soft_17: stand

  - name: player-h17
    game: blackjack_player
    trials: 50_000_000
    decks: 6
    soft_17: hit
    compare_with: player-s17

  # All 169 starting hands against random cards.
  - name: holdem
    game: holdem
    trials: 1_500_000
    opponents: 1-9

  # Straights, flushes and full houses; 13 cards are a Big Two hand.
  - name: big-two
    game: patterns
    trials: 10_000_000
    cards: 5-20
