# yaml-language-server: $schema=../schema.json
# On a queen-high flop with two hearts, which hands are ahead of someone who plays only premiums?

scenarios:
  - name: random-cards
    game: holdem
    trials: 2_000_000
    board: Qh 7h 2c
    hands: &hands [AA, AhKh, AKs, AQs, KQs, JhTh, JTs, 77, 22, "JJ-88"]
    opponents: [1, 2]

  - name: tight-range
    game: holdem
    trials: 2_000_000
    board: Qh 7h 2c
    hands: *hands
    opponents: [1, 2]
    opponent_range: QQ+, AKs, AKo:0.5
    compare_with: random-cards

  - name: tight-and-loose
    game: holdem
    trials: 2_000_000
    board: Qh 7h 2c
    hands: *hands
    seats:
      - QQ+, AKs
      - 22+, A2s+, KTs+, T9s-65s, ATo+
