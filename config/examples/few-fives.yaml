# yaml-language-server: $schema=../schema.json
# Card counters watch the fives. What is a shoe worth once half of them are gone?

scenarios:
  - name: dealer-full-shoe
    game: blackjack_dealer
    trials: 20_000_000

  - name: dealer-few-fives
    game: blackjack_dealer
    trials: 20_000_000
    removed: {5: 12}
    compare_with: dealer-full-shoe

  - name: player-full-shoe
    game: blackjack_player
    trials: 50_000_000

  - name: player-few-fives
    game: blackjack_player
    trials: 50_000_000
    removed: {5: 12}
    compare_with: player-full-shoe
