# Every game, and both hold'em kernels and solvers. pinned.json has the digests that release 0.1.0 gave its files.
seeds: [1, 2]
scenarios:
  - {name: dealer, game: blackjack_dealer, trials: 40000, removed: {5: 3}, questions: true}
  - {name: cut, game: blackjack_dealer, trials: 40000, decks: 1, soft_17: hit, penetration: 0.75}
  - {name: player, game: blackjack_player, trials: 200000}
  - {name: odd-player, game: blackjack_player, trials: 200000, decks: 1, soft_17: hit, surrender: late, split_hands: 3, double_on: 9-11, double_after_split: false, blackjack_pays: "6:5"}
  - {name: endless, game: blackjack_player, trials: 200000, decks: infinite}
  - {name: classes, game: holdem, trials: 40000, opponents: [1, 9], exact: false}
  - {name: short, game: holdem, trials: 40000, deck: short, opponents: [1, 2]}
  - {name: ranges, game: holdem, trials: 40000, board: Qh 7h 2c, dead: 3d, hands: [AA, AhKh, "JJ-88"], opponent_range: "QQ+, AKs:0.5", opponents: [1, 2]}
  - {name: seats, game: holdem, trials: 40000, board: Qh 7h 2c 9s, hands: [AKs], seats: [QQ+, random]}
  - {name: cards, game: patterns, trials: 40000, cards: [5, 13], sweep: {straights: [poker, wraparound]}}
