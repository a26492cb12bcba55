# yaml-language-server: $schema=../schema.json
# How does each starting hand fare against the top 15%, and against each other hand?

scenarios:
  - name: against-15-percent
    game: holdem
    trials: 0 # one opponent always has exact values
    opponent_range: 15%
    matrix: true
