# yaml-language-server: $schema=../schema.json
# Omaha: how good are aces, and what changes when half of the pot goes to the low?

scenarios:
  - name: high
    game: showdown
    variant: omaha
    players: &players [Ah2h3dKd, As2sQcQd, 6c6d7h8h]
    board: 4c 5d Ks
    by: next_card

  - name: high-low
    game: showdown
    variant: omaha
    pot: high_low
    players: *players
    board: 4c 5d Ks
    by: next_card
    compare_with: high

  # Any hand with two aces or more, against a rundown and a random hand. Too many deals to solve.
  - name: aces
    game: showdown
    variant: omaha
    players: ["AA**", JhTh9c8c, random]
    trials: 2_000_000
    sweep:
      board: [none, Kd 7s 2c, Qd 7h 6h]
