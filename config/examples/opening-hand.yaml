# yaml-language-server: $schema=../schema.json
# How often can the opening hand of a 60-card deck be kept, and how do the first three draws help?
scenarios:
  - name: opening-hand
    game: draws
    deck: {land: 24, bolt: 4, other: 32}
    cards: 7-10
    events:
      keepable: 2 <= land <= 5
      ready: land >= 1 and bolt >= 1
      flooded: land >= 6

  - name: fewer-lands
    game: draws
    deck: {land: 20, bolt: 4, other: 36}
    cards: 7-10
    events:
      keepable: 2 <= land <= 5
      ready: land >= 1 and bolt >= 1
      flooded: land >= 6
    compare_with: opening-hand
