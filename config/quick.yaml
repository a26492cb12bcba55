# yaml-language-server: $schema=schema.json
# A small run of the default studies: cardodds run config/quick.yaml

scenarios:
  - name: dealer-s17
    game: blackjack_dealer
    trials: 100_000

  - name: dealer-h17
    game: blackjack_dealer
    trials: 100_000
    soft_17: hit
    compare_with: dealer-s17

  - name: player-s17
    game: blackjack_player
    trials: 1_000_000

  - name: holdem
    game: holdem
    trials: 50_000
    opponents: [1, 3]
    exact: false # solving takes longer than all the rest of this run

  - name: big-two
    game: patterns
    trials: 500_000
    cards: [5, 13]
