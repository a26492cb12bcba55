# yaml-language-server: $schema=../schema.json
# How often does a bridge hand have a void, the flattest shape, or the points to open?
scenarios:
  - name: bridge
    game: draws
    cards: 13
    groups:
      honours: [aces, faces, tens]
    events:
      void: min(spades, hearts, diamonds, clubs) = 0
      4-3-3-3: min(spades, hearts, diamonds, clubs) = 3
      13 points or more: 4*aces + 3*kings + 2*queens + jacks >= 13
      15 to 17 points: 15 <= 4*aces + 3*kings + 2*queens + jacks <= 17
      Yarborough: honours = 0

  - name: second-ace
    game: draws
    cards: 13
    events:
      two aces or more: aces >= 2
    given: aces >= 1

  # Naming the ace makes a second one likelier.
  - name: second-ace-beside-spade
    game: draws
    cards: 13
    events:
      two aces or more: aces >= 2
    given: As = 1
    compare_with: second-ace
