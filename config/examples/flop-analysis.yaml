# yaml-language-server: $schema=../schema.json
# The nut flush draw on a queen-high flop: what does each turn card do, and which of their hands are ahead?

scenarios:
  - name: heads-up
    game: showdown
    players: [AhKh, top 15%]
    board: Qh 7h 2c
    by: [next_card, combo, made_hand]

  - name: three-way
    game: showdown
    players:
      - AhKh
      - top 15%
      - 22-JJ, A2s-AJs, KTs+, T9s-65s, AQo:0.5
    board: Qh 7h 2c
    by: [next_card, combo, made_hand]
    compare_with: heads-up
