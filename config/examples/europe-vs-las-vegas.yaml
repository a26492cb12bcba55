# yaml-language-server: $schema=../schema.json
# Which table is kinder, a European one with no hole card or one in Las Vegas? And where does the play differ?

scenarios:
  - name: las-vegas
    game: blackjack_player
    rules: 6D H17 DAS LS RSA
    strategy: basic
    trials: 50_000_000

  - name: europe
    game: blackjack_player
    rules: 6D S17 DAS D9 ENHC
    strategy: basic
    trials: 50_000_000
    compare_with: las-vegas
