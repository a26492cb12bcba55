# yaml-language-server: $schema=../schema.json
# Does counting pay? Hi-Lo with a bet ramp, then with a few plays as well, and by how deep the shoe is dealt.

scenarios:
  - name: ramp
    game: blackjack_counting
    trials: 2_000_000
    rules: 6D S17 DAS
    bets: &ramp {0: 1, 1: 2, 2: 4, 3: 8, 4: 10, 5: 12}
    bankroll: 1000

  - name: ramp-and-plays
    game: blackjack_counting
    trials: 2_000_000
    rules: 6D S17 DAS
    bets: *ramp
    bankroll: 1000
    insurance_at: 3
    plays:
      16 v T: stand at 0
      15 v T: stand at 4
      12 v 3: stand at 2
      13 v 2: hit below -1
      11 v A: double at 1
      TT v 5-6: split at 5
    compare_with: ramp

  - name: depth
    game: blackjack_counting
    bets: *ramp
    sweep:
      penetration: [0.5, 0.65, 0.75, 0.85]
      decks: [2, 6]
